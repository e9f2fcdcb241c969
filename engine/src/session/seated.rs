//! The match loop: whose turn it is, and playing it.

use super::panel::Chronicle;
use super::{Account, Failure, Played, Session, Waiting, analysis, review};
use crate::game::{Finding, Game, Inquiry, Next, Question};
use crate::level::Level;
use crate::log::{Cursor, Decision, Match, Source};
use crate::protocol::{
    Analysis, Counters, Error, Frame, Outcome, PieceSelection, Point, SessionInfo, SessionSpec,
    Turn, choices, quoted,
};
use crate::rng::Rng;
use crate::setup::{Seat, Setup};
use crate::worker::{Interrupted, Worker};
use crate::{gate, perft};

/// The most legal moves that an error lists.
const MOVES_LISTED: usize = 30;

/// A match of one game, with its seats filled.
pub(super) struct Seated<G: Game> {
    pub setup: Setup,
    pub log: Match<G>,
    /// Made for the first frame, so a session that shows none has no use for it.
    pub chronicle: Option<Box<Chronicle<G>>>,
    /// Whether an agent has ever chosen at random.
    has_drawn: bool,
}

/// The state at the spec's `position`.
fn starting_state<G: Game>(game: &G, spec: &SessionSpec) -> Result<G::State, Error> {
    let Some(text) = &spec.position else { return Ok(game.start()) };
    game.parse_position(text.trim()).map_err(|problem| {
        let message = format!("{} is not a position: {problem}", quoted(text));
        Error::spec("position", "bad_position", message)
    })
}

pub(crate) fn start<G: Game>(
    game: G,
    mut setup: Setup,
    spec: &SessionSpec,
    worker: &mut Worker,
) -> Result<Box<dyn Session>, Failure> {
    worker.spend(spec.position.as_ref().map_or(0, String::len) as u64 / 8)?;
    let state = starting_state(&game, spec)?;
    let log = Match::new(game, setup.world.take(), state, worker)?;
    let mut session = Box::new(Seated { setup, log, chronicle: None, has_drawn: false });
    for (place, text) in spec.moves.iter().enumerate() {
        let played = session.mover().and_then(|seat| session.read_move(seat, text, true));
        let played = played.map_err(|error| {
            let message = format!("move {}: {error}", place + 1);
            Error {
                reason: error.reason,
                ..Error::spec(format_args!("moves[{place}]"), "", message)
            }
        })?;
        worker.spend(2 + text.len() as u64 / 8)?;
        session.log.play(Decision::ungated(played, Source::Spec), worker)?;
    }
    Ok(session)
}

impl<G: Game> Seated<G> {
    pub fn game(&self) -> &G {
        self.log.game()
    }

    /// The seat to move, unless the game is over or cut off there.
    #[inline]
    pub fn to_move(&self, at: &Cursor<G::State>) -> Option<usize> {
        match self.game().next(&at.state) {
            Next::Seat(seat) if at.index() < self.setup.max_steps => Some(seat),
            _ => None,
        }
    }

    pub fn person_to_move(&self, at: &Cursor<G::State>) -> Option<usize> {
        self.to_move(at).filter(|&seat| self.setup.seats[seat].is_person())
    }

    /// Whose knowledge the client gets: the person to move, else the first person, else nobody's.
    pub fn viewer(&self, at: &Cursor<G::State>) -> Option<usize> {
        self.person_to_move(at)
            .or_else(|| self.setup.seats.iter().position(|seat| seat.is_person()))
    }

    fn mover(&self) -> Result<usize, Error> {
        self.to_move(self.log.head()).ok_or_else(|| {
            Error::session("game_over", format!("the game is over: {}", self.outcome().reason))
        })
    }

    /// The seat to move, which must be a person's.
    pub fn awaited_person(&self) -> Result<usize, Error> {
        let seat = self.mover()?;
        let Seat::Agent(agent) = self.setup.seats[seat] else { return Ok(seat) };
        let (player, agent) = (self.game().players()[seat], agent.name());
        let message = format!("{player} is to move, and is played by {agent}; send step");
        Err(Error::session("not_your_turn", message))
    }

    fn read_move(&self, seat: usize, text: &str, must_be_legal: bool) -> Result<G::Move, Error> {
        let game = self.game();
        let view = game.view(&self.log.head().state, Some(seat));
        let (reason, problem) = match game.parse_move(&view, text.trim()) {
            Ok(named) if !must_be_legal || game.is_legal(&view, &named) => return Ok(named),
            Ok(named) => {
                let why = game.why_illegal(&view, &named);
                (game.illegal_reason(&view, &named), format!("is illegal: {why}"))
            }
            Err(problem) => ("unreadable_move", format!("is not a move: {problem}")),
        };
        let legal = game.move_list(&view);
        let offer = match legal.len() {
            ..=MOVES_LISTED => choices(legal.iter().map(|legal| game.notation(legal))),
            count => format!("one of {count} moves, such as {}", game.notation(&legal[0])),
        };
        Err(Error::session(reason, format!("{} {problem}; play {offer}", quoted(text))))
    }
}

impl<G: Game> Session for Seated<G> {
    fn info(&self) -> SessionInfo {
        self.session_info()
    }

    fn counters(&self) -> Counters {
        self.log.head().counters
    }

    fn waiting(&self) -> Waiting {
        match self.to_move(self.log.head()).map(|seat| self.setup.seats[seat]) {
            Some(Seat::Agent(_)) => Waiting::Agent,
            Some(Seat::Person { .. }) => Waiting::Person,
            None => Waiting::Nobody,
        }
    }

    fn outcome_at(&self, index: usize) -> Outcome {
        self.outcome_of(&self.log.at(index))
    }

    fn play_opening(&mut self, plies: usize, worker: &mut Worker) -> Result<(), Interrupted> {
        for index in self.index()..self.index() + plies {
            let Some(seat) = self.to_move(self.log.head()) else { break };
            worker.spend(1)?;
            // No seat's generator has the seed's complement for a key.
            let (game, rng) = (self.game(), &mut Rng::keyed(!self.setup.seed, index));
            let chosen = game.random_move(&game.view(&self.log.head().state, Some(seat)), rng);
            self.log.play(Decision::ungated(chosen, Source::Spec), worker)?;
            if self.to_move(self.log.head()).is_none() {
                self.rewind(index);
                break;
            }
        }
        Ok(())
    }

    fn moves(&self) -> Vec<String> {
        self.log
            .decisions()
            .iter()
            .map(|decision| self.game().notation(&decision.played).into())
            .collect()
    }

    fn played(&self, index: usize) -> Played {
        review::played(&self.log, index)
    }

    fn account(&self) -> Account {
        review::account(&self.log, self.has_drawn)
    }

    fn step(&mut self, count: usize, worker: &mut Worker) -> Result<(), Interrupted> {
        for _ in 0..count {
            let head = self.log.head();
            let Some(seat) = self.to_move(head) else { break };
            let Seat::Agent(agent) = self.setup.seats[seat] else { break };
            worker.spend(1)?;
            let rng = &mut Rng::keyed(self.setup.seed + seat as i64, head.index());
            let game = self.log.game();
            let view = game.view(&head.state, Some(seat));
            let decision = agent.decide(game, &view, || self.log.future(), rng, worker)?;
            drop(view);
            self.has_drawn |= rng.has_chosen();
            self.log.play(decision, worker)?;
        }
        Ok(())
    }

    fn submit(&mut self, notation: &str, worker: &mut Worker) -> Result<(), Failure> {
        worker.spend(notation.len() as u64 / 8)?;
        let seat = self.awaited_person()?;
        let guarded = self.setup.seats[seat].is_gated();
        let named = self.read_move(seat, notation, !guarded)?;
        let decision = if guarded {
            let view = self.game().view(&self.log.head().state, Some(seat));
            let (played, ruling) = gate::rule(self.game(), &view, named, Level::DEFAULT, worker)?;
            Decision { played, source: Source::Seat, ruling: Some(ruling) }
        } else {
            Decision::ungated(named, Source::Seat)
        };
        Ok(self.log.play(decision, worker)?)
    }

    fn rewind(&mut self, index: usize) {
        self.log.rewind(index);
        self.chronicle = None;
    }

    fn frame(&mut self, index: usize, worker: &mut Worker) -> Result<Frame, Interrupted> {
        worker.spend(self.game().state_bytes() as u64 / 16)?;
        let chronicle = Chronicle::reach(self.chronicle.take(), &self.log, index, worker)?;
        let frame = self.frame_at(&chronicle, worker);
        self.chronicle = Some(chronicle);
        frame
    }

    fn turn(&self, index: usize) -> Turn {
        self.turn_at(&self.log.at(index))
    }

    fn position(&self, index: usize) -> String {
        let at = self.log.at(index);
        self.game().position(&self.game().view(&at.state, self.viewer(&at)))
    }

    fn select(&self, piece: Point, worker: &mut Worker) -> Result<PieceSelection, Failure> {
        self.selection(piece, worker)
    }

    fn analyse(
        &self,
        index: usize,
        inquiry: Inquiry,
        worker: &mut Worker,
        report: &mut dyn FnMut(Analysis),
    ) -> Result<(), Interrupted> {
        let at = self.log.at(index);
        let (game, state) = (self.game(), &at.state);
        let Next::Seat(seat) = game.next(state) else { return Ok(()) };
        let view = game.view(state, Some(seat));
        game.analyse(&view, inquiry, worker, &mut |appraisal| {
            report(analysis::ranked(game, &view, appraisal));
        })
    }

    fn answer(&self, question: Question, worker: &mut Worker) -> Result<Finding, Failure> {
        let head = self.log.head();
        let view = self.game().view(&head.state, self.viewer(head));
        self.game().answer(&view, question, worker)
    }

    fn perft(&self, depth: usize, worker: &mut Worker) -> Result<u64, Failure> {
        perft::count(self.game(), &self.log.head().state, depth, worker)
    }

    fn bytes(&self) -> usize {
        let chronicle = self.chronicle.as_ref().map_or(0, |_| Chronicle::bytes(self.game()));
        size_of::<Self>() + self.log.bytes() + chronicle
    }
}

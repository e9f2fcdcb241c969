//! The match loop: whose turn it is, and playing it.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::panel::Chronicle;
use super::pending::Pending;
use super::standpoint::{Standpoint, readable};
use super::{
    Failure, LoggedMove, Mover, PendingMove, Played, Session, Sight, Summary, Viewer, Waiting,
    analysis, review,
};
use crate::agent::Agent;
use crate::game::{Finding, Game, Inquiry, Next, Question};
use crate::log::{Cursor, Decision, Match, Source};
use crate::perft;
use crate::protocol::{
    Analysis, Counters, Error, Frame, MoveDecision, Outcome, PieceSelection, Point, SessionInfo,
    SessionSpec, Space, Text, Turn, View, quoted,
};
use crate::rng::Rng;
use crate::setup::{Seat, Setup};
use crate::worker::{Interrupted, Worker};

/// What a recalled decision takes, roughly.
const RECALLED_BYTES: usize = 1024;

/// A match of one game, with its seats filled.
pub(super) struct Seated<G: Game> {
    pub setup: Setup,
    pub log: Match<G>,
    /// Made for the first frame, so a session that shows none has no use for it.
    pub chronicle: Option<Box<Chronicle<G>>>,
    /// The decisions that came as words, by the index of the position that they led to.
    pub recalled: BTreeMap<usize, Arc<MoveDecision>>,
    viewer: Viewer,
    /// Whether an agent has ever chosen at random.
    has_drawn: bool,
}

/// The state at the spec's `position`.
fn starting_state<G: Game>(game: &G, spec: &SessionSpec) -> Result<G::State, Error> {
    let Some(text) = &spec.position else { return Ok(game.start()) };
    readable(text).and_then(|text| game.parse_position(text)).map_err(|problem| {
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
    if let Some(text) = &spec.position {
        worker.spend(text.len() as u64 / 8 + game.position_work())?;
    }
    let state = starting_state(&game, spec)?;
    let log = Match::new(game, setup.world.take(), state, worker)?;
    let (recalled, viewer) = (BTreeMap::new(), Viewer::Client);
    let mut session =
        Box::new(Seated { setup, log, chronicle: None, recalled, viewer, has_drawn: false });
    for (place, text) in spec.moves.iter().enumerate() {
        let played = session.standpoint().and_then(|from| from.read_move(text, true));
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

    /// The seat whose knowledge is shown, if any is.
    pub fn viewer(&self, at: &Cursor<G::State>) -> Option<usize> {
        let first_person = || self.setup.seats.iter().position(|seat| seat.is_person());
        match self.viewer {
            Viewer::Client => self.person_to_move(at).or_else(first_person),
            Viewer::Reader(seat) => seat,
        }
    }

    /// The viewer's seat, if the viewer is a person who is to move.
    pub fn viewer_to_move(&self, at: &Cursor<G::State>) -> Option<usize> {
        let is_viewer =
            |&seat: &usize| [Viewer::Client, Viewer::Reader(Some(seat))].contains(&self.viewer);
        self.person_to_move(at).filter(is_viewer)
    }

    /// The legal moves, if the viewer is to move.
    pub fn viewers_moves(&self, at: &Cursor<G::State>) -> Vec<G::Move> {
        let listed = |seat| self.game().move_list(&self.game().view(&at.state, Some(seat)));
        self.viewer_to_move(at).map(listed).unwrap_or_default()
    }

    #[inline]
    pub fn standpoint_of(&self, seat: usize) -> Standpoint<'_, G> {
        Standpoint { game: self.game(), world: self.log.world(), at: self.log.head(), seat }
    }

    fn standpoint(&self) -> Result<Standpoint<'_, G>, Error> {
        self.mover().map(|seat| self.standpoint_of(seat)).ok_or_else(|| {
            Error::session("game_over", format!("the game is over: {}", self.outcome().reason))
        })
    }

    /// The seat to move, which must be a person's.
    pub fn awaited_person(&self) -> Result<usize, Error> {
        let seat = self.standpoint()?.seat;
        let Seat::Agent(agent) = self.setup.seats[seat] else { return Ok(seat) };
        let (player, agent) = (self.game().players()[seat], agent.name());
        let message = format!("{player} is to move, and is played by {agent}; send step");
        Err(Error::session("not_your_turn", message))
    }
}

impl<G: Game> Session for Seated<G> {
    fn info(&self) -> SessionInfo {
        self.session_info()
    }

    fn space(&self) -> Option<Space> {
        self.game().space()
    }

    fn seats(&self) -> usize {
        self.setup.seats.len()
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

    #[inline]
    fn mover(&self) -> Option<usize> {
        self.to_move(self.log.head())
    }

    fn view_as(&mut self, viewer: Viewer) {
        self.viewer = viewer;
    }

    fn seat_agent(&mut self, seat: usize, agent: Agent) {
        self.setup.seats[seat] = Seat::Agent(agent);
    }

    fn duplicate(&self) -> Box<dyn Session> {
        let (setup, log, recalled) = (self.setup.clone(), self.log.clone(), self.recalled.clone());
        Box::new(Self { setup, log, chronicle: None, recalled, ..*self })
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

    fn moves_from(&self, index: usize) -> Vec<String> {
        let decisions = self.log.decisions()[index..].iter();
        decisions.map(|decision| self.game().notation(&decision.played).into()).collect()
    }

    fn given_moves_and_log(&self) -> (Vec<String>, Box<dyn Iterator<Item = Mover> + '_>) {
        let given =
            self.log.decisions().iter().take_while(|made| matches!(made.source, Source::Spec));
        let given: Vec<String> =
            given.map(|made| self.game().notation(&made.played).into()).collect();
        let log = review::movers(self, given.len());
        (given, Box::new(log))
    }

    fn chances(&self, spec: &SessionSpec) -> Result<Vec<String>, Error> {
        Ok(self.log.written_chances(starting_state(self.game(), spec)?))
    }

    fn read_move(&self, text: &str, must_be_legal: bool) -> Result<Text, Error> {
        Ok(self.game().notation(&self.standpoint()?.read_move(text, must_be_legal)?))
    }

    fn first_legal_move(&self) -> Text {
        let from = self.standpoint_of(self.log.head().mover(self.game()));
        self.game().notation(&self.game().move_list(&from.view())[0])
    }

    fn played(&self, index: usize) -> Played {
        review::played(&self.log, index)
    }

    fn summary(&self) -> Summary {
        review::summary(&self.log, self.has_drawn)
    }

    fn step(&mut self, count: usize, worker: &mut Worker) -> Result<(), Interrupted> {
        for _ in 0..count {
            let Some(seat) = self.mover() else { break };
            let Seat::Agent(agent) = self.setup.seats[seat] else { break };
            let (decision, has_drawn) =
                self.standpoint_of(seat).agents_decision(agent, self.setup.seed, worker)?;
            self.has_drawn |= has_drawn;
            self.log.play(decision, worker)?;
        }
        Ok(())
    }

    fn submit(&mut self, notation: &str, worker: &mut Worker) -> Result<(), Failure> {
        let seat = self.awaited_person()?;
        let guarded = self.setup.seats[seat].is_gated();
        let decision = self.standpoint_of(seat).persons_decision(notation, guarded, worker)?;
        Ok(self.log.play(decision, worker)?)
    }

    fn submit_action(&mut self, action: usize, worker: &mut Worker) -> Result<(), Failure> {
        self.play_action(action, worker)
    }

    fn pending(&self, mover: Mover) -> Result<Box<dyn PendingMove>, Error> {
        let Standpoint { game, world, at, seat } = self.standpoint()?;
        let (occupant, text) = match (mover, self.setup.seats[seat]) {
            (Mover::Agent, Seat::Person { .. }) => {
                return Err(Error::session("not_your_turn", "a person is to move, not an agent"));
            }
            (Mover::Agent, agent) => (agent, String::new()),
            (Mover::Person(text), _) => (self.setup.seats[self.awaited_person()?], text),
            (Mover::StandIn { agent }, _) => {
                let refuse = |problem| Error::spec("agents", "unknown_agent", problem);
                (Seat::Agent(Agent::parse(self.setup.def, &agent).map_err(refuse)?), String::new())
            }
        };
        let (game, world, at, seed) = (game.clone(), world.cloned(), at.clone(), self.setup.seed);
        Ok(Box::new(Pending { game, world, at, seed, occupant, text }))
    }

    fn recall(&mut self, logged: &LoggedMove) -> Result<(), Error> {
        let decision = logged.decision(&self.standpoint()?)?;
        self.log.recall(decision, &logged.chances).ok_or_else(|| {
            Error::session("illegal_move", "the chance outcomes do not fit the move")
        })?;
        if let Some(told) = &logged.told {
            self.recalled.insert(self.index(), Arc::new(MoveDecision::clone(told)));
        }
        Ok(())
    }

    fn rewind(&mut self, index: usize) {
        self.log.rewind(index);
        self.recalled.split_off(&(index + 1));
        self.chronicle.take_if(|chronicle| chronicle.now.index() > index);
    }

    fn frame(&mut self, index: usize, worker: &mut Worker) -> Result<Frame, Interrupted> {
        worker.spend(self.game().state_bytes() as u64 / 16)?;
        let chronicle = Chronicle::reach(&mut self.chronicle, &self.log, index, worker)?;
        let frame = self.frame_at(&chronicle, worker);
        self.chronicle = Some(chronicle);
        frame
    }

    fn turn(&self, index: usize, view: View, worker: &mut Worker) -> Result<Turn, Interrupted> {
        if view == View::Tensor {
            return self.tensor_turn(index, worker);
        }
        let at = self.log.at(index);
        self.turn_at(&at, &self.viewers_moves(&at), worker)
    }

    fn observe(&self, seat: Option<usize>, sight: &mut Sight) -> Result<(), Error> {
        self.look(seat, sight)
    }

    fn add_payoffs(&self, payoffs: &mut Vec<f64>) {
        payoffs.extend(self.payoffs_at(self.log.head()));
    }

    fn position(&self, index: usize) -> String {
        let at = self.log.at(index);
        self.game().position(&self.game().view(&at.state, self.viewer(&at)))
    }

    fn select(
        &self,
        piece: Point,
        index: Option<usize>,
        worker: &mut Worker,
    ) -> Result<PieceSelection, Failure> {
        self.selection(piece, index, worker)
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
        size_of::<Self>() + self.log.bytes() + chronicle + self.recalled.len() * RECALLED_BYTES
    }
}

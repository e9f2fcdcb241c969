//! One game of a comparison.

use super::Plan;
use crate::game::{Finish, Metric};
use crate::protocol::{ComparedGame, Number, Outcome, SessionSpec};
use crate::session::{Failure, Session};
use crate::setup::Setup;
use crate::worker::Worker;
use crate::world::World;

/// Beyond this, sums of squares could overflow.
const LARGEST_VALUE: f64 = 1e10;
const MOST_REASON_BYTES: usize = 1000;

/// A seat that lost the game without finishing it.
pub struct Forfeit {
    pub seat: usize,
    pub reason: String,
}

impl Forfeit {
    /// The outcome in place of the unfinished one. The other seats share first place.
    pub fn outcome(self, unfinished: Outcome, seats: usize) -> Outcome {
        let placing = |seat| if seat == self.seat { seats } else { 1 };
        Outcome {
            finished: true,
            winner: (seats == 2).then(|| 1 - self.seat),
            reason: self.reason.into(),
            placings: if seats > 2 { (0..seats).map(placing).collect() } else { Vec::new() },
            ..unfinished
        }
    }
}

/// A game whose opening has been played.
pub struct Bout<'p> {
    plan: &'p Plan,
    index: usize,
    /// Its `moves` are the opening.
    pub spec: SessionSpec,
    pub session: Box<dyn Session>,
}

impl<'p> Bout<'p> {
    pub fn begin(plan: &'p Plan, index: usize, worker: &mut Worker) -> Result<Self, Failure> {
        let mut spec = plan.spec_of(index);
        let seats = plan.seating(index).map(|entrant| plan.entrants()[entrant].seat).collect();
        let world = plan.setup.world.as_ref().map(|world| World::new(world.mix, &spec));
        let setup = Setup { seats, world, seed: spec.seed.get(), ..plan.setup };
        let mut session = plan.game.open(setup, &spec, worker)?;
        session.play_opening(plan.opening_plies(), worker)?;
        spec.moves = session.moves();
        Ok(Self { plan, index, spec, session })
    }

    /// Plays a whole game between built-in agents.
    pub fn play(
        plan: &'p Plan,
        index: usize,
        worker: &mut Worker,
    ) -> Result<ComparedGame, Failure> {
        worker.spend(20)?;
        let mut bout = Self::begin(plan, index, worker)?;
        bout.session.step(usize::MAX, worker)?;
        Ok(bout.finish(None))
    }

    /// The result, once nobody is to move or a seat has forfeited.
    pub fn finish(mut self, forfeit: Option<Forfeit>) -> ComparedGame {
        let (agents, mut outcome) = (self.plan.names(self.index), self.session.outcome());
        let (summary, moves) = (self.session.summary(), self.session.index());
        // A forfeit is no doing of the moves, so such a game never passes for a repeat.
        let is_unique = summary.drew_randomness || forfeit.is_some();
        let digest = summary.moves_hash ^ if is_unique { self.spec.seed.get() as u64 } else { 0 };
        if let Some(forfeit) = forfeit {
            outcome = forfeit.outcome(outcome, agents.len());
        }
        if has_outside_bot(self.plan, self.index) {
            self.spec.moves = self.session.moves();
        }
        ComparedGame {
            index: self.index,
            spec: self.spec,
            values: (0..agents.len()).map(|seat| value(self.plan, &outcome, moves, seat)).collect(),
            agents,
            outcome,
            moves,
            digest: format!("{digest:016x}"),
            overrides: summary.overrides,
            lapses: summary.lapses,
        }
    }
}

fn has_outside_bot(plan: &Plan, index: usize) -> bool {
    plan.seating(index).any(|entrant| plan.entrants()[entrant].seat.is_person())
}

/// What the game was worth to `seat`. With several seats that is the share of the others that it
/// beat, a tie counting half.
fn value(plan: &Plan, outcome: &Outcome, moves: usize, seat: usize) -> Number {
    let seats = plan.setup.seats.len();
    if seats == 1 {
        let Metric { of, .. } = plan.metric();
        return of(Finish { outcome, moves, max_steps: plan.setup.max_steps });
    }
    let place = |seat: usize| {
        outcome.placings.get(seat).copied().unwrap_or(usize::from(outcome.winner != Some(seat)))
    };
    let halves = (0..seats)
        .filter(|&other| other != seat)
        .map(|other| 1 + place(other).cmp(&place(seat)) as i32);
    Number::new(f64::from(halves.sum::<i32>()) / (2 * (seats - 1)) as f64)
}

/// Why a game that was played elsewhere cannot be this plan's, if it cannot.
pub(super) fn misfit(
    plan: &Plan,
    game: &ComparedGame,
    worker: &mut Worker,
) -> Result<Option<&'static str>, Failure> {
    if game.index >= plan.total() {
        return Ok(Some("there is no game with that index"));
    }
    let mut expected = Bout::begin(plan, game.index, worker)?.spec;
    if has_outside_bot(plan, game.index) && game.spec.moves.starts_with(&expected.moves) {
        expected.moves.clone_from(&game.spec.moves);
    }
    let (seats, outcome) = (game.agents.len(), &game.outcome);
    let is_digit = |digit: u8| matches!(digit, b'0'..=b'9' | b'a'..=b'f');
    let range = if plan.metric().is_share { 0.0..=1.0 } else { -LARGEST_VALUE..=LARGEST_VALUE };
    let counts = || game.overrides.iter().chain(&game.lapses);
    let problems = [
        (game.agents != plan.names(game.index), "it has other agents"),
        (game.spec != expected, "it has another spec"),
        (
            [game.values.len(), game.overrides.len(), game.lapses.len()] != [seats; 3],
            "it needs a figure for each seat",
        ),
        (game.values.iter().any(|value| !range.contains(&value.get())), "a value is out of range"),
        (
            game.moves > plan.setup.max_steps.min(u32::MAX as usize)
                || counts().any(|&count| count > game.moves),
            "a count is too large",
        ),
        (
            game.digest.len() != 16 || !game.digest.bytes().all(is_digit),
            "its digest is not 16 hex digits",
        ),
        (outcome.finished == outcome.cut_off, "it is neither finished nor cut off"),
        (
            outcome.winner >= Some(seats)
                || outcome.scores.len() > seats
                || ![0, seats].contains(&outcome.placings.len())
                || outcome.placings.iter().any(|&place| place > seats)
                || outcome.reason.len() > MOST_REASON_BYTES,
            "its outcome cannot be this game's",
        ),
        (
            (0..seats)
                .any(|seat| game.values.get(seat) != Some(&value(plan, outcome, game.moves, seat))),
            "its values do not follow from its outcome",
        ),
    ];
    Ok(problems.into_iter().find_map(|(is_found, problem)| is_found.then_some(problem)))
}

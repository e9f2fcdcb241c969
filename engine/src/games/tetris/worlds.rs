//! The worlds: who chooses each piece, and how that is written down.

use super::evaluation::Style;
use super::field::Field;
use super::piece::{Kind, Kinds};
use super::reach::Reach;
use super::rules::{State, Tetris};
use super::scoring::{Landing, Spin, Stack};
use super::supply::{Action, Entry};
use crate::game::Chance;
use crate::protocol::Named;
use crate::rng::WorldRng;
use crate::worker::{Interrupted, Worker};
use crate::world::RANDOM;

const SZ: &str = "sz";

pub const WORLDS: &[Named] = &[
    Named::new(
        RANDOM,
        "Pieces come from the supply: a bag of all seven, unless another is declared.",
    ),
    Named::new(SZ, "Only S and Z, each as likely as the other."),
    Named::new(
        "adversarial",
        "Each piece, as it enters the preview, is the one that will fit the stack worst.",
    ),
];

/// The units of work in rating all the places of one piece.
const PIECE_WORK: u64 = 20;

/// One piece for the end of the queue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deal {
    Drawn(Entry),
    /// A hostile world's choice, which leaves the bag as it is.
    Imposed(Kind),
}

impl Tetris {
    /// The kinds that can come in a world which does not keep to the source.
    pub(super) fn hostile_kinds(&self) -> Option<Kinds> {
        let is_only_sz = self.world.mode == SZ && self.world.share == 1.0;
        (!self.world.is_random()).then_some(if is_only_sz { Kinds::S_AND_Z } else { Kinds::ALL })
    }
}

/// A careful player's rating of the best place for a piece, and the field after it.
fn best_fit(field: &Field, kind: Kind) -> Option<(i32, Field)> {
    let mut best = None;
    Reach::new(field, kind).each(|piece| {
        let mut stack = Stack { field: *field, ..Stack::default() };
        let clear = stack.lock(Landing { piece, spin: Spin::None });
        let rating = Style::Careful.reward(&clear) + Style::Careful.rate(&stack);
        best = best.max((!clear.landing.locks_out()).then_some((rating, stack.field)));
    });
    best
}

/// Supposes that the pieces ahead are played with care, and picks the worst one to follow them.
fn worst_kind(state: &State, rng: &mut WorldRng, worker: &mut Worker) -> Result<Kind, Interrupted> {
    let mut field = state.view.stack.field;
    let active = state.supply.active().filter(|_| state.pending != Some(Action::Lock));
    for token in active.into_iter().chain(state.supply.queue()) {
        worker.spend(PIECE_WORK)?;
        let Some((_, after)) = best_fit(&field, token.kind) else { break };
        field = after;
    }
    worker.spend(7 * PIECE_WORK)?;
    let harm = |&kind: &Kind| best_fit(&field, kind).map_or(i32::MAX, |(rating, _)| -rating);
    Ok(rng.best_by_key(Kind::ALL, harm).expect("there are kinds"))
}

impl Chance<Tetris> for Deal {
    fn draw(
        game: &Tetris,
        state: &State,
        mode: &str,
        rng: &mut WorldRng,
        worker: &mut Worker,
    ) -> Result<Self, Interrupted> {
        Ok(match mode {
            RANDOM => Self::Drawn(state.supply.deck().choose(&game.contract.source, rng)),
            SZ => Self::Imposed(*rng.pick(&[Kind::S, Kind::Z])),
            _ => Self::Imposed(worst_kind(state, rng, worker)?),
        })
    }

    fn apply(&self, game: &Tetris, state: &mut State) {
        match *self {
            Self::Drawn(entry) => state.supply.draw(&game.contract, entry),
            Self::Imposed(kind) => state.supply.append(kind),
        }
        game.settle(state);
    }

    /// `T`, or `T3` for a token of weight 3, or `!T` if it was imposed.
    fn write(&self, _: &Tetris, _: &State) -> String {
        match *self {
            Self::Drawn(Entry { kind, weight: 1 }) => kind.to_string(),
            Self::Drawn(Entry { kind, weight }) => format!("{kind}{weight}"),
            Self::Imposed(kind) => format!("!{kind}"),
        }
    }

    fn read(game: &Tetris, state: &State, text: &str) -> Option<Self> {
        let is_drawing = game.world.is_random() || game.world.share < 1.0;
        let drawn = state.supply.deck().offer(&game.contract.source).filter(|_| is_drawing);
        let imposed = match game.world.mode {
            _ if game.world.is_random() => Kinds::default(),
            SZ => Kinds::S_AND_Z,
            _ => Kinds::ALL,
        };
        let mut possible = drawn.map(Self::Drawn).chain(imposed.iter().map(Self::Imposed));
        possible.find(|deal| deal.write(game, state) == text)
    }
}

//! Moving, growing and crashing, and where the apples fall.

use std::borrow::Cow;

use super::agents::Memo;
use super::grid::{Cell, Direction, Grid};
use super::lanes::{self, Lanes};
use super::notation::{KEYS, STRAIGHT};
use super::position::{Crash, Position};
use crate::game::{Chance, Ending, Next, Notation, Rules};
use crate::protocol::{KeyBinding, Number, RealtimeControls};
use crate::rng::{Rng, WorldRng};
use crate::worker::{Interrupted, Worker};
use crate::world::RANDOM;

pub(super) const START_LENGTH: usize = 3;

/// The cells that a scan or a mending visits in one unit of work.
pub(super) const CELLS_PER_UNIT: usize = 12;

#[derive(Clone, Debug)]
pub struct Snake {
    pub(super) grid: Grid,
    /// The length that wins.
    pub(super) goal: usize,
    /// `None` when the game is played in turns.
    tick_ms: Option<u32>,
    pub(super) memo: Memo,
}

impl Snake {
    /// The goal is to fill the board, unless `target_length` comes sooner.
    pub fn new(grid: Grid, target_length: Option<usize>, tick_ms: Option<u32>) -> Self {
        let goal = target_length.unwrap_or(usize::MAX).min(grid.area());
        Self { grid, goal, tick_ms, memo: Memo::default() }
    }
}

impl Rules for Snake {
    type State = Position;
    type View = Position;
    type Move = Direction;
    type Chance = Apple;

    fn players(&self) -> &[&'static str] {
        &["Snake"]
    }

    /// Near the middle and along the lanes: to the right, on any board with room for that.
    fn start(&self) -> Position {
        let Grid { width, height } = self.grid;
        let tail =
            Cell { row: (height / 2 - 1) as u8 | 1, column: (width / 2).saturating_sub(2) as u8 };
        let mut body = vec![tail];
        while body.len() < START_LENGTH {
            let (head, walked) = (body[body.len() - 1], Lanes::along(self.grid, &body));
            let exit = lanes::exits(self.grid, head).into_iter().max_by_key(|&exit| {
                (walked.sound_length_after(Some(exit)), exit.direction == Direction::Right)
            });
            body.push(head.towards(exit.expect("every cell has an exit").direction));
        }
        Position::new(self.grid, &body)
    }

    fn next(&self, state: &Position) -> Next {
        if state.crash().is_some() || state.length() >= self.goal {
            Next::Over
        } else if state.apple().is_none() {
            Next::World
        } else {
            Next::Seat(0)
        }
    }

    fn view<'s>(&self, state: &'s Position, _: Option<usize>) -> Cow<'s, Position> {
        Cow::Borrowed(state)
    }

    fn legal_moves(&self, view: &Position, moves: &mut Vec<Direction>) {
        moves.extend(Direction::ALL.iter().filter(|direction| self.is_legal(view, direction)));
    }

    fn is_legal(&self, view: &Position, candidate: &Direction) -> bool {
        *candidate != view.heading().opposite()
    }

    fn random_move(&self, view: &Position, rng: &mut Rng) -> Direction {
        *rng.pick(&view.heading().onward())
    }

    fn play(&self, state: &mut Position, played: &Direction) {
        state.advance(*played);
    }

    fn ending(&self, state: &Position) -> Ending {
        let reason = match state.crash() {
            Some(Crash::Wall) => "hit the wall".into(),
            Some(Crash::Body) => "hit itself".into(),
            None if state.length() == self.grid.area() => "filled the board".into(),
            None => format!("reached length {}", state.length()).into(),
        };
        Ending { winner: state.crash().is_none().then_some(0), reason, placings: Vec::new() }
    }

    fn scores(&self, view: &Position) -> Vec<Number> {
        vec![(view.length() as u32).into()]
    }

    fn controls(&self) -> Option<RealtimeControls> {
        let tick_ms = self.tick_ms?;
        let bindings = Direction::ALL.iter().zip(KEYS).flat_map(|(direction, keys)| {
            let name = self.notation(direction);
            keys.map(|key| KeyBinding {
                key: key.into(),
                notation: name.clone(),
                label: name.clone(),
            })
        });
        let idle_move = Some(STRAIGHT.into());
        Some(RealtimeControls { tick_ms, keys: bindings.collect(), idle_move, repeat_last: true })
    }

    fn state_bytes(&self) -> usize {
        size_of::<Position>() + Position::heap_bytes(self.grid)
    }
}

/// The free cell on which the next apple falls.
#[derive(Clone, Copy, Debug)]
pub struct Apple(pub Cell);

impl Chance<Snake> for Apple {
    fn draw(
        game: &Snake,
        state: &Position,
        mode: &str,
        rng: &mut WorldRng,
        worker: &mut Worker,
    ) -> Result<Self, Interrupted> {
        let grid = game.grid;
        if mode == RANDOM {
            loop {
                worker.spend(1)?;
                let cell = grid.cell(rng.below(grid.area()));
                if state.is_free(cell) {
                    return Ok(Self(cell));
                }
            }
        }
        worker.spend((2 * grid.area() / CELLS_PER_UNIT) as u64)?;
        let distances = state.free_distances(state.head());
        let free = grid.cells().filter(|&cell| state.is_free(cell));
        let furthest = rng.best_by_key(free, |&cell| distances[grid.index(cell)]);
        Ok(Self(furthest.expect("the board is not full")))
    }

    fn apply(&self, _: &Snake, state: &mut Position) {
        state.place_apple(self.0);
    }

    fn write(&self, _: &Snake, _: &Position) -> String {
        self.0.to_string()
    }

    fn read(game: &Snake, state: &Position, text: &str) -> Option<Self> {
        let is_due = game.next(state) == Next::World;
        game.grid.parse(text).filter(|&cell| is_due && state.is_free(cell)).map(Self)
    }
}

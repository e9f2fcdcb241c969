//! A game's share of a frame. The session adds the rest: overlays for moves and overrides, arrows,
//! counters and history.

use super::Rules;
use crate::protocol::table::Table;
use crate::protocol::{Board, Loop, Number, Overlay, Point, Scalars, Text, TransitionStill};

/// A move that was played, with the views on either side of it.
pub struct Change<'a, G: Rules> {
    pub seat: usize,
    pub before: &'a G::View,
    pub played: &'a G::Move,
    /// After the chance events that followed the move, too.
    pub after: &'a G::View,
}

/// A move's effect; see `EventLine`.
pub struct Event {
    pub text: Text,
    pub size: usize,
    pub big: bool,
}

/// How the panel shows [`Picture::progress`].
#[derive(Clone, Copy, Debug)]
pub enum Progress {
    /// A bar for each seat, captioned with its value and `unit`.
    Standings { unit: &'static str, maximum: Number, shared: bool },
    /// A line for the first seat.
    Sparkline { label: &'static str },
}

pub trait Picture: Rules {
    fn board(&self, view: &Self::View) -> Board;

    /// Stacks of pieces, for a game that is not played on cells.
    fn table(&self, _view: &Self::View) -> Option<Box<Table>> {
        None
    }

    /// The frame's `loop`, which only a game under the rule `loops` has.
    fn repeat(&self, _view: &Self::View) -> Option<Option<Loop>> {
        None
    }

    /// For `select`: moves that include all of those from `cell`. Where a cell holds a stack, `index`
    /// may pick one of its pieces.
    fn moves_near(
        &self,
        view: &Self::View,
        _cell: Point,
        _index: Option<usize>,
    ) -> Vec<Self::Move> {
        self.move_list(view)
    }

    /// The cells of a move, from origin to destination. It may be an illegal one. A move from one
    /// of the mover's pieces over free cells gets an arrow, and can be found with `select`.
    fn cells(&self, view: &Self::View, named: &Self::Move) -> Vec<Point>;

    /// Which of a move's [`Self::cells`] are marked as chosen or rejected on an override.
    fn destination<'c>(&self, cells: &'c [Point]) -> &'c [Point] {
        &cells[cells.len().saturating_sub(1)..]
    }

    /// For `select`, where several pieces can make one listed move: the form of it that starts at
    /// `piece`, if there is one. [`Rules::as_listed`] leads back.
    fn made_by(&self, _view: &Self::View, listed: Self::Move, _piece: Point) -> Self::Move {
        listed
    }

    /// How `select` marks a move's destination.
    fn target_overlay(&self, _named: &Self::Move) -> Overlay {
        Overlay::TargetNear
    }

    /// Marks the cells that a move changed besides its own.
    fn mark_changes(&self, _change: &Change<Self>, _board: &mut Board) {}

    fn stills(&self, _change: &Change<Self>) -> Vec<TransitionStill> {
        Vec::new()
    }

    /// The change is as a spectator saw it, since everyone shares the events.
    fn event(&self, change: &Change<Self>) -> Option<Event>;

    /// The same names in every position.
    fn stats(&self, view: &Self::View) -> Scalars;

    fn progress_style(&self) -> Progress;

    /// How far `seat` has come, as a spectator sees it.
    fn progress(&self, view: &Self::View, seat: usize) -> Number;
}

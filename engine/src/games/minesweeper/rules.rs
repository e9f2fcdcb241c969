//! The rules: opening, flagging and chording.

use std::borrow::Cow;

use arrayvec::ArrayVec;

use super::field::{Field, Square, Status};
use super::grid::{Cell, Grid};
use super::world::Laying;
use crate::game::{Ending, Next, Rules};
use crate::protocol::Number;

#[derive(Clone, Copy, Debug)]
pub struct Minesweeper {
    pub(super) grid: Grid,
    pub(super) mines: usize,
    pub(super) starts_with_opening: bool,
    /// Whether the world may move the mines before a cell opens.
    pub(super) is_hostile: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Open,
    /// Puts a flag on a covered cell, or takes it off.
    Flag,
    /// Opens the unflagged neighbours of a number that has as many flags around it.
    Chord,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Click {
    pub action: Action,
    pub(super) cell: Cell,
}

impl Click {
    pub(super) fn open(cell: Cell) -> Self {
        Self { action: Action::Open, cell }
    }

    /// The cells that it opens by itself, before any zero spreads.
    pub(super) fn targets(self, field: &Field) -> ArrayVec<Cell, 8> {
        let is_unmarked = |&cell: &Cell| field[cell].is_covered() && !field[cell].is_flagged;
        match self.action {
            Action::Open => [self.cell].into_iter().collect(),
            Action::Flag => ArrayVec::new(),
            Action::Chord => field.grid.around(self.cell).into_iter().filter(is_unmarked).collect(),
        }
    }
}

/// What the world has to answer.
#[derive(Clone, Copy, Debug)]
pub(super) enum Pending {
    /// A position was given, and needs mines that fit it.
    Position,
    Click(Click),
}

#[derive(Clone, Debug)]
pub struct State {
    pub(super) field: Field,
    /// By cell, and always true to the numbers. It is empty until the mines are laid.
    pub(super) is_mine: Vec<bool>,
    pub(super) pending: Option<Pending>,
    /// Scratch space for the zeros whose neighbours are still to open.
    spreading: Vec<Cell>,
}

impl State {
    pub(super) fn carry_out(&mut self, click: Click) {
        let targets = click.targets(&self.field);
        for &cell in &targets {
            if !self.is_mine[cell] {
                self.uncover(cell);
            }
        }
        while let Some(zero) = self.spreading.pop() {
            self.field.grid.around(zero).into_iter().for_each(|cell| self.uncover(cell));
        }
        self.field.deduce().expect("the numbers come from one layout");
        if let Some(&mine) = targets.iter().find(|&&cell| self.is_mine[cell]) {
            self.field.explode(mine, &self.is_mine);
        }
    }

    fn uncover(&mut self, cell: Cell) {
        if self.field[cell].is_covered() {
            let number = mines_around(self.field.grid, &self.is_mine, cell);
            self.field.reveal(cell, number);
            self.spreading.extend((number == 0).then_some(cell));
        }
    }
}

pub(super) fn mines_around(grid: Grid, is_mine: &[bool], cell: Cell) -> u8 {
    grid.around(cell).into_iter().map(|neighbour| u8::from(is_mine[neighbour])).sum()
}

pub(super) fn flags_around(field: &Field, cell: Cell) -> u8 {
    field.grid.around(cell).into_iter().map(|other| u8::from(field[other].is_flagged)).sum()
}

impl Minesweeper {
    /// The safe cells that are still covered.
    pub(super) fn left_to_open(&self, field: &Field) -> usize {
        self.grid.area() - self.mines - field.opened
    }

    pub(super) fn is_over(&self, field: &Field) -> bool {
        field.exploded.is_some() || self.left_to_open(field) == 0
    }

    /// Whether the game is over and this cell is a mine.
    pub(super) fn shows_mine(&self, field: &Field, cell: Cell) -> bool {
        match field.exploded {
            Some(_) => field[cell].status == Status::Mine,
            None => self.left_to_open(field) == 0 && field[cell].is_covered(),
        }
    }
}

impl Rules for Minesweeper {
    type State = State;
    type View = Field;
    type Move = Click;
    type Chance = Laying;

    fn players(&self) -> &[&'static str] {
        &["Player"]
    }

    fn start(&self) -> State {
        let field = Field::covered(self.grid, self.mines);
        State { field, is_mine: Vec::new(), pending: None, spreading: Vec::new() }
    }

    fn next(&self, state: &State) -> Next {
        match state.pending {
            Some(_) => Next::World,
            None if self.is_over(&state.field) => Next::Over,
            None => Next::Seat(0),
        }
    }

    fn view<'s>(&self, state: &'s State, _: Option<usize>) -> Cow<'s, Field> {
        Cow::Borrowed(&state.field)
    }

    /// Flags are legal but not listed. They are notes that pass any gate, so counted as moves they
    /// would let it put off a guess for ever.
    fn legal_moves(&self, field: &Field, moves: &mut Vec<Click>) {
        moves.extend(field.covered_cells().map(Click::open));
        if field.flags > 0 {
            let chord = |cell| Click { action: Action::Chord, cell };
            let chords = field.cells_with(Status::Open).map(chord);
            moves.extend(chords.filter(|chord| self.is_legal(field, chord)));
        }
    }

    fn is_legal(&self, field: &Field, click: &Click) -> bool {
        let square = field[click.cell];
        match click.action {
            Action::Open | Action::Flag => square.is_covered(),
            Action::Chord => {
                square.status == Status::Open
                    && square.number > 0
                    && square.number == flags_around(field, click.cell)
                    && !click.targets(field).is_empty()
            }
        }
    }

    fn play(&self, state: &mut State, &click: &Click) {
        let field = &mut state.field;
        field.latest = Some(click.cell);
        let is_in_doubt = |&cell: &Cell| field[cell].status == Status::Unknown;
        if click.action == Action::Flag {
            field.set_flag(click.cell, !field[click.cell].is_flagged);
        } else if field.opened == 0
            || (self.is_hostile && click.targets(field).iter().any(is_in_doubt))
        {
            state.pending = Some(Pending::Click(click));
        } else {
            state.carry_out(click);
        }
    }

    fn ending(&self, state: &State) -> Ending {
        let (winner, reason) = match state.field.exploded {
            Some(_) => (None, "a mine was opened"),
            None => (Some(0), "every safe cell is open"),
        };
        Ending { winner, reason: reason.into(), placings: Vec::new() }
    }

    fn scores(&self, field: &Field) -> Vec<Number> {
        vec![Number::new(field.opened as f64)]
    }

    fn state_bytes(&self) -> usize {
        size_of::<State>() + self.grid.slots() * (size_of::<Square>() + size_of::<bool>())
    }
}

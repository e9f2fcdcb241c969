//! The picture: the well between its walls, the hold slot on its left and previews on its right.

use super::evaluation::holes;
use super::field::{HEIGHT, SKYLINE, WIDTH};
use super::outlook::PREVIEWS_USED;
use super::piece::{Kind, Piece};
use super::rules::{Move, Tetris, View};
use super::scoring::{Clear, Spin};
use super::supply::Slot;
use crate::game::{Change, Event, Picture, Progress};
use crate::protocol::{
    Board, CellKind, Number, Overlay, Point, Scalar, Scalars, Text, TransitionStill,
};

/// The width of the slot, and of the previews.
const SIDE: usize = 4;
/// The board's column for the first of the well.
const WELL: usize = SIDE + 1;
const PREVIEWS: usize = WELL + WIDTH + 1;
const ROWS: usize = HEIGHT as usize;
/// The board's row for the top of the well proper.
const TOP: usize = (HEIGHT - SKYLINE) as usize;

fn block(kind: Kind) -> CellKind {
    use CellKind::{BlockI, BlockJ, BlockL, BlockO, BlockS, BlockT, BlockZ};
    [BlockI, BlockO, BlockT, BlockS, BlockZ, BlockJ, BlockL][kind as usize]
}

fn point((x, y): (i8, i8)) -> Point {
    Point::new(ROWS - 1 - y as usize, WELL + x as usize)
}

fn paint(board: &mut Board, piece: Piece, kind: CellKind) {
    for Point { row, column } in piece.cells().map(point) {
        board.cells[row][column] = kind;
    }
}

/// Draws a box two rows high beside the well.
fn draw_box(board: &mut Board, corner: Point, content: Slot) {
    let ground = if content == Slot::Unknown { CellKind::Covered } else { CellKind::Empty };
    for row in &mut board.cells[corner.row..][..2] {
        row[corner.column..][..SIDE].fill(ground);
    }
    if let Slot::Known(kind) = content {
        for (x, y) in (Piece { kind, facing: 0, x: i8::from(kind == Kind::O), y: 0 }).cells() {
            board.cells[corner.row + 1 - y as usize][corner.column + x as usize] = block(kind);
        }
    }
}

fn cleared_cells(clear: &Clear) -> impl Iterator<Item = Point> {
    let rows = (0..HEIGHT).filter(|y| clear.rows >> y & 1 == 1);
    rows.flat_map(|y| (0..WIDTH as i8).map(move |x| point((x, y))))
}

impl Tetris {
    /// All but the active piece.
    fn scenery(&self, view: &View) -> Board {
        let mut board = Board::from_fn(ROWS, PREVIEWS + SIDE, |Point { row, column }| {
            let cell = (column as i8 - WELL as i8, (ROWS - 1 - row) as i8);
            match cell.0 {
                0..=9 if view.stack.field.is_filled(cell) => {
                    view.colours.at(cell).map_or(CellKind::Brick, block)
                }
                0..=9 => CellKind::Empty,
                -1 | 10 if row >= TOP => CellKind::Wall,
                _ => CellKind::Void,
            }
        });
        let (contract, sight) = (&self.contract, &view.sight);
        if contract.hold.is_some() {
            let is_shown = contract.see.hold || sight.held == Slot::Empty;
            draw_box(
                &mut board,
                Point::new(TOP, 0),
                if is_shown { sight.held } else { Slot::Unknown },
            );
        }
        let boxes = contract.see.next.min(PREVIEWS_USED).min(sight.remaining.unwrap_or(usize::MAX));
        for place in 0..boxes {
            let content = sight.previews.get(place).copied().map_or(Slot::Unknown, Slot::Known);
            draw_box(&mut board, Point::new(TOP + 3 * place, PREVIEWS), content);
        }
        if !self.is_real_time() {
            let number = |number: usize| Text::from(number.to_string());
            let column_label = |column: usize| match (WELL..WELL + WIDTH).contains(&column) {
                true => number(column + 1 - WELL),
                false => Text::default(),
            };
            board.row_labels = (1..=ROWS).rev().map(number).collect();
            board.column_labels = (0..board.columns).map(column_label).collect();
        }
        board
    }
}

impl Picture for Tetris {
    fn board(&self, view: &View) -> Board {
        let mut board = self.scenery(view);
        if let Some(piece) = view.falling.map(|falling| falling.piece) {
            if view.end.is_none() {
                paint(&mut board, view.stack.field.dropped(piece), CellKind::Ghost);
            }
            paint(&mut board, piece, block(piece.kind));
        }
        board
    }

    fn cells(&self, view: &View, &named: &Move) -> Vec<Point> {
        self.landing_of(view, named).iter().flat_map(|piece| piece.cells().map(point)).collect()
    }

    fn destination<'c>(&self, cells: &'c [Point]) -> &'c [Point] {
        cells
    }

    /// The full rows are shown, and then the gap that they leave.
    fn stills(&self, change: &Change<Self>) -> Vec<TransitionStill> {
        let Some(clear) = change.after.last.filter(|clear| clear.lines > 0) else {
            return Vec::new();
        };
        let mut full = self.scenery(change.before);
        paint(&mut full, clear.landing.piece, block(clear.landing.piece.kind));
        let mut emptied = full.clone();
        for cell in cleared_cells(&clear) {
            full.mark(cell, Overlay::Changed);
            emptied.cells[cell.row][cell.column] = CellKind::Empty;
        }
        [(full, 2), (emptied, 1)]
            .map(|(board, weight)| TransitionStill { board, weight: Number::from(weight) })
            .into()
    }

    fn event(&self, change: &Change<Self>) -> Option<Event> {
        let clear = change.after.last.filter(|clear| clear.points > 0)?;
        let spin = ["", "mini T-spin", "T-spin"][clear.landing.spin as usize];
        let lines = ["", "single", "double", "triple", "tetris"][clear.lines as usize];
        let words = [if clear.is_back_to_back { "back-to-back" } else { "" }, spin, lines];
        let mut text = Vec::from_iter(words.into_iter().filter(|word| !word.is_empty())).join(" ");
        if let streak @ 2.. = change.after.stack.streak {
            text += &format!(", combo {}", streak - 1);
        }
        if clear.is_perfect {
            text += ", perfect clear";
        }
        let points = clear.points * self.level(&change.before.stack);
        Some(Event {
            text: format!("{text}: {points} points").into(),
            size: clear.lines as usize,
            big: clear.lines == 4 || clear.landing.spin == Spin::Full || clear.is_perfect,
        })
    }

    fn stats(&self, view: &View) -> Scalars {
        let bag = self.contract.epoch(&view.sight).filter(|_| self.world.is_random());
        Scalars::default()
            .with("score", view.score)
            .with("lines", view.stack.lines)
            .with("level", self.level(&view.stack))
            .with("pieces", view.locked)
            .with("holes", holes(&view.stack.field))
            .with("bag", bag.map_or(Scalar::from("-"), Scalar::from))
    }

    fn progress_style(&self) -> Progress {
        Progress::Sparkline { label: "height" }
    }

    fn progress(&self, view: &View, _: usize) -> Number {
        view.stack.field.height().into()
    }
}

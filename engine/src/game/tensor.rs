//! A game's share of the tensor view: its positions and moves as numbers.

use super::Rules;
use crate::protocol::{Number, Space};

/// A position as a learner gets it.
#[derive(Clone, Debug, Default)]
pub struct Observation {
    /// A code for each cell, by rows.
    pub grid: Vec<u8>,
    /// Each from -1 to 1.
    pub extra: Vec<Number>,
}

impl Observation {
    /// Fills the grid with `cells` of code 0, to be painted.
    pub fn blank(&mut self, cells: usize) -> &mut [u8] {
        self.grid.resize(cells, 0);
        &mut self.grid
    }

    pub fn flag(&mut self, is_set: bool) {
        self.extra.push(u32::from(is_set).into());
    }

    /// Adds `part` as a share of `whole`, or 0 if that is 0.
    pub fn share(&mut self, part: impl Into<f64>, whole: impl Into<f64>) {
        let (part, whole) = (part.into(), whole.into());
        let share = if whole == 0.0 { 0.0 } else { part / whole };
        self.extra.push(Number::new(share.clamp(-1.0, 1.0)));
    }
}

/// The codes of a board on which two sides have pieces of one kind.
pub const TWO_SIDES: [&str; 3] = ["empty", "own", "rival"];

/// The code in [`TWO_SIDES`] of a cell, as `seat` sees it.
pub fn side_code(owner: Option<usize>, seat: usize) -> u8 {
    owner.map_or(0, |owner| if owner == seat { 1 } else { 2 })
}

pub fn space(
    (rows, columns): (usize, usize),
    codes: &[&'static str],
    extra: &[&'static str],
    actions: usize,
) -> Option<Space> {
    let [codes, extra] =
        [codes, extra].map(|names| names.iter().map(|&name| name.into()).collect());
    Some(Space { rows, columns, codes, extra, actions })
}

/// A game whose moves are free text keeps the defaults, and has no tensor view.
pub trait Tensor: Rules {
    fn space(&self) -> Option<Space> {
        None
    }

    /// Fills an empty observation, from the side of `seat`.
    fn observe(&self, _view: &Self::View, _seat: usize, _into: &mut Observation) {}

    /// The number of a listed move, which is the same in every position, if it has one.
    fn action(&self, _listed: &Self::Move) -> Option<usize> {
        None
    }
}

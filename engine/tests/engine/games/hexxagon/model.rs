//! Hexxagon on a list of symbols, with distances measured between the cells as they are drawn.

use std::rc::Rc;

/// A won game scores this, less its plies.
pub const WON: i32 = 1000;

/// A row, and half cells from the left edge.
type Place = (i32, i32);

fn distance(a: Place, b: Place) -> i32 {
    let (down, across) = ((a.0 - b.0).abs(), (a.1 - b.1).abs());
    down + (across - down).max(0) / 2
}

struct Spot {
    name: String,
    place: Place,
    near: Vec<usize>,
    far: Vec<usize>,
}

/// A jump's origin, and the target. A pass has neither.
pub type Step = (Option<usize>, Option<usize>);

#[derive(Clone)]
pub struct Model {
    spots: Rc<Vec<Spot>>,
    cells: Vec<u8>,
    pub seat: usize,
    stalled: u16,
    stall_plies: u16,
}

impl Model {
    pub fn new(side: usize, board: &str, start: &str, holes: &str, stall_plies: u16) -> Self {
        let radius = side as i32 - 1;
        let mut spots = Vec::new();
        for row in 0..=2 * radius {
            let indent = (row - radius).abs();
            for number in 0..=2 * radius - indent {
                let name = format!("{}{}", char::from(b'a' + row as u8), number + 1);
                spots.push(Spot {
                    name,
                    place: (row, indent + 2 * number),
                    near: vec![],
                    far: vec![],
                });
            }
        }
        let places: Vec<_> = spots.iter().map(|spot| spot.place).collect();
        for spot in &mut spots {
            [spot.near, spot.far] = [1, 2].map(|steps| {
                (0..places.len()).filter(|&to| distance(spot.place, places[to]) == steps).collect()
            });
        }

        let centre = (radius, 2 * radius);
        let corners = [(0, 1), (0, 3), (1, 4), (2, 3), (2, 1), (1, 0)]
            .map(|(row, across)| (row * radius, across * radius));
        let symbol = |spot: &Spot| {
            let from_centre = distance(spot.place, centre);
            for edge in 0..6 {
                let [done, left] =
                    [edge, edge + 1].map(|end| distance(spot.place, corners[end % 6]));
                if from_centre == radius
                    && done + left == radius
                    && left > 0
                    && (done == 0 || start == "ring")
                {
                    return b"xo"[(edge + done as usize) % 2];
                }
            }
            let offset = (spot.place.0 - centre.0, spot.place.1 - centre.1);
            let is_hole = match board {
                "classic" => [(-1, 1), (0, -2), (1, 1)].contains(&offset),
                "donut" => from_centre < side as i32 / 2,
                _ => false,
            };
            if is_hole || holes.split(',').any(|hole| hole == spot.name) { b'#' } else { b'.' }
        };
        let cells = spots.iter().map(symbol).collect();
        Self { spots: spots.into(), cells, seat: 0, stalled: 0, stall_plies }
    }

    pub fn position(&self) -> String {
        let mut text = String::new();
        for (spot, &symbol) in self.spots.iter().zip(&self.cells) {
            if &spot.name[1..] == "1" && !text.is_empty() {
                text.push('/');
            }
            text.push(symbol.into());
        }
        text + [" x", " o"][self.seat]
    }

    pub fn notation(&self, step: Step) -> String {
        let names: Vec<_> = step.0.iter().chain(&step.1).map(|&at| &*self.spots[at].name).collect();
        if names.is_empty() { "pass".into() } else { names.join("-") }
    }

    pub fn count(&self, seat: usize) -> i32 {
        self.cells.iter().filter(|&&symbol| symbol == b"xo"[seat]).count() as i32
    }

    fn steps_of(&self, seat: usize) -> Vec<Step> {
        let mut steps = Vec::new();
        let is_own = |at: &&usize| self.cells[**at] == b"xo"[seat];
        for (to, spot) in self.spots.iter().enumerate().filter(|&(to, _)| self.cells[to] == b'.') {
            steps.extend(spot.near.iter().find(is_own).map(|_| (None, Some(to))));
            steps.extend(spot.far.iter().filter(is_own).map(|&from| (Some(from), Some(to))));
        }
        steps
    }

    /// None once the game is over.
    pub fn moves(&self) -> Vec<Step> {
        if self.count(0) == 0 || self.count(1) == 0 || self.stalled == self.stall_plies {
            return Vec::new();
        }
        let mut steps = self.steps_of(self.seat);
        if steps.is_empty() && !self.steps_of(1 - self.seat).is_empty() {
            steps.push((None, None));
        }
        steps
    }

    pub fn after(&self, (from, to): Step) -> Self {
        let mut next = Self { seat: 1 - self.seat, stalled: self.stalled + 1, ..self.clone() };
        let Some(to) = to else { return next };
        next.cells[to] = b"xo"[self.seat];
        for &beside in &self.spots[to].near {
            if b"xo".contains(&self.cells[beside]) {
                next.cells[beside] = next.cells[to];
            }
        }
        match from {
            Some(from) => next.cells[from] = b'.',
            None => next.stalled = 0,
        }
        next
    }

    /// The lead or result that a move forces within `plies`, itself included.
    pub fn forces(&self, step: Step, plies: i32) -> i32 {
        -self.after(step).minimax(1, plies, -WON, WON)
    }

    fn minimax(&self, ply: i32, plies: i32, mut alpha: i32, beta: i32) -> i32 {
        let (lead, moves) = (self.count(self.seat) - self.count(1 - self.seat), self.moves());
        if moves.is_empty() {
            return lead.signum() * (WON - ply);
        }
        if ply == plies {
            return lead;
        }
        for step in moves {
            if alpha < beta {
                alpha = alpha.max(-self.after(step).minimax(ply + 1, plies, -beta, -alpha));
            }
        }
        alpha
    }
}

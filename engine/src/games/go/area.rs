//! Area scoring: a side has its stones, and the empty regions that touch no others.

use super::board::{Board, Colour};

impl Board {
    /// By spot, the side that each point counts for, or `Empty`. Every stone counts as alive.
    pub fn owners(&self) -> Vec<Colour> {
        let mut owners: Vec<_> = (0..self.grid.cells()).map(|spot| self.colour(spot)).collect();
        let mut is_seen = vec![false; owners.len()];
        let mut region = Vec::with_capacity(self.empties().len());
        for start in self.empties().iter().map(|&start| usize::from(start)) {
            if std::mem::replace(&mut is_seen[start], true) {
                continue;
            }
            region.push(start);
            let (mut touches, mut explored) = ([false; 4], 0);
            while let Some(&spot) = region.get(explored) {
                explored += 1;
                for next in self.grid.neighbours(spot) {
                    let colour = self.colour(next);
                    touches[colour as usize] = true;
                    if colour == Colour::Empty && !std::mem::replace(&mut is_seen[next], true) {
                        region.push(next);
                    }
                }
            }
            let owner = match Colour::SIDES.map(|side| touches[side as usize]) {
                [true, false] => Colour::Black,
                [false, true] => Colour::White,
                _ => Colour::Empty,
            };
            region.drain(..).for_each(|spot| owners[spot] = owner);
        }
        owners
    }

    /// By seat, without komi.
    pub fn areas(&self) -> [usize; 2] {
        let owners = self.owners();
        Colour::SIDES.map(|side| owners.iter().filter(|&&owner| owner == side).count())
    }

    /// The points by which the mover would win if the game ended now.
    pub fn lead(&self, komi: f64) -> f64 {
        let [black, white] = self.areas();
        (black as f64 - white as f64 - komi) * self.mover.sign()
    }
}

//! The rules.

use std::borrow::Cow;

use crate::game::{Ending, Next, NoChance, Rules};

pub const PLAYERS: [&str; 2] = ["First", "Second"];
pub const MOST_HEAPS: usize = 6;
pub const LARGEST_HEAP: usize = MOST_HEAPS + 2;

#[derive(Clone)]
pub struct Nim {
    pub heaps: usize,
}

#[derive(Clone, Copy)]
pub struct Heaps {
    pub sizes: [usize; MOST_HEAPS],
    pub seat: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Take {
    pub heap: usize,
    /// The counters that stay in it.
    pub left: usize,
}

impl Heaps {
    pub fn takes(self) -> impl Iterator<Item = Take> {
        (0..MOST_HEAPS)
            .flat_map(move |heap| (0..self.sizes[heap]).map(move |left| Take { heap, left }))
    }

    pub fn after(mut self, take: Take) -> Self {
        self.sizes[take.heap] = take.left;
        Self { seat: self.seat ^ 1, ..self }
    }

    pub fn counters(self) -> usize {
        self.sizes.iter().sum()
    }

    /// The player to move can force a win unless this is 0 (Bouton's theorem).
    pub fn nim_sum(self) -> usize {
        self.sizes.iter().fold(0, |sum, size| sum ^ size)
    }
}

impl Rules for Nim {
    type State = Heaps;
    type View = Heaps;
    type Move = Take;
    type Chance = NoChance;

    fn players(&self) -> &[&'static str] {
        &PLAYERS
    }

    fn start(&self) -> Heaps {
        let sizes = std::array::from_fn(|heap| if heap < self.heaps { heap + 3 } else { 0 });
        Heaps { sizes, seat: 0 }
    }

    fn next(&self, state: &Heaps) -> Next {
        if state.counters() == 0 { Next::Over } else { Next::Seat(state.seat) }
    }

    fn view<'s>(&self, state: &'s Heaps, _: Option<usize>) -> Cow<'s, Heaps> {
        Cow::Borrowed(state)
    }

    fn legal_moves(&self, view: &Heaps, moves: &mut Vec<Take>) {
        moves.extend(view.takes());
    }

    fn play(&self, state: &mut Heaps, played: &Take) {
        *state = state.after(*played);
    }

    fn ending(&self, state: &Heaps) -> Ending {
        let winner = state.seat ^ 1;
        let reason = format!("{} wins with the last counter", PLAYERS[winner]).into();
        Ending { winner: Some(winner), reason, placings: Vec::new() }
    }
}

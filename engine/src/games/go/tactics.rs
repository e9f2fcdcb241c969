//! Reading liberties: what a move would leave, ways out of atari, and ladders.

use arrayvec::ArrayVec;

use super::board::{Board, Colour};
use super::grid::{NOWHERE, Spot};

/// The most stones that can be given up inside an eye and still leave it one eye.
pub(super) const LARGEST_SACRIFICE: usize = 6;

/// A few different points. Any beyond its room are dropped.
#[derive(Default)]
pub(super) struct Spots(pub ArrayVec<Spot, 12>);

impl Spots {
    #[inline]
    pub fn add(&mut self, spot: Spot) {
        if !self.0.contains(&spot) {
            _ = self.0.try_push(spot);
        }
    }
}

impl Board {
    /// Whether a stone of `colour` on this empty point would have `enough` liberties, which is
    /// at most 3. Of the stones that it captures, only its neighbours count.
    #[inline]
    pub fn has_liberties_after(&self, spot: Spot, colour: Colour, enough: usize) -> bool {
        self.surroundings(spot).sides(Colour::Empty).len() >= enough
            || self.gathers_liberties(spot, colour, enough)
    }

    fn gathers_liberties(&self, spot: Spot, colour: Colour, enough: usize) -> bool {
        let (mut found, mut count) = ([NOWHERE; 2], 0);
        let mut note = |liberty| {
            let is_new = (liberty != found[0]) & (liberty != found[1]);
            found = if is_new { [liberty, found[0]] } else { found };
            count += usize::from(is_new);
        };
        for next in self.grid.neighbours(spot) {
            let (held, liberties) = (self.colour(next), self.liberties(next));
            if held == colour {
                match liberties.count() {
                    count if count > enough => return true,
                    3 => liberties.without(spot).pair().into_iter().for_each(&mut note),
                    2 => note(liberties.without(spot).only()),
                    _ => {}
                }
            } else if (held == Colour::Empty) | (liberties.count() == 1) {
                note(next);
            }
        }
        count >= enough
    }

    /// The stones of `colour` next to `spot` whose chains have just `liberties`, one for each chain.
    #[inline]
    pub fn pressed_around(
        &self,
        spot: Spot,
        colour: Colour,
        liberties: usize,
    ) -> impl Iterator<Item = Spot> {
        self.chains_around(spot).into_iter().filter(move |&head| {
            (self.liberties(head).count() == liberties) & (self.colour(head) == colour)
        })
    }

    /// The stones of `colour` in atari whose last liberty is `spot`.
    pub fn stones_hanging_on(&self, spot: Spot, colour: Colour) -> usize {
        self.pressed_around(spot, colour, 1).map(|head| self.chain_size(head)).sum()
    }

    /// The size of the mover's chain after a move at `spot`.
    pub fn size_after(&self, spot: Spot) -> usize {
        let own = self.chains_around(spot).into_iter().filter(|&at| self.colour(at) == self.mover);
        1 + own.map(|head| self.chain_size(head)).sum::<usize>()
    }

    /// Whether this empty point is an eye of the mover's that no chain needs filled to escape atari.
    pub fn is_own_eye(&self, spot: Spot) -> bool {
        self.surroundings(spot).is_eye_of(self.mover)
            && self.pressed_around(spot, self.mover, 1).next().is_none()
    }

    /// The cells next to the chain at `stone`, some more than once.
    #[inline]
    pub fn fringe(&self, stone: Spot) -> impl Iterator<Item = Spot> {
        self.chain(stone).flat_map(|stone| self.grid.neighbours(stone))
    }

    /// Adds the moves that capture a neighbour of the mover's chain at `stone`.
    pub fn counter_captures(&self, stone: Spot, moves: &mut Spots) {
        self.fringe(stone).for_each(|next| self.add_capture(next, moves));
    }

    /// Adds the move that captures at `spot`, if a rival chain is in atari there and ko allows it.
    #[inline(always)]
    pub fn add_capture(&self, spot: Spot, moves: &mut Spots) {
        let liberties = self.liberties(spot);
        let is_prey = (liberties.count() == 1) & (self.colour(spot) != self.mover);
        if is_prey && liberties.only() != self.ko {
            moves.add(liberties.only());
        }
    }
}

/// Reads whether a chain can be captured by a series of ataris, under simple ko.
pub(super) struct Ladder {
    /// The moves that may still be tried. With none left, the chain is taken to escape.
    pub moves_left: usize,
}

impl Ladder {
    /// Whether the mover can capture the rival chain at `prey`.
    pub fn captures(&mut self, board: &Board, prey: Spot) -> bool {
        let liberties = board.liberties(prey);
        match liberties.count() {
            1 => liberties.only() != board.ko,
            2 => liberties.pair().into_iter().any(|atari| self.works(board, prey, atari)),
            _ => false,
        }
    }

    /// Whether the mover's `atari`, on one of the two liberties of `prey`, leads to its capture.
    pub fn works(&mut self, board: &Board, prey: Spot, atari: Spot) -> bool {
        if !board.is_playable(atari) {
            return false;
        }
        let Some(board) = self.try_move(board, atari) else { return false };
        let (mut answers, way_out) = (Spots::default(), board.liberties(prey));
        if way_out.count() > 1 || board.has_liberties_after(way_out.only(), board.mover, 3) {
            return false;
        }
        board.counter_captures(prey, &mut answers);
        if board.is_playable(way_out.only()) {
            answers.add(way_out.only());
        }
        let fails = |&answer: &Spot| {
            self.try_move(&board, answer).is_some_and(|next| self.captures(&next, prey))
        };
        !answers.0.is_full() && answers.0.iter().all(fails)
    }

    fn try_move(&mut self, board: &Board, spot: Spot) -> Option<Board> {
        self.moves_left = self.moves_left.checked_sub(1)?;
        Some(board.after(spot))
    }
}

//! Stones and their chains, with each chain's liberties kept up to date move by move.

use super::grid::{Grid, NOWHERE, Spot};
use super::shape::Surroundings;

/// What a cell holds. The border has the bits of both colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Colour {
    Empty = 0,
    Black = 1,
    White = 2,
    Border = 3,
}

impl Colour {
    /// By seat.
    pub const SIDES: [Self; 2] = [Self::Black, Self::White];

    #[inline]
    pub fn seat(self) -> usize {
        usize::from(self == Self::White)
    }

    #[inline]
    pub fn rival(self) -> Self {
        if self == Self::Black { Self::White } else { Self::Black }
    }

    /// Turns a figure for Black into one for this side.
    pub fn sign(self) -> f64 {
        if self == Self::Black { 1.0 } else { -1.0 }
    }
}

/// A set of points as their count, their sum and the sum of their squares, packed in one word.
/// That is enough to name the members while there are at most two.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Liberties(u64);

impl Liberties {
    /// Those of a cell with no stone, so that it never seems short of them. Updates land on it
    /// too, to save a branch, so it has room to spare and is then put back.
    const PLENTY: Self = Self(1 << 62 | 512);

    #[inline]
    fn term(spot: Spot) -> u64 {
        let spot = spot as u64;
        1 | spot << 10 | (spot * spot) << 30
    }

    #[inline]
    pub fn count(self) -> usize {
        (self.0 & 0x3ff) as usize
    }

    #[inline]
    pub fn without(self, member: Spot) -> Self {
        Self(self.0 - Self::term(member))
    }

    /// The member of a set of one.
    #[inline]
    pub fn only(self) -> Spot {
        (self.0 >> 10 & 0xf_ffff) as Spot
    }

    /// The members of a set of two.
    #[inline]
    pub fn pair(self) -> [Spot; 2] {
        let (sum, squares) = (self.only() as i32, (self.0 >> 30) as i32);
        // The root of a perfect square is exact on every machine.
        let gap = ((2 * squares - sum * sum) as f32).sqrt() as i32;
        [((sum - gap) / 2) as Spot, ((sum + gap) / 2) as Spot]
    }
}

#[derive(Clone, Copy, Debug)]
struct Cell {
    colour: Colour,
    surroundings: Surroundings,
    /// The stone that stands for this one's chain, or `NOWHERE`.
    head: u16,
    /// For a stone, the next in its chain's ring; for an empty point, its place in `empties`.
    link: u16,
}

#[derive(Clone, Copy, Debug)]
struct Chain {
    liberties: Liberties,
    size: u16,
}

#[derive(Clone, Debug)]
pub(super) struct Board {
    pub grid: Grid,
    cells: Vec<Cell>,
    /// By head.
    chains: Vec<Chain>,
    empties: Vec<u16>,
    pub mover: Colour,
    /// Where the mover may not take back a lone stone at once, or `NOWHERE`.
    pub ko: Spot,
    /// The stones that the last move took off.
    taken: usize,
}

impl Board {
    pub fn new(grid: Grid) -> Self {
        let border =
            Cell { colour: Colour::Border, surroundings: Surroundings::BORDER, head: 0, link: 0 };
        let mut board = Self {
            grid,
            cells: vec![border; grid.cells()],
            chains: vec![Chain { liberties: Liberties::PLENTY, size: 0 }; grid.cells()],
            empties: Vec::with_capacity(grid.area()),
            mover: Colour::Black,
            ko: NOWHERE,
            taken: 0,
        };
        grid.spots().for_each(|spot| board.vacate(spot));
        board
    }

    /// The memory that a board has on the heap.
    pub fn heap_bytes(grid: Grid) -> usize {
        grid.cells() * (size_of::<Cell>() + size_of::<Chain>() + size_of::<u16>())
    }

    /// Becomes a copy of a board of the same size, without allocating.
    pub fn copy_from(&mut self, other: &Self) {
        self.cells.copy_from_slice(&other.cells);
        self.chains.copy_from_slice(&other.chains);
        self.empties.clone_from(&other.empties);
        (self.mover, self.ko, self.taken) = (other.mover, other.ko, other.taken);
    }

    #[inline]
    pub fn colour(&self, spot: Spot) -> Colour {
        self.cells[spot].colour
    }

    #[inline]
    pub fn surroundings(&self, spot: Spot) -> Surroundings {
        self.cells[spot].surroundings
    }

    #[inline]
    fn head(&self, spot: Spot) -> Spot {
        self.cells[spot].head.into()
    }

    /// Those of the chain at `spot`.
    #[inline]
    pub fn liberties(&self, spot: Spot) -> Liberties {
        self.chains[self.head(spot)].liberties
    }

    #[inline]
    pub fn chain_size(&self, spot: Spot) -> usize {
        self.chains[self.head(spot)].size.into()
    }

    /// The stones of the chain at `stone`.
    #[inline]
    pub fn chain(&self, stone: Spot) -> impl Iterator<Item = Spot> {
        let next = move |&at: &Spot| Some(self.cells[at].link.into()).filter(|&next| next != stone);
        std::iter::successors(Some(stone), next)
    }

    /// A stone of each chain next to `spot`, with `NOWHERE` in the places left over.
    #[inline]
    pub fn chains_around(&self, spot: Spot) -> [Spot; 4] {
        let [up, right, down, left] = self.grid.neighbours(spot);
        let [a, b, c, d] = [self.head(up), self.head(right), self.head(down), self.head(left)];
        let unless = |is_repeat: bool, head| std::hint::select_unpredictable(is_repeat, 0, head);
        [
            a,
            unless(b == a, b),
            unless((c == a) | (c == b), c),
            unless((d == a) | (d == b) | (d == c), d),
        ]
    }

    /// In no useful order, though always the same after the same moves.
    #[inline]
    pub fn empties(&self) -> &[u16] {
        &self.empties
    }

    /// The points that the last move cleared.
    #[inline]
    pub fn just_taken(&self) -> &[u16] {
        &self.empties[self.empties.len() - self.taken..]
    }

    /// Whether a stone of the mover's on this empty point would be left with no liberty.
    #[inline]
    pub fn is_suicide(&self, spot: Spot) -> bool {
        let gives_air = |next| {
            let (colour, is_last) = (self.colour(next), self.liberties(next).count() == 1);
            (colour != Colour::Border) & ((colour == self.mover) != is_last)
        };
        self.surroundings(spot).sides(Colour::Empty).is_empty()
            && !self
                .grid
                .neighbours(spot)
                .into_iter()
                .fold(false, |any, next| any | gives_air(next))
    }

    /// Whether the mover may take this empty point, under simple ko and with no suicide.
    #[inline]
    pub fn is_playable(&self, spot: Spot) -> bool {
        spot != self.ko && !self.is_suicide(spot)
    }

    /// Plays on an empty point, or passes at `NOWHERE`.
    #[inline]
    pub fn play(&mut self, spot: Spot) {
        (self.ko, self.taken) = (NOWHERE, 0);
        if spot != NOWHERE && self.put(spot, self.mover) {
            self.capture_around(spot);
        }
        self.mover = self.mover.rival();
    }

    /// A copy in which `spot` has been played.
    pub fn after(&self, spot: Spot) -> Self {
        let mut next = self.clone();
        next.play(spot);
        next
    }

    /// Adds a stone and captures nothing. Says whether it took the last liberty of any chain.
    pub fn put(&mut self, spot: Spot, colour: Colour) -> bool {
        let (place, surroundings) = (self.cells[spot].link, self.surroundings(spot));
        let moved = self.empties[self.empties.len() - 1];
        self.empties.swap_remove(place.into());
        self.cells[usize::from(moved)].link = place;
        self.paint(spot, colour);

        let (heads, mut smothers) = (self.chains_around(spot), false);
        for head in heads {
            let left = self.chains[head].liberties.without(spot);
            self.chains[head].liberties = left;
            smothers |= left.count() == 0;
        }
        self.chains[NOWHERE].liberties = Liberties::PLENTY;

        let neighbours = self.grid.neighbours(spot);
        let mut friends = surroundings.sides(colour);
        self.cells[spot].link = spot as u16;
        let Some(side) = friends.next() else {
            let term = |next| u64::from(self.colour(next) == Colour::Empty) * Liberties::term(next);
            let liberties = Liberties(neighbours.into_iter().map(term).sum());
            self.chains[spot] = Chain { liberties, size: 1 };
            self.cells[spot].head = spot as u16;
            return smothers | (liberties.count() == 0);
        };
        self.join(self.head(neighbours[side]), spot);
        for side in friends {
            let (own, other) = (self.head(spot), self.head(neighbours[side]));
            if own != other {
                let is_larger = self.chains[own].size >= self.chains[other].size;
                let (kept, joined) = if is_larger { (own, other) } else { (other, own) };
                self.join(kept, joined);
            }
        }
        smothers
    }

    /// Adds the ring of stones at `first` to the chain of `head`.
    #[inline]
    fn join(&mut self, head: Spot, first: Spot) {
        let (mut stone, mut chain) = (first, self.chains[head]);
        loop {
            for side in self.surroundings(stone).sides(Colour::Empty) {
                let liberty = self.grid.neighbours(stone)[side];
                let beyond = self.grid.neighbours(liberty).into_iter();
                let is_known = beyond.fold(false, |any, next| any | (self.head(next) == head));
                chain.liberties.0 += u64::from(!is_known) * Liberties::term(liberty);
            }
            chain.size += 1;
            self.cells[stone].head = head as u16;
            stone = self.cells[stone].link.into();
            if stone == first {
                break;
            }
        }
        self.chains[head] = chain;
        (self.cells[head].link, self.cells[first].link) =
            (self.cells[first].link, self.cells[head].link);
    }

    /// Takes off the rival chains that the stone at `spot` left without liberties, or else its own.
    fn capture_around(&mut self, spot: Spot) {
        for next in self.grid.neighbours(spot) {
            if self.liberties(next).count() == 0 && self.colour(next) != self.mover {
                self.remove(next);
            }
        }
        match self.liberties(spot).count() {
            0 => self.remove(spot),
            1 if self.taken == 1 && self.chain_size(spot) == 1 => {
                self.ko = self.liberties(spot).only();
            }
            _ => {}
        }
    }

    fn remove(&mut self, first: Spot) {
        let (mut stone, size) = (first, self.chain_size(first));
        for _ in 0..size {
            let next = self.cells[stone].link.into();
            for head in self.chains_around(stone) {
                self.chains[head].liberties.0 += Liberties::term(stone);
            }
            self.chains[NOWHERE].liberties = Liberties::PLENTY;
            self.vacate(stone);
            stone = next;
        }
        self.taken += size;
    }

    #[inline]
    fn vacate(&mut self, spot: Spot) {
        self.paint(spot, Colour::Empty);
        (self.cells[spot].head, self.cells[spot].link) = (0, self.empties.len() as u16);
        self.empties.push(spot as u16);
    }

    #[inline]
    fn paint(&mut self, spot: Spot, colour: Colour) {
        let change = self.colour(spot) as u16 ^ colour as u16;
        self.cells[spot].colour = colour;
        for (place, next) in self.grid.ring(spot).into_iter().enumerate() {
            // Seen from there, this point lies the opposite way.
            self.cells[next].surroundings.toggle(place ^ 2, change);
        }
    }
}

//! The game as alpha-beta sees it: one player against the field.
//!
//! Between two of the player's moves the field makes one, with whichever rival hurts most. That is
//! best-reply search, and with two players it is the game itself. Only the moves that gain most are
//! tried below the root, and stalls are ignored, so nothing found here is a proof.

use std::cmp::Reverse;

use arrayvec::ArrayVec;

use super::course::STEP;
use super::rules::{MOST_PLAYERS, Pieces};
use super::{ChineseCheckers, Hole, Move, Position};
use crate::search::alpha_beta::{self, Focus, Node, Ranking, Report, WIN};
use crate::worker::{Interrupted, Worker};

/// The moves tried in a position below the root.
const BREADTH: usize = 8;
/// The moves that they can be chosen from. Hops are listed first, so only steps would be left out.
const ROOM: usize = 96;
/// What it is worth to have the move.
const TEMPO: i32 = 2 * STEP;

/// What stays the same throughout a search.
struct Sides<'g> {
    game: &'g ChineseCheckers,
    player: usize,
    rivals: ArrayVec<usize, MOST_PLAYERS>,
}

#[derive(Clone, Copy)]
struct Contest<'s> {
    sides: &'s Sides<'s>,
    pieces: Pieces,
    /// The player's lead over each rival, summed.
    lead: i32,
    /// A bit for each seat that has come home in the search.
    home: u8,
    is_players_turn: bool,
}

/// A move, its seat and its gain, packed so that the best turns sort first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Turn(i32);

impl Turn {
    /// The turn of a side with nothing but retreats.
    const WAIT: Self = Self(0);

    fn new(seat: usize, Move { from, to }: Move, gain: i32) -> Self {
        Self(-gain << 19 | (seat << 16 | from.index() << 8 | to.index()) as i32)
    }

    fn gain(self) -> i32 {
        -(self.0 >> 19)
    }

    fn seat(self) -> usize {
        (self.0 >> 16 & 7) as usize
    }

    fn played(self) -> Move {
        let [to, from, ..] = self.0.to_le_bytes().map(Hole::from_index);
        Move { from, to }
    }
}

impl Contest<'_> {
    fn is_racing(&self, seat: usize) -> bool {
        self.home >> seat & 1 == 0
    }

    fn for_mover(&self, players_score: i32) -> i32 {
        if self.is_players_turn { players_score } else { -players_score }
    }

    fn turn(&self, seat: usize, played: Move) -> Turn {
        Turn::new(seat, played, self.sides.game.courses[seat].gain(played))
    }
}

impl Node for Contest<'_> {
    type Move = Turn;
    type Moves = ArrayVec<Turn, BREADTH>;

    fn key(&self) -> u64 {
        let seats = &self.pieces.of[..self.sides.game.options.players];
        let turn = u64::from(self.is_players_turn) << 63;
        seats.iter().fold(turn, |hash, own| own.hash_into(hash))
    }

    fn settled(&self) -> Option<i32> {
        if self.home == 0 {
            None
        } else if !self.is_racing(self.sides.player) {
            Some(self.for_mover(WIN))
        } else {
            let is_last = self.home.count_ones() as usize == self.sides.rivals.len();
            (is_last || !self.sides.game.options.placings).then(|| self.for_mover(-WIN))
        }
    }

    fn moves(&self) -> Self::Moves {
        let Sides { game, player, rivals } = self.sides;
        let movers = if self.is_players_turn { std::slice::from_ref(player) } else { rivals };
        let (mut turns, mut count) = ([Turn::WAIT; ROOM], 0);
        for &seat in movers.iter().filter(|&&seat| self.is_racing(seat)) {
            let course = game.courses[seat];
            let bar = if count < BREADTH { i32::MIN } else { turns[BREADTH - 1].gain() };
            // Every move is written and only some are counted, which takes no branch.
            self.pieces.mobility(seat).for_each(|legal| {
                let gain = course.gain(legal);
                turns[count] = Turn::new(seat, legal, gain);
                count +=
                    usize::from((course.advance(legal) >= 0) & (gain > bar) & (count + 1 < ROOM));
            });
            turns[..count].sort_unstable();
            count = count.min(BREADTH);
        }
        turns[count] = Turn::WAIT;
        turns[..count.max(1)].try_into().expect("they fit")
    }

    #[inline]
    fn after(&self, turn: Turn) -> Self {
        let Sides { game, rivals, player } = self.sides;
        let mut next = Self { is_players_turn: !self.is_players_turn, ..*self };
        if turn == Turn::WAIT {
            return next;
        }
        let played = turn.played();
        next.pieces.shift(turn.seat(), played);
        next.lead += turn.gain() * if self.is_players_turn { rivals.len() as i32 } else { -1 };
        for &seat in rivals.iter().chain([player]) {
            next.home |= u8::from(game.comes_home(&next.pieces, seat, played.to)) << seat;
        }
        next
    }

    fn evaluate(&self) -> i32 {
        self.for_mover(self.lead / self.sides.rivals.len() as i32) + TEMPO
    }
}

impl ChineseCheckers {
    /// Scores legal `moves` by alpha-beta, best first.
    pub(super) fn contest(
        &self,
        position: &Position,
        moves: &[Move],
        focus: Focus,
        budget: u64,
        worker: &mut Worker,
    ) -> Result<(Ranking<Move>, Report), Interrupted> {
        let (player, pieces) = (position.mover, position.pieces);
        let sides = &Sides { game: self, player, rivals: self.rivals(position).collect() };
        let cost = |seat: usize| self.courses[seat].cost(pieces.of[seat]);
        let lead = sides.rivals.iter().map(|&rival| cost(rival) - cost(player)).sum();
        let root = Contest { sides, pieces, lead, home: 0, is_players_turn: true };
        let mut turns: Vec<_> = moves.iter().map(|&legal| root.turn(player, legal)).collect();
        turns.sort_by_key(|turn| Reverse(turn.gain()));
        // A node costs more with each rival whose moves are listed.
        let budget = 2 * budget / (sides.rivals.len() as u64 + 1);
        let (ranked, report) = alpha_beta::search(&root, &turns, focus, budget, worker)?;
        let ranked = ranked.into_iter().map(|(turn, score)| (turn.played(), score));
        Ok((ranked.collect(), report))
    }
}

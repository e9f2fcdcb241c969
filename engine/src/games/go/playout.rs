//! The playout policy: answer the last move where it asks for an answer, or else play anywhere that
//! does no plain harm.

use super::board::{Board, Colour};
use super::grid::{NOWHERE, Spot};
use super::shape::Shapes;
use super::tactics::{LARGEST_SACRIFICE, Spots};
use crate::rng::Rng;

/// The mover's move, or `NOWHERE` to pass. `recent` has the last move and the one before.
#[inline]
pub(super) fn choose(board: &Board, recent: [Spot; 2], shapes: &Shapes, rng: &mut Rng) -> Spot {
    let ([last, earlier], dice) = (recent, rng.bits().to_le_bytes());
    // Each rule is skipped now and then, so that no line of play is ruled out.
    let heeds = |rule: usize, chance_in_256: u8| dice[rule] < chance_in_256;
    let mut moves = Spots::default();
    if last != NOWHERE {
        let shortest = shortest_of_breath(board, last);
        if shortest == 1 && heeds(0, 235) {
            answer_atari(board, last, &mut moves);
        }
        if moves.0.is_empty() && board.just_taken().len() >= 3 {
            moves.0.extend(vital_point(board));
        }
        if moves.0.is_empty() && earlier != NOWHERE && heeds(1, 200) {
            follow_up_atari(board, earlier, &mut moves);
        }
        if moves.0.is_empty() && shortest <= 2 && heeds(2, 160) {
            fight_for_liberties(board, last, &mut moves);
        }
        if !moves.0.is_empty() {
            return *rng.pick(&moves.0);
        }
        if heeds(3, 240)
            && let Some(spot) = good_shape(board, last, shapes, dice[4])
        {
            return spot;
        }
    }
    anywhere(board, rng)
}

/// The fewest liberties of any chain next to `spot`, or on it.
#[inline]
fn shortest_of_breath(board: &Board, spot: Spot) -> usize {
    let counts = board.grid.neighbours(spot).into_iter().map(|next| board.liberties(next).count());
    counts.fold(board.liberties(spot).count(), usize::min)
}

/// Whether the mover can play on this empty point without being in atari.
#[inline]
fn is_safe(board: &Board, spot: Spot) -> bool {
    spot != board.ko && board.has_liberties_after(spot, board.mover, 2)
}

/// Captures the stone just played, or saves what it put in atari.
fn answer_atari(board: &Board, last: Spot, moves: &mut Spots) {
    board.add_capture(last, moves);
    for stone in board.pressed_around(last, board.mover, 1) {
        board.counter_captures(stone, moves);
        let way_out = board.liberties(stone).only();
        if is_safe(board, way_out) {
            moves.add(way_out);
        }
    }
}

/// Captures what the mover's own last move put in atari.
#[inline]
fn follow_up_atari(board: &Board, earlier: Spot, moves: &mut Spots) {
    for next in board.grid.neighbours(earlier) {
        board.add_capture(next, moves);
    }
}

/// Takes the point where a chain of two liberties, at or beside the last move, would gain more.
fn fight_for_liberties(board: &Board, last: Spot, moves: &mut Spots) {
    let mut contest = |stone| {
        for liberty in board.liberties(stone).pair() {
            if board.has_liberties_after(liberty, board.colour(stone), 3) && is_safe(board, liberty)
            {
                moves.add(liberty);
            }
        }
    };
    if board.liberties(last).count() == 2 {
        contest(last);
    }
    board.pressed_around(last, board.mover, 2).for_each(contest);
}

/// The point that decides whether the space just cleared makes one eye or two.
pub(super) fn vital_point(board: &Board) -> Option<Spot> {
    let space = Some(board.just_taken()).filter(|space| space.len() <= LARGEST_SACRIFICE)?;
    let openings = |&spot: &Spot| board.surroundings(spot).sides(Colour::Empty).len();
    let least = (space.len() / 2 + 1).max(2);
    space.iter().map(|&spot| spot.into()).find(|spot| openings(spot) >= least)
}

/// A safe point of urgent shape around `last`. `die` decides among several.
#[inline]
fn good_shape(board: &Board, last: Spot, shapes: &Shapes, die: u8) -> Option<Spot> {
    let (ring, mut urgent) = (board.grid.ring(last), 0_u8);
    for (place, &spot) in ring.iter().enumerate() {
        let is_open = board.colour(spot) == Colour::Empty;
        urgent |= u8::from(is_open & shapes.is_urgent(board.surroundings(spot))) << place;
    }
    urgent = urgent.rotate_right(die.into());
    while urgent != 0 {
        let spot = ring[(urgent.trailing_zeros() as usize + usize::from(die)) % 8];
        if is_safe(board, spot) {
            return Some(spot);
        }
        urgent &= urgent - 1;
    }
    None
}

/// A point that fills no eye. Several stones go into atari only as a last resort, and only if they
/// are few enough to kill an eye, so that a seki lasts.
#[inline]
fn anywhere(board: &Board, rng: &mut Rng) -> Spot {
    let empties = board.empties();
    let (mut place, mut last_resort) = (rng.below(empties.len()), NOWHERE);
    for _ in 0..empties.len() {
        let spot = usize::from(empties[place]);
        place = if place == 0 { empties.len() } else { place } - 1;
        let surroundings = board.surroundings(spot);
        if surroundings.sides(Colour::Empty).len() >= 2 {
            return spot;
        }
        if surroundings.is_eye_of(board.mover) || !board.is_playable(spot) {
            continue;
        }
        if surroundings.sides(board.mover).is_empty() || is_safe(board, spot) {
            return spot;
        }
        if board.stones_hanging_on(spot, board.mover.rival()) > 0 {
            return spot;
        }
        if last_resort == NOWHERE && board.size_after(spot) <= LARGEST_SACRIFICE {
            last_resort = spot;
        }
    }
    last_resort
}

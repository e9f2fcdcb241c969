//! A position's worth to its mover, in hundredths of a man. The weights were fitted to the results
//! of the search's games against itself, and rounded.

use super::position::{PIECES, Position};
use super::squares::{CROWNING_ROW, DIRECTIONS, EDGE, Square, Squares, each, listed, span, turned};

pub(super) const MAN: i32 = 100;
const KING: i32 = 135;
/// Times the lead's share of all material, so that the leader trades.
const LEAD: i32 = 150;
/// For a capture that is due.
const THREAT: i32 = 16;
/// For a man with a free run to the crowning row.
const RUNAWAY: i32 = 28;
/// For the two men that guard the back row best.
const BRIDGE: i32 = 8;
const CENTRAL_KING: i32 = 4;
const KING_ON_EDGE: i32 = -8;
/// For each step between a king of the leader's and its nearest enemy, in an ending.
const DISTANCE: i32 = -2;
const ENDING_PIECES: i32 = 10;

/// A weight with all pieces on the board, and with none.
struct Tapered(i32, i32);

/// For a man on the back row, while there are men to keep out.
const GUARD: Tapered = Tapered(24, 12);
const CENTRAL_MAN: Tapered = Tapered(12, -12);
/// Early on, men that advance use up their side's safe moves. Later, they are nearly kings.
const PAST_SECOND_ROW: Tapered = Tapered(-18, 12);
const PAST_FOURTH_ROW: Tapered = Tapered(-16, 4);

const CENTRE: Squares = listed(&[10, 11, 14, 15, 18, 19, 22, 23]);

/// Black's squares, and their counterparts for White.
const fn by_seat(squares: Squares) -> [Squares; 2] {
    [squares, turned(squares)]
}

const BACK_ROW: [Squares; 2] = by_seat(span(1, 3));
const BRIDGE_ENDS: [Squares; 2] = by_seat(listed(&[1, 3]));
const FROM_THIRD_ROW: [Squares; 2] = by_seat(span(9, 32));
const FROM_FIFTH_ROW: [Squares; 2] = by_seat(span(17, 32));

fn count(squares: Squares) -> i32 {
    squares.count_ones() as i32
}

fn material(position: &Position) -> i32 {
    MAN * count(position.own) + (KING - MAN) * count(position.own & position.kings)
}

/// The squares from which a man of the mover's crowns within three steps, passing no enemy.
fn runways(position: &Position) -> Squares {
    let [left, right] = [0, 1].map(|way| DIRECTIONS[2 * position.seat + way]);
    let behind = |squares: Squares| squares.rotate_right(left) | squares.rotate_right(right);
    let safe = position.empty() & (EDGE | !position.passed().reach());
    let last = behind(CROWNING_ROW[position.seat] & position.empty());
    let second_last = behind(last & safe);
    last | second_last | behind(second_last & safe)
}

/// How well the mover's pieces stand, with `pieces` on the board.
#[inline]
fn placement(position: &Position, pieces: i32) -> i32 {
    let (men, kings) = (position.own & !position.kings, position.own & position.kings);
    let mut worth = THREAT * i32::from(position.jumpers() != 0);
    if kings != 0 {
        worth += CENTRAL_KING * count(kings & CENTRE) + KING_ON_EDGE * count(kings & EDGE);
    }
    if men == 0 {
        return worth;
    }
    let (seat, all) = (position.seat, 2 * PIECES as i32);
    let guards = if position.enemy & !position.kings == 0 { 0 } else { men & BACK_ROW[seat] };
    let terms = [
        (GUARD, guards),
        (CENTRAL_MAN, men & CENTRE),
        (PAST_SECOND_ROW, men & FROM_THIRD_ROW[seat]),
        (PAST_FOURTH_ROW, men & FROM_FIFTH_ROW[seat]),
    ];
    let weigh = |(Tapered(early, late), men)| (early * pieces + late * (all - pieces)) * count(men);
    worth += terms.into_iter().map(weigh).sum::<i32>() / all;
    worth += BRIDGE * i32::from(guards & BRIDGE_ENDS[seat] == BRIDGE_ENDS[seat]);
    worth + RUNAWAY * count(men & runways(position))
}

/// How far the mover's kings are from their nearest enemies, in all.
fn chase(position: &Position) -> i32 {
    let nearest = |king: Square| {
        let king = king.point();
        let distances = each(position.enemy).map(|enemy| {
            let enemy = enemy.point();
            king.row.abs_diff(enemy.row).max(king.column.abs_diff(enemy.column))
        });
        distances.min().unwrap_or(0) as i32
    };
    each(position.own & position.kings).map(nearest).sum()
}

pub(super) fn evaluate(position: &Position) -> i32 {
    let (other, pieces) = (&position.passed(), count(position.own | position.enemy));
    let (own, enemy) = (material(position), material(other));
    let lead = own - enemy;
    let mut score = lead + LEAD * lead / (own + enemy);
    if pieces <= ENDING_PIECES && lead.abs() >= MAN / 2 {
        score += DISTANCE * if lead > 0 { chase(position) } else { -chase(other) };
    }
    score + placement(position, pieces) - placement(other, pieces)
}

//! The position and the moves as numbers.

use std::sync::LazyLock;

use super::squares::{ALL, DIRECTIONS, Square, each};
use super::{Checkers, Move, State};
use crate::game::tensor::{Observation, Tensor, space};
use crate::protocol::{Point, Space};

const CODES: [&str; 5] = ["empty", "own_man", "own_king", "rival_man", "rival_king"];

/// Every route that a piece could ever take, in the order of its squares' numbers.
static ROUTES: LazyLock<Vec<Move>> = LazyLock::new(|| {
    let mut routes = Vec::new();
    for from in each(ALL) {
        let steps = DIRECTIONS.iter().map(|&way| from.toward(way));
        let steps = steps.filter(|to| to.alone() & ALL != 0);
        routes.extend(steps.map(|to| Move::through(&[from, to])));
        add_jumps(&mut vec![from], &mut routes);
    }
    routes.sort_by(|a, b| in_order(*a, *b));
    routes
});

fn in_order(one: Move, other: Move) -> std::cmp::Ordering {
    one.route().map(Square::number).cmp(other.route().map(Square::number))
}

/// Adds each way to go on from `route` that takes no piece twice.
fn add_jumps(route: &mut Vec<Square>, routes: &mut Vec<Move>) {
    let (from, taken) = (route[route.len() - 1], Move::through(route).taken());
    for landing in each(ALL) {
        if from.jumped(landing).is_some_and(|over| over.alone() & taken == 0) {
            route.push(landing);
            routes.push(Move::through(route));
            add_jumps(route, routes);
            route.pop();
        }
    }
}

impl Tensor for Checkers {
    fn space(&self) -> Option<Space> {
        space((8, 8), &CODES, &["seat", "quiet_plies"], ROUTES.len())
    }

    fn observe(&self, view: &State, seat: usize, into: &mut Observation) {
        let (position, grid) = (&view.position, into.blank(64));
        for (side, man) in [(seat, 1), (seat ^ 1, 3)] {
            for square in each(position.pieces_of(side)) {
                let Point { row, column } = square.point();
                grid[8 * row + column] = man + u8::from(position.kings & square.alone() != 0);
            }
        }
        into.flag(seat == 1);
        into.share(view.lull as f64, self.quiet_plies as f64);
    }

    fn action(&self, listed: &Move) -> Option<usize> {
        ROUTES.binary_search_by(|&route| in_order(route, *listed)).ok()
    }
}

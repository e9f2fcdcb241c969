//! Counts move sequences, to check a game's rules against published figures.

use crate::game::{Next, Rules};
use crate::protocol::Error;
use crate::session::Failure;
use crate::worker::Worker;

/// The number of ways to play exactly `depth` moves from `state`. A game that ends sooner counts
/// for nothing.
pub fn count<G: Rules>(
    game: &G,
    state: &G::State,
    depth: usize,
    worker: &mut Worker,
) -> Result<u64, Failure> {
    walk(game, state, depth, &mut Vec::new(), worker)
}

/// All plies keep their moves on one `stack`, so the walk allocates nothing.
fn walk<G: Rules>(
    game: &G,
    state: &G::State,
    depth: usize,
    stack: &mut Vec<G::Move>,
    worker: &mut Worker,
) -> Result<u64, Failure> {
    let seat = match game.next(state) {
        _ if depth == 0 => return Ok(1),
        Next::Seat(seat) => seat,
        Next::Over => return Ok(0),
        Next::World => {
            return Err(
                Error::spec("game", "has_chance", "perft needs a game without chance").into()
            );
        }
    };
    let base = stack.len();
    game.legal_moves(&game.view(state, Some(seat)), stack);
    let mut leaves = 0;
    if depth == 1 {
        leaves = (stack.len() - base) as u64;
    } else {
        worker.spend(1)?;
        for place in base..stack.len() {
            let mut child = state.clone();
            game.play(&mut child, &stack[place]);
            leaves += walk(game, &child, depth - 1, stack, worker)?;
        }
    }
    stack.truncate(base);
    Ok(leaves)
}

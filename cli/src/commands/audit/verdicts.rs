//! Brings back the gate's verdicts, which a saved game's moves do not carry.

use crate::engine::worker::Worker;
use crate::protocol::SessionSpec;
use crate::saved::SavedGame;

/// The spec to audit. If the game's own agents still play its very moves after the opening, they are
/// left to play them again.
pub fn with_verdicts(game: &SavedGame) -> anyhow::Result<SessionSpec> {
    let opening =
        SessionSpec { moves: game.spec.moves[..game.opening_plies].to_vec(), ..game.spec.clone() };
    let mut session = crate::commands::open(&opening)?;
    if session.info().panel.gated {
        session.step(game.spec.moves.len() - game.opening_plies, &mut Worker::patient())?;
    }
    Ok(if session.moves() == game.spec.moves { opening } else { game.spec.clone() })
}

//! The `cmd:` dialect: a `start` line, `turn` lines that are each answered by a move, an `end` line.

use std::time::Duration;

use serde_json::json;

use super::{Bot, Game};
use crate::engine::world::public_seed;
use crate::protocol::Outcome;

pub(super) async fn ask(bot: &mut Bot, game: &Game<'_>, time: Duration) -> Result<String, String> {
    if bot.known_moves.is_none() {
        let mut spec = json!(game.spec);
        spec.as_object_mut()
            .expect("a spec is an object")
            .retain(|field, _| field != "seed" && field != "salt");
        let seed = public_seed(game.spec, game.seat);
        bot.process
            .write_line(json!({ "type": "start", "spec": spec, "seat": game.seat, "seed": seed }))
            .await?;
    }
    let mut turn = json!(game.session.lean_turn(game.session.index()));
    turn["type"] = json!("turn");
    turn["moves"] = json!(bot.known_moves.insert(game.session.moves()));
    turn["time_ms"] = json!(time.as_millis());
    bot.process.write_line(turn).await?;
    bot.process.read_line().await
}

pub(super) async fn end(bot: &mut Bot, outcome: &Outcome) -> Result<(), String> {
    bot.process.write_line(json!({ "type": "end", "outcome": outcome })).await
}

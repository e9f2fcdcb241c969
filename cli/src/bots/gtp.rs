//! The `gtp:` dialect: the Go Text Protocol, version 2. The first seat is Black.

use super::process::Process;
use super::{Bot, Game};
use crate::engine::catalogue::game_info;
use crate::engine::games::REGISTRY;
use crate::engine::setup;
use crate::engine::worker::Worker;
use crate::protocol::quoted;

fn colour(seat: usize) -> &'static str {
    if seat == 0 { "B" } else { "W" }
}

pub(super) async fn ask(bot: &mut Bot, game: &mut Game<'_>) -> Result<String, String> {
    let (moves, process) = (game.session.moves(), &mut bot.process);
    // The engine's board goes its own way when the gate replaces its move, and is then laid anew.
    let agrees = |known: &Vec<String>| {
        known.len() <= moves.len()
            && known.iter().zip(&moves).all(|(a, b)| a.eq_ignore_ascii_case(b))
    };
    let known = bot.known_moves.take().filter(agrees).map(|known| known.len());
    if known.is_none() {
        set_up(process, game).await?;
    }
    for (index, notation) in moves.iter().enumerate().skip(known.unwrap_or(0)) {
        command(process, format!("play {} {notation}", colour(game.session.played(index).seat)))
            .await?;
    }
    let chosen = command(process, format!("genmove {}", colour(game.seat))).await?;
    if chosen.eq_ignore_ascii_case("resign") {
        return Err("it resigned".into());
    }
    bot.known_moves.insert(moves).push(chosen.clone());
    Ok(chosen)
}

/// Lays out the start. Its stones are played one by one: every engine knows `play`, which takes the
/// colours in any order, and no part of a legal position captures anything.
async fn set_up(process: &mut Process, game: &mut Game<'_>) -> Result<(), String> {
    let start = game.session.frame(0, &mut Worker::patient()).map_err(|stop| stop.to_string())?;
    let board = start.board;
    command(process, format!("boardsize {}", board.columns)).await?;
    command(process, "clear_board".into()).await?;
    if let Some(komi) = komi(game) {
        command(process, format!("komi {komi}")).await?;
    }
    for (cells, row) in board.cells.iter().zip(&board.row_labels) {
        for (cell, column) in cells.iter().zip(&board.column_labels) {
            if let Some(seat) = cell.owner() {
                command(process, format!("play {} {column}{row}", colour(seat))).await?;
            }
        }
    }
    Ok(())
}

fn komi(game: &Game) -> Option<f64> {
    let default = || {
        let rules = game_info(setup::find(REGISTRY, &game.spec.game).ok()?).rules;
        Some(rules.into_iter().find(|rule| rule.name == "komi")?.default.into_owned())
    };
    game.spec
        .rules
        .get("komi")
        .and_then(Option::as_ref)
        .map(ToString::to_string)
        .or_else(default)?
        .trim()
        .parse()
        .ok()
}

/// Sends a command whose answer is one line, and gives that.
async fn command(process: &mut Process, line: String) -> Result<String, String> {
    process.write_line(&line).await?;
    let answer = process.read_line().await?;
    let refused = || format!("it answered {} with {}", quoted(&line), quoted(&answer));
    Ok(answer.strip_prefix('=').ok_or_else(refused)?.trim().to_owned())
}

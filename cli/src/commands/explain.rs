//! `play --list` and `play --explain`: the catalogue, for reading.

use std::io::{self, Write};

use crate::engine::catalogue::{catalogue, game_info};
use crate::engine::games::REGISTRY;
use crate::engine::setup;
use crate::protocol::Named;
use crate::terminal::style::{BOLD, paint};

const NAME_WIDTH: usize = 16;
const LINE_WIDTH: usize = 96;

pub fn list_games() -> anyhow::Result<()> {
    let games = REGISTRY.iter().map(|def| (def.name.to_owned(), def.title.to_owned()));
    Ok(section(&mut anstream::stdout(), "Games", games)?)
}

pub fn describe_game(name: &str, in_full: bool) -> anyhow::Result<()> {
    let (game, out) = (game_info(setup::find(REGISTRY, name)?), &mut anstream::stdout());
    let named = |named: &Named| (named.name.to_string(), named.description.to_string());
    let seats = game.players.iter().zip(&game.default_agents);
    section(
        out,
        &game.title,
        seats.map(|(player, agent)| (player.to_string(), format!("{agent} by default"))),
    )?;
    let agents = game.agents.iter().map(|agent| {
        let details = if in_full { &agent.details } else { "" };
        (agent.name.to_string(), format!("{} {details}", agent.description))
    });
    section(out, "Agents", agents)?;
    section(out, "Worlds", game.worlds.iter().map(named))?;

    let sizes = game.size_offers.iter().map(|offer| {
        ("--size".to_owned(), format!("{}; {} by default", offer.description, offer.rule.default))
    });
    let rules = game.rules.iter().map(|rule| {
        (
            format!("--{}", rule.flag),
            format!("{} ({}; {} by default)", rule.help, rule.values, rule.default),
        )
    });
    section(out, "Settings", sizes.chain(rules))?;
    section(out, "Oracles for audit", game.oracles.iter().map(named))?;
    if in_full {
        section(out, "The gate's checks", game.checks.iter().map(named))?;
        let mut regimes = catalogue(REGISTRY).regimes;
        regimes.retain(|regime| game.agents.iter().any(|agent| agent.regime == Some(regime.name)));
        section(
            out,
            "Regimes",
            regimes.into_iter().map(|regime| (regime.label.into(), regime.description.into())),
        )?;
    }
    Ok(())
}

/// Prints a titled list of names and their meanings, unless it is empty.
fn section(
    out: &mut impl Write,
    title: &str,
    rows: impl Iterator<Item = (String, String)>,
) -> io::Result<()> {
    let indent = " ".repeat(NAME_WIDTH + 3);
    for (place, (name, meaning)) in rows.enumerate() {
        if place == 0 {
            writeln!(out, "{}", paint(BOLD, title))?;
        }
        let first = format!("  {name:NAME_WIDTH$} ");
        let options =
            textwrap::Options::new(LINE_WIDTH).initial_indent(&first).subsequent_indent(&indent);
        writeln!(out, "{}", textwrap::fill(meaning.trim(), options))?;
    }
    Ok(())
}

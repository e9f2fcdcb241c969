//! `play --list` and `play --explain`: the catalogue, for reading.

use std::io::{self, Write};

use crate::engine::catalogue::{catalogue, game_info};
use crate::engine::games::REGISTRY;
use crate::engine::setup;
use crate::protocol::{GameInfo, Named, RuleInfo};
use crate::terminal::style::{BOLD, paint};

const NAME_WIDTH: usize = 18;
const LINE_WIDTH: usize = 96;

/// How much to say about a game, and in what form.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    List,
    Explain,
    /// As `Explain`, for the manual.
    Markdown,
}

/// A titled list of names and their meanings.
struct Section {
    title: &'static str,
    rows: Vec<(String, String)>,
}

fn section(
    title: &'static str,
    rows: impl Iterator<Item = (impl ToString, impl ToString)>,
) -> Section {
    Section {
        title,
        rows: rows
            .map(|(name, meaning)| (name.to_string(), meaning.to_string().trim().to_owned()))
            .collect(),
    }
}

fn named(title: &'static str, names: &[Named]) -> Section {
    section(title, names.iter().map(|named| (&named.name, &named.description)))
}

pub fn list_games() -> anyhow::Result<()> {
    Ok(write_text(&[section("Games", REGISTRY.iter().map(|def| (def.name, def.title)))])?)
}

pub fn describe_game(name: &str, detail: Detail) -> anyhow::Result<()> {
    let game = game_info(setup::find(REGISTRY, name)?);
    let mut sections = sections(&game, detail != Detail::List);
    sections.retain(|section| !section.rows.is_empty());
    if detail == Detail::Markdown {
        return Ok(write_markdown(&game, &sections)?);
    }
    writeln!(anstream::stdout(), "{}\n", paint(BOLD, &game.title))?;
    Ok(write_text(&sections)?)
}

fn sections(game: &GameInfo, in_full: bool) -> Vec<Section> {
    let seats = game
        .players
        .iter()
        .zip(&game.default_agents)
        .map(|(player, agent)| (player, format!("{agent} by default")));
    let agents = game.agents.iter().map(|agent| {
        (
            &agent.name,
            format!("{} {}", agent.description, if in_full { &agent.details } else { "" }),
        )
    });
    let sizes = game.size_offers.iter().map(|offer| {
        let meaning = match &*offer.option {
            "" => format!("The board is {}; {} by default.", offer.description, offer.rule.default),
            option => format!("With --{option} {}, it is {}.", offer.value, offer.description),
        };
        ("--size".to_owned(), meaning)
    });
    let rule = |rule: &RuleInfo| {
        let default = (!rule.default.is_empty()).then(|| format!("; {} by default", rule.default));
        let conditions = rule
            .requires
            .iter()
            .map(|needed| format!(" Only with --{} {}.", needed.option, needed.value));
        let (default, conditions) = (default.unwrap_or_default(), String::from_iter(conditions));
        (
            format!("--{}", rule.flag),
            format!("{} Takes {}{default}.{conditions}", rule.help, rule.values),
        )
    };
    let mut sections = vec![
        section("Seats", seats),
        section("Agents", agents),
        named("Worlds", &game.worlds),
        section("Settings", sizes.chain(game.rules.iter().map(rule))),
        named("Boards", &game.boards),
        named("Starts", &game.starts),
        named("Layouts", &game.layouts),
        named("Oracles for audit", &game.oracles),
    ];
    if in_full {
        let is_used = |regime| game.agents.iter().any(|agent| agent.regime == Some(regime));
        let regimes = catalogue(REGISTRY).regimes.into_iter().filter(|regime| is_used(regime.name));
        sections.extend([
            named("The gate's checks", &game.checks),
            section("Regimes", regimes.map(|regime| (regime.label, regime.description))),
        ]);
    }
    sections
}

fn write_text(sections: &[Section]) -> io::Result<()> {
    let (out, indent) = (&mut anstream::stdout(), " ".repeat(NAME_WIDTH + 3));
    for Section { title, rows } in sections {
        writeln!(out, "{}", paint(BOLD, title))?;
        for (name, meaning) in rows {
            let first = format!("  {name:NAME_WIDTH$} ");
            let options = textwrap::Options::new(LINE_WIDTH)
                .initial_indent(&first)
                .subsequent_indent(&indent);
            writeln!(out, "{}", textwrap::fill(meaning, options))?;
        }
    }
    Ok(())
}

fn write_markdown(game: &GameInfo, sections: &[Section]) -> io::Result<()> {
    let (out, GameInfo { name, title, .. }) = (&mut io::stdout(), game);
    writeln!(out, "# {title}: `{name}`\n")?;
    writeln!(
        out,
        "Printed by `grounded-decision play {name} --explain --markdown`. [Games](../games.md) has its notation."
    )?;
    for Section { title, rows } in sections {
        writeln!(out, "\n## {title}\n\n| | |\n|---|---|")?;
        rows.iter().try_for_each(|(name, meaning)| {
            writeln!(out, "| `{name}` | {} |", meaning.replace('|', "\\|"))
        })?;
    }
    Ok(())
}

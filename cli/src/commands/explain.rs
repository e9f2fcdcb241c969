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
    /// As `List`, with the guide, and with settings by their names in a spec.
    Tool,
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

pub fn list_games(out: &mut dyn Write) -> anyhow::Result<()> {
    Ok(write_text(out, &[section("Games", REGISTRY.iter().map(|def| (def.name, def.title)))])?)
}

pub fn describe_game(out: &mut dyn Write, name: &str, detail: Detail) -> anyhow::Result<()> {
    let game = game_info(setup::find(REGISTRY, name)?);
    let mut sections = sections(&game, detail);
    sections.retain(|section| !section.rows.is_empty());
    if detail == Detail::Markdown {
        return Ok(write_markdown(out, &game, &sections)?);
    }
    writeln!(out, "{}\n", paint(BOLD, &game.title))?;
    if detail != Detail::List {
        writeln!(out, "{}\n", textwrap::fill(&game.guide, LINE_WIDTH))?;
    }
    Ok(write_text(out, &sections)?)
}

fn sections(game: &GameInfo, detail: Detail) -> Vec<Section> {
    let in_full = matches!(detail, Detail::Explain | Detail::Markdown);
    let setting = |name: &str| match detail {
        Detail::Tool => name.to_owned(),
        _ => format!("--{}", name.replace('_', "-")),
    };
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
            option => {
                format!("With {} {}, it is {}.", setting(option), offer.value, offer.description)
            }
        };
        (setting("size"), meaning)
    });
    let rule = |rule: &RuleInfo| {
        let default = (!rule.default.is_empty()).then(|| format!("; {} by default", rule.default));
        let conditions = rule
            .requires
            .iter()
            .map(|needed| format!(" Only with {} {}.", setting(&needed.option), needed.value));
        let (default, conditions) = (default.unwrap_or_default(), String::from_iter(conditions));
        (
            setting(if detail == Detail::Tool { &rule.name } else { &rule.flag }),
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

fn write_text(out: &mut dyn Write, sections: &[Section]) -> io::Result<()> {
    let indent = " ".repeat(NAME_WIDTH + 3);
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

fn write_markdown(out: &mut dyn Write, game: &GameInfo, sections: &[Section]) -> io::Result<()> {
    let GameInfo { name, title, guide, .. } = game;
    writeln!(out, "# {title}: `{name}`\n\n{guide}\n")?;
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

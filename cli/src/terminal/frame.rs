//! A frame as text: its decision, and its board with the panel beside it.

use super::style::{BAD, BOLD, FAINT, GOOD, WARNING, pad, paint, plain, width};
use super::tabletop::tabletop;
use super::{Space, board, palette};
use crate::protocol::{
    CellKind, Check, Counters, Frame, LegalMove, MoveDecision, Number, Outcome, Panel, SessionInfo,
    Verdict,
};

const BAR_CELLS: usize = 12;
const STATS_PER_LINE: usize = 3;

/// The game and who plays it.
pub fn heading(session: &SessionInfo) -> String {
    let seats = session.seats.iter().map(|seat| {
        format!("{} {}{}", seat.player, seat.agent, if seat.guarded { " (guarded)" } else { "" })
    });
    let world = session.world.iter().map(|world| format!("world {world}"));
    let facts: Vec<_> = seats.chain(world).chain([format!("seed {}", session.seed)]).collect();
    format!("{}  {}\n", paint(BOLD, &session.title), facts.join(" · "))
}

/// How the last move came about.
pub fn commentary(frame: &Frame) -> Vec<String> {
    let mut lines =
        frame.decision.as_ref().map(|made| decision(frame.index, made)).unwrap_or_default();
    if !frame.assumption.is_empty() {
        lines.push(format!("  {}", paint(WARNING, &frame.assumption)));
    }
    lines
}

pub fn board_and_panel(frame: &Frame, session: &SessionInfo, space: Space) -> Vec<String> {
    let mut lines = Vec::new();
    if let Some(table) = &frame.table {
        // A hand may be of any width, so the panel goes below.
        let all = [tabletop(table, session), panel(&frame.panel, session)].join(&String::new());
        return all.iter().map(|line| format!("  {line}").trim_end().to_owned()).collect();
    }
    let (left, right) = (board(&frame.board, session, space), panel(&frame.panel, session));
    let board_width = left.iter().map(|line| width(line)).max().unwrap_or(0);
    for row in 0..left.len().max(right.len()) {
        let [left, right] = [&left, &right].map(|side| side.get(row).map_or("", String::as_str));
        lines.push(format!("  {}    {right}", pad(left, board_width)).trim_end().to_owned());
    }
    lines
}

pub(super) fn verdict_word(verdict: Verdict) -> String {
    match verdict {
        Verdict::Act => paint(GOOD, "act"),
        Verdict::Degrade => paint(WARNING, "degrade"),
        Verdict::Abstain => paint(BAD, "abstain"),
    }
}

pub(super) fn check_line(check: &Check) -> String {
    let mark = if check.passed { paint(GOOD, '✓') } else { paint(BAD, '✗') };
    format!("  {mark} {}: {}", plain(&check.name), plain(&check.explanation))
}

fn decision(number: usize, decision: &MoveDecision) -> Vec<String> {
    let MoveDecision { player, agent, played, .. } = decision;
    let replaced = decision.proposal.as_ref().filter(|&proposal| proposal != played);
    let instead = replaced.map(|proposal| format!(" in place of {proposal}")).unwrap_or_default();
    let verdict =
        decision.verdict.map(|verdict| format!("  {}", verdict_word(verdict))).unwrap_or_default();
    let mut lines = vec![format!(
        "{number}. {player} ({agent}) plays {}{instead}{verdict}",
        paint(BOLD, played)
    )];
    lines.extend(decision.checks.iter().map(check_line));
    if !decision.lapse.is_empty() {
        lines.push(format!("  {} {}", paint(BAD, "lapse:"), decision.lapse));
    }
    lines.extend(decision.notes.iter().map(|note| paint(FAINT, format_args!("  {note}"))));
    lines
}

fn panel(panel: &Panel, session: &SessionInfo) -> Vec<String> {
    let name_width = panel.standings.iter().map(|row| row.name.len()).max().unwrap_or(0);
    let mut lines = Vec::new();
    for row in &panel.standings {
        let filled = ((row.value.get() / row.maximum.get() * BAR_CELLS as f64).round() as usize)
            .min(BAR_CELLS);
        let bar = paint(palette::cell(row.kind, session).1, "━".repeat(filled));
        let rest = paint(FAINT, "─".repeat(BAR_CELLS - filled));
        lines.push(format!("{} {bar}{rest} {}", pad(&row.name, name_width), row.text));
    }
    lines.extend(
        panel.sparkline.iter().map(|line| format!("{} {}", line.label, sparkline(&line.values))),
    );
    let stat =
        |key: &str| Some(format!("{} {}", key.replace('_', " "), panel.stats.as_ref()?.get(key)?));
    let stats: Vec<_> = session.panel.stats_keys.iter().filter_map(|key| stat(key)).collect();
    lines.extend(stats.chunks(STATS_PER_LINE).map(|stats| stats.join(" · ")));
    lines.extend(panel.events.iter().map(|event| {
        paint(
            if event.big { BOLD } else { FAINT },
            format_args!("{}. {}", event.number, event.text),
        )
    }));
    lines
}

fn sparkline(values: &[Number]) -> String {
    const BARS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
    let values = values.iter().map(|value| value.get());
    let low = values.clone().fold(f64::INFINITY, f64::min);
    let range = values.clone().fold(low, f64::max) - low;
    values
        .map(|value| BARS[((value - low) / range.max(f64::MIN_POSITIVE) * 7.0) as usize])
        .collect()
}

/// Whose pieces the glyphs are, for a reader who sees no colour. A game may give a spare seat's
/// colour to pieces that are nobody's.
pub fn legend(frame: &Frame, session: &SessionInfo) -> Option<String> {
    let mut kinds: Vec<_> = frame
        .board
        .cells
        .iter()
        .flatten()
        .filter_map(|&kind| Some((kind.owner()?, kind)))
        .collect();
    kinds.sort_by_key(|&(_, kind)| kind as u8);
    kinds.dedup();
    let entry = |&(seat, kind): &(usize, CellKind)| {
        let rank = if CellKind::PIECES.contains(&kind) { "" } else { " king" };
        let owner = session.seats.get(seat).map_or("neutral", |seat| &seat.player);
        format!("{} {owner}{rank}", palette::cell(kind, session).0)
    };
    (!kinds.is_empty())
        .then(|| format!("Pieces: {}", Vec::from_iter(kinds.iter().map(entry)).join(", ")))
}

/// Up to `most` of the legal moves, with those that the gate would refuse set apart.
pub fn legal_moves(frame: &Frame, most: usize) -> String {
    let (refused, others): (Vec<_>, Vec<_>) =
        frame.legal_moves.iter().partition(|legal| legal.certified == Some(false));
    let list = |title: &str, moves: Vec<&LegalMove>| {
        let notations: Vec<&str> = moves.iter().take(most).map(|legal| &*legal.notation).collect();
        let between =
            if notations.iter().any(|notation| notation.contains(' ')) { " · " } else { " " };
        let more = if moves.len() > most { " …" } else { "" };
        (!moves.is_empty()).then(|| format!("{title} {}{more}", notations.join(between)))
    };
    let none_pass = "No move passes the gate, so it will play the best there is:";
    let warning = paint(WARNING, if others.is_empty() { none_pass } else { "Not certified:" });
    let lists = [list("Moves:", others), list(&warning, refused)];
    Vec::from_iter(lists.into_iter().flatten()).join("  ")
}

pub fn result(outcome: &Outcome, counters: Counters) -> String {
    let reason = if outcome.reason.is_empty() { "left unfinished" } else { &outcome.reason };
    format!(
        "{} (moves: {}, overrides: {})",
        paint(BOLD, reason),
        counters.moves,
        counters.overrides
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::worker::Worker;
    use crate::protocol::SessionSpec;

    #[test]
    fn the_legend_names_a_piece_of_no_seat() {
        let spec = SessionSpec { game: "tictactoe".into(), ..SessionSpec::default() };
        let mut session = crate::commands::open(&spec).unwrap();
        let mut frame = session.frame(0, &mut Worker::patient()).unwrap();
        frame.board.cells[0] = CellKind::PIECES[..3].into();
        assert_eq!(legend(&frame, &session.info()).unwrap(), "Pieces: X X, O O, ▲ neutral");
    }
}

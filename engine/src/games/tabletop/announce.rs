//! A move in words, as a spectator saw it.

use super::Tabletop;
use super::operation::Operation;
use super::position::Piece;
use super::words::{FACINGS, MODES, SEATS};
use crate::game::{Change, Event};
use crate::prose::{counted, word};

impl Tabletop {
    /// By its label if it could be seen before or after the move.
    fn piece_name(&self, before: Piece, after: Piece) -> String {
        let known = self.known_part(before).or(self.known_part(after));
        known.map_or_else(
            || format!("a hidden {}", self.part(before).kind),
            |part| part.label.clone(),
        )
    }

    pub(super) fn announcement(&self, change: &Change<Self>) -> Event {
        let (before, after) = (&change.before.position, &change.after.position);
        let run = change.played.piece().and_then(|piece| self.locate(before, piece, 1).ok());
        let (at, path) =
            run.map_or((0, ""), |run| (run.span.start, &self.layout.places[run.place].path));
        let piece =
            || format!("{} in {path}", self.piece_name(before.pieces[at], after.pieces[at]));
        let deed = match change.played {
            Operation::Move { to, count, .. } => {
                let landed = self.place_at(to).ok().and_then(|to| after.stack(to).last());
                let moved = match landed {
                    Some(&landed) if *count == 1 => self.piece_name(before.pieces[at], landed),
                    _ => counted(*count, "piece"),
                };
                format!("moves {moved} from {path} to {to}")
            }
            Operation::Turn(_, facing) => {
                format!("turns {} to {}", piece(), word(&FACINGS, *facing))
            }
            Operation::Shuffle(path) => format!("shuffles {path}"),
            Operation::Peek(_) => format!("peeks at {}", piece()),
            Operation::Show(_, to) => {
                format!("shows {} to {}", piece(), to.map_or("everyone", |to| SEATS[to]))
            }
            Operation::Observe(_) => format!("observes {}", piece()),
            Operation::Claim(_, value) => format!("claims that {} is {value}", piece()),
            Operation::Convert(_, mode, _) => {
                format!("converts {} to {}", piece(), word(&MODES, *mode))
            }
            Operation::Pass => "passes".into(),
            Operation::End => "agrees to end".into(),
        };
        let retired = match after.retired.len() {
            0 => String::new(),
            count => format!(", which ends {}", counted(count, "conversion")),
        };
        let text = format!("{} {deed}{retired}", SEATS[change.seat]).into();
        Event { text, size: 0, big: matches!(change.played, Operation::Claim(..) | Operation::End) }
    }
}

//! A person's turn. The dialogue is on standard error, so standard output stays the game's record.

use std::io::{self, BufRead, IsTerminal, Write};

use crate::engine::game::Inquiry;
use crate::engine::session::{Failure, Session};
use crate::engine::setup::PERSON;
use crate::engine::worker::Worker;
use crate::protocol::{Effort, Frame, SessionInfo};
use crate::terminal;
use crate::terminal::style::{FAINT, paint};

const MOVES_LISTED: usize = 100;
const HELP: &str = "Type a move, or: hint (rate the moves), undo (take yours back), quit.";

/// Reads lines until one changes the position. False if the person leaves instead.
pub fn take_turn(
    session: &mut dyn Session,
    info: &SessionInfo,
    worker: &mut Worker,
) -> anyhow::Result<bool> {
    let (frame, dialogue) = (session.frame(session.index(), worker)?, &mut anstream::stderr());
    let player = &info.seats[frame.to_move.expect("a person is to move")].player;
    let is_typed = io::stdin().is_terminal();
    if is_typed {
        writeln!(
            dialogue,
            "{}  {}",
            terminal::legal_moves(&frame, MOVES_LISTED),
            paint(FAINT, "(or hint, undo, quit)")
        )?;
    }
    loop {
        if is_typed {
            write!(dialogue, "{player}> ")?;
        }
        let mut line = Vec::new();
        if io::stdin().lock().read_until(b'\n', &mut line)? == 0 {
            return Ok(false);
        }
        let line = String::from_utf8_lossy(&line);
        let text = line.trim_start_matches('\u{feff}').trim();
        match &*text.to_lowercase() {
            "" => {}
            "quit" | "exit" => return Ok(false),
            "help" | "?" => {
                writeln!(dialogue, "{HELP}\n{}", terminal::legal_moves(&frame, MOVES_LISTED))?
            }
            "hint" => {
                let inquiry = Inquiry { effort: Effort::Quick, moves: true };
                if let Some(analysis) = super::analyse::analyse(session, inquiry)? {
                    terminal::write_analysis(dialogue, &analysis)?;
                }
            }
            "undo" if take_back(session, &frame, info) => return Ok(true),
            "undo" => terminal::complain("you have no move to take back"),
            _ => match session.submit(text, worker) {
                Err(Failure::Refused(error)) => terminal::complain(error),
                played => return Ok(played.map(|()| true)?),
            },
        }
    }
}

/// Goes back to the last time that a person was to move, if there was one.
fn take_back(session: &mut dyn Session, frame: &Frame, info: &SessionInfo) -> bool {
    let was_asked = |&index: &usize| {
        session.lean_turn(index).to_move.is_some_and(|seat| info.seats[seat].agent == PERSON)
    };
    (0..frame.index).rev().find(was_asked).map(|index| session.rewind(index)).is_some()
}

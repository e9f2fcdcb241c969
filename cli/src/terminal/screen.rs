//! Where frames are shown: one below the other, or each in the place of the last.

use std::io::{self, IsTerminal, Write};
use std::time::Duration;

use crossterm::terminal::{Clear, ClearType, DisableLineWrap, EnableLineWrap};
use crossterm::{cursor, queue};

use super::board::Space;
use super::frame::{board_and_panel, commentary};
use crate::protocol::{Frame, SessionInfo};

/// The lines kept free below a board that is cropped.
const COMMENTARY_LINES: usize = 7;

pub struct Screen {
    /// The lines that the last frame took, if frames are drawn in place.
    drawn: Option<usize>,
}

impl Screen {
    /// A game of one seat runs for thousands of moves, so on a terminal it is drawn in place, unless
    /// a person types between its frames.
    pub fn new(session: &SessionInfo, has_prompts: bool) -> Self {
        let is_in_place = session.seats.len() == 1 && !has_prompts && io::stdout().is_terminal();
        Self { drawn: is_in_place.then_some(0) }
    }

    /// The pause between two moves, for someone who is watching.
    pub fn pace(session: &SessionInfo) -> Duration {
        Duration::from_millis(match &session.controls {
            _ if !io::stdout().is_terminal() => 0,
            Some(controls) => controls.tick_ms.into(),
            None if session.seats.len() == 1 => 100,
            None => 400,
        })
    }

    /// `footer` is shown only while frames are drawn in place.
    pub fn show(&mut self, frame: &Frame, session: &SessionInfo, footer: &str) -> io::Result<()> {
        let Some(drawn) = &mut self.drawn else {
            let lines =
                [commentary(frame), board_and_panel(frame, session, Space::ENDLESS)].concat();
            return writeln!(anstream::stdout(), "{}\n", lines.join("\n"));
        };
        let known =
            crossterm::terminal::size().ok().filter(|&(columns, rows)| columns > 0 && rows > 0);
        let (columns, rows) =
            known.map_or((80, 24), |(columns, rows)| (usize::from(columns), usize::from(rows)));
        let footer = Vec::from_iter((!footer.is_empty()).then(|| footer.to_owned()));
        // Only a board that can scroll gives up rows to the commentary.
        let below = if frame.board.focus.is_some() { COMMENTARY_LINES } else { 1 + footer.len() };
        let space =
            Space { lines: rows.saturating_sub(below).max(1), columns: columns.saturating_sub(2) };
        let mut lines =
            [board_and_panel(frame, session, space), footer, commentary(frame)].concat();
        // The cursor cannot go back up to lines that have scrolled away.
        lines.truncate(rows - 1);

        let is_plain = anstream::AutoStream::choice(&io::stdout()) == anstream::ColorChoice::Never;
        let mut text = Vec::new();
        queue!(text, DisableLineWrap)?;
        if *drawn > 0 {
            queue!(text, cursor::MoveToPreviousLine(*drawn as u16))?;
        }
        for line in &lines {
            let line =
                if is_plain { &anstream::adapter::strip_str(line).to_string() } else { line };
            write!(text, "{line}{}\r\n", Clear(ClearType::UntilNewLine))?;
        }
        queue!(text, Clear(ClearType::FromCursorDown), EnableLineWrap)?;
        *drawn = lines.len();
        io::stdout().write_all(&text).and_then(|()| io::stdout().flush())
    }
}

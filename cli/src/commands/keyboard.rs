//! A person's keys in a real-time game.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use crossterm::event::{self, KeyCode, KeyEvent, KeyModifiers};
use crossterm::terminal::{disable_raw_mode, enable_raw_mode};

use crate::engine::inputs::Inputs;
use crate::engine::session::Session;
use crate::protocol::RealtimeControls;
use crate::terminal::style::{FAINT, paint};

/// Holds the terminal in raw mode for as long as it lives.
pub struct Keyboard {
    controls: RealtimeControls,
    inputs: Inputs,
    /// `None` before the first key, and during a pause.
    next_tick: Option<Instant>,
}

impl Keyboard {
    /// `None` unless both input and output are a terminal.
    pub fn open(controls: &RealtimeControls) -> io::Result<Option<Self>> {
        if !io::stdin().is_terminal() || !io::stdout().is_terminal() {
            return Ok(None);
        }
        // On a terminal that has closed, crossterm polls for keys for ever.
        crate::signals::exit_once_unread();
        enable_raw_mode()?;
        Ok(Some(Self { controls: controls.clone(), inputs: Inputs::default(), next_tick: None }))
    }

    /// The keys, each move with its first.
    pub fn help(&self) -> String {
        let keys = &self.controls.keys;
        let firsts = keys
            .iter()
            .filter(|&key| keys.iter().find(|other| other.notation == key.notation) == Some(key));
        let named = firsts.map(|key| format!("{} {}", shown(&key.key), key.label.to_lowercase()));
        let start = self.next_tick.is_none().then(|| "any key starts".to_owned());
        let parts = start.into_iter().chain(named).chain(["p pause · q quit".to_owned()]);
        format!("  {}", paint(FAINT, Vec::from_iter(parts).join(" · ")))
    }

    /// Takes keys until the next tick, and gives its move. `None` if the person leaves instead.
    pub fn next_move(&mut self, session: &dyn Session) -> io::Result<Option<String>> {
        let tick = Duration::from_millis(self.controls.tick_ms.into());
        while self
            .next_tick
            .map_or(Ok(true), |at| event::poll(at.saturating_duration_since(Instant::now())))?
        {
            let Some(KeyEvent { code, modifiers, .. }) = event::read()?.as_key_press_event() else {
                continue;
            };
            let name = browsers_name(code);
            let bound = self.controls.keys.iter().find(|key| key.key.eq_ignore_ascii_case(&name));
            match (bound, &*name.to_lowercase()) {
                (_, "c" | "d") if modifiers == KeyModifiers::CONTROL => return Ok(None),
                (None, "q" | "escape") => return Ok(None),
                (None, "p") if self.next_tick.take().is_some() => continue,
                // A key too many is dropped.
                (Some(key), _) => _ = self.inputs.push(&key.notation, session, &self.controls),
                (None, _) => {}
            }
            self.next_tick.get_or_insert_with(Instant::now);
        }
        self.next_tick = self.next_tick.map(|at| (at + tick).max(Instant::now()));
        Ok(Some(self.inputs.take(session, &self.controls)))
    }
}

impl Drop for Keyboard {
    fn drop(&mut self) {
        _ = disable_raw_mode();
    }
}

const ARROWS: [(KeyCode, &str, &str); 4] = [
    (KeyCode::Up, "ArrowUp", "↑"),
    (KeyCode::Down, "ArrowDown", "↓"),
    (KeyCode::Left, "ArrowLeft", "←"),
    (KeyCode::Right, "ArrowRight", "→"),
];

/// A key as `KeyboardEvent.key` has it.
fn browsers_name(code: KeyCode) -> String {
    match code {
        KeyCode::Char(letter) => letter.into(),
        KeyCode::Esc => "Escape".into(),
        KeyCode::Enter => "Enter".into(),
        _ => ARROWS.iter().find(|arrow| arrow.0 == code).map_or("", |arrow| arrow.1).into(),
    }
}

fn shown(key: &str) -> &str {
    let arrow = ARROWS.iter().find(|arrow| arrow.1 == key).map(|arrow| arrow.2);
    arrow.unwrap_or(if key == " " { "space" } else { key })
}

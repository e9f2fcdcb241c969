//! A position as text: `turn=2 compute compute.head=proposed,did:seat:1`.
//!
//! It has the seat to move, each ignited axis, and each slot that is not empty, with its candidate
//! or, once it is done, its label.

use super::credential::{Label, read_did};
use super::rules::{Game42, Stage, State};
use super::slots::{AXES, Slot, axis_named, find};
use crate::game::Rules;

fn read_label(text: &str) -> Result<Label, String> {
    let is_hash = text.len() == 64 && text.bytes().all(|byte| byte.is_ascii_hexdigit());
    is_hash.then(|| text.to_ascii_lowercase().into()).ok_or("a label is 64 hex digits".into())
}

fn read_stage(slot: Slot, text: &str) -> Result<Stage, String> {
    let (name, detail) = text.split_once(',').unwrap_or((text, ""));
    Ok(match find("stage", &Stage::NAMES, name)? {
        0 => Stage::Empty,
        1 => Stage::Proposed(read_did(slot, detail)?),
        2 => Stage::InProgress(read_did(slot, detail)?),
        3 => Stage::Verified(read_label(detail)?),
        _ => Stage::Sealed(read_label(detail)?),
    })
}

impl State {
    pub fn write(&self) -> String {
        let mut words = vec![format!("turn={}", self.mover + 1)];
        for axis in (0..AXES.len()).filter(|&axis| self.ignited[axis]) {
            words.push(AXES[axis].into());
            words.extend(Slot::heptad(axis).filter_map(|slot| {
                let detail = self[slot].candidate().or(self[slot].label())?;
                Some(format!("{slot}={},{detail}", self[slot].name()))
            }));
        }
        words.join(" ")
    }

    /// Refuses a slot that no game could have brought to its stage.
    fn check_reachable(&self, slot: Slot) -> Result<(), String> {
        let awaited = match self[slot] {
            Stage::Empty => None,
            _ if !self.ignited[slot.axis] => return Err(format!("the axis of {slot} is dormant")),
            Stage::Proposed(_) => None,
            Stage::InProgress(_) => self.delays_start(slot),
            Stage::Verified(_) => self.undone_before(slot),
            Stage::Sealed(_) => self.undone_before(slot).or(self.delays_seal(slot)),
        };
        awaited.map_or(Ok(()), |first| {
            let (stage, other) = (self[slot].name(), self[first].name());
            Err(format!("{slot} cannot be {stage} while {first} is {other}"))
        })
    }
}

impl Game42 {
    pub fn read_position(&self, text: &str) -> Result<State, String> {
        let mut state = self.start();
        for word in text.split_whitespace() {
            match word.split_once('=') {
                None => state.ignited[axis_named(word)?] = true,
                Some((key, seat)) if key.eq_ignore_ascii_case("turn") => {
                    let seat = seat.parse().ok().filter(|seat| (1..=self.players).contains(seat));
                    state.mover = seat.ok_or(format!("turn is from 1 to {}", self.players))? - 1;
                }
                Some((name, stage)) => {
                    let slot = Slot::named(name)?;
                    if state[slot] != Stage::Empty {
                        return Err(format!("{slot} is given twice"));
                    }
                    state[slot] = read_stage(slot, stage)?;
                }
            }
        }
        Slot::all().try_for_each(|slot| state.check_reachable(slot))?;
        Ok(state)
    }
}

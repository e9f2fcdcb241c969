//! Moves as text, and why one is illegal.

use super::credential::{Credential, read_did};
use super::rules::{Action, Game42, Move, State, Unmet};
use super::slots::{AXES, Slot, axis_named};
use crate::game::Notation;
use crate::protocol::{Text, quoted};

/// The first word, and the rest.
fn split_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word, rest.trim_start())
}

impl Notation for Game42 {
    fn notation(&self, Move { action, slot }: &Move) -> Text {
        match action {
            Action::Ignite => format!("ignite {}", AXES[slot.axis]),
            Action::Propose(None) => format!("propose {slot}"),
            Action::Propose(Some(candidate)) => format!("propose {slot} {candidate}"),
            Action::Start(None) => format!("start {slot}"),
            Action::Start(Some(candidate)) => format!("start {slot} {candidate}"),
            Action::Verify(None) => format!("verify {slot}"),
            Action::Verify(Some(credential)) => format!("verify {slot} {}", credential.text()),
            Action::Seal => format!("seal {slot}"),
            Action::Abandon => format!("abandon {slot}"),
            Action::Withdraw => format!("withdraw {slot}"),
        }
        .into()
    }

    fn parse_move(&self, _: &State, text: &str) -> Result<Move, String> {
        let (verb, rest) = split_word(text);
        let (target, rest) = split_word(rest);
        let (slot, mut extra) =
            (|| Slot::named(target), Some(rest).filter(|rest| !rest.is_empty()));
        let mut candidate = || extra.take().map(|did| read_did(slot()?, did)).transpose();
        let action = match &*verb.to_ascii_lowercase() {
            "ignite" => Action::Ignite,
            "propose" => Action::Propose(candidate()?),
            "start" => Action::Start(candidate()?),
            "verify" => Action::Verify(extra.take().map(Credential::read).transpose()?),
            "seal" => Action::Seal,
            "abandon" => Action::Abandon,
            "withdraw" => Action::Withdraw,
            derived @ ("heptad_advance" | "board_seal") => {
                return Err(format!("only the game itself emits {}", derived.to_uppercase()));
            }
            _ => {
                return Err("a move begins with ignite, propose, start, verify, seal, abandon or \
                            withdraw"
                    .into());
            }
        };
        let slot = if action == Action::Ignite { Slot::head(axis_named(target)?) } else { slot()? };
        match extra {
            Some(extra) => Err(format!("{} is left over", quoted(extra))),
            None => Ok(Move { action, slot }),
        }
    }

    fn describe(&self, _: &State, named: &Move) -> Text {
        match named.action {
            Action::Verify(Some(_)) => format!("verify {} with a credential", named.slot).into(),
            _ => self.notation(named),
        }
    }

    fn why_illegal(&self, view: &State, illegal: &Move) -> String {
        let (slot, axis) = (illegal.slot, AXES[illegal.slot.axis]);
        match view.unmet(illegal).expect("the move is illegal") {
            Unmet::Dormant => format!("{axis} is dormant until it is ignited"),
            Unmet::Ignited => format!("{axis} is ignited already"),
            Unmet::Stage(needed) => format!("{slot} is {}, not {needed}", view[slot].name()),
            Unmet::NoCandidate => {
                format!("{slot} needs a candidate's DID, as only a vision fish proposes itself")
            }
            Unmet::OtherCandidate => format!("another candidate was proposed for {slot}"),
            Unmet::Undone(first) => format!("{first} must be verified before {slot} starts"),
            Unmet::Unsealed(first) => format!("{first} must be sealed before its guide"),
        }
    }

    fn position(&self, view: &State) -> String {
        view.write()
    }

    fn parse_position(&self, text: &str) -> Result<State, String> {
        self.read_position(text)
    }
}

//! Moves such as `b3`, and positions such as `3,0,5,6 Second`.

use super::rules::PLAYERS;
use super::{Heaps, MOST_HEAPS, Nim, Take};
use crate::game::{Notation, Rules};
use crate::protocol::Text;

pub const LETTERS: [&str; MOST_HEAPS] = ["a", "b", "c", "d", "e", "f"];

impl Notation for Nim {
    fn notation(&self, named: &Take) -> Text {
        format!("{}{}", LETTERS[named.heap], named.left + 1).into()
    }

    fn parse_move(&self, _: &Heaps, text: &str) -> Result<Take, String> {
        let named = |take: &Take| self.notation(take).eq_ignore_ascii_case(text);
        let found = self.start().takes().find(named);
        found.ok_or("a move is a heap's letter and a counter's number, such as b3".into())
    }

    fn describe(&self, _: &Heaps, named: &Take) -> Text {
        self.notation(named)
    }

    fn why_illegal(&self, _: &Heaps, illegal: &Take) -> String {
        format!("counter {} has been taken", self.notation(illegal))
    }

    fn position(&self, view: &Heaps) -> String {
        let sizes: Vec<_> = view.sizes[..self.heaps].iter().map(usize::to_string).collect();
        format!("{} {}", sizes.join(","), PLAYERS[view.seat])
    }

    fn parse_position(&self, text: &str) -> Result<Heaps, String> {
        let mut heaps = self.start();
        let shape =
            format!("it takes sizes up to those of {}, and the mover", self.position(&heaps));
        let (sizes, mover) = text.trim().rsplit_once(' ').ok_or(&shape)?;
        if sizes.split(',').count() != self.heaps {
            return Err(shape);
        }
        for (size, text) in heaps.sizes.iter_mut().zip(sizes.split(',')) {
            *size = text.trim().parse().ok().filter(|read| *read <= *size).ok_or(&shape)?;
        }
        heaps.seat =
            PLAYERS.iter().position(|name| name.eq_ignore_ascii_case(mover)).ok_or(shape)?;
        Ok(heaps)
    }
}

//! Writes a contract back as a declaration. A comment stands for each part that is hidden.

use super::contract::{BAGS, Contract, MEMORIES, Opening, REVEALS, TAILS, Token};
use crate::games::tetris::piece::Kind;
use crate::prose::word;

fn list(items: impl Iterator<Item = String>) -> String {
    format!("[{}]", items.collect::<Vec<_>>().join(", "))
}

fn letters(kinds: impl Iterator<Item = Kind>) -> String {
    format!("\"{}\"", kinds.map(Kind::letter).collect::<String>())
}

fn token(Token { kind, origin }: Token) -> String {
    format!("token(\"{kind}\", origin={origin})")
}

impl Contract {
    /// The resolved declaration, with no more than the viewer is shown at the start.
    pub fn report(&self) -> String {
        let rule = if self.is_seven_bag { "seven_bag()" } else { "from_source" };
        let mut keys =
            vec![format!("rule = {rule};"), self.start_key(), self.see_key(), self.hold_key()];
        keys.extend(self.opening.iter().flat_map(|opening| self.opening_keys(opening)));
        let header = self.profile.as_ref().map(|profile| format!("tessembly \"{profile}\";\n"));
        let source = (!self.is_seven_bag).then(|| format!("supply({});\n", self.source_call()));
        let (header, source) = (header.unwrap_or_default(), source.unwrap_or_default());
        format!("{header}config {{\n  {}\n}}\n{source}", keys.join("\n  "))
    }

    fn start_key(&self) -> String {
        match &self.start.remainder {
            _ if !self.see.knows_bag => "// start is hidden".to_owned(),
            Some((kinds, epoch)) => {
                format!("start = remainder({}, epoch={epoch});", letters(kinds.iter().copied()))
            }
            None => "start = boundary();".to_owned(),
        }
    }

    fn see_key(&self) -> String {
        let see = self.see;
        if see.is_all {
            return "see = all();".to_owned();
        }
        format!(
            "see = view(active={}, next={}, hold={}, memory={}, reveal={}, bag={});",
            see.active,
            see.next,
            see.hold,
            word(&MEMORIES, see.memory),
            word(&REVEALS, see.reveal),
            word(&BAGS, see.knows_bag)
        )
    }

    fn hold_key(&self) -> String {
        let Some(hold) = self.hold else { return "hold = none();".to_owned() };
        let deny = list(hold.deny.iter().map(|kind| format!("\"{kind}\"")));
        let policy = format!("used={}, allowed={}, deny={deny}", hold.used, hold.allowed);
        match hold.initial {
            None => format!("hold = slot(initial=empty, {policy});"),
            Some(held) if self.see.hold => {
                format!("hold = slot(initial={}, {policy});", token(held))
            }
            Some(_) => format!("hold = slot({policy}); // initial is hidden"),
        }
    }

    fn opening_keys(&self, opening: &Opening) -> [String; 4] {
        let held = self.hold.and_then(|hold| hold.initial).filter(|_| !self.see.hold);
        let secrets = [held, (!self.see.active).then_some(opening.active)];
        let shown = opening.queue.iter().take(opening.cursor + self.see.next).copied();
        let shown: Vec<_> = shown.filter(|&entry| !secrets.contains(&Some(entry))).collect();
        // Where a supply ends is no secret, but where the source takes over is.
        let more = match opening.queue.len() - shown.len() {
            hidden @ 1.. if opening.ends => format!(" // and {hidden} hidden"),
            _ => String::new(),
        };
        [
            match self.see.active {
                true => format!("active = {};", token(opening.active)),
                false => "// active is hidden".to_owned(),
            },
            format!("queue = {};{more}", list(shown.into_iter().map(token))),
            format!("cursor = {};", opening.cursor),
            format!("tail = {};", word(&TAILS, opening.ends)),
        ]
    }

    fn source_call(&self) -> String {
        let entries = &self.source.entries;
        let mut arguments = letters(entries.iter().map(|entry| entry.kind));
        if entries.iter().any(|entry| entry.weight > 1) {
            let weights = list(entries.iter().map(|entry| entry.weight.to_string()));
            arguments += &format!(", weights={weights}");
        }
        let call = format!("{}({arguments})", self.source.order.name());
        self.source.take.map_or(call.clone(), |count| format!("take({count}, {call})"))
    }
}

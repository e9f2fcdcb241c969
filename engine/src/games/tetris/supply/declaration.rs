//! Checks a declaration, fills its absent keys, and holds it against the game's other settings.

use super::CAP;
use super::contract::{
    BAGS, Contract, Hold, MEMORIES, OFF, ON, Opening, REVEALS, See, Start, TAILS, Token,
};
use super::source::{Deck, Order, Source};
use super::syntax::{self, Value, fault};
use super::values::choice_or_first;
use crate::games::tetris::piece::Kinds;
use crate::protocol::{Error, choices, quoted};

const KEYS: [&str; 8] = ["rule", "start", "see", "hold", "active", "queue", "cursor", "tail"];

/// The game's other settings that bear on the supply. `None` is one that the spec left alone.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    pub preview: Option<usize>,
    pub hold: Option<bool>,
    pub is_hostile: bool,
    pub is_real_time: bool,
}

impl Options {
    pub const DEFAULT_PREVIEW: usize = 5;
}

impl Contract {
    pub fn resolve(text: &str, options: Options) -> Result<Self, Error> {
        let document = syntax::parse(text)?;
        if document.config.is_none() && document.profile.is_some() {
            return Err(fault(1, "config_required", "a config { … } block must follow the header"));
        }
        let config = document.config.as_deref().unwrap_or_default();
        if let Some((key, value)) = config.iter().find(|(key, _)| !KEYS.contains(&&**key)) {
            let problem = format!("there is no key {}; choose {}", quoted(key), choices(KEYS));
            return Err(value.fault("unknown_config_key", problem));
        }
        let [rule, start, see, hold, state @ ..] =
            KEYS.map(|wanted| config.iter().find(|(key, _)| key == wanted).map(|entry| &entry.1));
        let declared = [rule, start, document.source.as_ref()].into_iter().chain(state).flatten();
        if let Some(value) = declared.into_iter().next().filter(|_| options.is_hostile) {
            let problem = "only the world random keeps to a declared source; in any other, \
                           declare no more than see and hold";
            return Err(value.fault("config_conflict", problem));
        }

        let custom = read_rule(rule, document.source.as_ref())?;
        let is_seven_bag = custom.is_none();
        let source = custom.unwrap_or_else(Source::seven_bag);
        let start = read_start(start, &source, is_seven_bag)?;
        let mut contract = Self {
            profile: document.profile.clone(),
            is_seven_bag,
            see: read_see(see, options)?,
            hold: read_hold(hold, options)?,
            opening: read_opening(state)?,
            deck: start.deck.clone(),
            length: source.length(),
            start,
            source,
        };
        if let Some(see) = see {
            contract.check_secrecy(see, options)?;
        }
        if let [_, Some(queue), ..] = state {
            contract.check_origins(queue)?;
            contract.draw_opening(queue)?;
        }
        Ok(contract)
    }

    /// Refuses a hidden active piece where the game could not help giving it away.
    fn check_secrecy(&self, see: &Value, options: Options) -> Result<(), Error> {
        let telltale = match self.hold {
            _ if self.see.active => return Ok(()),
            _ if options.is_real_time => "real time, where the piece is steered by sight",
            Some(hold) if hold.allowed && hold.deny != Kinds::default() => {
                "deny, since a refused hold would tell the kind"
            }
            _ => return Ok(()),
        };
        Err(see.fault("config_conflict", format_args!("active=false cannot go with {telltale}")))
    }

    fn check_origins(&self, queue: &Value) -> Result<(), Error> {
        let Some(opening) = &self.opening else { return Ok(()) };
        let consumed = &opening.queue[..opening.cursor];
        let held = self.hold.and_then(|hold| hold.initial);
        let held = held.filter(|held| *held == opening.active || !consumed.contains(held));
        let mut origins: Vec<_> = opening.draws().chain(held).map(|token| token.origin).collect();
        origins.sort_unstable();
        match origins.windows(2).find(|pair| pair[0] == pair[1]) {
            Some(pair) => {
                let problem = format!("two tokens have the origin {}", pair[0]);
                Err(queue.fault("duplicate_origin", problem))
            }
            None => Ok(()),
        }
    }

    /// Draws the declared tokens from the source, which must be able to give them.
    fn draw_opening(&mut self, queue: &Value) -> Result<(), Error> {
        let Some(opening) = &self.opening else { return Ok(()) };
        for Token { kind, origin } in opening.draws() {
            let has_more = self.length.is_none_or(|length| self.deck.drawn < length);
            let entry = self.deck.offer(&self.source).find(|entry| has_more && entry.kind == kind);
            let entry = entry.ok_or_else(|| {
                let problem = format!(
                    "rule and start cannot give the {kind} of origin {origin} as piece {}, \
                     counting the active one",
                    self.deck.drawn + 1
                );
                queue.fault("illegal_supply", problem)
            })?;
            self.deck.remove(&self.source, entry);
        }
        if opening.ends {
            self.length = Some(self.deck.drawn);
        }
        Ok(())
    }
}

/// The declared source, or `None` for the seven-bag.
fn read_rule(rule: Option<&Value>, source: Option<&Value>) -> Result<Option<Source>, Error> {
    let read = source.map(Source::read).transpose()?;
    match (rule, source) {
        (Some(rule), None) if rule.is_word("from_source") => {
            Err(rule.fault("config_required", "from_source needs a statement supply(…);"))
        }
        (Some(rule), _) if rule.is_word("from_source") => Ok(read),
        (Some(rule), _) if rule.callee() != Some("seven_bag") => {
            Err(rule.misfit("rule", "seven_bag() or from_source"))
        }
        (Some(_), Some(source)) => {
            Err(source.fault("config_conflict", "supply(…) needs from_source, not seven_bag()"))
        }
        (None, Some(source)) => {
            Err(source.fault("config_required", "supply(…) needs config { rule = from_source; }"))
        }
        (_, None) => rule.map(|rule| rule.arguments([])).transpose().map(|_| None),
    }
}

fn read_start(start: Option<&Value>, source: &Source, is_seven_bag: bool) -> Result<Start, Error> {
    let boundary = Start { deck: Deck::full(source), remainder: None };
    let Some(start) = start else { return Ok(boundary) };
    let [pieces, epoch] = match start.callee() {
        Some("boundary") => return start.arguments([]).map(|_| boundary),
        Some("remainder") => start.arguments(["pieces", "epoch"])?,
        _ => return Err(start.misfit("start", "boundary() or remainder(…)")),
    };
    let kinds = start.needs(pieces, "its pieces")?.kinds("remainder")?;
    let epoch = epoch.map_or(Ok(0), |epoch| epoch.label("epoch"))?;
    if source.order != Order::Bag {
        return Err(start.fault("config_conflict", "only a bag has a remainder"));
    }
    let deck = Deck::with_only(source, &kinds).ok_or_else(|| match is_seven_bag {
        true => start.fault("invalid_seven_bag_remainder", "a seven-bag holds each kind once"),
        false => start.fault("illegal_supply", "the bag does not hold all of this remainder"),
    })?;
    Ok(Start { deck, remainder: Some((kinds, epoch)) })
}

fn read_see(see: Option<&Value>, options: Options) -> Result<See, Error> {
    let names = ["active", "next", "hold", "memory", "reveal", "bag"];
    let (is_all, [active, next, hold, memory, reveal, bag]) = match see {
        None => (false, [None; 6]),
        Some(see) => match see.callee() {
            Some("all") => (true, see.arguments([]).map(|_| [None; 6])?),
            Some("view") => (false, see.arguments(names)?),
            _ => return Err(see.misfit("see", "all() or view(…)")),
        },
    };
    let next = match next {
        Some(next) => next.count("next", "view_limit")?,
        None if is_all => CAP,
        None => options.preview.unwrap_or(Options::DEFAULT_PREVIEW),
    };
    if let Some((see, preview)) = see.zip(options.preview).filter(|&(_, preview)| preview != next) {
        let problem = format!("see shows {next} pieces, but the rule preview is {preview}");
        return Err(see.fault("config_conflict", problem));
    }
    Ok(See {
        is_all,
        active: choice_or_first(active, "active", &ON)?,
        next,
        hold: choice_or_first(hold, "hold", &ON)?,
        memory: choice_or_first(memory, "memory", &MEMORIES)?,
        reveal: choice_or_first(reveal, "reveal", &REVEALS)?,
        knows_bag: choice_or_first(bag, "bag", &BAGS)?,
    })
}

fn read_hold(hold: Option<&Value>, options: Options) -> Result<Option<Hold>, Error> {
    let Some(hold) = hold else {
        let empty = Hold { initial: None, used: false, allowed: true, deny: Kinds::default() };
        return Ok(options.hold.unwrap_or(true).then_some(empty));
    };
    let slot = match hold.callee() {
        Some("none") => hold.arguments([]).map(|_| None)?,
        Some("slot") => Some(read_slot(hold)?),
        _ => return Err(hold.misfit("hold", "none() or slot(…)")),
    };
    if options.hold.is_some_and(|has_slot| has_slot != slot.is_some()) {
        let problem = "the key hold and the rule hold disagree on whether there is a slot";
        return Err(hold.fault("config_conflict", problem));
    }
    Ok(slot)
}

fn read_slot(slot: &Value) -> Result<Hold, Error> {
    let [initial, used, allowed, deny] = slot.arguments(["initial", "used", "allowed", "deny"])?;
    let initial = initial.ok_or_else(|| {
        slot.fault("hold_initial_required", "a slot needs initial=empty or initial=token(…)")
    })?;
    let denied = deny.map(|deny| deny.list("deny")).transpose()?.unwrap_or_default();
    Ok(Hold {
        initial: (!initial.is_word("empty")).then(|| initial.token("initial")).transpose()?,
        used: choice_or_first(used, "used", &OFF)?,
        allowed: choice_or_first(allowed, "allowed", &ON)?,
        deny: denied.iter().map(|kind| kind.kind("deny")).collect::<Result<_, _>>()?,
    })
}

fn read_opening(state: [Option<&Value>; 4]) -> Result<Option<Opening>, Error> {
    let [Some(active), Some(queue), Some(cursor), Some(tail)] = state else {
        let Some(given) = state.into_iter().flatten().next() else { return Ok(None) };
        let absent = KEYS[4..].iter().zip(state).filter(|(_, value)| value.is_none());
        let absent = choices(absent.map(|(key, _)| key));
        let problem =
            format!("active, queue, cursor and tail go together, but there is no {absent}");
        return Err(given.fault("state_required", problem));
    };
    let tokens = queue.list("queue")?.iter().map(|token| token.token("queue"));
    let queue = tokens.collect::<Result<Vec<_>, _>>()?;
    let place = cursor.number("cursor").ok().filter(|&place| place <= queue.len() as u64);
    let place = place.ok_or_else(|| {
        let problem = format!("the cursor is from 0 to the queue's length, {}", queue.len());
        cursor.fault("invalid_cursor", problem)
    })?;
    let (active, ends) = (active.token("active")?, tail.choice("tail", &TAILS)?);
    Ok(Some(Opening { active, queue, cursor: place as usize, ends }))
}

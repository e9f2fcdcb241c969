//! Rule options: declared once as data, and checked here for every game.

use std::collections::BTreeMap;

use super::Size;
use crate::game::GameDef;
use crate::protocol::{
    Error, Limits, Named, RuleCondition, RuleInfo, RuleKind, Scalar, SessionSpec, Span, Text,
    choices, quoted,
};
use crate::world::Mix;

/// One of a game's rule options.
#[derive(Debug)]
pub struct RuleDef {
    pub name: &'static str,
    pub label: &'static str,
    pub help: &'static str,
    pub values: RuleValues,
    /// The rule has an effect only while each of these other rules has the value beside it.
    pub requires: &'static [(&'static str, &'static str)],
}

/// What a rule option takes, and its default.
#[derive(Debug)]
pub enum RuleValues {
    /// With `zero_is_off`, 0 and null are allowed besides `span`.
    Int {
        span: Span,
        default: i64,
        zero_is_off: bool,
    },
    /// A whole number whose default depends on other settings; see [`Settings::given_int`].
    DerivedInt(Span),
    Switch {
        default: bool,
    },
    /// The first is the default.
    Choice(&'static [Named]),
    /// One of a few whole numbers. The first is the default.
    OneOf(&'static [i64]),
    /// Text that the game's `configure` reads, trimmed and in lower case. `takes` describes it.
    Text {
        default: &'static str,
        takes: &'static str,
    },
    /// Text that `configure` gets just as it was written. It is empty by default.
    Verbatim {
        takes: &'static str,
    },
    /// One of the `bundled` names, of which the first is the default, or else a file's text, just as
    /// it was written. Every player may read it. The command line takes the file's path.
    File {
        bundled: &'static [&'static str],
    },
}

impl RuleValues {
    pub const fn int(minimum: i64, maximum: i64, default: i64) -> Self {
        Self::Int { span: Span::new(minimum, maximum), default, zero_is_off: false }
    }

    /// A whole number that 0 turns off.
    pub const fn int_or_off(minimum: i64, maximum: i64, default: i64) -> Self {
        Self::Int { span: Span::new(minimum, maximum), default, zero_is_off: true }
    }

    fn default(&self) -> Scalar {
        match *self {
            Self::Int { default, .. } => Scalar::Int(default),
            Self::Switch { default } => default.into(),
            Self::Choice(variants) => Scalar::Text(variants[0].name.clone()),
            Self::OneOf(ints) => Scalar::Int(ints[0]),
            Self::Text { default, .. } => default.into(),
            Self::File { bundled } => bundled[0].into(),
            Self::DerivedInt(_) | Self::Verbatim { .. } => "".into(),
        }
    }

    /// Text is read as the command line and a URL give it, so `"80"` is 80 and `"off"` is false.
    fn read(&self, value: Option<&Scalar>) -> Option<Scalar> {
        let text = match (self, value) {
            (Self::Int { zero_is_off: true, .. }, None) => "0".to_owned(),
            (_, None) => return Some(self.default()),
            (Self::Verbatim { .. } | Self::File { .. }, Some(value)) => value.to_string(),
            (_, Some(value)) => value.to_string().trim().to_ascii_lowercase(),
        };
        match *self {
            Self::Int { span, zero_is_off, .. } => {
                let is_allowed = |&int: &i64| span.contains(int) || (zero_is_off && int == 0);
                text.parse().ok().filter(is_allowed).map(Scalar::Int)
            }
            Self::OneOf(ints) => {
                text.parse().ok().filter(|int| ints.contains(int)).map(Scalar::Int)
            }
            Self::DerivedInt(span) => {
                text.parse().ok().filter(|&int: &i64| span.contains(int)).map(Scalar::Int)
            }
            Self::Text { .. } | Self::Verbatim { .. } => Some(text.into()),
            Self::File { bundled } => {
                let name = bundled.iter().find(|name| name.eq_ignore_ascii_case(text.trim()));
                Some(name.map_or(text.into(), |&name| name.into()))
            }
            Self::Switch { .. } => match &*text {
                "true" | "on" => Some(true.into()),
                "false" | "off" => Some(false.into()),
                _ => None,
            },
            Self::Choice(variants) => {
                let variant = variants.iter().find(|variant| variant.name == text)?;
                Some(Scalar::Text(variant.name.clone()))
            }
        }
    }

    /// The named variants of a choice.
    pub(crate) fn variants(&self) -> &'static [Named] {
        if let Self::Choice(variants) = self { variants } else { &[] }
    }

    fn description(&self) -> String {
        match *self {
            Self::Int { span, zero_is_off: true, .. } => format!("{span}, or 0 for off"),
            Self::Int { span, .. } | Self::DerivedInt(span) => span.to_string(),
            Self::OneOf(ints) => choices(ints),
            Self::Text { takes, .. } | Self::Verbatim { takes } => takes.to_owned(),
            Self::File { bundled } => choices(bundled.iter().chain(&["a file's text"])),
            Self::Switch { .. } => "true or false".to_owned(),
            Self::Choice(variants) => choices(variants.iter().map(|variant| &variant.name)),
        }
    }
}

impl RuleDef {
    pub fn info(&self) -> RuleInfo {
        let (kind, span, zero_is_off) = match self.values {
            RuleValues::Int { span, zero_is_off, .. } => (RuleKind::Int, Some(span), zero_is_off),
            RuleValues::OneOf(_) => (RuleKind::Int, None, false),
            RuleValues::DerivedInt(span) => (RuleKind::Int, Some(span), false),
            RuleValues::Text { .. } | RuleValues::Verbatim { .. } => (RuleKind::Text, None, false),
            RuleValues::File { .. } => (RuleKind::File, None, false),
            RuleValues::Switch { .. } => (RuleKind::Switch, None, false),
            RuleValues::Choice(_) => (RuleKind::Choice, None, false),
        };
        let condition = |&(option, value): &(&'static str, &'static str)| RuleCondition {
            option: option.into(),
            value: value.into(),
        };
        RuleInfo {
            name: self.name.into(),
            flag: match self.name {
                "target_length" => "until-length".into(),
                name => name.replace('_', "-").into(),
            },
            label: self.label.into(),
            kind,
            choices: match self.values {
                RuleValues::OneOf(ints) => ints.iter().map(|int| int.to_string().into()).collect(),
                RuleValues::File { bundled } => bundled.iter().map(|&name| name.into()).collect(),
                _ => self.values.variants().iter().map(|variant| variant.name.clone()).collect(),
            },
            span,
            values: self.values.description().into(),
            default: self.values.default().to_string().into(),
            help: self.help.into(),
            requires: self.requires.iter().map(condition).collect(),
            zero_is_off,
        }
    }
}

/// A size, and a valid value for each of a game's rules.
#[derive(Debug)]
pub struct Settings {
    pub size: Size,
    /// Public knowledge, so a gate may rely on what this world cannot do.
    pub world: Mix,
    pub(super) values: Vec<(&'static str, Scalar)>,
    /// The rules that the spec set.
    pub(super) given: Vec<&'static str>,
}

impl Settings {
    pub(crate) fn defaults(def: &GameDef) -> Self {
        let values = def.rules.iter().map(|rule| (rule.name, rule.values.default())).collect();
        Self { size: def.sizes.default, world: Mix::RANDOM, values, given: Vec::new() }
    }

    pub fn resolve(def: &GameDef, spec: &SessionSpec, limits: &Limits) -> Result<Self, Error> {
        let size = def.sizes.resolve(spec.size.as_deref(), limits)?;
        let mut settings = Self { size, ..Self::defaults(def) };
        for (name, value) in &spec.rules {
            settings.set(def, name, value.as_ref(), &format!("rules.{name}"))?;
        }
        // A game with no such rule still takes its one count of players; the seating checks it.
        let players = spec.players.filter(|_| def.rules.iter().any(|rule| rule.name == "players"));
        for (field, name, count) in
            [("players", "players", players), ("until_length", "target_length", spec.until_length)]
        {
            if count.is_some() && def.rules.iter().all(|rule| rule.name != name) {
                return Err(Error::spec(
                    field,
                    "unknown_rule",
                    format!("{} has no length to stop at", def.name),
                ));
            }
            let Some(count) = count.map(|count| Scalar::Int(count.get())) else { continue };
            if spec.rules.contains_key(name) && *settings.get(name) != count {
                let message = format!("{field} is {count}, but rules.{name} says otherwise");
                return Err(Error::spec(field, "bad_rule", message));
            }
            settings.set(def, name, Some(&count), field)?;
        }
        for case in def.sizes.cases.iter().filter(|case| settings.text(case.option) == case.value) {
            let with_case = |error: Error| Error {
                message: format!("with {} {}, {error}", case.option, case.value),
                ..error
            };
            def.sizes.under(case).resolve(spec.size.as_deref(), limits).map_err(with_case)?;
        }
        Ok(settings)
    }

    fn set(
        &mut self,
        def: &GameDef,
        name: &str,
        value: Option<&Scalar>,
        field: &str,
    ) -> Result<(), Error> {
        let Some(place) = def.rules.iter().position(|rule| rule.name == name) else {
            let offer = match def.rules {
                [] => "it has no options".to_owned(),
                rules => format!("choose {}", choices(rules.iter().map(|rule| rule.name))),
            };
            let message = format!("{} has no rule {}; {offer}", def.name, quoted(name));
            return Err(Error::spec(field, "unknown_rule", message));
        };
        let allowed = &def.rules[place].values;
        self.values[place].1 = allowed.read(value).ok_or_else(|| {
            let given = quoted(&value.map(Scalar::to_string).unwrap_or_default());
            let message = format!("{name} takes {}, not {given}", allowed.description());
            Error::spec(field, "bad_rule", message)
        })?;
        if value.is_some() {
            self.given.push(def.rules[place].name);
        }
        Ok(())
    }

    /// The rules that the spec set, as a spec gives them. `with_defaults` adds those that have one.
    pub(crate) fn rules(
        &self,
        def: &GameDef,
        with_defaults: bool,
    ) -> BTreeMap<String, Option<Scalar>> {
        let has_default = |rule: &RuleDef| {
            !matches!(rule.values, RuleValues::DerivedInt(_) | RuleValues::Verbatim { .. })
        };
        let rules = def
            .rules
            .iter()
            .filter(|rule| self.is_given(rule.name) || (with_defaults && has_default(rule)));
        rules.map(|rule| (rule.name.into(), Some(self.get(rule.name).clone()))).collect()
    }

    fn get(&self, name: &str) -> &Scalar {
        let entry = self.values.iter().find(|(rule, _)| *rule == name);
        &entry.unwrap_or_else(|| panic!("the game declares no rule {name}")).1
    }

    /// # Panics
    /// Unless the game declares such a rule; the same goes for the other readers.
    pub fn int(&self, name: &str) -> i64 {
        let Scalar::Int(value) = self.get(name) else { panic!("{name} is not an int") };
        *value
    }

    /// Whether the spec set this rule, as opposed to leaving it to its default.
    pub fn is_given(&self, name: &str) -> bool {
        self.given.contains(&name)
    }

    pub fn given_int(&self, name: &str) -> Option<i64> {
        self.is_given(name).then(|| self.int(name))
    }

    pub fn switch(&self, name: &str) -> bool {
        let Scalar::Bool(value) = self.get(name) else { panic!("{name} is not a switch") };
        *value
    }

    /// A choice or a text.
    pub fn text(&self, name: &str) -> &Text {
        let Scalar::Text(value) = self.get(name) else { panic!("{name} is not text") };
        value
    }
}

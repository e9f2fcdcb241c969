//! The games on offer, described well enough to build a set-up form from.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Text;

/// All that the server can play.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Catalogue {
    pub games: Vec<GameInfo>,
    pub regimes: Vec<RegimeInfo>,
}

/// A game and its settings. In each list of variants, the first is the default.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct GameInfo {
    /// For `spec.game`.
    pub name: Text,
    pub title: Text,
    /// The rules in brief, and how a move is written.
    pub guide: Text,
    /// The sides at the default settings, by seat.
    pub players: Vec<Text>,
    pub agents: Vec<AgentInfo>,
    /// The line-up when a spec names none, by seat.
    pub default_agents: Vec<Text>,
    pub default_mode: Mode,
    /// What the gate tests, and so what it guarantees.
    pub checks: Vec<Named>,
    /// For `spec.world`. Empty in a game without chance.
    pub worlds: Vec<Named>,
    /// The values of the rule `board`.
    pub boards: Vec<Named>,
    /// The values of the rule `start`.
    pub starts: Vec<Named>,
    /// The values of the rule `layout`.
    pub layouts: Vec<Named>,
    /// Names for `spec.size`.
    pub sizes: Vec<SizePreset>,
    /// The names of `rules`.
    pub options: Vec<Text>,
    /// Whether `spec.guarded` is allowed.
    pub guardable: bool,
    /// Whether moves have a notation of their own, as opposed to a place in the list.
    pub notation: bool,
    /// The format of its own that `import` and `export` know, such as `sgf`.
    pub record_format: Option<Text>,
    /// The judges that an audit can use.
    pub oracles: Vec<Named>,
    /// The sizes allowed. The first offer applies unless another's `option` has its `value`. Empty
    /// when the size is fixed.
    pub size_offers: Vec<SizeOffer>,
    pub rules: Vec<RuleInfo>,
}

/// What a front end should offer first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    /// Watching agents play.
    Watch,
    /// Playing the first seat.
    You,
}

/// A name to use in messages, with its meaning.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Named {
    pub name: Text,
    pub description: Text,
}

impl Named {
    pub const fn new(name: &'static str, description: &'static str) -> Self {
        Self { name: Text::Borrowed(name), description: Text::Borrowed(description) }
    }
}

/// A built-in player.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct AgentInfo {
    /// For `spec.agents`.
    pub name: Text,
    /// A short line.
    pub description: Text,
    /// Its method and its promises.
    pub details: Text,
    /// Null for an agent that does not look ahead.
    pub regime: Option<Regime>,
    /// Whether it plays behind the gate.
    pub gated: bool,
    /// Whether its name may end in a level, as in `search:7`.
    pub has_levels: bool,
}

/// What an agent assumes about the future.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Regime {
    WorstCase,
    Expected,
    Clairvoyant,
}

/// A regime, explained.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct RegimeInfo {
    pub name: Regime,
    pub label: Text,
    pub description: Text,
}

/// Whole numbers from `minimum` to `maximum`, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Span {
    pub minimum: i64,
    pub maximum: i64,
}

impl Span {
    pub const fn new(minimum: i64, maximum: i64) -> Self {
        Self { minimum, maximum }
    }

    pub fn contains(self, value: impl TryInto<i64>) -> bool {
        value.try_into().is_ok_and(|value| (self.minimum..=self.maximum).contains(&value))
    }
}

impl std::fmt::Display for Span {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "{} to {}", self.minimum, self.maximum)
    }
}

/// A size with a name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct SizePreset {
    pub name: Text,
    pub width: usize,
    pub height: usize,
}

/// A range of board sizes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct SizeRule {
    pub width: Span,
    pub height: Span,
    /// Whether width and height must be equal.
    pub square: bool,
    /// As `spec.size` takes it.
    pub default: Text,
    /// Sizes worth a place in a menu.
    pub usual: Vec<Text>,
}

/// The sizes allowed, always or under one value of a rule.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct SizeOffer {
    pub rule: SizeRule,
    /// `rule` in words.
    pub description: Text,
    /// The rule that this offer depends on, or empty.
    pub option: Text,
    /// The value that the rule must have.
    pub value: Text,
}

/// The type of a rule's value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum RuleKind {
    Int,
    Text,
    /// A boolean.
    Switch,
    /// One of `choices`.
    Choice,
    /// One of `choices`, or a file's text. The command line takes its path.
    File,
}

/// One setting of a game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct RuleInfo {
    /// Its key in `spec.rules`.
    pub name: Text,
    /// Its command-line flag, less the leading dashes.
    pub flag: Text,
    /// Its caption in a form.
    pub label: Text,
    pub kind: RuleKind,
    /// The only values allowed, if they can be listed.
    pub choices: Vec<Text>,
    /// The range of an `int`.
    pub span: Option<Span>,
    /// The values allowed, in words.
    pub values: Text,
    /// Empty when other settings decide it.
    pub default: Text,
    pub help: Text,
    /// The rule applies only while all of these hold.
    pub requires: Vec<RuleCondition>,
    /// Whether 0 or null turns the rule off.
    pub zero_is_off: bool,
}

/// A rule having a certain value.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct RuleCondition {
    pub option: Text,
    pub value: Text,
}

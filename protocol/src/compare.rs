//! Comparisons: many games between agents, and the table that ranks them.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Id, Natural, Number, Outcome, Scalar, SessionSpec, Text, strict};

/// A comparison. Each of its games depends on this and on the game's index alone.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CompareSpec {
    pub game: String,
    /// One to eight. A single agent plays itself, unless the game has one seat.
    pub agents: Vec<String>,
    /// For each pair of agents, or in a game of one seat for each agent.
    #[serde(default = "Natural::of::<100>")]
    pub games: Natural,
    /// The source of the games' seeds.
    #[serde(default)]
    pub seed: Id,
    /// As in `SessionSpec`, and so are the four fields that follow.
    pub world: Option<String>,
    pub size: Option<String>,
    pub players: Option<Natural>,
    pub until_length: Option<Natural>,
    #[serde(default, deserialize_with = "crate::strict::rules")]
    pub rules: BTreeMap<String, Option<Scalar>>,
    /// Cuts each game off after this many moves. Null and 0 mean the game's own default.
    pub max_steps: Option<Natural>,
    /// The random moves that start each game. Null means the game's own default.
    pub opening_plies: Option<Natural>,
    /// Tests the first of two agents against the second.
    #[serde(default, deserialize_with = "strict::optional_object")]
    pub sprt: Option<SprtSpec>,
}

/// A sequential test of whether an agent's lead is `elo0` or `elo1`, in normalized Elo.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SprtSpec {
    pub elo0: f64,
    pub elo1: f64,
    /// The chance of accepting `elo1` when `elo0` is true.
    #[serde(default = "crate::five_percent")]
    pub alpha: f64,
    /// The chance of accepting `elo0` when `elo1` is true.
    #[serde(default = "crate::five_percent")]
    pub beta: f64,
}

/// The unchanging facts of a comparison.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ComparePlan {
    pub game: Text,
    pub title: Text,
    pub agents: Vec<Text>,
    /// The number of games; their indexes start at 0.
    pub total: usize,
    /// What a game's `values` measure.
    pub metric: Text,
    pub higher_is_better: bool,
    pub max_steps: usize,
}

/// One finished game of a comparison.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ComparedGame {
    pub index: usize,
    /// Opens this game again.
    #[serde(deserialize_with = "strict::object")]
    pub spec: SessionSpec,
    /// By seat, as are `values`, `overrides` and `lapses`.
    pub agents: Vec<Text>,
    #[serde(deserialize_with = "strict::object")]
    pub outcome: Outcome,
    pub moves: usize,
    /// Sixteen hex digits: a hash of the moves, and of the seed if any randomness was drawn.
    pub digest: String,
    /// In the plan's `metric`.
    pub values: Vec<Number>,
    pub overrides: Vec<usize>,
    pub lapses: Vec<usize>,
}

/// The standing after all known games, whatever order they came in. Intervals are 95%.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct CompareTable {
    pub finished: usize,
    pub total: usize,
    /// Finished games that only repeated others, and are left out of `rows` and `pairs`.
    pub repeats: usize,
    /// Finished games that `max_steps` stopped.
    pub cut_off: usize,
    /// Best first.
    pub rows: Vec<CompareRow>,
    pub pairs: Vec<ComparePair>,
    pub sprt: Option<SprtState>,
}

/// How one agent did.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct CompareRow {
    /// From 1. Equal means share a rank.
    pub rank: usize,
    pub agent: Text,
    pub games: usize,
    pub wins: usize,
    pub draws: usize,
    pub losses: usize,
    /// Of the plan's `metric`.
    pub mean: Number,
    pub low: Number,
    pub high: Number,
    pub overrides: usize,
    pub lapses: usize,
}

/// Two agents, in the spec's order, on the games that they have in common.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ComparePair {
    pub first: Text,
    pub second: Text,
    pub games: usize,
    /// The first agent's mean less the second's.
    pub difference: Number,
    pub low: Number,
    pub high: Number,
    /// The first agent's lead in logistic Elo. Null in a game of one seat, or with no games.
    pub elo: Option<Number>,
    pub elo_low: Option<Number>,
    pub elo_high: Option<Number>,
    /// Whether the interval leaves out zero.
    pub significant: bool,
}

/// A sequential test, on the unbroken run of games from the first. It stands still once decided.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct SprtState {
    /// The log-likelihood ratio of `elo1` to `elo0`.
    pub llr: Number,
    pub lower: Number,
    pub upper: Number,
    pub decision: Option<Hypothesis>,
}

/// What a sequential test accepted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Hypothesis {
    /// The lead is `elo0` rather than `elo1`.
    H0,
    /// The lead is `elo1` rather than `elo0`.
    H1,
}

//! Finished games, kept small: what the plan implies is left out, and equal parts are shared.

use std::collections::{BTreeMap, HashSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::sync::Arc;

use arrayvec::ArrayVec;

use super::Plan;
use super::plan::Group;
use crate::protocol::{ComparedGame, Number, Outcome};

/// A record with its share of the map.
const RECORD_BYTES: usize = 2 * (size_of::<Record>() + size_of::<usize>());
/// A shared part's allocations and its place in a set, besides any text.
const PART_BYTES: usize = 256;

#[derive(PartialEq, Eq, Hash)]
pub(super) struct Figures {
    pub outcome: Outcome,
    pub moves: usize,
    pub values: Vec<Number>,
    pub overrides: Vec<usize>,
    pub lapses: Vec<usize>,
}

/// The spec's moves, one to a line.
#[derive(PartialEq, Eq, Hash)]
struct Script {
    moves: String,
    opening_hash: u64,
}

pub(super) struct Record {
    pub digest: u64,
    pub figures: Arc<Figures>,
    script: Arc<Script>,
}

impl Record {
    pub fn opening_hash(&self) -> u64 {
        self.script.opening_hash
    }

    pub fn game(&self, plan: &Plan, index: usize) -> ComparedGame {
        let (mut spec, figures) = (plan.spec_of(index), &*self.figures);
        spec.moves = self.script.moves.lines().map(String::from).collect();
        ComparedGame {
            index,
            spec,
            agents: plan.names(index),
            outcome: figures.outcome.clone(),
            moves: figures.moves,
            digest: format!("{:016x}", self.digest),
            values: figures.values.clone(),
            overrides: figures.overrides.clone(),
            lapses: figures.lapses.clone(),
        }
    }

    pub fn most_bytes(game: &ComparedGame) -> usize {
        let text: usize = game.spec.moves.iter().map(|played| played.len() + 1).sum();
        2 * (RECORD_BYTES + PART_BYTES) + game.outcome.reason.len() + text
    }
}

/// The known games of a group, each with its index.
pub(super) type Known<'r> = ArrayVec<(usize, &'r Record), 8>;

#[derive(Default)]
pub(super) struct Records {
    games: BTreeMap<usize, Record>,
    figures: HashSet<Arc<Figures>>,
    scripts: HashSet<Arc<Script>>,
    part_bytes: usize,
}

impl Records {
    pub fn len(&self) -> usize {
        self.games.len()
    }

    pub fn get(&self, index: usize) -> Option<&Record> {
        self.games.get(&index)
    }

    pub fn of(&self, group: &Group) -> Known<'_> {
        self.games.range(group.games.clone()).map(|(&index, record)| (index, record)).collect()
    }

    pub fn insert(&mut self, plan: &Plan, game: ComparedGame) {
        let ComparedGame { index, spec, outcome, moves, digest, values, overrides, lapses, .. } =
            game;
        let opening = &spec.moves[..spec.moves.len().min(plan.opening_plies())];
        let script = Script {
            moves: spec.moves.join("\n"),
            opening_hash: BuildHasherDefault::<DefaultHasher>::default().hash_one(opening),
        };
        let (script_bytes, reason_bytes) = (script.moves.len(), outcome.reason.len());
        let figures = Figures { outcome, moves, values, overrides, lapses };
        let record = Record {
            digest: u64::from_str_radix(&digest, 16).expect("the game was checked"),
            figures: share(&mut self.figures, figures, || {
                self.part_bytes += PART_BYTES + reason_bytes
            }),
            script: share(&mut self.scripts, script, || {
                self.part_bytes += PART_BYTES / 2 + script_bytes
            }),
        };
        self.games.insert(index, record);
    }

    pub fn bytes(&self) -> usize {
        self.games.len() * RECORD_BYTES + self.part_bytes
    }
}

/// The set's copy of `part`. `on_new` is called if it had none.
fn share<T: Eq + Hash>(set: &mut HashSet<Arc<T>>, part: T, on_new: impl FnOnce()) -> Arc<T> {
    set.get(&part).cloned().unwrap_or_else(|| {
        let part = Arc::new(part);
        set.insert(part.clone());
        on_new();
        part
    })
}

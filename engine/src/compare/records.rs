//! Finished games, kept small: what the plan implies is left out, and equal parts are shared.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::sync::Arc;

use arrayvec::ArrayVec;
use hashbrown::{DefaultHashBuilder, HashMap, HashTable};

use super::Plan;
use super::plan::Group;
use crate::protocol::{ComparedGame, Number, Outcome};

/// Games are mostly played in order, and so are kept in blocks of neighbours.
const BLOCK: usize = 16;
/// A block with its share of the map.
const BLOCK_BYTES: usize = BLOCK * size_of::<Record>() + 32;
/// A shared part's allocations and its place in a set, besides any text.
const PART_BYTES: usize = 256;

pub(super) struct Figures {
    pub outcome: Outcome,
    pub moves: usize,
    pub values: Vec<Number>,
    pub overrides: Vec<usize>,
    pub lapses: Vec<usize>,
}

/// The spec's moves, one to a line.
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
        BLOCK_BYTES + 2 * PART_BYTES + game.outcome.reason.len() + text
    }
}

/// The known games of a group, each with its index.
pub(super) type Known<'r> = ArrayVec<(usize, &'r Record), 8>;

#[derive(Default)]
pub(super) struct Records {
    blocks: HashMap<usize, Box<[Option<Record>; BLOCK]>>,
    count: usize,
    figures: Parts<Figures>,
    scripts: Parts<Script>,
    part_bytes: usize,
}

impl Records {
    pub fn len(&self) -> usize {
        self.count
    }

    pub fn get(&self, index: usize) -> Option<&Record> {
        self.blocks.get(&(index / BLOCK))?[index % BLOCK].as_ref()
    }

    pub fn of(&self, group: &Group) -> Known<'_> {
        group.games.clone().filter_map(|index| Some((index, self.get(index)?))).collect()
    }

    /// Keeps a game that is not known yet.
    pub fn insert(&mut self, plan: &Plan, game: &ComparedGame) {
        let record = Record {
            digest: u64::from_str_radix(&game.digest, 16).expect("the game was checked"),
            figures: self.figures_of(game),
            script: self.script_of(&game.spec.moves, plan.opening_plies()),
        };
        self.blocks.entry(game.index / BLOCK).or_default()[game.index % BLOCK] = Some(record);
        self.count += 1;
    }

    fn figures_of(&mut self, game: &ComparedGame) -> Arc<Figures> {
        let ComparedGame { outcome, moves, values, overrides, lapses, .. } = game;
        let key = (outcome, moves, values, overrides, lapses);
        let is_equal =
            |it: &Figures| key == (&it.outcome, &it.moves, &it.values, &it.overrides, &it.lapses);
        self.figures.share(key, is_equal, || {
            self.part_bytes += PART_BYTES + outcome.reason.len();
            Figures {
                outcome: outcome.clone(),
                moves: *moves,
                values: values.clone(),
                overrides: overrides.clone(),
                lapses: lapses.clone(),
            }
        })
    }

    fn script_of(&mut self, moves: &[String], opening_plies: usize) -> Arc<Script> {
        let is_equal = |script: &Script| script.moves.lines().eq(moves);
        self.scripts.share(moves, is_equal, || {
            let (text, opening) = (moves.join("\n"), &moves[..moves.len().min(opening_plies)]);
            self.part_bytes += PART_BYTES / 2 + text.len();
            let opening_hash = BuildHasherDefault::<DefaultHasher>::default().hash_one(opening);
            Script { moves: text, opening_hash }
        })
    }

    pub fn bytes(&self) -> usize {
        self.blocks.len() * BLOCK_BYTES + self.part_bytes
    }
}

/// Values that many games have, each with its key's hash. One is found without being built.
struct Parts<T>(HashTable<(u64, Arc<T>)>, DefaultHashBuilder);

impl<T> Default for Parts<T> {
    fn default() -> Self {
        Self(HashTable::new(), DefaultHashBuilder::default())
    }
}

impl<T> Parts<T> {
    fn share(
        &mut self,
        key: impl Hash,
        is_equal: impl Fn(&T) -> bool,
        make: impl FnOnce() -> T,
    ) -> Arc<T> {
        let hash = self.1.hash_one(key);
        let entry = self.0.entry(hash, |(_, part)| is_equal(part), |&(hash, _)| hash);
        entry.or_insert_with(|| (hash, make().into())).get().1.clone()
    }
}

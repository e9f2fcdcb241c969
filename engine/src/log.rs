//! A match as its log: the moves, each with its decision, and the chance outcomes.
//!
//! Any earlier position is rebuilt from the log, without running an agent or a world.

use std::borrow::Cow;
use std::cell::RefCell;

use crate::game::{Agents, Chance, Checks, Next};
use crate::gate::Ruling;
use crate::protocol::{Counters, Verdict};
use crate::worker::{Interrupted, Worker};
use crate::world::{Future, World};

/// Where a move or proposal came from.
#[derive(Clone)]
pub enum Source<T> {
    /// The spec's `moves`.
    Spec,
    /// The seat's occupant, who has nothing to add.
    Seat,
    Search(T),
}

/// A move and how it was chosen.
#[derive(Clone)]
pub struct Decision<G: Agents + Checks> {
    pub played: G::Move,
    pub source: Source<G::Thought>,
    pub ruling: Option<Ruling<G>>,
}

impl<G: Agents + Checks> Decision<G> {
    pub fn ungated(played: G::Move, source: Source<G::Thought>) -> Self {
        Self { played, source, ruling: None }
    }

    pub fn verdict(&self) -> Option<Verdict> {
        self.ruling.as_ref().map(|ruling| ruling.verdict)
    }

    #[inline]
    fn heap_bytes(&self, game: &G) -> usize {
        game.move_bytes(&self.played) + self.overridden().map_or(0, |move_| game.move_bytes(move_))
    }

    /// The proposal, if the gate played something else.
    pub fn overridden(&self) -> Option<&G::Move> {
        self.ruling.as_ref().map(|ruling| &ruling.proposal).filter(|&move_| *move_ != self.played)
    }
}

/// A place in a log, after a move and the chance events that follow it.
#[derive(Clone)]
pub struct Cursor<S> {
    pub state: S,
    pub counters: Counters,
    chances: usize,
    /// What the moves so far hold on the heap.
    move_bytes: usize,
}

impl<S> Cursor<S> {
    /// The number of moves played.
    pub fn index(&self) -> usize {
        self.counters.moves
    }

    /// The seat whose logged move comes next.
    pub fn mover<G: Agents<State = S>>(&self, game: &G) -> usize {
        let Next::Seat(seat) = game.next(&self.state) else {
            unreachable!("a logged move was played by a seat")
        };
        seat
    }

    /// What lies ahead of this position.
    pub fn future<'w, G: Agents<State = S>>(&self, world: &'w World) -> Future<'w, G>
    where
        S: Clone,
    {
        Future::new(self.state.clone(), world, self.chances)
    }

    #[inline]
    fn play<G: Agents<State = S> + Checks>(&mut self, game: &G, decision: &Decision<G>) {
        game.play(&mut self.state, &decision.played);
        self.counters.moves += 1;
        self.move_bytes += decision.heap_bytes(game);
        match (&decision.ruling, decision.overridden()) {
            (None, _) => self.counters.ungated += 1,
            (Some(_), None) => self.counters.acts += 1,
            (Some(_), Some(_)) => self.counters.overrides += 1,
        }
    }
}

/// A match in progress. It never waits: its caller brings each decision.
#[derive(Clone)]
pub struct Match<G: Agents + Checks> {
    game: G,
    world: Option<World>,
    decisions: Vec<Decision<G>>,
    chances: Vec<G::Chance>,
    start: Cursor<G::State>,
    /// The cursor after each further `checkpoint_interval` moves.
    checkpoints: Vec<Cursor<G::State>>,
    head: Cursor<G::State>,
    /// The last position that was looked up, so that going through the log in order replays it once.
    bookmark: RefCell<Option<Box<Cursor<G::State>>>>,
}

impl<G: Agents + Checks> Match<G> {
    /// Starts from `state`, once the world has had its turn there.
    pub fn new(
        game: G,
        world: Option<World>,
        state: G::State,
        worker: &mut Worker,
    ) -> Result<Self, Interrupted> {
        let head = Cursor { state, counters: Counters::default(), chances: 0, move_bytes: 0 };
        let (decisions, chances, checkpoints) = (Vec::new(), Vec::new(), Vec::new());
        let (start, bookmark) = (head.clone(), RefCell::new(None));
        let mut new = Self { game, world, decisions, chances, start, checkpoints, head, bookmark };
        new.let_world_act(worker)?;
        if new.head.chances > 0 {
            new.start = new.head.clone();
        }
        Ok(new)
    }

    pub fn game(&self) -> &G {
        &self.game
    }

    pub fn world(&self) -> Option<&World> {
        self.world.as_ref()
    }

    /// The current position.
    pub fn head(&self) -> &Cursor<G::State> {
        &self.head
    }

    pub fn decisions(&self) -> &[Decision<G>] {
        &self.decisions
    }

    pub fn has_met_chance(&self) -> bool {
        !self.chances.is_empty()
    }

    /// The decision that led to position `index`.
    pub fn decision_into(&self, index: usize) -> Option<&Decision<G>> {
        self.decisions.get(index.checked_sub(1)?)
    }

    /// Plays a legal move and the chance events after it. If interrupted, it has done nothing.
    #[inline]
    pub fn play(&mut self, decision: Decision<G>, worker: &mut Worker) -> Result<(), Interrupted> {
        self.head.play(&self.game, &decision);
        self.decisions.push(decision);
        if self.world.is_some() {
            self.let_world_act(worker).inspect_err(|_| self.rewind(self.decisions.len() - 1))?;
        }
        self.keep_checkpoint();
        Ok(())
    }

    /// Plays a stored move with the outcomes that followed it. If they do not fit, it does nothing.
    pub fn recall(&mut self, decision: Decision<G>, outcomes: &[String]) -> Option<()> {
        self.head.play(&self.game, &decision);
        self.decisions.push(decision);
        let mut outcomes = outcomes.iter();
        while self.game.next(&self.head.state) == Next::World {
            let read = |text: &String| G::Chance::read(&self.game, &self.head.state, text);
            let Some(chance) = outcomes.next().and_then(read) else {
                self.rewind(self.decisions.len() - 1);
                return None;
            };
            self.meet(chance);
        }
        self.keep_checkpoint();
        Some(())
    }

    /// The text of every chance outcome so far, given the state that the match began with.
    pub fn written_chances(&self, mut state: G::State) -> Vec<String> {
        let mut moves = self.decisions.iter();
        let write = |chance: &G::Chance| {
            while self.game.next(&state) != Next::World {
                self.game.play(&mut state, &moves.next().expect("a move led to it").played);
            }
            let text = chance.write(&self.game, &state);
            chance.apply(&self.game, &mut state);
            text
        };
        self.chances.iter().map(write).collect()
    }

    #[inline]
    fn keep_checkpoint(&mut self) {
        if self.decisions.len().is_multiple_of(self.checkpoint_interval()) {
            self.checkpoints.push(self.head.clone());
        }
    }

    fn meet(&mut self, chance: G::Chance) {
        chance.apply(&self.game, &mut self.head.state);
        self.chances.push(chance);
        self.head.chances += 1;
    }

    fn let_world_act(&mut self, worker: &mut Worker) -> Result<(), Interrupted> {
        while self.game.next(&self.head.state) == Next::World {
            let world = self.world.as_ref().expect("a game with chance lists its worlds");
            let chance = world.draw(&self.game, &self.head.state, self.head.chances, worker)?;
            self.meet(chance);
        }
        Ok(())
    }

    /// Drops the moves after the first `index`. It works from the log alone, so it also mends a
    /// position that a panic left half played.
    pub fn rewind(&mut self, index: usize) {
        self.head = self.replay(index);
        self.decisions.truncate(index);
        self.chances.truncate(self.head.chances);
        self.checkpoints.truncate(index / self.checkpoint_interval());
        self.decisions.shrink_to(2 * index + 64);
        self.chances.shrink_to(2 * self.chances.len() + 64);
    }

    /// The position after `index` moves.
    pub fn at(&self, index: usize) -> Cow<'_, Cursor<G::State>> {
        if index == self.head.index() {
            Cow::Borrowed(&self.head)
        } else {
            let cursor = self.replay(index);
            self.bookmark.replace(Some(Box::new(cursor.clone())));
            Cow::Owned(cursor)
        }
    }

    fn replay(&self, index: usize) -> Cursor<G::State> {
        let passed = &self.checkpoints[..index / self.checkpoint_interval()];
        let checkpoint = passed.last().unwrap_or(&self.start);
        let is_nearer = |mark: &Cursor<_>| (checkpoint.index()..=index).contains(&mark.index());
        let bookmark = self.bookmark.take().map(|mark| *mark).filter(is_nearer);
        let mut cursor = bookmark.unwrap_or_else(|| checkpoint.clone());
        while cursor.index() < index {
            self.advance(&mut cursor);
        }
        cursor
    }

    /// Moves a cursor that is behind the head one move on.
    pub fn advance(&self, cursor: &mut Cursor<G::State>) {
        cursor.play(&self.game, &self.decisions[cursor.index()]);
        while self.game.next(&cursor.state) == Next::World {
            self.chances[cursor.chances].apply(&self.game, &mut cursor.state);
            cursor.chances += 1;
        }
    }

    /// Large states are kept less often, so checkpoints cost at most about four bytes a move.
    #[inline]
    fn checkpoint_interval(&self) -> usize {
        (self.game.state_bytes() / 4).next_power_of_two().max(256)
    }

    /// The memory held, roughly.
    pub fn bytes(&self) -> usize {
        size_of_val(self.decisions.as_slice())
            + self.head.move_bytes
            + size_of_val(self.chances.as_slice())
            + (self.checkpoints.len() + 3) * self.game.state_bytes()
    }
}

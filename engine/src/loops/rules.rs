//! Finding a repeat, and the two ways in which one draws.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::hash::{DefaultHasher, Hasher};

use super::resolve::{Proof, Refusal, admit};
use super::{Repeats, resolve};
use crate::game::{Chance, Ending, Next, Rules};
use crate::prose::counted;
use crate::protocol::{Loop, LoopKind, LoopPhase, Named, Number, RealtimeControls};
use crate::rng::{Rng, WorldRng};
use crate::worker::{Interrupted, Worker};

/// The most moves that a repeat may span. It bounds a state's size.
const LONGEST_SPAN: usize = 1000;

#[derive(Clone)]
pub struct Looping<G> {
    pub game: G,
    /// Whether loops draw, or are only reported.
    pub ends: bool,
    pub checks: &'static [Named],
}

#[derive(Clone, PartialEq)]
pub enum Move<M> {
    Own(M),
    Loop(usize),
}

impl<M> Move<M> {
    pub fn own(&self) -> Option<&M> {
        if let Self::Own(own) = self { Some(own) } else { None }
    }
}

#[derive(Clone)]
pub struct State<S> {
    own: S,
    /// The keys of this position and those before it, newest first.
    trail: VecDeque<u64>,
    /// Where the latest run of moves with no alternative began, and how many it has.
    forced: Option<(Box<S>, usize)>,
    repeat: Option<Loop>,
    is_drawn: bool,
}

#[derive(Clone)]
pub struct View<V> {
    pub own: V,
    pub repeat: Option<Loop>,
}

impl<G: Repeats> Looping<G> {
    pub fn begin(&self, own: G::State) -> State<G::State> {
        let trail = VecDeque::new();
        let mut state = State { own, trail, forced: None, repeat: None, is_drawn: false };
        self.detect(&mut state);
        state
    }

    /// The loop that `loop <count>` would end, or why there is none.
    pub fn admit(&self, view: &View<G::View>, count: usize) -> Result<Loop, Refusal> {
        let found = view.repeat.filter(|_| self.ends);
        // Only the seat to move is ever asked for a move, and that seat is the resolver.
        admit(found, found.map_or(0, |found| found.resolver), count)
    }

    pub fn awaits_count(&self, view: &View<G::View>) -> bool {
        self.admit(view, 0).is_ok()
    }

    /// The move of an agent that would otherwise play `own`.
    pub fn choose(&self, view: &View<G::View>, own: impl FnOnce() -> G::Move) -> Move<G::Move> {
        if self.awaits_count(view) { Move::Loop(0) } else { Move::Own(own()) }
    }

    fn mover(&self, own: &G::State) -> Option<usize> {
        if let Next::Seat(seat) = self.game.next(own) { Some(seat) } else { None }
    }

    fn key(&self, own: &G::State) -> u64 {
        let mut hasher = DefaultHasher::new();
        hasher.write_usize(self.mover(own).unwrap_or_default());
        self.game.identify(own, &mut hasher);
        hasher.finish()
    }

    fn only_move(&self, own: &G::State) -> Option<G::Move> {
        self.game.only_move(&self.game.view(own, self.mover(own)))
    }

    /// Adds the position to the trail, and compares it with the rest.
    fn detect(&self, state: &mut State<G::State>) {
        state.repeat = None;
        let Some(resolver) = self.mover(&state.own) else { return };
        state.trail.truncate(LONGEST_SPAN);
        state.trail.push_front(self.key(&state.own));
        let spans = Vec::from_iter(state.spans().take(2));
        let Some(&cycle) = spans.first() else { return };
        let is_forced = state.forced.as_ref().is_some_and(|&(_, moves)| moves >= cycle);
        let kind = if is_forced { LoopKind::Mandatory } else { LoopKind::Optional };
        state.repeat = Some(Loop { kind, phase: LoopPhase::Detected, resolver, iterations: 0 });
        state.is_drawn = self.ends && !is_forced && spans.len() == 2;
    }

    /// Plays the cycle again from where it first ran, and gives the keys of its two ends.
    fn replay_cycle(&self, state: &State<G::State>) -> Option<[u64; 2]> {
        let ((mut own, moves), cycle) = (state.forced.clone()?, state.spans().next()?);
        let mut key_after = |moves: usize| {
            for _ in 0..moves {
                let forced = self.only_move(&own)?;
                self.game.play(&mut own, &forced);
            }
            Some(self.key(&own))
        };
        Some([key_after(moves - cycle)?, key_after(cycle)?])
    }

    /// The rules are deterministic, so one replay vouches for every iteration from that position.
    fn resolved(&self, state: &State<G::State>, count: usize) -> Result<Loop, Refusal> {
        let (seat, [from, to]) =
            self.mover(&state.own).zip(self.replay_cycle(state)).ok_or(Refusal::NoLoop)?;
        let mut witness = vec![from];
        witness.resize(count + 1, to);
        let now = self.key(&state.own);
        let proof = Proof { before: now, after: now, count, witness: &witness };
        resolve(state.repeat, seat, proof, |&before, &after| [before, after] == [from, to])
    }
}

impl<S> State<S> {
    /// How many moves ago this position came up before, latest first.
    fn spans(&self) -> impl Iterator<Item = usize> {
        (1..self.trail.len()).filter(|&ago| self.trail[ago] == self.trail[0])
    }
}

impl<G: Repeats> Rules for Looping<G> {
    type State = State<G::State>;
    type View = View<G::View>;
    type Move = Move<G::Move>;
    type Chance = Drawn<G::Chance>;

    fn players(&self) -> &[&'static str] {
        self.game.players()
    }

    fn start(&self) -> Self::State {
        self.begin(self.game.start())
    }

    fn next(&self, state: &Self::State) -> Next {
        if state.is_drawn { Next::Over } else { self.game.next(&state.own) }
    }

    fn view<'s>(&self, state: &'s Self::State, viewer: Option<usize>) -> Cow<'s, Self::View> {
        let own = self.game.view(&state.own, viewer).into_owned();
        Cow::Owned(View { own, repeat: state.repeat })
    }

    fn legal_moves(&self, view: &Self::View, moves: &mut Vec<Self::Move>) {
        if self.awaits_count(view) {
            moves.push(Move::Loop(0));
        } else {
            moves.extend(self.game.move_list(&view.own).into_iter().map(Move::Own));
        }
    }

    fn is_legal(&self, view: &Self::View, candidate: &Self::Move) -> bool {
        match candidate {
            Move::Own(own) => !self.awaits_count(view) && self.game.is_legal(&view.own, own),
            Move::Loop(count) => self.admit(view, *count).is_ok(),
        }
    }

    fn as_listed(&self, named: &Self::Move) -> Self::Move {
        match named {
            Move::Own(own) => Move::Own(self.game.as_listed(own)),
            Move::Loop(_) => Move::Loop(0),
        }
    }

    fn random_move(&self, view: &Self::View, rng: &mut Rng) -> Self::Move {
        self.choose(view, || self.game.random_move(&view.own, rng))
    }

    fn play(&self, state: &mut Self::State, played: &Self::Move) {
        match played {
            Move::Own(own) => {
                let run = state.forced.take();
                state.forced = self.only_move(&state.own).map(|_| {
                    let (start, moves) = run.unwrap_or_else(|| (Box::new(state.own.clone()), 0));
                    (start, moves + 1)
                });
                self.game.play(&mut state.own, own);
                self.detect(state);
            }
            Move::Loop(count) => {
                let ended = self.resolved(state, *count).expect("the cycle leads back here");
                (state.repeat, state.is_drawn) = (Some(ended), true);
            }
        }
    }

    fn ending(&self, state: &Self::State) -> Ending {
        let reason = match state.repeat {
            None => return self.game.ending(&state.own),
            Some(Loop { kind: LoopKind::Optional, .. }) => {
                "a draw, as a loop has brought up the same position for the third time".into()
            }
            Some(Loop { iterations, .. }) => {
                let iterations = counted(iterations, "iteration");
                format!("a draw, after {iterations} of a loop that nobody can leave").into()
            }
        };
        Ending { winner: None, reason, placings: Vec::new() }
    }

    fn scores(&self, view: &Self::View) -> Vec<Number> {
        self.game.scores(&view.own)
    }

    fn controls(&self) -> Option<RealtimeControls> {
        self.game.controls()
    }

    fn state_bytes(&self) -> usize {
        self.game.state_bytes() + LONGEST_SPAN * size_of::<u64>()
    }

    fn move_bytes(&self, named: &Self::Move) -> usize {
        named.own().map_or(0, |own| self.game.move_bytes(own))
    }
}

/// An outcome of the wrapped game's chance.
#[derive(Clone)]
pub struct Drawn<C>(C);

impl<G: Repeats> Chance<Looping<G>> for Drawn<G::Chance> {
    fn draw(
        looping: &Looping<G>,
        state: &State<G::State>,
        mode: &str,
        rng: &mut WorldRng,
        worker: &mut Worker,
    ) -> Result<Self, Interrupted> {
        G::Chance::draw(&looping.game, &state.own, mode, rng, worker).map(Self)
    }

    /// The world's generator is part of a position and never goes back, so the trail starts anew.
    fn apply(&self, looping: &Looping<G>, state: &mut State<G::State>) {
        self.0.apply(&looping.game, &mut state.own);
        state.trail.clear();
        state.forced = None;
        looping.detect(state);
    }

    fn write(&self, looping: &Looping<G>, state: &State<G::State>) -> String {
        self.0.write(&looping.game, &state.own)
    }

    fn read(looping: &Looping<G>, state: &State<G::State>, text: &str) -> Option<Self> {
        G::Chance::read(&looping.game, &state.own, text).map(Self)
    }
}

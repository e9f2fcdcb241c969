//! The rules: states, moves and chance. Searches and comparisons run on these alone, so only the
//! end of a game may allocate or format.

use std::borrow::Cow;

use crate::protocol::{Number, RealtimeControls, Text};
use crate::rng::{Rng, WorldRng};
use crate::worker::{Interrupted, Worker};

/// Who acts on a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Next {
    Seat(usize),
    World,
    Over,
}

/// How a finished game ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ending {
    pub winner: Option<usize>,
    pub reason: Text,
    /// Each seat's place from 1, if the game ranks its players.
    pub placings: Vec<usize>,
}

/// A game's rules. The value holds its settings and is cloned for each match, so large tables
/// belong behind an `Arc`.
pub trait Rules: Clone + Send + Sync + 'static {
    /// The whole truth about a position.
    type State: Clone + Send;
    /// What one viewer knows of it; the state itself when nothing is hidden.
    type View: Clone;
    /// Any move that the notation can name, legal or not.
    type Move: Clone + PartialEq + Send;
    /// The outcome of a chance event, or [`NoChance`].
    type Chance: Chance<Self>;

    /// The sides' names, by seat.
    fn players(&self) -> &[&'static str];

    fn start(&self) -> Self::State;

    fn next(&self, state: &Self::State) -> Next;

    /// What the seat `viewer` knows, or with `None` a spectator.
    fn view<'s>(&self, state: &'s Self::State, viewer: Option<usize>) -> Cow<'s, Self::View>;

    /// Appends the mover's moves. There is at least one whenever a seat is next.
    fn legal_moves(&self, view: &Self::View, moves: &mut Vec<Self::Move>);

    fn is_legal(&self, view: &Self::View, candidate: &Self::Move) -> bool {
        self.move_list(view).contains(candidate)
    }

    /// The form that [`Self::legal_moves`] gives to a move, where several forms have one effect.
    fn as_listed(&self, named: &Self::Move) -> Self::Move {
        named.clone()
    }

    /// Each legal move with equal probability. Override it if that can be done without the list.
    fn random_move(&self, view: &Self::View, rng: &mut Rng) -> Self::Move {
        rng.pick(&self.move_list(view)).clone()
    }

    /// Plays a legal move.
    fn play(&self, state: &mut Self::State, played: &Self::Move);

    /// Called only when the game is over.
    fn ending(&self, state: &Self::State) -> Ending;

    /// By seat, if the game keeps score.
    fn scores(&self, _view: &Self::View) -> Vec<Number> {
        Vec::new()
    }

    /// The tick and the keys, if the game is played in real time.
    fn controls(&self) -> Option<RealtimeControls> {
        None
    }

    /// The memory that one state holds, with what it has on the heap.
    fn state_bytes(&self) -> usize {
        size_of::<Self::State>()
    }

    /// What a move holds on the heap, where its sender can choose its size.
    fn move_bytes(&self, _named: &Self::Move) -> usize {
        0
    }

    /// The legal moves in a new list.
    fn move_list(&self, view: &Self::View) -> Vec<Self::Move> {
        let mut moves = Vec::with_capacity(16);
        self.legal_moves(view, &mut moves);
        moves
    }
}

/// The outcome of a chance event. It is logged, so a game is replayed without its world.
pub trait Chance<G: Rules>: Clone + Send {
    /// Decides the event that is next in `state`, as the world called `mode` would.
    fn draw(
        game: &G,
        state: &G::State,
        mode: &str,
        rng: &mut WorldRng,
        worker: &mut Worker,
    ) -> Result<Self, Interrupted>;

    fn apply(&self, game: &G, state: &mut G::State);

    /// Short text for the event that is next in `state`. Stored games hold it, so [`Self::read`]
    /// must go on reading all that any release wrote.
    fn write(&self, game: &G, state: &G::State) -> String;

    /// The outcome that `text` names, unless it is none or could not happen next in `state`.
    fn read(game: &G, state: &G::State, text: &str) -> Option<Self>;
}

/// The chance of a game in which the world is never next.
#[derive(Clone, Copy, Debug)]
pub enum NoChance {}

impl<G: Rules> Chance<G> for NoChance {
    fn draw(
        _: &G,
        _: &G::State,
        _: &str,
        _: &mut WorldRng,
        _: &mut Worker,
    ) -> Result<Self, Interrupted> {
        unreachable!("the world is next in a game without chance")
    }

    fn apply(&self, _: &G, _: &mut G::State) {
        match *self {}
    }

    fn write(&self, _: &G, _: &G::State) -> String {
        match *self {}
    }

    fn read(_: &G, _: &G::State, _: &str) -> Option<Self> {
        None
    }
}

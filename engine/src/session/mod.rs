//! A match with its seats, behind an interface that is the same for every game.

mod analysis;
mod delta;
mod frames;
mod panel;
mod pending;
mod review;
mod seated;
mod standpoint;
mod tensor;

pub use delta::DeltaBase;
pub use pending::{LoggedMove, Mover, PendingMove};
pub(crate) use seated::start;
pub use tensor::Sight;

use crate::agent::Agent;
use crate::game::{Finding, Inquiry, Question};
use crate::protocol::{
    Analysis, Counters, Error, Frame, Limits, Outcome, PieceSelection, Point, Scalar, SessionInfo,
    SessionSpec, Space, Text, Turn, Verdict, View,
};
use crate::setup::{self, Registry};
use crate::worker::{Interrupted, Worker};

/// Why a call did nothing.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error(transparent)]
    Refused(#[from] Error),
    #[error(transparent)]
    Interrupted(#[from] Interrupted),
}

/// Who has to act before the game goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Waiting {
    Agent,
    Person,
    /// The game is over or cut off.
    Nobody,
}

/// Whose knowledge a session's frames, turns and answers keep to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Viewer {
    /// One client for all the seats: the person to move, else the first person, else a spectator.
    Client,
    /// This seat, or with `None` a spectator.
    Reader(Option<usize>),
}

/// A move that was played, in the notation that the legal moves and an analysis give it.
#[derive(Clone, Debug)]
pub struct Played {
    pub seat: usize,
    pub notation: Text,
    pub proposal: Option<Text>,
    pub verdict: Option<Verdict>,
}

/// A session's moves, summed up.
#[derive(Clone, Debug)]
pub struct Summary {
    /// The same on every machine.
    pub moves_hash: u64,
    /// Whether the seed has had a say, through an agent or the world.
    pub drew_randomness: bool,
    /// By seat, as is `lapses`.
    pub overrides: Vec<usize>,
    pub lapses: Vec<usize>,
}

/// A session. A call that fails or is interrupted leaves it as it was.
///
/// An `index` counts moves, and may not be greater than [`Session::index`].
pub trait Session: Send {
    fn info(&self) -> SessionInfo;

    fn info_in(&self, view: View) -> SessionInfo {
        SessionInfo { space: (view == View::Tensor).then(|| self.space()).flatten(), ..self.info() }
    }

    /// `None` if the game has no tensor view.
    fn space(&self) -> Option<Space>;

    fn seats(&self) -> usize;

    fn counters(&self) -> Counters;

    /// The number of moves played.
    fn index(&self) -> usize {
        self.counters().moves
    }

    fn waiting(&self) -> Waiting;

    /// The seat to move, unless the game is over or cut off.
    fn mover(&self) -> Option<usize>;

    fn view_as(&mut self, viewer: Viewer);

    fn seat_agent(&mut self, seat: usize, agent: Agent);

    fn duplicate(&self) -> Box<dyn Session>;

    fn outcome(&self) -> Outcome {
        self.outcome_at(self.index())
    }

    fn outcome_at(&self, index: usize) -> Outcome;

    /// Plays up to `plies` random moves, as if the spec had given them, but none that ends the game.
    fn play_opening(&mut self, plies: usize, worker: &mut Worker) -> Result<(), Interrupted>;

    /// Every move's notation.
    fn moves(&self) -> Vec<String> {
        self.moves_from(0)
    }

    fn moves_from(&self, index: usize) -> Vec<String>;

    /// The moves that the spec gave and that still stand, and who chose each of the rest.
    fn given_moves_and_log(&self) -> (Vec<String>, Box<dyn Iterator<Item = Mover> + '_>);

    /// The text of every chance outcome so far. `spec` is what the session was opened with.
    fn chances(&self, spec: &SessionSpec) -> Result<Vec<String>, Error>;

    /// The notation of the move that `text` names for the seat to move.
    fn read_move(&self, text: &str, must_be_legal: bool) -> Result<Text, Error>;

    /// # Panics
    /// If no seat is to move.
    fn first_legal_move(&self) -> Text;

    /// The move that was played at `index`.
    fn played(&self, index: usize) -> Played;

    fn summary(&self) -> Summary;

    /// Lets agents play up to `count` moves. Those played before an interruption stay.
    fn step(&mut self, count: usize, worker: &mut Worker) -> Result<(), Interrupted>;

    /// Plays a person's move, or in a guarded seat proposes it.
    fn submit(&mut self, notation: &str, worker: &mut Worker) -> Result<(), Failure>;

    /// The same for a legal move's number in the tensor view.
    fn submit_action(&mut self, action: usize, worker: &mut Worker) -> Result<(), Failure>;

    /// The next move, to be chosen anywhere and then given to [`Self::recall`].
    fn pending(&self, mover: Mover) -> Result<Box<dyn PendingMove>, Error>;

    /// Plays a move just as it was logged.
    fn recall(&mut self, logged: &LoggedMove) -> Result<(), Error>;

    /// Takes back the moves after the first `index`.
    fn rewind(&mut self, index: usize);

    /// The frame at `index`, which is the same whenever it is asked for.
    fn frame(&mut self, index: usize, worker: &mut Worker) -> Result<Frame, Interrupted>;

    fn turn(&self, index: usize, view: View, worker: &mut Worker) -> Result<Turn, Interrupted>;

    /// For a caller who can wait.
    fn lean_turn(&self, index: usize) -> Turn {
        self.turn(index, View::Lean, &mut Worker::patient()).expect("nothing interrupts it")
    }

    /// Overwrites `sight` with the position from the side of the person in `seat`, or the viewer's.
    fn observe(&self, seat: Option<usize>, sight: &mut Sight) -> Result<(), Error>;

    /// Appends what each seat has earned so far. A reward is a change in that.
    fn add_payoffs(&self, payoffs: &mut Vec<f64>);

    /// The position text at `index`.
    fn position(&self, index: usize) -> String;

    fn select(
        &self,
        piece: Point,
        index: Option<usize>,
        worker: &mut Worker,
    ) -> Result<PieceSelection, Failure>;

    /// Gives ever better analyses of position `index` to `report`, or none if the game is over there.
    fn analyse(
        &self,
        index: usize,
        inquiry: Inquiry,
        worker: &mut Worker,
        report: &mut dyn FnMut(Analysis),
    ) -> Result<(), Interrupted>;

    /// Answers a request that only some games know, from what the viewer may know now.
    fn answer(&self, question: Question, worker: &mut Worker) -> Result<Finding, Failure>;

    /// The number of ways to play exactly `depth` more moves.
    fn perft(&self, depth: usize, worker: &mut Worker) -> Result<u64, Failure>;

    /// The memory held, roughly.
    fn bytes(&self) -> usize;
}

/// Checks a spec and starts its session.
pub fn open(
    registry: Registry,
    spec: &SessionSpec,
    limits: &Limits,
    worker: &mut Worker,
) -> Result<Box<dyn Session>, Failure> {
    // A rule may be a document, of which a few lines can lay out thousands of places.
    const WORK_PER_BYTE: u64 = 16;
    let length = |value: &Scalar| if let Scalar::Text(text) = value { text.len() } else { 0 };
    worker
        .spend(WORK_PER_BYTE * spec.rules.values().flatten().map(length).sum::<usize>() as u64)?;
    let (game, setup) = setup::resolve(registry, spec, limits)?;
    game.open(setup, spec, worker)
}

//! The rules: placing or steering a piece, holding it, and the ways that a game ends.

use std::borrow::Cow;
use std::sync::Arc;

use super::falling::{Falling, Key, Pace, TOP_LEVEL};
use super::field::{Colours, Field, WIDTH};
use super::notation;
use super::piece::{Kind, Piece, Turn};
use super::reach::Reach;
use super::scoring::{Clear, Landing, Spin, Stack};
use super::supply::{Action, Contract, Refusal, Sight, Supply};
use super::worlds::Deal;
use crate::game::{Ending, Next, Rules};
use crate::protocol::{Number, RealtimeControls};
use crate::world::Mix;

#[derive(Clone, Debug)]
pub struct Tetris {
    pub(super) contract: Arc<Contract>,
    pub(super) world: Mix,
    /// The lines that win.
    pub(super) goal: Option<u32>,
    pub(super) first_level: u32,
    /// In ticks. Only a game in real time has one.
    pub(super) lock_delay: Option<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// Puts the active piece in a resting place, named by its plain facing.
    Place(Piece),
    /// Turns a hidden piece where it enters, shifts it towards column `x`, and drops it.
    Blind {
        facing: u8,
        x: i8,
    },
    Press(Key),
    Hold,
    /// Refills the previews, where they wait to be asked.
    Reveal,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum End {
    Goal,
    OutOfPieces,
    BlockOut,
    LockOut,
}

/// What the player knows.
#[derive(Clone, Debug, Default)]
pub struct View {
    pub(super) stack: Stack,
    pub(super) colours: Colours,
    pub(super) score: u64,
    pub(super) locked: u64,
    /// The active piece, if it is shown.
    pub(super) falling: Option<Falling>,
    pub(super) sight: Sight,
    /// What the last move locked.
    pub(super) last: Option<Clear>,
    pub(super) end: Option<End>,
}

#[derive(Clone, Debug)]
pub struct State {
    pub(super) view: View,
    pub(super) supply: Supply,
    /// What the supply is to do once the world has dealt it a piece.
    pub(super) pending: Option<Action>,
}

/// Where [`Move::Blind`] lands a piece of this kind, if it can enter.
pub(super) fn blind_landing(field: &Field, kind: Kind, facing: u8, x: i8) -> Option<Landing> {
    let mut piece = Some(Piece::entering(kind)).filter(|&piece| field.fits(piece))?;
    let (turn, turns) =
        if facing == 3 { (Turn::Anticlockwise, 1) } else { (Turn::Clockwise, facing) };
    for _ in 0..turns {
        piece = field.turned(piece, turn).map_or(piece, |(_, turned)| turned);
    }
    let step = ((x - piece.x).signum(), 0);
    while piece.x != x && field.fits(piece.moved(step)) {
        piece = piece.moved(step);
    }
    Some(Landing { piece: field.dropped(piece), spin: Spin::None })
}

impl Tetris {
    pub(super) fn is_real_time(&self) -> bool {
        self.lock_delay.is_some()
    }

    /// Whether the active piece is hidden.
    pub(super) fn is_blind(&self) -> bool {
        !self.contract.see.active
    }

    pub(super) fn level(&self, stack: &Stack) -> u32 {
        (1 + stack.lines / 10).clamp(self.first_level, TOP_LEVEL)
    }

    /// `None` unless the game is in real time.
    pub(super) fn pace(&self, stack: &Stack) -> Option<Pace> {
        self.lock_delay.map(|delay| Pace::new(self.level(stack), delay))
    }

    pub(super) fn is_won(&self, stack: &Stack) -> bool {
        self.goal.is_some_and(|goal| stack.lines >= goal)
    }

    /// The piece as a move locks it, if the move does and that can be told beforehand.
    pub(super) fn landing_of(&self, view: &View, named: Move) -> Option<Piece> {
        let key = match named {
            Move::Place(piece) => return Some(piece),
            Move::Press(key) => key,
            Move::Reveal => Key::Wait,
            Move::Blind { .. } | Move::Hold => return None,
        };
        let tick = view.falling?.tick(&view.stack.field, key, self.pace(&view.stack)?);
        tick.landing.map(|landing| landing.piece)
    }

    /// The first state with this stack and supply.
    pub(super) fn begin(&self, view: View, supply: Supply) -> State {
        let pending = supply.active().is_none().then_some(Action::Lock);
        let mut state = State { view, supply, pending };
        if pending.is_none() {
            self.enter(&mut state);
        }
        self.settle(&mut state);
        state
    }

    /// Carries out what is pending if the supply can, and brings the view up to date.
    pub(super) fn settle(&self, state: &mut State) {
        if let Some(action) = state.pending.take() {
            match state.supply.act(&self.contract, action) {
                Ok(()) => self.enter(state),
                Err(Refusal::NeedsSupply) => state.pending = Some(action),
                Err(_) => state.view.end = Some(End::OutOfPieces),
            }
        }
        if self.next(state) != Next::World {
            state.supply.show(&self.contract, &mut state.view.sight);
        }
    }

    fn enter(&self, State { view, supply, .. }: &mut State) {
        let piece = Piece::entering(supply.active().expect("a piece was just taken").kind);
        view.falling = (!self.is_blind()).then(|| Falling::new(piece));
        if !view.stack.field.fits(piece) {
            view.end = Some(End::BlockOut);
        }
    }

    fn lock(&self, state: &mut State, landing: Landing) {
        let view = &mut state.view;
        let level = self.level(&view.stack);
        let clear = view.stack.lock(landing);
        for cell in landing.piece.cells() {
            view.colours.paint(cell, landing.piece.kind);
        }
        view.colours.remove(clear.rows);
        view.score += u64::from(clear.points * level);
        view.locked += 1;
        (view.falling, view.last) = (None, Some(clear));
        state.supply.expose_active(&mut view.sight);
        if landing.locks_out() {
            view.end = Some(End::LockOut);
        } else if self.is_won(&view.stack) {
            view.end = Some(End::Goal);
        } else {
            state.pending = Some(Action::Lock);
        }
    }

    fn press(&self, state: &mut State, key: Key) {
        let view = &mut state.view;
        let (Some(falling), Some(pace)) = (&mut view.falling, self.pace(&view.stack)) else {
            return;
        };
        let tick = falling.tick(&view.stack.field, key, pace);
        view.score += u64::from(tick.points);
        if let Some(landing) = tick.landing {
            self.lock(state, landing);
        }
    }
}

impl Rules for Tetris {
    type State = State;
    type View = View;
    type Move = Move;
    type Chance = Deal;

    fn players(&self) -> &[&'static str] {
        &["Player"]
    }

    fn start(&self) -> State {
        self.begin(View::default(), Supply::new(&self.contract))
    }

    fn next(&self, state: &State) -> Next {
        if state.view.end.is_some() {
            Next::Over
        } else if state.pending.is_some() || state.supply.lacks_previews(&self.contract) {
            Next::World
        } else {
            Next::Seat(0)
        }
    }

    fn view<'s>(&self, state: &'s State, _: Option<usize>) -> Cow<'s, View> {
        Cow::Borrowed(&state.view)
    }

    fn legal_moves(&self, view: &View, moves: &mut Vec<Move>) {
        match view.falling {
            _ if self.is_real_time() => moves.extend(Key::ALL.map(Move::Press)),
            Some(Falling { piece, .. }) => {
                Reach::new(&view.stack.field, piece.kind).each(|at| moves.push(Move::Place(at)));
            }
            None => {
                let columns = |facing| (0..WIDTH as i8).map(move |x| Move::Blind { facing, x });
                moves.extend((0..4).flat_map(columns));
            }
        }
        moves.extend([Move::Hold, Move::Reveal].iter().filter(|other| self.is_legal(view, other)));
    }

    fn is_legal(&self, view: &View, candidate: &Move) -> bool {
        match *candidate {
            Move::Place(piece) => {
                !self.is_real_time()
                    && view.falling.is_some_and(|active| active.piece.kind == piece.kind)
                    && Reach::new(&view.stack.field, piece.kind).can_rest(piece)
            }
            Move::Blind { .. } => self.is_blind(),
            Move::Press(_) => self.is_real_time(),
            Move::Hold => view.sight.hold_refusal.is_none(),
            Move::Reveal => view.sight.can_reveal,
        }
    }

    fn play(&self, state: &mut State, played: &Move) {
        state.view.last = None;
        let field = state.view.stack.field;
        match *played {
            Move::Place(piece) if Spin::of(&field, piece, 0) == Spin::None => {
                self.lock(state, Landing { piece, spin: Spin::None });
            }
            Move::Place(piece) => self.lock(state, Reach::new(&field, piece.kind).landing(piece)),
            Move::Blind { facing, x } => {
                let active = state.supply.active();
                let landing = active.and_then(|token| blind_landing(&field, token.kind, facing, x));
                self.lock(state, landing.expect("the active piece has entered"));
            }
            Move::Press(key) => self.press(state, key),
            Move::Hold => state.pending = Some(Action::Hold),
            Move::Reveal => {
                state.supply.reveal();
                self.press(state, Key::Wait);
            }
        }
        self.settle(state);
    }

    fn ending(&self, State { view, .. }: &State) -> Ending {
        let reason = match view.end {
            Some(End::Goal) => "reached the goal",
            Some(End::OutOfPieces) => "the supply ended",
            Some(End::BlockOut) => "block out: the next piece had no room to enter",
            _ => "lock out: a piece locked above the skyline",
        };
        let winner = (view.end == Some(End::Goal)).then_some(0);
        Ending { winner, reason: reason.into(), placings: Vec::new() }
    }

    fn scores(&self, view: &View) -> Vec<Number> {
        vec![Number::new(view.score as f64)]
    }

    fn controls(&self) -> Option<RealtimeControls> {
        self.is_real_time().then(|| notation::controls(&self.contract))
    }

    fn state_bytes(&self) -> usize {
        size_of::<State>() + Supply::heap_bytes(&self.contract)
    }
}

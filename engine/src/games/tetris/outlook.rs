//! Looking ahead from a view: the pieces that may come, and what playing them leads to.

use arrayvec::ArrayVec;

use super::evaluation::Style;
use super::falling::{Falling, Key, Route};
use super::field::WIDTH;
use super::piece::{Kind, Kinds, Piece};
use super::reach::Reach;
use super::rules::{Move, Tetris, View, blind_landing};
use super::scoring::{Landing, Stack};
use super::supply::Slot;

/// The most previews that are drawn, and that the gate and the agents use.
pub const PREVIEWS_USED: usize = 7;
/// The most pieces that any look ahead knows.
pub const LONGEST_QUEUE: usize = 13;

/// A moment at which a piece is about to enter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Stage {
    pub stack: Stack,
    pub held: Slot,
    /// The pieces that have been locked or put in the empty slot since the view. It is also the
    /// place in the queue of the one about to enter.
    pub played: u8,
}

/// A stage that a lock led to, with what a style thinks of that lock and of the stack.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub stage: Stage,
    pub reward: i32,
    pub promise: i32,
}

impl Step {
    pub fn merit(&self) -> i32 {
        self.reward + self.promise
    }
}

pub struct Outlook<'a> {
    pub game: &'a Tetris,
    view: &'a View,
    pub style: Style,
    /// What the active piece may be.
    pub active: Kinds,
    pub held: Slot,
    /// The pieces known to follow it.
    pub queue: ArrayVec<Kind, LONGEST_QUEUE>,
    /// What the piece after those may be.
    beyond: Kinds,
}

impl<'a> Outlook<'a> {
    pub fn new(game: &'a Tetris, view: &'a View, style: Style) -> Self {
        let (sight, hostile) = (&view.sight, game.hostile_kinds());
        let beyond = match sight.previews.get(PREVIEWS_USED) {
            Some(&kind) => Kinds::only(kind),
            None => hostile.unwrap_or_else(|| game.contract.kinds_after(sight)),
        };
        let any = || hostile.unwrap_or_else(|| game.contract.kinds());
        // A piece that came out of the slot may have been declared there, of any kind.
        let unknown = || if sight.used { Kinds::ALL } else { any() };
        let active = sight.active.map_or_else(unknown, Kinds::only);
        let queue = sight.previews.iter().copied().take(PREVIEWS_USED).collect();
        Self { game, view, style, active, held: sight.held, queue, beyond }
    }

    /// The known piece that enters at a stage after the first.
    #[inline]
    pub fn known(&self, stage: &Stage) -> Option<Kind> {
        self.queue.get(usize::from(stage.played) - 1).copied()
    }

    /// What may enter at a stage after the first.
    pub fn entering(&self, stage: &Stage) -> Kinds {
        self.known(stage).map_or(self.beyond, Kinds::only)
    }

    /// Whether the game has ended there with no top-out.
    #[inline]
    pub fn is_finished(&self, stage: &Stage) -> bool {
        self.game.is_won(&stage.stack)
            || self.view.sight.remaining.is_some_and(|left| usize::from(stage.played) > left)
    }

    pub fn now(&self) -> Stage {
        Stage { stack: self.view.stack, held: self.held, played: 0 }
    }

    /// The step that a landing makes, unless it locks out.
    #[inline]
    pub fn step(&self, from: &Stage, landing: Landing) -> Option<Step> {
        if landing.locks_out() {
            return None;
        }
        let mut stage = Stage { played: from.played + 1, ..*from };
        let reward = self.style.reward(&stage.stack.lock(landing));
        Some(Step { stage, reward, promise: self.style.rate(&stage.stack) })
    }

    /// Visits each step that steering a falling piece can make: in real time, by its routes.
    #[inline]
    fn steer(&self, from: &Stage, falling: Falling, visit: &mut impl FnMut(Step)) {
        let mut land = |landing| self.step(from, landing).into_iter().for_each(&mut *visit);
        let field = &from.stack.field;
        let Some(pace) = self.game.pace(&from.stack) else {
            let reach = Reach::new(field, falling.piece.kind);
            return reach.each(|piece| land(reach.landing(piece)));
        };
        let mut found = [[[0_u32; WIDTH]; 4]; 3];
        falling.routes(field, pace, &mut |Route { landing, .. }| {
            let Piece { facing, x, y, .. } = landing.piece.plain();
            let rows = &mut found[landing.spin as usize][usize::from(facing)][x as usize];
            if std::mem::replace(rows, *rows | 1 << y) >> y & 1 == 0 {
                land(landing);
            }
        });
    }

    /// The steps of a piece that enters now.
    #[inline]
    fn enter(&self, from: &Stage, kind: Kind, visit: &mut impl FnMut(Step)) {
        let piece = Piece::entering(kind);
        if from.stack.field.fits(piece) {
            self.steer(from, Falling::new(piece), visit);
        }
    }

    fn stored(&self, kind: Kind) -> Slot {
        if self.game.contract.forgets_held() { Slot::Unknown } else { Slot::Known(kind) }
    }

    /// Visits the steps of a whole turn with this piece, those after a swap with a known one too.
    /// They never depend on the previews, so a later look at the same turn finds the same steps.
    #[inline]
    pub fn turn(&self, from: &Stage, kind: Kind, visit: &mut impl FnMut(Step)) {
        self.enter(from, kind, visit);
        if let Slot::Known(held) = from.held
            && held != kind
            && self.game.contract.may_hold(kind)
            && from.stack.field.fits(Piece::entering(kind))
        {
            self.enter(&Stage { held: self.stored(kind), ..*from }, held, visit);
        }
    }

    /// The routes of the piece that is falling, the shortest first. Only real time has any.
    pub fn routes(&self) -> Vec<Route> {
        let (mut routes, stack) = (Vec::new(), &self.view.stack);
        if let Some((falling, pace)) = self.view.falling.zip(self.game.pace(stack)) {
            falling.routes(&stack.field, pace, &mut |route| routes.push(route));
        }
        routes.sort_by_key(|route| route.ticks);
        routes
    }

    /// The moves that commit to one landing of the visible active piece, each with that landing. In
    /// real time such a move is the first key of the shortest route.
    pub fn aims(&self) -> Vec<(Move, Landing)> {
        let mut aims = Vec::with_capacity(48);
        if self.game.is_real_time() {
            aims.extend(
                self.routes().iter().map(|route| (Move::Press(route.first), route.landing)),
            );
            // An order that does not change as the piece moves keeps an agent to its choice.
            aims.sort_by_key(|(_, landing)| (landing.piece.plain(), landing.spin));
            aims.dedup_by_key(|(_, landing)| (landing.piece.plain(), landing.spin));
        } else if let Some(falling) = self.view.falling {
            let reach = Reach::new(&self.view.stack.field, falling.piece.kind);
            reach.each(|piece| aims.push((Move::Place(piece), reach.landing(piece))));
        }
        aims
    }

    /// The steps of a piece that enters and is played without a swap. A hidden one is dropped as it
    /// is, since no choice could depend on its kind.
    fn first_steps(&self, from: &Stage, kind: Kind) -> Vec<Step> {
        let mut steps = Vec::new();
        if self.game.is_blind() {
            let landing = blind_landing(&from.stack.field, kind, 0, Piece::entering(Kind::I).x);
            steps.extend(landing.and_then(|landing| self.step(from, landing)));
        } else {
            self.enter(from, kind, &mut |step| steps.push(step));
        }
        steps
    }

    /// What a legal move leads to: for each way that the unknown may turn out, the steps among
    /// which the player can then choose.
    pub fn sequels(&self, played: Move) -> Vec<Vec<Step>> {
        let (now, field) = (self.now(), &self.view.stack.field);
        let only = |landing: Option<Landing>| {
            Vec::from_iter(landing.and_then(|landing| self.step(&now, landing)))
        };
        let active = self.active.iter();
        match (played, self.view.falling.zip(self.game.pace(&now.stack))) {
            (Move::Hold, _) => {
                let stored = self.view.sight.active.map_or(Slot::Unknown, |kind| self.stored(kind));
                let after =
                    Stage { held: stored, played: u8::from(now.held == Slot::Empty), ..now };
                let incoming = match now.held {
                    Slot::Empty => self.entering(&after),
                    Slot::Known(kind) => Kinds::only(kind),
                    Slot::Unknown => Kinds::ALL,
                };
                incoming.iter().map(|kind| self.first_steps(&after, kind)).collect()
            }
            (_, Some((mut falling, pace))) => {
                let key = if let Move::Press(key) = played { key } else { Key::Wait };
                let landing = falling.tick(field, key, pace).landing;
                let mut steps = only(landing);
                if landing.is_none() {
                    self.steer(&now, falling, &mut |step| steps.push(step));
                }
                vec![steps]
            }
            (Move::Place(piece), _) => {
                vec![only(Some(Reach::new(field, piece.kind).landing(piece)))]
            }
            (Move::Blind { facing, x }, _) => {
                let entered = active.filter_map(|kind| blind_landing(field, kind, facing, x));
                entered.map(|landing| only(Some(landing))).collect()
            }
            _ => active.map(|kind| self.first_steps(&now, kind)).collect(),
        }
    }
}

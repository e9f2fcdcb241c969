//! The reducer: what each event needs, and what it does.

use std::borrow::Cow;
use std::ops::{Index, IndexMut};

use super::credential::{self, Credential, Did, Label};
use super::slots::{AXES, Class, SLOTS, STATIONS, Slot};
use crate::game::{Ending, Next, NoChance, Rules};
use crate::protocol::Number;

const PLAYERS: [&str; 6] = ["Seat 1", "Seat 2", "Seat 3", "Seat 4", "Seat 5", "Seat 6"];

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Stage {
    #[default]
    Empty,
    Proposed(Did),
    InProgress(Did),
    Verified(Label),
    Sealed(Label),
}

impl Stage {
    pub const NAMES: [&str; 5] = ["empty", "proposed", "in_progress", "verified", "sealed"];

    /// The moves that lead here from `Empty`.
    pub fn step(&self) -> usize {
        match self {
            Self::Empty => 0,
            Self::Proposed(_) => 1,
            Self::InProgress(_) => 2,
            Self::Verified(_) => 3,
            Self::Sealed(_) => 4,
        }
    }

    pub fn name(&self) -> &'static str {
        Self::NAMES[self.step()]
    }

    pub fn candidate(&self) -> Option<&Did> {
        if let Self::Proposed(did) | Self::InProgress(did) = self { Some(did) } else { None }
    }

    /// A slot has one once it is done.
    pub fn label(&self) -> Option<&Label> {
        if let Self::Verified(label) | Self::Sealed(label) = self { Some(label) } else { None }
    }

    pub fn is_sealed(&self) -> bool {
        matches!(self, Self::Sealed(_))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    /// Of the slot's whole heptad.
    Ignite,
    /// With no candidate, the sender is meant.
    Propose(Option<Did>),
    Start(Option<Did>),
    /// With no credential, the practice one is meant.
    Verify(Option<Credential>),
    Seal,
    Abandon,
    Withdraw,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move {
    pub action: Action,
    pub slot: Slot,
}

/// Why a legal verification changed nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rejection {
    GuideTooEarly,
    /// With the first slot that is not done.
    FillOrder(Slot),
    Integrity(&'static str),
}

/// Why a move is illegal.
#[derive(Clone, Copy, Debug)]
pub enum Unmet {
    Dormant,
    Ignited,
    Stage(&'static str),
    NoCandidate,
    OtherCandidate,
    Undone(Slot),
    Unsealed(Slot),
}

#[derive(Clone, Debug)]
pub struct State {
    pub ignited: [bool; AXES.len()],
    pub stages: [[Stage; STATIONS.len()]; AXES.len()],
    pub mover: usize,
    pub last_rejection: Option<(Slot, Rejection)>,
}

impl Index<Slot> for State {
    type Output = Stage;

    fn index(&self, slot: Slot) -> &Stage {
        &self.stages[slot.axis][slot.station]
    }
}

impl IndexMut<Slot> for State {
    fn index_mut(&mut self, slot: Slot) -> &mut Stage {
        &mut self.stages[slot.axis][slot.station]
    }
}

impl State {
    pub fn sealed(&self) -> usize {
        self.stages.as_flattened().iter().filter(|stage| stage.is_sealed()).count()
    }

    /// The share of the slots that are sealed.
    pub fn p(&self) -> Number {
        Number::new(self.sealed() as f64 / SLOTS as f64)
    }

    pub fn seal(&self) -> Option<String> {
        let labels = Slot::all().filter_map(|slot| self[slot].label().map(|label| &**label));
        (self.sealed() == SLOTS).then(|| credential::group_seal(labels.collect()))
    }

    /// The first slot before this one that is not done.
    pub fn undone_before(&self, slot: Slot) -> Option<Slot> {
        slot.earlier().find(|&earlier| self[earlier].label().is_none())
    }

    pub fn is_early_guide(&self, slot: Slot) -> bool {
        slot.is_guide() && self.undone_before(slot).is_some()
    }

    /// The slot that must be done before this one's task may start, if one is left.
    pub fn delays_start(&self, slot: Slot) -> Option<Slot> {
        self.undone_before(slot).filter(|undone| match slot.class() {
            Class::VisionFish => false,
            Class::Mouse => undone.station == 0,
            Class::PrivacyGuide => true,
        })
    }

    /// The slot that must be sealed before this one, if one is left.
    pub fn delays_seal(&self, slot: Slot) -> Option<Slot> {
        slot.earlier().find(|&earlier| slot.is_guide() && !self[earlier].is_sealed())
    }

    pub fn unmet(&self, &Move { ref action, slot }: &Move) -> Option<Unmet> {
        match (action, &self[slot]) {
            (Action::Ignite, _) => self.ignited[slot.axis].then_some(Unmet::Ignited),
            (Action::Verify(_), _) if self.is_early_guide(slot) => None,
            _ if !self.ignited[slot.axis] => Some(Unmet::Dormant),
            (Action::Propose(candidate), Stage::Empty) => (candidate.is_none()
                && slot.class() != Class::VisionFish)
                .then_some(Unmet::NoCandidate),
            (Action::Start(Some(named)), Stage::Proposed(candidate)) if named != candidate => {
                Some(Unmet::OtherCandidate)
            }
            (Action::Start(_), Stage::Proposed(_)) => self.delays_start(slot).map(Unmet::Undone),
            (Action::Seal, Stage::Verified(_)) => self.delays_seal(slot).map(Unmet::Unsealed),
            (Action::Withdraw, Stage::Proposed(_))
            | (Action::Verify(_) | Action::Abandon, Stage::InProgress(_)) => None,
            (Action::Propose(_), _) => Some(Unmet::Stage("empty")),
            (Action::Start(_) | Action::Withdraw, _) => Some(Unmet::Stage("proposed")),
            (Action::Verify(_) | Action::Abandon, _) => Some(Unmet::Stage("in_progress")),
            (Action::Seal, _) => Some(Unmet::Stage("verified")),
        }
    }

    pub fn integrity(
        &self,
        slot: Slot,
        offered: Option<&Credential>,
    ) -> Result<Label, &'static str> {
        credential::label(offered, slot, self[slot].candidate().ok_or("the slot has no candidate")?)
    }

    /// What comes of a legal verification.
    pub fn verify(&self, slot: Slot, offered: Option<&Credential>) -> Result<Label, Rejection> {
        match self.undone_before(slot) {
            Some(_) if slot.is_guide() => Err(Rejection::GuideTooEarly),
            Some(undone) => Err(Rejection::FillOrder(undone)),
            None => self.integrity(slot, offered).map_err(Rejection::Integrity),
        }
    }

    /// For each slot, the legal move that tries to take it on. A verification may be rejected.
    pub fn pushes(&self) -> impl Iterator<Item = Move> {
        Slot::all().filter_map(|slot| self.push(slot)).filter(|push| self.unmet(push).is_none())
    }

    fn push(&self, slot: Slot) -> Option<Move> {
        let action = match self[slot] {
            _ if !self.ignited[slot.axis] => (slot.station == 0).then_some(Action::Ignite)?,
            Stage::Empty => Action::Propose(Some(credential::practice_candidate(slot))),
            Stage::Proposed(_) if self.is_early_guide(slot) => Action::Verify(None),
            Stage::Proposed(_) => Action::Start(None),
            Stage::InProgress(_) => Action::Verify(None),
            Stage::Verified(_) => Action::Seal,
            Stage::Sealed(_) => return None,
        };
        Some(Move { action, slot })
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Game42 {
    pub players: usize,
}

impl Rules for Game42 {
    type State = State;
    type View = State;
    type Move = Move;
    type Chance = NoChance;

    fn players(&self) -> &[&'static str] {
        &PLAYERS[..self.players]
    }

    fn start(&self) -> State {
        State { ignited: [false; _], stages: Default::default(), mover: 0, last_rejection: None }
    }

    fn next(&self, state: &State) -> Next {
        if state.sealed() == SLOTS { Next::Over } else { Next::Seat(state.mover) }
    }

    fn view<'s>(&self, state: &'s State, _: Option<usize>) -> Cow<'s, State> {
        Cow::Borrowed(state)
    }

    /// Candidates and credentials are free text, so only the practice ones are listed.
    fn legal_moves(&self, view: &State, moves: &mut Vec<Move>) {
        let retreats = Slot::all().flat_map(|slot| {
            [Action::Abandon, Action::Withdraw].map(|action| Move { action, slot })
        });
        moves.extend(view.pushes().chain(retreats.filter(|named| self.is_legal(view, named))));
    }

    fn is_legal(&self, view: &State, candidate: &Move) -> bool {
        view.unmet(candidate).is_none()
    }

    fn play(&self, state: &mut State, &Move { ref action, slot }: &Move) {
        let sender = || format!("did:seat:{}", state.mover + 1).into();
        match (action, state[slot].clone()) {
            (Action::Ignite, _) => state.ignited[slot.axis] = true,
            (Action::Propose(candidate), _) => {
                state[slot] = Stage::Proposed(candidate.clone().unwrap_or_else(sender));
            }
            (Action::Start(_), Stage::Proposed(did)) => state[slot] = Stage::InProgress(did),
            (Action::Verify(offered), _) => match state.verify(slot, offered.as_ref()) {
                Ok(label) => state[slot] = Stage::Verified(label),
                Err(rejection) => state.last_rejection = Some((slot, rejection)),
            },
            (Action::Seal, Stage::Verified(label)) => state[slot] = Stage::Sealed(label),
            (Action::Abandon | Action::Withdraw, _) => state[slot] = Stage::Empty,
            (Action::Start(_) | Action::Seal, _) => unreachable!("the move is legal"),
        }
        state.mover = (state.mover + 1) % self.players;
    }

    fn ending(&self, state: &State) -> Ending {
        let seal = state.seal().expect("the game is over");
        let reason = format!("all {SLOTS} slots are sealed, with the seal {seal}").into();
        Ending { winner: None, reason, placings: Vec::new() }
    }

    fn scores(&self, view: &State) -> Vec<Number> {
        vec![view.p(); self.players]
    }

    fn state_bytes(&self) -> usize {
        size_of::<State>() + SLOTS * 96
    }

    fn move_bytes(&self, named: &Move) -> usize {
        match &named.action {
            Action::Propose(Some(did)) | Action::Start(Some(did)) => did.len(),
            Action::Verify(Some(credential)) => credential.text().len(),
            _ => 0,
        }
    }
}

//! A session in the tensor view.

use super::Failure;
use super::seated::Seated;
use crate::game::{Game, Next, Observation};
use crate::log::Cursor;
use crate::protocol::{Error, Number, Turn};
use crate::worker::{Interrupted, Worker};

/// What one seat sees, and may do.
#[derive(Clone, Debug, Default)]
pub struct Sight {
    pub seat: usize,
    pub observation: Observation,
    pub actions: Vec<usize>,
}

impl<G: Game> Seated<G> {
    /// The seat whose side a position is seen from, unless the client names one.
    fn side(&self, at: &Cursor<G::State>) -> usize {
        self.viewer(at).or(self.to_move(at)).unwrap_or(0)
    }

    /// The legal moves that have a number, if the viewer is to move.
    fn numbered_moves(&self, at: &Cursor<G::State>) -> impl Iterator<Item = (usize, G::Move)> {
        let game = self.game();
        self.viewers_moves(at).into_iter().filter_map(|legal| Some((game.action(&legal)?, legal)))
    }

    /// What each seat has earned: its score if it plays alone, and otherwise a win or a loss.
    pub(super) fn payoffs_at(&self, at: &Cursor<G::State>) -> impl Iterator<Item = f64> + use<G> {
        let (game, seats) = (self.game(), self.setup.seats.len());
        let score = (seats == 1).then(|| game.scores(&game.view(&at.state, Some(0))));
        let score = score.map(|scores| scores.first().map_or(0.0, |score| score.get()));
        let is_over = score.is_none() && game.next(&at.state) == Next::Over;
        let winner = is_over.then(|| game.ending(&at.state).winner).flatten();
        let result = move |seat| winner.map_or(0.0, |won| if won == seat { 1.0 } else { -1.0 });
        (0..seats).map(move |seat| score.unwrap_or_else(|| result(seat)))
    }

    pub(super) fn tensor_turn(
        &self,
        index: usize,
        worker: &mut Worker,
    ) -> Result<Turn, Interrupted> {
        let (game, seats) = (self.game(), self.setup.seats.len());
        // With several seats nothing is earned before the end, so no position need be rebuilt.
        let earlier = (seats == 1 || index == 0).then(|| self.log.at(index.saturating_sub(1)));
        let mut before = earlier.iter().flat_map(|earlier| self.payoffs_at(earlier));
        let at = self.log.at(index);
        let mut observation = Observation::default();
        game.observe(&game.view(&at.state, self.viewer(&at)), self.side(&at), &mut observation);
        if observation.grid.is_empty() {
            return self.turn_at(&at, &self.viewers_moves(&at), worker);
        }
        worker.spend(observation.grid.len() as u64 / 16)?;
        let (actions, legal): (_, Vec<_>) = self.numbered_moves(&at).unzip();
        let mut turn = self.turn_at(&at, &legal, worker)?;
        let reward = |now: f64| Number::new(now - before.next().unwrap_or(0.0));
        turn.rewards = Some(self.payoffs_at(&at).map(reward).collect());
        (turn.grid, turn.extra) = (Some(observation.grid), Some(observation.extra));
        turn.actions = Some(actions);
        Ok(turn)
    }

    pub(super) fn look(&self, seat: Option<usize>, sight: &mut Sight) -> Result<(), Error> {
        let (game, head) = (self.game(), self.log.head());
        let is_persons = |seat: usize| self.setup.seats.get(seat).is_some_and(|it| it.is_person());
        if let Some(seat) = seat.filter(|&seat| !is_persons(seat)) {
            let message = format!("no person sits in seat {seat}");
            return Err(Error::session("unknown_seat", message).at("seat"));
        }
        let Sight { observation, actions, .. } = sight;
        observation.grid.clear();
        observation.extra.clear();
        actions.clear();
        sight.seat = seat.unwrap_or_else(|| self.side(head));
        let view = game.view(&head.state, seat.or(self.viewer(head)));
        game.observe(&view, sight.seat, observation);
        if self.to_move(head) == Some(sight.seat) {
            actions.extend(self.numbered_moves(head).map(|(action, _)| action));
        }
        Ok(())
    }

    pub(super) fn play_action(
        &mut self,
        action: usize,
        worker: &mut Worker,
    ) -> Result<(), Failure> {
        let seat = self.awaited_person()?;
        let found = self.numbered_moves(self.log.head()).find(|(number, _)| *number == action);
        let (_, named) = found.ok_or_else(|| {
            let message = format!("action {action} is not among the legal ones");
            Error::session("illegal_move", message)
        })?;
        let guarded = self.setup.seats[seat].is_gated();
        let decision = self.standpoint_of(seat).proposal(named, guarded, worker)?;
        Ok(self.log.play(decision, worker)?)
    }
}

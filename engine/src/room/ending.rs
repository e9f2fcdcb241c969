//! How a room's game ends, and who is placed where.

use std::cmp::Reverse;

use super::{Millis, Room};
use crate::protocol::{EndedBy, GameResult, Outcome, Player, RatingChange, RoomStatus};

impl Room {
    pub(super) fn end_by_rules(&mut self) {
        let mut outcome = self.session.outcome();
        if self.chairs.iter().any(|chair| chair.out_since.is_some()) {
            self.place(&mut outcome);
        }
        self.end(EndedBy::Rules, outcome);
    }

    /// An agent plays on in the seat for as long as a person has someone to play against.
    pub(super) fn forfeit(&mut self, seat: usize, by: EndedBy) {
        self.chairs[seat].out_since = Some(self.seq());
        self.offer = None;
        let in_play = self.chairs.iter().filter(|chair| chair.out_since.is_none()).count();
        if in_play > 1 && self.persons_in_play().next().is_some() {
            return;
        }
        let how = match by {
            EndedBy::Time => "ran out of time",
            EndedBy::Absence => "left the game",
            _ => "resigned",
        };
        let reason = format!("{} {how}", self.side(seat)).into();
        let mut outcome = Outcome { finished: true, reason, ..Outcome::default() };
        match self.chairs.len() {
            1 => outcome.scores = self.session.outcome().scores,
            _ => self.place(&mut outcome),
        }
        self.end(by, outcome);
    }

    /// A draw, or an abort.
    pub(super) fn end_undecided(&mut self, by: EndedBy, reason: &str) {
        let (finished, reason) = (by != EndedBy::Abort, reason.to_owned().into());
        let mut outcome = Outcome { finished, reason, ..Outcome::default() };
        if finished && self.chairs.iter().any(|chair| chair.out_since.is_some()) {
            self.place(&mut outcome);
        }
        self.end(by, outcome);
    }

    fn end(&mut self, by: EndedBy, outcome: Outcome) {
        self.status = if by == EndedBy::Abort { RoomStatus::Aborted } else { RoomStatus::Finished };
        (self.offer, self.ending) = (None, Some(Box::new((by, outcome))));
        self.change.state = true;
    }

    /// Puts those who gave up behind the rest, and the earlier behind the later.
    fn place(&self, outcome: &mut Outcome) {
        let rank = |(seat, out_since): (usize, Option<usize>)| match out_since {
            Some(seq) => (Some(Reverse(seq)), 0),
            None => (None, place_in(outcome, seat)),
        };
        let ranks: Vec<_> =
            self.chairs.iter().map(|chair| chair.out_since).enumerate().map(rank).collect();
        let places = ranks.iter().map(|own| 1 + ranks.iter().filter(|&other| other < own).count());
        outcome.placings = places.collect();
        let firsts: Vec<_> = (0..ranks.len()).filter(|&seat| outcome.placings[seat] == 1).collect();
        outcome.winner = if let [only] = *firsts { Some(only) } else { None };
    }

    /// Each seat's occupant and place, if the room is rated and has a result.
    pub fn rated_places(&self) -> Option<Vec<(Player, usize)>> {
        let is_rated = self.options().rated && self.status == RoomStatus::Finished;
        let (_, outcome) = &**self.ending.as_ref().filter(|_| is_rated)?;
        Some(
            (0..self.chairs.len())
                .map(|seat| (self.occupant(seat), place_in(outcome, seat)))
                .collect(),
        )
    }

    fn occupant(&self, seat: usize) -> Player {
        let agent = || super::rating::agent_as_player(&self.founding.spec.agents[seat]);
        self.chairs[seat].player.clone().unwrap_or_else(agent)
    }

    /// The game with what its store adds, if it has ended.
    pub fn result(
        &self,
        cursor: i64,
        ended_at: Millis,
        ratings: Vec<RatingChange>,
    ) -> Option<GameResult> {
        let (ended_by, outcome) = *self.ending.clone()?;
        Some(GameResult {
            cursor,
            room: self.id.clone(),
            spec: self.founding.spec.clone(),
            players: (0..self.chairs.len()).map(|seat| self.occupant(seat)).collect(),
            moves: self.session.moves(),
            outcome,
            ended_by,
            created_at: self.created_at as u64,
            ended_at: ended_at as u64,
            ratings,
        })
    }
}

fn place_in(outcome: &Outcome, seat: usize) -> usize {
    let by_winner = 1 + usize::from(outcome.winner.is_some_and(|winner| winner != seat));
    outcome.placings.get(seat).copied().unwrap_or(by_winner)
}

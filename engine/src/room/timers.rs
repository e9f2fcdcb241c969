//! What happens in a room when time runs out.

use super::time::Counting;
use super::{Event, Millis, Room};
use crate::protocol::{EndedBy, Limits, OnAbsence, RoomStatus};

/// What may run out. At the same moment, the first of these counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Timer {
    FirstMove(usize),
    Clock(usize),
    Absence(usize),
    Waiting,
    Idle,
}

impl Room {
    pub(super) fn counting(&self) -> Counting {
        if self.status != RoomStatus::Playing {
            return Counting::default();
        }
        let (thinker, options) = (self.awaited_person(), self.options());
        let is_counted = |&seat: &usize| {
            let chair = &self.chairs[seat];
            !chair.is_present && !chair.is_replaced && options.on_absence != Some(OnAbsence::Wait)
        };
        Counting {
            turn: thinker.is_some(),
            clock: thinker.filter(|&seat| options.clock.is_some() && self.chairs[seat].has_moved),
            absent: self.persons_in_play().filter(is_counted).map(|seat| 1 << seat).sum(),
        }
    }

    fn next_timer(&self, limits: &Limits) -> Option<(Millis, Timer)> {
        let after = |start: Millis, seconds: u64| start.saturating_add(seconds as Millis * 1000);
        match self.status {
            RoomStatus::Waiting => {
                Some((after(self.created_at, limits.waiting_seconds), Timer::Waiting))
            }
            RoomStatus::Playing => {
                let idle = (after(self.time.turn_began_at, limits.idle_seconds), Timer::Idle);
                let countdowns =
                    self.countdowns().map(|(left, timer)| (self.time.counts_from() + left, timer));
                countdowns.chain([idle]).min()
            }
            RoomStatus::Finished | RoomStatus::Aborted => None,
        }
    }

    /// Each with the time that it has left.
    fn countdowns(&self) -> impl Iterator<Item = (Millis, Timer)> {
        let (Counting { clock, absent, .. }, time) = (self.counting(), &self.time);
        let newcomer = self.awaited_person().filter(|&seat| !self.chairs[seat].has_moved);
        let first_move = newcomer.zip(self.options().first_move_ms);
        let first_move = first_move
            .map(|(seat, allowed)| (allowed.get() - time.turn_spent, Timer::FirstMove(seat)));
        let clock = clock
            .map(|seat| (time.seats[seat].clock + time.seats[seat].grace(), Timer::Clock(seat)));
        let absences = (0..self.chairs.len()).filter(move |seat| absent >> seat & 1 == 1);
        let absences = absences.map(|seat| (time.seats[seat].absence_left, Timer::Absence(seat)));
        absences.chain(first_move).chain(clock)
    }

    /// When [`Self::overdue`] will next give an event, unless something else happens first.
    pub fn due(&self, limits: &Limits) -> Option<Millis> {
        self.next_timer(limits).map(|(at, _)| at)
    }

    /// What follows from the first timer that has run out by `now`.
    pub fn overdue(&self, now: Millis, limits: &Limits) -> Option<Event> {
        let (_, timer) = self.next_timer(limits).filter(|&(at, _)| at <= now)?;
        let abort = |reason: &str| Event::Aborted { reason: reason.into() };
        Some(match timer {
            Timer::FirstMove(seat) => abort(&format!("{} made no first move", self.side(seat))),
            Timer::Clock(seat) => Event::Forfeited { seat, by: EndedBy::Time },
            Timer::Absence(seat) if self.options().on_absence == Some(OnAbsence::Agent) => {
                Event::Replaced { seat }
            }
            Timer::Absence(seat) if self.all_left_with(seat) => abort("every player left"),
            Timer::Absence(seat) => Event::Forfeited { seat, by: EndedBy::Absence },
            Timer::Waiting => abort("the game never started"),
            Timer::Idle => abort("nobody moved for too long"),
        })
    }

    /// As after a restart that nobody came back from, when no one is more to blame than the others.
    fn all_left_with(&self, seat: usize) -> bool {
        let left = |seat: usize| (self.chairs[seat].is_present, self.time.seats[seat].absence_left);
        self.persons_in_play().nth(1).is_some()
            && self.persons_in_play().all(|other| left(other) == left(seat))
    }

    /// The moment after which an outage concerns this room, if it has anything to count.
    pub fn timed_since(&self) -> Option<Millis> {
        let options = self.options();
        let is_timed = options.clock.is_some()
            || options.first_move_ms.is_some()
            || options.on_absence != Some(OnAbsence::Wait);
        (is_timed && self.status == RoomStatus::Playing).then_some(self.time.settled_at)
    }

    /// The event that ends the pause after an outage, for a player whom the log never saw leave.
    pub fn resumption(&self, seat: usize) -> Option<Event> {
        let is_paused =
            self.status == RoomStatus::Playing && self.time.resumes_at > self.time.settled_at;
        is_paused.then_some(Event::Arrived { seat })
    }

    /// The event to record at `to` for an outage that ended then. `is_attended` says whether a player
    /// stayed connected through it.
    pub fn outage(&self, from: Millis, to: Millis, is_attended: bool) -> Event {
        let pause = if is_attended { 0 } else { self.options().absence_ms.get() };
        Event::Outage { from, resumes_at: to + pause }
    }
}

//! The clocks and countdowns of a room. They are brought up to date at each event.

use super::Millis;
use crate::protocol::{Clock, RoomOptions};

/// The most lag that one move is credited with.
const MOST_CREDIT: Millis = 500;
/// Credit comes out of a quota, which starts full and gains a little with each move.
const FULL_QUOTA: Millis = 1000;
const QUOTA_GAIN: Millis = 100;

/// What time is being charged to.
#[derive(Clone, Copy, Default)]
pub(super) struct Counting {
    /// Whether a person is thinking.
    pub turn: bool,
    /// The seat whose clock runs.
    pub clock: Option<usize>,
    /// A bit for each seat whose absence is counted down.
    pub absent: u64,
}

#[derive(Clone)]
pub(super) struct Timekeeper {
    /// The time of the latest event, as of which all else here holds.
    pub settled_at: Millis,
    /// Nothing is charged before this.
    pub resumes_at: Millis,
    pub turn_began_at: Millis,
    pub turn_spent: Millis,
    pub last_mover_was_agent: bool,
    pub seats: Vec<SeatTime>,
}

/// Its times go below zero when they run out, so that it stays known which ran out first.
#[derive(Clone)]
pub(super) struct SeatTime {
    pub clock: Millis,
    pub absence_left: Millis,
    quota: Millis,
    /// As measured at the seat's last move.
    lag: Millis,
}

impl SeatTime {
    /// How long after zero a move may still be on its way.
    pub fn grace(&self) -> Millis {
        self.lag.min(self.quota)
    }
}

impl Timekeeper {
    pub fn new(options: &RoomOptions, seats: usize, now: Millis) -> Self {
        let clock = options.clock.and_then(|clock| clock.initial_ms.or(clock.per_move_ms));
        let (clock, absence_left) =
            (clock.map_or(0, |millis| millis.get()), options.absence_ms.get());
        Self {
            settled_at: now,
            resumes_at: now,
            turn_began_at: now,
            turn_spent: 0,
            last_mover_was_agent: true,
            seats: vec![SeatTime { clock, absence_left, quota: FULL_QUOTA, lag: 0 }; seats],
        }
    }

    /// The moment from which the times here run down.
    pub fn counts_from(&self) -> Millis {
        self.settled_at.max(self.resumes_at)
    }

    pub fn elapse(&mut self, until: Millis, counting: Counting) {
        let elapsed = (until - self.counts_from()).max(0);
        self.turn_spent += elapsed * Millis::from(counting.turn);
        for (seat, time) in self.seats.iter_mut().enumerate() {
            time.clock -= elapsed * Millis::from(counting.clock == Some(seat));
            time.absence_left -= elapsed * Millis::from(counting.absent >> seat & 1 == 1);
        }
        self.settled_at = self.settled_at.max(until);
    }

    pub fn note_arrival(&mut self, seat: usize, options: &RoomOptions) {
        self.resumes_at = self.resumes_at.min(self.settled_at);
        self.seats[seat].absence_left = options.absence_ms.get();
    }

    pub fn begin_turn(&mut self) {
        (self.turn_began_at, self.turn_spent) = (self.settled_at, 0);
    }

    /// `timed` has the room's options if the seat's clock was running.
    pub fn end_turn(&mut self, seat: usize, lag: Millis, timed: Option<&RoomOptions>) {
        let time = &mut self.seats[seat];
        time.lag = lag.clamp(0, MOST_CREDIT);
        self.resumes_at = self.resumes_at.min(self.settled_at);
        let Some(Clock { increment_ms, per_move_ms, .. }) = timed.and_then(|options| options.clock)
        else {
            return;
        };
        let credit = time.grace().min(self.turn_spent);
        time.quota = (time.quota - credit + QUOTA_GAIN).min(FULL_QUOTA);
        let kept = (time.clock + credit).max(0) + increment_ms.unwrap_or_default().get();
        time.clock = per_move_ms.map_or(kept, |millis| millis.get());
    }
}

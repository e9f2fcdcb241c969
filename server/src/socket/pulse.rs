//! Keep-alive: pings a client, and notices when it has fallen silent.

use std::pin::Pin;
use std::task::Context;
use std::time::Duration;

use tokio::time::{Instant, Sleep};

/// What the pulse asks of its connection.
pub(super) enum Due {
    Nothing,
    Ping,
    Close,
}

pub(super) struct Pulse {
    silence: Duration,
    last_heard: Instant,
    next_ping: Instant,
}

impl Pulse {
    pub fn new(silence: Duration) -> Self {
        let now = Instant::now();
        Self { silence, last_heard: now, next_ping: now + silence / 3 }
    }

    pub fn note_heard(&mut self) {
        self.last_heard = Instant::now();
    }

    /// When [`Self::poll`] must next be called. Hearing the client leaves the timer alone, which
    /// saves moving it for every message.
    pub fn deadline(&self) -> Instant {
        self.next_ping.min(self.last_heard + self.silence)
    }

    pub fn poll(&mut self, mut timer: Pin<&mut Sleep>, context: &mut Context) -> Due {
        let mut due = Due::Nothing;
        while timer.as_mut().poll(context).is_ready() {
            let now = Instant::now();
            if now >= self.last_heard + self.silence {
                return Due::Close;
            }
            if now >= self.next_ping {
                (self.next_ping, due) = (now + self.silence / 3, Due::Ping);
            }
            timer.as_mut().reset(self.deadline());
        }
        due
    }
}

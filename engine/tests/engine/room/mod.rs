//! The room reducer, on a clock that the tests move.

mod rules;
mod simulation;
mod time;

use grounded_decision_engine::room::{
    Audience, Awaited, Event, Founding, Judged, Millis, Room, Secrets,
};
use grounded_decision_engine::session::Failure;
use grounded_decision_engine::worker::Worker;
use grounded_decision_protocol::{Action, Error, Id, Limits, Player, View};
use serde_json::{Value, json};

use crate::support::GAMES;

const START: Millis = 1_800_000_000_000;
const SALT: &str = "the salt that must not leak";

fn player(number: usize) -> Player {
    Player { id: format!("g:{number}"), name: format!("Player {number}"), bot: false }
}

fn secrets() -> Secrets {
    Secrets {
        seed: Id::of::<77>(),
        salt: SALT.into(),
        invites: ["to sit".into(), "to watch".into()],
    }
}

fn refused(failure: Failure) -> Error {
    let Failure::Refused(error) = failure else { panic!("a patient worker was interrupted") };
    error
}

/// A room, and the time.
struct Table {
    room: Room,
    now: Millis,
}

impl Table {
    /// Player 0 is the creator.
    fn try_new(spec: Value, options: Value) -> Result<Self, Error> {
        let settings =
            (serde_json::from_value(spec).unwrap(), serde_json::from_value(options).unwrap());
        Self::of(Founding::new(&GAMES, &Limits::default(), settings, player(0), secrets())?)
    }

    fn of(founding: Founding) -> Result<Self, Error> {
        let room = Room::found(&GAMES, "r".into(), founding.into(), START, &mut Worker::patient());
        Ok(Self { room: room.map_err(refused)?, now: START })
    }

    /// With player n in each person's seat n.
    fn started(spec: Value, options: Value) -> Self {
        let mut table = Self::try_new(spec, options).unwrap();
        for (seat, chair) in table.room.state(START, 0).seats.iter().enumerate() {
            if chair.agent.is_none() {
                table.record(
                    table.room.join(&player(seat), Some(seat), Some("to sit")).unwrap().unwrap(),
                );
            }
        }
        table
    }

    fn record(&mut self, event: Event) {
        self.room.record(self.now, &event).unwrap();
    }

    /// Lets time pass, and each timer run out at its moment.
    fn wait(&mut self, millis: Millis) {
        let (until, limits) = (self.now + millis, Limits::default());
        while let Some(due) = self.room.due(&limits).filter(|&due| due <= until) {
            self.now = self.now.max(due);
            self.record(self.room.overdue(self.now, &limits).unwrap());
        }
        self.now = until;
    }

    fn play_lagging(&mut self, who: usize, text: &str, lag: Millis) -> Result<(), Error> {
        let judged =
            self.room.play(&player(who), (self.room.version(), text), lag, &mut Worker::patient());
        let Judged::New(event) = judged.map_err(refused)? else {
            panic!("the version was the latest")
        };
        self.record(event);
        Ok(())
    }

    fn play(&mut self, who: usize, text: &str) {
        self.play_lagging(who, text, 0).unwrap();
    }

    /// Answers the open offer, if the action is an answer.
    fn act(&mut self, who: usize, action: Action) -> Result<(), Error> {
        let offer = self.room.state(self.now, 0).offer.map(|offer| offer.id);
        self.record(self.room.act(&player(who), (action, offer), || "next".into())?);
        Ok(())
    }

    /// Plays the move of an agent or a tick, if one is awaited.
    fn step(&mut self) -> bool {
        if self.room.awaited() == Awaited::Nothing {
            return false;
        }
        let (seat, pending) = self.room.next_move().unwrap();
        self.record(Event::Moved {
            seat,
            played: pending.decide(&mut Worker::patient()).unwrap(),
            lag: 0,
        });
        true
    }

    fn state(&self) -> Value {
        json!(self.room.state(self.now, 0))
    }

    fn snapshot_since(&mut self, who: usize, view: View, since: Option<usize>) -> Value {
        let json =
            self.room.snapshot((&player(who), view), since, (self.now, 0), &mut Worker::patient());
        serde_json::from_slice(&json.unwrap()).unwrap()
    }

    fn snapshot(&mut self, who: usize) -> Value {
        self.snapshot_since(who, View::Lean, None)
    }

    fn update(&mut self, seat: Option<usize>, view: View) -> Value {
        serde_json::from_slice(
            &self.room.update(Audience { view, seat }, 0, &mut Worker::patient()).unwrap(),
        )
        .unwrap()
    }

    /// The room as a new process would have it.
    fn restart(&mut self) {
        let entries = (0..=self.room.seq()).map(|seq| self.room.entry(seq));
        self.room = Room::restore(&GAMES, "r".into(), entries, &mut Worker::patient()).unwrap();
    }
}

fn duel(game: &str) -> Value {
    json!({ "game": game, "agents": ["you", "you"] })
}

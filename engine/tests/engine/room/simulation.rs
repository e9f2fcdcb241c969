//! Random joins, moves, retries, offers, drops and restarts, against a model that knows only what
//! clients are told.

use std::collections::BTreeMap;

use grounded_decision_engine::rng::Rng;
use grounded_decision_engine::room::{Audience, Event, Judged, Millis};
use grounded_decision_engine::worker::Worker;
use grounded_decision_protocol::patch::Delta;
use grounded_decision_protocol::{Action, Error, Limits, View};
use serde_json::{Value, json};

use super::{SALT, Table, duel, player, refused};
use crate::support::{list, validator};

const PLAYERS: usize = 4;
/// Has no seat, ever.
const SPECTATOR: usize = 9;
const INITIAL_MS: Millis = 9000;
const INCREMENT_MS: Millis = 500;

/// A move that was acknowledged, with its update.
struct Acknowledged {
    who: usize,
    version: usize,
    text: String,
    update: Value,
}

struct Simulation {
    table: Table,
    is_connected: [bool; PLAYERS],
    /// Each move that stands, with its seat.
    moves: Vec<(usize, Value)>,
    acknowledged: Vec<Acknowledged>,
    /// What the spectator has been sent in the lean view, by `seq` from 1.
    updates: Vec<Value>,
    /// The spectator's frame, kept up by deltas alone.
    frame: Value,
    state: Value,
    version: u64,
    clocks: Vec<Millis>,
    running: Option<usize>,
    /// The clocks have been charged up to here, and wait until `paused_until`.
    charged_at: Millis,
    paused_until: Millis,
    seen: BTreeMap<String, usize>,
}

impl Simulation {
    fn new(spec: Value, options: Value) -> Self {
        let mut table = Table::try_new(spec, options).unwrap();
        let mut snapshot = table.snapshot_since(SPECTATOR, View::Delta, None);
        Self {
            is_connected: [false; PLAYERS],
            moves: Vec::new(),
            acknowledged: Vec::new(),
            updates: Vec::new(),
            frame: snapshot["frame"].take(),
            version: 0,
            clocks: vec![INITIAL_MS; list(&snapshot["state"]["seats"]).len()],
            state: snapshot["state"].take(),
            running: None,
            charged_at: table.now,
            paused_until: 0,
            seen: BTreeMap::new(),
            table,
        }
    }

    fn charge(&mut self, until: Millis) {
        let spent = (until - self.charged_at.max(self.paused_until)).max(0);
        self.running.iter().for_each(|&seat| self.clocks[seat] -= spent);
        self.charged_at = self.table.now;
    }

    fn record(&mut self, event: Event) {
        let kind = json!(event).as_object().unwrap().keys().next().unwrap().clone();
        *self.seen.entry(kind).or_default() += 1;
        self.charge(if let Event::Outage { from, .. } = event { from } else { self.table.now });
        match event {
            Event::Outage { resumes_at, .. } => self.paused_until = resumes_at,
            Event::Arrived { .. } | Event::Moved { .. } => self.paused_until = 0,
            _ => {}
        }
        self.table.record(event.clone());
        let update = self.table.update(None, View::Lean);
        assert_eq!(update["seq"], self.updates.len() + 1);
        self.follow_position(&event, &update);
        self.follow_state(&update);
        self.follow_clocks(&event, &update);
        self.updates.push(update);
    }

    fn follow_position(&mut self, event: &Event, update: &Value) {
        let (turn, is_new) = (&update["turn"], update["version"] != self.version);
        match event {
            Event::Moved { seat, .. } => {
                assert!(
                    is_new && self.state["status"] == "playing" && self.frame["to_move"] == *seat
                );
                self.moves.push((*seat, turn["move"].clone()));
            }
            Event::Offered { seat, .. } | Event::Accepted { seat, .. } if is_new => {
                let offerer =
                    self.state["offer"]["seat"].as_u64().map_or(*seat, |seat| seat as usize);
                self.moves
                    .truncate(self.moves.iter().rposition(|&(seat, _)| seat == offerer).unwrap());
                *self.seen.entry("taken back".into()).or_default() += 1;
            }
            _ => assert!(!is_new, "{event:?}"),
        }
        self.version += u64::from(is_new);
        assert_eq!(update["version"], self.version);
        let mut patched = self.table.update(None, View::Delta);
        match (patched["frame"].take(), patched["delta"].take()) {
            (Value::Null, Value::Null) => assert!(turn.is_null()),
            (Value::Null, delta) => {
                serde_json::from_value::<Delta>(delta).unwrap().apply(&mut self.frame).unwrap()
            }
            (frame, _) => self.frame = frame,
        }
    }

    fn follow_state(&mut self, update: &Value) {
        let Some(state) = update.get("state") else { return };
        let stage = |state: &Value| {
            ["waiting", "playing"].iter().position(|&status| state["status"] == status).unwrap_or(2)
        };
        assert!(stage(state) >= stage(&self.state));
        if stage(&self.state) == 2 {
            assert_eq!(
                (&state["outcome"], &state["status"]),
                (&self.state["outcome"], &self.state["status"])
            );
        }
        if stage(&self.state) > 0 {
            let players = |state: &Value| {
                Vec::from_iter(list(&state["seats"]).iter().map(|seat| seat["player"].clone()))
            };
            assert_eq!(
                players(state),
                players(&self.state),
                "no seat changes hands after the start"
            );
        } else if state["status"] == "playing" {
            assert!(list(&state["seats"]).iter().all(|seat| seat["present"] == true));
        }
        assert_eq!(stage(state) == 2, !state["outcome"].is_null());
        assert_eq!(stage(state) == 2, update.to_string().contains(SALT));
        self.state = state.clone();
    }

    fn follow_clocks(&mut self, event: &Event, update: &Value) {
        if let Event::Moved { seat, .. } = *event {
            self.clocks[seat] += INCREMENT_MS * Millis::from(self.running == Some(seat));
        }
        let Some(clocks) = update.get("clocks") else { return };
        assert_eq!(
            *clocks,
            json!(Vec::from_iter(self.clocks.iter().map(|&left| left.max(0)))),
            "{event:?}"
        );
        if let Event::Forfeited { seat, by } = *event {
            assert_eq!(json!(by) == "time", self.clocks[seat] <= 0);
        }
        // During a pause nobody is shown as running, but the same clock will go on.
        let shown = update["running"].as_u64().map(|seat| seat as usize);
        let goes_on = self
            .running
            .filter(|_| self.paused_until > self.table.now && self.state["status"] == "playing");
        self.running = shown.or(goes_on);
    }

    /// What a server does between requests.
    fn keep_house(&mut self) {
        loop {
            let (room, limits) = (&self.table.room, Limits::default());
            let is_here = |seat| {
                (0..PLAYERS)
                    .any(|who| self.is_connected[who] && room.seat_of(&player(who)) == Some(seat))
            };
            let Some(event) =
                room.overdue(self.table.now, &limits).or_else(|| room.roll_call(is_here))
            else {
                return assert!(room.due(&limits).is_none_or(|due| due > self.table.now));
            };
            self.record(event);
        }
    }

    fn wait(&mut self, millis: Millis) {
        let until = self.table.now + millis;
        while let Some(due) = self.table.room.due(&Limits::default()).filter(|&due| due <= until) {
            self.table.now = due;
            self.keep_house();
        }
        self.table.now = until;
    }

    fn play(&mut self, who: usize, rng: &mut Rng) -> Result<(), Error> {
        let legal = self.table.snapshot(who)["turn"]["legal"].take();
        let text = list(&legal)
            .get(rng.below(list(&legal).len() + 1))
            .map_or("1", |text| text.as_str().unwrap());
        let version = self.version as usize;
        match self
            .table
            .room
            .play(&player(who), (version, text), 0, &mut Worker::patient())
            .map_err(refused)?
        {
            Judged::New(event) => self.record(event),
            Judged::Repeat(_) => panic!("the version was the latest"),
        }
        let update = self.table.update(self.table.room.seat_of(&player(who)), View::Full);
        self.acknowledged.push(Acknowledged { who, version, text: text.into(), update });
        Ok(())
    }

    fn retry(&mut self, rng: &mut Rng) {
        let Some(Acknowledged { who, version, text, update }) =
            self.acknowledged.get(rng.below(self.acknowledged.len() + 1))
        else {
            return;
        };
        let (room, worker) = (&mut self.table.room, &mut Worker::patient());
        let Ok(Judged::Repeat(seq)) = room.play(&player(*who), (*version, text), 0, worker) else {
            panic!("not a repeat")
        };
        let audience = Audience { view: View::Full, seat: room.seat_of(&player(*who)) };
        assert_eq!(
            serde_json::from_slice::<Value>(&room.update_of(seq, audience, 0, worker).unwrap())
                .unwrap(),
            *update
        );
        for (other, text) in [((who + 1) % PLAYERS, &**text), (*who, "something else")] {
            let reason = room
                .play(&player(other), (*version, text), 0, worker)
                .map(drop)
                .map_err(refused)
                .unwrap_err()
                .reason;
            assert!(reason == "stale" || reason == "not_seated", "{reason}");
        }
        *self.seen.entry("retried".into()).or_default() += 1;
    }

    fn restart(&mut self, down: Millis) {
        let everything = |table: &mut Table| {
            Vec::from_iter((0..PLAYERS).map(|who| table.snapshot_since(who, View::Full, None)))
        };
        let (before, from) = (everything(&mut self.table), self.table.now);
        self.table.restart();
        assert_eq!(everything(&mut self.table), before);
        (self.is_connected, self.table.now) = ([false; PLAYERS], from + down);
        if self.table.room.timed_since().is_some() {
            self.record(self.table.room.outage(from, self.table.now, false));
        }
    }

    fn random_deed(&mut self, rng: &mut Rng) -> Result<(), Error> {
        use Action::{
            Abort, Accept, Decline, Fill, OfferDraw, OfferRematch, OfferTakeback, Resign,
        };
        let (who, room) = (rng.below(PLAYERS), &self.table.room);
        match rng.below(100) {
            0..16 => {
                let seating =
                    room.join(&player(who), rng.chance(0.3).then(|| rng.below(4)), None)?;
                self.is_connected[who] = true;
                seating.into_iter().for_each(|event| self.record(event));
            }
            16..19 => {
                self.is_connected[who] = false;
                room.leave(&player(who))
                    .filter(|_| rng.chance(0.5))
                    .into_iter()
                    .for_each(|event| self.record(event));
            }
            19..60 if self.is_connected[who] => self.play(who, rng)?,
            60..66 => self.retry(rng),
            66..80 if self.is_connected[who] => {
                let actions: &[Action] = match rng.below(12) {
                    0 => &[Resign, Abort, OfferDraw],
                    1..6 if self.state["status"] == "waiting" => &[Fill],
                    _ => &[OfferTakeback, OfferRematch, Accept, Accept, Decline],
                };
                let offer = self.state["offer"]["id"].as_u64().map_or(0, |id| id as usize);
                self.record(
                    room.act(&player(who), (*rng.pick(actions), Some(offer)), || "next".into())?,
                );
            }
            80..82 => self.record(room.say(&player(who), "hello", true)?),
            82 => self.restart(1 + rng.below(100_000) as Millis),
            83..92 => self.wait(rng.below(2500) as Millis),
            _ if room.awaited() != grounded_decision_engine::room::Awaited::Nothing
                && self.is_connected.contains(&true) =>
            {
                let (seat, pending) = self.table.room.next_move()?;
                self.record(Event::Moved {
                    seat,
                    played: pending.decide(&mut Worker::patient()).unwrap(),
                    lag: 0,
                });
            }
            _ => {}
        }
        Ok(())
    }

    fn check_snapshot(&mut self, rng: &mut Rng) -> Value {
        let since = self.updates.len().saturating_sub(rng.below(12));
        let snapshot =
            self.table.snapshot_since(SPECTATOR, View::Lean, rng.chance(0.1).then_some(since));
        assert!(snapshot.get("missed").is_none_or(|missed| list(missed) == &self.updates[since..]));
        assert!(
            list(&snapshot["moves"]).iter().eq(self.moves.iter().map(|(_, notation)| notation))
        );
        assert_eq!(
            (&snapshot["seq"], &snapshot["version"]),
            (&json!(self.updates.len()), &json!(self.version))
        );
        let without_countdowns = |mut state: Value| {
            state["seats"]
                .as_array_mut()
                .unwrap()
                .iter_mut()
                .for_each(|seat| seat["absent_ms_left"] = Value::Null);
            state
        };
        assert_eq!(
            without_countdowns(snapshot["state"].clone()),
            without_countdowns(self.state.clone())
        );
        for who in 0..PLAYERS {
            let own: Vec<_> = list(&self.state["seats"])
                .iter()
                .filter(|seat| seat["player"]["id"] == player(who).id)
                .collect();
            assert!(
                own.len() <= 1 && own.iter().all(|seat| seat["present"] == self.is_connected[who])
            );
        }
        assert_eq!(self.table.snapshot_since(SPECTATOR, View::Full, None)["frame"], self.frame);
        snapshot
    }
}

#[test]
fn no_sequence_of_deeds_breaks_a_promise() {
    let specs = [
        duel("tictactoe"),
        json!({ "game": "connect4", "size": "4x4", "agents": ["you", "gated:1"] }),
        json!({ "game": "dash", "players": 3, "agents": ["you", "you", "you"] }),
        json!({ "game": "dash", "players": 2, "agents": ["you", "you"], "guarded": true, "world": "adversarial:0.5" }),
    ];
    let clock = json!({ "initial_ms": INITIAL_MS, "increment_ms": INCREMENT_MS });
    let options = [
        json!({}),
        json!({ "clock": clock, "absence_ms": 4000 }),
        json!({ "clock": clock, "on_absence": "wait", "first_move_ms": 3000 }),
        json!({ "on_absence": "agent", "absence_ms": 1000 }),
    ];
    let (schema, mut seen) = (validator("Reply"), BTreeMap::<String, usize>::new());
    for run in 0..160 {
        let rng = &mut Rng::keyed(12, run);
        let mut simulation = Simulation::new(specs[run % 4].clone(), options[run / 4 % 4].clone());
        for _ in 0..200 {
            let before = simulation.updates.len();
            if simulation.random_deed(rng).is_err() {
                assert_eq!(simulation.table.room.seq(), before, "a refusal changes nothing");
            }
            simulation.keep_house();
            let snapshot = simulation.check_snapshot(rng);
            assert!(run >= 16 || schema.is_valid(&snapshot), "{snapshot}");
        }
        assert!(simulation.updates.iter().all(|update| schema.is_valid(update)));
        simulation
            .seen
            .into_iter()
            .for_each(|(kind, count)| *seen.entry(kind).or_default() += count);
    }
    let kinds = "aborted, accepted, arrived, declined, departed, filled, forfeited, moved, offered, outage, replaced, \
        retried, said, seated, taken back, vacated";
    assert_eq!(Vec::from_iter(seen.into_keys()).join(", "), kinds);
}

//! The bot in one room after another.

use std::io::{self, Write};
use std::time::Duration;

use anyhow::Context;
use serde_json::{Value, json};

use super::Plan;
use crate::bots::Stable;
use crate::engine::session::{Mover, Session};
use crate::engine::worker::{Interrupted, Worker};
use crate::link::{Link, Lost};
use crate::protocol::reply::{Snapshot, Update};
use crate::protocol::{Error, ErrorCode, OfferKind, Reply, RoomState, RoomStatus, SessionSpec};
use crate::terminal;
use crate::terminal::style::plain;

/// The wait before trying again, after a lost connection or a busy server.
const PAUSE: Duration = Duration::from_secs(1);

/// Plays one room after another until told to stop, across lost connections.
pub(super) fn keep_open(plan: &Plan, first_seat: usize) -> anyhow::Result<()> {
    let stable = Stable::new(&plan.roster, plan.stop.clone())?;
    let mut host = Host { plan, stable, room: None, rooms_made: first_seat };
    while !plan.stop.is_cancelled() {
        let Err(error) = plan
            .sign_in()
            .and_then(|mut link| host.serve(&mut link).inspect_err(|_| host.withdraw(&mut link)));
        let passes = |error: &Error| {
            error.reason == "retry" || error.reason == "room_lost" || error.code == ErrorCode::Limit
        };
        match error.downcast_ref::<Error>() {
            _ if plan.stop.is_cancelled() => break,
            Some(refusal) if passes(refusal) => {}
            None if error.is::<Lost>() => {}
            _ => return Err(error),
        }
        terminal::warn(format_args!("{}: {error:#}; trying again", plan.url));
        std::thread::sleep(PAUSE);
    }
    Ok(())
}

/// The bot in one room at a time.
struct Host<'p> {
    plan: &'p Plan,
    stable: Stable<'p>,
    room: Option<Room>,
    rooms_made: usize,
}

struct Room {
    state: RoomState,
    seat: Option<usize>,
    version: usize,
    /// The version that a move has been sent for.
    answered: Option<usize>,
    /// The room's game, played along.
    session: Box<dyn Session>,
}

impl Host<'_> {
    fn serve(&mut self, link: &mut Link) -> anyhow::Result<std::convert::Infallible> {
        self.join(link)?;
        loop {
            match link.receive()? {
                Reply::Snapshot(snapshot) => self.enter(*snapshot, link)?,
                Reply::Update(update) => self.follow(*update)?,
                Reply::Error(error) if ["full", "no_room"].contains(&&*error.reason) => {
                    self.abandon(link)?
                }
                Reply::Error(error) if error.reason == "seat_taken" => self.join(link)?,
                // The update that explains these has come already.
                Reply::Error(error)
                    if ["stale", "game_over", "too_late"].contains(&&*error.reason) => {}
                Reply::Error(error) => return Err((*error).into()),
                _ => {}
            }
            self.act(link)?;
        }
    }

    /// Takes any seat in the bot's room, or makes a room if it has none.
    fn join(&mut self, link: &mut Link) -> Result<(), Lost> {
        let Some(room) = &self.room else { return self.create(link) };
        link.send(json!({ "type": "join", "room": room.state.id }))
    }

    fn create(&mut self, link: &mut Link) -> Result<(), Lost> {
        let mut spec = json!(self.plan.spec);
        spec.as_object_mut().map(|spec| spec.remove("seed"));
        let options = json!({ "title": self.plan.name, "rated": self.plan.rated, "first_move_ms": 60_000, "on_absence": "forfeit" });
        link.send(json!({ "type": "create", "spec": spec, "options": options }))
    }

    fn enter(&mut self, snapshot: Snapshot, link: &mut Link) -> anyhow::Result<()> {
        let Snapshot { state, seat, version, moves, turn, .. } = snapshot;
        // Where the list of moves falls short, the position has to do.
        let turn = turn.context("the server sent no turn")?;
        let (position, moves) = if turn.index == moves.len() {
            (None, moves)
        } else {
            (Some(turn.position), Vec::new())
        };
        let session =
            crate::commands::open(&SessionSpec { position, moves, ..state.spec.clone() })?;
        if seat.is_none() {
            let open: Vec<_> = state.seats.iter().filter(|seat| seat.player.is_none()).collect();
            let wanted = open.get(self.rooms_made % open.len().max(1)).map(|open| open.seat);
            self.rooms_made += 1;
            link.send(json!({ "type": "join", "room": state.id, "seat": wanted }))?;
        }
        self.room = Some(Room { state, seat, version, answered: None, session });
        Ok(())
    }

    fn follow(&mut self, update: Update) -> anyhow::Result<()> {
        let Some(room) = self.room.as_mut().filter(|room| room.state.id == update.room) else {
            return Ok(());
        };
        if let Some(played) =
            update.turn.and_then(|turn| turn.played).filter(|_| update.version == room.version + 1)
        {
            room.session.submit(&played, &mut Worker::patient())?;
            room.version = update.version;
        }
        if let Some(state) = update.state {
            room.state = *state;
        }
        Ok(())
    }

    fn act(&mut self, link: &mut Link) -> anyhow::Result<()> {
        let Some(room) = &mut self.room else { return Ok(()) };
        if let Some(outcome) = &room.state.outcome {
            self.stable.end_game(outcome);
            let names =
                room.state.seats.iter().filter_map(|seat| Some(&*seat.player.as_ref()?.name));
            let line = format!(
                "{}  {}: {}",
                room.state.id,
                Vec::from_iter(names).join(" vs "),
                outcome.reason
            );
            writeln!(io::stdout(), "{}", plain(&line))?;
            return Ok(self.abandon(link)?);
        }
        if let Some(offer) =
            room.state.offer.take().filter(|offer| offer.kind != OfferKind::Rematch)
        {
            link.send(json!({ "type": "act", "room": room.state.id, "action": "decline", "offer": offer.id }))?;
        }
        let is_own_turn =
            room.state.status == RoomStatus::Playing && room.session.mover() == room.seat;
        if is_own_turn && room.answered.replace(room.version) != Some(room.version) {
            link.send(choose(self.plan, &mut self.stable, room)?)?;
        }
        Ok(())
    }

    /// Leaves the room for a new one.
    fn abandon(&mut self, link: &mut Link) -> Result<(), Lost> {
        if let Some(room) = self.room.take() {
            link.send(json!({ "type": "leave", "room": room.state.id }))?;
        }
        self.create(link)
    }

    /// Before the bot stops, it closes its room if nobody has come.
    fn withdraw(&self, link: &mut Link) {
        let waiting = self.room.as_ref().filter(|room| room.state.status == RoomStatus::Waiting);
        if let Some(room) = waiting.filter(|_| self.plan.stop.is_cancelled()) {
            _ = link.send(json!({ "type": "act", "room": room.state.id, "action": "abort" }));
        }
    }
}

/// The request for the bot's move, or for its resignation if its program fails.
fn choose(plan: &Plan, stable: &mut Stable, room: &mut Room) -> anyhow::Result<Value> {
    let (agent, index) = (&plan.roster.names[0], room.session.index());
    let checkpoint = || if plan.stop.is_cancelled() { Err(Interrupted) } else { Ok(()) };
    let worker = &mut Worker::new(&checkpoint);
    let notation = if plan.roster.has_bots() {
        let names = vec![agent.clone().into(); room.state.seats.len()];
        if let Some(forfeit) =
            stable.take_turn(&mut *room.session, &room.state.spec, &names, worker)?
        {
            terminal::warn(&forfeit.reason);
            return Ok(json!({ "type": "act", "room": room.state.id, "action": "resign" }));
        }
        // The move counts once the server has sent it back.
        let notation = room.session.moves_from(index).remove(0);
        room.session.rewind(index);
        notation
    } else {
        room.session
            .pending(Mover::StandIn { agent: agent.clone() })?
            .decide(worker)?
            .notation
            .into()
    };
    Ok(json!({ "type": "move", "room": room.state.id, "version": room.version, "move": notation }))
}

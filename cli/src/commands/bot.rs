//! `bot`: keeps public rooms open on a server, and plays whoever joins them.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::sync::OnceLock;
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use serde_json::{Value, json};
use tokio_util::sync::CancellationToken;
use tungstenite::http::Uri;

use super::on_threads;
use crate::bots::{Roster, Stable, seconds};
use crate::engine::agent::Agent;
use crate::engine::games::REGISTRY;
use crate::engine::session::{Mover, Session};
use crate::engine::setup::{self, PERSON};
use crate::engine::worker::{Interrupted, Worker};
use crate::files::bad_input;
use crate::link::{self, Link, Lost};
use crate::protocol::reply::{Snapshot, Update};
use crate::protocol::{
    Error, ErrorCode, Limits, OfferKind, Reply, RoomState, RoomStatus, SessionSpec,
};
use crate::spec_args::{GameArgs, GameName, threads};
use crate::terminal::style::plain;
use crate::{signals, terminal};

/// The wait before trying again, after a lost connection or a busy server.
const PAUSE: Duration = Duration::from_secs(1);

#[derive(clap::Args)]
pub struct Args {
    /// A built-in agent, cmd:PROGRAM ARGS, or gtp:PROGRAM ARGS
    agent: String,
    /// The server
    #[arg(long, env = "GROUNDED_URL", value_parser = link::url, default_value = "ws://127.0.0.1:8787/ws")]
    url: Uri,
    /// A game for two or more, without chance
    #[arg(long, value_parser = GameName)]
    game: String,
    /// The rooms to keep going at once
    #[arg(long, value_name = "N", value_parser = threads, default_value = "1")]
    concurrent: NonZeroUsize,
    /// What players see the bot as [default: a built-in agent's name, or bot]
    #[arg(long)]
    name: Option<String>,
    /// Plays as the player that this token is for, and so keeps a rating from run to run
    #[arg(long, env = "GROUNDED_TOKEN", hide_env_values = true)]
    token: Option<String>,
    /// Makes the games rated
    #[arg(long)]
    rated: bool,
    /// The seconds that a program has for a move, its start-up included
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    move_time: Duration,
    #[command(flatten)]
    rules: GameArgs,
}

/// What all of the bot's rooms share.
struct Plan {
    url: Uri,
    roster: Roster,
    name: String,
    token: OnceLock<String>,
    /// With a person in every seat.
    spec: SessionSpec,
    rated: bool,
    stop: CancellationToken,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let (roster, mut spec) =
        (Roster::of_one(&args.agent, args.move_time)?, args.rules.spec(args.game));
    let setup = setup::resolve(REGISTRY, &spec, &Limits::default())?.1;
    let is_duel = setup.seats.len() > 1 && setup.world.is_none();
    ensure!(
        is_duel,
        bad_input(format_args!("{} is no game for two or more without chance", setup.def.name))
    );
    spec.agents = vec![PERSON.into(); setup.seats.len()];
    // A command line may hold paths and secrets, so it is no name for others to see.
    let own_name = match roster.seat(&roster.names[0]) {
        Some(seat) if seat.is_gated() => {
            bail!(bad_input("a room guards all of its players or none; drop gated:"))
        }
        Some(_) => "bot".into(),
        None => Agent::parse(setup.def, &args.agent).map_err(bad_input)?.name().into(),
    };
    let (name, token) =
        (args.name.unwrap_or(own_name), args.token.map_or_else(OnceLock::new, OnceLock::from));
    let plan = Plan {
        url: args.url,
        roster,
        name,
        token,
        spec,
        rated: args.rated,
        stop: signals::stop_token()?,
    };
    plan.sign_in().with_context(|| format!("cannot use {}", plan.url))?;
    let results = on_threads(0..args.concurrent.get(), |number| {
        keep_open(&plan, number).inspect_err(|_| plan.stop.cancel())
    });
    results.into_iter().collect()
}

impl Plan {
    fn sign_in(&self) -> anyhow::Result<Link> {
        let mut link = Link::connect(&self.url, self.stop.clone())?;
        link.send(json!({ "type": "hello", "view": "lean", "bot": true, "name": self.name, "token": self.token.get() }))?;
        match link.receive()? {
            Reply::Welcome(welcome) => _ = self.token.set(welcome.token),
            Reply::Error(error) => return Err((*error).into()),
            _ => bail!("it did not answer hello"),
        }
        Ok(link)
    }
}

/// Plays one room after another until told to stop, across lost connections.
fn keep_open(plan: &Plan, first_seat: usize) -> anyhow::Result<()> {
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
        let session = super::open(&SessionSpec { position, moves, ..state.spec.clone() })?;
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
        update.state.into_iter().for_each(|state| room.state = *state);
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

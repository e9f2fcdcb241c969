//! `bot`: keeps public rooms open on a server, and plays whoever joins them.

mod host;

use std::num::NonZeroUsize;
use std::sync::OnceLock;
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use serde_json::json;
use tokio_util::sync::CancellationToken;
use tungstenite::http::Uri;

use super::on_threads;
use crate::bots::{Roster, seconds};
use crate::engine::agent::Agent;
use crate::engine::games::REGISTRY;
use crate::engine::setup::{self, PERSON};
use crate::files::bad_input;
use crate::link::{self, Link};
use crate::protocol::{Limits, Reply, SessionSpec};
use crate::signals;
use crate::spec_args::{GameArgs, GameName, threads};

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
        host::keep_open(&plan, number).inspect_err(|_| plan.stop.cancel())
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

//! Plays a comparison's games on running servers. A server that fails is dropped, and its games go to
//! the others.

use std::time::{Duration, Instant};

use anyhow::bail;
use tokio_util::sync::CancellationToken;
use tungstenite::http::Uri;

use super::ledger::{Ledger, next_batch};
use crate::commands::on_threads;
use crate::link::Link;
use crate::protocol::request::Compare;
use crate::protocol::{ComparedGame, Natural, Reply, encode};

/// Long beside a round trip, and beside the wait for a batch's last game.
const BATCH_TIME: Duration = Duration::from_secs(10);

pub fn play(
    ledger: &Ledger,
    (mut servers, token): (Vec<Uri>, Option<&str>),
    stop: &CancellationToken,
) -> anyhow::Result<()> {
    // A server may fail after the others have run out of games, so they are asked again.
    loop {
        let left = ledger.deal(1);
        ledger.give_back(&left);
        if left.is_empty() || stop.is_cancelled() {
            return Ok(());
        }
        anyhow::ensure!(!servers.is_empty(), "no server is left to play the remaining games");
        let survivors = on_threads(servers, |url| {
            work(ledger, (&url, token), stop).map(|is_alive| is_alive.then_some(url))
        });
        servers = survivors.into_iter().filter_map(Result::transpose).collect::<Result<_, _>>()?;
    }
}

fn sign_in(url: &Uri, token: Option<&str>, stop: &CancellationToken) -> anyhow::Result<Link> {
    let mut server = Link::connect(url, stop.clone())?;
    if let Some(token) = token {
        server.send(serde_json::json!({ "type": "hello", "token": token }))?;
        if let Reply::Error(error) = server.receive()? {
            return Err((*error).into());
        }
    }
    Ok(server)
}

/// Whether the server lasted. An error is this machine's own, such as a full disk.
fn work(
    ledger: &Ledger,
    (url, token): (&Uri, Option<&str>),
    stop: &CancellationToken,
) -> anyhow::Result<bool> {
    let drop_server = |error: anyhow::Error| {
        if !stop.is_cancelled() {
            ledger.warn(format_args!("dropping {url}: {error:#}"));
        }
        Ok(false)
    };
    let mut server = match sign_in(url, token, stop) {
        Ok(server) => server,
        Err(error) => return drop_server(error),
    };
    let mut size = 8;
    loop {
        let (batch, started) = (ledger.deal(size), Instant::now());
        if batch.is_empty() {
            return Ok(true);
        }
        let (mut awaited, mut sent) = (batch.as_slice(), ask(&mut server, ledger, &batch));
        while !awaited.is_empty() {
            let games = match sent.and_then(|()| receive(&mut server, ledger, awaited)) {
                Ok(games) => games,
                Err(error) => {
                    ledger.give_back(awaited);
                    return drop_server(error);
                }
            };
            (awaited, sent) = (&awaited[games.len()..], Ok(()));
            if let Some(archive) = &ledger.archive {
                games.iter().try_for_each(|game| archive.save(&ledger.plan, game, None))?;
            }
            ledger.enter(games)?;
        }
        size = next_batch(size, started.elapsed(), BATCH_TIME, Compare::MOST_GAMES);
    }
}

fn ask(server: &mut Link, ledger: &Ledger, batch: &[usize]) -> anyhow::Result<()> {
    let games = batch.iter().filter_map(|&index| Natural::new(index)).collect();
    let request = Compare {
        spec: ledger.plan.spec().clone().into(),
        games,
        results: Vec::new(),
        stream: true,
    };
    Ok(server.send(String::from_utf8(encode(None, &request))?)?)
}

/// The next few of the `awaited` games, checked.
fn receive(
    server: &mut Link,
    ledger: &Ledger,
    awaited: &[usize],
) -> anyhow::Result<Vec<ComparedGame>> {
    let reply = match server.receive()? {
        Reply::Compared(reply) if reply.stopped.is_none() => reply,
        Reply::Error(error) => bail!("{error}"),
        _ => bail!("it stopped playing"),
    };
    let indexes: Vec<_> = reply.games.iter().map(|game| game.index).collect();
    anyhow::ensure!(awaited.starts_with(&indexes), "it sent other games than were asked for");
    ledger.check(&reply.games)?;
    Ok(reply.games)
}

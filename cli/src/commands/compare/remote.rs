//! Plays a comparison's games on running servers. A server that fails is dropped, and its games go to
//! the others.

use std::net::{TcpStream, ToSocketAddrs};
use std::time::{Duration, Instant};

use anyhow::{Context, anyhow, bail};
use tokio_util::sync::CancellationToken;
use tungstenite::http::Uri;
use tungstenite::{Message, WebSocket};

use super::ledger::{Ledger, next_batch};
use crate::commands::on_threads;
use crate::protocol::request::Compare;
use crate::protocol::{ComparedGame, Natural, Reply, encode};

const CONNECT_TIME: Duration = Duration::from_secs(10);
/// A live server pings well within this.
const SILENCE: Duration = Duration::from_secs(60);
/// How often a wait for a server looks for Ctrl-C.
const STOP_POLL: Duration = Duration::from_millis(250);
/// Long beside a round trip, and beside the wait for a batch's last game.
const BATCH_TIME: Duration = Duration::from_secs(10);

/// Takes a server's socket, or the address that `serve` prints.
pub fn url(text: &str) -> Result<Uri, &'static str> {
    let expected = "expected an address such as ws://127.0.0.1:8787/ws";
    let rest = match text.trim().split_once("://") {
        Some(("ws" | "http", rest)) => rest,
        Some(_) => return Err(expected),
        None => text.trim(),
    };
    let base = rest.trim_end_matches('/').trim_end_matches("/ws");
    format!("ws://{base}/ws").parse().map_err(|_| expected)
}

pub fn play(
    ledger: &Ledger,
    mut servers: Vec<Uri>,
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
            work(ledger, &url, stop).map(|is_alive| is_alive.then_some(url))
        });
        servers = survivors.into_iter().filter_map(Result::transpose).collect::<Result<_, _>>()?;
    }
}

/// Whether the server lasted. An error is this machine's own, such as a full disk.
fn work(ledger: &Ledger, url: &Uri, stop: &CancellationToken) -> anyhow::Result<bool> {
    let drop_server = |error: anyhow::Error| {
        if !stop.is_cancelled() {
            ledger.warn(format_args!("dropping {url}: {error:#}"));
        }
        Ok(false)
    };
    let mut server = match Server::connect(url, stop) {
        Ok(server) => server,
        Err(error) => return drop_server(error),
    };
    let mut size = 8;
    loop {
        let (batch, started) = (ledger.deal(size), Instant::now());
        if batch.is_empty() {
            return Ok(true);
        }
        let (mut awaited, mut sent) = (batch.as_slice(), server.ask(ledger, &batch));
        while !awaited.is_empty() {
            let games = match sent.and_then(|()| server.receive(ledger, awaited)) {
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

struct Server<'s> {
    socket: WebSocket<TcpStream>,
    stop: &'s CancellationToken,
}

impl<'s> Server<'s> {
    fn connect(url: &Uri, stop: &'s CancellationToken) -> anyhow::Result<Self> {
        let host = url.host().context("it has no host")?.trim_matches(['[', ']']);
        let addresses = (host, url.port_u16().unwrap_or(80)).to_socket_addrs()?;
        let connect = |found: anyhow::Result<_>, address| {
            found.or_else(|_| Ok(TcpStream::connect_timeout(&address, CONNECT_TIME)?))
        };
        let stream = addresses.fold(Err(anyhow!("it has no address")), connect)?;
        stream.set_nodelay(true)?;
        stream.set_read_timeout(Some(CONNECT_TIME))?;
        let (socket, _) = tungstenite::client(url, stream).map_err(|error| anyhow!("{error}"))?;
        socket.get_ref().set_read_timeout(Some(STOP_POLL))?;
        Ok(Self { socket, stop })
    }

    fn ask(&mut self, ledger: &Ledger, batch: &[usize]) -> anyhow::Result<()> {
        let games = batch.iter().filter_map(|&index| Natural::new(index)).collect();
        let request = Compare {
            spec: ledger.plan.spec().clone().into(),
            games,
            results: Vec::new(),
            stream: true,
        };
        Ok(self.socket.send(Message::binary(encode(None, &request)))?)
    }

    /// The next few of the `awaited` games, checked.
    fn receive(&mut self, ledger: &Ledger, awaited: &[usize]) -> anyhow::Result<Vec<ComparedGame>> {
        let reply = match serde_json::from_str(&self.read_text()?)
            .context("its reply is not this version's")?
        {
            Reply::Compared(reply) if reply.stopped.is_none() => reply,
            Reply::Error(error) => bail!("{error}"),
            _ => bail!("it stopped playing"),
        };
        let indexes: Vec<_> = reply.games.iter().map(|game| game.index).collect();
        anyhow::ensure!(awaited.starts_with(&indexes), "it sent other games than were asked for");
        ledger.check(&reply.games)?;
        Ok(reply.games)
    }

    fn read_text(&mut self) -> anyhow::Result<String> {
        use std::io::ErrorKind::{Interrupted, TimedOut, WouldBlock};
        let mut heard = Instant::now();
        while !self.stop.is_cancelled() && heard.elapsed() < SILENCE {
            match self.socket.read() {
                Ok(Message::Text(text)) => return Ok(text.to_string()),
                Ok(_) => heard = Instant::now(),
                Err(tungstenite::Error::Io(error))
                    if matches!(error.kind(), WouldBlock | TimedOut | Interrupted) => {}
                Err(error) => bail!("{error}"),
            }
        }
        bail!("it fell silent")
    }
}

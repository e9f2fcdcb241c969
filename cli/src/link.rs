//! A connection to a running server.

use std::io::{self, ErrorKind};
use std::net::{TcpStream, ToSocketAddrs};
use std::time::{Duration, Instant};

use tokio_util::sync::CancellationToken;
use tungstenite::http::Uri;
use tungstenite::stream::MaybeTlsStream;
use tungstenite::{Connector, Message, WebSocket};

use crate::protocol::Reply;

const CONNECT_TIME: Duration = Duration::from_secs(10);
/// A live server pings well within this.
const SILENCE: Duration = Duration::from_secs(60);
/// How often a wait for a server looks for Ctrl-C.
const STOP_POLL: Duration = Duration::from_millis(250);

/// The connection failed, or could not be made.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Lost(String);

fn lost(cause: impl ToString) -> Lost {
    Lost(cause.to_string())
}

/// Takes a server's socket, or the address that `serve` prints.
pub fn url(text: &str) -> Result<Uri, &'static str> {
    let expected = "expected an address such as ws://127.0.0.1:8787/ws";
    let (scheme, rest) = match text.trim().split_once("://") {
        Some(("ws" | "http", rest)) => ("ws", rest),
        Some(("wss" | "https", rest)) => ("wss", rest),
        Some(_) => return Err(expected),
        None => ("ws", text.trim()),
    };
    let base = rest.trim_end_matches('/').trim_end_matches("/ws");
    format!("{scheme}://{base}/ws").parse().map_err(|_| expected)
}

pub struct Link {
    socket: WebSocket<MaybeTlsStream<TcpStream>>,
    stop: CancellationToken,
}

impl Link {
    pub fn connect(url: &Uri, stop: CancellationToken) -> Result<Self, Lost> {
        let stream = dial(url).map_err(lost)?;
        let tcp = stream.try_clone().map_err(lost)?;
        let tls = is_secure(url).then(|| Connector::Rustls(crate::server::client_config().into()));
        let tls = tls.or(Some(Connector::Plain));
        let (socket, _) =
            tungstenite::client_tls_with_config(url, stream, None, tls).map_err(lost)?;
        tcp.set_read_timeout(Some(STOP_POLL)).map_err(lost)?;
        Ok(Self { socket, stop })
    }

    pub fn send(&mut self, request: impl ToString) -> Result<(), Lost> {
        self.socket.send(Message::text(request.to_string())).map_err(lost)
    }

    pub fn receive(&mut self) -> anyhow::Result<Reply> {
        let mut heard = Instant::now();
        while !self.stop.is_cancelled() && heard.elapsed() < SILENCE {
            match self.socket.read() {
                Ok(Message::Text(text)) => {
                    let unknown =
                        |error| anyhow::anyhow!("its reply is not this version's: {error}");
                    return serde_json::from_str(&text).map_err(unknown);
                }
                Ok(_) => heard = Instant::now(),
                Err(tungstenite::Error::Io(error))
                    if matches!(
                        error.kind(),
                        ErrorKind::WouldBlock | ErrorKind::TimedOut | ErrorKind::Interrupted
                    ) => {}
                Err(error) => return Err(lost(error).into()),
            }
        }
        Err(lost("it fell silent").into())
    }
}

fn is_secure(url: &Uri) -> bool {
    url.scheme_str() == Some("wss")
}

fn dial(url: &Uri) -> io::Result<TcpStream> {
    let host = url.host().unwrap_or_default().trim_matches(['[', ']']);
    let addresses = (host, url.port_u16().unwrap_or(if is_secure(url) { 443 } else { 80 }))
        .to_socket_addrs()?;
    let connect = |found: io::Result<_>, address| {
        found.or_else(|_| TcpStream::connect_timeout(&address, CONNECT_TIME))
    };
    let stream = addresses.fold(Err(io::Error::other("it has no address")), connect)?;
    stream.set_nodelay(true)?;
    stream.set_read_timeout(Some(CONNECT_TIME))?;
    Ok(stream)
}

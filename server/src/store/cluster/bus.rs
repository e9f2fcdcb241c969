//! NATS, which carries each stored event to the nodes that hold its room.
//!
//! A message is the event's `seq` in eight bytes and then its entry, unless that is large. Any may be
//! lost, since the database has them all.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use async_nats::connection::State;
use async_nats::{Client, ConnectOptions, Event, ServerAddr};
use futures_util::StreamExt;
use percent_encoding::percent_decode_str;
use tokio::sync::mpsc;
use uuid::Uuid;

use crate::store::{Append, News, StoreError};

const MOST_ENTRY_BYTES: usize = 32 << 10;
const MOST_UNSENT: usize = 16_384;
const RECONNECT_PAUSE: Duration = Duration::from_millis(250);
/// A bus that has fallen silent is given up after three of these.
const PING: Duration = Duration::from_secs(2);

/// One or more `nats://` URLs, with commas between them. It is shown without its secrets.
#[derive(Clone)]
pub struct BusUrl {
    servers: Vec<ServerAddr>,
    /// With no password, the user is a token.
    user: Option<String>,
    password: Option<String>,
}

impl FromStr for BusUrl {
    type Err = &'static str;

    /// The error does not repeat any of the text, which may hold a password.
    fn from_str(text: &str) -> Result<Self, &'static str> {
        let expected = "expected nats://HOST:PORT or tls://HOST:PORT, with any USER:PASSWORD@ or TOKEN@ before the host";
        let given = text.split(',').map(|url| url.trim().parse::<ServerAddr>());
        let given: Vec<_> = given.collect::<Result<_, _>>().map_err(|_| expected)?;
        let decoded = |text: &str| percent_decode_str(text).decode_utf8_lossy().into_owned();
        let bare = |server: &ServerAddr| {
            let mut url = server.clone().into_inner();
            // A bare /, ? or # in a token would make its start the host, which is logged.
            let is_plain = ["nats", "tls"].contains(&url.scheme())
                && !server.host().is_empty()
                && url.path().len() <= 1
                && url.query().or(url.fragment()).is_none();
            url.set_password(None)
                .and_then(|()| url.set_username(""))
                .ok()
                .filter(|()| is_plain)?;
            ServerAddr::from_url(url).ok()
        };
        Ok(Self {
            servers: given.iter().map(bare).collect::<Option<_>>().ok_or(expected)?,
            user: given.iter().find_map(ServerAddr::username).map(decoded),
            password: given.iter().find_map(ServerAddr::password).map(decoded),
        })
    }
}

impl fmt::Debug for BusUrl {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let shown =
            self.servers.iter().map(|server| format!("{}:{}", server.host(), server.port()));
        formatter.debug_list().entries(shown).finish()
    }
}

pub(super) struct Bus {
    client: Client,
    store: Uuid,
    unsent: mpsc::Sender<(String, Vec<u8>)>,
}

impl Bus {
    /// A node starts without its bus, and connects when it can.
    pub async fn connect(url: &BusUrl, store: Uuid) -> Result<Self, StoreError> {
        let options = match (url.user.clone(), url.password.clone()) {
            (Some(user), Some(password)) => ConnectOptions::with_user_and_password(user, password),
            (Some(token), None) => ConnectOptions::with_token(token),
            _ => ConnectOptions::new(),
        };
        let options = options.name("grounded-decision").no_echo().ping_interval(PING);
        let options =
            options.retry_on_initial_connect().reconnect_delay_callback(|_| RECONNECT_PAUSE);
        let last = std::sync::Arc::new(parking_lot::Mutex::new(String::new()));
        let options = options.event_callback(move |event| {
            // Each failed try is an event.
            let is_new =
                std::mem::replace(&mut *last.lock(), event.to_string()) != event.to_string();
            match event {
                Event::Connected => tracing::info!("connected to the bus"),
                _ if is_new => {
                    tracing::warn!(%event, "the bus has trouble; updates may come later")
                }
                _ => {}
            }
            std::future::ready(())
        });
        let connected = options.connect(url.servers.as_slice()).await;
        let client = connected.map_err(|error| StoreError::Bus(error.to_string()))?;
        // Publishing waits while the bus is away, and the writer must not.
        let ((unsent, mut queue), sender) =
            (mpsc::channel::<(String, Vec<u8>)>(MOST_UNSENT), client.clone());
        tokio::spawn(async move {
            while let Some((subject, payload)) = queue.recv().await {
                _ = sender.publish(subject, payload.into()).await;
            }
        });
        Ok(Self { client, store, unsent })
    }

    pub fn is_connected(&self) -> bool {
        self.client.connection_state() == State::Connected
    }

    fn subject(&self, room: Uuid) -> String {
        format!("grounded.{}.{}", self.store.simple(), room.simple())
    }

    pub fn publish(&self, Append { room, seq, entry, .. }: &Append) {
        if self.is_connected() {
            let entry = if entry.len() <= MOST_ENTRY_BYTES { entry.as_slice() } else { &[] };
            _ = self
                .unsent
                .try_send((self.subject(*room), [&(*seq as u64).to_be_bytes(), entry].concat()));
        }
    }

    /// Gives `hear` the other nodes' events in a room, for as long as it is polled.
    pub fn follow<H: Fn(News)>(
        &self,
        room: Uuid,
        hear: H,
    ) -> impl Future<Output = Option<()>> + use<H> {
        let (client, subject) = (self.client.clone(), self.subject(room));
        async move {
            let mut messages = client.subscribe(subject).await.ok()?;
            loop {
                let payload = messages.next().await?.payload;
                let Some((&seq, entry)) = payload.split_first_chunk() else { continue };
                let first = (u64::from_be_bytes(seq) as usize)
                    .saturating_add(usize::from(entry.is_empty()));
                hear(News {
                    first,
                    entries: (!entry.is_empty()).then(|| entry.to_vec()).into_iter().collect(),
                });
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_part_of_a_token_is_taken_for_a_host() {
        for url in ["nats://to/ken@bus", "nats://to?ken@bus", "nats://to#ken@bus", "nats://bus,"] {
            assert!(url.parse::<BusUrl>().is_err(), "{url}");
        }
        let url: BusUrl = "nats://to%23ken@bus, tls://other:1".parse().unwrap();
        assert_eq!(url.user.as_deref(), Some("to#ken"));
        assert_eq!(format!("{url:?}"), r#"["bus:4222", "other:1"]"#);
    }
}

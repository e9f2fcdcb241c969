//! The floor: a bare axum server with no JSON and no game, tuned as ours is.
//!
//! On `/relay/ROOM` each message sends one to its sender and one to the room's other player, as a
//! move in a two-player server does. On `/echo` it sends only the first.

use std::collections::HashMap;
use std::process::Command;
use std::sync::{Arc, Mutex};

use axum::Router;
use axum::extract::Path;
use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::routing::get;
use axum::serve::ListenerExt;
use futures_util::{FutureExt, SinkExt};
use grounded_decision_tests::Server;
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};

const READ_BUFFER_BYTES: usize = 4 << 10;

/// The way to the other player, and the way from them.
type Link = (UnboundedSender<Message>, UnboundedReceiver<Message>);

pub fn start(reply_bytes: usize) -> Server {
    Server::run(
        Command::new(std::env::current_exe().unwrap()).args(["floor", &reply_bytes.to_string()]),
    )
}

#[tokio::main(flavor = "current_thread")]
pub async fn serve(reply_bytes: usize) {
    let reply = Message::text("x".repeat(reply_bytes));
    let waiting = Arc::new(Mutex::new(HashMap::<String, Link>::new()));
    let join = move |room: String| {
        let mut waiting = waiting.lock().unwrap();
        waiting.remove(&room).unwrap_or_else(|| {
            let (there, back) = (unbounded_channel(), unbounded_channel());
            waiting.insert(room, (back.0, there.1));
            (there.0, back.1)
        })
    };
    let accept = async move |room: Option<Path<String>>, upgrade: WebSocketUpgrade| {
        let link = room.map(|Path(room)| join(room));
        let upgrade = upgrade.read_buffer_size(READ_BUFFER_BYTES);
        upgrade.on_upgrade(move |socket| answer(socket, link, reply).map(drop))
    };
    let routes =
        Router::new().route("/echo", get(accept.clone())).route("/relay/{room}", get(accept));
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    println!("listening on http://{}", listener.local_addr().unwrap());
    axum::serve(listener.tap_io(|stream| stream.set_nodelay(true).unwrap()), routes).await.unwrap();
}

/// Flushes once for each burst.
async fn answer(mut socket: WebSocket, link: Option<Link>, reply: Message) -> Option<()> {
    let (partner, mut inbox) = link.unzip();
    loop {
        tokio::select! {
            first = socket.recv() => {
                let mut next = Some(first);
                while let Some(message) = next {
                    message?.ok()?;
                    partner.iter().try_for_each(|partner| partner.send(reply.clone())).ok()?;
                    socket.feed(reply.clone()).await.ok()?;
                    next = socket.recv().now_or_never();
                }
            }
            Some(first) = async { inbox.as_mut()?.recv().await } => {
                let rest = std::iter::from_fn(|| inbox.as_mut()?.try_recv().ok());
                for message in [first].into_iter().chain(rest) {
                    socket.feed(message).await.ok()?;
                }
            }
        }
        socket.flush().await.ok()?;
    }
}

//! Accepts connections, and shuts down cleanly.

use std::io;
use std::net::SocketAddr;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::serve::Listener;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use ipnet::IpNet;
use tokio::net::{TcpListener, TcpSocket, TcpStream, lookup_host};
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;
use tower_http::add_extension::AddExtension;

use crate::admission::{Door, Ticket};
use crate::http::{self, Site};
use crate::socket::CLOSING_TIME;
use crate::tls::{Stream, Tls};
use crate::{Host, Origins};

/// The most bytes of headers that a request may have.
const HEADER_BYTES: usize = 64 << 10;
/// How long a connection takes requests, and then how long its last response may take. That ends a
/// download that nobody reads.
const HTTP_TIME: Duration = Duration::from_secs(10 * 60);
/// The connections that may wait to be accepted, which the system caps. Tokio's own `bind` takes 128,
/// so most of a crowd that came at once would be dropped, and try again a second later.
const BACKLOG: u32 = 65_535;

/// How clients reach the server.
#[derive(Default)]
pub struct Frontage {
    pub origins: Origins,
    /// Those whose `X-Forwarded-For` is believed.
    pub proxies: Vec<IpNet>,
    pub tls: Option<Tls>,
}

/// Listens on the first usable address of `HOST:PORT`.
pub async fn listen(address: &str) -> io::Result<TcpListener> {
    let listen_on = |address: SocketAddr| {
        let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
        // On Windows it would let two servers share a port.
        socket.set_reuseaddr(!cfg!(windows))?;
        socket.bind(address)?;
        socket.listen(BACKLOG)
    };
    let mut listener = Err(io::ErrorKind::AddrNotAvailable.into());
    for address in lookup_host(address).await? {
        listener = listener.or_else(|_| listen_on(address));
    }
    listener
}

/// Serves until `shutdown`. Then work is cut short and answered, and sockets close with code 1001.
pub async fn serve(
    host: Arc<Host>,
    mut listener: TcpListener,
    Frontage { origins, proxies, tls }: Frontage,
    shutdown: CancellationToken,
) -> io::Result<()> {
    let on_loopback = listener.local_addr()?.ip().to_canonical().is_loopback();
    let (closing, tasks) = (CancellationToken::new(), TaskTracker::new());
    let site = Arc::new(Site {
        host,
        origins,
        door: Door::new(proxies),
        tls,
        on_loopback,
        shutdown: closing,
        tasks,
    });
    let routes = http::routes(site.clone());
    // `axum::serve` has no limit on a handshake's time, nor on connections. Its `accept` is still
    // of use: it waits out errors such as running out of files.
    while let Some((stream, peer)) =
        shutdown.run_until_cancelled(Listener::accept(&mut listener)).await
    {
        tracing::debug!(%peer, "accepted");
        if let Some(ticket) = site.door.admit(peer.ip(), &site.host.limits) {
            site.tasks.spawn(serve_http(site.clone(), routes.clone(), stream, ticket));
        }
    }
    drop(listener);
    site.host.store.uptime().stop();
    site.shutdown.cancel();
    site.tasks.close();
    site.tasks.wait().await;
    Ok(())
}

async fn serve_http(site: Arc<Site>, routes: Router, stream: TcpStream, ticket: Ticket) {
    // It fails only for a connection that has gone already.
    _ = stream.set_nodelay(true);
    let patience = Duration::from_secs(site.host.limits.handshake_seconds);
    let stream = match &site.tls {
        None => Stream::Left(stream),
        Some(tls) => match site
            .shutdown
            .run_until_cancelled(Box::pin(timeout(patience, tls.accept(stream))))
            .await
        {
            Some(Ok(Ok(stream))) => stream,
            _ => return tracing::debug!("the TLS handshake failed"),
        },
    };
    let service = AddExtension::new(routes, Arc::new(ticket));
    let mut connection = pin!(
        http_settings(&site.host)
            .serve_connection(TokioIo::new(stream), TowerToHyperService::new(service))
            .with_upgrades()
    );
    match site.shutdown.run_until_cancelled(timeout(HTTP_TIME, connection.as_mut())).await {
        Some(Ok(Ok(()))) => {}
        Some(Ok(Err(error))) => tracing::debug!(%error, "HTTP connection failed"),
        Some(Err(_)) | None => {
            connection.as_mut().graceful_shutdown();
            // A response that has only just begun gets its time too, unless the server is stopping.
            let finishing =
                site.shutdown.run_until_cancelled(timeout(HTTP_TIME, connection.as_mut()));
            if finishing.await.is_none() {
                _ = timeout(CLOSING_TIME, connection).await;
            }
        }
    }
}

fn http_settings(host: &Host) -> http1::Builder {
    let (mut settings, patience) = (http1::Builder::new(), host.limits.handshake_seconds);
    settings.timer(TokioTimer::new()).max_buf_size(HEADER_BYTES);
    // Otherwise it may copy a body, which would then count towards no limit.
    settings.writev(true);
    settings.header_read_timeout(Duration::from_secs(patience));
    settings
}

/// Serves `/metrics` for as long as it is polled.
pub async fn serve_metrics(host: Arc<Host>, mut listener: TcpListener) {
    let service = TowerToHyperService::new(http::metrics_routes(host.clone()));
    loop {
        let stream = TokioIo::new(Listener::accept(&mut listener).await.0);
        tokio::spawn(http_settings(&host).serve_connection(stream, service.clone()));
    }
}

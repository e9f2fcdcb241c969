//! The HTTP routes, and the upgrade to WebSocket.

use std::sync::Arc;

use axum::body::Body;
use axum::extract::{Request, State};
use axum::http::header::{CONTENT_TYPE, HOST, ORIGIN};
use axum::http::{HeaderName, StatusCode};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Extension, Router};
use hyper_util::rt::TokioIo;
use tokio::net::TcpStream;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;
use tower_http::trace::TraceLayer;
use tungstenite::handshake::server::create_response_with_body;

use crate::admission::Ticket;
use crate::protocol::VERSION;
use crate::{Host, Origins, socket};

/// A listening server.
pub(crate) struct Site {
    pub host: Arc<Host>,
    pub origins: Origins,
    pub on_loopback: bool,
    pub shutdown: CancellationToken,
    pub tasks: TaskTracker,
}

pub(crate) fn routes(site: Arc<Site>) -> Router {
    let schema = ([(CONTENT_TYPE, "application/schema+json")], grounded_decision_schema::SCHEMA);
    Router::new()
        .route("/", get(greeting))
        .route("/ws", get(upgrade))
        .route("/healthz", get("ok\n"))
        .route("/readyz", get(readiness))
        .route("/schema.json", get(schema))
        .layer(from_fn_with_state(site.clone(), check_host))
        .layer(TraceLayer::new_for_http().on_failure(()))
        .with_state(site)
}

pub(crate) fn metrics_routes(host: Arc<Host>) -> Router {
    let format = [(CONTENT_TYPE, "application/openmetrics-text; version=1.0.0; charset=utf-8")];
    Router::new()
        .route("/metrics", get(async move || (format, host.metrics.text(host.memory.bytes()))))
}

async fn greeting() -> String {
    format!(
        "grounded-decision, protocol {VERSION}\nConnect a WebSocket to /ws. Its messages are in /schema.json.\n"
    )
}

async fn readiness(
    State(site): State<Arc<Site>>,
    Extension(ticket): Extension<Arc<Ticket>>,
) -> Response {
    match &ticket.refusal {
        _ if site.shutdown.is_cancelled() => {
            (StatusCode::SERVICE_UNAVAILABLE, "shutting down\n").into_response()
        }
        Some(error) => (StatusCode::SERVICE_UNAVAILABLE, format!("{error}\n")).into_response(),
        None => "ready\n".into_response(),
    }
}

/// A header's text, which is empty if it is not ASCII.
fn header(request: &Request, name: HeaderName) -> Option<&str> {
    request.headers().get(name).map(|value| value.to_str().unwrap_or_default())
}

async fn check_host(State(site): State<Arc<Site>>, request: Request, next: Next) -> Response {
    let host = header(&request, HOST).filter(|_| site.on_loopback);
    match host.map_or(Ok(()), |host| site.origins.check_loopback_host(host)) {
        Ok(()) => next.run(request).await,
        Err(message) => (StatusCode::FORBIDDEN, message).into_response(),
    }
}

/// Done here rather than by axum's extractor, to get the bare TCP stream back: that frees the HTTP
/// buffers, and lets a closing connection drain its input.
async fn upgrade(
    State(site): State<Arc<Site>>,
    Extension(ticket): Extension<Arc<Ticket>>,
    mut request: Request,
) -> Result<Response, (StatusCode, String)> {
    if let Some(origin) = header(&request, ORIGIN) {
        let checked = site.origins.check_origin(origin, header(&request, HOST).unwrap_or_default());
        checked.map_err(|message| (StatusCode::FORBIDDEN, message))?;
    }
    let response = create_response_with_body(&request, Body::empty).map_err(|error| {
        (StatusCode::BAD_REQUEST, format!("This path takes a WebSocket. {error}\n"))
    })?;
    let upgrading = hyper::upgrade::on(&mut request);
    site.tasks.clone().spawn(async move {
        let Ok(upgraded) = upgrading.await else { return };
        let (stream, read_already) = {
            let parts = upgraded.downcast::<TokioIo<TcpStream>>().expect("the listener serves TCP");
            (parts.io.into_inner(), parts.read_buf.to_vec())
        };
        let (host, shutdown) = (site.host.clone(), site.shutdown.clone());
        socket::serve(host, stream, read_already, ticket.refusal.clone(), shutdown).await;
    });
    Ok(response)
}

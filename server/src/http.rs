//! The HTTP routes, and the upgrade to WebSocket.

use std::sync::Arc;

use axum::body::Body;
use axum::extract::{Path, Query, Request, State};
use axum::http::header::{
    CACHE_CONTROL, CONTENT_TYPE, HOST, ORIGIN, SEC_WEBSOCKET_VERSION, X_CONTENT_TYPE_OPTIONS,
};
use axum::http::{HeaderName, StatusCode};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::get;
use axum::{Extension, Router};
use hyper_util::rt::TokioIo;
use serde::Deserialize;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;
use tower_http::trace::TraceLayer;
use tungstenite::handshake::server::create_response_with_body;

use crate::admission::{Door, Ticket};
use crate::protocol::ErrorCode;
use crate::store::now;
use crate::tls::{Stream, Tls};
use crate::{Feature, Host, Origins, page, rooms, socket};

/// A listening server.
pub(crate) struct Site {
    pub host: Arc<Host>,
    pub origins: Origins,
    pub door: Door,
    pub tls: Option<Tls>,
    pub on_loopback: bool,
    pub shutdown: CancellationToken,
    pub tasks: TaskTracker,
}

pub(crate) fn routes(site: Arc<Site>) -> Router {
    let mut routes = page::routes()
        .route("/ws", get(upgrade))
        .route("/healthz", get("ok\n"))
        .route("/readyz", get(readiness))
        .route("/replays/{file}", get(replay));
    // A proxy may pass its base path on, or strip it.
    if let Some(base) =
        site.origins.public.as_ref().map(|url| url.path.clone()).filter(|path| !path.is_empty())
    {
        let index = format!("{base}/");
        let to_index = Redirect::temporary(&index);
        routes = routes.clone().nest(&index, routes).route(&base, get(async || to_index));
    }
    routes
        .layer(from_fn_with_state(site.clone(), check_host))
        .layer(TraceLayer::new_for_http().make_span_with(span).on_failure(()))
        .with_state(site)
}

pub(crate) fn metrics_routes(host: Arc<Host>) -> Router {
    let format = [(CONTENT_TYPE, "application/openmetrics-text; version=1.0.0; charset=utf-8")];
    Router::new().route(
        "/metrics",
        get(async move || (format, host.metrics.text(host.memory.bytes(), host.rooms.in_memory()))),
    )
}

/// Leaves out the query, which may hold an invite.
fn span(request: &Request) -> tracing::Span {
    tracing::debug_span!("request", method = %request.method(), path = request.uri().path())
}

#[derive(Deserialize)]
struct Admission {
    invite: Option<String>,
}

async fn replay(
    State(site): State<Arc<Site>>,
    Path(file): Path<String>,
    Query(Admission { invite }): Query<Admission>,
) -> Response {
    let Some(room) = file.strip_suffix(".gdr") else {
        return StatusCode::NOT_FOUND.into_response();
    };
    if !site.host.identity.allows_guests || !site.host.policy.features.contains(&Feature::Rooms) {
        return (StatusCode::FORBIDDEN, "Sign in on the socket, and send export.\n")
            .into_response();
    }
    let error = match rooms::replay(&site.host, room, invite).await {
        Ok(file) => {
            return (
                [(CONTENT_TYPE, "application/gzip"), (CACHE_CONTROL, "private, no-cache")],
                file,
            )
                .into_response();
        }
        Err(error) => error,
    };
    let status = match error.code {
        ErrorCode::Denied => StatusCode::FORBIDDEN,
        ErrorCode::Internal => StatusCode::INTERNAL_SERVER_ERROR,
        _ if error.reason == "no_room" => StatusCode::NOT_FOUND,
        _ => StatusCode::SERVICE_UNAVAILABLE,
    };
    (status, [(X_CONTENT_TYPE_OPTIONS, "nosniff")], format!("{error}\n")).into_response()
}

async fn readiness(
    State(site): State<Arc<Site>>,
    Extension(ticket): Extension<Arc<Ticket>>,
) -> Response {
    match &ticket.refusal {
        _ if site.shutdown.is_cancelled() => {
            (StatusCode::SERVICE_UNAVAILABLE, "shutting down\n").into_response()
        }
        _ if !site.host.store.uptime().is_serving(now()) => {
            (StatusCode::SERVICE_UNAVAILABLE, "the store is not working\n").into_response()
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
) -> Response {
    if let Some(origin) = header(&request, ORIGIN)
        && let Err(message) =
            site.origins.check_origin(origin, header(&request, HOST).unwrap_or_default())
    {
        return (StatusCode::FORBIDDEN, message).into_response();
    }
    let response = match create_response_with_body(&request, Body::empty) {
        Ok(response) => response,
        Err(error) => {
            let message = format!("This path takes a WebSocket. {error}\n");
            return (StatusCode::BAD_REQUEST, [(SEC_WEBSOCKET_VERSION, "13")], message)
                .into_response();
        }
    };
    let forwarded = request
        .headers()
        .get_all("x-forwarded-for")
        .iter()
        .map(|value| value.to_str().unwrap_or_default());
    let client = site.door.admit_forwarded(ticket, forwarded, &site.host.limits);
    let upgrading = hyper::upgrade::on(&mut request);
    site.tasks.clone().spawn(async move {
        let Ok(upgraded) = upgrading.await else { return };
        let (stream, read_already) = {
            let parts = upgraded.downcast::<TokioIo<Stream>>().expect("the listener serves these");
            (parts.io.into_inner(), parts.read_buf.to_vec())
        };
        let (host, shutdown) = (site.host.clone(), site.shutdown.clone());
        socket::serve(host, stream, read_already, &client, shutdown).await;
    });
    response
}

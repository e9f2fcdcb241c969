//! Serves the web page, and the documents that front ends fetch.

use axum::Router;
use axum::extract::Path;
use axum::http::header::{
    CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE, ETAG, IF_NONE_MATCH, REFERRER_POLICY,
    X_CONTENT_TYPE_OPTIONS,
};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use grounded_decision_schema::{SCHEMA, TOKENS};
use tower_http::compression::CompressionLayer;

use crate::engine::prose::hex;

/// Nothing inline, nothing from elsewhere, and no text that becomes markup.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
    require-trusted-types-for 'script'; trusted-types 'none'";

pub(crate) fn routes<S: Clone + Send + Sync + 'static>() -> Router<S> {
    Router::new()
        .route("/", get(async |headers| file("page/index.html", &headers)))
        .route("/{*path}", get(async |Path(path): Path<String>, headers| file(&path, &headers)))
        .route("/schema.json", get(([(CONTENT_TYPE, "application/schema+json")], SCHEMA)))
        .route("/tokens.json", get(([(CONTENT_TYPE, "application/json")], TOKENS)))
        .layer(CompressionLayer::new())
}

fn file(path: &str, request: &HeaderMap) -> Response {
    let Some(asset) = grounded_decision_web::asset(path) else {
        return StatusCode::NOT_FOUND.into_response();
    };
    // Weak, since the compressed form has the same one.
    let tag = format!("W/\"{}\"", hex(&asset.sha256[..12]));
    let headers = [
        (CONTENT_TYPE, asset.media_type),
        (CONTENT_SECURITY_POLICY, POLICY),
        (X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (REFERRER_POLICY, "no-referrer"),
        (CACHE_CONTROL, "no-cache"),
        (ETAG, &tag),
    ];
    if request.get(IF_NONE_MATCH).is_some_and(|known| *known == tag) {
        return (StatusCode::NOT_MODIFIED, headers).into_response();
    }
    (headers, asset.bytes).into_response()
}

//! Keeps other sites' pages from using a visitor's browser to reach the server.

use std::net::IpAddr;
use std::str::FromStr;

use axum::http::Uri;
use axum::http::uri::Authority;

use crate::protocol::quoted;

/// A scheme, host and port, in the form that browsers send; or `*` for any, or `null` for a page
/// opened from a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    Any,
    Null,
    Site { scheme: String, host: String, port: Option<u16> },
}

#[derive(Debug, thiserror::Error)]
#[error("expected a scheme and a host, such as https://example.org")]
pub struct OriginError;

impl FromStr for Origin {
    type Err = OriginError;

    fn from_str(text: &str) -> Result<Self, OriginError> {
        let uri: Uri = match text.trim() {
            "*" => return Ok(Self::Any),
            "null" => return Ok(Self::Null),
            url => url.to_ascii_lowercase().parse().map_err(|_| OriginError)?,
        };
        let (scheme, host) = uri.scheme_str().zip(uri.host()).ok_or(OriginError)?;
        let port =
            uri.port_u16().filter(|&port| !matches!((scheme, port), ("http", 80) | ("https", 443)));
        Ok(Self::Site { scheme: scheme.into(), host: host.into(), port })
    }
}

/// The address that a proxy serves a server under.
#[derive(Clone, Debug)]
pub struct PublicUrl {
    origin: Origin,
    /// With no slash at its end.
    pub(crate) path: String,
}

impl FromStr for PublicUrl {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, &'static str> {
        let expected = "expected an address such as https://example.org/games, with only letters, \
            digits and - . _ ~ in its path";
        let is_site = |origin: &Origin| matches!(origin, Origin::Site { .. });
        let origin = text.parse().ok().filter(is_site).ok_or(expected)?;
        let uri: Uri = text.trim().parse().map_err(|_| expected)?;
        let path = uri.path().trim_end_matches('/');
        let is_plain =
            path.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"/-._~".contains(&byte));
        if ["/ws", "/healthz", "/readyz", "/replays", "/schema.json", "/tokens.json"]
            .contains(&path)
        {
            return Err("that path is one of the server's own");
        }
        is_plain.then(|| Self { origin, path: path.into() }).ok_or(expected)
    }
}

/// The sites that may use a server, besides its own and loopback ones.
#[derive(Clone, Debug, Default)]
pub struct Origins {
    pub allowed: Vec<Origin>,
    pub public: Option<PublicUrl>,
}

impl Origins {
    fn public_origin(&self) -> Option<&Origin> {
        self.public.as_ref().map(|url| &url.origin)
    }

    /// On loopback, a foreign `Host` means that a site has pointed its own name at this machine.
    pub(crate) fn check_loopback_host(&self, header: &str) -> Result<(), String> {
        let is_known = |authority: Authority| {
            let name = authority.host().to_ascii_lowercase();
            is_loopback(&name)
                || matches!(self.public_origin(), Some(Origin::Site { host, .. }) if *host == name)
        };
        if header.parse().is_ok_and(is_known) {
            return Ok(());
        }
        Err(format!(
            "The host {} is not this server's. Name it with --public-url.\n",
            quoted(header)
        ))
    }

    /// Checks a browser's `Origin`, given the request's `Host`.
    pub(crate) fn check_origin(&self, header: &str, host_header: &str) -> Result<(), String> {
        let is_allowed = |origin: Origin| {
            let is_local = match &origin {
                Origin::Site { scheme, host, .. } => {
                    is_loopback(host)
                        || format!("{scheme}://{host_header}")
                            .parse()
                            .is_ok_and(|own: Origin| own == origin)
                }
                _ => false,
            };
            is_local
                || self.allowed.iter().chain(self.public_origin()).any(|listed| *listed == origin)
        };
        if self.allowed.contains(&Origin::Any) || header.parse().is_ok_and(is_allowed) {
            return Ok(());
        }
        Err(format!("The origin {} is not allowed. List it with --allow-origin.\n", quoted(header)))
    }
}

pub(crate) fn is_loopback(host: &str) -> bool {
    let address = host.trim_matches(['[', ']']).parse::<IpAddr>();
    host == "localhost" || host.ends_with(".localhost") || address.is_ok_and(|ip| ip.is_loopback())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_own_loopback_and_listed_origins_pass() {
        let origins = Origins {
            allowed: vec!["HTTPS://Friend.example:443/".parse().unwrap()],
            public: Some("https://play.example/games".parse().unwrap()),
        };
        let passes = |origin| origins.check_origin(origin, "lan.example:8787").is_ok();
        let good = [
            "http://lan.example:8787",
            "http://localhost:5173",
            "http://127.0.0.2",
            "http://[::1]:3000",
            "https://friend.example",
            "https://play.example",
        ];
        let bad = [
            "http://lan.example",
            "http://friend.example",
            "https://friend.example:444",
            "https://friend.example.evil.example",
            "http://localhost.evil.example",
            "http://127.0.0.1.evil.example",
            "null",
            "*",
            "",
        ];
        assert_eq!(good.map(passes), good.map(|_| true));
        assert_eq!(bad.map(passes), bad.map(|_| false));
    }
}

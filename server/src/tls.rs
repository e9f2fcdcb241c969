//! TLS: for serving `https` and `wss`, and for reaching other servers.

use std::io;
use std::path::Path;
use std::sync::Arc;

use tokio::net::TcpStream;
use tokio_rustls::TlsAcceptor;
use tokio_rustls::rustls::crypto::{CryptoProvider, ring};
use tokio_rustls::rustls::pki_types::pem::PemObject;
use tokio_rustls::rustls::pki_types::{CertificateDer, PrivateKeyDer};
use tokio_rustls::rustls::{ClientConfig, Error, RootCertStore, ServerConfig};
use tokio_rustls::server::TlsStream;
use tokio_util::either::Either;

use crate::watched::{FileError, Watched};

/// A client's connection.
pub(crate) type Stream = Either<TcpStream, Box<TlsStream<TcpStream>>>;

#[allow(deprecated, reason = "the post-quantum provider would add aws-lc to the build")]
fn provider() -> Arc<CryptoProvider> {
    ring::default_provider().into()
}

/// Trusts the system's authorities, or those in `SSL_CERT_FILE`.
pub fn client_config() -> ClientConfig {
    let (mut roots, found) = (RootCertStore::empty(), rustls_native_certs::load_native_certs());
    found.errors.iter().for_each(|error| tracing::warn!(%error, "cannot read the authorities"));
    roots.add_parsable_certificates(found.certs);
    let config =
        ClientConfig::builder_with_provider(provider()).with_safe_default_protocol_versions();
    config
        .expect("ring has the default versions")
        .with_root_certificates(roots)
        .with_no_client_auth()
}

/// A certificate and its key. A renewed pair is used from the next connection on.
pub struct Tls(Watched<ServerConfig>);

impl Tls {
    pub fn open(chain: &Path, key: &Path) -> Result<Self, FileError> {
        Watched::open(&[chain, key], |files| {
            let [chain, key] = [0, 1].map(|file| encoding_rs::UTF_8.decode(&files[file]).0);
            let chain =
                CertificateDer::pem_slice_iter(chain.as_bytes()).collect::<Result<Vec<_>, _>>();
            let chain = chain.ok().filter(|chain| !chain.is_empty());
            let chain = chain.ok_or("the first holds no certificate in PEM")?;
            let key = PrivateKeyDer::from_pem_slice(key.as_bytes());
            let key = key.map_err(|_| "the second holds no unencrypted private key in PEM")?;
            let config = ServerConfig::builder_with_provider(provider())
                .with_safe_default_protocol_versions();
            let config = config
                .expect("ring has the default versions")
                .with_no_client_auth()
                .with_single_cert(chain, key);
            config.map_err(|error| match error {
                Error::InconsistentKeys(_) => "the key is not that of the first certificate".into(),
                other => other.to_string(),
            })
        })
        .map(Self)
    }

    pub(crate) async fn accept(&self, stream: TcpStream) -> io::Result<Stream> {
        let accepted = TlsAcceptor::from(self.0.current()).accept(stream).await?;
        Ok(Either::Right(accepted.into()))
    }
}

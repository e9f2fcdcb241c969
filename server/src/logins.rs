//! The JWTs with which an operator's site signs its own users in.

use std::path::Path;

use jsonwebtoken::errors::ErrorKind;
use jsonwebtoken::jwk::{Jwk, KeyOperations, PublicKeyUse};
use jsonwebtoken::{
    Algorithm, AlgorithmFamily, DecodingKey, DecodingKeyKind, EncodingKey, Header, Validation,
    crypto,
};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::protocol::one_line;
use crate::watched::{FileError, Watched};

const FEWEST_SECRET_BYTES: usize = 32;
const FEWEST_RSA_BYTES: usize = 2048 / 8;
const ED25519_BYTES: usize = 32;
/// How far a site's clock may be ahead, for a token that is valid from when it was made.
const SKEW_SECONDS: u64 = 60;
const MOST_SUB_CHARACTERS: usize = 200;

/// What a site's token says.
#[derive(Clone)]
pub(crate) struct Login {
    pub token: String,
    pub sub: String,
    pub name: Option<String>,
    pub is_bot: bool,
    pub is_admin: bool,
}

/// A site may put anything in its claims, so those of other types are passed over.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Claims {
    sub: String,
    name: Value,
    bot: Value,
    role: Value,
}

struct Key {
    id: Option<String>,
    algorithm: Option<Algorithm>,
    key: DecodingKey,
}

/// The keys that a site signs with, and what its tokens must say.
#[derive(Default)]
pub struct Logins {
    files: Vec<Watched<Vec<Key>>>,
    pub issuer: Option<String>,
    pub audience: Option<String>,
}

impl Logins {
    pub fn trust_secret(&mut self, file: &Path) -> Result<(), FileError> {
        let read = |files: &[Vec<u8>]| {
            let key = DecodingKey::from_secret(secret(&files[0])?.as_bytes());
            Ok(vec![Key {
                id: None,
                algorithm: None,
                key: key.map_err(|error| error.to_string())?,
            }])
        };
        self.files.push(Watched::open(&[file], read)?);
        Ok(())
    }

    pub fn trust_key_set(&mut self, file: &Path) -> Result<(), FileError> {
        self.files.push(Watched::open(&[file], |files| key_set(&files[0]))?);
        Ok(())
    }

    /// The error says why the token is refused.
    pub(crate) fn check(&self, token: &str) -> Result<Login, String> {
        let unsigned = || "that token is not signed with a key that this server trusts".to_owned();
        let header = jsonwebtoken::decode_header(token).map_err(|_| unsigned())?;
        let fits = |key: &&Key| {
            key.algorithm.is_none_or(|algorithm| algorithm == header.alg)
                && key.id.as_ref().zip(header.kid.as_ref()).is_none_or(|(own, named)| own == named)
        };
        let validation = self.validation(header.alg);
        for keys in self.files.iter().map(Watched::current) {
            for Key { key, .. } in keys.iter().filter(fits) {
                let problem = match jsonwebtoken::decode(token, key, &validation)
                    .map_err(|error| error.into_kind())
                {
                    Ok(read) => return login(token, read.claims),
                    Err(ErrorKind::ExpiredSignature) => "has expired".into(),
                    Err(ErrorKind::ImmatureSignature) => "is not valid yet".into(),
                    Err(ErrorKind::InvalidIssuer) => "has another iss than --jwt-issuer".into(),
                    Err(ErrorKind::InvalidAudience) => "has another aud than --jwt-audience".into(),
                    Err(
                        ErrorKind::MissingRequiredClaim(claim)
                        | ErrorKind::InvalidClaimFormat(claim),
                    ) => {
                        format!("has no usable {claim}")
                    }
                    Err(ErrorKind::Json(_)) => "has no usable sub, which must be text".into(),
                    Err(ErrorKind::InvalidToken) => "has an unusable exp or header".into(),
                    Err(_) => continue,
                };
                return Err(format!("that token {problem}"));
            }
        }
        Err(unsigned())
    }

    /// The library refuses an algorithm of another family than the key's.
    fn validation(&self, algorithm: Algorithm) -> Validation {
        let mut validation = Validation::new(algorithm);
        (validation.leeway, validation.validate_nbf) = (SKEW_SECONDS, true);
        // This takes the leeway off `exp` again.
        validation.reject_tokens_expiring_in_less_than = SKEW_SECONDS;
        validation.iss = self.issuer.clone().map(|issuer| [issuer].into());
        validation.aud = self.audience.clone().map(|audience| [audience].into());
        let optional = [self.issuer.as_ref().map(|_| "iss"), self.audience.as_ref().map(|_| "aud")];
        let required = ["sub", "exp"].into_iter().chain(optional.into_iter().flatten());
        validation.required_spec_claims = required.map(Into::into).collect();
        validation
    }
}

fn login(token: &str, Claims { sub, name, bot, role }: Claims) -> Result<Login, String> {
    // Trimming would make two users one.
    if one_line(&sub, MOST_SUB_CHARACTERS, "sub")
        .map_err(|error| format!("that token's {error}"))?
        != sub
    {
        return Err("that token's sub begins or ends with a space".into());
    }
    let name = name.as_str().filter(|name| !name.trim().is_empty()).map(Into::into);
    Ok(Login { token: token.into(), sub, name, is_bot: bot == true, is_admin: role == "admin" })
}

/// The file's one line, without the space around it.
fn secret(file: &[u8]) -> Result<String, String> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(file);
    match text.trim() {
        line if is_malformed || line.contains(char::is_control) => {
            Err("a secret is one line of text".into())
        }
        line if line.len() < FEWEST_SECRET_BYTES => {
            Err(format!("a secret has at least {FEWEST_SECRET_BYTES} bytes"))
        }
        line => Ok(line.into()),
    }
}

/// Keys that are not for signing, or are of an unknown type, are passed over, as RFC 7517 asks.
fn key_set(file: &[u8]) -> Result<Vec<Key>, String> {
    #[derive(Deserialize)]
    struct Set {
        keys: Vec<Value>,
    }
    let read = serde_json::from_str(&encoding_rs::UTF_8.decode(file).0);
    let Set { keys } = read.map_err(|error| format!("it is no JSON Web Key Set: {error}"))?;
    let read = Vec::from_iter(keys.iter().map(public_key));
    if read.iter().all(Option::is_none) {
        return Err("it holds no public key for checking signatures: RSA of at least 2048 bits, \
            P-256, P-384 or Ed25519"
            .into());
    }
    for (json, key) in keys.iter().zip(&read) {
        if key.is_none() && json["use"] != "enc" {
            tracing::warn!(kid = %json["kid"], "a key in the set cannot check signatures");
        }
    }
    Ok(read.into_iter().flatten().collect())
}

fn public_key(json: &Value) -> Option<Key> {
    let algorithm = json["alg"].as_str().map(str::parse).transpose().ok()?;
    let jwk = Jwk::deserialize(json).ok()?;
    let (key, about) = (DecodingKey::from_jwk(&jwk).ok().filter(is_sound)?, jwk.common);
    let is_for_signatures = matches!(about.public_key_use, None | Some(PublicKeyUse::Signature))
        && about.key_operations.is_none_or(|uses| uses.contains(&KeyOperations::Verify));
    is_for_signatures.then_some(Key { id: about.key_id, algorithm, key })
}

/// The library takes any bytes for a key, and panics later on an Ed25519 one that is too short. It
/// also takes secrets, with which anyone who has read the set could sign.
fn is_sound(key: &DecodingKey) -> bool {
    match (key.family(), key.kind()) {
        (_, DecodingKeyKind::RsaModulusExponent { n, .. }) => n.len() >= FEWEST_RSA_BYTES,
        (AlgorithmFamily::Ed, DecodingKeyKind::SecretOrDer(x)) => x.len() == ED25519_BYTES,
        _ => [Algorithm::ES256, Algorithm::ES384]
            .into_iter()
            .any(|algorithm| crypto::verify("", &[], key, algorithm).is_ok()),
    }
}

/// A token that [`Logins::trust_secret`] accepts, given the same file.
pub fn sign_token(secret_file: &Path, claims: &impl Serialize) -> Result<String, FileError> {
    let read = |files: &[Vec<u8>]| {
        EncodingKey::from_secret(secret(&files[0])?.as_bytes()).map_err(|error| error.to_string())
    };
    let key = Watched::open(&[secret_file], read)?.current();
    Ok(jsonwebtoken::encode(&Header::new(Algorithm::HS256), claims, &key)
        .expect("the key fits the algorithm"))
}

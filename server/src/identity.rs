//! Who a client is. A guest exists only in its signed token, so making one costs no write.

use jsonwebtoken::{Algorithm, DecodingKey, EncodingKey, Header, Validation};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::protocol::request::Hello;
use crate::protocol::{Error, Player, VERSION, one_line, quoted};

const MOST_NAME_CHARACTERS: usize = 40;

#[derive(Serialize, Deserialize)]
struct Claims {
    sub: String,
    name: String,
    bot: bool,
}

pub(crate) struct Identity {
    signing: EncodingKey,
    checking: DecodingKey,
    validation: Validation,
}

impl Identity {
    pub fn new(key: &[u8]) -> Self {
        // A guest has no other way back to their games, so the token never expires.
        let mut validation = Validation::new(Algorithm::HS256);
        validation.set_required_spec_claims(&["sub"]);
        let keys = EncodingKey::from_secret(key).ok().zip(DecodingKey::from_secret(key).ok());
        let (signing, checking) = keys.expect("the store's key is long enough");
        Self { signing, checking, validation }
    }

    /// The player that a `hello` signs in, and their token. `known` is who the connection was.
    pub fn greet(&self, hello: &Hello, known: Option<&Player>) -> Result<(Player, String), Error> {
        check_version(hello)?;
        let name = hello
            .name
            .as_deref()
            .map(|name| one_line(name, MOST_NAME_CHARACTERS, "name"))
            .transpose()?;
        let mut player = match &hello.token {
            Some(token) => self.read(token)?,
            None => known.cloned().unwrap_or_else(new_guest),
        };
        player.name = name.map_or(player.name, Into::into);
        player.bot |= hello.bot;
        let Player { id: sub, name, bot } = player.clone();
        let token = jsonwebtoken::encode(
            &Header::new(Algorithm::HS256),
            &Claims { sub, name, bot },
            &self.signing,
        );
        Ok((player, token.expect("the key fits the algorithm")))
    }

    fn read(&self, token: &str) -> Result<Player, Error> {
        let refuse =
            |_| Error::denied("bad_token", "this server did not sign that token").at("token");
        let Claims { sub, name, bot } =
            jsonwebtoken::decode(token.trim(), &self.checking, &self.validation)
                .map_err(refuse)?
                .claims;
        Ok(Player { id: sub, name, bot })
    }
}

fn new_guest() -> Player {
    let id = Uuid::new_v4().to_string();
    Player { name: format!("Guest {}", &id[..4]), id: format!("g:{id}"), bot: false }
}

fn check_version(hello: &Hello) -> Result<(), Error> {
    fn major(version: &str) -> Option<&str> {
        version.trim().split('.').next()
    }
    let Some(version) = hello.version.as_ref().filter(|asked| major(asked) != major(VERSION))
    else {
        return Ok(());
    };
    let message = format!("this server speaks protocol {VERSION}, not {}", quoted(version));
    Err(Error::malformed("bad_version", message).at("version"))
}

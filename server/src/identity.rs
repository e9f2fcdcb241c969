//! Who a client is. A guest exists only in its signed token, so making one costs no write.

use jsonwebtoken::{Algorithm, DecodingKey, EncodingKey, Header, Validation};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::logins::{Login, Logins};
use crate::protocol::request::Hello;
use crate::protocol::{Error, Player, VERSION, one_line, quoted};

const MOST_NAME_CHARACTERS: usize = 40;

#[derive(Serialize, Deserialize)]
struct Claims {
    sub: String,
    name: String,
    bot: bool,
}

/// Someone who has signed in.
#[derive(Clone)]
pub(crate) struct User {
    pub player: Player,
    /// `None` for a guest.
    pub login: Option<Box<Login>>,
}

impl User {
    pub fn is_admin(&self) -> bool {
        self.login.as_ref().is_some_and(|login| login.is_admin)
    }
}

pub(crate) struct Identity {
    signing: EncodingKey,
    checking: DecodingKey,
    validation: Validation,
    logins: Logins,
    pub allows_guests: bool,
}

impl Identity {
    pub fn new(key: &[u8], logins: Logins, allows_guests: bool) -> Self {
        // A guest has no other way back to their games, so the token never expires.
        let mut validation = Validation::new(Algorithm::HS256);
        validation.set_required_spec_claims(&["sub"]);
        let keys = EncodingKey::from_secret(key).ok().zip(DecodingKey::from_secret(key).ok());
        let (signing, checking) = keys.expect("the store's key is long enough");
        Self { signing, checking, validation, logins, allows_guests }
    }

    /// Whom a `hello` signs in. `known` is who the connection was.
    pub fn greet(&self, hello: &Hello, known: Option<&User>) -> Result<User, Error> {
        check_version(hello)?;
        let name = hello.name.as_deref().map(|name| one_line(name, MOST_NAME_CHARACTERS, "name"));
        let (name, mut user) = match &hello.token {
            Some(token) => (name.transpose()?, self.read(token.trim())?),
            None => (name.transpose()?, known.cloned().unwrap_or_else(new_guest)),
        };
        if user.login.is_none() && !self.allows_guests {
            return Err(no_guests());
        }
        if let Some(name) = user.login.as_ref().and_then(|login| login.name.as_deref()).or(name) {
            user.player.name = shown(name);
        }
        user.player.bot |= hello.bot;
        Ok(user)
    }

    /// What signs the user in again.
    pub fn token(&self, User { player, login }: &User) -> String {
        if let Some(login) = login {
            return login.token.clone();
        }
        let Player { id: sub, name, bot } = player.clone();
        let claims = Claims { sub, name, bot };
        let token = jsonwebtoken::encode(&Header::new(Algorithm::HS256), &claims, &self.signing);
        token.expect("the key fits the algorithm")
    }

    fn read(&self, token: &str) -> Result<User, Error> {
        if let Ok(guest) = jsonwebtoken::decode(token, &self.checking, &self.validation) {
            let Claims { sub, name, bot } = guest.claims;
            return Ok(User { player: Player { id: sub, name, bot }, login: None });
        }
        let refuse = |problem| Error::denied("bad_token", problem).at("token");
        let login = self.logins.check(token).map_err(refuse)?;
        let player =
            Player { id: format!("u:{}", login.sub), name: shown(&login.sub), bot: login.is_bot };
        Ok(User { player, login: Some(login.into()) })
    }
}

pub(crate) fn no_guests() -> Error {
    Error::denied("no_guests", "this server takes no guests; send hello with a token from its site")
}

/// A site's name for a user is made to fit, since the user cannot mend it here.
fn shown(name: &str) -> String {
    name.trim().chars().filter(|letter| !letter.is_control()).take(MOST_NAME_CHARACTERS).collect()
}

fn new_guest() -> User {
    let id = Uuid::new_v4().to_string();
    let player = Player { name: format!("Guest {}", &id[..4]), id: format!("g:{id}"), bot: false };
    User { player, login: None }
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

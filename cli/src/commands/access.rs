//! Who may use a server, and for what; and `token`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use serde_json::json;

use crate::engine::games::REGISTRY;
use crate::engine::setup;
use crate::server::{self, Access, Feature, Logins, Policy};
use crate::spec_args::{GameName, word};

/// What a site's tokens must say.
#[derive(clap::Args)]
struct Claims {
    /// The iss of your site's tokens
    #[arg(long, env = "GROUNDED_JWT_ISSUER", value_name = "TEXT", requires = "keys")]
    jwt_issuer: Option<String>,
    /// The aud of your site's tokens
    #[arg(long, env = "GROUNDED_JWT_AUDIENCE", value_name = "TEXT", requires = "keys")]
    jwt_audience: Option<String>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Access", group = clap::ArgGroup::new("keys").multiple(true))]
pub struct AccessArgs {
    /// A file with the secret that your site signs its users' tokens with
    #[arg(long, env = "GROUNDED_JWT_SECRET_FILE", value_name = "FILE", group = "keys")]
    jwt_secret_file: Option<PathBuf>,
    /// A file with your site's public keys, as a JSON Web Key Set
    #[arg(long, env = "GROUNDED_JWKS_FILE", value_name = "FILE", group = "keys")]
    jwks_file: Option<PathBuf>,
    #[command(flatten)]
    claims: Claims,
    /// With off, every client must sign in with one of your site's tokens
    #[arg(long, env = "GROUNDED_GUESTS", value_name = "on|off", default_value = "on",
        action = clap::ArgAction::Set, value_parser = clap::builder::BoolishValueParser::new())]
    guests: bool,
    /// Offer only some of rooms, sessions, analyse, compare and audit
    #[arg(long, env = "GROUNDED_ALLOW", value_name = "LIST", value_delimiter = ',', value_parser = word::<Feature>)]
    allow: Option<Vec<Feature>>,
    /// Offer only these games
    #[arg(long, env = "GROUNDED_GAMES", value_name = "LIST", value_delimiter = ',', value_parser = GameName)]
    games: Vec<String>,
}

impl AccessArgs {
    pub fn access(&self) -> anyhow::Result<Access> {
        let has_keys = self.jwt_secret_file.is_some() || self.jwks_file.is_some();
        let nobody =
            "with --guests off nobody could sign in; give --jwt-secret-file or --jwks-file";
        anyhow::ensure!(self.guests || has_keys, crate::files::bad_input(nobody));
        let mut logins = Logins::default();
        (logins.issuer, logins.audience) =
            (self.claims.jwt_issuer.clone(), self.claims.jwt_audience.clone());
        if let Some(file) = &self.jwt_secret_file {
            logins.trust_secret(file)?;
        }
        self.jwks_file.iter().try_for_each(|file| logins.trust_key_set(file))?;
        let named = self.games.iter().map(|name| setup::find(REGISTRY, name).map(|def| def.name));
        let named: Vec<_> = named.collect::<Result<_, _>>()?;
        let games =
            REGISTRY.iter().copied().filter(|def| named.is_empty() || named.contains(&def.name));
        let features = self.allow.clone().unwrap_or(Feature::ALL.into());
        let policy = Policy { features, games: Vec::from_iter(games).leak() };
        Ok(Access { logins, allows_guests: self.guests, policy })
    }
}

#[derive(clap::Args)]
pub struct TokenArgs {
    /// The user, who becomes the player u:SUB
    sub: String,
    /// The file that the server has for --jwt-secret-file
    #[arg(long, env = "GROUNDED_JWT_SECRET_FILE", value_name = "FILE", group = "keys")]
    jwt_secret_file: PathBuf,
    #[command(flatten)]
    claims: Claims,
    /// What others see the player as
    #[arg(long, value_name = "TEXT")]
    name: Option<String>,
    /// Give the role admin
    #[arg(long)]
    admin: bool,
    /// How long the token lasts
    #[arg(long, value_name = "N", default_value = "24")]
    hours: u32,
}

pub fn token(args: TokenArgs) -> anyhow::Result<()> {
    let end =
        SystemTime::now().duration_since(UNIX_EPOCH)? + Duration::from_hours(args.hours.into());
    let mut claims = json!({
        "sub": args.sub,
        "exp": end.as_secs(),
        "name": args.name,
        "role": args.admin.then_some("admin"),
        "iss": args.claims.jwt_issuer,
        "aud": args.claims.jwt_audience,
    });
    claims.as_object_mut().expect("it is an object").retain(|_, value| !value.is_null());
    Ok(writeln!(io::stdout(), "{}", server::sign_token(&args.jwt_secret_file, &claims)?)?)
}

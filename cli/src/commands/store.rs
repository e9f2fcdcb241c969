//! Where the rooms are kept; and `backup` and `migrate`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;

use crate::files::bad_input;
use crate::progress;
use crate::server::{self, DatabaseUrl, Place};

pub const MEMORY: &str = "memory";

// URLs are not read by clap, whose errors and help would repeat their passwords.
#[derive(clap::Args)]
struct FolderArg {
    /// The store's folder [default: as for serve]
    #[arg(long, env = "GROUNDED_STORE", hide_env_values = true, value_name = "DIR")]
    store: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct BackupArgs {
    #[command(flatten)]
    from: FolderArg,
    /// The folder for the copy, which serve --store then takes
    #[arg(value_name = "DIR")]
    to: PathBuf,
}

#[derive(clap::Args)]
pub struct MigrateArgs {
    #[command(flatten)]
    from: FolderArg,
    /// A PostgreSQL database that has no store yet
    #[arg(env = "GROUNDED_MIGRATE_TO", hide_env_values = true, value_name = "URL")]
    to: String,
}

fn is_url(name: &Path) -> bool {
    name.to_string_lossy().contains("://")
}

fn database(url: &str) -> anyhow::Result<DatabaseUrl> {
    Ok(url.parse().map_err(|problem| bad_input(format_args!("the store's URL: {problem}")))?)
}

/// What `--store` and `--bus` mean.
pub fn place(store: Option<PathBuf>, bus: Option<&str>) -> anyhow::Result<Place> {
    let bus = bus
        .map(str::parse)
        .transpose()
        .map_err(|problem| bad_input(format_args!("--bus: {problem}")))?;
    Ok(match store {
        Some(url) if is_url(&url) => Place::Cluster(database(&url.to_string_lossy())?, bus),
        _ if bus.is_some() => return Err(bad_input("--bus needs --store postgres://…").into()),
        Some(name) if name.as_os_str().eq_ignore_ascii_case(MEMORY) => Place::Memory,
        Some(folder) => Place::Folder(folder),
        None => {
            let data =
                dirs::data_local_dir().context("there is no data folder here; give --store DIR")?;
            Place::Folder(data.join("grounded-decision"))
        }
    })
}

/// A store's name in messages, with no password.
pub fn name(place: &Place) -> String {
    match place {
        Place::Memory => MEMORY.into(),
        Place::Folder(folder) => format!("{folder:?}"),
        Place::Cluster(database, _) => format!("{database:?}"),
    }
}

impl FolderArg {
    fn folder(self) -> anyhow::Result<PathBuf> {
        match place(self.store, None)? {
            Place::Folder(folder) => Ok(folder),
            Place::Memory => Err(bad_input("a store in memory cannot be copied").into()),
            Place::Cluster(..) => {
                Err(bad_input("this copies a folder; PostgreSQL has pg_dump").into())
            }
        }
    }
}

pub fn backup(BackupArgs { from, to }: BackupArgs) -> anyhow::Result<()> {
    let from = from.folder()?;
    anyhow::ensure!(
        !is_url(&to),
        bad_input("a backup goes to a folder; migrate copies to PostgreSQL")
    );
    let copied = progress::spin("copying", || server::backup(&from, &to));
    copied.with_context(|| format!("cannot copy the store {from:?} to {to:?}"))?;
    Ok(writeln!(io::stdout(), "Copied {from:?} to {to:?}.")?)
}

pub fn migrate(MigrateArgs { from, to }: MigrateArgs) -> anyhow::Result<()> {
    let (from, to, runtime) = (from.folder()?, database(&to)?, tokio::runtime::Runtime::new()?);
    let copied = progress::spin("copying", || runtime.block_on(server::migrate(&from, &to)));
    let rooms = copied.with_context(|| format!("cannot copy the store {from:?} to {to:?}"))?;
    Ok(writeln!(
        io::stdout(),
        "Copied {} to {to:?}.",
        crate::engine::prose::counted(rooms, "room")
    )?)
}

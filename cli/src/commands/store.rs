//! Where the rooms are kept, and `backup`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Context;

use crate::files::bad_input;
use crate::server;

pub const MEMORY: &str = "memory";

#[derive(clap::Args)]
pub struct BackupArgs {
    /// The store's folder [default: as for serve]
    #[arg(long, env = "GROUNDED_STORE", value_name = "DIR")]
    store: Option<PathBuf>,
    /// The folder for the copy, which serve --store then takes
    #[arg(value_name = "DIR")]
    to: PathBuf,
}

/// The folder that `--store` means, or `None` for memory.
pub fn folder(named: Option<PathBuf>) -> anyhow::Result<Option<PathBuf>> {
    let Some(named) = named else {
        let data =
            dirs::data_local_dir().context("there is no data folder here; give --store DIR")?;
        return Ok(Some(data.join("grounded-decision")));
    };
    // Such a name may hold a password, so it is neither made into a folder nor repeated.
    anyhow::ensure!(
        !named.to_string_lossy().contains("://"),
        bad_input("--store takes a folder or memory, not a URL")
    );
    Ok((!named.as_os_str().eq_ignore_ascii_case(MEMORY)).then_some(named))
}

pub fn backup(BackupArgs { store, to }: BackupArgs) -> anyhow::Result<()> {
    let from = folder(store)?.ok_or_else(|| bad_input("a store in memory cannot be copied"))?;
    let copied = crate::progress::spin("copying", || server::backup(&from, &to));
    copied.with_context(|| format!("cannot copy the store {from:?} to {to:?}"))?;
    Ok(writeln!(io::stdout(), "Copied {from:?} to {to:?}.")?)
}

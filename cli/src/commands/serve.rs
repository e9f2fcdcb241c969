//! `serve`: the server's options, its runtime, and its signals.

use std::io::{self, Write};
use std::net::IpAddr;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Context;
use clap::{Arg, ArgMatches, Command, FromArgMatches};
use sysinfo::{MemoryRefreshKind, RefreshKind, System};
use tokio::net::TcpListener;
use tracing::level_filters::LevelFilter;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

use super::access::AccessArgs;
use super::store;
use crate::engine::games::REGISTRY;
use crate::protocol::{Limit, Limits, MAX_INT, VERSION};
use crate::server::{self, Frontage, Host, IpNet, Origin, Origins, PublicUrl, StoreOptions, Tls};
use crate::signals;
use crate::spec_args::threads;

#[derive(clap::Args)]
pub struct Args {
    /// The address to serve on; port 0 picks a free one
    #[arg(long, env = "GROUNDED_LISTEN", value_name = "ADDRESS", default_value = "127.0.0.1:8787")]
    listen: String,
    /// Serve one client on standard input and output, and open no port
    #[arg(long, env = "GROUNDED_STDIO", value_parser = clap::builder::BoolishValueParser::new())]
    stdio: bool,
    /// Where to keep rooms [default: in your data folder; memory with --stdio]
    #[arg(
        long,
        env = "GROUNDED_STORE",
        hide_env_values = true,
        value_name = "DIR|memory|postgres://…"
    )]
    store: Option<PathBuf>,
    /// The NATS server that the nodes of a cluster share
    #[arg(long, env = "GROUNDED_BUS", hide_env_values = true, value_name = "nats://…")]
    bus: Option<String>,
    /// Delete a room this many days after it ends [default: never]
    #[arg(long, env = "GROUNDED_KEEP_DAYS", value_name = "DAYS", value_parser = days)]
    keep_days: Option<f64>,
    /// A site whose pages may connect, or * for any
    #[arg(long, env = "GROUNDED_ALLOW_ORIGIN", value_name = "ORIGIN", value_delimiter = ',')]
    allow_origin: Vec<Origin>,
    /// The address that a proxy serves this server under
    #[arg(long, env = "GROUNDED_PUBLIC_URL", value_name = "URL")]
    public_url: Option<PublicUrl>,
    /// The address or network of a proxy whose X-Forwarded-For is true
    #[arg(long, env = "GROUNDED_TRUSTED_PROXY", value_name = "ADDRESS", value_delimiter = ',', value_parser = network)]
    trusted_proxy: Vec<IpNet>,
    /// Serve https and wss with this PEM certificate chain
    #[arg(long, env = "GROUNDED_TLS_CERT", value_name = "FILE", requires = "tls_key")]
    tls_cert: Option<PathBuf>,
    /// The certificate's private key
    #[arg(long, env = "GROUNDED_TLS_KEY", value_name = "FILE", requires = "tls_cert")]
    tls_key: Option<PathBuf>,
    /// The address to serve Prometheus metrics on
    #[arg(long, env = "GROUNDED_METRICS_LISTEN", value_name = "ADDRESS")]
    metrics_listen: Option<String>,
    /// The cores to search on [default: all]
    #[arg(long, env = "GROUNDED_THREADS", value_name = "N", value_parser = threads)]
    threads: Option<NonZeroUsize>,
    /// How much to log: off, error, warn, info, debug or trace
    #[arg(long, env = "GROUNDED_LOG", value_name = "LEVEL", default_value = "info")]
    log: LevelFilter,
    #[command(flatten)]
    access: AccessArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let colour = anstream::AutoStream::choice(&io::stderr()) != anstream::ColorChoice::Never;
    tracing_subscriber::fmt()
        .with_max_level(args.log)
        .with_writer(io::stderr)
        .with_ansi(colour)
        // Reporting that standard error is closed would panic.
        .log_internal_errors(false)
        .finish()
        // It logs what it sends, its password included.
        .with(Targets::new().with_default(args.log).with_target("async_nats", LevelFilter::OFF))
        .init();
    let cores = args.threads.map_or_else(std::thread::available_parallelism, Ok)?;
    let named = args.store.clone().or_else(|| args.stdio.then(|| store::MEMORY.into()));
    let store = StoreOptions {
        place: store::place(named, args.bus.as_deref())?,
        keep_days: args.keep_days,
    };
    let tls =
        args.tls_cert.as_ref().zip(args.tls_key.as_ref()).map(|(chain, key)| Tls::open(chain, key));
    let origins = Origins { allowed: args.allow_origin.clone(), public: args.public_url.clone() };
    let frontage = Frontage { origins, proxies: args.trusted_proxy.clone(), tls: tls.transpose()? };
    let (access, runtime) = (args.access.access()?, tokio::runtime::Runtime::new()?);
    let host =
        runtime.block_on(Host::start(REGISTRY, args.limits.0.clone(), cores, &store, access));
    let store = store::name(&store.place);
    let host = host.with_context(|| format!("cannot use the store {store}"))?;
    let served = runtime.block_on(serve(host.clone(), &args, frontage, &store));
    runtime.block_on(host.stop());
    // A read of standard input cannot be cancelled, so it is not waited for.
    runtime.shutdown_background();
    served
}

async fn serve(
    host: Arc<Host>,
    args: &Args,
    frontage: Frontage,
    store: &str,
) -> anyhow::Result<()> {
    if let Some(address) = &args.metrics_listen {
        let listener = bind(address).await?;
        tracing::info!("metrics at http://{}/metrics", listener.local_addr()?);
        tokio::spawn(server::serve_metrics(host.clone(), listener));
    }
    if args.stdio {
        signals::exit_once_unread();
        return Ok(server::serve_stdio(host).await?);
    }
    let files =
        rlimit::increase_nofile_limit(u64::MAX).context("cannot raise the open-file limit")?;
    let (listener, shutdown) = (bind(&args.listen).await?, signals::stop_token()?);
    let address = listener.local_addr()?;
    let secure = if frontage.tls.is_some() { "s" } else { "" };
    writeln!(io::stdout(), "listening on http{secure}://{address}")?;
    tracing::info!(protocol = VERSION, open_files = files, %store, "connect to ws{secure}://{address}/ws");
    server::serve(host, listener, frontage, shutdown).await?;
    tracing::info!("stopped");
    Ok(())
}

async fn bind(address: &str) -> anyhow::Result<TcpListener> {
    server::listen(address).await.with_context(|| format!("cannot listen on HOST:PORT {address:?}"))
}

fn network(text: &str) -> Result<IpNet, &'static str> {
    let one = || text.trim().parse::<IpAddr>().map(|address| address.to_canonical().into());
    text.trim()
        .parse()
        .or_else(|_| one())
        .map_err(|_| "expected an address such as 127.0.0.1, or a network such as 10.0.0.0/8")
}

fn days(text: &str) -> Result<f64, &'static str> {
    let days = text.trim().parse().ok().filter(|&days: &f64| days > 0.0 && days <= 100_000.0);
    days.ok_or("expected a number of days above 0, such as 30 or 0.5")
}

/// A `--max-NAME` flag for each limit.
struct LimitArgs(Limits);

impl clap::Args for LimitArgs {
    fn augment_args(command: Command) -> Command {
        command.args(Limit::ALL.iter().map(|&limit| {
            let default = match limit {
                Limit::TotalMemory => "half of the machine's or container's".to_owned(),
                _ => Limits::default().get(limit).to_string(),
            };
            Arg::new(flag(limit))
                .long(flag(limit))
                .env(format!("GROUNDED_MAX_{}", limit.name().to_uppercase()))
                .value_name("N")
                .value_parser(amount)
                .help(format!("{} [default: {default}]", limit.help().trim_end_matches('.')))
                .help_heading("Limits")
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

fn flag(limit: Limit) -> String {
    format!("max-{}", limit.name().replace('_', "-"))
}

fn amount(text: &str) -> Result<u64, &'static str> {
    let units = [("KiB", 10), ("MiB", 20), ("GiB", 30), ("TiB", 40)];
    let with_unit =
        units.into_iter().find_map(|(unit, shift)| Some((text.strip_suffix(unit)?, shift)));
    let (number, shift) = with_unit.unwrap_or((text, 0));
    let amount = number.trim().parse().ok().and_then(|number: u64| number.checked_mul(1 << shift));
    amount
        .filter(|amount| (1..=MAX_INT as u64).contains(amount))
        .ok_or("expected a whole number from 1, such as 64 or 4MiB")
}

impl FromArgMatches for LimitArgs {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut limits = Self(machine_limits());
        limits.update_from_arg_matches(matches).map(|()| limits)
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        for &limit in Limit::ALL {
            if let Some(&value) = matches.get_one(&flag(limit)) {
                self.0.set(limit, value);
            }
        }
        Ok(())
    }
}

/// The default limits, with half of this machine's or container's memory.
fn machine_limits() -> Limits {
    let memory = MemoryRefreshKind::nothing().with_ram();
    let system = System::new_with_specifics(RefreshKind::nothing().with_memory(memory));
    let Ok(system) = system else { return Limits::default() };
    let bytes = system.cgroup_limits().map_or(system.total_memory(), |group| group.total_memory);
    Limits { total_memory: bytes / 2, ..Limits::default() }
}

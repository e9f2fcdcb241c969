//! PostgreSQL and NATS servers of a test's own, on free loopback ports. Linux only.

use std::net::{TcpListener, TcpStream};
use std::os::unix::fs::MetadataExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use tempfile::TempDir;

use crate::{Server, eventually};

/// As it stands in the URLs. No log may hold it, in either form.
pub const PASSWORD: [&str; 2] = ["hunter2%40x", "hunter2@x"];
/// PostgreSQL refuses to run as root.
const NOBODY: u32 = 65_534;

pub fn free_port() -> u16 {
    TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port()
}

/// Sends a signal, such as `STOP`, to a process that the test started.
pub fn signal(process: &Child, name: &str) {
    assert!(
        Command::new("kill")
            .args(["-s", name, &process.id().to_string()])
            .status()
            .unwrap()
            .success()
    );
}

/// A program on `PATH`, or where Debian keeps it.
fn program(name: &str) -> PathBuf {
    let versions = std::fs::read_dir("/usr/lib/postgresql").into_iter().flatten().flatten();
    let debian = versions.map(|version| version.path().join("bin")).chain(["/usr/sbin".into()]);
    let path = std::env::var_os("PATH").unwrap_or_default();
    let mut candidates = debian.chain(std::env::split_paths(&path)).map(|folder| folder.join(name));
    candidates
        .find(|file| file.exists())
        .unwrap_or_else(|| panic!("no {name} here; tests/run installs it"))
}

pub struct Postgres {
    pub process: Child,
    pub url: String,
    port: u16,
    folder: TempDir,
}

fn as_owner(folder: &Path, name: &str) -> Command {
    let (mut command, owner) = (Command::new(program(name)), folder.metadata().unwrap());
    command.uid(owner.uid()).gid(owner.gid()).current_dir(folder).stdout(Stdio::null());
    command
}

impl Postgres {
    pub fn start() -> Self {
        let (folder, port) = (tempfile::tempdir().unwrap(), free_port());
        std::fs::write(folder.path().join("password"), PASSWORD[1]).unwrap();
        if folder.path().metadata().unwrap().uid() == 0 {
            std::os::unix::fs::chown(folder.path(), Some(NOBODY), Some(NOBODY)).unwrap();
        }
        let options = [
            "-Ddata",
            "-Ugames",
            "-Ascram-sha-256",
            "--pwfile=password",
            "-EUTF8",
            "--no-locale",
            "-N",
        ];
        assert!(as_owner(folder.path(), "initdb").args(options).status().unwrap().success());
        let url = format!("postgres://games:{}@127.0.0.1:{port}/postgres", PASSWORD[0]);
        Self { process: Self::launch(folder.path(), port), url, port, folder }
    }

    fn launch(folder: &Path, port: u16) -> Child {
        let (host, port) = ("-h127.0.0.1", format!("-p{port}"));
        let mut postgres = as_owner(folder, "postgres");
        let process =
            postgres.args(["-Ddata", host, &port, "-k", ""]).stderr(Stdio::null()).spawn().unwrap();
        eventually(|| {
            as_owner(folder, "pg_isready").args([host, &port]).status().unwrap().success()
        });
        process
    }

    /// Stops it as a crash would, so that it must recover from its log.
    pub fn crash(&mut self) {
        if self.process.try_wait().unwrap().is_none() {
            signal(&self.process, "QUIT");
            self.process.wait().unwrap();
        }
    }

    pub fn recover(&mut self) {
        self.process = Self::launch(self.folder.path(), self.port);
    }

    /// What `psql` prints for a statement.
    pub fn query(&self, sql: &str) -> String {
        let mut psql = Command::new(program("psql"));
        let output = psql
            .args([&self.url, "-XAtc", sql])
            .env("PGOPTIONS", "-c search_path=grounded_decision");
        let output = output.stderr(Stdio::inherit()).output().unwrap();
        assert!(output.status.success(), "{sql}");
        String::from_utf8(output.stdout).unwrap().trim().into()
    }

    /// The whole database, as statements that [`Self::query`] takes.
    pub fn dump(&self) -> String {
        let mut dump = Command::new(program("pg_dump"));
        let output = dump.args([&self.url, "--inserts", "--no-owner"]).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        let is_sql = |line: &&str| !line.starts_with(['\\', '\n']) && !line.starts_with("--");
        str::from_utf8(&output.stdout).unwrap().split_inclusive('\n').filter(is_sql).collect()
    }
}

impl Drop for Postgres {
    fn drop(&mut self) {
        self.crash();
    }
}

pub struct Nats {
    pub process: Child,
    pub url: String,
    port: u16,
}

impl Nats {
    pub fn start() -> Self {
        let port = free_port();
        Self {
            process: Self::launch(port),
            url: format!("nats://games:{}@127.0.0.1:{port}", PASSWORD[0]),
            port,
        }
    }

    fn launch(port: u16) -> Child {
        let options =
            ["-a", "127.0.0.1", "-p", &port.to_string(), "--user", "games", "--pass", PASSWORD[1]];
        let process = Command::new(program("nats-server"))
            .args(options)
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        eventually(|| TcpStream::connect(("127.0.0.1", port)).is_ok());
        process
    }

    pub fn crash(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }

    pub fn recover(&mut self) {
        self.process = Self::launch(self.port);
    }
}

impl Drop for Nats {
    fn drop(&mut self) {
        self.crash();
    }
}

pub struct Cluster {
    pub postgres: Postgres,
    pub nats: Nats,
}

impl Cluster {
    pub fn start() -> Self {
        Self { postgres: Postgres::start(), nats: Nats::start() }
    }

    pub fn node(&self, arguments: &[&str]) -> Server {
        Server::start(
            &[&["--store", &self.postgres.url, "--bus", &self.nats.url], arguments].concat(),
        )
    }
}

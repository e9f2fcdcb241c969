//! `mcp`: the games as tools for a language model, over the Model Context Protocol.

mod arguments;
mod table;

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use anyhow::Context;
use rmcp::handler::server::wrapper::Parameters;
use rmcp::{ServerHandler, ServiceExt, tool, tool_handler, tool_router};
use tokio_util::sync::CancellationToken;

use self::arguments::{Analyse, Audit, Look, Move, Rules, Start};
use self::table::Table;
use super::explain::{self, Detail};
use crate::engine::worker::{Interrupted, Worker};
use crate::protocol::quoted;

/// Starting one more than this forgets the game that was used longest ago.
const MOST_GAMES: usize = 256;
/// Clients built on the TypeScript SDK give up on a call after 60 seconds.
const MOST_SECONDS: u64 = 50;

/// Text for the model; an `Err` is a tool error.
type Told = Result<String, String>;

#[derive(Default)]
struct Games {
    started: usize,
    /// By handle, the latest used last.
    tables: VecDeque<(String, Arc<Mutex<Table>>)>,
}

#[derive(Clone, Default)]
struct Tools(Arc<Mutex<Games>>);

pub fn run() -> anyhow::Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let served = runtime.block_on(async {
        let service = Tools::default().serve(rmcp::transport::stdio()).await?;
        anyhow::Ok(service.waiting().await?)
    });
    // Neither a search nor a read of standard input is waited for.
    runtime.shutdown_background();
    served.map(drop).context("this command is for an MCP client to run")
}

/// Does work on a thread, until it is cancelled or its time is up.
async fn tell(
    cancel: CancellationToken,
    work: impl FnOnce(&mut Vec<u8>, &mut Worker) -> anyhow::Result<()> + Send + 'static,
) -> Told {
    let deadline = Instant::now() + Duration::from_secs(MOST_SECONDS);
    let told = tokio::task::spawn_blocking(move || {
        let is_due = || cancel.is_cancelled() || Instant::now() >= deadline;
        let (checkpoint, mut text) =
            (|| if is_due() { Err(Interrupted) } else { Ok(()) }, Vec::new());
        match work(&mut text, &mut Worker::new(&checkpoint)) {
            Ok(()) => Ok(anstream::adapter::strip_str(&String::from_utf8_lossy(&text)).to_string()),
            Err(_) if is_due() => {
                Err(format!("that takes over {MOST_SECONDS} seconds; nothing changed"))
            }
            Err(error) => Err(format!("{error:#}")),
        }
    });
    told.await.unwrap_or_else(|panic| Err(format!("the server has a bug: {panic}")))
}

impl Tools {
    fn lock(&self) -> MutexGuard<'_, Games> {
        self.0.lock().expect("nothing panics while it holds the games")
    }

    async fn at_table(
        &self,
        handle: &str,
        cancel: CancellationToken,
        work: impl FnOnce(&mut Table, &mut Vec<u8>, &mut Worker) -> anyhow::Result<()> + Send + 'static,
    ) -> Told {
        let table = {
            let tables = &mut self.lock().tables;
            let place =
                tables.iter().position(|(known, _)| known.eq_ignore_ascii_case(handle.trim()));
            let found = place.and_then(|place| tables.remove(place));
            let missing = || format!("no game has the handle {}; start gives one", quoted(handle));
            tables.push_back_mut(found.ok_or_else(missing)?).1.clone()
        };
        tell(cancel, move |text, worker| {
            work(&mut *table.lock().ok().context("a bug has broken this game")?, text, worker)
        })
        .await
    }
}

#[tool_router]
impl Tools {
    /// Lists the games.
    #[tool(annotations(read_only_hint = true, open_world_hint = false))]
    async fn games(&self, cancel: CancellationToken) -> Told {
        tell(cancel, |text, _| explain::list_games(text)).await
    }

    /// A game's rules, how its moves are written, its opponents and its settings.
    #[tool(annotations(read_only_hint = true, open_world_hint = false))]
    async fn rules(&self, Parameters(rules): Parameters<Rules>, cancel: CancellationToken) -> Told {
        tell(cancel, move |text, _| explain::describe_game(text, &rules.game, Detail::Tool)).await
    }

    /// Starts a game in which you play one seat. Gives its handle and the board.
    #[tool(annotations(destructive_hint = false, open_world_hint = false))]
    async fn start(&self, Parameters(start): Parameters<Start>, cancel: CancellationToken) -> Told {
        let tools = self.clone();
        tell(cancel, move |text, worker| {
            let mut table = Table::open(start.spec(), worker)?;
            let handle = {
                let mut games = tools.lock();
                games.started += 1;
                format!("{}-{}", table.game(), games.started)
            };
            table.introduce(text, &handle, start.legal_moves, worker)?;
            let tables = &mut tools.lock().tables;
            tables.push_back((handle, Arc::new(Mutex::new(table))));
            tables.drain(..tables.len().saturating_sub(MOST_GAMES));
            Ok(())
        })
        .await
    }

    /// Shows the board as it stands.
    #[tool(annotations(read_only_hint = true, open_world_hint = false))]
    async fn look(&self, Parameters(look): Parameters<Look>, cancel: CancellationToken) -> Told {
        let Look { handle, legal_moves } = look;
        self.at_table(&handle, cancel, move |table, text, worker| {
            table.show(text, legal_moves, worker)
        })
        .await
    }

    /// Plays your move and the opponents' answers, and shows the board. An illegal move changes
    /// nothing, and its error says why.
    #[tool(name = "move", annotations(destructive_hint = false, open_world_hint = false))]
    async fn play(&self, Parameters(given): Parameters<Move>, cancel: CancellationToken) -> Told {
        let Move { handle, notation, legal_moves } = given;
        self.at_table(&handle, cancel, move |table, text, worker| {
            table.play(text, &notation, legal_moves, worker)
        })
        .await
    }

    /// Rates the position and each legal move.
    #[tool(annotations(read_only_hint = true, open_world_hint = false))]
    async fn analyse(
        &self,
        Parameters(given): Parameters<Analyse>,
        cancel: CancellationToken,
    ) -> Told {
        let Analyse { handle, effort } = given;
        self.at_table(&handle, cancel, move |table, text, worker| {
            table.analyse(text, effort, worker)
        })
        .await
    }

    /// Grades each move that you have played, and explains the blunders.
    #[tool(annotations(read_only_hint = true, open_world_hint = false))]
    async fn audit(&self, Parameters(audit): Parameters<Audit>, cancel: CancellationToken) -> Told {
        self.at_table(&audit.handle, cancel, |table, text, worker| table.audit(text, worker)).await
    }
}

#[tool_handler(
    name = "grounded-decision",
    instructions = "Play board and arcade games against built-in agents. Read a game's rules, \
        start it, and pass its handle to each later call."
)]
impl ServerHandler for Tools {}

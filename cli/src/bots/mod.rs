//! Outside bots: programs that play a person's seat. They run only from the command line, so no
//! client of a server can ever start one.

mod gtp;
mod process;
mod roster;
mod turns;

use std::collections::BTreeMap;

use tokio::runtime::Runtime;
use tokio_util::sync::CancellationToken;

use self::process::Process;
pub use self::roster::{BotArgs, Roster, seconds};
use self::roster::{Dialect, Program};
use crate::engine::compare::Forfeit;
use crate::engine::session::{Failure, Session, Waiting};
use crate::engine::worker::{Interrupted, Worker};
use crate::protocol::{Outcome, SessionSpec, Text};

/// The game that a bot is asked to move in.
struct Game<'a> {
    session: &'a mut dyn Session,
    spec: &'a SessionSpec,
    seat: usize,
}

/// One running bot.
struct Bot {
    process: Process,
    dialect: Dialect,
    /// The moves that it knows of, if it has been told that this game began.
    known_moves: Option<Vec<String>>,
    /// After a bad move its output may be out of step, so it is replaced when the game ends.
    is_spent: bool,
}

/// One worker's bots: a process for each bot and seat, kept from game to game.
pub struct Stable<'r> {
    roster: &'r Roster,
    stop: CancellationToken,
    bots: BTreeMap<(Text, usize), Bot>,
    runtime: Runtime,
}

impl<'r> Stable<'r> {
    pub fn new(roster: &'r Roster, stop: CancellationToken) -> anyhow::Result<Self> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        Ok(Self { roster, stop, bots: BTreeMap::new(), runtime })
    }

    /// Plays on until the game ends or a bot forfeits. `names` are the occupants, by seat.
    pub fn play_out(
        &mut self,
        session: &mut dyn Session,
        spec: &SessionSpec,
        names: &[Text],
        worker: &mut Worker,
    ) -> anyhow::Result<Option<Forfeit>> {
        loop {
            session.step(usize::MAX, worker)?;
            if session.waiting() == Waiting::Nobody {
                return Ok(None);
            }
            if let Some(forfeit) = self.take_turn(session, spec, names, worker)? {
                return Ok(Some(forfeit));
            }
        }
    }

    /// Plays the move of the bot whose turn it is, unless it forfeits.
    pub fn take_turn(
        &mut self,
        session: &mut dyn Session,
        spec: &SessionSpec,
        names: &[Text],
        worker: &mut Worker,
    ) -> anyhow::Result<Option<Forfeit>> {
        let seat = session.mover().expect("a bot is to move");
        let key = (names[seat].clone(), seat);
        let program = self
            .roster
            .program(&key.0)
            .ok_or_else(|| crate::files::bad_input("a person cannot play here"))?;
        let fault = match self.ask(&key, program, &mut Game { session, spec, seat })? {
            Ok(notation) => match session.submit(&notation, worker) {
                Err(Failure::Refused(error)) => {
                    self.bots.entry(key).and_modify(|bot| bot.is_spent = true);
                    format!("its move {error}")
                }
                played => return Ok(played.map(|()| None)?),
            },
            Err(fault) => {
                self.bots.remove(&key);
                fault
            }
        };
        Ok(Some(Forfeit {
            seat,
            reason: format!("{} forfeits: {fault}", session.info().seats[seat].player),
        }))
    }

    /// The bot's move, or its fault.
    fn ask(
        &mut self,
        key: &(Text, usize),
        program: &Program,
        game: &mut Game,
    ) -> anyhow::Result<Result<String, String>> {
        let context = self.runtime.enter();
        let is_between_games = self.bots.get(key).is_some_and(|bot| bot.known_moves.is_none());
        if !self.bots.contains_key(key) {
            let process = Process::start(&program.command)?;
            self.bots.insert(
                key.clone(),
                Bot { process, dialect: program.dialect, known_moves: None, is_spent: false },
            );
        }
        let (bot, time) =
            (self.bots.get_mut(key).expect("it was just started"), self.roster.move_time);
        let asking = async {
            match bot.dialect {
                Dialect::Turns => turns::ask(bot, game, time).await,
                Dialect::Gtp => gtp::ask(bot, game).await,
            }
        };
        let answer = self
            .runtime
            .block_on(self.stop.run_until_cancelled(tokio::time::timeout(time, asking)));
        match answer.ok_or(Interrupted)? {
            // A bot may exit after each game.
            Ok(Err(_)) if is_between_games && bot.process.has_ended() => {
                self.bots.remove(key);
                drop(context);
                self.ask(key, program, game)
            }
            Ok(answer) => Ok(answer),
            Err(_) => Ok(Err(format!("it did not answer within {} s", time.as_secs_f64()))),
        }
    }

    /// Tells the bots that played in a game how it ended.
    pub fn end_game(&mut self, outcome: &Outcome) {
        for (key, mut bot) in std::mem::take(&mut self.bots) {
            let is_owed_an_end = bot.known_moves.take().is_some() && bot.dialect == Dialect::Turns;
            self.runtime.block_on(async {
                let time = self.roster.move_time;
                let is_well = !is_owed_an_end
                    || tokio::time::timeout(time, turns::end(&mut bot, outcome)).await
                        == Ok(Ok(()));
                if is_well && !bot.is_spent {
                    self.bots.insert(key, bot);
                } else {
                    bot.process.finish().await;
                }
            });
        }
    }
}

impl Drop for Stable<'_> {
    fn drop(&mut self) {
        let bots = std::mem::take(&mut self.bots);
        self.runtime.block_on(async {
            for bot in bots.into_values() {
                bot.process.finish().await;
            }
        });
    }
}

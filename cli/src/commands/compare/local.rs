//! Plays a comparison's games on this machine's cores.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use tokio_util::sync::CancellationToken;

use super::ledger::{Ledger, next_batch};
use crate::bots::{Roster, Stable};
use crate::commands::on_threads;
use crate::engine::compare::Bout;
use crate::engine::worker::{Interrupted, Worker};

const BATCH_TIME: Duration = Duration::from_millis(2);
const LARGEST_BATCH: usize = 4096;
const MOST_FORFEITS_SHOWN: usize = 5;

pub fn play(
    ledger: &Ledger,
    roster: &Roster,
    threads: NonZeroUsize,
    stop: &CancellationToken,
) -> anyhow::Result<()> {
    let (stop, forfeits) = (stop.child_token(), AtomicUsize::new(0));
    let results = on_threads(0..threads.get(), |_| {
        // The first failure stops the others, whose own errors then only say that they were stopped.
        work(ledger, roster, &stop, &forfeits).or_else(|error| {
            let is_first = !stop.is_cancelled();
            stop.cancel();
            if is_first { Err(error) } else { Ok(()) }
        })
    });
    if let unshown @ 1.. = forfeits.into_inner().saturating_sub(MOST_FORFEITS_SHOWN) {
        ledger.warn(format_args!("{unshown} more games were forfeited"));
    }
    results.into_iter().collect()
}

fn work(
    ledger: &Ledger,
    roster: &Roster,
    stop: &CancellationToken,
    forfeits: &AtomicUsize,
) -> anyhow::Result<()> {
    let own_stop = stop.child_token();
    let checkpoint = || if own_stop.is_cancelled() { Err(Interrupted) } else { Ok(()) };
    let (worker, mut stable) = (&mut Worker::new(&checkpoint), Stable::new(roster, stop.clone())?);
    let mut play_one = |index| {
        let (mut bout, names) =
            (Bout::begin(&ledger.plan, index, worker)?, ledger.plan.names(index));
        let forfeit = stable.play_out(&mut *bout.session, &bout.spec, &names, worker)?;
        if let Some(forfeit) =
            forfeit.as_ref().filter(|_| forfeits.fetch_add(1, Relaxed) < MOST_FORFEITS_SHOWN)
        {
            ledger
                .warn(format_args!("game {index}: {} as {}", names[forfeit.seat], forfeit.reason));
        }
        let moves = ledger.archive.as_ref().map(|archive| (archive, bout.session.moves()));
        let game = bout.finish(forfeit);
        stable.end_game(&game.outcome);
        moves.map_or(Ok(()), |(archive, moves)| archive.save(&ledger.plan, &game, Some(moves)))?;
        anyhow::Ok(game)
    };
    let mut size = 1;
    loop {
        checkpoint()?;
        let (batch, started) = (ledger.deal(size), Instant::now());
        if batch.is_empty() {
            return Ok(());
        }
        ledger.enter(batch.into_iter().map(&mut play_one).collect::<Result<_, _>>()?)?;
        size = next_batch(size, started.elapsed(), BATCH_TIME, LARGEST_BATCH);
    }
}

//! The task that writes for a node: one batch at a time, with the heartbeat in between.

use std::collections::{HashMap, HashSet, VecDeque};
use std::sync::Arc;

use tokio::sync::mpsc::UnboundedReceiver;
use tokio::time::{Instant, timeout_at};
use tokio_postgres::error::SqlState;
use uuid::Uuid;

use super::batch::Batch;
use super::heartbeat::Heart;
use super::{Node, Op, Roll};
use crate::store::listing::members;
use crate::store::{Append, StoreError, Stored, Then, Tidings, now};

const MOST_APPENDS: usize = 2048;
const MOST_BYTES: usize = 8 << 20;
/// How often a batch is tried while other nodes' get in its way.
const MOST_TRIES: usize = 20;

#[derive(Default)]
struct Gathered {
    appends: Vec<Append>,
    waiting: Vec<Then<Stored>>,
    /// By room, the latest seats.
    attended: HashMap<Uuid, u64>,
    callers: Vec<(Uuid, Then<Option<Roll>>)>,
}

pub(super) async fn run(node: Arc<Node>, mut heart: Heart, mut queue: UnboundedReceiver<Op>) {
    let (_closing, mut pending) = (node.closed.clone().drop_guard(), VecDeque::new());
    loop {
        if pending.is_empty() {
            match timeout_at(heart.next_beat, queue.recv()).await {
                Ok(None) => return,
                op => pending.extend(op.ok().flatten()),
            }
        }
        if Instant::now() >= heart.next_beat {
            heart.beat(&node).await;
        }
        pending.extend(std::iter::from_fn(|| queue.try_recv().ok()));
        if let Some(Op::Close(closed)) = pending.pop_front_if(|op| matches!(op, Op::Close(_))) {
            Heart::stop(&node).await;
            return closed.send(()).unwrap_or_default();
        }
        let gathered = gather(&mut pending);
        if !gathered.appends.is_empty() || !gathered.callers.is_empty() {
            commit(&node, &mut heart, gathered).await;
        }
    }
}

/// A batch rates a player once at most, since new ratings are worked out from the stored ones.
fn gather(pending: &mut VecDeque<Op>) -> Gathered {
    let (mut gathered, mut rated, mut bytes) = (Gathered::default(), HashSet::new(), 0);
    while gathered.appends.len() < MOST_APPENDS && bytes < MOST_BYTES {
        let fits = |op: &mut Op| match op {
            Op::Append(append, _) => {
                let ids = append.places.iter().flatten().map(|(player, _)| player.id.clone());
                HashSet::<String>::from_iter(ids).into_iter().all(|id| rated.insert(id))
            }
            Op::Attend(..) => true,
            Op::Close(_) => false,
        };
        match pending.pop_front_if(fits) {
            Some(Op::Append(append, then)) => {
                bytes += append.entry.len();
                gathered.appends.push(*append);
                gathered.waiting.push(then);
            }
            Some(Op::Attend(room, seats, then)) => {
                gathered.attended.insert(room, seats);
                gathered.callers.push((room, then));
            }
            _ => break,
        }
    }
    gathered
}

async fn commit(node: &Node, heart: &mut Heart, gathered: Gathered) {
    let Gathered { appends, waiting, attended, callers } = gathered;
    let (mut results, mut rolls) = (vec![Stored::Unknown; appends.len()], None);
    if node.facts.uptime.is_unbroken(now()) {
        let done = async {
            results = store(node, &appends, &attended).await?;
            let stored =
                || appends.iter().zip(&results).filter(|(_, stored)| **stored == Stored::Yes);
            if let Some(bus) = &node.bus {
                stored().for_each(|(append, _)| bus.publish(append));
            }
            let states =
                stored().flat_map(|(append, _)| append.chain()).flat_map(|append| &append.state);
            let players = HashSet::<&str>::from_iter(states.flat_map(|(state, _)| members(state)));
            node.count_open_rooms(players.into_iter().map(Into::into).collect()).await?;
            node.rolls(attended.keys().copied().collect()).await
        };
        rolls = done.await.inspect_err(|error| heart.fail(node, error)).ok();
    }
    appends.iter().zip(&results).for_each(|(append, &stored)| append.lineage.note(stored));
    node.tell(Tidings::Done(Box::new(move || {
        waiting.into_iter().zip(results).for_each(|(then, stored)| then(stored));
        for (room, then) in callers {
            then(rolls.as_ref().and_then(|rolls| rolls.get(&room).copied()));
        }
    })));
}

async fn store(
    node: &Node,
    appends: &[Append],
    attended: &HashMap<Uuid, u64>,
) -> Result<Vec<Stored>, StoreError> {
    let contention = [SqlState::T_R_SERIALIZATION_FAILURE, SqlState::T_R_DEADLOCK_DETECTED];
    let mut tries = 0;
    loop {
        tries += 1;
        match Batch::of(node, appends).await?.send(node, attended).await {
            Err(StoreError::Postgres(error))
                if tries < MOST_TRIES
                    && error.code().is_some_and(|code| contention.contains(code)) => {}
            sent => return sent,
        }
    }
}

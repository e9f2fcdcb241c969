//! A room in memory, and who runs it.
//!
//! Whoever brings a task does it on the spot, under the room's lock, so a move crosses no thread. If
//! that takes long, the table goes to the pool with its tasks, and later ones wait for its return.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::time::Duration;

use parking_lot::Mutex;
use tokio::task::AbortHandle;
use tokio_util::sync::CancellationToken;
use uuid::Uuid;

use super::delivery::notify;
use super::mailbox::Topic;
use super::pacing::PATIENCE;
use super::table::{Halt, Reader, Remains, Table};
use super::task::{Deed, Task};
use super::{no_room, retry};
use crate::Host;
use crate::engine::endpoint::{Urgency, catching};
use crate::engine::room::{Founding, Millis, Room};
use crate::engine::session::Failure;
use crate::engine::worker::Worker;
use crate::pool::{self, Payer};
use crate::protocol::{Error, ErrorCode};
use crate::store::{Listening, News, Stored, now};

pub(super) struct LiveRoom {
    pub id: Uuid,
    pub host: Arc<Host>,
    /// For the lobby, which does not wait for the room.
    pub spectators: AtomicUsize,
    /// Numbers its tables' reports of who is here.
    pub questions: AtomicU64,
    desk: Mutex<Desk>,
}

struct Desk {
    /// `None` while it is being loaded, or is on the pool.
    table: Option<Box<Table>>,
    tasks: VecDeque<Task>,
    timer: Option<(Millis, AbortHandle)>,
    listening: Option<Listening>,
    /// Whether the room has left memory.
    is_closed: bool,
}

impl LiveRoom {
    fn new(host: &Arc<Host>, id: Uuid, task: Task) -> Arc<Self> {
        let listening = host.store.cluster().map(|cluster| cluster.listen(id));
        let desk =
            Desk { table: None, tasks: [task].into(), timer: None, listening, is_closed: false }
                .into();
        Arc::new(Self { id, host: host.clone(), spectators: 0.into(), questions: 0.into(), desk })
    }

    pub fn found(host: &Arc<Host>, id: Uuid, founding: Box<Founding>, task: Task) -> Arc<Self> {
        let (live, registry) = (Self::new(host, id, task), host.registry);
        let room = live.clone();
        tokio::spawn(async move {
            let found = move |worker: &mut Worker| {
                Room::found(registry, id.to_string(), founding.clone(), now(), worker)
            };
            match room.make(found).await {
                Ok(made) => room.install(Table::new(&room, made, Vec::new(), true)),
                Err(error) => room.fail(&mut room.desk.lock(), Vec::new(), &error),
            }
        });
        live
    }

    pub fn load(host: &Arc<Host>, id: Uuid, task: Task) -> Arc<Self> {
        let live = Self::new(host, id, task);
        tokio::spawn(live.clone().read_log(Remains::default()));
        live
    }

    /// Restores the room as far as its readers know it, so that they get the rest as updates.
    async fn read_log(self: Arc<Self>, Remains { mut readers, told, requests }: Remains) {
        let (id, registry) = (self.id, self.host.registry);
        requests.into_iter().rev().for_each(|task| self.desk.lock().tasks.push_front(task));
        let restored = async {
            // A flag must fall however full the memory is, and such a room leaves again at once.
            if told == 0 && self.desk.lock().tasks.iter().any(|task| task.caller().is_some()) {
                self.host.check_memory("another room")?;
            }
            let mut entries = self.entries(&mut readers, told > 0).await?;
            if entries.is_empty() {
                return Err(no_room(&id.to_string()));
            }
            if told > entries.len() {
                // The store has lost events, as a replica that takes over may have.
                readers
                    .iter()
                    .for_each(|reader| reader.caller.mailbox.fall_behind(Topic::Room(id)));
            }
            let known = if told == 0 { entries.len() } else { told.min(entries.len()) };
            let news = News { first: known, entries: entries.split_off(known).into() };
            let restore = move |worker: &mut Worker| {
                Room::restore(registry, id.to_string(), entries.iter().map(Vec::as_slice), worker)
            };
            Ok((self.make(restore).await.inspect_err(|error| self.shelve(error))?, news))
        };
        match restored.await {
            Ok((room, news)) => {
                self.desk.lock().tasks.push_front(Task { at: now(), deed: Deed::Heard(news) });
                self.install(Table::new(&self, room, readers, false));
            }
            Err(error) => self.fail(&mut self.desk.lock(), readers, &error),
        }
    }

    /// While the store is away, requests are refused but nobody is put out. A table that `was_live`
    /// waits even with no readers, since it has yet to report that they left.
    async fn entries(
        &self,
        readers: &mut Vec<Reader>,
        was_live: bool,
    ) -> Result<Vec<Vec<u8>>, Error> {
        loop {
            if let Some(entries) = self.host.store.entries(self.id, 0).await {
                return Ok(entries);
            }
            let can_wait = |task: &Task| {
                matches!(
                    task.deed,
                    Deed::Usher(_) | Deed::Exit(_) | Deed::Greet { reply: None, .. }
                )
            };
            let refused: VecDeque<_> = {
                let tasks = &mut self.desk.lock().tasks;
                let refused;
                (*tasks, refused) = std::mem::take(tasks).into_iter().partition(can_wait);
                refused
            };
            refused.into_iter().for_each(|task| task.refuse(&retry()));
            readers.retain(|reader| !reader.caller.mailbox.is_closed());
            if !was_live && self.desk.lock().tasks.is_empty() {
                return Err(retry());
            }
            tokio::time::sleep(Duration::from_millis(PATIENCE as u64)).await;
        }
    }

    async fn make(
        &self,
        make: impl FnMut(&mut Worker) -> Result<Room, Failure> + Send + 'static,
    ) -> Result<Room, Error> {
        let payer = payer(&self.desk.lock().tasks);
        pool::attempt(&self.host, payer, Urgency::Live, CancellationToken::new(), make).await
    }

    fn install(self: &Arc<Self>, table: Box<Table>) {
        self.run(&mut self.desk.lock(), table);
    }

    /// Gives the task back if the room has left memory.
    pub fn submit(self: &Arc<Self>, task: Task) -> Result<(), Box<Task>> {
        let mut desk = self.desk.lock();
        if desk.is_closed {
            return Err(task.into());
        }
        desk.tasks.push_back(task);
        if let Some(table) = desk.table.take() {
            self.run(&mut desk, table);
        }
        Ok(())
    }

    fn run(self: &Arc<Self>, desk: &mut Desk, mut table: Box<Table>) {
        match self.work(&mut table, &mut desk.tasks, &mut Worker::hasty()) {
            Ok(()) if table.is_deserted() => self.close(desk),
            Ok(()) => {
                let now = now();
                if let Some(at) = table.next_wake(&self.host, now) {
                    self.wake_by(desk, at, now);
                }
                // A room that waits keeps nothing of a past burst.
                desk.tasks.shrink_to(1);
                desk.table = Some(table);
            }
            Err(halt) => self.stop(desk, table, halt),
        }
    }

    fn work(
        self: &Arc<Self>,
        table: &mut Table,
        tasks: &mut VecDeque<Task>,
        worker: &mut Worker,
    ) -> Result<(), Halt> {
        catching(|| table.work(self, tasks, worker))?
    }

    fn stop(self: &Arc<Self>, desk: &mut Desk, table: Box<Table>, halt: Halt) {
        match halt {
            Halt::Interrupted => {
                _ = tokio::spawn(self.clone().work_on_pool(table, std::mem::take(&mut desk.tasks)))
            }
            Halt::Unstored(stored) => {
                let mut remains = table.abandon(self.id);
                // Only an event that is known not to be stored may be made again.
                remains.requests.retain(|_| stored == Stored::Beaten);
                tokio::spawn(self.clone().read_log(remains));
            }
            Halt::Broken(error) => {
                self.shelve(&error);
                self.fail(desk, table.abandon(self.id).readers, &error);
            }
        }
    }

    async fn work_on_pool(self: Arc<Self>, mut table: Box<Table>, mut tasks: VecDeque<Task>) {
        let (live, payer) = (self.clone(), payer(&tasks).or_else(|| table.payer()));
        let work =
            move |worker: &mut Worker| (live.work(&mut table, &mut tasks, worker), table, tasks);
        let errand = pool::errand(&self.host, payer, Urgency::Live, CancellationToken::new(), work);
        let (worked, table, mut tasks) = errand.await.expect("nothing cancels it");
        let mut desk = self.desk.lock();
        tasks.append(&mut desk.tasks);
        desk.tasks = tasks;
        match worked {
            Ok(()) => self.run(&mut desk, table),
            Err(halt) => self.stop(&mut desk, table, halt),
        }
    }

    /// A timer that is set for earlier is left alone, which saves moving it for every move.
    fn wake_by(self: &Arc<Self>, desk: &mut Desk, at: Millis, now: Millis) {
        if desk.timer.as_ref().is_some_and(|&(set, _)| set <= at) {
            return;
        }
        let live = self.clone();
        let timer = tokio::spawn(async move {
            if at > now {
                tokio::time::sleep(Duration::from_millis((at - now) as u64)).await;
            }
            live.desk.lock().timer.take_if(|&mut (set, _)| set == at);
            _ = live.submit(Task { at: crate::store::now(), deed: Deed::Wake });
        });
        if let Some((_, old)) = desk.timer.replace((at, timer.abort_handle())) {
            old.abort();
        }
    }

    pub fn reschedule(&self, seq: usize, due: Option<Millis>) {
        self.host.store.reschedule(self.id, seq, due);
    }

    /// Keeps the sweeper from loading a room again and again that only fails.
    fn shelve(&self, error: &Error) {
        tracing::error!(room = %self.id, %error, "the room cannot go on");
        self.reschedule(usize::MAX, None);
    }

    fn fail(&self, desk: &mut Desk, readers: Vec<Reader>, error: &Error) {
        let message = format!("you are no longer in the room {}: {error}", self.id);
        let put_out = Error { message, ..Error::new(ErrorCode::Session, "room_lost", "") };
        for Reader { caller, .. } in readers {
            caller.mailbox.exit(self.id);
            notify(&caller, &put_out);
        }
        desk.tasks.drain(..).for_each(|task| task.refuse(error));
        self.close(desk);
    }

    fn close(&self, desk: &mut Desk) {
        (desk.is_closed, desk.listening) = (true, None);
        if let Some((_, timer)) = desk.timer.take() {
            timer.abort();
        }
        self.host.rooms.live.write().remove(&self.id);
    }
}

fn payer(tasks: &VecDeque<Task>) -> Option<Arc<Payer>> {
    tasks.iter().find_map(Task::caller).map(|caller| caller.mailbox.payer.clone())
}

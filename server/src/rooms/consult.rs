//! Requests that only look at a room's game. They work on a copy, so the room goes on meanwhile.

use std::sync::Arc;

use bytes::Bytes;
use tokio::sync::oneshot;
use tokio_util::sync::CancellationToken;
use uuid::Uuid;

use super::mailbox::Caller;
use super::reply::Reply;
use super::task::{CopyOrder, Deed};
use super::{parse_id, retry};
use crate::engine::endpoint::{Account, Answer, Slot, Urgency};
use crate::engine::room::Purpose;
use crate::engine::worker::Worker;
use crate::protocol::{Error, Request};
use crate::{Host, pool};

/// The order is placed at once, so the copy is of the room as earlier requests left it.
fn order_copy(
    host: &Arc<Host>,
    room: Uuid,
    (caller, invite): (Option<Arc<Caller>>, Option<String>),
    purpose: Purpose,
) -> impl Future<Output = Result<Slot, Error>> + use<> {
    let (copy, made) = oneshot::channel();
    super::send(
        host,
        room,
        Deed::Copy(CopyOrder { caller, invite, purpose, is_fresh: false, copy }.into()),
    );
    async { made.await.map_err(|_| retry())? }
}

/// Answers `select`, `analyse`, `supply`, `view`, `frame` or `export` about a room.
pub(super) fn answer(
    host: &Arc<Host>,
    room: Uuid,
    request: Request,
    reply: Reply,
    cancel: CancellationToken,
) {
    let purpose = match request {
        Request::Analyse(_) => Purpose::Analyse,
        Request::Export(_) => Purpose::Export,
        _ => Purpose::Look,
    };
    let (copy, host) =
        (order_copy(host, room, (Some(reply.caller.clone()), None), purpose), host.clone());
    tokio::spawn(async move {
        let (mut endpoint, payer) =
            (host.endpoint(host.registry), reply.caller.mailbox.payer.clone());
        let mut answer = match copy.await {
            Ok(copy) => endpoint.consult(copy, reply.id, request),
            Err(error) => return reply.with_error(&error).release(),
        };
        loop {
            match answer {
                Answer { reply: Some(response), .. } => return reply.with(response).release(),
                Answer { mut jobs, .. } => {
                    let job = jobs.pop().expect("a request without a reply has a job");
                    let mut job = payer.run(&host, job, &cancel).await;
                    if cancel.is_cancelled() {
                        job.cancel();
                    }
                    answer = endpoint.collect(job);
                }
            }
        }
    });
}

/// A room's game as a `.gdr` file. Dropping the future stops the work.
pub(crate) async fn replay(
    host: &Arc<Host>,
    room: &str,
    invite: Option<String>,
) -> Result<Bytes, Error> {
    // Nobody has signed in here, so all such requests take turns, and share the cores as one.
    let _turn = host.downloads.acquire().await;
    host.check_memory("a replay")?;
    let mut copy = order_copy(host, parse_id(room)?, (None, invite), Purpose::Export).await?;
    let (limits, cancel) = (host.limits.clone(), CancellationToken::new());
    let _stop = cancel.clone().drop_guard();
    let write = move |worker: &mut Worker| copy.replay(&limits, worker);
    let file = pool::attempt(host, None, Urgency::Background, cancel, write).await?;
    let mut memory = Account::new(host.memory.clone());
    memory.set(file.len());
    Ok(Bytes::from_owner(Download { file, _memory: memory }))
}

/// A file that counts towards the memory limit until the last of it is sent.
struct Download {
    file: Vec<u8>,
    _memory: Account,
}

impl AsRef<[u8]> for Download {
    fn as_ref(&self) -> &[u8] {
        &self.file
    }
}

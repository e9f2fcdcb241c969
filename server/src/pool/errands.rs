//! Pool work that no endpoint asked for: that of rooms.

use std::sync::Arc;

use tokio::sync::Semaphore;
use tokio_util::sync::CancellationToken;

use super::{Chore, Share};
use crate::Host;
use crate::engine::endpoint::{Urgency, catching};
use crate::engine::session::Failure;
use crate::engine::worker::{Interrupted, Worker};
use crate::protocol::Error;

/// The connection that work is done for. However many rooms it is in, they have only as many places
/// in the pool's queues as there are cores.
pub(crate) struct Payer {
    share: Share,
    live: Semaphore,
    background: Semaphore,
}

impl Payer {
    pub fn new(share: Share, cores: usize) -> Self {
        Self { share, live: Semaphore::new(cores), background: Semaphore::new(cores) }
    }

    pub async fn run<J: Chore>(&self, host: &Arc<Host>, job: J, cancel: &CancellationToken) -> J {
        let places = if job.urgency() == Urgency::Live { &self.live } else { &self.background };
        let Some(_place) = cancel.run_until_cancelled(places.acquire()).await else { return job };
        super::run(host.clone(), self.share.clone(), job, cancel.clone()).await
    }
}

struct Errand<F, T> {
    urgency: Urgency,
    work: Option<F>,
    result: Option<T>,
}

impl<F: FnOnce(&mut Worker) -> T + Send + 'static, T: Send + 'static> Chore for Errand<F, T> {
    fn urgency(&self) -> Urgency {
        self.urgency
    }

    fn run(&mut self, worker: &mut Worker) -> Result<(), Interrupted> {
        self.result = self.work.take().map(|work| work(worker));
        Ok(())
    }
}

/// `None` if it was cancelled before it began. Work without a payer is the server's own.
pub(crate) async fn errand<T: Send + 'static>(
    host: &Arc<Host>,
    payer: Option<Arc<Payer>>,
    urgency: Urgency,
    cancel: CancellationToken,
    work: impl FnOnce(&mut Worker) -> T + Send + 'static,
) -> Option<T> {
    let errand = Errand { urgency, work: Some(work), result: None };
    payer.as_deref().unwrap_or(&host.payer).run(host, errand, &cancel).await.result
}

/// Does work in place if it is quick, and otherwise again on the pool.
pub(crate) async fn attempt<T: Send + 'static>(
    host: &Arc<Host>,
    payer: Option<Arc<Payer>>,
    urgency: Urgency,
    cancel: CancellationToken,
    mut work: impl FnMut(&mut Worker) -> Result<T, Failure> + Send + 'static,
) -> Result<T, Error> {
    let mut work = move |worker: &mut Worker| match catching(|| work(worker)) {
        Ok(Ok(done)) => Some(Ok(done)),
        Ok(Err(Failure::Refused(error))) | Err(error) => Some(Err(error)),
        Ok(Err(Failure::Interrupted(_))) => None,
    };
    if let Some(done) = work(&mut Worker::hasty()) {
        return done;
    }
    let done = errand(host, payer, urgency, cancel, work).await.flatten();
    done.unwrap_or_else(|| Err(Error::session("cancelled", "the work was cancelled")))
}

//! A reply on its way from a room or the lobby, which is sent whatever becomes of its request.

use std::sync::Arc;

use super::mailbox::{Caller, Holds};
use super::retry;
use super::task::{Ask, Deed, Task};
use crate::engine::endpoint::Response;
use crate::engine::room::Millis;
use crate::protocol::reply::Done;
use crate::protocol::{Error, ErrorCode, Id};

/// The reply that a request is owed. If it is dropped unsent, the client is told to try again.
pub(super) struct Reply {
    pub caller: Arc<Caller>,
    pub id: Option<Id>,
    holds: Holds,
    weight: usize,
    response: Option<Response>,
    is_released: bool,
    /// Whether the log has been read since the request came.
    pub is_fresh: bool,
    /// In a cluster, the request and its time, in case another node's event comes first.
    pub asked: Option<Box<(Millis, Ask)>>,
}

impl Reply {
    pub fn new(caller: Arc<Caller>, id: Option<Id>, holds: Holds, weight: usize) -> Self {
        Self {
            caller,
            id,
            holds,
            weight,
            response: None,
            is_released: false,
            is_fresh: false,
            asked: None,
        }
    }

    /// Sets what [`Self::release`] will send.
    pub fn with(mut self, response: Response) -> Self {
        self.replace(Some(response));
        self
    }

    pub fn with_push(self, push: &[u8]) -> Self {
        let json = crate::protocol::answering(self.id, push);
        self.with(Response { json, error: None, partial: false })
    }

    pub fn with_error(self, error: &Error) -> Self {
        let response = Response::error(self.id, error);
        self.with(response)
    }

    pub fn release(mut self) {
        self.is_released = true;
    }

    /// Sends `done`, or the error.
    pub fn finish(self, outcome: Result<(), Error>) {
        let response = outcome.map_or_else(
            |error| Response::error(self.id, &error),
            |()| Response::new(self.id, &Done {}),
        );
        self.with(response).release();
    }

    /// The request, to be judged anew. If it was not kept, the client is told to send it again.
    pub fn into_task(mut self) -> Option<Task> {
        let (at, ask) = *self.asked.take()?;
        self.replace(None);
        Some(Task { at, deed: Deed::Request(ask, self) })
    }

    fn replace(&mut self, response: Option<Response>) {
        let bytes = |response: &Option<Response>| {
            response.as_ref().map_or(0, |response| response.json.len())
        };
        self.caller.mailbox.recount_reply(bytes(&self.response), bytes(&response));
        self.response = response;
    }
}

impl Drop for Reply {
    fn drop(&mut self) {
        if !self.is_released {
            let bug = || Error::new(ErrorCode::Internal, "panic", "the server has a bug");
            let error = if std::thread::panicking() { bug() } else { retry() };
            self.replace(Some(Response::error(self.id, &error)));
        }
        if let Some(response) = self.response.take() {
            self.caller.mailbox.answer(response, self.holds, self.weight);
        }
    }
}

//! `batch`: one action in each of many sessions, and their positions packed as arrays.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::gathered::MOST_BYTES;
use super::job::{Job, Reached, STINT, Setback, Urgency, Work, cancelled, catching};
use super::memory::Allowance;
use super::slot::Slot;
use super::{Answer, Endpoint, Response, no_session};
use crate::protocol::reply::Batched;
use crate::protocol::request::Batch;
use crate::protocol::{EndedGame, Error, Id, Natural, Space};
use crate::session::{Failure, Sight, Waiting};
use crate::worker::Worker;

/// The cells that one unit of work observes.
const CELLS_PER_UNIT: usize = 32;

struct Member {
    slot: Natural,
    held: Slot,
    /// Until it is played.
    action: Option<Natural>,
    /// The index that the client last heard of.
    told: usize,
}

#[derive(Default)]
struct Arrays {
    grids: Vec<u8>,
    extras: Vec<u8>,
    masks: Vec<u8>,
    rewards: Vec<u8>,
    seats: Vec<u8>,
    overridden: Vec<usize>,
    ended: Vec<EndedGame>,
}

pub(super) struct BatchWork {
    id: Option<Id>,
    seat: Option<usize>,
    members: Vec<Member>,
    mask_bytes: usize,
    /// The payoffs of the member in hand, before any of its moves.
    payoffs: Vec<f64>,
    arrays: Arrays,
    /// The bytes that the members' accounts show, and that they may have together.
    charged: usize,
    allowance: Allowance,
    /// The bytes of the members that are finished.
    held: usize,
}

fn mask_bytes(space: &Space) -> usize {
    space.actions.div_ceil(8)
}

/// The slots of a batch, and the space that their sessions share.
fn survey<'e>(batch: &Batch, endpoint: &'e Endpoint) -> Result<(Vec<Natural>, &'e Space), Error> {
    let (mut slots, mut first) = (Vec::new(), None);
    for game in 0..batch.actions.len() {
        let slot = Natural::new(batch.slot.count() + game).unwrap_or_default();
        let held = endpoint.slots.get(&slot).filter(|_| slot >= batch.slot);
        let held = held.and_then(Option::as_ref).ok_or_else(|| no_session(slot))?;
        let space = held.space().ok_or_else(|| {
            Error::session("wrong_game", format!("the game in slot {slot} has no tensor view"))
        })?;
        let shape = (space, held.session.seats());
        if *first.get_or_insert(shape) != shape {
            let message = format!("slots {} and {slot} hold games of different shapes", batch.slot);
            return Err(Error::session("mixed_batch", message));
        }
        slots.push(slot);
    }
    let refuse =
        |problem| Error::malformed("bad_field", format!("actions: {problem}")).at("actions");
    let (space, _) = first.ok_or_else(|| refuse("give one or more".to_owned()))?;
    // Half is left for base64, and for the outcomes.
    let most = MOST_BYTES / 2 / (space.rows * space.columns + mask_bytes(space) + 128);
    if slots.len() > most {
        return Err(refuse(format!("a reply holds at most {most} games of this size")));
    }
    Ok((slots, space))
}

impl BatchWork {
    pub fn begin(id: Option<Id>, batch: Batch, endpoint: &mut Endpoint) -> Result<Job, Error> {
        let (slots, space) = survey(&batch, endpoint)?;
        let mask_bytes = mask_bytes(space);
        let member = |(slot, action)| {
            let held = endpoint.slots.get_mut(&slot).and_then(Option::take);
            let held: Slot = held.expect("the slot was surveyed");
            Member { slot, told: held.session.index(), held, action }
        };
        let members: Vec<_> = slots.into_iter().zip(batch.actions).map(member).collect();
        let charged = members.iter().map(|member| member.held.bytes()).sum();
        Ok(Job::new(Box::new(Self {
            id,
            seat: batch.seat.map(Natural::count),
            members,
            mask_bytes,
            payoffs: Vec::new(),
            arrays: Arrays::default(),
            charged,
            allowance: endpoint.memory.allowance(&endpoint.limits, charged),
            held: 0,
        })))
    }

    /// Makes one move in a game. False once it is the person's turn again, or the game has ended.
    fn play(&mut self, game: usize, worker: &mut Worker) -> Result<bool, Setback> {
        let Member { held, action, .. } = &mut self.members[game];
        if self.payoffs.is_empty() {
            held.session.add_payoffs(&mut self.payoffs);
        }
        if self.held + held.bytes() > self.allowance.bytes {
            return Err(Setback::Exceeded(self.allowance.limit));
        }
        let (overrides, session) = (held.session.counters().overrides, &mut held.session);
        if let Some(number) = *action {
            session.submit_action(number.count(), worker).map_err(|failure| match failure {
                Failure::Refused(error) => error.at(format_args!("actions[{game}]")).into(),
                interrupted => interrupted,
            })?;
            *action = None;
            self.arrays
                .overridden
                .extend((session.counters().overrides > overrides).then_some(game));
        } else if session.waiting() == Waiting::Agent {
            session.step(1, worker)?;
        }
        Ok(session.waiting() == Waiting::Agent)
    }

    fn pack(&mut self, game: usize, sight: &mut Sight, worker: &mut Worker) -> Result<(), Setback> {
        let (held, arrays) = (&self.members[game].held, &mut self.arrays);
        held.session.observe(self.seat, sight)?;
        worker.spend((4 + sight.observation.grid.len() / CELLS_PER_UNIT) as u64)?;
        let float = |value: f64| (value as f32).to_le_bytes();
        arrays.grids.extend_from_slice(&sight.observation.grid);
        arrays.extras.extend(sight.observation.extra.iter().flat_map(|extra| float(extra.get())));
        arrays.masks.resize((game + 1) * self.mask_bytes, 0);
        let mask = &mut arrays.masks[game * self.mask_bytes..];
        sight.actions.iter().for_each(|action| mask[action / 8] |= 1 << (action % 8));
        let seats = self.payoffs.len();
        held.session.add_payoffs(&mut self.payoffs);
        let (before, now) = self.payoffs.split_at(seats);
        arrays.rewards.extend(before.iter().zip(now).flat_map(|(before, now)| float(now - before)));
        self.payoffs.clear();
        if held.session.waiting() == Waiting::Nobody {
            arrays.ended.push(EndedGame { game, outcome: held.session.outcome() });
        }
        arrays.seats.push(sight.seat as u8);
        self.held += held.bytes();
        Ok(())
    }

    fn reply(&mut self) -> Response {
        let Arrays { grids, extras, masks, rewards, seats, overridden, ended } =
            std::mem::take(&mut self.arrays);
        let [grids, extras, masks, rewards, seats] =
            [grids, extras, masks, rewards, seats].map(|bytes| STANDARD.encode(bytes));
        let slot = self.members[0].slot;
        let reply = Batched { slot, grids, extras, masks, rewards, seats, overridden, ended };
        Response::new(self.id, &reply)
    }
}

impl Work for BatchWork {
    fn urgency(&self) -> Urgency {
        Urgency::Live
    }

    fn run(&mut self, worker: &mut Worker) -> Result<Option<Response>, Setback> {
        let (pause_at, sight) = (worker.spent() + STINT, &mut Sight::default());
        while self.arrays.seats.len() < self.members.len() {
            let game = self.arrays.seats.len();
            if worker.spent() >= pause_at {
                return Ok(None);
            }
            if !self.play(game, worker)? {
                self.pack(game, sight, worker)?;
            }
        }
        Ok(Some(self.reply()))
    }

    fn settle(mut self: Box<Self>, reached: Reached, endpoint: &mut Endpoint) -> Answer {
        let reply = match reached {
            Reached::Nothing => return Job::new(self).into(),
            Reached::Reply(reply) => reply,
            Reached::Cancelled => Response::error(self.id, &cancelled()),
            Reached::Failed(error) => Response::error(self.id, &error),
        };
        let mut bytes = 0;
        for Member { slot, mut held, told, .. } in self.members.drain(..) {
            // A game that cannot replay its own log is beyond saving.
            if reply.error.is_some() && catching(|| held.session.rewind(told)).is_err() {
                endpoint.slots.remove(&slot);
            } else {
                bytes += held.bytes();
                endpoint.slots.insert(slot, Some(held));
            }
        }
        endpoint.memory.replace(self.charged, bytes);
        reply.into()
    }
}

//! Counts connections from the moment that they are accepted, in all and by address.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::{Arc, Mutex, MutexGuard};

use crate::protocol::{Error, Limit, Limits};

/// The connections past a limit that may be kept just long enough to be told so.
const MOST_REFUSED: u64 = 256;

#[derive(Default)]
struct Counts {
    admitted: u64,
    refused: u64,
    by_address: HashMap<IpAddr, u64>,
}

#[derive(Clone, Default)]
pub(crate) struct Door(Arc<Mutex<Counts>>);

/// A connection's place in the counts, given back when it is dropped.
pub(crate) struct Ticket {
    door: Door,
    pub address: IpAddr,
    /// Why the connection will not be served.
    pub refusal: Option<Error>,
}

impl Door {
    /// `None` if there is not even room to refuse the connection politely.
    pub fn admit(&self, peer: IpAddr, limits: &Limits) -> Option<Ticket> {
        let (address, mut counts) = (owner(peer), self.counts());
        let from_address = counts.by_address.get(&address).copied().unwrap_or(0);
        let refusal = if counts.admitted >= limits.connections {
            Some(limits.exceeded(Limit::Connections, "the server is full"))
        } else if from_address >= limits.connections_per_address && !address.is_loopback() {
            let what = "this address has too many connections";
            Some(limits.exceeded(Limit::ConnectionsPerAddress, what))
        } else {
            None
        };
        match refusal {
            Some(_) if counts.refused >= MOST_REFUSED => return None,
            Some(_) => counts.refused += 1,
            None => {
                counts.admitted += 1;
                counts.by_address.insert(address, from_address + 1);
            }
        }
        Some(Ticket { door: self.clone(), address, refusal })
    }

    fn counts(&self) -> MutexGuard<'_, Counts> {
        self.0.lock().expect("nothing panics while it holds the counts")
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        let mut counts = self.door.counts();
        if self.refusal.is_some() {
            counts.refused -= 1;
            return;
        }
        counts.admitted -= 1;
        if let Some(left @ 2..) = counts.by_address.remove(&self.address) {
            counts.by_address.insert(self.address, left - 1);
        }
    }
}

/// An IPv6 subscriber has a whole /64, so it counts as one address.
fn owner(peer: IpAddr) -> IpAddr {
    match peer.to_canonical() {
        IpAddr::V6(v6) if !v6.is_loopback() => Ipv6Addr::from_bits(v6.to_bits() >> 64 << 64).into(),
        other => other,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn addresses_are_limited_and_loopback_is_not() {
        let limits = Limits { connections: 7, connections_per_address: 2, ..Limits::default() };
        let (door, mut tickets) = (Door::default(), Vec::new());
        let cases = [
            ("192.0.2.1", ""),
            ("::ffff:192.0.2.1", ""),
            ("192.0.2.1", "connections_per_address"),
            ("2001:db8::1", ""),
            ("2001:db8::2", ""),
            ("2001:db8::3", "connections_per_address"),
            ("127.0.0.1", ""),
            ("127.0.0.1", ""),
            ("127.0.0.1", ""),
            ("127.0.0.1", "connections"),
        ];
        for (peer, expected) in cases {
            let ticket = door.admit(peer.parse().unwrap(), &limits).unwrap();
            assert_eq!(
                ticket.refusal.as_ref().map_or("", |error| &error.reason),
                expected,
                "{peer}"
            );
            tickets.push(ticket);
        }
        drop(tickets);
        let counts = door.counts();
        assert_eq!((counts.admitted, counts.refused, counts.by_address.len()), (0, 0, 0));
    }
}

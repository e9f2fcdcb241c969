//! Counts connections from the moment that they are accepted, in all and by address.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::sync::{Arc, Mutex, MutexGuard};

use ipnet::IpNet;

use crate::protocol::{Error, Limit, Limits};

/// The connections past a limit that may be kept just long enough to be told so.
const MOST_REFUSED: u64 = 256;

#[derive(Default)]
struct Counts {
    admitted: u64,
    refused: u64,
    by_address: HashMap<IpAddr, u64>,
}

#[derive(Clone)]
pub(crate) struct Door {
    counts: Arc<Mutex<Counts>>,
    proxies: Arc<[IpNet]>,
}

/// A connection's place in the counts, given back when it is dropped.
pub(crate) struct Ticket {
    door: Door,
    pub address: IpAddr,
    /// Why the connection will not be served.
    pub refusal: Option<Error>,
    is_proxy: bool,
    /// For a client behind a proxy, the ticket that counts the connection itself.
    carrier: Option<Arc<Ticket>>,
}

impl Door {
    pub fn new(proxies: Vec<IpNet>) -> Self {
        Self { counts: Arc::default(), proxies: proxies.into() }
    }

    fn is_proxy(&self, address: IpAddr) -> bool {
        self.proxies.iter().any(|proxies| proxies.contains(&address.to_canonical()))
    }

    /// `None` if there is not even room to refuse the connection politely.
    pub fn admit(&self, peer: IpAddr, limits: &Limits) -> Option<Ticket> {
        let (address, is_proxy, mut counts) = (owner(peer), self.is_proxy(peer), self.counts());
        let refusal = if counts.admitted >= limits.connections {
            Some(limits.exceeded(Limit::Connections, "the server is full"))
        } else {
            counts.enter(address, is_proxy, limits).err()
        };
        match refusal {
            Some(_) if counts.refused >= MOST_REFUSED => return None,
            Some(_) => counts.refused += 1,
            None => counts.admitted += 1,
        }
        Some(Ticket { door: self.clone(), address, refusal, is_proxy, carrier: None })
    }

    /// The ticket of the client that a trusted proxy speaks for. Only the entries that trusted proxies
    /// have added to `X-Forwarded-For` can be believed, so that is the last one that is no proxy.
    pub fn admit_forwarded<'h>(
        &self,
        carrier: Arc<Ticket>,
        headers: impl DoubleEndedIterator<Item = &'h str>,
        limits: &Limits,
    ) -> Arc<Ticket> {
        let read = |entry: &str| {
            let with_port = || entry.trim().parse().map(|address: SocketAddr| address.ip());
            entry.trim().parse().or_else(|_| with_port()).ok()
        };
        let mut entries = headers.flat_map(|header| header.split(',')).rev().map_while(read);
        let client = entries.find(|&address| !self.is_proxy(address));
        let Some(address) =
            client.filter(|_| carrier.is_proxy && carrier.refusal.is_none()).map(owner)
        else {
            return carrier;
        };
        let refusal = self.counts().enter(address, false, limits).err();
        Arc::new(Ticket {
            door: self.clone(),
            address,
            refusal,
            is_proxy: false,
            carrier: Some(carrier),
        })
    }

    fn counts(&self) -> MutexGuard<'_, Counts> {
        self.counts.lock().expect("nothing panics while it holds the counts")
    }
}

impl Counts {
    fn enter(&mut self, address: IpAddr, is_exempt: bool, limits: &Limits) -> Result<(), Error> {
        let count = self.by_address.entry(address).or_default();
        if *count >= limits.connections_per_address && !is_exempt && !address.is_loopback() {
            return Err(limits
                .exceeded(Limit::ConnectionsPerAddress, "this address has too many connections"));
        }
        *count += 1;
        Ok(())
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        let (mut counts, is_direct) = (self.door.counts(), u64::from(self.carrier.is_none()));
        if self.refusal.is_some() {
            counts.refused -= is_direct;
            return;
        }
        counts.admitted -= is_direct;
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
        let (door, mut tickets) = (Door::new(Vec::new()), Vec::new());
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

    #[test]
    fn only_a_trusted_proxy_is_believed_and_only_for_what_it_added() {
        let (door, limits) = (Door::new(vec!["10.0.0.0/8".parse().unwrap()]), Limits::default());
        for (peer, headers, expected) in [
            ("10.0.0.1", &["127.0.0.1, 192.0.2.1"][..], "192.0.2.1"),
            ("::ffff:10.0.0.1", &["198.51.100.1", "192.0.2.1:4711 , 10.0.0.2"], "192.0.2.1"),
            ("10.0.0.1", &["[2001:db8::7]:443"], "2001:db8::"),
            ("10.0.0.1", &["192.0.2.1, unknown"], "10.0.0.1"),
            ("10.0.0.1", &[], "10.0.0.1"),
            ("198.51.100.1", &["127.0.0.1"], "198.51.100.1"),
        ] {
            let carrier = door.admit(peer.parse().unwrap(), &limits).unwrap().into();
            let client = door.admit_forwarded(carrier, headers.iter().copied(), &limits);
            assert_eq!(client.address.to_string(), expected, "{headers:?}");
        }
        assert_eq!(door.counts().admitted, 0);
        assert!(door.counts().by_address.is_empty());
    }
}

//! What an operator lets clients use. An admin may use everything.

use serde::Deserialize;

use crate::engine::setup::Registry;
use crate::logins::Logins;
use crate::protocol::{Error, Request};
use crate::rooms::Visitor;

/// A group of requests.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Feature {
    Rooms,
    Sessions,
    Analyse,
    Compare,
    Audit,
}

impl Feature {
    pub const ALL: [Self; 5] =
        [Self::Rooms, Self::Sessions, Self::Analyse, Self::Compare, Self::Audit];

    fn of(request: &Request) -> Option<Self> {
        use Request::{
            Analyse, Audit, Cancel, Compare, Describe, Hello, Learn, Monitor, Ping, Runtime,
        };
        match request {
            Hello(_) | Describe(_) | Ping(_) | Cancel(_) => None,
            Analyse(_) | Learn(_) | Runtime(_) | Monitor(_) => Some(Self::Analyse),
            Compare(_) => Some(Self::Compare),
            Audit(_) => Some(Self::Audit),
            _ if Visitor::takes(request) => Some(Self::Rooms),
            _ => Some(Self::Sessions),
        }
    }
}

/// Who may come in, and what for.
pub struct Access {
    pub logins: Logins,
    pub allows_guests: bool,
    pub policy: Policy,
}

#[derive(Clone, Debug)]
pub struct Policy {
    pub features: Vec<Feature>,
    pub games: Registry,
}

impl Access {
    /// Everything for everyone, and no admin.
    pub fn open(games: Registry) -> Self {
        let policy = Policy { features: Feature::ALL.into(), games };
        Self { logins: Logins::default(), allows_guests: true, policy }
    }
}

impl Policy {
    /// For a client that is no admin.
    pub(crate) fn check(&self, request: &Request) -> Result<(), Error> {
        let name = || Request::TYPES[request.type_index()];
        if matches!(request, Request::Moderate(_) | Request::ListResults(_)) {
            return Err(Error::denied(
                "not_admin",
                format!("{} needs a token with the role admin", name()),
            ));
        }
        let needed = Feature::of(request).into_iter().chain(request.room().map(|_| Feature::Rooms));
        match needed.into_iter().all(|feature| self.features.contains(&feature)) {
            true => Ok(()),
            false => {
                Err(Error::denied("not_allowed", format!("this server does not offer {}", name())))
            }
        }
    }
}

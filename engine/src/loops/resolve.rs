//! Ending a mandatory loop, against a witness of its iterations.

use crate::protocol::{Loop, LoopKind, LoopPhase};

pub const MOST_ITERATIONS: usize = 10_000;

/// Why a loop cannot be resolved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("no mandatory loop awaits a count")]
    NoLoop,
    #[error("another seat resolves this loop")]
    NotResolver,
    #[error("a loop runs at most {MOST_ITERATIONS} times")]
    CountLimit,
    #[error("the witness must hold one state more than the count")]
    WitnessLength,
    #[error("the witness must lead from the state before the loop to the one after it")]
    WitnessEndpoint,
    /// With the index of the state that it starts from.
    #[error("step {0} of the witness is not one iteration")]
    WitnessStep(usize),
}

impl Refusal {
    /// The `reason` of the `session` error.
    pub fn reason(self) -> &'static str {
        match self {
            Self::NoLoop => "no_loop",
            Self::NotResolver => "not_resolver",
            Self::CountLimit => "count_limit",
            Self::WitnessLength => "witness_length",
            Self::WitnessEndpoint => "witness_endpoint",
            Self::WitnessStep(_) => "witness_step",
        }
    }
}

/// The claim that `count` iterations lead from `before` to `after`, through the states of `witness`.
pub struct Proof<'w, S> {
    pub before: S,
    pub after: S,
    pub count: usize,
    pub witness: &'w [S],
}

/// The loop, if `seat` may give it this count.
pub(super) fn admit(found: Option<Loop>, seat: usize, count: usize) -> Result<Loop, Refusal> {
    match found {
        Some(open @ Loop { kind: LoopKind::Mandatory, phase: LoopPhase::Detected, .. }) => {
            match count {
                _ if seat != open.resolver => Err(Refusal::NotResolver),
                ..=MOST_ITERATIONS => Ok(open),
                _ => Err(Refusal::CountLimit),
            }
        }
        _ => Err(Refusal::NoLoop),
    }
}

/// The loop once `seat` has ended it. `is_iteration` tells whether one state leads to another.
pub fn resolve<S: PartialEq>(
    found: Option<Loop>,
    seat: usize,
    Proof { before, after, count, witness }: Proof<S>,
    is_iteration: impl Fn(&S, &S) -> bool,
) -> Result<Loop, Refusal> {
    let open = admit(found, seat, count)?;
    if witness.len() != count + 1 {
        return Err(Refusal::WitnessLength);
    }
    if witness[0] != before || witness[count] != after {
        return Err(Refusal::WitnessEndpoint);
    }
    match witness.windows(2).position(|pair| !is_iteration(&pair[0], &pair[1])) {
        Some(index) => Err(Refusal::WitnessStep(index)),
        None => Ok(Loop { phase: LoopPhase::Ended, iterations: count, ..open }),
    }
}

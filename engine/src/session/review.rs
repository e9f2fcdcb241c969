//! Looking back over a log, for audits, comparisons and exports.

use super::seated::Seated;
use super::{Mover, Played, Summary};
use crate::game::Game;
use crate::log::Match;
use crate::protocol::Verdict;
use crate::setup::PERSON;

pub(super) fn played<G: Game>(log: &Match<G>, index: usize) -> Played {
    let (game, decision) = (log.game(), &log.decisions()[index]);
    let listed = |named| game.notation(&game.as_listed(named));
    Played {
        seat: log.at(index).mover(game),
        notation: listed(&decision.played),
        proposal: decision.ruling.as_ref().map(|ruling| listed(&ruling.proposal)),
        verdict: decision.verdict(),
    }
}

/// Who chose each move from `index` on.
pub(super) fn movers<G: Game>(session: &Seated<G>, index: usize) -> impl Iterator<Item = Mover> {
    let (game, log) = (session.game(), &session.log);
    let mut cursor = log.at(index).into_owned();
    log.decisions()[index..].iter().map(move |decision| {
        let is_person = session.setup.seats[cursor.mover(game)].is_person();
        log.advance(&mut cursor);
        match session.recalled.get(&cursor.index()) {
            _ if !is_person => Mover::Agent,
            Some(told) if told.agent != PERSON => Mover::StandIn { agent: told.agent.to_string() },
            _ => Mover::Person(
                game.notation(decision.overridden().unwrap_or(&decision.played)).into(),
            ),
        }
    })
}

pub(super) fn summary<G: Game>(log: &Match<G>, has_drawn: bool) -> Summary {
    let (game, decisions) = (log.game(), log.decisions());
    let (mut overrides, mut lapses) =
        (vec![0; game.players().len()], vec![0; game.players().len()]);
    // Only a replay says whose a move was, so it goes no further than the last that matters.
    let last = decisions
        .iter()
        .rposition(|decision| decision.verdict().is_some_and(|verdict| verdict != Verdict::Act));
    if let Some(last) = last {
        let mut cursor = log.at(0).into_owned();
        for decision in &decisions[..=last] {
            let seat = cursor.mover(game);
            overrides[seat] += usize::from(decision.overridden().is_some());
            lapses[seat] += usize::from(decision.verdict() == Some(Verdict::Abstain));
            log.advance(&mut cursor);
        }
    }
    // FNV-1a, over the notations with a space after each.
    let mix = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
    let moves_hash = decisions.iter().fold(0xcbf2_9ce4_8422_2325, |hash, decision| {
        mix(game.notation(&decision.played).bytes().fold(hash, mix), b' ')
    });
    Summary { moves_hash, drew_randomness: has_drawn || log.has_met_chance(), overrides, lapses }
}

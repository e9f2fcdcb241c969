//! A game's appraisal as the wire carries it.

use crate::game::{Appraisal, Game, RatedMove};
use crate::protocol::{AnalysedMove, Analysis, Number};

/// Names the appraisal's moves and puts the best first.
pub(super) fn ranked<G: Game>(game: &G, view: &G::View, appraisal: Appraisal<G::Move>) -> Analysis {
    let Appraisal { method, rating, summary, mut moves, heat, metrics } = appraisal;
    moves.sort_by(|a, b| b.merit().partial_cmp(&a.merit()).expect("ratings are finite"));
    let top = moves.first().map(RatedMove::merit);
    let named = |rated: RatedMove<G::Move>| AnalysedMove {
        notation: game.notation(&rated.candidate),
        description: game.describe(view, &rated.candidate),
        cells: game.cells(view, &rated.candidate),
        value: Some(Number::new(rated.rating.value)),
        score: rated.rating.score.map(Number::new),
        exact: rated.rating.exact,
        best: Some(rated.merit()) == top,
        note: rated.note,
    };
    Analysis {
        method: method.into(),
        exact: rating.exact,
        value: Some(Number::new(rating.value)),
        score: rating.score.map(Number::new),
        summary,
        moves: moves.into_iter().map(named).collect(),
        heat,
        metrics,
    }
}

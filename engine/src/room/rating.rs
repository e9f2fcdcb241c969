//! Glicko-2 ratings, with each game as a rating period of its own.

use std::cmp::Ordering;

use skillratings::Outcomes;
pub use skillratings::glicko2::Glicko2Rating as Rating;
use skillratings::glicko2::{Glicko2Config, glicko2_rating_period};

use crate::level::Level;
use crate::protocol::Player;

/// A built-in agent on a leaderboard. Its default level is the same player as no level.
pub(super) fn agent_as_player(name: &str) -> Player {
    let name = name.strip_suffix(&format!(":{}", Level::DEFAULT.get())).unwrap_or(name);
    Player { id: format!("a:{name}"), name: name.into(), bot: true }
}

/// The new rating of each player, given each seat's occupant, place and rating. A game of several
/// counts as one against each of the others. An agent has no result against itself.
pub fn after_game<'p>(seats: &[(&'p Player, usize, Rating)]) -> Vec<(&'p Player, Rating)> {
    let mut rated: Vec<(&Player, Rating)> = Vec::new();
    for &(player, _, rating) in seats {
        let (own, others): (Vec<_>, Vec<_>) =
            seats.iter().partition(|(other, ..)| other.id == player.id);
        let against = |&&(_, place, _): &&(_, usize, _)| {
            others.iter().map(move |&&(_, other, rating): &&(_, usize, Rating)| {
                match place.cmp(&other) {
                    Ordering::Less => (rating, Outcomes::WIN),
                    Ordering::Equal => (rating, Outcomes::DRAW),
                    Ordering::Greater => (rating, Outcomes::LOSS),
                }
            })
        };
        let results: Vec<_> = own.iter().flat_map(against).collect();
        if !results.is_empty() && rated.iter().all(|(done, _)| done.id != player.id) {
            rated.push((player, glicko2_rating_period(&rating, &results, &Glicko2Config::new())));
        }
    }
    rated
}

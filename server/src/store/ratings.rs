//! What a game does to the stored ratings.

use serde::Serialize;

use crate::engine::room::rating::{self, Rating};
use crate::protocol::{LeaderboardRow, Number, Player, RatingChange};

/// A player's rating, deviation, volatility and games, as they are stored.
pub(super) type Standing = (f64, f64, f64, i64);

pub(super) fn unrated() -> Standing {
    let Rating { rating, deviation, volatility } = Rating::default();
    (rating, deviation, volatility, 0)
}

#[derive(Serialize)]
pub(super) struct Rerated<'p> {
    #[serde(flatten)]
    pub player: &'p Player,
    pub rating: f64,
    pub deviation: f64,
    pub volatility: f64,
    pub games: i64,
}

/// The new rows, and the changes as a result tells them. `standings` runs parallel to `places`.
pub(super) fn rerate<'p>(
    places: &'p [(Player, usize)],
    standings: &[Standing],
) -> (Vec<Rerated<'p>>, Vec<RatingChange>) {
    let seat = |((player, place), &(rating, deviation, volatility, _)): (
        &'p (Player, usize),
        &Standing,
    )| { (player, *place, Rating { rating, deviation, volatility }) };
    let seats: Vec<_> = places.iter().zip(standings).map(seat).collect();
    let row = |(player, Rating { rating, deviation, volatility }): (&'p Player, Rating)| {
        let place = places.iter().position(|(seated, _)| seated.id == player.id);
        let (before, _, _, games) = standings[place.expect("only those who played are rated")];
        let change = RatingChange {
            player: player.id.clone(),
            before: Number::new(before),
            after: Number::new(rating),
        };
        (Rerated { player, rating, deviation, volatility, games: games + 1 }, change)
    };
    rating::after_game(&seats).into_iter().map(row).unzip()
}

pub(super) fn leaderboard_row(
    (id, name, bot, rating, deviation, games): (String, String, bool, f64, f64, i64),
) -> LeaderboardRow {
    let (rating, deviation) = (Number::new(rating), Number::new(deviation));
    LeaderboardRow { player: Player { id, name, bot }, rating, deviation, games: games as usize }
}

//! The gate and the evil world, against plain minimax.

use std::cmp::Reverse;

use grounded_decision_engine::game::{Notation, Rules};
use grounded_decision_engine::games::twenty48::{Direction, Twenty48};
use grounded_decision_engine::gate;
use grounded_decision_engine::level::Level;
use grounded_decision_engine::rng::Rng;
use grounded_decision_engine::session::Session;
use grounded_decision_engine::worker::Worker;
use grounded_decision_protocol::Verdict;
use serde_json::json;

use super::model::{MOVES, Minimax, Rows};
use super::{board, game, open, played_out};

/// Proposes each move, legal or not, and checks the ruling. Counts the verdicts by kind.
fn check_rulings(
    game: &Twenty48,
    rows: &Rows,
    horizon: usize,
    minimax: &mut Minimax,
    verdicts: &mut [usize; 3],
) {
    let state = game.parse_position(&rows.text()).unwrap();
    let legal = rows.legal();
    let by_move =
        MOVES.map(|name| legal.contains(&name).then(|| minimax.lasts(rows, name, horizon)));
    let lasts = |name: &str| by_move[MOVES.iter().position(|&other| other == name).unwrap()];
    let Some(longest) = by_move.into_iter().max().flatten() else { return };
    for proposal in Direction::ALL {
        let (level, worker) = (Level::new(1).unwrap(), &mut Worker::patient());
        let (played, ruling) = gate::rule(game, &state, proposal, level, worker).unwrap();
        let own = lasts(&game.notation(&proposal));
        let expected = match own {
            _ if longest < horizon => Verdict::Abstain,
            Some(own) if own == horizon => Verdict::Act,
            _ => Verdict::Degrade,
        };
        assert_eq!(ruling.verdict, expected, "{proposal:?} in {rows:?}");
        assert!(game.is_legal(&state, &played) && (played == proposal) == (own == Some(longest)));
        assert_eq!(lasts(&game.notation(&played)), Some(longest), "{rows:?}");
        if let Some(own) = own {
            let bound = format!("within {} move", horizon.min(own + 1));
            assert!(ruling.checks(game, &state)[1].explanation.contains(&bound));
        }
        let end = format!("within {} move", longest + 1);
        assert_eq!(ruling.lapse(game, &state).contains(&end), longest < horizon);
        verdicts[expected as usize] += 1;
    }
}

#[test]
fn every_ruling_on_a_small_board_is_minimaxs() {
    let all = &[1, 2, 3, 4, 5][..];
    for (width, height, target, horizons) in
        [(2, 2, 0, all), (2, 2, 16, all), (2, 3, 0, &[2]), (3, 2, 16, &[5])]
    {
        let (positions, minimax) =
            (Rows::reachable(width, height, target), &mut Minimax::new(target));
        let mut verdicts = [0; 3];
        for &horizon in horizons {
            let game =
                game(&format!("{width}x{height}"), json!({ "target": target, "horizon": horizon }));
            positions
                .iter()
                .for_each(|rows| check_rulings(&game, rows, horizon, minimax, &mut verdicts));
        }
        assert!(verdicts.iter().all(|&count| count > 0), "{verdicts:?}");
    }
}

#[test]
fn rulings_on_crowded_larger_boards_are_minimaxs() {
    for (width, height, kinds, horizon) in [(4, 4, 9, 3), (7, 3, 14, 2), (8, 8, 60, 2)] {
        let game = game(&format!("{width}x{height}"), json!({ "target": 0, "horizon": horizon }));
        let (minimax, mut verdicts) = (&mut Minimax::new(0), [0; 3]);
        for index in 0..60 {
            let rows = Rows::random(width, height, 1, kinds, &mut Rng::keyed(2, index));
            check_rulings(&game, &rows, horizon, minimax, &mut verdicts);
        }
        assert!(verdicts.iter().all(|&count| count > 0), "{width}x{height}: {verdicts:?}");
    }
}

/// Plays a guarded seat to its loss. Counts the moves from the last certified one, that included.
fn moves_from_last_promise(
    session: &mut dyn Session,
    seed: i64,
    is_hostile: bool,
) -> Option<usize> {
    let mut last_certified = None;
    while !session.outcome().finished {
        let (rows, index) = (board(session), session.index());
        let rng = &mut Rng::keyed(seed, index);
        let danger = |name: &&str| {
            let spawns = rows.slid(name).0.spawns();
            (spawns.iter().any(|(next, _)| next.legal().is_empty()), Reverse(spawns.len()))
        };
        let proposal = if is_hostile {
            rng.best_by_key(rows.legal(), danger).unwrap()
        } else {
            rng.pick(&MOVES)
        };
        session.submit(proposal, &mut Worker::patient()).unwrap();
        if session.played(index).verdict != Some(Verdict::Abstain) {
            last_certified = Some(index);
        }
    }
    last_certified.map(|index| session.index() - index)
}

#[test]
fn no_proposer_loses_within_the_horizon_of_a_certified_move() {
    for horizon in [2, 4] {
        let mut margins = Vec::new();
        for (size, games) in [("2x2", 4), ("2x3", 4), ("3x3", 2), ("4x4", 2)] {
            for world in ["random", "evil", "evil:0.3"] {
                for seed in 0..games {
                    let mut session = open(json!({
                        "size": size, "world": world, "seed": seed, "you": true, "guarded": true,
                        "rules": { "target": 0, "horizon": horizon },
                    }));
                    margins.extend(moves_from_last_promise(&mut *session, seed, seed % 2 == 1));
                }
            }
        }
        assert_eq!(margins.into_iter().min(), Some(horizon + 1));
    }
}

#[test]
fn the_evil_world_ends_the_game_as_soon_as_it_can() {
    const SIGHT: usize = 4;
    let (minimax, mut choices) = (&mut Minimax::new(0), 0);
    for seed in 0..30 {
        let session = played_out(
            json!({ "size": "3x2", "world": "evil", "agents": ["random"], "seed": seed }),
        );
        for (index, name) in session.moves().iter().enumerate() {
            let [before, after] = [index, index + 1].map(|at| Rows::read(&session.position(at)));
            let spawns = before.slid(name).0.spawns();
            let ends =
                Vec::from_iter(spawns.iter().map(|(next, _)| minimax.moves_left(next, SIGHT)));
            assert_eq!(Some(&minimax.moves_left(&after, SIGHT)), ends.iter().min());
            choices += usize::from(ends.iter().min() != ends.iter().max());
        }
    }
    assert!(choices > 30);
}

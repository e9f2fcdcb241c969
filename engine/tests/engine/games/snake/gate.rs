//! The guarantee: whatever is proposed and wherever apples fall, the board can still be filled.

use std::collections::HashMap;

use grounded_decision_engine::game::{Agents, Chance, Next, Notation, Rules};
use grounded_decision_engine::games::snake::{Apple, Grid};
use grounded_decision_engine::rng::Rng;
use grounded_decision_engine::worker::Worker;
use grounded_decision_protocol::Verdict;
use serde_json::json;

use super::model::Model;
use super::{certified, feed, game, open, played};

/// Visits every position that certified moves and any apples can lead to. None may crash, and
/// certified moves must lead from each to the apple, so that the board is filled by induction.
fn explore(width: usize, height: usize) -> usize {
    let (game, grid) = (game(width, height), Grid { width, height });
    let given = ["1,1 r", "1,1 d", "2,2 l", "2,2 u"].map(|text| game.parse_position(text).unwrap());
    let starts = given.into_iter().filter(|given| given.is_proved()).chain([game.start()]);
    let mut pending: Vec<_> = starts.map(|start| (start, None)).collect();
    let mut numbers = HashMap::new();
    let (mut sources, mut feeding) = (Vec::<Vec<usize>>::new(), Vec::new());
    while let Some((position, source)) = pending.pop() {
        let text = game.position(&position);
        let number =
            *numbers.entry((text.clone(), position.tour().cloned())).or_insert(sources.len());
        let is_new = number == sources.len();
        sources.extend(is_new.then(Vec::new));
        sources[number].extend(source);
        if !is_new {
            continue;
        }
        let model = Model::read(width, height, &text);
        if model.apple.is_none() {
            feeding.push(number);
            assert_eq!(game.next(&position) == Next::Over, model.is_full());
            assert!(grid.area() % 2 == 1 || model.lies_on_cycle(), "{width}x{height} {text}");
            for cell in grid.cells().filter(|&cell| position.is_free(cell)) {
                let mut next = position.clone();
                Apple(cell).apply(&game, &mut next);
                pending.push((next, None));
            }
            continue;
        }
        for direction in certified(&game, &position) {
            assert!(model.after(&game.notation(&direction)).is_some(), "{width}x{height} {text}");
            let mut next = position.clone();
            game.play(&mut next, &direction);
            pending.push((next, Some(number)));
        }
    }
    let mut can_feed = vec![false; sources.len()];
    while let Some(number) = feeding.pop() {
        if !std::mem::replace(&mut can_feed[number], true) {
            feeding.extend(&sources[number]);
        }
    }
    assert!(can_feed.iter().all(|&can| can), "{width}x{height}");
    sources.len()
}

#[test]
fn every_certified_line_on_a_small_board_can_still_fill_it() {
    for (width, height) in [
        (2, 2),
        (2, 3),
        (3, 2),
        (2, 7),
        (8, 2),
        (3, 3),
        (3, 4),
        (4, 3),
        (3, 5),
        (5, 3),
        (4, 4),
        (3, 6),
    ] {
        println!("{width}x{height}: {} positions", explore(width, height));
    }
}

#[test]
#[ignore = "visits millions of positions"]
fn every_certified_line_on_a_larger_board_can_still_fill_it() {
    for (width, height) in [(5, 4), (4, 5), (7, 3), (3, 8)] {
        println!("{width}x{height}: {} positions", explore(width, height));
    }
}

#[test]
fn no_proposer_kills_a_guarded_snake_in_any_world() {
    let worlds = ["random", "adversarial", "adversarial:0.5"];
    let sizes = [(2, 9), (6, 6), (7, 6), (6, 7), (7, 7), (10, 3), (8, 8)];
    for (seed, (width, height)) in sizes.into_iter().enumerate() {
        for (world, is_hostile) in worlds.iter().flat_map(|world| [(world, false), (world, true)]) {
            let size = format!("{width}x{height}");
            let spec = json!({ "size": size, "world": world, "seed": seed, "agents": ["you"], "guarded": true });
            let (mut session, rng) = (open(spec), &mut Rng::keyed(2, seed));
            let mut model = Model::read(width, height, &session.position(0));
            while !model.is_full() && session.index() < 3_000 {
                // The hostile one crashes, or shuts itself in, or else eats so as to have less room.
                let harm = |name: &&str| {
                    model.after(name).map_or((usize::MAX, 0), |next| {
                        let room = next.reachable().concat().len();
                        (width * height - next.body.len() - room, next.body.len())
                    })
                };
                let legal = model.legal().into_iter();
                let proposal = match is_hostile {
                    true if rng.chance(0.5) => rng.best_by_key(legal, harm).unwrap(),
                    true => rng
                        .best_by_key(legal, |name| model.after(name).map(|_| harm(name)))
                        .unwrap(),
                    false => *rng.pick(&["up", "down", "left", "right"]),
                };
                assert!(session.submit(proposal, &mut Worker::patient()).is_ok());
                let turn = session.lean_turn(session.index());
                assert_ne!(turn.verdict, Some(Verdict::Abstain), "{size} {world}");
                let expected = model.after(&turn.played.unwrap()).expect("the snake lives");
                model = Model::read(width, height, &turn.position);
                assert_eq!(model.body, expected.body);
            }
            assert!(model.body.len() > 10, "{size} {world}");
        }
    }
}

/// The gate is sound, and refuses few moves that a complete search for a cycle would allow.
#[test]
fn the_gate_allows_most_moves_that_keep_a_cycle() {
    for (width, height) in [(6, 4), (4, 5)] {
        let (game, grid) = (game(width, height), Grid { width, height });
        let (mut allowed, mut possible) = (0, 0);
        for seed in 0..4 {
            let (mut position, rng) = (game.start(), &mut Rng::keyed(3, seed));
            feed(&game, grid, &mut position, rng);
            while game.next(&position) != Next::Over {
                let (model, moves) = (
                    Model::read(width, height, &game.position(&position)),
                    certified(&game, &position),
                );
                for direction in game.move_list(&position).iter().filter(|_| model.body.len() > 8) {
                    let next = model.after(&game.notation(direction));
                    let is_possible =
                        next.is_some_and(|next| next.is_full() || next.lies_on_cycle());
                    assert!(is_possible || !moves.contains(direction));
                    allowed += u32::from(moves.contains(direction));
                    possible += u32::from(is_possible);
                }
                let wish = Some(game.greedy(&position, rng)).filter(|wish| moves.contains(wish));
                game.play(&mut position, &wish.unwrap_or_else(|| *rng.pick(&moves)));
                feed(&game, grid, &mut position, rng);
            }
        }
        println!("{width}x{height}: {allowed} of {possible}");
        assert!(5 * allowed >= 4 * possible);
    }
}

#[test]
fn a_hopeless_position_lapses_at_once() {
    let session =
        played(json!({ "size": "6x6", "agents": ["gated"], "position": "1,3 rdlllddd 6,6" }));
    assert_eq!(session.outcome().winner, None);
    assert!(session.index() > 1);
    assert!(
        (0..session.index()).all(|index| session.played(index).verdict == Some(Verdict::Abstain))
    );
}

/// Greedy's games are taken over some way before their end.
#[test]
fn the_gate_recovers_from_ungated_moves_and_never_lapses_again() {
    let (mut lapsed, mut recovered) = (0, 0);
    for seed in 0..30 {
        let spec = |agent| json!({ "size": "10x10", "seed": seed, "agents": [agent], "max_steps": 20_000 });
        let mut moves = played(spec("greedy")).moves();
        moves.truncate(moves.len().saturating_sub(25));
        for agent in ["gated", "grounded:3"] {
            let mut spec = spec(agent);
            spec["moves"] = json!(moves);
            let mut session = open(spec);
            let (mut has_lapsed, mut has_passed) = (false, false);
            while session.lean_turn(session.index()).to_move.is_some() {
                session.step(1, &mut Worker::patient()).unwrap();
                let lapses = session.lean_turn(session.index()).verdict == Some(Verdict::Abstain);
                assert!(!(lapses && has_passed), "seed {seed}");
                (has_lapsed, has_passed) = (has_lapsed || lapses, !lapses);
            }
            assert_eq!(session.outcome().winner.is_some(), has_passed, "seed {seed}");
            lapsed += u32::from(has_lapsed);
            recovered += u32::from(has_lapsed && has_passed);
        }
    }
    println!("recovered {recovered} of {lapsed}");
    assert!(lapsed >= 20 && 10 * recovered >= 9 * lapsed);
}

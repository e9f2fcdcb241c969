use std::collections::{BTreeMap, HashMap, HashSet};

use grounded_decision_engine::game::{Agents, Next, Notation, Rules};
use grounded_decision_engine::games::tictactoe::{Position, TicTacToe as Game};
use grounded_decision_engine::gate;
use grounded_decision_engine::level::Level;
use grounded_decision_engine::rng::Rng;
use grounded_decision_engine::search::alpha_beta::{self, Focus, WIN};
use grounded_decision_engine::worker::Worker;
use serde_json::json;

use crate::support::{Client, list};

fn children(state: Position) -> impl Iterator<Item = Position> {
    Game.move_list(&state).into_iter().map(move |cell| {
        let mut child = state;
        Game.play(&mut child, &cell);
        child
    })
}

/// Every position, and the games that each result ends.
fn walk() -> (HashSet<Position>, BTreeMap<Option<usize>, u32>) {
    let (mut positions, mut results, mut pending) =
        (HashSet::new(), BTreeMap::new(), vec![Game.start()]);
    while let Some(state) = pending.pop() {
        positions.insert(state);
        match Game.next(&state) {
            Next::Over => *results.entry(Game.ending(&state).winner).or_default() += 1,
            _ => pending.extend(children(state)),
        }
    }
    (positions, results)
}

fn unfinished() -> impl Iterator<Item = Position> {
    walk().0.into_iter().filter(|state| Game.next(state) != Next::Over)
}

/// Plain minimax: 10 less the plies to a win for the mover, the negative for a loss, or 0.
fn minimax(state: Position, known: &mut HashMap<Position, i32>) -> i32 {
    if let Some(&score) = known.get(&state) {
        return score;
    }
    let score = match Game.next(&state) {
        Next::Over => Game.ending(&state).winner.map_or(0, |_| -10),
        _ => children(state)
            .map(|child| -minimax(child, known))
            .map(|score| score - score.signum())
            .max()
            .unwrap(),
    };
    known.insert(state, score);
    score
}

#[test]
fn counts_match_the_published_ones() {
    let (positions, results) = walk();
    assert_eq!(positions.len(), 5_478);
    assert_eq!(results.values().sum::<u32>(), 255_168);
    assert_eq!(results, BTreeMap::from([(Some(0), 131_184), (Some(1), 77_904), (None, 46_080)]));
}

#[test]
fn just_the_reachable_positions_parse() {
    let text = |code: u32| {
        let symbol = |cell: u32| ['.', 'X', 'O'][(code / 3_u32.pow(cell) % 3) as usize];
        [0, 3, 6].map(|row| (row..row + 3).map(symbol).collect::<String>()).join("/")
    };
    let parsed: HashSet<_> =
        (0..3_u32.pow(9)).filter_map(|code| Game.parse_position(&text(code)).ok()).collect();
    assert_eq!(parsed, walk().0);
}

#[test]
fn no_sequence_of_proposals_loses_behind_the_gate() {
    for guarded in [0, 1] {
        let (mut seen, mut pending, mut endings) = (HashSet::new(), vec![Game.start()], 0);
        while let Some(state) = pending.pop() {
            match Game.next(&state) {
                _ if !seen.insert(state) => {}
                Next::Over => {
                    assert_ne!(
                        Game.ending(&state).winner,
                        Some(1 - guarded),
                        "{}",
                        Game.position(&state)
                    );
                    endings += 1;
                }
                // All nine cells are proposed, taken or not.
                Next::Seat(seat) if seat == guarded => pending.extend((1..=9).map(|cell| {
                    let proposal = Game.parse_move(&state, &cell.to_string()).unwrap();
                    let (played, _) =
                        gate::rule(&Game, &state, proposal, Level::DEFAULT, &mut Worker::patient())
                            .unwrap();
                    assert!(Game.move_list(&state).contains(&played));
                    let mut child = state;
                    Game.play(&mut child, &played);
                    child
                })),
                _ => pending.extend(children(state)),
            }
        }
        assert!(endings > 100);
    }
}

#[test]
fn the_gate_passes_just_the_moves_that_keep_the_value() {
    let known = &mut HashMap::new();
    for state in unfinished() {
        let value = minimax(state, known).signum();
        let keeps: Vec<_> =
            children(state).map(|child| -minimax(child, known).signum() == value).collect();
        let certified = gate::certify(
            &Game,
            &state,
            &Game.move_list(&state),
            Level::DEFAULT,
            &mut Worker::patient(),
        );
        assert_eq!(certified.unwrap(), keeps);
    }
}

#[test]
fn alpha_beta_agrees_with_minimax_everywhere() {
    let (known, worker) = (&mut HashMap::new(), &mut Worker::patient());
    for state in unfinished() {
        let moves = Game.move_list(&state);
        let scores: Vec<_> = children(state).map(|child| -minimax(child, known)).collect();
        let score_of = |cell| scores[moves.iter().position(|&other| other == cell).unwrap()];
        let (ranked, _) =
            alpha_beta::search(&state, &moves, Focus::EveryMove, 100_000, worker).unwrap();
        for (cell, score) in ranked {
            let expected = score_of(cell).signum() * (WIN - 11 + score_of(cell).abs());
            assert_eq!(score, expected, "{} {cell:?}", Game.position(&state));
        }
        let (chosen, _) =
            Game.search(&state, Level::new(4).unwrap(), &mut Rng::keyed(0, 0), worker).unwrap();
        assert_eq!(score_of(chosen), *scores.iter().max().unwrap(), "{}", Game.position(&state));
    }
}

#[test]
fn greedy_and_level_one_can_be_beaten() {
    for agent in ["rule_of_thumb", "search:1"] {
        let mut client = Client::lean();
        let loses = (0..1000).any(|seed| {
            client.open(json!({ "game": "tictactoe", "agents": ["random", agent], "seed": seed }));
            list(&client.ask(json!({ "type": "step", "count": 9 }))["turns"]).last().unwrap()["outcome"]["winner"] == 0
        });
        assert!(loses, "{agent}");
    }
}

#[test]
fn analysis_finds_the_fork() {
    let mut client = Client::new();
    client.open(json!({ "game": "tictactoe", "position": "X.O/.O./..X" }));
    let analysis = client.ask(json!({ "type": "analyse" }))["analysis"].take();
    assert_eq!(analysis["summary"], "With best play X wins in 3 plies.");
    assert_eq!(
        (&analysis["moves"][0]["notation"], &analysis["moves"][1]["note"]),
        (&json!("7"), &json!("loses in 2 plies"))
    );
}

use std::collections::HashMap;

use grounded_decision_engine::game::{Next, Notation, Rules};
use grounded_decision_engine::games::connect4::Connect4;
use grounded_decision_engine::games::connect4::grid::{Custom, Standard};
use grounded_decision_engine::gate;
use grounded_decision_engine::level::Level;
use grounded_decision_engine::rng::Rng;
use grounded_decision_engine::worker::Worker;
use grounded_decision_protocol::Verdict;
use serde_json::{Value, json};

use crate::support::{Client, data, list};

/// Connect Four on plain lists: each column's seats, from the bottom.
#[derive(Clone)]
struct Model {
    columns: Vec<Vec<usize>>,
    height: usize,
    mover: usize,
    won: bool,
}

impl Model {
    fn new(width: usize, height: usize) -> Self {
        Self { columns: vec![Vec::new(); width], height, mover: 0, won: false }
    }

    fn moves(&self) -> Vec<usize> {
        (0..self.columns.len())
            .filter(|&column| !self.won && self.columns[column].len() < self.height)
            .collect()
    }

    fn after(&self, column: usize) -> Self {
        let (mut next, level) = (self.clone(), self.columns[column].len());
        next.columns[column].push(self.mover);
        let run = |across: isize, up: isize| {
            let seat_at = |steps| {
                self.columns
                    .get(column.checked_add_signed(across * steps)?)?
                    .get(level.checked_add_signed(up * steps)?)
            };
            (1..).take_while(|&steps| seat_at(steps) == Some(&self.mover)).count()
        };
        next.won =
            [(1, 0), (0, 1), (1, 1), (1, -1)].iter().any(|&(x, y)| run(x, y) + run(-x, -y) >= 3);
        next.mover = 1 - self.mover;
        next
    }

    /// Whether the mover can force a win within `plies`.
    fn wins_within(&self, plies: usize) -> bool {
        let forced = |next: &Self| {
            plies >= 3
                && !next.moves().is_empty()
                && next.moves().iter().all(|&reply| {
                    let answered = next.after(reply);
                    !answered.won && answered.wins_within(plies - 2)
                })
        };
        let nexts: Vec<_> = self.moves().iter().map(|&column| self.after(column)).collect();
        nexts.iter().any(|next| next.won) || nexts.iter().any(forced)
    }
}

#[test]
fn positions_per_ply_match_oeis_a212693() {
    let game = Connect4(Standard);
    let mut layer = vec![game.start()];
    for expected in [7, 49, 238, 1_120, 4_263, 16_422, 54_859, 184_275, 558_186, 1_662_623] {
        let mut next = HashMap::new();
        for state in layer.iter().filter(|state| game.next(state) != Next::Over) {
            for column in game.move_list(state) {
                let mut child = state.clone();
                game.play(&mut child, &column);
                next.insert(child.stones, child);
            }
        }
        assert_eq!(next.len(), expected);
        layer = next.into_values().collect();
    }
}

#[test]
fn random_games_agree_with_the_model_at_every_size() {
    let mut client = Client::new();
    for (seed, (width, height)) in (4..=9)
        .flat_map(|width| (4..=9).map(move |height| (width, height)))
        .cycle()
        .take(144)
        .enumerate()
    {
        client.open(json!({ "game": "connect4", "size": format!("{width}x{height}"), "agents": ["random"], "seed": seed }));
        let frames = client.ask(json!({ "type": "step", "count": 81 }))["frames"].take();
        let mut model = Model::new(width, height);
        for frame in list(&frames) {
            let column =
                frame["decision"]["notation"].as_str().unwrap().parse::<usize>().unwrap() - 1;
            assert!(model.moves().contains(&column));
            model = model.after(column);
            let kind = |stack: &Vec<usize>, level| {
                stack.get(level).map_or("empty".into(), |seat: &usize| format!("piece_{seat}"))
            };
            let rows = (0..height).rev().map(|level| {
                model.columns.iter().map(|stack| kind(stack, level)).collect::<Value>()
            });
            assert_eq!(frame["board"]["cells"], rows.collect::<Value>());
            assert_eq!(frame["outcome"]["finished"], model.moves().is_empty());
            assert_eq!(frame["outcome"]["winner"], json!(model.won.then_some(1 - model.mover)));
        }
    }
}

/// The proposer is hostile: it proposes a move that loses soon whenever there is one.
#[test]
fn the_gates_evidence_is_true_and_its_guarantee_holds() {
    const CHECKED_PLIES: usize = 6;
    let mut verdicts = Vec::new();
    for seed in 0..40 {
        let (width, height) = [(4, 4), (5, 4), (5, 5), (7, 6)][seed % 4];
        let (game, mut model) = (Connect4(Custom::new(width, height)), Model::new(width, height));
        let (mut state, rng) = (game.start(), &mut Rng::keyed(9, seed));
        let level = Level::new([1, 3, 5][seed % 3]).unwrap();
        while !model.moves().is_empty() {
            let loses_within =
                |column: usize, plies: usize| model.after(column).wins_within(plies - 1);
            let proposed =
                rng.best_by_key(model.moves(), |&column| loses_within(column, 4)).unwrap();
            let proposal = game.parse_move(&state, &(proposed + 1).to_string()).unwrap();
            let (played, ruling) =
                gate::rule(&game, &state, proposal, level, &mut Worker::patient()).unwrap();
            let column = game.notation(&played).parse::<usize>().unwrap() - 1;

            let check = &ruling.checks(&game, &state)[1];
            let stated = check.explanation.split(' ').find_map(|word| word.parse::<usize>().ok());
            match stated {
                Some(plies @ ..=CHECKED_PLIES) => {
                    assert_eq!(loses_within(proposed, plies), !check.passed)
                }
                _ if check.passed => assert!(!loses_within(proposed, CHECKED_PLIES)),
                _ => {}
            }
            let depth = if level == Level::DEFAULT { CHECKED_PLIES } else { 2 };
            if loses_within(column, depth) {
                assert!(
                    model.moves().iter().all(|&other| loses_within(other, depth)),
                    "{}",
                    game.position(&state)
                );
                assert_eq!(ruling.verdict, Verdict::Abstain);
            }
            verdicts.push(ruling.verdict);
            game.play(&mut state, &played);
            model = model.after(column);
        }
    }
    assert!(
        [Verdict::Act, Verdict::Degrade, Verdict::Abstain]
            .iter()
            .all(|verdict| verdicts.contains(verdict))
    );
}

fn solve(client: &mut Client, position: &str, moves: bool) -> Value {
    client.open(json!({ "game": "connect4", "position": position }));
    client.ask(json!({ "type": "analyse", "effort": "exact", "moves": moves }))["analysis"].take()
}

fn check_pons_sets(lines_of: impl Fn(usize) -> usize) {
    let mut client = Client::lean();
    for (set, sample) in
        [("L3_R1", 200), ("L2_R1", 200), ("L2_R2", 60), ("L1_R1", 60), ("L1_R2", 6)]
    {
        let Some(lines) = data(&format!("connect4/Test_{set}")) else { return };
        for (number, line) in lines.lines().take(lines_of(sample)).enumerate() {
            let (position, score) = line.split_once(' ').unwrap();
            let with_moves = !set.starts_with("L1") && number % 5 == 0;
            let analysis = solve(&mut client, position, with_moves);
            let score = json!(score.trim().parse::<i32>().unwrap());
            assert_eq!(
                (&analysis["exact"], &analysis["score"]),
                (&json!(true), &score),
                "{set}: {line}"
            );
            assert!(!with_moves || analysis["moves"][0]["score"] == score, "{set}: {line}");
        }
    }
}

#[test]
fn exact_scores_match_a_sample_of_pons_sets() {
    check_pons_sets(|sample| sample);
}

#[test]
#[ignore = "takes about a minute"]
fn exact_scores_match_all_of_the_five_easier_sets() {
    check_pons_sets(|_| usize::MAX);
}

/// John Tromp's results for small boards: 1 if the first player wins, -1 if the second does.
#[test]
fn small_boards_have_their_published_values() {
    for (size, value) in [("4x4", 0), ("5x4", 0), ("6x4", -1), ("4x5", 0), ("5x5", 0), ("4x6", 0)] {
        let mut client = Client::lean();
        client.open(json!({ "game": "connect4", "size": size }));
        let reply = client.ask(json!({ "type": "analyse", "effort": "exact", "moves": false }));
        assert_eq!(reply["analysis"]["value"], value, "{size}");
    }
}

#[test]
fn a_solved_search_wins_on_the_very_move_that_it_foretold() {
    let mut client = Client::new();
    let summary = solve(&mut client, "5554224333234511764415115", false)["summary"].take();
    let frames = client.ask(json!({ "type": "step", "count": 42 }))["frames"].take();
    assert_eq!(summary, format!("With best play O wins in {} plies.", list(&frames).len()));
    assert_eq!(list(&frames).last().unwrap()["outcome"]["winner"], 1);
}

/// Only the middle column wins the game, as Allen and Allis each proved in 1988.
#[test]
fn the_first_move_advised_is_the_middle_column() {
    let mut client = Client::lean();
    client.open(json!({ "game": "connect4" }));
    for moves in [true, false] {
        let summary =
            &client.ask(json!({ "type": "analyse", "moves": moves }))["analysis"]["summary"];
        assert!(summary.as_str().unwrap().contains("column 4"), "{summary}");
    }
}

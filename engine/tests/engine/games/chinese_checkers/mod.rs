mod model;

use std::collections::BTreeSet;

use grounded_decision_engine::agent::Agent;
use grounded_decision_engine::game::{Next, Notation, Picture, Rules};
use grounded_decision_engine::games::chinese_checkers::{ChineseCheckers, DEF, Options, Position};
use grounded_decision_engine::gate;
use grounded_decision_engine::level::Level;
use grounded_decision_engine::rng::Rng;
use grounded_decision_engine::worker::Worker;
use grounded_decision_protocol::Verdict;
use serde_json::{Value, json};

use self::model::{Model, Move, name};
use crate::support::{Client, list, refusal};

const PLAYER_COUNTS: [usize; 4] = [2, 3, 4, 6];
const USUAL: Options =
    Options { players: 2, placings: true, clear_finished: false, stall_plies: 120 };

/// The engine and the model, in the same game.
struct Pair {
    game: ChineseCheckers,
    state: Position,
    model: Model,
}

impl Pair {
    fn new(options: Options) -> Self {
        let game = ChineseCheckers::new(options);
        Self { state: game.start(), game, model: Model::new(options) }
    }

    /// The model's move for an engine's notation.
    fn find(&self, notation: &str) -> Move {
        let moves = self.model.moves(self.model.mover.unwrap());
        moves.into_iter().find(|&legal| name(legal) == notation).expect("the model allows it")
    }

    fn choice_of(&self, agent: &str, rng: &mut Rng) -> Move {
        let agent = Agent::parse(&DEF, agent).unwrap();
        let decision = agent
            .decide(&self.game, &self.state, || unreachable!(), rng, &mut Worker::patient())
            .unwrap();
        self.find(&self.game.notation(&decision.played))
    }

    /// Plays a move in both, which must then agree.
    fn play(&mut self, played: Move) {
        let Self { game, state, model } = self;
        game.play(state, &game.parse_move(state, &name(played)).unwrap());
        model.play(played);
        let position = game.position(state);
        assert!(position.starts_with(&model.rows()), "{position}");
        assert_eq!(game.parse_position(&position).as_ref(), Ok(&*state));
        assert_eq!(game.next(state), model.mover.map_or(Next::Over, Next::Seat), "{position}");
        if model.mover.is_none() {
            let (ending, placings) = (game.ending(state), model.placings());
            let firsts: Vec<_> = (0..placings.len()).filter(|&seat| placings[seat] == 1).collect();
            assert_eq!(ending.winner, Some(firsts[0]).filter(|_| firsts.len() == 1));
            assert_eq!(ending.placings, placings);
        }
    }

    fn check_moves(&self, seat: usize, rng: &mut Rng) {
        let Self { game, state, model } = self;
        let (moves, expected) = (game.move_list(state), model.moves(seat));
        let mut listed: Vec<_> = moves.iter().map(|legal| game.notation(legal)).collect();
        let mut names: Vec<_> = expected.iter().map(|&legal| name(legal)).collect();
        listed.sort();
        names.sort();
        assert_eq!(listed, names, "{}", game.position(state));

        let holes: Vec<_> = model.holes.keys().copied().collect();
        for _ in 0..4 {
            let tried = (rng.pick(&expected).0, *rng.pick(&holes));
            let named = game.parse_move(state, &name(tried)).unwrap();
            assert_eq!(game.is_legal(state, &named), expected.contains(&tried));

            let legal = rng.pick(&moves);
            let spots = game
                .cells(state, legal)
                .into_iter()
                .map(|cell| (cell.row as i32, (2 * cell.column + cell.row % 2) as i32));
            let route: Vec<_> = spots.collect();
            assert_eq!(name((route[0], route[route.len() - 1])), game.notation(legal));
            assert!(game.is_legal(state, legal));
            let is_step = game.describe(state, legal).starts_with("step");
            assert!(is_step || route.windows(2).all(|hop| model.is_hop(hop[0], hop[1])));
        }
    }
}

/// Random games stall far from home, so most games here are partly greedy.
#[test]
fn seeded_games_agree_with_the_model_at_every_player_count() {
    let mut arrivals = BTreeSet::new();
    for seed in 0..32 {
        let (players, greed) = (PLAYER_COUNTS[seed % 4], [0.0, 0.7, 0.9, 0.9][seed / 8]);
        let (placings, clear_finished) = (seed / 4 != 3, seed / 4 % 2 == 0);
        let mut pair = Pair::new(Options { players, placings, clear_finished, stall_plies: 50 });
        let rng = &mut Rng::keyed(5, seed);
        while let Some(seat) = pair.model.mover {
            pair.check_moves(seat, rng);
            let agent = if rng.chance(greed) { "greedy" } else { "random" };
            pair.play(pair.choice_of(agent, rng));
        }
        arrivals.insert((players, pair.model.home.len()));
    }
    for players in PLAYER_COUNTS {
        assert!(arrivals.contains(&(players, 0)) && arrivals.contains(&(players, players - 1)));
    }
}

/// Packs Red's goal and its surroundings at random, which games seldom do.
#[test]
fn crowded_goals_are_judged_as_the_model_does() {
    let game = ChineseCheckers::new(USUAL);
    let mut sealed = 0;
    for seed in 0..2000 {
        let (mut model, rng) = (Model::new(USUAL), &mut Rng::keyed(6, seed));
        let mut holes: Vec<_> = model.holes.keys().copied().collect();
        rng.shuffle(&mut holes[..11 + seed % 4]);
        let (yellow, red) = (4 + seed % 5, 1 + seed % 7);
        model.holes.values_mut().for_each(|owner| *owner = None);
        let yellows = holes[..yellow].iter().chain(&holes[50..60 - yellow]);
        let reds = holes[yellow..yellow + red].iter().chain(&holes[70..80 - red]);
        model.holes.extend(yellows.map(|&spot| (spot, Some(1))));
        model.holes.extend(reds.map(|&spot| (spot, Some(0))));

        let state = game.parse_position(&format!("{} 1", model.rows())).unwrap();
        assert_eq!(game.next(&state) == Next::Over, model.is_home(0), "{}", model.rows());
        sealed += usize::from(model.is_home(0) && model.rows()[..13].contains('.'));
    }
    assert!(sealed >= 5, "{sealed}");
}

#[test]
fn random_moves_are_equally_likely() {
    let (mut pair, rng) = (Pair::new(USUAL), &mut Rng::keyed(1, 0));
    (0..30).for_each(|_| pair.play(pair.choice_of("greedy", rng)));
    let moves = pair.game.move_list(&pair.state);
    let drawn: Vec<_> =
        (0..1000 * moves.len()).map(|_| pair.game.random_move(&pair.state, rng)).collect();
    for legal in moves {
        assert!((860..1140).contains(&drawn.iter().filter(|&&other| other == legal).count()));
    }
}

#[test]
fn a_piece_left_at_home_cannot_block_the_opponent() {
    for (seed, squatter) in [(0, 12), (1, 11), (2, 12), (3, 9), (3, 13)].into_iter().enumerate() {
        let (mut pair, rng) = (Pair::new(USUAL), &mut Rng::keyed(2, seed));
        while let Some(seat) = pair.model.mover {
            let others = pair.model.moves(seat).into_iter().filter(|(from, _)| *from != squatter);
            // The rearmost go first, so that the squatter ends up alone.
            let haste = |&(from, to): &Move| (to.0 > from.0, -from.0, to.0);
            let blocker = rng.best_by_key(others, haste).unwrap();
            pair.play(if seat == 0 { pair.choice_of("grounded:3", rng) } else { blocker });
        }
        assert_eq!((&*pair.model.home, pair.model.holes[&squatter]), (&[0][..], Some(1)));
        assert_eq!(pair.model.pieces(0).filter(|spot| spot.0 < 4).count(), 9);
    }
}

/// The position with these rows at the top, these at the bottom, and nothing between them.
fn position(top: &str, bottom: &str, rest: &str) -> String {
    let empty = Model::new(USUAL).rows().replace(['1', '2'], ".");
    format!("{top}{}{bottom} {rest}", &empty[top.len()..empty.len() - bottom.len()])
}

fn seated(players: usize, position: &str) -> Value {
    json!({ "game": "chinese_checkers", "agents": vec!["you"; players], "players": players, "position": position })
}

#[test]
fn four_squatters_that_seal_the_tip_cannot_block_the_opponent() {
    let outcome = |top: &str, mover: &str, played: &str| {
        let mut client = Client::lean();
        let opened = client.open(seated(2, &position(top, "222222/..../.../../.", mover)));
        assert_eq!(opened["turns"][0]["outcome"], Value::Null);
        client.submit(played)["turns"][0]["outcome"]["reason"].take()
    };
    assert_eq!(outcome("./22/212/111./11111...1", "1", "i5-h4"), "Red is home first");
    assert_eq!(outcome("./22/21./1111/11111...2", "2", "i5-h3"), "Red is home first");
    // With a squatter in the middle instead, a hop from h3 still gets to the tip.
    assert_eq!(outcome("./22/221/111./11111...1", "1", "i5-h4"), Value::Null);
}

#[test]
fn pieces_outside_the_arm_wall_off_only_what_the_player_cannot_reach() {
    let is_home = |players, position: String| {
        Client::lean().open(seated(players, &position))["turns"][0]["position"]
            .to_string()
            .contains("home 1")
    };
    let corner = "1/21/211/.221/....22......./...2.2......";
    assert!(is_home(2, position(corner, "22.........../1111/1../../.", "1")));
    let traffic = "./../.../1.../....22222..../...333333...";
    assert!(!is_home(3, position(traffic, "222223333..../1111/111/11/.", "1")));
}

/// Counted with OpenSpiel 2.0.2, taking a whole turn as one move and merging those that end alike.
#[test]
fn perft_matches_open_spiel() {
    fn count(game: &ChineseCheckers, state: &Position, depth: usize) -> usize {
        let below = |legal| {
            let mut child = state.clone();
            game.play(&mut child, &legal);
            count(game, &child, depth - 1)
        };
        if depth == 0 { 1 } else { game.move_list(state).into_iter().map(below).sum() }
    }
    for (players, expected) in [(2, 115_600), (3, 66_640), (4, 39_601), (6, 40_189)] {
        let game = ChineseCheckers::new(Options { players, ..USUAL });
        assert_eq!(count(&game, &game.start(), 4), expected);
    }
}

#[test]
fn a_player_with_no_move_is_skipped() {
    let shut_in = "3333.22222./...333333.../....22222..../1111/111/11/1";
    let turn = Client::lean().open(seated(3, &position("", shut_in, "1")))["turns"][0].take();
    assert_eq!((&turn["to_move"], &turn["scores"][0]), (&json!(1), &json!(0)));
}

#[test]
fn every_line_up_ends_its_game_at_every_player_count() {
    for players in PLAYER_COUNTS {
        for agent in ["random", "greedy", "gated:1", "search:1", "grounded:2"] {
            let mut client = Client::lean();
            client
                .open(json!({ "game": "chinese_checkers", "players": players, "agents": [agent] }));
            let mut last = Value::Null;
            while last["outcome"].is_null() {
                let turns = client.ask(json!({ "type": "step", "count": 200 }))["turns"].take();
                last = list(&turns).last().unwrap().clone();
            }
            let reason = last["outcome"]["reason"].as_str().unwrap();
            assert_eq!(list(&last["outcome"]["placings"]).len(), players);
            assert_eq!(reason.starts_with("120 plies without progress"), agent == "random");
        }
    }
}

/// Which of the gate's two checks a move meets, by the catalogue's words.
fn checks_met(model: &Model, seat: usize, moves: &[Move], (from, to): Move) -> [bool; 2] {
    let (after, steps) = (model.shifted((from, to)), |spot| model.steps(seat, spot));
    let left: Vec<_> = after.pieces(seat).map(steps).collect();
    let was_behind = 10 * steps(from) > model.pieces(seat).map(steps).sum();
    let holds = steps(to) <= steps(from) || moves.iter().all(|&(a, b)| steps(b) >= steps(a));
    let is_close = left.iter().all(|own| 10 * own <= left.iter().sum::<i32>() + 60);
    [holds, is_close || was_behind].map(|met| met || after.is_home(seat))
}

/// The hostile proposer runs with its front pieces, and now and then retreats as far as it can.
#[test]
fn the_gates_guarantee_holds_for_random_and_hostile_proposers() {
    let mut verdicts = Vec::new();
    for seed in 0..16 {
        let mut pair = Pair::new(Options { players: PLAYER_COUNTS[seed % 4], ..USUAL });
        let rng = &mut Rng::keyed(8, seed);
        for _ in 0..300 {
            let Pair { game, state, model } = &pair;
            let Some(seat) = model.mover else { break };
            let (moves, retreats) = (model.moves(seat), rng.chance(0.2));
            let harm = |&(from, to): &Move| match (seed < 4, retreats) {
                (true, _) => (0, 0),
                (_, true) => (model.steps(seat, to) - model.steps(seat, from), 0),
                _ => (model.steps(seat, from) - model.steps(seat, to), -model.steps(seat, to)),
            };
            let proposed = rng.best_by_key(moves.iter().copied(), harm).unwrap();
            let proposal = game.parse_move(state, &name(proposed)).unwrap();
            let (level, worker) = (Level::new(2).unwrap(), &mut Worker::patient());
            let (played, ruling) = gate::rule(game, state, proposal, level, worker).unwrap();
            let played = pair.find(&game.notation(&played));

            let met = |legal| checks_met(model, seat, &moves, legal);
            let told = ruling.checks(game, state);
            assert_eq!([told[1].passed, told[2].passed], met(proposed));
            let expected = match met(proposed) {
                [true, true] => Verdict::Act,
                _ if moves.iter().any(|&legal| met(legal) == [true; 2]) => Verdict::Degrade,
                _ => Verdict::Abstain,
            };
            assert_eq!(ruling.verdict, expected);
            assert_eq!(met(played), [true, expected != Verdict::Abstain]);
            verdicts.push(expected);
            pair.play(played);
        }
    }
    assert!([Verdict::Act, Verdict::Degrade].iter().all(|verdict| verdicts.contains(verdict)));
}

#[test]
fn the_gate_says_when_a_straggler_is_stuck() {
    let stuck = position("./../.../1111/....11111..../222222", "2.2/22/1", "1");
    let mut spec = seated(2, &stuck);
    spec["guarded"] = true.into();
    let mut client = Client::new();
    client.open(spec);
    let decision = client.submit("g5-g6")["frames"][0]["decision"].take();
    assert_eq!(decision["verdict"], "abstain");
    assert!(decision["lapse"].as_str().unwrap().starts_with("The pieces at the back are blocked"));
    assert!(decision["notation"].as_str().unwrap().ends_with(['3', '4', '5']), "{decision}");
}

#[test]
fn a_move_is_read_with_or_without_its_hops() {
    let mut client = Client::new();
    client.open(seated(2, &position("2/22/222/2222", "1...../............./.111/111/11/1", "1")));
    for typed in ["f15-h11", "F15 g13 H11", "f15h11", "hop f15 to g13 to h11"] {
        let frame = client.submit(typed)["frames"][0].take();
        assert_eq!(frame["decision"]["move"], "hop f15 to g13 to h11");
        assert_eq!(frame["transition"][0]["board"]["cells"][12][6], "piece_0");
        client.ask(json!({ "type": "undo" }));
    }
    for (typed, cause) in [
        ("f15-e13-h11", "no hop from f15 to e13"),
        ("f15-f11", "no step or chain of hops"),
        ("f15-f14", "f14 is full"),
        ("g4-g5", "Red has no piece in g4"),
        ("a1-g5", "the star has no hole"),
        ("f15", "starts and ends"),
    ] {
        let reply = client.try_ask(json!({ "type": "submit", "move": typed }));
        assert!(reply["message"].as_str().unwrap().contains(cause), "{reply}");
    }
}

#[test]
fn bad_positions_are_refused_with_their_cause() {
    let rows = Model::new(USUAL).rows();
    for (text, cause) in [
        ("1/11 1".to_owned(), "17 rows, not 2"),
        (format!("é{rows} 1"), "row 1 is 1 long, not 2"),
        (format!("{} 1", rows.replacen('2', "3", 1)), "the seats are 1 to 2"),
        (format!("{} 1", rows.replacen('.', "1", 1)), "Red needs 10 pieces, not 11"),
        (rows.clone(), "the seat to move"),
        (format!("{rows} 0"), "the seats are 1 to 2"),
        (format!("{rows} 1 home 2,2"), "Yellow is home twice"),
        (format!("{rows} 1 best 121,120"), "at most 120,120"),
        (format!("{rows} 1 best 1,1,1,1,1,1,1"), "a distance for each seat"),
        (format!("{rows} 1 stalled -1"), "stalled cannot be"),
        (format!("{rows} 1 pass"), "is not home, best or stalled"),
    ] {
        let reply = Client::new().try_ask(json!({ "type": "open", "spec": seated(2, &text) }));
        assert_eq!(refusal(&reply), "spec bad_position spec.position");
        assert!(reply["message"].as_str().unwrap().contains(cause), "{reply}");
    }
}

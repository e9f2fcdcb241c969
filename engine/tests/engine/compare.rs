//! Comparisons through the endpoint.

use std::sync::Arc;

use grounded_decision_engine::compare::{Bout, Comparison, Plan};
use grounded_decision_engine::endpoint::SharedMemory;
use grounded_decision_engine::rng::Rng;
use grounded_decision_engine::session::Waiting;
use grounded_decision_engine::setup::Seat;
use grounded_decision_engine::worker::Worker;
use grounded_decision_protocol::{CompareTable, Limits};
use serde_json::{Value, json};

use crate::support::{Client, GAMES, impatient, list, refusal};

fn compare(client: &mut Client, spec: &Value, games: impl IntoIterator<Item = usize>) -> Value {
    client.ask(json!({ "type": "compare", "spec": spec, "games": Vec::from_iter(games) }))
}

fn whole(spec: &Value) -> Value {
    let client = &mut Client::new();
    let total = compare(client, spec, [])["plan"]["total"].as_u64().unwrap();
    compare(client, spec, 0..total as usize)
}

fn specs() -> [Value; 5] {
    [
        json!({ "game": "tictactoe", "agents": ["random", "greedy", "gated"], "games": 11 }),
        json!({ "game": "connect4", "agents": ["search:3", "greedy"], "games": 60, "size": "6x5", "sprt": { "elo0": 0, "elo1": 150 } }),
        json!({ "game": "tictactoe", "agents": ["greedy", "gated"], "games": 100, "opening_plies": 8 }),
        json!({ "game": "dash", "agents": ["random", "gated", "greedy"], "games": 9, "players": 1, "world": "evil:0.5" }),
        json!({ "game": "dash", "agents": ["gated", "random"], "games": 14, "players": 5, "opening_plies": 3 }),
    ]
}

#[test]
fn the_table_does_not_depend_on_order_or_on_who_played() {
    for spec in specs() {
        let expected = whole(&spec);
        let games = list(&expected["games"]);
        for round in 0..5 {
            let (mut order, mut client) = (Vec::from_iter(0..games.len()), Client::new());
            Rng::keyed(1, round).shuffle(&mut order);
            for (turn, part) in order.chunks(7).enumerate() {
                let known: Vec<_> = part.iter().map(|&index| &games[index]).collect();
                let results = if turn % 2 == 0 { &known[..] } else { &[] };
                let reply = client.ask(
                    json!({ "type": "compare", "spec": spec, "games": part, "results": results }),
                );
                assert_eq!(reply["games"], json!(known));
            }
            assert_eq!(
                compare(&mut client, &spec, [])["table"].to_string(),
                expected["table"].to_string()
            );
        }
    }
}

#[test]
fn each_games_spec_opens_it_again() {
    for game in specs().iter().flat_map(|spec| list(&whole(spec)["games"]).to_vec()).step_by(3) {
        let mut client = Client::new();
        client.open(game["spec"].clone());
        let frames = client.ask(json!({ "type": "step", "count": 10_000 }))["frames"].take();
        let last = list(&frames).last().unwrap();
        assert_eq!((&last["outcome"], &last["index"]), (&game["outcome"], &game["moves"]));
        for seat in 0..list(&game["agents"]).len() {
            let own = list(&frames)
                .iter()
                .map(|frame| &frame["decision"])
                .filter(|decision| decision["seat"] == seat);
            let overrides = own
                .clone()
                .filter(|own| !own["proposal"].is_null() && own["proposal"] != own["move"])
                .count();
            let lapses = own.filter(|own| own["lapse"] != "").count();
            assert_eq!(
                (&game["overrides"][seat], &game["lapses"][seat]),
                (&json!(overrides), &json!(lapses))
            );
        }
    }
}

#[test]
fn rows_are_the_games_added_up_and_groups_swap_seats() {
    let reply = whole(&specs()[0]);
    let games = list(&reply["games"]);
    assert_eq!(games.len(), 33);
    for group in games[..30].chunks(2) {
        assert_eq!(group[0]["spec"]["seed"], group[1]["spec"]["seed"]);
        assert!(list(&group[0]["agents"]).iter().eq(list(&group[1]["agents"]).iter().rev()));
    }
    let rows = list(&reply["table"]["rows"]);
    for row in rows {
        let value = |game: &Value| {
            Some(
                game["values"]
                    [list(&game["agents"]).iter().position(|agent| *agent == row["agent"])?]
                .as_f64()
                .unwrap(),
            )
        };
        let values: Vec<f64> = games.iter().filter_map(value).collect();
        let counts =
            [1.0, 0.5, 0.0].map(|points| values.iter().filter(|&&value| value == points).count());
        assert_eq!(json!([row["wins"], row["draws"], row["losses"]]), json!(counts));
        assert!((row["mean"].as_f64().unwrap() - values.iter().sum::<f64>() / 22.0).abs() < 1e-4);
    }
    assert_eq!((&rows[2]["agent"], &rows[2]["rank"]), (&json!("random"), &json!(3)));
}

#[test]
fn in_a_game_of_one_seat_every_agent_plays_the_same_seeds() {
    let reply = whole(&specs()[3]);
    assert_eq!(
        (&reply["plan"]["total"], &reply["plan"]["metric"], &reply["plan"]["max_steps"]),
        (&json!(27), &json!("score"), &json!(60))
    );
    let groups = list(&reply["games"]).chunks(3);
    assert!(groups.clone().all(|group| group[0]["spec"]["seed"] == group[2]["spec"]["seed"]));
    let leads: Vec<f64> = groups
        .map(|group| {
            group[0]["values"][0].as_f64().unwrap() - group[1]["values"][0].as_f64().unwrap()
        })
        .collect();
    let mean = leads.iter().sum::<f64>() / 9.0;
    // Student's t for 8 degrees of freedom, from a printed table.
    let margin =
        2.306 * (leads.iter().map(|lead| (lead - mean).powi(2)).sum::<f64>() / 8.0 / 9.0).sqrt();
    let pair = &reply["table"]["pairs"][0];
    assert!(
        margin > 0.0 && (pair["high"].as_f64().unwrap() - mean - margin).abs() < 1e-3,
        "{pair}"
    );
    assert!(pair["elo"].is_null());
    let cut_off =
        list(&reply["games"]).iter().filter(|game| game["outcome"]["cut_off"] == true).count();
    assert_eq!(reply["table"]["cut_off"], cut_off);
}

/// A table of two outside bots at tic-tac-toe, which choose by the game's index and the legal moves.
fn bots_table(opening_plies: usize, choose: impl Fn(usize, usize) -> usize) -> CompareTable {
    let spec = json!({ "game": "tictactoe", "agents": ["a", "b"], "games": 200, "opening_plies": opening_plies, "sprt": { "elo0": 0, "elo1": 10 } });
    let outside = |_: &str| Some(Seat::Person { guarded: false });
    let plan = Arc::new(
        Plan::new(&GAMES, serde_json::from_value(spec).unwrap(), &Limits::default(), outside)
            .unwrap(),
    );
    let (mut comparison, worker) = (Comparison::new(plan.clone()), &mut Worker::patient());
    for index in (0..200).rev() {
        let mut bout = Bout::begin(&plan, index, worker).unwrap();
        while bout.session.waiting() == Waiting::Person {
            let legal = bout.session.lean_turn(bout.session.index()).legal;
            bout.session.submit(&legal[choose(index, legal.len())], worker).unwrap();
        }
        comparison.record(&bout.finish(None));
    }
    comparison.table()
}

#[test]
fn games_that_only_repeat_are_not_evidence() {
    let fixed = bots_table(0, |_, _| 0);
    assert_eq!(
        (fixed.finished, fixed.repeats, fixed.rows[0].games, fixed.pairs[0].significant),
        (200, 198, 2, false)
    );
    assert_eq!(bots_table(1, |_, _| 0).repeats, 200 - 2 * 9);
    // One game that differs shows that the bots choose at random.
    assert_eq!(bots_table(0, |index, count| if index == 50 { count - 1 } else { 0 }).repeats, 0);
}

#[test]
fn equal_games_from_different_seeds_all_count_and_sweeps_stay_finite() {
    let draws = whole(
        &json!({ "game": "tictactoe", "agents": ["search", "grounded"], "sprt": { "elo0": 0, "elo1": 10 } }),
    );
    let (table, pair) = (&draws["table"], &draws["table"]["pairs"][0]);
    assert_eq!(
        (&table["repeats"], &table["rows"][1]["draws"], &table["rows"][1]["rank"]),
        (&json!(0), &json!(100), &json!(1))
    );
    assert!(
        pair["low"].as_f64().unwrap() < 0.0
            && pair["significant"] == false
            && table["sprt"]["llr"].as_f64().unwrap() < 0.0
    );

    let sweep = whole(
        &json!({ "game": "connect4", "agents": ["search:3", "random"], "games": 40, "sprt": { "elo0": 0, "elo1": 100 } }),
    );
    let pair = &sweep["table"]["pairs"][0];
    assert_eq!(
        (&pair["difference"], &pair["significant"], &sweep["table"]["sprt"]["decision"]),
        (&json!(1), &json!(true), &json!("h1"))
    );
    // With no loss in 20 groups, a rate of losing both games above 1 - exp(-t² / 2 / 20) is implausible.
    assert!(
        (sweep["table"]["rows"][0]["low"].as_f64().unwrap() - (-2.093_f64 * 2.093 / 40.0).exp())
            .abs()
            < 1e-4
    );
}

#[test]
fn what_does_not_fit_is_refused_and_changes_nothing() {
    let spec = &specs()[0];
    let games = whole(spec)["games"].take();
    let mut client = Client::new();
    let before = compare(&mut client, spec, [0])["table"].take();
    let edited = |game: usize, pointer: &str, value: Value| {
        let mut edited = games[game].clone();
        *edited.pointer_mut(pointer).unwrap() = value;
        json!({ "spec": spec, "results": [games[2], edited] })
    };
    let with = |field: &str, value: Value| {
        let mut spec = spec.clone();
        spec[field] = value;
        json!({ "spec": spec })
    };
    let cases = [
        (edited(1, "/index", json!(33)), "spec bad_result results[1]"),
        (edited(1, "/index", json!(3)), "spec bad_result results[1]"),
        (edited(1, "/spec/seed", json!(1)), "spec bad_result results[1]"),
        (edited(1, "/values", json!([1, 1])), "spec bad_result results[1]"),
        (edited(1, "/lapses", json!([0])), "spec bad_result results[1]"),
        (edited(1, "/digest", json!("+123456789abcdef")), "spec bad_result results[1]"),
        (edited(0, "/digest", json!("0123456789abcdef")), "spec bad_result results[1]"),
        (edited(2, "/outcome/reason", json!("luck")), "spec bad_result results[1]"),
        (edited(1, "/outcome", json!([])), "message bad_field results[1].outcome"),
        (json!({ "spec": spec, "games": [1, 33] }), "spec bad_data games[1]"),
        (json!({ "spec": spec, "games": vec![1; 101] }), "message bad_field games"),
        (with("agents", json!([])), "spec bad_comparison spec.agents"),
        (with("agents", json!(["greedy", "you"])), "spec unknown_agent spec.agents[1]"),
        (with("agents", json!(["greedy", "cmd:true"])), "spec unknown_agent spec.agents[1]"),
        (with("agents", json!(["gated:cmd:true"])), "spec unknown_agent spec.agents[0]"),
        (with("games", json!(0)), "spec bad_comparison spec.games"),
        (with("games", json!(333_334)), "limit comparison_games spec.games"),
        (with("sprt", json!({ "elo0": 0, "elo1": 5 })), "spec bad_comparison spec.sprt"),
        (with("world", json!("evil")), "spec bad_world spec.world"),
    ];
    for (mut request, expected) in cases {
        request["type"] = json!("compare");
        assert_eq!(refusal(&client.try_ask(request.clone())), expected, "{request}");
        assert_eq!(compare(&mut client, spec, [])["table"], before);
    }
    assert_eq!(compare(&mut client, &specs()[1], [])["table"]["finished"], 0);
    assert_eq!(compare(&mut client, spec, [])["table"]["finished"], 0);
}

#[test]
fn a_stream_keeps_the_order_asked_and_a_cancel_keeps_what_was_played() {
    let spec = json!({ "game": "connect4", "agents": ["gated:4", "greedy"] });
    let asked: Vec<_> = (0..30).rev().chain([7]).collect();
    let request = json!({ "type": "compare", "spec": spec, "games": asked, "stream": true });
    let replies = Client::new().send(request.to_string().as_bytes());
    assert!(
        replies.len() > 2 && replies.iter().rev().skip(1).all(|reply| reply["partial"] == true)
    );
    assert!(
        replies
            .iter()
            .flat_map(|reply| list(&reply["games"]))
            .map(|game| &game["index"])
            .eq(list(&json!(asked)))
    );

    let reply = compare(&mut impatient(600), &spec, 0..100);
    let played = list(&reply["games"]).len();
    assert!(
        (1..100).contains(&played)
            && reply["stopped"] == "cancelled"
            && reply["table"]["finished"] == played
    );
}

#[test]
fn a_comparison_is_held_to_the_memory_limit() {
    let memory = SharedMemory::default();
    let mut client =
        Client::with(Limits { connection_memory: 300_000, ..Limits::default() }, memory.clone());
    let spec = json!({ "game": "tictactoe", "agents": ["random", "greedy"], "games": 10_000 });
    let ask = |from: usize| {
        client.try_ask(
            json!({ "type": "compare", "spec": spec, "games": Vec::from_iter(from..from + 100) }),
        )
    };
    let refused = (0..10_000).step_by(100).map(ask).find(|reply| reply["type"] == "error").unwrap();
    assert_eq!(refusal(&refused), "limit connection_memory");
    assert!((150_000..=300_000).contains(&memory.bytes()));
}

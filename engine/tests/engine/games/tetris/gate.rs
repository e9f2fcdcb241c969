//! The gate's promise, against hostile proposers and worlds.

use grounded_decision_engine::rng::Rng;
use grounded_decision_engine::session::{Session, Waiting};
use grounded_decision_engine::worker::Worker;
use grounded_decision_protocol::{Overlay, Verdict};
use serde_json::{Value, json};

use super::model::{KINDS, Well, cells_of};
use super::{part, session};

const WORLDS: [&str; 5] = ["random", "sz", "adversarial", "sz:0.5", "adversarial:0.5"];

/// Four times the pieces that have been locked or put in the slot, plus the cells at the start.
fn cells_played(position: &str) -> usize {
    let lines: usize = part(position, "lines").parse().unwrap();
    Well::read(position).filled() + 10 * lines + 4 * usize::from(!part(position, "hold").is_empty())
}

/// Plays the most harmful move that the gate lets through, or else proposes the most harmful.
fn propose_harm(game: &mut dyn Session, rng: &mut Rng) {
    let (index, mut legal) = (game.index(), game.lean_turn(game.index()).legal);
    rng.shuffle(&mut legal);
    legal.sort_by_key(|notation| match &**notation {
        "drop" => -1,
        placement if placement.contains(',') => {
            cells_of(placement).iter().map(|&(x, y)| i32::from((2 * x - 9).abs() - 3 * y)).sum()
        }
        "hold" => -200 * (index % 2) as i32,
        _ => 0,
    });
    for proposal in legal.iter().step_by(legal.len().div_ceil(10)).chain(&legal[..1]) {
        game.rewind(index);
        game.submit(proposal, &mut Worker::patient()).unwrap();
        if game.played(index).verdict == Some(Verdict::Act) {
            break;
        }
    }
}

/// Holds a game to every promise made in it. Gives whether it topped out after one.
fn keeps_promises(game: &dyn Session) -> bool {
    let (mut promised, outcome) = (0, game.outcome());
    for index in 0..game.index() {
        if game.played(index).verdict != Some(Verdict::Abstain) {
            let position = game.position(index);
            promised = cells_played(&position) + 4 * (part(&position, "next").len().min(7) + 2);
        }
    }
    if !outcome.reason.contains("lock out") {
        return false;
    }
    let last = game.position(game.index());
    let played = cells_played(&last) - if outcome.reason.starts_with("lock") { 4 } else { 0 };
    assert!(played >= promised, "{} at {last}", outcome.reason);
    assert!(played == promised || game.played(game.index() - 1).verdict == Some(Verdict::Abstain));
    promised > 0
}

/// How many games of these settings top out.
fn play_guarded(world: &str, rules: &Value, seeds: usize) -> usize {
    let mut losses = 0;
    for seed in 0..seeds {
        let rng = &mut Rng::keyed(3, seed);
        let agent =
            if seed % 4 == 3 { format!("gated:{}", 1 + rng.below(4)) } else { "you".into() };
        let mut game = session(json!({
            "world": world, "rules": rules, "seed": seed, "agents": [agent], "guarded": agent == "you",
            "position": Well::rubble(rng, 13 + seed % 5, 0.6),
            "max_steps": if rules["mode"] == "realtime" { 250 } else { 40 },
        }));
        game.step(usize::MAX, &mut Worker::patient()).unwrap();
        while game.waiting() == Waiting::Person {
            if seed % 2 == 0 {
                propose_harm(&mut *game, rng);
            } else {
                let legal = game.lean_turn(game.index()).legal;
                game.submit(&legal[rng.below(legal.len())], &mut Worker::patient()).unwrap();
            }
        }
        losses += usize::from(keeps_promises(&*game));
    }
    losses
}

fn check_every_world(seeds: usize) {
    for mode in ["placement", "realtime"] {
        let settings = [
            json!({ "mode": mode }),
            json!({ "mode": mode, "preview": 0, "level": 9 }),
            json!({ "mode": mode, "preview": 2, "hold": false, "level": 15, "lock_delay": 3 }),
        ];
        for world in WORLDS {
            let losses: usize =
                settings.iter().map(|rules| play_guarded(world, rules, seeds)).sum();
            println!("{mode} {world}: {losses} of {} topped out", 3 * seeds);
            assert!(losses > 0, "no promise was put to the test in {mode} {world}");
        }
    }
}

#[test]
fn nobody_tops_out_within_the_horizon_in_any_world() {
    check_every_world(4);
}

#[test]
#[ignore = "takes about half a minute"]
fn nobody_tops_out_within_the_horizon_in_many_games() {
    check_every_world(40);
}

#[test]
fn the_promise_holds_whatever_is_hidden_or_denied() {
    for (mode, keys) in [
        ("placement", "see = view(next=2, hold=false, memory=current);"),
        ("placement", "see = view(next=2, reveal=host);"),
        ("realtime", "see = view(next=2, reveal=host);"),
        ("placement", "see = view(next=1, reveal=lock, bag=hidden);"),
        ("placement", "see = view(active=false, next=1);"),
        ("placement", "see = view(active=false, next=0, hold=false);"),
        ("realtime", "see = view(next=1); hold = slot(initial=empty, deny=[\"S\", \"I\"]);"),
        ("placement", "see = view(next=1, hold=false); hold = slot(token(\"I\", 1));"),
    ] {
        let rules = json!({ "mode": mode, "supply": format!("config {{ {keys} }}") });
        assert!(play_guarded("random", &rules, 8) + play_guarded("sz", &rules, 8) > 0, "{keys}");
    }
}

#[test]
fn certified_placements_survive_in_the_model_and_few_others_do() {
    let (mut certified, mut refused, mut missed) = (0, 0, 0);
    for case in 0..100 {
        let rng = &mut Rng::keyed(4, case);
        let (rows, world) = (Well::rubble(rng, 19 + case % 2, 0.75), WORLDS[case % 5]);
        let [active, held, next] = [(); 3].map(|()| *rng.pick(KINDS.as_bytes()) as char);
        let held = (case % 3 == 0).then_some(held);
        let slot = held.map(|held| format!("hold {held}")).unwrap_or_default();
        let position = format!("{rows} active {active} {slot} next {next}");
        let rules = json!({ "preview": 1, "hold": held.is_some() });
        let mut game = session(
            json!({ "position": position, "world": world, "rules": rules, "guarded": true }),
        );
        let pieces = [next.to_string(), if world == "sz" { "SZ" } else { KINDS }.to_owned()];
        let legal = game.frame(0, &mut Worker::patient()).unwrap().legal_moves;
        for placement in legal.iter().filter(|legal| legal.notation != "hold") {
            let after = Well::read(&rows).after(cells_of(&placement.notation));
            let survives = after.is_some_and(|(well, _)| well.survives(held, &pieces));
            let passes = placement.certified == Some(true);
            assert!(survives || !passes, "{position} {}", placement.notation);
            *match (passes, survives) {
                (true, _) => &mut certified,
                (_, false) => &mut refused,
                (_, true) => &mut missed,
            } += 1;
        }
    }
    println!("{certified} certified, {refused} rightly refused, {missed} wrongly");
    assert!(certified > 150 && refused > 150 && missed * 20 < certified);
}

/// After the O, the only room is a shaft one cell wide, which another O cannot use.
#[test]
fn the_bag_counts_only_for_a_viewer_who_knows_it() {
    let rows = [&["####...###"; 2][..], &["#########."; 18]].concat().join("/");
    let verdict = |remainder: &str, see: &str| {
        let supply =
            format!("config {{ start = remainder(\"{remainder}\"); see = view(next=0, {see}); }}");
        let rules = json!({ "supply": supply, "hold": false });
        let position = format!("{rows} active O");
        let mut game = session(json!({ "position": position, "rules": rules, "guarded": true }));
        let legal = game.frame(0, &mut Worker::patient()).unwrap().legal_moves;
        legal.iter().find(|legal| legal.notation == "ON5,19").unwrap().certified.unwrap()
    };
    assert!(verdict("JL", "bag=known"));
    assert!(!verdict("JO", "bag=known") && !verdict("JL", "bag=hidden"));
}

#[test]
fn an_override_marks_both_pieces_and_a_lapse_comes_before_the_loss() {
    let position = format!("{} active I next O", ["...####..."; 19].join("/"));
    let mut game = session(json!({ "position": position, "guarded": true }));
    game.submit("IE5,20", &mut Worker::patient()).unwrap();
    let frame = game.frame(1, &mut Worker::patient()).unwrap();
    let marked =
        |overlay| frame.board.overlays.iter().filter(|mark| mark.overlay == overlay).count();
    assert_eq!([Overlay::Chosen, Overlay::Rejected].map(marked), [4, 4]);
    let check = &frame.decision.unwrap().checks[1];
    assert!(!check.passed && check.explanation.contains("only 1 of the next 7"), "{check:?}");

    let position = format!("{} active O next OO", ["#.#.#.#.#."; 20].join("/"));
    let mut game =
        session(json!({ "position": position, "agents": ["gated"], "rules": { "preview": 2 } }));
    game.step(1, &mut Worker::patient()).unwrap();
    let lapse = game.frame(1, &mut Worker::patient()).unwrap().decision.unwrap().lapse;
    assert!(lapse.starts_with("No move is proved safe"), "{lapse}");
}

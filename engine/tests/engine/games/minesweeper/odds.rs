//! The solver's figures, from tiny boards to the largest.

use std::collections::BTreeMap;

use grounded_decision_engine::game::{Agents, Chance, Next, Notation, Rules};
use grounded_decision_engine::games::REGISTRY;
use grounded_decision_engine::games::minesweeper::Laying;
use grounded_decision_engine::level::Level;
use grounded_decision_engine::rng::Rng;
use grounded_decision_engine::session;
use grounded_decision_engine::worker::Worker;
use grounded_decision_protocol::{Limits, Verdict};
use serde_json::json;

use super::model::{Model, members, open_cells, risk, showing};
use super::{analysis, rules, spec, with};

/// A position with some cells opened here and there.
fn scattered(model: &Model, rng: &mut Rng) -> String {
    let layout = *rng.pick(&model.layouts);
    let safe: Vec<_> = members(model.all() & !layout).collect();
    let open = (0..1 + rng.below(9)).fold(0, |open, _| open | 1 << rng.pick(&safe));
    model.position(layout, open)
}

#[test]
fn risks_equal_brute_force() {
    for (width, height, mines) in [(6, 5, 5), (5, 4, 8), (14, 2, 5)] {
        let model = Model::new(width, height, mines);
        let game = rules(spec(&model.size(), mines));
        for round in 0..150 {
            let position = scattered(&model, &mut Rng::keyed(2, round));
            let found = analysis(&game, &game.parse_position(&position).unwrap());
            let (fitting, covered) = (model.fitting(&position), showing(&position, "#"));
            assert!(found.rating.exact && found.heat.len() == covered.count_ones() as usize);
            for heat in found.heat {
                let expected = risk(&fitting, heat.row * width + heat.column);
                assert!((heat.value.get() - expected).abs() < 6e-5, "{position}");
            }
        }
    }
}

#[test]
fn a_position_is_refused_just_when_no_layout_fits() {
    let (model, game, mut refused) = (Model::new(5, 4, 5), rules(spec("5x4", 5)), 0);
    for round in 0..1500 {
        let rng = &mut Rng::keyed(3, round);
        let mut symbols = scattered(&model, rng).into_bytes();
        symbols[6 * rng.below(4) + rng.below(5)] = b'0' + rng.below(5) as u8;
        let position = String::from_utf8(symbols).unwrap();
        let is_refused = game.parse_position(&position).is_err();
        assert_eq!(is_refused, model.fitting(&position).is_empty(), "{position}");
        refused += usize::from(is_refused);
    }
    assert!((300..1200).contains(&refused), "{refused}");
}

#[test]
fn endgames_are_rated_and_played_as_well_as_any_strategy_could() {
    let (mut solved, mut safest_is_not_best, mut unavoidable) = (0, 0, 0);
    for (width, height, mines) in [(4, 3, 4), (6, 2, 4), (4, 4, 5)] {
        let model = Model::new(width, height, mines);
        let game = rules(spec(&model.size(), mines));
        for round in 0..2500 {
            let position = scattered(&model, &mut Rng::keyed(4, round));
            let (fitting, open) = (model.fitting(&position), open_cells(&position));
            if !(2..=24).contains(&fitting.len()) || model.safe_cells(&position, &fitting) != 0 {
                continue;
            }
            let state = game.parse_position(&position).unwrap();
            let cell_of = |click| model.targets(&position, &game.notation(click)).ilog2() as usize;
            let wins = |click| model.wins_after(&fitting, open, cell_of(click));
            let found = analysis(&game, &state);
            for rated in &found.moves {
                assert_eq!(rated.rating.score, Some(wins(&rated.candidate) as f64), "{position}");
            }
            let (view, rng) = (game.view(&state, None), &mut Rng::keyed(0, 0));
            let (chosen, reason) =
                game.search(&view, Level::DEFAULT, rng, &mut Worker::patient()).unwrap();
            assert_eq!(found.rating.score, Some(wins(&chosen) as f64), "{position} {reason:?}");
            let chosen_risk = risk(&fitting, cell_of(&chosen));
            solved += 1;
            unavoidable += usize::from(format!("{reason:?}").contains("Unavoidable"));
            safest_is_not_best +=
                usize::from(found.heat.iter().any(|heat| heat.value.get() < chosen_risk - 1e-9));
        }
    }
    let met = [solved, safest_is_not_best, unavoidable];
    assert!(met.iter().all(|&count| count > 20), "{met:?}");
}

#[test]
fn the_world_draws_each_fitting_layout_as_often() {
    let (model, worker) = (Model::new(5, 3, 4), &mut Worker::patient());
    for (position, first_click) in [("1####/##2##/#####", None), ("#####/#####/#####", Some("2,2"))]
    {
        let mut expected = model.fitting(position);
        let mut setting =
            with(spec("5x3", 4), json!({ "position": position, "agents": ["random"] }));
        if let Some(first) = first_click {
            let spared =
                model.targets(position, &format!("c {first}")) | model.targets(position, first);
            expected.retain(|layout| layout & spared == 0);
            setting["rules"]["first_click"] = json!("opening");
            setting["moves"] = json!([first]);
        }
        let mut counts = BTreeMap::<u32, f64>::new();
        for seed in 0..40 * expected.len() {
            let spec =
                serde_json::from_value(with(setting.clone(), json!({ "seed": seed }))).unwrap();
            let mut session = session::open(REGISTRY, &spec, &Limits::default(), worker).unwrap();
            session.step(usize::MAX, worker).unwrap();
            *counts.entry(showing(&session.position(session.index()), "*")).or_default() += 1.0;
        }
        expected.sort_unstable();
        assert!(counts.keys().eq(&expected));
        let chi_squared: f64 = counts.values().map(|count| (count - 40.0).powi(2) / 40.0).sum();
        let freedom = expected.len() as f64 - 1.0;
        assert!(chi_squared < freedom + 4.0 * (2.0 * freedom).sqrt(), "{chi_squared} {freedom}");
    }
}

fn text(side: usize, symbol: impl Fn(usize, usize) -> char) -> String {
    let row = |row| (0..side).map(|column| symbol(row, column)).collect::<String>();
    (0..side).map(row).collect::<Vec<_>>().join("/")
}

#[test]
fn counts_far_beyond_a_float_keep_their_precision() {
    // Along the top lie 42 separate pairs of 1s. Each has one mine in the 4 cells that it shares, or
    // two mines in the 3 cells at either end: 4 ways or 9.
    let is_open = |row, column| row == 1 && column < 252 && matches!(column % 6, 1 | 2);
    let position = text(256, |row, column| if is_open(row, column) { '1' } else { '#' });
    let interior: usize = 65_536 - 42 * 12;
    for mines in [42, 43, 5_000, 32_768, 65_000, interior + 84] {
        // The layouts with k doubles, each from those with one fewer.
        let (mut weight, mut total, mut doubles) = (1.0, 0.0, 0.0);
        for k in mines.saturating_sub(interior + 42)..=42.min(mines - 42) {
            (total, doubles) = (total + weight, doubles + weight * k as f64);
            let inside = mines - 42 - k;
            weight *=
                2.25 * ((42 - k) * inside) as f64 / ((k + 1) * (interior - inside + 1)) as f64;
        }
        let game = rules(spec("256x256", mines));
        let found = analysis(&game, &game.parse_position(&position).unwrap());
        let doubles = doubles / total;
        let inside = (mines as f64 - 42.0 - doubles) / interior as f64;
        assert!(found.rating.exact);
        let corners = [found.moves.first().unwrap(), found.moves.last().unwrap()];
        for (rated, risk) in corners.into_iter().zip([doubles / 42.0 / 3.0, inside]) {
            // However slight, a doubt shows in four decimals.
            let risk = if risk % 1.0 == 0.0 { risk } else { risk.clamp(1e-4, 1.0 - 1e-4) };
            assert!((rated.rating.value - (1.0 - 2.0 * risk)).abs() < 2e-9, "{mines}");
        }
    }
}

/// A number at every other cell of every other row but the last few, and how many mines there are.
fn lattice(side: usize, density: f64) -> (String, usize) {
    let is_open =
        |row: usize, column: usize| row % 2 == 1 && column % 2 == 1 && row < side * 3 / 4 + 4;
    let is_mine = |row: usize, column: usize| {
        row.max(column) < side
            && !is_open(row, column)
            && Rng::keyed(5, row * side + column).chance(density)
    };
    let number = |row: usize, column: usize| {
        (0..9).filter(|place| is_mine(row + place / 3 - 1, column + place % 3 - 1)).count() as u8
    };
    let symbol = |row, column| {
        if is_open(row, column) { char::from(b'0' + number(row, column)) } else { '#' }
    };
    (text(side, symbol), (0..side * side).filter(|cell| is_mine(cell / side, cell % side)).count())
}

#[test]
fn a_position_too_hard_to_count_says_so_and_stalls_nothing() {
    for (side, density) in [(24, 0.35), (256, 0.2)] {
        let (position, mines) = lattice(side, density);
        let setting = spec(&format!("{side}x{side}"), mines);
        let game = rules(setting.clone());
        let state = game.parse_position(&position).unwrap();
        let found = analysis(&game, &state);
        assert!(!found.rating.exact && found.summary.contains("Not exact"), "{}", found.summary);
        assert_eq!(game.next(&state), Next::World);
        assert_eq!(Laying::read(&game, &state, "keep"), Some(Laying::Keep));

        let doubtful = found.moves.iter().find(|rated| !rated.rating.exact).unwrap().candidate;
        let fields = json!({ "position": position, "world": "adversarial", "moves": [game.notation(&doubtful)] });
        let spec = serde_json::from_value(with(setting, fields)).unwrap();
        let worker = &mut Worker::patient();
        session::open(REGISTRY, &spec, &Limits::default(), worker).unwrap();
        assert!(worker.spent() < 5_000_000);
    }
}

#[test]
fn past_its_budget_the_gate_says_that_it_may_have_missed_a_safe_cell() {
    let (position, mines) = lattice(24, 0.35);
    let mut incomplete = 0;
    for seed in 0..6 {
        let fields =
            json!({ "position": position, "agents": ["gated:1"], "seed": seed, "world": "evil" });
        let spec = serde_json::from_value(with(spec("24x24", mines), fields)).unwrap();
        let worker = &mut Worker::patient();
        let mut session = session::open(REGISTRY, &spec, &Limits::default(), worker).unwrap();
        session.step(usize::MAX, worker).unwrap();
        let last = session.frame(session.index(), worker).unwrap().decision.unwrap();
        assert!(session.outcome().winner.is_some() || last.verdict == Some(Verdict::Abstain));
        incomplete += usize::from(last.lapse.contains("reasoning was incomplete"));
    }
    assert!(incomplete > 0);
}

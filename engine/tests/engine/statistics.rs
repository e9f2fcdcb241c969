//! Intervals and sequential tests keep their stated rates, by simulation.

use std::sync::Arc;

use grounded_decision_engine::compare::{Bout, Comparison, Plan};
use grounded_decision_engine::games::REGISTRY;
use grounded_decision_engine::rng::Rng;
use grounded_decision_engine::statistics::interval::Sample;
use grounded_decision_engine::statistics::sprt::{bounds, llr};
use grounded_decision_engine::worker::Worker;
use grounded_decision_protocol::{CompareTable, Limits};
use serde_json::json;

use crate::support::{rate, uniform};

fn draw(chances: [f64; 5], rng: &mut Rng) -> usize {
    let mut left = uniform(rng);
    chances
        .iter()
        .position(|chance| {
            left -= chance;
            left < 0.0
        })
        .unwrap_or(4)
}

fn mean(chances: [f64; 5]) -> f64 {
    (0..5).map(|score| chances[score] * score as f64 / 4.0).sum()
}

#[test]
fn the_llr_matches_fastchess() {
    assert!((llr([365, 16_618, 36_229, 16_974, 390], 0.0, 2.0) - 2.25).abs() < 0.005);
    assert!((llr([127, 4_883, 10_712, 5_150, 104], -1.75, 0.25) - 3.01).abs() < 0.005);
}

#[test]
fn the_llr_is_finite_and_points_the_right_way_at_any_extreme() {
    for count in [1, 10, 1_000, 500_000] {
        for (elo0, elo1) in [(0.0, 1.0), (-5.0, 5.0), (0.0, 200.0), (0.0, 400.0), (-400.0, 400.0)] {
            let [losses, _, _, _, wins] = [0, 1, 2, 3, 4].map(|only| {
                let found =
                    llr(std::array::from_fn(|score| count * u64::from(score == only)), elo0, elo1);
                assert!(found.is_finite(), "{count} of {only} at {elo0}, {elo1}");
                found
            });
            assert!(losses < 0.0 && wins > 0.0, "{count} at {elo0}, {elo1}: {losses}, {wins}");
        }
    }
}

#[test]
fn a_sequential_test_errs_no_more_often_than_it_says() {
    let (level, ahead) = ([0.05, 0.25, 0.4, 0.25, 0.05], [0.03, 0.22, 0.4, 0.28, 0.07]);
    let variance: f64 =
        (0..5).map(|score| ahead[score] * (score as f64 / 4.0 - mean(ahead)).powi(2)).sum();
    let lead = (mean(ahead) - 0.5) / (2.0 * variance).sqrt() * 800.0 / std::f64::consts::LN_10;
    let [lower, upper] = bounds(0.05, 0.1);
    let accepts_lead = |chances, rng: &mut Rng| {
        let mut counts = [0; 5];
        loop {
            counts[draw(chances, rng)] += 1;
            let llr = llr(counts, 0.0, lead);
            if llr <= lower || llr >= upper {
                return llr >= upper;
            }
        }
    };
    let alpha = rate("SPRT false positives, stated 0.05", 1000, |rng| accepts_lead(level, rng));
    let beta = rate("SPRT false negatives, stated 0.1", 1000, |rng| !accepts_lead(ahead, rng));
    assert!((0.025..0.065).contains(&alpha) && (0.06..0.12).contains(&beta));
}

#[test]
fn intervals_cover_about_95_percent() {
    let shapes = [
        [0.05, 0.25, 0.4, 0.25, 0.05],
        [0.25, 0.0, 0.5, 0.0, 0.25],
        [0.0, 0.01, 0.04, 0.15, 0.8],
        [0.0, 0.02, 0.96, 0.02, 0.0],
    ];
    for (shape, chances) in shapes.into_iter().enumerate() {
        for (groups, is_bounded) in [(10, true), (50, true), (500, true), (500, false)] {
            let covered =
                rate(&format!("coverage of {chances:?} in {groups} groups"), 1000, |rng| {
                    let mut sample =
                        if is_bounded { Sample::within(0.0, 1.0) } else { Sample::unbounded() };
                    (0..groups)
                        .for_each(|_| sample.add(draw(chances, rng) as f64 / 4.0, Sample::WHOLE));
                    let estimate = sample.estimate();
                    (estimate.low..=estimate.high).contains(&mean(chances))
                });
            // A few groups that nearly all end alike cannot rule out a rare upset, so those cover more.
            let most = if groups == 10 || shape == 3 { 1.0 } else { 0.985 };
            assert!((0.925..=most).contains(&covered));
        }
    }
}

fn perfect_against_random(games: usize, seed: u64) -> CompareTable {
    let spec =
        json!({ "game": "tictactoe", "agents": ["gated", "random"], "games": games, "seed": seed });
    let plan = Arc::new(
        Plan::new(REGISTRY, serde_json::from_value(spec).unwrap(), &Limits::default(), |_| None)
            .unwrap(),
    );
    let mut comparison = Comparison::new(plan.clone());
    (0..games).for_each(|index| {
        comparison.record(&Bout::play(&plan, index, &mut Worker::patient()).unwrap())
    });
    comparison.table()
}

#[test]
fn intervals_cover_a_perfect_player_against_a_random_one() {
    let truth = perfect_against_random(200_000, 0).rows[0].mean;
    for games in [100, 400] {
        let covered =
            rate(&format!("coverage of perfect against random in {games} games"), 1000, |rng| {
                let row = perfect_against_random(games, rng.bits() >> 12).rows.swap_remove(0);
                row.low <= truth && truth <= row.high
            });
        assert!((0.93..=0.985).contains(&covered));
    }
}

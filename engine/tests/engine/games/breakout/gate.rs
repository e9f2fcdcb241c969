//! The gate's guarantee, and the oracle, against the model.

use std::collections::HashSet;

use grounded_decision_engine::game::{Analyst, Inquiry, Next, Notation, Rules};
use grounded_decision_engine::games::breakout::Shift;
use grounded_decision_engine::gate;
use grounded_decision_engine::level::Level;
use grounded_decision_engine::rng::Rng;
use grounded_decision_engine::session::Waiting;
use grounded_decision_engine::worker::Worker;
use grounded_decision_protocol::{Effort, Verdict};
use serde_json::json;

use super::model::{Field, Model, Tick};
use super::rules::play_beside_model;
use super::{TROUBLED, USUAL, add_spin, open};

const SMALL: Field = Field {
    width: 8,
    height: 8,
    brick_rows: 1,
    paddle_width: 2,
    paddle_speed: 48,
    ball_speed: 16,
    epsilon: 1,
    lives: 1,
    stall_returns: 2,
};

/// Holds the gate to its word over one line of play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct Promise {
    /// The landings at which the ball may not be lost.
    owed: u8,
}

impl Promise {
    /// A ball may be lost only if every tick of its flight, and of the one before, was a lapse.
    fn note(&mut self, verdict: Verdict, tick: Tick) {
        if verdict != Verdict::Abstain {
            self.owed = 2;
        }
        assert!(tick != Tick::Lost || self.owed == 0, "a ball was lost after a certified move");
        self.owed = self.owed.saturating_sub(u8::from(tick == Tick::Returned));
    }
}

/// Tries every proposal and every spin in every position that the gate lets a game reach. Gives the
/// positions, and the ways in which a ball was lost.
fn explore(field: Field) -> (usize, usize) {
    let (game, worker) = (field.game(), &mut Worker::patient());
    let mut stack = vec![(game.start(), Model::new(field), Promise::default())];
    let (mut seen, mut losses) = (HashSet::new(), 0);
    while let Some((position, model, promise)) = stack.pop() {
        if !seen.insert((model.text(), promise)) {
            continue;
        }
        assert_eq!(game.position(&position), model.text());
        let is_safe = Shift::ALL.map(|shift| model.survives(&[shift as i32], 2));
        for (proposal, is_safe_itself) in Shift::ALL.into_iter().zip(is_safe) {
            let (played, ruling) =
                gate::rule(&game, &position, proposal, Level::DEFAULT, worker).unwrap();
            let expected = match (is_safe_itself, is_safe.contains(&true)) {
                (true, _) => Verdict::Act,
                (false, true) => Verdict::Degrade,
                (false, false) => Verdict::Abstain,
            };
            assert_eq!(ruling.verdict, expected, "{proposal:?} in {}", model.text());

            let (mut position, mut model, mut promise) = (position.clone(), model.clone(), promise);
            game.play(&mut position, &played);
            let tick = model.tick(played as i32);
            promise.note(ruling.verdict, tick);
            match tick {
                Tick::Flew => stack.push((position, model, promise)),
                Tick::Returned => stack.extend((-field.epsilon..=field.epsilon).map(|spin| {
                    let (mut position, mut model) = (position.clone(), model.clone());
                    add_spin(&game, &mut position, spin);
                    model.spin(spin);
                    (position, model, promise)
                })),
                Tick::Lost => losses += 1,
                Tick::Cleared => {}
            }
        }
    }
    (seen.len(), losses)
}

#[test]
fn the_gate_is_exact_in_every_position_of_a_small_field() {
    let (positions, losses) = explore(SMALL);
    println!("{positions} positions, {losses} losses");
    assert!(positions > 10_000 && losses > 0, "{positions} positions, {losses} losses");
}

#[test]
#[ignore = "takes some seconds"]
fn the_gate_is_exact_in_every_position_with_more_spin() {
    let (positions, losses) = explore(Field { epsilon: 2, ..SMALL });
    println!("{positions} positions, {losses} losses");
    assert!(losses > 0);
}

#[derive(Debug, Default)]
struct Tally {
    overrides: usize,
    lapses: usize,
    losses: usize,
}

/// Plays a whole game in a guarded seat. The hostile proposer runs from the landing.
fn guard(field: Field, world: &str, seed: usize, is_hostile: bool, tally: &mut Tally) {
    let spec = json!({ "agents": ["you"], "guarded": true, "world": world, "seed": seed });
    let (mut session, worker) = (open(field.spec(spec)), &mut Worker::patient());
    let (game, rng) = (field.game(), &mut Rng::keyed(2, seed));
    let (mut model, mut promise) = (Model::new(field), Promise::default());
    while session.waiting() == Waiting::Person {
        let mut shifts = Shift::ALL;
        rng.shuffle(&mut shifts);
        let proposal = match is_hostile {
            true => {
                shifts.into_iter().max_by_key(|&shift| model.distance_after(shift as i32)).unwrap()
            }
            false => shifts[0],
        };
        session.submit(&game.notation(&proposal), worker).unwrap();
        let (index, played) = (session.index(), session.played(session.index() - 1));
        let shift = Shift::ALL.into_iter().find(|shift| game.notation(shift) == played.notation);
        let (tick, verdict) = (model.tick(shift.unwrap() as i32), played.verdict.unwrap());
        promise.note(verdict, tick);
        if tick == Tick::Returned {
            let stats = session.frame(index, worker).unwrap().panel.stats.unwrap();
            let spin: i32 = stats.get("spin").unwrap().to_string().parse().unwrap();
            assert!(spin.abs() <= field.epsilon);
            model.spin(spin);
        }
        assert_eq!(session.position(index), model.text());
        tally.overrides += usize::from(verdict == Verdict::Degrade);
        tally.lapses += usize::from(verdict == Verdict::Abstain);
        tally.losses += usize::from(tick == Tick::Lost);
    }
    assert!(session.outcome().finished);
}

#[test]
fn no_proposer_loses_a_ball_without_a_flight_of_warning_in_any_world() {
    for world in ["random", "adversarial", "adversarial:0.5"] {
        for is_hostile in [false, true] {
            let [mut usual, mut troubled, mut others] = [(); 3].map(|()| Tally::default());
            guard(USUAL, world, 0, is_hostile, &mut usual);
            for seed in 0..3 {
                guard(TROUBLED, world, seed, is_hostile, &mut troubled);
            }
            for seed in 0..20 {
                let field =
                    Field { stall_returns: 3, ..Field::random(&mut Rng::keyed(3, seed), 14) };
                guard(field, world, seed, is_hostile, &mut others);
            }
            assert!(usual.overrides > 0 && usual.lapses + usual.losses == 0, "{world} {usual:?}");
            assert!(troubled.losses > 0 && others.losses > 0, "{world} {troubled:?} {others:?}");
        }
    }
}

#[test]
fn hostile_spin_ends_a_troubled_game_and_the_lapse_says_why_beforehand() {
    let rules = json!({ "epsilon": 32, "paddle_speed": 12, "ball_speed": 4 });
    let mut session = open(json!({ "game": "breakout", "world": "adversarial", "rules": rules }));
    let worker = &mut Worker::patient();
    session.step(5_000, worker).unwrap();
    assert!(session.outcome().reason.ends_with("3 balls lost"), "{:?}", session.outcome());

    let mut lapses: Vec<_> = (1..=session.index())
        .map(|index| session.frame(index, worker).unwrap().decision.unwrap().lapse)
        .map(|lapse| lapse.split([',', '.']).next().unwrap().to_owned())
        .collect();
    lapses.dedup();
    let before_losses: Vec<_> =
        lapses.windows(2).filter(|pair| pair[1].contains("out of the paddle's reach")).collect();
    assert_eq!(before_losses.len(), 3);
    assert!(before_losses.iter().all(|pair| pair[0] == "The paddle will meet the ball"));
}

#[test]
fn the_gate_and_the_oracle_agree_with_the_model_on_any_field() {
    let (worker, rng) = (&mut Worker::patient(), &mut Rng::keyed(4, 0));
    let mut seen = [0; 4];
    play_beside_model(300, |game, model, _, position| {
        let Field { epsilon, width, height, .. } = model.field;
        let is_cheap = epsilon <= 4 && width.max(height) <= 16;
        if !is_cheap || rng.below(50) > 0 || game.next(position) == Next::Over {
            return;
        }
        let certified = gate::certify(game, position, &Shift::ALL, Level::DEFAULT, worker).unwrap();
        let (inquiry, mut moves) = (Inquiry { effort: Effort::Quick, moves: true }, Vec::new());
        game.analyse(position, inquiry, worker, &mut |appraisal| moves = appraisal.moves).unwrap();
        for (rated, certified) in moves.iter().zip(certified) {
            let first = [rated.candidate as i32];
            let sure = (1..=3).take_while(|&landings| model.survives(&first, landings)).count();
            let values = [-1.0..=-0.6, 0.0..=0.0, 0.4..=0.4, 0.8..=1.0];
            assert_eq!(certified, sure >= 2, "{model:?}");
            assert!(values[sure].contains(&rated.rating.value), "{rated:?} {sure} {model:?}");
            seen[sure] += 1;
        }
    });
    assert!(seen.iter().all(|&count| count > 0), "{seen:?}");
}

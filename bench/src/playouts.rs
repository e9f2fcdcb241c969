//! Uniformly random games on one thread.

use std::hint::black_box;
use std::time::{Duration, Instant};

use grounded_decision_engine::game::{Chance, Next, Rules};
use grounded_decision_engine::games::REGISTRY;
use grounded_decision_engine::games::checkers::Checkers;
use grounded_decision_engine::games::chinese_checkers::{ChineseCheckers, Options};
use grounded_decision_engine::games::connect4::Connect4;
use grounded_decision_engine::games::connect4::grid::Standard;
use grounded_decision_engine::games::go::Go;
use grounded_decision_engine::games::tictactoe::TicTacToe;
use grounded_decision_engine::games::twenty48::Twenty48;
use grounded_decision_engine::rng::Rng;
use grounded_decision_engine::setup::{self, Setup};
use grounded_decision_engine::worker::Worker;
use grounded_decision_engine::world::World;
use grounded_decision_protocol::{Id, Limits, SessionSpec};
use serde_json::json;

const TIME: Duration = Duration::from_millis(500);
const GAMES_PER_CLOCK_READ: usize = 50;

/// Moves a second and moves a game, where `play` plays the numbered game and counts its moves.
fn rate(mut play: impl FnMut(usize) -> usize) -> [f64; 2] {
    let (started, mut games, mut moves) = (Instant::now(), 0, 0);
    while started.elapsed() < TIME {
        moves += (games..games + GAMES_PER_CLOCK_READ).map(&mut play).sum::<usize>();
        games += GAMES_PER_CLOCK_READ;
    }
    [moves as f64 / started.elapsed().as_secs_f64(), moves as f64 / games as f64]
}

/// As a tree search plays: the rules alone. `chance` decides and applies the world's events.
fn through_rules<G: Rules>(
    game: &G,
    seed: i64,
    chance: impl Fn(&mut G::State, &mut Rng),
) -> [f64; 2] {
    rate(|number| {
        let (mut state, mut rng, mut moves) = (game.start(), Rng::keyed(seed, number), 0);
        loop {
            let seat = match game.next(&state) {
                Next::Seat(seat) => seat,
                Next::World => {
                    chance(&mut state, &mut rng);
                    continue;
                }
                Next::Over => break,
            };
            let chosen = game.random_move(&game.view(&state, Some(seat)), &mut rng);
            game.play(&mut state, &chosen);
            moves += 1;
        }
        black_box(state);
        moves
    })
}

/// As the server plays: a session for each game, with seated agents and a log.
fn through_sessions(spec: &SessionSpec, seed: i64) -> [f64; 2] {
    let (game, setup) = setup::resolve(REGISTRY, spec, &Limits::default()).unwrap();
    let worker = &mut Worker::patient();
    rate(|number| {
        let seed = (seed << 32) + 8 * number as i64;
        let seeded = |world: &World| {
            World::new(
                world.mix,
                &SessionSpec { seed: Id::new(seed).unwrap(), ..Default::default() },
            )
        };
        let setup = Setup { seed, world: setup.world.as_ref().map(seeded), ..setup.clone() };
        let mut session = game.open(setup, spec, worker).unwrap();
        session.step(usize::MAX, worker).unwrap();
        session.index()
    })
}

pub fn run(game: String, size: Option<String>, seed: i64) {
    let spec = SessionSpec { game, size, agents: vec!["random".into()], ..SessionSpec::default() };
    let star = Options { players: 2, placings: true, clear_finished: false, stall_plies: 120 };
    let [rules, length] = match &*spec.game {
        "tictactoe" => through_rules(&TicTacToe, seed, |_, _| {}),
        "connect4" => through_rules(&Connect4(Standard), seed, |_, _| {}),
        "checkers" => {
            through_rules(&Checkers { repetition: true, quiet_plies: 80 }, seed, |_, _| {})
        }
        "go" => through_rules(&Go::from_spec(&spec).unwrap(), seed, |_, _| {}),
        "chinese_checkers" => through_rules(&ChineseCheckers::new(star), seed, |_, _| {}),
        "2048" => {
            let game = Twenty48::from_spec(&spec).unwrap();
            through_rules(&game, seed, |state, rng| {
                game.random_spawn(state, rng).apply(&game, state)
            })
        }
        other => panic!("no playouts for {other}"),
    };
    let [sessions, _] = through_sessions(&spec, seed);
    println!("{}", json!({ "rules": rules, "sessions": sessions, "length": length }));
}

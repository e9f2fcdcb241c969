//! The invariants under random operations, legal or not. The workshop's limits are stated again here.

use std::collections::{BTreeMap, BTreeSet};

use grounded_decision_engine::rng::Rng;
use grounded_decision_protocol::table::{Facing, Table};
use serde_json::json;

use super::{Game, WORKSHOP};

const GAMES: i64 = 12;
const OPERATIONS: usize = 250;
const VIEWERS: [Option<usize>; 4] = [Some(0), Some(1), Some(2), None];

fn random_operation(table: &Table, rng: &mut Rng) -> String {
    let filled = Vec::from_iter(table.stacks.iter().filter(|stack| !stack.pieces.is_empty()));
    let (stack, to) = (*rng.pick(&filled), &rng.pick(&table.stacks).path);
    let piece = match rng.below(4) {
        0 => format!("{}@{}", stack.path, rng.below(stack.pieces.len() + 1)),
        1 => format!("#{}", rng.pick(&stack.pieces).object),
        _ => stack.path.to_string(),
    };
    let facing = rng.pick(&["face", "back", "back", "standing", "tap"]);
    match rng.below(14) {
        0..=2 => format!("move {piece} {to}"),
        3 => format!("move {piece} {to} {}", 1 + rng.below(3)),
        4 | 5 => format!("move {piece} {to} {facing}"),
        6 => format!("turn {piece} {facing}"),
        7 => format!("shuffle {}", stack.path),
        8 => format!("peek {piece}"),
        9 => format!("show {piece} {}", rng.below(4)),
        10 => format!("observe {piece}"),
        11 => format!("claim {piece} {}", 1 + rng.below(6)),
        12 => format!("convert {piece} {}", rng.pick(&["counter", "objective n=1"])),
        _ => "pass".into(),
    }
}

/// Every piece's id by path, from a copy of the game in which each seat shows all that it can reach.
fn truth(game: &mut Game) -> BTreeMap<String, Vec<String>> {
    let (mut copy, stacks) = (Game(game.0.duplicate()), game.table(None).stacks);
    for _ in 0..3 {
        let mover = copy.0.mover();
        for stack in stacks.iter().filter(|stack| stack.owner.or(Some(0)) == mover) {
            stack
                .pieces
                .iter()
                .for_each(|piece| _ = copy.play(&format!("show #{} all", piece.object)));
        }
        copy.play("pass");
    }
    let stacks = copy.table(None).stacks.into_iter();
    stacks
        .map(|stack| {
            (
                stack.path.into(),
                stack.pieces.into_iter().map(|piece| piece.part.unwrap().id.into()).collect(),
            )
        })
        .collect()
}

fn check_fit(table: &Table) {
    use Facing::{Back, Face, Standing, Tap};
    for stack in &table.stacks {
        let (counts, restriction): (_, &[_]) = match &*stack.path {
            "/draw" => (0..=8, &[Back]),
            "/discard" | "/hand/0" => (0..=8, &[Face]),
            "/hand/1" => (0..=2, &[Face]),
            "/play" => (0..=8, &[Face, Tap]),
            "/heap" => (1..=8, &[Face, Back, Standing, Tap]),
            "/store/0" => (0..=3, &[Face, Back, Standing, Tap]),
            "/store/1" => (0..=2, &[Face, Back, Standing, Tap]),
            _ => (0..=8, &[Face, Back, Standing, Tap]),
        };
        assert!(counts.contains(&stack.pieces.len()), "{stack:?}");
        for piece in &stack.pieces {
            let affordance: &[_] =
                if piece.kind == "card" { &[Face, Back, Standing] } else { &[Tap, Standing] };
            assert!(
                affordance.contains(&piece.facing) && restriction.contains(&piece.facing),
                "{stack:?}"
            );
            assert!(piece.kind == "card" || stack.owner.is_none(), "{stack:?}");
            let sees = |seat: usize| {
                piece.granted.contains(&seat)
                    || (piece.facing != Back && stack.owner.is_none_or(|owner| owner == seat))
            };
            assert_eq!(
                piece.part.is_some(),
                table.viewer.map_or((0..3).all(sees), sees),
                "{stack:?}"
            );
        }
    }
}

/// The path of each piece that has a grant, by object.
fn grants(table: &Table) -> BTreeMap<u64, &str> {
    let pieces = table
        .stacks
        .iter()
        .flat_map(|stack| stack.pieces.iter().map(|piece| (piece, &*stack.path)));
    pieces
        .filter(|(piece, _)| !piece.granted.is_empty())
        .map(|(piece, path)| (piece.object, path))
        .collect()
}

#[test]
fn random_operations_keep_the_invariants() {
    let (mut reasons, mut ended_grants) = (BTreeSet::new(), 0);
    for seed in 0..GAMES {
        let mut game = Game::try_open(WORKSHOP, json!({ "seed": seed })).unwrap();
        let (mut before, mut lay) = (VIEWERS.map(|viewer| game.table(viewer)), truth(&mut game));
        for step in 0..OPERATIONS {
            let text = random_operation(&before[0], &mut Rng::keyed(seed, step));
            let (index, played) = (game.0.index(), game.try_play(&text));
            let (after, lies) = (VIEWERS.map(|viewer| game.table(viewer)), truth(&mut game));
            if let Err(error) = played {
                assert_eq!((&after, &lies, game.0.index()), (&before, &lay, index), "{text}");
                reasons.insert(error.reason);
                continue;
            }
            after.iter().for_each(check_fit);
            let mut all = Vec::from_iter(lies.values().flatten());
            all.sort();
            assert_eq!(all, ["1", "2", "3", "4", "5", "6", "coin", "coin"], "{text}");
            let (had, has) = (grants(&before[0]), grants(&after[0]));
            if text.starts_with("move") || text.starts_with("shuffle") {
                assert!(has.iter().all(|(object, path)| had.get(object) == Some(path)), "{text}");
                ended_grants += had.len() - has.len();
            } else {
                assert_eq!(lies, lay, "{text}");
            }
            (before, lay) = (after, lies);
        }
    }
    assert!(reasons.len() >= 11 && ended_grants > 50, "{reasons:?} {ended_grants}");
}

#[test]
fn every_listed_move_can_be_played() {
    let mut game = Game::open(WORKSHOP);
    for step in 0..60 {
        let listed = game.frame(game.0.mover()).legal_moves;
        listed.iter().for_each(|legal| _ = Game(game.0.duplicate()).play(&legal.notation));
        game.play(&Rng::keyed(1, step).pick(&listed[2..]).notation);
    }
}

#[test]
fn swapping_two_unseen_cards_changes_nothing_that_a_viewer_is_told() {
    let position =
        "0 /draw=1:back,2:back,3:back /heap=coin:tap,coin:tap /hand/0=4 /hand/1=5 /hand/2=6";
    let mut compared = 0;
    for seed in 0..10 * GAMES {
        let (viewer, rng) = (VIEWERS[seed as usize % 4], &mut Rng::keyed(seed, 0));
        let [one, other] = [1 + rng.below(2), 3 + rng.below(4)].map(|card| card.to_string());
        let swapped = position.split_inclusive(['=', ',']).map(|rest| match rest.split_at(1) {
            (card, tail) if card == one => format!("{other}{tail}"),
            (card, tail) if card == other => format!("{one}{tail}"),
            _ => rest.into(),
        });
        let open = |position: String| json!({ "position": position, "seed": seed, "rules": { "loops": "report" } });
        let mut twins = [position.into(), swapped.collect()]
            .map(|text| Game::try_open(WORKSHOP, open(text)).unwrap());
        for _ in 0..OPERATIONS {
            let facts = twins[0].view(viewer)["facts"].take();
            if facts
                .as_object()
                .unwrap()
                .values()
                .any(|id| [&one, &other].contains(&&id.to_string()))
            {
                break;
            }
            let [first, second] = twins.each_mut().map(|game| {
                (game.frame(viewer), game.view(viewer), game.0.position(game.0.index()))
            });
            assert_eq!(first, second);
            let text = random_operation(&first.0.table.unwrap(), rng);
            let [first, second] = twins.each_mut().map(|game| game.try_play(&text));
            assert_eq!(first, second);
            compared += 1;
        }
    }
    assert!(compared > 1000, "{compared}");
}

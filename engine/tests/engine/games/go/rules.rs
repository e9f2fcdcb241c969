use grounded_decision_engine::game::{Next, Notation, Rules};
use grounded_decision_engine::games::go::Move;
use grounded_decision_engine::rng::Rng;
use serde_json::json;

use super::model::Model;
use super::{go, spec};
use crate::support::{Client, data, refusal};

#[test]
fn random_games_agree_with_the_model_under_every_rule() {
    let mut superkos = 0;
    for ko in ["positional", "situational", "simple"] {
        for suicide in [false, true] {
            for (side, games) in [(2, 60), (3, 60), (4, 20), (5, 8), (9, 1)] {
                let game = go(side, json!({ "ko": ko, "suicide": suicide, "komi": "1" }));
                for seed in 0..games {
                    let (rng, mut state) = (&mut Rng::keyed(side as i64, seed), game.start());
                    let mut model = Model::new(side, ko, suicide);
                    while model.passes < 2 {
                        let (moves, text) = (model.moves(), model.text());
                        let names: Vec<_> = moves.iter().map(|&legal| model.name(legal)).collect();
                        assert_eq!(game.position(&state), text);
                        for state in [&state, &game.parse_position(&text).unwrap()] {
                            let listed = game.move_list(state);
                            let listed = listed.iter().map(|legal| game.notation(legal));
                            assert_eq!(listed.collect::<Vec<_>>(), names, "{ko} {text}");
                        }
                        let is_superko =
                            |at| model.is_barred_by_ko(at) && model.tried(at).is_some();
                        superkos += (0..side * side).filter(|&at| is_superko(at)).count();

                        let played = game.random_move(&state, rng);
                        let place = names.iter().position(|name| *name == game.notation(&played));
                        model.play(moves[place.unwrap()]);
                        game.play(&mut state, &played);
                    }
                    let scores = [model.area(b'X'), model.area(b'O') + 1.0];
                    assert!(game.scores(&state).iter().map(|score| score.get()).eq(scores));
                    let winner =
                        (scores[0] != scores[1]).then_some(usize::from(scores[1] > scores[0]));
                    assert_eq!(
                        (game.next(&state), game.ending(&state).winner),
                        (Next::Over, winner)
                    );
                }
            }
        }
    }
    assert!(superkos > 50, "only {superkos} longer cycles were met");
}

#[test]
fn the_largest_board_agrees_with_the_model_through_a_long_game() {
    let (game, rng) = (go(25, json!({})), &mut Rng::keyed(1, 0));
    let (mut state, mut model) = (game.start(), Model::new(25, "positional", false));
    let names: Vec<_> = (0..625).map(|point| model.name(Some(point))).collect();
    for index in 0..2500 {
        let mut draws = (0..20).map(|_| game.random_move(&state, rng));
        let played = draws.find(|&drawn| drawn != Move::PASS).unwrap_or(Move::PASS);
        model.play(names.iter().position(|name| *name == game.notation(&played)));
        game.play(&mut state, &played);
        if index % 100 == 99 {
            assert_eq!(game.position(&state), model.text());
        }
    }
}

#[test]
fn position_texts_are_accepted_as_often_as_tromp_counts() {
    let Some(counts) = data("go/legal_positions.tsv") else { return };
    for side in [2, 3] {
        let game = go(side, json!({}));
        let is_legal = |number: &usize| {
            let symbol = |point: usize| ['.', 'X', 'O'][number / 3_usize.pow(point as u32) % 3];
            let row = |row| (0..side).map(|column| symbol(row * side + column)).collect::<String>();
            game.parse_position(&((0..side).map(row).collect::<Vec<_>>().join("/") + " X")).is_ok()
        };
        let legal = (0..3_usize.pow((side * side) as u32)).filter(is_legal).count();
        assert!(counts.lines().any(|line| line == format!("{side}\t{side}\t{legal}")), "{legal}");
    }
}

#[test]
fn random_moves_are_uniform_and_include_the_pass() {
    let game = go(3, json!({}));
    let state = game.parse_position(".O./O.X/... X").unwrap();
    let legal = game.move_list(&state);
    let mut counts = vec![0; legal.len()];
    for index in 0..1000 * legal.len() {
        let drawn = game.random_move(&state, &mut Rng::keyed(5, index));
        counts[legal.iter().position(|&legal| legal == drawn).unwrap()] += 1;
    }
    assert!(
        counts.len() == 6 && counts.iter().all(|count| (880..1120).contains(count)),
        "{counts:?}"
    );
}

/// The lists are those of the Go Text Protocol's specification.
#[test]
fn handicap_stones_go_on_the_fixed_points() {
    for (side, points) in [
        (19, "D4 Q16"),
        (19, "D4 Q16 D16"),
        (19, "D4 Q16 D16 Q4 K10"),
        (19, "D4 Q16 D16 Q4 D10 Q10"),
        (19, "D4 Q16 D16 Q4 D10 Q10 K10"),
        (19, "D4 Q16 D16 Q4 D10 Q10 K4 K16"),
        (19, "D4 Q16 D16 Q4 D10 Q10 K4 K16 K10"),
        (9, "C3 G7 C7 G3"),
    ] {
        let points: Vec<_> = points.split(' ').collect();
        let game = go(side, json!({ "handicap": points.len() }));
        let state = game.start();
        assert_eq!(game.next(&state), Next::Seat(1));
        assert_eq!(game.position(&state).matches('X').count(), points.len());
        assert!(
            points.iter().all(|at| !game.is_legal(&state, &game.parse_move(&state, at).unwrap()))
        );
    }
}

#[test]
fn bad_rules_positions_and_moves_name_their_cause() {
    let refused = |spec| Client::lean().try_ask(json!({ "type": "open", "spec": spec }));
    for (side, rule, value) in [
        (9, "komi", "nan"),
        (9, "komi", "6.3"),
        (9, "komi", "1e9"),
        (5, "handicap", "2"),
        (8, "handicap", "5"),
    ] {
        let reply = refused(spec(side, json!({ rule: value })));
        assert_eq!(refusal(&reply), format!("spec bad_rule spec.rules.{rule}"));
    }
    let ko = ".XO./XO.O/.XO./.... X";
    for (position, moves, cause) in [
        ("..../.... X", "", "4 rows of 4"),
        ("..../..../..../...é X", "", "a point is"),
        ("..../..../..../....", "", "side to move"),
        ("XO../O.../..../.... X", "", "A4 has no liberty"),
        ("X.../..../..../.... X A4", "", "ko cannot bar A4"),
        ("..../..../..../.... X pass pass pass", "", "two passes"),
        (ko, "B4", "B4 is occupied"),
        (".X../X.../..../.... O", "A4", "A4 would be suicide"),
        (ko, "C3 B3", "take back the ko"),
        (ko, "E1", "A1 to D4"),
        (ko, "A0", "A1 to D4"),
    ] {
        let mut spec = spec(4, json!({}));
        spec["position"] = position.into();
        spec["moves"] = moves.split_whitespace().collect();
        let reply = refused(spec);
        assert!(reply["message"].as_str().unwrap().contains(cause), "{reply}");
    }
}

#[test]
fn a_capture_is_shown_and_territory_is_tinted_at_the_end() {
    let (mut client, mut spec) = (Client::new(), spec(3, json!({ "komi": 0.5 })));
    spec["position"] = "OX./.../... X".into();
    client.open(spec);
    let frame = client.submit("a 2")["frames"][0].take();
    assert_eq!(frame["event"]["text"], "Black plays A2 and captures 1 stone");
    assert_eq!(
        frame["board"]["overlays"][0],
        json!({ "row": 0, "column": 0, "overlay": "changed" })
    );
    assert_eq!(frame["transition"][0]["board"]["cells"][0][0], "piece_1");
    client.submit("pass");
    let frame = client.submit("PASS")["frames"][0].take();
    assert_eq!(frame["outcome"]["reason"], "Black wins by 8.5 points");
    assert_eq!(frame["board"]["details"].as_array().unwrap().len(), 7);
}

use std::collections::BTreeMap;

use grounded_decision_engine::game::{Record, RecordFormat};
use grounded_decision_engine::games::{REGISTRY, go};
use grounded_decision_engine::session::{self, Session};
use grounded_decision_engine::worker::Worker;
use grounded_decision_protocol::{ImportedGame, Limits, SessionSpec};
use serde_json::json;

use super::spec;
use crate::support::data;

fn sgf() -> &'static RecordFormat {
    go::DEF.records.unwrap()
}

fn read(text: &str) -> Vec<ImportedGame> {
    let mut games = Vec::new();
    let found = &mut |game| {
        games.push(game);
        Ok(())
    };
    (sgf().read)(text, &mut Worker::patient(), found).unwrap();
    games
}

fn spec_of(text: &str) -> SessionSpec {
    let [game] = read(text).try_into().unwrap();
    game.spec.unwrap_or_else(|| panic!("{:?}", game.problem))
}

fn open(spec: &SessionSpec) -> Box<dyn Session> {
    session::open(REGISTRY, spec, &Limits::default(), &mut Worker::patient()).unwrap()
}

fn write(spec: &SessionSpec, tags: &BTreeMap<String, String>) -> String {
    (sgf().write)(&Record { spec, outcome: &open(spec).outcome(), ended_by: None, tags })
}

#[test]
fn real_records_reach_their_final_boards_and_survive_export() {
    let Some(table) = data("go/final_positions.tsv") else { return };
    assert_eq!(table.lines().count(), 62);
    for line in table.lines().skip(1) {
        let fields: Vec<_> = line.split('\t').collect();
        let (name, text) = (fields[0], data(&format!("go/sgf/{}", fields[0])).unwrap());
        let [game] = read(&text).try_into().unwrap();
        let spec = game.spec.unwrap_or_else(|| panic!("{name}: {:?}", game.problem));
        let (mut session, end) = (open(&spec), spec.moves.len());
        let stats = session.frame(end, &mut Worker::patient()).unwrap().panel.stats.unwrap();
        let captures =
            ["black_captures", "white_captures"].map(|key| stats.get(key).unwrap().to_string());
        assert_eq!(captures, fields[6..8], "{name}");
        assert_eq!(session.position(end).split(' ').next(), Some(fields[8]), "{name}");
        assert_eq!(game.tags.get("RE").map_or("", String::as_str), fields[4], "{name}");
        assert!((sgf().recognises)(&text));

        let [again] = read(&write(&spec, &game.tags)).try_into().unwrap();
        assert_eq!(
            SessionSpec { rules: spec.rules.clone(), ..again.spec.unwrap() },
            spec,
            "{name}"
        );
        assert!(game.tags.iter().all(|(tag, value)| again.tags[tag] == *value), "{name}");
    }
}

#[test]
fn a_broken_game_is_named_with_its_move_and_the_others_are_read() {
    let cases = [
        ("(;SZ[9];B[aa];W[bb];B[aa])", "move 3 is illegal: A9 is occupied"),
        ("(;SZ[9];B[aa];W[jj])", "move 2: "),
        ("(;SZ[9];B[aa]?;W[bb](;B[cc]))", "after move 1: "),
        ("(;SZ[9];B[aa];W)", "after move 1: "),
        ("(;SZ[9];B[aa];W[ba];AW[ab])", "after move 2, the stone at A9"),
        ("(;SZ[9]AB[aa]AW[ab][ba])", "A9 has no liberty"),
        ("(;SZ[9]AB[aa:zz])", "in the setup"),
        ("(;SZ[9:7])", "not 9x7"),
        ("(;SZ[52])", "not 52x52"),
        ("(;KM[much])", "komi"),
        ("(;GM[2])", "not Go"),
    ];
    let sound = "Some mail (of no account).\n(;SZ[5];B[cc]C[a ) and a \\] too])\n";
    let text: String = cases.iter().flat_map(|(broken, _)| [broken, sound]).collect();
    let games = read(&(text + "(;SZ[9];B[aa];W[bb"));
    for (pair, (_, cause)) in games.chunks(2).zip(cases) {
        assert!(
            pair[0].spec.is_none() && pair[0].problem.as_ref().unwrap().contains(cause),
            "{pair:?}"
        );
        assert_eq!(pair[1].spec.as_ref().unwrap().moves, ["C3"]);
    }
    assert_eq!(
        games[2 * cases.len()].problem.as_deref(),
        Some("after move 1: a value has no closing ]")
    );
}

#[test]
fn the_main_line_is_read_whatever_its_oddities() {
    for (text, moves) in [
        ("(;SZ[9];B[aa](;W[bb](;B[cc])(;B[dd]))(;W[ee]))", "A9 B8 C7"),
        ("(;SiZe[9] ; Black [aa] ;White[tt];B[])", "A9 pass pass"),
        ("(;SZ[21];B[tt])", "U2"),
        ("(;SZ[9];B[aa];B[bb];W[cc])", "A9 pass B8 C7"),
        ("(;SZ[9];B[aa];W[];B[];W[cc];B[];W[];B[])", "A9 C7 pass pass"),
    ] {
        assert_eq!(spec_of(text).moves.join(" "), moves);
    }
    for (text, position) in [
        ("(;SZ[3]AB[aa:bb]AW[cc];AE[ab]PL[W])", "XX./.X./..O O"),
        ("(;SZ[3];B[aa];W[bb];AB[cc];W[ab])", "X../.O./..X O"),
        ("(;SZ[3];W[aa])", ".../.../... O"),
        ("(;SZ[3]AW[];B[aa];PL[B]AB[cc])", "X../.../..X X"),
    ] {
        assert_eq!(spec_of(text).position.unwrap(), position);
    }
}

#[test]
fn tags_are_the_first_node_and_the_game_info_in_any_order() {
    let text = "(;B[aa]SZ[3]PB[a\tb\r\nc]C[one\n\rtwo\\\rthree];WL[9]W[bb]C[no];RE[B+R]KM[2])";
    let [game] = read(text).try_into().unwrap();
    let tags = Vec::from_iter(game.tags.iter().map(|(name, value)| (&**name, &**value)));
    assert_eq!(tags, [("C", "one\ntwothree"), ("PB", "a b c"), ("RE", "B+R")]);
    assert!(write(&game.spec.unwrap(), &game.tags).contains("SZ[3]KM[2]"));
    assert!(read("(;SZ[3];BL[9]B[aa])")[0].tags.is_empty());
}

#[test]
fn the_rule_set_decides_suicide_and_ko() {
    let suicide = "AB[aa]AW[ab][bb][ca];B[ba]";
    // Black gives up two stones and takes back one, which restores the board with White to move.
    let cycle = "AB[ba][cb][da]AW[ab][bb];B[aa];W[ca];B[ba]";
    for (rules, allowed) in [
        ("Japanese", [false, true]),
        ("Chinese", [false, false]),
        ("aga", [false, true]),
        ("New Zealand", [true, true]),
        ("Tromp/Taylor", [true, false]),
    ] {
        let is_read = |game| read(&format!("(;SZ[5]RU[{rules}]{game})"))[0].spec.is_some();
        assert_eq!([suicide, cycle].map(is_read), allowed, "{rules}");
    }
}

#[test]
fn an_export_escapes_its_text_and_keeps_the_rules() {
    let tags = [("PB", "bot[3k]"), ("C", "ends in \\"), ("SZ", "3"), ("x]", "no name")];
    let tags = tags.map(|(tag, value)| (tag.to_owned(), value.to_owned())).into();
    let mut spec =
        spec(9, json!({ "handicap": 2, "komi": -0.5, "ko": "situational", "suicide": true }));
    spec["moves"] = json!(["J1", "pass", "pass"]);
    let text = write(&serde_json::from_value(spec).unwrap(), &tags);
    let expected = r"(;GM[1]FF[4]CA[UTF-8]SZ[9]KM[-0.5]C[ends in \\]HA[2]PB[bot[3k\]]RE[B+1.5]RU[NZ]AB[gc][cg]PL[W];W[ii];B[];W[])";
    assert_eq!(text.replace('\n', ""), expected);
    let again = &read(&text)[0].tags;
    assert_eq!([&again["PB"], &again["C"]], ["bot[3k]", "ends in \\"]);
}

#[test]
fn text_is_decoded_as_the_file_says() {
    // The second byte of this Shift JIS character is a backslash in ASCII.
    for (bytes, name) in [
        (&b"(;CA[Shift_JIS]PB[\x94\x5c])"[..], "能"),
        (b"(;PB[Ren\xe9])", "René"),
        ("\u{feff}(;PB[Re\\\r\nné])".as_bytes(), "René"),
    ] {
        assert_eq!(read(&(sgf().decode)(bytes))[0].tags["PB"], name);
    }
    assert!(!(sgf().recognises)("[Event \"x\"] 1. 11-15 {good (;-)} *"));
}

#[test]
fn a_very_long_and_deeply_nested_game_is_read() {
    // Six captures go round three kos.
    let setup = "SZ[9]AB[ba][ab][bc][bd][ae][bf][bg][ah][bi][ce]AW[ca][db][cc][cd][de][cf][cg][dh][ci][bb][bh]";
    let round = "(;B[cb](;W[be](;B[ch](;W[bb](;B[ce](;W[bh]";
    let text = format!("(;{setup}{}{})", round.repeat(30_000), ")".repeat(180_000));
    assert_eq!(spec_of(&text).moves.len(), 180_000);
}

use std::collections::BTreeMap;

use grounded_decision_engine::game::{Record, RecordFormat};
use grounded_decision_engine::games::checkers::DEF;
use grounded_decision_engine::session;
use grounded_decision_engine::worker::{Interrupted, Worker};
use grounded_decision_protocol::{ImportedGame, Limits, SessionSpec};

use super::TWO_ROUTES;
use super::model::Model;
use crate::support::fuzz::{mangled, rounds};
use crate::support::{GAMES, data};

const GOOD: &str = "[Event \"good\"]\n1. 11-15 22-18 2. 15x22 25x18 1-0\n";
const GOOD_MOVES: [&str; 4] = ["11-15", "22-18", "15x22", "25x18"];

fn pdn() -> &'static RecordFormat {
    DEF.records.unwrap()
}

fn read(text: &str) -> Vec<ImportedGame> {
    let mut games = Vec::new();
    let found = &mut |game| {
        games.push(game);
        Ok(())
    };
    (pdn().read)(text, &mut Worker::patient(), found).unwrap();
    games
}

fn spec(game: &ImportedGame) -> &SessionSpec {
    game.spec.as_ref().unwrap_or_else(|| panic!("{game:?}"))
}

/// Opens the game, and writes it.
fn write(spec: &SessionSpec, tags: &BTreeMap<String, String>) -> String {
    let session = session::open(&GAMES, spec, &Limits::default(), &mut Worker::patient()).unwrap();
    assert!(session.info().seats.iter().all(|seat| seat.human));
    (pdn().write)(&Record { spec, outcome: &session.outcome(), ended_by: None, tags })
}

#[test]
fn published_games_and_problems_import_and_read_back() {
    for (file, count) in
        [("OCA_2.0", 43), ("inferno", 68), ("tinsley-first300", 300), ("goulds", 262)]
    {
        let Some(text) = data(&format!("checkers/pdn/{file}.pdn")) else { return };
        let games = read(&text);
        assert!((pdn().recognises)(&text));
        assert_eq!(games.len(), count);
        for game in &games {
            assert_eq!(spec(game).position.is_some(), file == "goulds");
            let play = |model: Model, played: &String| model.after(&model.route(played));
            spec(game).moves.iter().fold(Model::new(false, 0), play);
            let [again] = read(&write(spec(game), &game.tags)).try_into().unwrap();
            assert_eq!((&again.spec, &again.tags["Result"]), (&game.spec, &game.tags["Result"]));
        }
        let words =
            text.lines().filter(|line| !line.starts_with('[')).flat_map(str::split_whitespace);
        let moves_and_results = words.filter(|word| !word.ends_with('.')).count();
        let imported = games.iter().map(|game| spec(game).moves.len() + 1);
        assert_eq!(imported.sum::<usize>(), moves_and_results, "{file}");
    }
}

#[test]
fn every_way_to_write_a_game_reads_alike() {
    let tagged = [
        GOOD.to_owned(),
        GOOD.replace('\n', "\r"),
        format!("\u{feff}{}\u{1a}", GOOD.replace('\n', "\r\n\r\n")),
        format!("100 best games (1946-1950), won 2-0 {{sic\n=====\n1. Openings\n\n{GOOD}The end"),
        format!("1946-1950\n[Collected]\n{GOOD}"),
        GOOD.to_uppercase(),
        GOOD.to_lowercase().replace('\n', " "),
        "[ Event \"a \"b\" c\" ] 1.11x15! {a (\n[b] 9-13} 1...22 - 18?! $3 (1... 23-19 {)} \
         (24-20 *) 1-0) % 9-14\n2 . 15-22* ; 1-0\n25:18, ½-½"
            .to_owned(),
    ];
    let bare = ["1. 11-15 22-18 2. 15x22 25x18 *", "11-15 22-18 15x22 25x18 0-1"];
    for text in tagged.iter().map(|text| &**text).chain(bare) {
        let games = read(&format!("{text}\n{text}"));
        assert_eq!(games.len(), 2, "{text}");
        for game in &games {
            assert_eq!(spec(game).moves, GOOD_MOVES, "{text}");
            assert_eq!(game.tags.contains_key("Event"), !bare.contains(&text));
            assert!(game.tags.contains_key("Result"));
        }
        assert!((pdn().recognises)(text));
    }
    assert_eq!(read("[Event \"a\"]\n[Event \"b\"]\n1. 9-13\n[Site \"c\"]").len(), 3);
    for other in ["", "no games here", "\u{feff}( ;FF[4]DT[2001-02-03]\nC[ 11-15 ])"] {
        assert!(!(pdn().recognises)(other), "{other}");
    }
}

#[test]
fn a_broken_game_is_named_and_costs_no_other() {
    let two_routes = format!("[FEN \"{TWO_ROUTES}\"] 1. 2x18 *");
    for (broken, problem) in [
        ("1. 11-15 22-18 2. 9-13 18x11 1-0", "Black's move 2: \"9-13\" is illegal"),
        ("1. 11-15 22-48 2. 9-13", "White's move 1: \"22-48\" is not a move"),
        ("1. 11-15 oops 0-1", "White's move 1: \"oops\""),
        ("1. 11-15 {and so", "White's move 1: a comment is never closed"),
        ("1. 11-15 (22-18 *", "a variation is never closed"),
        ("1. 11-15 ) *", "closes no variation"),
        ("[Site \"nowhere\n1. 11-15 *", "is not a tag"),
        ("[FEN \"W:W40:B1\"] *", "\"40\" is not a square"),
        ("[FEN \"W:W18:B14\"] 1... 18x9 2. 1-5 *", "Black's move 2: \"1-5\" comes after the end"),
        ("[GameType \"20\"] 1. 32-28 *", "not English draughts"),
        (&two_routes, "it could be 2x9x18 or 2x11x18"),
    ] {
        let text = format!("{GOOD}[Event \"bad\"]\n{broken}\n{}", GOOD.replace("2.", "{!} 2."));
        let [before, bad, after] = read(&text).try_into().unwrap();
        assert!(spec(&before).moves == GOOD_MOVES && before == after, "{broken}");
        assert_eq!((&bad.spec, &*bad.tags["Event"]), (&None, "bad"));
        assert!(bad.problem.as_ref().unwrap().contains(problem), "{bad:?}");
    }
}

#[test]
fn a_game_starts_from_the_last_setup_of_its_main_line() {
    let text = r#"1. 11-15 (/FEN "W:W5:B1"/) 22-18 /FEN "W:W21,30:B1,2"/ 2... 21-17 3. 1-5 *"#;
    let [game] = read(text).try_into().unwrap();
    assert_eq!(spec(&game).position.as_deref(), Some("W:W21,30:B1,2"));
    assert_eq!(spec(&game).moves, ["21-17", "1-5"]);
    let problem = read(&text.replace("1-5", "1-9")).remove(0).problem.unwrap();
    assert!(problem.starts_with("Black's move 3"), "{problem}");
}

#[test]
fn a_record_may_go_on_past_a_draw() {
    let text = format!("[FEN \"B:WK32:BK1\"] {}*", "1-5 32-28 5-1 28-32 ".repeat(30));
    let [game] = read(&text).try_into().unwrap();
    assert!(write(spec(&game), &game.tags).ends_with("60. 5-1 28-32 *\n"));
}

#[test]
fn export_writes_whole_routes_and_escapes_tags() {
    let [game] = read("[FEN \"w:b6,15,23,k1:w27,32\"] 27-11 1-5").try_into().unwrap();
    let tags = [("White", "a \"b\"] \\"), ("my tag", "one\ntwo"), ("fen", "stale")];
    let tags = tags.map(|(name, value)| (name.to_owned(), value.to_owned())).into();
    let text = write(spec(&game), &tags);
    let expected = r#"[White "a \"b\"] \\"]
[Result "*"]
[GameType "21"]
[SetUp "1"]
[FEN "W:W27,32:BK1,6,15,23"]
[My_tag "one two"]

1... 27x18x11 2. 1-5 *
"#;
    assert_eq!(text, expected);
    let [again] = read(&text).try_into().unwrap();
    assert_eq!((&again.spec, &again.tags["White"]), (&game.spec, &tags["White"]));

    let [won] = read("[FEN \"W:W18:B14\"] 18x9").try_into().unwrap();
    let text = write(spec(&won), &won.tags);
    assert!(text.starts_with("[Result \"0-1\"]") && text.ends_with("18x9 *\n"), "{text}");
    for (given, standard) in [("2-0", "1-0"), ("0-2", "0-1"), ("1-1", "1/2-1/2"), ("0-0", "0-0")] {
        let [game] = read(&format!("1. 11-15 {given}")).try_into().unwrap();
        assert_eq!(read(&write(spec(&game), &game.tags))[0].tags["Result"], standard);
    }
}

#[test]
fn files_are_decoded_from_utf8_utf16_and_windows() {
    for bytes in [&b"\xef\xbb\xbf\xc3\xa9"[..], b"\xc3\xa9", b"\xe9", b"\xff\xfe\xe9\0"] {
        assert_eq!((pdn().decode)(bytes), "é");
    }
}

/// A reader that went back over these would take many minutes.
#[test]
fn time_is_linear_even_in_a_file_of_nonsense() {
    let units = ["{", "(", "[", "[a \"", "\" ", "{\n[Event \"a\"]\n", "1-", "1 ", " ", "a[", "[a"];
    for unit in units.into_iter().chain(["/FEN \" "]) {
        let text = unit.repeat(400_000 / unit.len());
        assert!(read(&format!("{text}\n}}\n{GOOD}")).last().unwrap().spec.is_some(), "{unit}");
        assert!(!read(&format!("[Event \"a\"]\n{text}")).is_empty(), "{unit}");
    }
    let long = GOOD.repeat(1000);
    assert_eq!((pdn().read)(&long, &mut Worker::hasty(), &mut |_| Ok(())), Err(Interrupted));
}

#[test]
fn a_mangled_file_gives_games_that_open_or_problems() {
    for mut rng in rounds(3000) {
        for game in read(&mangled(&[GOOD.repeat(2)], &mut rng)) {
            assert_ne!(game.spec.is_some(), game.problem.is_some());
            if let Some(spec) = &game.spec {
                assert_eq!(read(&write(spec, &game.tags))[0].spec, game.spec);
            }
        }
    }
}

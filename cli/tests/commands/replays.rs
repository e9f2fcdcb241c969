//! `record`, `replay-info`, `replay`, and replays given to `audit` and `export`.

use super::Folder;

const RECORD: &str = "record connect4 --agents greedy,gated --seed 15 --keyframe-interval 4";

#[test]
fn a_recording_shows_what_play_shows() {
    let folder = Folder::new();
    assert_eq!(folder.run(&format!("{RECORD} -o game.gdr")).code, 0);
    assert_eq!(
        folder.run("replay game.gdr").out,
        folder.run("play connect4 --agents greedy,gated --seed 15").out
    );
    let part = folder.run("replay game.gdr --from 5 --to 6").out;
    assert!(
        part.contains("\n5. X") && part.contains("\n6. O") && !part.contains("\n7. X"),
        "{part}"
    );
    assert_eq!(folder.run("replay game.gdr --from 99").code, 2);

    let info = folder.run("replay-info game.gdr --bytes --verify --reproduce");
    assert!(
        info.code == 0 && info.out.contains("verified") && info.out.contains("reproduced"),
        "{}",
        info.err
    );
    let parts = info.out.lines().skip_while(|line| !line.starts_with("part")).skip(1);
    let sizes = Vec::from_iter(
        parts.map_while(|line| line.split_whitespace().nth(1)?.parse::<usize>().ok()),
    );
    assert!(sizes.len() > 10 && sizes.is_sorted_by(|a, b| a >= b), "{}", info.out);
}

#[test]
fn a_replay_is_audited_as_its_game_is() {
    let folder = Folder::new();
    folder.run("record tictactoe --agents random,gated --seed 3 -o game.gdr");
    assert_eq!(
        folder.json("audit game.gdr --seat 1"),
        folder.json("audit tictactoe --agents random,gated --seed 3 --seat 1")
    );
}

#[test]
fn a_record_goes_into_a_replay_and_out_again() {
    let folder = Folder::new();
    folder.write("game.sgf", "(;SZ[5];B[cc];W[bb];B[])");
    assert_eq!(folder.run("export game.sgf -o game.GDR").code, 0);
    assert_eq!(folder.run("replay-info game.GDR --verify --reproduce").code, 0);
    assert!(folder.run("export game.GDR").out.contains(";B[cc];W[bb];B[])"));
}

#[test]
fn a_failed_recording_writes_nothing_and_only_a_recording_is_overwritten() {
    let folder = Folder::new();
    for (line, code) in [
        ("--agents you,random -o a.gdr", 2),
        ("--you -o a.gdr", 2),
        ("--keyframe-interval 0 -o a.gdr", 2),
        ("-o no/a.gdr", 1),
    ] {
        assert_eq!(folder.run(&format!("record tictactoe {line}")).code, code, "{line}");
    }
    assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 0);
    folder.write("notes.txt", "mine");
    assert!(folder.run("record tictactoe -o notes.txt").err.contains("it exists"));
    assert_eq!(folder.read("notes.txt"), "mine");
    assert_eq!([(); 2].map(|()| folder.run("record tictactoe -o a.gdr").code), [0, 0]);
}

#[test]
fn a_failed_check_exits_with_1_and_a_files_text_stays_text() {
    use std::io::{Read, Write};
    let (folder, mut text) = (Folder::new(), String::new());
    folder.run(&format!("{RECORD} -o game.gdr"));
    let file = std::fs::read(folder.path("game.gdr")).unwrap();
    flate2::read::GzDecoder::new(&*file).read_to_string(&mut text).unwrap();
    let write_edited = |from: &str, to: &str| {
        let mut out = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
        out.write_all(text.replace(from, to).as_bytes()).unwrap();
        folder.write("edited.gdr", out.finish().unwrap());
    };
    write_edited(r#""seed":15,"size""#, r#""seed":16,"size""#);
    assert_eq!(
        ["--verify", "--reproduce"]
            .map(|check| folder.run(&format!("replay-info edited.gdr {check}")).code),
        [0, 1]
    );
    write_edited("greedy", "\\u001b]0;title\\u0007");
    assert_eq!(
        ["--verify", "--reproduce"]
            .map(|check| folder.run(&format!("replay-info edited.gdr {check}")).code),
        [1, 1]
    );
    for line in ["replay edited.gdr", "replay-info edited.gdr --bytes"] {
        let shown = super::finish(
            super::command(line).current_dir(folder.path("")).env("CLICOLOR_FORCE", "1"),
            "",
        )
        .out;
        assert!(shown.contains("]0;title") && !shown.contains("\u{1b}]"), "{line}");
    }
    folder.write("cut.gdr", &file[..file.len() / 2]);
    let cut = folder.run("replay-info cut.gdr");
    assert!(cut.code == 1 && cut.err.contains("cut short"), "{}", cut.err);
}

//! The tabletop, from a package file.

use crate::Folder;

const PACKAGE: &str = "role: part
type: card
id: [sun, moon]
---
role: surface
id: main
layout:
  - {route: /mine, owner: 0}
  - {route: /yours, owner: 1}
---
role: setup
id: standard
place: [{path: /mine, part: sun}, {path: /yours, part: moon}]
";

#[test]
fn play_reads_the_file_and_draws_only_the_players_own_hand() {
    let folder = Folder::new();
    folder.write("sky.yaml", format!("\u{feff}{}", PACKAGE.replace('\n', "\r\n")));
    let run = folder.run("play tabletop --package sky.yaml --you");
    assert!(run.out.contains("/mine   0:sun\n  /yours  0:?card\n"), "{}{}", run.out, run.err);
    assert!(!run.out.contains("moon"));
}

#[test]
fn a_replay_needs_no_package_file() {
    let folder = Folder::new();
    folder.write("sky.yaml", PACKAGE);
    assert_eq!(folder.run("record tabletop --package sky.yaml -o sky.gdr").code, 0);
    std::fs::remove_file(folder.path("sky.yaml")).unwrap();
    assert_eq!(folder.run("replay-info sky.gdr --reproduce").code, 0);
}

#[test]
fn a_missing_file_or_a_mistake_is_named() {
    let folder = Folder::new();
    folder.write("bad.yaml", PACKAGE.replace("owner: 1", "owner: 9"));
    for (file, cause) in
        [("bad.yaml", "line 9, key \"owner\""), ("lost.yaml", "cannot read \"lost.yaml\"")]
    {
        let run = folder.run(&format!("play tabletop --package {file}"));
        assert!(run.code == 2 && run.err.contains(cause), "{}", run.err);
    }
}

//! The command line that opens a position of a game.

use crate::engine::games::REGISTRY;
use crate::engine::session::Session;
use crate::engine::setup;
use crate::protocol::SessionSpec;

/// A `play` command that seats the user where the move at `index` was played.
pub fn command(spec: &SessionSpec, session: &dyn Session, index: usize) -> String {
    let def = setup::find(REGISTRY, &spec.game).expect("the spec has been opened");
    let mut words = ["grounded-decision", "play", def.name].map(String::from).to_vec();
    let mut flag = |name: &str, value: Option<String>| match value {
        Some(value) if value.starts_with('-') => words.push(format!("--{name}={value}")),
        Some(value) if !value.is_empty() => words.extend([format!("--{name}"), value]),
        _ => {}
    };
    flag("size", spec.size.clone());
    flag("players", spec.players.map(|count| count.to_string()));
    flag("until-length", spec.until_length.map(|length| length.to_string()));
    for rule in def.rules.iter().map(|rule| rule.info()) {
        let off = || rule.zero_is_off.then(|| "0".to_owned());
        flag(
            &rule.flag,
            spec.rules
                .get(&*rule.name)
                .and_then(|value| value.as_ref().map(ToString::to_string).or_else(off)),
        );
    }
    flag("you-play", Some(session.info().seats[session.played(index).seat].player.to_string()));
    // A position's text leaves out what is hidden, so a game with chance is played again instead.
    if def.worlds.is_empty() {
        flag("position", Some(session.position(index)));
    } else {
        flag("world", spec.world.clone());
        flag("seed", Some(spec.seed.to_string()));
        flag("salt", spec.salt.clone());
        flag("position", spec.position.clone());
        words.extend(
            (index > 0)
                .then(|| "--moves".to_owned())
                .into_iter()
                .chain(session.moves().into_iter().take(index)),
        );
    }
    shlex::Quoter::new()
        .allow_nul(true)
        .join(words.iter().map(String::as_str))
        .expect("all text is allowed")
}

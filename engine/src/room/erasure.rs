//! Taking a player's name and words out of a room, and out of its log.

use super::history::History;
use super::{Event, Founding, Room};
use crate::protocol::{Error, Player};

/// What a player is called once their name is erased.
pub const ERASED_NAME: &str = "Erased";

fn unname<'p>(players: impl IntoIterator<Item = &'p mut Player>, id: &str) {
    for player in players.into_iter().filter(|player| player.id == id) {
        player.name = ERASED_NAME.into();
    }
}

fn erase_from_founding(founding: &mut Founding, id: &str) {
    founding.options.title.take_if(|_| founding.creator.id == id);
    unname(founding.players.iter_mut().flatten().chain([&mut founding.creator]), id);
}

impl Room {
    pub(super) fn erase(&mut self, id: &str) -> Result<(), Error> {
        erase_from_founding(&mut self.founding, id);
        unname(self.chairs.iter_mut().flat_map(|chair| &mut chair.player), id);
        self.chat.iter_mut().for_each(|lines| lines.retain(|line| line.player.id != id));
        let mut history = History::default();
        for seq in 0..self.history.len() {
            let (at, mut event) = self.history.event(seq)?;
            match &mut event {
                Event::Founded(founding) => erase_from_founding(founding, id),
                Event::Seated { player, .. } => unname([player], id),
                Event::Said { player, text } if player.id == id => {
                    text.clear();
                    unname([player], id);
                }
                _ => {}
            }
            history.push(at, &event);
            self.change
                .rewritten
                .extend((history.entry(seq) != self.history.entry(seq)).then_some(seq));
        }
        self.history = history;
        Ok(())
    }
}

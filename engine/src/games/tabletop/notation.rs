//! Moves and positions as text.
//!
//! A position is the seat to move and then each stack that is not empty, bottom first:
//! `0 /draw=?card:back,?card:back /hand/0=AS,7H`. A hidden piece is `?` and its type.

use super::Tabletop;
use super::fit::{Refusal, refuse};
use super::operation::Operation;
use super::position::Position;
use super::sight::View;
use super::words::{self, FACINGS};
use crate::game::Notation;
use crate::prose::word;
use crate::protocol::table::Facing;
use crate::protocol::{Text, quoted};

impl Notation for Tabletop {
    fn notation(&self, named: &Operation) -> Text {
        named.to_string().into()
    }

    fn parse_move(&self, _: &View, text: &str) -> Result<Operation, String> {
        Operation::parse(text)
    }

    /// Everyone reads this, so it adds nothing from the mover's view.
    fn describe(&self, _: &View, named: &Operation) -> Text {
        self.notation(named)
    }

    fn why_illegal(&self, view: &View, illegal: &Operation) -> String {
        self.judge(&view.position, illegal).err().map(|refusal| refusal.problem).unwrap_or_default()
    }

    fn illegal_reason(&self, view: &View, illegal: &Operation) -> &'static str {
        self.judge(&view.position, illegal).err().map_or("illegal_move", |refusal| refusal.reason)
    }

    fn position(&self, View { position, .. }: &View) -> String {
        let mut text = position.mover.to_string();
        for (number, place) in self.layout.places.iter().enumerate() {
            for (index, &piece) in position.stack(number).iter().enumerate() {
                text.extend(if index == 0 { [" ", &place.path, "="] } else { ["", "", ","] });
                let part = self.part(piece);
                text.extend(if piece.is_hidden { ["?", &part.kind] } else { ["", &part.id] });
                if piece.facing != Facing::Face {
                    text.extend([":", word(&FACINGS, piece.facing)]);
                }
            }
        }
        text
    }

    fn parse_position(&self, text: &str) -> Result<Position, String> {
        self.read_position(text).map_err(|refusal| refusal.problem)
    }
}

fn unreadable<T>(problem: impl std::fmt::Display) -> Result<T, Refusal> {
    refuse("bad_position", problem)
}

impl Tabletop {
    fn read_position(&self, text: &str) -> Result<Position, Refusal> {
        let (places, start) = (&self.layout.places, &self.layout.start);
        let mut fields = text.split_whitespace();
        let Some(mover) =
            fields.next().and_then(|seat| seat.parse().ok()).filter(|&seat| seat < self.seats)
        else {
            return unreadable(format_args!(
                "it starts with the seat to move, from 0 to {}",
                self.seats - 1
            ));
        };
        let mut unplaced = vec![0_usize; self.layout.parts.list.len()];
        start.pieces.iter().for_each(|&piece| unplaced[piece.part()] += 1);
        let mut stacks = vec![Vec::new(); places.len()];
        for field in fields {
            let Some((path, pieces)) = field.split_once('=') else {
                return unreadable(format_args!("{} is not PATH=PIECE,PIECE", quoted(field)));
            };
            let place = self.place_at(&path.to_lowercase())?;
            for piece in pieces.split(',') {
                let (part, facing) = self.read_piece(place, piece)?;
                let Some(left) = unplaced[part].checked_sub(1) else {
                    return unreadable(format_args!(
                        "the setup has no more of {}",
                        self.layout.parts.list[part].id
                    ));
                };
                unplaced[part] = left;
                stacks[place].push((part, facing));
            }
        }
        if let Some(part) = unplaced.iter().position(|&left| left > 0) {
            return unreadable(format_args!(
                "the setup has more of {}",
                self.layout.parts.list[part].id
            ));
        }
        for (place, stack) in places.iter().zip(&stacks) {
            place.has_room_for(stack.len()).and(place.can_do_with(stack.len()))?;
        }
        let mut position = Position::new(stacks.iter().map(Vec::as_slice));
        position.mover = mover;
        Ok(position)
    }

    fn read_piece(&self, place: usize, text: &str) -> Result<(usize, Facing), Refusal> {
        let (parts, place) = (&self.layout.parts, &self.layout.places[place]);
        let (id, facing) = text.split_once(':').unwrap_or((text, "face"));
        let (Some(part), facing @ Some(_)) = (parts.with_id(id), words::named(&FACINGS, facing))
        else {
            return unreadable(format_args!(
                "{} is not a part's id, with :FACING unless that is face",
                quoted(text)
            ));
        };
        place.admits(parts, part)?;
        Ok((part, place.facing_for(&parts.list[part], facing, None)?))
    }
}

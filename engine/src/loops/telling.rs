//! Text, pictures and numbers: the wrapped game's own, and those of the move `loop <count>`.

use std::num::IntErrorKind;

use super::rules::{Looping, Move, View};
use super::{MOST_ITERATIONS, Refusal, Repeats, VERB};
use crate::game::{Change, Event, Notation, Observation, Picture, Progress, Tensor};
use crate::prose::counted;
use crate::protocol::table::Table;
use crate::protocol::{Board, Loop, Number, Overlay, Point, Scalars, Space, Text, TransitionStill};

impl<G: Repeats> Looping<G> {
    fn refusal(&self, view: &View<G::View>, count: usize) -> Refusal {
        self.admit(view, count).expect_err("the move is illegal")
    }
}

impl<G: Repeats> Notation for Looping<G> {
    fn notation(&self, named: &Self::Move) -> Text {
        match named {
            Move::Own(own) => self.game.notation(own),
            Move::Loop(count) => format!("{VERB} {count}").into(),
        }
    }

    fn parse_move(&self, view: &Self::View, text: &str) -> Result<Self::Move, String> {
        let (verb, count) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        if !verb.eq_ignore_ascii_case(VERB) {
            return self.game.parse_move(&view.own, text).map(Move::Own);
        }
        match count.trim_start().parse::<usize>() {
            Ok(count) => Ok(Move::Loop(count)),
            Err(error) if *error.kind() == IntErrorKind::PosOverflow => Ok(Move::Loop(usize::MAX)),
            Err(_) => Err(format!("loop takes a count from 0 to {MOST_ITERATIONS}")),
        }
    }

    fn describe(&self, view: &Self::View, named: &Self::Move) -> Text {
        named.own().map_or_else(|| self.notation(named), |own| self.game.describe(&view.own, own))
    }

    fn why_illegal(&self, view: &Self::View, illegal: &Self::Move) -> String {
        match illegal {
            Move::Loop(count) => self.refusal(view, *count).to_string(),
            _ if self.awaits_count(view) => {
                "nobody can leave this loop, so it needs a count".into()
            }
            Move::Own(own) => self.game.why_illegal(&view.own, own),
        }
    }

    fn illegal_reason(&self, view: &Self::View, illegal: &Self::Move) -> &'static str {
        match illegal {
            Move::Loop(count) => self.refusal(view, *count).reason(),
            _ if self.awaits_count(view) => "illegal_move",
            Move::Own(own) => self.game.illegal_reason(&view.own, own),
        }
    }

    fn position(&self, view: &Self::View) -> String {
        self.game.position(&view.own)
    }

    fn parse_position(&self, text: &str) -> Result<Self::State, String> {
        self.game.parse_position(text).map(|own| self.begin(own))
    }

    fn position_work(&self) -> u64 {
        self.game.position_work()
    }
}

/// The change in the wrapped game, unless the move was `loop`.
fn own_change<'a, G: Repeats>(change: &Change<'a, Looping<G>>) -> Option<Change<'a, G>> {
    let &Change { seat, before, played, after } = change;
    Some(Change { seat, before: &before.own, played: played.own()?, after: &after.own })
}

impl<G: Repeats> Picture for Looping<G> {
    fn board(&self, view: &Self::View) -> Board {
        self.game.board(&view.own)
    }

    fn table(&self, view: &Self::View) -> Option<Box<Table>> {
        self.game.table(&view.own)
    }

    fn repeat(&self, view: &Self::View) -> Option<Option<Loop>> {
        Some(view.repeat)
    }

    fn moves_near(&self, view: &Self::View, cell: Point, index: Option<usize>) -> Vec<Self::Move> {
        let near = self.game.moves_near(&view.own, cell, index).into_iter();
        near.filter(|_| !self.awaits_count(view)).map(Move::Own).collect()
    }

    fn cells(&self, view: &Self::View, named: &Self::Move) -> Vec<Point> {
        named.own().map(|own| self.game.cells(&view.own, own)).unwrap_or_default()
    }

    fn destination<'c>(&self, cells: &'c [Point]) -> &'c [Point] {
        self.game.destination(cells)
    }

    fn made_by(&self, view: &Self::View, listed: Self::Move, piece: Point) -> Self::Move {
        let Move::Own(own) = listed else { return listed };
        Move::Own(self.game.made_by(&view.own, own, piece))
    }

    fn target_overlay(&self, named: &Self::Move) -> Overlay {
        named.own().map_or(Overlay::TargetNear, |own| self.game.target_overlay(own))
    }

    fn mark_changes(&self, change: &Change<Self>, board: &mut Board) {
        if let Some(change) = own_change(change) {
            self.game.mark_changes(&change, board);
        }
    }

    fn stills(&self, change: &Change<Self>) -> Vec<TransitionStill> {
        own_change(change).map(|change| self.game.stills(&change)).unwrap_or_default()
    }

    fn event(&self, change: &Change<Self>) -> Option<Event> {
        let Move::Loop(count) = *change.played else {
            return self.game.event(&own_change(change)?);
        };
        let (player, iterations) = (self.game.players()[change.seat], counted(count, "iteration"));
        let text = format!("{player} ends the loop after {iterations}").into();
        Some(Event { text, size: 0, big: true })
    }

    fn stats(&self, view: &Self::View) -> Scalars {
        self.game.stats(&view.own)
    }

    fn progress_style(&self) -> Progress {
        self.game.progress_style()
    }

    fn progress(&self, view: &Self::View, seat: usize) -> Number {
        self.game.progress(&view.own, seat)
    }
}

/// Where loops end, `loop 0` is one more action, after the game's own.
impl<G: Repeats> Tensor for Looping<G> {
    fn space(&self) -> Option<Space> {
        let own = self.game.space()?;
        Some(Space { actions: own.actions + usize::from(self.ends), ..own })
    }

    fn observe(&self, view: &Self::View, seat: usize, into: &mut Observation) {
        self.game.observe(&view.own, seat, into);
    }

    fn action(&self, listed: &Self::Move) -> Option<usize> {
        listed.own().map_or_else(|| Some(self.game.space()?.actions), |own| self.game.action(own))
    }
}

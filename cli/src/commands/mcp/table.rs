//! One game that a model is playing, told in words.

use std::io::Write;

use anyhow::Context;

use crate::commands::audit;
use crate::engine::game::Inquiry;
use crate::engine::games::REGISTRY;
use crate::engine::session::{self, Session};
use crate::engine::worker::Worker;
use crate::protocol::{Effort, Limits, SessionInfo, SessionSpec};
use crate::saved::SavedGame;
use crate::terminal;

/// Of more moves than this in one answer, only the last are told.
const MOVES_TOLD: usize = 12;

pub struct Table {
    session: Box<dyn Session>,
    spec: SessionSpec,
    info: SessionInfo,
}

impl Table {
    pub fn open(spec: SessionSpec, worker: &mut Worker) -> anyhow::Result<Self> {
        let mut session = session::open(REGISTRY, &spec, &Limits::default(), worker)?;
        session.step(usize::MAX, worker)?;
        Ok(Self { info: session.info(), session, spec })
    }

    pub fn game(&self) -> &str {
        &self.info.game
    }

    pub fn introduce(
        &mut self,
        out: &mut Vec<u8>,
        handle: &str,
        lists_moves: bool,
        worker: &mut Worker,
    ) -> anyhow::Result<()> {
        writeln!(out, "Handle: {handle}\n{}", terminal::heading(&self.info))?;
        self.tell_since(0, out, lists_moves, worker)
    }

    pub fn play(
        &mut self,
        out: &mut Vec<u8>,
        notation: &str,
        lists_moves: bool,
        worker: &mut Worker,
    ) -> anyhow::Result<()> {
        let before = self.session.index();
        self.session.submit(notation, worker)?;
        let answered = self.session.step(usize::MAX, worker).map_err(Into::into);
        let told = answered.and_then(|()| self.tell_since(before, out, lists_moves, worker));
        told.inspect_err(|_| self.session.rewind(before))
    }

    fn tell_since(
        &mut self,
        index: usize,
        out: &mut Vec<u8>,
        lists_moves: bool,
        worker: &mut Worker,
    ) -> anyhow::Result<()> {
        let last = self.session.index();
        for index in index.max(last.saturating_sub(MOVES_TOLD)) + 1..=last {
            let lines = terminal::commentary(&self.session.frame(index, worker)?);
            lines.iter().try_for_each(|line| writeln!(out, "{line}"))?;
        }
        self.show(out, lists_moves, worker)
    }

    pub fn show(
        &mut self,
        out: &mut Vec<u8>,
        lists_moves: bool,
        worker: &mut Worker,
    ) -> anyhow::Result<()> {
        let index = self.session.index();
        let frame = self.session.frame(index, worker)?;
        let picture = terminal::board_and_panel(&frame, &self.info, terminal::Space::ENDLESS);
        writeln!(out, "\n{}\n", picture.join("\n"))?;
        terminal::legend(&frame, &self.info).iter().try_for_each(|line| writeln!(out, "{line}"))?;
        writeln!(out, "Position: {}", self.session.position(index))?;
        match frame.to_move {
            Some(seat) => writeln!(out, "You are to move, as {}.", self.info.seats[seat].player)?,
            None => writeln!(out, "The game is over: {}.", frame.outcome.reason)?,
        }
        if lists_moves && frame.to_move.is_some() {
            writeln!(out, "{}", terminal::legal_moves(&frame, usize::MAX))?;
        }
        Ok(())
    }

    pub fn analyse(
        &self,
        out: &mut Vec<u8>,
        effort: Effort,
        worker: &mut Worker,
    ) -> anyhow::Result<()> {
        let (inquiry, mut best) = (Inquiry { effort, moves: true }, None);
        let report = &mut |better| best = Some(better);
        let finished = self.session.analyse(self.session.index(), inquiry, worker, report);
        // What was known when time ran out still helps.
        finished.or_else(|stop| best.as_ref().map(drop).ok_or(stop))?;
        Ok(terminal::write_analysis(out, &best.context("the game is over; audit it instead")?)?)
    }

    pub fn audit(&self, out: &mut Vec<u8>, worker: &mut Worker) -> anyhow::Result<()> {
        let seat = self.info.seats.iter().position(|seat| seat.human).unwrap_or_default();
        let game = SavedGame {
            spec: SessionSpec { moves: self.session.moves(), ..self.spec.clone() },
            agents: self.info.seats.iter().map(|seat| seat.agent.clone()).collect(),
            ..SavedGame::default()
        };
        let report = audit::judge(&game, seat, None, worker)?;
        Ok(terminal::write_audit(out, &report.reply, &report.commands)?)
    }
}

//! Puts a session into words and pictures: its info, frames, turns and selections.

use super::Failure;
use super::panel::{Chronicle, EVENT_ROWS};
use super::seated::Seated;
use crate::catalogue;
use crate::game::{Change, Game, Next, Progress, Thought};
use crate::gate;
use crate::level::Level;
use crate::log::{Cursor, Decision, Source};
use crate::protocol::{
    ArrowRole, Error, Frame, LegalMove, Mark, MoveArrow, MoveDecision, Outcome, Overlay,
    PanelSlots, PieceSelection, Point, Regime, Scalars, SeatInfo, SessionInfo, Text, Turn,
};
use crate::setup::Seat;
use crate::worker::{Interrupted, Worker};
use crate::world::World;

impl<G: Game> Seated<G> {
    pub(super) fn session_info(&self) -> SessionInfo {
        let (game, setup) = (self.game(), &self.setup);
        let seat_info = |(seat, occupant): (usize, &Seat)| SeatInfo {
            seat,
            player: game.players()[seat].into(),
            agent: occupant.name(),
            human: occupant.is_person(),
            guarded: occupant.is_person() && occupant.is_gated(),
            regime: occupant.regime(),
        };
        let sparkline = matches!(game.progress_style(), Progress::Sparkline { .. });
        let stats = game.stats(&game.view(&self.log.head().state, None));
        let checks = catalogue::checks(setup.def).map(|check| check.name);
        SessionInfo {
            game: setup.def.name.into(),
            title: setup.def.title.into(),
            seed: setup.seed,
            seats: setup.seats.iter().enumerate().map(seat_info).collect(),
            world: self.log.world().map(|world| world.mix.name()),
            panel: PanelSlots {
                checks: checks.filter(|check| game.runs(check)).collect(),
                note_rows: 1,
                stats_keys: stats.iter().map(|(name, _)| name.clone()).collect(),
                standing_rows: if sparkline { 0 } else { setup.seats.len() },
                event_rows: EVENT_ROWS,
                sparkline,
                gated: setup.seats.iter().any(|seat| seat.is_gated()),
            },
            max_steps: Some(setup.max_steps),
            controls: game.controls(),
            space: None,
        }
    }

    pub(super) fn outcome_of(&self, at: &Cursor<G::State>) -> Outcome {
        let game = self.game();
        let scores = game.scores(&game.view(&at.state, self.viewer(at)));
        let mut outcome = Outcome { scores, ..Outcome::default() };
        if game.next(&at.state) == Next::Over {
            let ending = game.ending(&at.state);
            outcome.finished = true;
            (outcome.winner, outcome.reason) = (ending.winner, ending.reason);
            outcome.placings = ending.placings;
        } else if self.to_move(at).is_none() {
            outcome.cut_off = true;
            outcome.reason = format!("cut off at move {}", at.index()).into();
        }
        outcome
    }

    pub(super) fn turn_at(
        &self,
        at: &Cursor<G::State>,
        legal: &[G::Move],
        worker: &mut Worker,
    ) -> Result<Turn, Interrupted> {
        worker.spend(legal.len() as u64)?;
        let game = self.game();
        let view = game.view(&at.state, self.viewer(at));
        let decision = self.log.decision_into(at.index());
        let to_move = self.to_move(at);
        Ok(Turn {
            index: at.index(),
            to_move,
            played: decision.map(|decision| game.notation(&decision.played)),
            verdict: decision.and_then(Decision::verdict),
            position: game.position(&view),
            legal: legal.iter().map(|legal| game.notation(legal)).collect(),
            scores: game.scores(&view),
            outcome: to_move.is_none().then(|| self.outcome_of(at)),
            ..Turn::default()
        })
    }

    pub(super) fn frame_at(
        &self,
        chronicle: &Chronicle<G>,
        worker: &mut Worker,
    ) -> Result<Frame, Interrupted> {
        let (game, now) = (self.game(), &chronicle.now);
        let view = game.view(&now.state, self.viewer(now));
        let legal_moves = match self.viewer_to_move(now) {
            Some(seat) => self.offered(seat, &view, &game.move_list(&view), worker)?,
            None => Vec::new(),
        };
        let mut frame = Frame {
            index: now.index(),
            to_move: self.to_move(now),
            awaiting_input: self.person_to_move(now).is_some(),
            decision: None,
            board: game.board(&view),
            transition: Vec::new(),
            move_cells: Vec::new(),
            proposal_cells: Vec::new(),
            event: chronicle.event(),
            panel: chronicle.panel(game, &view),
            outcome: self.outcome_of(now),
            legal_moves,
            assumption: self.assumption(),
            arrows: Vec::new(),
            table: game.table(&view),
            repeat: game.repeat(&view),
        };
        if let Some(decision) = self.log.decision_into(now.index()) {
            let (seat, before) = (chronicle.before.mover(game), &chronicle.before.state);
            // A move is named as its player saw it, and drawn as the viewer did.
            let known = &game.view(before, Some(seat));
            frame.decision = Some(match self.recalled.get(&now.index()) {
                Some(recalled) => MoveDecision::clone(recalled),
                None => told(game, seat, self.setup.seats[seat], known, decision),
            });
            frame.move_cells = game.cells(known, &decision.played);
            let rejected = decision.overridden().map(|rejected| game.cells(known, rejected));
            let (before, played) = (&game.view(before, self.viewer(now)), &decision.played);
            self.draw_move(
                &mut frame,
                &Change::<G> { seat, before, played, after: &view },
                rejected,
            );
        }
        Ok(frame)
    }

    /// These legal moves, as the person in `seat` is offered them.
    fn offered(
        &self,
        seat: usize,
        view: &G::View,
        moves: &[G::Move],
        worker: &mut Worker,
    ) -> Result<Vec<LegalMove>, Interrupted> {
        let game = self.game();
        let guarded = self.setup.seats[seat].is_gated();
        let certified = guarded
            .then(|| gate::certify(game, view, moves, Level::DEFAULT, worker))
            .transpose()?;
        let offer = |(place, legal)| LegalMove {
            notation: game.notation(legal),
            description: game.describe(view, legal),
            cells: game.cells(view, legal),
            certified: certified.as_ref().map(|certified: &Vec<bool>| certified[place]),
        };
        Ok(moves.iter().enumerate().map(offer).collect())
    }

    /// Adds the move's overlays, arrows and stills. `rejected` has the cells of a replaced proposal.
    fn draw_move(&self, frame: &mut Frame, change: &Change<G>, rejected: Option<Vec<Point>>) {
        let (game, is_override) = (self.game(), rejected.is_some());
        frame.proposal_cells = rejected.unwrap_or_default();
        frame.transition = game.stills(change);

        // A cell keeps its first overlay, so the most telling ones go first.
        let board = &mut frame.board;
        if is_override {
            let chosen = game.destination(&frame.move_cells);
            chosen.iter().for_each(|&cell| board.mark(cell, Overlay::Chosen));
        }
        let refused = game.destination(&frame.proposal_cells);
        refused.iter().for_each(|&cell| board.mark(cell, Overlay::Rejected));
        frame.move_cells.iter().for_each(|&cell| board.mark(cell, Overlay::LastMove));
        game.mark_changes(change, board);

        let routes =
            [(ArrowRole::Played, &frame.move_cells), (ArrowRole::Proposed, &frame.proposal_cells)];
        if routes.iter().any(|(_, cells)| cells.len() >= 2) {
            let before = game.board(change.before);
            let arrows = routes.map(|(role, cells)| MoveArrow {
                role,
                seat: change.seat,
                cells: cells.clone(),
            });
            frame.arrows =
                arrows.into_iter().filter(|arrow| arrow.fits(|cell| before.cell(cell))).collect();
        }
    }

    fn assumption(&self) -> Text {
        let bets = self.setup.seats.iter().any(|seat| seat.regime() == Some(Regime::Expected));
        let hostile = self.log.world().filter(|world| bets && !world.mix.is_random());
        let warn = |world: &World| {
            format!(
                "An agent plays the odds, but the world {} does not keep to them.",
                world.mix.name()
            )
        };
        hostile.map(warn).unwrap_or_default().into()
    }

    pub(super) fn selection(
        &self,
        piece: Point,
        index: Option<usize>,
        worker: &mut Worker,
    ) -> Result<PieceSelection, Failure> {
        let (game, seat) = (self.game(), self.awaited_person()?);
        if self.viewer_to_move(self.log.head()).is_none() {
            let message = format!("only {} may pick a piece now", game.players()[seat]);
            return Err(Error::session("not_your_turn", message).into());
        }
        let view = game.view(&self.log.head().state, Some(seat));
        let mut overlays = vec![Mark::new(piece, Overlay::Selected)];
        let listed = game.moves_near(&view, piece, index).into_iter();
        let mut moves: Vec<_> = listed.map(|listed| game.made_by(&view, listed, piece)).collect();
        moves.retain(|legal| match *game.cells(&view, legal) {
            [origin, .., target] if origin == piece => {
                if overlays.iter().all(|mark| mark.point() != target) {
                    overlays.push(Mark::new(target, game.target_overlay(legal)));
                }
                true
            }
            _ => false,
        });
        if moves.is_empty() {
            let Point { row, column } = piece;
            let message = format!(
                "no move takes a piece from the cell at row {row}, column {column} to another"
            );
            return Err(Error::session("no_moves", message).at("cell").into());
        }
        let moves = self.offered(seat, &view, &moves, worker)?;
        Ok(PieceSelection {
            piece,
            overlays,
            hint: "Choose a marked cell to move to.".into(),
            moves,
        })
    }
}

/// A decision in words. `view` is the one that it was made in.
pub(super) fn told<G: Game>(
    game: &G,
    seat: usize,
    occupant: Seat,
    view: &G::View,
    decision: &Decision<G>,
) -> MoveDecision {
    let ruling = decision.ruling.as_ref();
    let (notes, metrics) = match &decision.source {
        Source::Spec => (vec!["given in the spec".into()], Scalars::default()),
        Source::Seat => Default::default(),
        Source::Search(thought) => (vec![thought.note()], thought.metrics()),
    };
    MoveDecision {
        seat,
        player: game.players()[seat].into(),
        agent: occupant.name(),
        played: game.describe(view, &decision.played),
        notation: game.notation(&decision.played),
        proposal: ruling.map(|ruling| game.describe(view, &ruling.proposal)),
        verdict: decision.verdict(),
        checks: ruling.map(|ruling| ruling.checks(game, view)).unwrap_or_default(),
        notes,
        metrics,
        regime: occupant.regime(),
        lapse: ruling.map(|ruling| ruling.lapse(game, view)).unwrap_or_default(),
    }
}

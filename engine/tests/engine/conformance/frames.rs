//! The rules that hold for every frame of every game.

use grounded_decision_protocol::{
    ArrowRole, Board, CellKind, Counters, Frame, MoveDecision, Overlay, Point, SessionInfo, Verdict,
};

pub fn check(session: &SessionInfo, frames: &[Frame]) {
    let mut counters = Counters::default();
    for (index, frame) in frames.iter().enumerate() {
        assert_eq!((frame.index, frame.decision.is_some()), (index, index > 0));
        if let Some(decision) = &frame.decision {
            check_decision(session, decision, frame);
            check_arrows(frame, decision, &frames[index - 1]);
            counters.moves += 1;
            *match &decision.proposal {
                None => &mut counters.ungated,
                Some(proposal) if *proposal == decision.played => &mut counters.acts,
                Some(_) => &mut counters.overrides,
            } += 1;
        }
        assert_eq!(frame.panel.counters, counters);
        check_turn(session, frame);
        check_panel(session, frame);
        check_board(&frame.board);
        frame.transition.iter().for_each(|still| check_board(&still.board));
        let cells = frame.legal_moves.iter().flat_map(|legal| &legal.cells);
        assert!(
            cells
                .chain(&frame.move_cells)
                .chain(&frame.proposal_cells)
                .all(|&cell| frame.board.cell(cell).is_some())
        );
    }
}

fn check_turn(session: &SessionInfo, frame: &Frame) {
    let (outcome, seat) = (&frame.outcome, frame.to_move.map(|seat| &session.seats[seat]));
    assert_eq!(seat.is_none(), outcome.finished || outcome.cut_off);
    assert_eq!(seat.is_some(), outcome.reason.is_empty());
    assert_eq!(outcome.cut_off, !outcome.finished && Some(frame.index) == session.max_steps);
    assert_eq!(frame.awaiting_input, seat.is_some_and(|seat| seat.human));
    assert_eq!(frame.awaiting_input, !frame.legal_moves.is_empty());
    assert!(
        [outcome.scores.len(), outcome.placings.len()]
            .iter()
            .all(|count| [0, session.seats.len()].contains(count))
    );
    for (place, legal) in frame.legal_moves.iter().enumerate() {
        assert_eq!(legal.certified.is_some(), seat.unwrap().guarded);
        assert!(frame.legal_moves[..place].iter().all(|other| other.notation != legal.notation));
    }
}

fn check_decision(session: &SessionInfo, decision: &MoveDecision, frame: &Frame) {
    let seat = &session.seats[decision.seat];
    assert_eq!(
        (&decision.player, &decision.agent, decision.regime),
        (&seat.player, &seat.agent, seat.regime)
    );
    assert!(decision.notes.len() <= session.panel.note_rows);
    assert!(
        decision
            .checks
            .iter()
            .map(|check| &check.name)
            .eq(&session.panel.checks[..decision.checks.len()])
    );
    assert!(decision.checks.iter().all(|check| !check.explanation.is_empty()));
    assert_eq!(decision.lapse.is_empty(), decision.verdict != Some(Verdict::Abstain));

    let passed = decision.checks.iter().all(|check| check.passed);
    let replaced = decision.proposal.as_ref().is_some_and(|proposal| *proposal != decision.played);
    match decision.verdict {
        None => assert!(decision.checks.is_empty() && decision.proposal.is_none()),
        Some(Verdict::Act) => {
            assert!(passed && !replaced && decision.checks.len() == session.panel.checks.len())
        }
        Some(Verdict::Degrade) => assert!(!passed && replaced),
        Some(Verdict::Abstain) => assert!(!passed),
    }
    assert!(
        decision.verdict.is_none() || (session.panel.gated && decision.checks[0].name == "legal")
    );
    let shows_refusal = frame
        .board
        .overlays
        .iter()
        .any(|mark| matches!(mark.overlay, Overlay::Rejected | Overlay::Chosen));
    assert!(replaced || (frame.proposal_cells.is_empty() && !shows_refusal));
}

/// Stated here from the protocol's words, apart from the code that the engine uses.
fn check_arrows(frame: &Frame, decision: &MoveDecision, previous: &Frame) {
    assert_eq!(previous.to_move, Some(decision.seat));
    let name =
        |cell: &Point| serde_json::to_value(previous.board.cells[cell.row][cell.column]).unwrap();
    let obeys = |cells: &[Point]| {
        cells.len() >= 2
            && ["piece", "king"]
                .iter()
                .any(|kind| name(&cells[0]) == format!("{kind}_{}", decision.seat))
            && cells[1..].iter().all(|cell| name(cell) == "empty" || name(cell) == "dark")
    };
    let routes =
        [(ArrowRole::Played, &frame.move_cells), (ArrowRole::Proposed, &frame.proposal_cells)];
    let expected = routes
        .into_iter()
        .filter(|(_, cells)| obeys(cells))
        .map(|(role, cells)| (role, decision.seat, cells));
    assert!(frame.arrows.iter().map(|arrow| (arrow.role, arrow.seat, &arrow.cells)).eq(expected));
}

fn check_panel(session: &SessionInfo, frame: &Frame) {
    let (slots, panel) = (&session.panel, &frame.panel);
    assert!(panel.standings.len() <= slots.standing_rows && panel.events.len() <= slots.event_rows);
    assert_eq!(panel.sparkline.is_some(), slots.sparkline);
    assert!(slots.stats_keys.iter().all(|key| panel.stats.as_ref().unwrap().get(key).is_some()));
    assert!(panel.events.is_sorted_by(|newer, older| newer.number > older.number));
    assert_eq!(
        frame.event.as_ref(),
        panel.events.first().filter(|event| event.number == frame.index)
    );
    for row in &panel.standings {
        assert!(
            (0.0..=row.maximum.get()).contains(&row.value.get())
                && row.history.last() == Some(&row.value)
        );
    }
}

fn check_board(board: &Board) {
    assert!(
        board.cells.len() == board.rows && board.cells.iter().all(|row| row.len() == board.columns)
    );
    assert!(
        [0, board.rows].contains(&board.row_labels.len())
            && [0, board.columns].contains(&board.column_labels.len())
    );
    assert!(board.overlays.is_sorted_by(|a, b| a.point() < b.point()));
    assert!(
        board
            .overlays
            .iter()
            .all(|mark| board.cell(mark.point()).is_some_and(|kind| kind != CellKind::Void))
    );
    for label in &board.labels {
        assert!(board.cells[label.row][label.column].is_free() && label.text.chars().count() <= 2);
    }
}

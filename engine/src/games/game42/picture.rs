//! The board, the phases that derive from it, and the events.

use super::rules::{Action, Game42, Move, Rejection, Stage, State};
use super::slots::{AXES, SLOTS, STATIONS, Slot};
use crate::game::{Change, Event, Picture, Progress};
use crate::protocol::{Board, CellKind, CellNote, Number, Point, Scalars};

/// What a cell says at each [`Stage::step`].
const CAPTIONS: [&str; 5] = ["", "prop", "work", "ok", "seal"];

fn heptad_phase(state: &State, axis: usize) -> &'static str {
    let [.., guide] = &state.stages[axis];
    match state.undone_before(Slot { axis, station: STATIONS.len() - 1 }) {
        _ if !state.ignited[axis] => "dormant",
        _ if guide.is_sealed() => "locked",
        None => "sealing",
        Some(Slot { station: 0, .. }) => "fishing",
        Some(_) => "building",
    }
}

fn board_phase(state: &State) -> &'static str {
    match state.sealed() {
        SLOTS => "sealed",
        _ if state.ignited.contains(&true) => "assembling",
        _ => "seeded",
    }
}

fn rejection_text((slot, rejection): (Slot, Rejection)) -> String {
    match rejection {
        Rejection::GuideTooEarly => format!("guide_too_early: {slot} waits for the other six"),
        Rejection::FillOrder(first) => format!("fill_order: {slot} waits for {first}"),
        Rejection::Integrity(fault) => format!("integrity: for {slot}, {fault}"),
    }
}

/// The move as the event that it is, with what came of it.
fn submitted_event(Change { before, played, after, .. }: &Change<Game42>) -> String {
    let slot = played.slot;
    let candidate = after[slot].candidate().map_or("", |did| did);
    match played.action {
        Action::Ignite => format!("ROOT_IGNITE {}", AXES[slot.axis]),
        Action::Propose(_) => format!("FISH_PROPOSE {slot} {candidate}"),
        Action::Start(_) => format!("TASK_START {slot} {candidate}"),
        Action::Verify(_) => match after.last_rejection.filter(|_| before[slot] == after[slot]) {
            Some(rejected) => format!("TASK_VERIFY rejected, {}", rejection_text(rejected)),
            None => format!("TASK_VERIFY {slot}"),
        },
        Action::Seal => format!("SLOT_SEAL {slot}"),
        Action::Abandon => format!("TASK_ABANDON {slot}"),
        Action::Withdraw => format!("PROPOSAL_WITHDRAW {slot}"),
    }
}

impl Picture for Game42 {
    fn board(&self, view: &State) -> Board {
        let mut board = Board::from_fn(AXES.len(), STATIONS.len(), |Point { row, column }| {
            match view.stages[row][column] {
                _ if !view.ignited[row] => CellKind::Covered,
                Stage::Empty => CellKind::Empty,
                _ => CellKind::Tile,
            }
        });
        let note = |slot: Slot| CellNote {
            row: slot.axis,
            column: slot.station,
            order: Some(Number::new((view[slot].step() - 1) as f64 / 3.0)),
            label: Some(CAPTIONS[view[slot].step()].into()),
            ..CellNote::default()
        };
        board.details = Slot::all().filter(|&slot| view[slot] != Stage::Empty).map(note).collect();
        board.row_labels = AXES.map(Into::into).into();
        board.column_labels = (1..=STATIONS.len()).map(|order| order.to_string().into()).collect();
        board
    }

    fn cells(&self, _: &State, named: &Move) -> Vec<Point> {
        vec![Point::new(named.slot.axis, named.slot.station)]
    }

    fn event(&self, change: &Change<Self>) -> Option<Event> {
        let axis = change.played.slot.axis;
        let [was, is] = [change.before, change.after].map(|state| heptad_phase(state, axis));
        let momentary = (change.played.action == Action::Ignite).then_some("ignited");
        let phases = momentary.into_iter().chain((was != is).then_some(is));

        let mut events = vec![submitted_event(change)];
        events.extend(phases.map(|phase| format!("HEPTAD_ADVANCE {} {phase}", AXES[axis])));
        events.extend(change.after.seal().map(|seal| format!("BOARD_SEAL {seal}")));
        let big = was != is && is == "locked";
        Some(Event { text: events.join("; ").into(), size: events.len() - 1, big })
    }

    fn stats(&self, view: &State) -> Scalars {
        let whole = Scalars::default().with("board", board_phase(view)).with("p", view.p());
        (0..AXES.len())
            .fold(whole, |stats, axis| stats.with(AXES[axis], heptad_phase(view, axis)))
            .with("last_rejection", view.last_rejection.map(rejection_text).unwrap_or_default())
            .with("seal", view.seal().unwrap_or_default())
    }

    fn progress_style(&self) -> Progress {
        Progress::Sparkline { label: "slots sealed" }
    }

    fn progress(&self, view: &State, _: usize) -> Number {
        (view.sealed() as u32).into()
    }
}

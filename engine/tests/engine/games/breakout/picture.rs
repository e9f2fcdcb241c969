//! The picture, read back as rectangles.

use grounded_decision_engine::game::Picture;
use grounded_decision_engine::worker::Worker;
use grounded_decision_protocol::{Board, CellKind, CellNote, Overlay};
use serde_json::json;

use super::model::{Field, Rect, Tick, overlap};
use super::rules::play_beside_model;
use super::{USUAL, open};

/// What the cells of one kind show, each in 256ths of a cell.
fn pieces(board: &Board, kind: CellKind) -> Vec<Rect> {
    let piece = |note: &CellNote| {
        let extent = note.extent.clone().unwrap_or([0, 0, 1, 1].map(Into::into).into());
        let corner = [note.column, note.row];
        std::array::from_fn(|edge| {
            (256.0 * (corner[edge % 2] as f64 + extent[edge].get())).round() as i32
        })
    };
    let notes = board.details.iter().filter(|note| board.cells[note.row][note.column] == kind);
    let pieces: Vec<_> = notes.map(piece).collect();
    assert_eq!(pieces.len(), board.cells.iter().flatten().filter(|&&cell| cell == kind).count());
    pieces
}

fn area(pieces: &[Rect]) -> i32 {
    pieces.iter().map(|piece| (piece[2] - piece[0]) * (piece[3] - piece[1])).sum()
}

#[test]
fn the_whole_ball_is_drawn_and_never_inside_a_brick_or_the_paddle() {
    let mut straddles = 0;
    play_beside_model(100, |game, model, tick, position| {
        let board = game.board(position);
        let [ball, paddle, bricks] =
            [CellKind::Ball, CellKind::Paddle, CellKind::Brick].map(|kind| pieces(&board, kind));
        assert_eq!(area(&ball), if model.lives == 0 { 0 } else { 128 * 128 });
        assert_eq!(area(&paddle), 256 * model.field.paddle_width * 128);
        let touches = |all: &[Rect], one: Rect| all.iter().any(|&other| overlap(one, other));
        assert!(model.bricks.iter().all(|&brick| touches(&bricks, brick)));
        assert!(bricks.iter().all(|&cell| touches(&model.bricks, cell)));
        assert!(!ball.iter().any(|&part| touches(&bricks, part) || touches(&paddle, part)));
        if tick == Tick::Returned {
            assert!(
                ball.iter().any(|part| touches(&paddle, [part[0], part[1], part[2], part[3] + 1]))
            );
        }
        straddles += usize::from(ball.len() == 4);
    });
    assert!(straddles > 100);
}

#[test]
fn brick_rows_run_through_the_gradient() {
    let frame = open(USUAL.spec(json!({}))).frame(0, &mut Worker::patient()).unwrap();
    let mut orders: Vec<_> =
        frame.board.details.iter().filter_map(|note| Some((note.row, note.order?.get()))).collect();
    orders.dedup();
    assert_eq!(orders, [(2, 0.0), (3, 0.25), (4, 0.5), (5, 0.75), (6, 1.0)]);
}

#[test]
fn what_a_tick_did_is_told_and_marked() {
    let field = Field { brick_rows: 1, ..USUAL };
    for (position, event, marked, stills) in [
        ("########## x 0 y 768 going up", "1 brick broken", &[(2, 0), (2, 1)][..], 0),
        ("#......... x 0 y 768 going up", "the wall is cleared", &[(2, 0), (2, 1)], 0),
        ("#.#.#..... y 4704 idle 9", "a brick crumbles", &[(2, 4), (2, 5)], 0),
        ("########## x 300 y 4704", "ball lost, 2 left", &[(19, 1)], 1),
    ] {
        let mut session = open(field.spec(json!({ "position": position, "moves": ["stay"] })));
        let frame = session.frame(1, &mut Worker::patient()).unwrap();
        let changed = frame.board.overlays.iter().filter(|mark| mark.overlay == Overlay::Changed);
        assert_eq!(changed.map(|mark| (mark.row, mark.column)).collect::<Vec<_>>(), marked);
        assert_eq!((&*frame.event.unwrap().text, frame.transition.len()), (event, stills));
    }
}

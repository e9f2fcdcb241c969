//! The tabletop, through sessions.

mod information;
mod operations;
mod packages;
mod properties;

use grounded_decision_engine::games::REGISTRY;
use grounded_decision_engine::session::{self, Failure, Session, Viewer};
use grounded_decision_engine::worker::Worker;
use grounded_decision_protocol::table::{Piece, Table};
use grounded_decision_protocol::{Error, Frame, Limits};
use serde_json::{Value, json};

/// Every kind of place and limit, with few pieces.
const WORKSHOP: &str = include_str!("workshop.yaml");

/// A session with a person in each of three seats.
struct Game(Box<dyn Session>);

fn refused(failure: Failure) -> Error {
    let Failure::Refused(error) = failure else { panic!("a patient worker was interrupted") };
    error
}

impl Game {
    fn try_open(package: &str, mut spec: Value) -> Result<Self, Error> {
        (spec["game"], spec["rules"]["package"]) = (json!("tabletop"), json!(package));
        (spec["players"], spec["agents"]) = (json!(3), json!(["you", "you", "you"]));
        let spec = serde_json::from_value(spec).unwrap();
        session::open(REGISTRY, &spec, &Limits::default(), &mut Worker::patient())
            .map(Self)
            .map_err(refused)
    }

    fn open(package: &str) -> Self {
        Self::try_open(package, json!({})).unwrap()
    }

    fn try_play(&mut self, text: &str) -> Result<(), Error> {
        self.0.submit(text, &mut Worker::patient()).map_err(refused)
    }

    /// Plays moves that have semicolons between them.
    #[track_caller]
    fn play(&mut self, moves: &str) -> &mut Self {
        for text in moves.split(';') {
            self.try_play(text).unwrap();
        }
        self
    }

    #[track_caller]
    fn reason(&mut self, text: &str) -> String {
        self.try_play(text).expect_err(text).reason.into()
    }

    fn frame(&mut self, viewer: Option<usize>) -> Frame {
        self.0.view_as(Viewer::Reader(viewer));
        self.0.frame(self.0.index(), &mut Worker::patient()).unwrap()
    }

    fn table(&mut self, viewer: Option<usize>) -> Table {
        *self.frame(viewer).table.unwrap()
    }

    fn stack(&mut self, viewer: Option<usize>, path: &str) -> Vec<Piece> {
        self.table(viewer).stacks.into_iter().find(|stack| stack.path == path).unwrap().pieces
    }

    /// A stack's ids, with `?` for a hidden piece.
    fn ids(&mut self, viewer: Option<usize>, path: &str) -> String {
        let id = |piece: Piece| piece.part.map_or("?".into(), |part| part.id);
        Vec::from_iter(self.stack(viewer, path).into_iter().map(id)).join(" ")
    }
}

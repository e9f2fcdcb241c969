//! Reading: each game's main line is replayed, so that a spec is given only for a legal game.
//!
//! A side that moves twice running gets a pass by the other in between. If play goes on after two
//! passes, those two are left out. If stones are added or cleared midway, the spec starts from the
//! board after the last such change, since no moves lead to it.

use std::collections::BTreeMap;

use super::super::board::Colour;
use super::super::grid::Grid;
use super::super::{DEF, Go, Move, Position};
use super::syntax::{Token, next_game, take_token, unescaped};
use super::{GAME_INFO, STRUCTURAL, implied_rules};
use crate::game::{Notation, Rules};
use crate::protocol::{ImportedGame, Point, Scalar, SessionSpec, quoted};
use crate::setup::PERSON;
use crate::worker::{Interrupted, Worker};

/// What one game's text says.
#[derive(Default)]
struct MainLine<'t> {
    /// Each property of the first node, or of the whole game, that has one value.
    header: BTreeMap<String, String>,
    nodes: usize,
    setup: Vec<Change<'t>>,
    moves: Vec<(Colour, &'t str)>,
    /// What `PL` has said since the last move.
    to_play: Option<&'t str>,
    /// What cut the line short.
    problem: Option<String>,
}

/// Stones that are added or cleared without a move.
struct Change<'t> {
    /// The moves before it.
    played: usize,
    colour: Colour,
    /// A point or a rectangle.
    points: &'t str,
}

/// Why a game gives no spec.
enum Stop {
    Problem(String),
    Interrupted,
}

impl From<String> for Stop {
    fn from(problem: String) -> Self {
        Self::Problem(problem)
    }
}

impl From<Interrupted> for Stop {
    fn from(_: Interrupted) -> Self {
        Self::Interrupted
    }
}

pub(super) fn has_more_than(
    mut text: &str,
    most: usize,
    worker: &mut Worker,
) -> Result<bool, Interrupted> {
    if text.bytes().filter(|&byte| byte == b')').count() < most {
        return Ok(false);
    }
    for _ in 0..most {
        let Some(game) = next_game(text) else { return Ok(false) };
        text = game;
        MainLine::take(&mut text, worker)?;
    }
    Ok(next_game(text).is_some())
}

pub(super) fn read(
    mut text: &str,
    worker: &mut Worker,
    found: &mut dyn FnMut(ImportedGame) -> Result<(), Interrupted>,
) -> Result<(), Interrupted> {
    while let Some(game) = next_game(text) {
        text = game;
        let mut line = MainLine::take(&mut text, worker)?;
        let (spec, problem) = match line.replay(worker) {
            Ok(spec) => (Some(spec), None),
            Err(Stop::Problem(problem)) => (None, Some(problem)),
            Err(Stop::Interrupted) => return Err(Interrupted),
        };
        line.header.retain(|name, _| !STRUCTURAL.contains(&name.as_str()));
        found(ImportedGame { spec, tags: line.header, problem })?;
    }
    Ok(())
}

impl<'t> MainLine<'t> {
    /// Takes one game off `text`, variations and all.
    fn take(text: &mut &'t str, worker: &mut Worker) -> Result<Self, Interrupted> {
        let (mut line, mut depth, mut is_main) = (Self::default(), 0_usize, true);
        let (mut name, mut values, mut previous) = (String::new(), 0, Token::Open);
        while let Some(token) = take_token(text) {
            worker.spend(1)?;
            let outcome = match (previous, token) {
                _ if !is_main => Ok(()),
                (Token::Name(_) | Token::Value(_), Token::Value(value)) => {
                    values += 1;
                    line.note(&name, value, values)
                }
                (_, Token::Stray(_) | Token::UnclosedValue | Token::Value(_)) => {
                    Err(token.misplaced())
                }
                (Token::Name(_), _) => Err(previous.misplaced()),
                (_, Token::Name(given)) => {
                    (name, values) = (given.replace(char::is_lowercase, ""), 0);
                    Ok(())
                }
                _ => Ok(()),
            };
            if let Err(problem) = outcome {
                (line.problem, is_main) = (Some(problem), false);
            }
            match token {
                Token::Node => line.nodes += 1,
                Token::Open => depth += 1,
                Token::Close if depth == 1 => return Ok(line),
                Token::Close => (depth, is_main) = (depth - 1, false),
                _ => {}
            }
            previous = token;
        }
        line.problem.get_or_insert_with(|| "the game has no closing )".into());
        Ok(line)
    }

    /// Takes in a property's value. `count` says which one it is, from 1.
    fn note(&mut self, name: &str, value: &'t str, count: usize) -> Result<(), String> {
        let change = |colour| Change { played: self.moves.len(), colour, points: value };
        let is_header = self.nodes == 1
            || GAME_INFO.contains(&name)
            || (self.moves.is_empty() && STRUCTURAL.contains(&name));
        match name {
            "B" | "W" if count > 1 => return Err(format!("{name} has more than one value")),
            "B" | "W" => {
                self.moves.push((if name == "B" { Colour::Black } else { Colour::White }, value));
                self.to_play = None;
            }
            "PL" => self.to_play = Some(value.trim()),
            "AB" | "AW" | "AE" if value.is_empty() => {}
            "AB" => self.setup.push(change(Colour::Black)),
            "AW" => self.setup.push(change(Colour::White)),
            "AE" => self.setup.push(change(Colour::Empty)),
            _ if name.is_empty() || !is_header => {}
            _ if count > 1 => _ = self.header.remove(name),
            _ => _ = self.header.entry(name.to_owned()).or_insert_with(|| unescaped(name, value)),
        }
        Ok(())
    }

    fn field(&self, name: &str) -> Option<&str> {
        self.header.get(name).map(|value| value.trim()).filter(|value| !value.is_empty())
    }

    /// The position once `changes` are made to `position`.
    fn rearranged(
        &self,
        game: &Go,
        position: &Position,
        changes: &[Change],
        worker: &mut Worker,
    ) -> Result<Position, Stop> {
        let grid = game.grid;
        let mut colours: Vec<_> = (0..grid.cells()).map(|at| position.board.colour(at)).collect();
        let played = changes.first().map_or(0, |change| change.played);
        let in_setup = |problem| format!("in the setup {}, {problem}", when(played));
        for &Change { colour, points, .. } in changes {
            worker.spend(4)?;
            let (from, to) = points.split_once(':').unwrap_or((points, points));
            let (from, to) = point(grid, from)
                .zip(point(grid, to))
                .ok_or_else(|| in_setup(off_board(points)))?;
            for row in from.row.min(to.row)..=from.row.max(to.row) {
                let [a, b] = [from, to].map(|end| grid.spot(Point::new(row, end.column)));
                colours[a.min(b)..=a.max(b)].fill(colour);
            }
        }
        let has_handicap = self.field("HA").and_then(|count| count.parse().ok()) > Some(1_u8);
        let mover = match (self.moves.get(played), self.to_play) {
            (Some(&(next, _)), _) => next,
            (_, Some("B" | "b" | "1")) => Colour::Black,
            (_, Some("W" | "w" | "2")) => Colour::White,
            _ if played > 0 => self.moves[played - 1].0.rival(),
            _ if has_handicap && !changes.is_empty() => Colour::White,
            _ => Colour::Black,
        };
        worker.spend(grid.area() as u64 / 2)?;
        Ok(game.set_up(grid.spots().map(|spot| (spot, colours[spot])), mover).map_err(in_setup)?)
    }

    fn settings(&self) -> Result<(SessionSpec, Go), String> {
        if let Some(kind) = self.field("GM").filter(|&kind| kind != "1") {
            return Err(format!("GM is {}, so the game is not Go", quoted(kind)));
        }
        let size = self.field("SZ").unwrap_or("19");
        let (width, height) = size.split_once(':').unwrap_or((size, size));
        let (ko, suicide) = implied_rules(self.field("RU").unwrap_or_default());
        let rules: [(&str, Scalar); 3] = [
            ("komi", self.field("KM").unwrap_or("0").replace(',', ".").into()),
            ("ko", ko.name().into()),
            ("suicide", suicide.into()),
        ];
        let spec = SessionSpec {
            game: DEF.name.into(),
            agents: vec![PERSON.into(); 2],
            size: Some(format!("{width}x{height}")),
            rules: rules.map(|(name, value)| (name.to_owned(), Some(value))).into(),
            ..SessionSpec::default()
        };
        Go::from_spec(&spec).map(|game| (spec, game)).map_err(|error| error.message)
    }

    fn replay(&self, worker: &mut Worker) -> Result<SessionSpec, Stop> {
        let (mut spec, game) = self.settings()?;
        let mut start = self.rearranged(&game, &game.start(), &[], worker)?;
        let (mut position, mut moves, mut passes) = (start.clone(), Vec::new(), 0);
        let mut setups = self.setup.chunk_by(|a, b| a.played == b.played).peekable();
        for index in 0..=self.moves.len() {
            if let Some(changes) = setups.next_if(|changes| changes[0].played == index) {
                start = self.rearranged(&game, &position, changes, worker)?;
                (position, moves, passes) = (start.clone(), Vec::new(), 0);
            }
            let Some(&(colour, value)) = self.moves.get(index) else { break };
            worker.spend(3)?;
            let number = index + 1;
            let played = read_move(game.grid, value)
                .ok_or_else(|| format!("move {number}: {}", off_board(value)))?;
            // Passes wait until it is known whether play goes on.
            if played == Move::PASS {
                passes += 1;
                continue;
            }
            passes = 0;
            let skipped = (colour != position.board.mover).then_some(Move::PASS);
            for played in skipped.into_iter().chain([played]) {
                if !game.is_legal(&position, &played) {
                    let why = game.why_illegal(&position, &played);
                    return Err(format!("move {number} is illegal: {why}").into());
                }
                game.play(&mut position, &played);
                moves.push(played);
            }
        }
        if let Some(problem) = &self.problem {
            return Err(format!("{}: {problem}", when(self.moves.len())).into());
        }
        moves.extend(std::iter::repeat_n(Move::PASS, passes.min(2)));
        spec.moves = moves.iter().map(|played| game.notation(played).into()).collect();
        spec.position =
            Some(game.position(&start)).filter(|at| *at != game.position(&game.start()));
        Ok(spec)
    }
}

fn when(played: usize) -> String {
    if played == 0 { "before move 1".into() } else { format!("after move {played}") }
}

fn off_board(value: &str) -> String {
    format!("{} is not on the board", quoted(value))
}

/// A column and a row, each a letter from `a` at the top left.
fn point(grid: Grid, value: &str) -> Option<Point> {
    let &[column, row] = value.trim().as_bytes() else { return None };
    let [column, row] = [column, row].map(|letter| usize::from(letter.wrapping_sub(b'a')));
    (column.max(row) < grid.side).then_some(Point::new(row, column))
}

/// `tt` is a pass on any board too small to have that point.
fn read_move(grid: Grid, value: &str) -> Option<Move> {
    let pass = matches!(value.trim(), "" | "tt").then_some(Move::PASS);
    point(grid, value).map(|point| Move::at(grid.spot(point))).or(pass)
}

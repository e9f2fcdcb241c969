//! Reads a file's games. Each is replayed, so its spec is sure to open.

use std::collections::BTreeMap;
use std::mem::take;

use super::super::{Checkers, DEF, QUIET_PLIES, REPETITION, State};
use super::tokens::{Token, Tokens};
use super::{ENGLISH, FEN, GAME_TYPE, KNOWN_TAGS, RESULT, standard_name};
use crate::game::{Notation, Rules};
use crate::protocol::{ImportedGame, Scalar, SessionSpec, quoted};
use crate::setup::PERSON;
use crate::worker::{Interrupted, Worker};

/// Players need not claim a draw, so a record may go on past one.
const GAME: Checkers = Checkers::WITHOUT_DRAWS;

/// The main line of a game, as far as it has been read.
struct Line {
    /// The position that it starts from, if one was given.
    position: Option<String>,
    state: State,
    moves: Vec<String>,
    /// The plies before the first of `moves`, counting Black's if White began.
    skipped: usize,
}

impl Line {
    fn begin(tags: &BTreeMap<String, String>) -> Result<Self, String> {
        let given =
            |name| tags.get(name).map(|value| value.trim()).filter(|value| !value.is_empty());
        let is_other = |kind: &&str| kind.split(',').next().map(str::trim) != Some(ENGLISH);
        if let Some(kind) = given(GAME_TYPE).filter(is_other) {
            return Err(format!("{GAME_TYPE} {} is not English draughts, {ENGLISH}", quoted(kind)));
        }
        let mut line = Self { position: None, state: GAME.start(), moves: Vec::new(), skipped: 0 };
        given(FEN).map_or(Ok(()), |text| line.set_up(text))?;
        Ok(line)
    }

    /// Starts again from a position, since no moves lead to it.
    fn set_up(&mut self, text: &str) -> Result<(), String> {
        let refusal = |problem| format!("{FEN} {} is not a position: {problem}", quoted(text));
        self.state = GAME.parse_position(text).map_err(refusal)?;
        self.position = Some(GAME.position(&self.state));
        self.skipped += take(&mut self.moves).len();
        self.skipped += (self.skipped + self.state.position.seat) % 2;
        Ok(())
    }

    /// A problem with the next move, which is numbered as records number it.
    fn fault(&self, problem: &str) -> String {
        let number = (self.skipped + self.moves.len()) / 2 + 1;
        format!("{}'s move {number}: {problem}", self.state.player())
    }

    fn play(&mut self, text: &str) -> Result<(), String> {
        let problem = match GAME.parse_move(&self.state, text) {
            Ok(named) if GAME.is_legal(&self.state, &named) => {
                GAME.play(&mut self.state, &named);
                self.moves.push(named.to_string());
                return Ok(());
            }
            Ok(_) if self.state.is_lost() => "comes after the end of the game".to_owned(),
            Ok(named) => format!("is illegal: {}", GAME.why_illegal(&self.state, &named)),
            Err(problem) => format!("is not a move: {problem}"),
        };
        Err(self.fault(&format!("{} {problem}", quoted(text))))
    }

    fn into_spec(self) -> SessionSpec {
        let rules = [(REPETITION, Scalar::Bool(false)), (QUIET_PLIES, Scalar::Int(0))];
        SessionSpec {
            game: DEF.name.into(),
            agents: vec![PERSON.into(); 2],
            rules: rules.map(|(name, value)| (name.to_owned(), Some(value))).into(),
            position: self.position,
            moves: self.moves,
            ..SessionSpec::default()
        }
    }
}

/// The game being read.
#[derive(Default)]
struct Draft {
    tags: BTreeMap<String, String>,
    broken_tag: Option<String>,
    /// `None` until the tags are over. After a problem the rest of the moves are passed over.
    line: Option<Result<Line, String>>,
    open_variations: usize,
}

impl Draft {
    fn is_blank(&self) -> bool {
        self.tags.is_empty() && self.broken_tag.is_none() && self.line.is_none()
    }

    /// Applies `step` to the main line, unless that is broken already.
    fn advance(&mut self, step: impl FnOnce(&mut Line) -> Result<(), String>) {
        let begin = || self.broken_tag.take().map_or_else(|| Line::begin(&self.tags), Err);
        let line = self.line.get_or_insert_with(begin);
        if let Ok(Err(problem)) = line.as_mut().map(step) {
            *line = Err(problem);
        }
    }

    /// Whether `token` belongs to the next game, though this one has had no result.
    fn is_ended_by(&self, token: &Token) -> bool {
        match token {
            Token::Tag(name, _) if self.line.is_none() => {
                // Only a tag of the standard's is sure to come once.
                KNOWN_TAGS.contains(&standard_name(name))
                    && self.tags.contains_key(standard_name(name))
            }
            Token::Tag(..) | Token::BrokenTag(_) => self.line.is_some(),
            _ => false,
        }
    }

    /// Takes in a token, and says whether it completes the game.
    fn take_in(&mut self, token: Token) -> bool {
        match token {
            Token::Tag(name, value) => _ = self.tags.insert(standard_name(name).into(), value),
            Token::BrokenTag(text) => {
                self.broken_tag.get_or_insert_with(|| format!("{} is not a tag", quoted(text)));
            }
            Token::UnclosedComment => {
                self.advance(|line| Err(line.fault("a comment is never closed")));
            }
            Token::Open => self.open_variations += 1,
            Token::Close if self.open_variations > 0 => self.open_variations -= 1,
            _ if self.open_variations > 0 => {}
            Token::Remark | Token::MoveNumber => {}
            Token::Close => self.advance(|line| Err(line.fault("a bracket closes no variation"))),
            Token::Move(text) | Token::Word(text) => self.advance(|line| line.play(text)),
            Token::Setup(text) => self.advance(|line| line.set_up(text)),
            Token::Result(result) => {
                self.tags.entry(RESULT.into()).or_insert_with(|| result.into());
                return true;
            }
        }
        false
    }

    fn finish(mut self) -> ImportedGame {
        let is_closed = self.open_variations == 0;
        self.advance(|line| {
            is_closed.then_some(()).ok_or_else(|| line.fault("a variation is never closed"))
        });
        let (spec, problem) = match self.line.expect("the line has begun") {
            Ok(line) => (Some(line.into_spec()), None),
            Err(problem) => (None, Some(problem)),
        };
        ImportedGame { spec, tags: self.tags, problem }
    }
}

pub(super) fn read(
    text: &str,
    worker: &mut Worker,
    found: &mut dyn FnMut(ImportedGame) -> Result<(), Interrupted>,
) -> Result<(), Interrupted> {
    let (mut tokens, mut draft) = (Tokens::new(text), Draft::default());
    let (mut left, mut follows_number) = (text.len(), false);
    while let Some(token) = tokens.next() {
        worker.spend(2 + (left - tokens.left()) as u64 / 32)?;
        left = tokens.left();
        if draft.is_ended_by(&token) {
            found(take(&mut draft).finish())?;
        }
        // Between games, whatever cannot start one is a title or the like.
        let is_in_game = !draft.is_blank()
            || match token {
                Token::Tag(..) | Token::BrokenTag(_) | Token::Setup(_) => true,
                Token::Move(text) => follows_number || is_first_move(text),
                _ => false,
            };
        follows_number = token == Token::MoveNumber;
        if is_in_game {
            if draft.take_in(token) {
                found(take(&mut draft).finish())?;
            }
        } else if matches!(token, Token::Word(_) | Token::Move(_)) {
            tokens.skip_prose();
        }
    }
    if draft.is_blank() { Ok(()) } else { found(draft.finish()) }
}

fn is_first_move(text: &str) -> bool {
    let start = &GAME.start();
    GAME.parse_move(start, text).is_ok_and(|named| GAME.is_legal(start, &named))
}

//! The position text: the stack's rows from the top, then what else the player can see.

use super::falling::Falling;
use super::field::{HEIGHT, WIDTH};
use super::notation::{read_piece, write_piece};
use super::piece::{Kind, Piece};
use super::rules::{State, Tetris, View};
use super::supply::{Action, Slot, Supply};
use crate::protocol::{MAX_INT, quoted};

/// A filled cell of no kind.
const FILLED: char = '#';
const HIDDEN: char = '?';

pub fn write(game: &Tetris, view: &View) -> String {
    let (stack, sight) = (&view.stack, &view.sight);
    let letter = |cell| match stack.field.is_filled(cell) {
        true => view.colours.at(cell).map_or(FILLED, Kind::letter),
        false => '.',
    };
    let row = |y| (0..WIDTH as i8).map(|x| letter((x, y))).collect::<String>();
    let rows: Vec<_> = (0..stack.field.height().max(1) as i8).rev().map(row).collect();
    let active = match view.falling {
        Some(falling) if game.is_real_time() => Some(write_piece(falling.piece)),
        Some(falling) => Some(falling.piece.kind.to_string()),
        None => view.end.is_none().then(|| HIDDEN.to_string()),
    };
    let held = match sight.held {
        Slot::Empty => None,
        Slot::Known(kind) if game.contract.see.hold => Some(kind.letter()),
        _ => Some(HIDDEN),
    };
    let next: String = sight.previews.iter().map(|kind| kind.letter()).collect();
    let parts = [
        Some(rows.join("/")),
        active.map(|active| format!("active {active}")),
        held.map(|held| format!("hold {held}")),
        sight.used.then(|| "used".to_owned()),
        (!next.is_empty()).then(|| format!("next {next}")),
        Some(format!("lines {} score {}", stack.lines, view.score)),
        (stack.streak > 0).then(|| format!("streak {}", stack.streak)),
        stack.back_to_back.then(|| "b2b".to_owned()),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

fn read_rows(text: &str) -> Result<View, String> {
    let mut view = View::default();
    for (y, row) in text.rsplit('/').enumerate() {
        if y >= HEIGHT as usize {
            return Err(format!("there are at most {HEIGHT} rows"));
        }
        if row.chars().count() != WIDTH {
            return Err(format!("a row has {WIDTH} cells, unlike {}", quoted(row)));
        }
        for (x, letter) in row.chars().enumerate().filter(|&(_, letter)| letter != '.') {
            match Kind::from_letter(letter) {
                Some(kind) => view.colours.paint((x as i8, y as i8), kind),
                None if letter == FILLED => {}
                None => return Err(format!("a cell is ., # or a piece's letter, not {letter:?}")),
            }
            view.stack.field.0[x] |= 1 << y;
        }
    }
    match view.stack.field.full_rows() {
        0 => Ok(view),
        rows => Err(format!("row {} is full, and would have been cleared", rows.ilog2() + 1)),
    }
}

/// The pieces that a position names. They come before the source's first.
#[derive(Default)]
struct Pieces {
    active: Option<Piece>,
    held: Option<Kind>,
    used: bool,
    next: Vec<Kind>,
}

fn read_kinds(word: &str) -> Result<Vec<Kind>, String> {
    let kinds = word.chars().map(Kind::from_letter).collect::<Option<_>>();
    kinds.ok_or_else(|| format!("the pieces are I, O, T, S, Z, J and L, not {}", quoted(word)))
}

fn read_count(name: &str, word: &str, most: u64) -> Result<u64, String> {
    let count = word.parse().ok().filter(|&count| count <= most);
    count.ok_or_else(|| format!("{name} is a number from 0 to {most}"))
}

pub fn read(game: &Tetris, text: &str) -> Result<State, String> {
    let text = text.to_ascii_lowercase();
    let mut words = text.split_whitespace();
    let mut view = read_rows(words.next().unwrap_or_default())?;
    let (mut pieces, mut named) = (Pieces::default(), Vec::new());
    while let Some(name) = words.next() {
        if named.contains(&name) {
            return Err(format!("{name} is given twice"));
        }
        named.push(name);
        let mut value = || match words.next() {
            Some(word) if word.starts_with(HIDDEN) => {
                Err(format!("{name} is hidden; leave it out"))
            }
            word => word.ok_or_else(|| format!("{name} needs a value")),
        };
        match name {
            "active" => pieces.active = Some(read_piece(value()?)?),
            "hold" => pieces.held = Some(Kind::from_word(value()?).ok_or("hold is one piece")?),
            "used" => pieces.used = true,
            "next" => pieces.next = read_kinds(value()?)?,
            "lines" => {
                let most = game.goal.unwrap_or(u32::MAX) - 1;
                view.stack.lines = read_count(name, value()?, most.into())? as u32;
            }
            "score" => view.score = read_count(name, value()?, MAX_INT as u64 / 2)?,
            "streak" => view.stack.streak = read_count(name, value()?, u8::MAX.into())? as u8,
            "b2b" => view.stack.back_to_back = true,
            _ => {
                return Err(format!(
                    "after the rows come active, hold, used, next, lines, score, streak or b2b, \
                     not {}",
                    quoted(name)
                ));
            }
        }
    }
    let supply = pieces.supply(game)?;
    let steered = pieces.active.filter(|&piece| piece != Piece::entering(piece.kind));
    if steered.is_some_and(|piece| !game.is_real_time() || !view.stack.field.fits(piece)) {
        return Err("the active piece has a place only in real time, and clear of the stack".into());
    }
    let mut state = game.begin(view, supply);
    if let Some(piece) = steered {
        (state.view.falling, state.view.end) = (Some(Falling::new(piece)), None);
        game.settle(&mut state);
    }
    Ok(state)
}

impl Pieces {
    fn supply(&self, game: &Tetris) -> Result<Supply, String> {
        let (contract, has_slot) = (&game.contract, self.held.is_some() || self.used);
        let mut supply = Supply::new(contract);
        let problems = [
            (self.active.is_none() && (has_slot || !self.next.is_empty()), "active is missing"),
            (self.active.is_some() && game.is_blind(), "the supply hides the active piece"),
            (
                self.active.is_some() && contract.has_opening(),
                "the supply already declares the first pieces",
            ),
            (has_slot && contract.hold.is_none(), "this game has no hold slot"),
            (self.next.len() > contract.see.next, "next has more pieces than there are previews"),
        ];
        if let Some((_, problem)) = problems.iter().find(|(is_found, _)| *is_found) {
            return Err((*problem).to_owned());
        }
        if let Some(active) = self.active {
            supply.set_slot(self.held, self.used);
            [active.kind].iter().chain(&self.next).for_each(|&kind| supply.append(kind));
            supply.act(contract, Action::Lock).expect("the queue has a piece");
        }
        Ok(supply)
    }
}

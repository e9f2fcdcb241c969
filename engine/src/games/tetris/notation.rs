//! Moves as text, and the keys that play them.

use super::falling::{Key, TICK_MS};
use super::field::{Field, HEIGHT, WIDTH};
use super::piece::{Kind, Piece, Turn};
use super::position;
use super::rules::{Move, State, Tetris, View};
use super::supply::{Contract, Reveal};
use crate::game::Notation;
use crate::protocol::{KeyBinding, RealtimeControls, Text};

const FACINGS: [&str; 4] = ["north", "east", "south", "west"];

/// A move that has a name: its notation, its description, and its keys in real time.
struct Command(Move, &'static str, &'static str, &'static [&'static str]);

const COMMANDS: [Command; 9] = [
    Command(Move::Press(Key::Left), "left", "move left", &["ArrowLeft", "a"]),
    Command(Move::Press(Key::Right), "right", "move right", &["ArrowRight", "d"]),
    Command(
        Move::Press(Key::Turn(Turn::Clockwise)),
        "cw",
        "turn clockwise",
        &["ArrowUp", "w", "x"],
    ),
    Command(Move::Press(Key::Turn(Turn::Anticlockwise)), "ccw", "turn anticlockwise", &["z"]),
    Command(Move::Press(Key::SoftDrop), "down", "soft drop", &["ArrowDown", "s"]),
    Command(Move::Press(Key::HardDrop), "drop", "hard drop", &[" "]),
    Command(Move::Press(Key::Wait), "wait", "wait", &[]),
    Command(Move::Hold, "hold", "hold", &["c"]),
    Command(Move::Reveal, "reveal", "reveal", &["v"]),
];

fn command(named: Move) -> &'static Command {
    COMMANDS.iter().find(|command| command.0 == named).expect("the other moves have names")
}

pub fn controls(contract: &Contract) -> RealtimeControls {
    let is_offered = |command: &&Command| match command.0 {
        Move::Hold => contract.hold.is_some(),
        Move::Reveal => contract.see.reveal == Reveal::Host,
        _ => true,
    };
    let bindings = |&Command(_, notation, label, keys): &Command| {
        keys.iter().map(move |&key| KeyBinding {
            key: key.into(),
            notation: notation.into(),
            label: label.into(),
        })
    };
    RealtimeControls {
        tick_ms: TICK_MS,
        keys: COMMANDS.iter().filter(is_offered).flat_map(bindings).collect(),
        idle_move: Some(command(Move::Press(Key::Wait)).1.into()),
        repeat_last: false,
    }
}

fn initial(facing: u8) -> char {
    b"NESW"[usize::from(facing)].into()
}

/// `TN4,1`: the kind, the facing, the leftmost column and the lowest row.
pub fn write_piece(Piece { kind, facing, x, y }: Piece) -> String {
    format!("{kind}{}{},{}", initial(facing), x + 1, y + 1)
}

/// The parts of a placement's text, of which the first and the last may be absent.
struct Parts {
    kind: Option<Kind>,
    facing: u8,
    x: i8,
    y: Option<i8>,
}

impl Parts {
    fn read(text: &str) -> Result<Self, String> {
        let unreadable = || {
            "a placement is a piece, its facing (N, E, S or W), its leftmost column and its \
             lowest row, such as TN4,1"
                .to_owned()
        };
        let text = text.to_ascii_lowercase().replace("column", " ").replace("row", " ");
        let (name, place) =
            text.split_at(text.find(|c: char| c.is_ascii_digit()).ok_or_else(unreadable)?);
        let is_gap = |c: char| c.is_whitespace() || c == ',';
        let name = name.replace(is_gap, "");
        let facing_of =
            |word: &str| FACINGS.iter().position(|facing| word == *facing || word == &facing[..1]);
        let with_kind = || {
            let (letter, rest) = name.split_at_checked(1)?;
            Some((Some(Kind::from_word(letter)?), facing_of(rest)?))
        };
        let (kind, facing) = facing_of(&name)
            .map(|facing| (None, facing))
            .or_else(with_kind)
            .ok_or_else(unreadable)?;
        let numbered = |word: &str, what: &str, most: i8| {
            let number = word.parse().ok().filter(|number| (1..=most).contains(number));
            number.map(|number: i8| number - 1).ok_or(format!("{what} are numbered 1 to {most}"))
        };
        let mut words = place.split(is_gap).filter(|word| !word.is_empty());
        let (Some(column), row, None) = (words.next(), words.next(), words.next()) else {
            return Err(unreadable());
        };
        let x = numbered(column, "columns", WIDTH as i8)?;
        let y = row.map(|row| numbered(row, "rows", HEIGHT)).transpose()?;
        Ok(Self { kind, facing: facing as u8, x, y })
    }

    /// Without a row, the piece is at the top.
    fn piece(&self, kind: Kind) -> Result<Piece, String> {
        let piece = Piece { kind, facing: self.facing, x: self.x, y: 0 };
        let piece = Piece { y: self.y.unwrap_or(HEIGHT - piece.shape().height), ..piece };
        let fits = Field::default().fits(piece);
        fits.then_some(piece).ok_or_else(|| format!("the {kind} would stick out of the well"))
    }
}

/// Reads what [`write_piece`] wrote, or a kind alone for a piece that is entering.
pub fn read_piece(text: &str) -> Result<Piece, String> {
    if let Some(kind) = Kind::from_word(text) {
        return Ok(Piece::entering(kind));
    }
    match Parts::read(text) {
        Ok(parts @ Parts { kind: Some(kind), y: Some(_), .. }) => parts.piece(kind),
        _ => Err("the active piece is a letter, or a letter with its place, such as TN4,21".into()),
    }
}

impl Notation for Tetris {
    fn notation(&self, named: &Move) -> Text {
        match *named {
            Move::Place(piece) => write_piece(piece).into(),
            Move::Blind { facing, x } => format!("{}{}", initial(facing), x + 1).into(),
            named => command(named).1.into(),
        }
    }

    fn parse_move(&self, view: &View, text: &str) -> Result<Move, String> {
        let word = text.split_whitespace().collect::<String>().to_ascii_lowercase();
        let is_named = |Command(_, notation, description, keys): &&Command| {
            word == *notation || word == description.replace(' ', "") || keys.contains(&&*word)
        };
        if let Some(command) = COMMANDS.iter().find(is_named) {
            return Ok(command.0);
        }
        if self.is_real_time() {
            return Err("in real time a move is a key".into());
        }
        let parts = Parts::read(text)?;
        let Some(active) = view.falling else {
            let drop = Move::Blind { facing: parts.facing, x: parts.x };
            let problem = "the piece is hidden, so give only a facing and a column, such as E4";
            return (parts.kind.is_none() && parts.y.is_none())
                .then_some(drop)
                .ok_or(problem.into());
        };
        let (piece, field) =
            (parts.piece(parts.kind.unwrap_or(active.piece.kind))?, view.stack.field);
        let is_dropped = parts.y.is_none() && field.fits(piece);
        Ok(Move::Place(if is_dropped { field.dropped(piece) } else { piece }.plain()))
    }

    fn describe(&self, _: &View, named: &Move) -> Text {
        let facing_name = |facing: u8| FACINGS[usize::from(facing)];
        match *named {
            Move::Place(Piece { kind, facing, x, y }) => {
                format!("{kind} {}, column {}, row {}", facing_name(facing), x + 1, y + 1).into()
            }
            Move::Blind { facing, x } => {
                format!("{}, column {}", facing_name(facing), x + 1).into()
            }
            named => command(named).2.into(),
        }
    }

    fn why_illegal(&self, view: &View, illegal: &Move) -> String {
        let field = &view.stack.field;
        let why = match (*illegal, view.sight.active, view.sight.hold_refusal) {
            (Move::Hold, _, Some(refusal)) => refusal.told().1,
            (Move::Reveal, ..) => "there is no preview waiting to be revealed",
            (Move::Place(piece), Some(active), _) if piece.kind != active => {
                return format!("the active piece is {active}");
            }
            (Move::Place(piece), ..) if !field.fits(piece) => "the stack is in the way",
            (Move::Place(piece), ..) if field.gap(piece) > 0 => "nothing there holds the piece up",
            (Move::Place(_), ..) => "no shifts and turns take the piece there",
            _ => "keys are for the mode realtime",
        };
        why.to_owned()
    }

    fn illegal_reason(&self, view: &View, illegal: &Move) -> &'static str {
        let refusal = view.sight.hold_refusal.filter(|_| *illegal == Move::Hold);
        refusal.map_or("illegal_move", |refusal| refusal.told().0)
    }

    fn position(&self, view: &View) -> String {
        position::write(self, view)
    }

    fn parse_position(&self, text: &str) -> Result<State, String> {
        position::read(self, text)
    }
}

//! The gate: no filled eye, no group played into capture, and no pass that loses.

use super::agents::SEARCH_MOVES;
use super::board::{Board, Colour};
use super::grid::Spot;
use super::tactics::{LARGEST_SACRIFICE, Ladder};
use super::{Go, Move, Position};
use crate::game::{Checks, Rules, check};
use crate::level::Level;
use crate::prose::counted;
use crate::protocol::{Check, Named, Text};
use crate::rng::Rng;
use crate::search::monte_carlo::Aim;
use crate::worker::{Interrupted, Worker};

pub(super) const KEEPS_EYES: Named = Named::new(
    "keeps_eyes",
    "The move does not fill one of the mover's own one-point eyes, unless a group beside the eye \
     is in atari.",
);
pub(super) const KEEPS_GROUP: Named = Named::new(
    "keeps_group",
    "The stone's group is not left in atari nor, if it has two stones or more, in a ladder that \
     works. A sacrifice is allowed: one stone, or up to six shut in an eye, that leaves a \
     neighbouring group at most two liberties.",
);
pub(super) const SAFE_PASS: Named =
    Named::new("safe_pass", "The move is not a pass while the board, counted as it stands, loses.");

/// The moves tried in reading a ladder: several times what one across the largest board takes.
const LADDER_MOVES: usize = 600;

/// What was found about a move.
#[derive(Clone, Copy, Debug)]
pub enum Evidence {
    /// With the mover's lead as the board stands.
    Pass(f32),
    Stone {
        fills_eye: bool,
        size: u16,
        fate: Fate,
    },
}

/// What can become of the group of the stone just played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    /// It has this many liberties, and is too free or too small for a ladder to be read.
    Breathes(u16),
    /// It is in atari, but the ko rule bars its capture.
    HoldsKo,
    EscapesLadder,
    /// The reading ran out of moves.
    Unread,
    Sacrificed,
    Laddered,
    InAtari,
    Suicide,
}

impl Fate {
    fn is_loss(self) -> bool {
        matches!(self, Self::Laddered | Self::InAtari | Self::Suicide)
    }
}

/// Whether the group at `stone`, which has just been played, is a throw-in or fills a rival's eye.
fn is_sacrifice(board: &Board, stone: Spot) -> bool {
    let size = board.chain_size(stone);
    let presses = |next| board.colour(next) == board.mover && board.liberties(next).count() <= 2;
    let is_inside = |spot| board.chain(stone).chain(board.fringe(stone)).any(|near| near == spot);
    let is_walled = |liberty| {
        let is_wall = |next| [board.mover, Colour::Border].contains(&board.colour(next));
        board.grid.neighbours(liberty).into_iter().all(|next| is_wall(next) || is_inside(next))
    };
    let mut liberties = board.fringe(stone).filter(|&next| board.colour(next) == Colour::Empty);
    size <= LARGEST_SACRIFICE
        && board.fringe(stone).any(presses)
        && (size == 1 || liberties.all(is_walled))
}

/// `board` is the one after the move at `stone`.
fn fate(board: &Board, stone: Spot, ladder: &mut Ladder) -> Fate {
    let liberties = board.liberties(stone).count();
    match liberties {
        _ if board.colour(stone) == Colour::Empty => Fate::Suicide,
        _ if liberties > board.chain_size(stone).min(2) => Fate::Breathes(liberties as u16),
        _ if !ladder.captures(board, stone) => match liberties {
            1 => Fate::HoldsKo,
            _ if ladder.moves_left == 0 => Fate::Unread,
            _ => Fate::EscapesLadder,
        },
        _ if is_sacrifice(board, stone) => Fate::Sacrificed,
        1 => Fate::InAtari,
        _ => Fate::Laddered,
    }
}

fn standing(view: &Position, lead: f32) -> String {
    let (player, margin) = (view.player(), counted(lead.abs(), "point"));
    match lead {
        0.0 => "Counted as it stands, the board is a draw".to_owned(),
        ..0.0 => format!("Counted as it stands, the board loses for {player} by {margin}"),
        _ => format!("Counted as it stands, the board wins for {player} by {margin}"),
    }
}

fn told(fate: Fate, size: u16, rival: &str) -> String {
    let group = format!("The group of {}", counted(size, "stone"));
    match fate {
        Fate::Breathes(liberties) => format!("{group} has {liberties} liberties."),
        Fate::HoldsKo => format!("The ko rule bars {rival} from taking the stone at once."),
        Fate::EscapesLadder => format!("{group} has 2 liberties, and no ladder captures it."),
        Fate::Unread => {
            format!("{group} has 2 liberties, and {LADDER_MOVES} moves of reading found no ladder.")
        }
        Fate::Sacrificed => format!(
            "{group} can be captured, but is a sacrifice that leaves a group of {rival}'s at most \
             2 liberties."
        ),
        Fate::Laddered => format!("{group} has 2 liberties, and {rival} captures it in a ladder."),
        Fate::InAtari => format!("{group} is left in atari."),
        Fate::Suicide => format!("{group} has no liberty, and comes off."),
    }
}

impl Checks for Go {
    /// Only the fallback depends on the level.
    type Survey = Level;
    type Evidence = Evidence;

    fn survey(&self, _: &Position, level: Level, _: &mut Worker) -> Result<Level, Interrupted> {
        Ok(level)
    }

    fn examine(
        &self,
        Position { board, .. }: &Position,
        _: &mut Level,
        candidate: &Move,
        worker: &mut Worker,
    ) -> Result<Evidence, Interrupted> {
        let (spot, mut ladder) = (candidate.spot(), Ladder { moves_left: LADDER_MOVES });
        let evidence = match *candidate {
            Move::PASS => Evidence::Pass(board.lead(self.komi) as f32),
            _ => Evidence::Stone {
                fills_eye: board.is_own_eye(spot),
                size: board.size_after(spot) as u16,
                fate: fate(&board.after(spot), spot, &mut ladder),
            },
        };
        worker.spend(4 * (1 + LADDER_MOVES - ladder.moves_left) as u64)?;
        Ok(evidence)
    }

    fn passes(&self, evidence: &Evidence) -> bool {
        match *evidence {
            Evidence::Pass(lead) => lead >= 0.0,
            Evidence::Stone { fills_eye, fate, .. } => !fills_eye && !fate.is_loss(),
        }
    }

    /// A short search among the moves that pass. With none, a pass at least gives nothing away.
    fn fallback(
        &self,
        view: &Position,
        level: &mut Level,
        _: Option<&Move>,
        worker: &mut Worker,
    ) -> Result<Move, Interrupted> {
        let mut sound = Vec::new();
        for legal in self.move_list(view) {
            if self.passes(&self.examine(view, level, &legal, worker)?) {
                sound.push(legal);
            }
        }
        if sound.len() < 2 {
            return Ok(sound.pop().unwrap_or(Move::PASS));
        }
        let rng = &mut Rng::keyed(0, sound.len());
        let mut tree = self.tree(view, &sound, Aim::BestMove, rng);
        tree.run(level.budget(SEARCH_MOVES / 3), rng, worker)?;
        Ok(tree.ranking()[0].candidate)
    }

    fn explain(&self, view: &Position, candidate: &Move, evidence: &Evidence) -> Vec<Check> {
        let (player, rival) = (view.player(), view.rival());
        let findings = match *evidence {
            Evidence::Pass(lead) => {
                let sequel = match (lead < 0.0, view.passes) {
                    (false, _) => String::new(),
                    (true, 0) => format!(", and {rival} could end the game by passing too"),
                    (true, _) => ", and this pass ends the game".to_owned(),
                };
                [
                    (true, "A pass fills nothing.".to_owned()),
                    (true, "A pass adds no stone.".to_owned()),
                    (lead >= 0.0, format!("{}{sequel}.", standing(view, lead))),
                ]
            }
            Evidence::Stone { fills_eye, size, fate } => {
                let point = self.name(candidate.spot());
                let verb = if fills_eye { "fills an eye" } else { "does not fill an eye" };
                [
                    (!fills_eye, format!("{point} {verb} of {player}'s.")),
                    (!fate.is_loss(), told(fate, size, rival)),
                    (true, "The move is not a pass.".to_owned()),
                ]
            }
        };
        let findings = [KEEPS_EYES, KEEPS_GROUP, SAFE_PASS].into_iter().zip(findings);
        findings.map(|(named, (passed, explanation))| check(named, passed, explanation)).collect()
    }

    fn lapse(&self, view: &Position, evidence: &Evidence) -> Text {
        let Evidence::Pass(lead) = *evidence else { unreachable!("the last resort is a pass") };
        let standing = standing(view, lead);
        format!("{standing}, but any stone would fill an eye or lose its group.").into()
    }
}

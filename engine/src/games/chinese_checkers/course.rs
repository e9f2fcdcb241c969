//! One player's way across the star: how far each hole is from the goal, and when they are home.

use std::sync::LazyLock;

use super::Move;
use super::star::{Axial, Hole, Holes};

pub(super) const PIECES: usize = 10;
/// A player's distance at the start, which is also the most that it can be.
pub(super) const FULL_DISTANCE: u8 = 120;
/// What a step in the middle of the board is worth to the searches.
pub(super) const STEP: i32 = 32;

/// The arms' tips, clockwise from the bottom.
const TIPS: [Axial; 6] = [(-4, 8), (-8, 4), (-4, -4), (4, -8), (8, -4), (4, 4)];
/// The steps from its tip to an arm's widest row.
const ARM_DEPTH: u8 = 3;
/// The steps to the tip from all the holes of an arm.
const PACKED: u8 = 20;

/// By starting arm.
pub(super) static COURSES: LazyLock<[Course; 6]> = LazyLock::new(|| TIPS.map(Course::from_tip));

#[derive(Debug)]
pub(super) struct Course {
    pub start: Holes,
    pub goal: Holes,
    /// The goal, and the holes one step or hop from it. Only a move to one can bring a player home.
    pub approach: Holes,
    steps: [u8; 256],
    costs: [i16; 256],
}

fn steps_between((q, r): Axial, (other_q, other_r): Axial) -> u8 {
    let (dq, dr) = (q - other_q, r - other_r);
    dq.abs().max(dr.abs()).max((dq + dr).abs()) as u8
}

/// By hole, those one step or one hop from it, whatever stands where.
static SURROUNDINGS: LazyLock<[Holes; 256]> = LazyLock::new(|| {
    let mut table = [Holes::NONE; 256];
    for hole in Holes::all().iter() {
        table[hole.index()] =
            hole.neighbours() | hole.leaps().map(|(_, landing)| landing).collect();
    }
    table
});

fn surroundings(holes: Holes) -> Holes {
    holes.iter().fold(Holes::NONE, |found, hole| found | SURROUNDINGS[hole.index()])
}

/// How bad it is to have a piece `steps` from the goal's tip, and `aside` half holes off the line
/// between the tips. A step counts for more at the back, since a piece that is left there finds
/// nothing to hop over.
fn cost(steps: i32, aside: i32) -> i32 {
    2 * steps * steps + aside * (aside + 2)
}

impl Course {
    fn from_tip(tip: Axial) -> Self {
        let far_tip = (-tip.0, -tip.1);
        let arm = |tip| -> Holes {
            let is_inside = |hole: &Hole| steps_between(hole.axial(), tip) <= ARM_DEPTH;
            Holes::all().iter().filter(is_inside).collect()
        };
        let (mut steps, mut costs) = ([0; 256], [0; 256]);
        for hole in Holes::all().iter() {
            let (index, (q, r)) = (hole.index(), hole.axial());
            steps[index] = steps_between((q, r), far_tip);
            costs[index] = cost(steps[index].into(), (q * tip.1 - r * tip.0).abs() / 4) as i16;
        }
        let goal = arm(far_tip);
        Self { start: arm(tip), goal, approach: surroundings(goal), steps, costs }
    }

    /// The single steps from `hole` to the goal's tip.
    pub fn steps(&self, hole: Hole) -> u8 {
        self.steps[hole.index()]
    }

    /// The steps from the rearmost of `pieces` to the goal's tip.
    pub fn rear(&self, pieces: Holes) -> u8 {
        pieces.iter().map(|hole| self.steps(hole)).max().unwrap_or(0)
    }

    /// The steps that all of `pieces` have to the goal's tip.
    pub fn total_steps(&self, pieces: Holes) -> u8 {
        pieces.iter().map(|hole| self.steps(hole)).sum()
    }

    /// The single steps that a player's ten pieces need to fill the goal.
    pub fn distance(&self, pieces: Holes) -> u8 {
        self.total_steps(pieces) - PACKED
    }

    /// The steps that a move saves; negative for a retreat.
    pub fn advance(&self, Move { from, to }: Move) -> i8 {
        self.steps(from) as i8 - self.steps(to) as i8
    }

    /// The searches' estimate of the work that `pieces` have left.
    pub fn cost(&self, pieces: Holes) -> i32 {
        pieces.iter().map(|hole| i32::from(self.costs[hole.index()])).sum()
    }

    /// By how much a move lowers [`Self::cost`].
    pub fn gain(&self, Move { from, to }: Move) -> i32 {
        (self.costs[from.index()] - self.costs[to.index()]).into()
    }

    /// Whether the goal holds one of `own`, and each of its holes is full or walled off.
    #[inline]
    pub fn is_home(&self, own: Holes, others: Holes) -> bool {
        let gaps = self.goal - own - others;
        let may_be_walled = || !(self.approach & others).is_empty();
        !(self.goal & own).is_empty()
            && (gaps.is_empty()
                || may_be_walled() && gaps.iter().all(|gap| self.is_walled_off(gap, own, others)))
    }

    /// Squatters in the arm wall off whatever they enclose. With pieces outside it, the hole must be
    /// out of reach of all of `own`, or passing traffic would send home a player who has one piece in.
    fn is_walled_off(&self, gap: Hole, own: Holes, others: Holes) -> bool {
        self.pocket(gap, others).is_some_and(|pocket| {
            (pocket & own).is_empty() || self.pocket(gap, others & self.goal).is_some()
        })
    }

    /// The holes that steps and hops join to `gap` without landing on `walls`, if all are in the goal.
    fn pocket(&self, gap: Hole, walls: Holes) -> Option<Holes> {
        let (mut pocket, mut front) = (gap.alone(), gap.alone());
        while !front.is_empty() {
            front = surroundings(front) - walls - pocket;
            if !(front - self.goal).is_empty() {
                return None;
            }
            pocket = pocket | front;
        }
        Some(pocket)
    }
}

//! The gate: no forced loss that another move avoids.
//!
//! The survey settles every column at once, so the verdict on one never depends on the proposal.

use std::cmp::Reverse;

use arrayvec::ArrayVec;

use super::grid::{Grid, MAX_SIDE, Stones};
use super::solver::Solver;
use super::{Column, Connect4};
use crate::game::{Checks, check};
use crate::level::Level;
use crate::prose::{every_move_loses, plies};
use crate::protocol::{Check, Named, Text};
use crate::search::alpha_beta::glance;
use crate::worker::{Halt, Interrupted, Worker, within_budget};

pub(super) const NO_FORCED_LOSS: Named = Named::new(
    "no_forced_loss",
    "The opponent cannot force a win after the move. Exact where the solver finishes within its \
     budget, and otherwise to the depth that the evidence states, which is at least 2 plies.",
);

const GATE_NODES: u64 = 40_000;

/// What is proved about one move. Plies count the move itself. The order is from worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Prospect {
    /// The opponent can force a win in just this many plies.
    LosesIn(u8),
    /// The opponent can force a win, but not within this many plies.
    LosesAfter(u8),
    /// The opponent cannot force a win within this many plies.
    ClearFor(u8),
    /// The opponent can never force a win.
    Holds,
    WinsNow,
}

use Prospect::{ClearFor, Holds, LosesAfter, LosesIn, WinsNow};

/// Each legal column's prospect, from the middle outwards.
type Survey = ArrayVec<(Column, Prospect), MAX_SIDE>;

struct Surveyor<'w, G: Grid> {
    game: Connect4<G>,
    stones: Stones<G::Bits>,
    played: usize,
    solver: Solver<'w, G>,
}

impl<G: Grid> Surveyor<'_, G> {
    /// Whether the opponent's score after `column` is at least `score`.
    fn concedes(&mut self, column: Column, score: i32) -> Result<bool, Halt> {
        self.solver.reaches(self.stones.after(self.game.landing(self.stones, column)), score)
    }

    /// Looks for losses two plies further at a time, up to `horizon`.
    fn deepen(&mut self, survey: &mut Survey, horizon: u8) -> Result<(), Halt> {
        for depth in (2..=horizon).step_by(2) {
            let last_stone = self.played + usize::from(depth);
            for (column, prospect) in survey.iter_mut() {
                *prospect = match *prospect {
                    ClearFor(clear) | LosesAfter(clear) if clear >= depth => continue,
                    LosesIn(_) | Holds | WinsNow => continue,
                    _ if last_stone > self.game.0.area() => Holds,
                    _ if self.concedes(*column, self.game.0.win_score(last_stone - 1))? => {
                        LosesIn(depth)
                    }
                    ClearFor(_) => ClearFor(depth),
                    LosesAfter(_) => LosesAfter(depth),
                };
            }
        }
        Ok(())
    }

    /// Decides, with no horizon, whether each open move loses.
    fn solve(&mut self, survey: &mut Survey) -> Result<(), Halt> {
        for (column, prospect) in survey {
            if let ClearFor(clear) = *prospect {
                *prospect = if self.concedes(*column, 1)? { LosesAfter(clear) } else { Holds };
            }
        }
        Ok(())
    }
}

impl<G: Grid> Checks for Connect4<G> {
    type Survey = Survey;
    type Evidence = Prospect;

    fn survey(
        &self,
        view: &Self::View,
        level: Level,
        worker: &mut Worker,
    ) -> Result<Survey, Interrupted> {
        let (stones, half) = (view.stones, level.budget(GATE_NODES) / 2);
        let unknown = |column| {
            (column, if self.wins_at_once(stones, column) { WinsNow } else { ClearFor(0) })
        };
        let mut survey: Survey = self.central_moves(stones).map(unknown).collect();

        let (meter, table) = worker.search(u64::MAX)?;
        let solver = Solver::new(self.0, meter, table);
        let mut surveyor = Surveyor { game: *self, stones, played: view.played(), solver };
        within_budget(surveyor.deepen(&mut survey, 2))?;
        surveyor.solver.meter().allow(half);
        within_budget(surveyor.solve(&mut survey))?;
        surveyor.solver.meter().allow(half);
        within_budget(surveyor.deepen(&mut survey, self.0.area() as u8 + 2))?;
        Ok(survey)
    }

    fn examine(
        &self,
        _: &Self::View,
        survey: &mut Survey,
        candidate: &Column,
        _: &mut Worker,
    ) -> Result<Prospect, Interrupted> {
        Ok(survey.iter().find(|(column, _)| column == candidate).expect("the move is legal").1)
    }

    fn passes(&self, evidence: &Prospect) -> bool {
        !matches!(evidence, LosesIn(_) | LosesAfter(_))
    }

    fn fallback(
        &self,
        view: &Self::View,
        survey: &mut Survey,
        refused: Option<&Column>,
        _: &mut Worker,
    ) -> Result<Column, Interrupted> {
        let node = self.node(view);
        let demerit = |(column, prospect): &&(Column, Prospect)| {
            Reverse((*prospect, refused == Some(column), glance(&node, *column)))
        };
        Ok(survey.iter().min_by_key(demerit).expect("a column has room").0)
    }

    fn explain(&self, view: &Self::View, _: &Column, evidence: &Prospect) -> Vec<Check> {
        let rival = view.rival();
        let explanation = match *evidence {
            WinsNow => "The move makes four.".to_owned(),
            Holds => format!("Solved: {rival} can never force a win after this move."),
            ClearFor(depth) => format!("No forced loss within {}.", plies(depth)),
            LosesIn(depth) => format!("{rival} can force a win within {}.", plies(depth)),
            LosesAfter(_) => format!("Solved: {rival} can force a win after this move."),
        };
        vec![check(NO_FORCED_LOSS, self.passes(evidence), explanation)]
    }

    fn lapse(&self, view: &Self::View, evidence: &Prospect) -> Text {
        let lasts = match *evidence {
            LosesIn(depth) => plies(depth),
            LosesAfter(depth) => format!("more than {}", plies(depth)),
            _ => unreachable!("the move passed"),
        };
        every_move_loses(view.rival(), &lasts).into()
    }
}

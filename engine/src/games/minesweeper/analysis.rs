//! Analysis: each cell's risk, and in an endgame each guess's chance of winning.

use super::field::Field;
use super::grid::Cell;
use super::guess::{CoinFlips, Endgame};
use super::rules::{Click, Minesweeper};
use super::solver::{Allowance, Count, MOST_COUNTING, Odds, percent};
use crate::game::{Analyst, Appraisal, Inquiry, RatedMove, Rating, Rules};
use crate::protocol::{Heat, Number, Point, Scalars, Text};
use crate::worker::{Halt, Interrupted, Worker, within_budget};

/// The work allowed for counting layouts, and for all that looks past the next move.
struct Budgets {
    counting: u64,
    foresight: u64,
}

const QUICK: Budgets = Budgets { counting: 240_000, foresight: 300_000 };
const DEEP: Budgets = Budgets { counting: MOST_COUNTING, foresight: 12_000_000 };

/// What is known beyond the risks when a guess is due.
enum Foresight {
    Nothing,
    Unsolved {
        unavoidable: Vec<Cell>,
    },
    /// By cell, how many of the layouts best play wins after opening it.
    Solved {
        wins: Vec<usize>,
        layouts: usize,
    },
}

/// Keeps a doubt in a chance from being rounded away on the wire, which has four decimals.
fn legible(chance: f64) -> f64 {
    if chance == 0.0 || chance == 1.0 { chance } else { chance.clamp(1e-4, 1.0 - 1e-4) }
}

/// A chance as a value from -1 to 1, rounded so that equal chances tie.
fn value(chance: f64) -> f64 {
    ((2.0 * legible(chance) - 1.0) * 1e9).round() / 1e9
}

fn solve(field: &Field, layouts: Count, allowance: &mut Allowance) -> Result<Foresight, Halt> {
    let mut endgame = Endgame::new(field, layouts, allowance)?;
    let mut wins = vec![0; field.grid.slots()];
    for (cell, won) in endgame.rate_all(allowance)? {
        wins[cell] = won;
    }
    Ok(Foresight::Solved { wins, layouts: endgame.layouts() })
}

fn look_ahead(
    field: &Field,
    odds: &Odds,
    budget: u64,
    worker: &mut Worker,
) -> Result<Foresight, Interrupted> {
    let is_guess_due = odds.risk[odds.safest(field)] > 0.0;
    let Some(layouts) = odds.layouts.filter(|_| is_guess_due) else {
        return Ok(Foresight::Nothing);
    };
    let field = &odds.settled(field);
    if let Some(solved) = within_budget(solve(field, layouts, &mut Allowance::new(worker, budget)))?
    {
        return Ok(solved);
    }
    let flips = CoinFlips::find(field, odds, layouts, &mut Allowance::new(worker, budget / 4))?;
    Ok(Foresight::Unsolved { unavoidable: flips.unavoidable })
}

struct Study<'a> {
    field: &'a Field,
    odds: &'a Odds,
    safest: Cell,
    foresight: Foresight,
}

impl Study<'_> {
    fn is_exact(&self, cell: Cell) -> bool {
        self.odds.is_exact() || [0.0, 1.0].contains(&self.odds.risk[cell])
    }

    fn risk_in_words(&self, cell: Cell) -> Text {
        match self.odds.risk[cell] {
            0.0 => "safe".into(),
            1.0 => "a mine".into(),
            risk if self.odds.is_exact() => format!("a risk of {}", percent(risk)).into(),
            risk => format!("an estimated risk of {}", percent(risk)).into(),
        }
    }

    fn rate(&self, cell: Cell) -> (Rating, Text) {
        let risk = self.risk_in_words(cell);
        match &self.foresight {
            Foresight::Solved { wins, layouts } => {
                let (won, score) = (wins[cell], Some(wins[cell] as f64));
                let rating =
                    Rating { value: value(won as f64 / *layouts as f64), score, exact: true };
                (rating, format!("{risk}; wins {won} of {layouts} layouts").into())
            }
            // Its risk has to be run sooner or later, so it is not held against the move.
            Foresight::Unsolved { unavoidable } if unavoidable.contains(&cell) => {
                let rating = Rating::estimated(value(self.odds.safety(self.safest)));
                (rating, format!("{risk} that cannot be avoided").into())
            }
            _ => {
                let (value, exact) = (value(self.odds.safety(cell)), self.is_exact(cell));
                (Rating { value, score: None, exact }, risk)
            }
        }
    }

    /// A chord that gambles on several cells at once is left out, since their risks do not add up.
    fn rate_move(&self, candidate: Click) -> Option<RatedMove<Click>> {
        let (targets, risk) = (candidate.targets(self.field), &self.odds.risk);
        let riskiest =
            *targets.iter().max_by(|&&one, &&other| risk[one].total_cmp(&risk[other]))?;
        let is_gamble = |&&cell: &&Cell| risk[cell] > 0.0;
        (risk[riskiest] == 1.0 || targets.iter().filter(is_gamble).count() <= 1).then(|| {
            let (rating, note) = self.rate(riskiest);
            RatedMove { candidate, rating, note }
        })
    }

    /// The cell that gives the position its value, and a sentence on it.
    fn verdict(&self) -> (Cell, String) {
        let (field, safest) = (self.field, self.safest);
        if let Foresight::Solved { wins, layouts } = &self.foresight {
            let best = field.covered_cells().max_by_key(|&cell| wins[cell]).unwrap_or(safest);
            let won = wins[best];
            return (best, format!("No cell is safe. Best play wins {won} of {layouts} layouts."));
        }
        let safe = field.covered_cells().filter(|&cell| self.odds.risk[cell] == 0.0).count();
        let guess = format!("{} has {}", field.grid.name(safest), self.risk_in_words(safest));
        let finding = match safe {
            _ if field.opened == 0 => "The first click is safe anywhere.".to_owned(),
            0 if self.odds.is_exact() => format!("No cell is safe. At best, {guess}."),
            0 => format!("No cell was proved safe; {guess}."),
            1 => "1 cell is provably safe.".to_owned(),
            _ => format!("{safe} cells are provably safe."),
        };
        let caveat = " Not exact: the layouts could not all be counted within the budget.";
        (safest, finding + if self.odds.is_exact() { "" } else { caveat })
    }

    fn appraisal(&self, moves: &[Click]) -> Appraisal<Click> {
        let (field, (best, summary)) = (self.field, self.verdict());
        let heat = |cell| {
            let Point { row, column } = field.grid.point(cell);
            Heat { row, column, value: Number::new(legible(self.odds.risk[cell])) }
        };
        let metrics = match self.odds.layouts.filter(|_| field.opened > 0) {
            Some(layouts) => Scalars::default().with("layouts_log10", layouts.log10()),
            None => Scalars::default(),
        };
        Appraisal {
            method: match self.foresight {
                Foresight::Solved { .. } => "endgame search",
                _ if self.odds.is_exact() => "layout counting",
                _ => "partial counting",
            },
            rating: Rating { exact: self.odds.is_exact(), ..self.rate(best).0 },
            summary: summary.into(),
            moves: moves.iter().filter_map(|&click| self.rate_move(click)).collect(),
            heat: field.covered_cells().map(heat).collect(),
            metrics,
        }
    }
}

impl Analyst for Minesweeper {
    fn analyse(
        &self,
        field: &Field,
        inquiry: Inquiry,
        worker: &mut Worker,
        report: &mut dyn FnMut(Appraisal<Click>),
    ) -> Result<(), Interrupted> {
        let moves = if inquiry.moves { self.move_list(field) } else { Vec::new() };
        for budgets in inquiry.stages(&[QUICK, DEEP]) {
            let odds = &Odds::of(field, budgets.counting, worker)?;
            let foresight = look_ahead(field, odds, budgets.foresight, worker)?;
            let study = Study { field, odds, safest: odds.safest(field), foresight };
            worker.spend(8 * moves.len() as u64)?;
            report(study.appraisal(&moves));
            if odds.is_exact() && !matches!(study.foresight, Foresight::Unsolved { .. }) {
                break;
            }
        }
        Ok(())
    }
}

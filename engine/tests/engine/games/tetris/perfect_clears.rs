//! The reachable placements, put to solution-finder's counts of queues that clear a field.

use std::collections::HashMap;

use grounded_decision_engine::games::tetris::{Field, Kind, Reach};

use crate::support::data;

/// A field, and the rows that are still to be cleared.
type Goal = ([u32; 10], u32);

#[derive(Default)]
struct Solver {
    numbers: HashMap<Goal, usize>,
    goals: Vec<(Goal, [Option<Vec<usize>>; 7])>,
    /// By goal, held piece and queue, as digits in base 8.
    solved: HashMap<(usize, u64), bool>,
}

/// No piece can cross between two columns that share no open row.
fn has_odd_pocket((columns, rows): Goal) -> bool {
    let mut open = 0;
    columns.windows(2).any(|pair| {
        open += rows - pair[0].count_ones();
        open % 4 != 0 && pair[0] | pair[1] == (1 << rows) - 1
    })
}

impl Solver {
    fn number(&mut self, goal: Goal) -> usize {
        *self.numbers.entry(goal).or_insert_with(|| {
            self.goals.push((goal, Default::default()));
            self.goals.len() - 1
        })
    }

    fn sequels(&mut self, number: usize, kind: usize) -> Vec<usize> {
        if self.goals[number].1[kind].is_none() {
            let ((columns, rows), mut found) = (self.goals[number].0, Vec::new());
            Reach::new(&Field(columns), Kind::ALL[kind]).each(|piece| {
                if piece.cells().iter().all(|&(_, y)| (y as u32) < rows) {
                    let mut field = Field(columns);
                    let left = rows - field.lock(piece).count_ones();
                    if !has_odd_pocket((field.0, left)) {
                        found.push(self.number((field.0, left)));
                    }
                }
            });
            self.goals[number].1[kind] = Some(found);
        }
        self.goals[number].1[kind].clone().unwrap()
    }

    /// With hold, either of the first two pieces is played. The first is the lowest digit.
    fn clears(&mut self, number: usize, queue: u64, has_hold: bool) -> bool {
        if self.goals[number].0.1 == 0 {
            return true;
        }
        if let Some(&known) = self.solved.get(&(number, queue)) {
            return known;
        }
        let (first, second) = (queue % 8, queue / 8 % 8);
        let choices = [(first, queue / 8), (second, queue / 64 * 8 + first)];
        let clears = choices[..1 + usize::from(has_hold)].iter().any(|&(digit, rest)| {
            digit > 0
                && (self.sequels(number, digit as usize - 1).into_iter())
                    .any(|sequel| self.clears(sequel, rest, has_hold))
        });
        self.solved.insert((number, queue), clears);
        clears
    }
}

/// Every queue of a pattern, as digits from 1.
fn queues(pattern: &str) -> Vec<Vec<u64>> {
    let mut queues = vec![Vec::new()];
    for part in pattern.split(',') {
        let Some(count) = part.strip_prefix("*p") else {
            let kind = Kind::from_letter(part.parse().unwrap()).unwrap();
            queues.iter_mut().for_each(|queue| queue.push(kind as u64 + 1));
            continue;
        };
        for drawn in 0..count.parse().unwrap() {
            let longer = |queue: &Vec<u64>| {
                let fresh = (1..=7).filter(|digit| !queue[queue.len() - drawn..].contains(digit));
                fresh.map(|digit| [queue, &[digit][..]].concat()).collect::<Vec<_>>()
            };
            queues = queues.iter().flat_map(longer).collect();
        }
    }
    queues
}

/// Checks the cases of a file that need from `least` to `most` pieces.
fn check(file: &str, least: u32, most: u32) {
    let Some(table) = data(&format!("tetris/perfect_clear_{file}.tsv")) else { return };
    let mut checked = 0;
    for line in table.lines().skip(1) {
        let [field, rows, hold, pattern, solvable, total, _] =
            *line.split('\t').collect::<Vec<_>>()
        else {
            panic!("{line}")
        };
        // Some fields come with full rows, which count as cleared from the start.
        let (full, field): (Vec<_>, Vec<_>) = field.split('/').partition(|row| !row.contains('.'));
        let column = |x| field.iter().fold(0, |high, row| 2 * high + u32::from(&row[x..=x] == "#"));
        let rows = rows.parse::<u32>().unwrap() - full.len() as u32;
        let needed = (10 * rows - field.concat().matches('#').count() as u32) / 4;
        if !(least..=most).contains(&needed) {
            continue;
        }
        let (mut solver, queues, has_hold) = (Solver::default(), queues(pattern), hold == "yes");
        let start = solver.number((std::array::from_fn(column), rows));
        let clears = |queue: &&Vec<u64>| {
            let used = queue.iter().take(needed as usize + usize::from(has_hold));
            solver.clears(start, used.rfold(0, |high, digit| 8 * high + digit), has_hold)
        };
        let found = [queues.iter().filter(clears).count(), queues.len()];
        assert_eq!(found, [solvable, total].map(|count| count.parse::<usize>().unwrap()), "{line}");
        checked += 1;
        println!("case {checked} of {least} to {most} pieces agrees");
    }
    assert!(checked > 0);
}

#[test]
fn short_perfect_clears_match_solution_finder() {
    check("openers", 0, 4);
    check("counts", 0, 5);
}

#[test]
#[ignore = "takes minutes"]
fn middling_perfect_clears_match_solution_finder() {
    check("openers", 5, u32::MAX);
    (6..=8).for_each(|pieces| check("counts", pieces, pieces));
}

#[test]
#[ignore = "takes minutes"]
fn long_perfect_clears_match_solution_finder() {
    (9..=11).for_each(|pieces| check("counts", pieces, pieces));
}

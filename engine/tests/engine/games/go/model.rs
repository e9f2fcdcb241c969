//! Go by flood fill and a list of every earlier board.

/// Rows from the top, one after another, in `X`, `O` and `.`.
type Cells = Vec<u8>;

#[derive(Clone)]
pub struct Model {
    pub side: usize,
    pub cells: Cells,
    pub mover: u8,
    pub passes: usize,
    pub ko: &'static str,
    suicide: bool,
    /// Each board before this one, with its mover.
    past: Vec<(Cells, u8)>,
}

pub fn other(colour: u8) -> u8 {
    b'X' + b'O' - colour
}

impl Model {
    pub fn new(side: usize, ko: &'static str, suicide: bool) -> Self {
        let cells = vec![b'.'; side * side];
        Self { side, cells, mover: b'X', passes: 0, ko, suicide, past: Vec::new() }
    }

    /// The points at these steps from `point`, as far as they are on the board.
    pub fn around(
        &self,
        point: usize,
        steps: [(isize, isize); 4],
    ) -> impl Iterator<Item = usize> + use<> {
        let side = self.side;
        steps.into_iter().filter_map(move |(down, right)| {
            let row = (point / side).checked_add_signed(down)?;
            let column = (point % side).checked_add_signed(right)?;
            (row < side && column < side).then_some(row * side + column)
        })
    }

    pub fn neighbours(&self, point: usize) -> impl Iterator<Item = usize> + use<> {
        self.around(point, [(0, 1), (1, 0), (0, -1), (-1, 0)])
    }

    /// The points connected to `point` that hold the same, and the other points that touch them.
    pub fn region(&self, point: usize) -> (Vec<usize>, Vec<usize>) {
        let (mut inside, mut outside, mut done) = (vec![point], Vec::new(), 0);
        while let Some(&at) = inside.get(done) {
            done += 1;
            for next in self.neighbours(at) {
                let is_same = self.cells[next] == self.cells[point];
                let list = if is_same { &mut inside } else { &mut outside };
                if !list.contains(&next) {
                    list.push(next);
                }
            }
        }
        (inside, outside)
    }

    pub fn liberties(&self, stone: usize) -> Vec<usize> {
        self.region(stone).1.into_iter().filter(|&point| self.cells[point] == b'.').collect()
    }

    fn clear_if_dead(&mut self, stone: usize, colour: u8) {
        if self.cells[stone] == colour && self.liberties(stone).is_empty() {
            self.region(stone).0.into_iter().for_each(|point| self.cells[point] = b'.');
        }
    }

    /// The board after the mover's stone, whatever came before.
    fn cells_after(&self, point: usize) -> Option<Cells> {
        let mut next = Self { cells: self.cells.clone(), past: Vec::new(), ..*self };
        next.cells[point] = self.mover;
        self.neighbours(point).for_each(|stone| next.clear_if_dead(stone, other(self.mover)));
        next.clear_if_dead(point, self.mover);
        let is_allowed = next.cells[point] != b'.' || (self.suicide && next.cells != self.cells);
        (self.cells[point] == b'.' && is_allowed).then_some(next.cells)
    }

    pub fn is_barred_by_ko(&self, point: usize) -> bool {
        self.cells_after(point).is_some_and(|cells| self.repeats(&cells))
    }

    fn repeats(&self, cells: &Cells) -> bool {
        match self.ko {
            "simple" => self.past.last().is_some_and(|(board, _)| board == cells),
            "positional" => self.past.iter().any(|(board, _)| board == cells),
            _ => self.past.iter().any(|(board, mover)| board == cells && *mover != self.mover),
        }
    }

    /// Each legal stone in reading order, and then the pass.
    pub fn moves(&self) -> Vec<Option<usize>> {
        let is_legal =
            |&point: &usize| self.cells_after(point).is_some_and(|new| !self.repeats(&new));
        (0..self.cells.len()).filter(is_legal).map(Some).chain([None]).collect()
    }

    pub fn play(&mut self, point: Option<usize>) {
        let cells = point.map_or(self.cells.clone(), |point| self.cells_after(point).unwrap());
        self.past.push((std::mem::replace(&mut self.cells, cells), self.mover));
        self.mover = other(self.mover);
        self.passes = if point.is_some() { 0 } else { self.passes + 1 };
    }

    /// The position after a stone, if simple ko allows it and it is no suicide.
    pub fn tried(&self, point: usize) -> Option<Self> {
        let cells = self.cells_after(point).filter(|cells| cells[point] != b'.')?;
        let is_retake = self.past.last().is_some_and(|(board, _)| *board == cells);
        let past = vec![(self.cells.clone(), self.mover)];
        (!is_retake).then_some(Self { cells, past, mover: other(self.mover), ..*self })
    }

    pub fn area(&self, colour: u8) -> f64 {
        let counts = |&point: &usize| {
            let walls = || self.region(point).1;
            let is_walled =
                || !walls().is_empty() && walls().iter().all(|&at| self.cells[at] == colour);
            self.cells[point] == colour || (self.cells[point] == b'.' && is_walled())
        };
        (0..self.cells.len()).filter(counts).count() as f64
    }

    pub fn name(&self, point: Option<usize>) -> String {
        let Some(point) = point else { return "pass".into() };
        let letter = ('A'..='Z').filter(|&letter| letter != 'I').nth(point % self.side).unwrap();
        format!("{letter}{}", self.side - point / self.side)
    }

    pub fn text(&self) -> String {
        let rows: Vec<_> = self.cells.chunks(self.side).map(String::from_utf8_lossy).collect();
        let barred = (0..self.cells.len()).filter(|&point| self.is_barred_by_ko(point)).map(Some);
        let tail =
            barred.chain(vec![None; self.passes]).map(|point| " ".to_owned() + &self.name(point));
        format!("{} {}{}", rows.join("/"), char::from(self.mover), tail.collect::<String>())
    }
}

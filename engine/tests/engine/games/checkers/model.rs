//! Checkers the slow and obvious way, on a grid.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    pub seat: usize,
    pub is_king: bool,
}

/// A row and a column.
type Cell = (i32, i32);
type Grid = [[Option<Piece>; 8]; 8];

#[derive(Clone)]
pub struct Model {
    pub grid: Grid,
    pub mover: usize,
    /// The positions since a capture or a man's move, without this one.
    earlier: Vec<(Grid, usize)>,
    repetition: bool,
    quiet_plies: usize,
}

fn dark_cells() -> impl Iterator<Item = Cell> {
    (0..64).map(|cell| (cell / 8, cell % 8)).filter(|(row, column)| (row + column) % 2 == 1)
}

fn number((row, column): Cell) -> i32 {
    4 * row + column / 2 + 1
}

pub fn name(route: &[Cell]) -> String {
    let numbers: Vec<_> = route.iter().map(|&cell| number(cell).to_string()).collect();
    numbers.join(if (route[0].0 - route[1].0).abs() == 2 { "x" } else { "-" })
}

impl Model {
    pub fn new(repetition: bool, quiet_plies: usize) -> Self {
        let grid = [[None; 8]; 8];
        let mut model = Self { grid, mover: 0, earlier: Vec::new(), repetition, quiet_plies };
        for cell in dark_cells().filter(|(row, _)| ![3, 4].contains(row)) {
            *model.place(cell) = Some(Piece { seat: usize::from(cell.0 > 4), is_king: false });
        }
        model
    }

    /// `None` off the board.
    fn at(&self, (row, column): Cell) -> Option<Option<Piece>> {
        self.grid.get(row as usize)?.get(column as usize).copied()
    }

    fn place(&mut self, (row, column): Cell) -> &mut Option<Piece> {
        &mut self.grid[row as usize][column as usize]
    }

    fn pieces(&self, seat: usize) -> impl Iterator<Item = (Cell, Piece)> {
        let pieces = dark_cells().filter_map(|cell| Some((cell, self.at(cell)??)));
        pieces.filter(move |(_, piece)| piece.seat == seat)
    }

    /// The free cells `distance` away that the piece on `from` faces.
    fn landings(&self, from: Cell, distance: i32) -> Vec<Cell> {
        let piece = self.at(from).unwrap().unwrap();
        let ways = [(1, 1), (1, -1), (-1, 1), (-1, -1)].into_iter();
        ways.filter(|way| piece.is_king || way.0 == [1, -1][piece.seat])
            .map(|way| (from.0 + distance * way.0, from.1 + distance * way.1))
            .filter(|&to| self.at(to) == Some(None))
            .collect()
    }

    fn hop(&mut self, from: Cell, to: Cell) {
        *self.place(to) = self.place(from).take();
        if (from.0 - to.0).abs() == 2 {
            *self.place(((from.0 + to.0) / 2, (from.1 + to.1) / 2)) = None;
        }
    }

    /// Every whole chain of jumps from a cell; just the cell if there is no jump.
    fn chains(&self, from: Cell) -> Vec<Vec<Cell>> {
        let mut chains = Vec::new();
        for to in self.landings(from, 2) {
            let jumped = self.at(((from.0 + to.0) / 2, (from.1 + to.1) / 2)).unwrap();
            if jumped.is_some_and(|piece| piece.seat != self.mover) {
                let mut next = Self { earlier: Vec::new(), ..*self };
                next.hop(from, to);
                chains.extend(next.chains(to).iter().map(|rest| [&[from], &**rest].concat()));
            }
        }
        if chains.is_empty() { vec![vec![from]] } else { chains }
    }

    fn captures(&self) -> Vec<Vec<Cell>> {
        let chains = self.pieces(self.mover).flat_map(|(cell, _)| self.chains(cell));
        chains.filter(|chain| chain.len() > 1).collect()
    }

    pub fn moves(&self) -> Vec<Vec<Cell>> {
        let steps = |(from, _)| self.landings(from, 1).into_iter().map(move |to| vec![from, to]);
        let captures = self.captures();
        if captures.is_empty() {
            self.pieces(self.mover).flat_map(steps).collect()
        } else {
            captures
        }
    }

    pub fn after(&self, route: &[Cell]) -> Self {
        let mut next = self.clone();
        next.earlier.push((self.grid, self.mover));
        route.windows(2).for_each(|hop| next.hop(hop[0], hop[1]));
        let end = route[route.len() - 1];
        let piece = next.place(end).as_mut().unwrap();
        let was_king = piece.is_king;
        piece.is_king |= end.0 == [7, 0][self.mover];
        if !was_king || name(route).contains('x') {
            next.earlier.clear();
        }
        next.mover = 1 - self.mover;
        next
    }

    pub fn route(&self, notation: &str) -> Vec<Cell> {
        self.moves().into_iter().find(|route| name(route) == notation).expect(notation)
    }

    pub fn is_drawn(&self) -> bool {
        let seen = self.earlier.iter().filter(|&&earlier| earlier == (self.grid, self.mover));
        (self.repetition && seen.count() >= 2)
            || (self.quiet_plies > 0 && self.earlier.len() >= self.quiet_plies)
    }

    pub fn fen(&self) -> String {
        let [black, white] = [0, 1].map(|seat| {
            let item = |(cell, piece): (Cell, Piece)| {
                format!("{}{}", if piece.is_king { "K" } else { "" }, number(cell))
            };
            self.pieces(seat).map(item).collect::<Vec<_>>().join(",")
        });
        format!("{}:W{white}:B{black}", ["B", "W"][self.mover])
    }

    pub fn lead(&self) -> i32 {
        self.pieces(self.mover).count() as i32 - self.pieces(1 - self.mover).count() as i32
    }

    /// Whether `seat` can force a win, or a lead in pieces of at least `lead` once `plies` and the
    /// captures then due are played.
    pub fn can_force(&self, seat: usize, lead: i32, plies: i32) -> bool {
        let moves = self.moves();
        let succeeds = |route: &Vec<Cell>| self.after(route).can_force(seat, lead, plies - 1);
        if moves.is_empty() {
            seat != self.mover
        } else if self.is_drawn() || (plies <= 0 && self.captures().is_empty()) {
            lead <= if seat == self.mover { self.lead() } else { -self.lead() }
        } else if seat == self.mover {
            moves.iter().any(succeeds)
        } else {
            moves.iter().all(succeeds)
        }
    }
}

//! Minesweeper the slow and obvious way, on boards of up to 32 cells. A set of cells is a mask.

use std::collections::BTreeMap;

pub struct Model {
    pub width: usize,
    pub area: usize,
    neighbours: Vec<u32>,
    /// Every way to lay the mines.
    pub layouts: Vec<u32>,
}

pub fn members(cells: u32) -> impl Iterator<Item = usize> + Clone {
    (0..32).filter(move |cell| cells >> cell & 1 == 1)
}

fn subsets(cells: usize, count: usize) -> Vec<u32> {
    if count == 0 {
        return vec![0];
    }
    let topped = |top| subsets(top, count - 1).into_iter().map(move |rest| rest | 1 << top);
    (count - 1..cells).flat_map(topped).collect()
}

/// The cells that a position text shows with one of these symbols.
pub fn showing(position: &str, symbols: &str) -> u32 {
    let cells = position.chars().filter(|&symbol| symbol != '/').enumerate();
    cells.map(|(cell, symbol)| u32::from(symbols.contains(symbol)) << cell).sum()
}

pub fn open_cells(position: &str) -> u32 {
    showing(position, "012345678")
}

/// The share of layouts with a mine in `cell`.
pub fn risk(layouts: &[u32], cell: usize) -> f64 {
    layouts.iter().filter(|&layout| layout >> cell & 1 == 1).count() as f64 / layouts.len() as f64
}

impl Model {
    pub fn new(width: usize, height: usize, mines: usize) -> Self {
        let area = width * height;
        let touch = |a: usize, b: usize| {
            a != b && (a / width).abs_diff(b / width) <= 1 && (a % width).abs_diff(b % width) <= 1
        };
        let around = |cell| (0..area).map(|other| u32::from(touch(cell, other)) << other).sum();
        Self {
            width,
            area,
            neighbours: (0..area).map(around).collect(),
            layouts: subsets(area, mines),
        }
    }

    pub fn size(&self) -> String {
        format!("{}x{}", self.width, self.area / self.width)
    }

    pub fn name(&self, cell: usize) -> String {
        format!("{},{}", cell / self.width + 1, cell % self.width + 1)
    }

    pub fn all(&self) -> u32 {
        u32::MAX >> (32 - self.area)
    }

    pub fn number(&self, layout: u32, cell: usize) -> u32 {
        (layout & self.neighbours[cell]).count_ones()
    }

    /// The cells that a move in notation would open by itself.
    pub fn targets(&self, position: &str, notation: &str) -> u32 {
        let (action, name) = notation.split_once(' ').unwrap_or(("", notation));
        let cell = (0..self.area).find(|&cell| self.name(cell) == name).unwrap();
        match action {
            "f" => 0,
            "c" => self.neighbours[cell] & showing(position, "#"),
            _ => 1 << cell,
        }
    }

    /// The open cells once every zero among these has spread.
    pub fn spread(&self, layout: u32, open: u32) -> u32 {
        let zeros = members(open).filter(|&cell| self.number(layout, cell) == 0);
        let wider = zeros.fold(open, |open, zero| open | self.neighbours[zero]);
        if wider == open { open } else { self.spread(layout, wider) }
    }

    pub fn position(&self, layout: u32, open: u32) -> String {
        let symbol = |cell: usize| match open >> cell & 1 {
            1 => char::from_digit(self.number(layout, cell), 10).unwrap(),
            _ => '#',
        };
        let symbols: Vec<_> = (0..self.area).map(symbol).collect();
        symbols.chunks(self.width).map(String::from_iter).collect::<Vec<_>>().join("/")
    }

    /// A layout as the world writes it.
    pub fn written(&self, layout: u32) -> String {
        format!("{layout:08x}").chars().rev().take(self.area.div_ceil(4)).collect()
    }

    pub fn fitting(&self, position: &str) -> Vec<u32> {
        let cells = position.chars().filter(|&symbol| symbol != '/').enumerate();
        let numbers: Vec<_> =
            cells.filter_map(|(cell, symbol)| Some((cell, symbol.to_digit(10)?))).collect();
        let open = open_cells(position);
        let fits = |&layout: &u32| {
            layout & open == 0
                && numbers.iter().all(|&(cell, number)| self.number(layout, cell) == number)
        };
        self.layouts.iter().copied().filter(fits).collect()
    }

    /// The covered cells that are safe in every layout that fits.
    pub fn safe_cells(&self, position: &str, fitting: &[u32]) -> u32 {
        fitting.iter().fold(self.all() & !open_cells(position), |safe, layout| safe & !layout)
    }

    /// How many of the layouts the best strategy that starts with `cell` wins.
    pub fn wins_after(&self, layouts: &[u32], open: u32, cell: usize) -> usize {
        let mut by_number = BTreeMap::<u32, Vec<u32>>::new();
        for &layout in layouts.iter().filter(|&layout| layout >> cell & 1 == 0) {
            by_number.entry(self.number(layout, cell)).or_default().push(layout);
        }
        by_number.values().map(|alike| self.wins(alike, open | 1 << cell)).sum()
    }

    fn wins(&self, layouts: &[u32], open: u32) -> usize {
        if layouts.len() == 1 {
            return 1;
        }
        let covered = members(self.all() & !open);
        match covered.clone().find(|&cell| risk(layouts, cell) == 0.0) {
            Some(safe) => self.wins_after(layouts, open, safe),
            None => covered.map(|cell| self.wins_after(layouts, open, cell)).max().unwrap(),
        }
    }
}

//! The bricks that still stand.

pub(super) const MAX_ROWS: usize = 14;
pub(super) const MAX_COLUMNS: usize = u32::BITS as usize;

/// Rows count from the wall's top, and columns in bricks from the left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Wall {
    rows: [u32; MAX_ROWS],
    count: i32,
    /// The returns since a brick last fell. It stays 0 where none crumble.
    pub idle_returns: i32,
}

impl Wall {
    pub fn from_fn(rows: i32, columns: i32, stands: impl Fn(i32, i32) -> bool) -> Self {
        let mut wall = Self { rows: [0; MAX_ROWS], count: 0, idle_returns: 0 };
        for row in 0..rows {
            for column in (0..columns).filter(|&column| stands(row, column)) {
                wall.rows[row as usize] |= 1 << column;
                wall.count += 1;
            }
        }
        wall
    }

    pub fn count(&self) -> i32 {
        self.count
    }

    pub fn is_cleared(&self) -> bool {
        self.count == 0
    }

    pub fn has(&self, row: i32, column: i32) -> bool {
        self.rows[row as usize] >> column & 1 == 1
    }

    /// The rows down to the lowest brick.
    pub fn depth(&self) -> i32 {
        self.rows.iter().rposition(|&bricks| bricks != 0).map_or(0, |row| row as i32 + 1)
    }

    /// The fewest bricks in any of the first `columns`.
    pub fn thinnest(&self, columns: i32) -> u32 {
        let thickness = |column| self.rows.iter().map(|bricks| bricks >> column & 1).sum();
        (0..columns).map(thickness).min().unwrap_or_default()
    }

    /// The middle column among those of the lowest bricks.
    pub fn lowest_column(&self) -> Option<i32> {
        let bricks = *self.rows.iter().rfind(|&&bricks| bricks != 0)?;
        let right_half = (0..bricks.count_ones() / 2).fold(bricks, |left, _| left & (left - 1));
        Some(right_half.trailing_zeros() as i32)
    }

    /// Breaks the bricks where these rows and columns cross, and says whether there were any. The
    /// rows may lie outside the wall.
    #[inline]
    pub fn strike(&mut self, rows: [i32; 2], [left, right]: [i32; 2]) -> bool {
        let (columns, before) = (1 << left | 1 << right, self.count);
        for row in rows {
            if let Some(bricks) = self.rows.get_mut(row as usize)
                && *bricks & columns != 0
            {
                self.count -= (*bricks & columns).count_ones() as i32;
                *bricks &= !columns;
                self.idle_returns = 0;
            }
        }
        self.count < before
    }

    /// Counts a return. If it is the `limit`th since a brick fell, one of the lowest crumbles.
    pub fn age(&mut self, limit: i32) {
        self.idle_returns += i32::from(limit > 0);
        if limit > 0
            && self.idle_returns == limit
            && let Some(column) = self.lowest_column()
        {
            self.strike([self.depth() - 1; 2], [column; 2]);
        }
    }
}

//! Snake written the obvious way, on the position text alone.

pub type Spot = (i32, i32);

const STEPS: [(&str, Spot); 4] =
    [("up", (-1, 0)), ("down", (1, 0)), ("left", (0, -1)), ("right", (0, 1))];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Model {
    rows: i32,
    columns: i32,
    /// Head first, counted from 1.
    pub body: Vec<Spot>,
    pub apple: Option<Spot>,
}

fn shifted(spot: Spot, name: &str) -> Spot {
    let step = STEPS.iter().find(|step| step.0.starts_with(name)).unwrap().1;
    (spot.0 + step.0, spot.1 + step.1)
}

fn touch(a: Spot, b: Spot) -> bool {
    (a.0 - b.0).abs() + (a.1 - b.1).abs() == 1
}

impl Model {
    pub fn read(width: usize, height: usize, text: &str) -> Self {
        let spot = |text: &str| {
            let (row, column) = text.split_once(',').unwrap();
            (row.parse().unwrap(), column.parse().unwrap())
        };
        let words: Vec<_> = text.split(' ').collect();
        let mut body = vec![spot(words[0])];
        for place in 0..words[1].len() {
            body.push(shifted(body[place], &words[1][place..=place]));
        }
        let apple = words.get(2).map(|word| spot(word));
        Self { rows: height as i32, columns: width as i32, body, apple }
    }

    fn is_free(&self, spot: Spot) -> bool {
        (1..=self.rows).contains(&spot.0)
            && (1..=self.columns).contains(&spot.1)
            && !self.body.contains(&spot)
    }

    pub fn is_full(&self) -> bool {
        self.body.len() as i32 == self.rows * self.columns
    }

    pub fn legal(&self) -> Vec<&'static str> {
        let names = STEPS.iter().map(|step| step.0);
        names.filter(|name| shifted(self.body[0], name) != self.body[1]).collect()
    }

    /// `None` after a crash.
    pub fn after(&self, name: &str) -> Option<Self> {
        let (mut next, head) = (self.clone(), shifted(self.body[0], name));
        if next.apple.take_if(|apple| *apple == head).is_none() {
            next.body.pop();
        }
        next.is_free(head).then(|| {
            next.body.insert(0, head);
            next
        })
    }

    /// The cells that the head could walk to if the body stood still, by their distance.
    pub fn reachable(&self) -> Vec<Vec<Spot>> {
        let (mut flooded, mut rings) = (self.clone(), vec![vec![self.body[0]]]);
        loop {
            let mut ring = Vec::new();
            for &spot in rings.last().unwrap() {
                for next in STEPS.map(|step| shifted(spot, step.0)) {
                    if flooded.is_free(next) {
                        flooded.body.push(next);
                        ring.push(next);
                    }
                }
            }
            if ring.is_empty() {
                return rings.split_off(1);
            }
            rings.push(ring);
        }
    }

    /// Whether some cycle through every cell meets the body's cells in their order.
    pub fn lies_on_cycle(&self) -> bool {
        let (tail, rest) = self.body.split_last().unwrap();
        self.completes(&mut vec![*tail], rest)
    }

    fn completes(&self, path: &mut Vec<Spot>, unmet: &[Spot]) -> bool {
        let end = path[path.len() - 1];
        if path.len() as i32 == self.rows * self.columns {
            return touch(end, path[0]);
        }
        STEPS.map(|step| shifted(end, step.0)).into_iter().any(|next| {
            let is_due = unmet.last() == Some(&next);
            if !is_due && (!self.is_free(next) || path.contains(&next)) {
                return false;
            }
            path.push(next);
            let completes = self.completes(path, &unmet[..unmet.len() - usize::from(is_due)]);
            path.pop();
            completes
        })
    }

    /// Whether any line lasts this many more moves, if no new apple falls.
    pub fn lasts(&self, moves: usize) -> bool {
        let goes_on = |name: &&str| self.after(name).is_some_and(|next| next.lasts(moves - 1));
        moves == 0 || self.legal().iter().any(goes_on)
    }
}

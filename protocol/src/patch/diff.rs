//! Finds a short patch between two values. No patch changes both a path and one inside it.

use std::fmt::Write;

use crate::MAX_INT;
use crate::json::{Node, write_list};

/// How many items two lists may be out of step before the rest counts as new.
const REACH: usize = 64;
/// A list with no more changed items than this cannot have shifted.
const FEW: usize = 2;

#[derive(Clone, Copy)]
enum Step<'a> {
    /// In its quotes.
    Key(&'a str),
    Index(usize),
}

#[derive(Clone, Copy)]
enum Edit<'a> {
    Set(&'a str),
    Add(i64),
    /// `items` has commas but no brackets.
    Splice {
        start: usize,
        delete: usize,
        items: &'a str,
    },
}

/// An operation that is ready to be written.
pub struct Change<'a> {
    path: Vec<Step<'a>>,
    edit: Edit<'a>,
}

impl<'a> Change<'a> {
    /// The object keys that the path starts with, in their quotes.
    pub fn leading_keys(&self) -> impl Iterator<Item = &'a str> {
        self.path.iter().map_while(|step| if let Step::Key(key) = *step { Some(key) } else { None })
    }

    /// Writes the operation, less the first `skipped` steps of its path.
    pub fn write(&self, skipped: usize, out: &mut String) {
        out.push('[');
        write_list(out, ['[', ']'], &self.path[skipped..], |out, step| match step {
            Step::Key(key) => out.push_str(key),
            Step::Index(index) => _ = write!(out, "{index}"),
        });
        _ = match self.edit {
            Edit::Set(value) => write!(out, ",{value}]"),
            Edit::Add(amount) => write!(out, r#","+",{amount}]"#),
            Edit::Splice { start, delete, items } => write!(out, ",{start},{delete},[{items}]]"),
        };
    }

    /// Writes a whole patch.
    pub fn write_all(changes: &[Self], out: &mut String) {
        write_list(out, ['[', ']'], changes, |out, change| change.write(0, out));
    }
}

/// The operations that turn `old` into `new`.
pub fn diff<'a>(old: Node<'a>, new: Node<'a>) -> Vec<Change<'a>> {
    let mut differ = Differ::default();
    differ.compare(old, new);
    differ.changes
}

#[derive(Default)]
pub(super) struct Differ<'a> {
    path: Vec<Step<'a>>,
    pub changes: Vec<Change<'a>>,
    /// About how long `changes` are when written.
    bytes: usize,
}

impl<'a> Differ<'a> {
    pub fn compare_field(&mut self, key: &'a str, old: Node<'a>, new: Node<'a>) {
        self.compare_at(Step::Key(key), old, new);
    }

    fn compare_at(&mut self, step: Step<'a>, old: Node<'a>, new: Node<'a>) {
        self.path.push(step);
        self.compare(old, new);
        self.path.pop();
    }

    fn compare(&mut self, old: Node<'a>, new: Node<'a>) {
        if old.text() == new.text() {
            return;
        }
        let whole = Edit::Set(new.text());
        let edits = match (old.first_byte(), new.first_byte()) {
            (b'{', b'{') if self.try_fields(old, new, self.cost(whole)) => return,
            (b'[', b'[') => self.compare_lists(old, new, whole),
            _ => return self.push(sum(old.text(), new.text()).unwrap_or(whole)),
        };
        edits.into_iter().for_each(|edit| self.push(edit));
    }

    fn try_fields(&mut self, old: Node<'a>, new: Node<'a>, budget: usize) -> bool {
        let keys = |object: Node<'a>| object.fields().map(|(key, _)| key);
        let parts = old.fields().zip(new.fields());
        keys(old).eq(keys(new))
            && self
                .try_parts(parts.map(|((key, old), (_, new))| (Step::Key(key), old, new)), budget)
    }

    /// Changes a list item by item, or else gives the edits of the list itself that are shorter.
    fn compare_lists(&mut self, old: Node<'a>, new: Node<'a>, whole: Edit<'a>) -> Vec<Edit<'a>> {
        let (old, new): (Vec<_>, Vec<_>) = (old.items().collect(), new.items().collect());
        let changed = (0..old.len().min(new.len())).filter(|&at| old[at].text() != new[at].text());
        let is_aligned = old.len() == new.len();
        let cost = |edits: &[Edit]| edits.iter().map(|&edit| self.cost(edit)).sum::<usize>();
        let may_have_shifted = !is_aligned || changed.clone().nth(FEW).is_some();
        let edits = may_have_shifted.then(|| splices(&old, &new));
        let edits = edits.filter(|edits| cost(edits) < cost(&[whole])).unwrap_or(vec![whole]);
        let (parts, budget) = (changed.map(|at| (Step::Index(at), old[at], new[at])), cost(&edits));
        if is_aligned && self.try_parts(parts, budget) { Vec::new() } else { edits }
    }

    /// Changes each part, unless that takes more than `budget` bytes.
    fn try_parts(
        &mut self,
        mut parts: impl Iterator<Item = (Step<'a>, Node<'a>, Node<'a>)>,
        budget: usize,
    ) -> bool {
        let (count, bytes) = (self.changes.len(), self.bytes);
        let fits = parts.all(|(step, old, new)| {
            self.compare_at(step, old, new);
            self.bytes - bytes <= budget
        });
        if !fits {
            self.changes.truncate(count);
            self.bytes = bytes;
        }
        fits
    }

    fn push(&mut self, edit: Edit<'a>) {
        self.bytes += self.cost(edit);
        self.changes.push(Change { path: self.path.clone(), edit });
    }

    fn cost(&self, edit: Edit) -> usize {
        let step = |step: &Step| if let Step::Key(key) = step { key.len() + 1 } else { 3 };
        let value = match edit {
            Edit::Set(value) => value.len(),
            Edit::Add(_) => 3,
            Edit::Splice { items, .. } => items.len() + 7,
        };
        5 + self.path.iter().map(step).sum::<usize>() + value
    }
}

/// A small step from one whole number to another. Such steps recur, and so compress well.
fn sum<'a>(old: &str, new: &str) -> Option<Edit<'a>> {
    let read = |text: &str| text.parse().ok().filter(|int| (-MAX_INT..=MAX_INT).contains(int));
    let (old, new): (i64, i64) = (read(old)?, read(new)?);
    ((new - old).abs() <= new.abs().max(1)).then_some(Edit::Add(new - old))
}

/// Walks both lists, and at each difference skips to the nearest place where they agree again.
fn splices<'a>(old: &[Node<'a>], new: &[Node<'a>]) -> Vec<Edit<'a>> {
    let ends = old.iter().rev().zip(new.iter().rev());
    let shared = ends.take_while(|(old, new)| old.text() == new.text()).count();
    let (old, new) = (&old[..old.len() - shared], &new[..new.len() - shared]);
    let agree = |from: usize, to: usize| {
        old.get(from).zip(new.get(to)).is_some_and(|(old, new)| old.text() == new.text())
    };
    let (mut edits, mut from, mut to) = (Vec::new(), 0, 0);
    while from < old.len() || to < new.len() {
        if agree(from, to) {
            (from, to) = (from + 1, to + 1);
            continue;
        }
        let rest = (old.len() - from, new.len() - to);
        let skips = (1..=REACH.min(rest.0.max(rest.1)))
            .flat_map(|far| [(0, far), (far, 0), (far, far)])
            .find(|(delete, insert)| agree(from + delete, to + insert));
        let (delete, insert) = skips.unwrap_or(rest);
        let items = if insert == 0 { "" } else { new[to].through(new[to + insert - 1]) };
        edits.push(Edit::Splice { start: to, delete, items });
        (from, to) = (from + delete, to + insert);
    }
    edits
}

//! The store: every piece, in one list that is sorted by place, and what has been said about them.

use std::collections::{BTreeMap, VecDeque};
use std::ops::Range;
use std::sync::Arc;

use super::words::SEATS;
use crate::protocol::table::{Claim, Conversion, Facing, Observation, Retirement};

/// The claims, and each seat's observations, that a position holds. The log has them all.
const MOST_REMEMBERED: usize = 256;

#[derive(Clone, Copy, Debug)]
pub struct Piece {
    pub object: u64,
    /// In a view that hides the piece, the first part of its type.
    part: u16,
    /// Tells pieces apart just as far as someone who watched every move could.
    pub trace: u16,
    pub facing: Facing,
    /// A bit for each seat with a grant.
    pub granted: u8,
    /// Only ever in a view.
    pub is_hidden: bool,
}

impl Piece {
    pub fn part(self) -> usize {
        self.part.into()
    }

    pub fn hide(&mut self, stand_in: usize) {
        (self.part, self.is_hidden) = (stand_in as u16, true);
    }
}

/// The latest entries of a list, shared between the positions that have the same.
#[derive(Clone, Debug)]
pub struct Memory<T>(Arc<VecDeque<Arc<T>>>);

impl<T> Default for Memory<T> {
    fn default() -> Self {
        Self(Arc::default())
    }
}

impl<T: Clone> Memory<T> {
    pub fn add(&mut self, entry: T) {
        let entries = Arc::make_mut(&mut self.0);
        if entries.len() == MOST_REMEMBERED {
            entries.pop_front();
        }
        entries.push_back(entry.into());
    }

    /// Up to `count` entries, oldest first.
    pub fn latest(&self, count: usize) -> Vec<T> {
        self.0.range(self.0.len().saturating_sub(count)..).map(|entry| T::clone(entry)).collect()
    }
}

#[derive(Clone, Debug, Default)]
pub struct Position {
    /// Place by place, each bottom first.
    pub pieces: Vec<Piece>,
    /// Where each place's pieces begin, and then their count.
    bounds: Vec<u16>,
    pub mover: usize,
    /// How many seats in a row have just asked to end the game.
    pub agreed: usize,
    /// The number of moves played.
    pub snapshot: usize,
    /// The last object id that was issued.
    issued: u64,
    /// The places that wait for the world, the next one last.
    pub to_shuffle: Vec<usize>,
    /// How many claims and observations there have been. Each makes the position a new one.
    pub remarks: usize,
    /// By object.
    pub conversions: Arc<BTreeMap<u64, Arc<Conversion>>>,
    /// The conversions that the last move ended.
    pub retired: Vec<Retirement>,
    pub claims: Memory<Claim>,
    /// By seat.
    pub observations: [Memory<Observation>; SEATS.len()],
}

impl Position {
    /// The position with these parts and facings, place by place.
    pub fn new<'s>(stacks: impl Iterator<Item = &'s [(usize, Facing)]>) -> Self {
        let mut new = Self { bounds: vec![0], ..Self::default() };
        for stack in stacks {
            for &(part, facing) in stack {
                let (object, part, trace) = (new.issue(), part as u16, new.pieces.len() as u16);
                new.pieces.push(Piece {
                    object,
                    part,
                    trace,
                    facing,
                    granted: 0,
                    is_hidden: false,
                });
            }
            new.bounds.push(new.pieces.len() as u16);
        }
        new
    }

    /// An object id that has never been used.
    pub fn issue(&mut self) -> u64 {
        self.issued += 1;
        self.issued
    }

    /// Where a place's pieces are in [`Self::pieces`].
    pub fn span(&self, place: usize) -> Range<usize> {
        self.bounds[place].into()..self.bounds[place + 1].into()
    }

    pub fn stack(&self, place: usize) -> &[Piece] {
        &self.pieces[self.span(place)]
    }

    /// The place of the piece at `at` in [`Self::pieces`].
    pub fn place_of(&self, at: usize) -> usize {
        self.bounds.partition_point(|&bound| usize::from(bound) <= at) - 1
    }

    /// Puts `taken`, which are neighbours in one stack, on top of the place `to`.
    pub fn carry(&mut self, taken: Range<usize>, to: usize) {
        let (from, count, top) = (self.place_of(taken.start), taken.len(), self.span(to).end);
        if from <= to {
            self.pieces[taken.start..top].rotate_left(count);
            self.bounds[from + 1..=to].iter_mut().for_each(|bound| *bound -= count as u16);
        } else {
            self.pieces[top..taken.end].rotate_right(count);
            self.bounds[to + 1..=from].iter_mut().for_each(|bound| *bound += count as u16);
        }
    }

    /// Ends the conversion of `object`, if it has one.
    pub fn retire(&mut self, object: u64, successor: Option<u64>) {
        if let Some(conversion) = self.take_conversion(object) {
            self.retired.push(Retirement { object, mode: conversion.mode, successor });
        }
    }

    pub fn take_conversion(&mut self, object: u64) -> Option<Arc<Conversion>> {
        self.conversions.get(&object)?;
        Arc::make_mut(&mut self.conversions).remove(&object)
    }

    pub fn convert(&mut self, object: u64, conversion: Arc<Conversion>) {
        Arc::make_mut(&mut self.conversions).insert(object, conversion);
    }
}

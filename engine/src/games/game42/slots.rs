//! The 42 slots, and their names.

use std::fmt;

use crate::protocol::{choices, quoted};

pub const AXES: [&str; 6] =
    ["compute", "connection", "delegation", "protection", "memory", "value"];

/// Each with its role, in fill order.
pub const STATIONS: [(&str, &str); 7] = [
    ("head", "lead advisor"),
    ("head-heart", "visionary advisor"),
    ("head-hands", "strategist maker"),
    ("hands", "lead builder"),
    ("heart-hands", "caring builder"),
    ("heart", "steward builder"),
    ("head-heart-hands", "keystone guide"),
];

pub const SLOTS: usize = AXES.len() * STATIONS.len();

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    VisionFish,
    Mouse,
    PrivacyGuide,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot {
    pub axis: usize,
    /// Its fill order, from 0.
    pub station: usize,
}

impl Slot {
    /// Heptad by heptad.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..AXES.len()).flat_map(Self::heptad)
    }

    pub fn heptad(axis: usize) -> impl Iterator<Item = Self> {
        (0..STATIONS.len()).map(move |station| Self { axis, station })
    }

    pub fn head(axis: usize) -> Self {
        Self { axis, station: 0 }
    }

    /// The slots before this one in its heptad.
    pub fn earlier(self) -> impl Iterator<Item = Self> {
        Self::heptad(self.axis).take(self.station)
    }

    pub fn class(self) -> Class {
        match self.station {
            0..3 => Class::VisionFish,
            3..6 => Class::Mouse,
            _ => Class::PrivacyGuide,
        }
    }

    pub fn is_guide(self) -> bool {
        self.class() == Class::PrivacyGuide
    }

    pub fn named(text: &str) -> Result<Self, String> {
        let (axis, station) =
            text.split_once('.').ok_or("a slot is an axis and a station, such as compute.head")?;
        let stations = STATIONS.map(|(name, _)| name);
        Ok(Self { axis: axis_named(axis)?, station: find("station", &stations, station)? })
    }
}

impl fmt::Display for Slot {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}.{}", AXES[self.axis], STATIONS[self.station].0)
    }
}

pub fn axis_named(text: &str) -> Result<usize, String> {
    find("axis", &AXES, text)
}

/// The place of `text` among `names`, in any letter case.
pub fn find(what: &str, names: &[&str], text: &str) -> Result<usize, String> {
    let place = names.iter().position(|name| name.eq_ignore_ascii_case(text));
    place.ok_or_else(|| format!("there is no {what} {}, only {}", quoted(text), choices(names)))
}

//! Reads a package: the parts, surfaces and setups of a game, as one YAML stream.

mod parts;
mod setups;
mod surfaces;
mod values;
mod yaml;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;
use std::sync::Arc;

pub use parts::{Part, Parts};
pub use surfaces::Place;

use self::setups::Laid;
use self::yaml::Node;
use super::position::Position;
use crate::protocol::{Error, choices, quoted};

const MOST_BYTES: usize = 256 << 10;
const MOST_PATHS: usize = 4096;
const MOST_PIECES: usize = 4096;
/// Every setup and every zone is checked against every path, so these two bound the time to load.
const MOST_SETUPS: usize = 16;
const MOST_ZONES: usize = 256;

/// One of a package's setups, for some number of seats.
#[derive(Debug)]
pub struct Layout {
    pub parts: Parts,
    pub places: Vec<Place>,
    /// Each place's number, by its path.
    pub numbers: BTreeMap<Arc<str>, usize>,
    /// The table's width and height.
    pub size: [f64; 2],
    /// Before its shuffles.
    pub start: Position,
}

/// What setups are made from.
#[derive(Default)]
struct Components<'n> {
    parts: Parts,
    /// Where each part was declared.
    part_documents: Vec<&'n Node>,
    /// Each surface's id, and its places with their routes.
    surfaces: Vec<(String, Surface<'n>)>,
}

type Surface<'n> = Vec<(Place, &'n Node)>;

pub fn refusal(reason: &'static str, problem: impl Display) -> Error {
    Error::spec("rules.package", reason, format_args!("package: {problem}"))
}

fn too_many(cause: &Node, most: usize, things: &str) -> Error {
    cause.fault("package_limit", format_args!("this goes past the limit of {most} {things}"))
}

/// Checks a whole package, and lays out the setup with this id, or with an empty one the first. The
/// private zones of absent seats are left out, with all that would lie there.
pub fn load(text: &str, setup_id: &str, seats: usize) -> Result<Layout, Error> {
    if text.len() > MOST_BYTES {
        let problem = format!("it is longer than the limit of {} KiB", MOST_BYTES >> 10);
        return Err(refusal("package_limit", problem));
    }
    // Text copied from a web page has no-break spaces, which YAML does not count as spaces.
    let text = text.trim_start_matches('\u{feff}').replace('\u{a0}', " ");
    let documents = yaml::documents(&text)?;
    let [parts, surfaces, setups] = by_role(&documents)?;
    let components = Components::read(&parts, &surfaces)?;
    let (ids, mut zones) = (unique_ids(&setups, "setup")?, 0);
    let mut all = Vec::new();
    for setup in setups {
        zones += setup.get("zones").map_or(0, |zones| zones.items().len());
        if zones > MOST_ZONES {
            return Err(too_many(setup.need("zones")?, MOST_ZONES, "zones"));
        }
        if all.len() == MOST_SETUPS {
            return Err(too_many(setup.need("role")?, MOST_SETUPS, "setups"));
        }
        all.push(setups::read(setup, &components)?);
    }
    if all.is_empty() {
        return Err(refusal("no_setup", "no document has the role setup"));
    }
    let is_chosen = |id: &String| setup_id.is_empty() || *id == setup_id.to_lowercase();
    let chosen = ids.iter().position(is_chosen).ok_or_else(|| {
        let message =
            format!("the package has no setup {}; choose {}", quoted(setup_id), choices(&ids));
        Error::spec("rules.setup", "unknown_reference", message)
    })?;
    let mut laid = all.swap_remove(chosen);
    laid.retain(|laid| laid.place.owner.is_none_or(|owner| owner < seats));
    if laid.is_empty() {
        return Err(refusal("illegal_start", "every route belongs to a seat that is not in play"));
    }
    Ok(Layout::new(components.parts, laid))
}

fn by_role(documents: &[Node]) -> Result<[Vec<&Node>; 3], Error> {
    const ROLES: [&str; 3] = ["part", "surface", "setup"];
    let mut sorted = ROLES.map(|_| Vec::new());
    for document in documents {
        let role = document.need("role")?;
        let name = role.text()?;
        let found =
            ROLES.iter().position(|role| role.eq_ignore_ascii_case(name)).ok_or_else(|| {
                let problem =
                    format!("there is no role {}; choose {}", quoted(name), choices(ROLES));
                role.fault("unknown_role", problem)
            })?;
        sorted[found].push(document);
    }
    Ok(sorted)
}

/// In lower case.
fn unique_ids(documents: &[&Node], role: &str) -> Result<Vec<String>, Error> {
    let mut seen = BTreeSet::new();
    let read = |document: &&Node| {
        let entry = document.need("id")?;
        let id = entry.name()?.to_lowercase();
        if !seen.insert(id.clone()) {
            return Err(entry.fault("duplicate_id", format_args!("another {role} has the id {id}")));
        }
        Ok(id)
    };
    documents.iter().map(read).collect()
}

impl<'n> Components<'n> {
    fn read(parts: &[&'n Node], surfaces: &[&'n Node]) -> Result<Self, Error> {
        let mut components = Self::default();
        for &document in parts {
            components.parts.read(document)?;
            components.part_documents.resize(components.parts.list.len(), document);
        }
        let sizes = components.parts.list.iter().map(|part| part.size);
        let largest = sizes.fold([1.0; 2], |[w, h], [width, height]| [width.max(w), height.max(h)]);
        let mut room = MOST_PATHS;
        for (id, document) in unique_ids(surfaces, "surface")?.into_iter().zip(surfaces) {
            let places = surfaces::read(document, room, largest)?;
            setups::gather(places.iter())?;
            room -= places.len();
            components.surfaces.push((id, places));
        }
        Ok(components)
    }

    /// The surfaces that a setup lists, or all if it has no list.
    fn surfaces_of(&self, setup: &Node) -> Result<Vec<&Surface<'n>>, Error> {
        let by_id = BTreeMap::from_iter(self.surfaces.iter().map(|(id, places)| (id, places)));
        let find = |name: &Node| {
            let id = name.text()?;
            let unknown = || {
                name.fault(
                    "unknown_reference",
                    format_args!("no surface has the id {}", quoted(id)),
                )
            };
            by_id.get(&id.to_lowercase()).copied().ok_or_else(unknown)
        };
        match setup.get("surfaces") {
            Some(names) => names.items().iter().map(find).collect(),
            None => Ok(self.surfaces.iter().map(|(_, places)| places).collect()),
        }
    }
}

impl Layout {
    fn new(parts: Parts, laid: Vec<Laid>) -> Self {
        let mut start = Position::new(laid.iter().map(|laid| &laid.pieces[..]));
        start.to_shuffle = (0..laid.len()).filter(|&place| laid[place].is_shuffled).collect();
        let mut places = Vec::from_iter(laid.into_iter().map(|laid| laid.place));
        let numbers = places.iter().map(|place| place.path.clone()).zip(0..).collect();
        Self { parts, size: surfaces::arrange(&mut places), places, numbers, start }
    }
}

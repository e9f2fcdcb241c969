//! The documents whose role is `surface`, and the places that their routes make.

use std::sync::Arc;

use super::parts::PartSet;
use super::yaml::Node;
use super::{MOST_PATHS, MOST_PIECES, too_many};
use crate::games::tabletop::words::{FACINGS, SEATS};
use crate::protocol::Error;
use crate::protocol::table::Facing;

/// The space around a route that is given no position.
const GAP: f64 = 10.0;
/// Such routes fill rows of this width, or of the table's.
const SHELF_WIDTH: f64 = 400.0;

/// A path, with all that its route and a setup say about it.
#[derive(Clone, Debug)]
pub struct Place {
    pub path: Arc<str>,
    /// The route. The paths of a grid are locations in one zone.
    pub zone: Arc<str>,
    /// The top left corner. Only [`arrange`] meets a place without one.
    pub corner: Option<[f64; 2]>,
    pub size: [f64; 2],
    /// The facings that it permits.
    pub restriction: Vec<Facing>,
    pub owner: Option<usize>,
    pub is_free: bool,
    pub is_score: bool,
    /// `None` accepts every part.
    pub accepted: Option<PartSet>,
    pub least: usize,
    pub most: usize,
}

/// A surface's places, each with its route. `room` is how many paths the package may still have.
pub fn read(
    document: &Node,
    room: usize,
    usual_size: [f64; 2],
) -> Result<Vec<(Place, &Node)>, Error> {
    document.allow(&["role", "type", "id", "layout"])?;
    document.optional("type", Node::name)?;
    let mut places = Vec::new();
    for entry in document.need("layout")?.items() {
        let made = route(entry, room - places.len(), usual_size)?;
        let origin = entry.need("route")?;
        places.extend(made.into_iter().map(|place| (place, origin)));
    }
    Ok(places)
}

fn route(entry: &Node, room: usize, usual_size: [f64; 2]) -> Result<Vec<Place>, Error> {
    let grid = entry.get("grid");
    let geometry: &[&str] = if grid.is_some() { &[] } else { &["x", "y", "size"] };
    entry.allow(&[&["route", "grid", "facing", "owner", "free", "score"], geometry].concat())?;
    let name = entry.need("route")?;
    let zone: Arc<str> = name.path(|segment| matches!(segment, ":col" | ":row"))?.into();
    let owner = entry.optional("owner", |seat| seat.whole(0..=SEATS.len() - 1))?;
    let [x, y] = ["x", "y"].map(|axis| entry.optional(axis, Node::coordinate));
    let (x, y) = (x?, y?);
    let any_facing = || FACINGS.iter().map(|&(_, facing)| facing).collect();
    let plain = Place {
        path: zone.clone(),
        zone,
        corner: x.or(y).map(|_| [x, y].map(Option::unwrap_or_default)),
        size: entry.optional("size", Node::size)?.unwrap_or(usual_size),
        restriction: entry.optional("facing", Node::facings)?.unwrap_or_else(any_facing),
        owner,
        is_free: entry.flag("free")? || owner.is_some(),
        is_score: entry.flag("score")?,
        accepted: None,
        least: 0,
        most: MOST_PIECES,
    };
    match grid {
        Some(grid) => expand(&plain, grid, room),
        None if plain.zone.contains(':') => {
            Err(name.fault("missing_key", "a route with :col or :row needs the key \"grid\""))
        }
        None if room == 0 => Err(too_many(name, MOST_PATHS, "paths")),
        None => Ok(vec![plain]),
    }
}

fn expand(plain: &Place, grid: &Node, room: usize) -> Result<Vec<Place>, Error> {
    grid.allow(&["cols", "rows", "cell", "origin"])?;
    let side = |key: &str, parameter: &str| {
        let count = grid.optional(key, |count| count.whole(1..=u32::MAX as usize))?.unwrap_or(1);
        if count > 1 && !plain.zone.contains(parameter) {
            let problem = format!("with {count} {key} the route needs the segment {parameter}");
            return Err(grid.fault("duplicate_path", problem));
        }
        Ok(count)
    };
    let (columns, rows) = (side("cols", ":col")?, side("rows", ":row")?);
    if columns.saturating_mul(rows) > room {
        return Err(too_many(grid, MOST_PATHS, "paths"));
    }
    let size = grid.optional("cell", Node::size)?.unwrap_or(plain.size);
    let [left, top] = grid.optional("origin", Node::point)?.unwrap_or_default();
    let place = |cell: usize| {
        let (column, row) = (cell % columns, cell / columns);
        let path =
            plain.zone.replace(":col", &column.to_string()).replace(":row", &row.to_string());
        let corner = Some([left + column as f64 * size[0], top + row as f64 * size[1]]);
        Place { path: path.into(), corner, size, ..plain.clone() }
    };
    Ok((0..columns * rows).map(place).collect())
}

/// Puts places that have no position in rows below the rest, and moves everything clear of negative
/// coordinates. Gives the table's size.
pub fn arrange(places: &mut [Place]) -> [f64; 2] {
    let extent = |places: &[Place]| {
        [0, 1].map(|axis| {
            let ends =
                places.iter().filter_map(|place| Some(place.corner?[axis] + place.size[axis]));
            ends.fold(0.0, f64::max)
        })
    };
    for axis in [0, 1] {
        let least = places.iter().filter_map(|place| Some(place.corner?[axis])).fold(0.0, f64::min);
        places
            .iter_mut()
            .flat_map(|place| &mut place.corner)
            .for_each(|corner| corner[axis] -= least);
    }
    let [width, mut bottom] = extent(places);
    let (mut left, mut top) = (0.0, bottom + GAP);
    for place in places.iter_mut().filter(|place| place.corner.is_none()) {
        if left > 0.0 && left + place.size[0] > width.max(SHELF_WIDTH) {
            (left, top) = (0.0, bottom + GAP);
        }
        place.corner = Some([left, top]);
        left += place.size[0] + GAP;
        bottom = bottom.max(top + place.size[1]);
    }
    extent(places)
}

//! The documents whose role is `setup`: which states are legal, and which comes first.

use std::collections::BTreeMap;

use super::parts::{PartSet, Parts};
use super::surfaces::Place;
use super::yaml::Node;
use super::{Components, MOST_PIECES, too_many};
use crate::games::tabletop::fit::Refusal;
use crate::protocol::table::Facing;
use crate::protocol::{Error, quoted};

/// A place, and what lies there at the start.
pub struct Laid {
    pub place: Place,
    /// Each piece's part and facing, bottom first.
    pub pieces: Vec<(usize, Facing)>,
    pub is_shuffled: bool,
}

/// The places of some surfaces, and the number of each by its path.
pub fn gather<'c>(
    places: impl Iterator<Item = &'c (Place, &'c Node)>,
) -> Result<(Vec<Laid>, BTreeMap<&'c str, usize>), Error> {
    let (mut laid, mut numbers) = (Vec::new(), BTreeMap::new());
    for (place, route) in places {
        if numbers.insert(&*place.path, laid.len()).is_some() {
            return Err(
                route.fault("duplicate_path", format_args!("{} is declared twice", place.path))
            );
        }
        laid.push(Laid { place: place.clone(), pieces: Vec::new(), is_shuffled: false });
    }
    Ok((laid, numbers))
}

pub fn read(setup: &Node, components: &Components) -> Result<Vec<Laid>, Error> {
    setup.allow(&["role", "type", "id", "surfaces", "zones", "place"])?;
    setup.optional("type", Node::name)?;
    let (mut laid, numbers) = gather(components.surfaces_of(setup)?.into_iter().flatten())?;
    if laid.is_empty() {
        return Err(setup.fault("unknown_reference", "the setup has no surface with a route"));
    }
    let (parts, list) = (&components.parts, |key| setup.get(key).map_or(&[][..], Node::items));
    let mut minimums = vec![setup; laid.len()];
    for zone in list("zones") {
        constrain(zone, &mut laid, parts, &mut minimums)?;
    }
    let mut room = MOST_PIECES;
    for entry in list("place") {
        entry.allow(&["path", "part", "count", "facing", "shuffle"])?;
        let name = entry.need("path")?;
        let number = numbers.get(&*name.path(|_| false)?).ok_or_else(|| no_path(name))?;
        room -= put(entry, &mut laid[*number], parts, room)?;
    }
    for (Laid { place, pieces, .. }, minimum) in laid.iter().zip(minimums) {
        place.can_do_with(pieces.len()).map_err(|refusal| illegal(minimum, refusal))?;
    }
    keep_secrets(list("zones"), &laid, components)?;
    Ok(laid)
}

fn no_path(name: &Node) -> Error {
    let path = quoted(name.text().unwrap_or_default());
    name.fault("unknown_reference", format_args!("no route of the setup's surfaces makes {path}"))
}

fn illegal(cause: &Node, refusal: Refusal) -> Error {
    cause.fault("illegal_start", format_args!("the start is illegal: {}", refusal.problem))
}

/// Applies one of `zones` to the places that it matches. `minimums` has the value that set each
/// place's minimum.
fn constrain<'n>(
    zone: &'n Node,
    laid: &mut [Laid],
    parts: &Parts,
    minimums: &mut [&'n Node],
) -> Result<(), Error> {
    zone.allow(&["path", "accepts", "min", "max"])?;
    let name = zone.need("path")?;
    let pattern = name.path(|segment| segment == "*")?;
    let matches = |path: &str| {
        let mut segments = path.split('/');
        pattern
            .split('/')
            .all(|wanted| segments.next().is_some_and(|found| wanted == "*" || wanted == found))
            && segments.next().is_none()
    };
    let matched =
        Vec::from_iter((0..laid.len()).filter(|&number| matches(&laid[number].place.path)));
    if matched.is_empty() {
        return Err(no_path(name));
    }
    let accepted = zone.optional("accepts", |names| parts.listed(names))?;
    let bound = |key| zone.optional(key, |count| count.whole(0..=MOST_PIECES));
    let (least, most) = (bound("min")?.unwrap_or(0), bound("max")?.unwrap_or(MOST_PIECES));
    for number in matched {
        let place = &mut laid[number].place;
        if least > place.least {
            (place.least, minimums[number]) = (least, zone.need("min")?);
        }
        place.most = place.most.min(most);
        if let Some(accepted) = &accepted {
            place.accepted.get_or_insert_with(|| accepted.clone()).keep(accepted);
        }
    }
    Ok(())
}

/// Adds the pieces of one of `place`, and gives their count.
fn put(entry: &Node, laid: &mut Laid, parts: &Parts, room: usize) -> Result<usize, Error> {
    let each = entry.optional("count", |count| count.whole(1..=u32::MAX as usize))?.unwrap_or(1);
    let wanted = entry.optional("facing", Node::facing)?;
    let (names, before) = (entry.need("part")?, laid.pieces.len());
    let blame = |key| entry.get(key).unwrap_or(names);
    for name in names.items() {
        for &part in parts.named(name)? {
            if each > room - (laid.pieces.len() - before) {
                return Err(too_many(blame("count"), MOST_PIECES, "pieces"));
            }
            laid.place.admits(parts, part).map_err(|refusal| illegal(name, refusal))?;
            let facing = laid.place.facing_for(&parts.list[part], wanted, None);
            let facing = facing.map_err(|refusal| illegal(blame("facing"), refusal))?;
            laid.pieces.extend(std::iter::repeat_n((part, facing), each));
        }
    }
    laid.place
        .has_room_for(laid.pieces.len())
        .map_err(|refusal| illegal(blame("count"), refusal))?;
    laid.is_shuffled |= entry.flag("shuffle")?;
    Ok(laid.pieces.len() - before)
}

/// Refuses a setup in which a refusal or a listed move could tell two hidden pieces of a type apart.
fn keep_secrets(zones: &[Node], laid: &[Laid], components: &Components) -> Result<(), Error> {
    let (parts, count) = (&components.parts.list, components.parts.list.len());
    let all = PartSet::from_fn(count, |_| true);
    let with_back = PartSet::from_fn(count, |part| parts[part].affordance.contains(&Facing::Back));
    let mut hideable = PartSet::from_fn(count, |_| false);
    for Laid { place, .. } in laid {
        if place.owner.is_some() || place.restriction.contains(&Facing::Back) {
            let mut here = if place.owner.is_some() { &all } else { &with_back }.clone();
            here.keep(place.accepted.as_ref().unwrap_or(&all));
            hideable.add(&here);
        }
    }
    let mut is_secret = vec![false; count];
    (0..count).for_each(|part| is_secret[parts[part].first_of_kind] |= hideable.contains(part));
    let pairs = || {
        (0..count).map(|part| (parts[part].first_of_kind, part)).filter(|pair| is_secret[pair.0])
    };
    let refuse = |cause: &Node, (first, other): (usize, usize), difference: &str| {
        let (first, other) = (&parts[first], &parts[other]);
        let problem = format!(
            "a {} can lie hidden, and {difference} would tell {} from {}; treat them alike, or give them different types",
            first.kind, other.id, first.id
        );
        Err(cause.fault("leaks_identity", problem))
    };
    if let Some(pair) =
        pairs().find(|&(first, other)| parts[first].affordance != parts[other].affordance)
    {
        let document = components.part_documents[pair.1];
        return refuse(document.get("facing").unwrap_or(document), pair, "their facings");
    }
    for names in zones.iter().filter_map(|zone| zone.get("accepts")) {
        let accepted = components.parts.listed(names)?;
        if let Some(pair) =
            pairs().find(|&(first, other)| accepted.contains(first) != accepted.contains(other))
        {
            return refuse(names, pair, "this zone");
        }
    }
    Ok(())
}

//! Appends as the arguments of the database's `append`.

use std::collections::HashMap;

use serde_json::{Map, Value, json};
use uuid::Uuid;

use super::Node;
use crate::engine::prose::hex;
use crate::engine::room::Millis;
use crate::store::listing::{members, number_of};
use crate::store::{Append, StoreError, Stored, ratings};

/// Each list has an item for each event.
#[derive(Default)]
pub(super) struct Batch<'a> {
    /// The place of its append among all `count`; a successor has its predecessor's.
    places: Vec<usize>,
    count: usize,
    chains: Vec<i64>,
    ids: Vec<Uuid>,
    seqs: Vec<i64>,
    entries: Vec<&'a [u8]>,
    dues: Vec<Option<Millis>>,
    states: Vec<Option<Vec<u8>>>,
    extras: Vec<Option<String>>,
}

impl<'a> Batch<'a> {
    pub async fn of(node: &Node, appends: &'a [Append]) -> Result<Self, StoreError> {
        let seats = appends.iter().flat_map(|append| {
            let places = append.places.iter().flatten().zip(append.state.iter().cycle());
            places.map(|((player, _), (state, _))| (&*state.spec.game, &*player.id))
        });
        let standings = node.standings(&Vec::from_iter(seats)).await?;
        let (mut rest, mut sorted) = (standings.as_slice(), Vec::new());
        for (place, append) in appends.iter().enumerate() {
            let own = rest.split_off(..append.places.as_ref().map_or(0, Vec::len));
            sorted.extend(
                (!append.lineage.is_broken()).then(|| (place, append, own.unwrap_or_default())),
            );
        }
        sorted.sort_by_key(|(_, append, _)| append.room);

        let mut batch = Self { count: appends.len(), ..Self::default() };
        let chains = sorted.chunk_by(|(_, one, _), (_, next, _)| one.lineage.is(&next.lineage));
        for (chain, number) in chains.zip(0..) {
            for &(place, first, standings) in chain {
                first.chain().for_each(|append| batch.add(place, number, append, standings));
            }
        }
        Ok(batch)
    }

    fn add(
        &mut self,
        place: usize,
        chain: i64,
        append: &'a Append,
        standings: &[ratings::Standing],
    ) {
        self.places.push(place);
        self.chains.push(chain);
        self.ids.push(append.room);
        self.seqs.push(append.seq as i64);
        self.entries.push(&append.entry);
        self.dues.push(append.due.filter(|_| !append.is_attended));
        self.states
            .push(append.state.as_ref().and_then(|(state, _)| serde_json::to_vec(&**state).ok()));
        let extra = extra(append, standings);
        self.extras.push((!extra.is_empty()).then(|| Value::Object(extra).to_string()));
    }

    pub async fn send(
        self,
        node: &Node,
        attended: &HashMap<Uuid, u64>,
    ) -> Result<Vec<Stored>, StoreError> {
        let (rooms, masks): (Vec<Uuid>, Vec<i64>) =
            attended.iter().map(|(&room, &seats)| (room, seats as i64)).unzip();
        let Self { chains, ids, seqs, entries, dues, states, extras, .. } = &self;
        let call = "SELECT append($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)";
        let row = node
            .writing
            .query_one(
                call,
                &[&node.id, &rooms, &masks, chains, ids, seqs, entries, dues, states, extras],
            )
            .await?;
        let mut results = vec![Stored::Beaten; self.count];
        for (&place, number) in self.places.iter().zip(row.get::<_, Vec<Option<i64>>>(0)) {
            results[place] = if number.is_some() { Stored::Yes } else { results[place] };
        }
        Ok(results)
    }
}

/// All that few events have.
fn extra(append: &Append, standings: &[ratings::Standing]) -> Map<String, Value> {
    let mut extra = Map::new();
    let mut set = |key: &str, value| _ = extra.insert(key.into(), value);
    if let Some((state, previous)) = &append.state {
        set("game", json!(state.spec.game));
        set("status", json!(number_of(state.status)));
        set("previous", json!(number_of(*previous)));
        set("private", json!(state.options.private));
        set("members", json!(members(state)));
    }
    if append.is_finish() {
        let (rows, changes) =
            ratings::rerate(append.places.as_deref().unwrap_or_default(), standings);
        set("ratings", json!(rows));
        set("changes", json!(changes));
    }
    if let Some(player) = &append.mention {
        set("mention", json!(player));
    }
    if !append.rewritten.is_empty() {
        set(
            "rewritten",
            append.rewritten.iter().map(|(seq, entry)| (seq.to_string(), hex(entry))).collect(),
        );
    }
    if !append.seeks.is_empty() {
        set("seeks", append.seeks.iter().map(Uuid::to_string).collect());
    }
    extra
}

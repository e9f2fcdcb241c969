//! Candidates, their credentials, and the hashes that label and seal them.

use std::sync::Arc;

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::slots::{AXES, STATIONS, Slot};
use crate::prose::hex;
use crate::protocol::{Json, quoted};

/// Of the published game's default fold: a lift of 70° and a twist of 138°.
const GEOMETRY_HASH: &str = "dca528b4753c3239004e0269a6ad7ab332210a6842958a10f20b049820fdb0c3";
const UNHASHED_KEYS: [&str; 4] = ["kappa", "seal", "vrcId", "gameId"];

const MOST_DID_BYTES: usize = 256;
const MOST_CREDENTIAL_BYTES: usize = 4096;

/// A candidate's identifier.
pub type Did = Arc<str>;
/// A credential's hash, in lower-case hex.
pub type Label = Arc<str>;

/// The SHA-256 of an object's canonical JSON, without the keys that only name or label it.
pub fn hash(object: &Value) -> String {
    let mut content = object.clone();
    if let Some(fields) = content.as_object_mut() {
        fields.retain(|key, _| !UNHASHED_KEYS.contains(&key.as_str()));
    }
    hex(&Sha256::digest(Json::canonical(&content).text()))
}

pub fn group_seal(mut labels: Vec<&str>) -> String {
    labels.sort_unstable();
    hash(&json!({ "geometryHash": GEOMETRY_HASH, "kappaLabels": labels }))
}

pub fn practice_candidate(slot: Slot) -> Did {
    format!("did:demo:candidate:{slot}").into()
}

/// Letter case tells DIDs apart, so it is kept, except in the practice candidate's.
pub fn read_did(slot: Slot, text: &str) -> Result<Did, String> {
    let practice = practice_candidate(slot);
    if text.eq_ignore_ascii_case(&practice) {
        return Ok(practice);
    }
    if text.len() > MOST_DID_BYTES {
        return Err(format!("a DID has at most {MOST_DID_BYTES} characters"));
    }
    let parts = text.strip_prefix("did:").and_then(|rest| rest.split_once(':'));
    let is_whole = parts.is_some_and(|(method, id)| !method.is_empty() && !id.is_empty());
    if is_whole && text.bytes().all(|byte| byte.is_ascii_graphic()) {
        Ok(text.into())
    } else {
        Err(format!("{} is not a DID, such as did:example:123", quoted(text)))
    }
}

/// A JSON object that is offered as a credential. It is kept as canonical text, which is small.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Credential(Arc<str>);

impl Credential {
    pub fn read(text: &str) -> Result<Self, String> {
        let check_size = |text: &str| match text.len() {
            ..=MOST_CREDENTIAL_BYTES => Ok(()),
            _ => Err(format!("a credential has at most {MOST_CREDENTIAL_BYTES} bytes")),
        };
        check_size(text)?;
        let fields: serde_json::Map<_, _> =
            serde_json::from_str(text.trim_start_matches('\u{feff}'))
                .map_err(|problem| format!("the credential is not a JSON object: {problem}"))?;
        // The log holds this form, in which a number may be longer, and it must read back.
        let canonical = Json::canonical(&fields);
        check_size(canonical.text())?;
        Ok(Self(canonical.text().into()))
    }

    pub fn text(&self) -> &str {
        &self.0
    }
}

fn practice_credential(slot: Slot, candidate: &str) -> Value {
    let (axis, role) = (AXES[slot.axis], STATIONS[slot.station].1);
    json!({
        "vrcId": format!("demo:{slot}"),
        "slotId": slot.to_string(),
        "axisId": axis,
        "candidate": { "did": candidate },
        "root": { "did": format!("did:demo:root:{axis}") },
        "polarity": "+",
        "proverb": format!("the {role} answers for the {axis}"),
        "trustTaskRef": format!("demo:task:{slot}"),
        "issuedAt": "2026-06-27T00:00:00Z",
    })
}

fn holds_number(value: &Value) -> bool {
    match value {
        Value::Array(items) => items.iter().any(holds_number),
        Value::Object(fields) => fields.values().any(holds_number),
        _ => value.is_number(),
    }
}

/// The integrity gate: the label of the credential, or of the practice one if none is `offered`.
/// A refusal quotes nothing from the credential, since every reader is shown it.
pub fn label(
    offered: Option<&Credential>,
    slot: Slot,
    candidate: &str,
) -> Result<Label, &'static str> {
    let vrc = offered.map_or_else(
        || practice_credential(slot, candidate),
        |offered| serde_json::from_str(offered.text()).expect("it was written as JSON"),
    );
    let text = |pointer| vrc.pointer(pointer).and_then(Value::as_str).unwrap_or_default();
    let has = |pointer| !text(pointer).trim().is_empty();
    let (label, proverb) = (hash(&vrc), text("/proverb"));
    let is_label = |kappa: &Value| kappa.as_str().is_some_and(|it| it.eq_ignore_ascii_case(&label));
    let demands = [
        (!holds_number(&vrc), "the credential holds a number"),
        (has("/vrcId"), "the credential has no vrcId"),
        (text("/slotId") == slot.to_string(), "the credential's slotId is not this slot"),
        (text("/axisId") == AXES[slot.axis], "the credential's axisId is not this axis"),
        (has("/candidate/did"), "the credential has no candidate.did"),
        (text("/candidate/did") == candidate, "the credential is for another candidate"),
        (has("/root/did"), "the credential has no root.did"),
        (matches!(text("/polarity"), "+" | "-"), "the credential's polarity is neither + nor -"),
        (has("/proverb"), "the credential has no proverb"),
        (proverb == proverb.to_lowercase(), "the credential's proverb is not in lower case"),
        (has("/issuedAt"), "the credential has no issuedAt"),
        (vrc.get("kappa").is_none_or(is_label), "the credential's kappa is not its hash"),
    ];
    match demands.into_iter().find(|(is_met, _)| !is_met) {
        Some((_, fault)) => Err(fault),
        None => Ok(label.into()),
    }
}

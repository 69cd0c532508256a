//! Some fields of a state, to be laid over the rest.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::named::UnknownName;
use crate::tick::CharacterState;

/// These are checked against each other, so a patch has all of them or none.
const PLACE: [&str; 4] = ["position", "bounds", "size", "support"];

type Fields = Map<String, Value>;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Patch {
    #[serde(skip_serializing_if = "Option::is_none")]
    epoch: Option<u32>,
    #[serde(default, skip_serializing_if = "Map::is_empty")]
    body: Fields,
    #[serde(default, skip_serializing_if = "Map::is_empty")]
    combat: Fields,
}

impl Patch {
    pub fn between(old: &CharacterState, new: &CharacterState) -> Self {
        let epoch = (old.epoch() != new.epoch()).then_some(new.epoch());
        let (old, new) = (stored(old), stored(new));
        let changes = |part: &str| {
            let differs = |name: &str| old[part][name] != new[part][name];
            let has_moved = PLACE.into_iter().any(differs);
            let mut fields = new[part].as_object().cloned().unwrap_or_default();
            fields.retain(|name, _| differs(name) || has_moved && PLACE.contains(&name.as_str()));
            fields
        };
        Self { epoch, body: changes("body"), combat: changes("combat") }
    }

    pub fn laid_over(&self, state: &CharacterState) -> Result<CharacterState, String> {
        let mut whole = stored(state);
        whole["epoch"] = self.epoch.unwrap_or(state.epoch()).into();
        for (part, fields) in [("body", &self.body), ("combat", &self.combat)] {
            let known = whole[part].as_object_mut().expect("both parts are structs");
            for (name, value) in fields {
                if !known.contains_key(name) {
                    return Err(format!("{part}: {}", UnknownName::new("field", name, known.keys())));
                }
                known[name] = value.clone();
            }
        }
        serde_path_to_error::deserialize(whole).map_err(|error| error.to_string())
    }
}

fn stored(state: &CharacterState) -> Value {
    serde_json::to_value(state).expect("a state has only numbers, switches and names")
}

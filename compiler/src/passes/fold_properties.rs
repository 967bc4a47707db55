//! Drops every value that changes nothing, and puts the rest in one fixed order.

use std::collections::HashSet;

use mapc_spec::{Owner, Property, Settings, Value};

use crate::ir::{Level, Setting};

pub(super) fn run(level: &mut Level) {
    let mut given = Settings::default();
    for Setting { owner, property, value } in level.settings.drain(..) {
        given.set(owner, property, value);
    }

    // A kind comes before its classes, so what a class would inherit is settled in time.
    let mut kept = Settings::default();
    if given.iter().next().is_some() {
        let owners = level.entities.iter().flat_map(|entity| [entity.owner(), entity.kind.into()]);
        let present: HashSet<Owner> = owners.chain([level.rules.level_kind().into()]).collect();
        for (owner, property, value) in given.iter() {
            if present.contains(&owner) && !is_inherited(&kept, owner, property, value) {
                kept.set(owner, property, value.clone());
                level.settings.push(Setting { owner, property, value: value.clone() });
            }
        }
    }

    for entity in &mut level.entities {
        let owner = entity.owner();
        // Reversed, so that the last value given is the one that the stable sort puts first.
        entity.properties.reverse();
        entity.properties.sort_by_key(|&(property, _)| property);
        entity.properties.dedup_by_key(|&mut (property, _)| property);
        entity.properties.retain(|(property, value)| !is_inherited(&kept, owner, *property, value));
    }
}

fn is_inherited(settings: &Settings, owner: Owner, property: Property, value: &Value) -> bool {
    match settings.inherited(owner, property) {
        Some(inherited) => inherited == value,
        None => owner.kind.default(property).is_some_and(|default| Value::from(default) == *value),
    }
}

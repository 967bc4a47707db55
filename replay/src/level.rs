//! Telling whether a run is for a level.

use mapc_spec::{Entity, Program, Property};

/// Whether the tiles and the objects are the same, whatever the names, the images and the passes.
pub fn is_same_level(a: &Program, b: &Program) -> bool {
    let (a, b) = (a.scene(), b.scene());
    let place = |entity: &Entity| (entity.kind, entity.x.to_bits(), entity.y.to_bits());
    let is_same = |(one, other): (&Entity, &Entity)| {
        let agree = |&(property, _): &(Property, _)| {
            a.number(one, property).map(f64::to_bits) == b.number(other, property).map(f64::to_bits)
        };
        place(one) == place(other) && one.properties.iter().chain(&other.properties).all(agree)
    };
    a.tiles == b.tiles
        && a.entities.len() == b.entities.len()
        && a.entities.iter().zip(&b.entities).all(is_same)
}

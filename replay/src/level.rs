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

/// The number of one of N's own levels, such as `04-1`, if a level's or a file's name starts with one.
pub fn level_number(name: &str) -> Option<&str> {
    let name = name.trim_start();
    let (episode, rest) = name.split_once('-')?;
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let is_number = episode.len() >= 2 && digits(episode) == episode.len() && digits(rest) == 1;
    is_number.then(|| &name[..episode.len() + 2])
}

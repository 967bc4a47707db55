//! Which of the demos in a file of N's records is for a level.

use mapc_spec::{Entity, Program, Property};

use crate::Build;

impl Build {
    /// The demo of the record with the index `likely` if that is this level, or else of the first that is.
    pub fn demo_of(&self, program: &Program, likely: usize) -> Option<&str> {
        std::iter::once(likely).chain(0..self.levels.len()).find_map(|index| {
            let demo = self.levels.get(index)?.demo.as_deref()?;
            is_same_level(&self.level(index).ok()?, program).then_some(demo)
        })
    }

    /// The demo, if there is just one. It may be tried on a level that has changed since.
    pub fn only_demo(&self) -> Option<&str> {
        let mut demos = self.levels.iter().filter_map(|level| level.demo.as_deref());
        demos.next().filter(|_| demos.next().is_none())
    }
}

/// Whether the tiles and the objects are the same, whatever the names, the images and the passes.
fn is_same_level(a: &Program, b: &Program) -> bool {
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

//! What a level is known by: a hash of all that affects play, and of nothing else.
//!
//! The hash takes what the level means, and not how it is written or encoded: things go in by name,
//! and values at their defaults are left out. Stored progress and files of runs depend on it, so it
//! must never change for a level that exists today.

use std::fmt;

use xxhash_rust::xxh3::Xxh3;

use crate::dungeon::Plan;
use crate::tile::{CaveTile, Shape};
use crate::{Entity, Event, Kind, Op, Program, Property, Real, Rules, Value};

/// Levels with the same identity play alike, whatever their names, looks and stories. It is shown as
/// 32 hexadecimal digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Identity(u128);

impl fmt::Display for Identity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:032x}", self.0)
    }
}

impl Identity {
    /// The identity of a level.
    pub fn of(program: &Program) -> Identity {
        Identity::hash(program, affects_play)
    }

    /// A hash that also takes in how an N level's objects look. The first release stored progress
    /// under it. For a level that sets no looks, it is the identity.
    pub fn with_looks(program: &Program) -> Identity {
        Identity::hash(program, |_, _| true)
    }

    /// Reads the digits that it is shown as.
    pub fn parse(digits: &str) -> Option<Identity> {
        u128::from_str_radix(digits, 16).ok().map(Identity)
    }

    fn hash(program: &Program, counts: fn(Kind, Property) -> bool) -> Identity {
        let (scene, mut hasher) = (program.scene(), Hasher(Xxh3::new()));
        hasher.text(scene.rules.name());
        match scene.rules {
            Rules::Cave => {
                let tiles = scene.tiles.iter().filter_map(|&tile| CaveTile::from_number(tile));
                hasher.text(&tiles.map(CaveTile::symbol).collect::<String>());
                for setting in [Property::MinScore, Property::MaxTime] {
                    hasher.number(scene.level_number(setting).unwrap_or(0.0));
                }
            }
            Rules::Dungeon => hasher.dungeon(&Plan::of(scene)),
            _ => {
                hasher.text(
                    &scene.tiles.iter().map(|&tile| Shape(tile).symbol()).collect::<String>(),
                );
                scene.entities.iter().for_each(|entity| hasher.entity(program, entity, counts));
            }
        }
        Identity(hasher.0.digest128())
    }
}

fn affects_play(kind: Kind, property: Property) -> bool {
    use Property::*;
    match property {
        // Any other kind's class only selects settings, whose values are hashed.
        Class => kind == Kind::Gate,
        XScale | YScale | Width | Height | Alpha | MinAlpha | Color | Icon | IconX | IconY
        | WinDrag | Texts | XOffset | YOffset | Align | Border | TextColor | BackgroundColor
        | FontSize | Font | Bold | Italic | Underline => false,
        _ => true,
    }
}

struct Hasher(Xxh3);

impl Hasher {
    fn text(&mut self, text: &str) {
        self.number(text.len() as f64);
        self.0.update(text.as_bytes());
    }

    fn number(&mut self, number: impl Into<f64>) {
        self.0.update(&Real::from(number.into()).get().to_le_bytes());
    }

    fn entity(&mut self, program: &Program, entity: &Entity, counts: fn(Kind, Property) -> bool) {
        self.text(entity.kind.name());
        [entity.x, entity.y].into_iter().for_each(|coordinate| self.number(coordinate));
        let mut values: Vec<(&str, &Value)> = (entity.kind.properties())
            .filter(|&(property, _)| counts(entity.kind, property))
            .filter_map(|(property, default)| {
                let value = program.scene().value(entity, property)?;
                let is_default = default.is_some_and(|default| *value == Value::from(default));
                (!is_default).then_some((property.name(), value))
            })
            .collect();
        values.sort_by_key(|&(name, _)| name);
        for (name, value) in values {
            self.text(name);
            self.value(value);
        }
        self.block("route", entity.route.map(|route| program.route(route)));
        self.block("fire", entity.handler(Event::Fire).map(|handler| program.handler(handler)));
        self.block(
            "release",
            entity.handler(Event::Release).map(|handler| program.handler(handler)),
        );
    }

    fn value(&mut self, value: &Value) {
        value.number().into_iter().for_each(|number| self.number(number));
        value.numbers().iter().for_each(|number| self.number(number.get()));
        value.text().into_iter().chain(value.texts()).for_each(|text| self.text(text));
        value.picture().into_iter().for_each(|picture| self.text(&picture.address));
    }

    fn block(&mut self, name: &str, ops: Option<&[Op]>) {
        for op in ops.unwrap_or_default() {
            self.text(&format!("{name} {}{}", op.opcode().mnemonic, op.operands(Rules::Platform)));
        }
    }

    /// Only what bears on play, so that mending a typo in the story keeps the players' progress.
    fn dungeon(&mut self, plan: &Plan) {
        let start = &plan.start;
        self.text(&format!("start {} {}", start.room, start.facing as u8));
        start.backpack.iter().for_each(|name| self.text(&format!("carried {name}")));
        start.items.iter().for_each(|(room, name)| self.text(&format!("item {room} {name}")));
        for (side, &lock) in &start.doors {
            let key = plan.riddles.get(side).map_or("", |riddle| &riddle.key);
            self.text(&format!("side {} {} {} {key}", side.room, side.direction as u8, lock as u8));
        }
        plan.goal.iter().for_each(|goal| self.text(&format!("goal {} {}", goal.room, goal.item)));
    }
}

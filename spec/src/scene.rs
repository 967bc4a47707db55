//! What a level's setup code builds: a grid, settings and entities.

use std::collections::BTreeMap;

use crate::{Event, Kind, Property, Rules, Value};

/// A level as it stands when setup has run, before any rule has acted.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Scene {
    /// The rules that it plays by.
    pub rules: Rules,
    /// The tile numbers of the whole [canvas](Rules::canvas), row by row.
    pub tiles: Vec<u8>,
    /// What is set for whole kinds, and for the level.
    pub settings: Settings,
    /// The entities in the order in which they were spawned, which decides who moves first.
    pub entities: Vec<Entity>,
}

/// One spawned thing.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Entity {
    /// What it is.
    pub kind: Kind,
    /// Its position: pixels from the left, or a room's x.
    pub x: f64,
    /// Its position: pixels from the top, or a room's y.
    pub y: f64,
    /// What is set on this entity alone, each property once.
    pub properties: Vec<(Property, Value)>,
    /// The index of the route that it follows.
    pub route: Option<u32>,
    pub(crate) handlers: [Option<u32>; 2],
}

impl Entity {
    /// The value set on this entity alone.
    #[inline]
    pub fn own(&self, property: Property) -> Option<&Value> {
        self.properties.iter().find(|(own, _)| *own == property).map(|(_, value)| value)
    }

    /// Its class, or 0.
    pub fn class(&self) -> u32 {
        self.own(Property::Class).and_then(Value::number).map_or(0, |class| class as u32)
    }

    /// The index of the handler bound to `event`.
    pub fn handler(&self, event: Event) -> Option<u32> {
        self.handlers[event as usize]
    }
}

impl Scene {
    /// An entity's value: its own, else its class's, else its kind's. Defaults are not included.
    #[inline]
    pub fn value<'a>(&'a self, entity: &'a Entity, property: Property) -> Option<&'a Value> {
        let own = entity.own(property);
        if own.is_some() || self.settings.0.is_empty() {
            return own;
        }
        self.settings.inherited(Owner { kind: entity.kind, class: entity.class() }, property)
    }

    /// An entity's number, or its default. `None` if the property has neither.
    #[inline]
    pub fn number(&self, entity: &Entity, property: Property) -> Option<f64> {
        self.value(entity, property)
            .and_then(Value::number)
            .or_else(|| entity.kind.default(property))
    }

    /// A value set on the level as a whole.
    pub fn level_value(&self, property: Property) -> Option<&Value> {
        self.settings.inherited(self.rules.level_kind().into(), property)
    }

    /// A number of the level as a whole, or its default.
    pub fn level_number(&self, property: Property) -> Option<f64> {
        let default = || self.rules.level_kind().default(property);
        self.level_value(property).and_then(Value::number).or_else(default)
    }
}

/// Whom a setting is for: a whole kind, or those of its entities that have one class.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Owner {
    /// The kind.
    pub kind: Kind,
    /// The class, or 0 for the whole kind.
    pub class: u32,
}

impl From<Kind> for Owner {
    fn from(kind: Kind) -> Owner {
        Owner { kind, class: 0 }
    }
}

/// Values that entities inherit.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Settings(BTreeMap<(Owner, Property), Value>);

impl Settings {
    /// Sets a value, in place of any earlier one.
    pub fn set(&mut self, owner: Owner, property: Property, value: Value) {
        self.0.insert((owner, property), value);
    }

    /// The value set for this class, else the one set for its whole kind.
    pub fn inherited(&self, owner: Owner, property: Property) -> Option<&Value> {
        self.0.get(&(owner, property)).or_else(|| self.0.get(&(owner.kind.into(), property)))
    }

    /// Every setting, ordered by kind, class and property.
    pub fn iter(&self) -> impl Iterator<Item = (Owner, Property, &Value)> {
        self.0.iter().map(|(&(owner, property), value)| (owner, property, value))
    }
}

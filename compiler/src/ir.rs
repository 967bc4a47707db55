//! The one form that every front end lowers to. Nothing here belongs to a source format.
//!
//! Every part keeps the span of its source text, so that lints and passes can point at it.

use std::sync::Arc;

use mapc_spec::{Event, Kind, Op, Owner, Property, Rules, Value};

use crate::diagnostic::{Diagnostic, Diagnostics, Span};

/// What a front end makes of the text of one level.
#[derive(Debug, Default)]
pub(crate) struct Lowered {
    pub(crate) name: String,
    /// Put before each message, where a file holds many levels.
    pub(crate) subject: Option<String>,
    /// Where the level starts, for messages about it as a whole.
    pub(crate) span: Span,
    /// `None` if it has an error.
    pub(crate) level: Option<Level>,
    pub(crate) demo: Option<String>,
    pub(crate) diagnostics: Diagnostics,
}

impl Lowered {
    /// Keeps the level only if none of the diagnostics is an error.
    pub(crate) fn new(level: Level, diagnostics: Diagnostics) -> Lowered {
        let (name, span) = (level.name.clone(), level.span.clone());
        let level = (!diagnostics.has_errors()).then_some(level);
        Lowered { name, span, level, diagnostics, ..Lowered::default() }
    }

    /// A level that could not be read. It is listed, so that later ones keep their indices.
    pub(crate) fn faulty(name: &str, diagnostics: Diagnostics) -> Lowered {
        Lowered { name: name.to_owned(), diagnostics, ..Lowered::default() }
    }

    /// A source that has no level, and the error that says why.
    pub(crate) fn refused(error: Diagnostic) -> Lowered {
        let mut lowered = Lowered::default();
        lowered.diagnostics.report(error);
        lowered
    }
}

/// One level.
#[derive(Clone, Debug)]
pub(crate) struct Level {
    pub(crate) rules: Rules,
    pub(crate) name: String,
    pub(crate) author: String,
    /// Where the level starts, for messages about it as a whole.
    pub(crate) span: Span,
    /// In order: a later paint covers an earlier one.
    pub(crate) paints: Vec<Paint>,
    /// In order: it decides who moves first.
    pub(crate) entities: Vec<Entity>,
    /// In order: a later setting replaces an earlier one.
    pub(crate) settings: Vec<Setting>,
    /// At most one for each event of an entity.
    pub(crate) triggers: Vec<Trigger>,
}

impl Level {
    pub(crate) fn new(rules: Rules, span: Span) -> Level {
        let (name, author, paints, entities, settings, triggers) = Default::default();
        Level { rules, name, author, span, paints, entities, settings, triggers }
    }

    /// Adds an entity, with the signals that it sends when it fires.
    pub(crate) fn add(&mut self, entity: Entity, sends: Vec<Signal>) {
        if !sends.is_empty() {
            let (entity, event, effects) = (self.entities.len(), Event::Fire, Vec::new());
            self.triggers.push(Trigger { entity, event, effects, sends });
        }
        self.entities.push(entity);
    }

    /// Sets a property of the level as a whole.
    pub(crate) fn set(&mut self, property: Property, value: impl Into<Value>) {
        let owner = self.rules.level_kind().into();
        self.settings.push(Setting { owner, property, value: value.into() });
    }
}

/// A filled block of one tile, in grid coordinates. A point is a block of one cell, and a line is
/// one block or several. What falls outside the interior is not painted.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Paint {
    pub(crate) tile: u8,
    pub(crate) x: u8,
    pub(crate) y: u8,
    pub(crate) width: u8,
    pub(crate) height: u8,
}

/// A value for a whole kind, for one class of it, or for the level.
#[derive(Clone, Debug)]
pub(crate) struct Setting {
    pub(crate) owner: Owner,
    pub(crate) property: Property,
    pub(crate) value: Value,
}

#[derive(Clone, Debug)]
pub(crate) struct Entity {
    pub(crate) kind: Kind,
    pub(crate) x: f64,
    pub(crate) y: f64,
    pub(crate) span: Span,
    /// Only properties that the kind has. A later one replaces an earlier one.
    pub(crate) properties: Vec<(Property, Value)>,
    /// Route instructions, the last of which ends the route; or none.
    pub(crate) route: Vec<Op>,
    /// The signals that it hears.
    pub(crate) listens: Vec<Signal>,
}

impl Entity {
    pub(crate) fn new(kind: Kind, x: f64, y: f64, span: Span) -> Entity {
        let (properties, route, listens) = Default::default();
        Entity { kind, x, y, span, properties, route, listens }
    }

    pub(crate) fn set(&mut self, property: Property, value: impl Into<Value>) {
        self.properties.push((property, value.into()));
    }

    pub(crate) fn set_all(&mut self, numbers: impl IntoIterator<Item = (Property, f64)>) {
        numbers.into_iter().for_each(|(property, number)| self.set(property, number));
    }

    /// The number set on this entity alone.
    pub(crate) fn number(&self, property: Property) -> Option<f64> {
        self.own(property)?.number()
    }

    /// The value set on this entity alone.
    pub(crate) fn own(&self, property: Property) -> Option<&Value> {
        self.properties.iter().rev().find(|(own, _)| *own == property).map(|(_, value)| value)
    }

    /// Whose settings it inherits.
    pub(crate) fn owner(&self) -> Owner {
        Owner { kind: self.kind, class: self.number(Property::Class).unwrap_or(0.0) as u32 }
    }
}

/// What happens on an event of an entity.
#[derive(Clone, Debug)]
pub(crate) struct Trigger {
    /// An index into [`Level::entities`], as is every entity in `effects`.
    pub(crate) entity: usize,
    pub(crate) event: Event,
    /// Handler instructions, without the closing `return`.
    pub(crate) effects: Vec<Op>,
    /// Signals for whoever listens. Resolving triggers turns them into further effects.
    pub(crate) sends: Vec<Signal>,
}

/// An id on a channel, as sent or as listened for.
#[derive(Clone, Debug)]
pub(crate) struct Signal {
    pub(crate) channel: Channel,
    /// Equal ids are equal strings: the front end has made `07` into `7`.
    pub(crate) id: Arc<str>,
    pub(crate) span: Span,
}

/// What a signal does to those who hear it. They are delivered in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Channel {
    Start,
    Stop,
    On,
    Off,
}

impl Channel {
    pub(crate) const ALL: [Channel; 4] = [Channel::Start, Channel::Stop, Channel::On, Channel::Off];

    pub(crate) fn name(self) -> &'static str {
        ["start", "stop", "on", "off"][self as usize]
    }

    /// The instruction that does this to an entity.
    pub(crate) fn op(self, entity: u32) -> Op {
        match self {
            Channel::Start => Op::Start { entity },
            Channel::Stop => Op::Stop { entity },
            Channel::On => Op::On { entity },
            Channel::Off => Op::Off { entity },
        }
    }
}

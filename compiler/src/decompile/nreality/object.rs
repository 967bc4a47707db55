//! Writes one object: its base fields and its three groups.

use mapc_spec::{Entity, Event, Kind, Op, Owner, Property};

use super::writer::Writer;
use crate::frontend::nreality::syntax::Slot;
use crate::frontend::nreality::vocabulary::{
    BY_LETTERS, BY_POINTS, CIRCLE, DIRECT_CHASE, LETTERS, MAZE_CHASE, is_door, own_fields,
};
use crate::frontend::nreality::{glossary, write};

impl Writer<'_> {
    /// `None` for an area or a gate.
    pub(super) fn object(&mut self, index: usize) -> Option<String> {
        let scene = self.scene;
        let entity = &scene.entities[index];
        let owner = Owner { kind: entity.kind, class: entity.class() };
        let base = write::object(owner, [entity.x, entity.y], |it| scene.number(entity, it))?;
        let own =
            if is_door(entity.kind) { self.wiring.sends(entity) } else { self.own_group(entity) };
        let waits = scene.number(entity, Property::Waits).is_some_and(|flag| flag != 0.0);
        let groups = [base, own, self.wiring.listens(index, waits), self.path_group(entity)];

        self.is_lossy |=
            !entity.properties.iter().all(|&(property, _)| has_a_place(entity.kind, property));
        self.is_lossy |= entity.handler(Event::Release).is_some();
        self.is_lossy |= entity.handler(Event::Fire).is_some() && !is_door(entity.kind);
        Some(write::joined(&groups, '^', 0))
    }

    fn own_group(&mut self, entity: &Entity) -> String {
        let fields = own_fields(entity.kind).iter().map(|&property| {
            let text =
                entity.own(property).map(|it| write::value(glossary::notation(property), it));
            self.plain(&text.unwrap_or_default(), Slot::Objects)
        });
        write::joined(&Vec::from_iter(fields), ',', 0)
    }

    fn path_group(&mut self, entity: &Entity) -> String {
        let ops = entity.route.map_or(&[][..], |route| self.program.route(route));
        let Some((last, steps)) = ops.split_last() else { return String::new() };
        let letter = |op: &Op| match *op {
            Op::Walk { direction } => LETTERS.get(direction as usize),
            _ => None,
        };
        let point = |op: &Op| match *op {
            Op::GoTo { x, y } => Some([x, y].map(f64::from)),
            _ => None,
        };
        let letters: Option<String> = steps.iter().map(letter).collect();
        let points: Option<Vec<_>> = steps.iter().map(point).collect();
        let (mut route, mut extras) = (String::new(), [None, None]);
        let id = match (last, letters, points) {
            (Op::Loop | Op::Halt, Some(letters), _) => {
                route =
                    if *last == Op::Halt && !steps.is_empty() { letters + "X" } else { letters };
                BY_LETTERS
            }
            (Op::Loop, _, Some(points)) => {
                route = write::points(&points);
                BY_POINTS
            }
            (&Op::Orbit { angle, radius }, ..) => {
                extras = [Some(angle.get()), Some(radius.get())];
                CIRCLE
            }
            (&Op::Hunt { when_sighted, keep_updating }, ..) => {
                extras = [when_sighted, keep_updating].map(|flag| flag.then_some(1.0));
                MAZE_CHASE
            }
            (Op::Chase, ..) => DIRECT_CHASE,
            (&Op::Patrol { rule }, ..) => rule,
            _ => BY_LETTERS,
        };
        self.is_lossy |= route.is_empty() && !steps.is_empty();
        let [heading, speed] = [Property::Heading, Property::PathSpeed]
            .map(|property| self.scene.number(entity, property));
        let numbers = [Some(id.into()), heading, speed, extras[0], extras[1]];
        let numbers = numbers.map(|number| number.map(write::number).unwrap_or_default());
        write::joined(&[&[route][..], &numbers].concat(), ',', 0)
    }
}

/// Whether the text of a single object can hold `property`.
fn has_a_place(kind: Kind, property: Property) -> bool {
    use Property::*;
    matches!(property, Class | Waits | PathSpeed | Heading | NormalX | NormalY)
        || own_fields(kind).contains(&property)
        || kind.fields().iter().any(|field| field.property == property)
}

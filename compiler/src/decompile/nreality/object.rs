//! Writes one object: its base fields and its three groups.

use mapc_spec::tile::Shape;
use mapc_spec::{Entity, Event, Kind, Op, Owner, Property, Real, Value};

use super::{Writer, group, trailing};
use crate::frontend::nreality::escapes;
use crate::frontend::nreality::paths::{BY_LETTERS, BY_POINTS, CIRCLE, DIRECT_CHASE, MAZE_CHASE};
use crate::frontend::nreality::vocabulary::{
    CELL, LETTERS, code_of, is_door, number_of, own_fields,
};

/// A type that makes an eye drone, and that no mod reaches.
const PLAIN_EYE: u32 = 3;

impl Writer<'_> {
    /// `None` for an area or a gate.
    pub(super) fn object(&mut self, index: usize) -> Option<String> {
        let scene = self.scene;
        let entity = &scene.entities[index];
        let code = code_of(entity.kind)?;
        let base: Vec<String> =
            self.base(entity).into_iter().map(|number| Real::from(number).to_string()).collect();
        let own =
            if is_door(entity.kind) { self.wiring.sends(entity) } else { self.own_group(entity) };
        let waits = scene.number(entity, Property::Waits).is_some_and(|flag| flag != 0.0);
        let groups = [own, self.wiring.listens(index, waits), self.path_group(entity)];

        self.is_lossy |=
            !entity.properties.iter().all(|&(property, _)| has_a_place(entity.kind, property));
        self.is_lossy |= entity.handler(Event::Release).is_some();
        self.is_lossy |= entity.handler(Event::Fire).is_some() && !is_door(entity.kind);
        Some(format!("{code}^{}{}", base.join(","), trailing('^', &groups)))
    }

    fn base(&self, entity: &Entity) -> Vec<f64> {
        use Property::*;
        let Entity { kind, x, y, .. } = *entity;
        let given = |property| self.scene.number(entity, property);
        let number = |property| given(property).unwrap_or(0.0);
        match kind {
            Kind::Exit => vec![x, y, number(OtherX), number(OtherY)],
            Kind::LaunchPad => {
                let usual = Kind::PAD_VECTORS[number(Facing) as usize % Kind::PAD_VECTORS.len()];
                vec![x, y, given(NormalX).unwrap_or(usual.0), given(NormalY).unwrap_or(usual.1)]
            }
            Kind::OneWay | Kind::Thwump => vec![x, y, number(Direction)],
            Kind::Guard => vec![x, y, 1.0],
            Kind::Door => {
                let flat = number(Flat);
                let (column, row) = (x / CELL - 1.0 + flat / 2.0, y / CELL - 0.5 - flat / 2.0);
                vec![
                    (column + 0.5) * CELL,
                    (row + 0.5) * CELL,
                    flat,
                    0.0,
                    column,
                    row,
                    0.0,
                    0.0,
                    0.0,
                ]
            }
            Kind::LockedDoor | Kind::TrapDoor => {
                let locked = f64::from(kind == Kind::LockedDoor);
                vec![
                    x,
                    y,
                    number(Flat),
                    1.0 - locked,
                    number(Column),
                    number(Row),
                    locked,
                    0.0,
                    0.0,
                ]
            }
            _ if kind.is_drone() => {
                let owner = Owner { kind, class: entity.class() };
                let drone_type = number_of(owner).or(number_of(kind.into())).unwrap_or(PLAIN_EYE);
                let special = if kind == Kind::RotatingLaser { 1.0 } else { number(Seeker) };
                vec![x, y, number(Rule), special, drone_type.into(), number(Direction)]
            }
            _ => vec![x, y],
        }
    }

    fn own_group(&mut self, entity: &Entity) -> String {
        let mut field =
            |&property: &Property| entity.own(property).map(|value| self.value(property, value));
        let fields =
            own_fields(entity.kind).iter().map(|property| field(property).unwrap_or_default());
        group(&fields.collect::<Vec<_>>())
    }

    fn path_group(&mut self, entity: &Entity) -> String {
        let ops = entity.route.map_or(&[][..], |route| self.program.route(route));
        let Some((last, steps)) = ops.split_last() else { return String::new() };
        let letter = |op: &Op| match *op {
            Op::Walk { direction } => LETTERS.get(direction as usize),
            _ => None,
        };
        let point = |op: &Op| match op {
            Op::GoTo { x, y } => Some(format!("{x}.{y}")),
            _ => None,
        };
        let letters: Option<String> = steps.iter().map(letter).collect();
        let points: Option<Vec<String>> = steps.iter().map(point).collect();
        let (mut route, mut extras) = (String::new(), [None, None]);
        let id = match (last, letters, points) {
            (Op::Loop | Op::Halt, Some(letters), _) => {
                route =
                    if *last == Op::Halt && !steps.is_empty() { letters + "X" } else { letters };
                BY_LETTERS
            }
            (Op::Loop, _, Some(points)) => {
                route = points.join(":");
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
        let numbers = numbers
            .map(|number| number.map(|number| Real::from(number).to_string()).unwrap_or_default());
        format!("{route},{}", group(&numbers))
    }

    /// Any value but a picture, as a field of a mod.
    pub(super) fn value(&mut self, property: Property, value: &Value) -> String {
        let numbers = value.numbers().iter();
        match property {
            Property::Texts => {
                value.texts().iter().map(|text| escapes::encode(text)).collect::<Vec<_>>().join(":")
            }
            Property::Font => self.plain(value.text().map_or("", |font| font), &[',', '^', '!']),
            Property::Tiles => numbers.map(|tile| Shape(tile.get() as u8).symbol()).collect(),
            // Neither a point nor an exponent's point may appear: the point is what separates.
            Property::Color => {
                numbers.map(|part| part.get().trunc().to_string()).collect::<Vec<_>>().join(".")
            }
            Property::TextColor | Property::BackgroundColor => {
                format!("{:06x}", value.number().unwrap_or(0.0) as u32)
            }
            _ => value.number().map(|number| Real::from(number).to_string()).unwrap_or_default(),
        }
    }
}

/// Whether the text of a single object can hold `property`.
fn has_a_place(kind: Kind, property: Property) -> bool {
    use Property::*;
    matches!(property, Class | Waits | PathSpeed | Heading | NormalX | NormalY)
        || own_fields(kind).contains(&property)
        || kind.fields().iter().any(|field| field.property == property)
}

//! Lays out a level's code, and stores identical routes and handlers once.

use std::collections::HashMap;

use mapc_spec::{Code, Fields, Kind, Op, Property, Value};

use crate::ir::{Entity, Level, Paint};

/// `spawns` only spawns. What is particular to an entity goes after the instruction that ends with it.
pub(super) fn run(level: &Level, paints: Vec<Op>, spawns: Vec<Op>, share_blocks: bool) -> Code {
    let mut ops = paints;
    ops.push(Op::Painted);
    for setting in &level.settings {
        ops.push(Op::Define {
            owner: setting.owner,
            to: (setting.property, setting.value.clone()),
        });
    }

    let mut routes = Blocks { share: share_blocks, ..Blocks::default() };
    let mut handlers = Blocks { share: share_blocks, ..Blocks::default() };
    let mut triggers = level.triggers.iter().peekable();
    let mut spawned = 0;
    for op in spawns {
        let count = op.spawns() as usize;
        spawned += count;
        ops.push(op);
        if count == 0 {
            continue;
        }
        let entity = &level.entities[spawned - 1];
        ops.extend(assignments(entity).map(|to| Op::Set { to: to.clone() }));
        if !entity.route.is_empty() {
            ops.push(Op::Follow { route: routes.add(&entity.route, None) });
        }
        while let Some(trigger) = triggers.next_if(|trigger| trigger.entity < spawned) {
            ops.push(Op::Bind {
                event: trigger.event,
                handler: handlers.add(&trigger.effects, Some(Op::Return)),
            });
        }
    }
    ops.push(Op::Ready);
    ops.extend(routes.ops);
    ops.extend(handlers.ops);
    Code::new(level.rules, &level.name, &level.author, ops)
}

#[derive(Default)]
struct Blocks<'a> {
    share: bool,
    count: u32,
    numbers: HashMap<&'a [Op], u32>,
    ops: Vec<Op>,
}

impl<'a> Blocks<'a> {
    fn add(&mut self, block: &'a [Op], end: Option<Op>) -> u32 {
        let number =
            if self.share { *self.numbers.entry(block).or_insert(self.count) } else { self.count };
        if number == self.count {
            self.count += 1;
            self.ops.extend(block.iter().cloned().chain(end));
        }
        number
    }
}

/// The operand of the `kind` instruction for an entity. A value that does not fit is left 0.
pub(super) fn stamp(entity: &Entity) -> (Kind, Fields) {
    let mut fields = Fields::default();
    for (field, raw) in entity.kind.fields().iter().zip(&mut fields) {
        let value = entity.own(field.property).and_then(Value::number);
        *raw = value.and_then(|value| field.encode(value)).unwrap_or(0);
    }
    (entity.kind, fields)
}

/// The properties of an entity that its stamp does not carry.
pub(super) fn assignments(entity: &Entity) -> impl Iterator<Item = &(Property, Value)> {
    entity.properties.iter().filter(|(property, _)| {
        let field = entity.kind.fields().iter().find(|field| field.property == *property);
        let value = entity.own(*property).and_then(Value::number);
        field.zip(value).and_then(|(field, value)| field.encode(value)).is_none()
    })
}

/// One `rect` for each paint, cut to the interior.
pub(super) fn plain_paints(level: &Level) -> Vec<Op> {
    let canvas = level.rules.canvas();
    let cut = |start: u8, size: u8, whole: usize| {
        let (start, end) = (u32::from(start), u32::from(start) + u32::from(size));
        (start.max(1), end.min(whole as u32 - 1).saturating_sub(start.max(1)))
    };
    let rect = |paint: &Paint| {
        let ((x, width), (y, height)) =
            (cut(paint.x, paint.width, canvas.width), cut(paint.y, paint.height, canvas.height));
        (width > 0 && height > 0).then_some(Op::Rect { tile: paint.tile, x, y, width, height })
    };
    level.paints.iter().filter_map(rect).collect()
}

/// A `kind` and an exact position for each entity.
pub(super) fn plain_spawns(level: &Level) -> Vec<Op> {
    let spawn = |entity: &Entity| {
        [Op::Kind { stamp: stamp(entity) }, Op::AtExact { x: entity.x.into(), y: entity.y.into() }]
    };
    level.entities.iter().flat_map(spawn).collect()
}

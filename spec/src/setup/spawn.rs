//! What the spawning instructions do.

use crate::error::{Fault, ensure, within};
use crate::{Code, Entity, Fields, Kind, Op, Property, Rules, Settings, Turn, Value, limits};

/// How an entity was spawned, for `row` and `echo` to repeat.
#[derive(Clone, Copy)]
struct Stroke {
    stamp: (Kind, Fields),
    dx: f64,
    dy: f64,
}

pub(super) struct Spawner {
    pub(super) settings: Settings,
    pub(super) entities: Vec<Entity>,
    unit: f64,
    stamp: Option<(Kind, Fields)>,
    strokes: Vec<Stroke>,
}

impl Spawner {
    pub(super) fn new(code: &Code) -> Spawner {
        let count = code.ops.iter().fold(0, |count: u32, op| count.saturating_add(op.spawns()));
        let room = limits::ENTITIES.max.min(count as usize);
        let (entities, strokes) = (Vec::with_capacity(room), Vec::with_capacity(room));
        Spawner {
            settings: Settings::default(),
            entities,
            unit: code.rules.lattice(),
            stamp: None,
            strokes,
        }
    }

    pub(super) fn run(&mut self, op: &Op) -> Result<(), Fault> {
        let unit = self.unit;
        match *op {
            Op::Kind { stamp } => self.stamp = Some(stamp),
            Op::AtCell { x, y } => {
                self.spawn(f64::from(4 * x + 2) * unit, f64::from(4 * y + 2) * unit)?
            }
            Op::AtHalf { x, y } => self.spawn(f64::from(2 * x) * unit, f64::from(2 * y) * unit)?,
            Op::At { x, y } => self.spawn(f64::from(x) * unit, f64::from(y) * unit)?,
            Op::AtExact { x, y } => self.spawn(x.get(), y.get())?,
            Op::StepX { dx } => self.step(2.0 * f64::from(dx) * unit, 0.0)?,
            Op::StepY { dy } => self.step(0.0, 2.0 * f64::from(dy) * unit)?,
            Op::Step { dx, dy } => self.step(f64::from(dx) * unit, f64::from(dy) * unit)?,
            Op::Row { count } => {
                let Stroke { dx, dy, .. } = self.stroke(1)?;
                (0..count).try_for_each(|_| self.step(dx, dy))?;
            }
            Op::Echo { turn, back, count } => (0..count).try_for_each(|_| self.echo(turn, back))?,
            Op::Set { to: (property, ref value) } => self.set(property, value)?,
            Op::Define { owner, to: (property, ref value) } => {
                ensure(owner.kind.has(property), "the kind has no such property")?;
                let is_field = owner.kind.fields().iter().any(|field| field.property == property);
                // A text that all the items of a dungeon inherited would escape the limit on text.
                let is_dungeon_entity =
                    owner.kind.rules() == Rules::Dungeon && owner.kind != Kind::Dungeon;
                ensure(
                    !is_field && !is_dungeon_entity && property != Property::Class,
                    "only an entity can have this set",
                )?;
                self.settings.set(owner, property, value.clone());
            }
            Op::Follow { route } => self.last()?.route = Some(route),
            Op::Bind { event, handler } => self.last()?.handlers[event as usize] = Some(handler),
            _ => {}
        }
        Ok(())
    }

    fn position(&self) -> (f64, f64) {
        self.entities.last().map_or((0.0, 0.0), |last| (last.x, last.y))
    }

    fn last(&mut self) -> Result<&mut Entity, Fault> {
        self.entities.last_mut().ok_or(Fault::Invalid("nothing has been spawned yet"))
    }

    fn stroke(&self, back: u32) -> Result<Stroke, Fault> {
        let index = self.strokes.len().checked_sub(back as usize);
        let stroke = index.and_then(|index| self.strokes.get(index));
        stroke.copied().ok_or(Fault::Invalid("it repeats an entity before the first"))
    }

    fn echo(&mut self, turn: Turn, back: u32) -> Result<(), Fault> {
        let Stroke { stamp, dx, dy } = self.stroke(back)?;
        self.stamp = Some(stamp);
        self.step(if turn.flips_x() { -dx } else { dx }, if turn.flips_y() { -dy } else { dy })
    }

    fn step(&mut self, dx: f64, dy: f64) -> Result<(), Fault> {
        let (x, y) = self.position();
        self.spawn(x + dx, y + dy)
    }

    fn spawn(&mut self, x: f64, y: f64) -> Result<(), Fault> {
        within(&limits::ENTITIES, self.entities.len() + 1)?;
        ensure(!x.is_infinite() && !y.is_infinite(), "a position is infinite")?;
        let stamp @ (kind, fields) = self.stamp.ok_or(Fault::Invalid("no kind has been chosen"))?;
        let (last_x, last_y) = self.position();
        self.strokes.push(Stroke { stamp, dx: x - last_x, dy: y - last_y });
        let given = kind.fields().iter().zip(fields).filter(|&(_, raw)| raw != 0);
        let properties =
            given.map(|(field, raw)| (field.property, (f64::from(raw) * field.unit).into()));
        self.entities.push(Entity {
            kind,
            x,
            y,
            properties: properties.collect(),
            route: None,
            handlers: [None; 2],
        });
        Ok(())
    }

    fn set(&mut self, property: Property, value: &Value) -> Result<(), Fault> {
        let entity = self.last()?;
        ensure(entity.kind.has(property), "the kind has no such property")?;
        entity.properties.retain(|(own, _)| *own != property);
        entity.properties.push((property, value.clone()));
        Ok(())
    }
}

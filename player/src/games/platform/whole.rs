//! The author's view of a platform level: paths, areas, and which trigger reaches which object.

use mapc_spec::{Entity, Event, Kind, Op, Program, Property};
use mapc_vm::platform::{Cell, Direction, Object, Platform, Vec2};
use rustc_hash::FxHashSet;

use super::PLAYFIELD;
use super::budget::Budget;
use super::moment::{Moment, point};
use crate::camera::Extent;
use crate::canvas::{Area, Canvas, Colour, Point};

pub(super) const EXTENT: Extent =
    Extent { area: PLAYFIELD, unit: 1.5, is_y_up: false, is_tiled: false };

const CELL: f32 = 24.0;

const PATH: Colour = Colour::rgb(0x1668d9);
const AREA: Colour = Colour::rgb(0x8f2fd0);
const SWITCH: Colour = Colour::rgb(0xd97a00);
const STARTS: Colour = Colour::rgb(0x0c9444);
const STOPS: Colour = Colour::rgb(0xd42a3c);

/// About what the longest line costs, for the [`Budget`].
const PIXELS_A_LINE: f32 = 6000.0;

/// How near to a thing the pointer must be.
const REACH: f64 = 12.0;

/// More would make the label cover the level.
const MOST_DESCRIBED: usize = 4;

/// Draws over the level, in its own pixels.
pub(super) fn draw(canvas: &mut Canvas, moment: &Moment) {
    let (program, mut budget) = (moment.machine.program(), Budget::new());
    // Many objects often share one orbit or one path.
    let mut drawn = FxHashSet::default();
    for object in moment.objects() {
        let entity = &moment.scene.entities[object.entity];
        if let Some(area) = area(program, entity).filter(|&area| budget.affords_area(area)) {
            canvas.rect(area, AREA.faded(0.12));
            canvas.frame(area, 1.0, AREA.faded(0.8));
        }
        if let Some(route) = entity.route {
            let (start, route) = ((entity.x as f32, entity.y as f32), program.route(route));
            draw_route(canvas, start, route, &mut budget, &mut drawn);
        }
        if let Some((switch, worked)) = switch(&object)
            && budget.affords(PIXELS_A_LINE)
        {
            wire(canvas, point(switch), point(worked), SWITCH);
        }
        for (op, target) in wires(program, entity).take_while(|_| budget.affords(PIXELS_A_LINE)) {
            let colour =
                if matches!(op, Op::Start { .. } | Op::On { .. }) { STARTS } else { STOPS };
            if let Some(target) = moment.now.object(target) {
                wire(canvas, trigger(program, &object), point(target.position), colour);
            }
        }
    }
}

/// `drawn` has the lines and the rings that are there already, by their two points or their centre
/// and radius.
fn draw_route(
    canvas: &mut Canvas,
    mut at: Point,
    route: &[Op],
    budget: &mut Budget,
    drawn: &mut FxHashSet<[u32; 4]>,
) {
    let mut is_new = |(x, y): Point, (u, v): Point| drawn.insert([x, y, u, v].map(f32::to_bits));
    let mut first = None;
    for op in route.iter().take_while(|_| budget.affords(PIXELS_A_LINE)) {
        let next = match *op {
            Op::GoTo { x, y } => {
                first.get_or_insert((x as f32, y as f32));
                (x as f32, y as f32)
            }
            Op::Walk { direction } => {
                let (dx, dy) = point(Direction::ALL[direction as usize % 4].unit());
                (at.0 + dx * CELL, at.1 + dy * CELL)
            }
            Op::Loop => first.unwrap_or(at),
            Op::Orbit { radius, .. } => {
                let radius = radius.get().abs() as f32;
                if is_new(at, (radius, f32::NAN)) {
                    canvas.ring(at, radius, 1.2, PATH.faded(0.7));
                }
                at
            }
            _ => at,
        };
        if is_new(at, next) {
            canvas.line(&[at, next], 1.2, PATH.faded(0.7));
            canvas.circle(next, 2.0, PATH);
        }
        at = next;
    }
}

/// A line with an arrowhead at the thing that is worked.
fn wire(canvas: &mut Canvas, from: Point, to: Point, colour: Colour) {
    let length = (to.0 - from.0).hypot(to.1 - from.1);
    let (dx, dy) = ((to.0 - from.0) / length, (to.1 - from.1) / length);
    let behind = |side: f32| (to.0 - 8.0 * dx + side * dy, to.1 - 8.0 * dy - side * dx);
    canvas.line(&[from, to], 1.0, colour.faded(0.75));
    canvas.polygon(&[to, behind(3.0), behind(-3.0)], colour);
    canvas.circle(from, 1.8, colour);
}

/// Where an exit's or a door's switch is, and what it works.
fn switch(object: &Object) -> Option<(Vec2, Vec2)> {
    match object.kind {
        Kind::Exit => Some((object.target?, object.position)),
        Kind::LockedDoor | Kind::TrapDoor => Some((object.position, object.target?)),
        _ => None,
    }
}

fn area(program: &Program, entity: &Entity) -> Option<Area> {
    if !matches!(entity.kind, Kind::Area | Kind::Gate) {
        return None;
    }
    let number = |property| program.scene().number(entity, property);
    let (x, y) = (number(Property::OtherX)?, number(Property::OtherY)?);
    let (left, top) = (entity.x.min(x) as f32, entity.y.min(y) as f32);
    Some((left, top, (entity.x - x).abs() as f32, (entity.y - y).abs() as f32))
}

/// Where an entity's wires start.
fn trigger(program: &Program, object: &Object) -> Point {
    match area(program, &program.scene().entities[object.entity]) {
        Some((left, top, width, height)) => (left + width / 2.0, top + height / 2.0),
        None => point(switch(object).map_or(object.position, |(switch, _)| switch)),
    }
}

/// Each instruction of an entity's handlers, with the entity that it names.
fn wires<'a>(program: &'a Program, entity: &Entity) -> impl Iterator<Item = (&'a Op, usize)> {
    let handlers = [Event::Fire, Event::Release].map(|event| entity.handler(event));
    let ops = handlers.into_iter().flatten().flat_map(|handler| program.handler(handler));
    ops.filter_map(|op| Some((op, op.target()? as usize)))
}

/// The position and its tile, and then the nearest objects, each as and where the source puts it.
pub(super) fn describe(program: &Program, platform: &Platform, (x, y): Point) -> Vec<String> {
    let at = Vec2 { x: x.into(), y: y.into() };
    let Some(cell) = Cell::at(at) else { return Vec::new() };
    let distance = |object: &Object| match area(program, &program.scene().entities[object.entity]) {
        Some((left, top, width, height)) => {
            let is_inside = (left..left + width).contains(&x) && (top..top + height).contains(&y);
            if is_inside { REACH } else { f64::INFINITY }
        }
        None => {
            let (one, other) = switch(object).unwrap_or((object.position, object.position));
            (one - at).length().min((other - at).length())
        }
    };
    let mut near: Vec<_> = platform.objects().filter(|object| distance(object) <= REACH).collect();
    near.sort_by(|a, b| distance(a).total_cmp(&distance(b)));

    let mut lines = vec![format!("{x:.0},{y:.0} · tile {}", platform.tile(cell).symbol())];
    for object in near.iter().take(MOST_DESCRIBED) {
        let entity = &program.scene().entities[object.entity];
        let state = if object.is_active { "" } else { ", waiting for a trigger" };
        lines.push(format!("{}{state}", name(entity)));
        for (op, target) in wires(program, entity).take(MOST_DESCRIBED) {
            let target = program.scene().entities.get(target).map_or(String::new(), name);
            lines.push(format!("  → {} {target}", op.opcode().mnemonic));
        }
    }
    lines
}

fn name(entity: &Entity) -> String {
    format!("{} {},{}", entity.kind.name(), entity.x, entity.y)
}

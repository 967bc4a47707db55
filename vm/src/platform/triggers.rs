//! NReality's triggers: doors, areas and gates run their handlers at the end of a tick.

use std::collections::BTreeMap;

use mapc_spec::{Event, Kind, Scene};

use super::State;
use super::geometry::{Vec2, vec2};
use super::layout::{Layout, Touch};
use super::load::Blueprint;
use crate::interpreter::{self, Host, Order};
use crate::size::bytes;

/// An area, or all the gates of one class.
#[derive(Clone, Debug, Default)]
pub(super) struct Zone {
    /// The top left and bottom right corners of each rectangle.
    rectangles: Vec<(Vec2, Vec2)>,
    on_entering: Vec<u32>,
    on_leaving: Vec<u32>,
}

/// The areas in written order, then the gates.
pub(super) fn zones(scene: &Scene) -> Vec<Zone> {
    let mut zones = BTreeMap::<_, Zone>::new();
    for (index, entity) in scene.entities.iter().enumerate() {
        let zone = match entity.kind {
            Kind::Area => zones.entry((entity.kind, index as u32)).or_default(),
            Kind::Gate => zones.entry((entity.kind, entity.class())).or_default(),
            _ => continue,
        };
        let blueprint = Blueprint { scene, entity };
        let (a, b) = (blueprint.position(), blueprint.other_point());
        zone.rectangles.push((vec2(a.x.min(b.x), a.y.min(b.y)), vec2(a.x.max(b.x), a.y.max(b.y))));
        zone.on_entering.extend(entity.handler(Event::Fire));
        zone.on_leaving.extend(entity.handler(Event::Release));
    }
    zones.into_values().collect()
}

impl Zone {
    fn handlers(&self, has_entered: bool) -> &[u32] {
        if has_entered { &self.on_entering } else { &self.on_leaving }
    }

    fn contains(&self, point: Vec2) -> bool {
        self.rectangles.iter().any(|(low, high)| {
            (low.x..=high.x).contains(&point.x) && (low.y..=high.y).contains(&point.y)
        })
    }
}

/// What is needed to tell which handlers to run at the end of a tick.
#[derive(Debug)]
pub(super) struct Triggers {
    /// The handlers of the doors touched in this tick. It has a slot for each door that can send.
    pending: Vec<u32>,
    count: usize,
    /// Whether the ninja was in each zone at the last delivery.
    pub(super) was_inside: Vec<bool>,
}

clone_fields!(Triggers { pending, count, was_inside });

impl Triggers {
    pub(super) fn new(layout: &Layout) -> Triggers {
        let senders = layout
            .bodies
            .iter()
            .filter(|body| matches!(body.touch, Touch::Door { handler: Some(_) }));
        Triggers {
            pending: vec![0; senders.count()],
            count: 0,
            was_inside: vec![false; layout.zones.len()],
        }
    }

    pub(super) fn heap_bytes(&self) -> usize {
        bytes::<u32, 4>(self.pending.len()) + self.was_inside.len()
    }

    pub(super) fn queue(&mut self, handler: u32) {
        self.pending[self.count] = handler;
        self.count += 1;
    }

    pub(super) fn may_fire(&self) -> bool {
        self.count > 0 || !self.was_inside.is_empty()
    }
}

impl State {
    pub(super) fn deliver(&mut self, layout: &Layout) {
        for index in 0..std::mem::take(&mut self.triggers.count) {
            self.run_handler(layout, self.triggers.pending[index]);
        }
        let position = self.world.ninja.position;
        for (index, zone) in layout.zones.iter().enumerate() {
            let is_inside = zone.contains(position);
            if is_inside != std::mem::replace(&mut self.triggers.was_inside[index], is_inside) {
                zone.handlers(is_inside)
                    .iter()
                    .for_each(|&handler| self.run_handler(layout, handler));
            }
        }
    }

    /// Whether the level's constants would be in force for the ninja after `deliver`, if it were at
    /// `position`. That is all that a handler can change about it.
    #[inline(never)]
    pub(super) fn is_modded_after_delivery(&self, layout: &Layout, position: Vec2) -> bool {
        let Triggers { pending, count, was_inside } = &self.triggers;
        let crossed = layout.zones.iter().zip(was_inside);
        let crossed = crossed.filter(|&(zone, &was_inside)| zone.contains(position) != was_inside);
        let of_zones = crossed.flat_map(|(zone, &was_inside)| zone.handlers(!was_inside));
        let mut mods = NinjaMods { ninja: layout.ninja, are_on: self.world.ninja.is_modded };
        for &handler in pending[..*count].iter().chain(of_zones) {
            interpreter::resume(layout.program.handler(handler), 0, &mut mods);
        }
        mods.are_on
    }

    fn run_handler(&mut self, layout: &Layout, handler: u32) {
        let code = layout.program.handler(handler);
        interpreter::resume(code, 0, &mut HandlerHost { layout, state: self });
    }
}

/// A dry run of handlers, which follows only their orders to the ninja.
struct NinjaMods {
    ninja: Option<usize>,
    are_on: bool,
}

impl Host for NinjaMods {
    fn order(&mut self, entity: u32, order: Order) {
        if self.ninja == Some(entity as usize) && matches!(order, Order::Start | Order::Stop) {
            self.are_on = order == Order::Start;
        }
    }
}

/// Carries out a handler's orders.
struct HandlerHost<'a> {
    layout: &'a Layout,
    state: &'a mut State,
}

impl Host for HandlerHost<'_> {
    /// An entity that is not an actor has no state, so an order does nothing to it.
    fn order(&mut self, entity: u32, order: Order) {
        let id = self.layout.body_of_entity[entity as usize];
        let (actors, mut context) = self.state.split(self.layout);
        if let Some(actor) = actors.get_mut(id as usize) {
            context.halt(&mut actor.core, context.world.round);
            actor.obey(order, &mut context);
            self.state.wake(self.layout, id);
        }
    }
}

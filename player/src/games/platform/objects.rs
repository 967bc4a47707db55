//! Puts the bodies of objects, their switches and the ninja where they are.

use mapc_spec::{Kind, Scene};
use mapc_vm::platform::{NinjaView, Object, Phase, Vec2};

use super::art::ninja::Figure;
use super::art::{self, Pose, fixtures};
use super::budget::Budget;
use super::images::Images;
use super::looks::Looks;
use super::moment::{Moment, degrees, point};
use crate::canvas::{Canvas, Layers, Placing};
use crate::games::Apparition;

pub(super) struct Objects {
    looks: Looks,
    /// By the number of the look.
    bodies: Layers<(usize, Pose)>,
    /// By what they work, and whether they have been used.
    switches: Layers<(Kind, bool)>,
}

impl Objects {
    pub(super) fn new(scene: &Scene, images: &mut Images) -> Objects {
        let looks = Looks::new(scene, images);
        Objects { looks, bodies: Layers::default(), switches: Layers::default() }
    }

    pub(super) fn looks(&self) -> &Looks {
        &self.looks
    }

    /// Draws all but the ninja that is played.
    pub(super) fn draw(&mut self, canvas: &mut Canvas, moment: &Moment, objects: &[Object]) {
        let (ninja, mut budget) = (moment.ninja(), Budget::new());
        for object in objects {
            if let Some(place) = place_of_body(object)
                && ninja.is_none_or(|ninja| ninja.entity != object.entity)
                && let look = self.looks.of(object.entity)
                && let Some(placing) = look.placing(point(place), art::reach(look.kind))
                && budget.affords_area(placing.extent)
            {
                let pose = pose(object, ninja.map(|ninja| ninja.position));
                self.bodies.draw(
                    canvas,
                    (self.looks.number(object.entity), pose),
                    placing,
                    |layer| {
                        let opacity = f32::from(pose.opacity) / 100.0;
                        look.paint(layer, opacity, |layer| art::draw(layer, look.kind, pose));
                    },
                );
            }
            self.draw_switch(canvas, object);
        }
    }

    /// No display property reaches a switch.
    fn draw_switch(&mut self, canvas: &mut Canvas, object: &Object) {
        let (kind, Some((place, is_used))) = (object.kind, switch(object)) else { return };
        let placing = Placing { origin: point(place), extent: fixtures::SWITCH_AREA, mix: None };
        let paint = |layer: &mut Canvas| fixtures::switch(layer, kind, is_used);
        self.switches.draw(canvas, (kind, is_used), placing, paint);
    }

    pub(super) fn draw_ninja(&self, canvas: &mut Canvas, moment: &Moment) {
        let Some(view) = moment.ninja() else { return };
        let look = self.looks.of(view.entity).with_radius(view.radius);
        if let Some(sequel) = &moment.sequel {
            return sequel.draw_ninja(canvas, &look);
        }
        let place = point(view.position);
        if let Some(cause) = moment.now.cause().filter(|_| moment.is_whole_tick()) {
            canvas.at(place, |canvas| art::blasts::death(canvas, cause));
        }
        look.draw_once(canvas, place, |layer| figure(moment, &view).draw(layer));
    }
}

/// The run ends only when its last tick has been shown.
fn figure(moment: &Moment, ninja: &NinjaView) -> Figure {
    let figure = Figure::moving(ninja, moment.since(0));
    match moment.is_whole_tick() {
        true => figure.ended(moment.machine.outcome(), moment.now.cause()),
        false => figure,
    }
}

/// A ghost that is just where the ninja is would hide it, and is not drawn.
pub(super) fn draw_ghost(canvas: &mut Canvas, ghost: &Apparition, own: &Moment) {
    const REACH: f32 = 32.0;
    let Some(moment) = Moment::new(&ghost.frame) else { return };
    let is_apart = |view: &NinjaView| own.ninja().is_none_or(|own| own.position != view.position);
    let Some(view) = moment.ninja().filter(is_apart) else { return };
    let extent = (-REACH, -REACH, 2.0 * REACH, 2.0 * REACH);
    Layers::default().draw(
        canvas,
        (),
        Placing { origin: point(view.position), extent, mix: None },
        |layer| {
            figure(&moment, &view).draw(layer);
            layer.make_ghostly(ghost.colour);
        },
    );
}

/// Where an object's switch is, and whether it has been used.
pub(super) fn switch(object: &Object) -> Option<(Vec2, bool)> {
    match object.kind {
        Kind::Exit => Some((object.target?, object.phase == Phase::Open)),
        Kind::LockedDoor => Some((object.position, object.phase == Phase::Open)),
        Kind::TrapDoor => Some((object.position, object.phase == Phase::Closed)),
        _ => None,
    }
}

pub(super) fn place_of_body(object: &Object) -> Option<Vec2> {
    match (object.kind, object.phase) {
        (Kind::Area | Kind::Gate, _) | (_, Phase::Gone) => None,
        (Kind::Door | Kind::LockedDoor | Kind::TrapDoor, phase) => {
            object.target.filter(|_| phase == Phase::Closed)
        }
        _ => Some(object.position),
    }
}

pub(super) fn pose(object: &Object, ninja: Option<Vec2>) -> Pose {
    let Object { kind, phase, position, is_active, is_seeker, .. } = *object;
    let watched = match (kind, phase) {
        (Kind::Turret | Kind::LaserDrone | Kind::RotatingLaser, _) => object.target,
        (Kind::ChaingunDrone, Phase::Prefire | Phase::Firing) => object.target.or(ninja),
        (Kind::Ghost | Kind::FadingGhost | Kind::SolidGhost, _) => ninja,
        (Kind::AlarmDrone, Phase::Firing) => ninja,
        _ => None,
    };
    // Rounded, so that a few pictures serve for every direction.
    let way = degrees(watched.map_or(object.facing, |watched| watched - position));
    let degrees = (way / 5.0).round() as i16 * 5;
    Pose { phase, degrees, is_active, is_seeker, opacity: (object.opacity * 100.0).round() as u8 }
}

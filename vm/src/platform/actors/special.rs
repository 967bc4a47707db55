//! NReality's special drones. None of them takes a turn among the thinkers.

use mapc_spec::tile::Shape;
use mapc_spec::{Property, Value};

use super::gunners::burns;
use super::{Context, Core};
use crate::EventKind;
use crate::platform::geometry::{Direction, Vec2};
use crate::platform::load::Blueprint;
use crate::platform::world::World;
use crate::platform::{Cause, Phase, Step};

#[derive(Clone, Copy, Debug)]
pub(in crate::platform) struct RotatingLaser {
    angle: f64,
    rotate_speed: f64,
    fixed_length: f64,
    always_moves: bool,
    pub(super) is_rotating: bool,
}

impl RotatingLaser {
    pub(in crate::platform) fn new(blueprint: Blueprint) -> RotatingLaser {
        RotatingLaser {
            angle: blueprint.number(Property::StartingAngle),
            rotate_speed: blueprint.number(Property::RotateSpeed),
            fixed_length: blueprint.number(Property::FixedLaserLength),
            always_moves: blueprint.flag(Property::AlwaysMove),
            is_rotating: true,
        }
    }

    pub(in crate::platform) fn beam_end(&self, position: Vec2, world: &World) -> Option<Vec2> {
        let way = Vec2::at_angle(self.angle);
        if self.fixed_length > 0.0 {
            Some(position + way * self.fixed_length)
        } else {
            world.wall(position, position + way)
        }
    }

    pub(super) fn update(&mut self, core: &mut Core, context: &mut Context) -> Step {
        if self.always_moves {
            context.walk(core);
        }
        if self.is_rotating {
            self.angle += self.rotate_speed;
        }
        match self.beam_end(core.position, context.world) {
            Some(end) if burns(core.position, end, &context.world.ninja) => {
                Err(Cause::Laser.into())
            }
            _ => Ok(()),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(in crate::platform) struct ForceField {
    range: f64,
    power: f64,
    delay: f64,
    max_shots: f64,
    long_delay: f64,
    wait: f64,
    shots: u32,
    always_moves: bool,
}

impl ForceField {
    pub(in crate::platform) fn new(blueprint: Blueprint) -> ForceField {
        ForceField {
            range: blueprint.number(Property::DetectRadius),
            power: blueprint.number(Property::ForcePower),
            delay: blueprint.number(Property::ForceDelayTimer),
            max_shots: blueprint.number(Property::ForceMaxCount),
            long_delay: blueprint.number(Property::ForceMaxCountDelay),
            wait: 0.0,
            shots: 0,
            always_moves: blueprint.flag(Property::AlwaysMove),
        }
    }

    pub(super) fn update(&mut self, core: &mut Core, context: &mut Context) {
        if self.wait > 0.0 {
            self.wait -= 1.0;
        }
        core.timer = core.timer.saturating_add(1);
        let ninja = &mut context.world.ninja;
        let gap = ninja.position - core.position;
        let distance = gap.length();
        let fires = self.wait <= 0.0 && distance < self.range;
        if fires {
            let way = if distance == 0.0 { Direction::Up.unit() } else { gap / distance };
            ninja.launch(way * self.power, context.layout.physics(ninja.is_modded));
            self.shots = self.shots.saturating_add(1);
            let is_spent = f64::from(self.shots) >= self.max_shots;
            (self.shots, self.wait) =
                if is_spent { (0, self.long_delay) } else { (self.shots, self.delay) };
            core.enter(Phase::Postfire);
            context.record(EventKind::Launched, core);
        } else if self.wait <= 0.0 {
            core.phase = Phase::Moving;
        }
        if !fires || self.always_moves {
            context.walk(core);
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(in crate::platform) struct Ghost {
    pub(in crate::platform) velocity: Vec2,
    acceleration: f64,
    max_speed: f64,
    /// From 0 to 100, and only for show.
    pub(in crate::platform) opacity: f64,
    least_opacity: f64,
    always_chases: bool,
}

impl Ghost {
    pub(in crate::platform) fn new(blueprint: Blueprint) -> Ghost {
        Ghost {
            velocity: Vec2::ZERO,
            acceleration: blueprint.number(Property::Acceleration),
            max_speed: blueprint.number(Property::MaxVelocity),
            opacity: 100.0,
            least_opacity: blueprint
                .optional(Property::MinAlpha)
                .unwrap_or(100.0)
                .clamp(0.0, 100.0),
            always_chases: blueprint.flag(Property::AlwaysChase),
        }
    }

    pub(super) fn update(&mut self, core: &mut Core, context: &mut Context) {
        let ninja = &context.world.ninja;
        let gap = ninja.position - core.position;
        let is_watched = if ninja.faces_left { gap.x > 0.0 } else { gap.x < 0.0 };
        if !core.is_active || (is_watched && !self.always_chases) {
            (core.phase, self.velocity) = (Phase::Idle, Vec2::ZERO);
            self.opacity = (self.opacity - 5.0).max(self.least_opacity);
            return;
        }
        core.phase = Phase::Chasing;
        self.opacity = (self.opacity + 5.0).min(100.0);
        if core.walker.is_some() {
            context.walk(core);
        } else {
            if gap.length() > 0.0 {
                self.velocity += (gap / gap.length()) * self.acceleration;
            }
            let speed = self.velocity.length();
            if speed > self.max_speed {
                self.velocity = self.velocity * (self.max_speed / speed);
            }
            core.position += self.velocity;
        }
        core.refile(context.world, context.layout);
    }
}

/// The tile drone.
#[derive(Clone, Copy, Debug)]
pub(in crate::platform) struct TileDrone {
    pattern: usize,
    next: usize,
}

impl TileDrone {
    pub(in crate::platform) fn new(blueprint: Blueprint, patterns: &mut Vec<Value>) -> TileDrone {
        // A clone of a list shares its items, however many drones have it.
        patterns
            .push(blueprint.value(Property::Tiles).cloned().unwrap_or(Value::Numbers([].into())));
        TileDrone { pattern: patterns.len() - 1, next: 0 }
    }

    pub(super) fn update(&mut self, core: &mut Core, context: &mut Context) {
        let before = core.cell;
        context.walk(core);
        core.refile(context.world, context.layout);
        if let Some(left) = before.filter(|&left| core.cell != before && !left.is_border()) {
            let pattern = context.layout.patterns[self.pattern].numbers();
            let shape = pattern
                .get(self.next)
                .map_or(Shape::FULL, |tile| Shape((tile.get() as u8).min(Shape::ODD.0)));
            self.next = if self.next + 1 < pattern.len() { self.next + 1 } else { 0 };
            let World { terrain, doorways, .. } = &mut *context.world;
            terrain.lay(left, shape);
            context.layout.doorways.refit(left, doorways, terrain);
            context.record_at(EventKind::TileLaid, core, left.centre());
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(in crate::platform) struct Alarm {
    pub(in crate::platform) ring: f64,
    min_radius: f64,
    max_radius: f64,
    growth: f64,
    shrinking: f64,
    never_shrinks: bool,
    always_moves: bool,
}

impl Alarm {
    pub(in crate::platform) fn new(blueprint: Blueprint) -> Alarm {
        Alarm {
            ring: blueprint.number(Property::LaserMinRadius),
            min_radius: blueprint.number(Property::LaserMinRadius),
            max_radius: blueprint.number(Property::LaserMaxRadius),
            growth: blueprint.number(Property::RadiusUp),
            shrinking: blueprint.number(Property::RadiusDown),
            never_shrinks: blueprint.flag(Property::NeverDown),
            always_moves: blueprint.flag(Property::AlwaysMove),
        }
    }

    pub(super) fn update(&mut self, core: &mut Core, context: &mut Context) -> Step {
        let sees = core.sees(context.world);
        core.phase = if sees { Phase::Firing } else { Phase::Moving };
        if sees {
            self.ring = (self.ring + self.growth).min(self.max_radius);
        } else if !self.never_shrinks {
            self.ring = (self.ring - self.shrinking).max(self.min_radius);
        }
        if !sees || self.always_moves {
            context.walk(core);
        }
        let ninja = &context.world.ninja;
        let is_on_ring =
            ((ninja.position - core.position).length() - self.ring).abs() < ninja.radius;
        if is_on_ring { Err(Cause::Laser.into()) } else { Ok(()) }
    }
}

/// The text drone.
#[derive(Clone, Copy, Debug)]
pub(in crate::platform) struct Text {
    current: usize,
    count: usize,
    is_hidden: bool,
}

impl Text {
    pub(in crate::platform) fn new(blueprint: Blueprint) -> Text {
        Text {
            current: 0,
            count: blueprint.value(Property::Texts).map_or(0, |texts| texts.texts().len()),
            is_hidden: false,
        }
    }

    pub(in crate::platform) fn shown(&self) -> Option<usize> {
        (!self.is_hidden && self.current < self.count).then_some(self.current)
    }

    pub(super) fn switch(&mut self, is_on: bool) {
        if is_on {
            self.current = (self.current + 1) % self.count.max(1);
        }
        self.is_hidden = !is_on;
    }
}

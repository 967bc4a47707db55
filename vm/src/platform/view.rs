//! The state of a platform level, as others may read it.

use std::hash::{Hash, Hasher};

use mapc_spec::Kind;
use mapc_spec::tile::Shape;

use super::actors::{Actor, Behaviour, Core};
use super::geometry::{Cell, Direction, Vec2};
use super::layout::Touch;
use super::load::Blueprint;
use super::ninja::Ninja;
use super::{Cause, End, Keys, Mode, Platform};

/// What an object is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Phase {
    /// Waiting, asleep or stopped; or it never does anything.
    Idle,
    /// A drone on its way.
    Moving,
    /// A seeker, a ghost, a guard or a thwump going for the ninja.
    Chasing,
    /// A thwump on its way home.
    Returning,
    /// A turret whose crosshair follows the ninja.
    Aiming,
    /// About to shoot.
    Prefire,
    /// A laser or a chaingun in action, or an alarm that sees the ninja.
    Firing,
    /// Resting after a shot.
    Postfire,
    /// A launcher whose rocket is in the air.
    Flying,
    /// A bounce block that has been touched lately.
    Awake,
    /// A door or an exit that lets the ninja through.
    Open,
    /// One that does not.
    Closed,
    /// Gold that has been collected, or a platform that has been switched off.
    Gone,
}

/// The ninja that is played.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct NinjaView {
    /// The index of its entity in the scene.
    pub entity: usize,
    /// Its centre.
    pub position: Vec2,
    /// Pixels a tick.
    pub velocity: Vec2,
    /// Its size now; triggers can switch a level's mods on and off.
    pub radius: f64,
    /// What it is doing.
    pub mode: Mode,
    /// The way that it looks.
    pub faces_left: bool,
    /// The normal of the floor that it is on.
    pub floor: Option<Vec2>,
    /// The x of the normal of the wall that it is at: 1 for a wall on its left.
    pub wall: Option<f64>,
    /// The ticks since take-off, while it is [`Mode::Jumping`]. Otherwise, how long the last jump lasted.
    pub jump_ticks: u32,
    /// The keys of the last tick.
    pub keys: Keys,
}

impl NinjaView {
    #[inline]
    pub(super) fn of(entity: usize, ninja: &Ninja) -> NinjaView {
        NinjaView {
            entity,
            position: ninja.position,
            velocity: ninja.velocity(),
            radius: ninja.radius,
            mode: ninja.mode,
            faces_left: ninja.faces_left,
            floor: (!ninja.is_airborne).then_some(ninja.floor_normal),
            wall: ninja.contacts.wall,
            jump_ticks: ninja.jump_timer,
            keys: ninja.keys,
        }
    }
}

/// One entity, as it is now. What never changes about it is in the program's scene.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Object {
    /// Its index in the scene.
    pub entity: usize,
    /// What it is.
    pub kind: Kind,
    /// Its centre. For a door, the place that the ninja touches; for an exit, the way out.
    pub position: Vec2,
    /// Pixels a tick, when it is active. For a launcher, its rocket's.
    pub velocity: Vec2,
    /// What it is doing.
    pub phase: Phase,
    /// The ticks spent in a phase that ends after a delay, or since a chaingun's last bullet.
    pub timer: u32,
    /// False while it waits for a trigger.
    pub is_active: bool,
    /// Whether it is a drone that chases a ninja in line with it.
    pub is_seeker: bool,
    /// The unit vector of a drone's heading, of the side that a thwump or a one-way faces, of the way
    /// from a guard to its surface or through a door; or a pad's vector. Zero if there is none.
    pub facing: Vec2,
    /// Its other point: an exit's switch, the middle of a door's barrier, a crosshair, a rocket, or
    /// the end of a beam or of a chaingun's last bullet.
    pub target: Option<Vec2>,
    /// The radius of an alarm's ring, while it has one.
    pub ring: Option<f64>,
    /// From 0 to 1. Only a fading ghost's changes.
    pub opacity: f64,
    /// Which of its texts a text drone shows.
    pub text: Option<usize>,
}

impl Platform {
    /// The ninja, unless the level has none.
    #[inline]
    pub fn ninja(&self) -> Option<NinjaView> {
        self.layout.ninja.map(|entity| NinjaView::of(entity, &self.state.world.ninja))
    }

    /// Whether time can run out: false after [`Machine::disable_clock`](crate::Machine::disable_clock).
    pub fn has_clock(&self) -> bool {
        self.state.world.has_clock
    }

    /// How many switches of exits, locked doors and trap doors have been pressed.
    #[inline]
    pub fn switches(&self) -> u32 {
        self.state.world.switches
    }

    /// The pieces of gold collected.
    #[inline]
    pub fn gold(&self) -> u32 {
        self.state.world.gold
    }

    /// What ended the run, if it was lost.
    pub fn cause(&self) -> Option<Cause> {
        match self.state.end? {
            End::Won => None,
            End::Lost(cause) => Some(cause),
        }
    }

    /// A cell's tile.
    pub fn tile(&self, cell: Cell) -> Shape {
        self.state.world.terrain.tile(cell)
    }

    /// The numbers of all the tiles, row by row.
    #[inline]
    pub fn tiles(&self) -> &[u8] {
        self.state.world.terrain.tiles()
    }

    /// Whether a point is inside a tile.
    pub fn is_solid(&self, point: Vec2) -> bool {
        self.state.world.terrain.contains(point)
    }

    /// Where a tile or a closed door stops the endless ray from `origin` through `through`.
    pub fn cast_ray(&self, origin: Vec2, through: Vec2) -> Option<Vec2> {
        self.state.world.wall(origin, through)
    }

    /// Every entity, in the order of the scene.
    pub fn objects(&self) -> impl Iterator<Item = Object> {
        (0..self.layout.body_of_entity.len()).filter_map(|entity| self.object(entity))
    }

    /// The phase of one entity: much quicker than [`Platform::object`].
    #[inline]
    pub fn phase(&self, entity: usize) -> Option<Phase> {
        let id = *self.layout.body_of_entity.get(entity)?;
        let Some(Actor { core, behaviour }) = self.state.actors.get(id as usize) else {
            let body = &self.layout.bodies[id as usize];
            let is_taken = body.touch == Touch::Gold
                && Cell::at(body.position).is_some()
                && !self.state.world.grid.is_filed(id);
            return Some(if is_taken { Phase::Gone } else { Phase::Idle });
        };
        Some(match behaviour {
            Behaviour::OneWay(one_way) if one_way.is_hidden => Phase::Gone,
            _ if core.walker.is_some_and(|slot| self.state.walkers[slot as usize].is_chasing) => {
                Phase::Chasing
            }
            _ => core.phase,
        })
    }

    /// One entity, by its index in the scene.
    pub fn object(&self, entity: usize) -> Option<Object> {
        let scene = self.layout.program.scene();
        let blueprint = Blueprint { scene, entity: scene.entities.get(entity)? };
        let id = self.layout.body_of_entity[entity] as usize;
        let mut object = Object {
            entity,
            kind: blueprint.entity.kind,
            position: blueprint.position(),
            velocity: Vec2::ZERO,
            phase: self.phase(entity)?,
            timer: 0,
            is_active: true,
            is_seeker: false,
            facing: match self.layout.bodies[id].touch {
                Touch::Pad { normal, .. } => normal,
                Touch::OneWay(direction) | Touch::Solid { deadly: Some(direction) } => {
                    direction.unit()
                }
                _ => Vec2::ZERO,
            },
            target: None,
            ring: None,
            opacity: 1.0,
            text: None,
        };
        if let Some(actor) = self.state.actors.get(id) {
            self.describe(actor, &mut object);
        }
        Some(object)
    }

    fn describe(&self, Actor { core, behaviour }: &Actor, object: &mut Object) {
        let (world, written) = (&self.state.world, object.position);
        let core = &Core { position: core.place(world), ..*core };
        (object.position, object.timer, object.is_active) =
            (core.position, core.timer, core.is_active);
        if let Some(walker) = core.walker.map(|slot| &self.state.walkers[slot as usize]) {
            (object.velocity, object.is_seeker) = (walker.stride, walker.is_seeker);
            if object.kind.is_drone() {
                let length = walker.stride.length();
                object.facing = if length > 0.0 {
                    walker.stride / length
                } else {
                    walker.heading().map_or(Vec2::ZERO, Direction::unit)
                };
            }
        }
        let is_attacking = matches!(core.phase, Phase::Prefire | Phase::Firing);
        match behaviour {
            Behaviour::Passive if object.kind == Kind::Exit => {
                (object.position, object.target) = (written, Some(core.position))
            }
            Behaviour::Ninja => {
                (object.position, object.velocity) = (world.ninja.position, world.ninja.velocity())
            }
            Behaviour::OneWay(one_way) => object.facing = one_way.direction.unit(),
            Behaviour::Block(block) => object.velocity += core.position - block.previous,
            Behaviour::Door(door) => {
                object.facing = door.side.unit();
                object.target = door.barrier();
            }
            Behaviour::Thwump(thwump) => object.velocity = thwump.velocity(core.phase),
            Behaviour::Guard(guard) => {
                (object.facing, object.velocity) =
                    (guard.surface.unit(), guard.velocity(core.phase))
            }
            Behaviour::Turret(turret) => {
                object.target = (core.phase != Phase::Idle).then_some(turret.crosshair)
            }
            Behaviour::Launcher(launcher) if core.phase == Phase::Flying => {
                (object.position, object.target, object.velocity) =
                    (written, Some(core.position), launcher.velocity());
            }
            Behaviour::Laser(laser) if core.phase != Phase::Moving => {
                (object.velocity, object.target) =
                    (Vec2::ZERO, is_attacking.then_some(laser.beam_end));
            }
            Behaviour::Chaingun(chaingun) if core.phase != Phase::Moving => {
                let way = chaingun.line_of_fire().filter(|_| core.phase == Phase::Firing);
                (object.velocity, object.target) = (
                    Vec2::ZERO,
                    way.and_then(|way| world.wall(core.position, core.position + way)),
                );
            }
            Behaviour::RotatingLaser(laser) if core.is_active => {
                object.target = laser.beam_end(core.position, world)
            }
            Behaviour::Ghost(ghost) => {
                object.velocity = if core.phase == Phase::Idle {
                    Vec2::ZERO
                } else {
                    object.velocity + ghost.velocity
                };
                object.opacity = ghost.opacity / 100.0;
            }
            Behaviour::Alarm(alarm) => object.ring = core.is_active.then_some(alarm.ring),
            Behaviour::Text(text) => object.text = text.shown(),
            _ => {}
        }
    }

    /// Hashes what can be seen of the state, which leaves out the order of the lists and the finer
    /// points of an enemy's aim.
    pub(super) fn hash_visible_state(&self, hasher: &mut impl Hasher) {
        // The sign of a NaN differs between processors.
        let number = |number: f64| if number.is_nan() { u64::MAX } else { number.to_bits() };
        let bits = |point: Vec2| (number(point.x), number(point.y));
        let ninja = &self.state.world.ninja;
        (
            ninja.mode,
            ninja.jump_timer,
            ninja.air_jumps,
            ninja.keys.contains(Keys::JUMP),
            ninja.faces_left,
        )
            .hash(hasher);
        (self.tiles(), &self.state.triggers.was_inside, self.state.end).hash(hasher);
        for object in self.objects() {
            ([object.position, object.velocity, object.facing].map(bits), object.target.map(bits))
                .hash(hasher);
            (
                object.phase,
                object.timer,
                object.is_active,
                object.is_seeker,
                object.ring.map(number),
            )
                .hash(hasher);
        }
    }
}

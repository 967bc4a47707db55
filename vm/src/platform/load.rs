//! Sets a level up. Objects are created in order, and each sees the doors before it but not those after.

use std::sync::Arc;

use mapc_spec::{Entity, Event, Kind, Op, Program, Property, Scene, Value};

use super::actors::block::Block;
use super::actors::door::Door;
use super::actors::guard::Guard;
use super::actors::gunners::{Chaingun, Laser};
use super::actors::launcher::Launcher;
use super::actors::one_way::OneWay;
use super::actors::special::{Alarm, ForceField, Ghost, RotatingLaser, Text, Tiler};
use super::actors::thwump::Thwump;
use super::actors::turret::Turret;
use super::actors::{Actor, Core, Mind};
use super::geometry::{Cell, Direction, Vec2, snapped, vec2};
use super::layout::{Body, Layout, Touch};
use super::lists::{Id, List, Lists};
use super::maze::Plan;
use super::ninja::{Ninja, Physique};
use super::roster::{Agenda, Roster, Watch};
use super::terrain::Terrain;
use super::triggers::{self, Mail};
use super::walker::{Course, NO_RULE, Walker};
use super::world::World;
use super::{Cause, Phase, Platform, State};

/// The base game's drones move at this speed times the factor of their kind.
const DRONE_SPEED: f64 = 12.0 * (1.0 / 14.0);

/// An entity, with what the level has set for it.
#[derive(Clone, Copy)]
pub(super) struct Given<'a> {
    pub(super) scene: &'a Scene,
    pub(super) entity: &'a Entity,
}

impl<'a> Given<'a> {
    pub(super) fn value(self, property: Property) -> Option<&'a Value> {
        self.scene.value(self.entity, property)
    }

    pub(super) fn optional(self, property: Property) -> Option<f64> {
        self.scene.number(self.entity, property)
    }

    pub(super) fn number(self, property: Property) -> f64 {
        self.optional(property).unwrap_or(0.0)
    }

    pub(super) fn flag(self, property: Property) -> bool {
        self.number(property).abs() > 0.0
    }

    pub(super) fn position(self) -> Vec2 {
        vec2(self.entity.x, self.entity.y)
    }

    pub(super) fn other_point(self) -> Vec2 {
        vec2(self.number(Property::OtherX), self.number(Property::OtherY))
    }

    pub(super) fn half_size(self) -> Vec2 {
        vec2(self.number(Property::HalfWidth), self.number(Property::HalfHeight))
    }

    pub(super) fn pad_vector(self) -> Vec2 {
        let (x, y) = Kind::PAD_VECTORS[self.number(Property::Facing) as usize % 8];
        vec2(
            self.optional(Property::NormalX).unwrap_or(x),
            self.optional(Property::NormalY).unwrap_or(y),
        )
    }

    /// The index of its route. Guards and launchers take none.
    fn route(self) -> Option<u32> {
        self.entity.route.filter(|_| !matches!(self.entity.kind, Kind::Guard | Kind::Launcher))
    }
}

pub(super) fn load(program: &Program, takes_shortcuts: bool) -> Platform {
    let scene = program.scene();
    let given = |entity| Given { scene, entity };
    let played = scene.entities.iter().rposition(|entity| entity.kind == Kind::Ninja);
    let has = |kind: Kind| scene.entities.iter().any(|entity| entity.kind == kind);

    // Gold, mines, pads and one-ways need no state unless code can move or switch them.
    let has_handlers = program.code().ops.last() == Some(&Op::Return);
    let is_actor = |index: usize, entity: &Entity| match entity.kind {
        Kind::Gold | Kind::Mine | Kind::LaunchPad => entity.route.is_some(),
        Kind::OneWay => entity.route.is_some() || has_handlers,
        Kind::Ninja => played == Some(index),
        Kind::Area | Kind::Gate => false,
        _ => true,
    };
    let actors = scene
        .entities
        .iter()
        .enumerate()
        .filter(|&(index, entity)| is_actor(index, entity))
        .count();
    let bodies = scene.entities.len()
        + scene.entities.iter().filter(|entity| entity.kind == Kind::Exit).count();

    let plain = Physique::new(|property| Kind::Ninja.default(property).unwrap_or(0.0));
    let played_given = played.map(|index| given(&scene.entities[index]));
    let modded =
        played_given.map_or(plain, |ninja| Physique::new(|property| ninja.number(property)));
    let ninja = Ninja::new(Vec2::NOWHERE, &plain, false);
    let mut loader = Loader {
        layout: Layout {
            program: program.clone(),
            bodies: vec![
                Body {
                    position: Vec2::NOWHERE,
                    half_size: Vec2::ZERO,
                    touch: Touch::Nothing,
                    entity: 0,
                };
                bodies
            ],
            body_of_entity: Vec::with_capacity(scene.entities.len()),
            ninja: played,
            physiques: [plain, modded],
            takes_shortcuts,
            roster: Roster::new(actors),
            routed: Vec::new(),
            zones: triggers::zones(scene),
            doors: Vec::new(),
            sights: Vec::new(),
            engines: Vec::new(),
            patterns: Vec::new(),
        },
        world: World::new(
            ninja,
            Terrain::new(&scene.tiles),
            Lists::new(bodies as u32, actors as u32),
        ),
        actors: Vec::with_capacity(actors),
        walkers: Vec::new(),
        plans: Vec::new(),
        next_fixture: actors as Id,
        // A force field throws the ninja about between one enemy's update and the next.
        skip_idle: takes_shortcuts && !has(Kind::ForceField),
        can_lay_tiles: has(Kind::TileDrone),
    };
    for (index, entity) in scene.entities.iter().enumerate() {
        let id = if is_actor(index, entity) {
            loader.add_actor(given(entity))
        } else {
            let (half_size, touch) = loader.shape(given(entity));
            loader.add_fixture(given(entity).position(), half_size, touch)
        };
        loader.layout.body_of_entity.push(id);
    }

    let Loader { mut layout, world, actors, walkers, plans, .. } = loader;
    layout.doors.sort_unstable();
    let (agendas, mail) =
        (layout.roster.squads.iter().map(Agenda::new).collect(), Mail::new(&layout));
    let state = State {
        world,
        actors,
        walkers,
        plans,
        agendas,
        mail,
        think_counter: 0,
        awaits_keys: false,
        end: None,
    };
    Platform { layout: Arc::new(layout), state }
}

struct Loader {
    layout: Layout,
    world: World,
    actors: Vec<Actor>,
    walkers: Vec<Walker>,
    plans: Vec<Plan>,
    next_fixture: Id,
    skip_idle: bool,
    can_lay_tiles: bool,
}

impl Loader {
    /// A body of the entity that is being loaded.
    fn body(&self, position: Vec2, half_size: Vec2, touch: Touch) -> Body {
        Body { position, half_size, touch, entity: self.layout.body_of_entity.len() as u32 }
    }

    /// Adds a body that has no state. An exit joins its cell's list only when it opens.
    fn add_fixture(&mut self, position: Vec2, half_size: Vec2, touch: Touch) -> Id {
        let (id, body) = (self.next_fixture, self.body(position, half_size, touch));
        self.next_fixture += 1;
        self.layout.bodies[id as usize] = body;
        if let Some(cell) =
            Cell::at(body.position).filter(|_| !matches!(body.touch, Touch::Nothing | Touch::Exit))
        {
            self.world.lists.join(List::Cell(cell), id);
        }
        id
    }

    fn add_actor(&mut self, given: Given) -> Id {
        let (kind, id) = (given.entity.kind, self.actors.len() as Id);
        let position = match kind {
            Kind::Exit => given.other_point(),
            _ if kind.is_drone() => snapped(given.position()),
            _ => given.position(),
        };
        let phase = if kind.is_drone() { Phase::Moving } else { Phase::Idle };
        let mut core = Core::new(id, position, phase, !given.flag(Property::Waits));
        self.add_walker(given, &mut core);

        let (half_size, touch) = self.shape(given);
        self.layout.bodies[id as usize] = self.body(position, half_size, touch);
        if touch != Touch::Nothing && kind != Kind::Launcher {
            core.refile(&mut self.world.lists);
        }
        let mind = self.mind(given, &mut core);
        let watch = match &mind {
            Mind::Thwump(thwump) => {
                let [plain, modded] = &self.layout.physiques;
                Some(thwump.watch(position, plain.radius.max(modded.radius)))
            }
            Mind::Guard(guard) => Some(guard.watch(position, core.position)),
            _ => kind.is_drone().then_some(Watch::EVERYWHERE),
        };
        if let Some(watch) = watch {
            self.layout.roster.enlist(id, if self.skip_idle { &watch } else { &Watch::EVERYWHERE });
        }
        if matches!(mind, Mind::Turret(_) | Mind::Launcher(_) | Mind::Laser(_) | Mind::Chaingun(_))
        {
            self.world.lists.join(List::Thinkers, id);
        }
        self.actors.push(Actor { core, mind });
        id
    }

    fn shape(&mut self, given: Given) -> (Vec2, Touch) {
        let circle = |radius: f64| vec2(radius, radius);
        let round = |touch| (circle(given.number(Property::Radius)), touch);
        let direction = || Direction::from_value(given.number(Property::Direction));
        let door = Touch::Door { handler: given.entity.handler(Event::Fire) };
        match given.entity.kind {
            Kind::Gold => round(Touch::Gold),
            Kind::Mine => round(Touch::Kills(Cause::Mine)),
            Kind::Guard => round(Touch::Kills(Cause::FloorGuard)),
            Kind::ZapDrone | Kind::Ghost => round(Touch::Kills(Cause::Zap)),
            Kind::FadingGhost => round(Touch::Ghost { turns_solid: false }),
            Kind::SolidGhost => round(Touch::Ghost { turns_solid: true }),
            Kind::RockyDrone | Kind::TileDrone => round(Touch::Solid { deadly: None }),
            Kind::GreedyDrone => {
                round(Touch::Greedy { ticks: given.number(Property::CollectCoin) as i64 })
            }
            Kind::Launcher => (Vec2::ZERO, Touch::Kills(Cause::Rocket)),
            Kind::Door => (circle(10.0), door),
            Kind::LockedDoor | Kind::TrapDoor => (circle(5.0), door),
            Kind::BounceBlock => (given.half_size(), Touch::Block),
            Kind::OneWay => {
                (given.half_size(), Touch::OneWay(direction().unwrap_or(Direction::Down)))
            }
            Kind::Thwump => {
                (given.half_size(), Touch::Solid { deadly: direction().or(Some(Direction::Right)) })
            }
            Kind::LaunchPad => {
                let (normal, strength) = (given.pad_vector(), given.number(Property::Strength));
                let lift = if normal.y < 0.0 { 1.0 + normal.y.abs() } else { 1.0 };
                round(Touch::Pad {
                    normal,
                    velocity: vec2(normal.x * strength, (normal.y * strength) * lift),
                })
            }
            Kind::Exit => {
                let (half_size, touch) = round(Touch::Exit);
                let exit = self.add_fixture(given.position(), half_size, touch);
                (circle(6.0), Touch::Switch { exit })
            }
            _ => (Vec2::ZERO, Touch::Nothing),
        }
    }

    fn mind(&mut self, given: Given, core: &mut Core) -> Mind {
        let (layout, terrain) = (&mut self.layout, &mut self.world.terrain);
        match given.entity.kind {
            Kind::Ninja => {
                self.world.ninja =
                    Ninja::new(core.position, layout.physique(core.is_active), core.is_active);
                Mind::Ninja
            }
            Kind::Exit => {
                core.phase = Phase::Closed;
                Mind::Passive
            }
            Kind::Door | Kind::LockedDoor | Kind::TrapDoor => {
                let door = Door::new(given, core, terrain);
                let beside = door
                    .cell
                    .into_iter()
                    .flat_map(|cell| [Some(cell), cell.neighbour(door.side)])
                    .flatten();
                layout.doors.extend(
                    beside.filter(|_| self.can_lay_tiles).map(|cell| (cell.index(), core.id)),
                );
                Mind::Door(door)
            }
            Kind::OneWay => match layout.bodies[core.id as usize].touch {
                Touch::OneWay(direction) => Mind::OneWay(OneWay::new(direction)),
                _ => Mind::Passive,
            },
            Kind::BounceBlock => Mind::Block(Block::new(given, core.position)),
            Kind::Thwump if core.walker.is_none() => {
                Thwump::new(given, terrain).map_or(Mind::Passive, Mind::Thwump)
            }
            Kind::Guard => Guard::new(given, core, terrain).map_or(Mind::Passive, Mind::Guard),
            Kind::Turret => Mind::Turret(Turret::new(given, core.position, &mut layout.sights)),
            Kind::Launcher => Mind::Launcher(Launcher::new(given, &mut layout.engines)),
            Kind::ZapDrone | Kind::RockyDrone | Kind::GreedyDrone => Mind::Drone,
            Kind::EyeDrone => Mind::Eye,
            Kind::LaserDrone => Mind::Laser(Laser::new(given)),
            Kind::ChaingunDrone => Mind::Chaingun(Chaingun::new(given)),
            Kind::RotatingLaser => Mind::RotatingLaser(RotatingLaser::new(given)),
            Kind::ForceField => Mind::ForceField(ForceField::new(given)),
            Kind::Ghost | Kind::FadingGhost | Kind::SolidGhost => {
                core.phase = Phase::Idle;
                Mind::Ghost(Ghost::new(given))
            }
            Kind::TileDrone => Mind::Tiler(Tiler::new(given, &mut layout.patterns)),
            Kind::AlarmDrone => Mind::Alarm(Alarm::new(given)),
            Kind::TextDrone => Mind::Text(Text::new(given)),
            _ => Mind::Passive,
        }
    }

    /// Gives a drone, or anything with a route, its walker. An orbit moves its object at once.
    fn add_walker(&mut self, given: Given, core: &mut Core) {
        let kind = given.entity.kind;
        let route = given.route().map_or(&[][..], |index| self.layout.program.route(index));
        let course = match given.route() {
            Some(index) => Course::Route { index, counter: 0, plan: self.plans.len() as u32 },
            None if kind.has(Property::Rule) => {
                let rule = (0..=5).find(|&rule| f64::from(rule) == given.number(Property::Rule));
                Course::Patrol(rule.unwrap_or(NO_RULE))
            }
            None => return,
        };
        if let Some(Op::Hunt { .. }) = route.last() {
            self.plans.push(Plan::default());
        }

        let (default_speed, factor) = match kind {
            Kind::ZapDrone => (DRONE_SPEED, 2.0),
            Kind::LaserDrone | Kind::RotatingLaser => (DRONE_SPEED, 0.5),
            Kind::ChaingunDrone => (DRONE_SPEED, 0.75),
            Kind::EyeDrone => (DRONE_SPEED, 1.0),
            _ => (1.0, 1.0),
        };
        let (path_speed, own_speed) =
            (given.optional(Property::PathSpeed), given.optional(Property::Speed));
        let speed = path_speed.unwrap_or(own_speed.unwrap_or(default_speed) * factor);
        let own_heading = if kind.is_drone() { given.number(Property::Direction) } else { 0.0 };
        let heading = given.optional(Property::Heading).unwrap_or(own_heading);
        let keeps_to_cells = matches!(route.first(), Some(Op::Patrol { .. } | Op::Hunt { .. }));
        let start = if keeps_to_cells { snapped(core.position) } else { core.position };

        let mut walker = Walker::new(start, course, heading, speed);
        walker.is_seeker = given.flag(Property::Seeker);
        let chase_speed = given.number(Property::ChaseSpeed);
        if path_speed.or(own_speed).is_some() || chase_speed != 0.0 {
            walker.mod_speeds(chase_speed);
        }
        if !kind.is_drone() {
            self.layout.routed.push((core.id, core.position - start));
        }
        if let Some(Op::Orbit { angle, radius }) = route.first() {
            walker.place_on_orbit(angle.get(), radius.get());
            core.position = walker.position;
        }
        core.walker = Some(self.walkers.len() as u32);
        self.walkers.push(walker);
    }
}

//! Sets a level up. Objects are created in order, and each sees the doors before it but not those after.

use std::sync::Arc;

use mapc_spec::{Entity, Event, Kind, Op, Program, Property, Scene, Value};

use super::actors::block::Block;
use super::actors::door::Door;
use super::actors::guard::Guard;
use super::actors::gunners::{Chaingun, Laser};
use super::actors::launcher::Launcher;
use super::actors::one_way::OneWay;
use super::actors::special::{Alarm, ForceField, Ghost, RotatingLaser, Text, TileDrone};
use super::actors::thwump::Thwump;
use super::actors::turret::Turret;
use super::actors::{Actor, Behaviour, Core};
use super::doorways::DoorwayIndex;
use super::geometry::{Cell, Direction, Vec2, snapped, vec2};
use super::grid::{Grid, Homes, Resident};
use super::layout::{Body, Layout, Touch};
use super::lists::{Id, List, Lists};
use super::maze::Path;
use super::ninja::{FEELER, MOST_SHORT_REACH, Ninja, Physics};
use super::schedule::{AlertZone, EnemyGroup, Schedule};
use super::terrain::{Edge, OpenSpace, Terrain};
use super::triggers::{self, Triggers};
use super::walker::{Course, NO_RULE, Walker};
use super::world::World;
use super::{Cause, Phase, Platform, State};

/// The base game's drones move at this speed times the factor of their kind.
const DRONE_SPEED: f64 = 12.0 * (1.0 / 14.0);
const ZAP_FACTOR: f64 = 2.0;
pub(super) const ZAP_SPEED: f64 = DRONE_SPEED * ZAP_FACTOR;

/// An entity as the level describes it, with its properties.
#[derive(Clone, Copy)]
pub(super) struct Blueprint<'a> {
    pub(super) scene: &'a Scene,
    pub(super) entity: &'a Entity,
}

impl<'a> Blueprint<'a> {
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
    let blueprint = |entity| Blueprint { scene, entity };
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
    // An exit is two bodies: its switch, which is an actor, and the way out.
    let exits = scene.entities.iter().filter(|entity| entity.kind == Kind::Exit).count();
    let numbered = scene.entities.iter().enumerate();
    let actors = numbered.filter(|&(index, entity)| is_actor(index, entity)).count();
    let bodies = scene.entities.len() + exits;

    let plain = Physics::new(|property| Kind::Ninja.default(property).unwrap_or(0.0));
    let played_ninja = played.map(|index| blueprint(&scene.entities[index]));
    let modded =
        played_ninja.map_or(plain, |ninja| Physics::new(|property| ninja.number(property)));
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
                    kind: Kind::Area,
                };
                bodies
            ],
            body_of_entity: Vec::with_capacity(scene.entities.len()),
            ninja: played,
            ninja_physics: [plain, modded],
            is_plain: false,
            homes: Homes::default(),
            open_space: OpenSpace::NONE,
            takes_shortcuts,
            enemies: vec![EnemyGroup::EMPTY; actors.div_ceil(64)],
            routed: Vec::new(),
            zones: triggers::zones(scene),
            doorways: DoorwayIndex::default(),
            turrets: Vec::new(),
            launchers: Vec::new(),
            patterns: Vec::new(),
        },
        world: World::new(ninja, Terrain::new(&scene.tiles), Lists::new(actors), Grid::default()),
        actors: Vec::with_capacity(actors),
        walkers: Vec::new(),
        paths: Vec::new(),
        // A force field throws the ninja about between one enemy's update and the next.
        skips_idle: takes_shortcuts && !has(Kind::ForceField),
        next_exit: actors as Id,
        next_fixture: (actors + exits) as Id,
        residents: Vec::with_capacity(bodies),
    };
    loader.world.terrain.can_lay_tiles = has(Kind::TileDrone);
    for (index, entity) in scene.entities.iter().enumerate() {
        let id = if is_actor(index, entity) {
            loader.add_actor(blueprint(entity))
        } else {
            loader.add_fixture(blueprint(entity))
        };
        loader.layout.body_of_entity.push(id);
    }

    let Loader { mut layout, mut world, actors, walkers, paths, residents, .. } = loader;
    layout.is_plain =
        played.is_some() && !has_handlers && layout.routed.is_empty() && layout.zones.is_empty();
    layout.homes = Homes::new(&residents);
    layout.open_space = open_space(&layout, &world.terrain, &actors);
    world.grid = Grid::new(&residents, bodies, actors.len() + exits);
    let (schedules, triggers) =
        (layout.enemies.iter().map(Schedule::new).collect(), Triggers::new(&layout));
    let state = State {
        world,
        actors,
        walkers,
        paths,
        schedules,
        triggers,
        think_counter: 0,
        awaits_keys: false,
        end: None,
    };
    Platform { layout: Arc::new(layout), state }
}

/// The space that stays open whatever the doors do.
fn open_space(layout: &Layout, terrain: &Terrain, actors: &[Actor]) -> OpenSpace {
    let is_usual_size =
        |physics: &Physics| (0.0..MOST_SHORT_REACH).contains(&(physics.radius + FEELER));
    if !layout.takes_shortcuts
        || terrain.can_lay_tiles
        || !layout.ninja_physics.iter().all(is_usual_size)
    {
        return OpenSpace::NONE;
    }
    let mut shut = terrain.clone();
    for actor in actors {
        if let Behaviour::Door(Door { cell: Some(cell), side, .. }) = actor.behaviour {
            shut.set_side(cell, side, [Edge::Solid; 2]);
        }
    }
    OpenSpace::of(&shut, layout.largest_ninja_radius() + FEELER)
}

struct Loader {
    layout: Layout,
    world: World,
    actors: Vec<Actor>,
    walkers: Vec<Walker>,
    paths: Vec<Path>,
    skips_idle: bool,
    next_exit: Id,
    next_fixture: Id,
    residents: Vec<Resident>,
}

impl Loader {
    /// A body of the entity that is being loaded.
    fn body(&self, position: Vec2, half_size: Vec2, touch: Touch) -> Body {
        let entity = self.layout.body_of_entity.len();
        let kind = self.layout.program.scene().entities[entity].kind;
        Body { position, half_size, touch, entity: entity as u32, kind }
    }

    /// Adds a body that has no state.
    fn add_fixture(&mut self, blueprint: Blueprint) -> Id {
        let (id, (half_size, touch)) = (self.next_fixture, self.shape(blueprint));
        self.next_fixture += 1;
        self.layout.bodies[id as usize] = self.body(blueprint.position(), half_size, touch);
        if let Some(home) = Cell::at(blueprint.position()).filter(|_| touch != Touch::Nothing) {
            self.residents.push(Resident { position: blueprint.position(), half_size, id, home });
        }
        id
    }

    fn add_actor(&mut self, blueprint: Blueprint) -> Id {
        let (kind, id) = (blueprint.entity.kind, self.actors.len() as Id);
        let position = match kind {
            Kind::Exit => blueprint.other_point(),
            _ if kind.is_drone() => snapped(blueprint.position()),
            _ => blueprint.position(),
        };
        let phase = if kind.is_drone() { Phase::Moving } else { Phase::Idle };
        let mut core = Core::new(id, position, phase, !blueprint.flag(Property::Waits));
        self.add_walker(blueprint, &mut core);

        let (half_size, touch) = self.shape(blueprint);
        self.layout.bodies[id as usize] = self.body(position, half_size, touch);
        core.is_tangible = touch != Touch::Nothing;
        if core.is_tangible && kind != Kind::Launcher {
            core.cell = Cell::at(core.position);
        }
        let behaviour = self.behaviour(blueprint, &mut core);
        let is_fixed =
            matches!(behaviour, Behaviour::Passive | Behaviour::Door(_) | Behaviour::OneWay(_))
                && core.walker.is_none();
        let half_size = if is_fixed { half_size } else { Vec2::splat(f64::INFINITY) };
        self.residents.extend(core.cell.map(|home| Resident { position, half_size, id, home }));
        let zone = match &behaviour {
            Behaviour::Thwump(thwump) => {
                Some(thwump.alert_zone(position, self.layout.largest_ninja_radius()))
            }
            Behaviour::Guard(guard) => Some(guard.alert_zone(position, core.position)),
            _ => kind.is_drone().then_some(AlertZone::EVERYWHERE),
        };
        if let Some(zone) = zone {
            let zone = if self.skips_idle { zone } else { AlertZone::EVERYWHERE };
            self.layout.enemies[id as usize / 64].add(id, &zone);
        }
        if matches!(
            behaviour,
            Behaviour::Turret(_)
                | Behaviour::Launcher(_)
                | Behaviour::Laser(_)
                | Behaviour::Chaingun(_)
        ) {
            self.world.lists.join(List::Thinkers, id);
        }
        self.actors.push(Actor { core, behaviour });
        id
    }

    fn shape(&mut self, blueprint: Blueprint) -> (Vec2, Touch) {
        let circle = Vec2::splat;
        let round = |touch| (circle(blueprint.number(Property::Radius)), touch);
        let direction = || Direction::from_value(blueprint.number(Property::Direction));
        let door = Touch::Door { handler: blueprint.entity.handler(Event::Fire) };
        match blueprint.entity.kind {
            Kind::Gold => round(Touch::Gold),
            Kind::Mine => round(Touch::Kills(Cause::Mine)),
            Kind::Guard => round(Touch::Kills(Cause::FloorGuard)),
            Kind::ZapDrone | Kind::Ghost => round(Touch::Kills(Cause::Zap)),
            Kind::FadingGhost => round(Touch::Ghost { turns_solid: false }),
            Kind::SolidGhost => round(Touch::Ghost { turns_solid: true }),
            Kind::RockyDrone | Kind::TileDrone => round(Touch::Solid { deadly: None }),
            Kind::GreedyDrone => {
                round(Touch::Greedy { ticks: blueprint.number(Property::CollectCoin) as i64 })
            }
            Kind::Launcher => (Vec2::ZERO, Touch::Kills(Cause::Rocket)),
            Kind::Door => (circle(10.0), door),
            Kind::LockedDoor | Kind::TrapDoor => (circle(5.0), door),
            Kind::BounceBlock => (blueprint.half_size(), Touch::Block),
            Kind::OneWay => {
                (blueprint.half_size(), Touch::OneWay(direction().unwrap_or(Direction::Down)))
            }
            Kind::Thwump => (
                blueprint.half_size(),
                Touch::Solid { deadly: direction().or(Some(Direction::Right)) },
            ),
            Kind::LaunchPad => {
                let (normal, strength) =
                    (blueprint.pad_vector(), blueprint.number(Property::Strength));
                let lift = if normal.y < 0.0 { 1.0 + normal.y.abs() } else { 1.0 };
                round(Touch::Pad {
                    normal,
                    velocity: vec2(normal.x * strength, (normal.y * strength) * lift),
                })
            }
            Kind::Exit => {
                // The way out joins its cell's list only when it opens.
                let (exit, (half_size, touch)) = (self.next_exit, round(Touch::Exit));
                self.next_exit += 1;
                self.layout.bodies[exit as usize] =
                    self.body(blueprint.position(), half_size, touch);
                (circle(6.0), Touch::Switch { exit })
            }
            _ => (Vec2::ZERO, Touch::Nothing),
        }
    }

    fn behaviour(&mut self, blueprint: Blueprint, core: &mut Core) -> Behaviour {
        let (layout, terrain) = (&mut self.layout, &self.world.terrain);
        match blueprint.entity.kind {
            Kind::Ninja => {
                self.world.ninja =
                    Ninja::new(core.position, layout.physics(core.is_active), core.is_active);
                Behaviour::Ninja
            }
            Kind::Exit => {
                core.phase = Phase::Closed;
                Behaviour::Passive
            }
            Kind::Door | Kind::LockedDoor | Kind::TrapDoor => {
                let door = Door::new(blueprint, core, &mut self.world, &mut layout.doorways);
                Behaviour::Door(door)
            }
            Kind::OneWay => match layout.bodies[core.id as usize].touch {
                Touch::OneWay(direction) => Behaviour::OneWay(OneWay::new(direction)),
                _ => Behaviour::Passive,
            },
            Kind::BounceBlock => Behaviour::Block(Block::new(blueprint, core.position)),
            Kind::Thwump if core.walker.is_none() => {
                Thwump::new(blueprint, terrain).map_or(Behaviour::Passive, Behaviour::Thwump)
            }
            Kind::Guard => {
                Guard::new(blueprint, core, terrain).map_or(Behaviour::Passive, Behaviour::Guard)
            }
            Kind::Turret => {
                Behaviour::Turret(Turret::new(blueprint, core.position, &mut layout.turrets))
            }
            Kind::Launcher => Behaviour::Launcher(Launcher::new(blueprint, &mut layout.launchers)),
            Kind::ZapDrone | Kind::RockyDrone | Kind::GreedyDrone => Behaviour::Drone,
            Kind::EyeDrone => Behaviour::Eye,
            Kind::LaserDrone => Behaviour::Laser(Laser::new(blueprint)),
            Kind::ChaingunDrone => Behaviour::Chaingun(Chaingun::new(blueprint)),
            Kind::RotatingLaser => Behaviour::RotatingLaser(RotatingLaser::new(blueprint)),
            Kind::ForceField => Behaviour::ForceField(ForceField::new(blueprint)),
            Kind::Ghost | Kind::FadingGhost | Kind::SolidGhost => {
                core.phase = Phase::Idle;
                Behaviour::Ghost(Ghost::new(blueprint))
            }
            Kind::TileDrone => {
                Behaviour::TileDrone(TileDrone::new(blueprint, &mut layout.patterns))
            }
            Kind::AlarmDrone => Behaviour::Alarm(Alarm::new(blueprint)),
            Kind::TextDrone => Behaviour::Text(Text::new(blueprint)),
            _ => Behaviour::Passive,
        }
    }

    /// Gives a drone, or anything with a route, its walker. An orbit moves its object at once.
    fn add_walker(&mut self, blueprint: Blueprint, core: &mut Core) {
        let kind = blueprint.entity.kind;
        let route = blueprint.route().map_or(&[][..], |index| self.layout.program.route(index));
        let course = match blueprint.route() {
            Some(index) => Course::Route { index, counter: 0, path: self.paths.len() as u32 },
            None if kind.has(Property::Rule) => {
                let rule =
                    (0..=5).find(|&rule| f64::from(rule) == blueprint.number(Property::Rule));
                Course::Patrol(rule.unwrap_or(NO_RULE))
            }
            None => return,
        };
        if let Some(Op::Hunt { .. }) = route.last() {
            self.paths.push(Path::default());
        }

        let (default_speed, factor) = match kind {
            Kind::ZapDrone => (DRONE_SPEED, ZAP_FACTOR),
            Kind::LaserDrone | Kind::RotatingLaser => (DRONE_SPEED, 0.5),
            Kind::ChaingunDrone => (DRONE_SPEED, 0.75),
            Kind::EyeDrone => (DRONE_SPEED, 1.0),
            _ => (1.0, 1.0),
        };
        let (path_speed, own_speed) =
            (blueprint.optional(Property::PathSpeed), blueprint.optional(Property::Speed));
        let speed = path_speed.unwrap_or(own_speed.unwrap_or(default_speed) * factor);
        let own_heading = if kind.is_drone() { blueprint.number(Property::Direction) } else { 0.0 };
        let heading = blueprint.optional(Property::Heading).unwrap_or(own_heading);
        let keeps_to_cells = matches!(route.first(), Some(Op::Patrol { .. } | Op::Hunt { .. }));
        let start = if keeps_to_cells { snapped(core.position) } else { core.position };

        let mut walker = Walker::new(start, course, heading, speed);
        walker.is_seeker = blueprint.flag(Property::Seeker);
        let chase_speed = blueprint.number(Property::ChaseSpeed);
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

//! An N level as a short row of numbers from -1 to 1. `docs/python.md` lists them.

use mapc_vm::platform::{Cell, Keys, Mode, Object, Phase, Platform, Shape, Vec2};
use mapc_vm::spec::tile::Family;
use mapc_vm::{Event, EventKind, Kind, Machine, View, spec};

const CELL: f64 = 24.0;
const SIZE: Vec2 = Vec2 { x: 792.0, y: 600.0 };

/// How many cells the ninja sees in each direction.
const REACH: usize = 2;
const WINDOW: usize = 2 * REACH + 1;

/// The offset, in pixels, that counts as 1 for something nearby.
const NEARBY: f64 = (REACH + 1) as f64 * CELL;

/// The speed, in pixels a tick, that counts as 1.
const FAST: f64 = 12.0;

/// A tick with so many events may have had more, from enemies, than it kept.
const CROWDED: usize = 64;

const TRIGGERS: [spec::Event; 2] = [spec::Event::Fire, spec::Event::Release];

// Where each part starts.
const GOAL: usize = 13;
const SHOOTER: usize = GOAL + 3;
const NEAREST: usize = SHOOTER + 3;
const TILES: usize = NEAREST + 3 * SORTS;
pub(super) const LENGTH: usize = TILES + WINDOW * WINDOW;

/// The nearest object of each sort is observed.
#[derive(Clone, Copy)]
enum Sort {
    Mine,
    Enemy,
    Gold,
    Door,
    Pad,
    /// A bounce block, a one-way platform or a harmless drone.
    Platform,
}

const SORTS: usize = Sort::Platform as usize + 1;

/// What is looked up once for a level.
#[derive(Default)]
pub(super) struct Landmarks {
    exits: Vec<Exit>,
    shooters: Vec<usize>,
    barriers: Vec<Barrier>,
    /// Whether a route or a trigger may change what is otherwise fixed, or a drone the tiles.
    is_restless: bool,
}

struct Exit {
    entity: usize,
    door: Vec2,
    /// `None` for one that a route moves.
    switch: Option<Vec2>,
}

/// A locked door or a trap door. Its hitbox is its switch, so the door itself is looked up here.
struct Barrier {
    entity: usize,
    middle: Vec2,
    /// The cells on its two sides: the left or upper one first.
    sides: [Cell; 2],
}

impl Barrier {
    fn of(door: &Object) -> Option<Barrier> {
        let (middle, across) = (door.target?, door.facing * (CELL / 2.0));
        let sides = [Cell::at(middle - across)?, Cell::at(middle + across)?];
        Some(Barrier { entity: door.entity, middle, sides })
    }

    /// The index in the window around a cell of the cell that it shuts off, if that is in the window.
    fn behind(&self, middle: Cell) -> Option<usize> {
        let offsets = self.sides.map(|it| [it.column() - middle.column(), it.row() - middle.row()]);
        let [column, row] = offsets.into_iter().max_by_key(|[x, y]| x.abs() + y.abs())?;
        let place =
            |offset: i32| REACH.checked_add_signed(offset as isize).filter(|&it| it < WINDOW);
        Some(place(row)? * WINDOW + place(column)?)
    }
}

impl Landmarks {
    pub(super) fn of(fresh: &Machine) -> Landmarks {
        let mut landmarks = Landmarks::default();
        let View::Platform(platform) = fresh.view() else { return landmarks };
        for (object, entity) in platform.objects().zip(&fresh.program().scene().entities) {
            let has_trigger = TRIGGERS.iter().any(|&event| entity.handler(event).is_some());
            landmarks.is_restless |= entity.route.is_some() || has_trigger;
            match object.kind {
                Kind::Exit => landmarks.exits.push(Exit {
                    entity: object.entity,
                    door: object.position,
                    switch: object.target.filter(|_| entity.route.is_none()),
                }),
                Kind::Turret | Kind::Launcher | Kind::LaserDrone | Kind::ChaingunDrone => {
                    landmarks.shooters.push(object.entity);
                }
                Kind::LockedDoor | Kind::TrapDoor => {
                    landmarks.barriers.extend(Barrier::of(&object))
                }
                // A ghost that is stopped has no hitbox, so its start would go unnoticed.
                Kind::TileDrone | Kind::FadingGhost | Kind::SolidGhost => {
                    landmarks.is_restless = true
                }
                _ => {}
            }
        }
        landmarks
    }

    pub(super) fn open_exits(&self, platform: &Platform) -> u32 {
        let is_open = |exit: &&Exit| platform.phase(exit.entity) == Some(Phase::Open);
        self.exits.iter().filter(is_open).count() as u32
    }
}

/// The nearest so far of some things: a mark of what it is, which is 0 if there is none, and the way to it.
#[derive(Clone, Copy)]
struct Nearest {
    squared_distance: f64,
    mark: f64,
    offset: Vec2,
}

impl Nearest {
    const NONE: Nearest =
        Nearest { squared_distance: f64::INFINITY, mark: 0.0, offset: Vec2 { x: 0.0, y: 0.0 } };

    fn offer(&mut self, mark: f64, offset: Vec2) {
        let squared_distance = offset.x * offset.x + offset.y * offset.y;
        if squared_distance < self.squared_distance {
            *self = Nearest { squared_distance, mark, offset };
        }
    }

    fn numbers(self, unit: f64) -> [f64; 3] {
        [self.mark, self.offset.x * unit.recip(), self.offset.y * unit.recip()]
    }
}

/// What one episode remembers between steps, since most of an observation seldom changes and to read
/// it again would mean waiting for memory.
#[derive(Clone, Default)]
pub(super) struct Observer {
    /// The counts of gold and of switches that the rest holds for.
    counts: (u32, u32),
    /// The goal's mark and place, unless they must be looked up.
    goal: Option<(f64, Vec2)>,
    /// True once no enemy is attacking, until the next one starts.
    is_at_peace: bool,
    /// The cell that `tiles` are around, unless they must be looked up.
    cell: Option<Cell>,
    tiles: [f32; WINDOW * WINDOW],
    /// The middles of the closed barriers among them.
    barriers: Vec<Vec2>,
    /// What is near that cell, and whether all of it stays where it is.
    things: Vec<(Sort, f32, f32)>,
    are_things_fixed: bool,
}

impl Observer {
    #[inline]
    pub(super) fn hear(&mut self, events: &[Event]) {
        let is_attack = |event: &Event| {
            matches!(event.kind, EventKind::Alerted | EventKind::Charging | EventKind::Fired)
        };
        if events.len() >= CROWDED || events.iter().any(is_attack) {
            self.is_at_peace = false;
        }
    }

    #[inline]
    pub(super) fn observe(
        &mut self,
        platform: &Platform,
        clock: u32,
        landmarks: &Landmarks,
        numbers: &mut [f32; LENGTH],
    ) {
        let Some(ninja) = platform.ninja() else { return };
        let counts = (platform.gold(), platform.switches());
        if std::mem::replace(&mut self.counts, counts) != counts {
            (self.goal, self.cell) = (None, None);
        }
        let mut put = |start: usize, values: &[f64]| {
            numbers[start..]
                .iter_mut()
                .zip(values)
                .for_each(|(number, &value)| *number = value as f32);
        };
        let (position, cell) = (ninja.position, Cell::at(ninja.position));
        let in_cell =
            cell.map_or(Vec2::default(), |cell| (position - cell.centre()) * (2.0 / CELL));
        let flag = |is_set: bool| f64::from(u8::from(is_set));
        let jump_left = 1.0 - f64::from(ninja.jump_ticks) * (1.0 / 32.0);
        put(
            0,
            &[
                position.x * (2.0 / SIZE.x) - 1.0,
                position.y * (2.0 / SIZE.y) - 1.0,
                ninja.velocity.x * FAST.recip(),
                ninja.velocity.y * FAST.recip(),
                in_cell.x,
                in_cell.y,
                flag(ninja.floor.is_some()),
                ninja.floor.map_or(0.0, |normal| normal.x),
                ninja.wall.unwrap_or(0.0),
                flag(ninja.mode == Mode::WallSliding),
                if ninja.mode == Mode::Jumping { jump_left } else { 0.0 },
                flag(ninja.keys.contains(Keys::JUMP)),
                f64::from(clock) * (1.0 / 3600.0),
            ],
        );
        put(GOAL, &self.goal(platform, position, landmarks).numbers(SIZE.x));
        if !self.is_at_peace {
            let (attack, is_resting) = shooter(platform, position, landmarks);
            put(SHOOTER, &attack.numbers(SIZE.x));
            self.is_at_peace = attack.mark == 0.0 && !is_resting;
        }
        if let Some(cell) = cell {
            if self.cell != Some(cell) {
                (self.tiles, self.are_things_fixed) = (tiles_around(platform, cell), false);
                self.add_barriers(platform, cell, landmarks);
                self.cell = Some(cell).filter(|_| !landmarks.is_restless);
            }
            if !self.are_things_fixed || platform.has_newcomers_near(cell, REACH as u8) {
                self.look_around(platform, cell);
            }
            self.write_nearest(position, &mut numbers[NEAREST..TILES]);
            numbers[TILES..].copy_from_slice(&self.tiles);
        }
        // Mods can make any value infinite or NaN. Unlike `clamp`, this makes NaN a number.
        for number in &mut numbers[..TILES] {
            *number = if *number > -1.0 { *number } else { -1.0 };
            *number = if *number < 1.0 { *number } else { 1.0 };
        }
    }

    /// The nearest open exit, marked 1, or else the nearest switch of an exit, marked -1.
    fn goal(&mut self, platform: &Platform, ninja: Vec2, landmarks: &Landmarks) -> Nearest {
        let (mut door, mut switch) = (Nearest::NONE, Nearest::NONE);
        if let Some((mark, place)) = self.goal {
            return Nearest { mark, offset: place - ninja, ..door };
        }
        for exit in &landmarks.exits {
            let (nearest, mark, place) = if platform.phase(exit.entity) == Some(Phase::Open) {
                (&mut door, 1.0, Some(exit.door))
            } else {
                (&mut switch, -1.0, exit.switch.or_else(|| platform.object(exit.entity)?.target))
            };
            let Some(place) = place else { continue };
            nearest.offer(mark, place - ninja);
            if landmarks.exits.len() == 1 && exit.switch.is_some() {
                self.goal = Some((mark, place));
            }
        }
        if door.mark != 0.0 { door } else { switch }
    }

    /// A closed barrier is a wall to the ninja, so the cell behind it counts as full.
    fn add_barriers(&mut self, platform: &Platform, cell: Cell, landmarks: &Landmarks) {
        self.barriers.clear();
        for barrier in &landmarks.barriers {
            if let Some(index) = barrier.behind(cell)
                && platform.phase(barrier.entity) == Some(Phase::Closed)
            {
                self.tiles[index] = 1.0;
                self.barriers.push(barrier.middle);
            }
        }
    }

    fn look_around(&mut self, platform: &Platform, cell: Cell) {
        self.things.clear();
        self.things.extend(self.barriers.iter().map(|at| (Sort::Door, at.x as f32, at.y as f32)));
        self.are_things_fixed = true;
        platform.for_each_hitbox_near(cell, REACH as u8, |hitbox| {
            let (sort, is_fixed) = match hitbox.kind {
                Kind::Exit => return,
                Kind::Mine => (Sort::Mine, true),
                Kind::Gold => (Sort::Gold, true),
                Kind::Door | Kind::LockedDoor | Kind::TrapDoor => (Sort::Door, true),
                Kind::LaunchPad => (Sort::Pad, true),
                _ if hitbox.is_deadly => (Sort::Enemy, false),
                kind => (Sort::Platform, kind == Kind::OneWay),
            };
            self.things.push((sort, hitbox.centre.x as f32, hitbox.centre.y as f32));
            self.are_things_fixed &= is_fixed;
        });
    }

    /// Writes 1 and the way to it for the nearest thing of each sort that there is.
    fn write_nearest(&self, ninja: Vec2, numbers: &mut [f32]) {
        let mut least = [f32::INFINITY; SORTS];
        for &(sort, x, y) in &self.things {
            let [x, y] = [x - ninja.x as f32, y - ninja.y as f32].map(|it| it / NEARBY as f32);
            if x * x + y * y < least[sort as usize] {
                least[sort as usize] = x * x + y * y;
                numbers[3 * sort as usize..][..3].copy_from_slice(&[1.0, x, y]);
            }
        }
    }
}

/// How much of each cell its tile fills, roughly. Beyond the grid, all of it.
fn tiles_around(platform: &Platform, middle: Cell) -> [f32; WINDOW * WINDOW] {
    let (tiles, mut shares) = (platform.tiles(), [1.0; _]);
    for (row, shares) in (middle.row() - REACH as i32..).zip(shares.chunks_exact_mut(WINDOW)) {
        for (column, share) in (middle.column() - REACH as i32..).zip(shares) {
            if let Some(cell) = Cell::new(column, row) {
                *share = f32::from(QUARTERS[usize::from(tiles[cell.index()])]) * 0.25;
            }
        }
    }
    shares
}

/// The nearest enemy that is attacking, marked by how far its attack has got. A turret that aims
/// counts as being at its crosshair, and a launcher at its rocket. Also tells whether any is resting
/// after a shot, since a turret then aims again with no event.
fn shooter(platform: &Platform, ninja: Vec2, landmarks: &Landmarks) -> (Nearest, bool) {
    let (mut nearest, mut is_resting) = (Nearest::NONE, false);
    for &entity in &landmarks.shooters {
        let (mark, is_at_target) = match platform.phase(entity) {
            Some(Phase::Aiming) => (0.25, true),
            Some(Phase::Prefire) => (0.5, false),
            Some(Phase::Firing) => (0.75, false),
            Some(Phase::Flying) => (1.0, true),
            phase => {
                is_resting |= phase == Some(Phase::Postfire);
                continue;
            }
        };
        if let Some(object) = platform.object(entity) {
            nearest.offer(
                mark,
                object.target.filter(|_| is_at_target).unwrap_or(object.position) - ninja,
            );
        }
    }
    (nearest, is_resting)
}

/// Roughly how many quarters of its cell each tile fills.
static QUARTERS: [u8; 256] = {
    let (mut quarters, mut tile) = ([4; _], 0);
    while tile <= Shape::ODD.0 {
        quarters[tile as usize] = match Shape(tile).family() {
            Family::Empty => 0,
            Family::Concave | Family::ThinShallow | Family::ThinSteep => 1,
            Family::Diagonal | Family::Half => 2,
            Family::Convex | Family::ThickShallow | Family::ThickSteep => 3,
            _ => 4,
        };
        tile += 1;
    }
    quarters
};

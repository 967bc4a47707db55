//! The ninja: a circle whose velocity is only ever the difference of two positions.

use mapc_spec::Property;

use super::geometry::{Cell, HALF_CELL, Vec2, vec2};
use super::terrain::Terrain;
use super::{Cause, Keys, Step};

/// How far beyond its circle the ninja feels a wall.
pub(super) const FEELER: f64 = 0.1;

/// A reach below this cannot cross both sides of a cell. It leaves a margin for rounding.
pub(super) const MOST_SHORT_REACH: f64 = HALF_CELL - 0.001;

/// What the ninja is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mode {
    /// On the floor, at rest.
    Standing,
    /// On the floor, steering with the motion.
    Running,
    /// On the floor, sliding to a stop.
    Skidding,
    /// In the air with jump held, under less gravity.
    Jumping,
    /// In the air.
    Falling,
    /// Braking against a wall.
    WallSliding,
}

impl Mode {
    /// The name in traces: the variant's, in lower case.
    pub fn name(self) -> &'static str {
        ["standing", "running", "skidding", "jumping", "falling", "wallsliding"][self as usize]
    }

    fn is_grounded(self) -> bool {
        matches!(self, Mode::Standing | Mode::Running | Mode::Skidding)
    }
}

/// The ninja's constants, which a level may change.
#[derive(Clone, Copy, Debug)]
pub(super) struct Physics {
    pub(super) radius: f64,
    max_speed_air: f64,
    max_speed_ground: f64,
    air_accel: f64,
    ground_accel: f64,
    first_gravity: f64,
    gravity: f64,
    jump_gravity: f64,
    first_drag: f64,
    drag: f64,
    wall_friction: f64,
    skid_friction: f64,
    stand_friction: f64,
    jump_amount: f64,
    jump_y_bias: f64,
    max_jump_time: f64,
    terminal_velocity: f64,
    max_jump_count: f64,
    wall_jumps: bool,
    wall_slides: bool,
    jump_resets_y_speed: bool,
}

impl Physics {
    pub(super) fn new(number: impl Fn(Property) -> f64) -> Physics {
        Physics {
            radius: number(Property::Radius),
            max_speed_air: number(Property::MaxSpeedAir),
            max_speed_ground: number(Property::MaxSpeedGround),
            air_accel: number(Property::AirAccel),
            ground_accel: number(Property::GroundAccel),
            first_gravity: number(Property::Gravity),
            gravity: number(Property::NormGravity),
            jump_gravity: number(Property::JumpGravity),
            first_drag: number(Property::Drag),
            drag: number(Property::NormDrag),
            wall_friction: number(Property::WallFriction),
            skid_friction: number(Property::SkidFriction),
            stand_friction: number(Property::StandFriction),
            jump_amount: number(Property::JumpAmount),
            jump_y_bias: number(Property::JumpYBias),
            max_jump_time: number(Property::MaxJumpTime),
            terminal_velocity: number(Property::TerminalVelocity),
            max_jump_count: number(Property::MaxJumpCount),
            wall_jumps: number(Property::NoWallJump) == 0.0,
            wall_slides: number(Property::NoWallSlide) == 0.0,
            jump_resets_y_speed: number(Property::JumpResetYSpeed) != 0.0,
        }
    }
}

/// A level without a ninja has one at NaN, which nothing can touch or see.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ninja {
    pub(super) position: Vec2,
    pub(super) previous: Vec2,
    pub(super) radius: f64,
    gravity: f64,
    drag: f64,
    /// Kept through time in the air.
    pub(super) floor_normal: Vec2,
    pub(super) contacts: Contacts,
    /// Where it was when it was last located. Between ticks, that is before any jump.
    pub(super) cell: Option<Cell>,
    /// The middle of that cell.
    pub(super) centre: Vec2,
    /// Whether a jump or a launch has moved it since it last collided.
    pub(super) is_displaced: bool,
    pub(super) mode: Mode,
    pub(super) is_airborne: bool,
    pub(super) faces_left: bool,
    /// Whether the level's own constants are in force, and not the defaults.
    pub(super) is_modded: bool,
    has_jumped: bool,
    pub(super) jump_timer: u32,
    pub(super) air_jumps: u32,
    pub(super) keys: Keys,
}

/// The surfaces that have pushed the ninja in this tick.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Contacts {
    /// The x of the last wall's normal.
    pub(super) wall: Option<f64>,
    floors: u32,
    first_floor: Vec2,
    last_floor: Vec2,
}

impl Ninja {
    pub(super) fn new(position: Vec2, physics: &Physics, is_modded: bool) -> Ninja {
        let mut ninja = Ninja {
            position,
            previous: position,
            radius: physics.radius,
            gravity: physics.first_gravity,
            drag: physics.first_drag,
            floor_normal: Vec2::ZERO,
            contacts: Contacts::default(),
            cell: None,
            centre: Vec2::NOWHERE,
            is_displaced: false,
            mode: Mode::Standing,
            is_airborne: true,
            faces_left: false,
            is_modded,
            has_jumped: false,
            jump_timer: 0,
            air_jumps: 0,
            keys: Keys::NONE,
        };
        ninja.locate();
        ninja
    }

    /// Puts other constants in force, in mid-run.
    pub(super) fn adopt(&mut self, physics: &Physics, is_modded: bool) {
        (self.radius, self.is_modded) = (physics.radius, is_modded);
        (self.gravity, self.drag) = match (self.has_jumped, self.mode) {
            (false, _) => (physics.first_gravity, physics.first_drag),
            (true, Mode::Jumping) => (physics.jump_gravity, physics.drag),
            (true, _) => (physics.gravity, physics.drag),
        };
    }

    pub(super) fn velocity(&self) -> Vec2 {
        self.position - self.previous
    }

    /// The point of its circle that is on the floor or the wall, or else its lowest point.
    pub(super) fn foothold(&self) -> Vec2 {
        let in_air = self.contacts.wall.map_or(vec2(0.0, -1.0), |x| vec2(x, 0.0));
        self.position - (if self.is_airborne { in_air } else { self.floor_normal }) * self.radius
    }

    /// Where enemies expect it to be in the next tick.
    pub(super) fn forecast(&self) -> Vec2 {
        self.position * 2.0 - self.previous
    }

    /// Its cell as enemies take it: outside the grid it counts as in the top left one.
    pub(super) fn known_cell(&self) -> Option<Cell> {
        self.cell.or(Cell::TOP_LEFT.filter(|_| !self.position.x.is_nan()))
    }

    /// Whether the square around its circle overlaps a box.
    #[inline(always)]
    pub(super) fn overlaps(&self, centre: Vec2, half_size: Vec2) -> bool {
        let gap = self.position - centre;
        (gap.x.abs() < half_size.x + self.radius) & (gap.y.abs() < half_size.y + self.radius)
    }

    pub(super) fn touches(&self, centre: Vec2, radius: f64) -> bool {
        (centre - self.position).length() < radius + self.radius
    }

    /// Moves under gravity and drag, and forgets the last tick's contacts.
    #[inline]
    pub(super) fn integrate(&mut self) {
        let (velocity, position) = (self.velocity(), self.position);
        self.previous = position;
        self.position = vec2(
            position.x + (self.drag * velocity.x),
            position.y + ((self.drag * velocity.y) + self.gravity),
        );
        self.contacts.wall = None;
        self.contacts.floors = 0;
    }

    /// The whole response to a collision: moving the position alone also changes the velocity.
    #[inline]
    pub(super) fn push(&mut self, by: Vec2, normal: Vec2) {
        self.position += by;
        let contacts = &mut self.contacts;
        if normal.y == 0.0 {
            contacts.wall = Some(normal.x);
        } else if normal.y < 0.0 {
            *(if contacts.floors == 0 {
                &mut contacts.first_floor
            } else {
                &mut contacts.last_floor
            }) = normal;
            contacts.floors += 1;
        }
    }

    pub(super) fn launch(&mut self, velocity: Vec2, physics: &Physics) {
        self.previous = self.position;
        self.position += velocity;
        self.is_displaced = true;
        self.enter(Mode::Falling, physics);
    }

    /// Moves it without changing its velocity.
    pub(super) fn carry(&mut self, by: Vec2) {
        self.position += by;
        self.previous += by;
        self.locate();
    }

    /// Brings `cell` up to date. Four times in five it is the same, and then all that depends on it
    /// can go ahead without waiting for the new position.
    #[inline(always)]
    pub(super) fn locate(&mut self) {
        if !(self.position - self.centre).is_within_cell() {
            self.cell = Cell::at(self.position);
            self.centre = self.cell.map_or(Vec2::NOWHERE, Cell::centre);
        }
    }

    /// In the air, a wall counts that is all but touched.
    #[inline(always)]
    pub(super) fn feel_for_walls(&mut self, terrain: &Terrain) {
        if self.contacts.floors == 0 && self.contacts.wall.is_none() {
            let reach = self.radius + FEELER;
            let feels =
                |side: f64| terrain.contains(vec2(self.position.x + side * reach, self.position.y));
            let is_left = self.position.x < self.centre.x;
            self.contacts.wall = match self.cell {
                // In an empty cell, a short feeler can only find the nearer of the cells beside it.
                Some(cell)
                    if terrain.is_empty(cell) && (0.0..MOST_SHORT_REACH).contains(&reach) =>
                {
                    let side = if is_left { -1.0 } else { 1.0 };
                    (!terrain.is_empty_beside(cell, is_left) && feels(side)).then_some(-side)
                }
                _ => wall_within(reach, self.position, terrain),
            };
        }
    }

    /// Works out what it stands on. `approach` is its velocity before any push.
    #[inline]
    pub(super) fn settle(&mut self, approach: Vec2, physics: &Physics) -> Step {
        let was_airborne = std::mem::replace(&mut self.is_airborne, self.contacts.floors == 0);
        if self.is_airborne {
            return Ok(());
        }
        self.air_jumps = 0;
        self.floor_normal = self.contacts.floor_normal(self.floor_normal);
        let impact = approach.dot(self.floor_normal) - (2.0 * self.floor_normal.y.abs());
        if was_airborne && approach.y > 0.0 && impact < -physics.terminal_velocity {
            return Err(Cause::Fall.into());
        }
        Ok(())
    }

    /// Steers, and then follows the first rule that fits. A change of mode takes up the whole tick.
    #[inline(always)]
    pub(super) fn act(&mut self, keys: Keys, physics: &Physics) {
        self.keys = keys;
        if self.is_airborne {
            let (velocity, _) = self.steer(physics.air_accel, physics.max_speed_air);
            self.act_in_air(velocity, physics);
        } else {
            let (velocity, is_steering) =
                self.steer(physics.ground_accel, physics.max_speed_ground);
            self.act_on_floor(velocity, is_steering, physics);
        }

        let mut way = self.position.x - self.previous.x;
        if self.mode == Mode::WallSliding {
            way = self.contacts.wall.map_or(way, |normal| -normal);
        }
        if way != 0.0 {
            self.faces_left = way < 0.0;
        }
    }

    /// Gives the new velocity, and whether the limit let the keys change it.
    #[inline(always)]
    fn steer(&mut self, accel: f64, limit: f64) -> (Vec2, bool) {
        let mut velocity = self.velocity();
        let wish = velocity.x + (self.keys.steering() * accel);
        let is_steering = wish.abs() < limit;
        if is_steering {
            velocity.x = wish;
        }
        // Stored even if unchanged, which rounds.
        self.previous.x = self.position.x - velocity.x;
        (velocity, is_steering)
    }

    #[inline(always)]
    fn act_in_air(&mut self, velocity: Vec2, physics: &Physics) {
        if self.mode.is_grounded() {
            return self.enter(Mode::Falling, physics);
        }
        if self.mode == Mode::Jumping {
            self.jump_timer = self.jump_timer.saturating_add(1);
            if !self.keys.contains(Keys::JUMP) || f64::from(self.jump_timer) > physics.max_jump_time
            {
                self.enter(Mode::Falling, physics);
            }
            return;
        }
        let is_triggered = self.keys.contains(Keys::TRIGGER);
        let can_wall_jump = self.contacts.wall.is_some() && physics.wall_jumps;
        if is_triggered
            && !can_wall_jump
            && f64::from(self.air_jumps) + 2.0 <= physics.max_jump_count
        {
            self.air_jumps = self.air_jumps.saturating_add(1);
            return self.jump(vec2(0.0, -1.0), physics);
        }
        let Some(wall) = self.contacts.wall else { return self.enter(Mode::Falling, physics) };

        let (is_sliding, away) = (self.mode == Mode::WallSliding, self.keys.steering() * wall);
        if is_triggered && can_wall_jump {
            self.jump(
                if is_sliding && away < 0.0 { vec2(wall, -0.5) } else { vec2(wall * 1.5, -0.7) },
                physics,
            );
        } else if is_sliding && away > 0.0 {
            self.mode = Mode::Falling;
        } else if is_sliding {
            // Quirk: this friction speeds up a ninja that is moving upwards. No recorded run
            // depends on it.
            self.previous.y =
                self.position.y - (velocity.y + (-physics.wall_friction * velocity.y.abs()));
        } else if velocity.y > 0.0 && away < 0.0 && physics.wall_slides {
            self.mode = Mode::WallSliding;
        }
    }

    #[inline(always)]
    fn act_on_floor(&mut self, velocity: Vec2, is_steering: bool, physics: &Physics) {
        let (steering, floor) = (self.keys.steering(), self.floor_normal);
        if !self.mode.is_grounded() {
            return self.enter(
                if velocity.x * steering > 0.0 { Mode::Running } else { Mode::Skidding },
                physics,
            );
        }
        let is_uphill = steering * floor.x < 0.0;
        if self.keys.contains(Keys::TRIGGER) && physics.max_jump_count >= 1.0 {
            return self.jump(if is_uphill { vec2(0.0, -0.7) } else { floor }, physics);
        }
        let speed = velocity.dot(floor.turned()).abs();
        let is_with_motion = (velocity.x * speed) * steering > 0.0;
        match self.mode {
            Mode::Running if !is_with_motion => self.mode = Mode::Skidding,
            Mode::Running if is_uphill => {
                let slope = vec2(if floor.x < 0.0 { -floor.y } else { floor.y }, -floor.x.abs());
                let shove = (slope * (0.5 * floor.y.abs())) * physics.ground_accel;
                self.previous =
                    self.position - if is_steering { velocity + shove } else { velocity };
            }
            Mode::Running => {}
            Mode::Skidding if is_with_motion => self.mode = Mode::Running,
            Mode::Skidding if speed < 0.1 => self.mode = Mode::Standing,
            Mode::Skidding => {
                self.previous.x = self.position.x - velocity.x * physics.skid_friction
            }
            _ if steering != 0.0 => self.mode = Mode::Running,
            _ if speed >= 0.1 => self.mode = Mode::Skidding,
            _ => self.previous = self.position - velocity * physics.stand_friction,
        }
    }

    #[inline]
    fn enter(&mut self, mode: Mode, physics: &Physics) {
        if self.mode == Mode::Jumping {
            self.gravity = physics.gravity;
        }
        self.mode = mode;
    }

    #[inline(always)]
    fn jump(&mut self, direction: Vec2, physics: &Physics) {
        (self.mode, self.gravity, self.drag) = (Mode::Jumping, physics.jump_gravity, physics.drag);
        (self.jump_timer, self.has_jumped, self.is_displaced) = (0, true, true);
        let velocity = self.velocity();
        if velocity.x * direction.x < 0.0 {
            self.previous.x = self.position.x;
        }
        if velocity.y * direction.y < 0.0 || physics.jump_resets_y_speed {
            self.previous.y = self.position.y;
        }
        let Physics { jump_amount, jump_y_bias, .. } = *physics;
        self.position += vec2(direction.x * jump_amount, direction.y * (jump_amount + jump_y_bias));
    }
}

/// The x of the normal of a wall at that distance to the right of a point, or else to its left.
#[inline(never)]
pub(super) fn wall_within(reach: f64, point: Vec2, terrain: &Terrain) -> Option<f64> {
    let feels = |side: f64| terrain.contains(vec2(point.x + side * reach, point.y));
    if feels(1.0) { Some(-1.0) } else { feels(-1.0).then_some(1.0) }
}

impl Contacts {
    /// One normal for all the floors touched. Between two that are nearly alike, the old one is kept.
    fn floor_normal(&self, old: Vec2) -> Vec2 {
        let (first, last) = (self.first_floor, self.last_floor);
        if self.floors == 1 {
            return first;
        }
        if first.dot(last) > 0.9 {
            return if old == first { first } else { last };
        }
        let mean = (first + last) * 0.5;
        if mean.length() == 0.0 { first } else { mean / mean.length() }
    }
}

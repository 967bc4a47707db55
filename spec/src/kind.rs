//! The table of kinds: what can be spawned, with which properties and defaults.

use crate::{Property, Rules};

/// A property that `kind` instructions carry in a few bits. Its default is 0.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Field {
    /// The property that the field sets.
    pub property: Property,
    /// Its width.
    pub bits: u32,
    /// The property's value is the field's times this.
    pub unit: f64,
}

/// The fields of one `kind` instruction, in the order of [`Kind::fields`]; the rest are 0.
pub type Fields = [u8; 3];

impl Field {
    /// The bits that stand for `value`, if any do.
    pub fn encode(&self, value: f64) -> Option<u8> {
        let raw = (value / self.unit) as u8;
        (u32::from(raw) >> self.bits == 0 && f64::from(raw) * self.unit == value).then_some(raw)
    }
}

type Defaults = &'static [(Property, Option<f64>)];

macro_rules! defaults {
    ($($property:ident $(= $default:expr)?),*) => {
        &[$((Property::$property, defaults!(@value $($default)?))),*]
    };
    (@value) => { None };
    (@value $default:expr) => { Some($default) };
}

macro_rules! kinds {
    ($(
        #[doc = $doc:literal]
        $variant:ident $name:literal $rules:ident $($code:literal)?
        ($($field:ident: $bits:literal * $unit:literal),*) $(+ $shared:ident)* { $($own:tt)* }
    )*) => {
        /// What an entity is. The first three stand for a level as a whole and are never spawned.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Kind {
            $(#[doc = $doc] $variant,)*
        }

        const TABLE: &[Row] = &[$(Row {
            name: $name,
            summary: $doc,
            rules: Rules::$rules,
            code: concat!($($code)?),
            fields: &[$(Field { property: Property::$field, bits: $bits, unit: $unit as f64 }),*],
            defaults: &[defaults!($($own)*), $($shared),*],
        }),*];

        impl Kind {
            /// Every kind, in the order of their numbers.
            pub const ALL: &[Kind] = &[$(Kind::$variant),*];
        }
    };
}

struct Row {
    name: &'static str,
    summary: &'static str,
    rules: Rules,
    code: &'static str,
    fields: &'static [Field],
    defaults: &'static [Defaults],
}

/// What every visible thing in a platform level has.
const OBJECT: Defaults = defaults!(
    Class = 0.0,
    Waits = 0.0,
    PathSpeed,
    Heading,
    XScale,
    YScale,
    Width,
    Height,
    Alpha = 100.0,
    Color,
    Icon,
    IconX = 0.0,
    IconY = 0.0
);

/// A drone's speeds have no default here, because giving one also changes how a chase ends.
const DRONE: Defaults = defaults!(Radius = 9.0, Speed, ChaseSpeed);

const GHOST: Defaults = defaults!(Acceleration = 0.02, MaxVelocity = 2.0);

// A row is: name, rules, short code if it has one, (fields: bits * unit), shared sets, { own }.
// A kind's number is its place here, so new rows go at the end. Speeds are written as the original
// game computes them, since their last bit decides on which tick a mover arrives.
kinds! {
    /// A cave as a whole.
    Cave "cave" Cave () { MinScore = 0.0, MaxTime = 20.0 }
    /// A platform level as a whole.
    Platform "platform" Platform () { Category, Background, Foreground }
    /// A dungeon as a whole.
    Dungeon "dungeon" Dungeon () { Language, Messages, Words }

    /// The player of a platform level. Of several, the last is played.
    Ninja "ninja" Platform "1010" () + OBJECT {
        Radius = 10.0, MaxSpeedAir = 5.0, MaxSpeedGround = 5.0, GroundAccel = 0.15, AirAccel = 0.1,
        Gravity = 0.15, NormGravity = 0.15, JumpGravity = 0.025, Drag = 0.99, NormDrag = 0.99,
        WinDrag = 0.8, WallFriction = 0.13, SkidFriction = 0.92, StandFriction = 0.8,
        JumpAmount = 1.0, JumpYBias = 2.0, MaxJumpTime = 30.0, TerminalVelocity = 9.0,
        NoWallJump = 0.0, NoWallSlide = 0.0, MaxJumpCount = 1.0, JumpResetYSpeed = 0.0
    }
    /// Adds two seconds to the clock.
    Gold "gold" Platform "000" () + OBJECT { Radius = 6.0 }
    /// Kills on touch.
    Mine "mine" Platform "001" () + OBJECT { Radius = 4.0 }
    /// The way out, with its switch at the second point.
    Exit "exit" Platform "1011" (OtherX: 6 * 12, OtherY: 6 * 12) + OBJECT { Radius = 12.0 }
    /// A box on a spring.
    BounceBlock "bounce-block" Platform "11100" () + OBJECT {
        HalfWidth = 12.0 * 0.8, HalfHeight = 12.0 * 0.8, Stiffness = 0.05, Mass = 0.2,
        SleepThreshold = 40.0
    }
    /// Throws the ninja along its vector.
    LaunchPad "launch-pad" Platform "0100" (Facing: 3 * 1) + OBJECT {
        Radius = 6.0, Strength = 12.0 * (3.0 / 7.0), NormalX, NormalY
    }
    /// A platform that is solid from one side.
    OneWay "one-way" Platform "0101" (Direction: 2 * 1) + OBJECT { HalfWidth = 12.0, HalfHeight = 12.0 }
    /// A door that opens on touch. Its position is the middle of the barrier.
    Door "door" Platform "111100" (Flat: 1 * 1) + OBJECT { MaxTimer = 5.0 }
    /// A door that a switch opens. Its position is the switch.
    LockedDoor "locked-door" Platform "011" (Flat: 1 * 1, Column: 5 * 1, Row: 5 * 1) + OBJECT {}
    /// A door that a switch shuts. Its position is the switch.
    TrapDoor "trap-door" Platform "111010" (Flat: 1 * 1, Column: 5 * 1, Row: 5 * 1) + OBJECT {}
    /// A box that darts at the ninja, with a deadly front.
    Thwump "thwump" Platform "1100" (Direction: 2 * 1) + OBJECT {
        HalfWidth = 9.0, HalfHeight = 9.0, FallSpeed = 12.0 * (5.0 / 14.0),
        RaiseSpeed = 12.0 * (1.0 / 7.0)
    }
    /// Slides along a surface towards the ninja.
    Guard "guard" Platform "11011" () + OBJECT {
        Radius = 6.0, Speed = 12.0 * (3.0 / 7.0), Surface = 0.0, AlwaysChase = 0.0
    }
    /// Drags a crosshair after the ninja, and shoots through it.
    Turret "turret" Platform "11010" () + OBJECT {
        CloseAimSpeed = 0.05, MidAimSpeed = 0.035, FarAimSpeed = 0.03, AimSpeed,
        InnerThreshold = 576.0, MidThreshold = 1764.0, OuterThreshold = 9216.0, ShotRate = 60.0,
        PrefireDelay = 10.0, PostfireDelay = 10.0
    }
    /// Fires a homing rocket.
    Launcher "launcher" Platform "111011" () + OBJECT {
        MaxSpeed = 12.0 * (2.0 / 7.0), StartAccel = 0.1, AccelRate = 1.1, TurnRate = 0.1,
        PrefireDelay = 10.0
    }
    /// A drone that kills on touch.
    ZapDrone "zap-drone" Platform "100" (Rule: 3 * 1, Direction: 2 * 1, Seeker: 1 * 1) + DRONE + OBJECT {}
    /// A drone that stops to fire a beam.
    LaserDrone "laser-drone" Platform "111101" (Rule: 3 * 1, Direction: 2 * 1) + DRONE + OBJECT {
        LaserPrefireDelay = 30.0, LaserRate = 80.0, LaserPostfireDelay = 40.0
    }
    /// A drone that stops to fire a burst.
    ChaingunDrone "chaingun-drone" Platform "111110" (Rule: 3 * 1, Direction: 2 * 1) + DRONE + OBJECT {
        ChaingunPrefireDelay = 35.0, ChaingunRate = 6.0, ChaingunPostfireDelay = 60.0
    }
    /// A harmless drone.
    EyeDrone "eye-drone" Platform (Rule: 3 * 1, Direction: 2 * 1) + DRONE + OBJECT {}
    /// A drone whose beam always burns, and turns.
    RotatingLaser "rotating-laser" Platform (Rule: 3 * 1, Direction: 2 * 1) + DRONE + OBJECT {
        StartingAngle = 0.0, RotateSpeed = 0.5, FixedLaserLength = 0.0, AlwaysMove = 0.0
    }
    /// A drone that repels or attracts the ninja.
    ForceField "force-field" Platform (Rule: 3 * 1, Direction: 2 * 1) + DRONE + OBJECT {
        DetectRadius = 100.0, ForcePower = 4.0, ForceDelayTimer = 10.0, ForceMaxCount = 3.0,
        ForceMaxCountDelay = 200.0, AlwaysMove = 0.0
    }
    /// Follows the ninja unless watched, and always kills.
    Ghost "ghost" Platform (Direction: 2 * 1) + GHOST + DRONE + OBJECT { AlwaysChase = 0.0 }
    /// A ghost that is harmless while watched.
    FadingGhost "fading-ghost" Platform (Direction: 2 * 1) + GHOST + DRONE + OBJECT { MinAlpha = 0.0 }
    /// A ghost that is solid while watched.
    SolidGhost "solid-ghost" Platform (Direction: 2 * 1) + GHOST + DRONE + OBJECT {}
    /// A solid drone.
    RockyDrone "rocky-drone" Platform (Rule: 3 * 1, Direction: 2 * 1, Seeker: 1 * 1) + DRONE + OBJECT {}
    /// A solid drone that lays tiles behind it.
    TileDrone "tile-drone" Platform (Rule: 3 * 1, Direction: 2 * 1, Seeker: 1 * 1) + OBJECT {
        Radius = 12.0, Speed, ChaseSpeed, Tiles
    }
    /// A drone with a deadly ring that grows while it sees the ninja.
    AlarmDrone "alarm-drone" Platform (Rule: 3 * 1, Direction: 2 * 1, Seeker: 1 * 1) + DRONE + OBJECT {
        LaserMinRadius = 30.0, LaserMaxRadius = 400.0, RadiusUp = 1.0, RadiusDown = 2.0,
        NeverDown = 0.0, AlwaysMove = 0.0
    }
    /// A drone that takes or gives time on touch.
    GreedyDrone "greedy-drone" Platform (Rule: 3 * 1, Direction: 2 * 1, Seeker: 1 * 1) + DRONE + OBJECT {
        CollectCoin = -1.0
    }
    /// A box of text that moves as a drone does.
    TextDrone "text-drone" Platform (Rule: 3 * 1, Direction: 2 * 1) + DRONE + OBJECT {
        Texts, XOffset = 0.0, YOffset = 0.0, Align = 0.0, Border = 0.0, TextColor = 0.0,
        BackgroundColor, FontSize = 12.0, Font, Bold = 0.0, Italic = 0.0, Underline = 0.0
    }
    /// A rectangle that fires whenever the ninja enters it.
    Area "area" Platform () { OtherX = 0.0, OtherY = 0.0 }
    /// A rectangle that fires when the ninja enters the gates of its class, and releases when it has left them all.
    Gate "gate" Platform () { OtherX = 0.0, OtherY = 0.0, Class = 0.0 }

    /// Where the player of a dungeon starts.
    Player "player" Dungeon "1110" (Direction: 2 * 1) {}
    /// Something to carry.
    Item "item" Dungeon "10" (Carried: 1 * 1) { Name }
    /// One side of a room. It fires when its key is used on it while it is locked.
    Side "side" Dungeon "110" (Direction: 2 * 1, Lock: 2 * 1) { Key, OpenText, ClosedText }
    /// Fires when the player first ends a tick in its room with the item that it names, if any.
    Goal "goal" Dungeon "11110" () { Name }
    /// A room's description, and those of its sides that are simply open, with no key and no text.
    Room "room" Dungeon "0" (Exits: 4 * 1) { Description }
}

/// The table again, by kind and property. Starting a machine looks up hundreds of defaults.
static DEFAULTS: [[Option<&Option<f64>>; Property::ALL.len()]; TABLE.len()] = {
    let mut all = [[None; Property::ALL.len()]; TABLE.len()];
    let mut kind = 0;
    while kind < TABLE.len() {
        let Row { mut fields, defaults: mut sets, .. } = TABLE[kind];
        while let [field, rest @ ..] = fields {
            (all[kind][field.property as usize], fields) = (Some(&Some(0.0)), rest);
        }
        while let &[mut set, ref rest @ ..] = sets {
            while let [(property, default), rest @ ..] = set {
                (all[kind][*property as usize], set) = (Some(default), rest);
            }
            sets = rest;
        }
        kind += 1;
    }
    all
};

impl Kind {
    fn row(self) -> &'static Row {
        &TABLE[self as usize]
    }

    /// The name in listings.
    pub fn name(self) -> &'static str {
        self.row().name
    }

    /// One line on what it is.
    pub fn summary(self) -> &'static str {
        self.row().summary.trim_start()
    }

    /// The rules under which it exists.
    pub fn rules(self) -> Rules {
        self.row().rules
    }

    /// The bits that name a common kind; empty for one that is named by its number.
    #[doc(hidden)]
    pub fn short_code(self) -> &'static str {
        self.row().code
    }

    /// The properties that a `kind` instruction carries.
    pub fn fields(self) -> &'static [Field] {
        self.row().fields
    }

    /// Every property that this kind has, fields first, each with its default if it has one.
    pub fn properties(self) -> impl Iterator<Item = (Property, Option<f64>)> {
        let fields = self.fields().iter().map(|field| (field.property, Some(0.0)));
        fields.chain(self.row().defaults.iter().flat_map(|set| set.iter().copied()))
    }

    /// Whether `property` can be set on this kind.
    #[inline]
    pub fn has(self, property: Property) -> bool {
        DEFAULTS[self as usize][property as usize].is_some()
    }

    /// The value of a numeric property that nothing has set.
    #[inline]
    pub fn default(self, property: Property) -> Option<f64> {
        DEFAULTS[self as usize][property as usize].and_then(|default| *default)
    }

    /// Whether it is one of the drones, which start in the middle of a cell and move themselves.
    pub fn is_drone(self) -> bool {
        (Kind::ZapDrone..=Kind::TextDrone).contains(&self)
    }

    /// The vectors that [`Property::Facing`] selects. The diagonal is the one that N's editor
    /// writes, which is not the nearest double to √½.
    pub const PAD_VECTORS: [(f64, f64); 8] = {
        #[allow(clippy::approx_constant)]
        const D: f64 = 0.707106781186547;
        [(1.0, 0.0), (D, D), (0.0, 1.0), (-D, D), (-1.0, 0.0), (-D, -D), (0.0, -1.0), (D, -D)]
    };
}

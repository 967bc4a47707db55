//! The table of properties. A property's number is its place here, so new rows go at the end.

/// What sort of [`Value`](crate::Value) a property takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ValueType {
    /// A number or a flag.
    Number,
    /// A list of numbers.
    Numbers,
    /// A string.
    Text,
    /// A list of strings.
    Texts,
    /// An image.
    Picture,
}

macro_rules! properties {
    ($(#[doc = $doc:literal] $variant:ident $name:literal: $value_type:ident,)*) => {
        /// Something that a level can set. [`Kind`](crate::Kind) says who has it, and its default.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Property {
            $(#[doc = $doc] $variant,)*
        }

        impl Property {
            /// Every property, in the order of their numbers.
            pub const ALL: &[Property] = &[$(Property::$variant),*];

            /// The name in listings. Where authors have a name for it, this is theirs.
            pub fn name(self) -> &'static str {
                [$($name),*][self as usize]
            }

            /// One line on what it does.
            pub fn summary(self) -> &'static str {
                [$($doc),*][self as usize].trim_start()
            }

            /// What sort of value it takes.
            pub fn value_type(self) -> ValueType {
                [$(ValueType::$value_type),*][self as usize]
            }
        }
    };
}

properties! {
    // Any level.
    /// The level's category in a list.
    Category "category": Text,

    // Caves.
    /// The score that opens the exit.
    MinScore "minscore": Number,
    /// Seconds allowed.
    MaxTime "maxtime": Number,

    // Platform levels, and what any of their entities may have.
    /// The image behind everything.
    Background "background": Picture,
    /// The image in front of everything.
    Foreground "foreground": Picture,
    /// A whole number that selects further settings of the entity's kind. Gates of one class act as one.
    Class "class": Number,
    /// Set: the entity starts inactive.
    Waits "waitForTrigger": Number,
    /// Pixels, or on an orbit degrees, that the entity's route covers in a tick.
    PathSpeed "pathSpeed": Number,
    /// The direction in which the route sets off, if not a drone's own or 0.
    Heading "heading": Number,
    /// Drawn width in pixels, or an icon's in per cent. Negative mirrors.
    XScale "_xscale": Number,
    /// Drawn height, likewise.
    YScale "_yscale": Number,
    /// Drawn width; wins over `_xscale`.
    Width "_width": Number,
    /// Drawn height; wins over `_yscale`.
    Height "_height": Number,
    /// Opacity, from 0 to 100.
    Alpha "_alpha": Number,
    /// A percentage and an offset for each of red, green, blue and opacity.
    Color "_color": Numbers,
    /// An image drawn in place of the entity.
    Icon "_icon": Picture,
    /// The icon's left edge, from the entity's centre.
    IconX "iconX": Number,
    /// The icon's top edge, from the entity's centre.
    IconY "iconY": Number,

    // Size, place and motion.
    /// Radius of touch, and drawn size.
    Radius "r": Number,
    /// Half the width of a box.
    HalfWidth "xw": Number,
    /// Half the height of a box.
    HalfHeight "yw": Number,
    /// Platform: 0 right, 1 down, 2 left, 3 up. Dungeon: 0 north, 1 east, 2 south, 3 west.
    Direction "direction": Number,
    /// Pixels a tick. A drone's is multiplied by the factor of its kind.
    Speed "speed": Number,
    /// A second point: an exit's switch, or the far corner of an area or gate.
    OtherX "x2": Number,
    /// The y of that point.
    OtherY "y2": Number,

    // Bounce blocks, launch pads, doors, thwumps and guards.
    /// The share of the way home that a block covers in a tick.
    Stiffness "stiff": Number,
    /// The share of an overlap that moves the ninja.
    Mass "mass": Number,
    /// Untouched ticks after which a block may sleep.
    SleepThreshold "sleepThreshold": Number,
    /// Which of the eight usual vectors a launch pad has, clockwise from right.
    Facing "facing": Number,
    /// A launch pad's vector, where it is none of the eight.
    NormalX "normalX": Number,
    /// The y of that vector.
    NormalY "normalY": Number,
    /// Launch speed.
    Strength "strength": Number,
    /// Set: the door lies along the bottom of its cell. Otherwise it stands on the right side.
    Flat "flat": Number,
    /// The column of a switched door's cell.
    Column "column": Number,
    /// The row of a switched door's cell.
    Row "row": Number,
    /// An ordinary door shuts when it has been untouched for more ticks than this.
    MaxTimer "maxtimer": Number,
    /// A thwump's speed of attack.
    FallSpeed "fallspeed": Number,
    /// A thwump's speed of retreat.
    RaiseSpeed "raisespeed": Number,
    /// What a guard clings to: 0 floor, 1 ceiling, 2 the wall on its left, 3 the wall on its right.
    Surface "surface": Number,
    /// Set: a guard runs wherever the ninja is; a ghost never stops.
    AlwaysChase "alwaysChase": Number,

    // Turrets and rocket launchers.
    /// The share of the gap that a close crosshair covers in a tick.
    CloseAimSpeed "closeAimSpeed": Number,
    /// The same at middle range.
    MidAimSpeed "midAimSpeed": Number,
    /// The same at long range.
    FarAimSpeed "farAimSpeed": Number,
    /// If given, the crosshair's rate when aiming resumes after a shot.
    AimSpeed "aimSpeed": Number,
    /// The squared distance that ends the innermost band.
    InnerThreshold "innerThreshold": Number,
    /// The squared distance that ends the close band.
    MidThreshold "midThreshold": Number,
    /// The squared distance that ends the middle band.
    OuterThreshold "outerThreshold": Number,
    /// Where a turret's countdown starts.
    ShotRate "shotRate": Number,
    /// Ticks of charging.
    PrefireDelay "prefireDelay": Number,
    /// Ticks of rest after a shot.
    PostfireDelay "postfireDelay": Number,
    /// A rocket's top speed.
    MaxSpeed "maxspeed": Number,
    /// A rocket's acceleration at launch.
    StartAccel "startaccel": Number,
    /// The factor on that acceleration, each tick.
    AccelRate "accelrate": Number,
    /// How hard a rocket steers.
    TurnRate "turnrate": Number,

    // Drones.
    /// How a drone without a route picks its way, from 0 to 5. Any other value pins it.
    Rule "rule": Number,
    /// Set: the drone chases a ninja that is in line with it.
    Seeker "seeker": Number,
    /// Pixels a tick in a chase. Not given, or 0: twice the moving speed.
    ChaseSpeed "chaseSpeed": Number,
    /// Ticks for which a laser charges.
    LaserPrefireDelay "laserPrefireDelay": Number,
    /// Ticks for which its beam burns.
    LaserRate "laserRate": Number,
    /// Ticks for which it then rests.
    LaserPostfireDelay "laserPostfireDelay": Number,
    /// Ticks for which a chaingun charges.
    ChaingunPrefireDelay "chaingunPrefireDelay": Number,
    /// Ticks between bullets.
    ChaingunRate "chaingunRate": Number,
    /// Ticks for which it then rests.
    ChaingunPostfireDelay "chaingunPostfireDelay": Number,
    /// A rotating laser's first angle, in degrees.
    StartingAngle "startingAngle": Number,
    /// Degrees a tick, clockwise.
    RotateSpeed "rotateSpeed": Number,
    /// Above 0: the beam is this long, and passes through walls.
    FixedLaserLength "fixedLaserLength": Number,
    /// Set: the drone keeps moving while it attacks.
    AlwaysMove "alwaysMove": Number,
    /// A force field's range.
    DetectRadius "detectRadius": Number,
    /// The speed at which it launches the ninja away. Negative attracts.
    ForcePower "forcePower": Number,
    /// Ticks between its shots.
    ForceDelayTimer "forceDelayTimer": Number,
    /// Shots before the long recharge.
    ForceMaxCount "forceMaxCount": Number,
    /// Ticks of the long recharge.
    ForceMaxCountDelay "forceMaxCountDelay": Number,
    /// What a ghost adds to its velocity in a tick.
    Acceleration "acceleration": Number,
    /// A ghost's top speed.
    MaxVelocity "maxvelocity": Number,
    /// The opacity to which a watched ghost fades.
    MinAlpha "minAlpha": Number,
    /// The tiles that a tile drone lays, in turn. Not given: full tiles.
    Tiles "tiles": Numbers,
    /// The smallest radius of an alarm ring.
    LaserMinRadius "laserMinRadius": Number,
    /// Its largest radius.
    LaserMaxRadius "laserMaxRadius": Number,
    /// Its growth in a tick while the ninja is in sight.
    RadiusUp "radiusUp": Number,
    /// Its shrinking in a tick otherwise.
    RadiusDown "radiusDown": Number,
    /// Set: the ring never shrinks.
    NeverDown "neverDown": Number,
    /// Ticks that a greedy drone adds to the clock in each tick of contact.
    CollectCoin "collect_coin": Number,
    /// What a text drone shows, one at a time.
    Texts "textArray": Texts,
    /// The anchor of the text's box, from the drone's centre.
    XOffset "x_offset": Number,
    /// The y of that anchor.
    YOffset "y_offset": Number,
    /// The anchor is the box's top left (0), top middle (1) or top right (2).
    Align "align": Number,
    /// Set: the box has an outline.
    Border "border": Number,
    /// The colour of the text, as 0xRRGGBB.
    TextColor "textColor": Number,
    /// The colour of the box. Not given: none.
    BackgroundColor "backgroundColor": Number,
    /// The height of a line, in pixels.
    FontSize "fontSize": Number,
    /// `_serif` or `_typewriter`. Anything else is drawn as `_sans`.
    Font "font": Text,
    /// Set: bold.
    Bold "bold": Number,
    /// Set: italic.
    Italic "italic": Number,
    /// Set: underlined.
    Underline "underline": Number,

    // The ninja.
    /// Steering in the air stops short of this speed.
    MaxSpeedAir "maxspeedAir": Number,
    /// Steering on the ground stops short of this speed.
    MaxSpeedGround "maxspeedGround": Number,
    /// Steering in a tick, on the ground.
    GroundAccel "groundAccel": Number,
    /// Steering in a tick, in the air.
    AirAccel "airAccel": Number,
    /// Gravity until the first jump.
    Gravity "g": Number,
    /// Gravity after the first jump.
    NormGravity "normGrav": Number,
    /// Gravity while a jump is held.
    JumpGravity "jumpGrav": Number,
    /// The share of velocity kept in a tick, until the first jump.
    Drag "d": Number,
    /// The same from the first jump on.
    NormDrag "normDrag": Number,
    /// The same on the ground after a win; only for show.
    WinDrag "winDrag": Number,
    /// Braking in a wall slide.
    WallFriction "wallFriction": Number,
    /// The share of velocity kept in a skid.
    SkidFriction "skidFriction": Number,
    /// The share of velocity kept while standing.
    StandFriction "standFriction": Number,
    /// The strength of a jump.
    JumpAmount "jumpAmt": Number,
    /// Further strength, upwards only.
    JumpYBias "jump_y_bias": Number,
    /// Ticks for which a jump can be held.
    MaxJumpTime "max_jump_time": Number,
    /// The threshold of a fatal landing.
    TerminalVelocity "terminal_vel": Number,
    /// Set: no wall jumps.
    NoWallJump "noWallJump": Number,
    /// Set: no wall slides.
    NoWallSlide "noWallSlide": Number,
    /// Jumps allowed between landings.
    MaxJumpCount "maxJumpCount": Number,
    /// Set: a jump starts from no vertical speed.
    JumpResetYSpeed "jumpResetYSpeed": Number,

    // Dungeons.
    /// An item's name, or the item that a goal asks for.
    Name "name": Text,
    /// Set: the item starts in the backpack.
    Carried "carried": Number,
    /// A side is open (0), locked (1) or a wall (2).
    Lock "lock": Number,
    /// The item that unlocks a side.
    Key "key": Text,
    /// What the player sees of a side that is open.
    OpenText "openText": Text,
    /// What the player sees of one that is not.
    ClosedText "closedText": Text,
    /// The language of the built-in messages. Not given: English.
    Language "language": Text,
    /// Replaced messages: a name and a text for each.
    Messages "messages": Texts,
    /// Further command words: a command's letter and a word for each.
    Words "words": Texts,
    /// A room's open sides: the sum of 1 for north, 2 for east, 4 for south and 8 for west.
    Exits "exits": Number,

    // Since format 2.
    /// What the player is told of a room. Not given: the standard message.
    Description "description": Text,
}

impl Property {
    /// The first version of the format that has it.
    pub(crate) fn since_version(self) -> u8 {
        if self >= Property::Description { 2 } else { 1 }
    }
}

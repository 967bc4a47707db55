//! What each field of a level means, for messages, explanations and forms.

use mapc_spec::{Kind, Property};

use super::vocabulary::{CIRCLE, MAZE_CHASE, field_name, is_door};

/// How a value is written.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Notation {
    Number,
    Flag,
    /// One of these numbers, each with its meaning.
    Choice(&'static [(u32, &'static str)]),
    /// Six hexadecimal digits.
    Colour,
    /// Eight numbers that scale and offset a colour.
    ColourTransform,
    /// Escaped texts between colons.
    Texts,
    Font,
    Tiles,
    /// Trigger ids between full stops.
    Ids,
    /// Letters or points.
    Route,
    /// Two points.
    Rectangle,
    /// An offset and an address.
    Icon,
    Address,
    /// Any text.
    Text,
}

/// The meaning of one field.
#[derive(Clone, Copy)]
pub(crate) enum Term {
    /// A field whose meaning comes from its place alone.
    Placed(&'static Row),
    /// A property of a kind.
    Property(Kind, Property),
}

pub(crate) struct Row {
    /// What the manual and the diagnostics call it.
    pub(crate) name: &'static str,
    label: &'static str,
    notation: Notation,
    unit: &'static str,
    default: &'static str,
    help: &'static str,
}

const fn row(name: &'static str, label: &'static str, notation: Notation) -> Row {
    Row { name, label, notation, unit: "", default: "", help: "" }
}

impl Row {
    const fn unit(self, unit: &'static str) -> Row {
        Row { unit, ..self }
    }

    const fn default(self, default: &'static str) -> Row {
        Row { default, ..self }
    }

    const fn help(self, help: &'static str) -> Row {
        Row { help, ..self }
    }
}

use Notation::{Choice, Flag, Ids, Number};

const DIRECTIONS: Notation = Choice(&[(0, "right"), (1, "down"), (2, "left"), (3, "up")]);

const ORIENTATIONS: Notation =
    Choice(&[(0, "upright, on its cell's right"), (1, "flat, below its cell")]);

const PATHS: Notation = Choice(&[
    (0, "along surfaces, clockwise"),
    (1, "along surfaces, anticlockwise"),
    (2, "straight on, turning clockwise"),
    (3, "straight on, turning anticlockwise"),
    (4, "straight on, turning alternately"),
    (5, "straight on, turning as if at random"),
    (6, "by the route's letters"),
    (7, "in a circle"),
    (8, "through the route's points"),
    (9, "straight at the ninja"),
    (10, "to the ninja by the shortest way"),
]);

const DRONE_TYPES: Notation = Choice(&[
    (0, "zap"),
    (1, "laser"),
    (2, "chaingun"),
    (3, "harmless eye"),
    (16, "force field"),
    (101, "ghost"),
    (102, "fading ghost"),
    (103, "solid ghost"),
    (121, "rocky"),
    (122, "tile"),
    (131, "rotating laser"),
    (132, "alarm"),
    (141, "greedy"),
    (201, "text"),
]);

const fn x(name: &'static str, label: &'static str) -> Row {
    row(name, label, Number)
        .unit("pixels from the left")
        .help("The map is 792 wide, and a cell 24.")
}

const fn y(name: &'static str, label: &'static str) -> Row {
    row(name, label, Number).unit("pixels from the top").help("The map is 600 high, and a cell 24.")
}

const X: Row = x("x", "x");
const Y: Row = y("y", "y");
const SWITCH_X: Row = x("switch x", "x of its switch");
const SWITCH_Y: Row = y("switch y", "y of its switch");
const DOOR_X: Row = x("door x", "x of its door");
const DOOR_Y: Row = y("door y", "y of its door");
const NORMAL_X: Row =
    row("normal x", "x of its vector", Number).help("1 throws right, and -1 left.");
const NORMAL_Y: Row = row("normal y", "y of its vector", Number).help("1 throws down, and -1 up.");
const SPARE: Row =
    row("spare", "spare value", Number).help("N needs it there, and never reads it.");
const DIRECTION: Row = row("direction", "direction", DIRECTIONS);
const SOLID_SIDE: Row = DIRECTION.help("The way that its solid side faces.");

/// What an object's code stands for.
pub(crate) struct Code {
    /// Of the doors and of the drones, the first.
    pub(crate) kind: Kind,
    /// What authors call it.
    pub(crate) name: &'static str,
    pub(crate) fields: &'static [Row],
}

const fn code(kind: Kind, name: &'static str, fields: &'static [Row]) -> Code {
    Code { kind, name, fields }
}

pub(crate) static CODES: [Code; 13] = [
    code(Kind::Gold, "gold", &[X, Y]),
    code(Kind::BounceBlock, "bounce block", &[X, Y]),
    code(Kind::LaunchPad, "launch pad", &[X, Y, NORMAL_X, NORMAL_Y]),
    code(Kind::Turret, "gauss turret", &[X, Y]),
    code(Kind::Guard, "floor guard", &[X, Y, SPARE]),
    code(Kind::Ninja, "ninja", &[X, Y]),
    code(Kind::ZapDrone, "drone", DRONE),
    code(Kind::OneWay, "one-way platform", &[X, Y, SOLID_SIDE]),
    code(Kind::Thwump, "thwump", &[X, Y, DIRECTION.help("The way in which it strikes.")]),
    code(Kind::Door, "door", DOOR),
    code(Kind::Launcher, "rocket launcher", &[X, Y]),
    code(Kind::Exit, "exit", &[DOOR_X, DOOR_Y, SWITCH_X, SWITCH_Y]),
    code(Kind::Mine, "mine", &[X, Y]),
];

/// An area has no code, but is laid out as an object is.
pub(crate) static AREA: Code = code(Kind::Area, "area", &[CORNERS]);

/// The code that starts an object of this kind.
pub(crate) fn code_of(kind: Kind) -> Option<u32> {
    let first = if kind.is_drone() { Kind::ZapDrone } else { kind };
    let is_own = |code: &Code| code.kind == first || (is_door(code.kind) && is_door(kind));
    Some(CODES.iter().position(is_own)? as u32)
}

impl Code {
    /// The names of its fields, as a list in a sentence.
    pub(crate) fn field_names(&self) -> String {
        Vec::from_iter(self.fields.iter().map(|field| field.name)).join(", ")
    }
}

const DRONE: &[Row] = &[
    X,
    Y,
    row("path", "path", PATHS).help("How it picks its way."),
    row("special", "special", Flag)
        .help("Set: a zap, rocky, tile, alarm or greedy drone chases a ninja that is in line with it, and a laser rotates."),
    row("type", "type", DRONE_TYPES).help("N has the weapons 0 to 2, and NReality the rest. Any other type is a harmless eye."),
    DIRECTION.help("The way in which it sets off."),
];

const DOOR: &[Row] = &[
    SWITCH_X,
    SWITCH_Y,
    row("orientation", "orientation", ORIENTATIONS),
    row("trap", "trap", Flag).help("Set: it starts open, and its switch shuts it."),
    row("i", "column of its cell", Number).unit("cells").help("The left border is 0."),
    row("j", "row of its cell", Number).unit("cells").help("The top border is 0."),
    row("locked", "locked", Flag)
        .help("Set: only its switch opens it. With neither flag it opens on touch."),
    row("di", "offset of that column", Number)
        .unit("cells")
        .help("It is added to the column; N's editor writes 0 or -1."),
    row("dj", "offset of that row", Number)
        .unit("cells")
        .help("It is added to the row; N's editor writes 0 or -1."),
];

const fn ids(name: &'static str, label: &'static str, help: &'static str) -> Row {
    row(name, label, Ids).help(help)
}

/// What a door or an area sends.
pub(crate) const SENDS: [Row; 4] = [
    ids("start", "start ids that it sends", "They make their listeners active. Join ids with `.`."),
    ids("stop", "stop ids that it sends", "They make their listeners inactive. Join ids with `.`."),
    ids(
        "on",
        "on ids that it sends",
        "They switch their listeners' special on. Join ids with `.`.",
    ),
    ids(
        "off",
        "off ids that it sends",
        "They switch their listeners' special off. Join ids with `.`.",
    ),
];

pub(crate) const LISTENER: [Row; 5] = [
    row("waitForTrigger", "waits for a trigger", Flag)
        .default("0")
        .help("Set: it starts inactive."),
    ids("start", "start ids that it hears", "Any of them makes it active. Join ids with `.`."),
    ids("stop", "stop ids that it hears", "Any of them makes it inactive. Join ids with `.`."),
    ids(
        "on",
        "on ids that it hears",
        "A drone then seeks, a laser turns, a platform shows or turns, and a text goes to the next.",
    ),
    ids(
        "off",
        "off ids that it hears",
        "A drone then stops seeking, a laser holds its angle, and a platform or a text hides.",
    ),
];

pub(crate) const PATH: [Row; 6] = [
    row("route", "route", Notation::Route)
        .help("Letters such as `RRDLLU`, a cell each, or points such as `100.200:300.200`."),
    row("pathId", "kind of path", PATHS).default("by the form of the route"),
    row("direction", "first direction", DIRECTIONS)
        .default("a drone's own, or else 0")
        .help("An odd one reverses a circle."),
    row("speed", "speed on its path", Number)
        .unit("pixels a tick")
        .default("a drone's own, or else 1"),
    row("extra1", "first extra", Number).help("Only the paths 7 and 10 read it."),
    row("extra2", "second extra", Number).help("Only the paths 7 and 10 read it."),
];

const CIRCLE_FIELDS: [Row; 3] = [
    row("speed", "speed on its circle", Number)
        .unit("degrees a tick")
        .default("a drone's own, or else 1"),
    row("extra1", "starting angle", Number)
        .unit("degrees")
        .default("0")
        .help("0 is right, and 90 down."),
    row("extra2", "radius of its circle", Number).unit("pixels").default("0"),
];

const HUNT_FIELDS: [Row; 2] = [
    row("extra1", "waits for sight", Flag)
        .default("0")
        .help("Set: it sets off only when it sees the ninja."),
    row("extra2", "plans anew", Flag)
        .default("0")
        .help("Set: it finds a new way whenever it sees the ninja."),
];

/// A field of a path group, whose meaning may depend on the kind of path.
pub(crate) fn path_field(index: usize, path: impl Fn() -> Option<u32>) -> Option<&'static Row> {
    match index {
        3.. if path() == Some(CIRCLE) => CIRCLE_FIELDS.get(index - 3),
        4.. if path() == Some(MAZE_CHASE) => HUNT_FIELDS.get(index - 4),
        _ => PATH.get(index),
    }
}

const CORNERS: Row = row("x0.y0:x1.y1", "rectangle", Notation::Rectangle)
    .unit("whole pixels")
    .help("Two opposite corners, as in `24.24:120.96`.");

pub(crate) const GATED: Row = row("number", "kind that it gates", Number)
    .help("Those objects are active only while the ninja is in one of their gates. For the ninja, that means the player mods.");

/// The three parts of an `_icon`.
pub(crate) const ICON: [Row; 3] = [
    row("_icon x", "left edge of the icon", Number).unit("pixels from the object's centre"),
    row("_icon y", "top edge of the icon", Number).unit("pixels from the object's centre"),
    row("_icon", "icon", Notation::Address).help("An image drawn in its place."),
];

pub(crate) const HEAD: [Row; 3] = [
    row("name", "name", Notation::Text),
    row("author", "author", Notation::Text),
    row("type", "type", Notation::Text).help("Its category in a list, such as `race` or `puzzle`."),
];

pub(crate) const BACKGROUND: Row = row("background", "background", Notation::Address)
    .help("An image behind everything, 792 by 600 pixels. An address that ends in `?1` to `?14` has a filter.");

pub(crate) const FOREGROUND: Row = row("foreground", "foreground", Notation::Address)
    .help("An image in front of everything, 792 by 600 pixels. An address that ends in `?1` to `?14` has a filter.");

pub(crate) const CATEGORY: Row =
    row("category", "category", Notation::Text).help("It replaces the record's type.");

impl Term {
    /// What authors type, or what the manual calls it.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Term::Placed(row) => row.name,
            Term::Property(_, property) => field_name(property),
        }
    }

    /// What it is, in a few lower-case words.
    pub(crate) fn label(self) -> String {
        let property = match self {
            Term::Placed(row) => return row.label.into(),
            Term::Property(_, property) => property,
        };
        // A property's name in our code is the plain one: `JumpAmount` for `jumpAmt`.
        let spaced = |c: char| c.is_uppercase().then_some(' ').into_iter().chain(c.to_lowercase());
        format!("{property:?}").chars().flat_map(spaced).skip(1).collect()
    }

    pub(crate) fn notation(self) -> Notation {
        match self {
            Term::Placed(row) => row.notation,
            Term::Property(_, property) => notation(property),
        }
    }

    /// What counts if it is not given. Empty if it must be given, or if nothing takes its place.
    pub(crate) fn default(self) -> String {
        use Property::*;
        let (kind, property) = match self {
            Term::Placed(row) => return row.default.into(),
            Term::Property(kind, property) => (kind, property),
        };
        let is_n_drone = kind <= Kind::RotatingLaser;
        match (property, kind.default(property)) {
            (TextColor, _) => "000000".into(),
            (_, Some(number)) => ((number * 1e4).round() / 1e4).to_string(),
            (Speed, _) => if is_n_drone { "0.8571" } else { "1" }.into(),
            (ChaseSpeed, _) => "doubled".into(),
            (XScale | YScale | Width | Height, _) => "its own size".into(),
            (Font, _) => "_sans".into(),
            (Tiles, _) => "1".into(),
            _ => "none".into(),
        }
    }

    /// Whole sentences on what it does and in which unit. It may be empty.
    pub(crate) fn help(self) -> String {
        let (help, unit) = match self {
            Term::Placed(row) => (row.help, row.unit),
            Term::Property(kind, property) => (summary(kind, property), unit(kind, property)),
        };
        if unit.is_empty() { help.into() } else { format!("In {unit}. {help}").trim_end().into() }
    }

    /// What `number` stands for, if this is a choice and has it.
    pub(crate) fn choice(self, number: f64) -> Option<&'static str> {
        let Choice(choices) = self.notation() else { return None };
        Some(choices.iter().find(|&&(value, _)| f64::from(value) == number)?.1)
    }
}

pub(crate) fn notation(property: Property) -> Notation {
    use Property::*;
    match property {
        Texts => Notation::Texts,
        Tiles => Notation::Tiles,
        Font => Notation::Font,
        Icon => Notation::Icon,
        Color => Notation::ColourTransform,
        TextColor | BackgroundColor => Notation::Colour,
        Surface => Choice(&[(0, "floor"), (1, "ceiling"), (2, "left wall"), (3, "right wall")]),
        Align => Choice(&[(0, "left"), (1, "centred"), (2, "right")]),
        AlwaysChase | AlwaysMove | NeverDown | Border | Bold | Italic | Underline | NoWallJump
        | NoWallSlide | JumpResetYSpeed => Flag,
        _ => Number,
    }
}

/// The format's own summary, unless that leans on the row before it or on the binary form.
fn summary(kind: Kind, property: Property) -> &'static str {
    use Property::*;
    match (property, kind) {
        (Speed, Kind::ZapDrone) => "Its pace, which a zap drone doubles.",
        (Speed, Kind::LaserDrone | Kind::RotatingLaser) => "Its pace, which a laser drone halves.",
        (Speed, Kind::ChaingunDrone) => "Its pace, of which a chaingun drone goes three quarters.",
        (Speed, _) => "Its pace.",
        (ChaseSpeed, _) => "Its pace while it chases the ninja.",
        (XScale, _) => "Drawn width, or an icon's in per cent. Negative mirrors.",
        (YScale, _) => "Drawn height, or an icon's in per cent. Negative mirrors.",
        (Color, _) => {
            "A percentage and an offset for each of red, green, blue and opacity: `0.255.0.0.0.0.100.0` is flat red."
        }
        (Icon, _) => "An image drawn in its place.",
        (MidAimSpeed, _) => {
            "The share of the gap that the crosshair covers in a tick, at middle range."
        }
        (FarAimSpeed, _) => {
            "The share of the gap that the crosshair covers in a tick, at long range."
        }
        (AccelRate, _) => "The factor on a rocket's acceleration, each tick.",
        (LaserPostfireDelay | ChaingunPostfireDelay, _) => "Ticks for which it rests after firing.",
        (LaserMaxRadius, _) => "The largest radius of an alarm ring.",
        (RadiusUp, _) => "The ring's growth while the ninja is in sight.",
        (RadiusDown, _) => "The ring's shrinking while the ninja is out of sight.",
        (YOffset, _) => "The anchor of the text's box, below the drone's centre.",
        (TextColor, _) => "The colour of the text, as in `ff8000`.",
        (BackgroundColor, _) => "The colour of the box, as in `ff8000`.",
        (NormDrag, _) => "The share of velocity kept in a tick, from the first jump on.",
        (WinDrag, _) => "The share of velocity kept after a win; it changes nothing.",
        (JumpYBias, _) => "Further strength of a jump, upwards only.",
        _ => property.summary(),
    }
}

/// Empty for a pure number, and where the summary names the unit.
fn unit(kind: Kind, property: Property) -> &'static str {
    use Property::*;
    match property {
        Radius | HalfWidth | HalfHeight | XScale | YScale | Width | Height | FixedLaserLength
        | DetectRadius | LaserMinRadius | LaserMaxRadius | XOffset | YOffset => "pixels",
        Speed if kind <= Kind::ChaingunDrone && kind.is_drone() => "pixels a tick, before a factor",
        Speed | ChaseSpeed | Strength | FallSpeed | RaiseSpeed | MaxSpeed | ForcePower
        | MaxVelocity | RadiusUp | RadiusDown | MaxSpeedAir | MaxSpeedGround | TerminalVelocity => {
            "pixels a tick"
        }
        StartAccel | Acceleration | GroundAccel | AirAccel | Gravity | NormGravity
        | JumpGravity => "pixels a tick per tick",
        InnerThreshold | MidThreshold | OuterThreshold => "pixels squared",
        Alpha | MinAlpha => "per cent",
        ShotRate => "ticks",
        _ => "",
    }
}

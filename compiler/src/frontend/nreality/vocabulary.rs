//! The numbers and names by which authors refer to kinds and properties. The decompiler reads these
//! tables backwards.

use mapc_spec::{Kind, Owner, Property};

/// The fonts of a text drone, the usual one first.
pub(crate) const FONTS: [&str; 3] = ["_sans", "_serif", "_typewriter"];

/// The letters of a route, by direction.
pub(crate) const LETTERS: [char; 4] = ['R', 'D', 'L', 'U'];

/// Path ids below this are the rules by which N's own drones patrol.
pub(crate) const BY_LETTERS: u32 = 6;
pub(crate) const CIRCLE: u32 = 7;
pub(crate) const BY_POINTS: u32 = 8;
pub(crate) const DIRECT_CHASE: u32 = 9;
pub(crate) const MAZE_CHASE: u32 = 10;

pub(crate) const NINJA_NUMBER: u32 = 8;

/// The last mod number that an eye drone's type cannot claim.
const LAST_RESERVED: u32 = 16;

/// The type of the rotating laser that takes mods of its own on top of the lasers'.
const SECOND_LASER: u32 = 131;

/// Mod numbers. That of a drone is also its type field.
const NUMBERS: &[(u32, Kind)] = &[
    (0, Kind::ZapDrone),
    (1, Kind::LaserDrone),
    (1, Kind::RotatingLaser),
    (2, Kind::ChaingunDrone),
    (3, Kind::Gold),
    (4, Kind::BounceBlock),
    (5, Kind::LaunchPad),
    (6, Kind::Turret),
    (7, Kind::Guard),
    (NINJA_NUMBER, Kind::Ninja),
    (10, Kind::OneWay),
    (11, Kind::Thwump),
    (12, Kind::Door),
    (12, Kind::LockedDoor),
    (12, Kind::TrapDoor),
    (13, Kind::Launcher),
    (14, Kind::Exit),
    (15, Kind::Mine),
    (16, Kind::ForceField),
    (101, Kind::Ghost),
    (102, Kind::FadingGhost),
    (103, Kind::SolidGhost),
    (121, Kind::RockyDrone),
    (122, Kind::TileDrone),
    (132, Kind::AlarmDrone),
    (141, Kind::GreedyDrone),
    (201, Kind::TextDrone),
];

/// `number`, if it is a whole one below `end`.
pub(crate) fn whole_below(number: f64, end: u32) -> Option<u32> {
    let whole = number as u32;
    (f64::from(whole) == number && whole < end).then_some(whole)
}

/// Every mod number that has a kind of its own.
pub(crate) fn numbers() -> impl Iterator<Item = u32> {
    NUMBERS.chunk_by(|a, b| a.0 == b.0).map(|rows| rows[0].0).chain([SECOND_LASER])
}

/// Whom a mod of that number is for.
pub(crate) fn owners(number: u32) -> Vec<Owner> {
    let rows = NUMBERS.iter().filter(|row| row.0 == number);
    let mut owners: Vec<Owner> = rows.map(|row| row.1.into()).collect();
    if owners.is_empty() && number > LAST_RESERVED {
        let kind = if number == SECOND_LASER { Kind::RotatingLaser } else { Kind::EyeDrone };
        owners.push(Owner { kind, class: number });
    }
    owners
}

/// The mod number of a kind or class, if it has one.
pub(crate) fn number_of(owner: Owner) -> Option<u32> {
    match owner.class {
        0 => NUMBERS.iter().find(|row| row.1 == owner.kind).map(|row| row.0),
        class => owners(class).contains(&owner).then_some(class),
    }
}

/// The mod numbers that reach an object: its class's and its kind's.
pub(crate) fn numbers_of(owner: Owner) -> impl Iterator<Item = u32> {
    [owner, owner.kind.into()].into_iter().filter_map(number_of)
}

/// What a drone's type and special fields make it.
pub(crate) fn drone(type_field: f64, is_special: bool) -> Owner {
    let number = whole_below(type_field, u32::MAX);
    match number.and_then(|number| owners(number).into_iter().find(|owner| owner.kind.is_drone())) {
        Some(Owner { kind: Kind::LaserDrone, .. }) if is_special => Kind::RotatingLaser.into(),
        Some(owner) => owner,
        None => Kind::EyeDrone.into(),
    }
}

/// What messages call a kind.
pub(crate) fn noun(kind: Kind) -> String {
    match kind {
        Kind::OneWay => "one-way platform".into(),
        _ => kind.name().replace('-', " "),
    }
}

/// What a mod number's objects are called. Empty if it is nothing's.
pub(crate) fn number_name(number: u32) -> String {
    match owners(number).first() {
        Some(Owner { kind, class: 0 }) => noun(*kind),
        Some(Owner { kind, class }) => format!("{} of type {class}", noun(*kind)),
        None => String::new(),
    }
}

/// The first sentence on a kind. Any others are about its binary form.
pub(crate) fn summary(kind: Kind) -> &'static str {
    match kind {
        Kind::Exit => "The way out, which its switch opens.",
        Kind::Ninja => "The player. Of several, the last is played.",
        _ => kind.summary().split_inclusive('.').next().unwrap_or_default(),
    }
}

/// What a tile looks like.
pub(crate) fn tile_name(symbol: char) -> String {
    const SHAPES: [&str; 7] = [
        "45° slope",
        "concave curve",
        "convex curve",
        "thin shallow slope",
        "thick shallow slope",
        "thin steep slope",
        "thick steep slope",
    ];
    const CORNERS: [&str; 4] = ["bottom left", "bottom right", "top right", "top left"];
    const HALVES: [&str; 4] = ["bottom", "right", "top", "left"];
    let index = |first: char| symbol as usize - first as usize;
    match symbol {
        '0' => "empty".into(),
        '1' => "solid".into(),
        '2'..='M' => {
            format!("{}, solid at the {}", SHAPES[index('2') / 4], CORNERS[index('2') % 4])
        }
        'N'..='Q' => format!("{} half", HALVES[index('N')]),
        _ => "none that N has".into(),
    }
}

pub(crate) fn takes_path(kind: Kind) -> bool {
    !matches!(kind, Kind::Guard | Kind::Launcher)
}

pub(crate) fn is_ghost(kind: Kind) -> bool {
    matches!(kind, Kind::Ghost | Kind::FadingGhost | Kind::SolidGhost)
}

pub(crate) fn is_door(kind: Kind) -> bool {
    matches!(kind, Kind::Door | Kind::LockedDoor | Kind::TrapDoor)
}

/// Whether the channels on and off mean anything to it.
pub(crate) fn has_special(kind: Kind) -> bool {
    kind.has(Property::Seeker)
        || matches!(kind, Kind::RotatingLaser | Kind::OneWay | Kind::TextDrone)
}

/// The fields of a kind's own group. A door's holds triggers instead.
pub(crate) fn own_fields(kind: Kind) -> &'static [Property] {
    use Property::*;
    match kind {
        Kind::ZapDrone | Kind::RockyDrone => &[Speed, ChaseSpeed],
        Kind::RotatingLaser => &[StartingAngle, RotateSpeed, FixedLaserLength, AlwaysMove, Speed],
        Kind::ForceField => &[
            DetectRadius,
            ForcePower,
            ForceDelayTimer,
            ForceMaxCount,
            ForceMaxCountDelay,
            AlwaysMove,
        ],
        Kind::Ghost => &[Acceleration, MaxVelocity, AlwaysChase],
        Kind::FadingGhost => &[Acceleration, MaxVelocity, MinAlpha],
        Kind::SolidGhost => &[Acceleration, MaxVelocity],
        Kind::TileDrone => &[Speed, ChaseSpeed, Tiles],
        Kind::AlarmDrone => &[
            Speed,
            ChaseSpeed,
            LaserMinRadius,
            LaserMaxRadius,
            RadiusUp,
            RadiusDown,
            NeverDown,
            AlwaysMove,
        ],
        Kind::GreedyDrone => &[Speed, ChaseSpeed, CollectCoin],
        Kind::TextDrone => &[
            Texts,
            XOffset,
            YOffset,
            Align,
            Border,
            TextColor,
            BackgroundColor,
            FontSize,
            Font,
            Bold,
            Italic,
            Underline,
        ],
        Kind::Guard => &[Surface, Speed, AlwaysChase],
        _ => &[],
    }
}

/// What authors call a field of an own group.
pub(crate) fn field_name(property: Property) -> &'static str {
    if property == Property::Surface { "type" } else { property.name() }
}

/// Whether slots 6 and 7 can set `property` for a whole kind, to any effect.
pub(crate) fn is_moddable(kind: Kind, property: Property) -> bool {
    use Property::*;
    match property {
        Class | Waits | PathSpeed | Heading | IconX | IconY | NormalX | NormalY | Surface
        | Tiles => false,
        ChaseSpeed => kind.has(Seeker),
        Alpha => !is_ghost(kind),
        _ if kind == Kind::TextDrone && own_fields(kind).contains(&property) => false,
        _ => kind.has(property) && kind.fields().iter().all(|field| field.property != property),
    }
}

/// Every name that sets a property of a whole kind.
pub(crate) fn names(kind: Kind) -> impl Iterator<Item = (&'static str, Property)> {
    let aliases: &[_] = match kind {
        Kind::Thwump => &[("speed", Property::FallSpeed)],
        Kind::Launcher => &[("curaccel", Property::StartAccel)],
        _ => &[("chase_speed", Property::ChaseSpeed)],
    };
    let names = kind.properties().map(|(property, _)| (property.name(), property));
    names.chain(aliases.iter().copied())
}

pub(crate) fn by_name(kind: Kind, name: &str) -> Option<Property> {
    Some(names(kind).find(|(own, _)| own.eq_ignore_ascii_case(name))?.1)
}

/// The property that a mod sets under `name` for a whole kind.
pub(crate) fn moddable_by_name(kind: Kind, name: &str) -> Option<Property> {
    by_name(kind, name).filter(|&property| is_moddable(kind, property))
}

/// The names that N overwrites or never reads.
pub(crate) fn inert_names(kind: Kind) -> &'static [&'static str] {
    match kind {
        Kind::LaserDrone | Kind::RotatingLaser => &["laserLen"],
        Kind::ChaingunDrone => &["chaingunMaxNum", "chaingunSpread"],
        Kind::BounceBlock => &["sleepTimer"],
        Kind::Turret => &["shotTimer", "fireDelayTimer"],
        Kind::Door => &["doorsize", "r"],
        Kind::Launcher => &["speed", "isHoming", "fireDelayTimer"],
        _ => &[],
    }
}

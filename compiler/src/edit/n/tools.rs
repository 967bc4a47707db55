//! The palette.

use mapc_spec::Kind;
use mapc_spec::tile::Shape;

use crate::edit::{Gesture, Tool};
use crate::frontend::nreality::vocabulary::{is_door, summary, tile_name};
use crate::ir::Channel;

/// A tool that adds an object.
pub(super) struct Placer {
    pub(super) id: &'static str,
    pub(super) kind: Kind,
    /// The object's text after its x and y.
    pub(super) rest: &'static str,
}

const fn placer(id: &'static str, kind: Kind, rest: &'static str) -> Placer {
    Placer { id, kind, rest }
}

/// By their headings.
const PLACERS: [(&str, &[Placer]); 3] = [
    (
        "Objects",
        &[
            placer("ninja", Kind::Ninja, ""),
            placer("exit", Kind::Exit, ",0,0"),
            placer("gold", Kind::Gold, ""),
            placer("bounce block", Kind::BounceBlock, ""),
            placer("launch pad", Kind::LaunchPad, ",0,-1"),
            placer("one-way platform", Kind::OneWay, ",3"),
            placer("door", Kind::Door, ",0,0,0,0,0,0,0"),
            placer("locked door", Kind::LockedDoor, ",0,0,0,0,1,0,0"),
            placer("trap door", Kind::TrapDoor, ",0,1,0,0,0,0,0"),
        ],
    ),
    (
        "Enemies",
        &[
            placer("mine", Kind::Mine, ""),
            placer("thwump", Kind::Thwump, ",1"),
            placer("floor guard", Kind::Guard, ",1"),
            placer("gauss turret", Kind::Turret, ""),
            placer("rocket launcher", Kind::Launcher, ""),
            placer("zap drone", Kind::ZapDrone, ",2,0,0,0"),
            placer(SEEKER, Kind::ZapDrone, ",2,1,0,0"),
            placer("laser drone", Kind::LaserDrone, ",2,0,1,0"),
            placer("chaingun drone", Kind::ChaingunDrone, ",2,0,2,0"),
        ],
    ),
    (
        "NReality drones",
        &[
            placer("rotating laser", Kind::RotatingLaser, ",2,1,1,0"),
            placer("force field", Kind::ForceField, ",2,0,16,0"),
            placer("ghost", Kind::Ghost, ",2,0,101,0"),
            placer("fading ghost", Kind::FadingGhost, ",2,0,102,0"),
            placer("solid ghost", Kind::SolidGhost, ",2,0,103,0"),
            placer("rocky drone", Kind::RockyDrone, ",2,0,121,0"),
            placer("tile drone", Kind::TileDrone, ",2,0,122,0"),
            placer("alarm drone", Kind::AlarmDrone, ",2,0,132,0"),
            placer("greedy drone", Kind::GreedyDrone, ",2,0,141,0"),
            placer("text", Kind::TextDrone, ",2,0,201,0^Text"),
            // A type above 16 is also a mod number, so that its form can style it.
            placer("eye drone", Kind::EyeDrone, ",2,0,300,0"),
        ],
    ),
];

const SEEKER: &str = "seeker drone";
pub(super) const POINTS: &str = "path";
pub(super) const CIRCLE: &str = "circle";
pub(super) const AREA: &str = "area";
pub(super) const GATE: &str = "gate";

pub(super) fn placer_of(tool: &str) -> Option<&'static Placer> {
    PLACERS.iter().flat_map(|(_, placers)| *placers).find(|placer| placer.id == tool)
}

pub(super) fn tile_of(tool: &str) -> Option<char> {
    tiles().find(|&symbol| tool == tile_id(symbol))
}

pub(super) fn channel_of(tool: &str) -> Option<Channel> {
    Channel::ALL.into_iter().find(|channel| channel.name() == tool)
}

fn tiles() -> std::ops::RangeInclusive<char> {
    Shape::EMPTY.symbol()..='Q'
}

fn tile_id(symbol: char) -> String {
    format!("tile {symbol}")
}

pub(super) fn capitalised(text: &str) -> String {
    let mut characters = text.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}

pub(super) fn all() -> Vec<Tool> {
    let tool = |id: &str, group, gesture, help: &str| Tool {
        id: id.into(),
        label: capitalised(id),
        group,
        gesture,
        help: help.into(),
    };
    let tile = |symbol| Tool {
        label: capitalised(&tile_name(symbol)),
        ..tool(&tile_id(symbol), "Tiles", Gesture::Paint, &format!("The tile `{symbol}`."))
    };
    let mut tools: Vec<Tool> = tiles().map(tile).collect();
    for (group, placers) in PLACERS {
        tools.extend(placers.iter().map(|&Placer { id, kind, .. }| match kind {
            Kind::Door => {
                tool(id, group, Gesture::Click, "Opens on touch. Click between two cells.")
            }
            Kind::Ninja => tool(id, group, Gesture::Click, "Where the player starts."),
            _ if kind == Kind::Exit || is_door(kind) => tool(
                id,
                group,
                Gesture::Drag,
                &format!("{} Drag from the door to its switch.", summary(kind)),
            ),
            _ if id == SEEKER => tool(
                id,
                group,
                Gesture::Click,
                "A zap drone that chases a ninja in its row or column.",
            ),
            _ => tool(id, group, Gesture::Click, summary(kind)),
        }));
    }
    tools.extend([
        tool(POINTS, "Paths", Gesture::Route, "Click an object, and then each point of its round."),
        tool(CIRCLE, "Paths", Gesture::Route, "Click an object, and then a point of its circle."),
        tool(
            AREA,
            "Triggers",
            Gesture::Drag,
            "A rectangle that sends triggers when the ninja enters it.",
        ),
        tool(
            GATE,
            "Triggers",
            Gesture::Drag,
            "A rectangle outside which one kind of object is inactive, or the player mods are off.",
        ),
    ]);
    let effects = [
        "which then waits until it is started",
        "which is then stopped by it",
        "to make a drone seek, a laser turn, a platform show or a text go on",
        "to calm a drone, hold a laser, or hide a platform or a text",
    ];
    tools.extend(Channel::ALL.into_iter().zip(effects).map(|(channel, effect)| {
        let help = format!("Drag from a door or an area to an object, {effect}.");
        tool(channel.name(), "Triggers", Gesture::Connect, &help)
    }));
    tools
}

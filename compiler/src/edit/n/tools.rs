//! The palette.

use mapc_spec::tile::Shape;
use mapc_spec::{Kind, Owner};

use crate::diagnostic::capitalised;
use crate::edit::change::Refusal;
use crate::edit::design::{Gesture, Tool};
use crate::frontend::nreality::glossary::CODES;
use crate::frontend::nreality::vocabulary::{noun, summary, tile_name};
use crate::frontend::nreality::write;
use crate::ir::Channel;

/// A type above 16 is also a mod number, so that an eye drone's form can style it.
const EYE: u32 = 300;

const SEEKER: &str = "seeker drone";
pub(super) const SMOOTH: &str = "smooth";
pub(super) const POINTS: &str = "path";
pub(super) const CIRCLE: &str = "circle";
pub(super) const AREA: &str = "area";
pub(super) const GATE: &str = "gate";

pub(super) fn unknown(tool: &str) -> Refusal {
    Refusal::new(format!("an N level has no such tool as `{tool}`"))
}

/// The heading, the id and the kind of each tool that adds an object.
fn placers() -> impl Iterator<Item = (&'static str, String, Kind)> {
    use Kind::*;
    let objects = [Ninja, Exit, Gold, BounceBlock, LaunchPad, OneWay, Door, LockedDoor, TrapDoor];
    let enemies = [Mine, Thwump, Guard, Turret, Launcher, ZapDrone, LaserDrone, ChaingunDrone];
    let modded = Kind::ALL.iter().filter(|&&kind| kind.is_drone() && kind > EyeDrone);
    let kinds = (objects.map(|kind| ("Objects", kind)).into_iter())
        .chain(enemies.map(|kind| ("Enemies", kind)))
        .chain(modded.chain([&EyeDrone]).map(|&kind| ("NReality drones", kind)));
    kinds.flat_map(|(group, kind)| {
        let code = CODES.iter().find(|code| code.kind == kind && !kind.is_drone());
        let id = code.map_or(noun(kind).replace("text drone", "text"), |code| code.name.into());
        let seeker = (kind == Kind::ZapDrone).then(|| SEEKER.into());
        [id].into_iter().chain(seeker).map(move |id| (group, id, kind))
    })
}

/// The kind that a tool adds, and the text of a new one.
pub(super) fn object_of(tool: &str) -> Option<(Kind, String)> {
    let (.., kind) = placers().find(|(_, id, _)| id == tool)?;
    let class = if kind == Kind::EyeDrone { EYE } else { 0 };
    let own = if kind == Kind::TextDrone { "^Text" } else { "" };
    Some((kind, write::new_object(Owner { kind, class }, tool == SEEKER) + own))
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

pub(super) fn all() -> Vec<Tool> {
    let tool = |id: &str, group, gesture, help: &str| Tool {
        id: id.into(),
        label: capitalised(id),
        group,
        gesture,
        help: help.into(),
        is_pictured: !matches!(gesture, Gesture::Route | Gesture::Connect) && id != SMOOTH,
    };
    let tile = |symbol| Tool {
        label: capitalised(&tile_name(symbol)),
        ..tool(&tile_id(symbol), "Tiles", Gesture::Paint, &format!("The tile `{symbol}`."))
    };
    let mut tools: Vec<Tool> = tiles().map(tile).collect();
    let smooth = "Brush over solid tiles to round their corners, and to turn steps into slopes.";
    tools.push(tool(SMOOTH, "Tiles", Gesture::Paint, smooth));
    tools.extend(placers().map(|(group, id, kind)| {
        let help = match kind {
            Kind::Door => "Opens on touch. Click between two cells.",
            Kind::Ninja => "Where the player starts.",
            _ if id == SEEKER => "A zap drone that chases a ninja in its row or column.",
            _ => summary(kind),
        };
        let has_switch = matches!(kind, Kind::Exit | Kind::LockedDoor | Kind::TrapDoor);
        let drag = format!("{help} Drag from the door to its switch.");
        let (gesture, help) =
            if has_switch { (Gesture::Drag, &*drag) } else { (Gesture::Click, help) };
        tool(&id, group, gesture, help)
    }));
    let area = "A rectangle that sends triggers when the ninja enters it.";
    let gate =
        "A rectangle outside which one kind of object is inactive, or the player mods are off.";
    tools.extend([
        tool(POINTS, "Paths", Gesture::Route, "Click an object, and then each point of its round."),
        tool(CIRCLE, "Paths", Gesture::Route, "Click an object, and then a point of its circle."),
        tool(AREA, "Triggers", Gesture::Drag, area),
        tool(GATE, "Triggers", Gesture::Drag, gate),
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

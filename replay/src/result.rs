//! How a run stands, for programs and for people.

use std::io::{self, Write};

use mapc_media::counted;
use mapc_vm::dungeon::Dungeon;
use mapc_vm::platform::Platform;
use mapc_vm::{Input, Machine, Outcome, Rules, View};

/// What a result line holds besides the machine's state.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Extras<'a> {
    /// Fields to put in front, as JSON with a comma after each.
    pub front: &'a str,
    /// Whether the line is one of a trace, which tells more of a ninja.
    pub is_trace: bool,
    /// Whether the input has ended, so that the line gains any [`next_outcome`].
    pub has_ended: bool,
}

/// Writes the result line.
pub fn write_json(out: &mut impl Write, machine: &Machine, extras: Extras) -> io::Result<()> {
    out.write_all(b"{")?;
    out.write_all(extras.front.as_bytes())?;
    let (outcome, ticks, score) = (machine.outcome().name(), machine.ticks(), machine.score());
    write!(out, r#""outcome":"{outcome}","ticks":{ticks},"score":{score}"#)?;
    match machine.view() {
        // No tile's symbol needs an escape, and looking for one would cost as much as many ticks.
        View::Cave(cave) => {
            let cause = machine.cause().unwrap_or_default();
            write!(out, r#","grid":"{}","cause":"{cause}""#, cave.grid())?
        }
        View::Platform(platform) => write_platform(out, platform, extras.is_trace)?,
        View::Dungeon(dungeon) => write_dungeon(out, dungeon)?,
        _ => {}
    }
    if let Some(next) = extras.has_ended.then(|| next_outcome(machine)).flatten() {
        field(out, "next_outcome", &next.name())?;
    }
    out.write_all(b"}\n")
}

fn write_platform(out: &mut impl Write, platform: &Platform, is_trace: bool) -> io::Result<()> {
    let (x, y) = platform.ninja().map(|ninja| (ninja.position.x, ninja.position.y)).unzip();
    field(out, "gold", &platform.gold())?;
    field(out, "x", &x)?;
    field(out, "y", &y)?;
    field(out, "cause", &platform.cause().map_or("", |cause| cause.name()))?;
    if is_trace {
        let ninja = platform.ninja();
        field(out, "vx", &ninja.map(|ninja| ninja.velocity.x))?;
        field(out, "vy", &ninja.map(|ninja| ninja.velocity.y))?;
        field(out, "mode", &ninja.map(|ninja| ninja.mode.name()))?;
        field(out, "keys", &ninja.map(|ninja| ninja.keys.bits()))?;
    }
    Ok(())
}

fn write_dungeon(out: &mut impl Write, dungeon: &Dungeon) -> io::Result<()> {
    let mut items: Vec<_> =
        dungeon.items().into_iter().map(|(room, name)| (room.x, room.y, name)).collect();
    items.sort_unstable();
    let open: Vec<_> =
        dungeon.open_sides().map(|side| (side.room.x, side.room.y, side.direction as u8)).collect();
    field(out, "room", &(dungeon.room().x, dungeon.room().y))?;
    field(out, "facing", &(dungeon.facing() as u8))?;
    field(out, "inventory", &dungeon.backpack())?;
    field(out, "items", &items)?;
    field(out, "open", &open)
}

fn field(out: &mut impl Write, name: &str, value: &impl serde::Serialize) -> io::Result<()> {
    write!(out, r#","{name}":{}"#, mapc_media::json(value))
}

/// How a platform run that is still running would be decided by one more tick with no keys. Many
/// demos in the archives have a count that is one short.
pub fn next_outcome(machine: &Machine) -> Option<Outcome> {
    if machine.outcome() != Outcome::Running || !matches!(machine.view(), View::Platform(_)) {
        return None;
    }
    let mut fork = machine.clone();
    fork.tick(Input::None);
    Some(fork.outcome()).filter(|&outcome| outcome != Outcome::Running)
}

/// The result in one line, in the units that the game's players use.
pub fn describe(machine: &Machine) -> String {
    let (outcome, ticks) = (machine.outcome().name(), machine.ticks() as usize);
    let state = if machine.outcome() == Outcome::Running { "still running" } else { outcome };
    match machine.view() {
        View::Cave(cave) => {
            let (ticks, score) = (counted(ticks, "tick"), cave.score());
            format!("{state} after {ticks}: score {score}, target {}", cave.target())
        }
        View::Platform(platform) => {
            let cause = platform.cause().filter(|_| machine.outcome() == Outcome::Dead);
            let cause = cause.map_or(String::new(), |cause| format!(" ({})", cause.name()));
            let (frames, seconds) = (counted(frames(machine), "frame"), seconds(machine.score()));
            format!("{state}{cause} after {frames}: {seconds} seconds, {} gold", platform.gold())
        }
        _ => format!("{state} after {}", counted(ticks, "command")),
    }
}

/// A win in the same units, such as `212 frames with 86.675 seconds left`.
pub fn measure(rules: Rules, ticks: u32, score: u32) -> String {
    let ticks = ticks as usize;
    match rules {
        Rules::Cave => format!("{} with a score of {score}", counted(ticks, "tick")),
        Rules::Platform => {
            let frames = counted(ticks.saturating_sub(1), "frame");
            format!("{frames} with {} seconds left", seconds(score))
        }
        _ => counted(ticks, "command"),
    }
}

/// A platform run's length as N's leaderboards count it: without its last tick.
pub fn frames(machine: &Machine) -> usize {
    machine.ticks().saturating_sub(1) as usize
}

/// A platform level's clock as N shows it, such as `253.000`.
pub fn seconds(ticks: u32) -> String {
    let millis = u64::from(ticks) * u64::from(mapc_vm::platform::TICK_MILLIS);
    format!("{}.{:03}", millis / 1000, millis % 1000)
}

//! How a run stands, for programs and for people.

use std::io::{self, Write};

use mapc_media::counted;
use mapc_vm::dungeon::Dungeon;
use mapc_vm::platform::Platform;
use mapc_vm::{Machine, Outcome, View};

/// Writes the result line, with `id` in front if it is given. An `id` is JSON already.
pub fn write_json(out: &mut impl Write, id: Option<&str>, machine: &Machine) -> io::Result<()> {
    match id {
        Some(id) => write!(out, r#"{{"id":{id},"#)?,
        None => out.write_all(b"{")?,
    }
    let (outcome, ticks, score) = (machine.outcome().name(), machine.ticks(), machine.score());
    write!(out, r#""outcome":"{outcome}","ticks":{ticks},"score":{score}"#)?;
    match machine.view() {
        // No tile's symbol needs an escape, and looking for one would cost as much as many ticks.
        View::Cave(cave) => {
            let cause = machine.cause().unwrap_or_default();
            write!(out, r#","grid":"{}","cause":"{cause}""#, cave.grid())?
        }
        View::Platform(platform) => write_platform(out, platform)?,
        View::Dungeon(dungeon) => write_dungeon(out, dungeon)?,
        _ => {}
    }
    out.write_all(b"}\n")
}

fn write_platform(out: &mut impl Write, platform: &Platform) -> io::Result<()> {
    let (x, y) = platform.ninja().map(|ninja| (ninja.position.x, ninja.position.y)).unzip();
    field(out, "gold", &platform.gold())?;
    field(out, "x", &x)?;
    field(out, "y", &y)?;
    field(out, "cause", &platform.cause().map_or("", |cause| cause.name()))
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

/// A platform run's length as N's leaderboards count it: without its last tick.
pub fn frames(machine: &Machine) -> usize {
    machine.ticks().saturating_sub(1) as usize
}

/// A platform level's clock as N shows it, such as `253.000`.
pub fn seconds(ticks: u32) -> String {
    let millis = u64::from(ticks) * u64::from(mapc_vm::platform::TICK_MILLIS);
    format!("{}.{:03}", millis / 1000, millis % 1000)
}

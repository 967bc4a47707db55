//! Each game's numbers in words, in the units that its players use.

use mapc_media::counted;
use mapc_replay::{Beaten, Bests, frames, seconds};
use mapc_spec::KnownRules;
use mapc_vm::platform::{Keys, Mode, Platform};
use mapc_vm::{Machine, Outcome, Rules, View};

use super::cave::time_left;

pub(crate) fn game_name(rules: Rules) -> &'static str {
    if rules == Rules::Platform { "N" } else { rules.name() }
}

/// What a game's players count time in.
pub(crate) fn unit(rules: Rules) -> &'static str {
    match rules.known() {
        KnownRules::Cave => "tick",
        KnownRules::Platform => "frame",
        KnownRules::Dungeon => "command",
    }
}

/// The length of a run of some ticks, in its [`unit`]. N's leaderboards leave the last tick out.
pub(crate) fn length(rules: Rules, ticks: u32) -> u32 {
    ticks.saturating_sub((rules == Rules::Platform).into())
}

/// A score and a [`length`].
pub(crate) fn figures(rules: Rules, score: u32, length: u32) -> String {
    let length = counted(length as usize, unit(rules));
    match rules.known() {
        KnownRules::Cave => format!("{} · {length}", counted(score as usize, "pt")),
        KnownRules::Platform => format!("{} s · {length}", seconds(score)),
        KnownRules::Dungeon => length,
    }
}

/// The length of a tick in milliseconds, in a game that has a clock.
pub(crate) fn tick_millis(rules: Rules) -> Option<u32> {
    match rules.known() {
        KnownRules::Cave => Some(mapc_vm::cave::TICK_MILLIS),
        KnownRules::Platform => Some(mapc_vm::platform::TICK_MILLIS),
        KnownRules::Dungeon => None,
    }
}

pub(crate) fn bests(rules: Rules, bests: &Bests) -> String {
    figures(rules, bests.score.score, length(rules, bests.time.ticks))
}

/// What an end screen says of a win that has been added to `bests`.
pub(crate) fn praise(
    rules: Rules,
    beaten: Beaten,
    kept: Option<&Bests>,
    is_assisted: bool,
) -> String {
    let kind = if is_assisted { "assisted " } else { "" };
    match (beaten.score && rules != Rules::Dungeon, beaten.time) {
        (true, true) => format!("Your best {kind}score and time"),
        (true, false) => format!("Your best {kind}score"),
        (false, true) => format!("Your best {kind}time"),
        _ => kept.map_or(String::new(), |kept| format!("Your {kind}bests: {}", bests(rules, kept))),
    }
}

/// What a run has come to.
pub(crate) fn result(end: &Machine) -> String {
    let rules = end.program().rules();
    let figures = figures(rules, end.score(), length(rules, end.ticks()));
    match end.outcome() {
        Outcome::Running => format!("unfinished: {figures}"),
        Outcome::Dead => format!("dead ({}): {figures}", end.cause().unwrap_or("killed")),
        outcome => format!("{}: {figures}", outcome.name()),
    }
}

/// A line on the state of play, for where the game's own bar is not drawn.
pub(crate) fn status(machine: &Machine) -> String {
    match machine.view() {
        View::Cave(cave) => {
            format!("{}/{} points · {}", cave.score(), cave.target(), time_left(cave))
        }
        View::Platform(platform) => {
            format!("{} s · {} gold", seconds(machine.score()), platform.gold())
        }
        _ => counted(machine.ticks() as usize, unit(machine.program().rules())),
    }
}

/// The inspector's rows, each a name and a value.
pub(crate) fn inspection(machine: &Machine) -> Vec<(&'static str, String)> {
    let mut rows = vec![("tick", machine.ticks().to_string())];
    match machine.view() {
        View::Cave(cave) => rows.extend([
            ("cell", format!("({},{})", cave.player().row, cave.player().column)),
            ("ticks left", cave.ticks_left().to_string()),
            ("pieces", cave.pieces().count().to_string()),
            ("falling", cave.pieces().filter(|piece| piece.is_falling).count().to_string()),
        ]),
        View::Platform(platform) => {
            rows[0].1 += &format!(" (frame {})", frames(machine));
            rows.extend(ninja(platform).into_iter().flatten());
        }
        View::Dungeon(dungeon) => rows.extend([
            ("room", dungeon.room().to_string()),
            ("facing", format!("{:?}", dungeon.facing()).to_lowercase()),
            ("carried", dungeon.backpack().len().to_string()),
        ]),
        _ => {}
    }
    rows
}

fn ninja(platform: &Platform) -> Option<[(&'static str, String); 7]> {
    let ninja = platform.ninja()?;
    let names =
        [(Keys::LEFT, "←"), (Keys::RIGHT, "→"), (Keys::JUMP, "jump"), (Keys::TRIGGER, "new")];
    let held: Vec<&str> =
        names.iter().filter(|key| ninja.keys.contains(key.0)).map(|key| key.1).collect();
    // The count stands still from the end of a jump until the next one, and then means nothing.
    let is_jumping = ninja.mode == Mode::Jumping;
    let jump_ticks = if is_jumping { ninja.jump_ticks.to_string() } else { "-".into() };
    Some([
        ("x", format!("{:.6}", ninja.position.x)),
        ("y", format!("{:.6}", ninja.position.y)),
        ("x speed", format!("{:+.6}", ninja.velocity.x)),
        ("y speed", format!("{:+.6}", ninja.velocity.y)),
        ("mode", ninja.mode.name().into()),
        ("jump ticks", jump_ticks),
        ("keys", held.join(" ")),
    ])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ticks_of_a_jump_are_shown_only_while_it_lasts() {
        let level = format!("$###{}|5^396,566#", "0".repeat(713));
        let mut machine = Machine::new(&mapc_testing::compile(&level));
        machine.play(&[Keys::NONE; 5]);
        let shown = [Keys::JUMP | Keys::TRIGGER, Keys::JUMP, Keys::JUMP, Keys::NONE].map(|keys| {
            machine.tick(keys);
            inspection(&machine).into_iter().find(|row| row.0 == "jump ticks").unwrap().1
        });
        assert_eq!(shown, ["0", "1", "2", "-"]);
    }
}

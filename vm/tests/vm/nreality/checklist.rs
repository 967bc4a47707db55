//! Plays the rows of `checklist.txt`, each with its mod and again without.
//!
//! A row is `name :: level :: keys :: what is seen at the end`.
//!
//! - The level's tiles are the `column.row` of each full one. `[mod]` is left out of the second run,
//!   and `[mod~other]` is replaced.
//! - Keys are `L`, `R`, `J` or `.`, and a number of ticks.
//! - A number after the name of a sight is an object's place in the list, or a row of tiles. `inert`
//!   asks instead that the two runs be the same throughout.

use mapc_spec::Property;
use mapc_testing::compile;
use mapc_testing::platform::{level, run, trace, view};
use mapc_vm::Machine;
use mapc_vm::platform::{Cell, Keys, Vec2};

const SHORTHAND: [(&str, &str); 3] =
    [("FLOOR", "5^396,566"), ("SWITCH", "9^396,566,0,0,2,2,1,0,0"), ("ALL", "0.0:792.600")];

#[test]
fn each_mod_does_what_it_says_and_is_missed_when_removed() {
    let rows = include_str!("checklist.txt")
        .lines()
        .filter(|row| !row.is_empty() && !row.starts_with('#'));
    let faults: Vec<String> = rows.filter_map(fault).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

fn fault(row: &str) -> Option<String> {
    let [name, data, script, expected] = row.split("::").map(str::trim).collect::<Vec<_>>()[..]
    else {
        panic!("not a row: {row}");
    };
    let data =
        SHORTHAND.iter().fold(data.to_owned(), |data, (short, long)| data.replace(short, long));
    let (before, rest) = data.split_once('[').unwrap();
    let (choice, after) = rest.split_once(']').unwrap();
    let (with, without) = choice.split_once('~').unwrap_or((choice, ""));
    let [with, without] =
        [with, without].map(|part| compile(&level(&format!("{before}{part}{after}"))));
    let keys = keys(script);
    if expected == "inert" {
        return (trace(&with, &keys) != trace(&without, &keys))
            .then(|| format!("{name}: not inert"));
    }
    let [with, without] = [with, without].map(|program| {
        let machine = run(&program, &keys);
        let sights = expected.split(' ').map(|sight| sight.split_once('=').unwrap().0);
        let show = |sight| format!("{sight}={}", look(&machine, sight).unwrap_or("none".into()));
        sights.map(show).collect::<Vec<_>>().join(" ")
    });
    (with != expected || without == expected)
        .then(|| format!("{name}: expected {expected}, found {with}; without the mod, {without}"))
}

fn keys(script: &str) -> Vec<Keys> {
    let mut keys: Vec<Keys> = Vec::new();
    for (key, ticks) in script.split(' ').map(|stretch| stretch.split_at(1)) {
        let held = match key {
            "L" => Keys::LEFT,
            "R" => Keys::RIGHT,
            "J" => Keys::JUMP,
            _ => Keys::NONE,
        };
        for _ in 0..ticks.parse().unwrap() {
            keys.push(held.after(keys.last().copied().unwrap_or_default()));
        }
    }
    keys
}

pub(super) fn rounded(point: Vec2) -> [f64; 2] {
    [point.x, point.y].map(|number| (number * 1e4).round() / 1e4)
}

fn look(machine: &Machine, sight: &str) -> Option<String> {
    let platform = view(machine);
    let (what, number) =
        sight.split_at(sight.find(|c: char| c.is_ascii_digit()).unwrap_or(sight.len()));
    let number: usize = number.parse().unwrap_or(0);
    let object = platform.object(number);
    let point = |point| rounded(point).map(|number| number.to_string()).join(",");
    Some(match what {
        "end" => {
            let end = platform.cause().map_or(machine.outcome().name(), |cause| cause.name());
            format!("{end}@{}", machine.ticks())
        }
        "clock" => machine.score().to_string(),
        "ninja" => point(platform.ninja()?.position),
        "row" => (1..=8)
            .map(|column| platform.tile(Cell::new(column, number as i32).unwrap()).symbol())
            .collect(),
        "at" => point(object?.position),
        "target" => point(object?.target?),
        "phase" => format!("{:?}", object?.phase),
        "ring" => object?.ring?.to_string(),
        "opacity" => object?.opacity.to_string(),
        "text" => {
            let scene = machine.program().scene();
            scene.value(&scene.entities[number], Property::Texts)?.texts()[object?.text?]
                .to_string()
        }
        _ => panic!("unknown sight `{sight}`"),
    })
}

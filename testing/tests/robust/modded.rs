//! Properties that hold of any modded level.

use mapc::Source;
use mapc_spec::{Kind, Program, Real};
use mapc_testing::platform::{run, trace};
use mapc_testing::{assert_decompiles, build, compile, compile_with, seeded};
use mapc_vm::platform::Keys;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::string::string_regex;

const TAME: &str = r"(0|1|1|2|3|0\.5|-1|7|30|)";
const EXTREME: &str = r"(0|1|-1|1e308|-1e308|1e-320|NaN|9e9|4294967296|0\.5|)";

/// The mod number of a kind, for each number that has properties of its own.
const NUMBERS: [(u32, Kind); 25] = {
    use Kind::*;
    [
        (0, ZapDrone),
        (1, LaserDrone),
        (1, RotatingLaser),
        (2, ChaingunDrone),
        (3, Gold),
        (4, BounceBlock),
        (5, LaunchPad),
        (6, Turret),
        (7, Guard),
        (8, Ninja),
        (10, OneWay),
        (11, Thwump),
        (12, Door),
        (13, Launcher),
        (14, Exit),
        (15, Mine),
        (16, ForceField),
        (101, Ghost),
        (102, FadingGhost),
        (103, SolidGhost),
        (121, RockyDrone),
        (122, TileDrone),
        (132, AlarmDrone),
        (141, GreedyDrone),
        (421, EyeDrone),
    ]
};

/// Text that matches `pattern`, in which `@` is a value, `~` a coordinate and `=` a trigger list.
fn text(pattern: &str, value: &str) -> impl Strategy<Value = String> + use<> {
    let coordinate = if value == EXTREME {
        format!("([1-5][0-9][0-9]|{EXTREME})")
    } else {
        "[1-5][0-9][0-9]".into()
    };
    let pattern =
        pattern.replace('@', value).replace('~', &coordinate).replace('=', r"([12](\.[23])?)?");
    string_regex(&pattern).unwrap()
}

fn object(value: &str) -> impl Strategy<Value = String> + use<> {
    let base = [
        r"(0|1|3|10|12)\^~,~\^",
        r"(2|11)\^~,~,(@,@|~,~)\^",
        r"[78]\^~,~,[0-4]\^",
        r"4\^~,~,1\^([0-3],@,@)?",
        r"9\^~,~,[01],[01],1[0-9],1[0-9],[01],0,(0|-1)\^=,=,=,=",
        r"6\^~,~,([0-9]|10|@),[01],(0|1|2|3|16|101|102|103|121|131|132|141|421),([0-3]|@)\^(@,){0,8}",
        r"6\^~,~,[0-5],[01],(0|1|2|16|101|121|131|132),[0-3]\^(@,){0,3}",
        r"6\^~,~,[0-5],[01],122,[0-3]\^@,@,[0-S]{0,4}",
        r"6\^~,~,[0-5],0,201,0\^(a|%20|%u263A|%0D|:|%){0,4},@,@,@,@,[0-9a-f]{0,6},[0-9a-f]{0,6},@,(_serif|My font)?,@",
    ];
    let groups = r"(\^(@,=,=,=,=)?(\^(PATH)?)?)?".replace("PATH", PATH);
    text(&format!("({}){groups}", base.join("|")), value)
}

const PATH: &str = r"([UDLR]{0,5}x?|(-?[0-9]{1,4}\.[0-9]{1,3}:){1,3}),([0-9]|10)?,[0-3]?,@,@,@";

fn entry(value: &str) -> impl Strategy<Value = String> + use<> {
    let property = (select(&NUMBERS), any::<Index>(), text("@", value)).prop_map(
        |((number, kind), index, value)| {
            let properties: Vec<_> = kind.properties().collect();
            let name = index.get(&properties).0.name();
            // A ninja without a size is an error.
            let value = if (number, name) == (8, "r") && !value.starts_with(['1', '3', '7', '9']) {
                "5"
            } else {
                &value
            };
            format!("{number},{name},{value}")
        },
    );
    let look = text(
        r"(1|131|12|421),(r,@|_color,(-?[0-9]{1,3}\.){7}9|_icon,[0-2]\^[01]\^[ab]\.png(\?[0-9])?)",
        value,
    );
    prop_oneof![6 => property, 1 => look]
}

/// Level data with `{}` where further object mods may go, before its own.
fn modded(value: &str) -> impl Strategy<Value = String> + use<> {
    let tiles = vec((0..713usize, prop::char::range('1', 'R')), 0..30).prop_map(|marks| {
        let mut tiles = ['0'; 713];
        marks.into_iter().for_each(|(cell, tile)| tiles[cell] = tile);
        String::from_iter(tiles)
    });
    let ninja = text(&format!(r"5\^~,~(\^\^@,=,=(\^{PATH})?)?"), value);
    let slots = text(r"(sky\.png(\?3)?)?\|(x/fog\.gif)?\|(race)?", value);
    let area = text(r"(0|1|8|12|15|131|421)\^[0-3]00\.[0-3]00:[3-7]00\.[3-6]00(\^=,=,=,=)?", value);
    (tiles, ninja, vec(object(value), 0..14), slots, vec(entry(value), 0..20), vec(area, 0..4))
        .prop_map(|(tiles, ninja, objects, slots, mods, areas)| {
            format!(
                "{tiles}|{ninja}!{}|{slots}|{{}};{}||{}",
                objects.join("!"),
                mods.join(";"),
                areas.join(";")
            )
        })
}

fn inputs() -> impl Strategy<Value = Vec<Keys>> {
    let stretch = |(bits, ticks)| vec![Keys::from_bits(bits); ticks];
    vec((0..16u8, 1..20usize), 20)
        .prop_map(move |stretches| stretches.into_iter().flat_map(stretch).collect())
}

/// Every property that has a default, set to it.
fn defaults() -> String {
    let entries = NUMBERS.iter().flat_map(|&(number, kind)| {
        kind.properties().filter_map(move |(property, default)| {
            Some(format!("{number},{},{}", property.name(), Real::from(default?)))
        })
    });
    entries.collect::<Vec<_>>().join(";")
}

fn play_and_draw(program: &Program, keys: &[Keys]) {
    let machine = run(program, keys);
    assert!(machine.ticks() as usize <= keys.len());
    crate::exercise::draw(&machine, 99, 75);
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn optimising_changes_nothing_in_play(level in modded(TAME), keys in inputs()) {
        let level = level.replace("{}", "");
        prop_assert_eq!(trace(&compile(&level), &keys), trace(&compile_with(&level, false), &keys));
    }

    #[test]
    fn a_default_that_is_written_out_changes_nothing(level in modded(TAME), keys in inputs()) {
        // Unoptimised, so that the values reach the machine.
        let written_out = compile_with(&level.replace("{}", &defaults()), false);
        prop_assert_eq!(trace(&written_out, &keys), trace(&compile(&level.replace("{}", "")), &keys));
    }

    #[test]
    fn any_level_decompiles_to_itself(level in prop_oneof![modded(TAME), modded(EXTREME)]) {
        let program = compile(&level.replace("{}", ""));
        prop_assert_eq!(mapc::decompile(&program).warnings, []);
        assert_decompiles(&program);
    }

    #[test]
    fn extreme_values_play_alike_and_never_panic(level in modded(EXTREME), keys in inputs()) {
        let level = level.replace("{}", "");
        let program = compile(&level);
        prop_assert_eq!(trace(&program, &keys), trace(&compile_with(&level, false), &keys));
        play_and_draw(&program, &keys);
    }

    #[test]
    fn damaged_text_compiles_or_says_why(
        level in modded(TAME),
        edits in vec((any::<Index>(), 0..4usize, "[|!^,;:.#$%\n a1é\u{ad}-]{0,3}|\\PC|&userdata=|e999"), 1..12),
        keys in inputs(),
    ) {
        let mut text: Vec<char> = format!("A note\n$name#author#type#{level}#9:1|2#\n").chars().collect();
        for (place, cut, insert) in edits {
            // Most edits are kept off the tiles, where they all come to the same.
            let at = place.index(text.len() - 690);
            let at = if at < 30 { at } else { at + 690 };
            text.splice(at..text.len().min(at + cut), insert.chars());
        }
        check_any_text(&String::from_iter(text), &keys);
    }

    #[test]
    fn arbitrary_text_compiles_or_says_why(text in "(&userdata=|0{713}|0{150}|\\|5\\^60,60|[|!^,;:.#$%\n a1é]|\\PC){0,40}") {
        check_any_text(&text, &[Keys::NONE]);
    }
}

fn check_any_text(text: &str, keys: &[Keys]) {
    let source = || Source::with_format("test", text, Some(mapc::Format::Nreality));
    let build = build(source(), true);
    assert_eq!(build.errors > 0, build.pack.len() < build.levels.len());
    assert!(build.diagnostics.iter().all(|diagnostic| diagnostic.code != "internal"));
    assert_eq!(build.report(&[source()], false).is_empty(), build.diagnostics.is_empty());
    for program in (0..build.levels.len()).filter_map(|index| build.level(index).ok()) {
        play_and_draw(&program, keys);
        if mapc::decompile(&program).warnings.iter().all(|warning| warning.code == "misread-name") {
            assert_decompiles(&program);
        }
    }
}

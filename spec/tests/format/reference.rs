//! Keeps the tables of `FORMAT.md` in step with the code. `UPDATE_REFERENCE=1 cargo test` rewrites them.

use std::fmt::Write;

use mapc_spec::tile::CaveTile;
use mapc_spec::{Code, Kind, Op, Opcode, Pack, Place, Property, Real, Rules, limits};

fn table(header: &str, rows: impl IntoIterator<Item = String>) -> String {
    let rule = "|---".repeat(header.split('|').count());
    rows.into_iter()
        .fold(format!("| {header} |\n{rule}|\n"), |table, row| table + "| " + &row + " |\n")
}

fn list(items: impl Iterator<Item = String>) -> String {
    items.collect::<Vec<_>>().join(", ")
}

fn instructions(place: Place) -> String {
    let row = |opcode: &Opcode| {
        let operands =
            list(opcode.operands.iter().map(|(name, encoding)| format!("`{name}`: {encoding}")));
        format!("`{}` | `{}` | {operands} | {}", opcode.code, opcode.mnemonic, opcode.summary)
    };
    table(
        "Bits | Name | Operands | Effect",
        Opcode::ALL.iter().filter(|opcode| opcode.place == place).map(row),
    )
}

fn properties_of(kind: Kind, keep: impl Fn(Property) -> bool) -> String {
    let properties =
        kind.properties().skip(kind.fields().len()).filter(|&(property, _)| keep(property));
    list(properties.map(|(property, default)| match default {
        Some(default) => format!("`{}` = {}", property.name(), Real::from(default)),
        None => format!("`{}`", property.name()),
    }))
}

fn kinds() -> String {
    // Gold has little but what every object has.
    let is_common = |property: Property| Kind::Gold.has(property) && property != Property::Radius;
    let row = |(number, &kind): (usize, &Kind)| {
        let fields = list(kind.fields().iter().map(|field| {
            format!("`{}`: {} bits × {}", field.property.name(), field.bits, field.unit)
        }));
        let is_object = kind.has(Property::Icon);
        let own = properties_of(kind, |property| !(is_object && is_common(property)));
        let (name, rules, code, summary) =
            (kind.name(), kind.rules().name(), kind.short_code(), kind.summary());
        format!(
            "{number} | `{name}`{} | {rules} | {code} | {fields} | {own} | {summary}",
            if is_object { "*" } else { "" }
        )
    };
    let table = table(
        "Number | Kind | Rules | Code | Fields | Properties and defaults | What it is",
        Kind::ALL.iter().enumerate().map(row),
    );
    format!("{table}\nThe kinds marked * also have {}.\n", properties_of(Kind::Gold, is_common))
}

fn example() -> String {
    let (player, exit) = (CaveTile::Player as u8, CaveTile::Exit as u8);
    let ops = vec![
        Op::Put { tile: player },
        Op::Run { tile: CaveTile::Empty as u8, length: 5 },
        Op::Put { tile: exit },
        Op::Painted,
        Op::Ready,
    ];
    let mut text = String::from("```text\n");
    for op in &ops {
        writeln!(text, "{}{}", op.opcode().mnemonic, op.operands(Rules::Cave)).unwrap();
    }
    let mut pack = Pack::default();
    pack.push(&Code::new(Rules::Cave, "Hi", "", ops)).unwrap();
    let bytes: Vec<String> =
        pack.encode().unwrap().iter().map(|byte| format!("{byte:02x}")).collect();
    format!("{text}\n{}\n```\n", bytes.join(" "))
}

#[test]
fn the_tables_are_those_of_the_code() {
    let property = |(number, property): (usize, &Property)| {
        format!(
            "{number} | `{}` | {:?} | {}",
            property.name(),
            property.value_type(),
            property.summary()
        )
    };
    let limits = [
        limits::PACK_BYTES,
        limits::LEVELS,
        limits::IMAGES,
        limits::ENTITIES,
        limits::INSTRUCTIONS,
        limits::TEXT_BYTES,
        limits::UNPACKED_BYTES,
        limits::IMAGE_SIDE,
    ];
    let parts = [
        ("paint", instructions(Place::Paint)),
        ("spawn", instructions(Place::Spawn)),
        ("route", instructions(Place::Route)),
        ("handler", instructions(Place::Handler)),
        (
            "cave tiles",
            list(
                CaveTile::ALL
                    .iter()
                    .map(|&tile| format!("{} `{}` (`{}`)", tile as u8, tile.name(), tile.symbol())),
            ) + ".\n",
        ),
        ("kinds", kinds()),
        (
            "properties",
            table(
                "Number | Property | Type | Meaning",
                Property::ALL.iter().enumerate().map(property),
            ),
        ),
        (
            "limits",
            table("At most | Of", limits.map(|limit| format!("{} | {}", limit.max, limit.what))),
        ),
        ("example", example()),
    ];
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/FORMAT.md");
    let written = std::fs::read_to_string(path).unwrap();
    let mut current = written.clone();
    for (name, part) in parts {
        let opening = format!("<!-- generated: {name} -->\n");
        let start = current.find(&opening).expect(name) + opening.len();
        let length = current[start..].find("<!-- end -->").unwrap();
        current.replace_range(start..start + length, &part);
    }
    if std::env::var_os("UPDATE_REFERENCE").is_some() {
        std::fs::write(path, &current).unwrap();
    } else {
        assert!(
            written == current,
            "FORMAT.md is out of date; run `UPDATE_REFERENCE=1 cargo test -p mapc-spec`"
        );
    }
}

#[test]
fn no_code_is_the_start_of_another() {
    let opcodes = |place| {
        Opcode::ALL.iter().filter(move |opcode| opcode.place == place).map(|opcode| opcode.code)
    };
    let kinds = |rules| {
        Kind::ALL.iter().filter(move |kind| kind.rules() == rules).map(|kind| kind.short_code())
    };
    let places = [Place::Paint, Place::Spawn, Place::Route, Place::Handler];
    let mut sets: Vec<Vec<&str>> =
        places.map(|place| opcodes(place).chain(["11111111"]).collect()).into();
    sets.extend(
        Rules::ALL
            .iter()
            .map(|&rules| kinds(rules).filter(|code| !code.is_empty()).chain(["111111"]).collect()),
    );
    for mut codes in sets {
        codes.sort_unstable();
        assert!(codes.windows(2).all(|pair| !pair[1].starts_with(pair[0])), "{codes:?}");
    }
}

//! `docs/nreality.md` is whole and right.

use std::collections::{BTreeMap, BTreeSet};

use mapc::Source;
use mapc_spec::{Kind, Property, Rules};
use mapc_testing::platform::level;
use mapc_testing::{assert_decompiles, build_with_images, root};

fn page() -> String {
    std::fs::read_to_string(root().join("docs/nreality.md")).unwrap()
}

fn platform_kinds() -> impl Iterator<Item = Kind> {
    Kind::ALL.iter().copied().filter(|kind| kind.rules() == Rules::Platform)
}

#[test]
fn the_lines_to_paste_compile_cleanly_and_show_every_kind_and_property() {
    let mut image = Vec::new();
    png::Encoder::new(&mut image, 1, 1).write_header().unwrap().write_image_data(&[0]).unwrap();
    let images = BTreeMap::from(
        ["sky.png", "fog.png", "skull.png"].map(|name| (name.into(), image.clone())),
    );
    let page = page();
    let blocks = page.split("```nreality").skip(1).map(|rest| rest.split_once("```").unwrap().0);
    let (mut kinds, mut properties) = (BTreeSet::from([Kind::Platform]), BTreeSet::new());
    for line in blocks.flat_map(str::lines).filter(|line| !line.is_empty()) {
        let text = level(&format!("|5^60,564!11^732,564,684,564{line}"));
        let build =
            |optimise| build_with_images(Source::new("level.txt", &*text), optimise, &images);
        let plain = build(false);
        assert_eq!(plain.diagnostics, [], "{line}");
        let program = plain.level(0).unwrap();
        properties.extend(program.scene().settings.iter().map(|(_, property, _)| property));
        for entity in &program.scene().entities {
            kinds.insert(entity.kind);
            properties.extend(entity.properties.iter().map(|(property, _)| *property));
        }
        assert_decompiles(&build(true).level(0).unwrap());
    }
    for kind in platform_kinds() {
        assert!(kinds.contains(&kind), "no line has a {}", kind.name());
        for (property, _) in kind.properties().skip(kind.fields().len()) {
            assert!(properties.contains(&property), "no line sets {}", property.name());
        }
    }
}

#[test]
fn the_defaults_in_the_tables_are_the_real_ones() {
    let mut checked = 0;
    for row in page().lines().map(|line| line.split('|').map(str::trim).collect::<Vec<_>>()) {
        let [_, names, defaults, ..] = row[..] else { continue };
        for (name, default) in names.split(", ").zip(defaults.split(", ")) {
            let property =
                Property::ALL.iter().find(|property| format!("`{}`", property.name()) == name);
            let (top, bottom) = default.split_once('/').unwrap_or((default, "1"));
            let (Some(&property), Ok(top), Ok(bottom)) =
                (property, top.parse::<f64>(), bottom.parse::<f64>())
            else {
                continue;
            };
            let mut real = platform_kinds().filter_map(|kind| kind.default(property));
            assert!(real.any(|real| (real - top / bottom).abs() < 1e-9), "{name} is not {default}");
            checked += 1;
        }
    }
    assert!(checked > 80, "{checked}");
}

//! A pack that a release wrote opens in every later one. The frozen files are never regenerated: a
//! test that fails here has found a broken promise.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use mapc_spec::{FORMAT_VERSION, Kind, Opcode, Pack, Program, Property};
use mapc_testing::{build_file, frozen};

fn packs(version: u8) -> Vec<PathBuf> {
    let files = fs::read_dir(frozen(version)).unwrap().map(|entry| entry.unwrap().path());
    files.filter(|path| path.extension().is_some_and(|extension| extension == "bin")).collect()
}

fn levels(pack: &Path) -> Vec<Program> {
    let pack = Pack::decode(&fs::read(pack).unwrap()).unwrap();
    (0..pack.len()).map(|index| pack.level(index).unwrap()).collect()
}

#[test]
fn every_opcode_is_in_a_frozen_file() {
    let programs: Vec<Program> =
        (1..=FORMAT_VERSION).flat_map(packs).flat_map(|pack| levels(&pack)).collect();
    let ops = programs.iter().flat_map(|program| &program.code().ops);
    let used: BTreeSet<&str> = ops.map(|op| op.opcode().mnemonic).collect();
    let missing: Vec<&str> = Opcode::ALL
        .iter()
        .map(|opcode| opcode.mnemonic)
        .filter(|name| !used.contains(name))
        .collect();
    assert!(missing.is_empty(), "no frozen file uses {missing:?}");
}

#[test]
fn every_frozen_pack_is_of_the_version_of_its_folder() {
    for version in 1..=FORMAT_VERSION {
        let read = |pack: &PathBuf| Pack::decode(&fs::read(pack).unwrap()).unwrap().version();
        assert_eq!(BTreeSet::from_iter(packs(version).iter().map(read)), [version].into());
    }
}

/// Each `.bin` has its source beside it.
#[test]
fn every_frozen_level_opens_whole() {
    for pack in (1..=FORMAT_VERSION).flat_map(packs) {
        let (frozen, source) = (levels(&pack), build_file(&pack.with_extension("txt")));
        assert_eq!(frozen.len(), source.levels.len());
        for (index, frozen) in frozen.iter().enumerate() {
            let [old, new] = [frozen, &source.level(index).unwrap()].map(mapc::decompile);
            assert_eq!(
                (old.text, old.images),
                (new.text, new.images),
                "{} {index}",
                pack.display()
            );
        }
    }
}

#[test]
fn no_kind_or_property_changes_its_number_or_its_default() {
    let kinds =
        Kind::ALL.iter().enumerate().map(|(number, kind)| format!("kind {number} {}", kind.name()));
    let properties = Property::ALL.iter().enumerate().map(|(number, property)| {
        format!("property {number} {} {:?}", property.name(), property.value_type())
    });
    let defaults = Kind::ALL.iter().flat_map(|kind| {
        let own =
            kind.properties().filter_map(|(property, default)| Some((property.name(), default?)));
        own.map(|(property, default)| format!("default {} {property} {default}", kind.name()))
    });
    let current: BTreeSet<String> = kinds.chain(properties).chain(defaults).collect();
    for version in 1..=FORMAT_VERSION {
        let frozen = fs::read_to_string(frozen(version).join("numbers.list")).unwrap();
        assert!(!frozen.is_empty());
        frozen.lines().for_each(|line| assert!(current.contains(line), "{line}"));
    }
}

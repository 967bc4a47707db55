//! Neither lent threads nor skipping the size passes change what the compiler has to say.

use std::collections::BTreeMap;
use std::io::Cursor;

use mapc::{Build, Job, Options, Source};
use mapc_spec::limits;

fn level(objects: &str) -> String {
    format!("$Name#Author##{}|5^36,564{objects}#\n", "0".repeat(713))
}

fn unoptimised() -> Options {
    let mut options = Options::default();
    options.optimise = false;
    options
}

/// All but the pack.
fn said(build: &Build) -> String {
    let Build { levels, diagnostics, errors, warnings, notes, sources, .. } = build;
    format!("{levels:?} {diagnostics:?} {errors} {warnings} {notes} {sources:?}")
}

/// The one image `sky.png`, with some bytes after its end.
fn sky(padding: usize) -> BTreeMap<String, Vec<u8>> {
    let mut png = Cursor::new(Vec::new());
    image::RgbImage::new(2, 2).write_to(&mut png, image::ImageFormat::Png).unwrap();
    BTreeMap::from([("sky.png".to_owned(), [png.into_inner(), vec![0; padding]].concat())])
}

fn backwards_on_two_threads(jobs: &mut [Job]) {
    let (first, second) = jobs.split_at_mut(jobs.len() / 2);
    std::thread::scope(|scope| {
        for half in [second, first] {
            scope.spawn(|| half.iter_mut().rev().for_each(|job| job()));
        }
    });
}

#[test]
fn the_build_does_not_depend_on_the_threads() {
    let images = sky(0);
    let kinds = ["!0^60,60", "!99^1,1", "|http://a/sky.png", "|http://a/sea.png", "!0^9,9^^^x,1"];
    let collection: String = kinds.map(level).concat() + "$Cut#me##0000|5^36,564#\n";
    let sources = [
        Source::new("a.emdl", "put player (1,1); put exit (1,3);"),
        Source::new("many.txt", collection.repeat(300)),
        Source::new("prose.txt", "Nothing here."),
        Source::new("more.txt", collection),
    ];
    let alone = mapc::compile_with_images(&sources, &Options::default(), &images);
    let shared = mapc::compile_with_threads(
        &sources,
        &Options::default(),
        &images,
        &backwards_on_two_threads,
    );
    assert_eq!(said(&alone), said(&shared));
    assert_eq!(alone.pack.encode().unwrap(), shared.pack.encode().unwrap());

    assert_eq!(shared.levels.len(), 1 + 6 * 300 + 1 + 6);
    let errors = shared.diagnostics.iter().filter(|said| said.severity == mapc::Severity::Error);
    assert!(errors.count() == 100 && shared.errors > 300);
    let last = &shared.diagnostics.last().unwrap().message;
    assert!(last.starts_with("level 180"), "{last}");
    let missing = shared.diagnostics.iter().filter(|said| said.code == "image-not-found");
    assert_eq!(missing.count(), 301);
}

/// Each door starts each piece of gold, and the gold's own instructions decide whether it fits.
#[test]
fn a_level_near_a_limit_fares_the_same_unoptimised() {
    const GOLD: usize = 10_000;
    let most = limits::INSTRUCTIONS.max / GOLD - 1;
    for (doors, errors) in [(most, 0), (most + 1, 1)] {
        let doors = "!9^36,36,0,0,1,1,1,0,0^1".repeat(doors);
        let sources = [Source::new("n.txt", level(&(doors + &"!0^60,60^^0,1".repeat(GOLD))))];
        let [small, quick] =
            [Options::default(), unoptimised()].map(|how| mapc::compile(&sources, &how));
        assert_eq!((small.errors, said(&small)), (errors, said(&quick)));
    }
}

#[test]
fn a_pack_near_its_limit_is_optimised_anyway() {
    let sources = [Source::new("n.txt", level("!0^60,60") + &level("|http://a/sky.png"))];
    let size = |options: &Options, padding| {
        mapc::compile_with_images(&sources, options, &sky(padding)).pack.level_size(0).unwrap()
    };
    let optimised = size(&Options::default(), 0);
    assert!(size(&unoptimised(), 0) > optimised);
    assert_eq!(size(&unoptimised(), limits::PACK_BYTES.max / 2), optimised);
}

//! A level in an address.

use mapc_draft::{Arrival, Draft, LevelAt};
use mapc_spec::Identity;
use mapc_testing::{corpus, root};

use crate::{CORRIDOR, FIRST, dot, named, open, read, record, set};

const STUDIO: &str = "https://someone.github.io/mapc/studio.html";

fn identity(draft: &Draft) -> Identity {
    Identity::of(&draft.compiled(0, None).unwrap().build.level(0).unwrap())
}

#[test]
fn every_real_cave_fits_a_chat_message_with_a_run() {
    let Some(folder) = corpus("cave/maps") else { return };
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut count = 0;
    for path in paths.filter(|path| path.extension().is_some_and(|it| it == "map")) {
        let (draft, _) = open([read(&path)]);
        let shared = draft.link(FIRST, Some("RRDD".repeat(100)), STUDIO).unwrap();
        assert!(shared.link.len() <= 2_000, "{path:?}");
        let (again, _) = open([named("", shared.link)]);
        assert_eq!(identity(&again), identity(&draft), "{path:?}");
        assert_eq!(again.runs(FIRST, None).unwrap()[0].name, "The link's run");
        if let Some(long) = shared.with_text {
            assert_eq!(open([named("", long)]).0.text(0), draft.text(0));
        }
        count += 1;
    }
    assert!(count >= 18);
}

#[test]
fn a_short_text_goes_as_it_was_typed() {
    let text = format!("# mine\n{CORRIDOR}");
    let shared = Draft::of_text(&text, None).link(FIRST, None, STUDIO).unwrap();
    assert_eq!((open([named("", shared.link)]).0.text(0), shared.with_text), (Ok(text), None));
}

#[test]
fn a_link_has_only_its_own_level_and_images() {
    let images = ["sky.png", "montaña.png"];
    let levels = named("two.txt", record("one", 30) + &record("two", 60));
    let (mut draft, _) = open(images.map(|name| named(name, dot())).into_iter().chain([levels]));
    assert!((0..2).all(|level| set(&mut draft, level, "Background", images[level])));
    let link = draft.link(LevelAt { file: 0, level: 1 }, None, STUDIO).unwrap().link;
    let (again, _) = open([named("", link)]);
    assert_eq!((again.title(), again.has_several_levels()), ("two", false));
    assert_eq!(Vec::from_iter(again.images(0).unwrap().map(|(name, _)| name)), ["montaña.png"]);
}

#[test]
fn the_links_of_every_version_open() {
    for version in [1, 2] {
        let link = read(&root().join(format!("web/tests/studio-frozen/link-{version}.txt")));
        let arrival = Arrival::of(vec![link]).unwrap();
        let runs = arrival.draft.unwrap().runs(FIRST, None).unwrap();
        assert!(runs[0].is_win && arrival.link.flatten().is_some(), "{version}");
    }
}

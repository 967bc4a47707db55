//! The author's bytes and images come back as they went in.

use std::path::{Path, PathBuf};

use mapc::{FileKind, Source, edit};
use mapc_draft::Arrival;
use mapc_testing::corpus;

use crate::{dot, named, open, read, record, replace, set};

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

fn same_count<'a>(one: impl Iterator<Item = &'a u8>, other: impl Iterator<Item = &'a u8>) -> usize {
    one.zip(other).take_while(|(one, other)| one == other).count()
}

#[test]
fn every_source_comes_back_whole_and_an_edit_changes_only_its_level() {
    let Some(corpus) = corpus("") else { return };
    let (mut sources, mut collections) = (0, 0);
    for (name, bytes) in files_under(&corpus).iter().map(|path| read(path)) {
        let source = Source::new(&name, &bytes[..]);
        if source.kind() != FileKind::Source {
            continue;
        }
        let (mut draft, _) = open([named(&name, &bytes[..])]);
        draft.set_text(0, &draft.text(0).unwrap(), &[]);
        assert!(draft.source(0, None).unwrap() == (name.clone(), bytes.clone()), "{name}");
        sources += 1;

        let spans = edit::levels(&source);
        if spans.len() < 2 {
            continue;
        }
        let is_edited = |&level: &usize| set(&mut draft, level, "Author", "someone new");
        let span = &spans[(spans.len() / 2..spans.len()).find(is_edited).expect(&name)];
        let (_, edited) = draft.source(0, None).unwrap();
        let before = same_count(bytes.iter(), edited.iter());
        let after = same_count(bytes[before..].iter().rev(), edited[before..].iter().rev());
        let in_text = |at: usize| mapc_media::decode(&bytes[..at]).unwrap().len();
        assert!(bytes != edited && span.start <= in_text(before), "{name}");
        assert!(in_text(bytes.len() - after) <= span.end, "{name}");
        collections += 1;
    }
    assert!(sources > 50 && collections > 5, "{sources} and {collections}");
}

#[test]
fn an_edit_keeps_the_encoding_and_the_line_ends() {
    let saved = |author: &[u8]| {
        let rest = &record("", 30).into_bytes()["$#a".len()..].trim_ascii_end().to_vec();
        [b"$ma\xf1ana#a", &rest[..], b"\r\n$two#", author, rest, b"\n"].concat()
    };
    let (mut draft, _) = open([named("My levels.TXT", saved(b"a"))]);
    assert!(set(&mut draft, 1, "Author", "José"));
    assert_eq!(draft.source(0, None).unwrap(), named("My levels.TXT", saved(b"Jos\xe9")));
    assert!(!draft.has_new_encoding(0).unwrap());

    replace(&mut draft, "two", "山");
    assert!(draft.has_new_encoding(0).unwrap());
    assert_eq!(mapc_media::decode(&draft.source(0, None).unwrap().1).ok(), draft.text(0).ok());
}

#[test]
fn a_download_brings_the_images_that_the_compiler_asks_for() {
    let images = ["montaña.png", "My Photo (1).JPG", "sky.png"];
    let levels = named("two.txt", record("one", 30) + &record("two", 60));
    let (mut draft, _) = open(images.map(|name| named(name, dot())).into_iter().chain([levels]));
    assert!((0..2).all(|level| set(&mut draft, level, "Background", images[level])));
    assert_eq!(
        images.map(|name| draft.uses_image(0, Some(0), name).unwrap()),
        [true, false, false]
    );

    for (level, wanted) in [(None, &[images[1], images[0]][..]), (Some(1), &[images[1]])] {
        let zip = draft.with_images(0, draft.source(0, level).unwrap()).unwrap();
        let (again, _) = open([zip]);
        assert_eq!(Vec::from_iter(again.images(0).unwrap().map(|(name, _)| name)), wanted);
        assert_eq!(again.compiled(0, None).unwrap().build.warnings, 0);
    }
}

#[test]
fn a_picture_that_cannot_be_used_is_told_its_real_cause() {
    let webp = named("sky.webp", &b"RIFF\x1a\0\0\0WEBPVP8L\x0d\0\0\0/\0\0\0"[..]);
    let arrival = Arrival::of(vec![webp, named("cut.png", &dot()[..30])]).unwrap();
    let wanted = ["cut.png is damaged", "sky.webp is not a PNG, JPEG or GIF that can be read"];
    assert_eq!((arrival.faults, arrival.images), (wanted.map(String::from).to_vec(), vec![]));
}

//! Several people's files.

use mapc_draft::{Arrival, Draft, LevelAt, Row};
use mapc_spec::{Identity, Pack};
use mapc_testing::root;

use crate::{CORRIDOR, FIRST, dot, named, open, read, record, set};

const QUEST: &str = "<l,0,0>\n<u,0,0,lamp>\n<d,0,0,0,0>\n<w,0,1,lamp>\n<end>\n";

fn marked(mut draft: Draft) -> Vec<Row> {
    for file in draft.unmarked() {
        draft
            .set_marks(file, Row::all_of(draft.source(file, None).unwrap().1, &Default::default()));
    }
    draft.marks()
}

fn saved_quest() -> String {
    QUEST.replace("<end>", "#= progress\n<l,0,0,1>\n<i,lamp>\n<u>\n<end>")
}

#[test]
fn the_page_of_a_class_starts_each_dungeon_at_its_beginning() {
    let pack = |text: &str| {
        let (draft, _) = open([named("7b/ana.txt", text), named("7b/ben.emdl", CORRIDOR)]);
        Pack::decode(&draft.gallery(false).unwrap().0).unwrap()
    };

    let [saved, unsaved] =
        [&saved_quest(), QUEST].map(|text| Identity::of(&pack(text).level(0).unwrap()));
    assert_eq!(saved, unsaved);
}

#[test]
fn so_does_the_page_of_one_dungeon() {
    let start = |text: &str| {
        let page = open([named("ana.txt", text)]).0.for_page(0, None, None).unwrap();
        Identity::of(&page.build.level(0).unwrap())
    };
    assert_eq!(start(&saved_quest()), start(QUEST));
}

#[test]
fn every_file_is_accounted_for() {
    let (cave, _) = open([named("cave.emdl", CORRIDOR)]);
    let link = cave.link(FIRST, None, "https://a.example/").unwrap().link;
    let page = read(&root().join("runner/tests/frozen/page-1/run.html")).1;
    let (draft, faults) = open([
        named("7b/ana/game.txt", QUEST),
        named("7b/ana/game.txt~", QUEST),
        named("7b/ben/me.png", dot()),
        named("7b/cy.txt", format!("Dear teacher, mine is at {link} Bye")),
        named("7b/di.html", page),
        named("7b/essay.txt", "Dear teacher"),
        named("7b/game.txt", "<l,0,0>\n<d,0,0,0,0>\n<end>\n"),
        named("7b/game.txt", QUEST),
        named("7b/sam.bin", cave.compiled(0, None).unwrap().build.pack.encode().unwrap()),
        named("7b/sam.txt", QUEST),
    ]);
    assert_eq!((draft.title(), draft.is_class(), faults), ("7b", true, vec![]));
    let rows = marked(draft);
    let mut table = Vec::from_iter(rows.iter().map(|row| (&*row.file, &*row.verdict)));
    table.sort();
    table.dedup();
    let wanted = [
        ("ana/game.txt", "solved"),
        ("ana/game.txt~", "passed over"),
        ("ben/me.png", "passed over"),
        ("cy.txt", "solved"),
        ("di.html", "solved"),
        ("essay.txt", "faulty"),
        ("game (2).txt", "solved"),
        ("game.txt", "no goal"),
        ("sam.bin", "solved"),
        ("sam.txt", "solved"),
    ];
    assert_eq!(table, wanted);
}

#[test]
fn a_faulty_row_has_its_author_and_an_impossible_one_its_slip() {
    let (draft, _) = open([
        named("a.emdl", "set author \"Ana\";\nput player (1,1);\nput exti (1,3);"),
        named("b.txt", record("n", 30).replace("564#", "564!6^60,60,2,0,0,0^1e999#")),
        named("c.txt", "<l,0,0>\n<w,5,5,lamp>\n<end>\n"),
    ]);
    let rows = marked(draft);
    assert_eq!([&*rows[0].verdict, &rows[0].author], ["faulty", "Ana"]);
    assert_eq!([&*rows[1].verdict, &rows[1].author], ["faulty", "a"]);
    assert!(rows[2].verdict == "impossible" && rows[2].remark.contains("; line "), "{:?}", rows[2]);
}

#[test]
fn a_changed_file_is_marked_again_and_all_come_back_as_a_zip() {
    let (mut draft, _) = open([named("a/cave.emdl", CORRIDOR), named("b/cave.emdl", CORRIDOR)]);
    (0..2).for_each(|file| draft.set_marks(file, vec![Row::default()]));
    draft.set_text(1, "# mended\nput player (1,1);", &[]);
    assert_eq!(draft.unmarked(), [1]);
    assert_eq!(draft.marks()[1].at, Some(LevelAt { file: 1, level: 0 }));

    let (again, _) = open([draft.all_sources().unwrap()]);
    assert_eq!((again.path(1), again.text(1)), (Ok("b/cave.emdl"), draft.text(1)));
}

#[test]
fn a_lone_file_of_no_use_is_refused_with_its_cause() {
    for (name, bytes, cause) in [
        ("a.zip", &b"PK\x03\x04"[..], "a.zip: this zip cannot be read"),
        ("a.txt", b"Dear teacher", "a.txt: this is not a cave"),
        ("a.txt", b"see #level=1.eJw", "a.txt: this link is damaged"),
    ] {
        let refusal = Arrival::of(vec![named(name, bytes)]).unwrap_err();
        assert!(refusal.starts_with(cause) && !refusal.contains("mapc"), "{refusal}");
    }
}

#[test]
fn each_pupil_s_link_keeps_its_own_images() {
    let images = [dot(), [dot(), vec![0]].concat()];
    let hand_in = |(name, image): (&str, &Vec<u8>)| {
        let (mut draft, _) = open([named("a.txt", record("n", 30)), named("sky.png", &image[..])]);
        assert!(set(&mut draft, 0, "Background", "sky.png"));
        named(name, draft.link(FIRST, None, "").unwrap().link)
    };
    let (class, _) = open(["ann.txt", "bob.txt"].into_iter().zip(&images).map(hand_in));
    let (again, _) = open([class.all_sources().unwrap()]);
    assert_eq!(again.path(1), Ok("bob.txt/n.txt"));
    for (draft, file) in [(&class, 0), (&class, 1), (&again, 0), (&again, 1)] {
        assert_eq!(Vec::from_iter(draft.images(file).unwrap()), [("sky.png", &images[file][..])]);
    }
}

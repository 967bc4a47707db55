//! What was stored opens again, whole.

use mapc_draft::{Arrival, Draft, Parts, backup};
use mapc_testing::root;

use crate::{CORRIDOR, FIRST, dot, named, open, read};

fn parts_of(draft: &Draft) -> Parts {
    let mut parts = Parts::new();
    draft.store(|name, bytes, _| _ = parts.insert(name.into(), bytes.into()));
    parts
}

fn frozen(name: &str) -> (String, Vec<u8>) {
    read(&root().join("web/tests/studio-frozen").join(name))
}

#[test]
fn a_backup_gives_the_same_draft() {
    let files = [named("c.emdl", CORRIDOR), named("c.input", "RR"), named("dot.png", dot())];
    let (mut draft, _) = open(files);
    draft.set_text(0, "half typ\0", &[]);
    draft.set_record("a.json", Some("{}".into()));
    let zip = backup(&[("id".into(), parts_of(&draft))].into()).unwrap();
    let restored = Arrival::of(vec![named("mapc-drafts (1).zip", zip)]).unwrap().restored;
    let unpacked =
        parts_of(&draft).into_iter().map(|(name, it)| (format!("drafts 2/id/{name}"), it));
    assert_eq!(Arrival::of(unpacked.collect()).unwrap().restored, restored);
    let again = Draft::restore(&restored["id"]).unwrap();
    assert_eq!(parts_of(&again), parts_of(&draft));
    assert_eq!(again.text(0).as_deref(), Ok("half typ\0"));
}

#[test]
fn a_damaged_or_newer_draft_is_refused() {
    let parts = parts_of(&Draft::of_text(CORRIDOR, None));
    for missing in parts.keys() {
        let rest = parts.clone().into_iter().filter(|(name, _)| name != missing).collect();
        assert_eq!(Draft::restore(&rest).unwrap_err(), "this draft is damaged");
    }
    let newer = Draft::restore(&[named("draft.json", r#"{"version":3}"#)].into());
    assert!(newer.unwrap_err().contains("newer"));
}

#[test]
fn version_1_opens_with_its_run_and_its_images() {
    let json = String::from_utf8(frozen("draft-1.txt").1).unwrap();
    let json = json.replace(r#""changed""#, r#""input":"RR","changed""#);
    let draft = Draft::from_version_1(&json, vec![named("dot.png", dot())]).unwrap();
    let draft = Draft::restore(&parts_of(&draft)).unwrap();
    let text = "# 🙂\nset name \"Frozen ñ\";\nput player (1,1);\nput exit (1,3);\n";
    assert_eq!(
        (draft.title(), draft.source(0, None)),
        ("Frozen ñ", Ok(named("frozen.emdl", text)))
    );
    assert!(draft.runs(FIRST, None).unwrap()[0].is_win);
    assert_eq!(draft.images(0).unwrap().count(), 1);
}

#[test]
fn version_2_opens() {
    let restored = Arrival::of(vec![frozen("drafts-2.zip")]).unwrap().restored;
    let draft = Draft::restore(restored.values().next().unwrap()).unwrap();
    let (name, bytes) = draft.source(0, None).unwrap();
    assert_eq!(name, "frozen.emdl");
    assert_eq!(bytes, b"# ma\xf1ana\r\nput player (1,1);\r\nput exit (1,3);\r\n# edited");
    let names = Vec::from_iter(draft.runs(FIRST, None).unwrap().into_iter().map(|run| run.name));
    assert_eq!(names, ["Your best", "slow.input"]);
    assert_eq!(draft.images(0).unwrap().count(), 1);
}

//! Keeps `types.ts` in step with what crosses into TypeScript as JSON.

use std::collections::BTreeMap;

use mapc::{assist, edit};
use ts_rs::{Config, TS, TypeVisitor};

use crate::{library, services, shown, studio};

const HEAD: &str = "\
// What the module gives and takes as JSON. Offsets into a text count UTF-16 units.
// This file is generated: `UPDATE_REFERENCE=1 cargo test -p mapc-web` writes it again.

export type Span = TextEdit[\"span\"];
export type Point = Handle[\"at\"];
export type Area = Design[\"bounds\"];
export type Flips = Extract<Change, { kind: \"symmetric\" }>[\"flips\"];
export type Cell = Extract<Stroke, { fill: unknown }>[\"fill\"];
";

/// The declarations of some types and of all that they hold, by name.
#[derive(Default)]
struct Declarations(BTreeMap<String, String>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + ?Sized + 'static>(&mut self) {
        let config = Config::new().with_large_int("number");
        // Only the types that are declared have a path.
        if T::output_path().is_some() {
            let text = format!("\n{}export {}\n", T::docs().unwrap_or_default(), T::decl(&config));
            match self.0.insert(T::ident(&config), text.clone()) {
                Some(earlier) => assert_eq!(earlier, text, "two types have one name"),
                None => T::visit_dependencies(self),
            }
        }
        T::visit_generics(self);
    }
}

#[test]
fn the_typescript_types_are_current() {
    let mut all = Declarations::default();
    all.visit::<(shown::State, shown::Transcript, shown::Card, shown::EpisodeCard, shown::PlayerRun)>();
    all.visit::<(library::GivenRun, mapc_media::page::Contents)>();
    all.visit::<(assist::Completions, assist::Hover, assist::Coloured)>();
    all.visit::<(edit::Tool, edit::Design, edit::Section, edit::Change, edit::Edited)>();
    all.visit::<edit::Arrangement>();
    all.visit::<(studio::open_text::Checked, studio::samples::Sample)>();
    all.visit::<(mapc_draft::Summary, mapc_draft::Row, mapc_draft::SharedLink)>();
    all.visit::<(mapc_draft::Listed, mapc_draft::OpenedRuns, studio::draft::LevelList)>();
    all.visit::<(services::search::Question, services::search::Answer, services::goal::GoalMark)>();
    all.visit::<services::generate::Generated>();
    let text = all.0.into_values().fold(HEAD.to_owned(), |text, declaration| text + &declaration);
    let text: String = text.lines().flat_map(|line| [line.trim_end(), "\n"]).collect();

    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/types.ts");
    if std::env::var_os("UPDATE_REFERENCE").is_some() {
        std::fs::write(path, &text).unwrap();
    }
    let is_current = std::fs::read_to_string(path).is_ok_and(|committed| committed == text);
    assert!(is_current, "types.ts is out of date; run `UPDATE_REFERENCE=1 cargo test -p mapc-web`");
}

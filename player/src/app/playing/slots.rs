//! The nine slots that runs are kept in, from day to day.

use super::editor::{Editor, Version};
use super::level::Level;
use crate::action::Action;
use crate::app::Shared;
use crate::app::stage::Stage;

pub(super) fn save(editor: &mut Editor, level: &Level, stage: &Stage, shared: &mut Shared) {
    let (version, slot, book) = (Version::of(stage), editor.slot + 1, &mut shared.catalogue.book);
    let notice = match book.save_slot(level.identity, &level.name, slot, version.draft()) {
        Ok(()) if book.is_lasting() => format!("Saved in slot {slot}"),
        Ok(()) => format!("In slot {slot} until you quit"),
        Err(error) => format!("In slot {slot} until you leave this level, but not saved: {error}"),
    };
    editor.slots.insert(slot, version);
    shared.announce(notice);
}

pub(super) fn load(editor: &mut Editor, level: &Level, stage: &mut Stage, shared: &mut Shared) {
    let loaded = chosen(editor, level, shared).map(|version| editor.load(stage, version));
    let state = if loaded.is_some() { "loaded" } else { "is empty" };
    shared.announce(format!("Slot {} {state}", editor.slot + 1));
}

pub(super) fn choose(editor: &mut Editor, slot: usize, level: &Level, shared: &mut Shared) {
    editor.slot = slot;
    let content =
        chosen(editor, level, shared).map_or("empty".into(), |it| format!("tick {}", it.position));
    let [save, load] = [Action::SaveSlot, Action::LoadSlot].map(|action| shared.key(action));
    shared.announce(format!("Slot {}: {content} · {save} saves · {load} loads", slot + 1));
}

/// The editor's own slots come first, since they outlast a change to the level.
pub(super) fn chosen(editor: &Editor, level: &Level, shared: &Shared) -> Option<Version> {
    let slot = editor.slot + 1;
    let stored = || {
        Version::read(shared.catalogue.book.work(level.identity).slots.get(&slot)?, &level.fresh)
    };
    editor.slots.get(&slot).cloned().or_else(stored)
}

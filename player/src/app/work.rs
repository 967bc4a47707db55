//! Keeping slots and edited runs in the book, so that they last from day to day.

use mapc_replay::Draft;
use mapc_spec::Identity;
use mapc_vm::Program;

use super::App;
use super::catalogue;
use super::editor::Version;
use crate::action::Action;

/// What the book has of the run on show.
pub(super) struct Kept {
    /// The level as it starts. Unlike a best, a run that is being edited may start from a saved game.
    pub(super) level: Identity,
    /// The run's revision when it was last kept.
    revision: Option<u64>,
    /// The draft that this run added to the book, which its next version replaces.
    draft: Option<Draft>,
}

impl Kept {
    pub(super) fn new(program: &Program) -> Kept {
        Kept { level: Identity::of(program), revision: None, draft: None }
    }
}

impl App {
    /// Lets undo go back to the edited runs that were left on earlier visits to the level.
    pub(super) fn recall_work(&mut self) {
        let Some(stage) = &self.stage else { return };
        let drafts = self.book.work(stage.kept.level).edited;
        if !drafts.is_empty() {
            let fresh = stage.run.fresh();
            self.editor.recall(drafts.iter().filter_map(|draft| Version::read(draft, fresh)));
            let undo = self.options.settings.label(Action::Undo);
            self.announce(format!("{undo} brings back the run that you last edited"));
        }
    }

    /// Puts the run on show into the book, if it has been edited since that was last done.
    pub(super) fn keep_work(&mut self) {
        let Some(stage) = self.stage.as_mut().filter(|stage| stage.is_edited) else { return };
        let revision = Some(stage.run.revision());
        if stage.run.tape().is_empty()
            || std::mem::replace(&mut stage.kept.revision, revision) == revision
        {
            return;
        }
        let (draft, title) =
            (Version::of(stage).draft(), catalogue::name(&*self.library, stage.level));
        match self.book.keep_edited(stage.kept.level, &title, &draft, stage.kept.draft.as_ref()) {
            Ok(is_added) => stage.kept.draft = is_added.then_some(draft),
            Err(error) => self.announce(format!("The edited run is not saved: {error}")),
        }
    }

    pub(super) fn save_slot(&mut self) {
        let Some(stage) = &self.stage else { return };
        let (version, slot) = (Version::of(stage), self.editor.slot + 1);
        let title = catalogue::name(&*self.library, stage.level);
        let saved = self.book.save_slot(stage.kept.level, &title, slot, version.draft());
        self.editor.slots.insert(slot, version);
        self.announce(match saved {
            Ok(()) if self.book.is_lasting() => format!("Saved in slot {slot}"),
            Ok(()) => format!("In slot {slot} until you quit"),
            Err(error) => {
                format!("In slot {slot} until you leave this level, but not saved: {error}")
            }
        });
    }

    pub(super) fn load_slot(&mut self) {
        let state = match (self.chosen_slot(), &mut self.stage) {
            (Some(version), Some(stage)) => {
                self.editor.load(stage, version);
                "loaded"
            }
            _ => "is empty",
        };
        self.announce(format!("Slot {} {state}", self.editor.slot + 1));
    }

    pub(super) fn choose_slot(&mut self, slot: usize) {
        self.editor.slot = slot;
        let content =
            self.chosen_slot().map_or("empty".into(), |it| format!("tick {}", it.position));
        let [save, load] =
            [Action::SaveSlot, Action::LoadSlot].map(|action| self.options.settings.label(action));
        self.announce(format!("Slot {}: {content} · {save} saves · {load} loads", slot + 1));
    }

    /// The editor's own slots come first, since they outlast a change to the level.
    fn chosen_slot(&self) -> Option<Version> {
        let (stage, slot) = (self.stage.as_ref()?, self.editor.slot + 1);
        let stored =
            || Version::read(self.book.work(stage.kept.level).slots.get(&slot)?, stage.run.fresh());
        self.editor.slots.get(&slot).cloned().or_else(stored)
    }
}

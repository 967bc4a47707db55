//! Moves, pastes and deletes a selection. Once it has been put down it floats: while it stays
//! selected, each further change starts from the level as it was before the first. So what it has
//! only passed over comes back.

use serde::{Deserialize, Serialize};

use super::change::{Edited, Refusal};
use super::editor::Rearranged;
use super::motion::Motion;
use super::selection::{Clip, Frame, Layout, Rearrangement, Selection};
use super::{editor, format_of, records};
use crate::diagnostic::{Span, TextEdit};
use crate::source::{Format, Source};

/// One level of a file.
pub(super) struct Level<'a> {
    format: Format,
    file: &'a str,
    index: usize,
    /// Its own text, which is the same in its file and in a text of that level alone.
    span: Span,
}

/// It is kept in its [`Selection`], as JSON.
#[derive(Serialize, Deserialize)]
struct Floating {
    /// The level's own text before the selection was first put down, and since it last was.
    before: String,
    after: String,
    load: Load,
    /// All that has been done to the load so far.
    motion: Motion,
}

#[derive(Serialize, Deserialize)]
enum Load {
    Lifted(Selection),
    /// The text of a clip.
    Pasted(String),
}

impl<'a> Level<'a> {
    pub(super) fn of(source: &'a Source, index: usize) -> Result<Level<'a>, Refusal> {
        let file = source.text();
        let span = records(source).get(index).cloned().unwrap_or(0..file.len());
        Ok(Level { format: format_of(source)?, file, index, span })
    }

    /// `motion` is given the frame where it lies now.
    pub(super) fn transform(
        &self,
        selection: &Selection,
        motion: impl Fn(&Layout, Frame) -> Motion,
    ) -> Result<Edited, Refusal> {
        self.put_down(self.lift(selection), motion)
    }

    pub(super) fn paste(
        &self,
        clip: &str,
        motion: impl Fn(&Layout, Frame) -> Motion,
    ) -> Result<Edited, Refusal> {
        self.put_down(self.start(Load::Pasted(clip.into())), motion)
    }

    pub(super) fn delete(&self, selection: &Selection) -> Result<Edited, Refusal> {
        let Floating { before, load, .. } = self.lift(selection);
        let (editor, ground) = (editor(self.format), self.file_with(&before));
        let mut edits = Vec::new();
        if let Load::Lifted(selection) = &load {
            let taken = editor.layout(&ground, self.index)?.take(selection);
            edits = editor.rearrange(&ground, self.index, Rearrangement::Delete(&taken))?.edits;
        }
        let edits = self.rebased(edits, &ground);
        Ok(Edited { edits, selection: Some(Selection::default()), ..Edited::default() })
    }

    /// A selection floats only as long as nothing else has changed the level.
    fn lift(&self, selection: &Selection) -> Floating {
        let Selection { area, things, floating } = selection;
        let floating = floating.as_ref().and_then(|it| serde_json::from_str::<Floating>(it).ok());
        floating.filter(|it| it.after == self.file[self.span.clone()]).unwrap_or_else(|| {
            let (area, things) = (*area, things.clone());
            self.start(Load::Lifted(Selection { area, things, floating: None }))
        })
    }

    fn start(&self, load: Load) -> Floating {
        let own = &self.file[self.span.clone()];
        Floating { before: own.into(), after: own.into(), load, motion: Motion::default() }
    }

    fn put_down(
        &self,
        floating: Floating,
        further: impl Fn(&Layout, Frame) -> Motion,
    ) -> Result<Edited, Refusal> {
        let (editor, ground) = (editor(self.format), self.file_with(&floating.before));
        let (layout, so_far) = (editor.layout(&ground, self.index)?, floating.motion);
        let whole = |frame: Frame| so_far.then(further(&layout, frame.moved(so_far)));
        let (taken, clip, motion);
        let (how, area) = match &floating.load {
            Load::Lifted(selection) => {
                taken = layout.take(selection);
                motion = whole(layout.frame(&taken)?);
                (Rearrangement::Transform(&taken, motion), taken.area)
            }
            Load::Pasted(text) => {
                clip = Clip::read(text, self.format, &layout)?;
                motion = whole(clip.frame);
                (Rearrangement::Paste(&clip, motion), clip.area)
            }
        };
        let Rearranged { edits, things, note } = editor.rearrange(&ground, self.index, how)?;
        let after = TextEdit::apply(&edits, &ground).and_then(|file| {
            let own = file.strip_prefix(&self.file[..self.span.start])?;
            own.strip_suffix(&self.file[self.span.end..]).map(String::from)
        });
        let floating = after.map(|after| mapc_media::json(&Floating { after, motion, ..floating }));
        let selection = Selection { area: area.map(|area| motion.area(area)), things, floating };
        let edits = self.rebased(edits, &ground);
        Ok(Edited { edits, select: None, selection: Some(selection), note })
    }

    fn file_with(&self, own: &str) -> String {
        [&self.file[..self.span.start], own, &self.file[self.span.end..]].concat()
    }

    /// The edits that make of the file what `edits` make of `ground`.
    fn rebased(&self, edits: Vec<TextEdit>, ground: &str) -> Vec<TextEdit> {
        if ground == self.file {
            return edits;
        }
        let new = TextEdit::apply(&edits, ground);
        Vec::from_iter(new.and_then(|new| TextEdit::between(self.file, &new)))
    }
}

//! Drawing objects with symmetry: a new one gets twins in the mirrors, and they follow its changes.

use mapc_spec::Kind;

use super::draft::Draft;
use super::transform::{self, parts};
use crate::edit::motion::{Motion, around};
use crate::frontend::nreality::geometry::Point;
use crate::frontend::nreality::syntax::{EntryId, Object, Record, Text, squeeze};

/// Whether two things are of one kind and in one place. A second could not be seen there.
fn coincide(one: &Object, other: &Object) -> bool {
    let place = |object: &Object| -> Option<[Point; 2]> {
        let parts = parts(object);
        around(if object.is_area() { &parts } else { parts.get(..1)? })
    };
    one.kind == other.kind && place(one) == place(other)
}

/// The mirror images of a thing that the level has, each with its mirror. One that has been given other
/// values or triggers is a thing of its own.
pub(super) fn twins(record: &Record, id: EntryId, mirrors: &[Motion]) -> Vec<(EntryId, Motion)> {
    let mut twins: Vec<(EntryId, Motion)> = Vec::new();
    for &mirror in mirrors {
        let image = transform::image(&mut Draft::new(record, ""), id, mirror);
        let twin = record.entries(id.slot).find(|(other, text)| {
            let is_free = *other != id && twins.iter().all(|twin| twin.0 != *other);
            is_free && squeeze(text.raw) == squeeze(&image)
        });
        twins.extend(twin.map(|(twin, _)| (twin, mirror)));
    }
    twins
}

/// Repeats in the mirrors what has been done to a thing of the draft.
pub(super) fn repeat(draft: &mut Draft, id: EntryId, mirrors: &[Motion]) {
    let record = draft.record;
    if mirrors.is_empty() || draft.object(id).is_none_or(|object| object.kind == Kind::Ninja) {
        return;
    }
    if record.object(id).is_none() {
        return mirrors.iter().for_each(|&mirror| add(draft, id, mirror));
    }
    let mut kept = vec![id];
    for (twin, mirror) in twins(record, id, mirrors) {
        let image = transform::image(draft, id, mirror);
        draft.replace(twin, image);
        // Twins that have come together on a mirror's line become one.
        let meets = |&other: &EntryId| {
            let now = draft.object(twin).zip(draft.object(other));
            let before = record.object(twin).zip(record.object(other));
            now.is_some_and(|(a, b)| coincide(&a, &b))
                && before.is_some_and(|(a, b)| !coincide(&a, &b))
        };
        if kept.iter().any(meets) {
            draft.replace(twin, String::new());
        } else {
            kept.push(twin);
        }
    }
}

fn add(draft: &mut Draft, id: EntryId, mirror: Motion) {
    let text = transform::image(draft, id, mirror);
    let Some(image) = id.slot.object(Text::new(&text)) else { return };
    let others = draft.entries(id.slot).filter_map(|(_, text)| id.slot.object(text));
    if !Vec::from_iter(others).iter().any(|other| coincide(other, &image)) {
        draft.push((id.slot, text));
    }
}

//! Adds the things of a clip to a level, so that they play as they did and change nothing else there.

use std::collections::BTreeSet;

use mapc_spec::Kind;

use super::draft::Draft;
use super::form::inherited;
use super::wiring;
use crate::frontend::nreality::syntax::{
    EntryId, Group, Mod, Object, Slot, Text, grammar, squeeze,
};
use crate::frontend::nreality::vocabulary::{is_moddable, number_name, numbers_of, own_fields};
use crate::frontend::nreality::write;

/// How a copy differs from its source.
#[derive(Default)]
struct Differences {
    left_out: BTreeSet<String>,
    /// The level's mods that now reach it.
    taken_on: BTreeSet<String>,
}

/// Gives the new things, which are still where they were copied from, and a note on any difference.
pub(super) fn add(draft: &mut Draft, things: &str) -> (Vec<EntryId>, Option<String>) {
    let (record, mut differences) = (draft.record, Differences::default());
    let slots: [Text; Slot::ALL.len()] = Text::new(things).parts('|');
    let entries = |slot: Slot| slots[slot as usize].entries(slot.separator());
    let objects = || entries(Slot::Objects).filter_map(|text| Slot::Objects.object(text));
    let mods = Vec::from_iter(entries(Slot::ObjectMods).map(|it| Mod::parse(it, Slot::ObjectMods)));

    // Mods and gates are for a whole kind, so they come along only for kinds that are new to the level.
    let present = record.mod_numbers();
    let mut level_mods = Vec::from_iter(record.mods().map(|(_, it)| it));
    let mut new = &BTreeSet::from_iter(objects().flat_map(|it| numbers_of(it.owner()))) - &present;
    level_mods.iter().filter_map(Mod::mod_number).for_each(|number| _ = new.remove(&number));
    for entry in mods.iter().filter(|it| it.mod_number().is_some_and(|it| new.contains(&it))) {
        draft.push((Slot::ObjectMods, entry.text.raw.into()));
        level_mods.push(Mod::parse(entry.text, Slot::ObjectMods));
    }

    let ninjas = record.objects(Slot::Objects).filter(|(_, it)| it.kind == Kind::Ninja);
    let mut ninja = ninjas.last().map(|(id, _)| id);
    let played = objects().filter(|it| it.kind == Kind::Ninja).last().map(|it| it.text);
    let mut pasted = Vec::new();
    for slot in [Slot::Objects, Slot::Areas] {
        for text in entries(slot) {
            let object = slot.object(text);
            let gate = object.filter(|it| it.kind == Kind::Gate);
            let gated = gate.and_then(|it| grammar::mod_number(&it.group(Group::Code)));
            if let Some(number) = gated.filter(|number| present.contains(number)) {
                differences.left_out.insert(format!("the gate of each {}", number_name(number)));
                continue;
            }
            let id = ninja
                .take_if(|_| Some(text) == played)
                .unwrap_or_else(|| draft.push((slot, String::new())));
            draft.replace(id, text.raw.into());
            // The ninja's mods belong to the level.
            if let Some(object) = object.filter(|it| !it.is_area() && it.kind != Kind::Ninja) {
                keep_values(draft, id, &object, [&mods, &level_mods], &mut differences);
            }
            pasted.push(id);
        }
    }
    wiring::renumber(draft, &pasted);
    (pasted, differences.note())
}

/// Writes into a copy's own group what it had from its source's mods, where the level's differ.
fn keep_values(
    draft: &mut Draft,
    id: EntryId,
    object: &Object,
    mods: [&[Mod]; 2],
    differences: &mut Differences,
) {
    let kind = object.kind;
    for (property, _) in kind.properties().filter(|it| is_moddable(kind, it.0)) {
        let [source, level] = mods.map(|mods| inherited(mods, object.owner(), property));
        let value = |entry: Option<&Mod>| entry.map(|it| squeeze(it.value.raw).into_owned());
        let own = own_fields(kind).iter().position(|&it| it == property);
        let has_own = own.is_some_and(|index| !grammar::is_unset(&object.field(Group::Own, index)));
        if has_own || value(source) == value(level) {
            continue;
        }
        let number = source.map_or(kind.default(property), |it| {
            grammar::number_or_truth(&it.value.trim()).filter(|it| it.is_finite())
        });
        let quoted = |entry: &Mod| format!("`{}`", squeeze(entry.text.raw));
        match (own.zip(number), source) {
            (Some((index, number)), _) => draft.set(id, Group::Own, index, &write::number(number)),
            (None, Some(source)) => _ = differences.left_out.insert(quoted(source)),
            (None, None) => differences.taken_on.extend(level.map(quoted)),
        }
    }
}

impl Differences {
    fn note(self) -> Option<String> {
        let parts = [
            ("Left out, so as not to change the rest of the level", self.left_out),
            ("The copy takes on this level's mods", self.taken_on),
        ];
        let given = parts.into_iter().filter(|(_, list)| !list.is_empty());
        let sentences =
            given.map(|(lead, list)| format!("{lead}: {}.", Vec::from_iter(list).join(", ")));
        Some(Vec::from_iter(sentences).join(" ")).filter(|note| !note.is_empty())
    }
}

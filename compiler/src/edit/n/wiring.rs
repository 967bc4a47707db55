//! The changes that reach beyond one thing: triggers, and what goes when a thing is removed.

use std::collections::HashSet;

use super::draft::Draft;
use super::place::unknown;
use super::things::Id;
use super::tools;
use crate::edit::Refusal;
use crate::frontend::nreality::grammar;
use crate::frontend::nreality::records::Record;
use crate::frontend::nreality::vocabulary::{NINJA_NUMBER, has_special, is_door, noun, number_of};
use crate::frontend::nreality::written::{
    self, AREAS, CODE, LISTENER, OBJECT_MODS, OBJECTS, Object, Use, id_list, is_gate,
};
use crate::ir::Channel;

/// The least whole number from 1 that is no trigger id yet.
pub(super) fn unused_id(record: &Record) -> String {
    let taken: HashSet<_> = written::uses(record.data).into_iter().map(|one| one.id).collect();
    (1usize..).map(|id| id.to_string()).find(|id| !taken.contains(id.as_str())).unwrap_or_default()
}

fn holder(one: &Use) -> Id {
    Id { slot: one.entry.0, index: one.entry.1 }
}

pub(super) fn connect(draft: &mut Draft, tool: &str, from: Id, to: Id) -> Result<(), Refusal> {
    let (record, channel) = (draft.record, tools::channel_of(tool).ok_or_else(|| unknown(tool))?);
    if from.slot != AREAS && !from.object(record).is_some_and(|door| is_door(door.kind())) {
        return Err(Refusal::new("only a door or an area can send a trigger, so start on one"));
    }
    let kind =
        to.object(record).ok_or_else(|| Refusal::new("only an object can hear a trigger"))?.kind();
    if channel >= Channel::On && !has_special(kind) {
        let reason =
            format!("this {} has nothing to switch {tool}; use start and stop", noun(kind));
        return Err(Refusal::new(reason));
    }

    let uses = written::uses(record.data);
    let ids = |is_wanted: &dyn Fn(&Use) -> bool| -> HashSet<(Channel, &str)> {
        uses.iter().filter(|one| is_wanted(one)).map(|one| (one.channel, &*one.id)).collect()
    };
    let heard_by_it = ids(&|one| !one.is_sent && holder(one) == to);
    let sent_by_others = ids(&|one| one.is_sent && holder(one) != from);
    let heard = ids(&|one| !one.is_sent);
    let sent: Vec<&Use> = uses.iter().filter(|one| one.is_sent && holder(one) == from).collect();
    let mut on_channel = sent.iter().filter(|one| one.channel == channel);
    if on_channel.clone().any(|one| heard_by_it.contains(&(channel, &one.id))) {
        return Ok(());
    }
    // An id that something else sends too would connect that as well.
    let id = match on_channel.find(|one| !sent_by_others.contains(&(channel, &one.id))) {
        Some(own) => own.text.to_owned(),
        None => {
            // A new area has an id that nothing hears, only so that it is no gate.
            if let [only] = sent[..]
                && from.slot == AREAS
                && !heard.contains(&(only.channel, &only.id))
            {
                remove_id(draft, only);
            }
            let id = unused_id(record);
            add_id(draft, from, id_list(channel, true), &id);
            id
        }
    };
    add_id(draft, to, id_list(channel, false), &id);
    // To start what is always active would do nothing.
    if channel == Channel::Start && !heard_by_it.iter().any(|(other, _)| *other <= Channel::Stop) {
        draft.set(to, LISTENER, 0, "1");
    }
    Ok(())
}

fn add_id(draft: &mut Draft, holder: Id, (group, index): (usize, usize), id: &str) {
    let old = grammar::entries(written::field(draft.entry(holder), group, index), '.');
    let list = Vec::from_iter(old.chain([id])).join(".");
    draft.set(holder, group, index, &list);
}

/// Gives whether its list is then empty.
fn remove_id(draft: &mut Draft, one: &Use) -> bool {
    let (group, index) = id_list(one.channel, one.is_sent);
    let old = grammar::entries(written::field(draft.entry(holder(one)), group, index), '.');
    let list = Vec::from_iter(old.filter(|id| *id != one.text)).join(".");
    draft.set(holder(one), group, index, &list);
    list.is_empty()
}

/// Removes a thing, the trigger ids that led only to it or from it, and the mods of only it.
pub(super) fn remove(draft: &mut Draft, id: Id) {
    let uses = written::uses(draft.record.data);
    let (gone, left): (Vec<&Use>, Vec<&Use>) = uses.iter().partition(|one| holder(one) == id);
    let ends = |uses: &[&Use]| -> HashSet<_> {
        uses.iter().map(|one| (one.is_sent, one.channel, one.id.clone())).collect()
    };
    let (gone_ends, left_ends) = (ends(&gone), ends(&left));
    for one in left {
        let other_end = (!one.is_sent, one.channel, one.id.clone());
        if gone_ends.contains(&other_end) && !left_ends.contains(&other_end) {
            let (holder, was_last) = (holder(one), remove_id(draft, one));
            if was_last && !one.is_sent && one.channel == Channel::Start {
                draft.set(holder, LISTENER, 0, "");
            } else if holder.slot == AREAS && is_gate(draft.entry(holder)) {
                draft.replace(holder, String::new());
            }
        }
    }
    draft.replace(id, String::new());
    remove_unreached(draft);
}

/// Removes the mods and gates of each kind that the level had, and the draft no longer has.
pub(super) fn remove_unreached(draft: &mut Draft) {
    let numbers = |objects: &mut dyn Iterator<Item = &str>| -> HashSet<u32> {
        let owners = objects
            .filter_map(Object::read)
            .flat_map(|object| [object.owner, object.kind().into()]);
        owners.filter_map(number_of).collect()
    };
    let before = numbers(&mut written::entries(draft.record.data, OBJECTS));
    let after = numbers(&mut draft.entries(OBJECTS).map(|(_, text)| text));
    let is_lost = |text: &str| {
        // The player mods belong to the level, and wait for its next ninja.
        let number = written::mod_number(written::field(text, CODE, 0));
        number.is_some_and(|number| {
            number != NINJA_NUMBER && before.contains(&number) && !after.contains(&number)
        })
    };
    let entries =
        draft.entries(OBJECT_MODS).chain(draft.entries(AREAS).filter(|(_, area)| is_gate(area)));
    for id in Vec::from_iter(entries.filter(|(_, text)| is_lost(text)).map(|(id, _)| id)) {
        draft.replace(id, String::new());
    }
}

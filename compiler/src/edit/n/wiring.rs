//! The changes that reach beyond one thing: triggers, and what goes when a thing is removed.

use std::collections::{BTreeMap, HashSet};

use mapc_spec::Kind;

use super::draft::Draft;
use super::tools::{self, unknown};
use crate::edit::change::Refusal;
use crate::frontend::nreality::syntax::{EntryId, Group, IdUse, Record, Side, Slot, grammar};
use crate::frontend::nreality::vocabulary::{NINJA_NUMBER, has_special, noun, numbers_of};
use crate::ir::Channel;

/// The whole numbers from 1 that are no trigger id yet.
pub(super) fn unused_ids(record: &Record) -> impl Iterator<Item = String> + use<> {
    let taken: HashSet<_> = record.id_uses().into_iter().map(|one| one.id.1).collect();
    (1usize..).map(|id| id.to_string()).filter(move |id| !taken.contains(id.as_str()))
}

/// Gives the triggers of new things ids that the level does not use. Ids that were equal stay so.
pub(super) fn renumber(draft: &mut Draft, holders: &[EntryId]) {
    let (mut unused, mut given) = (unused_ids(draft.record), BTreeMap::new());
    for &holder in holders {
        for side in [Side::Sender, Side::Listener] {
            let has_ids = |&channel: &Channel| {
                draft
                    .object(holder)
                    .is_some_and(|it| it.can_be(side) && it.ids(side, channel).next().is_some())
            };
            for channel in Vec::from_iter(Channel::ALL.into_iter().filter(has_ids)) {
                edit_ids(draft, holder, side, channel, |ids| {
                    for id in ids {
                        let new = given.entry(grammar::id(id)).or_insert_with(|| unused.next());
                        *id = new.clone().unwrap_or_default();
                    }
                });
            }
        }
    }
}

pub(super) fn connect(
    draft: &mut Draft,
    tool: &str,
    from: EntryId,
    to: EntryId,
) -> Result<(), Refusal> {
    let (record, channel) = (draft.record, tools::channel_of(tool).ok_or_else(|| unknown(tool))?);
    let end =
        |id, side, rule| record.object(id).filter(|it| it.can_be(side)).ok_or(Refusal::new(rule));
    end(from, Side::Sender, "only a door or an area can send a trigger, so start on one")?;
    let kind = end(to, Side::Listener, "only an object can hear a trigger")?.kind;
    if channel >= Channel::On && !has_special(kind) {
        let reason =
            format!("this {} has nothing to switch {tool}; use start and stop", noun(kind));
        return Err(Refusal::new(reason));
    }

    let uses = record.id_uses();
    let (sent, heard): (Vec<_>, Vec<_>) = uses.iter().partition(|one| one.side == Side::Sender);
    let (own, others): (Vec<_>, Vec<&IdUse>) = sent.into_iter().partition(|one| one.holder == from);
    let heard_by_it: HashSet<_> =
        heard.iter().filter(|it| it.holder == to).map(|it| &it.id).collect();
    let sent_by_others: HashSet<_> = others.iter().map(|one| &one.id).collect();
    let mut on_channel = own.iter().filter(|one| one.id.0 == channel);
    if on_channel.clone().any(|one| heard_by_it.contains(&one.id)) {
        return Ok(());
    }
    // An id that something else sends too would connect that as well.
    let id =
        on_channel.find(|one| !sent_by_others.contains(&one.id)).map(|one| one.text.raw.into());
    let id = id.unwrap_or_else(|| {
        // A new area has an id that nothing hears, only so that it is no gate.
        if let [only] = own[..]
            && from.slot == Slot::Areas
            && heard.iter().all(|one| one.id != only.id)
        {
            remove_id(draft, only);
        }
        let id = unused_ids(record).next().unwrap_or_default();
        edit_ids(draft, from, Side::Sender, channel, |ids| ids.push(id.clone()));
        id
    });
    edit_ids(draft, to, Side::Listener, channel, |ids| ids.push(id));
    // To start what is always active would do nothing.
    if channel == Channel::Start && !heard_by_it.iter().any(|(other, _)| *other <= Channel::Stop) {
        draft.set(to, Group::Listener, 0, "1");
    }
    Ok(())
}

/// Changes one list of ids, and gives whether it is then empty.
fn edit_ids(
    draft: &mut Draft,
    holder: EntryId,
    side: Side,
    channel: Channel,
    change: impl FnOnce(&mut Vec<String>),
) -> bool {
    let mut ids = Vec::from_iter(draft.entry(holder).ids(side, channel).map(|id| id.raw.into()));
    change(&mut ids);
    let (group, index) = side.list(channel);
    draft.set(holder, group, index, &ids.join("."));
    ids.is_empty()
}

fn remove_id(draft: &mut Draft, one: &IdUse) -> bool {
    edit_ids(draft, one.holder, one.side, one.id.0, |ids| ids.retain(|id| id != one.text.raw))
}

/// Removes things, the trigger ids that led only to them or from them, and the mods of only them.
pub(super) fn remove(draft: &mut Draft, is_gone: &dyn Fn(EntryId) -> bool) {
    let uses = draft.record.id_uses();
    let (gone, left): (Vec<_>, Vec<_>) = uses.iter().partition(|one| is_gone(one.holder));
    let [gone_ends, left_ends] =
        [&gone, &left].map(|uses| HashSet::<_>::from_iter(uses.iter().map(|it| (it.side, &it.id))));
    for one in &left {
        let other_end =
            (if one.side == Side::Sender { Side::Listener } else { Side::Sender }, &one.id);
        if gone_ends.contains(&other_end) && !left_ends.contains(&other_end) {
            if remove_id(draft, one) && (one.side, one.id.0) == (Side::Listener, Channel::Start) {
                draft.set(one.holder, Group::Listener, 0, "");
            } else if draft.object(one.holder).is_some_and(|area| area.kind == Kind::Gate) {
                draft.replace(one.holder, String::new());
            }
        }
    }
    let record = draft.record;
    for (id, _) in record.entries(Slot::Objects).chain(record.entries(Slot::Areas)) {
        if is_gone(id) {
            draft.replace(id, String::new());
        }
    }
    remove_unreached(draft);
}

/// Removes the mods and gates of each kind that the level had, and the draft no longer has.
fn remove_unreached(draft: &mut Draft) {
    let mut lost = draft.record.mod_numbers();
    // The player mods belong to the level, and wait for its next ninja.
    lost.remove(&NINJA_NUMBER);
    for object in draft.entries(Slot::Objects).filter_map(|(_, text)| Slot::Objects.object(text)) {
        numbers_of(object.owner()).for_each(|number| _ = lost.remove(&number));
    }
    let mods = draft.entries(Slot::ObjectMods).map(|(id, text)| (id, text.until(',')));
    let gates = draft.entries(Slot::Areas).filter_map(|(id, _)| {
        Some((id, draft.object(id).filter(|area| area.kind == Kind::Gate)?.group(Group::Code)))
    });
    let is_lost = |number: &str| grammar::mod_number(number).is_some_and(|it| lost.contains(&it));
    for id in Vec::from_iter(mods.chain(gates).filter(|it| is_lost(&it.1)).map(|(id, _)| id)) {
        draft.replace(id, String::new());
    }
}

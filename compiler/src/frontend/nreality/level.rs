//! One record's eight slots, lowered to a level.

use mapc_spec::{Event, Property, Rules, limits};

use super::grammar::{self, entries, is_given, parts, trim, unwrap_lines};
use super::images::Assets;
use super::mods::{Census, Mods};
use super::records::{Record, unpadded};
use super::remarks::{Quoted, Remarks};
use super::slots::{self, Slot};
use super::{areas, fixes, groups, lints, objects, paths, placement, tiles};
use crate::ir::{Level, Trigger};

pub(super) fn lower<'a>(
    record: &Record<'a>,
    assets: &mut Assets,
    remarks: &mut Remarks<'a>,
) -> Level {
    remarks.data = record.data;
    let [
        tiles,
        objects,
        background,
        foreground,
        category,
        object_mods,
        player_mods,
        areas,
        surplus,
    ] = parts(record.data, '|');
    let mut level = Level::new(Rules::Platform, remarks.span(record.data));
    (level.name, level.author) = (unpadded(record.name).into(), unpadded(record.author).into());
    level.paints = tiles::paints(tiles, remarks);
    if add_objects(objects, &mut level, remarks).is_none() {
        return level;
    }

    for (bars, property, address) in
        [(1, Property::Background, background), (2, Property::Foreground, foreground)]
    {
        if is_given(address) && !slots::holds_mods(address, bars, remarks) {
            level.set(property, assets.picture(address, remarks));
        }
    }
    if is_given(category) && !slots::holds_mods(category, 3, remarks) {
        level.set(Property::Category, &*unwrap_lines(trim(category)));
    } else if !record.category.is_empty() {
        level.set(Property::Category, &*unpadded(record.category));
    }

    let mut mods = Mods::default();
    if [object_mods, player_mods, areas].into_iter().any(is_given) {
        let census = Census::of(&level.entities);
        mods = Mods::read(object_mods, player_mods, &census, assets, remarks);
        level.settings.extend(mods.settings());
        areas::add(player_mods, areas, &mut level, &census, remarks);
    }
    if surplus.split('|').any(is_given) {
        let says = format_args!("a level has eight slots, so {} is ignored", Quoted(surplus));
        let last = Slot::Areas as usize;
        remarks
            .warn("surplus-text", surplus, says)
            .hint(format_args!("the last slot, the areas, stands {last} bars after the objects"));
    }
    lints::check(&level.entities, objects, &mods, remarks);
    level
}

fn add_objects(list: &str, level: &mut Level, remarks: &mut Remarks) -> Option<()> {
    for object in entries(list, '!').map(grammar::object) {
        if let Some(edit) = fixes::missing_bang(&object) {
            let says =
                "a `!` is missing before this object, so it is read as part of the one before";
            remarks.warn("missing-separator", edit.old, says).fix_each(|| Some(edit));
        }
        let Some(mut entity) = objects::entity(&object, remarks) else { continue };
        let sends = groups::apply(&object, &mut entity, remarks);
        paths::apply(&object, &mut entity, remarks);
        if placement::check(&object, &entity, remarks).is_none() {
            continue;
        }
        if !sends.is_empty() {
            let entity = level.entities.len();
            level.triggers.push(Trigger { entity, event: Event::Fire, effects: Vec::new(), sends });
        }
        level.entities.push(entity);
        remarks.within(limits::ENTITIES, level.entities.len(), object.text)?;
    }
    Some(())
}

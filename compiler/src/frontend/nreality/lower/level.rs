//! One record's head and eight slots, lowered to a level.

use mapc_spec::{Property, Rules, limits};

use super::mods::Mods;
use super::remarks::Remarks;
use super::{areas, fixes, groups, images, lints, objects, paths, placement, slots, tiles};
use crate::assets::AssetFolder;
use crate::frontend::nreality::syntax::{Entry, Record, Slot, is_given, unpadded, unwrap_lines};
use crate::ir::Level;

pub(super) fn lower(record: &Record, assets: &AssetFolder, remarks: &mut Remarks) -> Level {
    check_form(record, remarks);
    let mut level = Level::new(Rules::Platform, record.data.into());
    let [name, author, category] = record.title.map(|field| unpadded(field.raw));
    (level.name, level.author) = (name.into(), author.into());
    level.paints = tiles::paints(record.slot(Slot::Tiles), remarks);
    if add_objects(record, &mut level, remarks).is_none() {
        return level;
    }

    let images =
        [(Slot::Background, Property::Background), (Slot::Foreground, Property::Foreground)];
    for (slot, property) in images {
        if let Some(address) = slots::free_text(record, slot, remarks) {
            level.set(property, images::picture(address, assets, remarks));
        }
    }
    if let Some(text) = slots::free_text(record, Slot::Category, remarks) {
        level.set(Property::Category, &*unwrap_lines(&text.trim()));
    } else if !category.is_empty() {
        level.set(Property::Category, &*category);
    }

    let has_mods = record.data.split('|').skip(Slot::ObjectMods as usize).any(|it| is_given(&it));
    let mut mods = Mods::new(if has_mods { &level.entities } else { &[] });
    if has_mods {
        mods.read(record, assets, remarks);
        level.settings.extend(mods.settings());
        areas::add(record, &mut level, &mods, remarks);
        slots::check_surplus(record, remarks);
    }
    lints::check(&level.entities, record.slot(Slot::Objects), &mods, remarks);
    level
}

/// Says what had to be guessed or undone to read the record.
fn check_form(record: &Record, remarks: &mut Remarks) {
    if let Some(escape) = record.escape {
        let (code, place) = match escape.starts_with('&') {
            true => ("html-escapes", "a web page"),
            false => ("markdown-escapes", "Markdown"),
        };
        let says = format_args!("this level is escaped as in {place}, so the escapes are undone");
        let hint = "N itself needs the plain text, which `mapc decompile` writes";
        let download = "N itself needs the plain text: download the source for the original game";
        remarks.note(code, escape, says).hints(hint, download);
    }
    if let Some(head) = record.odd_head() {
        let [name, author, _] = record.title;
        let says = format_args!(
            "this record is not `$name#author#type#data#`; its name is taken to be {name}, and its author {author}"
        );
        let hint = "N itself misreads a name that has a `$` or a `#`";
        remarks.warn("record-fields", head, says).hint(hint);
    }
}

/// `None` if there are too many.
fn add_objects(record: &Record, level: &mut Level, remarks: &mut Remarks) -> Option<()> {
    for entry in record.entries(Slot::Objects).map(|(_, text)| Entry::parse(text)) {
        if let Some(edit) = fixes::missing_bang(&entry) {
            let says =
                "a `!` is missing before this object, so it is read as part of the one before";
            remarks.warn("missing-separator", edit.old.clone(), says).fix_each(|| Some(edit));
        }
        let Some((object, mut entity)) = objects::lower(entry, remarks) else { continue };
        let sends = groups::apply(&object, &mut entity, remarks);
        paths::apply(&object, &mut entity, remarks);
        if placement::check(&object, &entity, remarks).is_some() {
            level.add(entity, sends);
            remarks.within(limits::ENTITIES, level.entities.len(), entry.text)?;
        }
    }
    Some(())
}

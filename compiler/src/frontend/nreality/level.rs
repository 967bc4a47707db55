//! One record's slots, lowered to a level.

use mapc_spec::{Kind, Property, Rules, limits};

use super::grammar::{self, entries, parts};
use super::records::Record;
use super::remarks::Remarks;
use super::{objects, tiles};
use crate::ir::Level;

pub(super) fn lower(record: &Record, remarks: &mut Remarks) -> Level {
    let [tiles, list, _] = parts(record.data, '|');
    let mut level = Level::new(Rules::Platform, remarks.span(record.data));
    (level.name, level.author) = (record.name.into(), record.author.into());
    if !record.category.is_empty() {
        level.set(Property::Category, record.category);
    }
    level.paints = tiles::paints(tiles, remarks);
    for text in entries(list, '!') {
        level.entities.extend(objects::entity(&grammar::object(text), remarks));
        if remarks.within(limits::ENTITIES, level.entities.len(), text).is_none() {
            break;
        }
    }
    for (kind, code) in [(Kind::Ninja, "no-ninja"), (Kind::Exit, "no-exit")] {
        if !level.entities.iter().any(|entity| entity.kind == kind) {
            remarks.warn(code, list, format_args!("there is no {}", kind.name()));
        }
    }
    level
}

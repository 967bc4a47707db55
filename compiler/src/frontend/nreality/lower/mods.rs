//! The object mods and the player mods: values for whole kinds.

use std::cell::LazyCell;
use std::collections::{BTreeMap, BTreeSet};

use mapc_spec::dungeon::closest;
use mapc_spec::{Kind, Owner, Property, Value};

use super::remarks::{Edit, Remarks};
use super::values::Field;
use super::{fixes, images, slots};
use crate::assets::AssetFolder;
use crate::frontend::nreality::glossary::{self, code_of};
use crate::frontend::nreality::syntax::{Mod, Record, Text, grammar, is_given, squeeze};
use crate::frontend::nreality::vocabulary::{
    self, NINJA_NUMBER, by_name, field_name, inert_names, is_ghost, is_moddable, moddable_by_name,
    names, noun, number_of, own_fields, owners,
};
use crate::ir::{Entity, Setting};

/// A level's mods, and the objects that they can reach.
pub(super) struct Mods<'a> {
    /// The kinds and classes that the level has.
    pub(super) present: BTreeSet<Owner>,
    /// The values that won, by mod number, each with the entry that gave it.
    values: BTreeMap<(u32, Property), (Value, Text<'a>)>,
}

impl<'a> Mods<'a> {
    pub(super) fn new(entities: &[Entity]) -> Mods<'a> {
        let owners = entities.iter().flat_map(|entity| [entity.owner(), entity.kind.into()]);
        Mods { present: owners.collect(), values: BTreeMap::new() }
    }

    /// The mod number in `field`, if it is anything's. Warns if it reaches nothing in this level.
    pub(super) fn number(&self, field: Text, what: &str, remarks: &mut Remarks) -> Option<u32> {
        let number = grammar::mod_number(&field);
        let owners = number.map(owners).unwrap_or_default();
        if owners.iter().any(|owner| self.present.contains(owner)) {
            return number;
        }
        let Some(owner) = owners.first().filter(|owner| owner.kind != Kind::EyeDrone) else {
            let says = format_args!(
                "nothing in this level has the mod number {field}, so this {what} is ignored"
            );
            remarks.warn("unknown-mod-number", field, says).hint(match number {
                Some(9) => "drones go by their type: 0 is zap, 1 laser and 2 chaingun",
                _ => "the numbers are 0 to 8, 10 to 16, 101 to 103, 121, 122, 131, 132, 141, 201, and an eye drone's type above 16",
            });
            return None;
        };
        let noun_of_number = noun(owner.kind);
        let says = format_args!(
            "the mod number {field} is the {noun_of_number}'s, and this level has none, so this {what} does nothing"
        );
        let with_code = || self.present.iter().filter(|owner| code_of(owner.kind) == number);
        let mut meant = with_code().filter_map(|&owner| Some((owner.kind, number_of(owner)?)));
        let first = meant.next();
        let only = first.filter(|first| meant.all(|other| other.1 == first.1));
        let remark = remarks.warn("absent-kind", field, says);
        remark.fix_each(|| Some(Edit::respell(field, &only?.1.to_string()))).hint_if(|| {
            let (kind, meant) = first?;
            Some(format!("{} is the {}'s code; its mod number is {meant}", number?, noun(kind)))
        });
        number
    }

    pub(super) fn read(
        &mut self,
        record: &Record<'a>,
        assets: &AssetFolder,
        remarks: &mut Remarks,
    ) {
        for (id, entry) in record.mods() {
            let opens_with_number = grammar::number(&entry.number.unwrap_or(entry.name)).is_some();
            if !is_given(&entry.value) || opens_with_number != entry.number.is_some() {
                slots::refuse(record, entry.text, id.slot, remarks);
                continue;
            }
            let number =
                entry.number.map_or(Some(NINJA_NUMBER), |it| self.number(it, "mod", remarks));
            if let Some(number) = number
                && let Some(property) = self.property(number, entry.name, remarks)
                && let Some(earlier) = self.set((number, property), &entry, assets, remarks)
            {
                let name = property.name();
                let says = format_args!(
                    "`{name}` is set again for the same kind, and the later value wins"
                );
                let fix = || Some(fixes::without_entry(earlier, record.data));
                let hint = format_args!("{earlier} has no effect");
                remarks.warn("repeated-property", entry.text, says).fix(fix).hint(hint);
            }
        }
    }

    /// Takes an entry's value, and gives the earlier entry whose place that takes.
    fn set(
        &mut self,
        key: (u32, Property),
        entry: &Mod<'a>,
        assets: &AssetFolder,
        remarks: &mut Remarks,
    ) -> Option<Text<'a>> {
        let (&Mod { text, value, .. }, (number, property)) = (entry, key);
        let field = Field::named(property.name(), value);
        if let Some(edit) = fixes::missing_semicolon(glossary::notation(property), value) {
            let says =
                format_args!("a `;` is missing after the value of {field}, so {text} is ignored");
            let hint = "join entries with `;`";
            remarks.warn("bad-value", value, says).fix_each(|| Some(edit)).hint(hint);
            return None;
        }
        let value = if property == Property::Icon {
            let [x, y, address] = value.parts('^');
            let offset = grammar::number(&x).zip(grammar::number(&y));
            let Some((x, y)) = offset.filter(|_| is_given(&address)) else {
                let hint =
                    "write the offset of its top left corner, then its address: `-8^-8^skull.png`";
                return field.refuse("bad-icon", "of the form `x^y^address`", hint, remarks);
            };
            for (property, offset) in [(Property::IconX, x), (Property::IconY, y)] {
                self.values
                    .insert((number, property), (field.finite(offset, remarks)?.into(), text));
            }
            images::picture(address, assets, remarks)
        } else {
            field.value(property, remarks)?
        };
        Some(self.values.insert(key, (value, text))?.1)
    }

    /// The number that a mod gives, and its entry.
    pub(super) fn get(&self, number: u32, property: Property) -> Option<(f64, Text<'a>)> {
        let (value, entry) = self.values.get(&(number, property))?;
        Some((value.number()?, *entry))
    }

    /// The same for what `owner` inherits.
    pub(super) fn inherited(&self, owner: Owner, property: Property) -> Option<(f64, Text<'a>)> {
        vocabulary::numbers_of(owner).find_map(|number| self.get(number, property))
    }

    pub(super) fn settings(&self) -> impl Iterator<Item = Setting> {
        self.values.iter().flat_map(|(&(number, property), (value, _))| {
            let owners = owners(number).into_iter().filter(move |owner| owner.kind.has(property));
            owners.map(move |owner| Setting { owner, property, value: value.clone() })
        })
    }

    /// The property that `written` names under a mod number, if it can have any effect there.
    fn property(&self, number: u32, written: Text, remarks: &mut Remarks) -> Option<Property> {
        let (name, owners) = (squeeze(&written), owners(number));
        let kind = owners.first()?.kind;
        if inert_names(kind).iter().any(|inert| inert.eq_ignore_ascii_case(&name)) {
            let says =
                format_args!("{written} changes nothing, as N overwrites it or never reads it");
            remarks.note("inert-property", written, says);
            return None;
        }
        let mut readers =
            owners.iter().filter_map(|&owner| Some((owner, moddable_by_name(owner.kind, &name)?)));
        if let Some((reader, property)) = readers.clone().next() {
            let is_present = |owner: &Owner| self.present.contains(owner);
            if owners.iter().any(is_present) && !readers.any(|(owner, _)| is_present(&owner)) {
                let noun = noun(reader.kind);
                let says = format_args!("only the {noun} reads {written}, and this level has none");
                remarks.warn("unread-property", written, says).hint_if(|| {
                    (reader.kind == Kind::RotatingLaser)
                        .then(|| "a laser rotates if its fourth value, `special`, is 1".into())
                });
            }
            return Some(property);
        }
        let is_variant = |&&other: &&Kind| match kind {
            Kind::RotatingLaser => other == Kind::LaserDrone,
            _ => is_ghost(kind) && is_ghost(other),
        };
        let is_unread = Kind::ALL
            .iter()
            .filter(is_variant)
            .any(|&it| moddable_by_name(it, &name).is_some())
            || matches!(by_name(kind, &name), Some(it @ (Property::Alpha | Property::ChaseSpeed)) if kind.has(it));
        let (code, verb) = match is_unread {
            true => ("unread-property", "never reads"),
            false => ("unknown-property", "has no mod"),
        };
        let says = format_args!("the {} {verb} {written}, so it is ignored", noun(kind));
        let advice = LazyCell::new(|| suggest(&owners, &name));
        let remark = remarks.warn(code, written, says);
        remark.fix(|| Some(Edit::respell(written, advice.1?))).hint_if(|| Some(advice.0.clone()));
        None
    }
}

/// Advice on a name that sets nothing for these owners, and the name that it is a slip for, if any.
fn suggest(owners: &[Owner], name: &str) -> (String, Option<&'static str>) {
    let kinds = || owners.iter().map(|owner| owner.kind);
    let mut own_only = kinds().flat_map(|kind| own_fields(kind).iter().enumerate());
    if let Some((index, _)) = own_only.find(|own| field_name(*own.1).eq_ignore_ascii_case(name)) {
        let place = index + 1;
        return (format!("it is set on one object at a time, as value {place} after `^`"), None);
    }
    if kinds().any(is_ghost) && name.eq_ignore_ascii_case(Property::Alpha.name()) {
        return ("a ghost of type 102 fades to its `minAlpha`".into(), None);
    }
    let holder = |number| {
        let owner = vocabulary::owners(number)
            .into_iter()
            .find(|owner| owner.class == 0 && moddable_by_name(owner.kind, name).is_some())?;
        Some(format!("{number} ({})", noun(owner.kind)))
    };
    let holders: Vec<String> = vocabulary::numbers().filter_map(holder).collect();
    let moddable = |kind| names(kind).filter(move |&(_, property)| is_moddable(kind, property));
    let valid: BTreeSet<&str> = kinds().flat_map(moddable).map(|(name, _)| name).collect();
    let own: Vec<&str> = valid.iter().copied().filter(|name| !name.starts_with('_')).collect();
    if (1..=5).contains(&holders.len()) {
        (format!("it is a mod of number {}", holders.join(", ")), None)
    } else if let Some(nearest) =
        closest(name, valid.iter().copied()).filter(|_| holders.is_empty())
    {
        (format!("did you mean `{nearest}`?"), Some(nearest))
    } else {
        (format!("besides the display properties, it has `{}`", own.join("`, `")), None)
    }
}

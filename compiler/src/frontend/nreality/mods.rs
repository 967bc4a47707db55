//! The object mods and the player mods: values for whole kinds.

use std::cell::LazyCell;
use std::collections::{BTreeMap, BTreeSet};

use mapc_spec::dungeon::closest;
use mapc_spec::{Kind, Owner, Property, Value};

use super::fixes::{self, Edit};
use super::grammar::{self, entries, is_given, parts, squeeze};
use super::images::Assets;
use super::remarks::{Quoted, Remarks};
use super::slots::Slot;
use super::values::Field;
use super::vocabulary::{
    self, NINJA_NUMBER, code_of, field_name, inert_names, is_ghost, is_moddable, moddable_by_name,
    names, noun, number_of, own_fields, owners, whole_below,
};
use crate::ir::{Entity, Setting};

/// The kinds and classes that a level has.
pub(super) struct Census(BTreeSet<Owner>);

impl Census {
    pub(super) fn of(entities: &[Entity]) -> Census {
        Census(entities.iter().flat_map(|entity| [entity.owner(), entity.kind.into()]).collect())
    }

    /// The mod number in `field`, if it is anything's. Warns if it reaches nothing in this level.
    pub(super) fn number(&self, field: &str, what: &str, remarks: &mut Remarks) -> Option<u32> {
        let number = grammar::number(field).and_then(|number| whole_below(number, u32::MAX));
        let owners = number.map(owners).unwrap_or_default();
        if owners.iter().any(|owner| self.0.contains(owner)) {
            return number;
        }
        let Some(owner) = owners.first().filter(|owner| owner.kind != Kind::EyeDrone) else {
            let says = format_args!(
                "nothing in this level has the mod number {}, so this {what} is ignored",
                Quoted(field)
            );
            remarks.warn("unknown-mod-number", field, says).hint(match number {
                Some(9) => "drones go by their type: 0 is zap, 1 laser and 2 chaingun",
                _ => "the numbers are 0 to 8, 10 to 16, 101 to 103, 121, 122, 131, 132, 141, 201, and an eye drone's type above 16",
            });
            return None;
        };
        let noun_of_number = noun(owner.kind);
        let says = format_args!(
            "the mod number {} is the {noun_of_number}'s, and this level has none, so this {what} does nothing",
            Quoted(field)
        );
        let with_code = || self.0.iter().filter(|owner| code_of(owner.kind) == number);
        let mut meant = with_code().filter_map(|&owner| Some((owner.kind, number_of(owner)?)));
        let first = meant.next();
        let only = first.filter(|first| meant.all(|other| other.1 == first.1));
        let remark = remarks.warn("absent-kind", field, says);
        remark.fix_each(|| Some(Edit::respell(field, only?.1.to_string()))).hint_if(|| {
            let (kind, meant) = first?;
            Some(format!("{} is the {}'s code; its mod number is {meant}", number?, noun(kind)))
        });
        number
    }
}

/// The values that won, by mod number, each with the entry that gave it.
#[derive(Default)]
pub(super) struct Mods<'a>(BTreeMap<(u32, Property), (Value, &'a str)>);

impl<'a> Mods<'a> {
    /// Areas among the player mods are left for whoever reads the areas.
    pub(super) fn read(
        object_mods: &'a str,
        player_mods: &'a str,
        census: &Census,
        assets: &mut Assets,
        remarks: &mut Remarks,
    ) -> Mods<'a> {
        let mut reader = Reader { mods: Mods::default(), census, assets, remarks };
        for entry in entries(object_mods, ';') {
            let [number, name, value] = parts(entry, ',');
            if !is_given(value) || grammar::number(number).is_none() {
                Slot::ObjectMods.refuse(entry, reader.remarks);
            } else if let Some(number) = census.number(number, "mod", reader.remarks) {
                reader.entry(entry, number, name, value);
            }
        }
        for entry in entries(player_mods, ';').filter(|entry| Slot::of(entry) != Some(Slot::Areas))
        {
            let [name, value] = parts(entry, ',');
            if !is_given(value) || grammar::number(name).is_some() {
                Slot::PlayerMods.refuse(entry, reader.remarks);
            } else {
                reader.entry(entry, NINJA_NUMBER, name, value);
            }
        }
        reader.mods
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The number that a mod gives, and its entry.
    pub(super) fn get(&self, number: u32, property: Property) -> Option<(f64, &'a str)> {
        let (value, entry) = self.0.get(&(number, property))?;
        Some((value.number()?, entry))
    }

    /// The same for what `owner` inherits.
    pub(super) fn inherited(&self, owner: Owner, property: Property) -> Option<(f64, &'a str)> {
        [owner, owner.kind.into()]
            .into_iter()
            .find_map(|owner| self.get(number_of(owner)?, property))
    }

    pub(super) fn settings(&self) -> impl Iterator<Item = Setting> {
        self.0.iter().flat_map(|(&(number, property), (value, _))| {
            let owners = owners(number).into_iter().filter(move |owner| owner.kind.has(property));
            owners.map(move |owner| Setting { owner, property, value: value.clone() })
        })
    }
}

struct Reader<'r, 'a, 'f, 'd> {
    mods: Mods<'a>,
    census: &'r Census,
    assets: &'r mut Assets<'d>,
    remarks: &'r mut Remarks<'f>,
}

impl<'a> Reader<'_, 'a, '_, '_> {
    fn entry(&mut self, entry: &'a str, number: u32, name: &str, value: &str) -> Option<()> {
        let property = self.property(number, name)?;
        let field = Field::named(property.name(), value);
        if let Some(edit) = fixes::missing_semicolon(property, value) {
            let says = format_args!(
                "a `;` is missing after the value of {field}, so {} is ignored",
                Quoted(entry)
            );
            self.remarks
                .warn("bad-value", value, says)
                .fix_each(|| Some(edit))
                .hint("join entries with `;`");
            return None;
        }
        let value = if property == Property::Icon {
            let [x, y, address] = parts(value, '^');
            let (Some(x), Some(y), true) =
                (grammar::number(x), grammar::number(y), is_given(address))
            else {
                let hint =
                    "write the offset of its top left corner, then its address: `-8^-8^skull.png`";
                return field.refuse("bad-icon", "of the form `x^y^address`", hint, self.remarks);
            };
            for (property, offset) in [(Property::IconX, x), (Property::IconY, y)] {
                self.mods.0.insert(
                    (number, property),
                    (field.finite(offset, self.remarks)?.into(), entry),
                );
            }
            self.assets.picture(address, self.remarks)
        } else {
            field.value(property, self.remarks)?
        };
        let (_, earlier) = self.mods.0.insert((number, property), (value, entry))?;
        let file = self.remarks.file;
        let says = format_args!("{field} is set again for the same kind, and the later value wins");
        self.remarks
            .warn("repeated-property", entry, says)
            .fix(|| Some(fixes::without_entry(earlier, file)))
            .hint(format_args!("{} has no effect", Quoted(earlier)));
        Some(())
    }

    /// The property that `written` names under a mod number, if it can have any effect there.
    fn property(&mut self, number: u32, written: &str) -> Option<Property> {
        let (name, owners) = (squeeze(written), owners(number));
        let (kind, quoted) = (owners.first()?.kind, Quoted(written));
        if inert_names(kind).iter().any(|inert| inert.eq_ignore_ascii_case(&name)) {
            let says =
                format_args!("{quoted} changes nothing, as N overwrites it or never reads it");
            self.remarks.note("inert-property", written, says);
            return None;
        }
        let mut readers =
            owners.iter().filter_map(|&owner| Some((owner, moddable_by_name(owner.kind, &name)?)));
        if let Some((reader, property)) = readers.clone().next() {
            let is_present = |owner: &Owner| self.census.0.contains(owner);
            if owners.iter().any(is_present) && !readers.any(|(owner, _)| is_present(&owner)) {
                let says = format_args!(
                    "only the {} reads {quoted}, and this level has none",
                    noun(reader.kind)
                );
                self.remarks.warn("unread-property", written, says).hint_if(|| {
                    (reader.kind == Kind::RotatingLaser)
                        .then(|| "a laser rotates if its fourth value, `special`, is 1".into())
                });
            }
            return Some(property);
        }
        let is_variant = |other: &Kind| {
            (is_ghost(kind) && is_ghost(*other))
                || (kind == Kind::RotatingLaser && *other == Kind::LaserDrone)
        };
        let is_unread = Kind::ALL
            .iter()
            .filter(|other| is_variant(other))
            .any(|&other| moddable_by_name(other, &name).is_some())
            || names(kind).any(|(own, property)| {
                own.eq_ignore_ascii_case(&name)
                    && matches!(property, Property::Alpha | Property::ChaseSpeed)
                    && kind.has(property)
            });
        let (code, verb) = if is_unread {
            ("unread-property", "never reads")
        } else {
            ("unknown-property", "has no mod")
        };
        let says = format_args!("the {} {verb} {quoted}, so it is ignored", noun(kind));
        let advice = LazyCell::new(|| suggest(&owners, &name));
        let remark = self.remarks.warn(code, written, says);
        remark.fix(|| Some(Edit::respell(written, advice.1?))).hint_if(|| Some(advice.0.clone()));
        None
    }
}

/// Advice on a name that sets nothing for these owners, and the name that it is a slip for, if any.
fn suggest(owners: &[Owner], name: &str) -> (String, Option<&'static str>) {
    let kinds = || owners.iter().map(|owner| owner.kind);
    let mut own_only = kinds().flat_map(|kind| own_fields(kind).iter().enumerate());
    if let Some((index, _)) =
        own_only.find(|&(_, &property)| field_name(property).eq_ignore_ascii_case(name))
    {
        return (
            format!("it is set on one object at a time, as value {} after `^`", index + 1),
            None,
        );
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

//! An object's own group and its listener group.

use mapc_spec::{Kind, Property};

use super::glossary;
use super::grammar::{self, Group, Object, is_given, squeeze};
use super::remarks::{Quoted, Remarks};
use super::values::{Field, check_surplus, signals};
use super::vocabulary::{LETTERS, field_name, has_special, is_door, noun, own_fields};
use crate::ir::{Channel, Entity, Signal};

/// The fields of a listener group. Without the first, they are those of what a door or area sends.
pub(super) const LISTENER_FIELDS: [&str; 5] = glossary::names(&glossary::LISTENER);

/// Applies both groups to `entity`, and gives what it sends.
pub(super) fn apply(object: &Object, entity: &mut Entity, remarks: &mut Remarks) -> Vec<Signal> {
    if object.listener.has_values() {
        listen(&object.listener, entity, remarks);
    }
    if object.surplus.split(['^', ',']).any(is_given) {
        let says = format_args!(
            "an object has no group after its path, so {} is ignored",
            Quoted(object.surplus)
        );
        remarks.warn("surplus-text", object.surplus, says).hint("the groups are `code^base^own^listener^path`: after an own group, a listener takes one `^` and a path two");
    }
    if is_door(entity.kind) {
        check_surplus(&object.own, "a door's own group", &LISTENER_FIELDS[1..], remarks);
        return signals(&object.own, 0, remarks);
    }
    if object.own.has_values() {
        set_own(&object.own, entity, remarks);
    }
    Vec::new()
}

fn set_own(own: &Group, entity: &mut Entity, remarks: &mut Remarks) {
    let (properties, noun) = (own_fields(entity.kind), noun(entity.kind));
    if properties.is_empty() {
        let says = format_args!("this {noun} has no own group, so {} is ignored", Quoted(own.text));
        return remarks.warn("no-own-group", own.text, says).hint(meant_by(own, entity.kind));
    }
    let names: Vec<&str> = properties.iter().copied().map(field_name).collect();
    for (index, &property) in properties.iter().enumerate() {
        if let Some(value) = Field::of(own, "^", index, names[index]).value(property, remarks) {
            entity.set(property, value);
        }
    }
    check_surplus(own, &format!("this {noun}'s own group"), &names, remarks);
}

/// A guess at what an own group was meant to be, on a kind that has none.
fn meant_by(own: &Group, kind: Kind) -> &'static str {
    let first = squeeze(own.field(0));
    let is_route = first.starts_with(LETTERS)
        || first.contains(':')
        || (own.count() > 1 && grammar::point(&first).is_some());
    if kind == Kind::LaserDrone {
        "for a rotating laser, set the drone's fourth value, `special`, to 1"
    } else if is_route || (first.is_empty() && is_given(own.field(1)) && own.count() > 3) {
        "this looks like a path, which follows `^^^`"
    } else if matches!(&*first, "" | "0" | "1" | "true" | "false") && own.count() > 1 {
        "this looks like a listener, which follows `^^`"
    } else {
        "properties of a whole kind go in the object mods, four bars after the objects"
    }
}

fn listen(listener: &Group, entity: &mut Entity, remarks: &mut Remarks) {
    if Field::of(listener, "^^", 0, LISTENER_FIELDS[0]).flag(remarks) == Some(true) {
        entity.set(Property::Waits, 1.0);
    }
    entity.listens = signals(listener, 1, remarks);
    let special = entity.listens.iter().find(|signal| signal.channel >= Channel::On);
    if let Some(signal) = special.filter(|_| !has_special(entity.kind)) {
        let index = signal.channel as usize + 1;
        let field = Field::of(listener, "^^", index, LISTENER_FIELDS[index]);
        let noun = noun(entity.kind);
        let says = format_args!("{field} does nothing, as this {noun} has no special to switch");
        remarks
            .warn("no-special", field.text, says)
            .hint("start and stop are the second and third values");
    }
    check_surplus(listener, "a listener group", &LISTENER_FIELDS, remarks);
}

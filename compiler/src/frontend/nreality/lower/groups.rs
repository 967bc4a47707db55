//! An object's own group and its listener group.

use mapc_spec::{Kind, Property};

use super::remarks::Remarks;
use super::values::{Field, check_surplus};
use crate::frontend::nreality::syntax::Group::{Listener, Own, Surplus};
use crate::frontend::nreality::syntax::{Object, Side, grammar, is_given, squeeze};
use crate::frontend::nreality::vocabulary::{LETTERS, has_special, noun, own_fields};
use crate::ir::{Channel, Entity, Signal};

/// Applies both groups to `entity`, and gives what it sends.
pub(super) fn apply(object: &Object, entity: &mut Entity, remarks: &mut Remarks) -> Vec<Signal> {
    if object.has_values(Listener) {
        listen(object, entity, remarks);
    }
    let surplus = object.group(Surplus);
    if !surplus.is_empty() && surplus.raw.split(['^', ',']).any(is_given) {
        let says = format_args!("an object has no group after its path, so {surplus} is ignored");
        remarks.warn("surplus-text", surplus, says).hint("the groups are `code^base^own^listener^path`: after an own group, a listener takes one `^` and a path two");
    }
    if object.can_be(Side::Sender) && !object.group(Own).is_empty() {
        check_surplus(object, Own, "a door's own group", remarks);
        return signals(object, Side::Sender, remarks);
    }
    if object.has_values(Own) {
        set_own(object, entity, remarks);
    }
    Vec::new()
}

/// The ids that an object sends, or listens for.
pub(super) fn signals(object: &Object, side: Side, remarks: &mut Remarks) -> Vec<Signal> {
    let on = |channel| object.ids(side, channel).map(move |id| (channel, id));
    let signals = Channel::ALL.into_iter().flat_map(on).map_while(|(channel, id)| {
        remarks.spend(id).map(|()| Signal { channel, id: grammar::id(&id), span: id.span() })
    });
    signals.collect()
}

fn set_own(object: &Object, entity: &mut Entity, remarks: &mut Remarks) {
    let (own, properties, noun) = (object.group(Own), own_fields(object.kind), noun(object.kind));
    if properties.is_empty() {
        let says = format_args!("this {noun} has no own group, so {own} is ignored");
        return remarks.warn("no-own-group", own, says).hint(meant_by(object));
    }
    for (index, &property) in properties.iter().enumerate() {
        if let Some(value) = Field::of(object, Own, index).value(property, remarks) {
            entity.set(property, value);
        }
    }
    check_surplus(object, Own, &format!("this {noun}'s own group"), remarks);
}

/// A guess at what an own group was meant to be, on a kind that has none.
fn meant_by(object: &Object) -> &'static str {
    let (first, count) = (squeeze(object.field(Own, 0).raw), object.count(Own));
    let is_route = first.starts_with(LETTERS)
        || first.contains(':')
        || (count > 1 && grammar::point(&first).is_some());
    if object.kind == Kind::LaserDrone {
        "for a rotating laser, set the drone's fourth value, `special`, to 1"
    } else if is_route || (first.is_empty() && is_given(&object.field(Own, 1)) && count > 3) {
        "this looks like a path, which follows `^^^`"
    } else if matches!(&*first, "" | "0" | "1" | "true" | "false") && count > 1 {
        "this looks like a listener, which follows `^^`"
    } else {
        "properties of a whole kind go in the object mods, four bars after the objects"
    }
}

fn listen(object: &Object, entity: &mut Entity, remarks: &mut Remarks) {
    if Field::of(object, Listener, 0).flag(remarks) == Some(true) {
        entity.set(Property::Waits, 1.0);
    }
    entity.listens = signals(object, Side::Listener, remarks);
    let special = entity.listens.iter().find(|signal| signal.channel >= Channel::On);
    if let Some(signal) = special.filter(|_| !has_special(object.kind)) {
        let (group, index) = Side::Listener.list(signal.channel);
        let (field, noun) = (Field::of(object, group, index), noun(object.kind));
        let says = format_args!("{field} does nothing, as this {noun} has no special to switch");
        let hint = "start and stop are the second and third values";
        remarks.warn("no-special", field.text, says).hint(hint);
    }
    check_surplus(object, Listener, "a listener group", remarks);
}

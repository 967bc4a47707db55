//! The last slot: rectangles that send triggers, or that gate a kind.

use std::collections::HashMap;

use mapc_spec::{Event, Kind, Property, limits};

use super::mods::Mods;
use super::remarks::Remarks;
use super::values::{Field, check_surplus};
use super::{groups, slots};
use crate::frontend::nreality::geometry::MAP;
use crate::frontend::nreality::syntax::{Group, Object, Record, Side, Slot, is_given};
use crate::frontend::nreality::vocabulary::number_of;
use crate::ir::{Channel, Entity, Level, Trigger};

/// Adds the areas that send, in the order of the text, and then the gates.
pub(super) fn add(record: &Record, level: &mut Level, mods: &Mods, remarks: &mut Remarks) {
    let mut gates = Vec::new();
    for (id, area) in record.objects(Slot::PlayerMods).chain(record.objects(Slot::Areas)) {
        if id.slot != Slot::Areas {
            slots::misplaced(record, area.text, id.slot, "but is taken as one", remarks);
        } else if slots::home(area.text) != Some(Slot::Areas) {
            slots::refuse(record, area.text, id.slot, remarks);
            continue;
        }
        let Some(mut entity) = rectangle(&area, remarks) else { continue };
        check_surplus(&area, Group::Own, "what an area sends", remarks);
        let surplus = area.text.at(area.group(Group::Listener).start..area.text.end());
        if is_given(&surplus) {
            let says = format_args!("an area has three parts, so {surplus} is ignored");
            remarks.warn("surplus-text", surplus, says);
        }
        if area.kind == Kind::Area {
            level.add(entity, groups::signals(&area, Side::Sender, remarks));
        } else if let Some(number) = mods.number(area.group(Group::Code), "gate", remarks) {
            entity.set(Property::Class, f64::from(number));
            gates.push((number, entity));
        }
        if remarks.within(limits::ENTITIES, level.entities.len() + gates.len(), area.text).is_none()
        {
            return;
        }
    }
    add_gates(gates, level);
}

fn rectangle(area: &Object, remarks: &mut Remarks) -> Option<Entity> {
    let corners = area.group(Group::Base);
    let Some([[x0, y0], [x1, y1]]) = area.corners() else {
        let says = format_args!("this area's rectangle is {corners}, so the area is ignored");
        let hint = "write two opposite corners in whole pixels, as in `24.24:120.96`";
        remarks.warn("bad-rectangle", corners, says).hint(hint);
        return None;
    };
    let farthest = [x0, y0, x1, y1].map(f64::abs).into_iter().fold(0.0, f64::max);
    Field::named("x0.y0:x1.y1", corners).finite(farthest, remarks)?;
    let (left, top, right, bottom) = (x0.min(x1), y0.min(y1), x0.max(x1), y0.max(y1));
    if right < 0.0 || bottom < 0.0 || left > MAP[0] || top > MAP[1] {
        let says = "this area is wholly outside the playfield, where the ninja does not go";
        let hint = format_args!("the playfield is `0.0:{}.{}`", MAP[0], MAP[1]);
        remarks.warn("area-off-map", corners, says).hint(hint);
    }
    let mut entity = Entity::new(area.kind, left, top, area.text.span());
    entity.set_all([(Property::OtherX, right), (Property::OtherY, bottom)]);
    Some(entity)
}

/// The first gate of each mod number starts and stops that number's objects, for all its gates.
fn add_gates(gates: Vec<(u32, Entity)>, level: &mut Level) {
    let mut gated: HashMap<u32, Vec<u32>> = HashMap::new();
    for (entity, index) in level.entities.iter().zip(0..) {
        if let Some(number) = number_of(entity.owner()) {
            gated.entry(number).or_default().push(index);
        }
    }
    for (number, gate) in gates {
        let Some(objects) = gated.get_mut(&number).map(std::mem::take) else { continue };
        for &object in &objects {
            level.entities[object as usize].set(Property::Waits, 1.0);
        }
        for (event, channel) in [(Event::Fire, Channel::Start), (Event::Release, Channel::Stop)] {
            let effects = objects.iter().map(|&object| channel.op(object)).collect();
            let entity = level.entities.len();
            level.triggers.push(Trigger { entity, event, effects, sends: Vec::new() });
        }
        level.entities.push(gate);
    }
}

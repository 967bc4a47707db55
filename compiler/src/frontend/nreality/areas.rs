//! The last slot: rectangles that send triggers, or that gate a kind.

use std::collections::HashMap;

use mapc_spec::{Event, Kind, Property, Rules, limits};

use super::grammar::{self, entries, is_given, parts};
use super::groups::LISTENER_FIELDS;
use super::mods::Census;
use super::remarks::{Quoted, Remarks};
use super::slots::Slot;
use super::values::{Field, check_surplus, signals};
use super::vocabulary::{CELL, number_of};
use crate::ir::{Channel, Entity, Level, Trigger};

/// Adds the areas that send, in the order of the text, and then the gates.
pub(super) fn add(
    player_mods: &str,
    areas: &str,
    level: &mut Level,
    census: &Census,
    remarks: &mut Remarks,
) -> Option<()> {
    let strays = entries(player_mods, ';').filter(|entry| Slot::of(entry) == Some(Slot::Areas));
    let mut gates = Vec::new();
    for (entry, is_stray) in
        strays.map(|entry| (entry, true)).chain(entries(areas, ';').map(|entry| (entry, false)))
    {
        if is_stray {
            Slot::Areas.misplaced(entry, Slot::PlayerMods as usize, "but is taken as one", remarks);
        }
        let Some(mut area) = rectangle(entry, remarks) else { continue };
        let [number, _, lists] = parts(entry, '^');
        let (lists, surplus) = grammar::group_and_rest(lists);
        check_surplus(&lists, "what an area sends", &LISTENER_FIELDS[1..], remarks);
        if is_given(surplus) {
            remarks.warn(
                "surplus-text",
                surplus,
                format_args!("an area has three parts, so {} is ignored", Quoted(surplus)),
            );
        }
        let sends = signals(&lists, 0, remarks);
        if !sends.is_empty() {
            let entity = level.entities.len();
            level.triggers.push(Trigger { entity, event: Event::Fire, effects: Vec::new(), sends });
            level.entities.push(area);
        } else if let Some(number) = census.number(number, "gate", remarks) {
            area.kind = Kind::Gate;
            area.set(Property::Class, f64::from(number));
            gates.push((number, area));
        }
        remarks.within(limits::ENTITIES, level.entities.len() + gates.len(), entry)?;
    }
    if !gates.is_empty() {
        add_gates(gates, level);
    }
    Some(())
}

fn rectangle(entry: &str, remarks: &mut Remarks) -> Option<Entity> {
    if Slot::of(entry) != Some(Slot::Areas) {
        Slot::Areas.refuse(entry, remarks);
        return None;
    }
    let corners = parts::<3>(entry, '^')[1];
    let Some([(x0, y0), (x1, y1)]) = grammar::rectangle(corners) else {
        let says =
            format_args!("this area's rectangle is {}, so the area is ignored", Quoted(corners));
        remarks
            .warn("bad-rectangle", corners, says)
            .hint("write two opposite corners in whole pixels, as in `24.24:120.96`");
        return None;
    };
    let farthest = [x0, y0, x1, y1].map(f64::abs).into_iter().fold(0.0, f64::max);
    Field::named("x0.y0:x1.y1", corners).finite(farthest, remarks)?;
    let (left, top, right, bottom) = (x0.min(x1), y0.min(y1), x0.max(x1), y0.max(y1));
    let canvas = Rules::Platform.canvas();
    let (width, height) = (canvas.width as f64 * CELL, canvas.height as f64 * CELL);
    if right < 0.0 || bottom < 0.0 || left > width || top > height {
        let says = "this area is wholly outside the playfield, where the ninja does not go";
        remarks
            .warn("area-off-map", corners, says)
            .hint(format_args!("the playfield is `0.0:{width}.{height}`"));
    }
    let mut area = Entity::new(Kind::Area, left, top, remarks.span(entry));
    area.set(Property::OtherX, right);
    area.set(Property::OtherY, bottom);
    Some(area)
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
            level.triggers.push(Trigger {
                entity: level.entities.len(),
                event,
                effects,
                sends: Vec::new(),
            });
        }
        level.entities.push(gate);
    }
}

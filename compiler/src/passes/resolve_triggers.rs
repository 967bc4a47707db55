//! Turns signals into instructions that name their listeners, so that no id reaches the machine.

use std::collections::{HashMap, HashSet};

use mapc_spec::{Error, Kind, Op, limits};

use crate::ir::{Channel, Level, Signal};

type Key<'a> = (Channel, &'a str);

fn key(signal: &Signal) -> Key<'_> {
    (signal.channel, &signal.id)
}

/// Leaves the triggers in the order of their entities, each with effects and no signals.
pub(super) fn run(level: &mut Level) -> Result<(), Error> {
    let mut listeners: HashMap<Key, Vec<u32>> = HashMap::new();
    for (index, entity) in level.entities.iter().enumerate() {
        for signal in &entity.listens {
            let hearers = listeners.entry(key(signal)).or_default();
            if hearers.last() != Some(&(index as u32)) {
                hearers.push(index as u32);
            }
        }
    }

    let mut deliveries = 0;
    for trigger in &mut level.triggers {
        let signals = std::mem::take(&mut trigger.sends);
        let mut heard = Vec::new();
        for sent in signals.iter().map(key).collect::<HashSet<_>>() {
            let hearers = listeners.get(&sent).map_or(&[][..], Vec::as_slice);
            deliveries += hearers.len();
            limits::INSTRUCTIONS.check(deliveries)?;
            heard.extend(hearers.iter().map(|&entity| (sent.0, entity)));
        }
        // Each listener hears once. They do so channel by channel, and in the order of the text.
        heard.sort_unstable();
        heard.dedup();
        trigger.effects.extend(heard.into_iter().map(|(channel, entity)| channel.op(entity)));
    }
    level.triggers.retain(|trigger| !trigger.effects.is_empty());
    level.triggers.sort_by_key(|trigger| (trigger.entity, trigger.event));

    drop_silent_areas(level);
    Ok(())
}

/// An area only exists to fire its trigger, so one whose trigger has no effect is dropped.
fn drop_silent_areas(level: &mut Level) {
    if !level.entities.iter().any(|entity| entity.kind == Kind::Area) {
        return;
    }
    let mut is_kept: Vec<bool> =
        level.entities.iter().map(|entity| entity.kind != Kind::Area).collect();
    level.triggers.iter().for_each(|trigger| is_kept[trigger.entity] = true);
    let count_kept =
        |count: &mut u32, &kept: &bool| Some(std::mem::replace(count, *count + u32::from(kept)));
    let new_index: Vec<u32> = is_kept.iter().scan(0, count_kept).collect();
    for trigger in &mut level.triggers {
        trigger.entity = new_index[trigger.entity] as usize;
        for op in &mut trigger.effects {
            if let Op::Start { entity }
            | Op::Stop { entity }
            | Op::On { entity }
            | Op::Off { entity } = op
            {
                *entity = new_index[*entity as usize];
            }
        }
    }
    let mut is_kept = is_kept.into_iter();
    level.entities.retain(|_| is_kept.next() == Some(true));
}

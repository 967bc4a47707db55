//! Turns signals into instructions that name their listeners, so that no id reaches the machine.

use std::collections::{HashMap, HashSet};

use mapc_spec::{Error, Kind, Op, Property, Settings, Value, limits};

use crate::Diagnostic;
use crate::diagnostic::excerpt;
use crate::ir::{Channel, Entity, Level, Signal};
use crate::session::Session;

type Key<'a> = (Channel, &'a str);

fn key(signal: &Signal) -> Key<'_> {
    (signal.channel, &signal.id)
}

/// Leaves the triggers in the order of their entities, each with effects and no signals.
pub(super) fn run(level: &mut Level, session: &mut Session) -> Result<(), Error> {
    let mut listeners: HashMap<Key, Vec<u32>> = HashMap::new();
    for (index, entity) in level.entities.iter().enumerate() {
        for signal in &entity.listens {
            let hearers = listeners.entry(key(signal)).or_default();
            if hearers.last() != Some(&(index as u32)) {
                hearers.push(index as u32);
            }
        }
    }
    let sent: HashSet<Key> =
        level.triggers.iter().flat_map(|trigger| &trigger.sends).map(key).collect();
    // An id is reported at its first place only.
    let mut reported = HashSet::new();
    for signal in level.triggers.iter().flat_map(|trigger| &trigger.sends) {
        if !listeners.contains_key(&key(signal)) && reported.insert(key(signal)) {
            session.report(unheard(signal, |other| listeners.contains_key(&other)));
        }
    }
    for signal in level.entities.iter().flat_map(|entity| &entity.listens) {
        if !sent.contains(&key(signal)) && reported.insert(key(signal)) {
            session.report(unsent(signal, |other| sent.contains(&other)));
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
        // Channel by channel, listeners in the order of the text, and each once.
        heard.sort_unstable();
        heard.dedup();
        trigger.effects.extend(heard.into_iter().map(|(channel, entity)| channel.op(entity)));
    }
    level.triggers.retain(|trigger| !trigger.effects.is_empty());
    level.triggers.sort_by_key(|trigger| (trigger.entity, trigger.event));

    warn_of_endless_waits(level, session);
    drop_silent_areas(level);
    Ok(())
}

fn other_channel(signal: &Signal, has: impl Fn(Key) -> bool) -> Option<&'static str> {
    Channel::ALL.into_iter().find(|&channel| has((channel, &signal.id))).map(Channel::name)
}

fn unheard(signal: &Signal, is_heard: impl Fn(Key) -> bool) -> Diagnostic {
    let (id, channel) = (excerpt(&signal.id), signal.channel.name());
    let hint = match other_channel(signal, is_heard) {
        Some(other) => {
            format!("an object listens for `{id}` under `{other}`; the four channels are separate")
        }
        None => format!(
            "give an object the listener group `^^{}{id}`",
            ",".repeat(signal.channel as usize + 1)
        ),
    };
    let message = format!("nothing hears the {channel} trigger `{id}`, so it is dropped");
    Diagnostic::warning("unheard-trigger", message)
        .label(signal.span.clone(), "sent here")
        .hint(hint)
}

fn unsent(signal: &Signal, is_sent: impl Fn(Key) -> bool) -> Diagnostic {
    let (id, channel) = (excerpt(&signal.id), signal.channel.name());
    let hint = match other_channel(signal, is_sent) {
        Some(other) => format!("`{id}` is sent under `{other}`; the four channels are separate"),
        None => "a door's own group or an area can send it".to_owned(),
    };
    let message = format!("nothing sends the {channel} trigger `{id}`, so it never comes");
    Diagnostic::warning("unsent-trigger", message)
        .label(signal.span.clone(), "listened for here")
        .hint(hint)
}

fn warn_of_endless_waits(level: &Level, session: &mut Session) {
    let effects = level.triggers.iter().flat_map(|trigger| &trigger.effects);
    let started: HashSet<u32> =
        effects.filter(|op| matches!(op, Op::Start { .. })).filter_map(Op::target).collect();
    let mut settings = Settings::default();
    for setting in level.settings.iter().filter(|setting| setting.property == Property::Waits) {
        settings.set(setting.owner, setting.property, setting.value.clone());
    }
    let waits = |entity: &Entity| {
        let inherited = || settings.inherited(entity.owner(), Property::Waits);
        let flag = entity.own(Property::Waits).or_else(inherited);
        flag.and_then(Value::number).is_some_and(|flag| flag != 0.0)
    };
    let entities = level.entities.iter().zip(0..);
    let mut stuck = entities.filter(|(entity, index)| waits(entity) && !started.contains(index));
    let Some((first, _)) = stuck.next() else { return };
    let noun = first.kind.name().replace('-', " ");
    let mut message = format!("this {noun} waits for a trigger, but nothing can start it");
    if let others @ 1.. = stuck.count() {
        message += &format!(" (and {others} more like it)");
    }
    let hint = "`waitForTrigger` is a flag, not an id: `^^1,5` waits for the start trigger 5";
    let warning = Diagnostic::warning("never-started", message);
    session.report(warning.label(first.span.clone(), "it stays inactive").hint(hint));
}

/// An area is nothing but its trigger, so it goes with it.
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

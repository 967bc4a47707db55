//! Warns of triggers that nothing hears or sends, and of objects that wait for ever.

use std::collections::HashSet;

use mapc_spec::{Op, Property, Settings, Value};

use crate::diagnostic::{Diagnostic, Diagnostics, excerpt};
use crate::ir::{Channel, Entity, Level, Signal};

type Key<'a> = (Channel, &'a str);

fn key(signal: &Signal) -> Key<'_> {
    (signal.channel, &signal.id)
}

pub(super) fn run(level: &Level, said: &mut Diagnostics) {
    // What a faulty object would have sent or heard is missing, so these would only mislead.
    if said.has_errors() {
        return;
    }
    let sends = || level.triggers.iter().flat_map(|trigger| &trigger.sends);
    let listens = || level.entities.iter().flat_map(|entity| &entity.listens);
    let sent: HashSet<Key> = sends().map(key).collect();
    let heard: HashSet<Key> = listens().map(key).collect();
    // An id is reported at its first place only.
    let mut reported = HashSet::new();
    for signal in sends().filter(|it| !heard.contains(&key(it)) && reported.insert(key(it))) {
        said.report(unheard(signal, &heard));
    }
    for signal in listens().filter(|it| !sent.contains(&key(it)) && reported.insert(key(it))) {
        said.report(unsent(signal, &sent));
    }
    warn_of_endless_waits(level, &sent, said);
}

/// The hint for an id whose other end is among `ends`, but on another channel.
fn other_channel(signal: &Signal, ends: &HashSet<Key>, does: &str) -> Option<String> {
    let other = Channel::ALL.into_iter().find(|&channel| ends.contains(&(channel, &signal.id)))?;
    Some(format!("{does} under `{}`; the four channels are separate", other.name()))
}

fn unheard(signal: &Signal, heard: &HashSet<Key>) -> Diagnostic {
    let (id, channel) = (excerpt(&signal.id), signal.channel.name());
    let commas = ",".repeat(signal.channel as usize + 1);
    let hint = other_channel(signal, heard, &format!("an object listens for `{id}`"));
    let message = format!("nothing hears the {channel} trigger `{id}`, so it is dropped");
    Diagnostic::warning("unheard-trigger", message)
        .label(signal.span.clone(), "sent here")
        .hint(hint.unwrap_or(format!("give an object the listener group `^^{commas}{id}`")))
}

fn unsent(signal: &Signal, sent: &HashSet<Key>) -> Diagnostic {
    let (id, channel) = (excerpt(&signal.id), signal.channel.name());
    let hint = other_channel(signal, sent, &format!("`{id}` is sent"));
    let message = format!("nothing sends the {channel} trigger `{id}`, so it never comes");
    Diagnostic::warning("unsent-trigger", message)
        .label(signal.span.clone(), "listened for here")
        .hint(hint.unwrap_or("a door's own group or an area can send it".into()))
}

fn warn_of_endless_waits(level: &Level, sent: &HashSet<Key>, said: &mut Diagnostics) {
    let effects = level.triggers.iter().flat_map(|trigger| &trigger.effects);
    let started: HashSet<u32> =
        effects.filter(|op| matches!(op, Op::Start { .. })).filter_map(Op::target).collect();
    let hears_start = |entity: &Entity| {
        entity.listens.iter().any(|it| it.channel == Channel::Start && sent.contains(&key(it)))
    };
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
    let mut stuck = entities.filter(|(entity, index)| {
        waits(entity) && !hears_start(entity) && !started.contains(index)
    });
    let Some((first, _)) = stuck.next() else { return };
    let noun = first.kind.name().replace('-', " ");
    let mut message = format!("this {noun} waits for a trigger, but nothing can start it");
    if let others @ 1.. = stuck.count() {
        message += &format!(" (and {others} more like it)");
    }
    let hint = "`waitForTrigger` is a flag, not an id: `^^1,5` waits for the start trigger 5";
    let warning = Diagnostic::warning("never-started", message);
    said.report(warning.label(first.span.clone(), "it stays inactive").hint(hint));
}

//! Warns of triggers that nothing hears or sends, and of objects that wait for ever.

use std::collections::HashSet;

use mapc_spec::{Op, Property, Settings, Value};

use crate::Diagnostic;
use crate::diagnostic::Diagnostics;
use crate::diagnostic::excerpt;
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
    for signal in sends() {
        if !heard.contains(&key(signal)) && reported.insert(key(signal)) {
            said.report(unheard(signal, |other| heard.contains(&other)));
        }
    }
    for signal in listens() {
        if !sent.contains(&key(signal)) && reported.insert(key(signal)) {
            said.report(unsent(signal, |other| sent.contains(&other)));
        }
    }
    warn_of_endless_waits(level, &sent, said);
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

fn warn_of_endless_waits(level: &Level, sent: &HashSet<Key>, said: &mut Diagnostics) {
    let effects = level.triggers.iter().flat_map(|trigger| &trigger.effects);
    let started: HashSet<u32> =
        effects.filter(|op| matches!(op, Op::Start { .. })).filter_map(Op::target).collect();
    let hears_start = |entity: &Entity| {
        entity
            .listens
            .iter()
            .any(|signal| signal.channel == Channel::Start && sent.contains(&key(signal)))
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

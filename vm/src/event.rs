//! What happened in a tick, for sound, particles, rewards and split times.

use mapc_spec::tile::CaveTile;

/// One thing that happened in a tick. See [`Machine::record_events`](crate::Machine::record_events).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Event {
    /// What happened.
    pub kind: EventKind,
    /// Where: pixels from the left in a platform level, a cave's column, or a room's x.
    pub x: f64,
    /// Where: pixels from the top in a platform level, a cave's row, or a room's y.
    pub y: f64,
    /// In a platform level, the object concerned, as its index in the scene.
    pub entity: Option<usize>,
    /// In a cave, the thing concerned.
    pub tile: Option<CaveTile>,
}

impl Event {
    pub(crate) fn new(kind: EventKind, x: f64, y: f64) -> Event {
        Event { kind, x, y, entity: None, tile: None }
    }
}

/// The sorts of [`Event`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EventKind {
    /// The player reached the exit or the goal.
    Won,
    /// The player was killed.
    Died,
    /// Time ran out.
    TimedOut,
    /// The player entered another cell of a cave, or another room.
    Stepped,
    /// A dungeon's player turned.
    Turned,
    /// A dungeon's player walked into a wall or a locked door, or tried an item that was no use.
    Blocked,
    /// The player dug grass.
    Dug,
    /// The player pushed a boulder or a flintstone to this cell.
    Pushed,
    /// The player took gold, a gem, a key or an item.
    Collected,
    /// The player put an item down.
    Dropped,
    /// The ninja jumped, from the point given.
    Jumped,
    /// The ninja came down on a floor, at the point given.
    Landed,
    /// A pad or a force field threw the ninja.
    Launched,
    /// The ninja set a sleeping bounce block in motion.
    Bounced,
    /// The ninja pressed the switch of an exit, a locked door or a trap door. Each works once.
    SwitchPressed,
    /// The exit opened.
    ExitOpened,
    /// A door opened, or a cave's door let the player in.
    DoorOpened,
    /// A door shut.
    DoorClosed,
    /// A turret, a seeker, a thwump or a guard noticed the ninja.
    Alerted,
    /// An enemy began the wait before its shot.
    Charging,
    /// An enemy fired a shot, a bullet or a rocket, or switched its beam on.
    Fired,
    /// A rocket, a monster or a flintstone blew up, or a sapphire was crushed.
    Exploded,
    /// A falling rock or gem landed, or a thwump reached the end of its attack.
    Thudded,
    /// A tile drone laid a tile.
    TileLaid,
}

impl EventKind {
    /// Its name in lower case, with `_` between words.
    pub fn name(self) -> &'static str {
        match self {
            EventKind::Won => "won",
            EventKind::Died => "died",
            EventKind::TimedOut => "timed_out",
            EventKind::Stepped => "stepped",
            EventKind::Turned => "turned",
            EventKind::Blocked => "blocked",
            EventKind::Dug => "dug",
            EventKind::Pushed => "pushed",
            EventKind::Collected => "collected",
            EventKind::Dropped => "dropped",
            EventKind::Jumped => "jumped",
            EventKind::Landed => "landed",
            EventKind::Launched => "launched",
            EventKind::Bounced => "bounced",
            EventKind::SwitchPressed => "switch_pressed",
            EventKind::ExitOpened => "exit_opened",
            EventKind::DoorOpened => "door_opened",
            EventKind::DoorClosed => "door_closed",
            EventKind::Alerted => "alerted",
            EventKind::Charging => "charging",
            EventKind::Fired => "fired",
            EventKind::Exploded => "exploded",
            EventKind::Thudded => "thudded",
            EventKind::TileLaid => "tile_laid",
        }
    }

    /// How full the log may be once this is in it. A crowd of enemies or a landslide so leaves room
    /// for what the player does, and nothing crowds out the end of the run.
    fn room(self) -> usize {
        use EventKind::*;
        match self {
            Won | Died | TimedOut => EventLog::CAPACITY,
            DoorClosed | Alerted | Charging | Fired | Exploded | Thudded | TileLaid => {
                EventLog::CAPACITY / 2
            }
            _ => EventLog::CAPACITY - 1,
        }
    }
}

/// The events of one tick, or `None` while they are not recorded.
#[derive(Debug, Default)]
pub(crate) struct EventLog(Option<Vec<Event>>);

impl EventLog {
    const CAPACITY: usize = 128;

    pub(crate) fn set_recording(&mut self, is_on: bool) {
        if is_on != self.is_recording() {
            self.0 = is_on.then(|| Vec::with_capacity(EventLog::CAPACITY));
        }
    }

    #[inline]
    pub(crate) fn is_recording(&self) -> bool {
        self.0.is_some()
    }

    #[inline]
    pub(crate) fn events(&self) -> &[Event] {
        self.0.as_deref().unwrap_or_default()
    }

    #[inline]
    pub(crate) fn clear(&mut self) {
        self.0.iter_mut().for_each(Vec::clear);
    }

    /// Works the event out only if it is wanted.
    #[inline]
    pub(crate) fn record(&mut self, event: impl FnOnce() -> Event) {
        #[cold]
        fn push(events: &mut Vec<Event>, event: Event) {
            if events.len() < event.kind.room() {
                events.push(event);
            }
        }
        if let Some(events) = &mut self.0 {
            push(events, event());
        }
    }

    /// What a fork copies of it, counted as in [`Machine::fork_size`](crate::Machine::fork_size).
    pub(crate) fn heap_bytes(&self) -> usize {
        if self.is_recording() { crate::size::bytes::<Event, 40>(EventLog::CAPACITY) } else { 0 }
    }
}

/// A derived clone would drop the spare capacity, and the fork's next tick would allocate.
impl Clone for EventLog {
    fn clone(&self) -> EventLog {
        let mut log = EventLog::default();
        log.clone_from(self);
        log
    }

    #[inline]
    fn clone_from(&mut self, source: &EventLog) {
        if self.is_recording() || source.is_recording() {
            self.set_recording(source.is_recording());
            self.clear();
            self.0.iter_mut().for_each(|events| events.extend_from_slice(source.events()));
        }
    }
}

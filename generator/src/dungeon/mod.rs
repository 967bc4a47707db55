//! Dungeons. A [`Layout`] has the rooms and locks, and a [`Story`] dresses them in a [`Theme`].

mod layout;
mod riddle;
mod story;
#[cfg(test)]
mod tests;
mod theme;
mod write;

use crate::candidate::{Brief, Candidate};
use layout::{Layout, MOST_PITS, MOST_ROOMS};
use story::Story;
use theme::Theme;

const MOST_LOCKS: usize = 7;

/// Whom a quest is about. Their number is prime, so that each meets every quest.
const PEOPLE: [&str; 29] = [
    "Ada", "Bea", "Chidi", "Dara", "Eden", "Farah", "Gita", "Hana", "Indi", "Juno", "Kiki", "Lola",
    "Mina", "Nico", "Olive", "Pia", "Quinn", "Rosa", "Sami", "Tala", "Uma", "Vera", "Wren", "Xia",
    "Yara", "Zuri", "Bo", "Cleo", "Noor",
];

pub(crate) fn candidate(brief: Brief) -> Option<Candidate> {
    let Brief { mut random, difficulty, pressure, serial, .. } = brief;
    let rooms = (3 + pressure as usize / 2).min(MOST_ROOMS);
    let locks = ((pressure as usize + 3) / 5).clamp(1, MOST_LOCKS);
    let pits = ((difficulty - 4).max(0) as usize * 2 / 3).min(MOST_PITS);
    let layout = Layout::new(rooms, locks, pits, &mut random)?;

    // Levels that follow each other differ in their theme, and when that comes back, in their quest.
    let mut theme = Theme::numbered(serial.0);
    theme.quests.retain(|quest| quest.prize.is_none() || difficulty > 2);
    let turn = serial.0 / Theme::COUNT + serial.0 % Theme::COUNT;
    let quest = theme.quests[(turn % theme.quests.len() as u64) as usize];
    let story = Story::new(&layout, theme, quest, difficulty, &mut random);
    let person = PEOPLE[(serial.0 % PEOPLE.len() as u64) as usize];
    let [name, source] =
        [quest.title, &write::text(&layout, &story)].map(|it| it.replace("{name}", person));
    Some(Candidate { name, source })
}

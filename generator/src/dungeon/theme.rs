//! The words of a dungeon. Each file in `themes` is a setting, with an entry on each line and `|`
//! between its fields. Only the texts of a quest may hold commas, since the original splits the rest there.

const FILES: [&str; 8] = [
    include_str!("themes/castle.txt"),
    include_str!("themes/reef.txt"),
    include_str!("themes/museum.txt"),
    include_str!("themes/forest.txt"),
    include_str!("themes/station.txt"),
    include_str!("themes/factory.txt"),
    include_str!("themes/ship.txt"),
    include_str!("themes/school.txt"),
];

type Text = &'static str;

#[derive(Default)]
pub(super) struct Theme {
    pub(super) start: Place,
    pub(super) places: Vec<Place>,
    /// What may block a way, and the name of the place where its key belongs.
    pub(super) obstacles: Vec<(Barrier, Text)>,
    /// Those who ask riddles. They have no key, and their closed text leads up to the question.
    pub(super) askers: Vec<Barrier>,
    /// A one-way door: the warning at its top, and the barrier at its foot.
    pub(super) drop: (Text, Barrier),
    /// The dead ends under such doors.
    pub(super) pits: Vec<Place>,
    /// Items that open nothing.
    pub(super) trinkets: Vec<Text>,
    pub(super) quests: Vec<Quest>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Place {
    /// Such as "in the pantry".
    pub(super) whereabouts: Text,
    pub(super) detail: Text,
}

impl Place {
    /// Such as "the pantry".
    pub(super) fn name(self) -> Text {
        self.whereabouts.split_once(' ').unwrap_or_default().1
    }
}

/// A locked side: its key, and what is said before, while and after it is opened.
#[derive(Clone, Default)]
pub(super) struct Barrier {
    pub(super) key: String,
    pub(super) closed: String,
    pub(super) opening: Text,
    pub(super) open: Text,
}

/// Its texts have `{name}` for the person whom it is about.
#[derive(Clone, Copy, Default)]
pub(super) struct Quest {
    pub(super) title: Text,
    pub(super) welcome: Text,
    pub(super) place: Place,
    pub(super) won: Text,
    /// What is to be brought from there to the start. Without it, getting there wins.
    pub(super) prize: Option<Text>,
}

impl Theme {
    pub(super) const COUNT: u64 = FILES.len() as u64;

    /// The themes take turns.
    pub(super) fn numbered(number: u64) -> Theme {
        let mut theme = Theme::default();
        let barrier = |key: Text, closed: Text, opening, open| Barrier {
            key: key.into(),
            closed: closed.into(),
            opening,
            open,
        };
        for line in FILES[(number % Theme::COUNT) as usize].lines() {
            match Vec::from_iter(line.split(" | "))[..] {
                ["start", whereabouts, detail] => theme.start = Place { whereabouts, detail },
                ["place", whereabouts, detail] => theme.places.push(Place { whereabouts, detail }),
                ["pit", whereabouts, detail] => theme.pits.push(Place { whereabouts, detail }),
                ["obstacle", key, home, closed, opening, open] => {
                    theme.obstacles.push((barrier(key, closed, opening, open), home))
                }
                ["asker", asks, opening, open] => {
                    theme.askers.push(barrier("", asks, opening, open))
                }
                ["drop", key, warning, closed, opening, open] => {
                    theme.drop = (warning, barrier(key, closed, opening, open))
                }
                ["trinket", ref names @ ..] => theme.trinkets.extend(names),
                ["find" | "fetch", title, welcome, whereabouts, detail, won, ref prize @ ..] => {
                    let (place, prize) = (Place { whereabouts, detail }, prize.first().copied());
                    theme.quests.push(Quest { title, welcome, place, won, prize });
                }
                _ => {}
            }
        }
        theme
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dungeon::layout::{MOST_PITS, MOST_ROOMS};

    #[test]
    fn every_theme_has_enough_for_the_largest_dungeon() {
        for (number, file) in (0..).zip(FILES) {
            let Theme { places, obstacles, askers, pits, quests, .. } = Theme::numbered(number);
            let listed = places.len() + obstacles.len() + askers.len() + pits.len() + quests.len();
            assert_eq!(
                listed + 3,
                file.lines().count(),
                "a line of theme {number} is not understood"
            );
            assert!(places.len() + 2 >= MOST_ROOMS && pits.len() >= MOST_PITS);
            for (_, home) in obstacles {
                assert_eq!(
                    places.iter().filter(|it| it.name().ends_with(home)).count(),
                    1,
                    "{home}"
                );
            }
            let mut others =
                file.lines().filter(|it| !it.starts_with("find") && !it.starts_with("fetch"));
            assert_eq!(others.find(|line| line.contains(',')), None);
        }
    }
}

//! Gives a layout its words: a place for each room, a barrier for each lock, and the items.

use super::layout::Layout;
use super::riddle::Riddles;
use super::theme::{Barrier, Place, Quest, Theme};
use crate::random::Random;

pub(super) struct Story {
    pub(super) quest: Quest,
    /// By room.
    pub(super) places: Vec<Place>,
    /// By lock.
    pub(super) barriers: Vec<Barrier>,
    /// Each with its room, in the order of the rooms.
    pub(super) items: Vec<(usize, String)>,
    /// The warning at the top of a one-way door, and the barrier at its foot.
    pub(super) drop: (&'static str, Barrier),
}

impl Story {
    pub(super) fn new(
        layout: &Layout,
        mut theme: Theme,
        quest: Quest,
        difficulty: i32,
        random: &mut Random,
    ) -> Story {
        random.shuffle(&mut theme.places);
        random.shuffle(&mut theme.obstacles);
        random.shuffle(&mut theme.askers);
        random.shuffle(&mut theme.pits);
        random.shuffle(&mut theme.trinkets);
        let mut places = vec![None; layout.rooms.len()];
        (places[0], places[layout.goal]) = (Some(theme.start), Some(quest.place));
        let mut items = Vec::from_iter(quest.prize.map(|prize| (layout.goal, prize.into())));
        let keys = theme.obstacles.iter().map(|(barrier, _)| &*barrier.key);
        let others = Vec::from_iter(keys.chain(theme.trinkets.iter().copied()).chain(quest.prize));
        let (mut barriers, mut riddles) = (Vec::new(), Riddles::new(&others.join(" "), random));

        // Obstacles and riddles take turns, for as long as someone is left to ask.
        let first_riddle = if difficulty > 1 { random.below(2) } else { 1 };
        for (lock, &room) in layout.keys.iter().enumerate() {
            let barrier = match theme.askers.pop_if(|_| lock % 2 == first_riddle) {
                Some(asker) => {
                    let riddle = riddles.deal(difficulty, random);
                    let earlier = layout.zone(random.below(lock + 1));
                    let elsewhere = random.choose(&earlier).unwrap_or(room);
                    items.extend([room, elsewhere].into_iter().zip(riddle.decoys));
                    let closed = format!(
                        "{}: {} Find the answer and use it here.",
                        asker.closed, riddle.question
                    );
                    Barrier { key: riddle.answer, closed, ..asker }
                }
                None => {
                    let (barrier, home) = theme.obstacles.pop().unwrap_or_default();
                    let home = theme.places.iter().position(|place| place.name().ends_with(home));
                    places[room] = places[room].or_else(|| Some(theme.places.remove(home?)));
                    barrier
                }
            };
            items.push((room, barrier.key.clone()));
            barriers.push(barrier);
        }

        if layout.rooms.iter().any(|room| room.zone.is_none()) {
            items.push((layout.goal, theme.drop.1.key.clone()));
        }
        let is_bare =
            |&room: &usize| room > 0 && room != layout.goal && items.iter().all(|it| it.0 != room);
        let mut bare = Vec::from_iter((0..layout.rooms.len()).filter(is_bare));
        random.shuffle(&mut bare);
        let trinkets = theme.trinkets.iter().map(|&name| name.into()).take(bare.len().div_ceil(2));
        items.extend(bare.into_iter().zip(trinkets));
        // The right answer must not always be the last thing on the floor.
        random.shuffle(&mut items);
        items.sort_by_key(|&(room, _)| room);

        let places = places.into_iter().zip(&layout.rooms).map(|(place, room)| {
            let spare = if room.zone.is_some() { &mut theme.places } else { &mut theme.pits };
            place.or_else(|| spare.pop()).unwrap_or_default()
        });
        Story { quest, places: places.collect(), barriers, items, drop: theme.drop }
    }
}

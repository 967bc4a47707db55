//! The text of a dungeon: a map in a comment, and then its records under headings.

use mapc_spec::dungeon::{Direction, Room, Side};

use super::layout::{Door, Kind, Layout};
use super::story::Story;
use super::theme::Barrier;

/// The columns of a room's name on the map.
const LABEL: usize = 11;

pub(super) fn text(layout: &Layout, story: &Story) -> String {
    let (quest, at) = (story.quest, |room: usize| layout.rooms[room].at);
    let items = story.items.iter().map(|(room, name)| format!("{},{name}", at(*room)));
    let doors = layout.doors.iter().map(|&door| {
        let ([there, back], kind) = (layout.sides(door), door.kind);
        let locks = [matches!(kind, Kind::Locked(_)), kind == Kind::Drop].map(u8::from);
        format!("{there},{}, {back},{}", locks[0], locks[1])
    });
    let places = story.places.iter().enumerate().map(|(room, place)| {
        let ways = ways_out(layout, room);
        format!("<p,{},You are {}. {} {ways}>\n", at(room), place.whereabouts, place.detail)
    });
    let [locks, drops, views] = riddles(layout, story);
    let goal = at(if quest.prize.is_some() { 0 } else { layout.goal });
    let sections = [
        ("The story.", format!("<m,welcome,{} Type h for help.>\n", quest.welcome)),
        ("Where you start, and what lies about.", format!("<l,{}>\n{}", at(0), list('u', items))),
        ("The doors: each way there, and its way back.", list('d', doors)),
        ("The locks, in the order in which they are opened.", locks),
        ("One-way doors. The way back needs an item that lies at the very end.", drops),
        ("Riddles with no key only say what is ahead.", views),
        ("What each room looks like.", places.collect()),
        ("The goal.", format!("<w,{goal},{},{}>\n<end>\n", quest.prize.unwrap_or(""), quest.won)),
    ];
    let sections = sections.iter().filter(|(_, records)| !records.is_empty());
    let body =
        String::from_iter(sections.map(|(about, records)| format!("\n# {about}\n{records}")));
    format!("<t,{},mapc>\n\n{}{body}", quest.title, map(layout, story))
}

/// So that a player need not turn round in every room.
fn ways_out(layout: &Layout, room: usize) -> String {
    if layout.rooms[room].zone.is_none() {
        return "This is a dead end. If you cannot get back, type reset to start again.".into();
    }
    let sides = Vec::from_iter(layout.doors.iter().flat_map(|&door| layout.sides(door)));
    let ways = Direction::ALL.into_iter().zip(["north", "east", "south", "west"]);
    let ways = ways.filter(|&(way, _)| sides.contains(&layout.rooms[room].at.side(way)));
    match &Vec::from_iter(ways.map(|(_, name)| name))[..] {
        [first @ .., last] if !first.is_empty() => {
            format!("Ways lead {} and {last}.", first.join(", "))
        }
        only => format!("A way leads {}.", only.concat()),
    }
}

/// A record with three entries on each line.
fn list(letter: char, entries: impl Iterator<Item = String>) -> String {
    let entries = Vec::from_iter(entries);
    let lines = Vec::from_iter(entries.chunks(3).map(|line| line.join(",  ")));
    format!("<{letter},{}>\n", lines.join(",\n   "))
}

/// The `r` records of the locks, of the one-way doors, and of all other ways.
fn riddles(layout: &Layout, story: &Story) -> [String; 3] {
    let locked = |side: Side, Barrier { key, open, closed, opening }: &Barrier| {
        format!("<r,{side},{key},{open},{closed},{opening}>\n")
    };
    let open = |side: Side, text: &str| format!("<r,{side},,{text},,>\n");
    let view = |side, room: usize| {
        open(side, &format!("This way leads to {}.", story.places[room].name()))
    };
    let [mut locks, mut drops, mut views] = [(); 3].map(|_| String::new());
    for &door in &layout.doors {
        let [there, back] = layout.sides(door);
        match door.kind {
            Kind::Open => views += &(view(there, door.to) + &view(back, door.from)),
            Kind::Locked(lock) => {
                locks += &locked(there, &story.barriers[lock]);
                views += &view(back, door.from);
            }
            Kind::Drop => {
                let (warning, foot) = &story.drop;
                let is_pit = layout.rooms[door.to].zone.is_none();
                let below =
                    if is_pit { "It looks like a dead end." } else { "It looks like a short cut." };
                drops += &(open(there, &format!("{warning} {below}")) + &locked(back, foot));
            }
        }
    }
    [locks, drops, views]
}

fn map(layout: &Layout, story: &Story) -> String {
    let door = |at: Room, direction| {
        let is_here = |door: &&Door| layout.sides(**door).contains(&at.side(direction));
        layout.doors.iter().find(is_here).map(|door| match (door.kind, direction) {
            (Kind::Open, Direction::East) => "-".into(),
            (Kind::Open, _) => "|".into(),
            (Kind::Locked(lock), _) => (lock + 1).to_string(),
            (Kind::Drop, _) => "!".into(),
        })
    };
    let mut text = String::from("# North is up. A number is a lock, and ! is a one-way door.\n#\n");
    let corner = layout.bounds().1;
    for y in (0..=corner.y).rev() {
        let (mut rooms, mut below) = (format!("#  y={y} "), String::from("#      "));
        for at in (0..=corner.x).map(|x| Room { x, y }) {
            let name = layout.find(at).map(|room| story.places[room].name());
            let label = name.and_then(|name| name.rsplit(' ').find(|&word| word != "room"));
            let room = label.map_or(String::new(), |label| format!("[{label:^LABEL$.LABEL$}]"));
            let east = door(at, Direction::East).map_or("   ".into(), |sign| format!("-{sign}-"));
            rooms += &format!("{room:0$}{east}", LABEL + 2);
            below += &format!(" {:^LABEL$}    ", door(at, Direction::South).unwrap_or_default());
        }
        text += &format!("{}\n{}\n", rooms.trim_end(), below.trim_end());
    }
    let columns =
        String::from_iter((0..=corner.x).map(|x| format!(" {:^LABEL$}    ", format!("x={x}"))));
    format!("{text}#      {}\n", columns.trim_end())
}

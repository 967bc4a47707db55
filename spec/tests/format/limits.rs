//! Each limit of the format: reached, and passed by one.

use std::sync::Arc;

use mapc_spec::limits::{self, Limit};
use mapc_spec::{Code, Error, Kind, Op, Pack, Picture, Property, Rules, Value};

use crate::{platform, push, spawn, with_checksum};

#[track_caller]
fn check<T>(limit: Limit, make: impl Fn(usize) -> Result<T, Error>) {
    assert_eq!(make(limit.max).err(), None);
    assert_eq!(make(limit.max + 1).err(), Some(Error::Limit(limit)));
}

fn background(file: Vec<u8>) -> Op {
    let picture = Picture { address: "".into(), filter: 0, file: Some(file.into()) };
    Op::Define {
        owner: Kind::Platform.into(),
        to: (Property::Background, Value::Picture(picture.into())),
    }
}

#[test]
fn entities() {
    check(limits::ENTITIES, |count| {
        platform(spawn(Kind::Gold).into_iter().chain([Op::Row { count: count as u32 - 1 }]), [])
    });
}

#[test]
fn instructions_count_a_shared_route_once_for_each_user() {
    const USERS: usize = 1000;
    const ROUTE: usize = 1990;
    check(limits::INSTRUCTIONS, |count| {
        let mut spawns =
            vec![Op::Kind { stamp: (Kind::Gold, [0; 3]) }; count - USERS * (2 + ROUTE) - 2];
        spawns.extend((0..USERS).flat_map(|_| [Op::StepX { dx: 1 }, Op::Follow { route: 0 }]));
        platform(spawns, vec![Op::Walk { direction: 0 }; ROUTE - 1].into_iter().chain([Op::Loop]))
    });
}

#[test]
fn text_counts_a_pooled_string_once_for_each_use() {
    let line: Arc<str> = "x".repeat(1 << 16).into();
    check(limits::TEXT_BYTES, |count| {
        let texts = std::iter::repeat_n(line.clone(), count >> 16)
            .chain([line[..count % (1 << 16)].into()]);
        let set = Op::Set { to: (Property::Texts, Value::Texts(texts.collect())) };
        push(
            Rules::Platform,
            [vec![Op::Painted], spawn(Kind::TextDrone), vec![set, Op::Ready]].concat(),
        )
    });
}

#[test]
fn images() {
    check(limits::IMAGES, |count| {
        platform((0..count).map(|index| background(index.to_le_bytes().into())), [])
    });
}

#[test]
fn levels() {
    let code = Code::new(Rules::Dungeon, "", "", vec![Op::Painted, Op::Ready]);
    let one = push(code.rules, code.ops.clone()).unwrap().encode().unwrap();
    let record = &one[6..one.len() - 4];
    let pack_of = |count: usize| {
        let (others, lengths) =
            ((count as u32 - 1).to_le_bytes(), vec![record.len() as u8; count - 1]);
        Pack::decode(&with_checksum(
            [&one[..4], &[0xfc], &others, &lengths, &[0], &record.repeat(count)].concat(),
        ))
    };
    check(limits::LEVELS, pack_of);
    let mut full = pack_of(limits::LEVELS.max).unwrap();
    assert_eq!(full.level(limits::LEVELS.max - 1).unwrap().code(), &code);
    assert_eq!(full.push(&code), Err(Error::Limit(limits::LEVELS)));
}

#[test]
fn bytes_in_a_pack() {
    let with_image = |size: usize| {
        push(Rules::Platform, vec![Op::Painted, background(vec![0; size]), Op::Ready])?.encode()
    };
    let overhead = with_image(1 << 16).unwrap().len() - (1 << 16);
    check(limits::PACK_BYTES, |size| Pack::decode(&with_image(size - overhead)?));
}

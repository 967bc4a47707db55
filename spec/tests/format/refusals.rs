//! What the container and the verifier turn away, and why.

use mapc_spec::{Error, Event, FORMAT_VERSION, Kind, Op, Pack, Program, Property, Rules, Turn};

use crate::{platform, push, spawn, with_checksum};

fn sample() -> Vec<u8> {
    let ops =
        [vec![Op::Run { tile: 1, length: 99 }, Op::Painted], spawn(Kind::Ninja), vec![Op::Ready]];
    push(Rules::Platform, ops.concat()).unwrap().encode().unwrap()
}

/// A pack of each version.
fn samples() -> [Vec<u8>; FORMAT_VERSION as usize] {
    let samples = [sample(), crate::compression::sample()];
    assert_eq!(samples.each_ref().map(|bytes| bytes[3]), [1, 2]);
    samples
}

#[test]
fn every_prefix_is_refused() {
    for bytes in samples() {
        for prefix in (1..bytes.len()).map(|length| &bytes[..length]) {
            assert!(Pack::has_magic(prefix));
            assert_eq!(Pack::decode(prefix).unwrap_err(), Error::Checksum, "{prefix:?}");
        }
    }
}

#[test]
fn every_change_of_one_byte_is_refused() {
    for sample in samples() {
        for (at, change) in (0..sample.len()).flat_map(|at| (1..=255).map(move |by| (at, by))) {
            let mut bytes = sample.clone();
            bytes[at] ^= change;
            let reason = match at {
                0..3 => Error::NotAPack,
                3 if !(1..=FORMAT_VERSION).contains(&bytes[3]) => Error::Version(bytes[3]),
                _ => Error::Checksum,
            };
            assert!(Pack::has_magic(&bytes));
            assert_eq!(Pack::decode(&bytes).unwrap_err(), reason);
        }
    }
}

#[test]
fn a_padded_varint_is_read_as_its_value() {
    let plain = sample();
    let with_image_count = |count: &[u8]| {
        let bytes = with_checksum([&plain[..5], count, &plain[6..plain.len() - 4]].concat());
        Pack::decode(&bytes).and_then(|pack| pack.encode())
    };
    for padded in [&[0xfb, 0, 0][..], &[0xfc, 0, 0, 0, 0], &[0xfd, 0, 0, 0, 0, 0, 0, 0, 0]] {
        assert_eq!(with_image_count(padded).as_ref(), Ok(&plain));
    }
    assert!(with_image_count(&[[0xfe].as_slice(), &[0; 16]].concat()).is_err());
    assert!(with_image_count(&[0xff]).is_err());
}

#[test]
fn text_is_not_taken_for_a_pack() {
    for text in ["", "M", " MC Hammer's cave", "$MC#me##"] {
        assert!(!Pack::has_magic(text.as_bytes()), "{text}");
    }
}

#[test]
fn a_false_length_is_refused_before_anything_is_allocated_for_it() {
    const HUGE: &[u8] = &[0xfd, 0, 0, 0, 0, 0, 1, 0, 0];
    let directories: [&[&[u8]]; 5] =
        [&[HUGE], &[&[0], HUGE], &[&[0, 1], HUGE], &[&[0, 0, 1], HUGE], &[&[0, 0, 1, 2], HUGE]];
    for directory in directories {
        let bytes = with_checksum([b"\x89MC\x01", &directory.concat()[..]].concat());
        let refusal = Pack::decode(&bytes).and_then(|pack| pack.level(0)).unwrap_err();
        assert!(matches!(refusal, Error::Limit(_) | Error::Container(_)), "{refusal}");
    }
}

#[track_caller]
fn check(result: Result<Program, Error>, expected: &str) {
    let refusal = result.unwrap_err().to_string();
    assert!(refusal.contains(expected), "{refusal}");
}

fn painted(rules: Rules, op: Op) -> Result<Program, Error> {
    push(rules, vec![op, Op::Painted, Op::Ready])?.level(0)
}

#[test]
fn paint_stays_on_the_grid() {
    assert!(painted(Rules::Platform, Op::Run { tile: 1, length: 713 }).is_ok());
    check(
        painted(Rules::Platform, Op::Run { tile: 1, length: 714 }),
        "instruction 0: it paints beyond",
    );
    check(painted(Rules::Platform, Op::Repeat { length: 3 }), "not behind the cursor");
    check(painted(Rules::Platform, Op::Mirror { length: 3 }), "not behind the cursor");
    check(
        painted(Rules::Platform, Op::Rect { tile: 1, x: 31, y: 1, width: u32::MAX, height: 1 }),
        "outside the interior",
    );
    check(painted(Rules::Dungeon, Op::Put { tile: 0 }), "beyond the grid");
    check(painted(Rules::Cave, Op::Put { tile: 1 }), "exactly one player");
}

#[test]
fn spawning_needs_what_it_refers_to() {
    let after_gold = |op: Op| platform(spawn(Kind::Gold).into_iter().chain([op]), []);
    check(platform([Op::At { x: 1, y: 1 }], []), "no kind");
    check(
        platform([Op::Set { to: (Property::Radius, 1.0.into()) }], []),
        "nothing has been spawned",
    );
    check(platform(spawn(Kind::Platform), []), "a level cannot be spawned");
    check(after_gold(Op::Echo { turn: Turn::X, back: 2, count: 1 }), "before the first");
    check(after_gold(Op::Set { to: (Property::Mass, 1.0.into()) }), "no such property");
    check(after_gold(Op::Set { to: (Property::Radius, f64::INFINITY.into()) }), "infinite");
    check(
        after_gold(Op::Define { owner: Kind::Item.into(), to: (Property::Name, "x".into()) }),
        "other rules",
    );
    check(after_gold(Op::At { x: 128, y: 0 }), "cannot be encoded");
    check(after_gold(Op::Follow { route: u32::MAX }), "ends too soon");
}

#[test]
fn a_route_yields_and_a_handler_names_an_entity() {
    let with =
        |op: Op, block: &[Op]| platform(spawn(Kind::Gold).into_iter().chain([op]), block.to_vec());
    let (follow, bind) = (Op::Follow { route: 0 }, Op::Bind { event: Event::Fire, handler: 0 });
    assert!(with(follow.clone(), &[Op::Walk { direction: 0 }, Op::Loop]).is_ok());
    check(with(follow.clone(), &[Op::Loop]), "never yields");
    check(with(follow.clone(), &[Op::Patrol { rule: 6 }]), "unknown rule");
    check(with(follow, &[Op::Halt, Op::Halt]), "more after the last block");
    check(with(bind.clone(), &[Op::Start { entity: 1 }, Op::Return]), "no such entity");
    check(with(bind, &[Op::Win, Op::Return]), "other rules");
}

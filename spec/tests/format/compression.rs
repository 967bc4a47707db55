//! What version 2 adds: compressed levels and descriptions.

use mapc_spec::limits::UNPACKED_BYTES;
use mapc_spec::{Code, Error, Kind, Op, Pack, Program, Property, Rules};

use crate::{spawn, with_checksum};

fn dungeon(kind: Kind, property: Property, text: &str) -> Code {
    let set = Op::Set { to: (property, text.into()) };
    let ops = [vec![Op::Painted], spawn(kind), vec![set, Op::Ready]].concat();
    Code::new(Rules::Dungeon, "Echo", "Ada", ops)
}

fn wordy() -> Code {
    dungeon(Kind::Item, Property::Name, &"echo ".repeat(20))
}

fn encode(levels: &[Code]) -> Vec<u8> {
    let mut pack = Pack::default();
    levels.iter().for_each(|code| _ = pack.push(code).unwrap());
    pack.encode().unwrap()
}

pub(crate) fn sample() -> Vec<u8> {
    encode(&[wordy()])
}

/// The first level of a pack whose bytes have been changed, and its checksum repaired.
fn altered(mut bytes: Vec<u8>, change: impl FnOnce(&mut Vec<u8>)) -> Result<Program, Error> {
    bytes.truncate(bytes.len() - 4);
    change(&mut bytes);
    Pack::decode(&with_checksum(bytes))?.level(0)
}

/// Where the sample has the length of its body.
const LENGTH_AT: usize = 16;

#[test]
fn a_pack_has_the_lowest_version_that_holds_it() {
    let terse = dungeon(Kind::Item, Property::Name, "x");
    let described = dungeon(Kind::Room, Property::Description, "x");
    let category = (Property::Category, "echo ".repeat(20).as_str().into());
    let define = Op::Define { owner: Kind::Platform.into(), to: category };
    let platform = Code::new(Rules::Platform, "", "", vec![Op::Painted, define, Op::Ready]);
    let packs = [
        (vec![terse.clone(), platform.clone()], 1),
        (vec![described], 2),
        (vec![terse, wordy(), platform], 2),
    ];
    for (levels, version) in packs {
        let pack = Pack::decode(&encode(&levels)).unwrap();
        assert_eq!(pack.version(), version);
        for (index, code) in levels.iter().enumerate() {
            let program = pack.level(index).unwrap();
            assert_eq!(program.code(), code);
            let category = program.scene().level_value(Property::Category);
            assert_eq!(pack.category(index).unwrap().as_ref(), category.and_then(|it| it.text()));
        }
    }
}

#[test]
fn version_1_has_neither_compression_nor_descriptions() {
    let refusal = |bytes| altered(bytes, |bytes| bytes[3] = 1).unwrap_err();
    assert!(matches!(refusal(sample()), Error::Container(_)));
    let described = encode(&[dungeon(Kind::Room, Property::Description, "x")]);
    assert_eq!(refusal(described), Error::Code { offset: 3, reason: "unknown property" });
}

#[test]
fn names_are_read_without_unpacking() {
    let bytes = sample();
    assert_eq!(bytes[6..LENGTH_AT], *b"\x82\x04Echo\x03Ada");
    let pack = Pack::decode(&with_checksum(bytes[..LENGTH_AT].into())).unwrap();
    assert_eq!(pack.title(0), Ok((Rules::Dungeon, "Echo", "Ada")));
    assert!(pack.level(0).is_err());
}

#[test]
fn the_stream_must_give_its_length() {
    let changes: [fn(&mut Vec<u8>); 3] = [
        |bytes| bytes[LENGTH_AT] += 1,
        |bytes| bytes[LENGTH_AT] -= 1,
        |bytes| bytes.truncate(LENGTH_AT + 4),
    ];
    for change in changes {
        let refusal = altered(sample(), change).unwrap_err().to_string();
        assert!(refusal.contains("compressed level is cut short or garbled"), "{refusal}");
    }
}

#[test]
fn no_change_of_one_byte_under_a_good_checksum_panics() {
    let changes = (4..sample().len() - 4).flat_map(|at| (0..8).map(move |bit| (at, 1 << bit)));
    let refused =
        changes.filter(|&(at, bit)| altered(sample(), |bytes| bytes[at] ^= bit).is_err()).count();
    assert!(refused > 50, "{refused}");
}

#[test]
fn a_body_expands_to_the_limit_and_a_larger_level_is_stored_plain() {
    let level = |size: usize| dungeon(Kind::Item, Property::Name, &"x".repeat(size));
    let body_length =
        |bytes: &[u8]| u32::from_le_bytes(*bytes[LENGTH_AT + 1..].first_chunk().unwrap()) as usize;
    // The bytes that end the string and the pool.
    let overhead = 2;
    let full = encode(&[level(UNPACKED_BYTES.max - overhead)]);
    assert_eq!((full[3], body_length(&full)), (2, UNPACKED_BYTES.max));
    assert!(altered(full.clone(), |_| {}).is_ok());
    let one_more = altered(full, |bytes| bytes[LENGTH_AT + 1] += 1);
    assert_eq!(one_more.unwrap_err(), Error::Limit(UNPACKED_BYTES));
    assert_eq!(encode(&[level(UNPACKED_BYTES.max - overhead + 1)])[3], 1);
}

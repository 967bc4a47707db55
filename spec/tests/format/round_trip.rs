//! Program → bytes → program.

use std::sync::Arc;

use mapc_spec::{
    Code, Event, Kind, Op, Pack, Picture, Property, Real, Rules, Turn, Value, ValueType,
};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};

use crate::{platform, spawn};

fn real() -> impl Strategy<Value = Real> + Clone {
    let decimal =
        (any::<i32>(), 0..10).prop_map(|(digits, places)| f64::from(digits) / 10f64.powi(places));
    let any_size = any::<f64>().prop_map(|number| number / 1e9); // Leaves room to add up steps.
    prop_oneof![any_size, decimal, (-9..900).prop_map(f64::from), Just(f64::NAN)]
        .prop_map(Real::from)
}

fn text() -> impl Strategy<Value = Arc<str>> + Clone {
    select(vec!["", "a", "ñandú", "two\nlines\0"]).prop_map(Arc::from)
}

fn value(value_type: ValueType) -> BoxedStrategy<Value> {
    let file = prop::option::of(prop::collection::vec(0u8..2, 0..3).prop_map(Arc::from));
    let picture = (text(), 0u8..15, file).prop_map(|(address, filter, file)| Picture {
        address,
        filter,
        file,
    });
    match value_type {
        ValueType::Number => real().prop_map(Value::Number).boxed(),
        ValueType::Numbers => {
            prop::collection::vec(real(), 0..9).prop_map(|list| Value::Numbers(list.into())).boxed()
        }
        ValueType::Text => text().prop_map(Value::Text).boxed(),
        ValueType::Texts => {
            prop::collection::vec(text(), 0..4).prop_map(|list| Value::Texts(list.into())).boxed()
        }
        _ => picture.prop_map(|picture| Value::Picture(picture.into())).boxed(),
    }
}

fn entity() -> impl Strategy<Value = Vec<Op>> {
    let kinds = Kind::ALL
        .iter()
        .copied()
        .filter(|&kind| kind.rules() == Rules::Platform && kind != Kind::Platform);
    let place = prop_oneof![
        (0u32..32, 0u32..32).prop_map(|(x, y)| Op::AtCell { x, y }),
        (0u32..64, 0u32..64).prop_map(|(x, y)| Op::AtHalf { x, y }),
        (0u32..128, 0u32..128).prop_map(|(x, y)| Op::At { x, y }),
        (real(), real()).prop_map(|(x, y)| Op::AtExact { x, y }),
        (1..i32::MAX).prop_map(|dx| Op::StepX { dx }),
        (-99..0).prop_map(|dy| Op::StepY { dy }),
        any::<(i32, i32)>().prop_map(|(dx, dy)| Op::Step { dx, dy }),
    ];
    let more = prop_oneof![
        (1u32..40).prop_map(|count| Op::Row { count }),
        (select(Turn::ALL.to_vec()), 1u32..40).prop_map(|(turn, count)| Op::Echo {
            turn,
            back: 1,
            count
        }),
        Just(Op::Follow { route: 0 }),
        select(vec![Event::Fire, Event::Release]).prop_map(|event| Op::Bind { event, handler: 0 }),
    ];
    (select(kinds.collect::<Vec<_>>()), any::<([u8; 3], Index)>(), place, more).prop_flat_map(
        |(kind, (raw, index), place, more)| {
            let fields = std::array::from_fn(|at| {
                kind.fields().get(at).map_or(0, |field| raw[at] % (1 << field.bits))
            });
            let property = index.get(&kind.properties().collect::<Vec<_>>()).0;
            value(property.value_type()).prop_map(move |value| {
                vec![
                    Op::Kind { stamp: (kind, fields) },
                    place.clone(),
                    Op::Set { to: (property, value) },
                    more.clone(),
                ]
            })
        },
    )
}

fn code() -> impl Strategy<Value = Code> {
    let paint = prop_oneof![
        (0u8..35).prop_map(|tile| Op::Put { tile }),
        (0u8..35, 2u32..20).prop_map(|(tile, length)| Op::Run { tile, length }),
        (3u32..20).prop_map(|length| Op::Repeat { length }),
        (1u32..3, -9..9, 3u32..20).prop_map(|(lines, shift, length)| Op::Copy {
            lines,
            shift,
            length
        }),
        (1u32..3, 3u32..20).prop_map(|(lines, length)| Op::Fold { lines, length }),
        (any::<bool>(), -9..9, 3u32..20).prop_map(|(across, shift, length)| Op::Reverse {
            across,
            lines: 2,
            shift,
            length
        }),
        (0u8..35, 1u32..9, 1u32..9).prop_map(|(tile, x, height)| Op::Rect {
            tile,
            x,
            y: height,
            width: x,
            height
        }),
    ];
    let ending = prop_oneof![
        select(vec![Op::Loop, Op::Halt, Op::Chase, Op::Patrol { rule: 5 }]),
        (real(), real()).prop_map(|(angle, radius)| Op::Orbit { angle, radius }),
        any::<(bool, bool)>()
            .prop_map(|(when_sighted, keep_updating)| Op::Hunt { when_sighted, keep_updating }),
    ];
    let parts = (
        prop::collection::vec(paint, 0..20),
        prop::collection::vec(entity(), 1..9),
        any::<(i32, i32)>(),
        ending,
        text(),
        text(),
    );
    parts.prop_map(|(paints, entities, (x, y), ending, name, author)| {
        let mut ops =
            [vec![Op::Run { tile: 1, length: 120 }], paints, vec![Op::Painted], entities.concat()]
                .concat();
        ops.extend([
            Op::Follow { route: 0 },
            Op::Bind { event: Event::Fire, handler: 0 },
            Op::Ready,
        ]);
        ops.extend([
            Op::GoTo { x, y },
            Op::Walk { direction: 3 },
            ending,
            Op::Stop { entity: 0 },
            Op::Return,
        ]);
        Code::new(Rules::Platform, &name, &author, ops)
    })
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_pack_gives_back_the_code_that_went_in(levels in prop::collection::vec(code(), 1..4)) {
        let mut pack = Pack::default();
        for code in &levels {
            pack.push(code).unwrap();
        }
        let bytes = pack.encode().unwrap();
        let decoded = Pack::decode(&bytes).unwrap();
        prop_assert_eq!(decoded.len(), levels.len());
        for (index, code) in levels.iter().enumerate() {
            let program = decoded.level(index).unwrap();
            prop_assert_eq!(program.code(), code);
        }
        prop_assert_eq!(decoded.encode().unwrap(), bytes);
    }
}

#[test]
fn numbers_come_back_to_the_last_bit() {
    for number in [
        300.000000001,
        0.1,
        Kind::PAD_VECTORS[5].0,
        9e9,
        1e308,
        5e-324,
        2147483647.0,
        -2147483649.0,
    ] {
        let set = Op::Set { to: (Property::Radius, number.into()) };
        let program = platform(spawn(Kind::Gold).into_iter().chain([set]), []).unwrap();
        let scene = program.scene();
        assert_eq!(scene.number(&scene.entities[0], Property::Radius), Some(number));
    }
}

#[test]
fn a_damaged_level_does_not_keep_the_others_from_loading() {
    let mut pack = crate::push(Rules::Dungeon, vec![Op::Painted, Op::Ready]).unwrap();
    pack.push(&Code::new(Rules::Dungeon, "second", "", vec![Op::Painted, Op::Ready])).unwrap();
    let mut bytes = pack.encode().unwrap();
    bytes.truncate(bytes.len() - 5);
    let damaged = Pack::decode(&crate::with_checksum(bytes)).unwrap();
    assert_eq!((damaged.level(0).is_ok(), damaged.level(1).is_ok()), (true, false));
}

//! Each shortcut against the plain way, on random levels.

use mapc_spec::{Code, Event, Kind, Op, Pack, Program, Property, Rules};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::load::load;
use super::{Cell, Keys};
use crate::machine::Laws;
use crate::{Machine, View};

pub(super) fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

fn entity() -> impl Strategy<Value = Vec<Op>> {
    use Kind::*;
    let movers = [Thwump, Guard, ZapDrone, LaserDrone, ChaingunDrone, RockyDrone, EyeDrone];
    let kinds =
        [&movers[..], &movers, &[LaunchPad, BounceBlock, Door, Gold, TileDrone, Turret]].concat();
    let speed = prop::option::of(prop_oneof![-3.0..40.0, (0..7).prop_map(f64::from)]);
    (prop::sample::select(kinds), any::<[u8; 3]>(), 4u32..64, 4u32..48, 0.0..30.0, speed).prop_map(
        |(kind, raw, x, y, size, speed)| {
            let fields = std::array::from_fn(|at| {
                kind.fields().get(at).map_or(0, |field| raw[at] % (1 << field.bits))
            });
            let sizes = [
                (Property::Surface, f64::from(raw[0] % 4)),
                (Property::Radius, size),
                (Property::HalfWidth, size),
            ];
            let speeds = speed
                .into_iter()
                .flat_map(|speed| [(Property::Speed, speed), (Property::RaiseSpeed, speed)]);
            let sets = sizes.into_iter().chain(speeds).filter(|&(property, _)| kind.has(property));
            let sets = sets.map(|(property, value)| Op::Set { to: (property, value.into()) });
            [Op::Kind { stamp: (kind, fields) }, Op::AtHalf { x, y }]
                .into_iter()
                .chain(sets)
                .collect()
        },
    )
}

fn level() -> impl Strategy<Value = Program> {
    let ledge = (1u32..26, 1u32..24, 1u32..6).prop_map(|(x, y, width)| Op::Rect {
        tile: 1,
        x,
        y,
        width,
        height: 1,
    });
    let parts = (
        prop::collection::vec(ledge, 30),
        prop::collection::vec(entity(), 10..90),
        1u32..31,
        1.0..9.0,
        prop::collection::vec((prop_oneof![Just(0), 0u32..11], any::<bool>()), 8),
    );
    parts.prop_map(|(mut ops, entities, x, jump, orders)| {
        ops.extend([
            Op::Painted,
            Op::Kind { stamp: (Kind::Ninja, [0; 3]) },
            Op::AtCell { x, y: 12 },
        ]);
        ops.push(Op::Set { to: (Property::JumpAmount, f64::into(jump)) });
        ops.push(Op::Set { to: (Property::Radius, f64::into(6.0 + jump / 2.0)) });
        ops.extend(entities.concat());
        // Areas that the ninja falls through, and that start and stop its mods and the first entities.
        for handler in 0..orders.len() as u32 {
            let corner = [(Property::OtherX, 800.0), (Property::OtherY, 600.0)];
            ops.extend([
                Op::Kind { stamp: (Kind::Area, [0; 3]) },
                Op::AtCell { x: 0, y: 12 + handler },
            ]);
            ops.extend(corner.map(|(property, value)| Op::Set { to: (property, value.into()) }));
            ops.push(Op::Bind { event: Event::Fire, handler });
        }
        ops.push(Op::Ready);
        for (entity, starts) in orders {
            ops.extend([
                if starts { Op::Start { entity } } else { Op::Stop { entity } },
                Op::Return,
            ]);
        }
        let mut pack = Pack::default();
        pack.push(&Code::new(Rules::Platform, "", "", ops)).unwrap();
        pack.level(0).unwrap()
    })
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn gliding_and_skipping_idle_enemies_and_open_space_change_nothing(program in level(), presses in prop::collection::vec(0u8..16, 30)) {
        let (mut quick, mut plain) = (load(&program, true), load(&program, false));
        for keys in presses.into_iter().flat_map(|bits| [Keys::from_bits(bits); 8]) {
            quick.tick(keys.into());
            plain.tick(keys.into());
            prop_assert!(quick.objects().eq(plain.objects()));
            let mut near = Vec::new();
            quick.for_each_hitbox_near(Cell::new(16, 12).unwrap(), 255, |hitbox| near.push(hitbox));
            prop_assert!(near.len() == plain.hitboxes().count() && plain.hitboxes().all(|hitbox| near.contains(&hitbox)));
            prop_assert!(quick.state.world.grid == plain.state.world.grid);
            prop_assert!(quick.state.world.lists == plain.state.world.lists);
            prop_assert_eq!(quick.outcome(), plain.outcome());
        }
    }

    #[test]
    fn trying_keys_in_a_begun_tick_gives_what_a_whole_tick_gives(program in level(), presses in prop::collection::vec(0u8..16, 30)) {
        let (mut halved, mut plain) = (Machine::new(&program), Machine::new(&program));
        let (mut child, mut plain_child) = (halved.clone(), plain.clone());
        for played in presses.into_iter().flat_map(|bits| [Keys::from_bits(bits); 4]) {
            for keys in [0, 1, 2, 4, 12, 13, 14].map(Keys::from_bits) {
                let preview = halved.preview(keys);
                child.clone_from(&halved);
                child.tick(keys);
                plain_child.clone_from(&plain);
                plain_child.tick(keys);
                let View::Platform(expected) = plain_child.view() else { unreachable!() };
                prop_assert_eq!(preview, expected.ninja());
                let state = |machine: &Machine| (machine.state_key(), machine.ticks(), machine.score());
                prop_assert_eq!(state(&child), state(&plain_child));
            }
            halved.tick(played);
            plain.tick(played);
        }
    }
}

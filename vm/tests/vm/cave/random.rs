//! Dense random caves, in which the quirks are everyday events.

use mapc_spec::Program;
use mapc_testing::cave::{cave, input, play, view};
use mapc_testing::{assert_decompiles, seeded};
use mapc_vm::cave::{CaveTile, Position};
use mapc_vm::{Input, Machine, Outcome};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::plain::Plain;

/// What caves are made of. A symbol that stands twice is twice as likely.
const MIXES: &[&str] = &[
    "....::::OOes#=wF^>v<8624rbgyRBGY*",
    "........OOOOssssew",
    "..........OOOOssssFw6^",
    "............OOOsssee8624",
    "....::::::::::::OOOeesw",
    "........:::rrRRRROOsF",
    "..::::::::FFF==Oe",
    "8624F",
];

/// A picture with one player and one exit. Half of the players are sheltered, so that the cave
/// goes on for long.
fn pictures() -> impl Strategy<Value = String> {
    (select(MIXES), 3..=30usize, 3..=30usize).prop_flat_map(|(mix, width, height)| {
        let cells = vec(select(mix.as_bytes()), width * height);
        (cells, any::<(Index, Index, bool)>()).prop_map(
            move |(mut cells, (player, exit, shelter))| {
                let count = cells.len();
                let player = if shelter { 0 } else { player.index(count) };
                if shelter {
                    for cell in [1, 2, width, width + 1, 2 * width] {
                        cells[cell] = b'#';
                    }
                }
                cells[player] = b'P';
                cells[(player + 1 + exit.index(count - 1)) % count] = b'X';
                String::from_utf8(cells.chunks(width).collect::<Vec<_>>().join(&b' ')).unwrap()
            },
        )
    })
}

fn caves() -> impl Strategy<Value = Program> {
    (pictures(), 0..30u32)
        .prop_map(|(picture, points)| cave(&picture, &format!("set minscore {points};")))
}

/// Shorter than the default time limit.
const INPUTS: &str = "[.UDLRUDLRudlr]{60}";

/// All that can be seen of a machine.
fn state(machine: &Machine) -> impl PartialEq + std::fmt::Debug + use<> {
    let cave = view(machine);
    let clock = (machine.outcome(), machine.ticks(), cave.ticks_left());
    (clock, cave.grid(), cave.pieces().collect::<Vec<_>>(), cave.score(), machine.state_key())
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn the_machine_plays_as_the_plain_rules_do(program in caves(), inputs in INPUTS) {
        let mut machine = Machine::new(&program);
        let mut plain = Plain::new(&view(&machine).grid(), view(&machine).target());
        for symbol in inputs.chars() {
            machine.tick(input(symbol));
            plain.tick(symbol);
            prop_assert_eq!(
                (view(&machine).grid(), machine.score(), machine.outcome().name()),
                (plain.grid(), plain.score, plain.outcome())
            );
            if machine.outcome() != Outcome::Running {
                break;
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_fork_plays_on_as_its_parent_would(
        (program, other) in (caves(), caves()), inputs in INPUTS, cut in 0..20usize,
    ) {
        let (before, after) = inputs.split_at(cut);
        let parent = play(&program, before);
        let mut reused = play(&other, after);
        reused.clone_from(&parent);
        for mut fork in [parent.clone(), reused] {
            let ticks = || after.chars().for_each(|symbol| fork.tick(input(symbol)));
            prop_assert_eq!(allocation_counter::measure(ticks).count_total, 0);
            prop_assert_eq!(state(&fork), state(&play(&program, &inputs)));
            prop_assert_eq!(allocation_counter::measure(|| fork.clone_from(&parent)).count_total, 0);
        }
        prop_assert_eq!(state(&parent), state(&play(&program, before)));
    }

    #[test]
    fn an_input_that_is_not_listed_does_nothing(program in caves(), inputs in INPUTS) {
        let (mut machine, mut legal) = (Machine::new(&program), Vec::new());
        let after = |machine: &Machine, input: Input| {
            let mut fork = machine.clone();
            fork.tick(input);
            fork.state_key()
        };
        for symbol in inputs.chars() {
            machine.legal_inputs(&mut legal);
            for other in "UDLRudlr".chars().map(input).filter(|other| !legal.contains(other)) {
                prop_assert_eq!(after(&machine, other), after(&machine, Input::None));
            }
            machine.tick(input(symbol));
        }
    }

    #[test]
    fn the_views_agree(program in caves(), inputs in INPUTS, ticks in 1..20usize) {
        let (before, after) = (play(&program, &inputs[..ticks - 1]), play(&program, &inputs[..ticks]));
        let cave = view(&after);
        for (index, tile) in cave.tiles().into_iter().enumerate() {
            prop_assert_eq!(cave.tile(Position { row: index / 32, column: index % 32 }), tile);
        }
        let was_at = |origin| view(&before).pieces().any(|piece| piece.position == origin);
        prop_assume!(after.outcome() == Outcome::Running);
        for piece in cave.pieces() {
            let origin = cave.origin(piece.position);
            prop_assert!(origin == piece.position || was_at(origin));
        }
        if cave.tile(cave.player()) == CaveTile::Player {
            prop_assert_eq!(cave.origin(cave.player()), view(&before).player());
        }
        if cave.is_calm() {
            prop_assert!(!cave.grid().contains('*') && cave.pieces().all(|piece| !piece.is_falling));
        }
    }

    #[test]
    fn decompiled_source_compiles_to_the_same_bytes(program in caves()) {
        assert_decompiles(&program);
    }
}

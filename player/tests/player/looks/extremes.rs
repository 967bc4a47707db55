//! Whatever a verified program holds, it is drawn in bounded time and memory.

use std::collections::BTreeSet;
use std::sync::Arc;

use mapc_spec::{Code, Op, Pack, Picture, Program, Property, Real, Value, ValueType, limits};
use mapc_testing::seeded;
use mapc_vm::Machine;
use mapc_vm::platform::Keys;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::{SPOT, Shot, draw, level, level_with, png, shot};

const NUMBERS: &[f64] = &[
    f64::NAN,
    f64::INFINITY,
    f64::NEG_INFINITY,
    1e308,
    -1e308,
    3e38,
    1e9,
    29_000.0,
    -4000.0,
    700.0,
    -1.0,
    0.0,
    0.01,
    1e-30,
    1e-308,
];

/// One of nearly everything, in sight of the ninja.
const MENAGERIE: &str = "0^100,100!1^130,100!2^160,100,0,-1!3^190,100!4^220,100,1!7^250,100,3!\
    8^280,100,1!9^310,100,0,0,13,4,1,0,0!10^340,100!11^370,100,400,100!12^430,100!\
    6^100,200,2,1,0,0!6^130,200,2,0,1,0!6^160,200,2,0,2,0!6^190,200,2,0,131,0!6^220,200,2,0,16,0!\
    6^250,200,2,0,102,0!6^280,200,2,0,122,0!6^310,200,2,0,132,0!\
    6^340,200,2,0,201,0^Hi%0A%u4F60,0,0,1,1,,ffffff,12,_serif,1,1,1!5^600,566";

fn verified(code: &Code) -> Option<Program> {
    let mut pack = Pack::default();
    pack.push(code).ok()?;
    pack.level(0).ok()
}

/// A program with more settings at the end of its setup.
fn with_ops(program: &Program, ops: impl IntoIterator<Item = Op>) -> Option<Program> {
    let mut code = program.code().clone();
    let end = code.ops.iter().position(|op| *op == Op::Ready).unwrap();
    code.ops.splice(end..end, ops);
    verified(&code)
}

fn picture(file: Vec<u8>) -> Value {
    let file = Some(file.into());
    Value::Picture(Arc::new(Picture { address: "icon.png".into(), filter: 0, file }))
}

/// A small picture, and the most memory that drawing it took.
fn thumbnail(program: &Program) -> (Vec<u32>, u64) {
    let (machine, mut pixels) = (Machine::new(program), Vec::new());
    let counted = allocation_counter::measure(|| pixels = draw(&machine, 99, 75));
    (pixels, counted.bytes_max)
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn any_number_can_be_drawn(
        choices in prop::collection::vec((any::<Index>(), any::<Index>(), select(NUMBERS)), 120),
        ticks in 0..50_u32,
        has_icons: bool,
    ) {
        let program = level(MENAGERIE);
        let icon = picture(png(5, 3, |x, y| [200, 0, 0, (50 * x + y) as u8]));
        let settings = choices.iter().filter_map(|(entity, property, number)| {
            let kind = entity.get(&program.scene().entities).kind;
            let (property, _) = *property.get(&Vec::from_iter(kind.properties()));
            let value = match property.value_type() {
                _ if property == Property::Class => return None,
                ValueType::Number => Value::from(*number),
                ValueType::Numbers => Value::Numbers([Real::from(*number); 8].into()),
                ValueType::Picture if has_icons => icon.clone(),
                _ => return None,
            };
            Some(Op::Define { owner: kind.into(), to: (property, value) })
        });
        let mut odd = program.clone();
        for setting in settings {
            odd = with_ops(&odd, [setting]).unwrap_or(odd);
        }
        prop_assert_ne!(odd.scene(), program.scene());
        let mut machine = Machine::new(&odd);
        (0..ticks).for_each(|_| machine.tick(Keys::LEFT));
        // Whatever the objects have become, the clock is drawn over them, and the margins stay clear.
        let pixels = draw(&machine, 284, 200);
        let is_margin_clear = |row: &[u32]| row[..10] == [0; 10] && row[274..] == [0; 10];
        prop_assert!(pixels.chunks(284).all(is_margin_clear));
        let [_, red, green, blue] = pixels[2 * 284 + 142].to_be_bytes();
        prop_assert!([red, green, blue].iter().all(|level| (15..90).contains(level)), "the clock's panel");
    }
}

#[test]
fn any_size_of_canvas_can_be_drawn_on() {
    let [plain, busy] = ["5^600,566", MENAGERIE].map(|slots| Machine::new(&level(slots)));
    // The level takes a few pixels in the middle, and all else is black.
    for (width, height, lit) in [(1, 1, 0..1), (2, 900, 449..451), (900, 3, 448..452)] {
        let along = |index: u32| if width > height { index % width } else { index / width };
        let drawn = |machine| -> BTreeSet<u32> {
            let pixels = (0..).zip(draw(machine, width, height));
            pixels.filter(|&(_, pixel)| pixel != 0).map(|(index, _)| along(index)).collect()
        };
        assert_eq!(drawn(&plain), BTreeSet::from_iter(lit), "{width} × {height}");
        assert!(drawn(&busy).is_subset(&drawn(&plain)), "{width} × {height}");
    }
}

#[test]
fn a_million_letters_show_their_start() {
    let text =
        |letters: &str, count| shot(&format!("6^396,300,2,0,201,0^{}", letters.repeat(count)));
    assert_eq!(text("W", 1_000_000).change_from(&text("W", 100)), None);
    assert_eq!(text("W%0A", 300_000).change_from(&text("W%0A", 100)), None);
}

/// A level with its last object repeated, in the middle of the map, until `spare` short of the limit.
fn crowded(slots: &str, spare: usize) -> Program {
    let program = level(slots);
    let count = limits::ENTITIES.max - program.scene().entities.len() - spare;
    with_ops(&program, std::iter::repeat_n(Op::AtCell { x: 16, y: 12 }, count)).unwrap()
}

#[test]
fn the_last_of_the_most_objects_is_drawn() {
    let program = with_ops(&crowded("12^396,300", 1), [Op::AtCell { x: 4, y: 4 }]).unwrap();
    let pixels = thumbnail(&program).0;
    assert_ne!(pixels[13 * 99 + 13], pixels[13 * 99 + 20]);
}

#[test]
fn objects_that_each_fill_the_screen_are_cut_short_but_not_the_ninja() {
    let giants =
        crowded("5^100,300!1^396,300||||4,xw,900;4,yw,900;8,_color,0.255.0.0.0.0.100.0;8,r,80", 0);
    let (pixels, bytes) = thumbnail(&giants);
    assert!(pixels.contains(&0xff0000));
    assert!(bytes < 64 << 20, "{bytes} bytes");
}

#[test]
fn a_file_that_is_no_image_counts_as_missing() {
    let good = png(64, 64, |x, y| [x as u8, y as u8, 0, 255]);
    let mine = level("12^396,300");
    for file in [
        b"GIF89a".to_vec(),
        vec![0xff; 99],
        good[..good.len() / 2].to_vec(),
        png(4097, 1, |_, _| [9; 4]),
    ] {
        let to = (Property::Icon, picture(file));
        let program = with_ops(&mine, [Op::Set { to }]).unwrap();
        assert_eq!(thumbnail(&program).0, thumbnail(&mine).0);
    }
}

#[test]
fn images_beyond_the_memory_bound_count_as_missing() {
    // Each of these declares the largest size, and ends before its pixels.
    let giant = |number: u8| {
        let mut bytes = Vec::new();
        let mut writer = png::Encoder::new(&mut bytes, 4096, 4096).write_header().unwrap();
        writer.write_chunk(png::chunk::IDAT, &[number]).unwrap();
        drop(writer);
        bytes
    };
    let mine =
        |file| [Op::AtCell { x: 16, y: 12 }, Op::Set { to: (Property::Icon, picture(file)) }];
    let program = with_ops(&level("12^396,300"), (0..=255).map(giant).flat_map(mine)).unwrap();
    let machine = Machine::new(&program);
    let counted = allocation_counter::measure(|| assert!(Shot::of(&machine).marks(SPOT, 2)));
    assert!(counted.bytes_total < 256 << 20, "{} bytes", counted.bytes_total);
}

#[test]
fn an_icon_is_decoded_once_for_all_who_show_it() {
    let slots = format!("{}||||3,_icon,0^0^big.png", ["0^396,300"; 500].join("!"));
    let program = level_with(&slots, &[("big.png", png(300, 300, |_, _| [0, 0, 0, 255]))]);
    assert!(thumbnail(&program).1 < 4 << 20);
}

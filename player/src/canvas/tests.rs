use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use tiny_skia::Transform;

use super::{Canvas, Colour, colour};
use crate::text::Style;

const PLAIN: Style = Style::new(16.0, Colour::WHITE);

#[test]
fn a_fitted_space_is_scaled_centred_and_clipped() {
    let mut canvas = Canvas::new(4, 2);
    canvas.fit((100.0, 100.0), |canvas| {
        canvas.rect((-500.0, 0.0, 1000.0, 50.0), Colour::rgb(0x123456));
        canvas.rect((50.0, 50.0, 50.0, 50.0), Colour::WHITE.faded(0.2));
    });
    assert_eq!(Vec::from_iter(canvas.pixels()), [0, 0x123456, 0x123456, 0, 0, 0, 0x333333, 0]);
}

#[test]
fn text_is_measured_and_wrapped_in_any_script() {
    let canvas = Canvas::new(1, 1);
    let width = |line| canvas.width_of(line, PLAIN);
    assert!(width("ii") < width("m"));
    assert_eq!([width("x\u{301}"), width("山洞")], [width("x"), 32.0]);
    let lines = Vec::from_iter(canvas.wrap("one two three\n\n山洞山洞山", 64.0, PLAIN));
    assert_eq!(lines, ["one two", "three", "", "山洞山洞", "山"]);
    let cut = |line| canvas.width_of(line, PLAIN.within(width("three")));
    assert_eq!([cut("three"), cut("threes")], [width("three"), width("thr…")]);
}

fn number() -> impl Strategy<Value = f32> {
    let edges = [0.0, f32::NAN, f32::INFINITY, f32::MAX, f32::MIN, 1e-30, 29_999.0, -29_999.0];
    prop_oneof![4 => -40f32..40.0, 1 => -4e4f32..4e4, 1 => prop::sample::select(edges.to_vec())]
}

proptest! {
    #![proptest_config(Config { cases: 1000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn no_number_and_no_text_gets_out_of_a_clip(
        [a, b, c, d, e] in prop::array::uniform5(number()),
        (scale, turn) in (prop_oneof![Just(1.0), number()], prop_oneof![Just(0.0), number()]),
        text in "[aب\u{5d0}\u{301}\u{200d}\n (山]{0,6}",
    ) {
        let mut canvas = Canvas::new(32, 32);
        canvas.clipped((0.0, 0.0, 32.0, 16.0), |canvas| {
            canvas.transformed(Transform::from_rotate(turn).pre_scale(scale, scale), |canvas| {
                canvas.rect((a, b, c, d), Colour::WHITE);
                canvas.rounded_rect((a, b, c, d), e, Colour::WHITE);
                canvas.circle((a, b), c, Colour::WHITE);
                canvas.ring((a, b), c, d, Colour::WHITE);
                canvas.polygon(&[(a, b), (c, d), (e, a)], Colour::WHITE);
                canvas.line(&[(a, b), (c, d), (b, a)], e, Colour::WHITE);
                canvas.trace(&[(a, b), (c, d), (e, a)], Colour::WHITE);
                canvas.hairline_ring((a, b), c, Colour::WHITE);
                canvas.text(&text, (a, b), Style::new(c, Colour::WHITE).bold());
                canvas.stamp(&Canvas::new(3, 3), (a, b));
                canvas.clipped((a, b, c, d), |canvas| canvas.clear(Colour::WHITE));
            });
        });
        prop_assert!(canvas.pixels().skip(32 * 16).all(|pixel| pixel == 0));
    }
}

#[test]
fn whole_rows_are_filled_and_blended_as_single_pixels_are() {
    let ink = |at: usize| Colour::rgb(0x80c0ff).faded([0.0, 1.0, 0.4][at / 11 % 3]).premultiplied();
    for length in (0..70).chain([9000]) {
        let (mut row, under) = (vec![[0; 4]; length], [9, 99, 199, 255]);
        colour::flood(&mut row, under);
        assert_eq!(row, vec![under; length]);

        let (inks, mut plain): (Vec<_>, _) = ((0..length).map(ink).collect(), row.clone());
        plain.iter_mut().zip(&inks).for_each(|(pixel, &ink)| colour::blend(pixel, ink));
        colour::blend_row(row.as_flattened_mut(), inks.as_flattened());
        assert_eq!(row, plain);
    }
}

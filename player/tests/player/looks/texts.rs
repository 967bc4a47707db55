//! Text drones.

use super::{EMPTY, SPOT, Shot, assert_distinct, assert_near, idled, shot};

const DRONE: &str = "6^396,300,2,0,201,0";

/// From `textArray,x,y,align,border,textColor,backgroundColor,fontSize,font,bold,italic,underline`.
fn text(fields: &str) -> Shot {
    shot(&format!("{DRONE}^{fields}"))
}

#[test]
fn a_text_drone_has_no_body_and_an_empty_text_no_box() {
    assert_eq!(shot(DRONE).bounds(), None);
    assert_eq!(text(":later,0,0,0,1,,ffffff").bounds(), None);
}

#[test]
fn the_box_hangs_from_its_anchor_and_fits_the_lines() {
    let bounds = |fields: &str, size| text(&format!("{fields},0,,ffffff,{size}")).bounds().unwrap();
    let [left, top, width, height] = bounds("Hello,0,0,0", 12);
    assert_eq!([left, top, height], [396, 300, 16]);
    assert_eq!(bounds("Hello,30,-50,0", 12), [426, 250, width, 16]);
    assert_near(bounds("Hello,0,0,1", 12), [396 - width / 2, 300, width, 16], 1.0, "centred");
    assert_eq!(bounds("Hello,0,0,2", 12), [396 - width, 300, width, 16]);
    assert_eq!(bounds("Hi%0AHello%0Ayou,0,0,0", 12), [396, 300, width, 40]);
    assert_near(bounds("Hello,0,0,0", 24), [396, 300, 2 * width - 4, 28], 1.0, "twice the size");
}

#[test]
fn short_lines_are_aligned_as_the_box_is() {
    for (align, x) in [(0, 400), (1, 396), (2, 392)] {
        let [left, _, width, _] = text(&format!("Long%20enough%0AI,0,0,{align}"))
            .change_from(&text(&format!("Long%20enough,0,0,{align}")))
            .unwrap();
        assert_near([left + width / 2], [x], 1.0, "the second line");
    }
}

#[test]
fn colours_and_the_border() {
    let boxed = text("HHH,0,0,0,1,cc0000,00ff00,40");
    let [left, top, width, height] = boxed.bounds().unwrap();
    let (right, bottom) = (left + width - 1, top + height - 1);
    assert_eq!(
        [(left, 320), (right, 320), (420, top), (420, bottom)].map(|at| boxed.at(at)),
        [[204, 0, 0]; 4]
    );
    assert_eq!(boxed.at((left + 1, top + 1)), [0, 255, 0]);
    assert!(boxed.around((420, 320), 12).contains(&[204, 0, 0]));

    let bare = text("HHH,0,0,0,0,,,40");
    assert_eq!(bare.around((left, top), 3), EMPTY.around((left, top), 3));
    assert!(bare.around((420, 320), 12).contains(&[0, 0, 0]));
}

#[test]
fn three_fonts_and_three_styles_can_be_told_apart() {
    let lettered = |how: &str| text(&format!("Fill%20it,0,0,1,0,,,12,{how}")).around(SPOT, 30);
    let fonts = ["_sans", "_serif", "_typewriter"];
    let all = fonts
        .map(|font| ["0,0,0", "1,0,0", "0,1,0", "0,0,1"].map(|style| format!("{font},{style}")));
    assert_distinct(&Vec::from_iter(all.as_flattened().iter().map(|how| (how, lettered(how)))), 20);
    assert_eq!(lettered("Verdana"), lettered("_sans"));
}

#[test]
fn other_alphabets_have_their_own_letters() {
    let letters = ["%C3%A9", "%u0416", "%u03A9", "%u4F60", "%u597D", "%u05E9", "%u0633", "%u263A"];
    assert_distinct(&letters.map(|letter| (letter, text(letter).around(SPOT, 16))), 10);
}

#[test]
fn triggers_change_and_hide_the_text() {
    let after = |sent| {
        let slots =
            format!("6^396,300,NaN,0,201,0^one:two^0,,,1,1!5^60,566||||||0^0.0:792.600^{sent}");
        Shot::of(&idled(&slots, 1))
    };
    assert_eq!(after("1").around(SPOT, 30), text("one").around(SPOT, 30));
    assert_eq!(after(",,1").around(SPOT, 30), text("two").around(SPOT, 30));
    assert!(!after(",,,1").marks(SPOT, 30));
}

#[test]
fn the_text_moves_with_its_drone() {
    let moved = Shot::of(&idled(&format!("{DRONE}^Hello^^500.300,8,0,2"), 10));
    assert_eq!(moved.change_from(&text("Hello,20")), None);
}

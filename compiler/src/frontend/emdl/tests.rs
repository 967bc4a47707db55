//! The laws of the tree and of the writer.

use mapc_spec::tile::CaveTile;
use proptest::prelude::*;

use super::shape::{Point, Shape};
use super::syntax::{Role, statements};
use super::write;

proptest! {
    #![proptest_config(mapc_testing::seeded(500))]

    #[test]
    fn a_tree_prints_back_to_its_text(text in r#"(put |rect |set |name |wood|[(,);#"“ \n4-]|\PC){0,24}"#) {
        let mut printed = String::new();
        for token in statements(&text).flat_map(|statement| statement.tokens) {
            printed.extend([token.gap, &text[token.span()]]);
        }
        prop_assert_eq!(printed, text);
    }

    #[test]
    fn what_is_written_reads_back(
        tile in prop::sample::select(CaveTile::ALL),
        [row, column, height, width] in prop::array::uniform4(0..32_usize),
        name in r#"([a ;#]|["“”] ?[a"]x){0,6}"?"#,
    ) {
        let (corner, end) = (Point { row, column }, Point { row: height, column: width });
        for shape in [Shape::Put(corner), Shape::Line(corner, end), Shape::Rect { corner, height, width }] {
            let text = format!("{};{};", write::statement(tile, shape), write::setting(Role::Name, &name).unwrap());
            let read = Vec::from_iter(statements(&text));
            prop_assert_eq!((read[0].drawing(), read[1].value().unwrap().value()), (Some((tile, shape)), &*name));
        }
    }
}

//! The system's fonts, for the scripts that the player has no font for.

use std::sync::LazyLock;

use fontdb::{Database, FaceInfo, Style, Weight};
use mapc_player::Fonts;

/// The player's own fonts, and the system's, which are not read until it asks for one.
pub(crate) fn with_system() -> Fonts {
    Fonts::with_finder(find)
}

fn find(suits: &dyn Fn(&[u8], u32) -> bool) -> Option<(Vec<u8>, u32)> {
    static FONTS: LazyLock<Database> = LazyLock::new(|| {
        let mut fonts = Database::new();
        fonts.load_system_fonts();
        fonts
    });
    let mut faces: Vec<&FaceInfo> = FONTS.faces().collect();
    // Plain letters without serifs read best when they are small.
    faces.sort_by_key(|face| {
        let is_plain = face.style == Style::Normal && face.weight == Weight::NORMAL;
        let name = &face.post_script_name;
        (!is_plain, !name.starts_with("NotoSans"), name.contains("Serif"), name.len(), name)
    });
    faces.into_iter().find_map(|face| {
        FONTS.with_face_data(face.id, |file, index| {
            suits(file, index).then(|| (file.into(), index))
        })?
    })
}

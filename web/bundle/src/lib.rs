//! The web pages that `maprun` writes: templates and WebAssembly modules that `web/build` has
//! built, and the filling of those templates.
//!
//! A page is its template with [parts](mapc_media::page) added.
//!
//! This crate is for `maprun` and the studio, and may change in any release.

use mapc_media::page::{Contents, gzipped_part, part};

/// A page as it was built, with nothing to play yet.
#[derive(Clone, Copy, Debug)]
pub struct Template<'a> {
    /// The markup, with its script and its styles.
    pub html: &'a str,
    /// Its WebAssembly module, gzipped.
    pub module: &'a [u8],
}

/// The committed template of an exported page.
#[cfg(feature = "assets")]
pub const PAGE: Template = Template {
    html: include_str!("../assets/page.html"),
    module: include_bytes!("../assets/player.wasm.gz"),
};

/// The committed template of the studio.
#[cfg(feature = "assets")]
pub const STUDIO: Template = Template {
    html: include_str!("../assets/studio.html"),
    module: include_bytes!("../assets/studio.wasm.gz"),
};

/// The page that plays a pack, with the glyphs that its levels need.
pub fn page(template: Template, pack: &[u8], glyphs: &[u8], contents: &Contents) -> String {
    let parts = [
        gzipped_part("module", template.module),
        part("glyphs", glyphs),
        part("pack", pack),
        part("contents", mapc_media::json(contents).as_bytes()),
    ];
    let title = contents.title.replace('&', "&amp;").replace('<', "&lt;");
    let titled = template.html.replacen("<title>mapc<", &format!("<title>{title}<"), 1);
    filled(&titled, &parts)
}

/// The studio, which opens with `files`. It carries the template `page`, to export levels itself.
pub fn studio(
    template: Template,
    page: Template,
    glyphs: &[u8],
    files: &[(String, Vec<u8>)],
) -> String {
    let names: Vec<&String> = files.iter().map(|(name, _)| name).collect();
    let mut parts = vec![
        gzipped_part("module", template.module),
        part("glyphs", glyphs),
        part("page", page.html.as_bytes()),
        gzipped_part("player", page.module),
        part("files", mapc_media::json(&names).as_bytes()),
    ];
    for (index, (_, bytes)) in files.iter().enumerate() {
        parts.push(part(&format!("file-{index}"), bytes));
    }
    filled(template.html, &parts)
}

fn filled(html: &str, parts: &[String]) -> String {
    let (body, end) = html.split_at(html.rfind("</body>").unwrap_or(html.len()));
    [body, &parts.concat(), end].concat()
}

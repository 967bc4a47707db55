//! The web pages that `maprun` writes: templates and WebAssembly modules that `web/build` has
//! built, and the filling of those templates.
//!
//! A page is its template with parts added, each a `<script data-part="NAME">` that holds gzipped
//! bytes in base64. So nothing that a level says is ever read as markup.
//!
//! This crate is for `maprun` and the studio, and may change in any release.

use std::io::Write;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use flate2::Compression;
use flate2::write::GzEncoder;
use serde::{Deserialize, Serialize};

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

/// What an exported page shows of its pack.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Contents {
    /// The page's title.
    pub title: String,
    /// The levels, faulty ones included.
    pub listings: Vec<Listing>,
    /// The listing to open at. Without one, several levels open as a gallery.
    pub level: Option<usize>,
    /// The text of a run of that level, which the page plays.
    pub input: Option<String>,
}

impl Contents {
    /// The words in it that the player may draw.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.listings.iter().map(|listing| listing.name.as_str())
    }
}

/// One level of a page.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Listing {
    /// Its name, or what stands for one.
    pub name: String,
    /// Its index in the pack, unless it had an error.
    pub slot: Option<usize>,
    /// The text of the run that comes with it.
    pub demo: Option<String>,
}

/// The page that plays a pack, with the glyphs that its levels need.
pub fn page(template: Template, pack: &[u8], glyphs: &[u8], contents: &Contents) -> String {
    let parts = [
        part("module", template.module),
        part("glyphs", &gzip(glyphs)),
        part("pack", &gzip(pack)),
        part("contents", &gzip(mapc_media::json(contents).as_bytes())),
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
        part("module", template.module),
        part("glyphs", &gzip(glyphs)),
        part("page", &gzip(page.html.as_bytes())),
        part("player", page.module),
        part("files", &gzip(mapc_media::json(&names).as_bytes())),
    ];
    for (index, (_, bytes)) in files.iter().enumerate() {
        parts.push(part(&format!("file-{index}"), &gzip(bytes)));
    }
    filled(template.html, &parts)
}

fn filled(html: &str, parts: &[String]) -> String {
    let (body, end) = html.split_at(html.rfind("</body>").unwrap_or(html.len()));
    [body, &parts.concat(), end].concat()
}

fn part(name: &str, gzipped: &[u8]) -> String {
    let text = BASE64_STANDARD.encode(gzipped);
    format!("<script type=\"application/gzip\" data-part=\"{name}\">{text}</script>\n")
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    // Writing to memory cannot fail.
    encoder.write_all(bytes).and_then(|()| encoder.finish()).unwrap_or_default()
}

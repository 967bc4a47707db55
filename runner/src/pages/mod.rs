//! `maprun export` and `maprun studio`, which each write one HTML file.

mod export;
mod studio;

use std::path::Path;

use mapc_bundle::Template;
use mapc_host::console::{self, Result};

pub(crate) use export::{Export, export};
pub(crate) use studio::{Studio, studio};

/// The variable that names a folder from `web/build`, to be used in place of the committed bundle.
const OTHER_BUNDLE: &str = "MAPRUN_BUNDLE";

fn page_template() -> Result<Template<'static>> {
    template(mapc_bundle::PAGE, "page.html", "player.wasm.gz")
}

fn studio_template() -> Result<Template<'static>> {
    template(mapc_bundle::STUDIO, "studio.html", "studio.wasm.gz")
}

fn template(committed: Template<'static>, html: &str, module: &str) -> Result<Template<'static>> {
    let Some(folder) = std::env::var_os(OTHER_BUNDLE) else { return Ok(committed) };
    let read = |name| console::read(&Path::new(&folder).join(name));
    let html = String::from_utf8_lossy(&read(html)?).into_owned();
    Ok(Template { html: html.leak(), module: read(module)?.leak() })
}

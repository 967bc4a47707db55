//! The HTML files of `maprun export`, `studio` and `review`.

mod browser;
mod export;
mod studio;

use std::path::Path;

use mapc_bundle::Template;
use mapc_collection::Collection;
use mapc_host::Output;
use mapc_host::console::{self, Failure, Result, tell};
use mapc_media::page::Contents;
use mapc_media::report::Report;
use mapc_media::{counted, printable};
use mapc_vm::Pack;

pub(crate) use export::{Export, export};
pub(crate) use studio::{Studio, studio};

/// The variable that names a folder from `web/build`, to be used in place of the committed bundle.
const OTHER_BUNDLE: &str = "MAPRUN_BUNDLE";

/// Writes the page that has a report for each of the `wanted` levels.
pub(crate) fn review(
    levels: &Collection,
    wanted: &[usize],
    reports: Vec<Report>,
    output: Output,
) -> Result {
    let packed = levels.to_gallery(wanted);
    let (pack, listings) = packed.map_err(|error| Failure::unwritable(output.path(), error))?;
    let title = match wanted {
        &[only] => levels.names(only).shown().into(),
        _ => levels.title(),
    };
    let title = format!("Review of {title}");
    write(&pack, Contents { title, listings, reports, ..Contents::default() }, output)
}

fn write(pack: &Pack, mut contents: Contents, mut output: Output) -> Result {
    contents.title = printable(&contents.title).into();
    contents.listings.iter_mut().for_each(|listing| listing.name = printable(&listing.name).into());
    let bytes = pack.encode().map_err(|error| Failure::unwritable(output.path(), error))?;
    let glyphs = crate::fonts::with_system().subset(pack, contents.texts());
    let page = mapc_bundle::page(page_template()?, &bytes, &glyphs, &contents);
    output.write(page.as_bytes())?;
    let (levels, size) = (counted(pack.len(), "level"), page.len().div_ceil(1000));
    tell(format_args!("{levels} in {}: {size} kB", output.path().display()));
    Ok(())
}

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

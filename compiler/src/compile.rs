//! The way in: hands each source to the front end for its format.

use crate::assets::{ImageCache, Images};
use crate::frontend::{dungeon, emdl, nreality};
use crate::session::{Options, Session};
use crate::{Build, Counts, Format, Source};

/// Compiles sources into one pack. A faulty level is reported and left out, and the rest go on.
///
/// With the default feature `cli`, images are read from the disk. Without it, none is found.
pub fn compile(sources: &[Source], options: &Options) -> Build {
    #[cfg(feature = "cli")]
    let images = crate::files::Disk;
    #[cfg(not(feature = "cli"))]
    let images = std::collections::BTreeMap::new();
    compile_with_images(sources, options, &images)
}

/// The same, with images that the caller supplies.
pub fn compile_with_images(sources: &[Source], options: &Options, images: &dyn Images) -> Build {
    let (mut build, images) = (Build::default(), ImageCache::new(images));
    for (index, source) in sources.iter().enumerate() {
        let (errors, warnings) = (build.errors, build.warnings);
        let mut session = Session::new(&mut build, source, index, options, &images);
        match source.format() {
            Ok(Format::Emdl) => emdl::compile(&mut session),
            Ok(Format::Nreality) => nreality::compile(&mut session),
            Ok(Format::Dungeon) => dungeon::compile(&mut session),
            Err(refusal) => {
                session.report(refusal.clone());
                session.add_faulty("");
            }
        }
        let (errors, warnings) = (build.errors - errors, build.warnings - warnings);
        build.sources.push(Counts { errors, warnings });
    }
    build.diagnostics.sort_by_key(|diagnostic| (diagnostic.source, diagnostic.start()));
    build
}

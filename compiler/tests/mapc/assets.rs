//! How the compiler asks its host for images.

use std::cell::Cell;
use std::io;
use std::path::Path;

use mapc::{Images, Options, Source, compile_with_images};

/// Has one file, which is no image, and counts what it is asked.
struct Counting(&'static str, Cell<usize>);

impl Images for Counting {
    fn names(&self, _: &Path) -> Vec<String> {
        self.1.update(|calls| calls + 1);
        vec![self.0.into()]
    }

    fn read(&self, _: &Path, _: &str) -> io::Result<Vec<u8>> {
        self.1.update(|calls| calls + 1);
        Ok(vec![0; 10])
    }
}

fn source(image: &str) -> Source {
    Source::new("level", format!("{}|5^36,564|http://example.com/{image}", "0".repeat(713)))
}

#[test]
fn sources_that_share_an_image_list_and_read_it_once() {
    let images = Counting("sky.png", Cell::new(0));
    let build = compile_with_images(&["sky.png"; 50].map(source), &Options::default(), &images);
    let faults = build.diagnostics.iter().filter(|said| said.code == "bad-image");
    assert_eq!((faults.count(), images.1.get()), (50, 2));
}

#[test]
fn a_name_that_differs_only_in_case_or_form_gets_a_hint() {
    for (file, cause) in [("Añil.PNG", "capitals"), ("an\u{303}il.png", "Unicode form")] {
        let images = Counting(file, Cell::new(0));
        let build = compile_with_images(&[source("añil.png")], &Options::default(), &images);
        let hints: String = build.diagnostics.iter().filter_map(|said| said.hint.clone()).collect();
        assert!(hints.contains(file) && hints.contains(cause), "{hints}");
    }
}

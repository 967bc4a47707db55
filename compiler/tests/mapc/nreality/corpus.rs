//! Real N levels, with and without mods.

use mapc::{Decompiled, Source};
use mapc_testing::{build_file, corpus};

#[test]
fn every_real_level_decompiles_to_itself() {
    let Some(folder) = corpus("") else { return };
    let found =
        folder.join("nreality/found").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let found = found.filter(|path| path.extension().is_some_and(|extension| extension == "txt"));
    for file in found.chain(["n/levels.txt", "nreality/examples.txt"].map(|file| folder.join(file)))
    {
        let build = build_file(&file);
        let mut source = Decompiled::default();
        (0..build.levels.len())
            .for_each(|index| source.append(mapc::decompile(&build.level(index).unwrap())));
        let again = mapc_testing::build(Source::new("decompiled", source.text), true);
        assert!(again.pack.encode() == build.pack.encode(), "{}", file.display());
    }
}

#[test]
fn files_as_they_are_found_give_the_bytes_of_the_clean_ones() {
    let Some(folder) = corpus("as-found/n") else { return };
    let mut checked = 0;
    for file in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        let clean = file.with_extension("want.txt");
        if clean.exists() {
            let (found, wanted) = (build_file(&file), build_file(&clean));
            assert!(found.pack.encode() == wanted.pack.encode(), "{}", file.display());
            assert_eq!(found.warnings, 0, "{}", file.display());
            checked += 1;
        }
    }
    assert!(checked >= 7);
}

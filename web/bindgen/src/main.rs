//! `mapc-bindgen MODULE.wasm FOLDER` writes the module with its JavaScript glue and its types.
//!
//! The `wasm-bindgen` command does the same, but brings a test server and many more crates.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [module, folder] = &arguments[..] else { bail!("usage: mapc-bindgen MODULE.wasm FOLDER") };
    Bindgen::new()
        .input_path(module)
        .out_name("mapc")
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(folder)
}

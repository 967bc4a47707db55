//! Our files beside the sources, as they are and compressed.

use std::fs::File;
use std::io::{Seek, Write};
use std::process::Command;

use mapc::{Options, Source};
use mapc_benches::{Result, Workload};

/// The bytes of the source, of gzip's and brotli's output, and of ours.
type Sizes = [usize; 4];

pub(crate) fn report(workloads: &[Workload], each: bool) -> Result<()> {
    println!(
        "| Levels | Source | gzip -9 | brotli -11 | mapc | mapc / brotli |\n|---|--:|--:|--:|--:|--:|"
    );
    for workload in workloads {
        let mut total = Sizes::default();
        for (index, source) in workload.sources.iter().enumerate() {
            let sizes = measure(std::slice::from_ref(source))?;
            total = std::array::from_fn(|column| total[column] + sizes[column]);
            if each {
                print_row(&format!("{}, level {index}", workload.name), sizes);
            }
        }
        let name = format!("{} {}", workload.sources.len(), workload.name);
        print_row(&format!("{name}, each alone"), total);
        print_row(&format!("{name}, as a pack"), measure(&workload.sources)?);
    }
    println!();
    Ok(())
}

fn print_row(name: &str, [source, gzip, brotli, ours]: Sizes) {
    println!(
        "| {name} | {source} | {gzip} | {brotli} | {ours} | {:.2} |",
        ours as f64 / brotli as f64
    );
}

fn measure(sources: &[Source]) -> Result<Sizes> {
    let text = sources.iter().map(Source::bytes).collect::<Vec<_>>().join(&b'\n');
    let mut file = tempfile::tempfile()?;
    file.write_all(&text)?;
    let ours = mapc::compile(sources, &Options::default()).pack.encode()?.len();
    Ok([
        text.len(),
        compressed(&mut file, "gzip", "-9nc")?,
        compressed(&mut file, "brotli", "-Zc")?,
        ours,
    ])
}

fn compressed(file: &mut File, program: &str, options: &str) -> Result<usize> {
    file.rewind()?;
    match Command::new(program).arg(options).stdin(file.try_clone()?).output() {
        Ok(output) if output.status.success() => Ok(output.stdout.len()),
        _ => Err(format!("the size report needs the `{program}` program; `report speed` does not")
            .into()),
    }
}

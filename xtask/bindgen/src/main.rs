//! `hanten-bindgen MODULE FOLDER` writes the final module, gzipped, and the script that calls it
//! into FOLDER.

mod order;

use std::fs;
use std::num::NonZero;
use std::path::Path;

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;
use zopfli::{Format, Options};

fn main() -> Result<()> {
    let args: Vec<_> = std::env::args_os().skip(1).collect();
    let [module, folder] = &args[..] else { bail!("expected a module and a folder") };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).web(true)?.omit_default_module_path(true).generate(folder)?;

    let written = Path::new(folder).join(format!("{}_bg.wasm", bindgen.stem()?));
    let sorted = order::sorted_by_name(&fs::read(&written)?)?;
    // Zopfli packs 4% tighter than gzip's best level. More iterations would add little but time.
    let options = Options { iteration_count: NonZero::try_from(3)?, ..Options::default() };
    let mut packed = Vec::new();
    zopfli::compress(options, Format::Gzip, &sorted[..], &mut packed)?;
    Ok(fs::write(written.with_extension("wasm.gz"), packed)?)
}

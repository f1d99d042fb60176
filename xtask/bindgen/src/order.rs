//! Putting a module's functions in the order of their names.
//!
//! The instances of a generic function have one name and much the same code. Gzip looks only 32 KB
//! back for a repeat, so the module packs several percent smaller if they stand together.

use std::collections::HashMap;
use std::convert::Infallible;

use anyhow::{Result, ensure};
use wasm_encoder::reencode::{Error, Reencode};
use wasm_encoder::{CodeSection, FunctionSection, Module};
use wasmparser::{
    CodeSectionReader, CustomSectionReader, FunctionSectionReader, KnownCustom, Name, Parser,
    Payload, TypeRef,
};

/// The same module, with its functions sorted by name and by code, and then without their names.
pub(crate) fn sorted_by_name(module: &[u8]) -> Result<Vec<u8>> {
    let mut imported = 0;
    let mut bodies = Vec::new();
    let mut names = HashMap::new();
    for payload in Parser::new(0).parse_all(module) {
        match payload? {
            Payload::ImportSection(section) => {
                for import in section.into_imports() {
                    imported += u32::from(matches!(import?.ty, TypeRef::Func(_)));
                }
            }
            Payload::CodeSectionEntry(body) => bodies.push(body.as_bytes()),
            Payload::CustomSection(section) => read_names(&section, &mut names)?,
            _ => {}
        }
    }
    ensure!(!names.is_empty(), "the module's functions have no names");

    // The imported functions have the first indices, and keep them.
    let defined = bodies.len() as u32;
    let mut order: Vec<u32> = (0..defined).collect();
    order.sort_by_key(|&place| (names.get(&(imported + place)), bodies[place as usize]));
    let mut new_indices: Vec<u32> = (0..imported + defined).collect();
    for (new_place, place) in (0..).zip(&order) {
        new_indices[(imported + place) as usize] = imported + new_place;
    }

    let mut sorted = Module::new();
    Reorder { order, new_indices }.parse_core_module(&mut sorted, Parser::new(0), module)?;
    let sorted = sorted.finish();
    wasmparser::validate(&sorted)?;
    Ok(sorted)
}

/// Adds the name of each function index that `section` gives, if it is the name section. The hash
/// that tells instances apart is left out.
fn read_names<'a>(
    section: &CustomSectionReader<'a>,
    names: &mut HashMap<u32, &'a str>,
) -> Result<()> {
    let KnownCustom::Name(parts) = section.as_known() else { return Ok(()) };
    for part in parts {
        if let Name::Function(functions) = part? {
            for function in functions {
                let function = function?;
                let name = function.name.rsplit_once("::").map_or(function.name, |parts| parts.0);
                names.insert(function.index, name.trim_start_matches(['<', '&']));
            }
        }
    }
    Ok(())
}

/// Copies a module, and moves its functions.
struct Reorder {
    /// The old places of the module's own functions, in their new order.
    order: Vec<u32>,
    /// The new index for each old one.
    new_indices: Vec<u32>,
}

impl Reencode for Reorder {
    type Error = Infallible;

    fn function_index(&mut self, old: u32) -> Result<u32, Error> {
        Ok(self.new_indices[old as usize])
    }

    fn parse_function_section(
        &mut self,
        functions: &mut FunctionSection,
        section: FunctionSectionReader,
    ) -> Result<(), Error> {
        let types = section.into_iter().collect::<Result<Vec<_>, _>>()?;
        for &place in &self.order {
            functions.function(types[place as usize]);
        }
        Ok(())
    }

    fn parse_code_section(
        &mut self,
        code: &mut CodeSection,
        section: CodeSectionReader,
    ) -> Result<(), Error> {
        let bodies = section.into_iter().collect::<Result<Vec<_>, _>>()?;
        for place in self.order.clone() {
            self.parse_function_body(code, bodies[place as usize].clone())?;
        }
        Ok(())
    }

    /// Leaves out the names, and all else that an engine does not need.
    fn parse_custom_section(
        &mut self,
        _: &mut Module,
        _: CustomSectionReader,
    ) -> Result<(), Error> {
        Ok(())
    }
}

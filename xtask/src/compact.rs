//! Makes the page's module smaller: drops its names, shortens those of its imports, keeps one of each set of
//! identical functions, and reorders them.
//!
//! Functions with like code then stand together, which saves 6% after gzip.

use std::{collections::HashMap, convert::Infallible};

use anyhow::Result;
use wasm_encoder::{
    CodeSection, Encode, FunctionSection, ImportSection, Module,
    reencode::{Error, Reencode},
};
use wasmparser::{
    CodeSectionReader, CustomSectionReader, FunctionBody, FunctionSectionReader, Import, Parser,
};

use crate::{outline::Outline, similarity::order_by_likeness};

/// Stands for the name of the module's JavaScript, which every import repeats.
const SCRIPT: &str = "js";

pub struct Compacted {
    pub module: Vec<u8>,
    /// The name that each function's body had, in their new order.
    pub names: Vec<String>,
    /// Each import's old name and its new one, which the module's JavaScript must take too.
    pub renamed_imports: Vec<(String, String)>,
}

/// Functions are counted from the first import, and bodies from the first function that is not imported.
#[derive(Default)]
struct Sorter {
    imports: u32,
    /// The bodies' old positions, in their new order.
    order: Vec<u32>,
    new_positions: HashMap<u32, u32>,
    renamed_imports: Vec<(String, String)>,
    script: Option<String>,
}

impl Reencode for Sorter {
    type Error = Infallible;

    fn function_index(&mut self, function: u32) -> Result<u32, Error> {
        Ok(function
            .checked_sub(self.imports)
            .map_or(function, |body| self.imports + self.new_positions[&body]))
    }

    /// wasm-bindgen ends a name with a hash, which no compression can shorten.
    fn parse_import(&mut self, out: &mut ImportSection, import: Import) -> Result<(), Error> {
        let has_hash = import.name.rsplit('_').next().is_some_and(|end| end.len() == 16);
        let name = if has_hash { format!("i{}", self.renamed_imports.len()) } else { import.name.to_owned() };
        let is_script = import.module.ends_with(".js");
        out.import(if is_script { SCRIPT } else { import.module }, &name, self.entity_type(import.ty)?);
        self.script = self.script.take().or(is_script.then(|| import.module.to_owned()));
        self.renamed_imports.extend(has_hash.then(|| (import.name.to_owned(), name)));
        Ok(())
    }

    fn parse_function_section(
        &mut self,
        out: &mut FunctionSection,
        section: FunctionSectionReader,
    ) -> Result<(), Error> {
        let types: Vec<u32> = section.into_iter().collect::<Result<_, _>>()?;
        for &body in &self.order {
            out.function(types[body as usize]);
        }
        Ok(())
    }

    fn parse_code_section(&mut self, out: &mut CodeSection, section: CodeSectionReader) -> Result<(), Error> {
        let bodies: Vec<_> = section.into_iter().collect::<Result<_, _>>()?;
        self.order
            .clone()
            .into_iter()
            .try_for_each(|body| self.parse_function_body(out, bodies[body as usize].clone()))
    }

    fn parse_custom_section(&mut self, _: &mut Module, _: CustomSectionReader) -> Result<(), Error> {
        Ok(())
    }
}

/// For each body, the first that does the same. Two that call identical functions are identical themselves.
fn originals(imports: u32, types: &[u32], bodies: &[FunctionBody]) -> Result<Vec<u32>> {
    let mut originals: Vec<u32> = (0..bodies.len() as u32).collect();
    loop {
        let new_positions = (0..).zip(originals.iter().copied()).collect();
        let mut renumberer = Sorter { imports, new_positions, ..Sorter::default() };
        let (mut first, mut merged) = (HashMap::<(u32, Vec<u8>), u32>::new(), Vec::new());
        for ((body, &ty), number) in bodies.iter().zip(types).zip(0..) {
            let (mut section, mut code) = (CodeSection::new(), Vec::new());
            renumberer.parse_function_body(&mut section, body.clone())?;
            section.encode(&mut code);
            merged.push(*first.entry((ty, code)).or_insert(number));
        }
        if merged == originals {
            return Ok(originals);
        }
        originals = merged;
    }
}

pub fn compact(built: &[u8]) -> Result<Compacted> {
    let outline = Outline::new(built)?;
    let (imports, bodies) = (outline.imports, &outline.bodies);
    let name = |body: &u32| outline.name(imports + body);
    let originals = originals(imports, &outline.types[imports as usize..], bodies)?;
    // By name first, so that the instances of one generic function stay together where nothing else decides.
    let mut by_name: Vec<u32> =
        (0..bodies.len() as u32).filter(|&body| originals[body as usize] == body).collect();
    by_name.sort_by_key(name);
    let pieces: Vec<&[u8]> = by_name.iter().map(|&body| &built[bodies[body as usize].range()]).collect();
    let order: Vec<u32> = order_by_likeness(&pieces).into_iter().map(|place| by_name[place]).collect();
    let names = order.iter().map(|body| name(body).to_owned()).collect();
    let kept: HashMap<u32, u32> = order.iter().copied().zip(0..).collect();
    let new_positions = (0..).zip(originals.iter().map(|original| kept[original])).collect();
    let mut module = Module::new();
    let mut sorter = Sorter { imports, order, new_positions, ..Sorter::default() };
    sorter.parse_core_module(&mut module, Parser::new(0), built)?;
    sorter.renamed_imports.extend(sorter.script.map(|old| (format!("\"{old}\":"), format!("{SCRIPT}:"))));
    Ok(Compacted { module: module.finish(), names, renamed_imports: sorter.renamed_imports })
}

#[test]
fn merges_identical_functions_and_then_their_callers() {
    use wasm_encoder::{Function, Instruction::*, TypeSection};

    let (mut types, mut functions, mut code) =
        (TypeSection::new(), FunctionSection::new(), CodeSection::new());
    types.ty().function([], []);
    for instruction in [Nop, Nop, Unreachable, Call(0), Call(1), Call(2)] {
        functions.function(0);
        code.function(Function::new([]).instruction(&instruction).instruction(&End));
    }
    let mut module = Module::new();
    module.section(&types).section(&functions).section(&code);
    let compacted = compact(&module.finish()).unwrap();
    wasmparser::validate(&compacted.module).unwrap();
    assert_eq!(compacted.names.len(), 4);
}

//! Makes the page's module smaller: drops its names, and sorts its functions by them.
//!
//! The instances of one generic function then stand together, which saves 3% after gzip.

use std::{collections::HashMap, convert::Infallible};

use anyhow::Result;
use wasm_encoder::{
    CodeSection, FunctionSection, Module,
    reencode::{Error, Reencode},
};
use wasmparser::{
    CodeSectionReader, CustomSectionReader, FunctionSectionReader, KnownCustom, Name, Parser, Payload,
    TypeRef,
};

pub struct Compacted {
    pub module: Vec<u8>,
    /// The name that each function's body had, in their new order.
    pub names: Vec<String>,
}

/// Functions are counted from the first import, and bodies from the first function that is not imported.
struct Sorter {
    imports: u32,
    /// The bodies' old positions, in their new order.
    order: Vec<u32>,
    new_positions: HashMap<u32, u32>,
}

impl Reencode for Sorter {
    type Error = Infallible;

    fn function_index(&mut self, function: u32) -> Result<u32, Error> {
        Ok(function
            .checked_sub(self.imports)
            .map_or(function, |body| self.imports + self.new_positions[&body]))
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

pub fn compact(built: &[u8]) -> Result<Compacted> {
    let (mut imports, mut order, mut names) = (0, Vec::new(), HashMap::new());
    for payload in Parser::new(0).parse_all(built) {
        match payload? {
            Payload::ImportSection(section) => {
                for import in section {
                    imports += u32::from(matches!(import?.ty, TypeRef::Func(_)));
                }
            }
            Payload::FunctionSection(section) => order.extend(0..section.count()),
            Payload::CustomSection(section) => {
                let KnownCustom::Name(subsections) = section.as_known() else { continue };
                for subsection in subsections {
                    let Name::Function(functions) = subsection? else { continue };
                    for function in functions {
                        let function = function?;
                        names.insert(function.index, function.name);
                    }
                }
            }
            _ => {}
        }
    }
    let name = |body: &u32| names.get(&(imports + body)).copied().unwrap_or("a function without a name");
    order.sort_by_key(name);
    let names = order.iter().map(|body| name(body).to_owned()).collect();
    let (new_positions, mut module) = (order.iter().copied().zip(0..).collect(), Module::new());
    Sorter { imports, order, new_positions }.parse_core_module(&mut module, Parser::new(0), built)?;
    Ok(Compacted { module: module.finish(), names })
}

//! What a wasm module declares, and which of its functions call which.

use std::collections::HashMap;

use anyhow::Result;
use wasmparser::{
    ElementItems, ExternalKind, FunctionBody, GlobalType, KnownCustom, MemoryType, Name, Operator, Parser,
    Payload, TableType, TypeRef, TypeSectionReader,
};

/// Functions are counted from the first import.
#[derive(Default)]
pub struct Outline<'a> {
    pub type_section: Option<TypeSectionReader<'a>>,
    /// How many each type has.
    pub parameters: Vec<u32>,
    /// How many functions are imported.
    pub imports: u32,
    /// Of each function.
    pub types: Vec<u32>,
    pub bodies: Vec<FunctionBody<'a>>,
    pub tables: Vec<TableType>,
    pub memory: Option<MemoryType>,
    pub globals: Vec<GlobalType>,
    /// The functions that are exported, run at the start or kept in a table.
    pub roots: Vec<u32>,
    names: HashMap<u32, &'a str>,
}

impl<'a> Outline<'a> {
    pub fn new(module: &'a [u8]) -> Result<Self> {
        let mut outline = Self::default();
        Parser::new(0).parse_all(module).try_for_each(|payload| outline.add(payload?))?;
        Ok(outline)
    }

    fn add(&mut self, payload: Payload<'a>) -> Result<()> {
        match payload {
            Payload::TypeSection(section) => {
                for ty in self.type_section.insert(section).clone().into_iter_err_on_gc_types() {
                    self.parameters.push(ty?.params().len() as u32);
                }
            }
            Payload::ImportSection(section) => {
                for import in section {
                    self.types.extend(if let TypeRef::Func(ty) = import?.ty { Some(ty) } else { None });
                }
                self.imports = self.types.len() as u32;
            }
            Payload::FunctionSection(section) => {
                self.types.extend(section.into_iter().collect::<Result<Vec<u32>, _>>()?)
            }
            Payload::TableSection(section) => {
                self.tables =
                    section.into_iter().map(|table| table.map(|own| own.ty)).collect::<Result<_, _>>()?
            }
            Payload::MemorySection(section) => self.memory = section.into_iter().next().transpose()?,
            Payload::GlobalSection(section) => {
                self.globals =
                    section.into_iter().map(|global| global.map(|own| own.ty)).collect::<Result<_, _>>()?
            }
            Payload::ExportSection(section) => {
                for export in section {
                    self.roots.extend(
                        Some(export?).filter(|own| own.kind == ExternalKind::Func).map(|own| own.index),
                    );
                }
            }
            Payload::StartSection { func, .. } => self.roots.push(func),
            Payload::ElementSection(section) => {
                for element in section {
                    let ElementItems::Functions(functions) = element?.items else { continue };
                    self.roots.extend(functions.into_iter().collect::<Result<Vec<u32>, _>>()?);
                }
            }
            Payload::CodeSectionEntry(body) => self.bodies.push(body),
            Payload::CustomSection(section) => {
                let KnownCustom::Name(subsections) = section.as_known() else { return Ok(()) };
                for subsection in subsections {
                    let Name::Function(functions) = subsection? else { continue };
                    for function in functions {
                        let function = function?;
                        self.names.insert(function.index, function.name);
                    }
                }
            }
            _ => {}
        }
        Ok(())
    }

    pub fn name(&self, function: u32) -> &'a str {
        self.names.get(&function).copied().unwrap_or("a function without a name")
    }

    pub fn body(&self, function: u32) -> &FunctionBody<'a> {
        &self.bodies[(function - self.imports) as usize]
    }

    /// Once for each direct call.
    pub fn callees(&self, function: u32) -> Result<Vec<u32>> {
        let mut callees = Vec::new();
        for operator in self.body(function).get_operators_reader()? {
            if let Operator::Call { function_index } = operator? {
                callees.push(function_index);
            }
        }
        Ok(callees)
    }
}

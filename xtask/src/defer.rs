//! Splits off the code that only some visitors need, as a module that is fetched at its first use.
//!
//! The two share their memory, and call each other through their table of functions. `deferred.js` links them.

use std::{
    collections::{BTreeMap, BTreeSet},
    convert::Infallible,
};

use anyhow::{Context, Result};
use wasm_encoder::{
    CodeSection, ConstExpr, ElementSection, Elements, EntityType, ExportKind, ExportSection, Function,
    FunctionSection, ImportSection, Module, NameMap, NameSection, TableSection, TypeSection,
    reencode::{Error, Reencode, utils},
};
use wasmparser::{
    CodeSectionReader, CustomSectionReader, ElementSectionReader, ExportSectionReader, FunctionSectionReader,
    Parser, Table,
};

use crate::outline::Outline;

/// A shorter function may stand for an identical one of another name, which the compiler has merged with it.
const MIN_BYTES: usize = 200;
/// The table of functions. wasm-bindgen's table of JavaScript values comes after it.
const FUNCTIONS: u32 = 0;

/// Functions are counted as the whole module counts them, from its first import.
struct Part<'a> {
    outline: &'a Outline<'a>,
    /// Those whose bodies it has.
    own: Vec<u32>,
    /// The other part's that it calls.
    foreign: Vec<u32>,
    /// Its own that the other part calls.
    lent: Vec<u32>,
    indices: BTreeMap<u32, u32>,
}

impl Part<'_> {
    fn names(&self) -> NameSection {
        let (mut section, mut names) = (NameSection::new(), NameMap::new());
        let by_index: BTreeMap<u32, u32> = self.indices.iter().map(|(&old, &new)| (new, old)).collect();
        by_index.into_iter().for_each(|(new, old)| names.append(new, self.outline.name(old)));
        section.functions(&names);
        section
    }

    fn lend(&self, out: &mut ElementSection, first_slot: u32) {
        let functions: Vec<u32> = self.lent.iter().map(|function| self.indices[function]).collect();
        out.active(None, &ConstExpr::i32_const(first_slot as i32), Elements::Functions(functions.into()));
    }

    fn add_bodies(&mut self, out: &mut CodeSection) -> Result<(), Error> {
        self.own
            .clone()
            .into_iter()
            .try_for_each(|function| self.parse_function_body(out, self.outline.body(function).clone()))
    }

    /// The table gains slots for the deferred functions that the core calls, and after them for those that it lends.
    fn first_new_slot(&self) -> u32 {
        self.outline.tables[FUNCTIONS as usize].initial as u32
    }

    fn into_deferred(mut self) -> Result<Vec<u8>> {
        let outline = self.outline;
        let (mut types, mut imports) = (TypeSection::new(), ImportSection::new());
        self.parse_type_section(
            &mut types,
            outline.type_section.clone().context("the module has no types")?,
        )?;
        for (&function, slot) in self.foreign.iter().zip(self.first_new_slot() + self.lent.len() as u32..) {
            imports.import(
                "slots",
                &slot.to_string(),
                EntityType::Function(outline.types[function as usize]),
            );
        }
        imports.import(
            "core",
            "memory",
            self.memory_type(outline.memory.context("the module has no memory")?)?,
        );
        for (number, &table) in outline.tables.iter().enumerate() {
            imports.import(
                "core",
                &format!("table{number}"),
                self.table_type(wasmparser::TableType { maximum: None, ..table })?,
            );
        }
        for (number, &global) in outline.globals.iter().enumerate() {
            imports.import("core", &format!("global{number}"), self.global_type(global)?);
        }
        let (mut functions, mut elements, mut code) =
            (FunctionSection::new(), ElementSection::new(), CodeSection::new());
        self.own.iter().for_each(|&function| _ = functions.function(outline.types[function as usize]));
        self.lend(&mut elements, self.first_new_slot());
        self.add_bodies(&mut code)?;
        let mut module = Module::new();
        module
            .section(&types)
            .section(&imports)
            .section(&functions)
            .section(&elements)
            .section(&code)
            .section(&self.names());
        Ok(module.finish())
    }
}

/// Writes the core, in which a stub stands for each deferred function that it refers to.
impl Reencode for Part<'_> {
    type Error = Infallible;

    fn function_index(&mut self, function: u32) -> Result<u32, Error> {
        Ok(self.indices[&function])
    }

    fn parse_function_section(
        &mut self,
        out: &mut FunctionSection,
        _: FunctionSectionReader,
    ) -> Result<(), Error> {
        self.own
            .iter()
            .chain(&self.foreign)
            .for_each(|&function| _ = out.function(self.outline.types[function as usize]));
        Ok(())
    }

    fn parse_table(&mut self, out: &mut TableSection, Table { mut ty, .. }: Table) -> Result<(), Error> {
        if out.len() == FUNCTIONS {
            (ty.initial, ty.maximum) = (ty.initial + (self.foreign.len() + self.lent.len()) as u64, None);
        }
        out.table(self.table_type(ty)?);
        Ok(())
    }

    fn parse_export_section(
        &mut self,
        out: &mut ExportSection,
        section: ExportSectionReader,
    ) -> Result<(), Error> {
        let shared = [
            ("table", ExportKind::Table, self.outline.tables.len()),
            ("global", ExportKind::Global, self.outline.globals.len()),
        ];
        for (name, kind, count) in shared {
            (0..count as u32).for_each(|number| _ = out.export(&format!("{name}{number}"), kind, number));
        }
        utils::parse_export_section(self, out, section)
    }

    fn parse_element_section(
        &mut self,
        out: &mut ElementSection,
        section: ElementSectionReader,
    ) -> Result<(), Error> {
        self.lend(out, self.first_new_slot() + self.foreign.len() as u32);
        utils::parse_element_section(self, out, section)
    }

    fn parse_code_section(&mut self, out: &mut CodeSection, _: CodeSectionReader) -> Result<(), Error> {
        self.add_bodies(out)?;
        for (&function, slot) in self.foreign.iter().zip(self.first_new_slot()..) {
            let (ty, mut stub) = (self.outline.types[function as usize], Function::new([]));
            (0..self.outline.parameters[ty as usize])
                .for_each(|parameter| _ = stub.instructions().local_get(parameter));
            stub.instructions().i32_const(slot as i32).call_indirect(FUNCTIONS, ty).end();
            out.function(&stub);
        }
        Ok(())
    }

    fn parse_custom_section(&mut self, _: &mut Module, _: CustomSectionReader) -> Result<(), Error> {
        Ok(())
    }
}

/// The core and the deferred module. That has the functions whose names start with one of the `paths`, and all that only
/// they call. Nothing in those paths may run before it is linked.
pub fn split(built: &[u8], paths: &[&str]) -> Result<[Vec<u8>; 2]> {
    let outline = Outline::new(built)?;
    let is_gate = |function: u32| {
        let name = outline.name(function).trim_start_matches('<');
        function >= outline.imports
            && outline.body(function).range().len() >= MIN_BYTES
            && paths.iter().any(|path| name.starts_with(path))
    };
    let (mut core, mut stubs, mut open): (BTreeSet<u32>, BTreeSet<u32>, Vec<u32>) =
        ((0..outline.imports).collect(), BTreeSet::new(), outline.roots.clone());
    while let Some(function) = open.pop() {
        if is_gate(function) {
            stubs.insert(function);
        } else if core.insert(function) {
            open.extend(outline.callees(function)?);
        }
    }
    let (mut deferred, mut borrowed) = (BTreeSet::new(), BTreeSet::new());
    open.extend(&stubs);
    while let Some(function) = open.pop() {
        if core.contains(&function) {
            borrowed.insert(function);
        } else if deferred.insert(function) {
            open.extend(outline.callees(function)?);
        }
    }
    let [stubs, borrowed, deferred] = [stubs, borrowed, deferred].map(Vec::from_iter);
    let mut first = Part {
        outline: &outline,
        own: core.range(outline.imports..).copied().collect(),
        foreign: stubs.clone(),
        lent: borrowed.clone(),
        indices: core.iter().chain(&stubs).copied().zip(0..).collect(),
    };
    let mut module = Module::new();
    first.parse_core_module(&mut module, Parser::new(0), built)?;
    module.section(&first.names());
    let indices = borrowed.iter().chain(&deferred).copied().zip(0..).collect();
    Ok([
        module.finish(),
        Part { outline: &outline, own: deferred, foreign: borrowed, lent: stubs, indices }.into_deferred()?,
    ])
}

#[test]
fn defers_a_path_with_what_only_it_calls() {
    use wasm_encoder::{MemorySection, MemoryType, RefType, TableType};

    let calls: [(&str, &[u32]); 4] =
        [("main", &[1, 3]), ("<lab::View>::draw", &[2, 3]), ("chart", &[]), ("allocate", &[])];
    let (mut types, mut functions, mut code, mut names) =
        (TypeSection::new(), FunctionSection::new(), CodeSection::new(), NameMap::new());
    types.ty().function([], []);
    for ((name, callees), number) in calls.into_iter().zip(0..) {
        let mut body = Function::new([]);
        callees.iter().for_each(|&callee| _ = body.instructions().call(callee));
        (0..MIN_BYTES).for_each(|_| _ = body.instructions().nop());
        body.instructions().end();
        (_, _, _) = (functions.function(0), code.function(&body), names.append(number, name));
    }
    let (mut tables, mut memories, mut exports, mut named) =
        (TableSection::new(), MemorySection::new(), ExportSection::new(), NameSection::new());
    tables.table(TableType {
        element_type: RefType::FUNCREF,
        table64: false,
        minimum: 1,
        maximum: Some(1),
        shared: false,
    });
    memories.memory(MemoryType {
        minimum: 1,
        maximum: None,
        memory64: false,
        shared: false,
        page_size_log2: None,
    });
    exports.export("main", ExportKind::Func, 0);
    named.functions(&names);
    let mut module = Module::new();
    module.section(&types).section(&functions).section(&tables).section(&memories).section(&exports);
    module.section(&ElementSection::new()).section(&code).section(&named);

    let bodies = split(&module.finish(), &["lab::"]).unwrap().map(|part| {
        wasmparser::validate(&part).unwrap();
        let outline = Outline::new(&part).unwrap();
        let whole = (outline.imports..outline.types.len() as u32)
            .filter(|&function| outline.body(function).range().len() > MIN_BYTES);
        whole.map(|function| outline.name(function).to_owned()).collect::<Vec<String>>()
    });
    assert_eq!(bodies, [["main", "allocate"], ["<lab::View>::draw", "chart"]]);
}

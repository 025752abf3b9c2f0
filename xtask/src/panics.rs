//! Turns a deployed module's panics into bare traps, and drops the source places that they would have printed.
//!
//! A panic ends in a trap anyway, so only the console's message is lost. Stable Rust has no option for this.

use anyhow::{Result, bail};
use wasm_encoder::{CodeSection, ConstExpr, DataSection, Module, RawSection};
use wasmparser::{DataKind, DataSectionReader, FunctionBody, Operator, Parser, Payload};

use crate::outline::Outline;

/// Parts of the names of the standard library's functions that only panic.
const PANICKING: [&str; 6] = [
    "::panicking::panic",
    "::unwrap_failed",
    "::expect_failed",
    "::slice_index_fail",
    "::slice_error_fail",
    "::panic_already_",
];
/// A `core::panic::Location`: the address and the length of a file's name, a line and a column.
const LOCATION_BYTES: usize = 16;
/// Memory starts as zeros, and leaving out a longer run of them pays for a new segment's header.
const LONGEST_ZEROS: usize = 12;

/// Without each call that panics, and without the constants and locals that were pushed for it.
fn trapping(body: &FunctionBody, module: &[u8], is_panic: &dyn Fn(u32) -> bool) -> Result<Vec<u8>> {
    let mut operators = body.get_operators_reader()?;
    let mut code = module[body.range().start..operators.original_position()].to_vec();
    let (mut before_pushes, mut panic_start) = (code.len(), None);
    while !operators.eof() {
        let (operator, start) = operators.read_with_offset()?;
        if let Some(length) = panic_start.take().filter(|_| matches!(operator, Operator::Unreachable)) {
            code.truncate(length);
        }
        code.extend(&module[start..operators.original_position()]);
        match operator {
            Operator::I32Const { .. } | Operator::LocalGet { .. } => continue,
            Operator::Call { function_index } if is_panic(function_index) => {
                panic_start = Some(before_pushes)
            }
            _ => {}
        }
        before_pushes = code.len();
    }
    Ok(code)
}

fn memory_image(segments: DataSectionReader) -> Result<Vec<u8>> {
    let mut memory = Vec::new();
    for segment in segments {
        let segment = segment?;
        let DataKind::Active { offset_expr, .. } = segment.kind else { bail!("a data segment is passive") };
        let Operator::I32Const { value } = offset_expr.get_operators_reader().read()? else {
            bail!("a data segment has no constant address")
        };
        let place = value as usize..value as usize + segment.data.len();
        memory.resize(memory.len().max(place.end), 0);
        memory[place].copy_from_slice(segment.data);
    }
    Ok(memory)
}

/// Zeroes each location, and the name of its file.
fn erase_locations(memory: &mut Vec<u8>) {
    memory.resize(memory.len() + LOCATION_BYTES, 0);
    let mut erased = Vec::new();
    for at in (0..memory.len() - LOCATION_BYTES).step_by(4) {
        let [address, length, line, column] = [0, 4, 8, 12].map(|field| {
            u32::from_le_bytes(memory[at + field..][..4].try_into().expect("it is four bytes")) as usize
        });
        let is_file =
            |name: &[u8]| name.ends_with(b".rs\0") && name[..length].iter().all(u8::is_ascii_graphic);
        if (1..100_000).contains(&line)
            && (1..1000).contains(&column)
            && memory.get(address..=address + length).is_some_and(is_file)
        {
            erased.extend([at..at + LOCATION_BYTES, address..address + length]);
        }
    }
    erased.into_iter().for_each(|place| memory[place].fill(0));
}

fn segments_of(memory: &[u8]) -> DataSection {
    let filled: Vec<usize> = (0..memory.len()).filter(|&at| memory[at] != 0).collect();
    let mut section = DataSection::new();
    for run in filled.chunk_by(|before, after| after - before <= LONGEST_ZEROS) {
        let bytes = memory[run[0]..=run[run.len() - 1]].iter().copied();
        section.active(0, &ConstExpr::i32_const(run[0] as i32), bytes);
    }
    section
}

pub fn as_traps(built: &[u8]) -> Result<Vec<u8>> {
    let (outline, mut module) = (Outline::new(built)?, Module::new());
    let is_panic = |function: u32| PANICKING.iter().any(|part| outline.name(function).contains(part));
    for payload in Parser::new(0).parse_all(built) {
        match payload? {
            Payload::CodeSectionStart { .. } => {
                let mut code = CodeSection::new();
                for body in &outline.bodies {
                    code.raw(&trapping(body, built, &is_panic)?);
                }
                module.section(&code);
            }
            Payload::DataSection(segments) => {
                let mut memory = memory_image(segments)?;
                erase_locations(&mut memory);
                module.section(&segments_of(&memory));
            }
            // Only passive segments need their count.
            Payload::DataCountSection { .. } => {}
            other => {
                if let Some((id, range)) = other.as_section() {
                    module.section(&RawSection { id, data: &built[range] });
                }
            }
        }
    }
    Ok(module.finish())
}

#[test]
fn a_panic_loses_its_arguments_and_another_call_keeps_them() {
    use wasm_encoder::{Function, Instruction, Instruction::*};

    let encoded = |instructions: &[Instruction]| {
        let mut body = Function::new([]);
        instructions.iter().for_each(|instruction| _ = body.instruction(instruction));
        body.into_raw_body()
    };
    let other = [I32Const(7), Call(2), Unreachable];
    let before =
        encoded(&[&other[..], &[Call(3), LocalGet(0), I32Const(9), Call(1), Unreachable, End]].concat());
    let body = FunctionBody::new(wasmparser::BinaryReader::new(&before, 0));
    assert_eq!(
        trapping(&body, &before, &|function| function == 1).unwrap(),
        encoded(&[&other[..], &[Call(3), Unreachable, End]].concat())
    );
}

#[test]
fn only_locations_and_their_files_are_erased() {
    let fields = |fields: [u32; 4]| fields.map(u32::to_le_bytes).concat();
    let (names, other) = (b"a/b.rs\0\0c.rs d\0\0", fields([8, 6, 12, 5]));
    let mut memory = [&names[..], &fields([0, 6, 12, 5]), &other].concat();
    erase_locations(&mut memory);
    assert_eq!(memory[..48], [&[0; 8], &names[8..], &[0; 16], &other].concat());
    assert_eq!(segments_of(&memory).len(), 2);
}

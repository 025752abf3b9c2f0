//! Takes relaxed SIMD out of the page's module, since a browser without it refuses a module that holds any.
//!
//! The module is served without it. A browser that has it puts the kernels' dot products back, in `relaxed_simd.js`.

use anyhow::{Context, Result, ensure};
use wasm_encoder::{Encode, Instruction};
use wasmparser::{Operator, Parser, Payload, Validator, WasmFeatures};

use crate::compact::Compacted;

/// In the name of each function that runs only where the browser has relaxed SIMD.
const GUARDED: &str = "sayso_kernels::wasm::";
/// `unreachable nop nop`, which is valid in the place of any instruction of three bytes.
const TRAP: [u8; 3] = [0, 1, 1];

pub struct Baseline {
    /// Valid WebAssembly 2.0.
    pub module: Vec<u8>,
    /// The offset and the bytes of each dot product that was taken out.
    pub patches: Vec<(usize, Vec<u8>)>,
}

pub fn split(Compacted { module: built, names, .. }: Compacted) -> Result<Baseline> {
    let (mut module, mut patches, mut names) = (built.clone(), Vec::new(), names.iter());
    for payload in Parser::new(0).parse_all(&built) {
        let Payload::CodeSectionEntry(body) = payload? else { continue };
        let name = names.next().expect("each body has a name");
        for operator in body.get_operators_reader()?.into_iter_with_offsets() {
            let (operator, offset) = operator?;
            if let Some(instruction) = standard_equivalent(&operator) {
                let mut bytes = Vec::new();
                instruction.encode(&mut bytes);
                module[offset..][..bytes.len()].copy_from_slice(&bytes);
            } else if is_dot_product(&operator) {
                ensure!(name.contains(GUARDED), "any browser may reach a relaxed dot product in {name}");
                let bytes = &mut module[offset..][..TRAP.len()];
                patches.push((offset, bytes.to_vec()));
                bytes.copy_from_slice(&TRAP);
            }
        }
    }
    Validator::new_with_features(WasmFeatures::WASM2)
        .validate_all(&module)
        .context("a browser that has only WebAssembly 2.0, such as Safari, would refuse the page's module")?;
    Ok(Baseline { module, patches })
}

/// Once one function may use relaxed SIMD, LLVM uses it in all. Each of these gives one of the
/// results that the relaxed instruction may give, and the same one on every processor.
fn standard_equivalent(operator: &Operator) -> Option<Instruction<'static>> {
    match operator {
        Operator::F32x4RelaxedMin => Some(Instruction::F32x4PMin),
        Operator::F32x4RelaxedMax => Some(Instruction::F32x4PMax),
        Operator::F64x2RelaxedMin => Some(Instruction::F64x2PMin),
        Operator::F64x2RelaxedMax => Some(Instruction::F64x2PMax),
        _ => None,
    }
}

fn is_dot_product(operator: &Operator) -> bool {
    matches!(operator, Operator::I32x4RelaxedDotI8x16I7x16AddS | Operator::I16x8RelaxedDotI8x16I7x16S)
}

#[cfg(test)]
mod tests {
    use wasm_encoder::{
        CodeSection, Function, FunctionSection, Module, NameMap, NameSection, TypeSection, ValType::V128,
    };

    use super::*;
    use crate::compact::compact;

    const KERNEL: &str = "sayso_kernels::wasm::product";

    /// A module whose one function applies `instruction` to two vectors.
    fn module(name: Option<&str>, instruction: Instruction) -> Vec<u8> {
        let (mut types, mut body, mut module) = (TypeSection::new(), Function::new([]), Module::new());
        types.ty().function([V128; 2], [V128]);
        for step in [Instruction::LocalGet(0), Instruction::LocalGet(1), instruction, Instruction::End] {
            body.instruction(&step);
        }
        module.section(&types).section(FunctionSection::new().function(0));
        module.section(CodeSection::new().function(&body));
        if let Some(name) = name {
            let (mut functions, mut names) = (NameMap::new(), NameSection::new());
            functions.append(0, name);
            names.functions(&functions);
            module.section(&names);
        }
        module.finish()
    }

    fn build(name: &str, instruction: Instruction) -> Result<Baseline> {
        split(compact(&module(Some(name), instruction))?)
    }

    fn refusal(name: &str, instruction: Instruction) -> String {
        format!("{:#}", build(name, instruction).err().expect("the build fails"))
    }

    #[test]
    fn a_kernels_dot_product_is_taken_out_and_can_be_put_back() {
        let dot = Instruction::I16x8RelaxedDotI8x16I7x16S;
        let Baseline { module: mut patched, patches } = build(KERNEL, dot.clone()).unwrap();
        assert_ne!(patched, module(None, dot.clone()));
        for (offset, bytes) in patches {
            patched[offset..][..bytes.len()].copy_from_slice(&bytes);
        }
        assert_eq!(patched, module(None, dot));
    }

    #[test]
    fn a_relaxed_minimum_becomes_a_standard_one_for_every_browser() {
        let baseline = build("softmax", Instruction::F32x4RelaxedMin).unwrap();
        assert_eq!((baseline.module, baseline.patches), (module(None, Instruction::F32x4PMin), Vec::new()));
    }

    #[test]
    fn any_other_relaxed_instruction_fails_the_build() {
        assert!(refusal(KERNEL, Instruction::I8x16RelaxedSwizzle).contains("relaxed SIMD"));
        assert!(refusal("softmax", Instruction::I16x8RelaxedDotI8x16I7x16S).contains("in softmax"));
    }
}

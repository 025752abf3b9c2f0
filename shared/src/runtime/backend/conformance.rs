//! Holds a back end to a naive reference, operation by operation. The tests run it, and so does
//! the page before it trusts a graphics driver.

use super::{Attend, Backend, BackendError, Epilogue, Floats, Matrix, Op, Program, RMS_EPSILON};
use crate::runtime::bundle::{Tensor, Values};

/// Odd sizes, so that every tile has a remainder.
const ROWS: usize = 7;
const WIDTH: usize = 144;
const OUTPUTS: usize = 83;
const HEADS: usize = 3;
/// As shares of a result's largest value. The CPU rounds a product's activations to 7 bits.
const TOLERANCE: f32 = 1e-4;
const PRODUCT_TOLERANCE: f32 = 2e-2;

fn noise(count: usize, seed: usize) -> Vec<f32> {
    (0..count).map(|index| ((index + seed) * (index % 89 + 7 * seed) % 1009) as f32 / 504.0 - 1.0).collect()
}

/// A quantized matrix, and its rows as floats.
fn matrix(outputs: usize, inputs: usize, seed: usize) -> (Matrix, Vec<Vec<f32>>) {
    let tensor = Tensor { shape: vec![outputs, inputs], values: Values::F32(noise(outputs * inputs, seed)) }
        .quantized();
    let rows = tensor.to_f32().chunks(inputs).map(<[f32]>::to_vec).collect();
    (Matrix::new(tensor), rows)
}

fn naive_dot(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

struct Case {
    name: &'static str,
    program: Program,
    expected: Vec<f32>,
    tolerance: f32,
}

/// Embeds `ROWS` rows of noise, last first, and gives their offset and values.
fn load(program: &mut Program, width: usize, seed: usize) -> (usize, Vec<Vec<f32>>) {
    let (table, mut rows) = matrix(20, width, seed);
    let (ids, out) = (program.list((20 - ROWS as u32..20).rev()), program.reserve(ROWS * width));
    program.ops.push(Op::Embed { table, ids, rows: ROWS, out, epilogue: Epilogue::Store });
    rows.reverse();
    rows.truncate(ROWS);
    (out, rows)
}

/// `build` is given the input's offset and values, and gives the result's.
fn case(
    name: &'static str,
    tolerance: f32,
    build: impl FnOnce(&mut Program, usize, &[Vec<f32>]) -> (usize, Vec<f32>),
) -> Case {
    let mut program = Program::default();
    let (x, rows) = load(&mut program, WIDTH, 1);
    let (out, expected) = build(&mut program, x, &rows);
    program.output = out..out + expected.len();
    Case { name, program, expected, tolerance }
}

fn embed() -> Case {
    case("embed", TOLERANCE, |program, x, rows| {
        let ((table, added), ids) = (matrix(3, WIDTH, 2), program.list([2; ROWS]));
        program.ops.push(Op::Embed { table, ids, rows: ROWS, out: x, epilogue: Epilogue::Add });
        (x, rows.iter().flat_map(|row| row.iter().zip(&added[2]).map(|(a, b)| a + b)).collect())
    })
}

fn norm() -> Case {
    case("norm", TOLERANCE, |program, x, rows| {
        let (gain, out): (Floats, usize) = (noise(WIDTH, 3).into(), program.reserve(ROWS * WIDTH));
        program.ops.push(Op::RmsNorm { gain: gain.clone(), x, rows: ROWS, out });
        let normed = rows.iter().flat_map(|row| {
            let size = (naive_dot(row, row) / WIDTH as f32 + RMS_EPSILON).sqrt();
            row.iter().zip(&*gain).map(move |(x, gain)| x / size * gain)
        });
        (out, normed.collect())
    })
}

fn product(name: &'static str, epilogue: Epilogue, is_precise: bool) -> Case {
    case(name, if is_precise { 10.0 * TOLERANCE } else { PRODUCT_TOLERANCE }, |program, x, rows| {
        let ((all, weights), (out, before)) = (matrix(OUTPUTS + 9, WIDTH, 4), load(program, OUTPUTS, 5));
        let matrix = if is_precise { all.precise() } else { all }
            .select(&(9..9 + OUTPUTS as u32).collect::<Vec<u32>>());
        program.ops.push(Op::MatMul { matrix, x, rows: ROWS, out, epilogue });
        let result = |index: usize| {
            let sum = naive_dot(&rows[index / OUTPUTS], &weights[9 + index % OUTPUTS]);
            match epilogue {
                Epilogue::Store => sum,
                Epilogue::Relu => sum.max(0.0),
                Epilogue::Add => sum + before[index / OUTPUTS][index % OUTPUTS],
            }
        };
        (out, (0..ROWS * OUTPUTS).map(result).collect())
    })
}

/// Row `n` attends to the first `n + 1` entries.
fn attention(name: &'static str, bias: Option<Floats>) -> Case {
    case(name, TOLERANCE, |program, queries, rows| {
        let ((x, entries), offset, size) = (load(program, 2 * WIDTH, 6), 11, WIDTH / HEADS);
        program.cache_size = ROWS * 3 * WIDTH;
        let places = program.list((0..ROWS).map(|entry| (entry * 3 % ROWS * 3 * WIDTH) as u32));
        program.ops.push(Op::CacheWrite { x, rows: ROWS, width: 2 * WIDTH, places, offset });
        let buckets = program.list((0..ROWS as u32).rev());
        let spans =
            program.list((1..=ROWS).flat_map(|count| [places, count, buckets].map(|number| number as u32)));
        let (weights, out) = (program.reserve(ROWS * HEADS * ROWS), program.reserve(ROWS * WIDTH));
        let result = |index: usize| {
            let (row, head) = (index / WIDTH, index % WIDTH / size);
            let share = |entry: usize| {
                let score = naive_dot(&rows[row][head * size..][..size], &entries[entry][head * size..]);
                libm::expf(score + bias.as_ref().map_or(0.0, |bias| bias[(ROWS - 1 - entry) * HEADS + head]))
            };
            let sum: f32 = (0..=row).map(|entry| share(entry) * entries[entry][WIDTH + index % WIDTH]).sum();
            sum / (0..=row).map(share).sum::<f32>()
        };
        let expected = (0..ROWS * WIDTH).map(result).collect();
        let (rows, width, heads, longest) = (ROWS, WIDTH, HEADS, ROWS);
        program.ops.push(Op::Attend(Attend {
            queries,
            rows,
            width,
            heads,
            spans,
            offset,
            bias,
            weights,
            longest,
            out,
        }));
        (out, expected)
    })
}

/// How many kernels this processor can run, if they all give the same bits.
pub fn check_kernels() -> Result<usize, BackendError> {
    let weights: Vec<i8> = noise(OUTPUTS * WIDTH, 8).iter().map(|weight| (128.0 * weight) as i8).collect();
    let weights = kernels::Panels::new(&weights, &[0.1; OUTPUTS]);
    let results =
        [1, ROWS].map(|rows| kernels::product_by_each(&weights, &noise(rows * WIDTH, 9), WIDTH, OUTPUTS));
    let agree = results.iter().all(|by_kernel| by_kernel.iter().all(|result| *result == by_kernel[0]));
    agree.then_some(results[0].len()).ok_or(BackendError("its kernels disagree".to_owned()))
}

/// Gives the names of the checks, which all passed.
pub async fn check(backend: &mut dyn Backend) -> Result<Vec<&'static str>, BackendError> {
    let cases = [
        embed(),
        norm(),
        product("product", Epilogue::Store, true),
        product("product with ReLU", Epilogue::Relu, false),
        product("added product", Epilogue::Add, false),
        attention("attention", None),
        attention("attention with positions", Some(noise(ROWS * HEADS, 7).into())),
    ];
    let mut found = Vec::new();
    for Case { name, program, expected, tolerance } in &cases {
        backend.run(program, &mut found).await?;
        let allowed = tolerance * expected.iter().fold(0.0, |largest, value| value.abs().max(largest));
        if found.len() != expected.len() || !found.iter().zip(expected).all(|(a, b)| (a - b).abs() <= allowed)
        {
            return Err(BackendError(format!("its {name} gives wrong results")));
        }
    }
    Ok(cases.map(|case| case.name).to_vec())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::runtime::{
        backend::{Cpu, Running},
        tasks::expect_ready,
    };

    struct Skewed(Cpu);

    impl Backend for Skewed {
        fn run<'a>(&'a mut self, program: &'a Program, output: &'a mut Vec<f32>) -> Running<'a> {
            drop(self.0.run(program, output));
            output[5] += 0.01;
            Box::pin(async { Ok(()) })
        }
    }

    #[test]
    fn the_cpu_passes_and_a_skewed_back_end_does_not() {
        assert_eq!(expect_ready(check(&mut Cpu::default())).unwrap().len(), 7);
        assert!(expect_ready(check(&mut Skewed(Cpu::default()))).is_err());
    }
}

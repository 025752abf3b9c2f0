use super::*;

#[test]
fn every_kernel_gives_the_bits_of_the_naive_sum() {
    let shapes = [(1, 5, 3), (3, 128, 16), (6, 43, 70), (53, 300, 83)];
    // A ReLU leaves mostly zeros, which some kernels skip.
    for ((rows, inputs, outputs), relu) in
        shapes.into_iter().flat_map(|shape| [(shape, false), (shape, true)])
    {
        // The first rows hold the extremes, where a narrow sum would saturate.
        let weight = |index: usize| if index < inputs { -128 } else { (index * 37 % 256) as i8 };
        let values: Vec<i8> = (0..outputs * inputs).map(weight).collect();
        let scales: Vec<f32> = (0..outputs).map(|output| 0.01 + output as f32 / 64.0).collect();
        let activation = |index: usize| match (index as f32 * 0.31).sin() {
            wave if relu => (wave - 0.95).max(0.0),
            _ if (1..inputs).contains(&index) => 1.0,
            wave => wave,
        };
        let (weights, mut rounded) = (Panels::new(&values, &scales), Rounded::default());
        layout::round(&(0..rows * inputs).map(activation).collect::<Vec<f32>>(), inputs, &mut rounded);
        let naive = |index: usize| {
            let (row, output) = (index / outputs, index % outputs);
            let blocks = values[output * inputs..][..inputs]
                .chunks(BLOCK)
                .zip(&rounded.blocks[row * weights.row_blocks()..]);
            let total = blocks.fold(0.0, |total, (weights, block)| {
                let levels: [u8; BLOCK] = bytemuck::cast(block.levels);
                let dot: i32 =
                    weights.iter().zip(levels).map(|(&weight, level)| weight as i32 * level as i32).sum();
                let sum: i32 = weights.iter().map(|&weight| weight as i32).sum();
                total + (dot as f32 * block.step + sum as f32 * block.floor)
            });
            total * scales[output]
        };
        let expected: Vec<f32> = (0..rows * outputs).map(naive).collect();
        for Kernel { name, product: kernel, .. } in kernels() {
            let mut out = vec![0.0; rows * outputs];
            unsafe {
                kernel(&mut Product {
                    weights: &weights,
                    blocks: &rounded.blocks,
                    out: &mut out,
                    outputs,
                    epilogue: Epilogue::Store,
                })
            };
            assert!(out == expected, "{name} on {rows} × {inputs} × {outputs}");
        }
    }
}

#[test]
fn every_kernel_attends_alike() {
    let wave = |count: usize| (0..count).map(|index| (index as f32 * 0.37).sin()).collect::<Vec<f32>>();
    for width in [128, 96, 10] {
        let (queries, cache, indices) =
            (wave(width), wave(6 * width), [3, 3, 0, 0, 4 * width as u32, 2 * width as u32]);
        let op = Attend {
            queries: 0,
            rows: 1,
            width,
            heads: 2,
            spans: 0,
            offset: 0,
            bias: None,
            weights: 0,
            longest: 3,
            out: 0,
        };
        let results = kernels().map(|kernel| {
            let (mut weights, mut out) = (vec![0.0; 6], vec![0.0; width]);
            unsafe {
                (kernel.attention)(&mut Attention {
                    op: &op,
                    indices: &indices,
                    cache: &cache,
                    queries: &queries,
                    weights: &mut weights,
                    out: &mut out,
                })
            };
            out
        });
        assert!(results.collect::<Vec<_>>().windows(2).all(|pair| pair[0] == pair[1]));
    }
}

#[test]
fn every_kernel_rounds_to_the_nearest_level() {
    let values: [f32; BLOCK] = std::array::from_fn(|index| (index as f32 * 0.73).sin() * 9.0 - 2.0);
    for kernel in kernels() {
        let mut block: Block = bytemuck::Zeroable::zeroed();
        unsafe { (kernel.round)(&values, &mut block) };
        let expected =
            values.map(|value| ((value - block.floor) * (1.0 / block.step)).round_ties_even() as u8);
        assert!(
            bytemuck::cast::<_, [u8; BLOCK]>(block.levels) == expected
                && expected.contains(&0)
                && expected.contains(&127),
            "{}",
            kernel.name
        );
    }
}

//! Puts a function over slices, with its own backward pass, into candle's graph.

use std::{cell::Cell, sync::Mutex};

use candle_core::{CpuStorage, CustomOp3, InplaceOp1, Layout, Result, Shape, Storage, Tensor, bail};

/// Lends the values of contiguous f32 tensors on the CPU, without copying them.
pub fn read<R>(tensors: &[&Tensor], borrow: impl FnOnce(&[&[f32]]) -> R) -> Result<R> {
    let guards: Vec<_> = tensors.iter().map(|tensor| tensor.storage_and_layout()).collect();
    let mut slices = Vec::new();
    for (storage, layout) in &guards {
        let (Storage::Cpu(storage), Some((start, end))) = (&**storage, layout.contiguous_offsets()) else {
            bail!("a fused operation needs contiguous tensors on the CPU")
        };
        slices.push(&storage.as_slice::<f32>()?[start..end]);
    }
    Ok(borrow(&slices))
}

/// Changes a contiguous f32 tensor on the CPU in place, outside the graph.
pub fn update(tensor: &Tensor, change: impl FnOnce(&mut [f32]) -> Result<()>) -> Result<()> {
    struct Update<F>(Cell<Option<F>>);

    impl<F: FnOnce(&mut [f32]) -> Result<()>> InplaceOp1 for Update<F> {
        fn name(&self) -> &'static str {
            "update"
        }

        fn cpu_fwd(&self, storage: &mut CpuStorage, layout: &Layout) -> Result<()> {
            match (storage, layout.contiguous_offsets(), self.0.take()) {
                (CpuStorage::F32(values), Some((start, end)), Some(change)) => {
                    change(&mut values[start..end])
                }
                _ => bail!("an update needs a contiguous f32 tensor"),
            }
        }
    }

    tensor.inplace_op1(&Update(Cell::new(Some(change))))
}

/// What a backward pass is given.
pub struct BackwardContext<'a> {
    pub inputs: &'a [&'a [f32]],
    pub output: &'a [f32],
    /// The gradient of the output.
    pub gradient: &'a [f32],
}

/// Runs `forward` on one to three `inputs`. It gives the output's values and the backward pass,
/// which gives each input's gradient.
pub fn fuse<B>(
    inputs: &[&Tensor],
    shape: impl Into<Shape>,
    forward: impl FnOnce(&[&[f32]]) -> (Vec<f32>, B),
) -> Result<Tensor>
where
    B: Fn(BackwardContext) -> Vec<Vec<f32>> + Send + Sync + 'static,
{
    let (values, backward) = read(inputs, forward)?;
    let node = Node { values: Mutex::new(values), shape: shape.into(), inputs: inputs.len(), backward };
    // A missing input repeats the first, and gets no gradient.
    let input = |index: usize| *inputs.get(index).unwrap_or(&inputs[0]);
    input(0).apply_op3(input(1), input(2), node)
}

struct Node<B> {
    values: Mutex<Vec<f32>>,
    shape: Shape,
    inputs: usize,
    backward: B,
}

impl<B: Fn(BackwardContext) -> Vec<Vec<f32>>> CustomOp3 for Node<B> {
    fn name(&self) -> &'static str {
        "fused"
    }

    fn cpu_fwd(
        &self,
        _: &CpuStorage,
        _: &Layout,
        _: &CpuStorage,
        _: &Layout,
        _: &CpuStorage,
        _: &Layout,
    ) -> Result<(CpuStorage, Shape)> {
        let values = std::mem::take(&mut *self.values.lock().expect("nothing panics while holding it"));
        Ok((CpuStorage::F32(values), self.shape.clone()))
    }

    fn bwd(
        &self,
        a: &Tensor,
        b: &Tensor,
        c: &Tensor,
        output: &Tensor,
        gradient: &Tensor,
    ) -> Result<(Option<Tensor>, Option<Tensor>, Option<Tensor>)> {
        let gradients = read(&[output, &gradient.contiguous()?, a, b, c], |all| {
            (self.backward)(BackwardContext {
                output: all[0],
                gradient: all[1],
                inputs: &all[2..2 + self.inputs],
            })
        })?;
        let mut tensors = gradients
            .into_iter()
            .zip([a, b, c])
            .map(|(values, input)| Tensor::from_vec(values, input.shape(), input.device()));
        Ok((tensors.next().transpose()?, tensors.next().transpose()?, tensors.next().transpose()?))
    }
}

#[cfg(test)]
pub mod testing {
    use candle_core::{Device, Result, Tensor};

    use crate::nn::{Init, Parameters};

    type Form<'a> = &'a dyn Fn(&[Tensor]) -> Result<Tensor>;

    /// Checks that two forms of an operation agree on random inputs, in value and in every gradient.
    pub fn assert_same(shapes: &[&[usize]], fused: Form, unfused: Form) {
        let mut parameters = Parameters::new(1, &Device::Cpu);
        let inputs: Vec<Tensor> =
            shapes.iter().map(|shape| parameters.add("x", shape, Init::Uniform(0.7)).unwrap()).collect();
        let outputs = [fused(&inputs).unwrap(), unfused(&inputs).unwrap()];
        let weights = parameters.add("weights", outputs[0].dims(), Init::Uniform(1.0)).unwrap();
        let gradients = outputs
            .each_ref()
            .map(|output| (output * &weights).unwrap().sum_all().unwrap().backward().unwrap());
        let pairs = inputs.iter().map(|input| gradients.each_ref().map(|store| store.get(input).unwrap()));
        for (index, [a, b]) in std::iter::once(outputs.each_ref()).chain(pairs).enumerate() {
            let [a, b] = [a, b].map(|tensor| tensor.flatten_all().unwrap().to_vec1::<f32>().unwrap());
            assert!(b.iter().any(|value| value.abs() > 1e-3), "tensor {index} is all zeros");
            assert!(
                a.iter().zip(&b).all(|(a, b)| (a - b).abs() < 1e-4),
                "tensor {index}: {a:?} against {b:?}"
            );
        }
    }
}

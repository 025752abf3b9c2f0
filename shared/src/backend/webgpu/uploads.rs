//! The weights that are on the device. Each goes there at its first use, and leaves when its owner drops it.

use std::{
    collections::HashMap,
    sync::{Arc, Weak},
};

use bytemuck::cast_slice;

use super::Device;
use crate::backend::{BackendError, Floats, Matrix, matrix::Stored};

struct Upload {
    is_wanted: Box<dyn Fn() -> bool>,
    buffer: wgpu::Buffer,
    binding: wgpu::BindGroup,
}

/// By the address of the weights, which a weak reference keeps from being used again.
#[derive(Default)]
pub struct Uploads(HashMap<usize, Upload>);

impl Uploads {
    fn binding<T: ?Sized + 'static>(
        &mut self,
        device: &Device,
        owner: &Arc<T>,
        parts: &[&[u8]],
    ) -> wgpu::BindGroup {
        let upload = || {
            let buffer =
                device.buffer(parts.iter().map(|part| part.len()).sum(), wgpu::BufferUsages::STORAGE);
            let mut offset = 0;
            for part in parts {
                device.queue.write_buffer(&buffer, offset, part);
                offset += part.len() as u64;
            }
            let owner: Weak<T> = Arc::downgrade(owner);
            Upload {
                is_wanted: Box::new(move || owner.strong_count() > 0),
                binding: device.bind(1, &[(&buffer, None)]),
                buffer,
            }
        };
        self.0.entry(Arc::as_ptr(owner).cast::<u8>().addr()).or_insert_with(upload).binding.clone()
    }

    pub fn floats(&mut self, device: &Device, floats: &Floats) -> wgpu::BindGroup {
        self.binding(device, floats, &[cast_slice(floats)])
    }

    /// With the offset of its scales, in words.
    pub fn matrix(
        &mut self,
        device: &Device,
        matrix: &Matrix,
    ) -> Result<(wgpu::BindGroup, usize), BackendError> {
        let Stored::Int8(panels) = &*matrix.values else {
            return Err(BackendError("it runs only quantized models".to_owned()));
        };
        let weights: &[u8] = cast_slice(&panels.groups);
        Ok((self.binding(device, &matrix.values, &[weights, cast_slice(&panels.scales)]), weights.len() / 4))
    }

    pub fn drop_unwanted(&mut self) {
        self.0.retain(|_, upload| (upload.is_wanted)());
    }
}

impl Drop for Upload {
    fn drop(&mut self) {
        self.buffer.destroy();
    }
}

//! The weights that are on the device. Each goes there at its first use, and leaves when its owner drops it.

use std::{
    collections::HashMap,
    sync::{Arc, Weak},
};

use bytemuck::cast_slice;

use super::buffers::{bind, buffer};
use crate::runtime::backend::{BackendError, Floats, Matrix};

struct Upload {
    is_wanted: Box<dyn Fn() -> bool>,
    buffer: wgpu::Buffer,
    binding: wgpu::BindGroup,
}

pub struct Uploads {
    device: wgpu::Device,
    queue: wgpu::Queue,
    /// Of one operation's weights.
    layout: wgpu::BindGroupLayout,
    /// By the address of the weights, which a weak reference keeps from being used again.
    uploaded: HashMap<usize, Upload>,
}

impl Uploads {
    pub fn new(device: wgpu::Device, queue: wgpu::Queue, layout: wgpu::BindGroupLayout) -> Self {
        Self { device, queue, layout, uploaded: HashMap::new() }
    }

    fn binding<T: ?Sized + 'static>(&mut self, owner: &Arc<T>, parts: &[&[u8]]) -> wgpu::BindGroup {
        let upload = || {
            let buffer =
                buffer(&self.device, parts.iter().map(|part| part.len()).sum(), wgpu::BufferUsages::STORAGE);
            let mut offset = 0;
            for part in parts {
                self.queue.write_buffer(&buffer, offset, part);
                offset += part.len() as u64;
            }
            let owner: Weak<T> = Arc::downgrade(owner);
            Upload {
                is_wanted: Box::new(move || owner.strong_count() > 0),
                binding: bind(&self.device, &self.layout, &[(&buffer, None)]),
                buffer,
            }
        };
        self.uploaded.entry(Arc::as_ptr(owner).cast::<u8>().addr()).or_insert_with(upload).binding.clone()
    }

    pub fn floats(&mut self, floats: &Floats) -> wgpu::BindGroup {
        self.binding(floats, &[cast_slice(floats)])
    }

    /// With the offset of its scales, in words.
    pub fn matrix(&mut self, matrix: &Matrix) -> Result<(wgpu::BindGroup, usize), BackendError> {
        let Some(panels) = matrix.panels() else {
            return Err(BackendError("it runs only quantized models".to_owned()));
        };
        let weights: &[u8] = cast_slice(&panels.groups);
        Ok((self.binding(&matrix.values, &[weights, cast_slice(&panels.scales)]), weights.len() / 4))
    }

    pub fn drop_unwanted(&mut self) {
        self.uploaded.retain(|_, upload| (upload.is_wanted)());
    }
}

impl Drop for Upload {
    fn drop(&mut self) {
        self.buffer.destroy();
    }
}

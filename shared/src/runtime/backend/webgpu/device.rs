//! A graphics device with the kernels compiled for it.

use std::{
    cell::RefCell,
    rc::Rc,
    sync::{Arc, OnceLock},
};

use wgpu::{BindGroupLayout, BufferBindingType, ComputePipeline};

use super::uploads::Uploads;
use crate::runtime::backend::BackendError;

/// In the order of the pipelines.
const KERNELS: [&str; 5] = ["embed", "norm", "product", "cache_write", "attend"];

#[derive(Clone)]
pub struct Device {
    pub(super) device: wgpu::Device,
    pub(super) queue: wgpu::Queue,
    /// Of the memories that all operations share.
    pub(super) memory_layout: BindGroupLayout,
    pub(super) pipelines: [ComputePipeline; KERNELS.len()],
    pub(super) uploads: Rc<RefCell<Uploads>>,
    /// The most 32-bit words that a bound buffer may hold.
    pub(super) max_words: usize,
    /// Whether it only imitates a GPU on the CPU.
    pub is_software: bool,
    /// The first error, or the loss of the device.
    failure: Arc<OnceLock<String>>,
}

impl Device {
    pub async fn open() -> Result<Self, BackendError> {
        let instance = wgpu::Instance::default();
        let options = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::HighPerformance,
            ..Default::default()
        };
        let adapter = instance
            .request_adapter(&options)
            .await
            .map_err(|_| BackendError("it has no adapter".to_owned()))?;
        // A long batch's cache outgrows the default of 128 MiB.
        let wgpu::Limits { max_buffer_size, max_storage_buffer_binding_size, .. } = adapter.limits();
        let required_limits =
            wgpu::Limits { max_buffer_size, max_storage_buffer_binding_size, ..Default::default() };
        let (device, queue) = adapter
            .request_device(&wgpu::DeviceDescriptor { required_limits, ..Default::default() })
            .await
            .map_err(|error| BackendError(error.to_string()))?;
        let info = adapter.get_info();
        let name = info.name.to_lowercase();
        let is_software = info.device_type == wgpu::DeviceType::Cpu
            || ["swiftshader", "llvmpipe", "basic render"].iter().any(|software| name.contains(software));
        let failure: Arc<OnceLock<String>> = Arc::default();
        let (on_error, on_loss) = (Arc::clone(&failure), Arc::clone(&failure));
        device.on_uncaptured_error(Arc::new(move |error| drop(on_error.set(error.to_string()))));
        device.set_device_lost_callback(move |_, _| drop(on_loss.set("its device was lost".to_owned())));

        let layout = |kinds: &[BufferBindingType]| {
            let entry = |(&ty, binding): (&BufferBindingType, u32)| wgpu::BindGroupLayoutEntry {
                binding,
                visibility: wgpu::ShaderStages::COMPUTE,
                ty: wgpu::BindingType::Buffer {
                    ty,
                    has_dynamic_offset: ty == BufferBindingType::Uniform,
                    min_binding_size: None,
                },
                count: None,
            };
            let entries: Vec<wgpu::BindGroupLayoutEntry> = kinds.iter().zip(0..).map(entry).collect();
            device
                .create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
        };
        let [read, write] = [true, false].map(|read_only| BufferBindingType::Storage { read_only });
        let layouts = [layout(&[BufferBindingType::Uniform, read, write, write]), layout(&[read])];
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &layouts.each_ref().map(Some),
            ..Default::default()
        });
        let module = device.create_shader_module(wgpu::include_wgsl!("kernels.wgsl"));
        let pipelines = KERNELS.map(|kernel| {
            device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label: Some(kernel),
                layout: Some(&layout),
                module: &module,
                entry_point: Some(kernel),
                compilation_options: Default::default(),
                cache: None,
            })
        });
        let [memory_layout, weights_layout] = layouts;
        let uploads = Rc::new(RefCell::new(Uploads::new(device.clone(), queue.clone(), weights_layout)));
        // wasm32 must also be able to count the bytes.
        let max_words =
            max_buffer_size.min(max_storage_buffer_binding_size).min(u32::MAX.into()) as usize / 4;
        Ok(Self { device, queue, memory_layout, pipelines, uploads, max_words, is_software, failure })
    }

    pub(super) fn check(&self) -> Result<(), BackendError> {
        self.failure.get().map_or(Ok(()), |cause| Err(BackendError(cause.clone())))
    }
}

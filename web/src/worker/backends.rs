//! The GPU, and the choice between it and the CPU.

use std::cell::RefCell;

use crate::protocol::BackendChoice;
use async_lock::OnceCell;
use js_sys::Reflect;
use shared::{
    generate::Request,
    runtime::tasks::boxed,
    runtime::{
        backend::{
            Backend, BackendError, Cpu, conformance, kernel_name,
            webgpu::{Device, WebGpu},
        },
        model::Stopped,
    },
};

use crate::worker::{
    loaded::LoadedModel,
    scope::{now, scope},
};

#[derive(Default)]
pub struct Gpu {
    device: OnceCell<Result<Device, BackendError>>,
    is_checked: OnceCell<()>,
    /// Once it has failed, it is not tried again.
    failure: RefCell<Option<BackendError>>,
}

/// Where some work runs.
pub enum Processor {
    Cpu,
    Gpu(Device),
}

impl Processor {
    pub fn backend(&self) -> Box<dyn Backend> {
        match self {
            Self::Cpu => Box::<Cpu>::default(),
            Self::Gpu(device) => Box::new(WebGpu::new(device.clone())),
        }
    }

    pub fn name(&self) -> String {
        match self {
            Self::Cpu => format!("CPU ({})", kernel_name()),
            Self::Gpu(device) if device.is_software => "WebGPU (software adapter)".to_owned(),
            Self::Gpu(_) => "WebGPU".to_owned(),
        }
    }
}

impl Gpu {
    async fn adapter(&self) -> Result<&Device, BackendError> {
        let open = || async {
            let navigator = Reflect::get(&scope(), &"navigator".into());
            match navigator.and_then(|navigator| Reflect::get(&navigator, &"gpu".into())) {
                Ok(gpu) if gpu.is_object() => {
                    crate::deferred::link().await.map_err(|cause| BackendError(cause.to_owned()))?;
                    boxed(Device::open()).await
                }
                _ => Err(BackendError("this browser does not offer it here".to_owned())),
            }
        };
        self.failure.borrow().clone().map_or(Ok(()), Err)?;
        self.device.get_or_init(open).await.as_ref().map_err(Clone::clone)
    }

    /// Only a device that has passed the checks.
    pub async fn processor(&self) -> Result<Processor, BackendError> {
        let processor = Processor::Gpu(self.adapter().await?.clone());
        let check = || async { boxed(conformance::check(processor.backend().as_mut())).await.map(drop) };
        self.is_checked.get_or_try_init(check).await.inspect_err(|error| self.give_up(error))?;
        Ok(processor)
    }

    pub fn give_up(&self, error: &BackendError) {
        self.failure.replace(Some(error.clone()));
    }

    /// With the reason, if the GPU was wanted and cannot be had.
    pub async fn choose(
        &self,
        choice: BackendChoice,
        model: &LoadedModel,
    ) -> (Processor, Option<BackendError>) {
        let wants_gpu = choice == BackendChoice::Gpu
            || choice == BackendChoice::Fastest && model.is_gpu_faster.get() == Some(true);
        if !wants_gpu || !model.generator.uses_backend() {
            return (Processor::Cpu, None);
        }
        self.processor()
            .await
            .map_or_else(|error| (Processor::Cpu, Some(error)), |processor| (processor, None))
    }

    /// Times one request on each back end, unless that is settled.
    pub async fn benchmark(
        &self,
        model: &LoadedModel,
        request: &Request,
        go_on: &impl AsyncFn() -> bool,
    ) -> Result<(), Stopped> {
        if model.is_gpu_faster.get().is_some() || !model.generator.uses_backend() {
            return Ok(());
        }
        let time = async |processor: &Processor| {
            let (session, started) = (model.generator.session(processor.backend()), now());
            let outcome = session.drive(model.generator.respond(&session, request), go_on).await?;
            outcome.map(|_| now() - started).map_err(|_| Stopped::Cancelled)
        };
        let is_faster = async || {
            if self.adapter().await.map_err(Stopped::Backend)?.is_software {
                return Ok(false);
            }
            let gpu = self.processor().await.map_err(Stopped::Backend)?;
            // The first run uploads the weights.
            time(&gpu).await?;
            Ok(time(&gpu).await? < time(&Processor::Cpu).await?)
        };
        match is_faster().await {
            Err(Stopped::Cancelled) => return Err(Stopped::Cancelled),
            outcome => model.is_gpu_faster.set(Some(outcome.unwrap_or(false))),
        }
        Ok(())
    }
}

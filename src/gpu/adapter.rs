//! Finds adapters, and picks one.

use std::{fmt, path::Path};

use wgpu::{Backend, Backends, DeviceType};

use crate::error::{Error, Result};

const HOW_TO_INSTALL: &str = if cfg!(target_os = "linux") {
    "Install your GPU's driver, or Mesa's software driver, which needs no GPU:
  Debian, Ubuntu:  sudo apt install mesa-vulkan-drivers libvulkan1
  Fedora:          sudo dnf install mesa-vulkan-drivers vulkan-loader
  Arch:            sudo pacman -S vulkan-swrast vulkan-icd-loader
For OpenGL instead, on Debian or Ubuntu: sudo apt install libegl1 libegl-mesa0 libgl1-mesa-dri"
} else {
    "Install or update your GPU's driver."
};

/// A GPU, or a software stand-in for one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Adapter {
    /// As its driver reports it.
    pub name: String,
    /// `vulkan`, `metal`, `dx12` or `gl`.
    pub backend: &'static str,
    /// The driver's name and version, where it gives them.
    pub driver: String,
    /// Whether it runs on the CPU.
    pub is_software: bool,
}

impl Adapter {
    /// Every adapter that can run compute shaders, best first. `WGPU_BACKEND` narrows the search.
    ///
    /// If there is none, the error says what to install.
    pub fn all() -> Result<Vec<Self>> {
        Ok(non_empty(search(Backends::all()))?.iter().map(Self::describe).collect())
    }

    pub(super) fn describe(adapter: &wgpu::Adapter) -> Self {
        let info = adapter.get_info();
        Self {
            name: info.name,
            backend: info.backend.to_str(),
            driver: format!("{} {}", info.driver, info.driver_info).trim().to_owned(),
            is_software: info.device_type == DeviceType::Cpu,
        }
    }
}

impl fmt::Display for Adapter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} [{}{}]", self.name, self.backend, if self.is_software { ", software" } else { "" })
    }
}

pub(super) fn best() -> Result<wgpu::Adapter> {
    // Starting OpenGL is slow, so it is tried only where it could offer something better.
    let mut adapters = search(Backends::PRIMARY);
    let may_have_gpu = !cfg!(target_os = "linux")
        || ["/dev/dri", "/dev/dxg", "/dev/nvidiactl"].iter().any(|path| Path::new(path).exists());
    if adapters.first().is_none_or(|best| may_have_gpu && best.get_info().device_type == DeviceType::Cpu) {
        adapters.extend(search(Backends::GL));
        adapters.sort_by_key(rank);
    }
    Ok(non_empty(adapters)?.swap_remove(0))
}

/// `name` is a back end, or part of an adapter's line in the list, in any case.
pub(super) fn named(name: &str) -> Result<wgpu::Adapter> {
    let wanted = name.trim().to_lowercase();
    let backend = [Backend::Vulkan, Backend::Metal, Backend::Dx12, Backend::Gl]
        .into_iter()
        .find(|backend| backend.to_str() == wanted.strip_prefix("open").unwrap_or(&wanted));
    let found = match backend {
        Some(backend) => search(backend.into()).into_iter().next(),
        None => search(Backends::all())
            .into_iter()
            .find(|adapter| Adapter::describe(adapter).to_string().to_lowercase().contains(&wanted)),
    };
    match found {
        Some(adapter) => Ok(adapter),
        None => {
            let known: Vec<String> = Adapter::all()?.iter().map(Adapter::to_string).collect();
            Err(Error::Input(format!("no adapter matches `{name}`; there are:\n  {}", known.join("\n  "))))
        }
    }
}

/// `descriptor` comes from the environment, and is narrowed to `backends`.
pub(crate) fn instance(mut descriptor: wgpu::InstanceDescriptor, backends: Backends) -> wgpu::Instance {
    descriptor.backends &= backends;
    // Our own shaders write every indirect argument, and checking them costs a pipeline at each start.
    descriptor.flags.remove(wgpu::InstanceFlags::VALIDATION_INDIRECT_CALL);
    wgpu::Instance::new(descriptor)
}

fn search(backends: Backends) -> Vec<wgpu::Adapter> {
    let instance = instance(wgpu::InstanceDescriptor::new_without_display_handle_from_env(), backends);
    let mut adapters = pollster::block_on(instance.enumerate_adapters(backends));
    adapters
        .retain(|adapter| adapter.get_downlevel_capabilities().flags.contains(wgpu::DownlevelFlags::COMPUTE_SHADERS));
    adapters.sort_by_key(rank);
    adapters
}

fn rank(adapter: &wgpu::Adapter) -> (u8, bool) {
    let info = adapter.get_info();
    let class = match info.device_type {
        DeviceType::DiscreteGpu => 0,
        DeviceType::IntegratedGpu => 1,
        DeviceType::VirtualGpu | DeviceType::Other => 2,
        DeviceType::Cpu => 3,
    };
    (class, info.backend == Backend::Gl)
}

fn non_empty(adapters: Vec<wgpu::Adapter>) -> Result<Vec<wgpu::Adapter>> {
    if !adapters.is_empty() {
        return Ok(adapters);
    }
    let narrowed =
        std::env::var("WGPU_BACKEND").map(|backends| format!(" with WGPU_BACKEND={backends}")).unwrap_or_default();
    Err(Error::Gpu(format!("no graphics adapter was found{narrowed}.\n{HOW_TO_INSTALL}")))
}

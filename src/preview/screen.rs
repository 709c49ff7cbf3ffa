//! Puts the picture and the interface on the window. It has a device of its own, since the painter's
//! belongs to another thread, and OpenGL cannot share one.

use std::sync::Arc;

use glam::{UVec2, Vec2, Vec4};
use wgpu::{CurrentSurfaceTexture, LoadOp, TextureFormat, TextureUsages};
use winit::{event_loop::OwnedDisplayHandle, window::Window};

use super::canvas::Area;
use crate::{
    error::{Error, Result},
    frame::Frame,
    gpu::{self, Adapter, Binding, Gpu, Kernel, shaders},
};

/// Behind everything. The panels have no fill of their own, which spares a software adapter from blending them.
const BACKGROUND: wgpu::Color = wgpu::Color { r: 0.105, g: 0.1, b: 0.1, a: 1.0 };

pub(super) struct Screen {
    window: Arc<Window>,
    instance: wgpu::Instance,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    is_configured: bool,
    interface: egui_wgpu::Renderer,
    /// The picture's serial number, and its pixels.
    picture: Option<(u64, wgpu::TextureView)>,
    gpu: Gpu,
}

pub(super) struct Shown<'a> {
    pub(super) serial: u64,
    pub(super) frame: &'a Frame,
    pub(super) area: Area,
    /// Nothing is drawn outside this.
    pub(super) clip: Area,
    pub(super) is_crisp: bool,
}

fn refused(error: impl std::fmt::Display) -> Error {
    Error::Window(format!("cannot draw in the window: {error}"))
}

impl Screen {
    /// Presents with the back end that `adapter` is on.
    pub(super) fn new(window: Arc<Window>, display: OwnedDisplayHandle, adapter: &Adapter) -> Result<Self> {
        let descriptor = wgpu::InstanceDescriptor::new_with_display_handle_from_env(Box::new(display));
        let instance = gpu::instance(descriptor, wgpu::Backends::from_comma_list(adapter.backend));
        let surface = instance.create_surface(window.clone()).map_err(refused)?;
        let options = wgpu::RequestAdapterOptions { compatible_surface: Some(&surface), ..Default::default() };
        let found = pollster::block_on(instance.request_adapter(&options)).map_err(refused)?;
        let gpu = Gpu::on(&found)?;

        let mut config =
            surface.get_default_config(&found, 1, 1).ok_or_else(|| refused("the adapter cannot present"))?;
        // Pictures are already encoded. A plain format takes them as they are.
        let plain = [TextureFormat::Bgra8Unorm, TextureFormat::Rgba8Unorm];
        config.format = surface
            .get_capabilities(&found)
            .formats
            .into_iter()
            .find(|format| plain.contains(format))
            .ok_or_else(|| refused("it has no 8-bit format"))?;
        config.present_mode = wgpu::PresentMode::AutoVsync;
        let interface = egui_wgpu::Renderer::new(
            &gpu.device,
            config.format,
            egui_wgpu::RendererOptions { dithering: false, ..Default::default() },
        );
        Ok(Self { window, instance, surface, config, is_configured: false, interface, picture: None, gpu })
    }

    pub(super) fn present(
        &mut self,
        shown: Option<Shown<'_>>,
        shapes: &[egui::ClippedPrimitive],
        mut textures: egui::TexturesDelta,
        pixels_per_point: f32,
    ) -> Result<()> {
        for (id, changes) in textures.set.drain() {
            changes
                .iter()
                .for_each(|change| self.interface.update_texture(&self.gpu.device, &self.gpu.queue, id, change));
        }
        let unused = std::mem::take(&mut textures.free);
        if let Some(target) = self.acquire()? {
            self.draw(&target.texture.create_view(&Default::default()), shown, shapes, pixels_per_point)?;
            self.window.pre_present_notify();
            self.gpu.queue.present(target);
        }
        unused.iter().for_each(|id| self.interface.free_texture(id));
        self.gpu.check()
    }

    /// None if there is nothing to draw on just now. If that will pass by itself, a redraw is asked for.
    fn acquire(&mut self) -> Result<Option<wgpu::SurfaceTexture>> {
        let largest = self.gpu.device.limits().max_texture_dimension_2d;
        let size = <[u32; 2]>::from(self.window.inner_size()).map(|side| side.min(largest));
        if size.contains(&0) {
            return Ok(None);
        }
        if !self.is_configured || size != [self.config.width, self.config.height] {
            [self.config.width, self.config.height] = size;
            self.surface.configure(&self.gpu.device, &self.config);
            self.is_configured = true;
        }
        match self.surface.get_current_texture() {
            CurrentSurfaceTexture::Success(target) => return Ok(Some(target)),
            CurrentSurfaceTexture::Suboptimal(target) => {
                self.is_configured = false;
                return Ok(Some(target));
            }
            CurrentSurfaceTexture::Occluded => return Ok(None),
            CurrentSurfaceTexture::Validation => return self.gpu.check().map(|()| None),
            CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Outdated => {}
            CurrentSurfaceTexture::Lost => {
                self.surface = self.instance.create_surface(self.window.clone()).map_err(refused)?
            }
        }
        self.is_configured = false;
        self.window.request_redraw();
        Ok(None)
    }

    fn draw(
        &mut self,
        target: &wgpu::TextureView,
        shown: Option<Shown<'_>>,
        shapes: &[egui::ClippedPrimitive],
        pixels_per_point: f32,
    ) -> Result<()> {
        let gpu = &self.gpu;
        let size = UVec2::new(self.config.width, self.config.height);
        let mut passes = gpu.passes();
        let mut load = LoadOp::Clear(BACKGROUND);
        if let Some(Shown { serial, frame, area, clip, is_crisp }) = shown {
            let picture = upload(gpu, &mut self.picture, serial, frame);
            let placement = gpu.uniform(&Vec4::from((area.corner, area.size)));
            let bindings = [
                Binding::buffer("placement", &placement),
                Binding::texture("picture", picture),
                Binding::sampler("bilinear", &gpu.sampler),
            ];
            let within = |point: Vec2| point.max(clip.corner).min(clip.corner + clip.size).round().as_uvec2().min(size);
            let (from, to) = (within(area.corner), within(area.corner + area.size));
            let kernel =
                Kernel { shader: shaders::PRESENT, entry: "present", constants: &[("IS_CRISP", is_crisp.into())] };
            passes.fill_rectangle(kernel, &bindings, target, load, [from, to - from])?;
            load = LoadOp::Load;
        }
        let descriptor = egui_wgpu::ScreenDescriptor { size_in_pixels: size.into(), pixels_per_point };
        self.interface.update_buffers(&gpu.device, &gpu.queue, &mut passes.encoder, shapes, &descriptor);
        self.interface.render(&mut passes.begin(target, load, None).forget_lifetime(), shapes, &descriptor);
        passes.submit();
        Ok(())
    }
}

/// Only a new picture is uploaded, and only one of a new size gets a new texture.
fn upload<'a>(
    gpu: &Gpu,
    slot: &'a mut Option<(u64, wgpu::TextureView)>,
    serial: u64,
    frame: &Frame,
) -> &'a wgpu::TextureView {
    let size = UVec2::new(frame.width(), frame.height());
    slot.take_if(|(_, texture)| UVec2::new(texture.texture().width(), texture.texture().height()) != size);
    let (held, texture) = slot.get_or_insert_with(|| {
        (u64::MAX, gpu.texture("shown", size, TextureFormat::Rgba8Unorm, TextureUsages::COPY_DST))
    });
    if std::mem::replace(held, serial) != serial {
        gpu.upload(texture, 0, size, &frame.to_rgba8());
    }
    texture
}

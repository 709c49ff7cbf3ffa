//! Puts the picture and the interface on the window. It has a device of its own, since the painter's
//! belongs to another thread, and OpenGL cannot share one.

use std::sync::Arc;

use glam::{UVec2, Vec2};
use wgpu::{CurrentSurfaceTexture, TextureFormat};
use winit::{event_loop::OwnedDisplayHandle, window::Window};

use super::canvas::Area;
use crate::{
    error::{Error, Result},
    frame::Frame,
    gpu::{self, Adapter, Attachments, Gpu, Kernel, Recorder, Target},
    shaders::post::present::{Placement, WriteWindow},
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
    picture: Uploaded,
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
        let options = egui_wgpu::RendererOptions { dithering: false, ..Default::default() };
        let interface = gpu.fault().guard(|| Ok(egui_wgpu::Renderer::new(&gpu.device, config.format, options)))?;
        Ok(Self {
            window,
            instance,
            surface,
            config,
            is_configured: false,
            interface,
            picture: Uploaded::default(),
            gpu,
        })
    }

    /// If the device has failed, the error is [`Error::Gpu`], and only a new screen can go on.
    pub(super) fn present(
        &mut self,
        shown: Option<Shown<'_>>,
        shapes: &[egui::ClippedPrimitive],
        textures: egui::TexturesDelta,
        pixels_per_point: f32,
    ) -> Result<()> {
        self.gpu.fault().guard(|| self.present_unguarded(shown, shapes, textures, pixels_per_point))
    }

    fn present_unguarded(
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
        Ok(())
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
        let size = UVec2::new(self.config.width, self.config.height);
        if self.gpu.is_full() {
            self.gpu.receive(|_| ())?;
        }
        self.gpu.submit(|recorder| {
            let descriptor = egui_wgpu::ScreenDescriptor { size_in_pixels: size.into(), pixels_per_point };
            let (device, queue) = (recorder.gpu.device.clone(), recorder.gpu.queue.clone());
            self.interface.update_buffers(&device, &queue, recorder.encoder(), shapes, &descriptor);
            let bilinear = &recorder.gpu.sampler(false);
            let picture = shown.map(|shown| {
                let placement = Placement { corner: shown.area.corner, size: shown.area.size };
                (self.picture.upload(recorder, &shown), placement, shown)
            });

            let to = Attachments { colors: &[target], depth: None, clear: Some(BACKGROUND) };
            let mut pass = recorder.render_pass(WriteWindow::PROGRAM.entry, to, size);
            if let Some((ref picture, ref placement, Shown { area, clip, is_crisp, .. })) = picture {
                let within =
                    |point: Vec2| point.max(clip.corner).min(clip.corner + clip.size).round().as_uvec2().min(size);
                let (from, to) = (within(area.corner), within(area.corner + area.size));
                pass.fill(&WriteWindow { picture, placement, bilinear, is_crisp }, from..to);
            }

            let ops = wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store };
            let over = wgpu::RenderPassColorAttachment { view: target, depth_slice: None, resolve_target: None, ops };
            let pass = wgpu::RenderPassDescriptor { color_attachments: &[Some(over)], ..Default::default() };
            self.interface.render(
                &mut recorder.encoder().begin_render_pass(&pass).forget_lifetime(),
                shapes,
                &descriptor,
            );
            Ok(())
        })
    }
}

/// The last picture that was shown, with its serial number.
#[derive(Default)]
struct Uploaded {
    texture: Target,
    held: Option<(u64, wgpu::TextureView)>,
}

impl Uploaded {
    fn upload(&mut self, recorder: &mut Recorder<'_>, &Shown { serial, frame, .. }: &Shown<'_>) -> wgpu::TextureView {
        self.held.take_if(|(held, _)| *held != serial);
        let (_, view) = self.held.get_or_insert_with(|| {
            let size = UVec2::new(frame.width(), frame.height());
            (serial, self.texture.upload(recorder, size, TextureFormat::Rgba8Unorm, &frame.to_rgba8()))
        });
        view.clone()
    }
}

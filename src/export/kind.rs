//! What can be exported, and in what form.

use super::plan;
use crate::{error::Error, scene::Prepared};

/// What an [`Export`](super::Export) writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ExportKind {
    /// The crack network and each frame's temperatures and radii, as JSON.
    Graph,
    /// Each part of a fractal at one frame, as JSON.
    Parts,
    /// A finished floor plan: as JSON, a labeled .svg, or a .tmj map for Tiled.
    Plan,
    /// Polygons round the lava in each frame, and when each cell of a coarse grid turns to lava, as JSON.
    Shapes,
    /// A fractal at one frame, as binary glTF: every part of it, or with [`triangles`](super::Export::triangles) a tree for a game.
    Gltf,
    /// Lava as still textures, with shaders that animate them. Its path is a folder.
    Material,
    /// The ground's plates, textured and animated, as binary glTF.
    Plates,
    /// A fractal as an octahedral atlas of views, with shaders that show it from any side. Its path is a folder.
    Impostor,
}

impl ExportKind {
    /// Whether it always draws, and so needs a [`Renderer`](crate::Renderer). A tree for a game draws too.
    pub fn needs_renderer(self) -> bool {
        matches!(self, Self::Shapes | Self::Material | Self::Plates | Self::Impostor)
    }

    /// Whether its path is a folder.
    pub(super) fn is_folder(self) -> bool {
        matches!(self, Self::Material | Self::Impostor)
    }

    /// Its format in words, and the extensions that its file may have.
    pub(super) fn format(self) -> (&'static str, &'static [&'static str]) {
        match self {
            Self::Plan => ("JSON, SVG or a Tiled map", plan::EXTENSIONS),
            Self::Gltf | Self::Plates => ("binary glTF", &["glb"]),
            _ => ("JSON", &["json"]),
        }
    }

    /// For a scene that has nothing of the kind.
    pub(super) fn mismatch(self, prepared: &Prepared) -> Error {
        let lacks = match self {
            Self::Graph => "crack graph",
            Self::Parts | Self::Gltf | Self::Impostor => "parts",
            Self::Plan => "floor plan",
            Self::Shapes | Self::Material => "heat map",
            Self::Plates => "plates of its own",
        };
        Error::Input(format!("this scene has no {lacks}; {}", prepared.settings().subject().exports()))
    }
}

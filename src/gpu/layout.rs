//! Values as WGSL lays them out in a buffer. The build script takes each struct's offsets from the shader compiler,
//! so no Rust struct has padding or can disagree with its shader.

use glam::{Mat3, Mat4, UVec2, UVec3, UVec4, Vec2, Vec3, Vec4};

pub(crate) trait Layout {
    /// In an array, the distance from one to the next.
    const STRIDE: usize;

    /// Writes it at the start of `bytes`.
    fn write(&self, bytes: &mut [u8]);

    fn read(bytes: &[u8]) -> Self;
}

macro_rules! plain {
    ($($type:ty = $stride:literal),*) => {$(
        impl Layout for $type {
            const STRIDE: usize = $stride;

            fn write(&self, bytes: &mut [u8]) {
                bytes[..size_of::<Self>()].copy_from_slice(bytemuck::bytes_of(self));
            }

            fn read(bytes: &[u8]) -> Self {
                bytemuck::pod_read_unaligned(&bytes[..size_of::<Self>()])
            }
        }
    )*};
}
plain!(u32 = 4, f32 = 4, UVec2 = 8, Vec2 = 8, UVec3 = 16, Vec3 = 16, UVec4 = 16, Vec4 = 16, Mat4 = 64);

impl<T: Layout, const LENGTH: usize> Layout for [T; LENGTH] {
    const STRIDE: usize = T::STRIDE * LENGTH;

    fn write(&self, bytes: &mut [u8]) {
        self.iter().zip(bytes.chunks_mut(T::STRIDE)).for_each(|(item, bytes)| item.write(bytes));
    }

    fn read(bytes: &[u8]) -> Self {
        std::array::from_fn(|index| T::read(&bytes[index * T::STRIDE..]))
    }
}

impl Layout for Mat3 {
    const STRIDE: usize = <[Vec3; 3]>::STRIDE;

    fn write(&self, bytes: &mut [u8]) {
        [self.x_axis, self.y_axis, self.z_axis].write(bytes);
    }

    fn read(bytes: &[u8]) -> Self {
        let [x, y, z] = Layout::read(bytes);
        Self::from_cols(x, y, z)
    }
}

/// Declares a struct of this size, with each field at its offset.
macro_rules! laid_out {
    ($name:ident = $size:literal; $($field:ident: $type:ty = $offset:literal,)*) => {
        #[derive(Clone, Copy, Debug)]
        pub(crate) struct $name {
            $(pub(crate) $field: $type,)*
        }

        /// All zeros.
        impl Default for $name {
            fn default() -> Self {
                $crate::gpu::Layout::read(&[0; $size])
            }
        }

        impl $crate::gpu::Layout for $name {
            const STRIDE: usize = $size;

            fn write(&self, bytes: &mut [u8]) {
                $($crate::gpu::Layout::write(&self.$field, &mut bytes[$offset..]);)*
            }

            fn read(bytes: &[u8]) -> Self {
                Self { $($field: $crate::gpu::Layout::read(&bytes[$offset..]),)* }
            }
        }
    };
}
pub(crate) use laid_out;

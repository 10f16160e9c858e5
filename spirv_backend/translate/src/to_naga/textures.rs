//! The types of textures, storage images and samplers.

use ir::interface::{Descriptor, Qualifiers};
use ir::spv::{Dim, ImageFormat, Op};
use naga::{ImageClass, ImageDimension, Scalar, ScalarKind, ShaderStage, StorageAccess, StorageFormat, TypeInner};

use super::resources::is_coherent;
use super::usage::Root;
use super::{Ty, Unit};
use crate::{Error, Result};

/// The operands of `OpTypeImage` that say so.
const IS_DEPTH: u32 = 1;
const IS_STORAGE: u32 = 2;

const FORMATS: [(ImageFormat, StorageFormat); 39] = {
    use {ImageFormat as Glsl, StorageFormat as Wgsl};
    [
        (Glsl::Rgba32f, Wgsl::Rgba32Float),
        (Glsl::Rgba16f, Wgsl::Rgba16Float),
        (Glsl::R32f, Wgsl::R32Float),
        (Glsl::Rgba8, Wgsl::Rgba8Unorm),
        (Glsl::Rgba8Snorm, Wgsl::Rgba8Snorm),
        (Glsl::Rg32f, Wgsl::Rg32Float),
        (Glsl::Rg16f, Wgsl::Rg16Float),
        (Glsl::R11fG11fB10f, Wgsl::Rg11b10Ufloat),
        (Glsl::R16f, Wgsl::R16Float),
        (Glsl::Rgba16, Wgsl::Rgba16Unorm),
        (Glsl::Rgb10A2, Wgsl::Rgb10a2Unorm),
        (Glsl::Rg16, Wgsl::Rg16Unorm),
        (Glsl::Rg8, Wgsl::Rg8Unorm),
        (Glsl::R16, Wgsl::R16Unorm),
        (Glsl::R8, Wgsl::R8Unorm),
        (Glsl::Rgba16Snorm, Wgsl::Rgba16Snorm),
        (Glsl::Rg16Snorm, Wgsl::Rg16Snorm),
        (Glsl::Rg8Snorm, Wgsl::Rg8Snorm),
        (Glsl::R16Snorm, Wgsl::R16Snorm),
        (Glsl::R8Snorm, Wgsl::R8Snorm),
        (Glsl::Rgba32i, Wgsl::Rgba32Sint),
        (Glsl::Rgba16i, Wgsl::Rgba16Sint),
        (Glsl::Rgba8i, Wgsl::Rgba8Sint),
        (Glsl::R32i, Wgsl::R32Sint),
        (Glsl::Rg32i, Wgsl::Rg32Sint),
        (Glsl::Rg16i, Wgsl::Rg16Sint),
        (Glsl::Rg8i, Wgsl::Rg8Sint),
        (Glsl::R16i, Wgsl::R16Sint),
        (Glsl::R8i, Wgsl::R8Sint),
        (Glsl::Rgba32ui, Wgsl::Rgba32Uint),
        (Glsl::Rgba16ui, Wgsl::Rgba16Uint),
        (Glsl::Rgba8ui, Wgsl::Rgba8Uint),
        (Glsl::R32ui, Wgsl::R32Uint),
        (Glsl::Rgb10a2ui, Wgsl::Rgb10a2Uint),
        (Glsl::Rg32ui, Wgsl::Rg32Uint),
        (Glsl::Rg16ui, Wgsl::Rg16Uint),
        (Glsl::Rg8ui, Wgsl::Rg8Uint),
        (Glsl::R16ui, Wgsl::R16Uint),
        (Glsl::R8ui, Wgsl::R8Uint),
    ]
};

impl Unit<'_> {
    pub fn handle_type(&mut self, descriptor: &Descriptor) -> Result<Ty> {
        let is_compared = self.usage.compared.contains(&Root::global(descriptor.variable));
        let inner = match self.ir[descriptor.element].op {
            Op::TypeSampler => TypeInner::Sampler { comparison: is_compared },
            Op::TypeImage => self.image_type(descriptor, is_compared)?,
            _ => return self.lacks("combined texture and sampler"),
        };
        let element = self.unnamed_type(inner);
        self.with_dimensions(descriptor, element)
    }

    fn image_type(&mut self, descriptor: &Descriptor, is_compared: bool) -> Result<TypeInner> {
        let (ir, name) = (self.ir, &descriptor.name);
        let &[dim, depth, arrayed, multisampled, sampled, ..] = ir.literals(descriptor.element) else {
            return self.lacks(format_args!("texture like `{name}`"));
        };
        let scalar = self.shape(ir.values(descriptor.element)[0].as_type())?.scalar;
        let (mut arrayed, multi) = (arrayed == 1, multisampled == 1);
        let is_depth =
            is_compared || (depth == IS_DEPTH && scalar == Scalar::F32 && matches!(Dim(dim), Dim::_2D | Dim::Cube));
        let dim = match Dim(dim) {
            _ if ir.width(ir.values(descriptor.element)[0].as_type()) != Some(u32::BITS) => {
                return self.lacks(format_args!("texture of 16-bit or 64-bit numbers, such as `{name}`"));
            }
            _ if multi && (arrayed || sampled == IS_STORAGE) => {
                return self.lacks(format_args!("multisampled array or storage image, such as `{name}`"));
            }
            Dim::_1D if arrayed || is_depth => {
                return self.lacks(format_args!("1D array or shadow texture, such as `{name}`"));
            }
            Dim::_1D => ImageDimension::D1,
            Dim::_2D => ImageDimension::D2,
            Dim::_3D => ImageDimension::D3,
            // It is addressed by face, as an array is by layer.
            Dim::Cube if sampled == IS_STORAGE => {
                arrayed = true;
                ImageDimension::D2
            }
            Dim::Cube => ImageDimension::Cube,
            Dim::Buffer => return self.lacks(format_args!("texel buffer, such as `{name}`")),
            other => return self.lacks(format_args!("{other:?} texture, such as `{name}`")),
        };
        let class = match sampled {
            IS_STORAGE => self.storage_class(descriptor, scalar.kind)?,
            _ if is_depth => ImageClass::Depth { multi },
            _ => ImageClass::Sampled { kind: scalar.kind, multi },
        };
        Ok(TypeInner::Image { dim, arrayed, class })
    }

    fn storage_class(&mut self, descriptor: &Descriptor, kind: ScalarKind) -> Result<ImageClass> {
        let name = &descriptor.name;
        let mut access = StorageAccess::empty();
        access.set(StorageAccess::STORE, !descriptor.qualifiers.contains(Qualifiers::READ_ONLY));
        access.set(StorageAccess::LOAD, !descriptor.qualifiers.contains(Qualifiers::WRITE_ONLY) || access.is_empty());
        if access.contains(StorageAccess::STORE) && self.stage == ShaderStage::Vertex && !self.is_msl() {
            return self.lacks(format_args!("image that a vertex shader writes, such as `{name}`"));
        }
        if access.contains(StorageAccess::LOAD | StorageAccess::STORE) {
            if is_coherent(self.ir, descriptor) {
                return self.lacks(format_args!("coherent image, such as `{name}`"));
            }
            self.barriers.note_image();
        }
        let format = match (FORMATS.iter().find(|row| Some(row.0) == descriptor.image_format), kind) {
            (Some(row), _) => row.1,
            (None, _) if !self.is_msl() => {
                return Err(Error::new(format_args!(
                    "WGSL needs the format of `{name}`: add one, as in `layout(rgba8)`"
                )));
            }
            // MSL says only what kind of number a texel holds.
            (None, ScalarKind::Sint) => StorageFormat::Rgba32Sint,
            (None, ScalarKind::Uint) => StorageFormat::Rgba32Uint,
            (None, _) => StorageFormat::Rgba32Float,
        };
        Ok(ImageClass::Storage { format, access })
    }
}

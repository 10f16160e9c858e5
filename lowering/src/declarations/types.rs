//! The SPIR-V type of each GLSL type, in each [`Form`].

use hir::layout::footprint;
use hir::{Extent, Family, Generic, ImageClass, Opaque, ScalarType, Stages, Storage, StructId, TypeKind};
use ir::spv::{Capability, Dim, ImageFormat, Op, Scope, StorageClass, since};
use ir::{Type, Value};
use smallvec::SmallVec;

use crate::declarations::form::Form;
use crate::declarations::{Declarations, decorations, form, raw};
use crate::emitter::Emitter;
use crate::handles::Values;
use crate::operations::{conversions, scopes};
use crate::shader::texel_scalar;
use crate::{shader, shapes};

const REFERENCED_BLOCK: Form =
    Form { rules: None, format: ImageFormat::Unknown, invariant: false, block: Some(Storage::Buffer) };

/// The `Sampled` operand of `OpTypeImage`.
const WITH_SAMPLER: u32 = 1;
const WITHOUT_SAMPLER: u32 = 2;

/// The position of a tensor view's one Boolean parameter.
const HAS_DIMENSIONS: usize = 1;

impl Declarations<'_> {
    /// The type of a value in a register.
    #[inline]
    pub fn ty(&mut self, ty: hir::Type) -> Type {
        match self.types.plain(ty) {
            Type::NONE => self.first_use(ty),
            known => known,
        }
    }

    #[inline(never)]
    fn first_use(&mut self, ty: hir::Type) -> Type {
        let lowered = match self.hir.types.kind(ty) {
            TypeKind::Error | TypeKind::Void | TypeKind::String => self.out.module.type_void(),
            TypeKind::Scalar(scalar) => self.out.scalar_type(scalar),
            TypeKind::Vector(scalar, size) => {
                let component = self.out.scalar_type(scalar);
                self.out.module.type_vector(component, size)
            }
            TypeKind::Matrix { scalar, columns, rows } => {
                let column = self.ty(hir::Type::vector(scalar, rows));
                self.out.module.type_matrix(column, columns)
            }
            TypeKind::Array(..) | TypeKind::Struct(_) | TypeKind::Image(_) => self.type_in(ty, Form::default()),
            TypeKind::Reference(block) => return self.reference_type(ty, block),
            TypeKind::Sampler { .. } => self.out.module.intern_type(Op::TypeSampler, &[], &[]),
            TypeKind::Opaque(opaque) => opaque_type(&mut self.out, opaque),
            TypeKind::Generic(id) => self.generic_type(&self.hir.types.generics[id]),
            TypeKind::Raw(id) => raw::raw_type(self, &self.hir.raw_instructions[id]),
        };
        self.types.set_plain(ty, lowered);
        lowered
    }

    pub fn type_in(&mut self, ty: hir::Type, form: Form) -> Type {
        let types = &self.hir.types;
        match types.kind(ty) {
            TypeKind::Array(element, extent) => {
                let stride = form.rules.map(|rules| footprint(types, ty, rules).stride);
                let element = self.type_in(element, form);
                if extent == Extent::Unsized {
                    return self.out.module.type_runtime_array(element, stride);
                }
                let length = self.extent(extent);
                self.out.module.type_array(element, length, stride)
            }
            TypeKind::Struct(id) => self.struct_type(id, form),
            TypeKind::Image(image) => {
                if shader::lacks_type(self.hir, ty) {
                    let name = self.hir.type_name(ty);
                    self.out.fail(Type::NONE, format!("Vulkan has no `{name}`: use `{}`", name.replace("Rect", "")));
                }
                image_type(&mut self.out, image, form.format)
            }
            _ if form.rules.is_some() && types.scalar_of(ty) == Some(ScalarType::Bool) => {
                let plain = self.ty(ty);
                let word = self.out.scalar_type(ScalarType::U32);
                shapes::with_component(&mut self.out.module, plain, word)
            }
            _ => self.ty(ty),
        }
    }

    /// The constant, specialized or not, that holds an array's length or a type's parameter.
    pub fn extent(&mut self, extent: Extent) -> Value {
        match extent {
            Extent::Specialized { expr, .. } => self.global_value(expr),
            fixed => self.out.module.const_u32(fixed.default_value().unwrap_or(0)),
        }
    }

    fn struct_type(&mut self, id: StructId, form: Form) -> Type {
        let form = Form { format: ImageFormat::Unknown, ..form };
        if let Some(known) = self.types.structure(id, form) {
            return known;
        }
        if self.out.has_references && form == REFERENCED_BLOCK {
            let pointer = self.hir.types.find(TypeKind::Reference(id)).map(|reference| self.ty(reference));
            if let Some(block) = pointer.and_then(|pointer| self.out.module.pointee(pointer)) {
                return block;
            }
        }
        let members = self.member_types(id, form);
        let structure = self.out.module.type_struct(&members);
        decorations::decorate_struct(self, structure, id, form);
        self.types.set_structure(id, form, structure);
        structure
    }

    fn member_types(&mut self, id: StructId, form: Form) -> SmallVec<[Type; 16]> {
        let (hir, rules) = (self.hir, form::rules_inside(self.hir, id, form));
        let member_type = |member: &hir::Member| {
            let form = Form {
                rules: rules.map(|rules| rules.inside(member)),
                format: shader::image_format(&member.qualifiers),
                invariant: form.invariant || member.qualifiers.has(hir::Qualifier::INVARIANT),
                block: None,
            };
            self.type_in(member.ty, form)
        };
        hir.types.structs[id].members.iter().map(member_type).collect()
    }

    /// Blocks may refer to each other in cycles and in long chains, so their members are made from a work list.
    fn reference_type(&mut self, ty: hir::Type, id: StructId) -> Type {
        let (block, pointer) = self.out.module.forward_pointer(StorageClass::PhysicalStorageBuffer);
        self.types.set_plain(ty, pointer);
        if self.types.add_unfinished(id, block) {
            while let Some((id, block)) = self.types.take_unfinished() {
                let members = self.member_types(id, REFERENCED_BLOCK);
                self.out.module.set_members(block, &members);
                decorations::decorate_struct(self, block, id, REFERENCED_BLOCK);
                self.out.require_narrow_storage(block, StorageClass::PhysicalStorageBuffer, true);
            }
        }
        pointer
    }

    fn generic_type(&mut self, generic: &Generic) -> Type {
        let (op, capability) = match generic.family {
            Family::LongVector => (Op::TypeVectorIdEXT, Capability::LongVectorEXT),
            Family::CooperativeVector => (Op::TypeVectorIdEXT, Capability::CooperativeVectorNV),
            Family::CooperativeMatrix => (Op::TypeCooperativeMatrixKHR, Capability::CooperativeMatrixKHR),
            Family::CooperativeMatrixNv => (Op::TypeCooperativeMatrixNV, Capability::CooperativeMatrixNV),
            Family::TensorLayout => (Op::TypeTensorLayoutNV, Capability::TensorAddressingNV),
            Family::TensorView => (Op::TypeTensorViewNV, Capability::TensorAddressingNV),
            Family::Tensor => (Op::TypeTensorARM, Capability::TensorsARM),
        };
        self.out.module.require_capability(capability);
        if let (Family::CooperativeMatrix, Extent::Literal(scope)) = (generic.family, generic.parameters[0]) {
            scopes::check_execution_scope(&mut self.out, Scope(scope));
        }
        match (generic.family, generic.scalar) {
            (Family::CooperativeMatrix, Some(ScalarType::BF16)) => {
                self.out.module.require_capability(Capability::BFloat16CooperativeMatrixKHR);
            }
            (Family::CooperativeMatrix, Some(ScalarType::E5M2 | ScalarType::E4M3)) => {
                self.out.module.require_capability(Capability::Float8CooperativeMatrixEXT);
            }
            _ => {}
        }
        let mut operands: Values = generic.scalar.iter().map(|&it| self.out.scalar_type(it).value()).collect();
        for (position, &parameter) in generic.parameters.iter().enumerate() {
            operands.push(match (generic.family, position, parameter) {
                (Family::LongVector, _, Extent::Literal(length)) => {
                    return self.out.module.type_vector(operands[0].as_type(), length);
                }
                (Family::TensorView, HAS_DIMENSIONS, Extent::Literal(has_dimensions)) => {
                    self.out.module.const_bool(has_dimensions != 0)
                }
                _ => self.extent(parameter),
            });
        }
        self.out.module.intern_type(op, &operands, &[])
    }

    /// [`hir::ExprKind::Convert`], from one type to another.
    #[inline]
    pub fn convert(&mut self, value: Value, from: hir::Type, to: hir::Type) -> Value {
        let lowered = self.ty(to);
        conversions::convert_to(&mut self.out, value, from, to, lowered)
    }
}

fn image_type(out: &mut Emitter, image: hir::Image, format: ImageFormat) -> Type {
    let is_sampled = matches!(image.class, ImageClass::Combined | ImageClass::Texture);
    let either = |sampled, storage| Some(if is_sampled { sampled } else { storage });
    let (dim, for_dim) = match (image.class, image.dim) {
        (ImageClass::Subpass, _) => (Dim::SubpassData, Some(Capability::InputAttachment)),
        (ImageClass::Attachment, _) => (Dim::TileImageDataEXT, Some(Capability::TileImageColorReadAccessEXT)),
        (_, hir::Dim::D1) => (Dim::_1D, either(Capability::Sampled1D, Capability::Image1D)),
        (_, hir::Dim::D2) => (Dim::_2D, None),
        (_, hir::Dim::D3) => (Dim::_3D, None),
        (_, hir::Dim::Cube) if !image.arrayed => (Dim::Cube, None),
        (_, hir::Dim::Cube) => (Dim::Cube, either(Capability::SampledCubeArray, Capability::ImageCubeArray)),
        (_, hir::Dim::Rect) => (Dim::Rect, either(Capability::SampledRect, Capability::ImageRect)),
        (_, hir::Dim::Buffer) => (Dim::Buffer, either(Capability::SampledBuffer, Capability::ImageBuffer)),
    };
    let is_multisampled_storage = image.multisampled && image.class == ImageClass::Storage;
    let capabilities = [
        for_dim,
        is_multisampled_storage.then_some(Capability::StorageImageMultisample),
        (is_multisampled_storage && image.arrayed).then_some(Capability::ImageMSArray),
        (image.sampled.bits() == 64).then_some(Capability::Int64ImageEXT),
    ];
    for capability in capabilities.into_iter().flatten() {
        out.module.require_capability(capability);
    }
    if format != ImageFormat::Unknown {
        out.module.require(format);
    }

    let component = out.scalar_type(texel_scalar(image));
    let [depth, arrayed, multisampled] = [image.shadow, image.arrayed, image.multisampled].map(u32::from);
    let usage = if is_sampled { WITH_SAMPLER } else { WITHOUT_SAMPLER };
    let literals = [dim.0, depth, arrayed, multisampled, usage, format.0];
    let lowered = out.module.intern_type(Op::TypeImage, &[component.value()], &literals);
    // SPIR-V 1.6 has no sampled image over a buffer.
    if image.class != ImageClass::Combined || (dim == Dim::Buffer && out.module.version >= since::NO_SAMPLED_BUFFERS) {
        return lowered;
    }
    out.module.intern_type(Op::TypeSampledImage, &[lowered.value()], &[])
}

fn opaque_type(out: &mut Emitter, opaque: Opaque) -> Type {
    let op = match opaque {
        Opaque::AtomicCounter => {
            out.module.require_capability(Capability::AtomicStorage);
            return out.scalar_type(ScalarType::U32);
        }
        Opaque::AccelerationStructure => Op::TypeAccelerationStructureKHR,
        Opaque::RayQuery => Op::TypeRayQueryKHR,
        Opaque::HitObjectNv => Op::TypeHitObjectNV,
        Opaque::HitObjectExt => Op::TypeHitObjectEXT,
    };
    if opaque == Opaque::AccelerationStructure && !out.hir.stage.is_in(Stages::RAY_TRACING) {
        let is_for_micromaps = shader::has_extension(out.hir, "GL_NV_displacement_micromap");
        let by_query = !is_for_micromaps || shader::has_extension(out.hir, "GL_EXT_ray_query");
        out.module.require(if by_query { Capability::RayQueryKHR } else { Capability::DisplacementMicromapNV });
    }
    out.module.require(op);
    out.module.intern_type(op, &[], &[])
}

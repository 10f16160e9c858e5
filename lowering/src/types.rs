//! Types. One GLSL type has a SPIR-V type for each [`Form`] in which it is stored.

use hir::layout::{Rules, footprint};
use hir::{Extent, Family, Features, Generic, ImageClass, Opaque, ScalarType, Stages, Storage, StructId, TypeKind};
use ir::spv::{Capability, Dim, ImageFormat, Op, Scope, StorageClass, Version};
use ir::{Type, Value};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::context::{Lowering, Values};

/// What a declaration adds to its type. Values in registers have the default form.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Form {
    /// With an explicit layout come offsets and strides, and `uint` for `bool`.
    pub rules: Option<Rules>,
    pub format: ImageFormat,
    pub invariant: bool,
    /// Where an interface block is stored.
    pub block: Option<Storage>,
}

pub(crate) struct TypeCache {
    /// The default form of each type that has been asked for.
    plain: Vec<Type>,
    structs: FxHashMap<(StructId, Form), Type>,
    /// The `buffer_reference` blocks whose pointer exists and whose members are still to be made.
    unfinished: Vec<(StructId, Type)>,
    is_finishing: bool,
    /// Whether there is an 8-bit or 16-bit type.
    pub has_narrow: bool,
    /// Whether the source declares a `buffer_reference` block.
    pub has_references: bool,
}

impl TypeCache {
    pub fn new(hir: &hir::Module) -> Self {
        TypeCache {
            plain: vec![Type::NONE; hir.types.count()],
            structs: FxHashMap::default(),
            unfinished: Vec::new(),
            is_finishing: false,
            has_narrow: false,
            has_references: hir.types.has_references(),
        }
    }
}

const REFERENCED_BLOCK: Form =
    Form { rules: None, format: ImageFormat::Unknown, invariant: false, block: Some(Storage::Buffer) };

/// The component type in which an image is read and written. Vulkan has no 16-bit one.
pub(crate) fn texel_scalar(image: hir::Image) -> ScalarType {
    if image.sampled == ScalarType::F16 { ScalarType::F32 } else { image.sampled }
}

impl Lowering<'_> {
    /// The type of a value in a register.
    #[inline]
    pub fn ty(&mut self, ty: hir::Type) -> Type {
        match self.types.plain[ty.index()] {
            Type::NONE => self.first_use(ty),
            known => known,
        }
    }

    #[inline(never)]
    fn first_use(&mut self, ty: hir::Type) -> Type {
        let lowered = match self.hir.types.kind(ty) {
            TypeKind::Error | TypeKind::Void | TypeKind::String => self.module.type_void(),
            TypeKind::Scalar(scalar) => self.scalar_type(scalar),
            TypeKind::Vector(scalar, size) => {
                let component = self.ty(hir::Type::scalar(scalar));
                self.module.type_vector(component, size)
            }
            TypeKind::Matrix { scalar, columns, rows } => {
                let column = self.ty(hir::Type::vector(scalar, rows));
                self.module.type_matrix(column, columns)
            }
            TypeKind::Array(..) | TypeKind::Struct(_) | TypeKind::Image(_) => self.type_in(ty, Form::default()),
            TypeKind::Reference(block) => return self.reference_type(ty, block),
            TypeKind::Sampler { .. } => self.module.intern_type(Op::TypeSampler, &[], &[]),
            TypeKind::Opaque(opaque) => self.opaque_type(opaque),
            TypeKind::Generic(id) => self.generic_type(&self.hir.types.generics[id]),
            TypeKind::Raw(id) => self.raw_type(&self.hir.raw_instructions[id]),
        };
        self.types.plain[ty.index()] = lowered;
        lowered
    }

    pub fn type_in(&mut self, ty: hir::Type, form: Form) -> Type {
        let types = &self.hir.types;
        match types.kind(ty) {
            TypeKind::Array(element, extent) => {
                let stride = form.rules.map(|rules| footprint(types, ty, rules).stride);
                let element = self.type_in(element, form);
                if extent == Extent::Unsized {
                    return self.module.type_runtime_array(element, stride);
                }
                let length = self.extent(extent);
                self.module.type_array(element, length, stride)
            }
            TypeKind::Struct(id) => self.struct_type(id, form),
            TypeKind::Image(image) => {
                if self.lacks_type(ty) {
                    let name = self.hir.type_name(ty);
                    self.fail(Type::NONE, format!("Vulkan has no `{name}`: use `{}`", name.replace("Rect", "")));
                }
                self.image_type(image, form.format)
            }
            _ if form.rules.is_some() && types.scalar_of(ty) == Some(ScalarType::Bool) => {
                let (plain, word) = (self.ty(ty), self.ty(hir::Type::UINT));
                self.with_component(plain, word)
            }
            _ => self.ty(ty),
        }
    }

    #[inline]
    pub fn pointer_type(&mut self, class: StorageClass, pointee: Type) -> Type {
        // A constant's kind is its type, which is never 0.
        let key = u64::from(class.0) << 32 | u64::from(pointee.value().bits());
        self.recent.get_or_insert(0, key, || self.module.type_pointer(class, pointee).value()).as_type()
    }

    /// The scalar type of a vector or matrix, long and cooperative ones included; any other type itself.
    pub fn component_type(&self, mut ty: Type) -> Type {
        while let Some(element) = self.module.element_type(ty) {
            ty = element;
        }
        ty
    }

    /// The same scalar, vector or cooperative shape over another component type.
    pub fn with_component(&mut self, shape: Type, component: Type) -> Type {
        if self.module.is_scalar(shape) {
            return component;
        }
        let mut values = Values::from_slice(self.module.values(shape));
        values[0] = component.value();
        let literals = SmallVec::<[u32; 1]>::from_slice(self.module.literals(shape));
        let op = self.module[shape].op;
        self.module.intern_type(op, &values, &literals)
    }

    /// The constant, specialized or not, that holds an array's length or a type's parameter.
    pub fn extent(&mut self, extent: Extent) -> Value {
        match extent {
            Extent::Specialized { expr, .. } => self.global_value(expr),
            fixed => self.module.const_u32(fixed.default_value().unwrap_or(0)),
        }
    }

    fn scalar_type(&mut self, scalar: ScalarType) -> Type {
        if scalar == ScalarType::Bool {
            return self.module.type_bool();
        }
        let width = scalar.bits();
        self.types.has_narrow |= width < 32;
        if width == 64 {
            self.module.require_capability(if scalar.is_float() { Capability::Float64 } else { Capability::Int64 });
        }
        match scalar.encoding() {
            Some(encoding) => {
                self.module.require(encoding);
                self.module.intern_type(Op::TypeFloat, &[], &[width, encoding.0])
            }
            None if scalar.is_float() => self.module.intern_type(Op::TypeFloat, &[], &[width]),
            None => self.module.intern_type(Op::TypeInt, &[], &[width, scalar.is_signed().into()]),
        }
    }

    fn struct_type(&mut self, id: StructId, form: Form) -> Type {
        let form = Form { format: ImageFormat::Unknown, ..form };
        if let Some(&known) = self.types.structs.get(&(id, form)) {
            return known;
        }
        if self.types.has_references && form == REFERENCED_BLOCK {
            let pointer = self.hir.types.find(TypeKind::Reference(id)).map(|reference| self.ty(reference));
            if let Some(block) = pointer.and_then(|pointer| self.module.pointee(pointer)) {
                return block;
            }
        }
        let members = self.member_types(id, form);
        let structure = self.module.type_struct(&members);
        self.decorate_struct(structure, id, form);
        self.types.structs.insert((id, form), structure);
        structure
    }

    /// The layout of a struct's members, before each chooses its matrix order.
    pub fn rules_inside(&self, id: StructId, form: Form) -> Option<Rules> {
        let packing = self.hir.types.structs[id].block.as_ref().and_then(|block| block.packing);
        packing.map(|packing| Rules::new(self.hir, packing)).or(form.rules)
    }

    fn member_types(&mut self, id: StructId, form: Form) -> SmallVec<[Type; 16]> {
        let (hir, rules) = (self.hir, self.rules_inside(id, form));
        let member_type = |member: &hir::Member| {
            let form = Form {
                rules: rules.map(|rules| rules.inside(member)),
                format: ImageFormat(member.qualifiers.get(hir::Layout::Format).unwrap_or(0)),
                invariant: form.invariant || member.qualifiers.has(hir::Qualifier::INVARIANT),
                block: None,
            };
            self.type_in(member.ty, form)
        };
        hir.types.structs[id].members.iter().map(member_type).collect()
    }

    /// Blocks may refer to each other in cycles and in long chains, so their members are made from a work list.
    fn reference_type(&mut self, ty: hir::Type, id: StructId) -> Type {
        let (block, pointer) = self.module.forward_pointer(StorageClass::PhysicalStorageBuffer);
        self.types.plain[ty.index()] = pointer;
        self.types.unfinished.push((id, block));
        if !std::mem::replace(&mut self.types.is_finishing, true) {
            while let Some((id, block)) = self.types.unfinished.pop() {
                let members = self.member_types(id, REFERENCED_BLOCK);
                self.module.set_members(block, &members);
                self.decorate_struct(block, id, REFERENCED_BLOCK);
                self.require_narrow_storage(block, StorageClass::PhysicalStorageBuffer, true);
            }
            self.types.is_finishing = false;
        }
        pointer
    }

    /// Whether a `buffer` block is a `Block` in the `StorageBuffer` class, rather than a `BufferBlock`.
    pub fn has_storage_buffer_class(&self) -> bool {
        self.module.version >= Version::V1_3
            || self.types.has_references
            || self.hir.features.contains(Features::STORAGE_BUFFER_CLASS)
    }

    /// Whether the target has no such type.
    pub fn lacks_type(&self, ty: hir::Type) -> bool {
        matches!(self.hir.types.kind(ty), TypeKind::Image(image) if image.dim == hir::Dim::Rect)
            && self.hir.target.is_vulkan()
    }

    fn image_type(&mut self, image: hir::Image, format: ImageFormat) -> Type {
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
        capabilities.into_iter().flatten().for_each(|capability| self.module.require_capability(capability));
        if format != ImageFormat::Unknown {
            self.module.require(format);
        }

        let component = self.ty(hir::Type::scalar(texel_scalar(image)));
        let [depth, arrayed, multisampled] = [image.shadow, image.arrayed, image.multisampled].map(u32::from);
        let literals = [dim.0, depth, arrayed, multisampled, if is_sampled { 1 } else { 2 }, format.0];
        let lowered = self.module.intern_type(Op::TypeImage, &[component.value()], &literals);
        // SPIR-V 1.6 has no sampled image over a buffer.
        if image.class != ImageClass::Combined || (dim == Dim::Buffer && self.module.version >= Version::V1_6) {
            return lowered;
        }
        self.module.intern_type(Op::TypeSampledImage, &[lowered.value()], &[])
    }

    fn opaque_type(&mut self, opaque: Opaque) -> Type {
        let op = match opaque {
            Opaque::AtomicCounter => {
                self.module.require_capability(Capability::AtomicStorage);
                return self.ty(hir::Type::UINT);
            }
            Opaque::AccelerationStructure => Op::TypeAccelerationStructureKHR,
            Opaque::RayQuery => Op::TypeRayQueryKHR,
            Opaque::HitObjectNv => Op::TypeHitObjectNV,
            Opaque::HitObjectExt => Op::TypeHitObjectEXT,
        };
        if opaque == Opaque::AccelerationStructure && !self.hir.stage.is_in(Stages::RAY_TRACING) {
            let is_for_micromaps = self.has_extension("GL_NV_displacement_micromap");
            let by_query = !is_for_micromaps || self.has_extension("GL_EXT_ray_query");
            self.module.require(if by_query { Capability::RayQueryKHR } else { Capability::DisplacementMicromapNV });
        }
        self.module.require(op);
        self.module.intern_type(op, &[], &[])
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
        self.module.require_capability(capability);
        if let (Family::CooperativeMatrix, Extent::Literal(scope)) = (generic.family, generic.parameters[0]) {
            self.check_execution_scope(Scope(scope));
        }
        match (generic.family, generic.scalar) {
            (Family::CooperativeMatrix, Some(ScalarType::BF16)) => {
                self.module.require_capability(Capability::BFloat16CooperativeMatrixKHR);
            }
            (Family::CooperativeMatrix, Some(ScalarType::E5M2 | ScalarType::E4M3)) => {
                self.module.require_capability(Capability::Float8CooperativeMatrixEXT);
            }
            _ => {}
        }
        let mut operands: Values = generic.scalar.iter().map(|&it| self.ty(hir::Type::scalar(it)).value()).collect();
        for (position, &parameter) in generic.parameters.iter().enumerate() {
            operands.push(match (generic.family, position, parameter) {
                (Family::LongVector, _, Extent::Literal(length)) => {
                    return self.module.type_vector(operands[0].as_type(), length);
                }
                (Family::TensorView, 1, Extent::Literal(has_dimensions)) => self.module.const_bool(has_dimensions != 0),
                _ => self.extent(parameter),
            });
        }
        self.module.intern_type(op, &operands, &[])
    }
}

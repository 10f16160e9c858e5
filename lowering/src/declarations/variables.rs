//! Variables: which live in memory, in what storage class, and which are plain values.

use hir::{ExprKind, Extent, Layout, Opaque, Qualifier, Storage, TypeKind, Variable, VariableId};
use ir::spv::{BuiltIn, Capability, Decoration, ExecutionMode, Op, StorageClass};
use ir::{Flags, Type, Value};
use smallvec::SmallVec;

use crate::declarations::form::Form;
use crate::declarations::{Declarations, decorations, form, heaps, raw, storage_rules};
use crate::emitter::{Emitter, Node};
use crate::handles::Binding;
use crate::operations::operators;
use crate::requirements::built_ins;
use crate::requirements::built_ins::required_type;
use crate::shader;
use crate::shader::is_in_heap;

/// A mesh shader's arrays of indices, each with the primitive that it is for.
const PRIMITIVE_INDICES: [(BuiltIn, ExecutionMode, &str); 3] = [
    (BuiltIn::PrimitivePointIndicesEXT, ExecutionMode::OutputPoints, "points"),
    (BuiltIn::PrimitiveLineIndicesEXT, ExecutionMode::OutputLinesEXT, "lines"),
    (BuiltIn::PrimitiveTriangleIndicesEXT, ExecutionMode::OutputTrianglesEXT, "triangles"),
];

impl Declarations<'_> {
    /// Declares what the application sees even if the shader does not use it. Other globals wait for their first use.
    pub fn declare_interface(&mut self) {
        self.out.module.entry_points[0].interface.reserve(self.hir.globals.len());
        let mut shared_blocks = SmallVec::<[Value; 2]>::new();
        for &id in &self.hir.globals {
            let variable = &self.hir.variables[id];
            if !is_declared_unused(&self.out, variable) {
                continue;
            }
            if let Binding::Memory { pointer, .. } = self.binding(id) {
                self.out.module.keep(pointer);
                self.out.module.entry_points[0].interface.push(pointer);
                if variable.storage == Storage::Shared {
                    shared_blocks.push(pointer);
                }
            }
        }
        // All shared blocks lie over the same memory.
        if shared_blocks.len() > 1 {
            for block in shared_blocks {
                self.out.module.decorate(block, Decoration::Aliased, &[]);
            }
        }
    }

    #[inline]
    pub fn binding(&mut self, id: VariableId) -> Binding {
        match self.variables.binding(id) {
            Some(known) => known,
            None => self.bind_at_first_use(id),
        }
    }

    #[inline(never)]
    fn bind_at_first_use(&mut self, id: VariableId) -> Binding {
        let variable = &self.hir.variables[id];
        let outer = self.out.node;
        self.out.node = Node::at(if variable.span == hir::Span::NONE { outer.span } else { variable.span });
        let binding = match (variable.storage, variable.qualifiers.get(Layout::BuiltIn)) {
            (Storage::Specialized, _) => {
                self.declare_specialized_before(id);
                Binding::Value(self.declare_specialized(variable))
            }
            (Storage::Local | Storage::Parameter(_), _) => self.local_in_memory(variable),
            _ if is_in_heap(variable) => heaps::heap_view(self, variable),
            (_, Some(built_in)) => self.built_in_variable(variable, BuiltIn(built_in)),
            (_, None) => self.global(variable, variable.ty),
        };
        self.out.check_requirements();
        self.out.node = outer;
        if matches!(variable.storage, Storage::Local | Storage::Parameter(_)) {
            self.bind_local(id, binding);
        } else {
            self.variables.bind(id, binding);
            self.out.note_global(id, binding);
        }
        binding
    }

    #[inline]
    pub fn bind_local(&mut self, id: VariableId, binding: Binding) {
        self.variables.bind(id, binding);
        self.out.note_local(id, binding);
    }

    /// Each may be defined by the one before it, so a long chain would otherwise be deep recursion.
    fn declare_specialized_before(&mut self, end: VariableId) {
        for id in self.variables.sweep_to(end).map(VariableId::from_index) {
            let variable = &self.hir.variables[id];
            if variable.storage == Storage::Specialized && is_declared_unused(&self.out, variable) {
                self.binding(id);
            }
        }
    }

    fn declare_specialized(&mut self, variable: &Variable) -> Value {
        let ty = self.ty(variable.ty);
        let Some(initializer) = variable.initializer else { return self.out.module.const_null(ty) };
        let Some(id) = variable.qualifiers.get(Layout::ConstantId) else { return self.global_value(initializer) };
        let Some(&[default]) = self.hir.constant(initializer) else {
            return self.out.fail(ty, "the default of a specialization constant must be a constant scalar");
        };
        let constant = self.out.module.spec_constant(ty, default.bits, Some(id));
        self.out.module.keep(constant);
        self.out.name(constant, variable.name);
        constant
    }

    fn built_in_variable(&mut self, variable: &Variable, built_in: BuiltIn) -> Binding {
        let name = self.hir.names.bytes(variable.name);
        let is_arb = name.starts_with(b"gl_SubGroup") || name == b"gl_SIMDGroupSizeAMD";
        built_ins::require_built_in(self.hir, &mut self.out.module, built_in, is_arb);
        if variable.storage == Storage::Output {
            check_primitive_indices(&mut self.out, built_in);
        }
        if let Some(known) = self.variables.built_in(built_in, variable.storage) {
            return known;
        }
        let binding = self.global(variable, required_type(built_in).unwrap_or(variable.ty));
        self.variables.add_built_in(built_in, variable.storage, binding);
        binding
    }

    fn global(&mut self, variable: &Variable, ty: hir::Type) -> Binding {
        let is_block = self.hir.block_of(variable).is_some();
        let flags = variable.qualifiers.flags | decorations::implied_qualifiers(self.hir, &self.out.module, variable);
        let form = Form {
            rules: None,
            format: shader::image_format(&variable.qualifiers),
            invariant: flags.contains(Qualifier::INVARIANT),
            block: is_block.then_some(variable.storage),
        };
        let pointee = self.flattened_type(variable, form).unwrap_or_else(|| self.type_in(ty, form));
        let class = storage_class(&mut self.out, variable, is_block);
        if self.out.module[pointee].op == Op::TypeRuntimeArray {
            self.out.module.require_capability(Capability::RuntimeDescriptorArray);
        }
        if let Some(rule) = storage_rules::broken_storage_rule(&self.out, variable, class) {
            self.out.fail(Type::NONE, rule);
        }
        self.out.require_narrow_storage(pointee, class, is_block && variable.storage != Storage::Uniform);
        let initializer = variable.initializer.map(|initializer| match self.hir.exprs[initializer].kind {
            // Shared memory takes only this form, even for a scalar.
            ExprKind::Zero if class == StorageClass::Workgroup => {
                self.out.module.add(Op::ConstantNull, pointee, &[], &[])
            }
            ExprKind::Zero => self.out.module.const_null(pointee),
            _ => self.global_value(initializer),
        });
        let pointer = self.out.module.variable(class, pointee, initializer);
        self.out.name(pointer, variable.name);
        decorations::decorate_global(self, pointer, variable, class);
        Binding::Memory { pointer, pointee, class }
    }

    fn local_in_memory(&mut self, variable: &Variable) -> Binding {
        // Ray queries and hit objects cannot be copied, so functions that take them need one class for all.
        if let TypeKind::Opaque(Opaque::RayQuery | Opaque::HitObjectNv | Opaque::HitObjectExt) =
            self.hir.types.kind(self.hir.types.innermost(variable.ty))
        {
            return self.global(variable, variable.ty);
        }
        let pointee = self.ty(variable.ty);
        let pointer = self.out.function_variable(pointee, variable.qualifiers.flags);
        if variable.qualifiers.precision.is_relaxed() {
            self.out.body[pointer].flags |= Flags::RELAXED_PRECISION;
        }
        self.out.name(pointer, variable.name);
        raw::raw_decorations(self, pointer, &variable.qualifiers);
        Binding::Memory { pointer, pointee, class: StorageClass::Function }
    }

    /// The type of an array of arrays of descriptors, which under Vulkan has one dimension. `None` for any other global.
    fn flattened_type(&mut self, variable: &Variable, form: Form) -> Option<Type> {
        let (hir, ty) = (self.hir, variable.ty);
        if !(shader::is_array_of_arrays(hir, ty) && hir.target.is_vulkan() && shader::is_descriptor(hir, variable)) {
            return None;
        }
        let extents: Vec<_> = hir.types.extents(ty).collect();
        let element = self.type_in(hir.types.innermost(ty), form);
        if extents[0] == Extent::Unsized {
            return Some(self.out.module.type_runtime_array(element, None));
        }
        let defaults = extents.iter().filter_map(|extent| extent.default_value());
        if defaults.fold(1, u32::saturating_mul) > i32::MAX as u32 {
            self.out.fail(Type::NONE, "this array has more descriptors than an `int` can count");
        }
        let lengths: Vec<_> = extents.into_iter().map(|extent| self.extent(extent)).collect();
        let length = lengths
            .into_iter()
            .reduce(|rows, length| operators::word_operation(&mut self.out, Op::IMul, rows, length))?;
        Some(self.out.module.type_array(element, length, None))
    }
}

fn is_declared_unused(out: &Emitter, variable: &Variable) -> bool {
    match variable.storage {
        Storage::Private => false,
        // As in glslc, a built-in constant that is given a `constant_id` is still a built-in.
        Storage::Specialized => !out.hir.names.bytes(variable.name).starts_with(b"gl_"),
        Storage::Shared => out.hir.block_of(variable).is_some(),
        Storage::Uniform | Storage::Buffer | Storage::PushConstant if out.options.drop_unused_resources => false,
        Storage::Uniform => !is_in_heap(variable) && !shader::lacks_type(out.hir, out.hir.types.innermost(variable.ty)),
        // A built-in that was only named has no span.
        Storage::Input | Storage::Output => variable.span != hir::Span::NONE || !out.hir.is_built_in(variable),
        _ => !is_in_heap(variable),
    }
}

/// Also requires what the class needs.
fn storage_class(out: &mut Emitter, variable: &Variable, is_block: bool) -> StorageClass {
    let class = match variable.storage {
        Storage::Local | Storage::Parameter(_) | Storage::Private | Storage::Specialized => {
            return StorageClass::Private;
        }
        Storage::ResourceHeap | Storage::SamplerHeap => return StorageClass::UniformConstant,
        Storage::Input => return StorageClass::Input,
        Storage::Output => return StorageClass::Output,
        Storage::PushConstant => return StorageClass::PushConstant,
        Storage::Raw(class) => return StorageClass(class),
        Storage::Uniform if is_block => return StorageClass::Uniform,
        Storage::Uniform if variable.qualifiers.has(Qualifier::TILE_ATTACHMENT) => StorageClass::TileAttachmentQCOM,
        Storage::Uniform => match out.hir.types.kind(out.hir.types.innermost(variable.ty)) {
            TypeKind::Opaque(Opaque::AtomicCounter) => StorageClass::AtomicCounter,
            _ => return StorageClass::UniformConstant,
        },
        Storage::Buffer if form::has_storage_buffer_class(out) => StorageClass::StorageBuffer,
        Storage::Buffer => return StorageClass::Uniform,
        Storage::Shared => StorageClass::Workgroup,
        Storage::ShaderRecord => StorageClass::ShaderRecordBufferKHR,
        Storage::TaskPayload => StorageClass::TaskPayloadWorkgroupEXT,
        Storage::RayPayload => StorageClass::RayPayloadKHR,
        Storage::IncomingRayPayload => StorageClass::IncomingRayPayloadKHR,
        Storage::HitAttribute => StorageClass::HitAttributeKHR,
        Storage::CallableData => StorageClass::CallableDataKHR,
        Storage::IncomingCallableData => StorageClass::IncomingCallableDataKHR,
        Storage::HitObjectAttributeNv => StorageClass::HitObjectAttributeNV,
        Storage::HitObjectAttributeExt => StorageClass::HitObjectAttributeEXT,
        Storage::TileImage => StorageClass::TileImageEXT,
    };
    if class == StorageClass::Workgroup && is_block {
        out.module.require_capability(Capability::WorkgroupMemoryExplicitLayoutKHR);
    }
    out.module.require(class);
    class
}

/// Refuses a mesh shader's indices for another primitive than its own.
fn check_primitive_indices(out: &mut Emitter, built_in: BuiltIn) {
    if let Some((.., primitive)) =
        PRIMITIVE_INDICES.iter().find(|row| row.0 == built_in && !shader::states_mode(out.hir, row.1))
    {
        out.fail(Type::NONE, format!("these indices are for a mesh shader with `layout({primitive}) out`"));
    }
}

//! Variables: which live in memory, in what storage class, and which are plain values.

use hir::{ExprFlags, ExprId, ExprKind, Layout, Opaque, Qualifier, Storage, TypeKind, Variable, VariableId};
use ir::spv::{BuiltIn, Capability, Decoration, ImageFormat, Op, StorageClass};
use ir::{Flags, Type, Value};
use smallvec::SmallVec;

use crate::built_ins::required_type;
use crate::context::{Lowering, Node};
use crate::heaps::is_in_heap;
use crate::types::Form;

/// What a variable's name stands for.
#[derive(Clone, Copy)]
pub(crate) enum Binding {
    Value(Value),
    Memory { pointer: Value, pointee: Type, class: StorageClass },
}

impl Binding {
    pub fn id(self) -> Value {
        let (Binding::Value(id) | Binding::Memory { pointer: id, .. }) = self;
        id
    }
}

pub(crate) struct Variables {
    bindings: Vec<Option<Binding>>,
    /// Whether anything but its declaration may write each variable.
    written: SmallVec<[bool; 64]>,
    /// Several names may stand for one built-in, which SPIR-V declares once.
    built_ins: SmallVec<[(BuiltIn, Storage, Binding); 4]>,
    /// The specialization constants among the first so many variables are declared.
    swept: usize,
    /// The resource heap and the sampler heap.
    pub heaps: [Option<Value>; 2],
}

impl Variables {
    pub fn new(hir: &hir::Module) -> Self {
        let mut written = SmallVec::from_elem(false, hir.variables.len());
        for (id, _) in hir.exprs.iter().filter(|(_, expr)| expr.flags.contains(ExprFlags::SIDE_EFFECTS)) {
            for place in hir.written_places(id) {
                if let ExprKind::Variable(variable) = hir.exprs[hir.root(place)].kind {
                    written[variable.index()] = true;
                }
            }
        }
        Variables {
            bindings: vec![None; written.len()],
            written,
            built_ins: SmallVec::new(),
            swept: 0,
            heaps: [None; 2],
        }
    }
}

impl Lowering<'_> {
    /// Declares what the application sees even if the shader does not use it. Other globals wait for their first use.
    pub fn declare_interface(&mut self) {
        self.module.entry_points[0].interface.reserve(self.hir.globals.len());
        let mut shared_blocks = SmallVec::<[Value; 2]>::new();
        for &id in &self.hir.globals {
            let variable = &self.hir.variables[id];
            if !self.is_declared_unused(variable) {
                continue;
            }
            if let Binding::Memory { pointer, .. } = self.binding(id) {
                self.module.keep(pointer);
                self.module.entry_points[0].interface.push(pointer);
                shared_blocks.extend((variable.storage == Storage::Shared).then_some(pointer));
            }
        }
        // All shared blocks lie over the same memory.
        if shared_blocks.len() > 1 {
            shared_blocks.into_iter().for_each(|block| self.module.decorate(block, Decoration::Aliased, &[]));
        }
    }

    fn is_declared_unused(&self, variable: &Variable) -> bool {
        match variable.storage {
            Storage::Private => false,
            // As in glslc, a built-in constant that is given a `constant_id` is still a built-in.
            Storage::Specialized => !self.hir.names.bytes(variable.name).starts_with(b"gl_"),
            Storage::Shared => self.hir.block_of(variable).is_some(),
            Storage::Uniform | Storage::Buffer | Storage::PushConstant if self.options.drop_unused_resources => false,
            Storage::Uniform => !is_in_heap(variable) && !self.lacks_type(self.hir.types.innermost(variable.ty)),
            // A built-in that was only named has no span.
            Storage::Input | Storage::Output => variable.span != hir::Span::NONE || !self.hir.is_built_in(variable),
            _ => !is_in_heap(variable),
        }
    }

    #[inline]
    pub fn binding(&mut self, id: VariableId) -> Binding {
        match self.variables.bindings[id.index()] {
            Some(known) => known,
            None => self.bind_at_first_use(id),
        }
    }

    #[inline(never)]
    fn bind_at_first_use(&mut self, id: VariableId) -> Binding {
        let variable = &self.hir.variables[id];
        let outer = self.node;
        self.node = Node::at(if variable.span == hir::Span::NONE { outer.span } else { variable.span });
        let binding = match (variable.storage, variable.qualifiers.get(Layout::BuiltIn)) {
            (Storage::Specialized, _) => {
                self.declare_specialized_before(id);
                Binding::Value(self.declare_specialized(variable))
            }
            (Storage::Local | Storage::Parameter(_), _) => self.local_in_memory(variable),
            _ if is_in_heap(variable) => self.heap_view(variable),
            (_, Some(built_in)) => self.built_in_variable(variable, BuiltIn(built_in)),
            (_, None) => self.global(variable, variable.ty),
        };
        self.check_requirements();
        self.node = outer;
        if matches!(variable.storage, Storage::Local | Storage::Parameter(_)) {
            self.bind_local(id, binding);
        } else {
            self.variables.bindings[id.index()] = Some(binding);
            self.note_global(id, binding);
        }
        binding
    }

    #[inline]
    pub fn bind_local(&mut self, id: VariableId, binding: Binding) {
        self.variables.bindings[id.index()] = Some(binding);
        self.note_local(id, binding);
    }

    /// Each may be defined by the one before it, so a long chain would otherwise be deep recursion.
    fn declare_specialized_before(&mut self, end: VariableId) {
        let start = self.variables.swept;
        self.variables.swept = start.max(end.index() + 1);
        for id in (start..end.index()).map(VariableId::from_index) {
            let variable = &self.hir.variables[id];
            if variable.storage == Storage::Specialized && self.is_declared_unused(variable) {
                self.binding(id);
            }
        }
    }

    fn declare_specialized(&mut self, variable: &Variable) -> Value {
        let ty = self.ty(variable.ty);
        let Some(initializer) = variable.initializer else { return self.module.const_null(ty) };
        let Some(id) = variable.qualifiers.get(Layout::ConstantId) else { return self.global_value(initializer) };
        let Some(&[default]) = self.hir.constant(initializer) else {
            return self.fail(ty, "the default of a specialization constant must be a constant scalar");
        };
        let constant = self.module.spec_constant(ty, default.bits, Some(id));
        self.module.keep(constant);
        self.name(constant, variable.name);
        constant
    }

    fn built_in_variable(&mut self, variable: &Variable, built_in: BuiltIn) -> Binding {
        let name = self.hir.names.bytes(variable.name);
        self.require_built_in(built_in, name.starts_with(b"gl_SubGroup") || name == b"gl_SIMDGroupSizeAMD");
        if variable.storage == Storage::Output {
            self.check_primitive_indices(built_in);
        }
        if let Some(twin) = self.variables.built_ins.iter().find(|it| (it.0, it.1) == (built_in, variable.storage)) {
            return twin.2;
        }
        let binding = self.global(variable, required_type(built_in).unwrap_or(variable.ty));
        self.variables.built_ins.push((built_in, variable.storage, binding));
        binding
    }

    fn global(&mut self, variable: &Variable, ty: hir::Type) -> Binding {
        let is_block = self.hir.block_of(variable).is_some();
        let form = Form {
            rules: None,
            format: ImageFormat(variable.qualifiers.get(Layout::Format).unwrap_or(0)),
            invariant: (variable.qualifiers.flags | self.implied_qualifiers(variable)).contains(Qualifier::INVARIANT),
            block: is_block.then_some(variable.storage),
        };
        let pointee = self.flattened_type(variable, form).unwrap_or_else(|| self.type_in(ty, form));
        let class = self.storage_class(variable, is_block);
        if self.module[pointee].op == Op::TypeRuntimeArray {
            self.module.require_capability(Capability::RuntimeDescriptorArray);
        }
        if let Some(rule) = self.broken_storage_rule(variable, class) {
            self.fail(Type::NONE, rule);
        }
        self.require_narrow_storage(pointee, class, is_block && variable.storage != Storage::Uniform);
        let initializer = variable.initializer.map(|initializer| match self.hir.exprs[initializer].kind {
            // Shared memory takes only this form, even for a scalar.
            ExprKind::Zero if class == StorageClass::Workgroup => self.module.add(Op::ConstantNull, pointee, &[], &[]),
            ExprKind::Zero => self.module.const_null(pointee),
            _ => self.global_value(initializer),
        });
        let pointer = self.module.variable(class, pointee, initializer);
        self.name(pointer, variable.name);
        self.decorate_global(pointer, variable, class);
        Binding::Memory { pointer, pointee, class }
    }

    /// Also requires what the class needs.
    fn storage_class(&mut self, variable: &Variable, is_block: bool) -> StorageClass {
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
            Storage::Uniform => match self.hir.types.kind(self.hir.types.innermost(variable.ty)) {
                TypeKind::Opaque(Opaque::AtomicCounter) => StorageClass::AtomicCounter,
                _ => return StorageClass::UniformConstant,
            },
            Storage::Buffer if self.has_storage_buffer_class() => StorageClass::StorageBuffer,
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
            self.module.require_capability(Capability::WorkgroupMemoryExplicitLayoutKHR);
        }
        self.module.require(class);
        class
    }

    /// A variable of the current function that the source does not name.
    pub fn temporary(&mut self, pointee: Type) -> Value {
        self.function_variable(pointee, Qualifier::empty())
    }

    fn function_variable(&mut self, pointee: Type, flags: Qualifier) -> Value {
        let pointer_type = self.pointer_type(StorageClass::Function, pointee);
        let pointer = self.body.add_variable(pointer_type, None);
        if self.holds_references(pointee) {
            self.decorate_reference_holder(pointer, flags);
        }
        pointer
    }

    fn local_in_memory(&mut self, variable: &Variable) -> Binding {
        // Ray queries and hit objects cannot be copied, so functions that take them need one class for all.
        if let TypeKind::Opaque(Opaque::RayQuery | Opaque::HitObjectNv | Opaque::HitObjectExt) =
            self.hir.types.kind(self.hir.types.innermost(variable.ty))
        {
            return self.global(variable, variable.ty);
        }
        let pointee = self.ty(variable.ty);
        let pointer = self.function_variable(pointee, variable.qualifiers.flags);
        if variable.qualifiers.precision.is_relaxed() {
            self.body[pointer].flags |= Flags::RELAXED_PRECISION;
        }
        self.name(pointer, variable.name);
        self.raw_decorations(pointer, &variable.qualifiers);
        Binding::Memory { pointer, pointee, class: StorageClass::Function }
    }

    /// Brings a local into scope. Unless `dominates_uses`, control can enter its scope past the declaration.
    pub fn declare_local(&mut self, id: VariableId, initializer: Option<ExprId>, dominates_uses: bool) {
        self.variables.bindings[id.index()] = None;
        match initializer.map(|initializer| self.value(initializer)) {
            Some(value) if dominates_uses => self.initialize(id, value),
            Some(value) => self.initialize_in_memory(id, value),
            None => self.note_declaration(id),
        }
    }

    /// Gives a local or a parameter its first value.
    pub fn initialize(&mut self, id: VariableId, value: Value) {
        let variable = &self.hir.variables[id];
        let is_array = |kind| matches!(kind, TypeKind::Array(..));
        // An array is likely to be indexed at run time, which takes memory; a constant one gets its own table then.
        let needs_memory = self.variables.written[id.index()]
            || variable.qualifiers.has(Qualifier::NON_UNIFORM | Qualifier::RESTRICT)
            || !variable.qualifiers.layout.is_empty()
            || (variable.ty.numeric().is_none() && value.is_local() && self.hir.types.contains(variable.ty, &is_array));
        if needs_memory {
            return self.initialize_in_memory(id, value);
        }
        // spirv-val counts a name as a use, which a type that is only for storage must not have.
        if self.options.names
            && value.is_local()
            && self.body.annotations(value).next().is_none()
            && !self.is_narrow(value)
        {
            self.name(value, variable.name);
        }
        self.bind_local(id, Binding::Value(value));
    }

    fn initialize_in_memory(&mut self, id: VariableId, value: Value) {
        self.variables.bindings[id.index()] = None;
        let mut place = self.variable_place(id);
        self.store(&mut place, value);
    }
}

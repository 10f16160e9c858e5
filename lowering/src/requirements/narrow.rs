//! The capabilities of narrow types: those of 8 and 16 bits.
//!
//! A device may be able to load, convert and store them without having their arithmetic, so the arithmetic
//! capabilities are asked for only if the finished code needs them.

use hir::ScalarType;
use ir::spv::{Capability, Op, StorageClass};
use ir::{Arena, Globals, Module, Type, Value};

use crate::shader;

/// A set of narrow scalar types.
type Narrow = u8;

const INT8: Narrow = 1;

const INT16: Narrow = 2;

const FLOAT16: Narrow = 4;

/// `bfloat16_t`, whose arithmetic needs no further capability.
const OTHER16: Narrow = 8;

const STORAGE_8: &[Capability] = &[
    Capability::StorageBuffer8BitAccess,
    Capability::StoragePushConstant8,
    Capability::WorkgroupMemoryExplicitLayout8BitAccessKHR,
];

const STORAGE_16: &[Capability] = &[
    Capability::StorageBuffer16BitAccess,
    Capability::StoragePushConstant16,
    Capability::StorageInputOutput16,
    Capability::WorkgroupMemoryExplicitLayout16BitAccessKHR,
];

/// Each type with its arithmetic capability, and the others that allow it to be declared.
const ARITHMETIC: [(Narrow, Capability, &[Capability]); 3] = [
    (INT8, Capability::Int8, STORAGE_8),
    (INT16, Capability::Int16, STORAGE_16),
    (FLOAT16, Capability::Float16, STORAGE_16),
];

/// The narrow types that a finished module may only move and widen.
#[derive(Clone, Copy)]
pub struct StorageOnly(Narrow);

impl StorageOnly {
    pub fn of(module: &Module) -> Self {
        let mut types = 0;
        for (narrow, arithmetic, _) in ARITHMETIC {
            if !module.has_capability(arithmetic) {
                types |= narrow;
            }
        }
        StorageOnly(types)
    }

    pub fn is_in(self, globals: &Globals, ty: Type) -> bool {
        narrow_in(globals, ty) & self.0 != 0
    }
}

/// The narrow scalars that a value of this type holds, given those of its parts.
fn narrow_parts(globals: &Globals, ty: Type, of_part: impl Fn(Type) -> Narrow) -> Narrow {
    match (globals[ty].op, globals.literals(ty)) {
        (Op::TypeInt, [8, _]) => INT8,
        (Op::TypeInt, [16, _]) => INT16,
        (Op::TypeFloat, [16]) => FLOAT16,
        (Op::TypeFloat, [16, _]) => OTHER16,
        (Op::TypeStruct, _) => globals.values(ty).iter().fold(0, |all, member| all | of_part(member.as_type())),
        _ => globals.element_type(ty).map_or(0, of_part),
    }
}

fn narrow_in(globals: &Globals, ty: Type) -> Narrow {
    narrow_parts(globals, ty, |part| narrow_in(globals, part))
}

/// Whether a value of this type holds an 8-bit or 16-bit scalar.
pub fn holds_narrow(globals: &Globals, ty: Type) -> bool {
    narrow_in(globals, ty) != 0
}

/// Whether the source has a narrow type only through GL_EXT_shader_8bit_storage or GL_EXT_shader_16bit_storage.
pub fn is_storage_only(hir: &hir::Module, scalar: ScalarType) -> bool {
    let own: &[&str] = match scalar {
        ScalarType::I8 | ScalarType::U8 => &["GL_EXT_shader_explicit_arithmetic_types_int8"],
        ScalarType::I16 | ScalarType::U16 => {
            &["GL_EXT_shader_explicit_arithmetic_types_int16", "GL_AMD_gpu_shader_int16"]
        }
        ScalarType::F16 => &["GL_EXT_shader_explicit_arithmetic_types_float16", "GL_AMD_gpu_shader_half_float"],
        _ => return false,
    };
    let general = ["GL_EXT_shader_explicit_arithmetic_types", "GL_NV_gpu_shader5"];
    let storage = if scalar.bits() == 8 { "GL_EXT_shader_8bit_storage" } else { "GL_EXT_shader_16bit_storage" };
    !own.iter().chain(&general).any(|name| shader::has_extension(hir, name)) && shader::has_extension(hir, storage)
}

/// Requires the arithmetic of the narrow types in `ty`.
pub fn require_arithmetic_in(module: &mut ir::Module, ty: Type) {
    let held = narrow_in(module, ty);
    require_each(module, held);
}

/// Requires what it takes to keep a `ty` in memory of this class. `is_buffer` tells a `buffer` or `shared` block.
pub fn require_storage(module: &mut ir::Module, ty: Type, class: StorageClass, is_buffer: bool) {
    use Capability as Can;
    let (for_8, for_16) = match class {
        StorageClass::Input | StorageClass::Output => (Can::Int8, Can::StorageInputOutput16),
        StorageClass::PushConstant => (Can::StoragePushConstant8, Can::StoragePushConstant16),
        StorageClass::Uniform if is_buffer => (Can::UniformAndStorageBuffer8BitAccess, Can::StorageBuffer16BitAccess),
        StorageClass::Uniform => (Can::UniformAndStorageBuffer8BitAccess, Can::UniformAndStorageBuffer16BitAccess),
        StorageClass::StorageBuffer | StorageClass::PhysicalStorageBuffer => {
            (Can::StorageBuffer8BitAccess, Can::StorageBuffer16BitAccess)
        }
        StorageClass::Workgroup if is_buffer => {
            (Can::WorkgroupMemoryExplicitLayout8BitAccessKHR, Can::WorkgroupMemoryExplicitLayout16BitAccessKHR)
        }
        _ => return require_arithmetic_in(module, ty),
    };
    let held = narrow_in(module, ty);
    for (types, capability) in [(INT8, for_8), (INT16 | FLOAT16, for_16)] {
        if held & types != 0 {
            module.require_capability(capability);
        }
    }
}

fn require_each(module: &mut Module, types: Narrow) {
    for (narrow, arithmetic, _) in ARITHMETIC {
        if narrow & types != 0 {
            module.require_capability(arithmetic);
        }
    }
}

/// Requires the arithmetic of the narrow types that the module does more with than move and widen.
pub fn require_arithmetic(module: &mut Module) {
    // Only a block behind a reference comes before its members, and no value has a block's type.
    let mut held: Vec<Narrow> = Vec::with_capacity(module.globals.len());
    let (mut declared, mut needed) = (0, 0);
    let held_by = |held: &[Narrow], ty: Type| held.get(ty.value().index()).copied().unwrap_or(0);
    for global in module.globals.all() {
        let ir::Inst { op, ty, .. } = module[global];
        let own = if ty == Type::NONE { narrow_parts(module, global.as_type(), |it| held_by(&held, it)) } else { 0 };
        declared |= own;
        needed |= match op {
            _ if op.is_type_sized_by_id() => own,
            Op::TypeTensorARM => held_by(&held, module.values(global)[0].as_type()),
            _ => held_by(&held, ty),
        };
        held.push(own);
    }
    for (types, arithmetic, storage) in ARITHMETIC {
        if module.has_capability(arithmetic) || !storage.iter().any(|&capability| module.has_capability(capability)) {
            needed |= types;
        }
    }
    let mut held_in_locals = Vec::new();
    for function in &module.functions {
        let undecided = declared & !needed & !OTHER16;
        if undecided == 0 {
            break;
        }
        held_in_locals.clear();
        held_in_locals.extend(function.all().map(|inst| held_by(&held, function[inst].ty)));
        let has_undecided = held_in_locals.iter().fold(0, |all, held| all | held) & undecided != 0;
        if has_undecided {
            needed |= function.all().fold(0, |all, inst| all | needed_by(module, function, inst, &held_in_locals));
        }
        for &variable in function.variables().iter().filter(|&&variable| function[variable].op == Op::Variable) {
            needed |= module.pointee(function[variable].ty).map_or(0, |ty| held_by(&held, ty));
        }
    }
    require_each(module, declared & needed);
}

/// The types of global operands are left out: a constant has made them needed already.
fn needed_by(globals: &Globals, function: &Arena, inst: Value, held_in_locals: &[Narrow]) -> Narrow {
    let held_in = |value: Value| held_in_locals.get(value.local_index()).copied().unwrap_or(0);
    match function[inst].op {
        Op::Load if globals[function[inst].ty].op.is_aggregate_type() => held_in(inst),
        Op::Load | Op::Store | Op::CopyObject | Op::FConvert | Op::SConvert | Op::UConvert => 0,
        _ => function.values(inst).iter().fold(held_in(inst), |all, &operand| all | held_in(operand)),
    }
}

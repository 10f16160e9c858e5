//! Refuses what naga would pass over in silence, and what it would refuse without naming.

use ir::spv::{
    BuiltIn, Capability, Decoration, Dim, ExecutionMode, ExecutionModel, ImageOperands, Kind, Op, StorageClass,
};
use ir::{Annotation, Function, Module, Terminator, Value};

use crate::emit::Language;
use crate::{Error, Result, label};

/// Capabilities that change the meaning of instructions which naga knows.
const REFUSED_CAPABILITIES: [(Capability, &str); 5] = [
    (Capability::PhysicalStorageBufferAddresses, "a buffer reference"),
    (Capability::VariablePointersStorageBuffer, "a variable pointer"),
    (Capability::BFloat16TypeKHR, "bfloat16_t"),
    (Capability::Float8EXT, "an 8-bit float"),
    (Capability::WorkgroupMemoryExplicitLayoutKHR, "a shared block"),
];

const MAX_CHAIN: usize = 4096;

pub(super) fn check_stages(module: &Module) -> Result {
    let is_plain =
        |model| matches!(model, ExecutionModel::Vertex | ExecutionModel::Fragment | ExecutionModel::GLCompute);
    if let Some(entry) = module.entry_points.iter().find(|entry| !is_plain(entry.model)) {
        return Err(Error::unsupported(format_args!("the {:?} stage", entry.model)));
    }
    REFUSED_CAPABILITIES
        .iter()
        .find(|row| module.has_capability(row.0))
        .map_or(Ok(()), |row| Err(Error::unsupported(row.1)))
}

/// The decorations that naga follows, and those that a target can do without.
const KNOWN_DECORATIONS: [Decoration; 25] = {
    use Decoration as D;
    [
        D::Aliased,
        D::Binding,
        D::Block,
        D::BufferBlock,
        D::BuiltIn,
        D::Centroid,
        D::Coherent,
        D::ColMajor,
        D::DescriptorSet,
        D::Flat,
        D::Index,
        D::InputAttachmentIndex,
        D::Invariant,
        D::Location,
        D::NoContraction,
        D::NoPerspective,
        D::NonReadable,
        D::NonWritable,
        D::PerVertexKHR,
        D::RelaxedPrecision,
        D::Restrict,
        D::Sample,
        D::SpecId,
        D::UserSemantic,
        D::Volatile,
    ]
};

pub(super) fn check(module: &Module, language: Language) -> Result {
    module.all().try_for_each(|global| check_global(module, global))?;
    module.entry_points.iter().try_for_each(|entry| check_entry_point(module, entry, language))?;
    for function in &module.functions {
        check_depth(function)?;
        for &block in &function.order {
            function.insts(block).iter().try_for_each(|&inst| check_inst(module, function, inst))?;
            // WGSL and MSL have only barriers that wait, which every invocation must reach.
            let has = |op| function.insts(block).iter().any(|&inst| function[inst].op == op);
            if language != Language::Hlsl
                && block != function.entry()
                && has(Op::MemoryBarrier)
                && !has(Op::ControlBarrier)
            {
                return Err(Error::unsupported("a memory barrier without a barrier() beside it"));
            }
            if let Terminator::Switch(selector, _) = function.block(block).exit
                && module.width(function.type_of(module, selector)) != Some(32)
            {
                return Err(Error::unsupported("a switch on an integer that is not 32 bits wide"));
            }
        }
    }
    Ok(())
}

/// naga prints an expression by recursion.
fn check_depth(function: &Function) -> Result {
    let mut depths = vec![0; function.len()];
    for &inst in function.order.iter().flat_map(|&block| function.insts(block)) {
        let operands = function.values(inst).iter().filter(|operand| operand.is_local());
        depths[inst.index()] = 1 + operands.map(|operand| depths[operand.index()]).max().unwrap_or(0);
        if depths[inst.index()] > MAX_CHAIN {
            return Err(Error::unsupported(format_args!("a chain of over {MAX_CHAIN} operations")));
        }
    }
    Ok(())
}

/// Whether `pointer` selects a component of a vector.
fn points_into_vector(module: &Module, function: &Function, pointer: Value) -> bool {
    let [base, path @ .., _] = (if pointer.is_local() { function.values(pointer) } else { &[] }) else { return false };
    let step = |ty, &index: &Value| module.member_type(ty, module.scalar_bits(index).unwrap_or(0) as u32);
    let parent = module.pointee(function.type_of(module, *base)).and_then(|ty| path.iter().try_fold(ty, step));
    parent.is_some_and(|ty| module[ty].op == Op::TypeVector)
}

fn check_entry_point(module: &Module, entry: &ir::EntryPoint, language: Language) -> Result {
    let is_position =
        |&variable: &Value| module.decoration_word(variable, Decoration::BuiltIn) == Some(BuiltIn::Position.0);
    if entry.model == ExecutionModel::Vertex && !entry.interface.iter().any(is_position) {
        return Err(Error::unsupported("a vertex shader that does not write gl_Position"));
    }
    let tests_early = language == Language::Wgsl && entry.mode(ExecutionMode::EarlyFragmentTests).is_some();
    if tests_early && depends_on_early_tests(module, entry) {
        return Err(Error::unsupported("early_fragment_tests in a shader that discards, or writes depth or memory,"));
    }
    Ok(())
}

/// For any other shader, testing early only saves work.
fn depends_on_early_tests(module: &Module, entry: &ir::EntryPoint) -> bool {
    let is_coverage = |&variable: &Value| {
        matches!(
            module.decoration_word(variable, Decoration::BuiltIn).map(BuiltIn),
            Some(BuiltIn::FragDepth | BuiltIn::SampleMask)
        )
    };
    let acts = |function: &Function| {
        let writes = |&inst: &Value| match function[inst].op {
            Op::Store => {
                let class = module.storage_class(function.type_of(module, function.values(inst)[0]));
                matches!(class, Some(StorageClass::Uniform | StorageClass::StorageBuffer))
            }
            op => op == Op::ImageWrite || (Op::AtomicStore..=Op::AtomicXor).contains(&op) || op == Op::AtomicFAddEXT,
        };
        let exits = |block| matches!(function.block(block).exit, Terminator::Exit(_));
        function.order.iter().any(|&block| exits(block) || function.insts(block).iter().any(writes))
    };
    entry.interface.iter().any(is_coverage) || module.functions.iter().any(acts)
}

fn check_global(module: &Module, global: Value) -> Result {
    let feature = match (module[global].op, module.literals(global)) {
        (Op::TypeImage, &[dim, ..]) if Dim(dim) == Dim::Buffer => "a texel buffer".into(),
        (Op::TypeImage, &[dim, ..]) if Dim(dim) == Dim::SubpassData => "a subpass input".into(),
        (Op::TypeImage, &[.., 2, 0]) => "a storage image without a format".into(),
        (Op::TypeInt, &[width @ (8 | 16), _]) => format!("an integer of {width} bits"),
        (Op::TypePointer, &[class]) if StorageClass(class) == StorageClass::Image => {
            "an atomic operation on an image".into()
        }
        _ => {
            let is_harmless = |note: &Annotation<'_>| {
                note.decoration.is_none_or(|decoration| KNOWN_DECORATIONS.contains(&decoration))
                    || (note.decoration, note.arguments.words()) == (Some(Decoration::Component), &[0])
            };
            let Some(decoration) =
                module.annotations(global).filter(|note| !is_harmless(note)).find_map(|note| note.decoration)
            else {
                return Ok(());
            };
            format!("the decoration {decoration:?} of {}", label(module, global, "a variable"))
        }
    };
    Err(Error::unsupported(feature))
}

fn check_inst(module: &Module, function: &Function, inst: Value) -> Result {
    use ImageOperands as Image;
    let (op, literals) = (function[inst].op, function.literals(inst));
    let known = match op {
        _ if (Op::ImageSampleImplicitLod..=Op::ImageSampleProjExplicitLod).contains(&op)
            && module[module.scalar_type(function[inst].ty)].op == Op::TypeInt =>
        {
            return Err(Error::unsupported(
                "sampling a texture of integers, other than with texelFetch or textureGather,",
            ));
        }
        Op::ImageFetch | Op::ImageRead | Op::ImageWrite => {
            Image::Lod | Image::Sample | Image::SignExtend | Image::ZeroExtend
        }
        _ if (Op::ImageSampleImplicitLod..=Op::ImageDrefGather).contains(&op) => {
            Image::Bias | Image::Lod | Image::Grad | Image::ConstOffset | Image::SignExtend | Image::ZeroExtend
        }
        _ if (Op::AtomicLoad..=Op::AtomicXor).contains(&op)
            && points_into_vector(module, function, function.values(inst)[0]) =>
        {
            return Err(Error::unsupported("an atomic operation on a component of a vector"));
        }
        Op::AtomicSMin | Op::AtomicSMax | Op::AtomicUMin | Op::AtomicUMax
            if module.is_signed(function[inst].ty) != matches!(op, Op::AtomicSMin | Op::AtomicSMax) =>
        {
            return Err(Error::unsupported(format_args!("Op{op:?} on an integer of the other signedness")));
        }
        _ => return Ok(()),
    };
    match Kind::ImageOperands.split(literals.first().map_or(0, |mask| mask & !known.0)).next() {
        None | Some(0) => Ok(()),
        Some(bit) => Err(Error::unsupported(format_args!("the image operand {:?} of Op{op:?}", Image(bit)))),
    }
}

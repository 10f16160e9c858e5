//! Friendly names for ids: from `OpName`, from a built-in, or from what a type or constant is.

use std::borrow::Cow;

use rustc_hash::FxHashMap;
use spv::{BuiltIn, Decoration, FPEncoding, Op, StorageClass};

use super::number::Format;
use crate::binary::{Binary, Instruction};
use crate::decode_string;

/// A type's name contains those of its parts. Past this length it is left a number, so that nesting stays cheap.
const MAX_DERIVED_LEN: usize = 1024;
const USUAL_NAMES: usize = 112;

/// The built-ins whose GLSL name is not `gl_` and the enumerant's.
const RENAMED_BUILT_INS: [(BuiltIn, &str); 11] = [
    (BuiltIn::VertexId, "VertexID"),
    (BuiltIn::InstanceId, "InstanceID"),
    (BuiltIn::PrimitiveId, "PrimitiveID"),
    (BuiltIn::InvocationId, "InvocationID"),
    (BuiltIn::SampleId, "SampleID"),
    (BuiltIn::NumWorkgroups, "NumWorkGroups"),
    (BuiltIn::WorkgroupSize, "WorkGroupSize"),
    (BuiltIn::WorkgroupId, "WorkGroupID"),
    (BuiltIn::LocalInvocationId, "LocalInvocationID"),
    (BuiltIn::GlobalInvocationId, "GlobalInvocationID"),
    (BuiltIn::SubgroupLocalInvocationId, "SubgroupInvocationID"),
];

#[derive(Default)]
pub(super) struct Names {
    names: FxHashMap<u32, String>,
    /// Each name in use, with the next suffix to try when it is suggested again.
    taken: FxHashMap<String, u32>,
}

impl Names {
    pub fn new(binary: &Binary<'_>) -> Self {
        let mut names = Names::default();
        names.names.reserve(USUAL_NAMES);
        names.taken.reserve(USUAL_NAMES);
        for inst in binary.instructions().take_while(|inst| inst.op != Op::Function) {
            match (inst.op, inst.operands) {
                (Op::Name, [id, name @ ..]) => names.suggest(*id, &decode_string(name)),
                (Op::Decorate, &[id, decoration, built_in]) if decoration == Decoration::BuiltIn.0 => {
                    match RENAMED_BUILT_INS.iter().find(|row| row.0.0 == built_in) {
                        Some((_, name)) => names.suggest(id, &format!("gl_{name}")),
                        None => names.suggest(id, &format!("gl_{:?}", BuiltIn(built_in))),
                    }
                }
                _ => {
                    if let Some(name) = names.derive(binary, inst).filter(|name| name.len() <= MAX_DERIVED_LEN) {
                        names.suggest(inst.result, &name);
                    }
                }
            }
        }
        names
    }

    pub fn friendly(&self, id: u32) -> Option<&str> {
        self.names.get(&id).map(String::as_str)
    }

    fn get(&self, id: u32) -> Cow<'_, str> {
        self.friendly(id).map_or_else(|| id.to_string().into(), Cow::from)
    }

    fn suggest(&mut self, id: u32, name: &str) {
        if self.names.contains_key(&id) {
            return;
        }
        let mut name: String =
            name.bytes().map(|byte| if byte.is_ascii_alphanumeric() { byte.into() } else { '_' }).collect();
        // A name of digits alone could be the number of another id.
        if name.bytes().all(|byte| byte.is_ascii_digit()) {
            name.insert(0, '_');
        }
        if self.taken.contains_key(&name) {
            name = self.with_suffix(&name);
        }
        self.taken.insert(name.clone(), 0);
        self.names.insert(id, name);
    }

    /// The first name that is free, of `base` with a number.
    fn with_suffix(&mut self, base: &str) -> String {
        loop {
            let suffix = self.taken.entry(base.into()).or_default();
            let name = format!("{base}_{suffix}");
            *suffix += 1;
            if !self.taken.contains_key(&name) {
                return name;
            }
        }
    }

    fn derive(&self, binary: &Binary<'_>, inst: Instruction<'_>) -> Option<String> {
        Some(match (inst.op, inst.operands) {
            (Op::TypeVoid, _) => "void".into(),
            (Op::TypeBool, _) => "bool".into(),
            (Op::ConstantTrue, _) => "true".into(),
            (Op::ConstantFalse, _) => "false".into(),
            (Op::TypeInt, &[width, signedness]) => integer_name(width, signedness != 0),
            (Op::TypeFloat, &[width, ref encoding @ ..]) => float_name(width, encoding.first().copied()),
            (Op::TypeVector, &[component, count]) => format!("v{count}{}", self.get(component)),
            (Op::TypeMatrix, &[column, count]) => format!("mat{count}{}", self.get(column)),
            (Op::TypeArray, &[element, length]) => format!("_arr_{}_{}", self.get(element), self.get(length)),
            (Op::TypeRuntimeArray, &[element]) => format!("_runtimearr_{}", self.get(element)),
            (Op::TypePointer, &[class, pointee]) => format!("_ptr_{:?}_{}", StorageClass(class), self.get(pointee)),
            (Op::TypeUntypedPointerKHR, &[class]) => format!("_ptr_{:?}", StorageClass(class)),
            (Op::TypeStruct, _) => format!("_struct_{}", inst.result),
            (Op::Constant, words) => {
                let (ty, mut number) = (binary.number_type(inst)?, String::new());
                Format::of_type(ty.op, ty.operands).print(words, &mut number).ok()?;
                format!("{}_{}", self.get(inst.ty), number.replace('-', "n"))
            }
            _ => return None,
        })
    }
}

fn integer_name(width: u32, is_signed: bool) -> String {
    let prefix = if is_signed { "" } else { "u" };
    match width {
        8 => format!("{prefix}char"),
        16 => format!("{prefix}short"),
        32 => format!("{prefix}int"),
        64 => format!("{prefix}long"),
        _ => format!("{}{width}", if is_signed { "i" } else { "u" }),
    }
}

fn float_name(width: u32, encoding: Option<u32>) -> String {
    match (width, encoding.map(FPEncoding)) {
        (_, Some(FPEncoding::BFloat16KHR)) => "bfloat16".into(),
        (_, Some(FPEncoding::Float8E4M3EXT)) => "fp8e4m3".into(),
        (_, Some(FPEncoding::Float8E5M2EXT)) => "fp8e5m2".into(),
        (16, None) => "half".into(),
        (32, None) => "float".into(),
        (64, None) => "double".into(),
        _ => format!("fp{width}"),
    }
}

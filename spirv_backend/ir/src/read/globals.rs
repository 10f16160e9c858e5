//! Reads the instructions outside functions.

use spv::{AddressingModel, Capability, Decoration, MemoryModel, Op, SourceLanguage, StorageClass};

use super::{Identity, Meaning, Reader};
use crate::binary::Instruction;
use crate::error::Result;
use crate::string::string_bytes;
use crate::{Error, Flags, Source, Type, Value, decode_string};

impl<'a> Reader<'a> {
    pub(super) fn read_global(&mut self, inst: Instruction<'a>) -> Result<()> {
        if inst.result != 0 && inst.op != Op::DecorationGroup {
            return self.read_declaration(inst);
        }
        self.check_operands(inst)?;
        let (words, text) = (inst.operands, || decode_string(inst.operands).into());
        match inst.op {
            Op::Nop => {}
            Op::Line | Op::NoLine => self.read_line(inst)?,
            Op::Capability => self.module.capabilities.push(Capability(words[0])),
            Op::Extension => self.module.extensions.push(text()),
            Op::SourceExtension => self.module.source_extensions.push(text()),
            Op::ModuleProcessed => self.module.processes.push(text()),
            Op::MemoryModel => {
                self.module.addressing_model = AddressingModel(words[0]);
                self.module.memory_model = MemoryModel(words[1]);
                self.has_memory_model = true;
            }
            Op::Source => self.read_source(words)?,
            Op::SourceContinued => {
                if let Some(text) = self.source_texts.last_mut() {
                    text.extend(string_bytes(words));
                }
            }
            Op::TypeForwardPointer => self.read_forward_pointer(words[0])?,
            Op::DecorationGroup => self.ids[inst.result as usize] = Meaning::Group,
            Op::Decorate | Op::DecorateId | Op::DecorateString => {
                let is_stride = words[1] == Decoration::ArrayStride.0 && !self.identities.contains_key(&words[0]);
                self.identities
                    .insert(words[0], if is_stride { Identity::Stride(words[2]) } else { Identity::Nominal });
                self.postponed.push(inst);
            }
            Op::GroupDecorate => {
                self.identities.extend(words[1..].iter().map(|&target| (target, Identity::Nominal)));
                self.postponed.push(inst);
            }
            Op::EntryPoint
            | Op::ExecutionMode
            | Op::ExecutionModeId
            | Op::Name
            | Op::MemberName
            | Op::MemberDecorate
            | Op::MemberDecorateString
            | Op::MemberDecorateIdEXT
            | Op::GroupMemberDecorate => self.postponed.push(inst),
            _ => return Err(misplaced(inst)),
        }
        Ok(())
    }

    fn read_source(&mut self, words: &[u32]) -> Result<()> {
        let file = words.get(2).map(|&file| self.global_of(file, Op::String)).transpose()?;
        self.module.sources.push(Source { language: SourceLanguage(words[0]), version: words[1], file, text: None });
        self.source_texts.push(string_bytes(words.get(3..).unwrap_or_default()).collect());
        Ok(())
    }

    /// Declares the pointer now, with an empty struct for its pointee if that is still to come.
    fn read_forward_pointer(&mut self, id: u32) -> Result<()> {
        let pointer = self.binary.definition(id).ok_or_else(|| self.not_a(id, "a pointer"))?;
        let (Op::TypePointer, &[class, pointee]) = (pointer.op, pointer.operands) else {
            return Err(Error::malformed(format!("id {id} is not a pointer type")));
        };
        let is_struct = self.binary.definition(pointee).is_some_and(|pointee| pointee.op == Op::TypeStruct);
        let structure = match self.meaning(pointee) {
            Meaning::Type(ty) | Meaning::Promised(ty) if is_struct => ty,
            Meaning::Undefined if is_struct => {
                let ty = self.module.type_struct(&[]);
                self.ids[pointee as usize] = Meaning::Promised(ty);
                ty
            }
            _ => return Err(Error::malformed("a forward pointer must point to a struct")),
        };
        self.values = vec![structure.value()];
        self.literals = vec![class];
        let pointer = self.declare_type(pointer);
        self.module[pointer].flags |= Flags::FORWARD;
        self.ids[id as usize] = Meaning::Type(pointer.as_type());
        Ok(())
    }

    pub(super) fn read_declaration(&mut self, inst: Instruction<'a>) -> Result<()> {
        if matches!(self.meaning(inst.result), Meaning::Type(_)) {
            return Ok(());
        }
        self.read_operands(inst, None)?;
        self.ids[inst.result as usize] = if inst.op.is_type() {
            self.check_parts(inst)?;
            Meaning::Type(self.declare_type(inst).as_type())
        } else {
            Meaning::Global(self.declare_value(inst)?)
        };
        Ok(())
    }

    /// Checks that the operands which the IR takes for types are types.
    fn check_parts(&self, inst: Instruction<'a>) -> Result<()> {
        let parts = match inst.op {
            Op::TypeStruct | Op::TypeFunction => inst.operands,
            Op::TypePointer => &inst.operands[1..],
            Op::TypeTensorLayoutNV | Op::TypeTensorViewNV | Op::TypeGraphARM => &[],
            _ => &inst.operands[..self.values.len().min(1)],
        };
        parts.iter().try_for_each(|&part| self.ty(part).map(drop))
    }

    fn declare_type(&mut self, inst: Instruction<'a>) -> Value {
        let (op, values, literals) = (inst.op, &self.values[..], &self.literals[..]);
        // SPIR-V lets these be declared more than once, with different decorations.
        let may_repeat = op.is_array_type() || op.is_pointer_type();
        let identity = if may_repeat { self.identities.get(&inst.result) } else { None };
        match (self.meaning(inst.result), identity) {
            (Meaning::Promised(ty), _) => {
                self.module.rewrite(ty.value(), op, values, literals);
                ty.value()
            }
            (_, Some(&Identity::Stride(stride))) => {
                self.module.intern_with_stride(op, Type::NONE, values, literals, Some(stride))
            }
            (_, identity) if identity.is_some() || op == Op::TypeStruct => {
                self.module.add(op, Type::NONE, values, literals)
            }
            _ => self.module.intern(op, Type::NONE, values, literals),
        }
    }

    fn declare_value(&mut self, inst: Instruction<'a>) -> Result<Value> {
        let ty = self.ty(inst.ty)?;
        // Vulkan lets a shared variable start as `OpConstantNull` only, which reading has made an ordinary zero.
        if let (Op::Variable, &[class], [initializer]) = (inst.op, &self.literals[..], &mut self.values[..])
            && StorageClass(class) == StorageClass::Workgroup
            && self.module.scalar_bits(*initializer) == Some(0)
        {
            let pointee = self.module[*initializer].ty;
            *initializer = self.module.intern(Op::ConstantNull, pointee, &[], &[]);
        }
        let op = inst.op;
        let values = &self.values[..];
        let literals = &self.literals[..];
        let module = &mut self.module;
        Ok(match op {
            Op::ExtInstImport => module.import_set(&decode_string(literals)),
            Op::ConstantNull => module.const_null(ty),
            Op::Constant if literals.len() <= 2 => {
                let bits = module.number_bits(ty, literals);
                module.const_scalar(ty, bits)
            }
            // Its precision or rounding mode must not pass to an equal one.
            Op::SpecConstantOp if self.identities.contains_key(&inst.result) => module.add(op, ty, values, literals),
            Op::String
            | Op::Undef
            | Op::Constant
            | Op::ConstantTrue
            | Op::ConstantFalse
            | Op::ConstantComposite
            | Op::ConstantCompositeReplicateEXT
            | Op::SpecConstantOp => module.intern(op, ty, values, literals),
            Op::ExtInst | Op::ExtInstWithForwardRefsKHR => {
                let value = module.add(op, ty, values, literals);
                module[value].flags |= Flags::PINNED;
                self.forward_references.extend(self.ahead.iter().map(|&(index, id)| (value, index, id)));
                value
            }
            _ if op.is_variable() || op.is_global_declaration() => {
                let value = module.add(op, ty, values, literals);
                if op.is_variable() {
                    module.set_line(value, self.line);
                }
                value
            }
            _ => return Err(misplaced(inst)),
        })
    }
}

/// An instruction that the reader has no place for. Some extensions add sections that the IR does not have.
fn misplaced(inst: Instruction<'_>) -> Error {
    match inst.row.version() {
        spv::Version::NEVER => Error::unsupported("this instruction is not supported outside a function"),
        _ => Error::malformed("this instruction cannot be outside a function"),
    }
}

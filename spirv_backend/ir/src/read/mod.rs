//! Turns a binary from any compiler into a module.
//!
//! The reader checks what it needs to build the IR: that instructions fit the grammar, that ids are defined in time and
//! are of the right sort, and that blocks and phis are whole. It does not check types or the rules of structure.
//!
//! It loses only what has no meaning: ids, `OpNop`, branch weights, the names of labels, the grouping of decorations,
//! and blocks that neither an edge nor a merge reaches. Every global gets [`Flags::KEEP`].

mod annotations;
mod function;
mod globals;

use rustc_hash::FxHashMap;
use spv::{Op, Version};

use crate::binary::{Binary, Instruction};
use crate::error::Result;
use crate::{BlockId, Error, Flags, FunctionId, Line, Location, Module, Type, Value};

/// Reads a SPIR-V binary.
pub fn read(words: &[u32]) -> Result<Module> {
    read_with_function_ids(words).map(|(module, _)| module)
}

/// Also gives the id that each of [`Module::functions`] has in the binary.
pub fn read_with_function_ids(words: &[u32]) -> Result<(Module, Vec<u32>)> {
    let binary = Binary::new(words)?;
    if !(Version::V1_0..=Version::V1_6).contains(&binary.version()) {
        return Err(Error::unsupported(format!("unknown version {} of SPIR-V", binary.version())));
    }
    let mut reader = Reader::new(&binary);
    let mut instructions = binary.instructions();
    while let Some(inst) = instructions.next() {
        match inst.op {
            Op::Function => reader.read_function(inst, &mut instructions)?,
            _ => reader.read_global(inst).map_err(|error| inst.blame(error))?,
        }
    }
    reader.finish()
}

struct Reader<'a> {
    binary: &'a Binary<'a>,
    module: Module,
    /// What each id stands for.
    ids: Vec<Meaning>,
    function_ids: Vec<u32>,
    /// The operands of the current instruction.
    values: Vec<Value>,
    literals: Vec<u32>,
    /// The operands of the current instruction that name something later: their place in `values`, and the id.
    ahead: Vec<(usize, u32)>,
    /// Such operands of globals, with their user.
    forward_references: Vec<(Value, usize, u32)>,
    /// Instructions that come before what they name: entry points, modes, names and decorations.
    postponed: Vec<Instruction<'a>>,
    /// What identifies each decorated id, should it be an array or pointer type.
    identities: FxHashMap<u32, Identity>,
    /// The bytes of each source, which a producer may split inside a character.
    source_texts: Vec<Vec<u8>>,
    has_memory_model: bool,
    line: Line,
}

#[derive(Clone, Copy)]
enum Meaning {
    Undefined,
    Type(Type),
    /// A struct that a forward pointer has named, and that is not yet declared.
    Promised(Type),
    Global(Value),
    Local(FunctionId, Value),
    Label(FunctionId, BlockId),
    Group,
}

#[derive(Clone, Copy)]
enum Identity {
    Stride(u32),
    /// It has other decorations, so it is kept apart from types that look the same.
    Nominal,
}

impl<'a> Reader<'a> {
    fn new(binary: &'a Binary<'a>) -> Self {
        Reader {
            binary,
            module: Module::new(binary.version()),
            ids: vec![Meaning::Undefined; binary.bound()],
            function_ids: Vec::new(),
            values: Vec::new(),
            literals: Vec::new(),
            ahead: Vec::new(),
            forward_references: Vec::new(),
            postponed: Vec::new(),
            identities: FxHashMap::default(),
            source_texts: Vec::new(),
            has_memory_model: false,
            line: Line::NONE,
        }
    }

    fn finish(mut self) -> Result<(Module, Vec<u32>)> {
        if !self.has_memory_model {
            return Err(Error::malformed("the module has no OpMemoryModel"));
        }
        for (user, index, id) in std::mem::take(&mut self.forward_references) {
            self.module.values_mut(user)[index] = self.value(id, None)?;
        }
        self.read_postponed()?;
        for (source, text) in self.module.sources.iter_mut().zip(&self.source_texts) {
            source.text = (!text.is_empty()).then(|| String::from_utf8_lossy(text).into_owned());
        }
        for global in self.module.all() {
            self.module[global].flags |= Flags::KEEP;
        }
        Ok((self.module, self.function_ids))
    }

    #[inline]
    fn meaning(&self, id: u32) -> Meaning {
        self.ids.get(id as usize).copied().unwrap_or(Meaning::Undefined)
    }

    /// The value that `id` names, as seen from inside `function` or from the globals.
    #[inline]
    fn value(&mut self, id: u32, function: Option<FunctionId>) -> Result<Value> {
        match self.meaning(id) {
            Meaning::Local(owner, value) if Some(owner) == function => Ok(value),
            Meaning::Global(value) => Ok(value),
            Meaning::Type(ty) => Ok(ty.value()),
            _ => self.announce_function(id).ok_or_else(|| self.not_a(id, "a value")),
        }
    }

    #[inline]
    fn ty(&self, id: u32) -> Result<Type> {
        match self.meaning(id) {
            Meaning::Type(ty) => Ok(ty),
            _ if id == 0 => Ok(Type::NONE),
            _ => Err(self.not_a(id, "a type")),
        }
    }

    /// The global that `id` names, which `op` must have declared.
    fn global_of(&mut self, id: u32, op: Op) -> Result<Value> {
        let value = self.value(id, None)?;
        if self.module[value].op == op { Ok(value) } else { Err(self.not_a(id, &format!("an Op{op:?}"))) }
    }

    #[cold]
    fn not_a(&self, id: u32, sort: &str) -> Error {
        Error::malformed(match self.meaning(id) {
            Meaning::Undefined | Meaning::Promised(_) if self.binary.definition(id).is_none() => {
                format!("id {id} is not defined")
            }
            Meaning::Undefined | Meaning::Promised(_) => format!("id {id} is used before its definition"),
            _ => format!("id {id} is not {sort} here"),
        })
    }

    /// Fills `values`, `literals` and `ahead` from the operands of `inst`.
    #[inline]
    fn read_operands(&mut self, inst: Instruction<'a>, function: Option<FunctionId>) -> Result<()> {
        self.values.clear();
        self.literals.clear();
        self.ahead.clear();
        if inst.op.is_ext_inst() {
            self.global_of(inst.operands.first().copied().unwrap_or(0), Op::ExtInstImport)?;
        }
        self.binary.visit_operands(inst, |kind, words| {
            if !kind.is_id() {
                self.literals.extend_from_slice(words);
                return Ok(());
            }
            let value = match self.value(words[0], function) {
                Err(_) if inst.op.is_ext_inst() && function.is_none() => {
                    self.ahead.push((self.values.len(), words[0]));
                    Value::NONE
                }
                value => value?,
            };
            self.values.push(value);
            Ok(())
        })
    }

    /// Checks that the operands of `inst` fit the grammar, so that they can be indexed.
    fn check_operands(&self, inst: Instruction<'a>) -> Result<()> {
        self.binary.visit_operands(inst, |_, _| Ok(()))
    }

    fn read_line(&mut self, inst: Instruction<'a>) -> Result<()> {
        self.check_operands(inst)?;
        self.line = match *inst.operands {
            [file, line, column] => {
                let file = self.global_of(file, Op::String)?;
                self.module.line_at(Location { file, line, column })
            }
            _ => Line::NONE,
        };
        Ok(())
    }
}

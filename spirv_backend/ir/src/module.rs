//! The module: its header, entry points and functions.

use std::borrow::Cow;
use std::ops::{Deref, DerefMut};

use smallvec::SmallVec;
use spv::{
    AddressingModel, Capability, Enumerant, ExecutionMode, ExecutionModel, MemoryModel, Op, Row, SourceLanguage,
    Version,
};

use crate::interface::SourceFacts;
use crate::{Function, FunctionId, Globals, Type, Value};

/// A SPIR-V module. It dereferences to its [`Globals`]; borrow the fields to change a function and the globals at once.
#[derive(Clone, Debug)]
pub struct Module {
    pub version: Version,
    pub capabilities: SmallVec<[Capability; 8]>,
    pub extensions: Vec<Cow<'static, str>>,
    pub addressing_model: AddressingModel,
    pub memory_model: MemoryModel,
    pub entry_points: Vec<EntryPoint>,
    pub globals: Globals,
    /// Every function ever declared. Only those that are reached or kept are written.
    pub functions: Vec<Function>,
    pub sources: Vec<Source>,
    /// The texts of `OpSourceExtension`.
    pub source_extensions: Vec<Cow<'static, str>>,
    /// The texts of `OpModuleProcessed`, which are written from SPIR-V 1.1.
    pub processes: Vec<Cow<'static, str>>,
    pub source_facts: SourceFacts,
}

/// An `OpEntryPoint` with its execution modes.
#[derive(Clone, Debug)]
pub struct EntryPoint {
    pub model: ExecutionModel,
    pub function: FunctionId,
    pub name: Cow<'static, str>,
    pub modes: SmallVec<[Mode; 2]>,
    /// Variables that are in the interface even if the entry point does not use them, provided that they are written.
    /// The writer adds those that it uses, and before SPIR-V 1.4 lists only inputs and outputs.
    pub interface: Vec<Value>,
}

impl EntryPoint {
    pub fn new(model: ExecutionModel, function: FunctionId, name: impl Into<Cow<'static, str>>) -> Self {
        EntryPoint { model, function, name: name.into(), modes: SmallVec::new(), interface: Vec::new() }
    }

    pub fn mode(&self, mode: ExecutionMode) -> Option<&Mode> {
        self.modes.iter().find(|found| found.mode == mode)
    }
}

/// An execution mode. One with values is written as `OpExecutionModeId`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mode {
    pub mode: ExecutionMode,
    pub values: SmallVec<[Value; 4]>,
    pub literals: SmallVec<[u32; 4]>,
}

impl Mode {
    pub fn new(mode: ExecutionMode, literals: &[u32]) -> Self {
        Mode { mode, values: SmallVec::new(), literals: literals.into() }
    }

    pub fn with_ids(mode: ExecutionMode, values: &[Value]) -> Self {
        Mode { mode, values: values.into(), literals: SmallVec::new() }
    }
}

/// An `OpSource`.
#[derive(Clone, Debug)]
pub struct Source {
    pub language: SourceLanguage,
    pub version: u32,
    /// A [string](Globals::string).
    pub file: Option<Value>,
    /// Of any length. It is written only if there is a file.
    pub text: Option<String>,
}

impl Module {
    /// An empty module with logical addressing and the GLSL450 memory model.
    pub fn new(version: Version) -> Self {
        Module {
            version,
            capabilities: SmallVec::new(),
            extensions: Vec::new(),
            addressing_model: AddressingModel::Logical,
            memory_model: MemoryModel::GLSL450,
            entry_points: Vec::new(),
            globals: Globals::new(),
            functions: Vec::new(),
            sources: Vec::new(),
            source_extensions: Vec::new(),
            processes: Vec::new(),
            source_facts: SourceFacts::default(),
        }
    }

    #[inline]
    pub fn function(&self, function: FunctionId) -> &Function {
        &self.functions[function.index()]
    }

    #[inline]
    pub fn function_mut(&mut self, function: FunctionId) -> &mut Function {
        &mut self.functions[function.index()]
    }

    pub fn function_ids(&self) -> impl DoubleEndedIterator<Item = FunctionId> + use<> {
        (0..self.functions.len() as u32).map(FunctionId)
    }

    /// The functions that are written even if nothing calls them: the entry points, then those that are kept.
    pub fn root_functions(&self) -> impl Iterator<Item = FunctionId> {
        let kept = self.function_ids().filter(|&id| self[self.function(id).value].is_kept());
        self.entry_points.iter().map(|entry| entry.function).chain(kept)
    }

    /// Adds a function with parameters and no blocks. A [`Builder`](crate::Builder) gives it a body.
    pub fn declare_function(&mut self, result: Type, params: &[Type]) -> FunctionId {
        let id = FunctionId(self.functions.len() as u32);
        let signature = self.type_function(result, params);
        let mut function = Function::default();
        function.value = self.add(Op::Function, result, &[signature.value()], &[id.0]);
        if !params.is_empty() {
            function.reserve_usual(id);
        }
        for &ty in params {
            let param = function.add(Op::FunctionParameter, ty, &[], &[]);
            function.lists.push(&mut function.params, param);
        }
        self.functions.push(function);
        id
    }

    /// Whether `capability` is declared, or implied by one that is.
    pub fn has_capability(&self, capability: Capability) -> bool {
        self.capabilities.contains(&capability)
            || self.capabilities.iter().any(|&declared| implies(declared, capability))
    }

    pub fn has_extension(&self, name: &str) -> bool {
        self.extensions.iter().any(|declared| declared == name)
    }

    /// Declares `capability` and, if the module's version lacks it, an extension that provides it.
    /// Where several extensions do and the choice matters, require the extension first.
    #[inline]
    pub fn require_capability(&mut self, capability: Capability) {
        if !self.capabilities.contains(&capability) {
            self.capabilities.push(capability);
            if let Some(row) = capability.row() {
                self.require_extension_of(row);
            }
        }
    }

    pub fn require_extension(&mut self, name: impl Into<Cow<'static, str>>) {
        let name = name.into();
        if !self.has_extension(&name) {
            self.extensions.push(name);
        }
    }

    /// Declares what the grammar asks for an opcode or enumerant, or for each bit of a mask: its extension if the
    /// module's version lacks it, and the first capability that enables it unless one is there already.
    pub fn require<E: Enumerant>(&mut self, enumerant: E) {
        if E::KIND == Capability::KIND {
            self.require_capability(Capability(enumerant.word()));
            return;
        }
        for row in E::KIND.split(enumerant.word()).filter_map(|value| E::KIND.row(value)) {
            self.require_row(row);
        }
    }

    fn require_row(&mut self, row: &Row) {
        if let choices @ [first, ..] = row.capabilities()
            && !choices.iter().any(|&choice| self.has_capability(choice))
        {
            self.require_capability(*first);
        }
        self.require_extension_of(row);
    }

    fn require_extension_of(&mut self, row: &Row) {
        if let Some(extension) = row.extension_for(self.version)
            && !row.extensions().any(|choice| self.has_extension(choice))
        {
            self.extensions.push(extension.into());
        }
    }

    /// Forgets sources, names and lines.
    pub fn strip_debug_info(&mut self) {
        self.sources.clear();
        self.source_extensions.clear();
        self.processes.clear();
        self.globals.forget_locations();
        self.globals.strip_debug_info();
        self.functions.iter_mut().for_each(|function| function.strip_debug_info());
    }
}

fn implies(declared: Capability, wanted: Capability) -> bool {
    declared == wanted || declared.row().is_some_and(|row| row.capabilities().iter().any(|&next| implies(next, wanted)))
}

impl Deref for Module {
    type Target = Globals;

    #[inline]
    fn deref(&self) -> &Globals {
        &self.globals
    }
}

impl DerefMut for Module {
    #[inline]
    fn deref_mut(&mut self) -> &mut Globals {
        &mut self.globals
    }
}

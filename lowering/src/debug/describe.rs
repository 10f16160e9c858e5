//! The global instructions of `NonSemantic.Shader.DebugInfo.100`: sources, types, scopes and variables.

use hir::{Extent, ScalarType, Storage, StructId, TypeKind, VariableId};
use ir::spv::{self, DebugBaseTypeAttributeEncoding as Encoding, DebugCompositeType, DebugInfoFlags, Op, ShaderDebug};
use ir::{Globals, Location, Type, Value};
use rustc_hash::FxHashMap;

use super::notes::DebugInfo;
use crate::handles::Values;

const SET_VERSION: u32 = 100;
/// The version of DWARF that the instruction set follows.
const DWARF_VERSION: u32 = 4;
/// An `OpString` has two words beside its text, which ends with a zero byte.
const LONGEST_STRING: usize = size_of::<u32>() * (ir::limits::INSTRUCTION_WORDS.max - 2) - 1;

pub(super) struct Describer<'a, 'b> {
    pub info: &'a mut DebugInfo<'b>,
    pub tree: &'a hir::Module,
    pub globals: &'a mut Globals,
    pub set: Value,
    pub void: Type,
    unit: Value,
    sources: FxHashMap<Value, Value>,
    types: FxHashMap<hir::Type, Value>,
    scopes: FxHashMap<usize, Value>,
    locals: FxHashMap<(VariableId, usize), Value>,
}

impl<'a, 'b> Describer<'a, 'b> {
    /// `files` pairs each file's name with its text.
    pub fn new(
        info: &'a mut DebugInfo<'b>,
        tree: &'a hir::Module,
        globals: &'a mut Globals,
        files: &[(Value, String)],
    ) -> Self {
        let (set, void) = (globals.import_set(spv::set::SHADER_DEBUG), globals.type_void());
        let (sources, types, scopes, locals) = Default::default();
        let mut this = Describer { info, tree, globals, set, void, unit: Value::NONE, sources, types, scopes, locals };
        for (name, text) in files {
            this.add_source(*name, text);
        }
        let main_file = this.source(files[0].0);
        let [version, dwarf] = [SET_VERSION, DWARF_VERSION].map(|number| this.number(number));
        let (language, _) = crate::shader::source_language(tree);
        let language = this.number(language.0);
        this.unit = this.kept(ShaderDebug::DebugCompilationUnit, &[version, dwarf, main_file, language]);
        this
    }

    pub fn number(&mut self, number: u32) -> Value {
        self.globals.const_u32(number)
    }

    fn name(&mut self, name: hir::Symbol) -> Value {
        self.globals.string(self.tree.names.text(name))
    }

    pub fn global(&mut self, instruction: ShaderDebug, operands: &[Value]) -> Value {
        let values: Values = [self.set].iter().chain(operands).copied().collect();
        self.globals.intern(Op::ExtInst, self.void, &values, &[instruction.0])
    }

    /// A global that is distinct from every other, and written even if nothing refers to it.
    fn kept(&mut self, instruction: ShaderDebug, operands: &[Value]) -> Value {
        let values: Values = [self.set].iter().chain(operands).copied().collect();
        let global = self.globals.add(Op::ExtInst, self.void, &values, &[instruction.0]);
        self.globals.keep(global);
        global
    }

    fn add_source(&mut self, name: Value, text: &str) {
        let (first, mut rest) = text.split_at(text.floor_char_boundary(LONGEST_STRING));
        let mut operands = Values::from_slice(&[name]);
        if !first.is_empty() {
            operands.push(self.globals.string(first));
        }
        let source = self.kept(ShaderDebug::DebugSource, &operands);
        self.sources.insert(name, source);
        while !rest.is_empty() {
            let (part, later) = rest.split_at(rest.floor_char_boundary(LONGEST_STRING));
            let part = self.globals.string(part);
            self.kept(ShaderDebug::DebugSourceContinued, &[part]);
            rest = later;
        }
    }

    /// A file that only `#line` names has no text.
    pub fn source(&mut self, name: Value) -> Value {
        self.sources.get(&name).copied().unwrap_or_else(|| self.global(ShaderDebug::DebugSource, &[name]))
    }

    /// The source, line and column operands.
    fn place(&mut self, location: Location) -> [Value; 3] {
        [self.source(location.file), self.number(location.line), self.number(0)]
    }

    fn place_of(&mut self, span: hir::Span) -> [Value; 3] {
        let location = self.info.location(self.globals, span);
        self.place(location)
    }

    fn ty(&mut self, ty: hir::Type) -> Value {
        if let Some(&known) = self.types.get(&ty) {
            return known;
        }
        let types = &self.tree.types;
        let described = match (types.kind(ty), types.element(ty)) {
            (TypeKind::Void, _) => self.void.value(),
            (TypeKind::Scalar(scalar), _) => self.basic_type(ty, scalar),
            (TypeKind::Reference(_), _) => self.basic_type(ty, ScalarType::U64),
            (TypeKind::Vector(_, count), Some(element)) => {
                let operands = [self.ty(element), self.number(count)];
                self.global(ShaderDebug::DebugTypeVector, &operands)
            }
            (TypeKind::Matrix { columns, .. }, Some(column)) => {
                let operands = [self.ty(column), self.number(columns), self.globals.const_bool(true)];
                self.global(ShaderDebug::DebugTypeMatrix, &operands)
            }
            (TypeKind::Array(element, extent), _) => {
                let operands = [self.ty(element), self.number(Extent::default_value(extent).unwrap_or(0))];
                self.global(ShaderDebug::DebugTypeArray, &operands)
            }
            (TypeKind::Struct(id), _) => self.struct_type(id),
            _ => self.opaque_type(ty),
        };
        self.types.insert(ty, described);
        described
    }

    fn basic_type(&mut self, ty: hir::Type, scalar: ScalarType) -> Value {
        let encoding = match scalar {
            _ if !ty.is_scalar() => Encoding::Address,
            ScalarType::Bool => Encoding::Boolean,
            _ if scalar.is_float() => Encoding::Float,
            _ if scalar.is_signed() => Encoding::Signed,
            _ => Encoding::Unsigned,
        };
        let name = self.globals.string(&self.tree.type_name(ty));
        let bits = if scalar == ScalarType::Bool { u32::BITS } else { scalar.bits() };
        let operands = [name, self.number(bits), self.number(encoding.0), self.number(0)];
        self.global(ShaderDebug::DebugTypeBasic, &operands)
    }

    fn struct_type(&mut self, id: StructId) -> Value {
        let declaration = &self.tree.types.structs[id];
        let zero = self.number(0);
        let public = self.number(DebugInfoFlags::FlagIsPublic.0);
        let describe = |member: &hir::Member| {
            let name = self.name(member.name);
            let ty = self.ty(member.ty);
            let [source, line, column] = self.place_of(member.span);
            self.global(ShaderDebug::DebugTypeMember, &[name, ty, source, line, column, zero, zero, public])
        };
        let members: Values = declaration.members.iter().map(describe).collect();
        let name = self.name(declaration.name);
        self.composite_type([name, name], declaration.span, zero, &members)
    }

    /// An opaque type is a composite of no size, whose linkage name starts with `@`.
    fn opaque_type(&mut self, ty: hir::Type) -> Value {
        let name = self.tree.type_name(ty);
        let names = [self.globals.string(&name), self.globals.string(&format!("@{name}"))];
        let size = self.global(ShaderDebug::DebugInfoNone, &[]);
        self.composite_type(names, hir::Span::NONE, size, &[])
    }

    fn composite_type(
        &mut self,
        [name, linkage]: [Value; 2],
        span: hir::Span,
        size: Value,
        members: &[Value],
    ) -> Value {
        let tag = self.number(DebugCompositeType::Structure.0);
        let public = self.number(DebugInfoFlags::FlagIsPublic.0);
        let [source, line, column] = self.place_of(span);
        let fixed = [name, tag, source, line, column, self.unit, linkage, size, public];
        self.global(ShaderDebug::DebugTypeComposite, &[&fixed[..], members].concat())
    }

    pub fn scope(&mut self, index: usize) -> Value {
        if let Some(&known) = self.scopes.get(&index) {
            return known;
        }
        let scope = self.info.scopes[index];
        let [source, line, column] = self.place(scope.location);
        let described = if let Some(parent) = scope.parent {
            let parent = self.scope(parent);
            self.kept(ShaderDebug::DebugLexicalBlock, &[source, line, column, parent])
        } else {
            let function = &self.tree.functions[scope.function];
            let name = self.name(function.name);
            let public = self.number(DebugInfoFlags::FlagIsPublic.0);
            let mut signature = Values::from_slice(&[public, self.ty(function.result)]);
            signature.extend(self.tree.variables[function.parameters].iter().map(|parameter| self.ty(parameter.ty)));
            let ty = self.global(ShaderDebug::DebugTypeFunction, &signature);
            self.kept(ShaderDebug::DebugFunction, &[name, ty, source, line, column, self.unit, name, public, line])
        };
        self.scopes.insert(index, described);
        described
    }

    pub fn entry_point(&mut self, scope: usize) {
        let compiler = self.globals.string(concat!("shaderc-rs ", env!("CARGO_PKG_VERSION")));
        let operands = [self.scope(scope), self.unit, compiler, self.globals.string("")];
        self.kept(ShaderDebug::DebugEntryPoint, &operands);
    }

    /// The name, type, source, line and column operands.
    fn variable(&mut self, id: VariableId) -> Values {
        let variable = &self.tree.variables[id];
        [self.name(variable.name), self.ty(variable.ty)].into_iter().chain(self.place_of(variable.span)).collect()
    }

    pub fn global_variable(&mut self, id: VariableId, value: Value) {
        let mut operands = self.variable(id);
        operands.extend([self.unit, operands[0], value, self.number(DebugInfoFlags::FlagIsDefinition.0)]);
        self.kept(ShaderDebug::DebugGlobalVariable, &operands);
    }

    pub fn local_variable(&mut self, id: VariableId, scope: usize) -> Value {
        if let Some(&known) = self.locals.get(&(id, scope)) {
            return known;
        }
        let mut operands = self.variable(id);
        operands.extend([self.scope(scope), self.number(DebugInfoFlags::FlagIsLocal.0)]);
        if let Storage::Parameter(_) = self.tree.variables[id].storage {
            let first = self.tree.functions[self.info.scopes[scope].function].parameters.at(0);
            operands.push(self.number((id.index() - first.index() + 1) as u32));
        }
        let described = self.kept(ShaderDebug::DebugLocalVariable, &operands);
        self.locals.insert((id, scope), described);
        described
    }
}

//! The module as text, for `--emit=hir` and tests.
//!
//! It reads like GLSL without semicolons. Every conversion is spelled out, every nested operation has parentheses,
//! and an operation that must not be contracted is marked `precise`.

use std::fmt::{self, Write};

use crate::spelling::{binary_symbol, unary_symbol};
use crate::{
    Block, Direction, Exit, Expr, ExprFlags, ExprId, ExprKind, Flow, FunctionId, Hint, Layout, List, Loop, Module,
    Precision, Qualifiers, Scalar, Stmt, StmtKind, Storage, Struct, Type, VariableId, Visitor,
};

/// Prints the structs, the globals and the functions that have a body.
impl fmt::Display for Module {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut printer = Printer::new(self);
        for (_, declaration) in self.types.structs.iter() {
            printer.declare_struct(declaration);
        }
        for &global in &self.globals {
            printer.declare(global, self.variables[global].initializer);
            printer.push("\n");
        }
        f.write_str(&printer.text)?;
        f.write_str(&self.functions_text())
    }
}

impl Module {
    /// The functions that have a body, without the declarations around them.
    pub fn functions_text(&self) -> String {
        let mut printer = Printer::new(self);
        if !self.prologue.is_empty() {
            printer.push("prologue ");
            printer.block(self.prologue);
            printer.push("\n");
        }
        for function in self.functions.ids() {
            printer.function(function);
        }
        printer.text
    }

    pub fn expr_text(&self, expr: ExprId) -> String {
        let mut printer = Printer::new(self);
        printer.walk_expr(expr);
        printer.text
    }
}

struct Printer<'a> {
    module: &'a Module,
    text: String,
    depth: usize,
    /// The expressions being printed, each with the number of its operands so far.
    open: Vec<(ExprId, usize)>,
}

/// `NoPerspective` and `NO_PERSPECTIVE` both become `no_perspective`.
fn snake_case(name: &str) -> String {
    let mut result = String::new();
    let mut after_lowercase = false;
    for character in name.chars() {
        if after_lowercase && character.is_ascii_uppercase() {
            result.push('_');
        }
        after_lowercase = character.is_ascii_lowercase();
        result.push(character.to_ascii_lowercase());
    }
    result
}

impl<'a> Printer<'a> {
    fn new(module: &'a Module) -> Self {
        Printer { module, text: String::new(), depth: 0, open: Vec::new() }
    }

    fn push(&mut self, text: impl fmt::Display) {
        _ = write!(self.text, "{text}");
    }

    fn new_line(&mut self) {
        self.text.push('\n');
        self.text.extend(std::iter::repeat_n("  ", self.depth));
    }

    fn qualifiers(&mut self, qualifiers: &Qualifiers) {
        for &(key, value) in &qualifiers.layout {
            let named = match key {
                Layout::BuiltIn => Some(format!("{:?}", spv::BuiltIn(value))),
                Layout::Format => Some(format!("{:?}", spv::ImageFormat(value))),
                _ => None,
            };
            self.push(format_args!("{}({}) ", snake_case(&format!("{key:?}")), named.unwrap_or(value.to_string())));
        }
        for (name, _) in qualifiers.flags.iter_names() {
            self.push(snake_case(name) + " ");
        }
        self.push(match qualifiers.precision {
            Precision::None | Precision::High => "",
            Precision::Low => "lowp ",
            Precision::Medium => "mediump ",
        });
    }

    fn declare_struct(&mut self, declaration: &Struct) {
        let module = self.module;
        if let Some(packing) = declaration.block.as_ref().and_then(|block| block.packing) {
            self.push(snake_case(&format!("{packing:?} ")));
        }
        let keyword = if declaration.block.is_some() { "block" } else { "struct" };
        self.push(format_args!("{keyword} {} {{\n", module.names.text(declaration.name)));
        for member in &declaration.members {
            self.push("  ");
            self.qualifiers(&member.qualifiers);
            self.push(format_args!("{} {}\n", module.type_name(member.ty), module.names.text(member.name)));
        }
        self.push("}\n");
    }

    fn declare(&mut self, id: VariableId, value: Option<ExprId>) {
        let module = self.module;
        let variable = &module.variables[id];
        self.qualifiers(&variable.qualifiers);
        match variable.storage {
            Storage::Local | Storage::Parameter(Direction::In) => {}
            Storage::Parameter(direction) => self.push(format!("{direction:?} ").to_lowercase()),
            storage => self.push(snake_case(&format!("{storage:?} "))),
        }
        self.push(format!("{} {}", module.type_name(variable.ty), module.names.text(variable.name)).trim_end());
        self.optional(" = ", value);
    }

    fn optional(&mut self, before: &str, expr: Option<ExprId>) {
        if let Some(expr) = expr {
            self.push(before);
            self.walk_expr(expr);
        }
    }

    fn function(&mut self, id: FunctionId) {
        let module = self.module;
        let function = &module.functions[id];
        let Some(body) = function.body else { return };
        self.push(format_args!("fn {}(", module.names.text(function.name)));
        for (position, parameter) in function.parameters.ids().enumerate() {
            self.push(if position > 0 { ", " } else { "" });
            self.declare(parameter, None);
        }
        self.push(") ");
        if function.result != Type::VOID {
            self.push("-> ");
            self.qualifiers(&function.qualifiers);
            self.push(module.type_name(function.result) + " ");
        }
        self.block(body);
        self.push("\n");
    }

    fn block(&mut self, block: Block) {
        self.push("{");
        self.depth += 1;
        for stmt in self.module.live_stmts(block) {
            self.new_line();
            self.stmt(self.module.stmts[stmt]);
        }
        self.depth -= 1;
        if !self.module.is_vacant(block) {
            self.new_line();
        }
        self.push("}");
    }

    fn header(&mut self, keyword: &str, hint: Hint, condition: ExprId) {
        if hint != Hint::None {
            self.push(snake_case(&format!("[[{hint:?}]] ")));
        }
        self.optional(keyword, Some(condition));
        self.push(" ");
    }

    fn stmt(&mut self, mut stmt: Stmt) {
        while let StmtKind::If { condition, then, otherwise, hint } = stmt.kind {
            self.header("if ", hint, condition);
            self.block(then);
            if self.module.is_vacant(otherwise) {
                return;
            }
            self.push(" else ");
            match self.module.sole_if(otherwise) {
                Some(next) => stmt = self.module.stmts[next],
                None => return self.block(otherwise),
            }
        }
        match stmt.kind {
            StmtKind::Expr(expr) => self.optional("", Some(expr)),
            StmtKind::Declare(variable, value) => self.declare(variable, value),
            StmtKind::Block(block) => self.block(block),
            StmtKind::Loop(repetition) => self.repetition(repetition),
            StmtKind::Switch { selector, body, hint } => {
                self.header("switch ", hint, selector);
                self.block(body);
            }
            StmtKind::Case(bits) => self.push(format_args!("case {bits}:")),
            StmtKind::Default => self.push("default:"),
            StmtKind::Return(value) => {
                self.push("return");
                self.optional(" ", value);
            }
            StmtKind::Exit(Exit::Kill) => self.push("discard"),
            StmtKind::Exit(exit) => self.push(snake_case(&format!("{exit:?}"))),
            keyword => self.push(snake_case(&format!("{keyword:?}"))),
        }
    }

    fn repetition(&mut self, Loop { condition, body, step, test_first, control }: Loop) {
        if let Some(control) = control {
            let control = &self.module.loop_controls[control];
            self.push(format_args!("[[control({:#x}, {:?})]] ", control.mask, control.operands));
        }
        self.push("loop");
        if test_first {
            self.optional(" while ", condition);
        }
        self.optional(" step ", step);
        self.push(" ");
        self.block(body);
        if !test_first {
            self.optional(" while ", condition);
        }
    }

    fn constant(&mut self, ty: Type, scalars: List<Scalar>) {
        let listed: Vec<_> = self.module.scalars[scalars].iter().map(Scalar::to_string).collect();
        if ty.is_scalar() {
            self.push(&listed[0]);
        } else {
            self.push(format_args!("{}({})", self.module.type_name(ty), listed.join(", ")));
        }
    }

    /// Whether an expression that is about to start, or has just ended, stands in parentheses.
    fn is_parenthesized(&self, expr: ExprId) -> bool {
        use ExprKind::*;
        let Some(&(parent, operands)) = self.open.last() else { return false };
        let is_delimited = match self.module.exprs[parent].kind {
            Construct(_) | Call(..) | Intrinsic(..) | Convert(_) => true,
            Index(..) | Assign(..) | Update { .. } => operands == 2,
            _ => false,
        };
        match self.module.exprs[expr].kind {
            Sequence(..) => true,
            Binary(..) | Conditional(..) | Assign(..) | Update { .. } | Unary(..) => !is_delimited,
            _ => false,
        }
    }

    /// What stands before an expression's operand at a position past the first.
    fn separator(&mut self, parent: ExprId, position: usize) {
        let Expr { kind, flags, .. } = self.module.exprs[parent];
        let precise = if flags.contains(ExprFlags::PRECISE) { "precise " } else { "" };
        match kind {
            ExprKind::Binary(operator, ..) => self.push(format_args!(" {precise}{} ", binary_symbol(operator))),
            ExprKind::Conditional(..) => self.push(if position == 1 { " ? " } else { " : " }),
            ExprKind::Index(..) => self.push("["),
            ExprKind::Assign(..) | ExprKind::Update { yields_previous: false, .. } => self.push(" = "),
            ExprKind::Update { .. } => self.push(" then= "),
            _ => self.push(", "),
        }
    }

    fn member(&mut self, base: ExprId, index: u32) {
        let module = self.module;
        let is_anonymous = matches!(module.exprs[base].kind,
            ExprKind::Variable(block) if module.names.bytes(module.variables[block].name).is_empty());
        self.push(if is_anonymous { "" } else { "." });
        self.push(module.names.text(module.types.members(module.exprs[base].ty)[index as usize].name));
    }
}

impl Visitor for Printer<'_> {
    fn module(&self) -> &Module {
        self.module
    }

    fn enter_expr(&mut self, expr: ExprId) -> Flow {
        if let Some((parent, position)) = self.open.pop() {
            self.open.push((parent, position + 1));
            if position > 0 {
                self.separator(parent, position);
            }
        }
        self.push(if self.is_parenthesized(expr) { "(" } else { "" });
        self.open.push((expr, 0));
        let module = self.module;
        let Expr { kind, ty, .. } = module.exprs[expr];
        let function_name = |id: FunctionId| module.names.text(module.functions[id].name);
        match kind {
            ExprKind::Invalid => self.push("<error>"),
            ExprKind::Constant(scalars) => self.constant(ty, scalars),
            ExprKind::Zero => self.push("{}"),
            ExprKind::String(index) => self.push(format_args!("{:?}", module.strings[index as usize])),
            ExprKind::Variable(id) => self.push(module.names.text(module.variables[id].name)),
            ExprKind::Function(id) => self.push(function_name(id)),
            ExprKind::Previous => self.push("previous"),
            ExprKind::Unary(operator, _) => self.push(unary_symbol(operator)),
            ExprKind::Convert(_) | ExprKind::Construct(_) => self.push(module.type_name(ty) + "("),
            ExprKind::Call(id, _) => self.push(format_args!("{}(", function_name(id))),
            ExprKind::Intrinsic(intrinsic, _) => self.push(snake_case(&intrinsic.name()) + "("),
            _ => {}
        }
        Flow::Continue
    }

    fn leave_expr(&mut self, expr: ExprId) -> Flow {
        match self.module.exprs[expr].kind {
            ExprKind::Member(base, index) => self.member(base, index),
            ExprKind::Index(..) => self.push("]"),
            ExprKind::Swizzle(_, swizzle) => {
                self.push(".");
                self.text.extend(swizzle.lanes().iter().map(|&lane| ['x', 'y', 'z', 'w'][lane as usize]));
            }
            ExprKind::Length(_) => self.push(".length()"),
            ExprKind::Convert(_) | ExprKind::Construct(_) | ExprKind::Call(..) | ExprKind::Intrinsic(..) => {
                self.push(")");
            }
            _ => {}
        }
        self.open.pop();
        self.push(if self.is_parenthesized(expr) { ")" } else { "" });
        Flow::Continue
    }
}

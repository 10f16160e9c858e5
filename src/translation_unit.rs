//! Compiling a syntax tree of the `glsl-lang` crate.

use glsl_lang::ast::{Expr, ExprData, FunIdentifierData, Initializer, InitializerData, TranslationUnit};
use glsl_lang::transpiler::glsl::{FormattingState, show_translation_unit};
use glsl_lang::visitor::{HostMut, Visit, VisitorMut};

use crate::{CompilationArtifact, CompileOptions, Compiler, Result, ShaderKind};

impl Compiler {
    /// Compiles a tree that was parsed, built or transformed with `glsl-lang`.
    ///
    /// The tree is printed and compiled as text, so the lines in messages are those of the printed text.
    ///
    /// ```
    /// use glsl_lang::{ast::TranslationUnit, parse::DefaultParse};
    /// use shaderc_rs::{Compiler, ShaderKind};
    ///
    /// let unit = TranslationUnit::parse("#version 450\nvoid main() { gl_Position = vec4(0); }")?;
    /// let module = Compiler::new()?.compile_translation_unit(&unit, ShaderKind::Vertex, "origin.vert", None)?;
    /// assert_eq!(module.as_binary()[0], 0x0723_0203);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn compile_translation_unit(
        &self,
        unit: &TranslationUnit,
        shader_kind: ShaderKind,
        input_file_name: &str,
        additional_options: Option<&CompileOptions<'_>>,
    ) -> Result<CompilationArtifact> {
        let (mut unit, mut text) = (unit.clone(), String::new());
        unit.visit_mut(&mut Parenthesise);
        show_translation_unit(&mut text, &unit, FormattingState::default()).expect("a string takes any text");
        self.compile_into_spirv(&text, shader_kind, input_file_name, "main", additional_options)
    }
}

/// glsl-lang prints `vec2((a, b))` as `vec2(a, b)`. Its tree has no node for parentheses, but a call with no name
/// prints as a pair.
struct Parenthesise;

fn parenthesise(expr: &mut Expr) {
    if let ExprData::Comma(..) = expr.content {
        *expr = ExprData::FunCall(FunIdentifierData::ident("").into(), vec![expr.clone()]).into();
    }
}

impl VisitorMut for Parenthesise {
    fn visit_expr(&mut self, expr: &mut Expr) -> Visit {
        if let ExprData::FunCall(name, arguments) = &mut expr.content
            && name.content != FunIdentifierData::ident("")
        {
            arguments.iter_mut().for_each(parenthesise);
        }
        Visit::Children
    }

    fn visit_initializer(&mut self, initializer: &mut Initializer) -> Visit {
        if let InitializerData::Simple(expr) = &mut initializer.content {
            parenthesise(expr);
        }
        Visit::Children
    }
}

//! What may be read, and what may be written.

use hir::{ExprId, ExprKind, Layout, Qualifier, Span, Stage, Storage, Type, VariableId};

use super::{Checker, Traits};
use crate::diagnostic::Diagnostic;
use crate::layout_names::Setting;

/// The memory that an expression names. Both options are absent for a value that is in none.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Place {
    pub variable: Option<VariableId>,
    /// Behind a buffer reference it is `Buffer`, with no variable.
    pub storage: Option<Storage>,
    /// Of the variable or block, and of each member on the way.
    pub flags: Qualifier,
}

impl Checker<'_> {
    pub fn place(&self, mut expr: ExprId) -> Place {
        let module = &self.module;
        let mut flags = Qualifier::empty();
        loop {
            expr = match module.exprs[expr].kind {
                ExprKind::Member(base, index) => {
                    flags |= module.types.members(self.ty(base))[index as usize].qualifiers.flags;
                    base
                }
                ExprKind::Index(base, _) | ExprKind::Swizzle(base, _) => base,
                ExprKind::Variable(id) => {
                    let variable = &module.variables[id];
                    return Place {
                        variable: Some(id),
                        storage: Some(variable.storage),
                        flags: flags | variable.qualifiers.flags,
                    };
                }
                ExprKind::Dereference(_) => return Place { variable: None, storage: Some(Storage::Buffer), flags },
                _ => return Place { variable: None, storage: None, flags },
            }
        }
    }

    /// Operands and assigned values get this check. Arguments, indices and the left side of `+=` do not in glslang,
    /// and real shaders read `writeonly` buffers there.
    #[inline]
    pub fn check_readable(&mut self, expr: ExprId) {
        if self.body.has_unreadable_places
            && self.place(expr).flags.intersects(Qualifier::WRITE_ONLY | Qualifier::EXPLICIT_INTERPOLATION)
        {
            self.unreadable(expr);
        }
    }

    #[cold]
    fn unreadable(&mut self, expr: ExprId) {
        // On an image or a reference, `writeonly` is about what it points to.
        if !self.traits(self.ty(expr)).intersects(Traits::OPAQUE | Traits::REFERENCE) {
            let write_only = self.place(expr).flags.contains(Qualifier::WRITE_ONLY);
            self.access_error(
                expr,
                "read",
                if write_only { "it is `writeonly`" } else { "it is interpolated explicitly" },
            );
        }
    }

    /// Reports it if the expression cannot be assigned to, and says whether it can.
    pub fn check_writable(&mut self, expr: ExprId) -> bool {
        if self.ty(expr) == Type::ERROR {
            return false;
        }
        let obstacle = self.obstacle_to_writing(expr);
        if let Some(reason) = obstacle {
            self.access_error(expr, "assign to", reason);
        }
        obstacle.is_none()
    }

    fn obstacle_to_writing(&self, expr: ExprId) -> Option<&'static str> {
        let place = self.place(expr);
        let stage = self.module.stage;
        Some(match place.storage {
            None | Some(Storage::Specialized) if self.is_constant(expr) => "it is a constant",
            None | Some(Storage::Specialized) => "it is a value, not a variable",
            Some(Storage::Input) => "it is a shader input",
            Some(Storage::Uniform) => "it is a uniform",
            Some(Storage::PushConstant) => "it is a push constant",
            Some(Storage::ShaderRecord) => "it is in a shader record",
            Some(Storage::HitAttribute) if stage != Stage::Intersection => {
                "only an intersection shader writes hit attributes"
            }
            Some(Storage::TaskPayload) if stage == Stage::Mesh => "only a task shader writes the task payload",
            Some(Storage::ResourceHeap | Storage::SamplerHeap) if !place.flags.contains(Qualifier::HEAP_BUFFER) => {
                "it is in a descriptor heap"
            }
            // glslang lets a shader write through a reference to a `readonly` block.
            Some(Storage::Buffer | Storage::ResourceHeap)
                if place.flags.contains(Qualifier::READ_ONLY) && place.variable.is_some() =>
            {
                "it is `readonly`"
            }
            _ if place.flags.contains(Qualifier::CONST) => "it is `const`",
            _ if self.repeats_a_lane(expr) => "the swizzle names a component twice",
            _ if self.traits(self.ty(expr)).intersects(Traits::OPAQUE) => "it is opaque",
            Some(Storage::Output) => return self.obstacle_to_output(expr, place),
            _ => return None,
        })
    }

    fn repeats_a_lane(&self, mut expr: ExprId) -> bool {
        loop {
            expr = match self.module.exprs[expr].kind {
                ExprKind::Swizzle(_, swizzle) if swizzle.repeats_a_lane() => return true,
                ExprKind::Swizzle(base, _) | ExprKind::Index(base, _) => base,
                _ => return false,
            }
        }
    }

    fn obstacle_to_output(&self, mut expr: ExprId, place: Place) -> Option<&'static str> {
        let early_tests = Setting::Mode(spv::ExecutionMode::EarlyFragmentTests.0);
        if self.is_es() && self.is_builtin(expr, spv::BuiltIn::FragDepth) && self.settings.get(early_tests).is_some() {
            return Some("the depth test has run already, under `early_fragment_tests`");
        }
        if self.module.stage != Stage::TessControl || place.flags.contains(Qualifier::PATCH) {
            return None;
        }
        loop {
            expr = match self.module.exprs[expr].kind {
                ExprKind::Index(base, index) if matches!(self.module.exprs[base].kind, ExprKind::Variable(_)) => {
                    let is_own = self.is_builtin(index, spv::BuiltIn::InvocationId);
                    return (!is_own).then_some("a per-vertex output is written at index `gl_InvocationID`");
                }
                ExprKind::Member(base, _) | ExprKind::Swizzle(base, _) | ExprKind::Index(base, _) => base,
                _ => return None,
            }
        }
    }

    fn is_builtin(&self, expr: ExprId, builtin: spv::BuiltIn) -> bool {
        matches!(self.module.exprs[expr].kind, ExprKind::Variable(variable)
            if self.module.variables[variable].qualifiers.get(Layout::BuiltIn) == Some(builtin.0))
    }

    #[cold]
    pub fn access_error(&mut self, expr: ExprId, action: &str, reason: &str) {
        let variable = self.place(expr).variable.map(|variable| &self.module.variables[variable]);
        let name = variable.map(|variable| self.name(variable.name)).filter(|name| !name.is_empty());
        let subject = name.map_or("this expression".to_owned(), |name| format!("`{name}`"));
        let diagnostic = Diagnostic::error(format!("cannot {action} {subject}: {reason}"))
            .primary(self.span(expr), "")
            .secondary(variable.map_or(Span::NONE, |variable| variable.span), "declared here");
        self.report(diagnostic);
    }
}

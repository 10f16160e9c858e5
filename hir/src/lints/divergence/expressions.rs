//! How each operation passes a difference on, and which operations mind one.

use spv::{Glsl, Op, Scope};

use super::variance::{Variance, is_interpolated, is_vector, lanes_of};
use super::{Analysis, Control, KINDS, Kind};
use crate::lints::root_variable;
use crate::{
    Binary, Dim, ExprFlags, ExprId, ExprKind, Flow, FunctionId, Intrinsic, IntrinsicEffects, Module, Stage, Storage,
    TypeKind, Visitor,
};

impl Visitor for Analysis<'_> {
    fn module(&self) -> &Module {
        self.module
    }

    fn enter_expr(&mut self, expr: ExprId) -> Flow {
        if let Some(guard) = guard_of(self.module, expr) {
            self.guards.push((guard, self.branch));
        }
        self.marks += u32::from(is_mark(self.module, expr));
        Flow::Continue
    }

    fn leave_expr(&mut self, expr: ExprId) -> Flow {
        let module = self.module;
        self.marks -= u32::from(is_mark(module, expr));
        if guard_of(module, expr).is_some()
            && let Some((_, outside)) = self.guards.pop()
        {
            self.branch = outside;
        }
        self.check(expr);
        let value = self.variance(expr).fitted(module.exprs[expr].ty);
        self.values[expr.index()] = value;
        let is_assignment = matches!(module.exprs[expr].kind, ExprKind::Assign(..) | ExprKind::Update { .. });
        for place in module.written_places(expr) {
            self.assign(place, if is_assignment { value } else { Variance::NONE });
        }
        if self.guards.last().is_some_and(|&(guard, _)| guard == expr) {
            self.branch = self.branch.and(self.as_control(expr));
        }
        Flow::Continue
    }
}

impl Analysis<'_> {
    fn variance(&self, expr: ExprId) -> Variance {
        let module = self.module;
        let ty = module.exprs[expr].ty;
        let of = |operand: ExprId| self.values[operand.index()];
        let joined = || {
            let lanewise = |it: ExprId| if module.exprs[it].ty == ty { of(it) } else { of(it).mixed() };
            module.operands_of(expr).fold(Variance::NONE, |all, operand| all | lanewise(operand))
        };
        match module.exprs[expr].kind {
            ExprKind::Variable(variable) => self.variables[variable.index()],
            ExprKind::Swizzle(base, swizzle) => of(base).selected(swizzle.lanes()),
            ExprKind::Index(base, index) => match module.constant(index) {
                Some(&[lane]) if is_vector(module.exprs[base].ty) => of(base).selected(&[lane.bits as u8 % 4]),
                _ => of(base).weakest(module.exprs[base].ty) | of(index),
            },
            ExprKind::Member(base, member) => {
                let flags = module.types.members(module.exprs[base].ty)[member as usize].qualifiers.flags;
                if is_interpolated(flags) { of(base) } else { Variance::NONE }
            }
            ExprKind::Convert(value) | ExprKind::Assign(_, value) | ExprKind::Sequence(_, value) => of(value),
            // Dividing an id is how a shader finds what a whole group shares.
            ExprKind::Binary(Binary::Div | Binary::ShiftRight, _, divisor)
                if module.types.scalar_of(ty).is_some_and(|scalar| scalar.is_integer()) =>
            {
                of(divisor)
            }
            // Two differences may cancel, as in `start + id < end + id`.
            ExprKind::Binary(operator, left, right)
                if compares(operator) && of(left) != Variance::NONE && of(right) != Variance::NONE =>
            {
                let is_integer = module.types.scalar_of(module.exprs[left].ty).is_some_and(|it| it.is_integer());
                if is_integer { Variance::NONE } else { joined() }
            }
            // The greatest or least of a group's values is found by comparing one's own with the others'.
            ExprKind::Intrinsic(intrinsic, _)
                if is_min_or_max(intrinsic)
                    && module.operands_of(expr).any(|it| of(it) == Variance::NONE && module.constant(it).is_none()) =>
            {
                Variance::NONE
            }
            ExprKind::Construct(parts) if ty.numeric().is_some() => self.constructed(expr, &module.operands[parts]),
            ExprKind::Call(callee, arguments) => {
                let result = self.summaries[callee.index()].result;
                let passed = self.passed(result.parameters, &module.operands[arguments]);
                Variance { parameters: 0, ..result } | passed.variance
            }
            ExprKind::Intrinsic(
                Intrinsic::Subgroup(..) | Intrinsic::Instruction { .. } | Intrinsic::Extended(..),
                _,
            )
            | ExprKind::Construct(_)
            | ExprKind::Length(_) => Variance::NONE,
            _ => joined(),
        }
    }

    fn constructed(&self, expr: ExprId, parts: &[ExprId]) -> Variance {
        let (mut whole, mut filled) = (Variance::NONE, 0);
        for &part in parts {
            let (value, ty) = (self.values[part.index()], self.module.exprs[part].ty);
            if !is_vector(self.module.exprs[expr].ty) || parts.len() == 1 {
                whole |= value;
            } else if filled < 4 {
                whole |= Variance { lanes: (value.lanes & lanes_of(ty)) << filled, ..value };
                filled += lanes_of(ty).count_ones();
            }
        }
        whole
    }

    /// What the arguments give to a value that depends on these parameters.
    fn passed(&self, parameters: u32, arguments: &[ExprId]) -> Control {
        let mut passed = Control::NONE;
        for (position, &argument) in arguments.iter().enumerate() {
            if Variance::of_parameter(position).parameters & parameters != 0 {
                let Control { variance, cause } = self.as_control(argument);
                passed = passed.and(Control { variance: variance.weakest(self.module.exprs[argument].ty), cause });
            }
        }
        passed
    }

    fn assign(&mut self, place: ExprId, value: Variance) {
        let module = self.module;
        let Some(variable) = root_variable(module, place) else { return };
        if !matches!(module.variables[variable].storage, Storage::Local | Storage::Parameter(_) | Storage::Private) {
            return;
        }
        let stored = match module.exprs[place].kind {
            ExprKind::Variable(_) => value,
            ExprKind::Swizzle(base, swizzle) if module.exprs[base].kind == ExprKind::Variable(variable) => {
                let earlier = self.variables[variable.index()];
                let moved = swizzle.lanes().iter().enumerate().map(|(from, to)| (value.lanes >> from & 1) << to);
                Variance { lanes: earlier.lanes & !swizzle.mask() | moved.sum::<u8>(), ..earlier | value }
            }
            // The parts of anything else are not told apart.
            _ => Variance::NONE,
        };
        self.store(variable, stored);
    }

    fn check(&mut self, expr: ExprId) {
        let module = self.module;
        let span = module.exprs[expr].span;
        let is_marked = self.marks > 0 || module.exprs[expr].flags.contains(ExprFlags::NON_UNIFORM);
        match module.exprs[expr].kind {
            ExprKind::Intrinsic(intrinsic, arguments) => {
                if let Some(kind) = collective_kind(module, intrinsic, &module.operands[arguments]) {
                    self.require_together(kind, span, span);
                }
            }
            ExprKind::Index(array, index) if !is_marked && is_descriptor_array(module, array) => {
                let control = self.as_control(index);
                self.require_same(Kind::DescriptorIndex, control, control.cause, control.cause);
            }
            ExprKind::Call(callee, arguments) => self.check_call(expr, callee, &module.operands[arguments]),
            _ => {}
        }
    }

    fn check_call(&mut self, call: ExprId, callee: FunctionId, arguments: &[ExprId]) {
        let (span, summary) = (self.module.exprs[call].span, self.summaries[callee.index()].clone());
        for kind in KINDS {
            if let Some(operation) = summary.collective[kind as usize] {
                self.require_together(kind, span, operation);
            }
            if let Some((operation, parameters)) = summary.sensitive[kind as usize] {
                self.require_same(kind, self.passed(parameters, arguments), span, operation);
            }
        }
    }
}

fn compares(operator: Binary) -> bool {
    use Binary::*;
    matches!(operator, Equal | NotEqual | Less | LessEqual | Greater | GreaterEqual)
}

fn is_min_or_max(intrinsic: Intrinsic) -> bool {
    matches!(intrinsic.as_glsl(), Some(Glsl::FMin | Glsl::SMin | Glsl::UMin | Glsl::FMax | Glsl::SMax | Glsl::UMax))
}

/// The operand that decides whether the others are evaluated.
fn guard_of(module: &Module, expr: ExprId) -> Option<ExprId> {
    match module.exprs[expr].kind {
        ExprKind::Conditional(guard, ..) | ExprKind::Binary(Binary::And | Binary::Or, guard, _) => Some(guard),
        _ => None,
    }
}

/// Whether it is `nonuniformEXT(…)`.
fn is_mark(module: &Module, expr: ExprId) -> bool {
    let expr = &module.exprs[expr];
    matches!(expr.kind, ExprKind::Convert(_)) && expr.flags.contains(ExprFlags::NON_UNIFORM)
}

fn is_descriptor_array(module: &Module, array: ExprId) -> bool {
    let (types, ty) = (&module.types, module.exprs[array].ty);
    let is_descriptor = match types.kind(types.innermost(ty)) {
        TypeKind::Struct(id) => types.structs[id].block.as_ref().is_some_and(|block| block.packing.is_some()),
        kind => matches!(kind, TypeKind::Image(_) | TypeKind::Sampler { .. }),
    };
    is_descriptor && module.target.is_vulkan()
}

fn collective_kind(module: &Module, intrinsic: Intrinsic, arguments: &[ExprId]) -> Option<Kind> {
    let takes_derivatives = match intrinsic {
        Intrinsic::Barrier { op: Op::ControlBarrier, scope, .. } => {
            return (u32::from(scope) == Scope::Workgroup.0).then_some(Kind::Barrier);
        }
        Intrinsic::Image(..) if intrinsic.effects().contains(IntrinsicEffects::NEIGHBOURS) => {
            // A rectangle has one level, and a constant coordinate picks the first.
            let image = module.types.kind(module.exprs[arguments[0]].ty);
            !matches!(image, TypeKind::Image(image) if image.dim == Dim::Rect)
                && module.constant(arguments[1]).is_none()
        }
        _ => intrinsic.is_derivative(),
    };
    (takes_derivatives && module.stage == Stage::Fragment).then_some(Kind::Derivative)
}

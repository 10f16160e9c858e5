//! What a name can mean.

use hir::{ExprId, FunctionId, Span, Type, VariableId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Binding {
    Variable(VariableId),
    /// A member of a block that has no instance name.
    Member(VariableId, u32),
    /// A `const` with a known value. The expression's span is the name's.
    Constant(ExprId),
    Type(Type),
    /// The latest overload.
    Functions(FunctionId),
    /// A block's own name, which nothing else at global scope may take.
    BlockName(Span),
    /// Its declaration, or the lack of one, has been reported.
    Invalid,
}

impl Binding {
    pub fn is_value(self) -> bool {
        matches!(self, Binding::Variable(_) | Binding::Member(..) | Binding::Constant(_))
    }
}

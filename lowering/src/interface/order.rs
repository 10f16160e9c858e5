//! The order in which variables get automatic bindings and locations.

/// glslc numbers the variables that have a binding first, then those that have a set, then the rest. Within each
/// group it follows the order of declaration.
pub fn rank(variable: &hir::Variable) -> [bool; 2] {
    [hir::Layout::Binding, hir::Layout::Set].map(|key| variable.qualifiers.get(key).is_none())
}

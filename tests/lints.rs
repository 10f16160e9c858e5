//! The manual's table of lints follows the compiler's.

#[test]
fn each_lint_has_its_line_in_the_manual() {
    let manual = include_str!("../docs/lints.md");
    for lint in hir::lints::LINTS {
        let default = if lint.is_default { "on" } else { "off" };
        let row = format!("| `{}` | {default} | {} |", lint.name, lint.description);
        assert!(manual.contains(&row), "{row}");
    }
}

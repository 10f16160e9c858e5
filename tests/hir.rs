//! The HIR's passes, printer and visitor.
//!
//! In `hir/`, `// run:` names the passes to run once each, or is `required`, `optimize` or `print`. A file with
//! `// spirv: 1.6` is compiled for that version.

use frontend::{Input, NoIncludes, Options, Report, StageChoice};
use hir::{ExprId, Flow, Module, Stage, StmtId, StmtKind, Visitor, passes};

fn check(text: &str, stage: Stage, options: &Options) -> Module {
    let mut report = Report::default();
    let input = Input { name: "test", text: text.as_bytes(), stage: StageChoice::Forced(stage) };
    let module = frontend::compile(input, options, &NoIncludes, &mut report);
    let module = module.unwrap_or_else(|_| panic!("{:?}", report.diagnostics.into_messages(&report.sources)));
    module.verify().unwrap();
    module
}

fn main_of(body: &str) -> Module {
    check(&format!("#version 450\nint a, b, c;\nvoid main() {{ {body} }}"), Stage::Fragment, &Options::default())
}

#[test]
fn passes_give_what_is_expected() {
    file_tests::check_folder("tests/hir", "//", |case| {
        let mut options = Options::default();
        if case.setting("spirv") == Some("1.6") {
            options.target.spirv = (1, 6);
        }
        let stage = if case.name().ends_with(".vert") { Stage::Vertex } else { Stage::Fragment };
        let mut module = check(&case.input, stage, &options);
        for name in case.setting("run").expect("the test says what to run").split_whitespace() {
            match name {
                "print" => return module.to_string(),
                "required" => passes::required(&mut module),
                "optimize" => passes::optimize(&mut module),
                _ => drop(passes::PASSES.iter().find(|pass| pass.name == name).expect(name).run(&mut module)),
            }
            module.verify().unwrap_or_else(|fault| panic!("{} after {name}: {fault}", case.name()));
        }
        module.functions_text()
    });
}

/// Records its hooks, and answers `flow` on entering the expression that prints as `at`.
struct Tracer<'a> {
    module: &'a Module,
    at: &'a str,
    flow: Flow,
    trace: Vec<String>,
}

impl Visitor for Tracer<'_> {
    fn module(&self) -> &Module {
        self.module
    }

    fn leave_stmt(&mut self, _: StmtId) -> Flow {
        self.trace.push(";".into());
        Flow::Continue
    }

    fn enter_expr(&mut self, expr: ExprId) -> Flow {
        if self.module.expr_text(expr) == self.at { self.flow } else { Flow::Continue }
    }

    fn leave_expr(&mut self, expr: ExprId) -> Flow {
        self.trace.push(self.module.expr_text(expr).replace(' ', ""));
        Flow::Continue
    }
}

#[test]
fn a_hook_steers_the_walk() {
    let module = main_of("-a + b; c;");
    let trace = |flow| {
        let mut tracer = Tracer { module: &module, at: "-a", flow, trace: Vec::new() };
        tracer.walk_function(module.entry.unwrap());
        tracer.trace.join(" ")
    };
    assert_eq!(trace(Flow::Continue), "a -a b (-a)+b ; c ;");
    assert_eq!(trace(Flow::SkipChildren), "b (-a)+b ; c ;");
    assert_eq!(trace(Flow::ContinueWithParent), "(-a)+b ; c ;");
    assert_eq!(trace(Flow::Stop), "");
}

#[test]
fn the_verifier_finds_broken_trees() {
    let fault_after = |damage: fn(&mut Module, StmtId, ExprId)| {
        let mut module = main_of("a = b + c;");
        let stmt = module.functions[module.entry.unwrap()].body.unwrap().at(0);
        let StmtKind::Expr(assignment) = module.stmts[stmt].kind else { panic!("main starts with an expression") };
        damage(&mut module, stmt, assignment);
        module.verify().unwrap_err()
    };
    assert!(fault_after(|module, stmt, _| module.stmts[stmt].kind = StmtKind::Break).contains("outside a loop"));
    assert!(fault_after(|module, _, expr| module.exprs[expr].flags = hir::ExprFlags::empty()).contains("effects"));
    let retype = |module: &mut Module, _, expr| {
        let sum = module.operand(expr, 1).unwrap();
        module.exprs[sum].ty = hir::Type::FLOAT;
    };
    assert!(fault_after(retype).contains("a wrong type"));
    let share = |module: &mut Module, _, expr| {
        let target = module.operand(expr, 0).unwrap();
        module.exprs[expr].kind = hir::ExprKind::Assign(target, target);
    };
    assert!(fault_after(share).contains("two parents"));
}

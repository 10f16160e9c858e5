//! Random GLSL programs that know their own results.
//!
//! Each rule of the generator gives a construct's text together with a closure that evaluates it by the specification.
//! Nothing here shares code with the compiler.
//!
//! Expressions and statements are numbered, and any of them can be *muted*: a literal replaces the expression, and the
//! statement is left out. The other numbers and choices stay as they were. A program is generated without regard to
//! undefined behaviour, evaluated, and generated again with the node at fault muted, until it runs cleanly. So code that
//! never runs keeps its divisions by zero, which catches an optimiser that runs it anyway. Muting also reduces findings.

mod blocks;
mod composites;
mod expressions;
mod functions;
mod layout;
mod loops;
mod machine;
mod operations;
mod places;
mod statements;
mod types;

use std::collections::BTreeSet;
use std::rc::Rc;

use fastrand::Rng;

use self::blocks::Slot;
use self::functions::Function;
use self::machine::{Expr, Machine, Node, Stop};
use self::places::Variable;
use self::types::{Kind, ONE, Struct, Type};
use crate::job::{CLEAR_COLOR, Job, Launch, Outcome};
use crate::shader::{Shader, Target};

const HEADER: &str = "#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_scalar_block_layout : require
#extension GL_EXT_control_flow_attributes : require
";

/// The features that a program goes without: `precise`, and the types `8-bit`, `16-bit`, `64-bit`, `half` and `double`.
pub type Omitted = &'static [&'static str];

/// A valid shader whose one invocation has no undefined behaviour.
pub struct Program {
    pub shader: Shader,
    pub job: Job,
    /// Whether the result depends on the order of arguments or of an assignment's sides, which glslc gets wrong.
    pub depends_on_order: bool,
    seed: u64,
    omitted: Omitted,
    muted: BTreeSet<Node>,
    node_count: Node,
    /// Each scalar in the buffers with its final value, where that is defined.
    expected: Vec<(Slot, i128)>,
    pixel: Option<[f32; 4]>,
}

struct Generator<'a> {
    rng: Rng,
    omitted: Omitted,
    muted: &'a BTreeSet<Node>,
    node_count: Node,
    /// The scalar types in use. Each program has only some, so that their operations meet more often.
    kinds: Vec<Kind>,
    structs: Vec<Rc<Struct>>,
    functions: Vec<Rc<Function>>,
    variables: Vec<Variable>,
    /// Expressions that are still in scope, to be repeated.
    recent: Vec<Expr>,
    /// The only operands besides literals, while an [identity](Generator::identity) is made.
    unknowns: Vec<Expr>,
    /// The variable that places are in whenever they can be.
    focus: Option<Rc<str>>,
    name_count: usize,
    is_fragment: bool,
    /// Whether only constant expressions may be made.
    constants_only: bool,
    result: Option<Type>,
    can_break: bool,
    can_continue: bool,
}

impl Generator<'_> {
    fn one_in(&mut self, count: u32) -> bool {
        self.rng.u32(..count) == 0
    }

    fn between(&mut self, low: usize, high: usize) -> usize {
        self.rng.u32(low as u32..=high as u32) as usize
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> Option<T> {
        Some(choices[self.between(0, choices.len().checked_sub(1)?)].clone())
    }

    fn one_of<T: Clone, const N: usize>(&mut self, choices: [T; N]) -> T {
        choices[self.between(0, N - 1)].clone()
    }

    fn name(&mut self, prefix: &str) -> String {
        self.name_count += 1;
        format!("{prefix}{}", self.name_count)
    }

    fn node(&mut self) -> Node {
        self.node_count += 1;
        self.node_count
    }
}

impl Program {
    pub fn new(seed: u64) -> Program {
        Program::without(seed, &[])
    }

    pub fn without(seed: u64, omitted: Omitted) -> Program {
        Program::settle(seed, omitted, BTreeSet::new())
    }

    /// The program with `muted` muted, and whatever else would then be undefined.
    fn settle(seed: u64, omitted: Omitted, mut muted: BTreeSet<Node>) -> Program {
        loop {
            match Program::attempt(seed, omitted, &muted) {
                Ok(program) => return program,
                Err(node) => assert!(muted.insert(node), "a muted node ran"),
            }
        }
    }

    fn attempt(seed: u64, omitted: Omitted, muted: &BTreeSet<Node>) -> Result<Program, Node> {
        let mut generator = Generator::new(seed, omitted, muted);
        let mut machine = Machine::default();
        let interface = generator.interface(&mut machine);
        let code = generator.code();
        let is_discarded = match (code.run)(&mut machine) {
            Ok(_) => false,
            Err(Stop::Discard) => true,
            Err(Stop::Undefined(node)) => return Err(node.expect("a node to blame")),
        };
        let color = |start: usize| {
            let lanes = (start..start + 4).map(|cell| Some(machine.peek(cell)? as f32 / ONE as f32));
            if is_discarded { Some(CLEAR_COLOR) } else { lanes.collect::<Option<Vec<_>>>()?.try_into().ok() }
        };
        let (launch, stage) =
            if generator.is_fragment { (Launch::Pixels(1), "frag") } else { (Launch::Workgroups(1), "comp") };
        Ok(Program {
            shader: Shader {
                name: format!("seed{seed}.{stage}"),
                text: [HEADER, &interface.text, &code.text].concat(),
                target: generator.one_of(Target::ALL),
            },
            job: Job { launch, buffers: interface.buffers, specializations: interface.specializations },
            depends_on_order: machine.depends_on_order,
            seed,
            omitted,
            muted: muted.clone(),
            node_count: generator.node_count,
            expected: interface.slots.into_iter().filter_map(|slot| Some((slot, machine.peek(slot.cell)?))).collect(),
            pixel: interface.color.and_then(color),
        })
    }

    /// Holds what a run left against the program's own results.
    pub fn check(&self, outcome: &Outcome) -> Result<(), String> {
        self.expected.iter().try_for_each(|(slot, value)| slot.check(&outcome.buffers, *value))?;
        match self.pixel {
            Some(pixel) if outcome.pixels != [pixel] => {
                Err(format!("the pixel is {:?}, not {pixel:?}", outcome.pixels))
            }
            _ => Ok(()),
        }
    }

    /// Mutes all that can be muted while the program stays interesting.
    pub fn reduce(mut self, mut is_interesting: impl FnMut(&Program) -> bool) -> Program {
        loop {
            let length = self.shader.text.len();
            for node in 1..=self.node_count {
                let smaller = Program::settle(self.seed, self.omitted, &self.muted | &BTreeSet::from([node]));
                if smaller.shader.text.len() < self.shader.text.len() && is_interesting(&smaller) {
                    self = smaller;
                }
            }
            if self.shader.text.len() == length {
                return self;
            }
        }
    }
}

impl<'a> Generator<'a> {
    fn new(seed: u64, omitted: Omitted, muted: &'a BTreeSet<Node>) -> Self {
        let mut rng = Rng::with_seed(seed);
        let rarity = [3, 8, 100][rng.u8(..3) as usize];
        let kinds = Kind::ALL.into_iter().filter(|kind| kind.is_basic() || rng.u8(..rarity) == 0);
        let kinds = kinds.filter(|kind| !omitted.contains(&kind.family())).collect();
        Generator {
            is_fragment: rng.u8(..4) == 0,
            rng,
            omitted,
            muted,
            node_count: 0,
            kinds,
            structs: Vec::new(),
            functions: Vec::new(),
            variables: Vec::new(),
            recent: Vec::new(),
            unknowns: Vec::new(),
            focus: None,
            name_count: 0,
            constants_only: false,
            result: None,
            can_break: false,
            can_continue: false,
        }
    }
}

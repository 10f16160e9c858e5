//! Runs one invocation of a module, for the instructions that generated programs need.
//!
//! It is hundreds of times faster than building a pipeline and needs no driver. Unlike a driver, it reports undefined
//! behaviour: a division by zero, an index out of range or a loop that does not end.
//!
//! A value is its scalars, flattened. A pointer is flattened too: for each scalar that it points to, that scalar's type
//! with its address as the bits. So an access chain is the same operation as an extraction.

mod instructions;
mod memory;

use std::rc::Rc;

use const_eval::Scalar;
use ir::spv::Op;
use ir::{Edge, Function, Module, Terminator, Value};

use crate::job::{CLEAR_COLOR, Job, Launch, Outcome};

const MAX_BLOCKS: u32 = 1_000_000;

type Data = Rc<[Scalar]>;

enum Stop {
    Discard,
    Fault(String),
}

type Step<T> = Result<T, Stop>;

fn fault<T>(text: impl Into<String>) -> Step<T> {
    Err(Stop::Fault(text.into()))
}

struct Interpreter<'a> {
    module: &'a Module,
    job: &'a Job,
    globals: Vec<Option<Data>>,
    /// The job's buffers, one after another, and then the variables.
    memory: Vec<u8>,
    color: Option<Data>,
    blocks_run: u32,
}

struct Frame<'a> {
    function: &'a Function,
    locals: Vec<Option<Data>>,
}

/// Runs the module's entry point once.
pub fn run(words: &[u32], job: &Job) -> Result<Outcome, String> {
    let module = ir::read(words).map_err(|error| error.to_string())?;
    ir::verify(&module).map_err(|violation| violation.message)?;
    let memory = bytemuck::cast_slice(&job.buffers.concat()).to_vec();
    let globals = vec![None; module.globals.len()];
    let mut interpreter = Interpreter { module: &module, job, globals, memory, color: None, blocks_run: 0 };
    let color = match interpreter.call(module.function(module.entry_points[0].function), Vec::new()) {
        Ok(_) => interpreter.color.as_ref().map(|pointer| interpreter.load(pointer)),
        Err(Stop::Discard) => None,
        Err(Stop::Fault(text)) => return Err(text),
    };
    let pixel = color.map_or(CLEAR_COLOR, |color| std::array::from_fn(|lane| color[lane].as_f64() as f32));
    let pixels = if matches!(job.launch, Launch::Pixels(_)) { vec![pixel] } else { Vec::new() };
    let mut words = interpreter.memory.chunks_exact(4).map(bytemuck::pod_read_unaligned::<u32>);
    let buffers = job.buffers.each_ref().map(|buffer| words.by_ref().take(buffer.len()).collect());
    Ok(Outcome { buffers, pixels })
}

impl<'a> Interpreter<'a> {
    fn call(&mut self, function: &'a Function, arguments: Vec<Data>) -> Step<Data> {
        let mut frame = Frame { function, locals: vec![None; function.len()] };
        frame.bind(function.params(), arguments);
        let mut block = function.entry();
        self.execute_all(&mut frame, function.variables())?;
        while self.blocks_run < MAX_BLOCKS {
            self.blocks_run += 1;
            self.execute_all(&mut frame, function.insts(block))?;
            let edge: Edge = match function.block(block).exit {
                Terminator::Jump(edge) => edge,
                Terminator::Branch(condition, edges) => edges[usize::from(!self.get(&frame, condition)?[0].as_bool())],
                Terminator::Switch(selector, cases) => {
                    let selector = self.get(&frame, selector)?[0].bits;
                    let case = function.case_values(cases).iter().position(|&value| value == selector);
                    function.case_edges(cases)[case.map_or(0, |case| case + 1)]
                }
                Terminator::Return(value) => return value.map_or(Ok(Data::default()), |value| self.get(&frame, value)),
                Terminator::Exit(_) => return Err(Stop::Discard),
                Terminator::Unreachable => return fault("OpUnreachable is reached"),
            };
            let arguments = self.get_all(&frame, &function.lists[edge.args])?;
            block = edge.to;
            frame.bind(function.block_params(block), arguments);
        }
        fault("the module does not end")
    }

    fn execute_all(&mut self, frame: &mut Frame<'a>, insts: &[Value]) -> Step<()> {
        for &inst in insts {
            frame.locals[inst.index()] = Some(self.execute(frame, inst)?);
        }
        Ok(())
    }

    fn get(&mut self, frame: &Frame<'a>, value: Value) -> Step<Data> {
        if value.is_local() {
            return frame.locals[value.index()].clone().map_or_else(|| fault("a value is used before it is set"), Ok);
        }
        if let Some(data) = &self.globals[value.index()] {
            return Ok(data.clone());
        }
        let data = self.execute(frame, value)?;
        self.globals[value.index()] = Some(data.clone());
        Ok(data)
    }

    fn get_all(&mut self, frame: &Frame<'a>, values: &[Value]) -> Step<Vec<Data>> {
        values.iter().map(|&value| self.get(frame, value)).collect()
    }

    /// Runs an instruction, or evaluates a global.
    fn execute(&mut self, frame: &Frame<'a>, value: Value) -> Step<Data> {
        let globals = &self.module.globals;
        let arena = frame.function.arena_of(globals, value);
        let (inst, values, literals) = (arena[value], arena.values(value), arena.literals(value));
        let types: Vec<_> = values.iter().map(|&operand| frame.function.type_of(globals, operand)).collect();
        match inst.op {
            Op::FunctionCall => {
                let callee = globals.as_function(values[0]).expect("a verified call");
                let arguments = self.get_all(frame, &values[1..])?;
                self.call(self.module.function(callee), arguments)
            }
            Op::Variable => {
                let initializer = self.get_all(frame, values)?.pop();
                self.variable(value, inst.ty, literals[0], initializer)
            }
            Op::ExtInst => {
                let operands = self.get_all(frame, &values[1..])?;
                self.extended(literals[0], inst.ty, &operands)
            }
            Op::SpecConstantOp => {
                let operands = self.get_all(frame, values)?;
                let op = Op(literals[0] as u16);
                self.operate(op, inst.ty, &operands, &types, &literals[1..]).or_else(|_| self.garbage(inst.ty))
            }
            _ if value.is_global() && values.is_empty() => self.constant(value),
            op => {
                let operands = self.get_all(frame, values)?;
                self.operate(op, inst.ty, &operands, &types, literals)
            }
        }
    }
}

impl Frame<'_> {
    fn bind(&mut self, params: &[Value], arguments: Vec<Data>) {
        for (param, argument) in params.iter().zip(arguments) {
            self.locals[param.index()] = Some(argument);
        }
    }
}

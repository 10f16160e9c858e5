//! Turns the constants that WGSL and MSL cannot declare into instructions, at the start of each function that uses them.
//!
//! They are the operations on specialization constants, infinities and NaNs, and the composites that hold any of these
//! or a specialization constant. A variable that starts as one is assigned instead.

use ir::spv::{Op, StorageClass};
use ir::{Function, Globals, Scalar, Type, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::Result;
use crate::job::Job;

pub(crate) fn compute(job: &mut Job<'_>) -> Result {
    let computed = find_computed(&job.module);
    if computed.is_empty() {
        return Ok(());
    }
    let entry = job.module.entry_points.first().map(|entry| entry.function.index());
    let globals = &mut job.module.globals;
    for (index, function) in job.module.functions.iter_mut().enumerate().filter(|(_, it)| !it.order.is_empty()) {
        let mut variables = function.variables().to_vec();
        if Some(index) == entry {
            let is_private = |ty| globals.storage_class(ty) == Some(StorageClass::Private);
            variables.extend(globals.all().filter(|&it| globals[it].op == Op::Variable && is_private(globals[it].ty)));
        }
        let mut prologue =
            Prologue { globals, function, computed: &computed, made: FxHashMap::default(), insts: Vec::new() };
        variables.into_iter().for_each(|variable| prologue.assign(variable));
        prologue.finish();
    }
    Ok(())
}

/// For a scalar constant, or a specialization constant's default.
pub(crate) fn is_infinite_or_nan(globals: &Globals, constant: Value) -> bool {
    non_finite(globals, constant).is_some()
}

fn non_finite(globals: &Globals, constant: Value) -> Option<f32> {
    const HALF_INFINITY: u64 = 0x7c00;
    const HALF_SIGN: u64 = 0x8000;
    if !matches!(globals[constant].op, Op::Constant | Op::SpecConstant) {
        return None;
    }
    let bits = globals.default_bits(constant)?;
    match globals.as_scalar(globals[constant].ty)? {
        Scalar::F16 if bits & !HALF_SIGN > HALF_INFINITY => Some(f32::NAN),
        Scalar::F16 if bits == HALF_INFINITY => Some(f32::INFINITY),
        Scalar::F16 if bits == HALF_INFINITY | HALF_SIGN => Some(f32::NEG_INFINITY),
        Scalar::F32 => Some(f32::from_bits(bits as u32)).filter(|value| !value.is_finite()),
        Scalar::F64 => Some(f64::from_bits(bits)).filter(|value| !value.is_finite()).map(|value| value as f32),
        _ => None,
    }
}

fn find_computed(globals: &Globals) -> FxHashSet<Value> {
    let is_source = |&global: &Value| match globals[global].op {
        Op::SpecConstantOp | Op::SpecConstantComposite => true,
        op => op == Op::Constant && is_infinite_or_nan(globals, global),
    };
    let mut pending: Vec<Value> = globals.all().filter(is_source).collect();
    let mut holders: FxHashMap<Value, Vec<Value>> = FxHashMap::default();
    if !pending.is_empty() {
        for composite in globals.all().filter(|&global| globals[global].op == Op::ConstantComposite) {
            globals.values(composite).iter().for_each(|&part| holders.entry(part).or_default().push(composite));
        }
    }
    let mut computed = FxHashSet::default();
    while let Some(constant) = pending.pop() {
        computed.insert(constant);
        pending.extend(holders.remove(&constant).unwrap_or_default());
    }
    computed
}

struct Prologue<'a> {
    globals: &'a mut Globals,
    function: &'a mut Function,
    computed: &'a FxHashSet<Value>,
    made: FxHashMap<Value, Value>,
    insts: Vec<Value>,
}

impl Prologue<'_> {
    fn emit(&mut self, op: Op, ty: Type, values: &[Value], literals: &[u32]) -> Value {
        let inst = self.function.add(op, ty, values, literals);
        self.insts.push(inst);
        inst
    }

    /// Replaces the initializer of `variable` with a store, if it is computed.
    fn assign(&mut self, variable: Value) {
        let arena: &mut ir::Arena = if variable.is_global() { self.globals } else { self.function };
        if let &[initializer] = arena.values(variable)
            && self.computed.contains(&initializer)
        {
            let class = arena.literals(variable)[0];
            arena.rewrite(variable, Op::Variable, &[], &[class]);
            let value = self.make(initializer);
            self.emit(Op::Store, Type::NONE, &[variable, value], &[]);
        }
    }

    fn finish(mut self) {
        let mut used = Vec::new();
        self.function.visit_operands(|operand| used.extend(self.computed.get(operand)));
        for constant in used {
            self.make(constant);
        }
        self.function.visit_operands(|operand| *operand = *self.made.get(operand).unwrap_or(operand));
        let entry = self.function.entry();
        self.insts.extend_from_slice(self.function.insts(entry));
        self.function.block_mut(entry).insts = self.function.lists.add(&self.insts);
    }

    /// Emits `constant` after its operands.
    fn make(&mut self, constant: Value) -> Value {
        let mut pending = vec![constant];
        while let Some(&next) = pending.last() {
            let waiting = pending.len();
            if !self.made.contains_key(&next) {
                let is_missing = |part: &&Value| self.computed.contains(part) && !self.made.contains_key(part);
                pending.extend(self.globals.values(next).iter().filter(is_missing));
                if pending.len() > waiting {
                    continue;
                }
                let inst = self.instruction(next);
                self.made.insert(next, inst);
            }
            pending.pop();
        }
        self.made[&constant]
    }

    fn instruction(&mut self, constant: Value) -> Value {
        let ty = self.globals[constant].ty;
        if let Some(value) = non_finite(self.globals, constant) {
            let (float, bits) = (self.globals.type_scalar(Scalar::F32), self.globals.const_u32(value.to_bits()));
            let single = self.emit(Op::Bitcast, float, &[bits], &[]);
            return if ty == float { single } else { self.emit(Op::FConvert, ty, &[single], &[]) };
        }
        let operands: Vec<Value> =
            self.globals.values(constant).iter().map(|it| *self.made.get(it).unwrap_or(it)).collect();
        let inst = match &self.globals.literals(constant).to_vec()[..] {
            [op, literals @ ..] => self.emit(Op(*op as u16), ty, &operands, literals),
            [] => self.emit(Op::CompositeConstruct, ty, &operands, &[]),
        };
        if let Some(name) = self.globals.name(constant).filter(|name| !name.starts_with("gl_")) {
            self.function.set_name(inst, &name);
        }
        inst
    }
}

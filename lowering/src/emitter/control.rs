//! The constructs of structured control flow: selections and loops.

use hir::ScalarType;
use ir::spv::Op;
use ir::spv::limits::CONTROL_FLOW_DEPTH;
use ir::{BlockId, Merge, Terminator, Type, Value};

use crate::emitter::Emitter;

impl Emitter<'_> {
    #[inline]
    pub fn is_reachable(&self) -> bool {
        self.body.open_block().is_some()
    }

    /// Says whether a loop's step or trailing test is being emitted.
    pub fn set_continuing(&mut self, is_continuing: bool) {
        self.is_continuing = is_continuing;
    }

    /// Ends the invocation from within an expression.
    pub fn exit(&mut self, op: Op, operands: &[Value]) {
        if self.is_continuing {
            self.fail(Type::NONE, "SPIR-V cannot end the shader between a loop's rounds: move this into the body");
        }
        self.body.exit(op, operands);
    }

    /// Makes the open block the header of a construct.
    pub fn open_construct(&mut self, merge: Merge) {
        self.body.set_merge(merge);
        self.depth += 1;
        if self.depth == CONTROL_FLOW_DEPTH.max + 1 {
            self.fail(Type::NONE, format!("{CONTROL_FLOW_DEPTH}, and each `else if` is a level"));
        }
    }

    pub fn close_construct(&mut self, merge: BlockId, is_reached: bool) {
        self.depth -= 1;
        self.body.begin(merge);
        if !is_reached {
            self.body.terminate(Terminator::Unreachable);
        }
    }

    /// Emits a loop whose body gets each index below `length`.
    pub fn counted_loop(&mut self, length: Value, body: impl FnOnce(&mut Self, Value)) {
        let ty = self.type_of(length);
        let boolean = self.scalar_type(ScalarType::Bool);
        let [zero, one] = [0, 1].map(|bits| self.module.const_scalar(ty, bits));
        let [header, body_block, cont, merge] = [(); 4].map(|()| self.body.add_block());
        let index = self.body.add_block_param(header, ty);
        let entry = self.body.edge(header, &[zero]);
        self.body.jump(entry);
        self.body.begin(header);
        let goes_on = self.body.emit(Op::ULessThan, boolean, &[index, length]);
        self.open_construct(Merge::looping(merge, cont));
        self.body.branch(goes_on, body_block, merge);
        self.body.begin(body_block);
        body(self, index);
        self.body.jump(cont);
        self.body.begin(cont);
        let next = self.body.emit(Op::IAdd, ty, &[index, one]);
        let back_edge = self.body.edge(header, &[next]);
        self.body.jump(back_edge);
        self.close_construct(merge, true);
    }
}

//! Barriers. In both languages every barrier waits, and none orders memory for other workgroups.

use ir::Value;
use ir::spv::{MemorySemantics as Semantics, Scope};
use naga::{Barrier, ShaderStage, Span, Statement};

use super::Body;
use crate::{Error, Result};

#[derive(Default)]
pub(super) struct Barriers {
    /// Whether the shader may write any buffer, and whether it reads and writes any image.
    has_buffer: bool,
    has_image: bool,
    has_coherent_buffer: bool,
    pub any_waits: bool,
}

impl Barriers {
    pub fn note_buffer(&mut self, is_written: bool, is_coherent: bool) {
        self.has_buffer |= is_written;
        self.has_coherent_buffer |= is_coherent;
    }

    pub fn note_image(&mut self) {
        self.has_image = true;
    }
}

impl Body<'_, '_> {
    /// The operands of `ControlBarrier` are those of `MemoryBarrier`, after the scope that waits.
    pub fn barrier(&mut self, operands: &[Value]) -> Result {
        let words: Option<Vec<u32>> =
            operands.iter().map(|&operand| Some(self.ir.scalar_bits(operand)? as u32)).collect();
        let (waiting, scope, semantics) = match words.as_deref() {
            Some(&[waiting, scope, semantics]) => (Some(Scope(waiting)), Scope(scope), Semantics(semantics)),
            Some(&[scope, semantics]) => (None, Scope(scope), Semantics(semantics)),
            _ => return Err(Error::unsupported("a barrier whose scope is not a constant")),
        };
        let barriers = &self.unit.barriers;
        let orders_buffers = semantics.contains(Semantics::UniformMemory);
        if orders_buffers && barriers.has_coherent_buffer && scope != Scope::Workgroup {
            return self.unit.lacks(
                "barrier that orders a coherent buffer for any scope but the workgroup, as groupMemoryBarrier() does",
            );
        }
        if waiting.unwrap_or(scope) == Scope::Subgroup {
            if !self.unit.is_msl() {
                return self.unit.lacks("barrier for one subgroup");
            }
            self.push(Statement::ControlBarrier(Barrier::SUB_GROUP));
            return Ok(());
        }
        let mut flags = Barrier::empty();
        flags.set(Barrier::STORAGE, orders_buffers && barriers.has_buffer);
        flags.set(Barrier::TEXTURE, semantics.contains(Semantics::ImageMemory) && barriers.has_image);
        flags.set(Barrier::WORK_GROUP, semantics.contains(Semantics::WorkgroupMemory));
        if self.unit.stage != ShaderStage::Compute {
            // There is no shared memory, and an invocation sees other invocations' writes only through atomics.
            let is_needed =
                waiting.is_some() || (flags.contains(Barrier::STORAGE) && !self.unit.usage.atomic_variables.is_empty());
            return if is_needed { self.unit.lacks("barrier outside a compute shader") } else { Ok(()) };
        }
        if flags.is_empty() && waiting.is_some() {
            flags = Barrier::WORK_GROUP;
        }
        if !flags.is_empty() {
            self.push_barrier(flags, waiting.is_some());
        }
        Ok(())
    }

    /// Barriers in a row become one.
    fn push_barrier(&mut self, mut flags: Barrier, mut waits: bool) {
        if let Some(last @ (&Statement::ControlBarrier(earlier) | &Statement::MemoryBarrier(earlier))) =
            self.block.last()
            && earlier != Barrier::SUB_GROUP
        {
            flags |= earlier;
            waits |= matches!(last, Statement::ControlBarrier(_));
            self.block.cull(self.block.len() - 1..);
        }
        self.unit.barriers.any_waits = true;
        self.unit.lines.push(self.line);
        let line = self.unit.lines.len() as u32;
        let barrier = if waits { Statement::ControlBarrier(flags) } else { Statement::MemoryBarrier(flags) };
        self.block.push(barrier, Span::new(line - 1, line));
    }
}

//! Turns the push constants into a uniform buffer with the same members at the same offsets.
//!
//! `layout(push_constant) uniform P { … }` becomes `layout(set = 0, binding = 999) uniform P { … }`.

use ir::interface::{Origin, Role};
use ir::spv::{Op, StorageClass};

use super::slots;
use crate::Result;
use crate::editor::replace_types;
use crate::job::Job;

pub(crate) fn to_uniform_buffer(job: &mut Job<'_>) -> Result {
    let blocks: Vec<_> = job.module.all().filter(|&it| Role::of(&job.module, it) == Role::PushConstants).collect();
    if blocks.is_empty() {
        return Ok(());
    }
    replace_types(&mut job.module, |globals, ty| {
        let is_push_constant =
            globals[ty].op == Op::TypePointer && globals.literals(ty) == [StorageClass::PushConstant.0];
        is_push_constant.then(|| globals.type_pointer(StorageClass::Uniform, globals.values(ty)[0].as_type()))
    });
    for block in blocks {
        job.module.literals_mut(block)[0] = StorageClass::Uniform.0;
        slots::add_buffer(job, block, Origin::PushConstants);
    }
    Ok(())
}

//! Lets go of the resources that the code does not use, if the options ask for that.
//!
//! `uniform sampler2D unused; uniform sampler2D albedo;` becomes `uniform sampler2D albedo;`, which keeps its slot.

use ir::Flags;
use ir::interface::Role;

use crate::Result;
use crate::job::Job;

pub(crate) fn drop_if_asked(job: &mut Job<'_>) -> Result {
    if job.options.drops_unused_resources {
        for global in job.module.all() {
            if matches!(Role::of(&job.module, global), Role::Resource | Role::PushConstants) {
                job.module[global].flags.remove(Flags::KEEP);
            }
        }
    }
    Ok(())
}

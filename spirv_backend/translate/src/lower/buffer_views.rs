//! Makes every view of a storage buffer writable if one is.
//!
//! `readonly buffer Words { … }; buffer Floats { … };` at one binding become `buffer Words { … }; buffer Floats { … };`.
//! Direct3D cannot bind one resource for reading only and for writing at once.

use ir::interface::{Interface, Measures, Qualifiers};
use ir::spv::Decoration;
use rustc_hash::FxHashSet;

use crate::Result;
use crate::job::Job;

pub(crate) fn share_access(job: &mut Job<'_>) -> Result {
    let module = &mut job.module;
    let mut places = FxHashSet::default();
    let place = |variable| {
        Some((
            module.decoration_word(variable, Decoration::Binding)?,
            module.decoration_word(variable, Decoration::DescriptorSet),
        ))
    };
    if module
        .all()
        .filter(|&global| module[global].op.is_variable())
        .filter_map(place)
        .all(|place| places.insert(place))
    {
        return Ok(());
    }
    let mut buffers = Interface::new(module, &mut Measures::new(module, module)).descriptors;
    buffers.retain(|descriptor| descriptor.descriptor_type == ir::interface::DescriptorType::StorageBuffer);
    for views in buffers.chunk_by(|a, b| (a.set, a.binding) == (b.set, b.binding)) {
        if views.iter().any(|view| !view.qualifiers.contains(Qualifiers::READ_ONLY)) {
            for target in views.iter().flat_map(|view| [view.variable, view.element.value()]) {
                module.retain_annotations(target, |annotation| annotation.decoration != Some(Decoration::NonWritable));
            }
        }
    }
    Ok(())
}

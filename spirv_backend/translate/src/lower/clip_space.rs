//! Moves `gl_Position` to another API's clip space as it leaves the shader, if the options ask for that.
//!
//! `return;` becomes `gl_Position.y = -gl_Position.y; gl_Position.z = gl_Position.z * 2.0 - gl_Position.w; return;`.

use ir::interface::{Interface, Measures};
use ir::spv::{BuiltIn, ExecutionModel, Op};
use ir::{Scalar, Value};

use crate::editor::{Editor, before_outputs_leave};
use crate::job::Job;
use crate::{DepthRange, Error, Result};

const Y: u32 = 1;
const Z: u32 = 2;
const W: u32 = 3;

pub(crate) fn convert(job: &mut Job<'_>) -> Result {
    let (module, options) = (&mut job.module, job.options);
    let may_feed_rasterizer = matches!(
        module.entry_points[0].model,
        ExecutionModel::Vertex | ExecutionModel::TessellationEvaluation | ExecutionModel::Geometry
    );
    let is_converted = module.source_facts.opengl.is_some();
    if is_converted || !may_feed_rasterizer || (!options.flips_y && options.depth_range.is_none()) {
        return Ok(());
    }
    let interface = Interface::new(module, &mut Measures::new(module, module));
    let mut outputs = interface.stages[0].outputs.iter();
    let Some(position) = outputs.find(|it| it.used && it.built_in == Some(BuiltIn::Position)) else { return Ok(()) };
    if position.ty != module.type_numeric(Scalar::F32, 4) {
        return Err(Error::new("`gl_Position` is not a vec4").at_global(module, position.variable));
    }
    let float = module.type_scalar(Scalar::F32);
    let component = |editor: &mut Editor<'_>, index: u32| {
        let path = position.member.map(|(_, member)| member).into_iter().chain([index]);
        let path: Vec<Value> = path.map(|index| editor.globals.const_u32(index)).collect();
        editor.access(position.variable, &path, float)
    };
    before_outputs_leave(module, |editor| {
        if options.flips_y {
            let y = component(editor, Y);
            let old = editor.load(y);
            let new = editor.emit(Op::FNegate, float, &[old]);
            editor.store(y, new);
        }
        if let Some(range) = options.depth_range {
            let (z, w) = (component(editor, Z), component(editor, W));
            let (old, w) = (editor.load(z), editor.load(w));
            let new = match range {
                DepthRange::ZeroToOne => {
                    let (sum, half) = (editor.emit(Op::FAdd, float, &[old, w]), editor.globals.const_f32(0.5));
                    editor.emit(Op::FMul, float, &[sum, half])
                }
                DepthRange::MinusOneToOne => {
                    let two = editor.globals.const_f32(2.0);
                    let doubled = editor.emit(Op::FMul, float, &[old, two]);
                    editor.emit(Op::FSub, float, &[doubled, w])
                }
            };
            editor.store(z, new);
        }
    })
}

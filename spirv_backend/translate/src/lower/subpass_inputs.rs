//! Turns each subpass input into a texture that is loaded at the fragment's position.
//!
//! `subpassLoad(color)` becomes `texelFetch(color, ivec2(gl_FragCoord.xy), 0)`, at the same set and binding.

use ir::interface::{ImageClass, Origin};
use ir::spv::{BuiltIn, Dim, ImageOperands, Op};
use ir::{Globals, Scalar, Type, Value};

use super::built_ins::input_variable;
use crate::editor::{Editor, Fate, instructions, replace_types};
use crate::job::Job;
use crate::{Error, Result};

/// The `Sampled` operand of the type of a texture.
const WITH_SAMPLER: u32 = 1;

pub(crate) fn to_textures(job: &mut Job<'_>) -> Result {
    let module = &mut job.module;
    if !module.all().any(|global| module[global].op == Op::TypeImage && is_subpass(module, global.as_type())) {
        return Ok(());
    }
    for variable in module.all().filter(|&global| module[global].op == Op::Variable) {
        if module.pointee(module[variable].ty).is_some_and(|ty| is_subpass(module, module.innermost_element(ty))) {
            job.translated.origins.insert(variable, Origin::SubpassInput);
        }
    }
    let vec4 = module.type_numeric(Scalar::F32, 4);
    let position = input_variable(module, BuiltIn::FragCoord, vec4, "gl_FragCoord");
    for function in &mut module.functions {
        if instructions(function).any(|inst| function[inst].op == Op::ImageRead) {
            Editor::new(&mut module.globals, function).visit(|editor, inst| fetch(editor, inst, position))?;
        }
    }
    replace_types(module, |globals, ty| {
        if globals[ty].op != Op::TypeImage || !is_subpass(globals, ty) {
            return None;
        }
        let (texel, &[_, _, _, multisampled, _, format, ..]) = (globals.values(ty)[0], globals.literals(ty)) else {
            return None;
        };
        Some(globals.intern_type(Op::TypeImage, &[texel], &[Dim::_2D.0, 0, 0, multisampled, WITH_SAMPLER, format]))
    });
    Ok(())
}

fn is_subpass(globals: &Globals, ty: Type) -> bool {
    globals.image(ty).is_some_and(|image| image.class == ImageClass::Subpass)
}

fn fetch(editor: &mut Editor<'_>, inst: Value, position: Value) -> Result<Fate> {
    // Vulkan allows no coordinate but (0, 0).
    let (Op::ImageRead, &[image, _, ref rest @ ..]) = (editor.function[inst].op, editor.function.values(inst)) else {
        return Ok(Fate::Stays);
    };
    if !is_subpass(editor.globals, editor.type_of(image)) {
        return Ok(Fate::Stays);
    }
    if editor.globals.component_count(editor.function[inst].ty) != 4 {
        return Err(Error::unsupported("loading other than four components from a subpass input"));
    }
    let mask = ImageOperands(editor.function.literals(inst).first().copied().unwrap_or(0));
    let (mask, level_or_sample) = match rest.first() {
        Some(&sample) if mask.contains(ImageOperands::Sample) => (ImageOperands::Sample, sample),
        _ => (ImageOperands::Lod, editor.globals.const_i32(0)),
    };
    let (vec2, ivec2) = (editor.globals.type_numeric(Scalar::F32, 2), editor.globals.type_numeric(Scalar::I32, 2));
    let position = editor.load(position);
    let xy = editor.emit_with(Op::VectorShuffle, vec2, &[position, position], &[0, 1]);
    let texel = editor.emit(Op::ConvertFToS, ivec2, &[xy]);
    editor.function.rewrite(inst, Op::ImageFetch, &[image, texel, level_or_sample], &[mask.0]);
    Ok(Fate::Stays)
}

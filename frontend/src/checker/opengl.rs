//! The rules of OpenGL's dialects that GLSL for SPIR-V has no need of.

use hir::{Binary, ExprId, ExprKind, Extent, Qualifier, Scalar, ScalarType, Span, Stage, Storage, Type, Variable};

use super::Checker;
use super::builtins::arguments::{self, Call};
use super::builtins::shapes;
use super::context::Context;
use super::context::traits::Traits;
use super::declarations::declared::Declared;
use super::expressions::constructors;
use super::webgl;
use crate::Dialect;
use crate::builtins::functions::legacy::{NOISE, TRANSFORM};
use crate::builtins::variables::legacy::StateStruct;
use crate::tables::extensions::Extension;
use crate::tables::features::Feature;
use crate::tables::limits::Limit;

const VEC4: Type = Type::vector(ScalarType::F32, 4);

impl Checker {
    pub fn start_opengl(&mut self, cx: &mut Context) {
        if !cx.is_es() {
            self.scopes.precisions.ignore();
        }
        // A type must be in scope before the parser meets its name.
        for &state in StateStruct::ALL {
            let exists = state == StateStruct::DepthRangeParameters || cx.has_fixed_functions();
            if exists && cx.module.names.get(state.name().as_bytes()).is_some() {
                shapes::declare_struct(cx, &mut self.scopes, state.name(), state.members());
            }
        }
    }

    /// The expression for a call of a function that only OpenGL has.
    pub(super) fn legacy_call(&mut self, cx: &mut Context, mut call: Call, span: Span) -> ExprId {
        match call.intrinsic {
            TRANSFORM => {
                let [matrix, vertex] = ["gl_ModelViewProjectionMatrix", "gl_Vertex"].map(|name| {
                    let name = cx.module.names.intern(name.as_bytes());
                    self.identifier(cx, name, span)
                });
                cx.push_operation(ExprKind::Binary(Binary::Mul, matrix, vertex), VEC4, span, &[matrix, vertex])
            }
            NOISE => {
                let zero = cx.scalar_constant(Scalar::from_f32(0.0), span);
                let zeros = constructors::construct(cx, call.result, &[zero], span);
                let operands = [call.arguments[0], zeros];
                cx.push_operation(ExprKind::Sequence(operands[0], zeros), call.result, span, &operands)
            }
            // OpenGL's default `DEPTH_TEXTURE_MODE` gives a comparison's result as a luminance.
            _ if call.result == VEC4 && cx.as_image(cx.ty(call.arguments[0])).is_some_and(|image| image.shadow) => {
                call.result = Type::FLOAT;
                let result = arguments::push_call(cx, &call, false, span);
                let gray = constructors::construct(cx, Type::vector(ScalarType::F32, 3), &[result], span);
                let alpha = cx.scalar_constant(Scalar::from_f32(1.0), span);
                constructors::construct(cx, VEC4, &[gray, alpha], span)
            }
            _ => arguments::push_call(cx, &call, false, span),
        }
    }
}

pub(crate) fn check_variable(cx: &mut Context, variable: &Variable, declared: &Declared, value: Option<ExprId>) {
    let Variable { name, span, storage, .. } = *variable;
    if storage == Storage::Uniform && value.is_some() && !cx.is_es() {
        cx.require(Feature::UniformInitializers, "a uniform's initializer", span);
    }
    if !matches!(storage, Storage::Input | Storage::Output) || variable.ty == Type::ERROR {
        return;
    }
    if !declared.is_legacy {
        cx.require(Feature::InAndOut, "`in` or `out` on a global", span);
    }
    let traits = cx.traits(variable.ty);
    let is_attribute = (cx.module.stage, storage) == (Stage::Vertex, Storage::Input);
    if traits.contains(Traits::INTEGER) {
        cx.require(Feature::Integers, "an input or output that holds integers", span);
    }
    if is_attribute && traits.contains(Traits::ARRAY) && !cx.is_es() {
        cx.require(Feature::ArrayAttributes, "a vertex input that is an array", span);
    }
    if traits.contains(Traits::STRUCT) && !is_attribute {
        cx.require(Feature::StructVaryings, "an input or output that is a struct", span);
    }
    let flags = variable.qualifiers.flags;
    let is_vertex_output = (cx.module.stage, storage) == (Stage::Vertex, Storage::Output);
    let version = cx.module.version.number;
    let rule = if declared.is_legacy
        && flags.intersects(Qualifier::INTERPOLATION)
        && version >= 130
        && !cx.extensions.contains(Extension::EXT_gpu_shader4)
    {
        "an interpolation qualifier goes with `in` or `out`, not with `varying`"
    } else if is_vertex_output && version == 300 && traits.contains(Traits::INTEGER) && !flags.contains(Qualifier::FLAT)
    {
        "a vertex output that holds integers must be `flat`"
    } else {
        return;
    };
    cx.declaration_error(name, span, rule);
}

/// A geometry shader's inputs agree in size, even if another shader of the stage names the primitive.
pub(crate) fn check_input_sizes(cx: &mut Context) {
    if cx.module.stage != Stage::Geometry {
        return;
    }
    let inputs = cx.module.globals.iter().map(|&id| &cx.module.variables[id]).filter(|it| it.storage == Storage::Input);
    let mut sized = inputs.filter_map(|it| Some((cx.module.types.extents(it.ty).next()?.default_value()?, it.span)));
    if let Some((first, earlier)) = sized.next()
        && let Some((_, span)) = sized.find(|it| it.0 != first)
    {
        cx.conflict("the inputs of a geometry shader differ in size".to_owned(), span, earlier);
    }
}

pub(crate) fn check_whole_shader(cx: &mut Context) {
    check_texture_coordinates(cx);
    if cx.options.dialect == Dialect::WebGl {
        webgl::check(cx);
    }
}

fn check_texture_coordinates(cx: &mut Context) {
    let Some(name) = cx.module.names.get(b"gl_TexCoord") else { return };
    let (types, most) = (&cx.module.types, cx.options.limits.get(Limit::MaxTextureCoords));
    let globals = cx.module.globals.iter().map(|&id| &cx.module.variables[id]);
    let members =
        globals.clone().flat_map(|it| types.members(types.innermost(it.ty))).map(|it| (it.name, it.ty, it.span));
    let is_too_long = |ty| types.extents(ty).filter_map(Extent::default_value).any(|it| i64::from(it) > most.into());
    let found = globals.map(|it| (it.name, it.ty, it.span)).chain(members).find(|it| it.0 == name && is_too_long(it.1));
    if let Some((_, _, span)) = found {
        cx.declaration_error(name, span, &format!("the array is longer than `gl_MaxTextureCoords`, which is {most}"));
    }
}

//! Spells out each row's overloads for the [catalogue](crate::catalogue).

use hir::{Dim, Extent, Family, Generic, Image, ImageArguments, Intrinsic, ScalarType, Type, TypeKind};
use smallvec::smallvec;

use super::{Availability, Passing};
use crate::builtins::functions::FUNCTIONS;
use crate::builtins::functions::row::{Exchanged, Mode, Parameter, Pattern, Row};
use crate::catalogue;
use crate::checker::builtins::candidates::MAX_IMAGE_ARGUMENTS;
use crate::checker::builtins::{patterns, resolve, shapes};
use crate::checker::context::Context;
use crate::checker::symbols::binding::Binding;
use crate::checker::symbols::scopes::Scopes;
use crate::tables::keywords::{KEYWORDS, Keyword};

/// The least length that only a long vector has.
const LONG: u32 = 5;

fn passing(parameter: Parameter) -> Passing {
    match parameter.pattern {
        Pattern::Location(Exchanged::Payload) => Passing::LocationOf("rayPayload"),
        Pattern::Location(Exchanged::CallableData) => Passing::LocationOf("callableData"),
        Pattern::Location(Exchanged::HitObjectAttribute) => Passing::LocationOf("hitObjectAttribute"),
        _ if parameter.is(Mode::OUT) => Passing::Out,
        _ if parameter.is(Mode::POINTER) => Passing::Place,
        _ if parameter.is(Mode::LITERAL) => Passing::Literal,
        _ if parameter.is(Mode::CONSTANT) => Passing::Constant,
        _ => Passing::Value,
    }
}

pub(super) fn list_functions(cx: &mut Context, scopes: &mut Scopes) -> Vec<catalogue::Function> {
    shapes::declare_footprint_types(cx, scopes);
    let mut functions = Vec::new();
    for (position, (name, _)) in FUNCTIONS.iter().enumerate() {
        let row = FUNCTIONS.namesakes(position).next().expect("a row is its own first namesake");
        let overloads = match row.intrinsic {
            Intrinsic::Image(..) => list_image_overloads(cx, scopes, row),
            _ => list_overloads(cx, row),
        };
        functions.push(catalogue::Function {
            name,
            availability: Availability::of_builtin(&row.availability),
            overloads,
        });
    }
    functions
}

fn list_overloads(cx: &mut Context, row: &Row) -> Vec<catalogue::Overload> {
    let has_other_vector = row.parameters().iter().any(|parameter| parameter.pattern == Pattern::OtherVector);
    let other_sizes = if has_other_vector { 2..=4 } else { 2..=2 };
    let mut overloads = Vec::new();
    for generic in types_in_domain(cx, row) {
        for other in other_sizes.clone().map(|size| Type::vector(ScalarType::F32, size)) {
            let mut spell = |pattern| spell_pattern(cx, pattern, generic, other);
            let result = spell(row.result);
            let listed = |&it: &Parameter| catalogue::Parameter { ty: spell(it.pattern), passing: passing(it) };
            let parameters: Vec<_> = row.parameters().iter().map(listed).collect();
            for count in (0..=parameters.len()).filter(|&count| row.takes(count)) {
                let parameters = parameters[..count].to_vec();
                overloads.push(catalogue::Overload { result: result.clone(), parameters });
            }
        }
    }
    overloads
}

fn types_in_domain(cx: &mut Context, row: &Row) -> Vec<Type> {
    if row.key.is_none() {
        return vec![Type::FLOAT];
    }
    let mut types = Vec::new();
    for scalar in row.domain.scalars() {
        types.extend((1..=4).map(|size| Type::vector(scalar, size)));
        types.extend((2..=4).flat_map(|columns| (2..=4).map(move |rows| Type::matrix(scalar, columns, rows))));
        for family in [Family::LongVector, Family::CooperativeVector] {
            let parameters = smallvec![Extent::Literal(LONG)];
            types.push(cx.module.types.generic(Generic { family, scalar: Some(scalar), parameters }));
        }
    }
    types.retain(|&ty| resolve::is_in_domain(cx, ty, row.domain));
    types
}

/// `other` is the one argument, if any, whose type says more than `T` does.
fn spell_pattern(cx: &mut Context, pattern: Pattern, generic: Type, other: Type) -> Option<String> {
    if matches!(pattern, Pattern::Any | Pattern::SameAs(_)) {
        return None;
    }
    let ty = patterns::pattern_type(cx, pattern, generic, other, &[other; 2])?;
    Some(cx.module.type_name(ty))
}

fn list_image_overloads(cx: &mut Context, scopes: &Scopes, row: &'static Row) -> Vec<catalogue::Overload> {
    let mut overloads = Vec::new();
    for (_, keyword) in KEYWORDS.iter() {
        let Keyword::Image(image) = keyword.keyword else { continue };
        let image_type = cx.module.types.intern(TypeKind::Image(image));
        if spell_pattern(cx, row.parameters()[0].pattern, Type::FLOAT, image_type).is_none() {
            continue;
        }
        // Only a footprint and the coordinate are looked at: it may be 16 bits wide, and if projective, a `vec4`.
        let mut arguments = [footprint_of(cx, scopes, image); MAX_IMAGE_ARGUMENTS];
        arguments[0] = image_type;
        let first = overloads.len();
        for (scalar, size) in [ScalarType::F32, ScalarType::F16].into_iter().flat_map(|it| [(it, 2), (it, 4)]) {
            arguments[1] = Type::vector(scalar, size);
            for count in 1..=MAX_IMAGE_ARGUMENTS {
                let overload = image_overload(cx, row, &arguments[..count]);
                overloads.extend(overload.filter(|overload| !overloads[first..].contains(overload)));
            }
        }
    }
    overloads
}

fn footprint_of(cx: &mut Context, scopes: &Scopes, image: Image) -> Type {
    let name = if image.dim == Dim::D3 { "gl_TextureFootprint3DNV" } else { "gl_TextureFootprint2DNV" };
    let name = cx.module.names.intern(name.as_bytes());
    let Some(Binding::Type(ty)) = scopes.get(name) else { unreachable!("the footprint types are declared") };
    ty
}

fn image_overload(cx: &mut Context, row: &'static Row, arguments: &[Type]) -> Option<catalogue::Overload> {
    let generic = resolve::generic_given(cx, row, arguments)?;
    let overload = resolve::instantiate_row(cx, row, generic, arguments)?;
    let Intrinsic::Image(_, given) = overload.intrinsic else { return None };
    let offset = given.position(ImageArguments::OFFSET).or(given.position(ImageArguments::OFFSETS));
    let mut parameters = Vec::new();
    for (position, &(ty, parameter)) in overload.parameters.iter().enumerate() {
        let passing = if Some(position) == offset { Passing::Constant } else { passing(parameter) };
        parameters.push(catalogue::Parameter { ty: Some(cx.module.type_name(ty)), passing });
    }
    Some(catalogue::Overload { result: spell_pattern(cx, row.result, generic, arguments[0]), parameters })
}

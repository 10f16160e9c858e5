//! The words that each version of OpenGL's GLSL keeps back, where they are not keywords (section 3 of each).
//!
//! GLSL for SPIR-V reserves what glslc does, which [`keywords`](super::keywords) states.

use hir::Version;

use crate::tables::features::Gate;

const NEVER: u16 = Gate::NEVER;

/// The first desktop version and the first ES version that reserve some words.
#[rustfmt::skip]
const ROWS: &[(u16, u16, &str)] = &[
    (110, 100, "asm class union enum typedef template this goto switch default inline noinline volatile public static \
        extern external interface long short double half fixed unsigned input output hvec2 hvec3 hvec4 dvec2 dvec3 \
        dvec4 fvec2 fvec3 fvec4 sampler1D sampler3D sampler1DShadow sampler2DShadow sampler2DRect sampler3DRect \
        sampler2DRectShadow sizeof cast namespace using"),
    (120, 100, "lowp mediump highp precision"),
    (130, 100, "superp flat"),
    (130, 300, "common partition active filter noperspective samplerBuffer isamplerBuffer usamplerBuffer \
        image1D image2D image3D imageCube image1DArray image2DArray imageBuffer \
        iimage1D iimage2D iimage3D iimageCube iimage1DArray iimage2DArray iimageBuffer \
        uimage1D uimage2D uimage3D uimageCube uimage1DArray uimage2DArray uimageBuffer \
        image1DShadow image2DShadow image1DArrayShadow image2DArrayShadow"),
    (420, 300, "resource"),
    (NEVER, 300, "attribute varying coherent restrict readonly writeonly atomic_uint patch sample subroutine \
        sampler1DArray sampler1DArrayShadow isampler1D isampler1DArray usampler1D usampler1DArray isampler2DRect \
        usampler2DRect sampler2DMS isampler2DMS usampler2DMS sampler2DMSArray isampler2DMSArray usampler2DMSArray"),
    (NEVER, 310, "precise image2DRect iimage2DRect uimage2DRect image2DMS iimage2DMS uimage2DMS image2DMSArray \
        iimage2DMSArray uimage2DMSArray"),
];

/// The words that are reserved until `layout(…)` gives them a use, with the first versions that reserve them.
const FOR_LAYOUTS: [(u16, u16, &str); 2] = [(110, 100, "packed"), (130, NEVER, "row_major")];

/// The reserved words of a version. Some are keywords in it, or become so with an extension.
pub fn reserved_words(version: Version) -> impl Iterator<Item = &'static str> {
    let has_layouts = version.number >= if version.es { 300 } else { 140 };
    let rows = ROWS.iter().chain(FOR_LAYOUTS.iter().filter(move |_| !has_layouts));
    let reached = rows.filter(move |&&(desktop, es, _)| version.number >= if version.es { es } else { desktop });
    reached.flat_map(|row| row.2.split(' '))
}

//! The reflection that a compile gives, beside that of the words that it writes.

use shaderc_rs::reflect::{BaseType, Qualifiers, Reflection, reflect, spirv};
use shaderc_rs::{CompileOptions, Compiler, Format, OptimizationLevel, Output, ShaderKind, Source};

const SHADER: &str = "#version 450
    #extension GL_EXT_scalar_block_layout : require
    struct Light { vec3 at; bool is_on; float power; };
    layout(binding = 0) uniform Scene { Light sun; bvec2 flags[2]; uint count; } scene;
    layout(binding = 1, std430) readonly buffer Points { vec4 first; float last; } points;
    layout(binding = 2, scalar) buffer Packed { vec4 whole; float rest; } packed_;
    layout(binding = 3) uniform sampler2D unused;
    layout(constant_id = 5) const int TAPS = 3;
    layout(constant_id = 6) const int IDLE = 3;
    layout(location = 0) in Wide { flat dvec4 big; vec2 after; } wide;
    layout(location = 0) out vec4 color;
    void main() { color = vec4(scene.sun.power + points.last + packed_.rest + wide.after.x + gl_FragCoord.x * TAPS); }";

fn compile(level: OptimizationLevel, configure: impl Fn(&mut CompileOptions<'_>)) -> (Vec<u32>, Option<Reflection>) {
    let mut options = CompileOptions::default();
    options.set_optimization_level(level);
    configure(&mut options);
    let source = Source { name: "a.frag", text: SHADER.as_bytes(), kind: ShaderKind::Fragment };
    let compilation = Compiler::default().compile(source, Format::Spirv, &options);
    let Ok(Output::Binary(words)) = compilation.output else { panic!("{:?}", compilation.messages) };
    (words, compilation.reflection.map(Result::unwrap))
}

fn reflection(level: OptimizationLevel) -> Reflection {
    compile(level, |options| options.set_reflect(true)).1.unwrap()
}

const LEVELS: [OptimizationLevel; 3] =
    [OptimizationLevel::Zero, OptimizationLevel::Size, OptimizationLevel::Performance];

#[test]
fn asking_for_it_changes_no_word() {
    for level in LEVELS {
        let (plain, absent) = compile(level, |_| {});
        assert_eq!(compile(level, |options| options.set_reflect(true)).0, plain);
        assert!(absent.is_none());
    }
}

#[test]
fn it_lists_what_the_words_hold_and_has_the_names() {
    for level in LEVELS {
        let direct = reflection(level);
        let of_words = reflect(&compile(level, |options| options.set_preserve_names(true)).0).unwrap();
        assert_eq!(direct.entry_points, of_words.entry_points);
        assert_eq!(direct.descriptors, of_words.descriptors);
        assert_eq!(direct.specialization_constants, of_words.specialization_constants);
    }
    let optimized = reflection(OptimizationLevel::Performance);
    let names: Vec<_> = optimized.descriptors.iter().map(|descriptor| descriptor.name.as_str()).collect();
    assert_eq!(names, ["scene", "points", "packed_"]);
    assert_eq!(optimized.specialization_constants.len(), 1);
}

#[test]
fn it_tells_what_the_source_declared() {
    let structs = reflection(OptimizationLevel::Performance).structs;
    let sizes: Vec<_> =
        structs.iter().map(|it| (it.name.as_str(), it.size.unwrap(), it.padded_size.unwrap())).collect();
    assert_eq!(sizes, [("Scene", 68, 80), ("Light", 20, 32), ("Points", 20, 32), ("Packed", 20, 20)]);
    let members = structs.iter().flat_map(|it| &it.members);
    let bools: Vec<_> = members.filter(|it| it.declared_bool).map(|it| it.name.as_str()).collect();
    assert_eq!(bools, ["flags", "is_on"]);
}

#[test]
fn a_binary_is_taken_to_have_the_strictest_layout_that_fits() {
    let structs = reflect(&compile(OptimizationLevel::Zero, |_| {}).0).unwrap().structs;
    let sizes: Vec<_> = structs.iter().map(|it| it.padded_size.unwrap()).collect();
    assert_eq!(sizes, [80, 32, 32, 32]);
}

#[test]
fn stages_types_and_qualifiers_are_values() {
    let entry = reflection(OptimizationLevel::Zero).entry_points.remove(0);
    assert_eq!(entry.stage, spirv::ExecutionModel::Fragment);
    let [big, after, position] = &entry.inputs[..] else { panic!("{:?}", entry.inputs) };
    assert!(matches!(big.ty.name, BaseType::Numeric(shape) if shape.rows == 4 && shape.scalar.bits() == 64));
    assert_eq!((big.qualifiers, big.location, after.location), (Qualifiers::FLAT, Some(0), Some(2)));
    assert_eq!(position.built_in, Some(spirv::BuiltIn::FragCoord));
}

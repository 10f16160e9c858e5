//! What an application binds for a translation, as `reflect --emit` and a build's index tell it, and the options for that.

#![cfg(feature = "naga")]

mod sandbox;

use sandbox::Sandbox;
use serde_json::{Value, json};

const LIT: &str = "#version 450
    layout(set = 0, binding = 0) uniform sampler2D unused;
    layout(set = 0, binding = 1) uniform sampler2D albedo;
    layout(set = 1, binding = 2) uniform Lights { vec4 ambient; };
    layout(push_constant) uniform Draw { vec4 tint; } draw;
    layout(location = 0) out vec4 color;
    void main() { color = texture(albedo, gl_FragCoord.xy) * ambient * draw.tint; }";

fn reflect(sandbox: &Sandbox, line: &str) -> Value {
    serde_json::from_str(sandbox.run(&format!("reflect --json {line}")).succeeds().text()).unwrap()
}

/// Each descriptor as `name kind space:index`, in order of name.
fn slots(reflection: &Value) -> Vec<String> {
    let describe = |it: &Value| {
        let (name, slot) = (it["name"].as_str().unwrap(), &it["slot"]);
        format!("{name} {} {}:{}", slot["kind"].as_str().unwrap(), slot["space"], slot["index"])
    };
    let mut slots: Vec<String> = reflection["descriptors"].as_array().unwrap().iter().map(describe).collect();
    slots.sort();
    slots
}

#[test]
fn each_language_has_its_rule_at_every_level() {
    let sandbox = Sandbox::new(&[("a.frag", LIT)]);
    let webgpu = ["Lights binding 1:2", "albedo binding 0:1", "albedo_sampler binding 0:101", "draw binding 0:999"];
    let hlsl = [
        "Lights constant_buffer_view 1:2",
        "albedo shader_resource_view 0:1",
        "albedo_sampler sampler_state 0:1",
        "draw constant_buffer_view 254:0",
    ];
    let msl = ["Lights buffer 0:0", "albedo texture 0:1", "albedo_sampler sampler 0:1"];
    let glsl = ["Lights uniform_buffer 0:8", "albedo texture_unit 0:1", "draw uniform_buffer 0:23"];
    for (format, expected) in [("webgpu", &webgpu[..]), ("hlsl", &hlsl), ("msl", &msl), ("glsl300es", &glsl)] {
        assert_eq!(slots(&reflect(&sandbox, &format!("a.frag --emit={format} -O"))), expected);
        let mut plain = slots(&reflect(&sandbox, &format!("a.frag --emit={format}")));
        plain.retain(|slot| !slot.starts_with("unused"));
        assert_eq!(plain, expected);
    }
    assert_eq!(reflect(&sandbox, "a.frag --emit=msl")["push_constants"][0]["slot"]["index"], 1);
}

#[test]
fn chosen_slots_reach_the_text_and_the_index() {
    let manifest = "version = 1\nindex = 'i.json'\nemit = 'hlsl'\noptimize = 'performance'\npush-constants = '2:7'\n\
                    slots = { albedo = 9, '1:2' = '3:4' }\n[[shaders]]\nfiles = 'a.frag'";
    let sandbox = Sandbox::new(&[("a.frag", LIT), ("shaders.toml", manifest)]);
    sandbox.run("build").succeeds();
    let index: Value = serde_json::from_str(&sandbox.text("compiled/i.json")).unwrap();
    let flags = "--emit=hlsl -O --slot albedo=9 --slot 1:2=3:4 --push-constants 2:7";
    assert_eq!(index["shaders"][0]["reflection"], reflect(&sandbox, &format!("a.frag {flags}")));
    let text = sandbox.text("compiled/a.frag.hlsl");
    for register in ["register(t9)", "register(s1)", "register(b4, space3)", "register(b7, space2)"] {
        assert!(text.contains(register), "{register} in {text}");
    }
    sandbox
        .run("a.frag --emit=hlsl --slot unused=1")
        .fails_with("a.frag:3: error")
        .fails_with("collides with `unused`");
}

#[test]
fn an_array_does_not_cover_its_neighbours() {
    let source = "#version 450
        layout(binding = 0) uniform sampler2D layers[3];
        layout(binding = 1) uniform sampler2D mask;
        layout(location = 0) out vec4 color;
        void main() { color = texelFetch(layers[2], ivec2(0), 0) * texelFetch(mask, ivec2(0), 0); }";
    let sandbox = Sandbox::new(&[("a.frag", source)]);
    let hlsl = ["layers shader_resource_view 1000:0", "mask shader_resource_view 0:1"];
    assert_eq!(slots(&reflect(&sandbox, "a.frag --emit=hlsl -O")), hlsl);
    assert_eq!(
        slots(&reflect(&sandbox, "a.frag --emit=glsl430")),
        ["layers texture_unit 0:0", "mask texture_unit 0:31"]
    );
}

#[test]
fn stages_that_disagree_on_an_opengl_slot_are_reported() {
    let vertex = "#version 450\nlayout(binding = 8) uniform View { vec4 at; };\nvoid main() { gl_Position = at; }";
    let sandbox = Sandbox::new(&[("a.vert", vertex), ("a.frag", LIT)]);
    sandbox.run("reflect a.vert a.frag --emit=glsl430").fails_with("`Lights` has uniform buffer 8");
    sandbox.run("reflect a.vert a.frag --emit=glsl430 --slot View=3").succeeds();
}

#[test]
fn added_resources_say_what_they_hold() {
    let vertex = "#version 450\nvoid main() { gl_Position = vec4(gl_VertexIndex, gl_InstanceIndex, 0, 1); }";
    let fragment = "#version 450
        layout(input_attachment_index = 2, binding = 4) uniform subpassInput before;
        layout(location = 0) out vec4 color;
        void main() { color = subpassLoad(before); }";
    let sandbox = Sandbox::new(&[("a.vert", vertex), ("a.frag", fragment)]);
    let hlsl = reflect(&sandbox, "a.vert --emit=hlsl");
    assert_eq!(hlsl["descriptors"][0]["origin"], json!({ "kind": "built_ins" }));
    let members = &hlsl["structs"][0]["members"];
    assert_eq!([&members[1]["name"], &members[1]["offset"]], [&json!("first_instance"), &json!(4)]);
    for format in ["webgpu", "msl", "glsl460"] {
        assert_eq!(reflect(&sandbox, &format!("a.vert --emit={format}"))["descriptors"], json!([]));
        let texture = &reflect(&sandbox, &format!("a.frag --emit={format}"))["descriptors"][0];
        assert_eq!((&texture["binding"], &texture["input_attachment_index"]), (&json!(4), &json!(2)));
    }
}

#[test]
fn a_constant_that_cannot_stay_settable_is_listed_as_fixed() {
    let source = "#version 450
        layout(constant_id = 0) const int COUNT = 2;
        layout(constant_id = 1) const float SCALE = 0.5;
        layout(binding = 0) buffer Values { float values[COUNT + 1]; };
        void main() { values[COUNT] *= SCALE; }";
    let sandbox = Sandbox::new(&[("a.comp", source)]);
    for (format, expected) in [("webgpu", [true, false]), ("hlsl", [true, false]), ("msl", [true, true])] {
        let constants = &reflect(&sandbox, &format!("a.comp --emit={format}"))["specialization_constants"];
        assert_eq!([0, 1].map(|index| constants[index]["fixed"] == true), expected, "{format}");
    }
}

#[test]
fn parts_of_stage_variables_keep_their_locations() {
    let source = "#version 450
        layout(location = 1) in Varyings { flat dvec4 wide[2]; mat2 unread; } v;
        layout(location = 0) out vec4 color;
        void main() { color = vec4(v.wide[int(gl_FragCoord.x)]); }";
    let sandbox = Sandbox::new(&[("a.frag", source)]);
    let reflection = reflect(&sandbox, "a.frag --emit=glsl460 -O");
    let inputs = reflection["entry_points"][0]["inputs"].as_array().unwrap();
    let places: Vec<_> =
        inputs.iter().filter_map(|it| Some((it["name"].as_str()?, it["location"].as_u64()?))).collect();
    assert_eq!(places, [("v_wide_0", 1), ("v_wide_1", 3), ("v_unread_0", 5), ("v_unread_1", 6)]);
}

#[test]
fn access_is_inferred_where_the_language_asks_for_it() {
    let vertex = "#version 450\nlayout(binding = 0) buffer B { vec4 at; };\nvoid main() { gl_Position = at; }";
    let compute = "#version 450
        layout(binding = 0, rgba8) uniform image2D result;
        void put(vec4 color) { imageStore(result, ivec2(0), color); }
        void main() { put(vec4(imageSize(result).x)); }";
    let sandbox = Sandbox::new(&[("a.vert", vertex), ("a.comp", compute)]);
    for (line, word) in [("a.vert --emit=webgpu", "readonly"), ("a.comp --emit=glsl310es", "writeonly")] {
        assert_eq!(reflect(&sandbox, line)["descriptors"][0]["qualifiers"], json!([word]));
    }
}

const TWO_ENTRY_POINTS: &str = r#"OpCapability Shader
    OpMemoryModel Logical GLSL450
    OpEntryPoint GLCompute %small "small"
    OpEntryPoint GLCompute %large "large"
    OpExecutionMode %small LocalSize 2 1 1
    OpExecutionMode %large LocalSize 64 1 1
    %void = OpTypeVoid
    %fn = OpTypeFunction %void
    %small = OpFunction %void None %fn
    %1 = OpLabel
    OpReturn
    OpFunctionEnd
    %large = OpFunction %void None %fn
    %2 = OpLabel
    OpReturn
    OpFunctionEnd"#;

#[test]
fn one_of_several_entry_points_is_chosen_by_name() {
    let sandbox = Sandbox::new(&[("a.spvasm", TWO_ENTRY_POINTS)]);
    sandbox.run("opt a.spvasm --emit=hlsl").fails_with("choose one of `small:glcompute`, `large:glcompute`");
    sandbox.run("opt a.spvasm --emit=hlsl --entry-point huge").fails_with("no entry point is called `huge`");
    assert!(sandbox.run("opt a.spvasm --emit=hlsl --entry-point large").succeeds().text().contains("numthreads(64,"));
}

#[test]
fn a_translation_replaces_no_source() {
    let source = "#version 450\n#pragma shader_stage(vertex)\n#include \"part.glsl\"\nvoid main() {}\n";
    let manifest = "version = 1\noutput = '.'\nemit = 'glsl330'\nname = 'x.glsl'\n[[shaders]]\nfiles = 'x.glsl'";
    let sandbox = Sandbox::new(&[("x.glsl", source), ("part.glsl", ""), ("shaders.toml", manifest)]);
    sandbox.write("a.vert", source);
    sandbox.write("a.vert.glsl", "float mine;\n");
    let before = sandbox.files("");
    for line in ["x.glsl --emit=glsl330", "x.glsl --emit=hlsl -o ./x.glsl", "x.glsl --emit=glsl330 -o part.glsl"] {
        sandbox.run(line).fails_with("would replace the input");
    }
    sandbox.run("a.vert --emit=glsl330").fails_with("'a.vert.glsl', which is not one");
    sandbox.run("build").fails_with("which the build reads");
    assert_eq!(sandbox.files(""), before);
    sandbox.run("a.vert --emit=glsl330 -o a.vert.glsl").succeeds();
    sandbox.run("a.vert --emit=glsl410").succeeds();
}

//! The command beside the real glslc, and its depfiles under the real Make and Ninja. All three must be on the PATH.

mod sandbox;

use std::time::{Duration, SystemTime};

use sandbox::{EMPTY_SHADER, PROGRAM, Run, Sandbox};

const RESOURCES: &str = "#version 450
layout(binding = 1) uniform Block { float scale; vec3 tint; };
uniform texture2D picture;
uniform sampler filtering;
buffer Storage { float stored; };
in vec2 uv;
out vec4 color;
void main() { color = min(texture(sampler2D(picture, filtering), uv), scale * stored) + tint.x; }
";

const FILES: [(&str, &str); 13] = [
    ("in/a.vert", "#version 450\n#include \"beside.h\"\nvoid main() {\n    gl_Position = vec4(ONE);\n}\n"),
    ("in/beside.h", "#define ONE 1\n"),
    ("in/b.comp", EMPTY_SHADER),
    ("in/c.frag", RESOURCES),
    ("in/search.vert", "#version 450\n#include <beside.h>\nvoid main() {}\n"),
    ("in/x.glsl", EMPTY_SHADER),
    ("in/plain", EMPTY_SHADER),
    ("in/pragma.vert", "#version 450\n#pragma shader_stage(compute)\nvoid main() {}\n"),
    ("in/broken.vert", "#version 450\n#define BAD(x) x + missing\nvoid main() {\n  BAD(1\n\n\n  );\n}\n"),
    ("in/warns.vert", "#version 450\n#extension GL_EXT_made_up : enable\nvoid main() {}\n"),
    ("in/bare.comp", "layout(local_size_x = SIZE) in;\nvoid main() {}\n"),
    ("in/limits", "MaxComputeWorkGroupSizeX 2048\n"),
    ("in/k.spvasm", "OpCapability Shader\nOpMemoryModel Logical GLSL450\n"),
];

/// One command line to a line. The first part must give the same messages too, word for word.
const COMMANDS: &str = "
    -c
    -q in/a.vert
    --quiet in/a.vert
    in/a.vert in/b.comp
    -c in/a.vert in/b.comp -o out
    in/missing.vert
    in/a.vert -o no/such
    in/a.vert -o
    in/x.glsl
    in/plain
    in/x.glsl -fshader-stage=vert
    -
    - -
    in/a.vert -O2
    in/a.vert -std=451
    in/a.vert --target-env=vulkan2
    in/a.vert --target-env=opengl_compat
    in/a.vert --target-spv=spv2.0
    in/a.vert -mfmt=hex
    -fshader-stage=raygen in/a.vert
    -x metal in/a.vert
    in/a.vert -DGL_MINE
    in/a.vert -flimit=Unknown~1
    in/a.vert -flimit=MaxLights
    in/a.vert -flimit=MaxLights~many
    in/a.vert -fubo-binding-base many
    in/a.vert -M -MD
    in/a.vert -MF deps
    in/a.vert in/b.comp -M -MT target
    --show-limits
    in/a.vert
    -c in/a.vert in/b.comp
    -S in/a.vert in/b.comp -c
    -c -fshader-stage=vert in/x.glsl -fshader-stage=compute in/plain
    -c -fshader-stage=frag -
    in/a.vert -o first -osecond
    in/k.spvasm -c
    in/k.spvasm -S
    -E in/a.vert in/c.frag -S
    -E in/a.vert -o text
    -E -std=450 in/bare.comp -DSIZE -DSIZE=a=b
    -M in/a.vert in/b.comp
    -MM in/search.vert -I in -MT a~b
    -M in/a.vert -o deps
    -MD in/a.vert
    -MD -S in/a.vert
    -MD -c in/a.vert in/b.comp
    -MD in/a.vert -o out
    -x glsl -fshader-stage=vert -fentry-point=other -MD -MF deps -o out -
    -S in/pragma.vert
    -S -fshader-stage=frag in/pragma.vert
    -S in/b.comp --target-env=vulkan1.1
    -S in/b.comp --target-env=vulkan1.2
    -S in/b.comp --target-env=vulkan1.4
    -S in/b.comp --target-env=opengl
    -S in/b.comp --target-spv=spv1.4 --target-env=vulkan1.3
    -c in/b.comp -mfmt=c
    -c in/b.comp -Os -g -O0 -fhlsl-iomap -fhlsl-16bit-types -fresource-set-binding frag t0 1 2 t1 3 4
    -S in/c.frag -fauto-bind-uniforms -fauto-map-locations
    -S in/c.frag -fauto-bind-uniforms -fauto-map-locations -fhlsl-offsets -fnan-clamp
    -S in/c.frag -fauto-bind-uniforms -fauto-map-locations -fubo-binding-base 10 -fssbo-binding-base frag 20
    -S in/c.frag -fauto-bind-uniforms -fauto-map-locations -ftexture-binding-base vert 10 -fsampler-binding-base 30
    -S in/c.frag -fauto-bind-uniforms -fauto-map-locations -ftexture-binding-base frag 10 -ftexture-binding-base 20
    -S in/c.frag -fauto-bind-uniforms -fauto-map-locations -fauto-combined-image-sampler
    -std=450 in/bare.comp -DSIZE=2048 -flimit-file in/limits
    in/warns.vert -w -Werror
    =
    in/warns.vert
    in/warns.vert -Werror
    -c in/broken.vert in/warns.vert in/a.vert
    -MD -c in/broken.vert
    in/search.vert
    in/c.frag
    in/bare.comp
    in/a.vert -std=460
    -std=450 in/bare.comp -DSIZE=2048
    in/a.vert -mfmt=c -S
";

/// What the two must agree on about an output: all of a text, and of SPIR-V the version and the interface.
fn essentials(name: &str, contents: &[u8]) -> String {
    let text = String::from_utf8_lossy(contents);
    if contents.starts_with(&0x0723_0203_u32.to_ne_bytes()) {
        format!("{name}: {:?}", &contents[..8])
    } else if text.starts_with("{0x") {
        format!("{name}: {}", &text[..22])
    } else if text.starts_with("; SPIR-V") {
        let is_interface =
            |line: &&str| ["Version", "Binding", "Location", "Offset"].iter().any(|word| line.contains(word));
        let without_comment = |line: &str| line.trim().split("  ").next().unwrap().to_owned();
        let mut lines: Vec<_> = text
            .lines()
            .filter(is_interface)
            .filter(|line| !line.contains("OpVariable"))
            .map(without_comment)
            .collect();
        lines.extend(text.split("OpEntryPoint ").nth(1).and_then(|rest| rest.split(' ').next()).map(str::to_owned));
        lines.sort();
        format!("{name}: {lines:?}, NMin {}", text.contains("NMin"))
    } else {
        format!("{name}: {text}")
    }
}

/// The place and severity of the first message, as in `in/a.vert:3: error`.
fn first_place(run: &Run) -> String {
    run.stderr.split(": ").take(2).collect::<Vec<_>>().join(": ")
}

#[test]
fn commands_do_what_they_do_in_glslc() {
    let glslc = Sandbox::new(&[]).run_program("glslc", "--version", "");
    assert!(glslc.text().starts_with("shaderc v"), "the glslc on the PATH is not Google's");
    let mut same_words = true;
    let mut differences = String::new();
    for line in COMMANDS.trim().lines().map(str::trim) {
        if line == "=" {
            same_words = false;
            continue;
        }
        let [expected, found] = ["glslc", PROGRAM].map(|program| {
            let sandbox = Sandbox::new(&FILES);
            let mut run = sandbox.run_program(program, line, EMPTY_SHADER);
            run.stderr = run.stderr.replace("shaderc-rs: ", "glslc: ");
            let written = sandbox.files("").into_iter().filter(|(name, _)| !name.starts_with("in/"));
            let outputs: Vec<_> = written.map(|(name, contents)| essentials(&name, &contents)).collect();
            (
                run.status,
                essentials("stdout", &run.stdout),
                outputs,
                if same_words { run.stderr } else { first_place(&run) },
            )
        });
        if found != expected {
            differences += &format!("{line}\n  glslc: {expected:?}\n  ours:  {found:?}\n");
        }
    }
    assert!(differences.is_empty(), "\n{differences}");
}

/// Runs a build tool three times: it must build, then rest, and then build again once the include is newer.
fn check_rebuilds(tool: &str, script: (&str, &str), output: &str) {
    const INCLUDE: &str = "in/a b/$c#d.h";
    let script = (script.0, &*script.1.replace("PROGRAM", &format!("'{}'", PROGRAM.replace('$', "$$"))));
    let shader = "#version 450\n#include \"a b/$c#d.h\"\nvoid main() {}\n";
    let sandbox = Sandbox::new(&[script, ("in/my shader.vert", shader), (INCLUDE, "")]);
    let build = || {
        sandbox.run_program(tool, "", "").succeeds();
        sandbox.path(output).metadata().unwrap().modified().unwrap()
    };
    let first = build();
    assert_eq!(build(), first, "{tool} rebuilt with no change");
    let include = std::fs::File::options().write(true).open(sandbox.path(INCLUDE)).unwrap();
    include.set_modified(SystemTime::now() + Duration::from_secs(60)).unwrap();
    assert!(sandbox.run_program(tool, "", "").succeeds().text().contains("shaderc-rs"), "{tool} missed the change");
}

#[test]
fn make_and_ninja_follow_depfiles() {
    let compile = "PROGRAM 'in/my shader.vert' -o out -MD -MP";
    let build = "PROGRAM build in -q -o compiled --stamp out --depfile out.d";
    for command in [compile, build] {
        check_rebuilds("make", ("Makefile", &format!("out:\n\t{command}\n-include out.d\n")), "out");
        let ninja = format!("rule shader\n  command = {command}\n  depfile = out.d\nbuild out: shader\n");
        check_rebuilds("ninja", ("build.ninja", &ninja), "out");
    }
}

//! Host types from `reflect` and from a manifest. The conformance tier runs them on a device.

mod sandbox;

use sandbox::{EMPTY_SHADER, Sandbox};

const LIGHT: &str = "struct Light { float range[2]; vec3 color; };\n";

fn shader(storage: &str) -> String {
    format!(
        "#version 450\n#include \"light.h\"\nlayout(binding = 0) {storage} Scene {{ Light sun; }};\nvoid main() {{}}\n"
    )
}

fn project(types: &str) -> Sandbox {
    let manifest = format!("version = 1\n{types}\n[[shaders]]\nfiles = '*.vert'\n");
    let (uniform, buffer) = (shader("uniform"), shader("buffer"));
    Sandbox::new(&[
        ("shaders.toml", &manifest),
        ("light.h", LIGHT),
        ("a.vert", &uniform),
        ("b.vert", &uniform),
        ("c.vert", &buffer),
    ])
}

#[test]
fn files() {
    sandbox::check_folder("host_types");
}

#[test]
fn rustc_takes_any_names() {
    let sandbox =
        Sandbox::new(&[("types", include_str!("host_types/names.comp")), ("fn", EMPTY_SHADER), ("FN", EMPTY_SHADER)]);
    sandbox.run("reflect --emit=rust -fshader-stage=comp types fn FN -o code.rs").succeeds();
    let uses = "pub fn uses(value: types_::Self_) -> [u32; 3] {
        [value.Self_.type_2 as u32 + value.None_ as u32, types_::SELF_BINDING_2, types_::LIGHT_COUNT_ID]
    }";
    sandbox.write("lib.rs", format!("#![no_std]\ninclude!(\"code.rs\");\n{uses}"));
    sandbox.run_program("rustc", "--edition=2024 --crate-type=lib --emit=metadata -Dwarnings lib.rs", "").succeeds();
}

#[test]
fn a_struct_is_one_type_for_each_layout() {
    let sandbox = project("types = [{ emit = 'rust' }, { emit = 'c', name = 'include/shaders.h' }]");
    sandbox.run("build").succeeds();
    let (rust, c) = (sandbox.text("compiled/types.rs"), sandbox.text("compiled/include/shaders.h"));
    assert_eq!(rust.matches("pub struct Light").count(), 2);
    assert_eq!(rust.matches("pub use super::types::Light;").count(), 2);
    assert!(rust.split("pub mod c_vert").nth(1).unwrap().contains("pub use super::types::Light_2 as Light;"));
    assert!(c.contains("typedef struct a_vert_Light b_vert_Light;") && c.contains("typedef struct c_vert_Light {"));
}

#[test]
fn types_follow_the_shaders_and_the_manifest() {
    let sandbox = project("types = { emit = 'rust' }");
    sandbox.run("build").succeeds();
    let first = sandbox.text("compiled/types.rs");
    sandbox.write("c.vert", "#version 450\nmistake");
    sandbox.run("build").fails_with("c.vert");
    assert_eq!(sandbox.text("compiled/types.rs"), first);

    sandbox.write("c.vert", shader("buffer").replace("sun", "moon"));
    assert!(sandbox.run("build").succeeds().stderr.contains("1 compiled, 2 up to date"));
    assert_eq!(sandbox.text("compiled/types.rs").matches("pub sun: Light,").count(), 1);
    assert!(sandbox.text("compiled/types.rs").contains("pub moon: Light_2,"));

    sandbox.write("shaders.toml", sandbox.text("shaders.toml").replace("'rust'", "'rust', bytemuck = true"));
    sandbox.run("build").succeeds();
    let with_bytemuck = sandbox.text("compiled/types.rs");
    assert!(with_bytemuck.contains("pub moon") && !with_bytemuck.contains("unsafe"));
    std::fs::remove_file(sandbox.path("compiled/types.rs")).unwrap();
    sandbox.run("build").succeeds();
    assert_eq!(sandbox.text("compiled/types.rs"), with_bytemuck);

    sandbox.write("compiled/types.h", "int mine;\n");
    sandbox.write("shaders.toml", sandbox.text("shaders.toml").replace("'rust', bytemuck = true", "'c'"));
    sandbox.run("build").fails_with("which no build wrote");
    assert_eq!(sandbox.names("compiled"), ["a.vert.spv", "b.vert.spv", "c.vert.spv", "types.h"]);
}

#[test]
fn mistaken_options_are_errors() {
    for (types, error) in [
        ("{ emit = 'go' }", "expected rust or c"),
        ("{ name = 'x' }", "no `emit`"),
        ("{ emit = 'c', derive = true }", "unknown key `derive`"),
        ("{ emit = 'c', bytemuck = true }", "only for Rust"),
        ("{ emit = 'c', map = { float3 = 'x' } }", "`float3` cannot be mapped"),
        ("{ emit = 'c', map = { vec3 = 'x; int' } }", "not the name of a type"),
        ("{ emit = 'rust', map = { vec3 = 'x' } }", "needs `bytemuck`"),
        ("{ emit = 'c', name = '../x.h' }", "cannot be the name"),
        ("{ emit = 'c', name = 'a.vert.spv' }", "and generated types would both be written"),
        ("[{ emit = 'c' }, { emit = 'c' }]", "would both be written"),
    ] {
        project(&format!("types = {types}")).run("build").fails_with(error);
    }
    project("").run("reflect --bytemuck a.vert").fails_with("need --emit=rust");
    project("").run("reflect --emit=c --json a.vert").fails_with("--json cannot go with");
}

//! Links the stages in each file of `link/`, and prints their interfaces or the errors.
//!
//! A line `// stage: NAME` starts a stage. `// set:` lists options as `NAME=VALUE`.

use std::fmt::Write;
use std::path::Path;

use shaderc_rs::reflect::Reflection;
use shaderc_rs::{CompileOptions, Compiler, Format, Output, ShaderKind, Source};

fn sources(text: &str) -> Vec<Source<'_>> {
    let stages = text.split("// stage: ").skip(1).map(|stage| stage.split_once('\n').unwrap());
    let kind = |name: &str| ShaderKind::from_extension(name.rsplit('.').next().unwrap());
    stages.map(|(name, text)| Source { name, text: text.as_bytes(), kind: kind(name) }).collect()
}

fn describe(reflection: &Reflection, text: &mut String) -> std::fmt::Result {
    let entry = &reflection.entry_points[0];
    for (direction, variables) in [("in", &entry.inputs), ("out", &entry.outputs)] {
        for variable in variables {
            let Some(location) = variable.location else { continue };
            let (ty, name) = (&variable.ty.name, &variable.name);
            writeln!(text, "  {direction} {location}.{} {ty} {name}", variable.component)?;
        }
    }
    for descriptor in &reflection.descriptors {
        write!(text, "  binding {}.{} {}", descriptor.set, descriptor.binding, descriptor.name)?;
        for member in descriptor.ty.structure.iter().flat_map(|&index| &reflection.structs[index].members) {
            write!(text, " {}@{}", member.name, member.offset.unwrap())?;
        }
        writeln!(text)?;
    }
    Ok(())
}

#[test]
fn files() {
    file_tests::check_folder(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/link"), "//", |case| {
        let mut options = CompileOptions::default();
        options.set_reflect(true);
        for (name, value) in
            case.setting("set").unwrap_or_default().split_whitespace().flat_map(|it| it.split_once('='))
        {
            options.set(name, value).unwrap();
        }
        let (compiler, sources) = (Compiler::default(), sources(&case.input));
        let program = compiler.link(&sources, Format::Spirv, &options);
        let checked = compiler.check_link(sources.iter().map(|&source| compiler.parse(source, &options)).collect());
        assert_eq!(checked.len(), program.messages().count());
        let mut text: String = program.messages().map(|message| message.render(false)).collect();
        for (source, stage) in sources.iter().zip(&program.stages) {
            let Ok(Output::Binary(words)) = &stage.output else { continue };
            shaderc_rs::reflect::reflect(words).expect("the output passes the verifier");
            text += &format!("{}\n", source.name);
            describe(stage.reflection.as_ref().unwrap().as_ref().unwrap(), &mut text).unwrap();
        }
        text
    });
}

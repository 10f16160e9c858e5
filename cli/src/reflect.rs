//! The `reflect` subcommand.

use serde_json::json;
use shaderc_rs::reflect::{Error, Reflection, check_pipeline, reflect};
use shaderc_rs::{Compiler, Failure, Format, Message, Severity, Source, words_from_bytes};

use crate::arguments::{Input, Request};
use crate::console::{self, Console};
use crate::{REFLECT_SUMMARY, Result, arguments, compile, flags, help};

pub fn run(arguments: &[String], console: &mut Console) -> Result {
    let mut request = arguments::parse(arguments, flags::REFLECT, console)?;
    if let Some(information) = request.information {
        let introduction = format!(
            "{REFLECT_SUMMARY}\n\nUsage: {} reflect [options] FILE...\n\n\
             A FILE is GLSL or SPIR-V. Several are the stages of one pipeline, and are checked against each other.\n",
            console.program()
        );
        return help::print(information, flags::REFLECT, || introduction);
    } else if request.inputs.is_empty() {
        return Err("no input files".to_owned());
    }
    request.options.set_include_directories(&request.include_directories);
    request.options.set_reflect(true);
    let reflections: Vec<_> =
        request.inputs.iter().map(|input| reflect_input(&request, input, console)).collect::<Result<_>>()?;
    let Some(reflections) = reflections.into_iter().collect::<Option<Vec<_>>>() else { return Ok(()) };
    let modules: Vec<_> =
        request.inputs.iter().map(|input| console::input_name(input.path)).zip(&reflections).collect();
    let mismatches = if modules.len() > 1 { check_pipeline(&modules) } else { Vec::new() };
    let text = match &modules[..] {
        [(_, only)] if request.json => format!("{:#}\n", json!(only)),
        [(_, only)] => only.to_string(),
        _ if request.json => {
            let modules: Vec<_> =
                modules.iter().map(|(file, reflection)| json!({ "file": file, "reflection": reflection })).collect();
            format!("{:#}\n", json!({ "modules": modules, "mismatches": mismatches }))
        }
        _ => modules.iter().map(|(file, reflection)| format!("{file}: {reflection}")).collect::<Vec<_>>().join("\n"),
    };
    console::write_output(request.output.unwrap_or("-"), text.as_bytes())?;
    for mismatch in mismatches {
        console.message(&Message::new(Severity::Error, &mismatch.module, None, mismatch.text));
    }
    Ok(())
}

/// `None` once the input's errors have been reported.
fn reflect_input(request: &Request<'_>, input: &Input<'_>, console: &mut Console) -> Result<Option<Reflection>> {
    let (name, bytes) = (console::input_name(input.path), compile::read(input)?);
    let format = request.format.unwrap_or_default();
    let compilation = match words_from_bytes(&bytes) {
        Ok(_) if format.is_translation() => Compiler::default().optimize(name, &bytes, format, &request.options),
        Ok(words) => return Ok(report(reflect(&words), name, console)),
        Err(error) if input.path.ends_with(".spv") => return Err(format!("'{name}': {error}")),
        Err(_) => {
            let source = Source { name, text: &bytes, kind: compile::kind(input) };
            let format = if format.is_translation() { format } else { Format::Spirv };
            Compiler::default().compile(source, format, &request.options)
        }
    };
    if compilation.output == Err(Failure::NoStage) {
        return Err(compile::no_stage(input.path));
    }
    for message in &compilation.messages {
        console.message(message);
    }
    Ok(compilation.reflection.and_then(|reflection| report(reflection, name, console)))
}

fn report(result: std::result::Result<Reflection, Error>, name: &str, console: &mut Console) -> Option<Reflection> {
    result.inspect_err(|error| console.message(&Message::new(Severity::Error, name, None, error.to_string()))).ok()
}

//! The WebAssembly module of the JavaScript package.

mod host;
mod tables;

use serde::Deserialize;
use serde_json::{Value, json};
use shaderc_rs::script::{self, Outcome};
use shaderc_rs::{CompileOptions, Error, IncludeCallbackResult, IncludeType, ResolvedInclude, Result};

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Function {
    Compile,
    Translate,
    Reflect,
}

/// All of a call but its options and its source.
#[derive(Deserialize)]
struct Request {
    function: Function,
    name: String,
    stage: Option<String>,
    emit: String,
    reflect: bool,
}

/// Runs once for each instance.
#[unsafe(no_mangle)]
extern "C" fn start() {
    std::panic::set_hook(Box::new(|panic| host::report_panic(&panic.to_string())));
}

/// Receives a request, the options and the source. Sends a reply in JSON, and then the output if there is one.
#[unsafe(no_mangle)]
extern "C" fn call() {
    let (request, options, source) = (host::receive(), host::receive_text(), host::receive());
    match serve(&request, &options, &source) {
        Ok(outcome) => {
            host::send(reply(&outcome).to_string().as_bytes());
            if let Some(output) = &outcome.output {
                host::send(output.as_bytes());
            }
        }
        Err(Error::ParseError(text)) => refuse(&text),
        Err(error) => refuse(&error.to_string()),
    }
}

/// JavaScript's numbers cannot hold 64 bits, so those of a constant go as text.
fn reply(outcome: &Outcome) -> Value {
    let mut reply = outcome.to_json();
    let constants = reply.pointer_mut("/reflection/specialization_constants").and_then(Value::as_array_mut);
    for constant in constants.into_iter().flatten() {
        constant["default_bits"] = constant["default_bits"].to_string().into();
    }
    reply
}

fn refuse(text: &str) {
    host::send(json!({ "bad_argument": text }).to_string().as_bytes());
}

fn serve(request: &[u8], options_json: &str, text: &[u8]) -> Result<Outcome> {
    let request: Request = serde_json::from_slice(request).map_err(|error| Error::ParseError(error.to_string()))?;
    let source = script::source(&request.name, text, request.stage.as_deref())?;
    let mut options = CompileOptions::default();
    script::set_options(options.settings_mut(), options_json)?;
    options.set_reflect(request.reflect);
    options.set_include_callback(include);
    Ok(match request.function {
        Function::Compile => script::compile(source, script::format(&request.emit)?, &options),
        Function::Translate => script::compile(source, script::language(&request.emit)?, &options),
        Function::Reflect => script::reflect(source, script::format(&request.emit)?, &options),
    })
}

fn include(name: &str, kind: IncludeType, from: &str, _depth: usize) -> IncludeCallbackResult {
    match host::find_include(name, from, kind == IncludeType::Relative) {
        (resolved_name, Some(content)) => Ok(ResolvedInclude { resolved_name, content }),
        (path, None) => Err(format!("`includes` has no '{path}'")),
    }
}

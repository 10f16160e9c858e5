//! The `opt` subcommand.

use shaderc_rs::{Compiler, Format};

use crate::console::{self, Console};
use crate::{OPT_SUMMARY, Result, arguments, flags, help};

pub fn run(arguments: &[String], console: &mut Console) -> Result {
    let request = arguments::parse(arguments, flags::OPT, console)?;
    if let Some(information) = request.information {
        let usage = format!("Usage: {} opt [options] FILE -o OUTPUT", console.program());
        let introduction = || format!("{OPT_SUMMARY}\n\n{usage}\n\nFILE is binary or assembly; - is standard input.\n");
        return help::print(information, flags::OPT, introduction);
    }
    let [input] = &request.inputs[..] else { return Err("opt takes one input file".to_owned()) };
    let format = request.output_format()?;
    let output = request.output.or((format != Format::Spirv).then_some("-"));
    let output = output.ok_or("opt needs -o to name its output file")?;
    let module = console::read_input(input.path)?;
    let result = Compiler::default().optimize(console::input_name(input.path), &module, format, &request.options);
    console.compilation(&result);
    result.output.map_or(Ok(()), |module| console::write_output(output, module.as_bytes()))
}

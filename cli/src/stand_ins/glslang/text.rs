//! The texts whose shape scripts rely on: versions, the C array and the depfile.

use std::fmt::Write;

use shaderc_rs::files::with_slashes;
use shaderc_rs::glslang::{self, GENERATOR_VERSION, VERSION};

use super::flags::{Information, Request};
use super::stage;
use crate::stand_ins::rows::Command;
use crate::{Result, depfile};

const WORDS_IN_LINE: usize = 8;

fn version() -> String {
    VERSION.map(|number| number.to_string()).join(".")
}

pub fn information(information: Information) -> String {
    let (version, own) = (version(), env!("CARGO_PKG_VERSION"));
    match information {
        Information::Configuration => glslang::configuration(),
        Information::BareVersion => format!("{GENERATOR_VERSION}:{version}\n"),
        Information::Version => format!(
            "Glslang Version: {GENERATOR_VERSION}:{version}\n\
             ESSL Version: OpenGL ES GLSL 3.20 shaderc-rs {own}\n\
             GLSL Version: 4.60 shaderc-rs {own}\n\
             SPIR-V Version {:#010x}, Revision 1\n\
             This is shaderc-rs {own}, which takes the command line of glslang {version}\n",
            shaderc_rs::get_spirv_version().0
        ),
        Information::Help => format!(
            "Usage: glslang [option]... [file]...\n\n\
             Compile GLSL with shaderc-rs. Without -V or -G, only check it as an OpenGL driver would.\n\
             A file's name ends in .STAGE or .STAGE.glsl, or in .conf for limits. Files of one stage make one module.\n\n\
             Stages: {}\n\nOptions:\n{}",
            stage::ALL.each_ref().map(|stage| stage.0).join(", "),
            Request::help()
        ),
    }
}

/// The words as a list, or as a C array if it has a name.
pub fn hexadecimal(words: &[u32], name: Option<&str>) -> Result<String> {
    let mut text = format!("\t// {GENERATOR_VERSION}{}\n", version());
    if let Some(name) = name {
        let is_name = |character: char| character.is_alphanumeric() || "_$:".contains(character);
        if name.is_empty() || !name.chars().all(is_name) {
            return Err(format!("{name:?} cannot name an array in C"));
        }
        text += &format!("\t #pragma once\nconst uint32_t {name}[] = {{\n");
    }
    for (index, word) in words.iter().enumerate() {
        let separator = match index {
            0 => "\t",
            _ if index % WORDS_IN_LINE == 0 => ",\n\t",
            _ => ",",
        };
        write!(text, "{separator}{word:#010x}").expect("a string takes any text");
    }
    Ok(text + if name.is_some() { "\n};\n" } else { "\n" })
}

/// A rule for each output, with every file that was read.
pub fn dependencies(outputs: &[String], read: &[&str]) -> Result<String> {
    let read = read
        .iter()
        .map(|path| Ok(format!(" {}", depfile::escape(&with_slashes(path))?)))
        .collect::<Result<String>>()?;
    outputs.iter().map(|output| Ok(format!("{}:{read}\n", depfile::escape(output)?))).collect()
}

//! Building from a build script: the generated module, and what cargo is told.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::{Builder, Built, Report, Stopped, choosers, error_in, io_error, names, outputs};
use crate::format::word_list;
use crate::host_types::{Language, MARK, names::of_file};
use crate::{Format, Severity};

impl Builder {
    /// Builds into `OUT_DIR/name/`, and writes `OUT_DIR/name.rs` with a constant for each output: `&[u32]` for SPIR-V,
    /// and `&str` for text. A shader with permutations also gets a function that chooses one by its values.
    ///
    /// Cargo is told to run the script again when a shader, an include or a folder changes. It shows any warnings,
    /// and on an error it fails the build once the script ends.
    ///
    /// # Panics
    /// If `OUT_DIR` is not set, as outside a build script.
    pub fn build_for_cargo(self, name: &str) {
        _ = self.write_module(name);
    }

    /// As [`build_for_cargo`](Self::build_for_cargo), and returns the report, with each output's reflection.
    pub fn build_for_cargo_with_report(self, name: &str) -> Report {
        self.reflect(true).write_module(name)
    }

    fn write_module(mut self, name: &str) -> Report {
        let rust_types = self.types.iter().position(|file| file.generator.language == Language::Rust);
        let out_dir = PathBuf::from(std::env::var_os("OUT_DIR").expect("OUT_DIR is set for a build script"));
        if self.shard.is_some() {
            self.problem =
                Some("a module needs every output, so a shard cannot write one; merge the shards".to_owned());
        }
        let mut report = self.output_directory(out_dir.join(name)).list_outputs(true).build();
        let module = out_dir.join(format!("{name}.rs"));
        if report.succeeded() {
            let written = module_text(&report.outputs).and_then(|mut text| {
                if let Some(types) = rust_types.map(|place| &report.types[place]) {
                    text += "\n";
                    text += &std::fs::read_to_string(types).map_err(|error| io_error(types, "read", &error))?;
                }
                outputs::write_if_changed(&module, text.as_bytes()).map_err(|error| io_error(&module, "write", &error))
            });
            if let Err(message) = written {
                report.messages.push(*message);
            }
        }
        print!("{}", instructions(&report));
        report
    }
}

/// An instruction ends at a line end, so no path or message may bring one in.
fn instructions(report: &Report) -> String {
    let mut text = String::new();
    for path in &report.dependencies {
        let is_plain = |path: &&str| !path.contains(['\n', '\r']) && path.trim() == *path;
        // Cargo looks through the whole of a folder, so one further out stands in for a path that cannot be spelled.
        let path = path.ancestors().find_map(|path| path.to_str().filter(is_plain)).filter(|path| !path.is_empty());
        text.extend(["cargo::rerun-if-changed=", path.unwrap_or("."), "\n"]);
    }
    for message in &report.messages {
        let instruction = if message.severity == Severity::Error { "cargo::error=" } else { "cargo::warning=" };
        text.extend(message.render(false).lines().flat_map(|line| [instruction, line, "\n"]));
    }
    text
}

/// The words are spelled out, which aligns them, suits a target of either byte order, and needs no `unsafe`.
fn module_text(outputs: &[Built]) -> Result<String, Stopped> {
    let mut text = format!("{MARK}\n");
    let mut constants = Vec::new();
    let mut named = HashMap::new();
    for Built { name, path, format, .. } in outputs {
        let constant = of_file(names::without_extension(name, *format));
        if let Some(other) = named.insert(constant.clone(), name) {
            let problem = format!("this and '{other}' would both be the constant `{constant}`; rename one of them");
            return Err(error_in(Path::new(name), None, problem));
        }
        let bytes = std::fs::read(path).map_err(|error| io_error(path, "read", &error))?;
        let (ty, value) = match format {
            Format::Spirv => {
                let words: Vec<_> = bytes.as_chunks().0.iter().map(|&word| u32::from_ne_bytes(word)).collect();
                ("[u32]", word_list(&words, "&[\n", "];"))
            }
            _ => ("str", format!("{:?};\n", String::from_utf8_lossy(&bytes))),
        };
        let about = format!("`{}`", name.replace(|character: char| character == '`' || character.is_control(), " "));
        text += &format!("\n#[doc = {about:?}]\n#[allow(dead_code)]\npub const {constant}: &{ty} = {value}");
        constants.push(constant);
    }
    Ok(text + &choosers::text(outputs, &constants))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_that_give_one_identifier_are_refused() {
        let built = |name: &str| Built {
            name: name.to_owned(),
            path: "Cargo.toml".into(),
            format: Format::Assembly,
            permutation: Vec::new(),
            reflection: None,
            family: Default::default(),
        };
        let error = module_text(&[built("a-b.vert"), built("a_b.vert")]).unwrap_err();
        assert!(error.text.contains("'a-b.vert' would both be the constant `A_B_VERT`"));
    }

    #[test]
    fn a_path_stays_on_its_line() {
        let dependencies = [r"C:\my shaders\a.vert", "shaders/x\ncargo::error=y/a.vert"].map(PathBuf::from).to_vec();
        let expected = "cargo::rerun-if-changed=C:\\my shaders\\a.vert\ncargo::rerun-if-changed=shaders\n";
        assert_eq!(instructions(&Report { dependencies, ..Report::default() }), expected);
    }
}

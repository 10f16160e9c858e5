//! Each row of the table of options means the same by its name, on a command line and in a manifest.

use shaderc_rs::options::{Flag, Row, SECTIONS, Takes, Value, rows};
use shaderc_rs::{Builder, Settings};

use crate::console::Console;
use crate::request::Request;
use crate::subcommands::{self, Invocation};
use crate::{flags, glslc};

/// The flags that do not take the text of their row: each with a value, and the text that means the same.
const OWN_GRAMMARS: [(&str, &str, &str); 7] = [
    ("-flimit", "MaxDrawBuffers 4", "MaxDrawBuffers=4"),
    ("-fubo-binding-base", "3", "ubo=3"),
    ("-fcbuffer-binding-base", "3", "ubo=3"),
    ("-fssbo-binding-base", "3", "ssbo=3"),
    ("-ftexture-binding-base", "3", "texture=3"),
    ("-fsampler-binding-base", "3", "sampler=3"),
    ("-fimage-binding-base", "3", "image=3"),
];

/// A value as text, and in TOML.
fn example(row: &Row) -> (&'static str, String) {
    match row.value {
        Value::Switch(_) => ("true", "true".to_owned()),
        Value::Number(_) => ("0x20", "32".to_owned()),
        Value::Path(_) => ("some folder", "['some folder']".to_owned()),
        Value::Word { example, .. } => (example, format!("{example:?}")),
        Value::Words { example, .. } => (example, format!("{:?}", example.split(',').collect::<Vec<_>>())),
        Value::Pair { example, .. } => (example, format!("{{ '{}' }}", example.replacen('=', "' = '", 1))),
        Value::Numbers { example, .. } => (example, format!("{{ '{} }}", example.replacen('=', "' = ", 1))),
        _ => panic!("`{}` has a kind of value that needs an example here", row.name),
    }
}

/// Arguments that use a flag, and the text that they stand for.
fn use_of(row: &Row, flag: &Flag) -> (Vec<String>, &'static str) {
    let (value, text) = match OWN_GRAMMARS.iter().find(|(name, ..)| *name == flag.name) {
        Some(&(_, value, text)) => (value, text),
        None => (example(row).0, example(row).0),
    };
    match flag.takes {
        Takes::Nothing { means } => (vec![flag.name.to_owned()], means),
        Takes::Attached { .. } | Takes::Optional { .. } => (vec![flag.with_attached(value)], text),
        _ => (vec![flag.name.to_owned(), value.to_owned()], text),
    }
}

fn through_glslc(arguments: &[String]) -> String {
    format!("{:?}", glslc::parse(arguments, &mut Console::new(None)).unwrap().options)
}

fn through_subcommand(name: &str, arguments: &[String]) -> String {
    let subcommand = subcommands::find(name).unwrap();
    let matches = subcommand.parse(arguments, "shaderc-rs").unwrap().unwrap();
    format!("{:?}", Invocation::new(&matches, &subcommand.flags).request(&mut Console::new(None)).unwrap().options)
}

#[test]
fn each_example_changes_the_settings() {
    for row in rows() {
        let mut settings = Settings::default();
        settings.set(row.name, example(row).0).unwrap();
        assert_ne!(format!("{settings:?}"), format!("{:?}", Settings::default()), "{}", row.name);
    }
}

#[test]
fn each_row_holds_on_the_command_line() {
    for section in SECTIONS {
        for row in section.rows {
            assert!(!row.flags.is_empty(), "`{}` has no flag", row.name);
            // No text names the kind of resource that only HLSL has.
            for flag in row.flags.iter().filter(|flag| flag.name != "-fuav-binding-base") {
                let (arguments, text) = use_of(row, flag);
                let mut options = Request::new().options;
                options.set(row.name, text).unwrap();
                let expected = format!("{options:?}");
                assert_eq!(through_glslc(&arguments), expected, "{arguments:?}");
                assert_eq!(through_subcommand("reflect", &arguments), expected, "{arguments:?}");
                if flag.name != "-w" {
                    assert_eq!(through_subcommand("build", &arguments), expected, "{arguments:?}");
                }
                if section.applies_to_spirv {
                    assert_eq!(through_subcommand("opt", &arguments), expected, "{arguments:?}");
                }
            }
        }
    }
}

#[test]
fn each_row_holds_in_a_manifest() {
    let folder = tempfile::tempdir().unwrap();
    let builder = |line: &str| {
        std::fs::write(folder.path().join("shaders.toml"), format!("version = 1\n{line}\n[[shaders]]\nfiles = 'a'"))
            .unwrap();
        Builder::from_manifest(folder.path()).unwrap()
    };
    for row in rows() {
        let (text, toml) = example(row);
        let from_manifest = builder(&format!("{} = {toml}", row.name));
        assert_eq!(format!("{from_manifest:?}"), format!("{:?}", builder("").set(row.name, text)), "{}", row.name);
    }
}

#[test]
fn a_subcommand_applies_flags_in_their_order() {
    for line in
        ["-O -Os -O0 -O", "-gVS -g", "-DA=1 -DB -DA=2", "-fubo-binding-base frag 3 a.frag -fsplit-samplers b.frag"]
    {
        let arguments: Vec<_> = line.split(' ').map(str::to_owned).collect();
        assert_eq!(through_subcommand("reflect", &arguments), through_glslc(&arguments), "{line}");
    }
}

#[test]
fn no_name_stands_twice() {
    let mut names: Vec<_> = flags::COMPILE.list().iter().map(|listed| listed.flag.name).collect();
    names.extend(rows().map(|row| row.name));
    names.sort_unstable();
    assert_eq!(names.windows(2).find(|pair| pair[0] == pair[1]), None);
}

//! The flags that say what to read, write and print. Those that say how to compile are in the library's
//! [table of options](shaderc_rs::options). Both parsers, the help text and the completions read these rows and those.

use shaderc_rs::options::{self, Flag, Problem, Row, SECTIONS};
use shaderc_rs::{Format, ShaderKind, SourceLanguage};

use self::Effect::{Note, Read};
use crate::console::{self, Console};
use crate::request::{Information, Request};

type Applied = Result<(), Problem>;

/// What a flag does with its value.
#[derive(Clone, Copy)]
pub enum Effect {
    /// It sets one of the library's options.
    Option(&'static Row),
    /// It changes the request, and any value will do.
    Note(for<'a> fn(&mut Request<'a>, &'a str)),
    /// It changes the request, or refuses the value.
    Read(fn(&mut Request<'_>, &str) -> Applied),
    /// It changes how messages are printed.
    Console(fn(&mut Console, &str) -> Applied),
    /// Nothing, but a list of HLSL registers follows it.
    Registers,
}

/// Flags under one heading in help text.
pub struct Group {
    pub title: &'static str,
    pub flags: &'static [(Flag, Effect)],
}

/// The flags that a command takes.
pub struct FlagSet {
    pub own: &'static [Group],
    pub options: Options,
}

/// Which of the library's options a command takes.
#[derive(Clone, Copy)]
pub enum Options {
    None,
    ForSpirv,
    All,
}

/// A flag as help text lists it.
pub struct Listed {
    pub title: &'static str,
    pub flag: &'static Flag,
    pub effect: Effect,
}

impl FlagSet {
    pub const NONE: Self = Self { own: &[], options: Options::None };

    fn sections(&self) -> impl Iterator<Item = &'static options::Section> {
        SECTIONS.iter().filter(|section| match self.options {
            Options::None => false,
            Options::ForSpirv => section.applies_to_spirv,
            Options::All => true,
        })
    }

    pub fn list(&self) -> Vec<Listed> {
        let mut list = Vec::new();
        for Group { title, flags } in self.own {
            list.extend(flags.iter().map(|(flag, effect)| Listed { title, flag, effect: *effect }));
        }
        for section in self.sections() {
            for row in section.rows {
                let effect = Effect::Option(row);
                list.extend(row.flags.iter().map(|flag| Listed { title: section.title, flag, effect }));
            }
        }
        list
    }

    /// The flag that `argument` is, alone or with a value attached. It allocates nothing, as every compile runs it.
    pub fn find(&self, argument: &str) -> Option<(&'static Flag, Effect)> {
        // The letter after the dash rules most flags out.
        let letter = *argument.as_bytes().get(1)?;
        let fits = |flag: &Flag| flag.name.as_bytes()[1] == letter && flag.is_spelled_by(argument);
        for group in self.own {
            if let Some((flag, effect)) = group.flags.iter().find(|(flag, _)| fits(flag)) {
                return Some((flag, *effect));
            }
        }
        for section in self.sections() {
            for row in section.rows {
                if let Some(flag) = row.flags.iter().find(|flag| fits(flag)) {
                    return Some((flag, Effect::Option(row)));
                }
            }
        }
        None
    }
}

pub const COMPILE: FlagSet = FlagSet {
    own: &[OUTPUT, MODES, SOURCE, OPTIMIZATION, DEPENDENCIES, MESSAGES, HELP, VERSION, HLSL],
    options: Options::All,
};

pub const OUTPUT: Group = Group {
    title: "Output",
    flags: &[
        (Flag::either("-o", "FILE", "Write the output here; - is standard output"), Note(output)),
        (Flag::switch("-S", "Write SPIR-V assembly"), Note(|request, _| request.assembly = true)),
        (Flag::attached("-mfmt", "FORMAT", "Write the words as bin (the default), num or c"), Read(word_format)),
        (Flag::either("--emit", "FORMAT", "Write another format, listed below"), Read(format)),
    ],
};

pub const REPORT: Group = Group {
    title: "Output",
    flags: &[
        (Flag::either("-o", "FILE", "Write the description here instead of to standard output"), Note(output)),
        (Flag::switch("--json", "Write JSON instead of a table"), Note(|request, _| request.json = true)),
        (
            Flag::either(
                "--emit",
                "FORMAT",
                "Write host types in rust or c, or describe the translation to another language",
            ),
            Read(format),
        ),
    ],
};

const MODES: Group = Group {
    title: "Modes",
    flags: &[
        (Flag::switch("-c", "Compile each input to a file of its own"), Note(|request, _| request.separately = true)),
        (Flag::switch("-E", "Only preprocess, to standard output"), Note(|request, _| request.preprocess = true)),
    ],
};

pub const SOURCE: Group = Group {
    title: "Source",
    flags: &[
        (
            Flag::attached("-fshader-stage", "STAGE", "The stage of the files that follow: vert, frag, comp and so on"),
            Read(stage),
        ),
        (Flag::either("-x", "LANGUAGE", "The language of the files that follow; only glsl compiles"), Read(language)),
        (Flag::next("-flimit-file", "FILE", "Read resource limits from a file"), Read(limit_file)),
        (
            Flag::switch("--show-limits", "List the limits and their defaults"),
            Note(|request, _| request.information = Some(Information::Limits)),
        ),
    ],
};

pub const OPTIMIZATION: Group = Group {
    title: "Optimisation",
    flags: &[(
        Flag::either("--print-after", "PASS,...|all", "Print the module to standard error after these passes"),
        Read(print_after),
    )],
};

const DEPENDENCIES: Group = Group {
    title: "Dependencies",
    flags: &[
        (Flag::switch("-M", "Write a Make rule instead of compiling"), Note(only_dependencies)),
        (Flag::switch("-MM", "The same"), Note(only_dependencies)),
        (
            Flag::switch("-MD", "Compile, and write the rule to OUTPUT.d"),
            Note(|request, _| request.dependencies.also = true),
        ),
        (
            Flag::next("-MF", "FILE", "Write the rule here"),
            Note(|request, file| request.dependencies.file = Some(file)),
        ),
        (
            Flag::next("-MT", "TARGET", "The rule's target, as it is to be written"),
            Note(|request, target| request.dependencies.target = Some(target)),
        ),
        (
            Flag::switch("-MP", "Add an empty rule for each include"),
            Note(|request, _| request.dependencies.phony = true),
        ),
    ],
};

pub const MESSAGES: Group = Group {
    title: "Messages",
    flags: &[
        (Flag::either("--color", "WHEN", "auto (the default), always or never"), Effect::Console(color)),
        (
            Flag::either("--message-format", "FORMAT", "text (the default), or json for one object a line"),
            Effect::Console(message_format),
        ),
    ],
};

const HELP: Group = Group {
    title: "Messages",
    flags: &[(Flag::switch("-h", "Print this help"), Note(help)), (Flag::switch("--help", "The same"), Note(help))],
};

pub const VERSION: Group = Group {
    title: "Messages",
    flags: &[(
        Flag::switch("--version", "Print the version"),
        Note(|request, _| request.information = Some(Information::Version)),
    )],
};

const IGNORED: Effect = Note(|_, _| {});

const HLSL: Group = Group {
    title: "Accepted for glslc's sake, with no effect on GLSL",
    flags: &[
        (Flag::attached("-fentry-point", "NAME", ""), IGNORED),
        (Flag::switch("-fhlsl-16bit-types", ""), IGNORED),
        (Flag::switch("-fhlsl-functionality1", ""), IGNORED),
        (Flag::switch("-fhlsl_functionality1", ""), IGNORED),
        (Flag::switch("-fhlsl-iomap", ""), IGNORED),
        (Flag::staged("-fresource-set-binding", "[STAGE] REGISTER SET BINDING ...", ""), Effect::Registers),
    ],
};

fn output<'a>(request: &mut Request<'a>, path: &'a str) {
    request.output = Some(path);
}

fn only_dependencies(request: &mut Request<'_>, _: &str) {
    request.dependencies.only = true;
}

fn help(request: &mut Request<'_>, _: &str) {
    request.information = Some(Information::Help);
}

fn format(request: &mut Request<'_>, name: &str) -> Applied {
    request.format = Some(Format::from_name(name).ok_or(Problem::Expected("a format"))?);
    Ok(())
}

fn word_format(request: &mut Request<'_>, name: &str) -> Applied {
    match name {
        "bin" => format(request, "spirv"),
        "num" | "c" | "wgsl" => format(request, name),
        _ => Err(Problem::Expected("bin, num or c")),
    }
}

fn stage(request: &mut Request<'_>, name: &str) -> Applied {
    request.stage = Some(ShaderKind::from_name(name).ok_or_else(|| format!("stage not recognized: '{name}'"))?);
    Ok(())
}

fn language(request: &mut Request<'_>, name: &str) -> Applied {
    request.language = match name {
        "glsl" => Some(SourceLanguage::GLSL),
        "hlsl" => Some(SourceLanguage::HLSL),
        _ => return Err(format!("language not recognized: '{name}'").into()),
    };
    Ok(())
}

fn limit_file(request: &mut Request<'_>, path: &str) -> Applied {
    let bytes = console::read_input(path)?;
    options::read_limits(request.options.settings_mut(), "-flimit-file", &String::from_utf8_lossy(&bytes))
}

fn print_after(request: &mut Request<'_>, names: &str) -> Applied {
    let names: Vec<_> = names.split(',').collect();
    request.options.set_print_after(&options::passes_named(&names)?);
    Ok(())
}

fn color(console: &mut Console, when: &str) -> Applied {
    console.color = match when {
        "auto" => None,
        "always" => Some(true),
        "never" => Some(false),
        _ => return Err(Problem::Expected("auto, always or never")),
    };
    Ok(())
}

fn message_format(console: &mut Console, format: &str) -> Applied {
    console.json = match format {
        "text" => false,
        "json" => true,
        _ => return Err(Problem::Expected("text or json")),
    };
    Ok(())
}

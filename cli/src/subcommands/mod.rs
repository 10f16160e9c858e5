//! The subcommands, which clap reads. Each is a file here and a row of [`ALL`].

mod build;
mod check;
mod completions;
mod install_links;
mod link;
mod lsp;
mod opt;
mod reduce;
mod reflect;

use clap::{ArgMatches, Command, FromArgMatches};
use shaderc_rs::options::Takes;

use crate::clap_flags::{self, Word};
use crate::console::{self, Console};
use crate::flags::{FlagSet, Options};
use crate::request::Request;
use crate::{Result, help};

pub static ALL: &[Subcommand] = &[
    check::SUBCOMMAND,
    link::SUBCOMMAND,
    opt::SUBCOMMAND,
    reflect::SUBCOMMAND,
    build::SUBCOMMAND,
    reduce::SUBCOMMAND,
    lsp::SUBCOMMAND,
    install_links::SUBCOMMAND,
    completions::SUBCOMMAND,
];

pub struct Subcommand {
    pub name: &'static str,
    pub summary: &'static str,
    /// The flags that it shares with glslc's command line.
    pub flags: FlagSet,
    /// Adds the arguments that are its own.
    arguments: fn(Command) -> Command,
    run: fn(&Invocation<'_>, &mut Console) -> Result,
}

pub fn find(name: &str) -> Option<&'static Subcommand> {
    ALL.iter().find(|subcommand| subcommand.name == name)
}

impl Subcommand {
    fn command(&self) -> Command {
        let command = clap_flags::add_flags(Command::new(self.name), &self.flags);
        let command = (self.arguments)(command).about(self.summary);
        match self.flags.options {
            Options::None => command,
            Options::ForSpirv | Options::All => command.after_help(help::formats_and_passes()),
        }
    }

    pub fn parse_and_run(&self, arguments: &[String], console: &mut Console) -> Result {
        match self.parse(arguments, console.program())? {
            Some(matches) => (self.run)(&Invocation::new(&matches, &self.flags), console),
            None => Ok(()),
        }
    }

    /// `None` once the help that was asked for has been printed.
    pub fn parse(&self, arguments: &[String], program: &str) -> Result<Option<ArgMatches>> {
        let command = self.command().no_binary_name(true).bin_name(format!("{program} {}", self.name));
        let arguments = clap_flags::add_dashes(arguments, &self.flags, &command)?;
        let error = match command.try_get_matches_from(arguments) {
            Ok(matches) => return Ok(Some(matches)),
            Err(error) => error,
        };
        if error.use_stderr() {
            let text = clap_flags::remove_dashes(error.to_string(), &self.flags, "--", "-");
            return Err(text.trim_start_matches("error: ").trim_end().to_owned());
        }
        // The space keeps the columns in line.
        let help = clap_flags::remove_dashes(error.to_string(), &self.flags, "--", " -");
        console::write_output("-", help.as_bytes())?;
        Ok(None)
    }
}

/// A subcommand's command line, as clap has read it.
pub struct Invocation<'a> {
    matches: &'a ArgMatches,
    words: Vec<Word<'a>>,
}

impl<'a> Invocation<'a> {
    pub fn new(matches: &'a ArgMatches, flags: &FlagSet) -> Self {
        Self { matches, words: clap_flags::words(matches, flags) }
    }

    /// The subcommand's own arguments.
    fn arguments<T: FromArgMatches>(&self) -> Result<T> {
        T::from_arg_matches(self.matches).map_err(|error| error.to_string())
    }

    /// What the inputs and the shared flags ask for.
    pub fn request(&self, console: &mut Console) -> Result<Request<'a>> {
        let mut request = Request::new();
        for word in &self.words {
            match *word {
                Word::Input(path) => request.add_input(path)?,
                Word::Flag { flag, effect, value } => {
                    let argument = match flag.takes {
                        Takes::Attached { .. } | Takes::Optional { .. } => flag.with_attached(value),
                        _ => flag.name.to_owned(),
                    };
                    request.add_flag((flag, effect), &argument, value, console)?;
                }
            }
        }
        Ok(request)
    }
}

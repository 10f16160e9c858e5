//! The `lsp` subcommand.

use std::io;

use super::Subcommand;
use crate::Result;
use crate::flags::FlagSet;

pub const SUBCOMMAND: Subcommand = Subcommand {
    name: "lsp",
    summary: "Serve an editor over standard input and output",
    flags: FlagSet::NONE,
    // Many clients pass this to every server.
    arguments: |command| command.arg(clap::arg!(--stdio "Has no effect")),
    run: |_, _| run(),
};

fn run() -> Result {
    match lsp::serve(io::BufReader::new(io::stdin()), &mut io::stdout().lock()) {
        Ok(true) => Ok(()),
        Ok(false) => Err("the editor ended the session without `shutdown`".to_owned()),
        Err(error) => Err(error.to_string()),
    }
}

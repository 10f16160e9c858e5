//! The `install-links` subcommand.

use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use clap::Args;
use memchr::memmem;
use shaderc_rs::files::{canonical, describe};

use super::Subcommand;
use crate::flags::FlagSet;
use crate::{Result, console, stand_ins};

pub const SUBCOMMAND: Subcommand = Subcommand {
    name: "install-links",
    summary: "Link this program into a folder as glslc, glslang, glslangValidator and spirv-opt",
    flags: FlagSet::NONE,
    arguments: Arguments::augment_args,
    run: |invocation, _| run(&invocation.arguments()?),
};

#[derive(Args)]
struct Arguments {
    /// Where the links go; put it first on the PATH
    folder: PathBuf,
    /// Replace other programs of those names
    #[arg(long)]
    force: bool,
}

fn run(Arguments { folder, force }: &Arguments) -> Result {
    let program = env::current_exe().and_then(|path| canonical(&path));
    let program = program.map_err(|error| format!("cannot find this program's file: {}", describe(&error)))?;
    let names = stand_ins::ALL.iter().flat_map(|stand_in| stand_in.names).chain(&["glslc"]);
    let links: Vec<_> = names.map(|name| folder.join(format!("{name}{}", env::consts::EXE_SUFFIX))).collect();
    let exists = |link: &&PathBuf| link.symlink_metadata().is_ok();
    if !force && let Some(other) = links.iter().filter(exists).find(|link| !is_ours(link)) {
        return Err(format!("'{}' is another program; choose another folder, or pass --force", other.display()));
    }
    for link in &links {
        let failure = |error| format!("cannot make '{}': {}", link.display(), describe(&error));
        fs::create_dir_all(folder).map_err(failure)?;
        // The program itself may have been given one of the names.
        if !canonical(link).is_ok_and(|target| target == program) {
            if exists(&link) {
                fs::remove_file(link).map_err(failure)?;
            }
            make_link(&program, link).map_err(failure)?;
        }
        console::write_output("-", format!("{}\n", link.display()).as_bytes())?;
    }
    Ok(())
}

/// Each release has this text in its file, by which another knows a copy of it.
static SIGNATURE: &[u8] = b"This file is the shaderc-rs command.";

/// Whether `link` leads to some release of this program, or is a copy of one.
fn is_ours(link: &Path) -> bool {
    fs::read_link(link).is_ok_and(|target| target.file_stem().is_some_and(|name| name == env!("CARGO_BIN_NAME")))
        || fs::read(link).is_ok_and(|bytes| memmem::find(&bytes, black_box(SIGNATURE)).is_some())
}

#[cfg(unix)]
fn make_link(program: &Path, link: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(program, link)
}

/// A symbolic link takes a privilege here.
#[cfg(not(unix))]
fn make_link(program: &Path, link: &Path) -> io::Result<()> {
    fs::copy(program, link).map(drop)
}

//! What only Windows does to files: it keeps names for devices, and does not replace a file that is open.

use std::io::{self, ErrorKind};
use std::path::{self, Component, Path, Prefix};
use std::time::Duration;
use std::{fs, thread};

const ERROR_SHARING_VIOLATION: i32 = 32;
/// Half a second in all.
const PAUSES_IN_MILLISECONDS: [u64; 6] = [1, 4, 15, 40, 140, 300];

/// Whether a path leads to a device, as `NUL` does. One such as `nul.spv`, which was meant for a file, is an error.
pub fn is_device(path: &Path) -> io::Result<bool> {
    let is_spelled_as_device = |path: &Path| match path.components().next() {
        Some(Component::Prefix(prefix)) => matches!(prefix.kind(), Prefix::DeviceNS(_)),
        _ => false,
    };
    if is_spelled_as_device(path) {
        return Ok(true);
    }
    // Which names those are depends on the version of Windows, and this asks it.
    let is_device = path::absolute(path).is_ok_and(|path| is_spelled_as_device(&path));
    if is_device && path.extension().is_some() {
        return Err(io::Error::other("Windows keeps this name for a device"));
    }
    Ok(is_device)
}

/// Whether every version of Windows takes this for the name of a file or folder, as it is.
pub fn is_valid_name(name: &str) -> bool {
    // `dunce` drops the prefix only from a path that means the same without it.
    let verbatim = format!(r"\\?\C:\{name}");
    dunce::simplified(Path::new(&verbatim)) != Path::new(&verbatim)
}

/// A virus scanner, or a game that reloads its shaders, holds a file open for a moment. This waits for that.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    let mut pauses = PAUSES_IN_MILLISECONDS.into_iter();
    loop {
        let Err(error) = fs::rename(from, to) else { return Ok(()) };
        if error.kind() != ErrorKind::PermissionDenied && error.raw_os_error() != Some(ERROR_SHARING_VIOLATION) {
            return Err(error);
        }
        match pauses.next() {
            Some(pause) => thread::sleep(Duration::from_millis(pause)),
            None => return Err(io::Error::new(error.kind(), "another program has it open, or access is denied")),
        }
    }
}

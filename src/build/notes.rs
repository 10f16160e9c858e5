//! The note beside a list, which says where the list's manifest is.

use std::fs;
use std::io;
use std::path::{Component, Path, PathBuf};

use super::cache::LIST_PREFIX;
use super::names::NameSet;
use super::owners::way_between;
use super::records::List;
use super::{Builder, outputs};
use crate::files::{canonical, respell};

const NOTE_PREFIX: &str = "manifest-";

/// What a manifest names in an output directory.
#[derive(Default)]
pub(super) struct Claims {
    pub files: NameSet,
    /// With the outputs whose files are named by their hash.
    pub outputs: NameSet,
}

/// What it takes to read a list's manifest again.
#[derive(Clone)]
pub(super) struct Note {
    /// A file, or a folder that has none. Its own name may be a link's.
    pub manifest: PathBuf,
    /// Whether the output directory was chosen over the manifest's own.
    pub output_is_given: bool,
    /// An index that was asked for apart from the manifest.
    pub given_index: Option<String>,
}

impl Note {
    pub fn path(list: &List) -> PathBuf {
        let name = list.path.file_name().unwrap_or_default().to_string_lossy();
        list.path.with_file_name(name.replacen(LIST_PREFIX, NOTE_PREFIX, 1))
    }

    pub fn of(builder: &Builder) -> Option<Self> {
        let (manifest, root) = (builder.manifest.as_ref()?, canonical(&builder.root.join(".")).ok()?);
        let manifest = if manifest.is_dir() { root } else { root.join(manifest.file_name()?) };
        let given_index = if builder.index_is_given { builder.index.clone() } else { None };
        Some(Self { manifest, output_is_given: builder.output_is_given, given_index })
    }

    pub fn read(list: &List, output_directory: &Path) -> Option<Self> {
        let text = fs::read_to_string(Self::path(list)).ok()?;
        let [way, output_is_given, index] = text.split('\0').collect::<Vec<_>>()[..] else { return None };
        let mut manifest = output_directory.to_owned();
        for part in Path::new(way).components() {
            match part {
                Component::ParentDir => _ = manifest.pop(),
                _ => manifest.push(part),
            }
        }
        let given_index = (!index.is_empty()).then(|| index.to_owned());
        Some(Self { manifest, output_is_given: output_is_given.parse().ok()?, given_index })
    }

    pub fn write(&self, list: &List, output_directory: &Path) -> io::Result<()> {
        let way = way_between(output_directory, &self.manifest);
        // A way to another drive is a canonical path, which must stay one.
        let way = if way.is_relative() { respell(way) } else { way };
        let Some(way) = way.to_str() else { return Ok(()) };
        let text = format!("{way}\0{}\0{}", self.output_is_given, self.given_index.as_deref().unwrap_or_default());
        outputs::write_if_changed(&Self::path(list), text.as_bytes())
    }

    pub fn is_gone(&self) -> bool {
        matches!(self.manifest.try_exists(), Ok(false))
    }

    /// The folder that the manifest's paths start from.
    pub fn root(&self) -> &Path {
        if self.manifest.is_dir() { &self.manifest } else { self.manifest.parent().unwrap_or(&self.manifest) }
    }

    /// What the manifest names in the output directory now. `None` if it cannot be read.
    #[cfg(feature = "manifest")]
    pub fn claims(&self, output_directory: &Path) -> Option<Claims> {
        let mut builder = Builder::from_manifest(&self.manifest).ok()?;
        let writes_here = canonical(&builder.output_directory).is_ok_and(|own| own == output_directory);
        if !self.output_is_given && !writes_here {
            return Some(Claims::default());
        }
        builder.index = self.given_index.clone().or(builder.index);
        let jobs = super::plan::jobs_that_match(&builder, None)?;
        let files = || super::plan::named_files(&builder, &jobs);
        let outputs = jobs.iter().map(|job| job.name.as_str()).chain(files()).collect();
        Some(Claims { files: files().collect(), outputs })
    }

    #[cfg(not(feature = "manifest"))]
    pub fn claims(&self, _: &Path) -> Option<Claims> {
        None
    }
}

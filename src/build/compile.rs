//! Compiling one job, and making its record.

use std::borrow::Cow;
use std::cell::RefCell;
use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_128;

use super::inputs::Tracker;
use super::outputs::Outputs;
use super::plan::Job;
use super::programs::Linked;
use super::records::{self, Record, Stamp};
use super::run::{Build, Outcome};
use super::sources::SourceFile;
use super::summary::relocate;
use super::{Stopped, error_in};
use crate::{Compilation, Settings, Source, pipeline};

impl<'a> Build<'a> {
    pub fn source_text(&self, source: &SourceFile) -> Result<Arc<Vec<u8>>, String> {
        if !source.is_utf8 {
            return Err("this file's path is not UTF-8; rename it".to_owned());
        }
        self.inputs.get(&source.path).text?.ok_or_else(|| "there is no such file".to_owned())
    }

    pub fn settings<'b>(&self, job: &Job<'b>) -> Cow<'b, Settings> {
        let (builder, group) = (self.builder, job.variant.group);
        let mut settings = Cow::Borrowed(&group.settings);
        if builder.reflects || builder.keeps_reflections() {
            settings.to_mut().reflects = true;
        }
        for (name, value) in job.variant.macros() {
            settings.to_mut().frontend.defines.set_or_remove(name, value);
        }
        settings
    }

    /// Also returns each path at which an include was looked for, and those of the other stages of a program.
    pub fn run_compiler(
        &self,
        job: &Job<'_>,
        text: &[u8],
        program: &Linked,
    ) -> Result<(Compilation, Vec<String>), String> {
        if !job.stages.is_empty() {
            return self.linked_stage(job, program);
        }
        let (group, settings) = (job.variant.group, self.settings(job));
        let tracker =
            Tracker { inputs: self.inputs, directories: &group.include_directories, tried: RefCell::default() };
        let source = Source { name: &job.source.path, text, kind: group.stage.unwrap_or_else(|| job.source.kind()) };
        Ok((pipeline::run(source, group.format, &settings, &tracker), tracker.tried.into_inner()))
    }

    pub fn compile(
        &self,
        job: &'a Job<'a>,
        program: &Linked,
        outputs: &Outputs<'_>,
        outcome: &mut Outcome<'a>,
    ) -> Result<(), Stopped> {
        let path = job.source.path.as_str();
        let in_source = |problem| error_in(&self.builder.root.join(path), None, problem);
        let text = self.source_text(&job.source).map_err(in_source)?;
        let (Compilation { output, messages, reflection, .. }, mut tried) =
            self.run_compiler(job, &text, program).map_err(in_source)?;
        outcome.messages =
            messages.into_iter().map(|message| self.messages.share(relocate(message, &self.builder.root))).collect();
        let Ok(output) = output else { return Ok(()) };
        let json = match &reflection {
            #[cfg(feature = "manifest")]
            Some(Ok(found)) if self.builder.keeps_reflections() => {
                self.texts.share(super::index::reflection(found, program.layout()))
            }
            _ => Arc::default(),
        };
        if self.builder.reflects || !self.builder.types_to_write().is_empty() {
            outcome.reflection = reflection.map(|found| self.reflections.share(&json, found));
        }
        let hash = xxh3_128(output.as_bytes());
        let file = self.file_of(job, hash);
        tried.sort_unstable();
        tried.dedup();
        let inputs = self.texts.share(records::join_paths([path].into_iter().chain(tried.iter().map(String::as_str))));
        // Warnings are not kept, so a shader that has some is compiled each time to show them again.
        let key = match outcome.messages.is_empty() {
            true => self.inputs.key(job.variant.key() ^ self.cache.compiler, &inputs),
            false => records::NEVER_CURRENT,
        };
        let stamp = Stamp::default();
        let record = Record { name: &job.name, file, inputs, key, hash, stamp, reflection: json };
        outcome.store(record, output.as_bytes(), outputs)
    }

    /// The file that holds a job's output.
    pub fn file_of(&self, job: &'a Job<'a>, hash: u128) -> Cow<'a, str> {
        match self.builder.share_identical {
            true => Cow::Owned(format!("{hash:032x}.{}", job.variant.group.format.extension())),
            false => Cow::Borrowed(job.name.as_str()),
        }
    }
}

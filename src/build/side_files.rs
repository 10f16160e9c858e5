//! Writing the files that are about all of a build's outputs: the index and generated types.

use super::outputs::Outputs;
use super::records::Record;
use super::run::{Build, Outcome};
use super::signatures::Contents;
use super::types::TypesFile;
use super::{Report, hashing, io_error};
use crate::files::Fill;

impl Build<'_> {
    /// The index's record lets a later build delete it.
    #[cfg(feature = "manifest")]
    pub(super) fn write_index<'b>(
        &self,
        name: &'b str,
        outcomes: &[Outcome<'_>],
        outputs: &Outputs<'_>,
        report: &mut Report,
    ) -> Option<Record<'b>> {
        let built = self.jobs.iter().zip(outcomes).filter_map(|(job, done)| Some((job, done.record.as_ref()?)));
        let in_pieces = |file: &mut dyn std::io::Write| match self.builder.shard {
            Some(shard) => self.write_shard_index(shard, built.clone(), file),
            None => super::index::write(built.clone(), file),
        };
        let fill = |file: &mut dyn std::io::Write| super::outputs::buffered(file, &in_pieces);
        let record = self.write_side_file(name, &fill, Contents::Index, outputs, report)?;
        report.index = Some(self.builder.output_directory.join(name));
        Some(record)
    }

    /// While a shader fails, the last good types stay, as its last good output does.
    pub(super) fn write_types<'b>(
        &self,
        file: &'b TypesFile,
        outcomes: &[Outcome<'_>],
        outputs: &'b Outputs<'_>,
        report: &mut Report,
    ) -> Option<Record<'b>> {
        if report.failed > 0 {
            return None;
        }
        let key = file.key(outcomes);
        let record = outputs.current(&file.name, key).or_else(|| {
            let text =
                file.text(self.builder, self.jobs, outcomes).map_err(|error| report.messages.push(*error)).ok()?;
            self.write_side_file(&file.name, &|file| file.write_all(text.as_bytes()), Contents::Types, outputs, report)
        })?;
        report.types.push(self.builder.output_directory.join(&file.name));
        Some(Record { key, ..record })
    }

    fn write_side_file<'b>(
        &self,
        name: &'b str,
        fill: Fill<'_>,
        contents: Contents,
        outputs: &Outputs<'_>,
        report: &mut Report,
    ) -> Option<Record<'b>> {
        let mut record = Record { name, file: name.into(), ..Record::default() };
        let written = outputs.check_owner(name).and_then(|()| {
            record.hash = hashing::of_stream(fill).map_err(|error| io_error(name.as_ref(), "write", &error))?;
            outputs.write_last(&mut record, fill, contents)
        });
        match written {
            Ok(warning) => {
                report.messages.extend(warning);
                Some(record)
            }
            Err(message) => {
                report.messages.push(*message);
                report.awaited.push(self.builder.output_directory.join(name));
                None
            }
        }
    }
}

//! From a binary or from assembly to a module.

use frontend::{Message, Severity};
use ir::spv::Version;

use super::{Job, Step};
use crate::{Failure, Output};

/// The magic number and the version. Text has no zero byte, and a binary has some in its version.
const TELLING_BYTES: usize = 8;

impl Job<'_> {
    /// As in glslc, assembly is neither checked nor optimised on its way to words.
    pub(super) fn compile_assembly(&mut self, text: &[u8]) -> Step<Output> {
        let words = self.assemble(text)?;
        if self.format.target().is_some() {
            return self.compile_words(words);
        }
        if self.settings.reflects {
            self.reflection = Some(reflect::reflect(&words));
        }
        self.encode(words)
    }

    pub(super) fn compile_foreign(&mut self, bytes: &[u8]) -> Step<Output> {
        let words = self.foreign_words(bytes)?;
        self.compile_words(words)
    }

    /// The words of a binary or of assembly.
    pub(super) fn foreign_words(&mut self, bytes: &[u8]) -> Step<Vec<u32>> {
        let is_binary = bytes.iter().take(TELLING_BYTES).any(|&byte| byte == 0);
        if is_binary {
            ir::words_from_bytes(bytes).or_else(|error| self.spirv_error(&error))
        } else {
            self.assemble(bytes)
        }
    }

    /// The passes rely on what the verifier checks.
    pub(super) fn verify(&mut self, module: &ir::Module) -> Step<()> {
        ir::verify(module).or_else(|violation| {
            self.fail(Failure::InvalidSpirv, None, format!("the module is not valid: {violation}"))
        })
    }

    fn assemble(&mut self, text: &[u8]) -> Step<Vec<u32>> {
        let (major, minor) = self.settings.frontend.target.spirv;
        let text = String::from_utf8_lossy(text);
        ir::assemble(text.trim_start_matches('\u{feff}'), Version::new(major, minor))
            .or_else(|error| self.spirv_error(&error))
    }

    fn compile_words(&mut self, words: Vec<u32>) -> Step<Output> {
        let module = match ir::read(&words) {
            Ok(module) => module,
            Err(error) if error.kind() == ir::ErrorKind::Unsupported && self.format.target().is_none() => {
                let text = format!("the module is left as it is: {error}");
                self.last_message = Some(Message::new(Severity::Warning, self.name, None, text));
                return self.encode(words);
            }
            Err(error) => return self.spirv_error(&error),
        };
        self.verify(&module)?;
        let module = self.optimize(module, &self.settings.optimizer(self.format))?;
        self.deliver(module)
    }
}

//! The text that stands around a Shadertoy shader. It is in files of its own, so the shader's lines keep their numbers.

use super::Preprocessor;

const NAME: &str = "<shadertoy>";

impl Preprocessor<'_> {
    /// Preprocessed text is left without them, so that it is still a Shadertoy shader.
    pub(super) fn open_shadertoy_inputs(&mut self) {
        if !self.halted && self.printer.is_none() {
            self.open(NAME, include_bytes!("shadertoy_inputs.glsl"));
            self.record_preamble();
            self.lacks_shadertoy_main = true;
        }
    }

    #[cold]
    pub(super) fn open_shadertoy_main(&mut self) {
        self.lacks_shadertoy_main = false;
        if !self.halted {
            self.open(NAME, include_bytes!("shadertoy_main.glsl"));
        }
    }
}

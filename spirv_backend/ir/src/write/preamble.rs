//! Writes what comes before the names, and joins the sections.

use smallvec::{SmallVec, smallvec};
use spv::{Op, StorageClass, since};

use super::Writer;
use crate::{EntryPoint, Source, Value, encode_string, limits};

/// The tool that made the module: 0, since this one has no number registered with Khronos.
pub(crate) const GENERATOR: u32 = 0;

const USUAL_PREAMBLE_WORDS: usize = 128;

/// The opcode, language, version and file of an `OpSource`.
const SOURCE_HEAD_WORDS: usize = 4;
/// The text that fits after those, with its final zero.
const SOURCE_PIECE_BYTES: usize = (limits::INSTRUCTION_WORDS.max - SOURCE_HEAD_WORDS) * size_of::<u32>() - 1;

impl Writer<'_> {
    pub(super) fn join_sections(&mut self) -> Vec<u32> {
        let (module, sections) = (self.module, std::mem::take(&mut self.sections));
        let body = [
            &sections.decorations,
            &sections.globals,
            &sections.declarations,
            &sections.definitions,
            &sections.trailer,
        ];
        let known: usize = body.iter().chain(&[&sections.names, &sections.strings]).map(|section| section.len()).sum();
        self.out.reserve(known + USUAL_PREAMBLE_WORDS);
        self.out.extend([spv::MAGIC_NUMBER, module.version.0, GENERATOR, self.ids.next, 0]);

        module.capabilities.iter().for_each(|capability| self.emit(Op::Capability, [capability.0]));
        module.extensions.iter().for_each(|name| self.emit_text(Op::Extension, &[], name));
        self.out.extend_from_slice(&sections.imports);
        self.emit(Op::MemoryModel, [module.addressing_model.0, module.memory_model.0]);
        self.write_entry_points();
        self.write_modes();

        self.out.extend_from_slice(&sections.strings);
        module.sources.iter().for_each(|source| self.write_source(source));
        module.source_extensions.iter().for_each(|name| self.emit_text(Op::SourceExtension, &[], name));
        self.out.extend_from_slice(&sections.names);
        if module.version >= since::MODULE_PROCESSED {
            module.processes.iter().for_each(|process| self.emit_text(Op::ModuleProcessed, &[], process));
        }
        body.iter().for_each(|section| self.out.extend_from_slice(section));
        std::mem::take(&mut self.out)
    }

    fn emit_text(&mut self, op: Op, operands: &[u32], text: &str) {
        self.emit_with(op, |this| {
            this.out.extend_from_slice(operands);
            this.out.extend(encode_string(text));
        });
    }

    fn write_entry_points(&mut self) {
        let module = self.module;
        for (entry, number) in module.entry_points.iter().zip(1..) {
            let id = self.ids.of(module.function(entry.function).value);
            self.emit_with(Op::EntryPoint, |this| {
                this.out.extend([entry.model.0, id]);
                this.out.extend(encode_string(&entry.name));
                this.write_interface(entry, number);
            });
        }
    }

    /// Lists the variables that `entry` declares, then the others that its call tree names.
    fn write_interface(&mut self, entry: &EntryPoint, number: u32) {
        let module = self.module;
        let mut pending: SmallVec<[Value; 32]> = smallvec![module.function(entry.function).value];
        pending.extend(entry.interface.iter().rev().copied());
        while let Some(global) = pending.pop() {
            let state = &mut self.states[global.index()];
            if state.entry_point == number {
                continue;
            }
            state.entry_point = number;
            let Some(id) = self.ids.existing(global) else { continue };
            if module[global].op == Op::Function {
                pending.extend(self.ids.uses[self.written[state.rank as usize].clone()].iter().rev().copied());
            } else if module[global].op.is_variable() {
                let class = StorageClass(module.literals(global)[0]);
                if module.version >= since::WHOLE_INTERFACE
                    || matches!(class, StorageClass::Input | StorageClass::Output)
                {
                    self.out.push(id);
                }
                // An initializer can be the address of another variable.
                pending.extend_from_slice(module.values(global));
            }
        }
    }

    /// Modes belong to a function, so entry points that share one also share them.
    fn write_modes(&mut self) {
        let module = self.module;
        for (index, entry) in module.entry_points.iter().enumerate().filter(|(_, entry)| !entry.modes.is_empty()) {
            if module.entry_points[..index].iter().any(|earlier| earlier.function == entry.function) {
                continue;
            }
            for mode in &entry.modes {
                self.emit_with(if mode.values.is_empty() { Op::ExecutionMode } else { Op::ExecutionModeId }, |this| {
                    this.push_id(module.function(entry.function).value);
                    this.out.push(mode.mode.0);
                    mode.values.iter().for_each(|&value| this.push_id(value));
                    this.out.extend_from_slice(&mode.literals);
                });
            }
        }
    }

    fn write_source(&mut self, source: &Source) {
        let Some(file) = source.file else {
            self.emit(Op::Source, [source.language.0, source.version]);
            return;
        };
        let operands = [source.language.0, source.version, self.ids.of(file)];
        let Some(text) = source.text.as_deref() else {
            self.emit(Op::Source, operands);
            return;
        };
        let (first, mut rest) = text.split_at(text.floor_char_boundary(SOURCE_PIECE_BYTES));
        self.emit_text(Op::Source, &operands, first);
        while !rest.is_empty() {
            let (piece, after) = rest.split_at(rest.floor_char_boundary(SOURCE_PIECE_BYTES));
            self.emit_text(Op::SourceContinued, &[], piece);
            rest = after;
        }
    }
}

//! Prints a binary as `glslc -S` does.

use std::fmt;

use spv::Kind;

use super::names::Names;
use super::number::Format;
use crate::binary::{Binary, Instruction};
use crate::error::Result;
use crate::{Error, decode_string, push_number};

/// The spaces before an opcode, of which a result takes the last.
const INDENT: &str = "               ";

const USUAL_BYTES_PER_WORD: usize = 12;

/// The assembly text of a binary, with friendly names for its ids. The module need not be valid, only well formed.
pub fn disassemble(words: &[u32]) -> Result<String> {
    let binary = Binary::new(words)?;
    // The generator's word holds a tool's number above its version.
    let generator = match words[2] >> u16::BITS {
        0 => "Khronos".into(),
        tool => format!("Unknown({tool})"),
    };
    let version = binary.version();
    let tool_version = words[2] as u16;
    let bound = binary.bound();
    let schema = words[4];
    let mut out = format!(
        "; SPIR-V\n; Version: {version}\n; Generator: {generator}; {tool_version}\n; Bound: {bound}\n; Schema: {schema}\n"
    );
    out.reserve(words.len() * USUAL_BYTES_PER_WORD);
    let mut printer = Printer { binary: &binary, names: Names::new(&binary), out, result: String::new() };
    for inst in binary.instructions() {
        printer.print_instruction(inst).map_err(|error| inst.blame(error))?;
    }
    Ok(printer.out)
}

struct Printer<'a> {
    binary: &'a Binary<'a>,
    names: Names,
    out: String,
    /// The start of the current line, which is measured before it is printed.
    result: String,
}

impl<'a> Printer<'a> {
    fn print_instruction(&mut self, inst: Instruction<'a>) -> Result<()> {
        let unprintable = |fmt::Error| Error::malformed("an operand cannot be printed");
        self.print_start(inst).map_err(unprintable)?;
        self.binary.visit_operands(inst, |kind, words| self.print_operand(inst, kind, words).map_err(unprintable))?;
        self.out.push('\n');
        Ok(())
    }

    fn print_start(&mut self, inst: Instruction<'a>) -> fmt::Result {
        self.result.clear();
        if inst.result != 0 {
            print_id(&self.names, inst.result, &mut self.result);
            self.result.push_str(" = ");
        }
        self.out.push_str(INDENT.get(self.result.len()..).unwrap_or_default());
        self.out.push_str(&self.result);
        self.out.push_str("Op");
        self.out.push_str(inst.row.name());
        if inst.ty == 0 { Ok(()) } else { self.print_operand(inst, Kind::IdResultType, &[inst.ty]) }
    }

    fn print_operand(&mut self, inst: Instruction<'a>, kind: Kind, words: &[u32]) -> fmt::Result {
        let out = &mut self.out;
        out.push(' ');
        match kind {
            _ if kind.is_id() => print_id(&self.names, words[0], out),
            Kind::LiteralString => print_quoted(&decode_string(words), out),
            Kind::LiteralInteger => push_number(out, words[0].into()),
            Kind::LiteralFloat => Format::SINGLE.print(words, out)?,
            Kind::LiteralContextDependentNumber => {
                let ty = self.binary.number_type(inst).ok_or(fmt::Error)?;
                Format::of_type(ty.op, ty.operands).print(words, out)?;
            }
            Kind::LiteralExtInstInteger => self.binary.set_of(inst).unwrap_or(kind).write_value(words[0], out)?,
            Kind::LiteralSpecConstantOpInteger => Kind::Op.write_value(words[0], out)?,
            _ => kind.write_value(words[0], out)?,
        }
        Ok(())
    }
}

fn print_id(names: &Names, id: u32, out: &mut String) {
    out.push('%');
    match names.friendly(id) {
        Some(name) => out.push_str(name),
        None => push_number(out, id.into()),
    }
}

fn print_quoted(text: &str, out: &mut String) {
    out.push('"');
    for character in text.chars() {
        if matches!(character, '\\' | '"') {
            out.push('\\');
        }
        out.push(character);
    }
    out.push('"');
}

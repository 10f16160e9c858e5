//! Turns assembly text into a binary, as `spirv-as` does. It checks the grammar and nothing more.

use rustc_hash::FxHashMap;
use spv::{Enumerant, Kind, Op, Pattern, Row, Version};

use super::number::Format;
use crate::binary::{BOUND_POSITION, first_word};
use crate::error::Result;
use crate::write::GENERATOR;
use crate::{Error, decode_string, encode_string, limits};

/// Assembles `text` for a `version` of SPIR-V. Ids are numbered in the order in which they first appear.
pub fn assemble(text: &str, version: Version) -> Result<Vec<u32>> {
    let mut assembler = Assembler {
        tokens: Tokens { rest: text.strip_prefix('\u{feff}').unwrap_or(text), line: 1 },
        ids: FxHashMap::default(),
        facts: vec![Fact::None],
        opcodes: FxHashMap::default(),
        out: vec![spv::MAGIC_NUMBER, version.0, GENERATOR, 0, 0],
    };
    while let Some(first) = assembler.tokens.next() {
        assembler.assemble_instruction(first).map_err(|error| error.on_line(assembler.tokens.line))?;
    }
    assembler.out[BOUND_POSITION] = assembler.facts.len() as u32;
    Ok(assembler.out)
}

/// Words that white space or comments separate, unless that is in quotes.
#[derive(Clone)]
struct Tokens<'a> {
    rest: &'a str,
    /// The line of the last token.
    line: u32,
}

impl<'a> Iterator for Tokens<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        let mut text = self.rest.trim_ascii_start();
        while let Some(comment) = text.strip_prefix(';') {
            text = comment.split_once(['\n', '\r']).map_or("", |(_, rest)| rest).trim_ascii_start();
        }
        let (mut is_quoted, mut is_escaped) = (false, false);
        let ends_token = |byte: u8| {
            if is_escaped {
                is_escaped = false;
                return false;
            }
            is_escaped = byte == b'\\';
            if byte == b'"' {
                is_quoted = !is_quoted;
            }
            !is_quoted && (byte.is_ascii_whitespace() || byte == b';')
        };
        let (token, rest) = text.split_at(text.bytes().position(ends_token).unwrap_or(text.len()));
        if token.is_empty() {
            return None;
        }
        let passed = &self.rest[..self.rest.len() - rest.len()];
        self.line +=
            passed.match_indices(['\n', '\r']).filter(|&(at, _)| !passed[at..].starts_with("\r\n")).count() as u32;
        self.rest = rest;
        Some(token)
    }
}

impl<'a> Tokens<'a> {
    /// The next token, unless it starts another instruction.
    fn next_operand(&mut self) -> Option<&'a str> {
        let mut ahead = self.clone();
        let token = ahead.next()?;
        let is_opcode = matches!(token.as_bytes(), [b'O', b'p', b'A'..=b'Z', ..]);
        if is_opcode || token.starts_with('%') && ahead.clone().next() == Some("=") {
            return None;
        }
        *self = ahead;
        Some(token)
    }
}

/// What later instructions need to know about an id.
#[derive(Clone, Copy)]
enum Fact {
    None,
    /// A numeric type, or a value of one.
    Number(Format),
    Set(Kind),
}

struct Assembler<'a> {
    tokens: Tokens<'a>,
    ids: FxHashMap<&'a str, u32>,
    /// One for each id, and for 0.
    facts: Vec<Fact>,
    /// The opcodes met so far, since finding one by name is a search.
    opcodes: FxHashMap<&'a str, Option<&'static Row>>,
    out: Vec<u32>,
}

impl<'a> Assembler<'a> {
    fn assemble_instruction(&mut self, first: &'a str) -> Result<()> {
        if first.starts_with('!') {
            self.assemble_loose(first)?;
            while let Some(token) = self.tokens.next_operand() {
                self.assemble_loose(token)?;
            }
            return Ok(());
        }
        let (result, row) = self.read_opcode(first)?;
        let (op, start) = (Op(row.value() as u16), self.out.len());
        self.out.push(0);
        if row.has_result_type() {
            let ty =
                self.tokens.next_operand().ok_or_else(|| Error::malformed(format!("Op{op:?} needs a result type")))?;
            self.assemble_id(ty)?;
        }
        if let Some(result) = result {
            self.assemble_id(result)?;
        }
        let first_operand = self.out.len();
        self.assemble_operands(op, start)?;

        let len = self.out.len() - start;
        if len > limits::INSTRUCTION_WORDS.max {
            return Err(Error::past(limits::INSTRUCTION_WORDS));
        }
        self.out[start] = first_word(op, len);
        let operands = &self.out[first_operand..];
        let fact = match op {
            Op::TypeInt | Op::TypeFloat => Fact::Number(Format::of_type(op, operands)),
            Op::ExtInstImport => Kind::of_set(&decode_string(operands)).map_or(Fact::None, Fact::Set),
            _ if row.has_result_type() => self.fact_of_first_id(start),
            _ => return Ok(()),
        };
        if let Some(slot) = self.facts.get_mut(self.out[first_operand - 1] as usize) {
            *slot = fact;
        }
        Ok(())
    }

    /// Reads `OpName` or `%result = OpName`.
    fn read_opcode(&mut self, first: &'a str) -> Result<(Option<&'a str>, &'static Row)> {
        let result = first.starts_with('%').then_some(first);
        if result.is_some() && self.tokens.next() != Some("=") {
            return Err(Error::malformed(format!("expected `=` after `{first}`")));
        }
        let name = if result.is_some() { self.tokens.next().unwrap_or_default() } else { first };
        let row = *self.opcodes.entry(name).or_insert_with(|| Kind::Op.row_named(name.strip_prefix("Op")?));
        match row {
            None if name.starts_with("Op") => Err(Error::malformed(format!("unknown opcode `{name}`"))),
            None => Err(Error::malformed(format!("expected an instruction, found `{name}`"))),
            Some(row) if row.has_result() == result.is_some() => Ok((result, row)),
            Some(_) if result.is_some() => Err(Error::malformed(format!("{name} has no result"))),
            Some(_) => Err(Error::malformed(format!("{name} needs a result: `%id = {name}`"))),
        }
    }

    fn assemble_operands(&mut self, op: Op, start: usize) -> Result<()> {
        let mut pattern = Pattern::new(op.row().map_or(&[], Row::operands));
        // After a raw word the grammar no longer applies.
        let mut is_loose = false;
        // A raw word that no operand is left for starts a raw instruction.
        while (is_loose
            || pattern.takes_more()
            || !self.tokens.clone().next().is_some_and(|token| token.starts_with('!')))
            && let Some(token) = self.tokens.next_operand()
        {
            is_loose |= token.starts_with('!');
            match pattern.advance() {
                Some(kind) if !is_loose => self.assemble_operand(kind, token, start, &mut pattern)?,
                _ if is_loose || pattern.is_open() => self.assemble_loose(token)?,
                _ => return Err(Error::malformed(format!("`{token}` is one operand too many for Op{op:?}"))),
            }
        }
        if is_loose || pattern.is_satisfied() {
            return Ok(());
        }
        let missing = pattern.advance().unwrap_or(Kind::IdRef);
        Err(Error::malformed(format!("Op{op:?} lacks an operand of kind {missing:?}")))
    }

    fn assemble_operand(&mut self, kind: Kind, token: &'a str, start: usize, pattern: &mut Pattern) -> Result<()> {
        match kind {
            _ if kind.is_id() => self.assemble_id(token)?,
            Kind::LiteralString => self.assemble_string(token)?,
            Kind::LiteralInteger => self.assemble_number(Format::WORD, token)?,
            Kind::LiteralFloat => self.assemble_number(Format::SINGLE, token)?,
            // The first id is a constant's type, or the selector of a switch.
            Kind::LiteralContextDependentNumber => match self.fact_of_first_id(start) {
                Fact::Number(format) => self.assemble_number(format, token)?,
                _ => return Err(Error::malformed(format!("`{token}` has no numeric type"))),
            },
            Kind::LiteralExtInstInteger => {
                let set = self.out.last().and_then(|&id| self.facts.get(id as usize));
                let set = if let Some(&Fact::Set(set)) = set { Some(set) } else { None };
                let number = self.assemble_enumerant(set.unwrap_or(kind), token)?;
                pattern.saw_ext_inst(set, number);
            }
            _ => {
                let names = if kind == Kind::LiteralSpecConstantOpInteger { Kind::Op } else { kind };
                pattern.saw(kind, self.assemble_enumerant(names, token)?);
            }
        }
        Ok(())
    }

    fn fact_of_first_id(&self, start: usize) -> Fact {
        self.facts.get(self.out[start + 1] as usize).copied().unwrap_or(Fact::None)
    }

    /// Assembles an operand by its looks.
    fn assemble_loose(&mut self, token: &'a str) -> Result<()> {
        match token.as_bytes()[0] {
            b'%' => self.assemble_id(token),
            b'"' => self.assemble_string(token),
            _ => self.assemble_number(Format::WORD, token.trim_start_matches('!')),
        }
    }

    fn assemble_id(&mut self, token: &'a str) -> Result<()> {
        if token.starts_with('!') {
            return self.assemble_loose(token);
        }
        let name = token.strip_prefix('%').filter(|name| !name.is_empty());
        let name = name.ok_or_else(|| Error::malformed(format!("expected an id such as `%name`, found `{token}`")))?;
        let id = *self.ids.entry(name).or_insert_with(|| {
            self.facts.push(Fact::None);
            self.facts.len() as u32 - 1
        });
        self.out.push(id);
        Ok(())
    }

    fn assemble_string(&mut self, token: &str) -> Result<()> {
        let fault = || {
            Error::malformed(format!("expected a string in quotes, found `{}`", token.lines().next().unwrap_or(token)))
        };
        let mut chars = token.strip_prefix('"').ok_or_else(fault)?.chars();
        let mut text = String::new();
        loop {
            match chars.next().ok_or_else(fault)? {
                '"' if chars.as_str().is_empty() => break,
                '\\' => text.extend(chars.next()),
                other => text.push(other),
            }
        }
        self.out.extend(encode_string(&text));
        Ok(())
    }

    fn assemble_number(&mut self, format: Format, token: &str) -> Result<()> {
        format
            .parse(token, &mut self.out)
            .ok_or_else(|| Error::malformed(format!("`{token}` is not a number that fits here")))
    }

    /// Takes names or numbers, joined by `|` in a mask.
    fn assemble_enumerant(&mut self, kind: Kind, token: &str) -> Result<u32> {
        let mut word = 0;
        for name in token.split(|separator| separator == '|' && kind.is_mask()) {
            let value = kind.row_named(name).map(Row::value).or_else(|| name.parse().ok());
            word |= value.ok_or_else(|| Error::malformed(format!("`{name}` is not a known {kind:?}")))?;
        }
        self.out.push(word);
        Ok(word)
    }
}

//! The qualifiers and the type of GL_EXT_spirv_intrinsics, which spell out SPIR-V.

use hir::{ExecutionMode, Layout, RawInstruction, RawOperand, Span, Storage, Type, TypeKind};

use super::{Parsed, Parser, Stop};
use crate::checker::declarations::declared::Declared;
use crate::checker::declarations::qualifiers;
use crate::tables::keywords::{Keyword, Operands};
use crate::token::TokenKind::*;

impl Parser<'_> {
    pub(super) fn spirv_qualifier(&mut self, keyword: Keyword, declared: &mut Declared, span: Span) -> Parsed<()> {
        let instruction = self.raw_instruction(if let Keyword::SpirvDecorate(operands) = keyword {
            operands
        } else {
            Operands::Literals
        })?;
        let module = &mut self.cx.module;
        match keyword {
            Keyword::SpirvInstruction => declared.instruction = Some(module.raw_instructions.push(instruction)),
            Keyword::SpirvStorageClass => {
                qualifiers::add_storage(&mut self.cx, declared, Storage::Raw(instruction.number), span)
            }
            _ => {
                declared.qualifiers.set(Layout::RawDecoration, module.raw_decorations.len() as u32);
                module.raw_decorations.push(instruction);
            }
        }
        Ok(())
    }

    pub(super) fn spirv_execution_mode(&mut self, operands: Operands) -> Parsed<()> {
        self.advance();
        let RawInstruction { number, operands, .. } = self.raw_instruction(operands)?;
        self.cx.module.modes.push(ExecutionMode { mode: number, operands: operands.into() });
        self.expect(Semicolon).map(drop)
    }

    pub(super) fn spirv_type(&mut self) -> Parsed<Type> {
        self.advance();
        let instruction = self.raw_instruction(Operands::Literals)?;
        let module = &mut self.cx.module;
        let earlier = module.raw_instructions.iter().find(|(_, earlier)| **earlier == instruction).map(|(id, _)| id);
        let id = earlier.unwrap_or_else(|| module.raw_instructions.push(instruction));
        Ok(module.types.intern(TypeKind::Raw(id)))
    }

    /// `(key = value, …, operand, …)`, where the number is `id = …` or else the first operand.
    fn raw_instruction(&mut self, operands: Operands) -> Parsed<RawInstruction> {
        self.expect(LeftParen)?;
        let (mut instruction, mut number) = (RawInstruction::default(), None);
        self.comma_separated(|parser| {
            if parser.at(Name) && parser.peek() == Assign {
                parser.raw_setting(&mut instruction, &mut number)?;
            } else if number.is_none() {
                number = Some(parser.raw_number()?);
            } else {
                instruction.operands.push(parser.raw_operand(operands)?);
            }
            Ok(())
        })?;
        instruction.number = number.ok_or_else(|| self.expected("`id = …`"))?;
        self.expect(RightParen)?;
        Ok(instruction)
    }

    fn raw_setting(&mut self, instruction: &mut RawInstruction, number: &mut Option<u32>) -> Parsed<()> {
        let key = self.advance();
        self.advance();
        match self.cx.module.names.bytes(key.symbol()) {
            b"id" => *number = Some(self.raw_number()?),
            b"set" => instruction.set = Some(self.raw_string()?),
            b"extensions" => {
                self.raw_list(|parser| parser.raw_string().map(|name| parser.cx.module.raw_extensions.push(name)))?
            }
            b"capabilities" => {
                self.raw_list(|parser| parser.raw_number().map(|it| parser.cx.module.raw_capabilities.push(it)))?
            }
            _ => {
                self.cx.declaration_error(
                    key.symbol(),
                    key.span,
                    "expected `id`, `set`, `extensions` or `capabilities`",
                );
                return Err(Stop);
            }
        }
        Ok(())
    }

    fn raw_list(&mut self, item: impl FnMut(&mut Self) -> Parsed<()>) -> Parsed<()> {
        self.expect(LeftBracket)?;
        self.comma_separated(item)?;
        self.expect(RightBracket).map(drop)
    }

    fn raw_string(&mut self) -> Parsed<std::string::String> {
        let token = self.expect(String)?;
        Ok(self.cx.module.strings[token.value as usize].clone())
    }

    fn raw_number(&mut self) -> Parsed<u32> {
        let value = self.assignment()?;
        Ok(self
            .checker
            .specialized
            .extent(&mut self.cx, value, 0, "a SPIR-V enumerant")
            .default_value()
            .unwrap_or_default())
    }

    fn raw_operand(&mut self, operands: Operands) -> Parsed<RawOperand> {
        if operands == Operands::Strings || self.at(String) {
            return Ok(RawOperand::String(self.expect(String)?.value));
        }
        if self.at_type() && self.after_type() != LeftParen {
            return self.type_specifier().map(RawOperand::Type);
        }
        let value = self.assignment()?;
        match self.cx.module.constant(value) {
            Some(&[scalar]) if operands == Operands::Literals => return Ok(RawOperand::Literal(scalar)),
            None if !self.cx.is_constant(value) && self.cx.place(value).variable.is_none() => {
                self.cx.mismatch(value, "a constant", self.cx.span(value));
            }
            _ => {}
        }
        Ok(RawOperand::Id(value))
    }
}

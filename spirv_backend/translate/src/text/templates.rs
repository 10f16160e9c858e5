//! Fills in the [templates](super::operations).

use ir::interface::{Numeric, ScalarType};
use ir::{Type, Value};

use super::operations::{ANY, CHOICE, POSTFIX, Precedence, STATEMENT, Template, UNARY};
use super::{COMPONENTS, Printer};

/// What a template's marks stand for.
#[derive(Clone, Copy)]
pub(super) struct Call<'a> {
    pub result: Value,
    /// For a result with two members, the first one's type.
    pub ty: Type,
    pub operands: &'a [Value],
    pub precedence: Precedence,
    /// Which copy of a `$[…]` is being written.
    pub component: Option<usize>,
}

impl Call<'_> {
    pub fn of_type(ty: Type) -> Self {
        Call { result: Value::NONE, ty, operands: &[], precedence: POSTFIX, component: None }
    }
}

/// Integers of the width of `scalar`, or of 32 bits for a Boolean.
pub(super) fn integer_like(scalar: ScalarType, is_signed: bool) -> ScalarType {
    let unsigned = match scalar {
        ScalarType::I8 | ScalarType::U8 => ScalarType::U8,
        ScalarType::I16 | ScalarType::U16 | ScalarType::F16 => ScalarType::U16,
        ScalarType::I64 | ScalarType::U64 | ScalarType::F64 => ScalarType::U64,
        _ => ScalarType::U32,
    };
    if is_signed { unsigned.to_signed() } else { unsigned }
}

impl Printer<'_> {
    pub(super) fn template(&mut self, template: Template, call: Call<'_>, least: Precedence) {
        let (text, is_signed) = match template.text.as_bytes() {
            [sign @ (b's' | b'u'), b':', ..] => (&template.text[2..], Some(*sign == b's')),
            _ => (template.text, None),
        };
        let converts = is_signed.is_some_and(|is_signed| self.sign_of(call.ty) == Some(!is_signed));
        if converts {
            self.type_name(call.ty);
        }
        let is_open = self.open(converts || template.precedence < least);
        self.expand(text, &Call { precedence: template.precedence, ..call });
        self.close(is_open);
    }

    pub(super) fn expand(&mut self, text: &'static str, call: &Call<'_>) {
        let bytes = text.as_bytes();
        let mut at = 0;
        while let Some(length) = bytes[at..].iter().position(|byte| matches!(byte, b'$' | b'@' | b'#')) {
            self.push(&text[at..at + length]);
            let mark = at + length;
            at = mark + 2;
            match bytes[mark..] {
                [b'#', ..] => {
                    if let Some(component) = call.component {
                        self.out.extend(['.', COMPONENTS[component % COMPONENTS.len()]]);
                    }
                    at = mark + 1;
                }
                [b'@', ..] => {
                    at = text[mark..].find('(').map_or(text.len(), |end| mark + end);
                    self.use_helper(&text[mark + 1..at], call.ty);
                    self.push(&text[mark + 1..at]);
                }
                [_, b'[', ..] => {
                    let end = text[mark..].find(']').map_or(text.len(), |end| mark + end);
                    self.each_component(&text[at..end], call);
                    at = end + 1;
                }
                [_, letter @ b'A'..=b'Z', ..] => self.type_or_result(letter, call),
                [_, sign @ (b's' | b'u' | b'r'), digit, ..] => {
                    at += 1;
                    let is_signed = if sign == b'r' { self.common_sign(call) } else { sign == b's' };
                    if let Some(&operand) = call.operands.get(usize::from(digit - b'0')) {
                        self.integer(operand, is_signed, place_of_operand(&bytes[..mark], &bytes[at..], call));
                    }
                }
                _ => {
                    if let Some(&operand) = call.operands.get(usize::from(bytes[mark + 1] - b'0')) {
                        self.value(operand, place_of_operand(&bytes[..mark], &bytes[at..], call));
                    }
                }
            }
        }
        self.push(&text[at..]);
    }

    /// The result's sign or, for a comparison, the first operand's.
    fn common_sign(&self, call: &Call<'_>) -> bool {
        let of_operand = || self.sign_of(self.type_of(*call.operands.first()?));
        self.sign_of(call.ty).or_else(of_operand).unwrap_or(false)
    }

    fn each_component(&mut self, text: &'static str, call: &Call<'_>) {
        let shape = self.shape(call.ty);
        let count = if shape.is_matrix() { shape.columns } else { shape.rows } as usize;
        for component in 0..count {
            self.separate(component);
            self.expand(text, &Call { component: (count > 1).then_some(component), precedence: UNARY, ..*call });
        }
    }

    fn type_or_result(&mut self, letter: u8, call: &Call<'_>) {
        if matches!(letter, b'R' | b'A' | b'B') {
            self.name(call.result);
            if letter != b'R' {
                self.member(self.type_of(call.result), u32::from(letter - b'A'));
            }
            return;
        }
        let shape = self.shape(call.ty);
        let scalar = match letter {
            b'I' | b'U' => integer_like(shape.scalar, letter == b'I'),
            b'F' => ScalarType::F32,
            _ => shape.scalar,
        };
        self.numeric(Numeric { scalar, ..shape });
    }
}

/// How tightly an operand between these two texts must hold together.
fn place_of_operand(before: &[u8], after: &[u8], call: &Call<'_>) -> Precedence {
    match (before, after) {
        ([.., b'('] | [.., b',', b' '], [b')' | b',', ..]) | ([.., b'=', b' '], [b';', ..]) => ANY,
        ([.., b'['], [b']', ..]) => ANY,
        _ if call.precedence >= UNARY && call.precedence != STATEMENT => POSTFIX,
        ([], [b' ', ..]) if call.precedence != STATEMENT => call.precedence.max(CHOICE + 1),
        // In `a - b * c`, the last operand belongs to the tighter operator.
        ([.., b' '], []) if before.iter().filter(|&&byte| byte == b' ').count() == 2 => call.precedence + 1,
        (_, [b' ' | b')' | b',' | b';', ..] | []) if !before.ends_with(b"-") => UNARY,
        _ => POSTFIX,
    }
}

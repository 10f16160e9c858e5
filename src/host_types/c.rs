//! Prints the model as a header for C99 and C++. C has no modules, so each name starts with its shader's.

use std::collections::HashSet;

use reflect::ScalarType;

use super::MARK;
use super::model::{Model, Part, Type};
use super::names::distinct;

/// Those of C23 and C++26, and the macros and types that compilers and common headers define.
const KEYWORDS: &str = "alignas alignof and and_eq asm auto bitand bitor bool break case catch char class co_await \
    co_return co_yield compl concept const const_cast consteval constexpr constinit continue contract_assert decltype \
    default delete do double dynamic_cast else enum explicit export extern false float for friend goto if inline int \
    long mutable namespace new noexcept not not_eq nullptr operator or or_eq private protected public register \
    reinterpret_cast requires restrict return short signed sizeof static static_assert static_cast struct switch \
    template this thread_local throw true try typedef typeid typename typeof typeof_unqual union unsigned using virtual \
    void volatile while xor xor_eq \
    NULL EOF NAN INFINITY errno stdin stdout stderr linux unix i386 near far small complex imaginary \
    int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t size_t";
/// How the names of `stdint.h`'s limits start and end.
const LIMITED: [&str; 7] = ["INT", "UINT", "SIZE_", "PTRDIFF_", "WCHAR_", "WINT_", "SIG_ATOMIC_"];
const LIMITS: [&str; 3] = ["_MIN", "_MAX", "_WIDTH"];

fn is_reserved(name: &str) -> bool {
    let is_limit = LIMITED.iter().any(|start| name.starts_with(start)) && LIMITS.iter().any(|end| name.ends_with(end));
    is_limit || KEYWORDS.split(' ').any(|keyword| keyword == name)
}

/// Compilers keep the names that start with `__`, or with `_` and a capital.
fn outside_compilers_names(name: &str) -> String {
    let rest = name.strip_prefix('_').unwrap_or_default();
    let is_kept = rest.starts_with(|second: char| second == '_' || second.is_ascii_uppercase());
    if is_kept { format!("m{name}") } else { name.to_owned() }
}

/// Something that the header declares at file scope.
enum Item<'a> {
    Struct(usize),
    /// The element of a struct's unsized array.
    Element(usize),
    Assertion(usize),
    Constant(&'a super::model::Constant),
}

struct Printer<'a> {
    model: &'a Model,
    /// The identifier of each part of each struct.
    fields: Vec<Vec<String>>,
    /// The name of each struct that has been declared: the one that its first shader gives it.
    tags: Vec<Option<String>>,
}

pub(super) fn print(model: &Model) -> String {
    let fields = model.structs.iter().map(|structure| {
        distinct(structure.parts().iter().map(|(name, _)| outside_compilers_names(name)), is_reserved)
    });
    let mut printer = Printer { model, fields: fields.collect(), tags: vec![None; model.structs.len()] };
    let (names, items) = items(model);
    // A macro would replace a field of its name.
    let fields: HashSet<_> = printer.fields.iter().flatten().map(String::as_str).collect();
    let names = distinct(names, |name| is_reserved(name) || fields.contains(name));
    let body: String = items.iter().zip(names).map(|(item, name)| printer.item(item, name)).collect();
    let guard = format!("SHADERC_RS_TYPES_{:016X}", fnv_1a(&body));
    format!("{MARK}\n#ifndef {guard}\n#define {guard}\n\n#include <stddef.h>\n#include <stdint.h>\n{body}\n#endif\n")
}

/// A guard that follows the contents lets two headers with the same names clash, where one would be skipped in silence.
fn fnv_1a(text: &str) -> u64 {
    const OFFSET_BASIS: u64 = 0xcbf2_9ce4_8422_2325;
    const PRIME: u64 = 0x100_0000_01b3;
    text.bytes().fold(OFFSET_BASIS, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(PRIME))
}

/// The items in order, each with the name that it would like.
fn items(model: &Model) -> (Vec<String>, Vec<Item<'_>>) {
    let mut items = Vec::new();
    let mut asserted = HashSet::new();
    let prefixes = distinct(model.shaders.iter().map(|shader| shader.name.clone()), |_| false);
    for (shader, prefix) in model.shaders.iter().zip(prefixes) {
        for &index in &shader.structs {
            let structure = &model.structs[index];
            let name = format!("{prefix}_{}", structure.name);
            // C has no empty struct.
            if structure.size > 0 {
                items.push((name.clone(), Item::Struct(index)));
            }
            if structure.tail.is_some() {
                items.push((format!("{name}Element"), Item::Element(index)));
            }
            if asserted.insert(index) {
                items.push((format!("{name}_has_its_layout"), Item::Assertion(index)));
            }
        }
        for constant in &shader.constants {
            items.push((format!("{}_{}", prefix.to_ascii_uppercase(), constant.name), Item::Constant(constant)));
        }
    }
    items.into_iter().unzip()
}

impl Printer<'_> {
    fn item(&mut self, item: &Item<'_>, name: String) -> String {
        match *item {
            Item::Struct(index) => match &self.tags[index] {
                Some(tag) => format!("\ntypedef struct {tag} {name};\n"),
                None => {
                    let text = self.structure(index, &name);
                    self.tags[index] = Some(name);
                    text
                }
            },
            Item::Element(index) => {
                let tail = self.model.structs[index].tail.as_ref().expect("only a struct with a tail has an element");
                let about =
                    format!("An element of `{}`, which starts at byte {}: {}.", tail.name, tail.offset, tail.about);
                format!("\n// {about}\ntypedef {};\n", self.declare(&tail.ty, &name))
            }
            Item::Assertion(index) => self.assertion(index, &name),
            Item::Constant(constant) => format!("\n// {}\n#define {name} {}u\n", constant.about, constant.value),
        }
    }

    fn structure(&self, index: usize, name: &str) -> String {
        let structure = &self.model.structs[index];
        let mut text = format!("typedef struct {name} {{\n");
        for ((_, part), identifier) in structure.parts().iter().zip(&self.fields[index]) {
            text += &match part {
                Part::Field(field) => format!("    {}; // {}\n", self.declare(&field.ty, identifier), field.about),
                Part::Padding(bytes) => format!("    uint8_t {identifier}[{bytes}];\n"),
            };
        }
        text += &format!("}} {name};\n");
        if let Some(most) = structure.packing {
            text = format!("#pragma pack(push, {most})\n{text}#pragma pack(pop)\n");
        }
        let remarks: String = self.model.remarks[index].iter().map(|remark| format!("// {remark}\n")).collect();
        format!("\n{remarks}{text}")
    }

    /// C99 has no `static_assert`, but it refuses an array of negative length.
    fn assertion(&self, index: usize, name: &str) -> String {
        let structure = &self.model.structs[index];
        let mut facts = Vec::new();
        if let Some(tag) = &self.tags[index] {
            facts.push(format!("sizeof({tag}) == {}", structure.size));
            for ((_, part), identifier) in structure.parts().iter().zip(&self.fields[index]) {
                if let Part::Field(field) = part {
                    facts.push(format!("offsetof({tag}, {identifier}) == {}", field.offset));
                }
            }
        }
        if let Some(tail) = &structure.tail {
            facts.push(format!("sizeof({}) == {}", self.declare(&tail.ty, "").trim_end(), tail.size));
        }
        if facts.is_empty() {
            return String::new();
        }
        format!("typedef char {name}[\n    {} ? 1 : -1];\n", facts.join(" &&\n    "))
    }

    fn declare(&self, ty: &Type, name: &str) -> String {
        match ty {
            Type::Scalar(ScalarType::Bool) => format!("uint32_t {name}"),
            Type::Scalar(ScalarType::F32) => format!("float {name}"),
            Type::Scalar(ScalarType::F64) => format!("double {name}"),
            Type::Scalar(scalar) => {
                format!("{}int{}_t {name}", if scalar.is_signed() { "" } else { "u" }, scalar.bits())
            }
            Type::Array(element, length) => self.declare(element, &format!("{name}[{length}]")),
            Type::Struct(index) => {
                format!(
                    "struct {} {name}",
                    self.tags[*index].as_ref().expect("a struct comes after those that it holds")
                )
            }
            Type::Mapped(host) => format!("{host} {name}"),
        }
    }
}

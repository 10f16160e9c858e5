//! Types and literals.
//!
//! Every scalar is an `i128`. A float counts sixteenths and stays small, so that it is exact however a compiler or a
//! driver regroups the arithmetic.

use std::fmt;
use std::rc::Rc;

use fastrand::Rng;

use super::Generator;

/// The float 1.0.
pub const ONE: i128 = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Bool,
    Signed,
    Unsigned,
    Float,
}

/// A scalar type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kind {
    pub class: Class,
    pub bits: u32,
    name: &'static str,
    /// What comes before `vec` and `mat`.
    prefix: &'static str,
    /// What comes after a literal.
    suffix: Option<&'static str>,
}

const fn kind(class: Class, bits: u32, name: &'static str, prefix: &'static str, suffix: Option<&'static str>) -> Kind {
    Kind { class, bits, name, prefix, suffix }
}

impl Kind {
    pub const BOOL: Kind = kind(Class::Bool, 32, "bool", "b", None);
    pub const INT: Kind = kind(Class::Signed, 32, "int", "i", Some(""));
    pub const UINT: Kind = kind(Class::Unsigned, 32, "uint", "u", Some("u"));
    pub const FLOAT: Kind = kind(Class::Float, 32, "float", "", Some(""));
    pub const ALL: [Kind; 12] = [
        Kind::BOOL,
        Kind::INT,
        Kind::UINT,
        Kind::FLOAT,
        kind(Class::Signed, 8, "int8_t", "i8", None),
        kind(Class::Unsigned, 8, "uint8_t", "u8", None),
        kind(Class::Signed, 16, "int16_t", "i16", Some("s")),
        kind(Class::Unsigned, 16, "uint16_t", "u16", Some("us")),
        kind(Class::Signed, 64, "int64_t", "i64", Some("l")),
        kind(Class::Unsigned, 64, "uint64_t", "u64", Some("ul")),
        kind(Class::Float, 16, "float16_t", "f16", Some("hf")),
        kind(Class::Float, 64, "double", "d", Some("lf")),
    ];

    pub fn is_basic(self) -> bool {
        self.bits == 32
    }

    /// A language has all the types of a family, or none.
    pub fn family(self) -> &'static str {
        match (self.is_float(), self.bits) {
            (true, 16) => "half",
            (true, 64) => "double",
            (_, 8) => "8-bit",
            (_, 16) => "16-bit",
            (_, 64) => "64-bit",
            _ => "32-bit",
        }
    }

    pub fn is_integer(self) -> bool {
        matches!(self.class, Class::Signed | Class::Unsigned)
    }

    pub fn is_float(self) -> bool {
        self.class == Class::Float
    }

    pub fn one(self) -> i128 {
        if self.is_float() { ONE } else { 1 }
    }

    pub fn lowest(self) -> i128 {
        if self.class == Class::Signed { -1 << (self.bits - 1) } else { 0 }
    }

    /// An integer wraps. A float that is too large to be sure of has no value.
    pub fn fit(self, value: i128) -> Option<i128> {
        match self.class {
            Class::Bool => Some((value != 0).into()),
            Class::Float => (value.abs() <= if self.bits == 16 { 512 } else { 4096 }).then_some(value),
            _ => Some((value.wrapping_sub(self.lowest()) & ((1 << self.bits) - 1)) + self.lowest()),
        }
    }

    /// What the constructor of `to` makes of a value of this type.
    pub fn convert(self, value: i128, to: Kind) -> Option<i128> {
        match (self.is_float(), to.class) {
            (true, Class::Unsigned) if value < 0 => None,
            (true, Class::Signed | Class::Unsigned) => to.fit(value / ONE).filter(|&whole| whole == value / ONE),
            (false, Class::Float) => to.fit(value * ONE),
            _ => to.fit(value),
        }
    }

    /// Whether a value of this type is converted to `to` wherever that is needed.
    pub fn converts_implicitly(self, to: Kind) -> bool {
        match (self.class, to.class) {
            (Class::Bool, _) | (_, Class::Bool) => false,
            (Class::Signed, Class::Unsigned) | (Class::Signed | Class::Unsigned, Class::Float) => {
                self.bits == 32 && to.bits >= 32
            }
            (from, class) => from == class && self.bits < to.bits && to.bits >= 32,
        }
    }

    /// A value, most often one that rewrite rules look for.
    pub fn random(self, rng: &mut Rng) -> i128 {
        let power = 1 << rng.u32(..self.bits);
        let value = match (self.class, rng.u8(..10)) {
            (Class::Bool, _) => rng.bool().into(),
            (_, 0..=3) => i128::from(rng.i8(-1..=2)) * self.one(),
            (_, 4..=6) => i128::from(rng.i8(-3..=9)) * self.one(),
            (Class::Float, _) => i128::from(rng.i8(-10..=10)) * ONE / 4,
            (_, 7) => power - i128::from(rng.bool()),
            (_, 8) => self.lowest() - i128::from(rng.bool()),
            _ => rng.i64(..).into(),
        };
        self.fit(value).expect("a small value")
    }

    pub fn literal(self, value: i128) -> String {
        let text = match (self.class, self.suffix) {
            (Class::Bool, _) => return (value != 0).to_string(),
            (_, None) => return format!("{}({value})", self.name),
            (Class::Float, Some(suffix)) => format!("{:?}{suffix}", value as f64 / ONE as f64),
            (Class::Signed, Some(suffix)) if value == self.lowest() => format!("{}{suffix} - 1{suffix}", value + 1),
            (_, Some(suffix)) => format!("{value}{suffix}"),
        };
        if value < 0 { format!("({text})") } else { text }
    }
}

#[derive(Debug, PartialEq, Eq)]
pub struct Struct {
    pub name: String,
    pub members: Vec<(String, Type)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Type {
    /// A scalar has one row and one column, and a vector one column.
    Numeric {
        kind: Kind,
        rows: usize,
        columns: usize,
    },
    Array(Rc<Type>, usize),
    Struct(Rc<Struct>),
}

impl From<Kind> for Type {
    fn from(kind: Kind) -> Type {
        Type::vector(kind, 1)
    }
}

impl Type {
    pub fn vector(kind: Kind, rows: usize) -> Type {
        Type::Numeric { kind, rows, columns: 1 }
    }

    /// The component type and count of a scalar or vector.
    pub fn lanes(&self) -> Option<(Kind, usize)> {
        match *self {
            Type::Numeric { kind, rows, columns: 1 } => Some((kind, rows)),
            _ => None,
        }
    }

    /// The components, columns, elements or members.
    pub fn parts(&self) -> Vec<Type> {
        match *self {
            Type::Numeric { rows: 1, .. } => Vec::new(),
            Type::Numeric { kind, rows, columns: 1 } => vec![kind.into(); rows],
            Type::Numeric { kind, rows, columns } => vec![Type::vector(kind, rows); columns],
            Type::Array(ref element, length) => vec![Type::clone(element); length],
            Type::Struct(ref definition) => definition.members.iter().map(|(_, ty)| ty.clone()).collect(),
        }
    }

    pub fn scalar_count(&self) -> usize {
        match self {
            Type::Numeric { rows, columns, .. } => rows * columns,
            Type::Array(element, length) => element.scalar_count() * length,
            Type::Struct(definition) => definition.members.iter().map(|(_, ty)| ty.scalar_count()).sum(),
        }
    }

    /// A random value, as text and as scalars.
    pub fn literal(&self, rng: &mut Rng) -> (String, Vec<i128>) {
        if let Some((kind, 1)) = self.lanes() {
            let value = kind.random(rng);
            return (kind.literal(value), vec![value]);
        }
        if let Some((kind, rows)) = self.lanes().filter(|_| rng.bool()) {
            let value = kind.random(rng);
            return (format!("{self}({})", kind.literal(value)), vec![value; rows]);
        }
        let (texts, values): (Vec<_>, Vec<_>) = self.parts().iter().map(|part| part.literal(rng)).unzip();
        (format!("{self}({})", texts.join(", ")), values.concat())
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Type::Numeric { kind, rows: 1, .. } => f.write_str(kind.name),
            Type::Numeric { kind, rows, columns: 1 } => write!(f, "{}vec{rows}", kind.prefix),
            Type::Numeric { kind, rows, columns } => write!(f, "{}mat{columns}x{rows}", kind.prefix),
            Type::Struct(definition) => f.write_str(&definition.name),
            Type::Array(element, length) => {
                // The outermost size comes first.
                let element = element.to_string();
                let (name, sizes) = element.split_at(element.find('[').unwrap_or(element.len()));
                write!(f, "{name}[{length}]{sizes}")
            }
        }
    }
}

impl Generator<'_> {
    pub(super) fn kind(&mut self, accept: impl Fn(Kind) -> bool) -> Option<Kind> {
        let kinds: Vec<Kind> = self.kinds.iter().copied().filter(|&kind| accept(kind)).collect();
        self.pick(&kinds)
    }

    pub(super) fn any_kind(&mut self) -> Kind {
        self.kind(|_| true).expect("the basic types")
    }

    pub(super) fn integer_kind(&mut self) -> Kind {
        self.kind(Kind::is_integer).expect("the basic types")
    }

    /// A type of at most about 40 scalars.
    pub(super) fn ty(&mut self) -> Type {
        let kind = self.any_kind();
        match self.between(0, 11) {
            0..=2 => Type::vector(kind, self.between(2, 4)),
            3 if kind.is_float() => Type::Numeric { kind, rows: self.between(2, 4), columns: self.between(2, 4) },
            4 | 5 => match self.ty() {
                element if element.scalar_count() > 10 => element,
                element => Type::Array(element.into(), self.between(1, 4)),
            },
            6 => self.pick(&self.structs.clone()).map_or(kind.into(), Type::Struct),
            _ => kind.into(),
        }
    }

    /// A type that some variable has, so that whole values get copied, or else any type.
    pub(super) fn familiar_type(&mut self) -> Type {
        let types: Vec<Type> = self.variables.iter().map(|variable| variable.ty.clone()).collect();
        self.pick(&types).filter(|_| self.rng.bool()).unwrap_or_else(|| self.ty())
    }

    pub(super) fn declare_struct(&mut self) -> String {
        let members: Vec<_> = (0..self.between(1, 3)).map(|index| (format!("m{index}"), self.ty())).collect();
        let list: String = members.iter().map(|(name, ty)| format!(" {ty} {name};")).collect();
        let name = self.name("S");
        self.structs.push(Rc::new(Struct { name: name.clone(), members }));
        format!("struct {name} {{{list} }};\n")
    }
}

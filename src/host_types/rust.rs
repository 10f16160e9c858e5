//! Prints the model as Rust: the module `types` with every struct, and a module for each shader that names its own.

use reflect::ScalarType;

use super::MARK;
use super::model::{Model, Part, Shader, Type};
use super::names::distinct;

/// With the prelude's variants, which a parameter cannot be named after.
const KEYWORDS: &str = "_ abstract as async await become box break const continue crate do dyn else enum extern false \
    final fn for gen if impl in let loop macro match mod move mut override priv pub ref return self Self static struct \
    super trait true try type typeof unsafe unsized use virtual where while yield Some None Ok Err";
/// The types that the code names without a path.
const TYPES_IN_USE: &str = "bool f32 f64 i8 i16 i32 i64 u8 u16 u32 u64 usize str Pod";

const ALLOWED: &str =
    "#[allow(dead_code, unused_imports, non_camel_case_types, non_snake_case, clippy::all, clippy::pedantic)]";

const OWN_SUPPORT: &str = "    /// A type of this module, a number, or an array of them.
    ///
    /// # Safety
    /// It has no implicit padding, and any bytes are a value of it.
    pub unsafe trait Pod: ::core::marker::Copy {}
    unsafe impl<T: Pod, const N: usize> Pod for [T; N] {}
    macro_rules! pod { ($($number:ty)*) => { $(unsafe impl Pod for $number {})* }; }
    pod!(u8 u16 u32 u64 i8 i16 i32 i64 f32 f64);

    /// The bytes of values that follow one another, as the elements of an unsized array do.
    pub fn bytes_of<T: Pod>(values: &[T]) -> &[u8] {
        // SAFETY: every byte of a `Pod` is initialised.
        unsafe { ::core::slice::from_raw_parts(values.as_ptr().cast(), ::core::mem::size_of_val(values)) }
    }

    /// The value that bytes start with, however they are aligned. `None` if there are too few.
    pub fn read<T: Pod>(bytes: &[u8]) -> ::core::option::Option<T> {
        let bytes = bytes.get(..::core::mem::size_of::<T>())?;
        // SAFETY: there are enough bytes, and any are a `Pod`.
        ::core::option::Option::Some(unsafe { bytes.as_ptr().cast::<T>().read_unaligned() })
    }

    fn zeroed<T: Pod>() -> T {
        // SAFETY: any bytes are a `Pod`.
        unsafe { ::core::mem::zeroed() }
    }
";

const BYTEMUCK_SUPPORT: &str = "    pub use ::bytemuck::Pod;

    /// The bytes of values that follow one another, as the elements of an unsized array do.
    pub fn bytes_of<T: Pod>(values: &[T]) -> &[u8] {
        ::bytemuck::cast_slice(values)
    }

    /// The value that bytes start with, however they are aligned. `None` if there are too few.
    pub fn read<T: Pod>(bytes: &[u8]) -> ::core::option::Option<T> {
        bytes.get(..::core::mem::size_of::<T>()).map(::bytemuck::pod_read_unaligned)
    }

    fn zeroed<T: Pod>() -> T {
        ::bytemuck::Zeroable::zeroed()
    }
";

pub(crate) fn is_keyword(name: &str) -> bool {
    KEYWORDS.split(' ').any(|keyword| keyword == name)
}

fn is_reserved_type(name: &str) -> bool {
    is_keyword(name) || TYPES_IN_USE.split(' ').any(|used| used == name)
}

struct Printer<'a> {
    model: &'a Model,
    bytemuck: bool,
    /// The name in `types` of each struct, and of the element of its unsized array.
    names: Vec<TypeNames>,
}

struct TypeNames {
    own: String,
    element: Option<String>,
}

/// The identifiers that these structs have in one module.
fn type_names(model: &Model, indices: &[usize]) -> Vec<TypeNames> {
    let structs = || indices.iter().map(|&index| &model.structs[index]);
    let elements = structs().filter(|own| own.tail.is_some()).map(|own| format!("{}Element", own.name));
    let mut names = distinct(structs().map(|own| own.name.clone()).chain(elements), is_reserved_type);
    let mut elements = names.split_off(indices.len()).into_iter();
    let pair = |(own, structure): (String, &super::model::Struct)| TypeNames {
        own,
        element: structure.tail.as_ref().and_then(|_| elements.next()),
    };
    names.into_iter().zip(structs()).map(pair).collect()
}

pub(super) fn print(model: &Model, bytemuck: bool) -> String {
    let all: Vec<_> = (0..model.structs.len()).collect();
    let printer = Printer { model, bytemuck, names: type_names(model, &all) };
    let (unsafety, support) = if bytemuck { ("", BYTEMUCK_SUPPORT) } else { ("#[allow(unsafe_code)]\n", OWN_SUPPORT) };
    let mut text =
        format!("{MARK}\n\n/// The structs of all the shaders.\n{ALLOWED}\n{unsafety}pub mod types {{\n{support}");
    for index in all {
        text += &printer.structure(index);
    }
    text += "}\n";
    let is_reserved = |name: &str| name == "types" || is_reserved_type(name);
    let modules = distinct(model.shaders.iter().map(|shader| shader.name.clone()), is_reserved);
    for (shader, module) in model.shaders.iter().zip(modules) {
        text += &printer.shader(shader, &module);
    }
    text
}

impl Printer<'_> {
    fn shader(&self, shader: &Shader, module: &str) -> String {
        let mut text = format!("\n/// The types and numbers of one shader.\n{ALLOWED}\npub mod {module} {{\n");
        for (&index, local) in shader.structs.iter().zip(type_names(self.model, &shader.structs)) {
            let shared = &self.names[index];
            for (shared, local) in
                [(&shared.own, &local.own)].into_iter().chain(shared.element.iter().zip(&local.element))
            {
                let rename = if shared == local { String::new() } else { format!(" as {local}") };
                text += &format!("    pub use super::types::{shared}{rename};\n");
            }
        }
        let names = distinct(shader.constants.iter().map(|constant| constant.name.clone()), is_keyword);
        for (constant, name) in shader.constants.iter().zip(names) {
            let ty = if u32::try_from(constant.value).is_ok() { "u32" } else { "u64" };
            text += &format!("    /// {}\n    pub const {name}: {ty} = {};\n", constant.about, constant.value);
        }
        text + "}\n"
    }

    fn structure(&self, index: usize) -> String {
        let (structure, TypeNames { own: name, element }) = (&self.model.structs[index], &self.names[index]);
        let parts = structure.parts();
        let identifiers = distinct(parts.iter().map(|(name, _)| name.clone()), is_keyword);
        let size = structure.size;
        let mut fields = String::new();
        let mut assertions = format!("        assert!(::core::mem::size_of::<{name}>() == {size});\n");
        let (mut parameters, mut values) = (Vec::new(), Vec::new());
        for ((_, part), identifier) in parts.iter().zip(identifiers) {
            match part {
                Part::Field(field) => {
                    fields += &format!(
                        "        /// {}.\n        pub {identifier}: {},\n",
                        field.about,
                        self.spell(&field.ty)
                    );
                    assertions += &format!(
                        "        assert!(::core::mem::offset_of!({name}, {identifier}) == {});\n",
                        field.offset
                    );
                    parameters.push(format!("{identifier}: {}", self.spell_unpadded(&field.ty)));
                    values.push(match self.conversion(&field.ty, &identifier) {
                        Some(value) => format!("{identifier}: {value}"),
                        None => identifier,
                    });
                }
                Part::Padding(bytes) => {
                    fields += &format!("        #[doc(hidden)]\n        pub {identifier}: [u8; {bytes}],\n");
                    values.push(format!("{identifier}: [0; {bytes}]"));
                }
            }
        }
        let remarks: String = self.model.remarks[index].iter().map(|remark| format!("    /// {remark}\n")).collect();
        let packing = structure.packing.map_or(String::new(), |most| format!(", packed({most})"));
        let (derives, pod) = match self.bytemuck {
            true => (", ::bytemuck::Pod, ::bytemuck::Zeroable", String::new()),
            false => ("", format!("    unsafe impl Pod for {name} {{}}\n")),
        };
        let (parameters, values) = (parameters.join(", "), values.join(", "));
        let mut text = format!(
            "
    /// {size} bytes.
{remarks}    #[repr(C{packing})]
    #[derive(Clone, Copy, Debug, PartialEq{derives})]
    pub struct {name} {{
{fields}    }}
    const _: () = {{
{assertions}    }};
{pod}    impl ::core::default::Default for {name} {{
        fn default() -> Self {{ zeroed() }}
    }}
    impl {name} {{
        /// Takes each member without its padding.
        pub fn new({parameters}) -> Self {{
            Self {{ {values} }}
        }}
        /// The bytes that the shader reads.
        pub fn as_bytes(&self) -> &[u8] {{ bytes_of(::core::slice::from_ref(self)) }}
        /// The value that bytes start with. `None` if there are too few.
        pub fn from_bytes(bytes: &[u8]) -> ::core::option::Option<Self> {{ read(bytes) }}
    }}
"
        );
        if let Some((tail, element)) = structure.tail.as_ref().zip(element.as_ref()) {
            text +=
                &format!("    /// An element of `{}`, which starts where `{name}` ends: {}.\n", tail.name, tail.about);
            text += &format!("    pub type {element} = {};\n", self.spell(&tail.ty));
            text += &format!("    const _: () = assert!(::core::mem::size_of::<{element}>() == {});\n", tail.size);
        }
        text
    }

    fn spell(&self, ty: &Type) -> String {
        match ty {
            Type::Scalar(ScalarType::Bool) => "u32".to_owned(),
            Type::Scalar(scalar) if scalar.is_float() => format!("f{}", scalar.bits()),
            Type::Scalar(scalar) => format!("{}{}", if scalar.is_signed() { 'i' } else { 'u' }, scalar.bits()),
            Type::Array(element, length) => format!("[{}; {length}]", self.spell(element)),
            Type::Struct(index) => self.names[*index].own.clone(),
            Type::Mapped(name) => name.clone(),
        }
    }

    /// What a wrapper holds.
    fn wrapped(&self, ty: &Type) -> Option<&Type> {
        let &Type::Struct(index) = ty else { return None };
        let structure = &self.model.structs[index];
        structure.fields.first().filter(|_| structure.is_wrapper).map(|field| &field.ty)
    }

    /// The type that `new` takes for a field.
    fn spell_unpadded(&self, ty: &Type) -> String {
        match (ty, self.wrapped(ty)) {
            (_, Some(value)) => self.spell_unpadded(value),
            (Type::Scalar(ScalarType::Bool), _) => "bool".to_owned(),
            (Type::Array(element, length), _) => format!("[{}; {length}]", self.spell_unpadded(element)),
            _ => self.spell(ty),
        }
    }

    /// The expression that makes a field of such a parameter, unless the two have one type.
    fn conversion(&self, ty: &Type, value: &str) -> Option<String> {
        match ty {
            Type::Scalar(ScalarType::Bool) => Some(format!("{value} as u32")),
            Type::Array(element, _) => Some(format!("{value}.map(|item| {})", self.conversion(element, "item")?)),
            _ => self.wrapped(ty).map(|_| format!("{}::new({value})", self.spell(ty))),
        }
    }
}

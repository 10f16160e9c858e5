//! What the language itself declares, and which of that a shader has.

use std::sync::LazyLock;

use frontend::catalogue::{self, Availability, Function, Keyword, LayoutQualifier, Variable};
use frontend::extensions::Extension;
use hir::Module;
use rustc_hash::FxHashMap;

use super::Snapshot;

pub const COMPONENT_NAMES: [&str; 3] = ["xyzw", "rgba", "stpq"];
pub const MAX_SWIZZLE: usize = 4;

/// The front end's catalogue, by name. It is made when it is first used.
pub static LANGUAGE: LazyLock<Language> = LazyLock::new(|| Language {
    functions: by_name(catalogue::functions(), |it| it.name),
    variables: by_name(catalogue::variables(), |it| it.name),
    keywords: by_name(catalogue::keywords(), |it| it.name),
    layout_qualifiers: by_name(catalogue::layout_qualifiers(), |it| it.name),
});

pub struct Language {
    pub functions: Rows<Function>,
    pub variables: Rows<Variable>,
    pub keywords: Rows<Keyword>,
    pub layout_qualifiers: Rows<LayoutQualifier>,
}

type Rows<T> = FxHashMap<&'static str, Vec<T>>;

fn by_name<T>(rows: Vec<T>, name: fn(&T) -> &'static str) -> Rows<T> {
    let mut found = Rows::default();
    for row in rows {
        found.entry(name(&row)).or_default().push(row);
    }
    found
}

/// The part of the language that one shader has, by its dialect, version, stage and extensions.
pub struct Available<'a> {
    module: &'a Module,
    is_opengl: bool,
    is_compatibility: bool,
    extensions: Vec<Extension>,
}

impl<'a> Available<'a> {
    pub fn new(snapshot: &'a Snapshot) -> Self {
        let module = snapshot.module();
        let mut extensions: Vec<_> = module.extensions.iter().filter_map(|name| Extension::from_name(name)).collect();
        extensions.extend(extensions.clone().into_iter().flat_map(Extension::implies));
        let is_opengl = shaderc_rs::editor::dialect(&snapshot.setup.settings).is_opengl();
        let is_compatibility = snapshot.main.version_line().is_some_and(|(_, profile)| profile == "compatibility");
        Self { module, is_opengl, is_compatibility, extensions }
    }

    pub fn has(&self, availability: &Availability) -> bool {
        let Module { version, stage, target, .. } = *self.module;
        if self.is_opengl {
            availability.holds_in_opengl(version, self.is_compatibility, stage, &self.extensions)
        } else {
            availability.holds(version, stage, target.client, &self.extensions)
        }
    }

    pub fn keyword(&self, name: &str) -> Option<&'static Keyword> {
        let exists = |row: &&Keyword| match name {
            "attribute" | "varying" => self.is_opengl && (!self.module.version.es || self.module.version.number == 100),
            _ => !row.is_unused && row.conditions.iter().all(|condition| self.has(condition)),
        };
        LANGUAGE.keywords.get(name)?.iter().find(exists)
    }

    pub fn variable(&self, name: &str) -> Option<&'static Variable> {
        LANGUAGE.variables.get(name)?.iter().find(|row| self.has(&row.availability))
    }

    /// The overloads of a built-in function whose types the shader can name.
    pub fn overloads(&self, name: &str) -> impl Iterator<Item = &'static catalogue::Overload> {
        let rows = LANGUAGE.functions.get(name).into_iter().flatten().filter(|row| self.has(&row.availability));
        rows.flat_map(|row| &row.overloads).filter(|overload| {
            let types = overload.parameters.iter().map(|parameter| &parameter.ty).chain([&overload.result]);
            types.flatten().all(|ty| self.has_type(ty))
        })
    }

    pub fn has_function(&self, name: &str) -> bool {
        LANGUAGE.functions.get(name).is_some_and(|rows| rows.iter().any(|row| self.has(&row.availability)))
    }

    fn has_type(&self, spelling: &str) -> bool {
        let name = spelling.split(['<', '[']).next().unwrap_or_default();
        !LANGUAGE.keywords.contains_key(name) || self.keyword(name).is_some()
    }
}

//! The tables of built-ins, keywords and layout qualifiers as plain data, for tools and tests.
//!
//! A compile never comes here.

mod functions;
mod variables;

use hir::{Client, Module, Names, ScalarType, Stage, Stages, Target, Version};

pub use crate::builtins::availability::Legacy;
use crate::checker::context::Context;
use crate::checker::interface::Interface;
use crate::checker::symbols::scopes::Scopes;
use crate::diagnostic::Diagnostics;
use crate::options::Options;
use crate::tables::extensions::Extension;
use crate::tables::features::{Feature, Gate};
use crate::tables::keywords::{self, KEYWORDS};
use crate::tables::layout_names::{LAYOUT_NAMES, LayoutName, format_scalar};
pub use crate::tables::reserved_words::reserved_words;

/// A desktop and an ES version. `None` stands for no version of that profile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Versions {
    pub desktop: Option<u16>,
    pub es: Option<u16>,
}

impl Versions {
    fn new(desktop: u16, es: u16) -> Versions {
        let [desktop, es] = [desktop, es].map(|number| (number != Gate::NEVER).then_some(number));
        Versions { desktop, es }
    }

    fn are_reached_by(self, version: Version) -> bool {
        let first = if version.es { self.es } else { self.desktop };
        first.is_some_and(|first| version.number >= first)
    }
}

/// Where something exists.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Availability {
    /// The first versions that have it without an extension.
    pub core: Versions,
    /// Any one of these adds it.
    pub extensions: Vec<Extension>,
    /// The first versions to which an extension can add it.
    pub floor: Versions,
    /// It is only in desktop versions before this one.
    pub removed: Option<u16>,
    pub stages: Stages,
    /// It is only in GLSL for this API.
    pub client: Option<Client>,
    /// Whether only OpenGL's dialects have it, and in which profiles.
    pub legacy: Legacy,
}

impl Availability {
    fn of_builtin(row: &crate::builtins::availability::Availability) -> Availability {
        Availability {
            core: Versions::new(row.core.0, row.core.1),
            extensions: row.extensions().to_vec(),
            floor: Versions::new(row.floor.0, row.floor.1),
            removed: (row.removed != 0).then_some(row.removed),
            stages: row.stages,
            client: row.client,
            legacy: row.legacy,
        }
    }

    /// Whether a shader for SPIR-V has it. `enabled` holds the [implied](Extension::implies) extensions too.
    pub fn holds(&self, version: Version, stage: Stage, client: Client, enabled: &[Extension]) -> bool {
        self.legacy == Legacy::No && self.holds_but_for_legacy(version, stage, client, enabled)
    }

    /// Whether a shader in a dialect of OpenGL has it.
    pub fn holds_in_opengl(
        &self,
        version: Version,
        is_compatibility: bool,
        stage: Stage,
        enabled: &[Extension],
    ) -> bool {
        let is_compatibility = is_compatibility || enabled.contains(&Extension::ARB_compatibility);
        self.legacy.is_in(version, is_compatibility)
            && self.holds_but_for_legacy(version, stage, Client::OpenGl, enabled)
    }

    fn holds_but_for_legacy(&self, version: Version, stage: Stage, client: Client, enabled: &[Extension]) -> bool {
        let is_added = self.extensions.iter().any(|extension| enabled.contains(extension));
        (self.core.are_reached_by(version) || is_added)
            && self.floor.are_reached_by(version)
            && self.removed.is_none_or(|removed| !version.es && version.number < removed)
            && stage.is_in(self.stages)
            && self.client.is_none_or(|only| only == client)
    }
}

/// A row of the function table. A name can have several.
#[derive(Clone, Debug)]
pub struct Function {
    pub name: &'static str,
    pub availability: Availability,
    /// Vectors of five components stand for the long and cooperative vectors of every length.
    pub overloads: Vec<Overload>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Overload {
    /// The type as GLSL spells it, or `None` if it follows from the arguments.
    pub result: Option<String>,
    pub parameters: Vec<Parameter>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Parameter {
    /// The type as GLSL spells it, or `None` if there are many, such as every cooperative matrix.
    pub ty: Option<String>,
    pub passing: Passing,
}

/// What an argument must be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Passing {
    Value,
    Out,
    /// A variable, or a part of one, that the function works on where it is.
    Place,
    Constant,
    /// A constant that is no specialization constant.
    Literal,
    /// The `location` of a variable with this storage qualifier, less its `EXT` or `NV`.
    LocationOf(&'static str),
}

/// A row of the table of `gl_` names. A name can have several.
#[derive(Clone, Debug)]
pub struct Variable {
    pub name: &'static str,
    pub availability: Availability,
    /// The type as GLSL spells it.
    pub ty: String,
    pub role: Role,
    /// Of an array of blocks, such as `gl_in`.
    pub members: Vec<Variable>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Role {
    Input,
    Output,
    /// A part of OpenGL's state.
    Uniform,
    /// With its value under the default limits, unless the shader sets that.
    Constant(Option<String>),
}

/// A word that cannot be a name wherever all its conditions hold.
#[derive(Clone, Debug)]
pub struct Keyword {
    pub name: &'static str,
    pub conditions: Vec<Availability>,
    pub starts_type: bool,
    /// Whether all that it does is to be reserved.
    pub is_unused: bool,
    /// Whether it cannot be a name elsewhere either, in desktop GLSL and in ES.
    pub is_reserved: [bool; 2],
}

/// What may stand inside `layout(…)`.
#[derive(Clone, Debug)]
pub struct LayoutQualifier {
    /// In lower case; a shader may write it in any.
    pub name: &'static str,
    pub availability: Availability,
    /// If it is an image's format, the component type of that image.
    pub format_of: Option<ScalarType>,
}

pub fn functions() -> Vec<Function> {
    with_context(|cx| functions::list_functions(cx, &mut Scopes::new(&cx.module)))
}

pub fn variables() -> Vec<Variable> {
    with_context(|cx| variables::list_variables(cx, &mut Interface::default()))
}

pub fn keywords() -> Vec<Keyword> {
    let mut keywords = Vec::new();
    for (name, row) in KEYWORDS.iter() {
        let client = row.needs_vulkan().then_some(Client::Vulkan);
        let conditions = row.features.map(|feature| availability(feature, Stages::all(), client)).into();
        keywords.push(Keyword {
            name,
            conditions,
            starts_type: row.keyword.starts_type(),
            is_unused: row.keyword == keywords::Keyword::Reserved,
            is_reserved: [false, true].map(|es| row.is_reserved(es)),
        });
    }
    keywords
}

pub fn layout_qualifiers() -> Vec<LayoutQualifier> {
    let mut qualifiers = Vec::new();
    for (name, row) in LAYOUT_NAMES.iter() {
        let format_of = if let LayoutName::Format(format) = row.name { Some(format_scalar(format)) } else { None };
        qualifiers.push(LayoutQualifier { name, availability: availability(row.feature, row.stages, None), format_of });
    }
    qualifiers
}

fn availability(feature: Feature, stages: Stages, client: Option<Client>) -> Availability {
    let gate = Gate::from(feature);
    let (core, extensions) = (Versions::new(gate.desktop, gate.es), gate.extensions.to_vec());
    Availability { core, extensions, floor: Versions::new(0, 0), removed: None, stages, client, legacy: Legacy::No }
}

/// The rows' types are worked out by the code that checks a shader, so that the two cannot differ.
fn with_context<T>(list: impl FnOnce(&mut Context) -> T) -> T {
    let module = Module::new(Stage::Compute, Version { number: 460, es: false }, Target::default(), Names::default());
    list(&mut Context::new(module, &Options::default(), Diagnostics::default()))
}

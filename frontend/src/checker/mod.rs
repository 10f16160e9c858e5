//! The language's rules. The parser calls these as it reads, and they build the HIR.
//!
//! A rule that is broken is reported, and yields something of [`hir::Type::ERROR`]. Every rule lets that type pass in
//! silence, so one mistake gives one error.
//!
//! A rule's parameters say what it may touch: the [`Context`], and the parts of the [`Checker`] that it needs. Only the
//! files beside this one see the whole checker. Each folder imports only from those before it in this list: `context`,
//! `symbols`, `types`, `declarations`, `interface`, `functions`, `expressions`, `builtins`.

pub(crate) mod blocks;
pub(crate) mod builtins;
pub(crate) mod calls;
pub(crate) mod context;
pub(crate) mod declarations;
pub(crate) mod defaults;
pub(crate) mod expressions;
pub(crate) mod finish;
pub(crate) mod functions;
pub(crate) mod interface;
pub(crate) mod names;
pub(crate) mod opengl;
pub(crate) mod subroutines;
pub(crate) mod symbols;
pub(crate) mod types;
pub(crate) mod unused;
pub(crate) mod variables;
pub(crate) mod webgl;

use hir::{Features, Span};

use self::builtins::shapes;
use self::context::Context;
use self::functions::body::Body;
use self::functions::table::FunctionTable;
use self::interface::Interface;
use self::subroutines::Subroutines;
use self::symbols::scopes::Scopes;
use self::types::specialization::Specialized;
use crate::tables::extensions::{Extension, ExtensionSet};
use crate::token::{Behavior, Directive, Pragma};

/// What the rules remember from one declaration or statement to the next.
pub(crate) struct Checker {
    pub scopes: Scopes,
    pub functions: FunctionTable,
    pub body: Body,
    pub specialized: Specialized,
    pub interface: Interface,
    pub subroutines: Subroutines,
}

impl Checker {
    pub fn new(module: &hir::Module) -> Self {
        Checker {
            scopes: Scopes::new(module),
            functions: FunctionTable::default(),
            body: Body::default(),
            specialized: Specialized::default(),
            interface: Interface::default(),
            subroutines: Subroutines::default(),
        }
    }

    pub fn apply_directive(&mut self, cx: &mut Context, directive: Directive, span: Span) {
        match directive {
            Directive::Extension { extension: Some(extension), behavior } => {
                let module = &cx.module;
                if let Err(reason) = extension.check_directive(module.version, module.stage, module.target)
                    && behavior != Behavior::Disable
                {
                    cx.error(span, format_args!("{reason}"));
                }
                switch_extension(cx, &mut self.scopes, extension, behavior != Behavior::Disable);
            }
            Directive::Extension { extension: None, behavior } => {
                cx.extensions = ExtensionSet::default();
                if behavior != Behavior::Disable {
                    let (dialect, version) = (cx.options.dialect, cx.module.version);
                    for &extension in Extension::ALL.iter().filter(|it| it.exists_in(dialect, version)) {
                        cx.extensions.insert(extension);
                    }
                }
            }
            Directive::Pragma(pragma) => return apply_pragma(cx, pragma, span),
        }
        cx.update_conversions();
    }
}

fn apply_pragma(cx: &mut Context, pragma: Pragma, span: Span) {
    match pragma {
        Pragma::InvariantAll
            if cx.is_opengl() && cx.module.version.number == 300 && cx.module.stage == hir::Stage::Fragment =>
        {
            cx.error(span, format_args!("in GLSL ES 300 this pragma is for vertex shaders"))
        }
        Pragma::InvariantAll => cx.module.features |= Features::INVARIANT_ALL,
        Pragma::UseStorageBuffer => cx.module.features |= Features::STORAGE_BUFFER_CLASS,
        Pragma::UseVulkanMemoryModel => cx.module.use_memory_model(span),
        Pragma::UseVariablePointers => cx.module.features |= Features::VARIABLE_POINTERS,
        Pragma::UseReplicatedComposites => cx.module.features |= Features::REPLICATED_COMPOSITES,
        Pragma::Shader64BitIndexing => cx.add_mode(spv::ExecutionMode::Shader64BitIndexingEXT.0, &[]),
        Pragma::PromoteUint32Indices => cx.widens_indices = true,
    }
}

fn switch_extension(cx: &mut Context, scopes: &mut Scopes, extension: Extension, on: bool) {
    if on {
        cx.extensions.insert(extension);
        cx.requested.insert(extension);
        if extension == Extension::NV_shader_texture_footprint {
            shapes::declare_footprint_types(cx, scopes);
        }
    } else {
        cx.extensions.remove(extension);
    }
    for &implied in extension.implies() {
        switch_extension(cx, scopes, implied, on);
    }
}

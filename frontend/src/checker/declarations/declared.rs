//! What a declaration says, as the parser has read it.

use hir::{ExprId, Id, Layout, Packing, Precision, Qualifier, Qualifiers, RawInstruction, Span, Storage, Symbol, Type};

use crate::checker::context::Context;
use crate::tables::layout_names::{BlockRole, Setting};

#[derive(Clone, Debug)]
pub(crate) struct Declared {
    /// [`Span::NONE`] if there are no qualifiers.
    pub span: Span,
    /// `in` and `out` are `Input` and `Output` wherever they stand. `const` is among the flags.
    pub storage: Option<Storage>,
    pub qualifiers: Qualifiers,
    pub packing: Option<Packing>,
    pub role: Option<BlockRole>,
    pub heap_offset: Option<ExprId>,
    /// Layout qualifiers about the whole shader.
    pub stated: Vec<Stated>,
    pub instruction: Option<Id<RawInstruction>>,
    /// A layout qualifier was refused, so one that seems to be missing may not be.
    pub has_refused_layout: bool,
    /// The storage is spelled `attribute` or `varying`.
    pub is_legacy: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Stated {
    pub setting: Setting,
    pub value: u32,
    pub span: Span,
}

impl Declared {
    /// No qualifiers.
    pub const NONE: Declared = Declared {
        span: Span::NONE,
        storage: None,
        qualifiers: Qualifiers::NONE,
        packing: None,
        role: None,
        heap_offset: None,
        stated: Vec::new(),
        instruction: None,
        has_refused_layout: false,
        is_legacy: false,
    };

    /// Within one declaration, the last of a kind counts. Two derivative groups stay, to be refused.
    pub fn state(&mut self, stated: Stated) {
        self.stated.retain(|earlier| earlier.setting != stated.setting || stated.setting == Setting::DerivativeGroup);
        self.stated.push(stated);
    }

    /// Whether neither the storage qualifier nor the precision, which come last, has been read.
    pub fn is_before_storage(&self) -> bool {
        self.storage.is_none() && self.qualifiers.precision == Precision::None
    }

    /// Whether there is a layout qualifier other than these.
    pub fn has_layout_beside(&self, allowed: &[Layout]) -> bool {
        self.packing.is_some()
            || self.role.is_some()
            || self.heap_offset.is_some()
            || !self.stated.is_empty()
            || self.qualifiers.has(Qualifier::MATRIX_ORDER)
            || self.qualifiers.layout.iter().any(|entry| !allowed.contains(&entry.0))
    }
}

/// A name being declared, and its whole type.
#[derive(Clone, Copy)]
pub(crate) struct Declarator {
    pub name: Symbol,
    pub span: Span,
    pub ty: Type,
}

pub(crate) fn refuse_settings(cx: &mut Context, declared: &Declared) {
    if let Some(stated) = declared.stated.first() {
        cx.error(stated.span, format_args!("this layout qualifier stands alone, as in `layout(…) in;`"));
    }
}

//! Redeclaring a built-in variable or block, to size it, qualify it or leave members out.

use hir::{Extent, Layout, Member, Qualifier, Qualifiers, Span, Stage, Storage, Symbol, Type, TypeKind, Variable};
use spv::BuiltIn;

use super::OPACITY_MICROMAPS;
use super::blocks::MEMBERS;
use super::row::{Block, Meaning};
use crate::builtins::availability::{Availability, since};
use crate::checker::{Binding, Checker, Declared, FEEDBACK};
use crate::extensions::Extension::*;
use crate::layout_names::Setting;

static VARIABLES: Availability =
    since(0, 320).or(&[EXT_shader_io_blocks, OES_shader_io_blocks, EXT_conservative_depth]);
static DEPTH: Availability = since(420, 0).or(&[ARB_conservative_depth]);
static BLOCKS: Availability =
    since(410, 320).or(&[ARB_separate_shader_objects, EXT_shader_io_blocks, OES_shader_io_blocks]);

const PIXEL_CONVENTIONS: [Setting; 2] = [Setting::OriginUpperLeft, Setting::PixelCenterInteger];

/// What a redeclaration of one variable may state.
#[derive(Default)]
struct Allowance {
    flags: Qualifier,
    layouts: &'static [Layout],
    settings: &'static [Setting],
}

/// The only layout that a built-in block or its member takes is an output's for transform feedback.
fn fits_built_in_block(qualifiers: &Qualifiers, block: Block) -> bool {
    qualifiers.layout.iter().all(|entry| block.storage() == Storage::Output && FEEDBACK.contains(&entry.0))
}

impl Checker<'_> {
    fn allowance(&self, built_in: BuiltIn) -> Option<Allowance> {
        let mut allowance = Allowance::default();
        match built_in {
            BuiltIn::FragCoord => allowance.settings = &PIXEL_CONVENTIONS,
            BuiltIn::FragDepth if self.is_available(&DEPTH) => allowance.settings = &[Setting::Depth],
            BuiltIn::FragStencilRefEXT => allowance.settings = &[Setting::FrontStencil, Setting::BackStencil],
            BuiltIn::SampleMask => allowance.flags = Qualifier::OVERRIDE_COVERAGE,
            BuiltIn::Layer => {
                (allowance.flags, allowance.layouts) = (Qualifier::VIEWPORT_RELATIVE, &[Layout::SecondaryViewOffset])
            }
            BuiltIn::ShadingRateKHR | BuiltIn::PrimitiveShadingRateKHR => allowance.flags = Qualifier::FLAT,
            BuiltIn::ClipDistance | BuiltIn::CullDistance | BuiltIn::PrimitiveIndicesNV => {}
            BuiltIn::PrimitivePointIndicesEXT
            | BuiltIn::PrimitiveLineIndicesEXT
            | BuiltIn::PrimitiveTriangleIndicesEXT => allowance.flags = Qualifier::PER_PRIMITIVE,
            BuiltIn::Position | BuiltIn::PointSize
                if self.module.version.number == 140 && self.extensions.contains(ARB_separate_shader_objects) => {}
            _ => return None,
        }
        allowance.flags |= Qualifier::INVARIANT | Qualifier::PRECISE;
        Some(allowance)
    }

    pub fn redeclare_builtin_variable(&mut self, variable: &Variable, declared: &Declared) {
        let Variable { name, span, .. } = *variable;
        if self.module.names.bytes(name) == OPACITY_MICROMAPS {
            return self.redeclare_opacity_micromaps(variable);
        }
        let was_named = self.scopes.get(name).is_some();
        let (id, member) = match self.binding_of(name, span) {
            Some(Binding::Variable(id)) => (id, None),
            Some(Binding::Member(id, member)) => (id, Some(member as usize)),
            Some(Binding::Invalid) => return,
            _ => return self.reserved_name(name, span),
        };
        let Variable { ty: whole, storage, ref qualifiers, .. } = self.module.variables[id];
        let (ty, qualifiers) = member
            .map(|it| &self.module.types.members(whole)[it])
            .map_or((whole, qualifiers), |it| (it.ty, &it.qualifiers));
        let Some(allowance) = qualifiers.get(Layout::BuiltIn).and_then(|built_in| self.allowance(BuiltIn(built_in)))
        else {
            return self.reserved_name(name, span);
        };
        let (too_long, stated) = (self.exceeded_limit(variable.ty, qualifiers), &declared.qualifiers);
        let mut flags = allowance.flags | qualifiers.flags;
        let is_fragment_output = (self.module.stage, storage) == (Stage::Fragment, Storage::Output);
        flags.set(Qualifier::SMOOTH, !is_fragment_output && !qualifiers.has(Qualifier::FLAT));
        let is_distance =
            matches!(qualifiers.get(Layout::BuiltIn).map(BuiltIn), Some(BuiltIn::ClipDistance | BuiltIn::CullDistance));
        let is_allowed = flags.contains(stated.flags)
            && !(is_distance && declared.has_layout_beside(&[]))
            && stated.layout.iter().all(|entry| allowance.layouts.contains(&entry.0))
            && declared.stated.iter().all(|it| allowance.settings.contains(&it.setting));
        let broken = if variable.storage != storage || variable.initializer.is_some() || !is_allowed {
            Some("a redeclaration cannot change this built-in's qualifiers so")
        } else if is_distance && !self.module.types.is_implicit(ty) {
            Some("the array has a size already")
        } else if was_named && !allowance.settings.is_empty() {
            self.broken_repetition_rule(id, &allowance, declared)
        } else {
            None
        };
        if stated.has(Qualifier::INVARIANT) && broken.is_none() {
            self.check_invariant(name, span, storage);
        }
        match (broken, too_long) {
            _ if !self.require_available(&VARIABLES, "redeclaring a built-in variable", span) => {}
            (Some(rule), _) => self.declaration_error(name, span, rule),
            (_, Some(limit)) => self.too_many_distances(name, span, limit),
            _ => self.apply_redeclaration(id, member, ty, variable, declared),
        }
    }

    /// The variable has been used or redeclared before, and its layout says something about the whole shader.
    fn broken_repetition_rule(
        &mut self,
        id: hir::VariableId,
        allowance: &Allowance,
        declared: &Declared,
    ) -> Option<&'static str> {
        let is_first = self.module.variables[id].span == Span::NONE;
        let adds_setting = declared.stated.iter().any(|it| self.settings.get(it.setting).is_none());
        if (is_first || adds_setting) && self.has_named(id, None) {
            return Some("it must be redeclared before it is used");
        }
        let differs = |&setting: &Setting| {
            let is_stated = declared.stated.iter().any(|it| it.setting == setting);
            let holds_anyway = setting == Setting::OriginUpperLeft && self.module.target.is_vulkan();
            is_stated != self.settings.get(setting).is_some() && !(is_stated && holds_anyway)
        };
        let must_agree = !is_first && allowance.settings == PIXEL_CONVENTIONS;
        (must_agree && PIXEL_CONVENTIONS.iter().any(differs))
            .then_some("all its redeclarations must have the same layout")
    }

    fn apply_redeclaration(
        &mut self,
        id: hir::VariableId,
        member: Option<usize>,
        ty: Type,
        variable: &Variable,
        declared: &Declared,
    ) {
        let ty = self.redeclared_type(variable.name, variable.span, ty, variable.ty);
        declared.stated.iter().for_each(|&stated| self.state(stated));
        let original = &mut self.module.variables[id];
        let (old_type, qualifiers) = match (member, self.module.types.kind(original.ty)) {
            (Some(member), TypeKind::Struct(block)) => {
                let member = &mut self.module.types.structs[block].members[member];
                (&mut member.ty, &mut member.qualifiers)
            }
            _ => {
                original.span = variable.span;
                (&mut original.ty, &mut original.qualifiers)
            }
        };
        *old_type = ty;
        // A mesh's indices are per primitive by nature, and are not decorated so.
        qualifiers.flags |= declared.qualifiers.flags - Qualifier::PER_PRIMITIVE;
        declared.qualifiers.layout.iter().for_each(|&(key, value)| qualifiers.set(key, value));
    }

    #[cold]
    fn reserved_name(&mut self, name: Symbol, span: Span) {
        self.declaration_error(
            name,
            span,
            "names that begin with `gl_` are reserved, and this one cannot be redeclared",
        );
    }

    /// The type that a built-in of type `old` has once it is redeclared as `new`, which may give sizes that it lacks.
    fn redeclared_type(&mut self, name: Symbol, span: Span, old: Type, new: Type) -> Type {
        match (self.module.types.kind(old), self.module.types.kind(new)) {
            _ if old == new || new == Type::ERROR => old,
            (TypeKind::Array(old_element, old_length), TypeKind::Array(new_element, new_length))
                if old_length == new_length || old_length == Extent::Unsized || new_length == Extent::Unsized =>
            {
                let element = self.redeclared_type(name, span, old_element, new_element);
                let length = if old_length == Extent::Unsized { new_length } else { old_length };
                if length == Extent::Unsized {
                    return old;
                }
                self.resize_array(name, old, length, span);
                self.module.types.array(element, length)
            }
            _ => {
                self.declaration_error(
                    name,
                    span,
                    &format!("the built-in has the type `{}`", self.module.type_name(old)),
                );
                old
            }
        }
    }

    /// `layout(constant_id = 1) gl_MaxImageUnits;` makes a built-in constant specializable. Says whether this is such.
    pub fn specialize_builtin(&mut self, declared: &Declared, name: Symbol, span: Span) -> bool {
        let id = declared.qualifiers.get(Layout::ConstantId);
        let Some(id) = id.filter(|_| self.is_builtin_name(name)) else { return false };
        if self.is_first_mention(name, span) {
            let default = self.identifier(name, span);
            let ty = self.ty(default);
            if !ty.is_scalar() || self.module.constant(default).is_none() {
                self.mismatch(default, "a built-in scalar constant", span);
                return true;
            }
            let (storage, qualifiers, initializer) = (Storage::Specialized, declared.qualifiers.clone(), Some(default));
            self.claim_constant_id(id, span);
            let variable = self.add_global(Variable { name, span, ty, storage, qualifiers, initializer });
            self.scopes.bind_global(name, Binding::Variable(variable));
        }
        true
    }

    fn redeclare_opacity_micromaps(&mut self, variable: &Variable) {
        let Variable { name, span, ty, ref qualifiers, initializer, .. } = *variable;
        let value = initializer.filter(|&value| ty == Type::BOOL && self.module.constant(value).is_some());
        match value.filter(|_| qualifiers.flags == Qualifier::CONST && qualifiers.layout.is_empty()) {
            Some(value) if self.is_first_mention(name, span) => self.scopes.bind_global(name, Binding::Constant(value)),
            Some(_) => {}
            None => self.declaration_error(
                name,
                span,
                "it is redeclared as a `const bool` with a value, or with `constant_id` and no type",
            ),
        }
    }

    fn is_first_mention(&mut self, name: Symbol, span: Span) -> bool {
        self.ensure(
            self.scopes.get(name).is_none(),
            span,
            format_args!("a built-in is redeclared once, before it is used"),
        ) && matches!(self.builtin_meaning(name, span), Some(Ok(_)))
    }

    /// `instance` has the type `void`, under the instance's array sizes.
    pub fn redeclare_builtin_block(
        &mut self,
        name: Symbol,
        mut members: Vec<Member>,
        instance: &Variable,
        declared: &Declared,
    ) {
        let span = instance.span;
        self.require_available(&BLOCKS, "redeclaring a built-in block", span);
        let Some(block) = self.redeclared_block(name, &members, instance) else { return };
        self.refuse_settings(declared);
        let is_allowed = (Qualifier::PASSTHROUGH | Qualifier::PER_PRIMITIVE).contains(declared.qualifiers.flags)
            && fits_built_in_block(&declared.qualifiers, block);
        self.ensure(is_allowed, span, format_args!("a built-in block takes no such qualifier"));

        let mut kept = Vec::with_capacity(members.len());
        for row in MEMBERS.iter().filter(|row| row.blocks.contains(block)) {
            let Some(position) = members.iter().position(|member| self.name(member.name) == row.name) else { continue };
            let member = members.remove(position);
            let original = self.builtin_member(row, block);
            let redeclared =
                self.redeclared_member(block, original, &member, declared.qualifiers.flags & Qualifier::MESH);
            // The block may be copied whole from a specification, with members of extensions that are off.
            if self.is_available(&row.availability) || !row.availability.needs_extension() {
                self.require_available(&row.availability, &format!("`{}`", row.name), member.span);
                kept.push(redeclared);
            }
        }
        for Member { name, span, .. } in members {
            let is_repeated = kept.iter().any(|it| it.name == name);
            let fault = if is_repeated { "has this member already" } else { "has no such member" };
            self.declaration_error(name, span, &format!("`{}` {fault}", block.type_name()));
        }
        let mut variable = self.builtin_block(block, instance.name, kept, declared.qualifiers.clone());
        variable.span = span;
        match (self.module.types.kind(instance.ty), self.module.types.element(variable.ty)) {
            (TypeKind::Void, None) | (TypeKind::Array(Type::VOID, Extent::Unsized), Some(_)) => {}
            (TypeKind::Array(Type::VOID, length), Some(element)) => {
                variable.ty = self.module.types.array(element, length)
            }
            _ => self.error(span, format_args!("a redeclared block is an array if and only if the built-in is")),
        }
        if variable.storage == Storage::Output {
            self.capture_output(&mut variable);
        }
        self.add_builtin_block(variable);
    }

    fn redeclared_block(&mut self, name: Symbol, members: &[Member], instance: &Variable) -> Option<Block> {
        let is_anonymous = instance.name == Symbol::EMPTY;
        let known_by = if is_anonymous { members.first()?.name } else { instance.name };
        // GL_NV_geometry_shader_passthrough's inputs need no index, so they need no name either.
        if is_anonymous && instance.qualifiers.has(Qualifier::PASSTHROUGH) && instance.storage == Storage::Input {
            return Some(Block::IN);
        }
        let is_declared = if is_anonymous { self.has_vertex_block() } else { self.scopes.get(known_by).is_some() };
        let broken = match self.builtin_meaning(known_by, instance.span) {
            Some(Err(_)) => return None,
            Some(Ok(Meaning::Block(block)))
                if (block.type_name(), block.storage(), block == Block::VERTEX)
                    == (self.name(name), instance.storage, is_anonymous) =>
            {
                if !is_declared {
                    return Some(block);
                }
                "a built-in block is redeclared once, before it is used"
            }
            _ => "this stage has no built-in block with this name, storage and instance name",
        };
        self.declaration_error(name, instance.span, broken);
        None
    }

    fn redeclared_member(
        &mut self,
        block: Block,
        mut original: Member,
        member: &Member,
        inherited: Qualifier,
    ) -> Member {
        let Member { name, span, ref qualifiers, .. } = *member;
        let flags = qualifiers.flags | inherited;
        if flags & Qualifier::MESH != original.qualifiers.flags & Qualifier::MESH {
            self.declaration_error(name, span, "`perprimitiveEXT` and `perviewNV` must stay as the built-in has them");
        } else if flags.contains(Qualifier::PATCH) || !fits_built_in_block(qualifiers, block) {
            self.declaration_error(name, span, "a member of a built-in block takes no such qualifier");
        } else if let Some(limit) = self.exceeded_limit(member.ty, &original.qualifiers) {
            self.too_many_distances(name, span, limit);
        }
        original.qualifiers.flags |= flags;
        qualifiers.layout.iter().for_each(|&(key, value)| original.qualifiers.set(key, value));
        Member { span, ty: self.redeclared_type(name, span, original.ty, member.ty), ..original }
    }
}

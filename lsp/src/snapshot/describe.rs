//! Declarations as GLSL would spell them.

use frontend::index::Entity;
use hir::{Direction, FunctionId, Layout, Module, Qualifier, Storage, TypeKind, Variable};
use lsp_types::SymbolKind;

use super::Snapshot;

/// Longer values and expansions are cut.
const MAX_SHOWN_BYTES: usize = 600;

const SHOWN_LAYOUTS: [(Layout, &str); 4] = [
    (Layout::Set, "set"),
    (Layout::Binding, "binding"),
    (Layout::Location, "location"),
    (Layout::ConstantId, "constant_id"),
];

pub fn shortened(mut text: String) -> String {
    if text.len() > MAX_SHOWN_BYTES {
        text.truncate(text.floor_char_boundary(MAX_SHOWN_BYTES));
        text += " …";
    }
    text
}

pub fn kind(snapshot: &Snapshot, entity: Entity) -> SymbolKind {
    match entity {
        Entity::Variable(id) if snapshot.module().variables[id].storage == Storage::Specialized => SymbolKind::CONSTANT,
        Entity::Variable(_) => SymbolKind::VARIABLE,
        Entity::Member(..) => SymbolKind::FIELD,
        Entity::Type(_) => SymbolKind::STRUCT,
        Entity::Block(_) => SymbolKind::INTERFACE,
        Entity::Function(_) => SymbolKind::FUNCTION,
        Entity::Macro(position) if snapshot.index().macros[position].parameters.is_some() => SymbolKind::FUNCTION,
        Entity::Constant(_) | Entity::Macro(_) => SymbolKind::CONSTANT,
    }
}

/// The type of a value.
pub fn type_of(module: &Module, entity: Entity) -> Option<hir::Type> {
    match entity {
        Entity::Variable(id) => Some(module.variables[id].ty),
        Entity::Constant(value) => Some(module.exprs[value].ty),
        Entity::Member(id, position) => Some(module.types.structs[id].members.get(position as usize)?.ty),
        _ => None,
    }
}

/// One line, without a constant's value.
pub fn declaration(snapshot: &Snapshot, entity: Entity, name: &str) -> String {
    let module = snapshot.module();
    let typed = || format!("{} {name}", module.type_name(type_of(module, entity).unwrap_or(hir::Type::ERROR)));
    match entity {
        Entity::Variable(id) => variable(module, &module.variables[id]),
        Entity::Constant(_) => format!("const {}", typed()),
        Entity::Member(..) => typed(),
        Entity::Type(ty) if matches!(module.types.kind(ty), TypeKind::Reference(_)) => {
            format!("layout(buffer_reference) buffer {name}")
        }
        Entity::Type(_) => format!("struct {name}"),
        Entity::Block(start) => {
            let is_instance = |variable: &&Variable| variable.span.start == start;
            let instance = module.globals.iter().map(|&id| &module.variables[id]).find(is_instance);
            format!("{}{name}", instance.map(qualifiers).unwrap_or_default())
        }
        Entity::Function(id) => {
            format!("{} {name}({})", module.type_name(module.functions[id].result), parameters(module, id).join(", "))
        }
        Entity::Macro(position) => {
            let definition = &snapshot.index().macros[position];
            let list = macro_parameters(snapshot, position).map(|names| format!("({})", names.join(", ")));
            let body = snapshot.spelling(definition.body).split_whitespace().collect::<Vec<_>>().join(" ");
            shortened(format!("#define {name}{} {body}", list.unwrap_or_default()).trim_end().to_owned())
        }
    }
}

pub fn parameters(module: &Module, function: FunctionId) -> Vec<String> {
    module.functions[function].parameters.ids().map(|id| variable(module, &module.variables[id])).collect()
}

pub fn macro_parameters(snapshot: &Snapshot, position: usize) -> Option<Vec<String>> {
    let spans = snapshot.index().macros[position].parameters.as_ref()?;
    Some(spans.iter().map(|&span| snapshot.spelling(span).to_owned()).collect())
}

fn variable(module: &Module, variable: &Variable) -> String {
    let (ty, name) = (module.type_name(variable.ty), module.names.text(variable.name));
    format!("{}{ty} {name}", qualifiers(variable)).trim_end().to_owned()
}

/// Each with a space after it.
fn qualifiers(variable: &Variable) -> String {
    let given = |(key, name): &(Layout, &str)| Some(format!("{name} = {}", variable.qualifiers.get(*key)?));
    let layouts: Vec<_> = SHOWN_LAYOUTS.iter().filter_map(given).collect();
    let layout = if layouts.is_empty() { String::new() } else { format!("layout({}) ", layouts.join(", ")) };
    let storage = match variable.storage {
        Storage::Input => "in ",
        Storage::Output | Storage::Parameter(Direction::Out) => "out ",
        Storage::Parameter(Direction::InOut) => "inout ",
        Storage::Uniform => "uniform ",
        Storage::PushConstant => "layout(push_constant) uniform ",
        Storage::Buffer => "buffer ",
        Storage::Shared => "shared ",
        Storage::Specialized => "const ",
        _ if variable.qualifiers.has(Qualifier::CONST) => "const ",
        _ => "",
    };
    layout + storage
}

//! Probes for extensions and keywords.

use frontend::catalogue;
use frontend::extensions::Extension;
use hir::{Client, Stage};

use super::{Code, Context, Probe, Table, context, home_of};

/// Each extension can be required, and its macro is 1 in just the versions that the table gives.
pub fn extensions() -> Table {
    let mut table = Table { rows: Extension::ALL.len(), probes: Vec::new() };
    for &extension in Extension::ALL.iter().filter(|it| !it.is_only_for_opengl()) {
        let name = extension.name();
        for version in [context::LATEST, context::LATEST_ES].into_iter().filter(|&it| context::suits(extension, it)) {
            for client in [Client::Vulkan, Client::OpenGl].into_iter().filter(|&it| it == Client::Vulkan || !version.es)
            {
                let stage = if name.contains("compute_shader") { Stage::Compute } else { Stage::Fragment };
                let context = Context::new(version, stage, client, &[extension]);
                let (form, is_available) = (format!("#extension {name}"), context.exists());
                table.probes.push(Probe { name, form, context, code: Code::default(), is_available });
            }
        }
        assert!(table.probes.last().is_some_and(|probe| probe.name == name), "`{name}` suits neither profile");
        for version in context::versions() {
            let mut code = Code::default();
            code.assert(&format!("{name} == 1"));
            let context = Context::new(version, Stage::Fragment, Client::Vulkan, &[]);
            let is_available = extension.defines_macro(version);
            table.probes.push(Probe { name, form: format!("the macro {name}"), context, code, is_available });
        }
    }
    table
}

/// Each keyword can name a variable just where it is neither a keyword nor reserved.
pub fn keywords() -> Table {
    let keywords = catalogue::keywords();
    let mut table = Table { rows: keywords.len(), probes: Vec::new() };
    for keyword in &keywords {
        let home = home_of(keyword.name, &keyword.conditions);
        for context in context::edges(&keyword.conditions, &home).into_iter().filter(|it| it.stage == home.stage) {
            let is_name = !context.meets(&keyword.conditions) && !keyword.is_reserved[usize::from(context.version.es)];
            let code = Code { usage: format!("int {} = 1;", keyword.name), stands_alone: !is_name, ..Code::default() };
            let form = format!("{} as a name", keyword.name);
            table.probes.push(Probe { name: keyword.name, form, context, code, is_available: is_name });
        }
    }
    table
}

//! The extension table, and the page that is written from it. `BLESS=1` rewrites the page.

use hir::Version;
use shaderc_rs_frontend::extensions::{Extension, ExtensionSet};

const PAGE: &str = "../docs/extensions.md";
const TABLE_HEAD: &str = "| Extension | State | Macro | SPIR-V | Also turns on |\n|---|---|---|---|---|\n";

/// The versions that predefine the extension's macro.
fn macro_versions(extension: Extension) -> String {
    let profiles = [("desktop", false, &[140, 150, 330, 460][..]), ("ES", true, &[310, 320])];
    let ranges = profiles.into_iter().filter_map(|(profile, es, numbers)| {
        let first = *numbers.iter().find(|&&number| extension.defines_macro(Version { number, es }))?;
        Some(if first == numbers[0] { profile.to_owned() } else { format!("{profile} from {first}") })
    });
    ranges.collect::<Vec<_>>().join(", ")
}

fn row(extension: Extension) -> String {
    let state = if extension.is_inert() {
        "directive only"
    } else if extension.is_only_for_opengl() {
        "OpenGL's dialects"
    } else {
        "supported"
    };
    let (major, minor) = extension.first_spirv();
    let spirv = if (major, minor) > (1, 0) { format!("{major}.{minor}") } else { String::new() };
    let implied: Vec<_> = extension.implies().iter().map(|other| format!("`{}`", other.name())).collect();
    format!("| `{}` | {state} | {} | {spirv} | {} |\n", extension.name(), macro_versions(extension), implied.join(", "))
}

#[test]
fn the_page_lists_every_extension() {
    let page = std::fs::read_to_string(PAGE).unwrap().replace("\r\n", "\n");
    let (introduction, listed) = page.split_once(TABLE_HEAD).expect("the page ends with the table");
    let rows: String = Extension::ALL.iter().copied().map(row).collect();
    if std::env::var_os("BLESS").is_some() {
        return std::fs::write(PAGE, format!("{introduction}{TABLE_HEAD}{rows}")).unwrap();
    }
    assert!(listed == rows, "{PAGE} is out of date: run again with BLESS=1");
}

#[test]
fn names_find_their_extensions() {
    for &extension in Extension::ALL {
        assert_eq!(Extension::from_name(extension.name()), Some(extension));
    }
    assert_eq!(Extension::from_name("EXT_buffer_reference"), None);
    assert_eq!(Extension::from_name("GL_ARB_bindless_texture"), None);
}

#[test]
fn a_set_lists_its_members_by_name() {
    let mut set = ExtensionSet::default();
    Extension::ALL.iter().rev().for_each(|&extension| set.insert(extension));
    set.remove(Extension::EXT_ray_query);
    assert!(!set.contains(Extension::EXT_ray_query));
    assert_eq!(set.iter().count(), Extension::ALL.len() - 1);
    assert!(set.iter().map(Extension::name).is_sorted());
}

//! The shaders as the compiler sees them, with no server in between.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use frontend::{Analysis, Include, IncludeType, Includer};
use shaderc_rs::editor::{self, Setup};
use shaderc_rs::{Builder, CompileOptions, Compiler, Format, OptimizationLevel, Output, ResolvedInclude, Source};

/// By their real paths.
pub type Texts = BTreeMap<PathBuf, String>;

pub struct Shader {
    setup: Setup,
    /// The main file and its includes.
    pub texts: Texts,
    pub module: Output,
}

/// Those that compile.
pub fn compile_folder(folder: &Path) -> Vec<Shader> {
    let builder = Builder::from_manifest(folder).unwrap_or_else(|message| panic!("{message}"));
    let compiled = builder.setups().into_iter().filter_map(|mut setup| {
        setup.path = setup.path.canonicalize().ok()?;
        let reader = Reader { setup: &setup, texts: RefCell::default() };
        let module = reader.compile()?;
        Some(Shader { texts: reader.texts.into_inner(), setup, module })
    });
    compiled.collect()
}

impl Shader {
    pub fn path(&self) -> &Path {
        &self.setup.path
    }

    pub fn size(&self) -> usize {
        self.texts.values().map(String::len).sum()
    }

    /// The optimised module, with these texts in place of the disk's.
    pub fn compile_with(&self, edited: &Texts) -> Option<Output> {
        Reader { setup: &self.setup, texts: RefCell::new(edited.clone()) }.compile()
    }

    pub fn analyze(&self) -> Analysis {
        let (name, text) = (self.path().to_string_lossy(), self.texts[self.path()].as_bytes());
        let reader = Reader { setup: &self.setup, texts: RefCell::default() };
        editor::analyze(Source { name: &name, text, kind: self.setup.kind }, &self.setup.settings, &reader)
    }
}

struct Reader<'a> {
    setup: &'a Setup,
    texts: RefCell<Texts>,
}

pub fn read(path: &Path) -> String {
    String::from_utf8_lossy(&std::fs::read(path).unwrap()).trim_start_matches('\u{feff}').to_owned()
}

impl Reader<'_> {
    fn text(&self, path: &Path) -> String {
        self.texts.borrow_mut().entry(path.to_owned()).or_insert_with(|| read(path)).clone()
    }

    fn find(&self, name: &str, kind: IncludeType, from: &str, depth: usize) -> Result<ResolvedInclude, String> {
        let include = Include { name, kind, from, depth };
        let found = editor::find_include(&self.setup.settings, include, |path| Ok(Path::new(path).is_file()))?;
        let path = Path::new(&found).canonicalize().unwrap();
        Ok(ResolvedInclude { content: self.text(&path), resolved_name: path.to_string_lossy().into_owned() })
    }

    fn compile(&self) -> Option<Output> {
        let mut options = CompileOptions::from((*self.setup.settings).clone());
        options.set_optimization_level(OptimizationLevel::Performance);
        options.set_include_callback(|name, kind, from, depth| self.find(name, kind, from, depth));
        let (name, text) = (self.setup.path.to_string_lossy(), self.text(&self.setup.path));
        let source = Source { name: &name, text: text.as_bytes(), kind: self.setup.kind };
        Compiler::default().compile(source, Format::Spirv, &options).output.ok()
    }
}

impl Includer for Reader<'_> {
    fn include(&self, Include { name, kind, from, depth }: Include<'_>, text: &mut Vec<u8>) -> Result<String, String> {
        let found = self.find(name, kind, from, depth)?;
        text.extend(found.content.bytes());
        Ok(found.resolved_name)
    }
}

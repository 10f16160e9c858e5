//! Random edits, moves, changes of manifests and kills, with two manifests that share an output directory.
//!
//! Whenever both have been built, the directory equals that of a cold build, and every other file is untouched.

mod sandbox;

use std::fs;
use std::num::NonZero;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

use sandbox::Sandbox;
use shaderc_rs::Builder;

const SEEDS: u64 = 8;
const STEPS: usize = 40;
const MOST_CHANGES_BETWEEN_BUILDS: usize = 5;
const SHADERS: usize = 6;
const FOLDERS: [&str; 3] = ["src", "src/world", "lib"];
const FORMATS: [&str; 3] = ["spirv", "asm", "preprocessed"];
/// Among them a name is a file, a folder, or another's in a different case.
const TEMPLATES: [&str; 5] = [
    "{file}{permutation}.{ext}",
    "{stem}{permutation}",
    "{stem}{permutation}/deep/code",
    "{stem}{permutation}/deep",
    "{stem}{permutation}/DEEP",
];
const HAND_WRITTEN: [&str; 2] = ["out/notes.txt", "out/mine/s0.vert.spv"];

/// A linear congruential generator, with the constants of Knuth's MMIX.
struct Random(u64);

impl Random {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % bound
    }
}

#[derive(Clone, Copy, Default)]
struct Shader {
    folder: usize,
    /// Shader 0 stays in manifest 0 and shader 1 in manifest 1, so that neither is empty. 2 stands for neither.
    manifest: usize,
}

#[derive(Clone, Copy, Default)]
struct Manifest {
    renames: usize,
    template: usize,
    format: usize,
    has_matrix: bool,
    has_index: bool,
    shares: bool,
}

struct Project {
    sandbox: Sandbox,
    random: Random,
    shaders: [Shader; SHADERS],
    manifests: [Manifest; 2],
    kills: usize,
}

impl Project {
    fn new(seed: u64) -> Self {
        let sandbox = Sandbox::new(&HAND_WRITTEN.map(|name| (name, "mine")));
        sandbox.write("include/scale.h", "#define SCALE 1\n");
        let shaders = std::array::from_fn(|number| Shader { folder: 0, manifest: number % 2 });
        let mut project = Self { sandbox, random: Random(seed), shaders, manifests: Default::default(), kills: 0 };
        (0..SHADERS).for_each(|number| project.edit(number));
        project.write_manifests();
        project
    }

    fn shader_path(&self, number: usize) -> String {
        format!("{}/s{number}.vert", FOLDERS[self.shaders[number].folder])
    }

    fn manifest_path(&self, number: usize) -> String {
        format!("m{number}-{}.toml", self.manifests[number].renames)
    }

    /// There are few values, so that outputs are often identical.
    fn edit(&mut self, number: usize) {
        let value = self.random.below(3);
        let text =
            format!("#version 450\n#include <scale.h>\nvoid main() {{ gl_Position = vec4({value} * SCALE); }}\n");
        self.sandbox.write(&self.shader_path(number), text);
    }

    fn write_manifests(&self) {
        for (number, manifest) in self.manifests.iter().enumerate() {
            let (name, format) = (TEMPLATES[manifest.template], FORMATS[manifest.format]);
            let mut text =
                format!("version = 1\noutput = 'out'\ninclude = 'include'\nname = '{name}'\nemit = '{format}'\n");
            if manifest.has_index || manifest.shares {
                text += &format!("index = 'index-{number}.json'\nshare-identical = {}\n", manifest.shares);
            }
            let own = (0..SHADERS).filter(|&shader| self.shaders[shader].manifest == number);
            text += &format!("[[shaders]]\nfiles = {:?}\n", own.map(|own| self.shader_path(own)).collect::<Vec<_>>());
            if manifest.has_matrix {
                text += "matrix = { N = [1, 2] }\n";
            }
            self.sandbox.write(&self.manifest_path(number), text);
        }
    }

    fn change(&mut self) {
        let (shader, manifest) = (self.random.below(SHADERS), self.random.below(2));
        match self.random.below(13) {
            0 => self.edit(shader),
            1 => self.sandbox.write("include/scale.h", format!("#define SCALE {}\n", self.random.below(3))),
            2 => {
                fs::remove_file(self.sandbox.path(&self.shader_path(shader))).unwrap();
                self.shaders[shader].folder = self.random.below(FOLDERS.len());
                self.edit(shader);
            }
            3 | 4 => self.shaders[shader.max(2)].manifest = self.random.below(3),
            5 => self.manifests[manifest].template = self.random.below(TEMPLATES.len()),
            6 => self.manifests[manifest].format = self.random.below(FORMATS.len()),
            7 => self.manifests[manifest].has_matrix ^= true,
            8 => self.manifests[manifest].has_index ^= true,
            9 => self.manifests[manifest].shares ^= true,
            10 | 11 => {
                fs::remove_file(self.sandbox.path(&self.manifest_path(manifest))).unwrap();
                self.manifests[manifest].renames += 1;
            }
            _ => {
                let mut outputs = self.sandbox.names("out");
                outputs.retain(|name| !HAND_WRITTEN.contains(&&*format!("out/{name}")));
                if let Some(name) = outputs.get(self.random.below(outputs.len() + 1)) {
                    fs::remove_file(self.sandbox.path("out").join(name)).unwrap();
                }
            }
        }
        self.write_manifests();
    }

    fn builder(&self, number: usize) -> Builder {
        Builder::from_manifest(self.sandbox.path(&self.manifest_path(number))).unwrap().threads(NonZero::<usize>::MIN)
    }

    #[track_caller]
    fn build(&self, number: usize, output: &str) -> usize {
        let builder = self.builder(number);
        let report =
            if output == "out" { builder } else { builder.output_directory(self.sandbox.path(output)) }.build();
        assert!(report.messages.is_empty(), "{:?}", report.messages);
        report.compiled
    }

    /// A build does nothing on the way out of a panic, so one is a kill at a place that the seed decides.
    fn kill(&mut self, number: usize) {
        let (last, compiled) = (self.random.below(3), AtomicUsize::new(0));
        let builder = self.builder(number);
        let ended = catch_unwind(AssertUnwindSafe(|| {
            builder.build_with_progress(|progress| {
                if !progress.cached && compiled.fetch_add(1, Ordering::Relaxed) == last {
                    resume_unwind(Box::new(()));
                }
            })
        }));
        self.kills += usize::from(ended.is_err());
    }

    fn check(&mut self) {
        let sources = |sandbox: &Sandbox| {
            let mut files = sandbox.files("");
            files.retain(|name, _| !name.starts_with("out/") && !name.starts_with("cold/"));
            files
        };
        let before = sources(&self.sandbox);
        let first = self.random.below(2);
        self.build(first, "out");
        self.build(1 - first, "out");

        _ = fs::remove_dir_all(self.sandbox.path("cold"));
        HAND_WRITTEN.iter().for_each(|name| self.sandbox.write(&name.replace("out/", "cold/"), "mine"));
        // This only saves hashing the executable again.
        self.sandbox.write("cold/.shaderc-rs/compiler", self.sandbox.read("out/.shaderc-rs/compiler"));
        self.build(0, "cold");
        self.build(1, "cold");

        assert_eq!(tree(&self.sandbox.path("out")), tree(&self.sandbox.path("cold")));
        assert!(self.sandbox.files("out") == self.sandbox.files("cold"));
        assert!(sources(&self.sandbox) == before);
        assert_eq!([self.build(0, "out"), self.build(1, "out")], [0, 0]);
    }

    fn step(&mut self) {
        for _ in 0..=self.random.below(MOST_CHANGES_BETWEEN_BUILDS) {
            self.change();
        }
        let number = self.random.below(2);
        match self.random.below(8) {
            0..3 => self.kill(number),
            3..6 => _ = self.build(number, "out"),
            _ => self.check(),
        }
    }
}

/// Every name under a folder but the cache's, those of empty folders and hidden files too.
fn tree(folder: &Path) -> Vec<String> {
    let mut names = Vec::new();
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap).filter(|entry| entry.file_name() != ".shaderc-rs") {
        let name = entry.file_name().into_string().unwrap();
        if entry.path().is_dir() {
            names.extend(tree(&entry.path()).iter().map(|inner| format!("{name}/{inner}")));
        }
        names.push(name);
    }
    names.sort();
    names
}

#[test]
fn the_output_directory_always_equals_a_cold_build() {
    let mut kills = 0;
    for seed in 0..SEEDS {
        println!("seed {seed}");
        let mut project = Project::new(seed);
        (0..STEPS).for_each(|_| project.step());
        project.check();
        kills += project.kills;
    }
    assert!(kills > STEPS / 2, "only {kills} builds were cut short");
}

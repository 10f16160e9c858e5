//! CMake and Meson projects that were written for glslang find its stand-in, and rebuild exactly what a change reaches.
#![cfg(unix)]

mod sandbox;
mod stand_ins;

use std::process::Command;
use std::time::{Duration, SystemTime};

use sandbox::Sandbox;

struct Project(Sandbox);

impl Project {
    fn new(folder: &str) -> Self {
        let sandbox = stand_ins::sandbox(&["files", folder]);
        sandbox.run("install-links links").succeeds();
        Self(sandbox)
    }

    /// Runs a program with the links first on the `PATH`, and gives what it prints.
    fn run(&self, program: &str, line: &str) -> String {
        let path = format!("{}:{}", self.0.path("links").display(), std::env::var("PATH").unwrap());
        let output = self.0.command(program, line).env("PATH", path).env_remove("VULKAN_SDK").output().unwrap();
        let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        assert!(output.status.success(), "{program} {line}: {text}");
        text
    }

    /// Builds, and gives the number of shaders that were compiled.
    fn build(&self) -> usize {
        self.run("ninja", "-C build -v").matches("links/glslang").count()
    }

    /// Changes a file, later than anything that was built.
    fn edit(&self, name: &str, text: &str) {
        let built = SystemTime::now();
        while self.0.path(name).metadata().unwrap().modified().unwrap() <= built {
            std::thread::sleep(Duration::from_millis(10));
            self.0.write(name, text);
        }
    }

    /// `module` gives what the build made of `includes.vert`.
    fn rebuilds_exactly(&self, shaders: usize, module: impl Fn() -> Vec<u8>) {
        assert_eq!([self.build(), self.build()], [shaders, 0]);
        self.edit("a.vert", "no shader of the project reads this");
        assert_eq!(self.build(), 0);
        for (file, name, value) in [("nested/top.glsl", "TOP", 77), ("inc/with space.glsl", "SPACED", 88)] {
            self.edit(file, &format!("#define {name} {value}\n"));
            assert_eq!([self.build(), self.build()], [1, 0], "{file}");
            assert!(stand_ins::assembly(&module()).contains(&format!("OpConstant %float {value}")), "{file}");
        }
    }
}

#[test]
fn cmake() {
    let project = Project::new("cmake");
    project.run("cmake", "-G Ninja -S . -B build");
    project.rebuilds_exactly(1, || project.0.read("build/includes.spv"));
}

#[test]
fn meson() {
    let project = Project::new("meson");
    project.run("meson", "setup build");
    project.rebuilds_exactly(2, || {
        let output = Command::new(project.0.path("build/embedded")).output().unwrap();
        assert!(output.status.success());
        output.stdout
    });
}

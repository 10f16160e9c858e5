//! What a build tells the program that runs it: permutations, reflections and events.

mod sandbox;

use std::fs;
use std::io::{BufRead, BufReader};

use sandbox::{EMPTY_SHADER, PROGRAM, Sandbox};
use shaderc_rs::Builder;
use shaderc_rs::build::Event;

const BOUND: &str = "#version 450\nlayout(binding = N) uniform sampler2D image;\nvoid main() {}\n";

fn builder(sandbox: &Sandbox) -> Builder {
    Builder::new(sandbox.path("in")).output_directory(sandbox.path("out"))
}

#[test]
fn a_permutation_can_apply_to_some_shaders() {
    let sandbox = Sandbox::new(&["in/a.vert", "in/b.vert", "in/post/c.vert"].map(|name| (name, EMPTY_SHADER)));
    let builder =
        builder(&sandbox).permute_matching("a.vert", "N", &["1", "2"]).permute_matching("*.vert", "M", &["x"]);
    assert!(builder.build().succeeded());
    assert_eq!(sandbox.names("out"), ["a.vert-N_1-M_x.spv", "a.vert-N_2-M_x.spv", "b.vert-M_x.spv", "post/c.vert.spv"]);
    let report = builder.permute_matching("d.vert", "K", &["1"]).build();
    assert_eq!(report.messages[0].text, "no shader to permute matches 'd.vert'");
}

#[test]
fn an_output_has_its_reflection_though_it_is_up_to_date() {
    let sandbox = Sandbox::new(&[("in/a.vert", BOUND)]);
    for compiled in [2, 0] {
        let report = builder(&sandbox).permute("N", &["3", "5"]).reflect(true).build();
        assert_eq!(report.compiled, compiled);
        for (output, binding) in report.outputs.iter().zip([3, 5]) {
            assert_eq!(output.permutation, [("N".to_owned(), Some(binding.to_string()))]);
            assert_eq!(output.reflection.as_ref().unwrap().descriptors[0].binding, binding);
        }
    }
}

#[test]
fn an_event_is_a_change_of_an_output() {
    let sandbox = Sandbox::new(&[("in/a.vert", EMPTY_SHADER), ("in/b.vert", EMPTY_SHADER)]);
    let events = || builder(&sandbox).build().events;
    let written = |name: &str| Event::Written { name: name.to_owned(), path: sandbox.path("out").join(name) };
    assert_eq!(events(), [written("a.vert.spv"), written("b.vert.spv")]);
    sandbox.write("in/a.vert", format!("{EMPTY_SHADER}// The same bytes come of it.\n"));
    assert_eq!(events(), []);
    fs::remove_file(sandbox.path("out/b.vert.spv")).unwrap();
    assert_eq!(events(), [written("b.vert.spv")]);
    sandbox.write("in/a.vert", "mistake");
    fs::remove_file(sandbox.path("in/b.vert")).unwrap();
    assert_eq!(events(), [Event::Removed { name: "b.vert.spv".into() }, Event::Failed { name: "a.vert.spv".into() }]);
}

#[test]
fn a_watcher_prints_its_events_as_json() {
    let sandbox = Sandbox::new(&[("in/a.vert", EMPTY_SHADER), ("in/b.vert", "mistake")]);
    let mut watcher = sandbox.command(PROGRAM, "build in -o out --watch --message-format=json").spawn().unwrap();
    let mut lines = BufReader::new(watcher.stdout.take().unwrap()).lines().map(Result::unwrap);
    let first: Vec<_> = lines.by_ref().take(3).collect();
    fs::remove_file(sandbox.path("in/a.vert")).unwrap();
    let second = lines.next();
    watcher.kill().unwrap();
    watcher.wait().unwrap();
    assert_eq!(first[0], r#"{"event":"written","name":"a.vert.spv","path":"out/a.vert.spv"}"#);
    assert_eq!(first[1..], [r#"{"event":"failed","name":"b.vert.spv"}"#, r#"{"event":"finished","succeeded":false}"#]);
    assert_eq!(second.unwrap(), r#"{"event":"removed","name":"a.vert.spv"}"#);
}

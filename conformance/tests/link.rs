//! Generated programs with fixed seeds, linked and not. The `pairs` example tries any others.

use conformance::pairs::{self, Cost, Generated};
use conformance::shader::Build;

fn linked(seed: u64, program: &Generated) -> pairs::Modules {
    let build = Build::ALL[seed as usize % Build::ALL.len()];
    pairs::link(&program.to_link, build).unwrap_or_else(|messages| panic!("seed {seed}: {messages}"))
}

#[test]
fn linking_gives_sound_modules_that_pass_less() {
    let (mut before, mut after) = (Cost::default(), Cost::default());
    for seed in 0..60 {
        let program = Generated::new(seed);
        before.add(&pairs::compile_each(&program.placed, Build::Fast).unwrap());
        after.add(&linked(seed, &program));
    }
    assert!(after.components < before.components && after.locations < before.locations, "{before:?} {after:?}");
}

#[cfg(feature = "oracles")]
#[test]
fn linked_programs_are_valid_and_draw_the_same() {
    let mut modules = Vec::new();
    for seed in 100..160 {
        let program = Generated::new(seed);
        let (plain, linked) = (pairs::compile_each(&program.placed, Build::Plain).unwrap(), linked(seed, &program));
        assert_eq!(pairs::compare(&plain, &plain, &linked), pairs::Verdict::Same, "seed {seed}");
        modules.extend(linked.into_iter().map(|words| (program.placed[0].target, words)));
    }
    let modules: Vec<_> = modules.iter().map(|(target, words)| (*target, &words[..])).collect();
    assert_eq!(conformance::oracles::validate(&modules), []);
}

#[cfg(feature = "oracles")]
#[test]
fn a_wrong_lane_shows_in_the_picture() {
    let program = Generated::new(0);
    let with_lane = |lane: &str| {
        let vertex = format!(
            "#version 450\nlayout(location = 0) in vec4 a; layout(location = 0) out float v;
            void main() {{ gl_Position = vec4(a.xy, 0, 1); v = a.{lane}; }}"
        );
        let fragment = "#version 450\nlayout(location = 0) in float v; layout(location = 0) out vec4 color;
            void main() { color = vec4(v); }";
        let stages = [program.placed[0].with_text(vertex), program.placed.last().unwrap().with_text(fragment.into())];
        pairs::compile_each(&stages, Build::Plain).unwrap()
    };
    let (right, wrong) = (with_lane("z"), with_lane("w"));
    assert!(matches!(pairs::compare(&right, &right, &wrong), pairs::Verdict::Differs(_)));
}

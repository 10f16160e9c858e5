//! A large function's loops reach MSL by a way of their own, since naga's would take quadratic time.

#![cfg(feature = "naga")]

mod sandbox;

use sandbox::Sandbox;

const LOOPS: usize = 400;

#[test]
fn every_trip_but_the_first_starts_with_the_step_or_the_last_test() {
    let repeated = "for (uint i = 0u; i < v[1]; i += 3u) { if (v[i] == 0u) continue; v[0] += i; }\n".repeat(LOOPS);
    let shader = format!(
        "#version 450
        layout(binding = 0) buffer B {{ uint v[]; }};
        void main() {{ {repeated} do {{ if (v[2] == 0u) continue; v[3] += 1u; }} while (v[4] < 77u); }}"
    );
    let run = Sandbox::new(&[("a.comp", &shader)]).run("a.comp --emit=msl -o -").succeeds();
    let text = run.text().split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(!text.contains("loop_init"), "naga was given a `continuing` block");

    let loops: Vec<&str> = text.split("while(true) {").skip(1).collect();
    assert_eq!(loops.len(), LOOPS + 1);
    for (number, text) in loops.into_iter().enumerate() {
        let (start, body) = text.split_once(" = true;").expect("a trip sets the flag");
        let step: &[&str] = if number < LOOPS { &["+ 3u;"] } else { &["77u", "break;"] };
        assert!(start.contains("has_begun") && step.iter().all(|part| start.contains(part)), "{start}");
        assert!(body.contains("continue;") && !body.contains(step[0]), "{body}");
    }
}

#[test]
fn a_loop_with_no_step_gets_no_flag() {
    let repeated = "while (v[0] < v[1]) { v[v[0]] += 3u; }\n".repeat(LOOPS);
    let last = "do { if (v[2] == 0u) continue; v[3] += 1u; } while (v[4] < 77u);";
    let shader =
        format!("#version 450\nlayout(binding = 0) buffer B {{ uint v[]; }}; void main() {{ {repeated} {last} }}");
    let run = Sandbox::new(&[("a.comp", &shader)]).run("a.comp --emit=msl -o -").succeeds();
    assert_eq!(run.text().matches("while(true)").count(), LOOPS + 1);
    assert_eq!(run.text().matches("bool has_begun").count(), 1, "only the last loop needs one");
}

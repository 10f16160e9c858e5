//! What a ported shader writes, where one picture cannot show it.

mod sandbox;

use sandbox::Sandbox;

/// How many outputs a fragment shader has as GLSL, and how many of them `main` writes.
fn outputs(shader: &str, options: &str) -> (usize, usize) {
    let run = Sandbox::new(&[("a.frag", shader)]).run(&format!("a.frag --emit=glsl330 -o - {options}")).succeeds();
    let declared: Vec<_> = run.text().lines().filter_map(|line| line.split_once(" out vec4 ")).collect();
    let is_written = |name: &str| run.text().contains(&name.replace(';', " = "));
    (declared.len(), declared.iter().filter(|(_, name)| is_written(name)).count())
}

#[test]
fn frag_color_goes_to_every_draw_buffer() {
    let main = "void main() { gl_FragColor = vec4(0.5); }";
    assert_eq!(outputs(main, "--dialect=opengl"), (8, 8));
    assert_eq!(outputs(&format!("#version 130\nout vec4 unused;\n{main}"), "--dialect=opengl"), (8, 8));
    assert_eq!(outputs(&format!("#extension GL_EXT_draw_buffers : require\n{main}"), "--dialect=webgl"), (8, 8));
    assert_eq!(outputs(main, "--dialect=webgl"), (1, 1));
    assert_eq!(outputs("void main() { gl_FragData[0] = vec4(0.5); }", "--dialect=opengl").0, 1);
}

#[test]
fn an_origin_is_kept_or_refused() {
    let shader = "#version 330\nlayout(origin_upper_left) in vec4 gl_FragCoord;\nout vec4 color;\n\
        void main() { color = gl_FragCoord; }";
    let sandbox = Sandbox::new(&[("a.frag", shader)]);
    let line = "--dialect=opengl a.frag --emit=glsl330 -o -";
    assert!(sandbox.run(line).succeeds().text().contains("FramebufferHeight"));
    sandbox.run(&format!("{line} --target-env=opengl")).fails_with("`origin_upper_left` cannot be translated");
}

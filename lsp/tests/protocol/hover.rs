use crate::Session;

fn hover(text: &str) -> String {
    let shown = Session::of(text).ask("hover");
    shown["contents"]["value"]
        .as_str()
        .unwrap_or_default()
        .replace("```glsl\n", "")
        .replace("\n```", "")
        .replace("\n\n", " | ")
}

#[test]
fn shows_a_declaration_and_its_comment() {
    let text = "// Not this.\n\n// The sun,\n/* in lux. */\nlayout(location = 2) in vec3 sun;\nvoid main() { $sun; }";
    assert_eq!(hover(text), "layout(location = 2) in vec3 sun | The sun,\nin lux.");
    assert_eq!(hover("int a; // Of a.\nint $b; // Of b.\nvoid main() {}"), "int b | Of b.");
    assert_eq!(hover("// Of f.\nvoid f(out int $a) {}\nvoid main() {}"), "out int a");
}

#[test]
fn shows_the_chosen_overload() {
    assert_eq!(hover("void f(int a) {}\nvoid f(vec2 b) {}\nvoid main() { $f(vec2(0)); }"), "void f(vec2 b)");
    assert_eq!(hover("void main() { vec3 v; $mix(v, v, 1); }"), "vec3 mix(vec3, vec3, float) | A built-in function.");
}

#[test]
fn shows_values_and_types() {
    assert_eq!(hover("const ivec2 N = ivec2(2, 3) * 4;\nvoid main() { $N; }"), "const ivec2 N = ivec2(8, 12)");
    assert_eq!(hover("void main() { 6 $* 7; }"), "int = 42");
    assert_eq!(hover("void main() { gl_FragCoord.x$y; }"), "vec2");
}

#[test]
fn shows_a_macros_expansion() {
    let text = "#define K 2\n#define F(x) max(x, K)\nvoid main() { $F(1 + 1); }";
    assert_eq!(hover(text), "#define F(x) max(x, K) | Expands to\nmax(1 + 1, 2)");
}

#[test]
fn shows_a_members_offset_and_size() {
    let block = "struct L { float a; float b[2]; };\nlayout(binding = 0) uniform U { float t; vec3 v; L l; } u;\n";
    assert_eq!(hover(&format!("{block}void main() {{ u.$v; }}")), "vec3 v | Offset 16, size 12 in `U` (std140).");
    assert_eq!(
        hover(&format!("{block}void main() {{ u.l.$b; }}")),
        "float[2] b | Offset 16, size 32, stride 16 in `L` (std140)."
    );
}

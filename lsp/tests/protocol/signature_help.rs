use crate::Session;

/// The active signature, and its active parameter.
fn active(text: &str) -> (String, String) {
    let help = Session::of(text).ask("signatureHelp");
    let signature = &help["signatures"][help["activeSignature"].as_u64().unwrap() as usize];
    let label = signature["label"].as_str().unwrap();
    let parameter = &signature["parameters"][help["activeParameter"].as_u64().unwrap() as usize]["label"];
    let [start, end] = [0, 1].map(|side| parameter[side].as_u64().unwrap() as usize);
    (label.to_owned(), label[start..end].to_owned())
}

#[test]
fn follows_the_arguments_that_are_typed() {
    let overloads = "void f(int a, int b) {}\nvoid f(vec2 a, out float b) {}\n";
    let text = format!("{overloads}void main() {{ f(vec2(1, 2), ($ }}");
    assert_eq!(active(&text), ("void f(vec2 a, out float b)".into(), "out float b".into()));
    let text = "layout(binding = 0) uniform samplerCube sky;\nvoid main() { texture(sky, $";
    assert_eq!(active(text), ("vec4 texture(samplerCube, vec3)".into(), "vec3".into()));
}

#[test]
fn knows_macros_and_constructors() {
    assert_eq!(active("#define M(x, y) x\nvoid main() { M(1, $"), ("M(x, y)".into(), "y".into()));
    assert_eq!(active("struct S { int n; };\nvoid main() { S($"), ("S(int n)".into(), "int n".into()));
    assert!(Session::of("void main() { abs(1); $ }").ask("signatureHelp").is_null());
}

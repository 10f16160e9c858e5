use crate::Session;

const SHADER: &str = "#version 450\nvoid main() { float x = 1 / 2; }";

#[test]
fn are_on_unless_the_manifest_says_otherwise() {
    for (setting, count) in [("", 1), ("lints = false", 0), ("allow-lints = ['integer-division']", 0)] {
        let manifest = format!("version = 1\n{setting}\n[[shaders]]\nfiles = ['*.frag']");
        let mut session = Session::new(&[("shaders.toml", &manifest), ("a.frag", SHADER)]);
        let expected = vec!["2: 1 / 2 is the integer 0 before it becomes a float"; count];
        assert_eq!(session.open("a.frag"), expected, "{setting}");
    }
}

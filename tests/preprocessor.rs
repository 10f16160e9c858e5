//! The preprocessor: file tests of its text and its messages, and input that is too odd or too large to be a file.

use shaderc_rs::{Compilation, CompileOptions, Compiler, Format, Output, ResolvedInclude, ShaderKind, Source};

fn run(name: &str, text: &[u8], format: Format, options: &CompileOptions<'_>) -> Compilation {
    let kind = ShaderKind::from_extension(name.rsplit('.').next().unwrap());
    Compiler::default().compile(Source { name, text, kind }, format, options)
}

/// A file is preprocessed, or compiled if it says `// run: compile`. Blank lines are left out of the result.
#[test]
fn files() {
    file_tests::check_folder("tests/preprocessor", "//", |case| {
        let mut options = CompileOptions::default();
        options.set_include_callback(|name, _, _, _| {
            let content = std::fs::read_to_string(format!("tests/preprocessor/include/{name}"));
            Ok(ResolvedInclude { resolved_name: name.to_owned(), content: content.or(Err("no such file"))? })
        });
        for (name, value) in case.input.lines().filter_map(|line| line.strip_prefix("// define: ")?.split_once('=')) {
            options.add_macro_definition(name, Some(value));
        }
        let format = if case.setting("run") == Some("compile") { Format::Spirv } else { Format::Preprocessed };
        let result = run(case.name(), case.input.as_bytes(), format, &options);
        let mut text: String = result.messages.iter().map(ToString::to_string).collect();
        if let Ok(Output::Text(output)) = &result.output {
            text.extend(output.lines().filter(|line| !line.is_empty()).flat_map(|line| [line, "\n"]));
        }
        text
    });
}

fn compile(text: impl AsRef<[u8]>) -> Compilation {
    let mut options = CompileOptions::default();
    options.set_include_callback(|name, _, _, depth| {
        let content = match name {
            "twice" if depth < 40 => "#include \"twice\"\n#include \"twice\"\n".to_owned(),
            "twice" => String::new(),
            _ => format!("#include \"{name}x\"\n"),
        };
        Ok(ResolvedInclude { resolved_name: name.to_owned(), content })
    });
    run("test.vert", text.as_ref(), Format::Spirv, &options)
}

const SHADER: &str = "#version 450\n#define SUM(a, b) \\\n  (a + b)\n// NOTE\n/* NOTE\n*/\nvoid ma\\\nin() {\n  \
                      gl_Position = vec4(SUM(1, VALUE));\n}\n";

/// The same shader as editors on other systems save it.
fn as_saved(text: &str) -> [Vec<u8>; 6] {
    let with_comment = |bytes: &[u8]| text.split("NOTE").map(str::as_bytes).collect::<Vec<_>>().join(bytes);
    [
        format!("\u{feff}{text}").into(),
        text.replace('\n', "\r\n").into(),
        text.replace('\n', "\r").into(),
        text.trim_end().into(),
        with_comment(b"gr\xf6\xdfe"),
        with_comment(b"\x89\x65\x95\x5c \0"),
    ]
}

#[test]
fn the_way_a_file_is_saved_changes_neither_words_nor_lines() {
    let valid = SHADER.replace("VALUE", "2");
    let expected = compile(&valid).output.unwrap();
    for text in as_saved(&valid) {
        assert_eq!(compile(&text).output.as_ref(), Ok(&expected), "{}", text.escape_ascii());
    }
    for text in as_saved(SHADER) {
        assert_eq!(compile(&text).messages[0].line, Some(9), "{}", text.escape_ascii());
    }
}

#[test]
fn utf_16_is_named() {
    let text: Vec<u8> = format!("\u{feff}{SHADER}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert!(compile(text).messages[0].text.contains("UTF-16"));
}

#[test]
fn each_limit_is_named() {
    let doubling: String = (1..40).map(|level| format!("#define M{level} M{0} M{0}\n", level - 1)).collect();
    let nested = |open: &str, depth| format!("{}x{}", open.repeat(depth), ")".repeat(depth));
    for (text, limit) in [
        (format!("#define M0\n{doubling}M39"), "macro expansion is over the limit"),
        (format!("#define F(x) x x x x x x x x\n{}", nested("F(", 30)), "macro expansion is over the limit"),
        (format!("#define F(x) x\n{}", nested("F(", 1000)), "nested over the limit"),
        (format!("#define P(x) x##x\n#define Q(x) P(x)\n{}", nested("Q(", 40)), "over the limit of 64 MiB"),
        (format!("#if {}\n#endif", nested("(", 100_000)), "nested over the limit"),
        ("#include \"deep\"".to_owned(), "includes are nested over the limit"),
        ("#include \"twice\"".to_owned(), "over the limit of 200000 includes"),
    ] {
        let messages = compile(format!("#version 450\n{text}\n")).messages;
        assert!(messages.len() == 1 && messages[0].text.contains(limit), "{limit}: {messages:?}");
    }
}

#[test]
fn long_chains_are_not_nesting() {
    let aliases: String = (1..20_000).map(|link| format!("#define A{link} A{}\n", link - 1)).collect();
    let (opens, closes) = ("#if 1\n".repeat(20_000), "#endif\n".repeat(20_000));
    let sum = "+ 1 ".repeat(20_000);
    let text = format!(
        "#version 450\n#define A0 main\n{aliases}{opens}#if 0 {sum}== 20000\nvoid A19999() {{}}\n#endif\n{closes}"
    );
    assert_eq!(compile(text).messages, []);
}

/// Random sequences of the pieces that the preprocessor cares about.
#[test]
fn any_text_gives_output_or_an_error() {
    const PIECES: [&str; 36] = [
        "\n#define A ",
        "\n#define F(a, b) ",
        "\n#define G(a) ",
        "\n#if ",
        "\n#ifdef A",
        "\n#else",
        "\n#elif ",
        "\n#endif",
        "\n#undef A",
        "\n#line ",
        "\n#pragma ",
        "\n#include ",
        "\n",
        "\r",
        "\\\n",
        " ",
        "A",
        "F",
        "G",
        "a",
        "b",
        "(",
        ")",
        ",",
        "#",
        "##",
        "/*",
        "*/",
        "//",
        "\"",
        "1",
        ".",
        "defined",
        "__LINE__",
        "\\",
        "é",
    ];
    let mut state = 1u64;
    let mut random = |below: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 33) as usize % below
    };
    let mut accepted = 0;
    for round in 0..20_000 {
        let pieces: String = (0..random(24)).map(|_| PIECES[random(PIECES.len())]).collect();
        let text = format!("#version {}\n{pieces}", ["450", "330"][round % 2]);
        for format in [Format::Preprocessed, Format::Spirv] {
            let result = run("test.vert", text.as_bytes(), format, &CompileOptions::default());
            assert!(result.output.is_ok() || !result.messages.is_empty(), "{text:?}");
            assert!(result.messages.iter().all(|message| message.to_string().ends_with('\n')), "{text:?}");
            accepted += usize::from(result.output.is_ok());
        }
    }
    assert!(accepted > 2000, "{accepted}");
}

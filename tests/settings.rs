//! Settings as a value, and options by name.

use std::cell::Cell;

use shaderc_rs::{CompileOptions, Compiler, Error, Settings};

fn preprocess(source: &str, options: &CompileOptions<'_>) -> shaderc_rs::Result<String> {
    Ok(Compiler::new()?.preprocess(source, "a.glsl", "main", Some(options))?.as_text())
}

#[test]
fn threads_share_settings() {
    fn is_send_and_sync(_: &(impl Send + Sync)) {}
    let mut settings = Settings::default();
    settings.set("defines", "PAIR=vec2(1, 2)").unwrap();
    is_send_and_sync(&settings);
    let compile = || preprocess("#version 450\nPAIR", &settings.clone().into());
    let text = std::thread::scope(|scope| scope.spawn(compile).join().unwrap()).unwrap();
    assert!(text.contains("vec2(1, 2)"), "{text}");
}

#[test]
fn an_include_callback_may_borrow_and_need_not_be_send() {
    let calls = Cell::new(0);
    let mut options = CompileOptions::default();
    options.set_include_callback(|_, _, _, _| {
        calls.set(calls.get() + 1);
        Err("no such file".to_owned())
    });
    assert!(preprocess("#version 450\n#include <a.h>\n", &options).is_err());
    assert_eq!(calls.get(), 1);
}

#[test]
fn a_mistake_is_explained() {
    for (name, text, message) in [
        ("optimise", "size", "there is no option `optimise`"),
        ("optimize", "3", "cannot set `optimize` to '3': expected none, size or performance"),
        ("limits", "MaxCats=1", "cannot set `limits` to 'MaxCats=1': `MaxCats` is not a limit"),
        ("split-samplers", "-1", "cannot set `split-samplers` to '-1': expected an integer in range"),
    ] {
        assert_eq!(Settings::default().set(name, text), Err(Error::ParseError(message.to_owned())));
    }
}

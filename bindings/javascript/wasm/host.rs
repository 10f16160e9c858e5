//! The way to JavaScript, whose other end is `src/instance.ts`. Each side sends the other strings of bytes.
//!
//! They are copied at once, so neither side holds the other's memory, and nothing outlives a call.

mod imports {
    #[link(wasm_import_module = "host")]
    unsafe extern "C" {
        pub safe fn incoming_length() -> usize;
        pub unsafe fn receive(start: *mut u8);
        pub unsafe fn send(start: *const u8, length: usize);
        pub unsafe fn report_panic(start: *const u8, length: usize);
        pub safe fn find_include(is_relative: bool) -> bool;
    }
}

pub fn receive() -> Vec<u8> {
    let mut bytes = vec![0; imports::incoming_length()];
    // SAFETY: the host writes as many bytes as it has just announced.
    unsafe { imports::receive(bytes.as_mut_ptr()) };
    bytes
}

/// Only a shader's comments can hold what is not UTF-8.
pub fn receive_text() -> String {
    String::from_utf8(receive()).unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned())
}

pub fn send(bytes: &[u8]) {
    // SAFETY: the host only reads the slice.
    unsafe { imports::send(bytes.as_ptr(), bytes.len()) }
}

/// The trap that follows a panic carries no text.
pub fn report_panic(text: &str) {
    // SAFETY: the host only reads the text.
    unsafe { imports::report_panic(text.as_ptr(), text.len()) }
}

/// The path that `name` means in the file `from`, and the text there if there is any.
pub fn find_include(name: &str, from: &str, is_relative: bool) -> (String, Option<String>) {
    send(name.as_bytes());
    send(from.as_bytes());
    let is_found = imports::find_include(is_relative);
    (receive_text(), is_found.then(receive_text))
}

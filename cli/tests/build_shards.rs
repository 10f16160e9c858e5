//! Building in shards, and merging them.

mod sandbox;

use std::collections::BTreeMap;
use std::sync::LazyLock;

use sandbox::{PROGRAM, Sandbox};
use shaderc_rs::Builder;
use shaderc_rs::build::Shard;

const LIT: &str = r#"#version 450
#include "common.glsl"
#include <tint.glsl>
layout(binding = 0) uniform Lights { vec4 colors[LIGHTS]; };
layout(location = 0) out vec4 color;
void main() { color = colors[0] * SCALE * TINT; }
"#;
const SKY_VERT: &str = "#version 450
layout(location = 0) out vec4 shade;
layout(location = 1) out vec4 unread;
void main() { shade = vec4(SUN); unread = vec4(2); gl_Position = vec4(0); }
";
const SKY_FRAG: &str = "#version 450
layout(location = 0) in vec4 shade;
layout(location = 0) out vec4 color;
void main() { color = shade; }
";
const ENTRIES: &str = "
[targets.desktop]
[targets.text]
emit = 'asm'

[[shaders]]
files = 'lit.frag'
matrix = { LIGHTS = [1, 2, 4], UNUSED = [false, true] }
exclude = [{ LIGHTS = 4, UNUSED = true }]

[[programs]]
program = 'sky'
files = ['sky.vert', 'sky.frag']
matrix = { SUN = [1, 2] }
";
const OUTPUTS: usize = 2 * (5 + 2 * 2);
const WITH_ALL: &str = "index = 'index.json'\ntypes = [{ emit = 'rust' }, { emit = 'c' }]";

fn tree(top: &str) -> Sandbox {
    Sandbox::new(&[
        ("in/shaders.toml", &format!("version = 1\n{top}\n{ENTRIES}")),
        ("in/lit.frag", LIT),
        ("in/common.glsl", "#define SCALE 2.0\n"),
        ("library/tint.glsl", "#define TINT 0.5\n"),
        ("in/sky.vert", SKY_VERT),
        ("in/sky.frag", SKY_FRAG),
    ])
}

fn build(sandbox: &Sandbox, flags: &str) -> sandbox::Run {
    sandbox.run(&format!("build in -I library {flags}"))
}

/// Builds each shard in a folder of its own, and returns the folders.
fn build_shards(sandbox: &Sandbox, count: usize, flags: &str) -> String {
    let folders = (1..=count).map(|number| {
        build(sandbox, &format!("{flags} --shard {number}/{count} -o s{number}")).succeeds();
        format!("s{number} ")
    });
    folders.collect()
}

#[test]
fn the_merge_equals_a_plain_build() {
    let sharing = format!("share-identical = true\n{WITH_ALL}");
    // Some of sixteen shards have nothing to do.
    for (top, flags, count) in
        [("", "-g", 1), (WITH_ALL, "-O", 3), (&sharing, "", 16), ("types = { emit = 'c' }", "", 2)]
    {
        let sandbox = tree(top);
        build(&sandbox, &format!("{flags} -o plain")).succeeds();
        let folders = build_shards(&sandbox, count, flags);
        let merge = build(&sandbox, &format!("{flags} -o merged --merge {folders}")).succeeds();
        assert!(merge.stderr.contains(&format!("{OUTPUTS} merged, 0 up to date")), "{}", merge.stderr);
        assert_eq!(sandbox.files("merged"), sandbox.files("plain"), "{top}");
        let again = build(&sandbox, &format!("{flags} -o merged")).succeeds();
        assert!(again.stderr.contains(": 0 compiled"), "{}", again.stderr);
        assert_eq!(sandbox.files("merged"), sandbox.files("plain"), "{top}");
    }
}

#[test]
fn the_library_shards_and_merges_too() {
    let sandbox = tree(WITH_ALL);
    let builder = Builder::from_manifest(sandbox.path("in")).unwrap().include_directory("../library").reflect(true);
    let build_in = |builder: Builder, folder| builder.output_directory(sandbox.path(folder)).build();
    let shard = |number| builder.clone().shard(Shard::new(number, 2).unwrap()).list_outputs(false);
    let (first, second) = (build_in(shard(1), "s1"), build_in(shard(2), "s2"));
    assert_eq!((first.compiled + second.compiled, first.outputs.len()), (OUTPUTS, 0));

    let folders = [sandbox.path("s2"), sandbox.path("s1")];
    let [merged, plain] =
        [(builder.clone().merge(&folders), "merged"), (builder.clone(), "plain")].map(|(builder, folder)| {
            let outputs = build_in(builder, folder).outputs.into_iter();
            outputs.map(|built| (built.name, built.permutation, built.reflection.unwrap())).collect::<Vec<_>>()
        });
    assert_eq!((merged.len(), &merged), (OUTPUTS, &plain));
    assert_eq!(sandbox.files("merged"), sandbox.files("plain"));
    assert!(build_in(shard(1).merge(&folders), "both").messages[0].text.contains("cannot both"));
}

#[test]
fn shards_have_even_shares_of_each_value() {
    let values: Vec<_> = (0..200).collect();
    let entry = format!("files = 'a.vert'\nemit = 'preprocessed'\nmatrix = {{ A = {values:?}, SLOW = [0, 1] }}");
    let sandbox = Sandbox::new(&[
        ("shaders.toml", &format!("version = 1\n[[shaders]]\n{entry}")),
        ("a.vert", sandbox::EMPTY_SHADER),
    ]);
    sandbox.run("build -q --shard 2/2").succeeds();
    let names = sandbox.names("compiled");
    assert_eq!(names.iter().filter(|name| name.ends_with(".i")).count(), 200);
    assert!((80..120).contains(&names.iter().filter(|name| name.contains("SLOW_1")).count()));
}

#[test]
fn a_shard_depends_on_neither_place_nor_time() {
    let whole_folder = |sandbox: &Sandbox| (sandbox.files("s1"), sandbox.files("s1/.shaderc-rs"));
    let (here, there) = (tree(WITH_ALL), tree(WITH_ALL));
    build(&here, "-g --shard 1/2 -o s1").succeeds();
    let elsewhere = there.path("compiler").with_extension(std::env::consts::EXE_EXTENSION);
    // A link, since a copy can still be open for writing in another test's child.
    let program = if std::fs::hard_link(PROGRAM, &elsewhere).is_ok() { elsewhere } else { PROGRAM.into() };
    let mut command = there.command(program, "build -g -I ../library --shard 1/2 -o ../s1");
    assert!(command.current_dir(there.path("in")).output().unwrap().status.success());
    assert_eq!(whole_folder(&here), whole_folder(&there));

    assert!(build(&here, "-g --shard 1/2 -o s1").succeeds().stderr.contains(": 0 compiled"));
    assert_eq!(whole_folder(&here), whole_folder(&there));
}

#[test]
fn shards_can_share_a_folder_with_each_other_and_with_the_whole() {
    let sandbox = tree(WITH_ALL);
    build(&sandbox, "-o out").succeeds();
    for (count, scale) in [(3, "3.0"), (2, "4.0")] {
        sandbox.write("in/common.glsl", format!("#define SCALE {scale}\n"));
        for number in 1..=count {
            build(&sandbox, &format!("--shard {number}/{count} -o out")).succeeds();
        }
        build(&sandbox, "-o out --merge out").succeeds();
        build(&sandbox, "-o plain").succeeds();
        let (indexes, rest): (BTreeMap<_, _>, BTreeMap<_, _>) =
            sandbox.files("out").into_iter().partition(|(name, _)| name.starts_with("shard-"));
        assert_eq!((indexes.len(), rest), (count, sandbox.files("plain")));
    }
}

#[test]
fn a_merge_needs_no_hidden_file_and_deletes_what_is_no_longer_built() {
    let sandbox = tree(WITH_ALL);
    build(&sandbox, "-o out").succeeds();
    sandbox.write("in/shaders.toml", sandbox.text("in/shaders.toml").replace("SUN = [1, 2]", "SUN = 1"));
    let folders = build_shards(&sandbox, 2, "");
    for folder in folders.split_whitespace() {
        std::fs::remove_dir_all(sandbox.path(folder).join(".shaderc-rs")).unwrap();
    }
    build(&sandbox, &format!("-o out --merge {folders}")).succeeds();
    build(&sandbox, "-o plain").succeeds();
    assert_eq!(sandbox.files("out"), sandbox.files("plain"));
}

/// A tree with three shards, and in `out` a build from which each of their outputs differs.
static SHARDED: LazyLock<BTreeMap<String, Vec<u8>>> = LazyLock::new(|| {
    let sandbox = tree(WITH_ALL);
    build(&sandbox, "-O -o out").succeeds();
    build_shards(&sandbox, 3, "");
    let mut files = sandbox.files("");
    for cache in ["out/.shaderc-rs", "s3/.shaderc-rs"] {
        files.extend(sandbox.files(cache).into_iter().map(|(name, bytes)| (format!("{cache}/{name}"), bytes)));
    }
    files
});

/// Once the shards are spoilt, the merge must fail and leave `out` as it was.
#[track_caller]
fn refuses(spoil: impl FnOnce(&Sandbox), flags: &str, message: &str) {
    let sandbox = Sandbox::new(&[]);
    SHARDED.iter().for_each(|(name, bytes)| sandbox.write(name, bytes));
    let before = sandbox.files("out");
    spoil(&sandbox);
    build(&sandbox, &format!("-o out {flags}")).fails_with(message);
    assert_eq!(sandbox.files("out"), before);
}

const ALL: &str = "--merge s1 s2 s3";

fn edit(file: &str, from: &str, to: &str) -> impl FnOnce(&Sandbox) {
    move |sandbox| sandbox.write(file, sandbox.text(file).replacen(from, to, 1))
}

#[test]
fn a_set_that_is_not_whole_is_refused() {
    refuses(|_| {}, "--merge s1 s3", "shard 2/3 is missing");
    refuses(|_| {}, "--merge s2", "shards 1/3, 3/3 are missing");
    refuses(|_| {}, "--merge s1 s2 s3 s2", "shard 2/3 is given twice");
    refuses(|_| {}, "--merge s1 s2 s3 library", "no shard was built here");
    refuses(|_| {}, "--merge s1 s2 nowhere", "cannot read this folder of a shard");
    let one_of =
        |count: u32| move |sandbox: &Sandbox| _ = build(sandbox, &format!("--shard 3/{count} -o s3")).succeeds();
    refuses(one_of(4), ALL, "this is shard 3/4, but 's1' has shard 1/3");
    refuses(one_of(u32::MAX), "--merge s3", "and 4294967284 more are missing");
}

#[test]
fn a_foreign_shard_is_refused() {
    const INDEX: &str = "s3/shard-3-of-3.json";
    let another = "was built from another manifest, with other options";
    refuses(edit("in/shaders.toml", "SUN = [1, 2]", "SUN = [1, 3]"), ALL, another);
    refuses(|_| {}, "-Os --merge s1 s2 s3", another);
    refuses(|sandbox| _ = build(sandbox, "-DX --shard 3/3 -o s3").succeeds(), ALL, &format!("shard 3/3 {another}"));
    refuses(edit(INDEX, r#""compiler":""#, r#""compiler":"9"#), ALL, "shard 3/3 was built by shaderc-rs 9");
    refuses(edit(INDEX, r#""executable":""#, r#""executable":"0"#), ALL, "was built by another executable");
    refuses(|sandbox| sandbox.write(INDEX, sandbox.read("s1/shard-1-of-3.json")), ALL, "has the index of shard 1/3");
}

#[test]
fn a_stale_or_damaged_shard_is_refused() {
    refuses(edit("library/tint.glsl", "0.5", "0.25"), ALL, "tint.glsl' is not as it was then");
    refuses(edit("s3/shard-3-of-3.json", "\n]}", ""), ALL, "has an index that is damaged");
    let module = |sandbox: &Sandbox| format!("s3/{}", sandbox.names("s3")[0]);
    refuses(|sandbox| sandbox.write(&module(sandbox), "other"), ALL, "has changed since its shard was built");
    let remove = |sandbox: &Sandbox| std::fs::remove_file(sandbox.path(&module(sandbox))).unwrap();
    refuses(remove, ALL, "cannot read this output of a shard");
    let fail = |sandbox: &Sandbox| {
        sandbox.write("in/common.glsl", "#error\n");
        build(sandbox, "--shard 1/1 -o whole").fails_with("#error");
    };
    refuses(fail, "--merge whole", "lacks 'desktop/lit.frag-LIGHTS_1-UNUSED_0.spv'");
}

#[test]
fn a_name_that_two_shards_write_is_refused() {
    let manifest = "version = 1\n[[shaders]]\nfiles = 'a.vert'\nname = 'a.spv'\nmatrix = { A = [1, 2] }";
    let sandbox = Sandbox::new(&[("in/shaders.toml", manifest), ("in/a.vert", sandbox::EMPTY_SHADER)]);
    let folders = build_shards(&sandbox, 2, "");
    build(&sandbox, &format!("--merge {folders}")).fails_with("would both be written to 'a.spv'");
}

#[test]
fn a_shard_is_numbered_from_one() {
    for shard in ["0/2", "3/2", "1/0", "2", "a/b"] {
        build(&tree(""), &format!("--shard {shard}")).fails_with("expected I/N with I from 1 to N");
    }
}

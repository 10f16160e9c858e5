"""A rule that builds a shaderc-rs manifest in shards, each an action that Bazel can cache and run remotely."""

# The merge's cache says when it ran and where, which no output may. Without `./`, the shell would look for a
# compiler of the root package in PATH.
_MERGE = 'output=$1 compiler=./$2; shift 2; "$compiler" "$@" --output "$output" && rm -r "$output/.shaderc-rs"'

def _build_arguments(ctx):
    arguments = ctx.actions.args()
    arguments.add("build", ctx.file.manifest)
    arguments.add("--quiet")
    arguments.add("--jobs", ctx.attr.threads)
    arguments.add_all([ctx.expand_make_variables("flags", flag, {}) for flag in ctx.attr.flags])
    return arguments

def _shaders_impl(ctx):
    sources = depset([ctx.file.manifest] + ctx.files.srcs)
    count = ctx.attr.shards
    if count < 1:
        fail("shards must be at least 1")

    shards = []
    for number in range(1, count + 1):
        shard = ctx.actions.declare_directory("%s.shards/%d" % (ctx.label.name, number))
        ctx.actions.run(
            executable = ctx.executable.compiler,
            arguments = [_build_arguments(ctx), "--shard", "%d/%d" % (number, count), "--output", shard.path],
            inputs = sources,
            outputs = [shard],
            use_default_shell_env = True,
            mnemonic = "ShaderShard",
            progress_message = "Compiling shard %d/%d of %%{label}" % (number, count),
        )
        shards.append(shard)

    merged = ctx.actions.declare_directory(ctx.label.name)
    folders = ctx.actions.args().add_all("--merge", shards, expand_directories = False)
    ctx.actions.run_shell(
        command = _MERGE,
        arguments = [merged.path, ctx.executable.compiler.path, _build_arguments(ctx), folders],
        tools = [ctx.executable.compiler],
        inputs = depset(shards, transitive = [sources]),
        outputs = [merged],
        use_default_shell_env = True,
        mnemonic = "ShaderMerge",
        progress_message = "Merging the shards of %{label}",
    )
    return [DefaultInfo(files = depset([merged]), runfiles = ctx.runfiles([merged]))]

shaders = rule(
    implementation = _shaders_impl,
    doc = "Makes a folder, named as the target, with what `shaderc-rs build` makes of the manifest.",
    attrs = {
        "manifest": attr.label(allow_single_file = [".toml"], mandatory = True),
        "srcs": attr.label_list(allow_files = True, doc = "Every shader and every include."),
        "shards": attr.int(default = 1, doc = "How many actions compile."),
        "threads": attr.int(default = 1, doc = "For each action. Bazel reserves one core for an action."),
        "flags": attr.string_list(doc = "Further flags of `build`, in which `$(BINDIR)` and its like are expanded."),
        "compiler": attr.label(
            allow_single_file = True,
            executable = True,
            cfg = "exec",
            mandatory = True,
            doc = "The `shaderc-rs` executable.",
        ),
    },
)

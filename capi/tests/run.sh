#!/bin/sh
# Installs a debug build in a temporary folder, and runs C and C++ programs against its libraries.
#
# Usage: capi/tests/run.sh [INCLUDE]
#
# INCLUDE is the folder that holds Google's shaderc/shaderc.h. With it, the program is built against that header too,
# every function in it must be exported, and every enumerator must have the same value in ours. glslang/run.sh does
# the same with glslang's headers.
set -eu

here=$(cd "$(dirname "$0")" && pwd)
prefix=$(mktemp -d)
trap 'rm -rf "$prefix"' EXIT
cargo build --quiet --manifest-path "$here/../Cargo.toml"
"$here/../install.sh" "$prefix" "${CARGO_TARGET_DIR:-$here/../../target}/debug"

for include in "$prefix/include" "$@"; do
    for library in -lshaderc_shared -lshaderc "-lshaderc_combined -lm"; do
        cc -Wall -Werror -I"$include" "$here/client.c" -L"$prefix/lib" $library -Wl,-rpath,"$prefix/lib" -o "$prefix/client"
        "$prefix/client"
    done
done

"$here/glslang/run.sh" "$prefix" "$@"

if [ $# -gt 0 ]; then
    {
        echo '#include <shaderc/shaderc.h>
#include <stdio.h>
void (*volatile used)(void);
int main(void) {'
        cc -E -P -I"$1" "$1/shaderc/shaderc.h" > "$prefix/declarations"
        sed -n 's/^ *\(shaderc_[a-z0-9_]*\)\( =.*\|,\)\{0,1\}$/printf("\1 %d\\n", \1);/p' "$prefix/declarations" | grep -v '_t '
        grep -o 'shaderc_[a-z0-9_]*(' "$prefix/declarations" | sed 's/\(.*\)(/used = (void (*)(void))\1;/'
        echo '}'
    } > "$prefix/names.c"
    cc -I"$1" "$prefix/names.c" -L"$prefix/lib" -lshaderc_combined -lm -o "$prefix/theirs"
    cc -I"$prefix/include" "$prefix/names.c" -L"$prefix/lib" -lshaderc_combined -lm -o "$prefix/ours"
    "$prefix/theirs" > "$prefix/expected"
    "$prefix/ours" | diff "$prefix/expected" -
    echo "$(wc -l < "$prefix/expected") enumerators and $(grep -c '^used =' "$prefix/names.c") functions agree"
fi

#!/bin/sh
# Runs the clients of glslang's interfaces against an installation.
#
# Usage: capi/tests/glslang/run.sh PREFIX [INCLUDE]
#
# INCLUDE is the folder that holds Khronos's glslang/. With it, the C program is built against those headers too, every
# function in them must be exported, and every enumerator and field must be the same in ours.
set -eu

here=$(cd "$(dirname "$0")" && pwd)
prefix=$1
shift
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
[ -d "${1:-}/glslang" ] || set --

for include in "$prefix/include" "$@"; do
    cc -Wall -Werror -I"$include" "$here/client.c" -L"$prefix/lib" -lglslang -lSPIRV -lglslang-default-resource-limits \
        -Wl,-rpath,"$prefix/lib" -o "$work/client"
    "$work/client"
done

flags=$(PKG_CONFIG_PATH="$prefix/lib/pkgconfig" pkg-config --cflags --libs glslang spirv)
cc "$here/client.c" $flags -o "$work/client"

cmake -S "$here" -B "$work/build" -DCMAKE_PREFIX_PATH="$prefix" -Dglslang_DIR="$prefix/lib/cmake/glslang" > /dev/null
cmake --build "$work/build" > /dev/null
"$work/build/client"

if [ $# -gt 0 ]; then
    cc -E -P -I"$1" "$1/glslang/Public/resource_limits_c.h" | sed -n '/GLSLANG_STAGE_VERTEX,/,$p' > "$work/declarations"
    {
        echo '#include <glslang/Public/resource_limits_c.h>
#include <stddef.h>
#include <stdio.h>
void (*volatile used)(void);
int main(void) {'
        grep -o 'GLSLANG_[A-Z0-9_]*' "$work/declarations" | sort -u | sed 's/.*/printf("& %d\\n", &);/'
        for type in version limits resource input spv_options; do
            printf 'printf("%s %%zu\\n", sizeof(glslang_%s_t));\n' $type $type
            sed -n "/^typedef struct glslang_${type}_s {/,/^} glslang_/s/^ .*[ *]\([A-Za-z_]*\);/\1/p" "$work/declarations" |
                sed "s/.*/printf(\"& %zu\\\\n\", offsetof(glslang_${type}_t, &));/"
        done
        grep -o 'glslang_[A-Za-z_]*(' "$work/declarations" | sed 's/\(.*\)(/used = (void (*)(void))\1;/'
        echo '}'
    } > "$work/names.c"
    cc -I"$1" "$work/names.c" -L"$prefix/lib" -lglslang -Wl,-rpath,"$prefix/lib" -o "$work/theirs"
    cc -I"$prefix/include" "$work/names.c" -L"$prefix/lib" -lglslang -Wl,-rpath,"$prefix/lib" -o "$work/ours"
    "$work/theirs" > "$work/expected"
    "$work/ours" | diff "$work/expected" -
    echo "glslang: $(wc -l < "$work/expected") enumerators, sizes and offsets and $(grep -c '^used =' "$work/names.c") functions agree"
fi

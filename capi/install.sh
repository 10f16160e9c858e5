#!/bin/sh
# Installs the C library under the names that users of libshaderc and of glslang link.
#
# Usage: capi/install.sh PREFIX [BUILT]
#
# BUILT is a folder in which cargo has left the libraries. Without it, they are built for release first.
set -eu

here=$(cd "$(dirname "$0")" && pwd)
mkdir -p "${1:?usage: $0 PREFIX [BUILT]}/lib/pkgconfig" "$1/lib/cmake/glslang"
prefix=$(cd "$1" && pwd)
lib=$prefix/lib
built=${2:-${CARGO_TARGET_DIR:-$here/../target}/release}
[ $# -ge 2 ] || cargo build --release --manifest-path "$here/Cargo.toml"

# `install` makes a new file, so a program that has the old one loaded is not disturbed.
for folder in shaderc glslang glslang/Include glslang/MachineIndependent glslang/Public glslang/SPIRV; do
    mkdir -p "$prefix/include/$folder"
    install -m 644 "$here/include/$folder/"*.h "$prefix/include/$folder/"
done
install -m 644 "$here/cmake/"*.cmake "$lib/cmake/glslang/"

# There is no libglslang.so.16: a program built with glslang's own C++ headers must not load this library.
aliases="shaderc glslang SPIRV glslang-default-resource-limits"
if [ -f "$built/shaderc_shared.dll" ]; then
    mkdir -p "$prefix/bin"
    install "$built/shaderc_shared.dll" "$prefix/bin/"
elif [ -f "$built/libshaderc_shared.dylib" ]; then
    install "$built/libshaderc_shared.dylib" "$lib/libshaderc_shared.1.dylib"
    install_name_tool -id "$lib/libshaderc_shared.1.dylib" "$lib/libshaderc_shared.1.dylib"
    for name in shaderc_shared $aliases; do ln -sf libshaderc_shared.1.dylib "$lib/lib$name.dylib"; done
else
    install "$built/libshaderc_shared.so" "$lib/libshaderc_shared.so.1"
    for name in shaderc_shared $aliases; do ln -sf libshaderc_shared.so.1 "$lib/lib$name.so"; done
    ln -sf libshaderc_shared.so.1 "$lib/libshaderc.so.1"
fi
if [ -f "$built/shaderc_shared.lib" ]; then
    install -m 644 "$built/shaderc_shared.lib" "$lib/shaderc_combined.lib"
    install -m 644 "$built/shaderc_shared.dll.lib" "$lib/shaderc_shared.lib"
else
    install -m 644 "$built/libshaderc_shared.a" "$lib/libshaderc_combined.a"
    for name in $aliases; do ln -sf libshaderc_combined.a "$lib/lib$name.a"; done
fi

# Takes the package's name, its version, and whose interface it is.
describe() {
    cat > "$lib/pkgconfig/$1.pc" <<END
prefix=\${pcfiledir}/../..

Name: $1
Description: $3, implemented by shaderc-rs
Version: $2
Cflags: -I\${prefix}/include
Libs: -L\${prefix}/lib -lshaderc_shared
END
}
describe shaderc 2026.3 "libshaderc's C interface"
for name in glslang spirv; do describe $name 16.6.0 "glslang's interfaces"; done

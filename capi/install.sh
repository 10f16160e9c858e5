#!/bin/sh
# Installs the C library under the names that users of libshaderc link.
#
# Usage: capi/install.sh PREFIX [BUILT]
#
# BUILT is a folder in which cargo has left the libraries. Without it, they are built for release first.
set -eu

here=$(cd "$(dirname "$0")" && pwd)
mkdir -p "${1:?usage: $0 PREFIX [BUILT]}/lib/pkgconfig" "$1/include/shaderc"
prefix=$(cd "$1" && pwd)
lib=$prefix/lib
built=${2:-${CARGO_TARGET_DIR:-$here/../target}/release}
[ $# -ge 2 ] || cargo build --release --manifest-path "$here/Cargo.toml"

# `install` makes a new file, so a program that has the old one loaded is not disturbed.
install -m 644 "$here/include/shaderc/shaderc.h" "$prefix/include/shaderc/"
if [ -f "$built/shaderc_shared.dll" ]; then
    mkdir -p "$prefix/bin"
    install "$built/shaderc_shared.dll" "$prefix/bin/"
elif [ -f "$built/libshaderc_shared.dylib" ]; then
    install "$built/libshaderc_shared.dylib" "$lib/libshaderc_shared.1.dylib"
    install_name_tool -id "$lib/libshaderc_shared.1.dylib" "$lib/libshaderc_shared.1.dylib"
    for name in libshaderc_shared.dylib libshaderc.dylib; do ln -sf libshaderc_shared.1.dylib "$lib/$name"; done
else
    install "$built/libshaderc_shared.so" "$lib/libshaderc_shared.so.1"
    for name in libshaderc_shared.so libshaderc.so libshaderc.so.1; do ln -sf libshaderc_shared.so.1 "$lib/$name"; done
fi
if [ -f "$built/shaderc_shared.lib" ]; then
    install -m 644 "$built/shaderc_shared.lib" "$lib/shaderc_combined.lib"
    install -m 644 "$built/shaderc_shared.dll.lib" "$lib/shaderc_shared.lib"
else
    install -m 644 "$built/libshaderc_shared.a" "$lib/libshaderc_combined.a"
    ln -sf libshaderc_combined.a "$lib/libshaderc.a"
fi

cat > "$lib/pkgconfig/shaderc.pc" <<'END'
prefix=${pcfiledir}/../..

Name: shaderc
Description: libshaderc's C interface, implemented by shaderc-rs
Version: 2026.3
Cflags: -I${prefix}/include
Libs: -L${prefix}/lib -lshaderc_shared
END

//! Functions that a language lacks. Each is written once for each type that uses it.
//!
//! Their texts are [templates](super::operations) without operands.

use ir::Type;

use super::Printer;

pub(super) struct Helper {
    pub name: &'static str,
    /// Whether it is right only for 32-bit numbers.
    is_for_words: bool,
    text: &'static str,
}

const fn any_width(name: &'static str, text: &'static str) -> Helper {
    Helper { name, is_for_words: false, text }
}

const fn words(name: &'static str, text: &'static str) -> Helper {
    Helper { name, is_for_words: true, text }
}

/// `%b` and `%f` are the functions from a float to its unsigned bits and back, and `%2` and `%4` are unsigned vectors.
pub(super) const HELPERS: &[Helper] = &[
    any_width("mod", "$T mod($T x, $T y) { return x - y * floor(x / y); }"),
    any_width(
        "signed_mod",
        "$I signed_mod($I x, $I y) {\n    $I r = x - y * (x / y);\n    return r + y * $I(r != 0) * $I((r ^ y) < 0);\n}",
    ),
    any_width("min_number", "$T min_number($T x, $T y) { return $T($[isnan(x#) || y# < x# ? y# : x#]); }"),
    any_width("max_number", "$T max_number($T x, $T y) { return $T($[isnan(x#) || y# > x# ? y# : x#]); }"),
    words(
        "count_bits",
        "$I count_bits($U x) {
    x -= (x >> 1u) & 0x55555555u;
    x = (x & 0x33333333u) + ((x >> 2u) & 0x33333333u);
    return $I((((x + (x >> 4u)) & 0x0f0f0f0fu) * 0x01010101u) >> 24u);
}",
    ),
    words(
        "reverse_bits",
        "$U reverse_bits($U x) {
    x = ((x >> 1u) & 0x55555555u) | ((x & 0x55555555u) << 1u);
    x = ((x >> 2u) & 0x33333333u) | ((x & 0x33333333u) << 2u);
    x = ((x >> 4u) & 0x0f0f0f0fu) | ((x & 0x0f0f0f0fu) << 4u);
    x = ((x >> 8u) & 0x00ff00ffu) | ((x & 0x00ff00ffu) << 8u);
    return (x >> 16u) | (x << 16u);
}",
    ),
    words(
        "highest_bit",
        "$I highest_bit($U x) {
    $I found = $I(min(x, 1u)) - 1;
    for (uint width = 16u; width > 0u; width >>= 1u) {
        $U shift = min(x >> width, 1u) * width;
        x >>= shift;
        found += $I(shift);
    }
    return found;
}",
    ),
    words(
        "extract_bits",
        "$U extract_bits($U x, int first, int count) {
    return count == 0 ? x & 0u : (x << uint(32 - first - count)) >> uint(32 - count);
}",
    ),
    words(
        "extract_signed_bits",
        "$I extract_signed_bits($I x, int first, int count) {
    return count == 0 ? x & 0 : (x << (32 - first - count)) >> (32 - count);
}",
    ),
    words(
        "insert_bits",
        "$U insert_bits($U x, $U bits, int first, int count) {
    uint mask = count == 0 ? 0u : (0xffffffffu >> uint(32 - count)) << uint(first);
    return (x & ~mask) | ((bits << uint(first & 31)) & mask);
}",
    ),
    words(
        "high_product",
        "$U high_product($U x, $U y) {
    $U middle = (x >> 16u) * (y & 0xffffu) + (((x & 0xffffu) * (y & 0xffffu)) >> 16u);
    $U other = (x & 0xffffu) * (y >> 16u) + (middle & 0xffffu);
    return (x >> 16u) * (y >> 16u) + (middle >> 16u) + (other >> 16u);
}",
    ),
    words(
        "split_float",
        "$F split_float($F x, out $I exponent) {
    $U bits = %b(x);
    $U biased = (bits >> 23u) & 0xffu;
    $U is_normal = min(biased, 1u);
    exponent = ($I(biased) - 126) * $I(is_normal);
    return %f((bits & 0x80000000u) | (((bits & 0x007fffffu) | 0x3f000000u) * is_normal));
}",
    ),
    words(
        "scale_float",
        "$F scale_float($F x, $I exponent) {
    exponent = clamp(exponent, -252, 254);
    $I part = exponent >> 1;
    return x * %f($U(part + 127) << 23u) * %f($U(exponent - part + 127) << 23u);
}",
    ),
    words("pack_halves", "uint pack_halves(%2 x) { return (x.x & 0xffffu) | (x.y << 16u); }"),
    words("unpack_halves", "%2 unpack_halves(uint x) { return %2(x & 0xffffu, x >> 16u); }"),
    words(
        "pack_bytes",
        "uint pack_bytes(%4 x) {\n    x &= 0xffu;\n    return x.x | (x.y << 8u) | (x.z << 16u) | (x.w << 24u);\n}",
    ),
    words("unpack_bytes", "%4 unpack_bytes(uint x) { return %4(x, x >> 8u, x >> 16u, x >> 24u) & 0xffu; }"),
    any_width(
        "unpack_double",
        "%2 unpack_double(double x) {\n    uint low, high;\n    asuint(x, low, high);\n    return %2(low, high);\n}",
    ),
    any_width(
        "count_lanes",
        "uint count_lanes(%4 x, uint end) {
    uint count = 0u;
    for (uint first = 0u; first < end; first += 32u) count += countbits(x[first / 32u] << (32u - min(end - first, 32u)));
    return count;
}",
    ),
    any_width("ballot_bit", "bool ballot_bit(%4 x, uint lane) { return ((x[lane / 32u] >> (lane & 31u)) & 1u) != 0u; }"),
];

/// For two, three and four columns.
const INVERSES: [Helper; 3] = [
    any_width("inverse", "$T inverse($T m) { return $T(m[1].y, -m[0].y, -m[1].x, m[0].x) / determinant(m); }"),
    any_width(
        "inverse",
        "$T inverse($T m) {
    return transpose($T(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]))) / determinant(m);
}",
    ),
    words(
        "inverse",
        "$T inverse($T m) {
    float3 a = m[0].xyz, b = m[1].xyz, c = m[2].xyz, d = m[3].xyz;
    float3 s = cross(a, b), t = cross(c, d), u = a * m[1].w - b * m[0].w, v = c * m[3].w - d * m[2].w;
    return transpose($T(
        float4(cross(b, v) + t * m[1].w, -dot(b, t)),
        float4(cross(v, a) - t * m[0].w, dot(a, t)),
        float4(cross(d, u) + s * m[3].w, -dot(d, s)),
        float4(cross(u, c) - s * m[2].w, dot(c, s)))) / (dot(s, v) + dot(t, u));
}",
    ),
];

/// Each mark with its text in GLSL and in HLSL.
const MARKS: [(&str, &str, &str); 4] = [
    ("%b", "floatBitsToUint", "asuint"),
    ("%f", "uintBitsToFloat", "asfloat"),
    ("%2", "uvec2", "uint2"),
    ("%4", "uvec4", "uint4"),
];

impl Printer<'_> {
    pub(super) fn use_helper(&mut self, name: &'static str, ty: Type) {
        if !self.used_helpers.insert((name, ty)) {
            return;
        }
        let shape = self.shape(ty);
        let helper = match name {
            "inverse" => INVERSES.get((shape.columns as usize).wrapping_sub(2)),
            _ => HELPERS.iter().find(|helper| helper.name == name),
        };
        let Some(helper) = helper.filter(|helper| !helper.is_for_words || shape.scalar.bits() == 32) else {
            return self.lacks(format_args!("such function of `{shape}`"));
        };
        let mut text = self.capture(|printer| printer.expand(helper.text, &super::templates::Call::of_type(ty)));
        for (mark, glsl, hlsl) in MARKS {
            text = text.replace(mark, self.dialect.choose(glsl, hlsl));
        }
        self.add_helper(text);
    }

    /// Several types may give one text.
    pub(super) fn add_helper(&mut self, text: String) {
        if !self.helpers.contains(&text) {
            self.helpers.push(text);
        }
    }
}

@group(0) @binding(0) var<storage, read_write> results: array<f32>;
@group(0) @binding(1) var<storage, read> inputs: array<u32>;

// Every value is a small integer, so no rounding can differ.
@compute @workgroup_size(1)
fn main() {
    let v = vec3(f32(inputs[1]), f32(inputs[2]), f32(inputs[4]));
    var m = mat3x3(v, v.yzx, vec3(2.0));
    m[inputs[1]].z = -3.0;
    let product = transpose(m) * v + cross(v, m[1]);
    for (var i = 0; i < 3; i++) {
        results[i] = clamp(product[i], -50.0, 50.0);
    }
    results[3] = dot(select(v, -v, v > vec3(1.5)), abs(m[1]));
}

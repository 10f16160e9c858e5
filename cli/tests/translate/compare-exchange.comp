// run: --emit=wgsl -o -
// WGSL's exchange may fail for no reason, so it is tried again.
#version 450
layout(binding = 0) buffer Data { uint lock; uint seen; };
void main() { seen = atomicCompSwap(lock, 0u, 1u); }
// expect:
//   // Translated by shaderc-rs.
//   struct Data {
//       lock: atomic<u32>,
//       seen: u32,
//   }
//
//   @group(0) @binding(0)
//   var<storage, read_write> unnamed: Data;
//
//   fn main_body() {
//       var local: u32;
//
//       loop {
//           let _e7 = atomicCompareExchangeWeak((&unnamed.lock), 0u, 1u);
//           local = _e7.old_value;
//           if (_e7.exchanged | (_e7.old_value != 0u)) {
//               break;
//           }
//       }
//       let _e5 = local;
//       unnamed.seen = _e5;
//       return;
//   }
//
//   @compute @workgroup_size(1, 1, 1)
//   fn main() {
//       main_body();
//   }

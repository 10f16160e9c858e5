#version 450
#extension GL_EXT_descriptor_heap : require
#extension GL_EXT_structured_descriptor_heap : require
layout(descriptor_heap) uniform texture2D textures[];
layout(descriptor_heap) uniform sampler2D combined[]; // error: not combined
layout(descriptor_heap) uniform texture2D single; // error: an array of descriptors
layout(descriptor_heap, binding = 1) uniform texture2D bound[]; // error: no `set` or `binding`
layout(descriptor_heap, descriptor_stride = 24) uniform sampler odd[]; // error: power of two
layout(binding = 0, descriptor_stride = 32) uniform sampler outside[2]; // error: goes with `descriptor_heap`
layout(binding = 2) buffer Writable { uint moving; };
layout(heap_offset = moving) resourceheap Moving { uint a; }; // error: constant or read-only
layout(heap_offset = 16, binding = 3) uniform Plain { uint b; }; // error: `heap_offset` is for
resourceheap Mixed { sampler misplaced; }; // error: belongs in a `samplerheap`
samplerheap Samplers { texture2D image; }; // error: holds samplers and data
resourceheap Many { uint c; } many[2]; // error: not arrays of them
resourceheap Heap { uint count; buffer { uint open; } data; uniform { uint closed; } constants; } heap;
void main() {
    heap.data.open = heap.count + heap.constants.closed;
    heap.count = 1u; // error: in a descriptor heap
    heap.constants.closed = 1u; // error: in a descriptor heap
}

// What `shaderc-rs reflect --json` prints. A key that only a translation or a ported shader has is optional.

/** What an application must know to use a shader. */
export interface Reflection {
  spirv_version: string;
  entry_points: EntryPoint[];
  descriptors: Descriptor[];
  push_constants: PushConstants[];
  specialization_constants: SpecializationConstant[];
  /** The blocks and structs that a type's `struct` indexes. */
  structs: Struct[];
  /** In MSL, the buffer that holds the size of each of these descriptors. */
  buffer_sizes?: { slot: Slot; descriptors: (number | null)[] };
  /** In OpenGL's dialects, the loose uniforms that are now in `gl_DefaultUniformBlock`. */
  uniforms?: Uniform[];
  subroutines?: { name: string; index: number }[];
}

export interface Named {
  /** Empty where the module has none. */
  name: string;
  /** What the text of a translation calls it. */
  text_name?: string;
}

export interface EntryPoint extends Named {
  /** Such as `Vertex` or `GLCompute`. */
  stage: string;
  workgroup_size: [Count, Count, Count] | null;
  inputs: StageVariable[];
  outputs: StageVariable[];
}

export interface StageVariable extends Named {
  location: number | null;
  component: number;
  index: number;
  built_in: string | null;
  type: Type;
  /** Whether there is one for each vertex or primitive. */
  arrayed: boolean;
  qualifiers: string[];
  used: boolean;
}

export interface Descriptor extends Named {
  slot?: Slot;
  origin?: Origin;
  set: number;
  binding: number;
  /** A `VkDescriptorType` without its prefix, such as `UNIFORM_BUFFER`. */
  descriptor_type: string;
  /** `null` for an unsized array. */
  count: number | null;
  type: Type;
  image_format: string | null;
  input_attachment_index: number | null;
  qualifiers: string[];
  /** Indices of entry points. */
  used_by: number[];
}

/** Where a translation binds a resource. */
export interface Slot {
  kind: string;
  /** WGSL's group or HLSL's space, else 0. */
  space: number;
  index: number;
}

/** Why a translation has a descriptor that the source does not declare as it is. */
export type Origin =
  | { kind: "split_sampler"; texture: SourceBinding }
  | { kind: "combined_sampler"; texture: SourceBinding; sampler: SourceBinding | null }
  | { kind: "array_element"; array: SourceBinding; index: number }
  | { kind: "push_constants" | "built_ins" | "subpass_input" };

export interface SourceBinding {
  name: string;
  set: number;
  binding: number;
}

export interface PushConstants extends Named {
  slot?: Slot;
  type: Type;
  offset: number;
  size: number;
  used_by: number[];
}

export interface SpecializationConstant extends Named {
  id: number;
  type: string;
  size: number;
  default: string;
  /** A `bigint` if the type has 64 bits. */
  default_bits: number | bigint;
  /** The translation has the default built in. */
  fixed?: true;
}

export interface Type {
  /** As GLSL spells it, without array dimensions. */
  name: string;
  /** Outermost first. */
  array: { length: Count; stride: number | null }[];
  struct: number | null;
  is_reference: boolean;
}

export interface Count {
  /** With every specialization constant at its default; `null` if it is known only at run time. */
  value: number | null;
  specializable: boolean;
  constant_id: number | null;
}

export interface Struct extends Named {
  size: number | null;
  padded_size: number | null;
  members: Member[];
}

export interface Member extends Named {
  type: Type;
  offset: number | null;
  size: number | null;
  matrix_stride: number | null;
  qualifiers: string[];
  declared_bool: boolean;
}

export interface Uniform {
  /** As `glGetUniformLocation` takes it. */
  name: string;
  type: Type;
  /** The index of its block among the descriptors. */
  descriptor: number;
  offset: number;
  matrix_stride: number | null;
  /** The scalars of its initializer, column by column. */
  initial: string[];
}

"""The types of a reflection, which is the JSON of `shaderc-rs reflect --json` as dictionaries and lists.

A key of a class with `total=False` is there only where it has a value, which for most is in a translation.
"""

from typing import TypedDict


class Count(TypedDict):
    value: int | None
    specializable: bool
    constant_id: int | None


class Dimension(TypedDict):
    length: Count
    stride: int | None


class Type(TypedDict):
    name: str
    array: list[Dimension]
    struct: int | None
    is_reference: bool


class Slot(TypedDict):
    kind: str
    space: int
    index: int


class SourceBinding(TypedDict):
    name: str
    set: int
    binding: int


class _OriginExtras(TypedDict, total=False):
    texture: SourceBinding
    sampler: SourceBinding | None
    array: SourceBinding
    index: int


class Origin(_OriginExtras):
    kind: str


class _Renamed(TypedDict, total=False):
    text_name: str


class _Bound(_Renamed, total=False):
    slot: Slot


class StageVariable(_Renamed):
    name: str
    location: int | None
    component: int
    index: int
    built_in: str | None
    type: Type
    arrayed: bool
    qualifiers: list[str]
    used: bool


class EntryPoint(_Renamed):
    name: str
    stage: str
    workgroup_size: list[Count] | None
    inputs: list[StageVariable]
    outputs: list[StageVariable]


class _DescriptorExtras(_Bound, total=False):
    origin: Origin


class Descriptor(_DescriptorExtras):
    name: str
    set: int
    binding: int
    descriptor_type: str
    count: int | None
    type: Type
    image_format: str | None
    input_attachment_index: int | None
    qualifiers: list[str]
    used_by: list[int]


class PushConstants(_Bound):
    name: str
    type: Type
    offset: int
    size: int
    used_by: list[int]


class _ConstantExtras(_Renamed, total=False):
    fixed: bool


class SpecializationConstant(_ConstantExtras):
    id: int
    name: str
    type: str
    size: int
    default: str
    default_bits: int


class Member(_Renamed):
    name: str
    type: Type
    offset: int | None
    size: int | None
    matrix_stride: int | None
    qualifiers: list[str]
    declared_bool: bool


class Struct(_Renamed):
    name: str
    size: int | None
    padded_size: int | None
    members: list[Member]


class BufferSizes(TypedDict):
    slot: Slot
    descriptors: list[int | None]


class Uniform(TypedDict):
    name: str
    type: Type
    descriptor: int
    offset: int
    matrix_stride: int | None
    initial: list[str]


class Subroutine(TypedDict):
    name: str
    index: int


class _ReflectionExtras(TypedDict, total=False):
    buffer_sizes: BufferSizes
    uniforms: list[Uniform]
    subroutines: list[Subroutine]


class Reflection(_ReflectionExtras):
    spirv_version: str
    entry_points: list[EntryPoint]
    descriptors: list[Descriptor]
    push_constants: list[PushConstants]
    specialization_constants: list[SpecializationConstant]
    structs: list[Struct]


class LayoutBinding(TypedDict):
    name: str
    set: int
    binding: int
    descriptor_type: str
    count: int | None
    stages: list[str]


class PushConstantRange(TypedDict):
    offset: int
    size: int
    stages: list[str]


class PipelineLayout(TypedDict):
    bindings: list[LayoutBinding]
    push_constant_ranges: list[PushConstantRange]

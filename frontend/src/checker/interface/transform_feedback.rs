//! Transform feedback buffers and vertex streams (GLSL 4.60 §4.4.2.1).

use std::ops::Range;

use hir::layout::{Rules, footprint, per_vertex_type};
use hir::{Layout, Member, Packing, Qualifiers, Span, Stage, Stages, Storage, Type, TypeKind, Variable};

use super::ranges::TakenRanges;
use crate::checker::context::Context;
use crate::tables::limits::Limit;

/// Sizes and offsets are cut off here, far above any limit, so that their sums cannot overflow.
const MAX_CAPTURED_BYTES: u32 = 1 << 24;
const COMPONENT_BYTES: u32 = 4;

pub(crate) const FEEDBACK: [Layout; 4] = [Layout::XfbBuffer, Layout::XfbOffset, Layout::XfbStride, Layout::Stream];

/// As many as `xfb_buffer` can name.
const MAX_BUFFERS: i32 = 15;

#[derive(Default)]
pub(crate) struct Feedback {
    /// Some `xfb_` qualifier was written.
    is_used: bool,
    has_streams: bool,
    default_buffer: u32,
    default_stream: u32,
    buffers: Vec<Buffer>,
}

#[derive(Clone, Default)]
struct Buffer {
    stride: Option<(u32, Span)>,
    alignment: u32,
    captured: TakenRanges,
    /// The stream of the first output that it captures.
    stream: Option<(u32, Span)>,
}

impl Buffer {
    fn needed_stride(&self) -> u32 {
        self.captured.end().next_multiple_of(self.alignment.max(1))
    }
}

impl Feedback {
    fn buffer(&mut self, number: u32) -> &mut Buffer {
        self.buffers.resize(self.buffers.len().max(number as usize + 1), Buffer::default());
        &mut self.buffers[number as usize]
    }

    /// A built-in function names a stream.
    pub fn use_streams(&mut self) {
        self.has_streams = true;
    }

    /// `layout(xfb_buffer = 1, stream = 1) out;`
    pub fn set_defaults(&mut self, cx: &mut Context, qualifiers: &Qualifiers, span: Span) {
        self.default_stream = qualifiers.get(Layout::Stream).unwrap_or(self.default_stream);
        self.default_buffer = qualifiers.get(Layout::XfbBuffer).unwrap_or(self.default_buffer);
        self.note_feedback(cx, qualifiers, self.default_buffer, span);
    }

    fn note_feedback(&mut self, cx: &mut Context, qualifiers: &Qualifiers, buffer: u32, span: Span) {
        self.has_streams |= qualifiers.get(Layout::Stream).is_some_and(|stream| stream > 0);
        self.is_used |= qualifiers
            .layout
            .iter()
            .any(|entry| matches!(entry.0, Layout::XfbBuffer | Layout::XfbOffset | Layout::XfbStride));
        let exists = buffer < cx.options.limits.get(Limit::MaxTransformFeedbackBuffers) as u32
            || qualifiers.get(Layout::XfbBuffer).is_none();
        cx.ensure(exists, span, format_args!("`xfb_buffer` is not below `gl_MaxTransformFeedbackBuffers`"));
        if let Some(stride) = qualifiers.get(Layout::XfbStride)
            && let Some((earlier, place)) = self.buffer(buffer).stride.replace((stride, span))
            && earlier != stride
        {
            cx.conflict(format!("buffer {buffer} is given two strides"), span, place);
        }
    }

    /// Gives an output the current buffer and stream, and its members their offsets.
    pub fn capture_output(&mut self, cx: &mut Context, variable: &mut Variable) {
        if !cx.module.stage.is_in(Stages::VERTEX_PROCESSING) {
            return;
        }
        let qualifiers = &mut variable.qualifiers;
        let buffer = qualifiers.get(Layout::XfbBuffer).unwrap_or(self.default_buffer);
        let stream = qualifiers.get(Layout::Stream).unwrap_or(self.default_stream);
        self.note_feedback(cx, qualifiers, buffer, variable.span);
        for (key, value) in
            [(Layout::XfbBuffer, buffer), (Layout::Stream, stream)].into_iter().filter(|entry| entry.1 != 0)
        {
            qualifiers.set(key, value);
        }
        let element = cx.module.types.innermost(variable.ty);
        let (TypeKind::Struct(block), true) = (cx.module.types.kind(element), cx.is_block(element)) else {
            if let Some(offset) = qualifiers.get(Layout::XfbOffset) {
                self.capture(cx, buffer..buffer + 1, stream, offset, variable.ty, variable.span);
            }
            return;
        };
        let mut next = qualifiers.remove(Layout::XfbOffset);
        let buffers = buffers_of_blocks(cx, buffer, per_vertex_type(&cx.module, variable));
        for position in 0..cx.module.types.structs[block].members.len() {
            let Member { span, ty, qualifiers, .. } = cx.module.types.structs[block].members[position].clone();
            let agrees = |key, value| qualifiers.get(key).is_none_or(|own| own == value);
            let fits = agrees(Layout::XfbBuffer, buffer) && agrees(Layout::Stream, stream);
            cx.ensure(fits, span, format_args!("a member's `xfb_buffer` and `stream` are those of its block"));
            self.note_feedback(cx, &qualifiers, buffer, span);
            let following = next.map(|next| next.next_multiple_of(captured_footprint(cx, ty).1));
            if let Some(offset) = qualifiers.get(Layout::XfbOffset).or(following) {
                let end = self.capture(cx, buffers.clone(), stream, offset, ty, span);
                next = next.and(Some(end));
                cx.module.types.structs[block].members[position].qualifiers.set(Layout::XfbOffset, offset);
            }
        }
    }

    /// Claims a range of each buffer, and gives its end.
    fn capture(
        &mut self,
        cx: &mut Context,
        buffers: Range<u32>,
        stream: u32,
        offset: u32,
        ty: Type,
        span: Span,
    ) -> u32 {
        let (size, alignment) = captured_footprint(cx, ty);
        cx.ensure(!cx.has_unsized_dimension(ty), span, format_args!("an array that is captured needs a size"));
        cx.ensure(
            offset.is_multiple_of(alignment),
            span,
            format_args!("`xfb_offset` must be a multiple of {alignment}"),
        );
        for number in buffers {
            let buffer = self.buffer(number);
            buffer.alignment = buffer.alignment.max(alignment);
            let (first_stream, first) = *buffer.stream.get_or_insert((stream, span));
            if let Err(earlier) = buffer.captured.take(offset..offset + size, span) {
                cx.conflict(format!("two outputs are captured at offset {offset} of buffer {number}"), span, earlier);
            } else if first_stream != stream {
                cx.conflict(format!("buffer {number} captures outputs of two streams"), span, first);
            }
        }
        (offset + size).min(MAX_CAPTURED_BYTES)
    }

    /// Once the strides are known, every output states its buffer and stream, if the shader uses those at all.
    pub fn finish(&mut self, cx: &mut Context) {
        let Feedback { is_used, has_streams, buffers, .. } = std::mem::take(self);
        if is_used {
            cx.add_mode(spv::ExecutionMode::Xfb.0, &[]);
        }
        let most = COMPONENT_BYTES * cx.options.limits.get(Limit::MaxTransformFeedbackInterleavedComponents) as u32;
        for buffer in &buffers {
            let (needed, alignment) = (buffer.needed_stride(), buffer.alignment.max(1));
            let (stride, span) = buffer.stride.unwrap_or((needed, Span::NONE));
            let fits = (needed..=most).contains(&stride) && stride % alignment == 0;
            cx.ensure(
                fits,
                span,
                format_args!("`xfb_stride` must be a multiple of {alignment} from {needed} to {most}"),
            );
        }
        for &id in &cx.module.globals {
            if !has_streams {
                cx.module.variables[id].qualifiers.remove(Layout::Stream);
            }
            let Variable { storage: Storage::Output, qualifiers, .. } = &mut cx.module.variables[id] else {
                continue;
            };
            if has_streams && cx.module.stage == Stage::Geometry {
                qualifiers.set(Layout::Stream, qualifiers.get(Layout::Stream).unwrap_or(0));
            }
            if is_used {
                let number = qualifiers.get(Layout::XfbBuffer).unwrap_or(0);
                let buffer = buffers.get(number as usize);
                qualifiers.set(Layout::XfbBuffer, number);
                qualifiers.set(
                    Layout::XfbStride,
                    buffer.map_or(0, |it| it.stride.map_or(it.needed_stride(), |stride| stride.0)),
                );
            }
        }
    }
}

/// Each element of an array of blocks is captured in the buffer after the last one's, while there are buffers.
fn buffers_of_blocks(cx: &Context, first: u32, mut ty: Type) -> Range<u32> {
    let mut blocks = 1u32;
    while let TypeKind::Array(element, length) = cx.module.types.kind(ty) {
        blocks = blocks.saturating_mul(length.default_value().unwrap_or(1));
        ty = element;
    }
    let limit = cx.options.limits.get(Limit::MaxTransformFeedbackBuffers).clamp(0, MAX_BUFFERS) as u32;
    first..first.saturating_add(blocks).min(limit).max(first + 1)
}

/// Size and alignment.
fn captured_footprint(cx: &Context, ty: Type) -> (u32, u32) {
    let found = footprint(&cx.module.types, ty, Rules::new(&cx.module, Packing::Scalar));
    (found.size.min(MAX_CAPTURED_BYTES).next_multiple_of(found.alignment), found.alignment)
}

//! The operations behind built-in functions.
//!
//! An intrinsic's arguments are in GLSL's order, and already have the parameters' types. A scalar that stands for a
//! vector has been widened. Only an argument that is [written](Passing::Written) may have another component type.

use spv::{Class, Glsl, GroupOperation, Kind, Op};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intrinsic {
    /// A SPIR-V instruction that computes a value from the arguments' values.
    Core(Op),
    /// An instruction of GLSL.std.450.
    Glsl(u16),
    /// An instruction of another extended set.
    Extended(Kind, u8),
    /// `mix` by a Boolean, which comes last.
    Select,
    /// `matrixCompMult`
    ComponentProduct,
    /// A SPIR-V instruction that works on memory or on the pipeline, or whose result goes to `out` arguments.
    Instruction {
        op: Op,
        /// One bit for each argument that is a place whose address is passed.
        pointers: u16,
        /// One bit for each argument that receives the result, or a part of it.
        outputs: u8,
    },
    /// An instruction over the subgroup, with its `GroupOperation` if it takes one.
    Subgroup(Op, Option<u8>),
    /// A barrier without arguments, with its memory `Scope` and its `MemorySemantics`.
    Barrier { op: Op, scope: u8, semantics: u16 },
    /// An access to the image that comes first, or a query about it. Each kind of sampling, fetching, gathering and
    /// reading is named by its plainest opcode. Arguments after those that the flags list are further operands.
    Image(Op, ImageArguments),
}

bitflags::bitflags! {
    /// The arguments that follow an image, in their order.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct ImageArguments: u16 {
        const COORDINATE = 1 << 0;
        /// The depth reference, where it is not a component of the coordinate.
        const COMPARE = 1 << 1;
        const SAMPLE = 1 << 2;
        const LOD = 1 << 3;
        /// Two arguments.
        const GRADIENTS = 1 << 4;
        const OFFSET = 1 << 5;
        const OFFSETS = 1 << 6;
        const MIN_LOD = 1 << 7;
        /// Two arguments: a footprint's granularity, and whether it is the coarse one.
        const GRANULARITY = 1 << 8;
        /// Receives a sparse access's texel, or a footprint.
        const OUTPUT = 1 << 9;
        const COMPONENT = 1 << 10;
        const BIAS = 1 << 11;
        /// No argument: the coordinate is divided by its last component.
        const PROJECTIVE = 1 << 12;
    }
}

impl ImageArguments {
    /// Where one argument stands in the call, if it is there.
    #[inline]
    pub fn position(self, argument: ImageArguments) -> Option<usize> {
        if !self.contains(argument) {
            return None;
        }
        let earlier = Self::from_bits_retain(argument.bits() - 1);
        Some((self & earlier).count())
    }

    /// Each of the flags, in order.
    #[inline]
    pub fn each(self) -> impl Iterator<Item = ImageArguments> {
        let mut rest = self.bits();
        std::iter::from_fn(move || {
            if rest == 0 {
                return None;
            }
            let lowest = 1 << rest.trailing_zeros();
            rest -= lowest;
            Some(Self::from_bits_retain(lowest))
        })
    }

    /// How many arguments these are, with the image.
    #[inline]
    pub fn count(self) -> usize {
        let pairs = self & (Self::GRADIENTS | Self::GRANULARITY);
        (1 + (self - Self::PROJECTIVE).bits().count_ones() + pairs.bits().count_ones()) as usize
    }
}

/// What an intrinsic does with an argument.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Passing {
    Value,
    /// A place, which it may read and write.
    Pointer,
    /// A place, which it assigns.
    Written,
}

bitflags::bitflags! {
    /// What an intrinsic does beside yielding a value and assigning its [`Passing::Written`] arguments.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct IntrinsicEffects: u8 {
        /// It may write memory, order accesses to it, or be noticed outside the invocation in another way.
        const EXTERNAL = 1 << 0;
        /// Its result depends on other invocations, or theirs on it.
        const NEIGHBOURS = 1 << 1;
        /// It ends the invocation.
        const EXITS = 1 << 2;
    }
}

impl Intrinsic {
    pub const fn glsl(instruction: Glsl) -> Intrinsic {
        Intrinsic::Glsl(instruction.0 as u16)
    }

    pub fn as_glsl(self) -> Option<Glsl> {
        if let Intrinsic::Glsl(number) = self { Some(Glsl(number.into())) } else { None }
    }

    /// The name of the SPIR-V instruction, with what qualifies it.
    pub fn name(self) -> String {
        match self {
            Intrinsic::Glsl(number) => format!("{:?}", Glsl(number.into())),
            Intrinsic::Extended(set, number) => set.row(number.into()).map_or("?", |row| row.name()).to_owned(),
            Intrinsic::Select => "Mix".to_owned(),
            Intrinsic::ComponentProduct => "ComponentProduct".to_owned(),
            Intrinsic::Subgroup(op, Some(operation)) => format!("{op:?}<{:?}>", GroupOperation(operation.into())),
            Intrinsic::Barrier { op, scope, semantics } => {
                format!("{op:?}<{:?}, {:?}>", spv::Scope(scope.into()), spv::MemorySemantics(semantics.into()))
            }
            Intrinsic::Image(op, arguments) if !ImageArguments::COORDINATE.contains(arguments) => {
                let names: Vec<_> = (arguments - ImageArguments::COORDINATE).iter_names().map(|it| it.0).collect();
                format!("{op:?}<{}>", names.join(", ").to_lowercase())
            }
            Intrinsic::Core(op)
            | Intrinsic::Instruction { op, .. }
            | Intrinsic::Subgroup(op, None)
            | Intrinsic::Image(op, _) => format!("{op:?}"),
        }
    }

    #[inline]
    pub fn passing(self, position: usize) -> Passing {
        let has = |mask: u16| position < u16::BITS as usize && mask & (1 << position) != 0;
        match self {
            Intrinsic::Instruction { pointers, .. } if has(pointers) => Passing::Pointer,
            Intrinsic::Instruction { outputs, .. } if has(outputs.into()) => Passing::Written,
            Intrinsic::Image(_, arguments) if arguments.position(ImageArguments::OUTPUT) == Some(position) => {
                Passing::Written
            }
            _ if position == 0 && self.interpolates() => Passing::Pointer,
            _ if position == 1 && matches!(self.as_glsl(), Some(Glsl::ModfStruct | Glsl::FrexpStruct)) => {
                Passing::Written
            }
            _ => Passing::Value,
        }
    }

    /// Whether it evaluates the input that comes first at another point of the primitive.
    #[inline]
    pub fn interpolates(self) -> bool {
        matches!(self, Intrinsic::Extended(Kind::AmdVertexParameter, _))
            || self.as_glsl().is_some_and(Glsl::interpolates)
    }

    /// Whether it is one of `dFdx`, `dFdy` and `fwidth`, of any fineness.
    #[inline]
    pub fn is_derivative(self) -> bool {
        matches!(self, Intrinsic::Core(op) if op.is_derivative())
    }

    /// Whether it reads or writes memory atomically, through a place or an image.
    #[inline]
    pub fn is_atomic(self) -> bool {
        matches!(self, Intrinsic::Instruction { op, .. } | Intrinsic::Image(op, _) if op.is_atomic())
    }

    pub fn effects(self) -> IntrinsicEffects {
        use IntrinsicEffects as Effects;
        match self {
            Intrinsic::Instruction { op, .. } if op.class() == Class::ExtendedArithmetic => Effects::empty(),
            Intrinsic::Instruction { op, .. } if op.is_exit() => Effects::all(),
            _ if self.is_atomic() => Effects::EXTERNAL,
            Intrinsic::Instruction { .. } | Intrinsic::Barrier { .. } => Effects::EXTERNAL | Effects::NEIGHBOURS,
            Intrinsic::Image(Op::ImageWrite, _) | Intrinsic::Extended(Kind::DebugPrintf, _) => Effects::EXTERNAL,
            Intrinsic::Image(op, arguments) => {
                let has_level = arguments.intersects(ImageArguments::LOD | ImageArguments::GRADIENTS);
                let samples = matches!(op, Op::ImageSampleImplicitLod | Op::ImageQueryLod | Op::ImageSampleFootprintNV);
                let derives = samples && !has_level || arguments.contains(ImageArguments::BIAS);
                if derives { Effects::NEIGHBOURS } else { Effects::empty() }
            }
            Intrinsic::Subgroup(..) | Intrinsic::Extended(Kind::AmdBallot, _) => Effects::NEIGHBOURS,
            _ if self.is_derivative() || self.interpolates() => Effects::NEIGHBOURS,
            _ => Effects::empty(),
        }
    }
}

const _: () = assert!(size_of::<Intrinsic>() <= 6);

//! What the preprocessor hands to the parser.

use const_eval::Scalar;
use hir::{Names, Span, Stage, Symbol, Version};

use crate::tables::extensions::Extension;

/// A whole translation unit after preprocessing.
pub(crate) struct Preprocessed {
    /// Ends with [`TokenKind::End`].
    pub tokens: Vec<Token>,
    pub literals: Vec<Scalar>,
    pub strings: Vec<String>,
    pub directives: Vec<Directive>,
    pub names: Names,
    pub version: Version,
    /// `#version` names the compatibility profile.
    pub is_compatibility: bool,
    pub stage: Stage,
}

/// A token from a macro's body has the span of the outermost invocation.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Token {
    pub kind: TokenKind,
    /// What [`TokenKind`] says for each kind, otherwise 0.
    pub value: u32,
    pub span: Span,
}

impl Token {
    /// The name of a [`TokenKind::Name`].
    pub fn symbol(self) -> Symbol {
        Symbol::from_index(self.value as usize)
    }
}

macro_rules! token_kinds {
    ($($(#[$doc:meta])* $kind:ident $text:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum TokenKind {
            $($(#[$doc])* $kind,)*
        }

        impl TokenKind {
            /// An operator's spelling, or a description of any other kind.
            pub fn text(self) -> &'static str {
                match self {
                    $(Self::$kind => $text,)*
                }
            }
        }
    };
}

token_kinds! {
    End "end of input",
    /// An identifier or a keyword; the value is a [`Symbol`]'s index.
    Name "name",
    /// The value is the literal's 32 bits, as for `Uint` and `Float`.
    Int "integer",
    Uint "unsigned integer",
    Float "floating-point number",
    /// A `float` that may have more digits than its type holds. The value indexes [`Preprocessed::literals`], where the
    /// same digits follow as a `double`.
    LongFloat "floating-point number",
    /// A number of any other type; the value indexes [`Preprocessed::literals`].
    Literal "number",
    /// The value indexes [`Preprocessed::strings`].
    String "string",
    /// The value indexes [`Preprocessed::directives`].
    Directive "directive",
    /// Stands for something that has been reported already.
    Invalid "invalid token",

    LeftParen "(", RightParen ")", LeftBracket "[", RightBracket "]", LeftBrace "{", RightBrace "}",
    Dot ".", Comma ",", Colon ":", Semicolon ";", Question "?",
    Plus "+", Minus "-", Star "*", Slash "/", Percent "%", Tilde "~", Bang "!", Amp "&", Pipe "|", Caret "^",
    Less "<", Greater ">", Assign "=", PlusPlus "++", MinusMinus "--", LessLess "<<", GreaterGreater ">>",
    LessEqual "<=", GreaterEqual ">=", EqualEqual "==", BangEqual "!=", AmpAmp "&&", PipePipe "||", CaretCaret "^^",
    PlusAssign "+=", MinusAssign "-=", StarAssign "*=", SlashAssign "/=", PercentAssign "%=",
    AmpAssign "&=", PipeAssign "|=", CaretAssign "^=", LessLessAssign "<<=", GreaterGreaterAssign ">>=",

    // The rest never leave the preprocessor.
    Hash "#",
    HashHash "##",
    Newline "end of line",
    Comment "comment",
    /// A number whose type and value are not worked out yet.
    Number "number",
    /// A string as written, perhaps without its closing quote.
    Quoted "string",
    /// A byte that starts no token.
    Stray "stray character",
    /// A macro's name that was met in its own expansion, and so is never expanded.
    FinalName "name",
    /// In a macro's body; the value is the parameter's position.
    Parameter "macro parameter",
    /// Follows a macro's expansion; the value is the macro's index.
    EndOfMacro "end of macro",
}

impl TokenKind {
    /// Whether tokens of this kind stay inside the preprocessor.
    #[inline(always)]
    pub fn is_internal(self) -> bool {
        self as u8 >= Self::Hash as u8
    }
}

/// A directive whose effect depends on its place among the tokens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Directive {
    /// `None` stands for `all`.
    Extension {
        extension: Option<Extension>,
        behavior: Behavior,
    },
    Pragma(Pragma),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Behavior {
    Require,
    Enable,
    Warn,
    Disable,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pragma {
    /// `#pragma STDGL invariant(all)`
    InvariantAll,
    UseStorageBuffer,
    UseVulkanMemoryModel,
    UseVariablePointers,
    UseReplicatedComposites,
    Shader64BitIndexing,
    PromoteUint32Indices,
}

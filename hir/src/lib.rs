//! The typed statement and expression tree of shaderc-rs, and its passes.

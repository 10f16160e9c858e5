//! A GLSL language server that answers from the compiler's own front end.
//!
//! After each edit the shader is analysed again from the start, into a `Snapshot`. Each folder imports only from
//! those above it:
//!
//! | Folder | Holds |
//! |---|---|
//! | `text/` | files, open or on disk, with their positions and tokens |
//! | `snapshot/` | one analysis of one shader, and what its names stand for |
//! | `project/` | the options for each file, and which shaders include it |
//! | `features/` | one request to a file |
//! | `framing.rs` | where each of the client's messages starts and ends |
//! | `server.rs` | the protocol |

mod features;
mod framing;
mod project;
mod server;
mod snapshot;
mod text;

pub use server::serve;

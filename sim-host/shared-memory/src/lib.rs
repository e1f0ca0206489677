//! A node's frames and requests in shared memory, through `iceoryx2`. See docs/shared-memory.md.
//!
//! | Module | Job |
//! |---|---|
//! | `layout` | the structs in the memory. Their comments become those of `spm_shm.h` |
//! | `raw` | those structs as bytes, and back |
//! | `services` | the names and limits of the `iceoryx2` services |
//! | `node` | the node's end, [`Port`] |
//! | `reader` | the other end, [`Reader`], and its functions for C |

mod layout;
mod node;
mod raw;
mod reader;
mod services;

pub use node::{OpenError, Port};
pub use reader::{Frame, Reader, ReaderError};
pub use services::Name;

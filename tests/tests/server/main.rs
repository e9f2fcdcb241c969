//! The real binary, over real sockets.

mod http;
mod lifecycle;
mod messages;
mod stdio;
mod work;

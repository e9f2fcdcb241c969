//! The real binary, over real sockets.

mod compare;
mod framing;
mod http;
mod lifecycle;
mod messages;
mod rooms;
mod stdio;
mod work;

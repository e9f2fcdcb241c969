//! What one client, and all clients together, may ask of a server.

use std::fmt::Display;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Error, ErrorCode};

const MIB: u64 = 1 << 20;

/// Declares each limit once, for `welcome`, for errors and for the command line.
macro_rules! limits {
    ($(#[doc = $help:literal] $variant:ident $name:ident = $default:expr,)*) => {
        /// The server's limits. A request past one gets an error with code `limit`, whose `reason`
        /// is the limit's name.
        #[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
        pub struct Limits {
            $(#[doc = $help] pub $name: u64,)*
        }

        impl Default for Limits {
            fn default() -> Self {
                Self { $($name: $default,)* }
            }
        }

        /// Names one field of [`Limits`].
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Limit {
            $(#[doc = $help] $variant,)*
        }

        impl Limit {
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => stringify!($name),)* }
            }

            pub fn help(self) -> &'static str {
                match self { $(Self::$variant => $help.trim(),)* }
            }
        }

        impl Limits {
            pub fn get(&self, limit: Limit) -> u64 {
                match limit { $(Limit::$variant => self.$name,)* }
            }

            pub fn set(&mut self, limit: Limit, value: u64) {
                match limit { $(Limit::$variant => self.$name = value,)* }
            }
        }
    };
}

limits! {
    /// Bytes in one message from a client.
    RequestBytes request_bytes = 4 * MIB,
    /// Levels of objects and arrays in one request.
    Nesting nesting = 64,
    /// Sessions open on one connection.
    Slots slots = 1024,
    /// Bytes of memory held for one connection.
    ConnectionMemory connection_memory = 256 * MIB,
    /// Bytes of memory held for all connections.
    TotalMemory total_memory = 1024 * MIB,
    /// Connections in all.
    Connections connections = 100_000,
    /// Connections from one address, loopback aside.
    ConnectionsPerAddress connections_per_address = 256,
    /// Cells along a side of a board.
    BoardSide board_side = 256,
    /// The level of an agent. One that names none plays at 5, or at this if it is lower.
    Level level = 9,
    /// Games in one comparison.
    ComparisonGames comparison_games = 1_000_000,
    /// Seconds of CPU for one `analyse`, or for judging one move in an audit.
    AnalyseSeconds analyse_seconds = 60,
    /// Bytes of frames, as text, in one exported replay.
    ReplayBytes replay_bytes = 1024 * MIB,
    /// Rooms entered on one connection.
    Rooms rooms = 1024,
    /// Unfinished rooms that one player has made or sits in.
    PlayerRooms player_rooms = 1024,
    /// Rooms and seeks made from one address in a minute, loopback aside.
    RoomsPerMinute rooms_per_minute = 60,
    /// Chat lines and offers from one player in a minute.
    ChatPerMinute chat_per_minute = 20,
    /// Bytes in a room's spec.
    RoomSpecBytes room_spec_bytes = MIB / 2,
    /// Bytes in the store, past which no room is made and nothing is said.
    Store store = 1024 * 1024 * MIB,
    /// Seconds after which a room that has not started is aborted.
    WaitingSeconds waiting_seconds = 24 * 60 * 60,
    /// Seconds without a move after which a game is aborted.
    IdleSeconds idle_seconds = 30 * 24 * 60 * 60,
    /// Seconds that a peer may stay silent; it is pinged three times in that span.
    SilenceSeconds silence_seconds = 60,
    /// Seconds to finish an HTTP request or the WebSocket handshake.
    HandshakeSeconds handshake_seconds = 10,
}

impl Limits {
    /// The error for going past `limit`, which `what` describes.
    pub fn exceeded(&self, limit: Limit, what: impl Display) -> Error {
        let (name, value) = (limit.name(), self.get(limit));
        Error::new(ErrorCode::Limit, name, format_args!("{what} (the limit {name} is {value})"))
    }
}

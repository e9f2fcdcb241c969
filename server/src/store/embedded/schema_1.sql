CREATE TABLE server (
  signing_key BLOB NOT NULL,
  -- The last moment at which a server is known to have been serving.
  heartbeat INTEGER NOT NULL,
  -- `rooms.head` and `rooms.length` take in the events up to this id.
  settled INTEGER NOT NULL
) STRICT;

CREATE TABLE outages (began INTEGER NOT NULL, ended INTEGER NOT NULL) STRICT;

-- All rooms append to one table, so that a commit of many moves touches few pages. Each event points
-- at its room's previous one.
CREATE TABLE events (
  id INTEGER PRIMARY KEY,
  room INTEGER NOT NULL,
  seq INTEGER NOT NULL,
  previous INTEGER NOT NULL,
  entry BLOB NOT NULL
) STRICT;

CREATE TABLE rooms (
  number INTEGER PRIMARY KEY AUTOINCREMENT,
  id BLOB NOT NULL UNIQUE,
  head INTEGER NOT NULL,
  length INTEGER NOT NULL,
  -- When a timer runs out; or -1 while a player is in the room, which a server then holds.
  due INTEGER
) STRICT;
CREATE INDEX rooms_due ON rooms (due) WHERE due IS NOT NULL;

CREATE TABLE listings (
  room INTEGER PRIMARY KEY,
  game TEXT NOT NULL,
  -- 0 waiting, 1 playing, 2 finished, 3 aborted.
  status INTEGER NOT NULL,
  private INTEGER NOT NULL,
  ended_at INTEGER,
  state BLOB NOT NULL,
  -- A finished game's cursor, which is its last event's id, and what it did to the ratings.
  result INTEGER,
  ratings TEXT
) STRICT;
CREATE INDEX listings_status ON listings (private, status, room);
CREATE INDEX listings_game ON listings (private, game, status, room);
CREATE INDEX listings_ended ON listings (ended_at) WHERE ended_at IS NOT NULL;
CREATE INDEX listings_result ON listings (result) WHERE result IS NOT NULL;

-- A room's creator and players.
CREATE TABLE members (
  room INTEGER NOT NULL,
  player TEXT NOT NULL,
  game TEXT NOT NULL,
  status INTEGER NOT NULL,
  PRIMARY KEY (room, player)
) STRICT, WITHOUT ROWID;
CREATE INDEX members_player ON members (status, player, room, game);

-- Others whose names are in a room's log.
CREATE TABLE mentions (room INTEGER NOT NULL, player TEXT NOT NULL, PRIMARY KEY (room, player)) STRICT, WITHOUT ROWID;
CREATE INDEX mentions_player ON mentions (player);

CREATE TABLE sanctions (player TEXT PRIMARY KEY, banned_until INTEGER, muted_until INTEGER) STRICT, WITHOUT ROWID;

CREATE TABLE ratings (
  game TEXT NOT NULL,
  player TEXT NOT NULL,
  name TEXT NOT NULL,
  bot INTEGER NOT NULL,
  rating REAL NOT NULL,
  deviation REAL NOT NULL,
  volatility REAL NOT NULL,
  games INTEGER NOT NULL,
  PRIMARY KEY (game, player)
) STRICT, WITHOUT ROWID;
CREATE INDEX ratings_rank ON ratings (game, rating DESC);

// Made from schema/protocol.schema.json by `node web/generate.js`.

export type Definition =
  | ActRequest
  | Action
  | AgentInfo
  | AnalyseRequest
  | AnalysedMove
  | Analysis
  | AnalysisReply
  | ArrowRole
  | AuditInfo
  | AuditReply
  | AuditRequest
  | AuditSpec
  | AuditSummary
  | AuditedMove
  | BatchReply
  | BatchRequest
  | Board
  | BoardPath
  | CancelRequest
  | CancelledReply
  | Case
  | CaseDecision
  | Catalogue
  | CellKind
  | CellNote
  | ChatLine
  | Check
  | Claim
  | Clock
  | ClockInput
  | ComparePair
  | ComparePlan
  | CompareRequest
  | CompareRow
  | CompareSpec
  | CompareTable
  | ComparedGame
  | ComparedGameInput
  | ComparisonReply
  | Conversion
  | ConversionMode
  | Counters
  | CreateRequest
  | CurvePoint
  | DecisionsReply
  | Delta
  | DeltasReply
  | DescribeReply
  | DescribeRequest
  | DoneReply
  | Effort
  | EndedBy
  | EndedGame
  | ErrorCode
  | ErrorReply
  | EventLine
  | Example
  | ExportRequest
  | ExportedReply
  | Facing
  | FileFormat
  | Frame
  | FrameRequest
  | FramesReply
  | GameInfo
  | GameResult
  | Grade
  | Heat
  | HelloRequest
  | Hypothesis
  | ImportRequest
  | ImportedGame
  | ImportedReply
  | InputRequest
  | JoinRequest
  | KeyBinding
  | Label
  | Layout
  | LeaderboardReply
  | LeaderboardRequest
  | LeaderboardRow
  | LearnRequest
  | LearnedReply
  | LeaveRequest
  | LegalMove
  | Lesson
  | LessonStep
  | Limits
  | LobbyReply
  | Loop
  | LoopKind
  | LoopPhase
  | Mark
  | Measure
  | Mode
  | ModerateRequest
  | MonitorRequest
  | MonitorState
  | MonitorStateInput
  | MonitoredReply
  | MoveArrow
  | MoveDecision
  | MoveRequest
  | Named
  | Observation
  | Offer
  | OfferKind
  | OnAbsence
  | OpenRequest
  | OpenSeek
  | Operand
  | Operation
  | Operator
  | Outcome
  | OutcomeInput
  | Overlay
  | Panel
  | PanelSlots
  | Part
  | PathKind
  | PickedCell
  | Piece
  | PieceSelection
  | PingRequest
  | Player
  | Point
  | PongReply
  | RatingChange
  | RealtimeControls
  | Regime
  | RegimeInfo
  | Reply
  | Request
  | ResultsReply
  | ResultsRequest
  | Retirement
  | RoomOptions
  | RoomOptionsInput
  | RoomReply
  | RoomSeat
  | RoomState
  | RoomStatus
  | RoomsReply
  | RoomsRequest
  | Rule
  | RuleCondition
  | RuleInfo
  | RuleKind
  | RuntimeRequest
  | SayRequest
  | Scalar
  | SeatInfo
  | SeekRequest
  | SelectRequest
  | SelectionReply
  | SessionInfo
  | SessionSpec
  | SessionSpecOutput
  | SizeOffer
  | SizePreset
  | SizeRule
  | Space
  | Span
  | Sparkline
  | SprtSpec
  | SprtState
  | Stack
  | StandingRow
  | StepRequest
  | Stopped
  | SubmitRequest
  | SupplyReply
  | SupplyRequest
  | Table
  | TransitionStill
  | Turn
  | TurnsReply
  | UndoRequest
  | UnseekRequest
  | UpdateReply
  | Verdict
  | View
  | ViewReply
  | ViewRequest
  | WatchRequest
  | WelcomeReply;
/**
 * What a player can do in a room besides moving. `abort`: Ends the room with no result, until every person has moved once. `offer_takeback`: Asks to go back to before the player's last move. `fill`: The creator gives the open seats to agents.
 */
export type Action =
  "resign" | "offer_draw" | "offer_rematch" | "accept" | "decline" | "abort" | "offer_takeback" | "fill";
/**
 * What an agent assumes about the future.
 */
export type Regime = "worst_case" | "expected" | "clairvoyant";
/**
 * How hard to analyse. `quick`: Tens of milliseconds. `deep`: A second or two. `exact`: Until there is a proof, in a game that has a solver.
 */
export type Effort = "quick" | "deep" | "exact";
/**
 * A boolean, a number or text.
 */
export type Scalar = boolean | number | string;
/**
 * Why agents stopped playing. `count`: As many moves as were asked for have been played. `person`: A person is to move. `over`: No more moves can be played. `size`: The reply is nearly as large as one may be; send `step` for the rest.
 */
export type Stopped = "cancelled" | "count" | "person" | "over" | "size";
/**
 * Which move an arrow shows. `proposed`: A proposal that the gate replaced.
 */
export type ArrowRole = "played" | "proposed";
/**
 * An oracle's opinion of a move. `best`: No move is better. `good`: It keeps the result, or is estimated to give up little. `blunder`: It gives up a win or a draw, or is estimated to give up much. `unknown`: The oracle could not tell.
 */
export type Grade = "inaccuracy" | "best" | "good" | "blunder" | "unknown";
/**
 * What the gate made of a proposal. `act`: It passed every check, and was played. `degrade`: It failed a check, and a move that passes them all was played. `abstain`: No move passes, so the best one was played; `lapse` says why.
 */
export type Verdict = "act" | "degrade" | "abstain";
/**
 * What a cell holds. `void`: Not part of the board. `dark`: An empty dark square. `ghost`: Where a falling piece would land.
 */
export type CellKind =
  | "empty"
  | "wall"
  | "piece_0"
  | "piece_1"
  | "piece_2"
  | "piece_3"
  | "piece_4"
  | "piece_5"
  | "king_0"
  | "king_1"
  | "snake_head"
  | "snake_body"
  | "apple"
  | "covered"
  | "flag"
  | "revealed"
  | "mine"
  | "tile"
  | "block_i"
  | "block_j"
  | "block_l"
  | "block_o"
  | "block_s"
  | "block_t"
  | "block_z"
  | "brick"
  | "ball"
  | "paddle"
  | "void"
  | "dark"
  | "ghost";
/**
 * The shape and arrangement of a board's cells. `pointy`: Hexagons with a corner on top, in rows. `flat`: Hexagons with an edge on top, in columns.
 */
export type Layout = "square" | "pointy" | "flat";
/**
 * Why a cell is highlighted. `rejected`: The target of a proposal that the gate refused. `chosen`: The target of the move played in its place. `changed`: A piece that the move took or turned. `target_near`: A selected piece can get here in one step. `target_far`: A selected piece can jump here.
 */
export type Overlay =
  "last_move" | "selected" | "winning" | "rejected" | "chosen" | "changed" | "target_near" | "target_far";
/**
 * What a path stands for.
 */
export type PathKind = "body";
/**
 * What a front end should offer first. `watch`: Watching agents play. `you`: Playing the first seat.
 */
export type Mode = "watch" | "you";
/**
 * The type of a rule's value. `switch`: A boolean. `choice`: One of `choices`. `file`: One of `choices`, or a file's text. The command line takes its path.
 */
export type RuleKind = "int" | "text" | "switch" | "choice" | "file";
/**
 * What a sequential test accepted. `h0`: The lead is `elo0` rather than `elo1`. `h1`: The lead is `elo1` rather than `elo0`.
 */
export type Hypothesis = "h0" | "h1";
/**
 * What a piece can be converted into. `objective`: Survives a move from one score zone to another. `counter`: Survives a move within its zone.
 */
export type ConversionMode = "objective" | "counter";
/**
 * What becomes of a player who stays away. `agent`: An agent moves for them until they return.
 */
export type OnAbsence = "forfeit" | "wait" | "agent";
/**
 * `[path, value]` sets, `[path, "+", n]` adds to a whole number, and `[path, start, delete, items]` splices a list. A path is a list of keys and indexes.
 *
 * @minItems 2
 * @maxItems 4
 */
export type Operation = unknown[];
/**
 * What ended a room's game.
 */
export type EndedBy = "rules" | "resign" | "time" | "absence" | "agreement" | "abort";
/**
 * The kind of an error. `message`: The request is malformed. `spec`: The game, seats, size, rules, world or data are not allowed. `session`: The request is fine, but not now. `internal`: A bug in the server. `limit`: A limit was reached; `reason` is its name in `welcome.limits`. `denied`: The client may not do this.
 */
export type ErrorCode = "message" | "spec" | "session" | "internal" | "limit" | "denied";
/**
 * A file format for games. `gdr`: A replay of any game, with its frames. It can be exported, but not imported. `pdn`: Portable Draughts Notation. `sgf`: Smart Game Format.
 */
export type FileFormat = "gdr" | "pdn" | "sgf";
/**
 * How a piece lies. `standing`: Upright, on an edge. `tap`: Face up, and a quarter turn clockwise.
 */
export type Facing = "face" | "back" | "standing" | "tap";
/**
 * Whether anyone could have left a loop. `mandatory`: Each of its moves was the only legal one.
 */
export type LoopKind = "optional" | "mandatory";
/**
 * Whether a loop has been resolved.
 */
export type LoopPhase = "detected" | "ended";
/**
 * The form in which a connection is told about moves. `full`: `frames`, for front ends. `delta`: `frames` to open and then `deltas`, for big boards and slow links. `lean`: `turns`, for bots. `tensor`: `turns` with numbers, for learning agents.
 */
export type View = "full" | "delta" | "lean" | "tensor";
/**
 * What an offer proposes.
 */
export type OfferKind = "draw" | "takeback" | "rematch";
/**
 * How far a room's game has come. `waiting`: A seat is open, or its player is not there yet. `aborted`: It ended with no result.
 */
export type RoomStatus = "playing" | "finished" | "waiting" | "aborted";
/**
 * What an operator can do about a player or a room. `ban`: Closes the player's sockets, and refuses their `hello`. `unban`: Lifts a ban and a mute. `mute`: Refuses the player's `say`. `close_room`: Aborts the room's game. `erase`: Removes the player's name, chat and titles from all that is stored.
 */
export type Measure = "ban" | "unban" | "mute" | "close_room" | "erase";
/**
 * A rule's constant: a list for `in`, and otherwise a scalar.
 */
export type Operand = Scalar | Scalar[];
/**
 * How a rule compares.
 */
export type Operator = "<" | "<=" | "==" | "!=" | ">=" | ">" | "in";
/**
 * What the server sends.
 */
export type Reply =
  | WelcomeReply
  | DescribeReply
  | FramesReply
  | DeltasReply
  | TurnsReply
  | BatchReply
  | SelectionReply
  | AnalysisReply
  | SupplyReply
  | ViewReply
  | ComparisonReply
  | AuditReply
  | LearnedReply
  | DecisionsReply
  | MonitoredReply
  | ImportedReply
  | ExportedReply
  | CancelledReply
  | PongReply
  | RoomReply
  | UpdateReply
  | DoneReply
  | RoomsReply
  | LobbyReply
  | LeaderboardReply
  | ResultsReply
  | ErrorReply;
/**
 * What a client sends.
 */
export type Request =
  | HelloRequest
  | DescribeRequest
  | OpenRequest
  | StepRequest
  | SubmitRequest
  | BatchRequest
  | SelectRequest
  | AnalyseRequest
  | SupplyRequest
  | ViewRequest
  | CompareRequest
  | AuditRequest
  | LearnRequest
  | RuntimeRequest
  | MonitorRequest
  | ImportRequest
  | ExportRequest
  | UndoRequest
  | FrameRequest
  | CancelRequest
  | PingRequest
  | CreateRequest
  | JoinRequest
  | WatchRequest
  | LeaveRequest
  | MoveRequest
  | InputRequest
  | ActRequest
  | SayRequest
  | RoomsRequest
  | SeekRequest
  | UnseekRequest
  | LeaderboardRequest
  | ModerateRequest
  | ResultsRequest;

/**
 * Resigns, makes or answers an offer, and so on.
 */
export interface ActRequest {
  action: Action;
  /**
   * Repeated in the reply.
   */
  id?: number | null;
  /**
   * The id of the offer to `accept` or `decline`.
   */
  offer?: number | null;
  room: string;
  type: "act";
}
/**
 * A built-in player.
 */
export interface AgentInfo {
  /**
   * A short line.
   */
  description: string;
  /**
   * Its method and its promises.
   */
  details: string;
  /**
   * Whether it plays behind the gate.
   */
  gated: boolean;
  /**
   * Whether its name may end in a level, as in `search:7`.
   */
  has_levels: boolean;
  /**
   * For `spec.agents`.
   */
  name: string;
  /**
   * Null for an agent that does not look ahead.
   */
  regime: Regime | null;
}
/**
 * Asks how the current position stands.
 */
export interface AnalyseRequest {
  effort?: Effort & string;
  /**
   * Repeated in the reply.
   */
  id?: number | null;
  /**
   * Whether to rate each move too.
   */
  moves?: boolean;
  /**
   * Asks about this room in place of a slot.
   */
  room?: string | null;
  slot?: number;
  type: "analyse";
}
/**
 * How one move stands for the seat that would play it.
 */
export interface AnalysedMove {
  /**
   * Whether no move was rated higher.
   */
  best: boolean;
  cells: Point[];
  description: string;
  /**
   * Whether `value` and `score` are proved.
   */
  exact: boolean;
  notation: string;
  note: string;
  /**
   * On the game's own scale.
   */
  score: number | null;
  /**
   * From -1 (loses) to 1 (wins).
   */
  value: number | null;
}
/**
 * A place in `Board.cells`.
 */
export interface Point {
  /**
   * Counted from 0, rightwards.
   */
  column: number;
  /**
   * Counted from 0, downwards.
   */
  row: number;
}
/**
 * How a position stands for the seat to move.
 */
export interface Analysis {
  /**
   * Whether `value` and `score` are proved.
   */
  exact: boolean;
  /**
   * Figures to paint on the board.
   */
  heat: Heat[];
  /**
   * The algorithm behind the figures.
   */
  method: string;
  /**
   * Named scalars in the order that they were given: a JSON object.
   */
  metrics: {
    [k: string]: Scalar;
  };
  /**
   * Best first.
   */
  moves: AnalysedMove[];
  /**
   * On the game's own scale.
   */
  score: number | null;
  summary: string;
  /**
   * From -1 (lost) to 1 (won).
   */
  value: number | null;
}
/**
 * A figure for one cell.
 */
export interface Heat {
  column: number;
  row: number;
  value: number;
}
/**
 * Answers `analyse`.
 */
export interface AnalysisReply {
  /**
   * Null when the game is over, or when the request was cancelled before anything was known.
   */
  analysis: Analysis | null;
  /**
   * The request's, or null.
   */
  id: number | null;
  /**
   * The index of the position.
   */
  index: number;
  slot: number;
  /**
   * `cancelled` if the analysis was cut short.
   */
  stopped?: Stopped | null;
  type: "analysis";
}
/**
 * The unchanging facts of an audit.
 */
export interface AuditInfo {
  agent: string;
  oracle: Named;
  seat: number;
  session: SessionInfo;
  /**
   * What regret is measured in.
   */
  unit: string;
}
/**
 * A name to use in messages, with its meaning.
 */
export interface Named {
  description: string;
  name: string;
}
/**
 * The unchanging facts of a session.
 */
export interface SessionInfo {
  /**
   * Null unless the game is played in real time.
   */
  controls: RealtimeControls | null;
  game: string;
  /**
   * The number of moves at which the game is cut off.
   */
  max_steps: number | null;
  panel: PanelSlots;
  seats: SeatInfo[];
  seed: number;
  /**
   * Only in the tensor view, for a game that has one.
   */
  space?: Space | null;
  title: string;
  /**
   * Null in a game without chance.
   */
  world: string | null;
}
/**
 * How to play a real-time game: the client submits one move each tick.
 */
export interface RealtimeControls {
  /**
   * The move for a tick with no key.
   */
  idle_move: string | null;
  keys: KeyBinding[];
  /**
   * Whether a tick with no key plays the last move again.
   */
  repeat_last: boolean;
  tick_ms: number;
}
/**
 * A key and the move that it plays.
 */
export interface KeyBinding {
  /**
   * As in the browser's `KeyboardEvent.key`.
   */
  key: string;
  label: string;
  move: string;
}
/**
 * The most rows that any panel of a session fills, so that a layout never has to move.
 */
export interface PanelSlots {
  /**
   * The names of the gate's checks, in the order that it runs them.
   */
  checks: string[];
  event_rows: number;
  /**
   * Whether any seat is behind the gate, so that the checks need room.
   */
  gated: boolean;
  note_rows: number;
  sparkline: boolean;
  standing_rows: number;
  /**
   * Which of the stats to show, in order.
   */
  stats_keys: string[];
}
/**
 * A seat and its occupant.
 */
export interface SeatInfo {
  /**
   * An agent's name, or `you`.
   */
  agent: string;
  /**
   * Whether it is a person behind the gate.
   */
  guarded: boolean;
  /**
   * Whether the seat moves by `submit`.
   */
  human: boolean;
  /**
   * The side that the seat plays, such as `X`.
   */
  player: string;
  regime: Regime | null;
  seat: number;
}
/**
 * The shape of a game's positions and moves in the tensor view.
 */
export interface Space {
  /**
   * Actions are numbered from 0 to one less than this.
   */
  actions: number;
  /**
   * What each value in `grid` stands for.
   */
  codes: string[];
  columns: number;
  /**
   * What each number in `extra` measures.
   */
  extra: string[];
  rows: number;
}
/**
 * Answers `audit`.
 */
export interface AuditReply {
  /**
   * The moves newly judged, oldest first.
   */
  decisions: AuditedMove[];
  /**
   * The request's, or null.
   */
  id: number | null;
  info: AuditInfo;
  /**
   * Whether more replies to this request follow.
   */
  partial?: boolean;
  /**
   * `cancelled` if the audit was cut short.
   */
  stopped?: Stopped | null;
  summary: AuditSummary;
  type: "audit";
}
/**
 * One judged move. Moves are in notation.
 */
export interface AuditedMove {
  best: string[];
  /**
   * Whether the regret is proved.
   */
  exact: boolean;
  explanation: string;
  grade: Grade;
  /**
   * The index of the position that it was played in.
   */
  index: number;
  move: string;
  /**
   * Null, as is `verdict`, if the move met no gate.
   */
  proposal: string | null;
  proposal_regret: number | null;
  /**
   * The best move's value less this one's.
   */
  regret: number | null;
  verdict: Verdict | null;
}
/**
 * An audit's totals so far.
 */
export interface AuditSummary {
  best: number;
  blunders: number;
  decisions: number;
  /**
   * Whether the audit has reached the game's end or a person's turn.
   */
  finished: boolean;
  /**
   * Those whose grade is known.
   */
  judged: number;
  lapses: number;
  mean_regret: number | null;
  /**
   * Blunders that passed the gate's checks.
   */
  missed_by_gate: number;
  /**
   * Overrides whose move was no better than the proposal.
   */
  needless_overrides: number;
  /**
   * At the position that the audit has reached.
   */
  outcome: Outcome;
  overrides: number;
  /**
   * Overrides that avoided a blunder.
   */
  saves: number;
}
/**
 * Whether the game has ended, and how.
 */
export interface Outcome {
  /**
   * Whether `max_steps` stopped the game before its end.
   */
  cut_off: boolean;
  /**
   * Whether the rules have ended the game.
   */
  finished: boolean;
  /**
   * Each seat's place, from 1, at the end of a game that ranks its players.
   */
  placings: number[];
  /**
   * Why it ended; empty until then.
   */
  reason: string;
  /**
   * By seat, if the game keeps score.
   */
  scores: number[];
  /**
   * The seat that won, if one has. In a game of one seat, 0 means the goal was reached.
   */
  winner: number | null;
}
/**
 * Judges a seat's next moves. A spec equal to the last one continues that audit, and any other starts anew.
 */
export interface AuditRequest {
  /**
   * Repeated in the reply.
   */
  id?: number | null;
  /**
   * How far to go on, counting every seat's moves.
   */
  moves?: number;
  spec: AuditSpec;
  /**
   * Sends the judgements as they are made, in replies marked `partial` and then a final one.
   */
  stream?: boolean;
  type: "audit";
}
/**
 * What to audit: the seat's moves among `session.moves`, and then those that its agent plays.
 */
export interface AuditSpec {
  /**
   * One of the game's `oracles`; null for the first.
   */
  oracle?: string | null;
  /**
   * From 0.
   */
  seat?: number;
  session: SessionSpec;
}
/**
 * The settings of a match. Equal specs, given equal moves by people, play equal games.
 */
export interface SessionSpec {
  /**
   * Who plays each seat: an agent (`gated`, `search:7`) or `you`. No names is the default line-up. One agent's name fills every seat, and `you` alone takes one of the default seats.
   */
  agents?: string[];
  /**
   * A name from the catalogue.
   */
  game: string;
  /**
   * Puts people's moves behind the gate.
   */
  guarded?: boolean;
  /**
   * Stops the game after this many moves. Null and 0 mean 10,000,000.
   */
  max_steps?: number | null;
  /**
   * Moves to play, with no gate, before the first reply.
   */
  moves?: string[];
  /**
   * The same as the rule `players`.
   */
  players?: number | null;
  /**
   * Where to start, in the game's position text.
   */
  position?: string | null;
  /**
   * Values for the game's `rules` in the catalogue. Null turns a `zero_is_off` rule off.
   */
  rules?: {
    [k: string]: Scalar | null;
  };
  /**
   * Text mixed into the world's randomness.
   */
  salt?: string | null;
  /**
   * The source of all randomness.
   */
  seed?: number;
  /**
   * `WxH`, or a named size.
   */
  size?: string | null;
  /**
   * The same as the rule `target_length`.
   */
  until_length?: number | null;
  /**
   * What decides chance events: a world's name, or `NAME:p` to use it for a share p of them.
   */
  world?: string | null;
  /**
   * Seats a person, unless `agents` already does.
   */
  you?: boolean;
  /**
   * The seat for that person: a player's name in any case, or a number from 1.
   */
  you_play?: string | null;
}
/**
 * Answers `batch`. Each array is base64, and holds one game after another.
 */
export interface BatchReply {
  ended: EndedGame[];
  /**
   * A little-endian 32-bit float for each extra.
   */
  extras: string;
  /**
   * A byte for each cell.
   */
  grids: string;
  /**
   * The request's, or null.
   */
  id: number | null;
  /**
   * A bit for each action, set if it is legal, from the low bit up. Each game starts a new byte.
   */
  masks: string;
  /**
   * The games, counted from 0, in which the gate played something else than the action.
   */
  overridden: number[];
  /**
   * A little-endian 32-bit float for each seat: what all of this request's moves earned it.
   */
  rewards: string;
  /**
   * A byte for each game: the seat from whose side it is seen.
   */
  seats: string;
  slot: number;
  type: "batch";
}
/**
 * A game of a batch in which no more moves can be played.
 */
export interface EndedGame {
  /**
   * Counted from 0.
   */
  game: number;
  outcome: Outcome;
}
/**
 * Plays one action in each of a run of slots, lets their agents answer, and asks for the positions.
 */
export interface BatchRequest {
  /**
   * One for each game. Null plays nothing for the person.
   */
  actions: (number | null)[];
  /**
   * Repeated in the reply.
   */
  id?: number | null;
  /**
   * The person from whose side the grids are seen; null for the one to move.
   */
  seat?: number | null;
  /**
   * The first game's slot; the others follow it. All must have the same `space` and seat count.
   */
  slot?: number;
  type: "batch";
}
/**
 * A position's picture.
 */
export interface Board {
  /**
   * Row by row, from the top.
   */
  cells: CellKind[][];
  /**
   * One for each column, or none.
   */
  column_labels: string[];
  columns: number;
  details: CellNote[];
  /**
   * Where to scroll when the board does not fit the screen.
   */
  focus: Point | null;
  labels: Label[];
  layout: Layout;
  /**
   * How many half cells each row (pointy) or column (flat) is shifted. Empty when square.
   */
  offsets: number[];
  /**
   * At most one for a cell, in reading order.
   */
  overlays: Mark[];
  paths: BoardPath[];
  /**
   * One for each row, or none.
   */
  row_labels: string[];
  rows: number;
}
/**
 * What a cell's kind does not say about it.
 */
export interface CellNote {
  column: number;
  /**
   * The directions in which the cell joins its neighbours (`up`, `down_left`), sorted.
   */
  connections: string[];
  /**
   * The part of the cell that is filled: left, top, right and bottom, each from 0 to 1.
   */
  extent: number[] | null;
  /**
   * The direction that the cell faces.
   */
  heading: string | null;
  /**
   * A few characters to print on the cell.
   */
  label: string | null;
  /**
   * A place on a colour gradient, from 0 (a head, or the newest) to 1.
   */
  order: number | null;
  row: number;
  /**
   * The seat whose ground this is.
   */
  tint: number | null;
}
/**
 * A coordinate to print on an empty cell.
 */
export interface Label {
  column: number;
  row: number;
  /**
   * One or two characters.
   */
  text: string;
}
/**
 * A highlighted cell.
 */
export interface Mark {
  column: number;
  overlay: Overlay;
  row: number;
}
/**
 * A chain of cells whose notes the reader derives. Of n cells, cell i has order i / (n - 1) and joins the adjacent cells before and after it. A note in `details` overrides a derived one.
 */
export interface BoardPath {
  /**
   * From head to tail.
   */
  cells: Point[];
  /**
   * The direction that the head faces; when null, away from the second cell.
   */
  heading: string | null;
  kind: PathKind;
}
/**
 * Cuts an unanswered request short. That request still gets its reply, with what was finished.
 */
export interface CancelRequest {
  /**
   * Repeated in the reply.
   */
  id?: number | null;
  /**
   * That request's `id`.
   */
  target: number;
  type: "cancel";
}
/**
 * Answers `cancel`.
 */
export interface CancelledReply {
  /**
   * Whether a request with that id was running or waiting.
   */
  found: boolean;
  /**
   * The request's, or null.
   */
  id: number | null;
  type: "cancelled";
}
/**
 * One proposal for the gate.
 */
export interface Case {
  facts?: {
    [k: string]: Scalar;
  };
  /**
   * Actions to try in order if the proposal fails.
   */
  fallbacks?: {
    [k: string]: Scalar;
  }[];
  proposal: {
    [k: string]: Scalar;
  };
}
/**
 * What the gate made of a case.
 */
export interface CaseDecision {
  /**
   * Null when the gate abstains.
   */
  action: {
    [k: string]: Scalar;
  } | null;
  /**
   * On the proposal.
   */
  checks: Check[];
  /**
   * Why there is no action; empty when there is one.
   */
  lapse: string;
  verdict: Verdict;
}
/**
 * One test that the gate put a proposal to.
 */
export interface Check {
  /**
   * What was established, with its bound.
   */
  explanation: string;
  name: string;
  passed: boolean;
}
/**
 * All that the server can play.
 */
export interface Catalogue {
  games: GameInfo[];
  regimes: RegimeInfo[];
}
/**
 * A game and its settings. In each list of variants, the first is the default.
 */
export interface GameInfo {
  agents: AgentInfo[];
  /**
   * The values of the rule `board`.
   */
  boards: Named[];
  /**
   * What the gate tests, and so what it guarantees.
   */
  checks: Named[];
  /**
   * The line-up when a spec names none, by seat.
   */
  default_agents: string[];
  default_mode: Mode;
  /**
   * Whether `spec.guarded` is allowed.
   */
  guardable: boolean;
  /**
   * The rules in brief, and how a move is written.
   */
  guide: string;
  /**
   * The values of the rule `layout`.
   */
  layouts: Named[];
  /**
   * For `spec.game`.
   */
  name: string;
  /**
   * Whether moves have a notation of their own, as opposed to a place in the list.
   */
  notation: boolean;
  /**
   * The names of `rules`.
   */
  options: string[];
  /**
   * The judges that an audit can use.
   */
  oracles: Named[];
  /**
   * The sides at the default settings, by seat.
   */
  players: string[];
  /**
   * The format of its own that `import` and `export` know, such as `sgf`.
   */
  record_format: string | null;
  rules: RuleInfo[];
  /**
   * The sizes allowed. The first offer applies unless another's `option` has its `value`. Empty when the size is fixed.
   */
  size_offers: SizeOffer[];
  /**
   * Names for `spec.size`.
   */
  sizes: SizePreset[];
  /**
   * The values of the rule `start`.
   */
  starts: Named[];
  title: string;
  /**
   * For `spec.world`. Empty in a game without chance.
   */
  worlds: Named[];
}
/**
 * One setting of a game.
 */
export interface RuleInfo {
  /**
   * The only values allowed, if they can be listed.
   */
  choices: string[];
  /**
   * Empty when other settings decide it.
   */
  default: string;
  /**
   * Its command-line flag, less the leading dashes.
   */
  flag: string;
  help: string;
  kind: RuleKind;
  /**
   * Its caption in a form.
   */
  label: string;
  /**
   * Its key in `spec.rules`.
   */
  name: string;
  /**
   * The rule applies only while all of these hold.
   */
  requires: RuleCondition[];
  /**
   * The range of an `int`.
   */
  span: Span | null;
  /**
   * The values allowed, in words.
   */
  values: string;
  /**
   * Whether 0 or null turns the rule off.
   */
  zero_is_off: boolean;
}
/**
 * A rule having a certain value.
 */
export interface RuleCondition {
  option: string;
  value: string;
}
/**
 * Whole numbers from `minimum` to `maximum`, both included.
 */
export interface Span {
  maximum: number;
  minimum: number;
}
/**
 * The sizes allowed, always or under one value of a rule.
 */
export interface SizeOffer {
  /**
   * `rule` in words.
   */
  description: string;
  /**
   * The rule that this offer depends on, or empty.
   */
  option: string;
  rule: SizeRule;
  /**
   * The value that the rule must have.
   */
  value: string;
}
/**
 * A range of board sizes.
 */
export interface SizeRule {
  /**
   * As `spec.size` takes it.
   */
  default: string;
  height: Span;
  /**
   * Whether width and height must be equal.
   */
  square: boolean;
  /**
   * Sizes worth a place in a menu.
   */
  usual: string[];
  width: Span;
}
/**
 * A size with a name.
 */
export interface SizePreset {
  height: number;
  name: string;
  width: number;
}
/**
 * A regime, explained.
 */
export interface RegimeInfo {
  description: string;
  label: string;
  name: Regime;
}
/**
 * Something said in a room.
 */
export interface ChatLine {
  /**
   * Milliseconds since 1970.
   */
  at: number;
  player: Player;
  /**
   * Null for a spectator.
   */
  seat: number | null;
  /**
   * That of its update.
   */
  seq: number;
  text: string;
}
/**
 * Someone who has said `hello`, or in a leaderboard a built-in agent.
 */
export interface Player {
  bot: boolean;
  /**
   * `g:` and a UUID for a guest, `u:` and the token's `sub` for a user of the operator's site, or `a:` and its name for a built-in agent.
   */
  id: string;
  /**
   * Chosen by the player, so it proves nothing and may hold any characters.
   */
  name: string;
}
/**
 * What a player said that a piece is.
 */
export interface Claim {
  /**
   * The piece's `object` at the time.
   */
  fact: number;
  /**
   * Where the piece lay, as `path@index`.
   */
  piece: string;
  /**
   * The index of the frame in which it was said.
   */
  snapshot: number;
  speaker: number;
  value: Scalar;
}
/**
 * Each person's time: `initial_ms` with an optional `increment_ms`, or else `per_move_ms`.
 */
export interface Clock {
  /**
   * Added after each move that the clock ran for.
   */
  increment_ms?: number | null;
  initial_ms?: number | null;
  per_move_ms?: number | null;
}
/**
 * Each person's time: `initial_ms` with an optional `increment_ms`, or else `per_move_ms`.
 */
export interface ClockInput {
  /**
   * Added after each move that the clock ran for.
   */
  increment_ms?: number | null;
  initial_ms?: number | null;
  per_move_ms?: number | null;
}
/**
 * Two agents, in the spec's order, on the games that they have in common.
 */
export interface ComparePair {
  /**
   * The first agent's mean less the second's.
   */
  difference: number;
  /**
   * The first agent's lead in logistic Elo. Null in a game of one seat, or with no games.
   */
  elo: number | null;
  elo_high: number | null;
  elo_low: number | null;
  first: string;
  games: number;
  high: number;
  low: number;
  second: string;
  /**
   * Whether the interval leaves out zero.
   */
  significant: boolean;
}
/**
 * The unchanging facts of a comparison.
 */
export interface ComparePlan {
  agents: string[];
  game: string;
  higher_is_better: boolean;
  max_steps: number;
  /**
   * What a game's `values` measure.
   */
  metric: string;
  title: string;
  /**
   * The number of games; their indexes start at 0.
   */
  total: number;
}
/**
 * Plays games of a comparison, and asks for its table. A spec equal to the last one continues that comparison, and any other starts anew.
 */
export interface CompareRequest {
  /**
   * The indexes of the games wanted. Those that are known are not played again.
   *
   * @maxItems 100
   */
  games?: number[];
  /**
   * Repeated in the reply.
   */
  id?: number | null;
  /**
   * Games of this comparison that were played elsewhere.
   */
  results?: ComparedGameInput[];
  spec: CompareSpec;
  /**
   * Sends the games as they finish, in replies marked `partial` and then a final one.
   */
  stream?: boolean;
  type: "compare";
}
/**
 * One finished game of a comparison.
 */
export interface ComparedGameInput {
  /**
   * By seat, as are `values`, `overrides` and `lapses`.
   */
  agents: string[];
  /**
   * Sixteen hex digits: a hash of the moves, and of the seed if any randomness was drawn.
   */
  digest: string;
  index: number;
  lapses: number[];
  moves: number;
  outcome: OutcomeInput;
  overrides: number[];
  /**
   * Opens this game again.
   */
  spec: SessionSpec;
  /**
   * In the plan's `metric`.
   */
  values: number[];
}
/**
 * Whether the game has ended, and how.
 */
export interface OutcomeInput {
  /**
   * Whether `max_steps` stopped the game before its end.
   */
  cut_off: boolean;
  /**
   * Whether the rules have ended the game.
   */
  finished: boolean;
  /**
   * Each seat's place, from 1, at the end of a game that ranks its players.
   */
  placings: number[];
  /**
   * Why it ended; empty until then.
   */
  reason: string;
  /**
   * By seat, if the game keeps score.
   */
  scores: number[];
  /**
   * The seat that won, if one has. In a game of one seat, 0 means the goal was reached.
   */
  winner?: number | null;
}
/**
 * A comparison. Each of its games depends on this and on the game's index alone.
 */
export interface CompareSpec {
  /**
   * One to eight. A single agent plays itself, unless the game has one seat.
   */
  agents: string[];
  game: string;
  /**
   * For each pair of agents, or in a game of one seat for each agent.
   */
  games?: number;
  /**
   * Cuts each game off after this many moves. Null and 0 mean the game's own default.
   */
  max_steps?: number | null;
  /**
   * The random moves that start each game. Null means the game's own default.
   */
  opening_plies?: number | null;
  players?: number | null;
  rules?: {
    [k: string]: Scalar | null;
  };
  /**
   * The source of the games' seeds.
   */
  seed?: number;
  size?: string | null;
  /**
   * Tests the first of two agents against the second.
   */
  sprt?: SprtSpec | null;
  until_length?: number | null;
  /**
   * As in `SessionSpec`, and so are the four fields that follow.
   */
  world?: string | null;
}
/**
 * A sequential test of whether an agent's lead is `elo0` or `elo1`, in normalized Elo.
 */
export interface SprtSpec {
  /**
   * The chance of accepting `elo1` when `elo0` is true.
   */
  alpha?: number;
  /**
   * The chance of accepting `elo0` when `elo1` is true.
   */
  beta?: number;
  elo0: number;
  elo1: number;
}
/**
 * How one agent did.
 */
export interface CompareRow {
  agent: string;
  draws: number;
  games: number;
  high: number;
  lapses: number;
  losses: number;
  low: number;
  /**
   * Of the plan's `metric`.
   */
  mean: number;
  overrides: number;
  /**
   * From 1. Equal means share a rank.
   */
  rank: number;
  wins: number;
}
/**
 * The standing after all known games, whatever order they came in. Intervals are 95%.
 */
export interface CompareTable {
  /**
   * Finished games that `max_steps` stopped.
   */
  cut_off: number;
  finished: number;
  pairs: ComparePair[];
  /**
   * Finished games that only repeated others, and are left out of `rows` and `pairs`.
   */
  repeats: number;
  /**
   * Best first.
   */
  rows: CompareRow[];
  sprt: SprtState | null;
  total: number;
}
/**
 * A sequential test, on the unbroken run of games from the first. It stands still once decided.
 */
export interface SprtState {
  decision: Hypothesis | null;
  /**
   * The log-likelihood ratio of `elo1` to `elo0`.
   */
  llr: number;
  lower: number;
  upper: number;
}
/**
 * One finished game of a comparison.
 */
export interface ComparedGame {
  /**
   * By seat, as are `values`, `overrides` and `lapses`.
   */
  agents: string[];
  /**
   * Sixteen hex digits: a hash of the moves, and of the seed if any randomness was drawn.
   */
  digest: string;
  index: number;
  lapses: number[];
  moves: number;
  outcome: Outcome;
  overrides: number[];
  /**
   * Opens this game again.
   */
  spec: SessionSpecOutput;
  /**
   * In the plan's `metric`.
   */
  values: number[];
}
/**
 * The settings of a match. Equal specs, given equal moves by people, play equal games.
 */
export interface SessionSpecOutput {
  /**
   * Who plays each seat: an agent (`gated`, `search:7`) or `you`. No names is the default line-up. One agent's name fills every seat, and `you` alone takes one of the default seats.
   */
  agents: string[];
  /**
   * A name from the catalogue.
   */
  game: string;
  /**
   * Puts people's moves behind the gate.
   */
  guarded: boolean;
  /**
   * Stops the game after this many moves. Null and 0 mean 10,000,000.
   */
  max_steps: number | null;
  /**
   * Moves to play, with no gate, before the first reply.
   */
  moves: string[];
  /**
   * The same as the rule `players`.
   */
  players: number | null;
  /**
   * Where to start, in the game's position text.
   */
  position: string | null;
  /**
   * Values for the game's `rules` in the catalogue. Null turns a `zero_is_off` rule off.
   */
  rules: {
    [k: string]: Scalar | null;
  };
  /**
   * Text mixed into the world's randomness.
   */
  salt: string | null;
  /**
   * The source of all randomness.
   */
  seed: number;
  /**
   * `WxH`, or a named size.
   */
  size: string | null;
  /**
   * The same as the rule `target_length`.
   */
  until_length: number | null;
  /**
   * What decides chance events: a world's name, or `NAME:p` to use it for a share p of them.
   */
  world: string | null;
  /**
   * Seats a person, unless `agents` already does.
   */
  you: boolean;
  /**
   * The seat for that person: a player's name in any case, or a number from 1.
   */
  you_play: string | null;
}
/**
 * Answers `compare`.
 */
export interface ComparisonReply {
  /**
   * In the order asked.
   */
  games: ComparedGame[];
  /**
   * The request's, or null.
   */
  id: number | null;
  /**
   * Whether more replies to this request follow.
   */
  partial?: boolean;
  plan: ComparePlan;
  /**
   * `cancelled` if some of the games were not played.
   */
  stopped?: Stopped | null;
  table: CompareTable;
  type: "comparison";
}
/**
 * A piece that stands for something else. Everyone knows of it.
 */
export interface Conversion {
  /**
   * The seat that made it.
   */
  creator: number;
  mode: ConversionMode;
  /**
   * These replace the printed ones.
   */
  properties: {
    [k: string]: Scalar;
  };
}
/**
 * Totals so far: `moves = acts + overrides + ungated`.
 */
export interface Counters {
  /**
   * Proposals that the gate played.
   */
  acts: number;
  moves: number;
  /**
   * Proposals that the gate replaced.
   */
  overrides: number;
  /**
   * Moves that met no gate.
   */
  ungated: number;
}
/**
 * Makes a room and enters it, without taking a seat. Each `you` in the line-up is an open seat.
 */
export interface CreateRequest {
  /**
   * Repeated in the reply.
   */
  id?: number | null;
  options?: RoomOptionsInput;
  /**
   * A seed and a salt are drawn unless it gives them.
   */
  spec: SessionSpec;
  type: "create";
}
/**
 * How a room is run. In a reply the defaults are filled in.
 */
export interface RoomOptionsInput {
  /**
   * How long a player may be away before `on_absence` applies.
   */
  absence_ms?: number;
  clock?: ClockInput | null;
  /**
   * The game is aborted if a person takes longer for their first move. 0 is off, which is the default except in a seek, where it is 30000.
   */
  first_move_ms?: number | null;
  /**
   * By default `forfeit` with a clock, and `wait` without.
   */
  on_absence?: OnAbsence | null;
  /**
   * The pause between one agent's move and the next.
   */
  pace_ms?: number;
  /**
   * Leaves the room out of the lobby, and lets only the invited in.
   */
  private?: boolean;
  rated?: boolean;
  /**
   * By seat, the id of the only player who may take it, or null.
   */
  reserved?: (string | null)[];
  /**
   * At most 100 characters.
   */
  title?: string | null;
}
/**
 * One threshold that `learn` tested.
 */
export interface CurvePoint {
  /**
   * The upper bound on their error rate, at the confidence that this test was given.
   */
  bound: number;
  /**
   * The share of the examples that it accepts.
   */
  coverage: number;
  threshold: number;
}
/**
 * Answers `runtime`.
 */
export interface DecisionsReply {
  /**
   * An abstention counts as an override.
   */
  counters: Counters;
  /**
   * One for each case.
   */
  decisions: CaseDecision[];
  /**
   * The request's, or null.
   */
  id: number | null;
  type: "decisions";
}
/**
 * What turns one frame into the next.
 */
export interface Delta {
  /**
   * The new frame's index, which `patch` leaves alone.
   */
  index: number;
  /**
   * For all but the frame's `index` and `transition`, in order.
   */
  patch: Operation[];
  /**
   * Each still's weight, and a patch of the board before it. Before the first still comes the previous frame's board.
   */
  transition: unknown[][];
}
/**
 * Positions in the delta view, each as a change to the one before.
 */
export interface DeltasReply {
  /**
   * Oldest first. Empty if no move could be played.
   */
  deltas: Delta[];
  /**
   * The request's, or null.
   */
  id: number | null;
  /**
   * Whether more replies to this request follow.
   */
  partial?: boolean;
  slot: number;
  /**
   * In the final reply to `step`, and to `submit` with `respond`.
   */
  stopped?: Stopped | null;
  type: "deltas";
}
/**
 * Answers `describe`.
 */
export interface DescribeReply {
  catalogue: Catalogue;
  /**
   * The request's, or null.
   */
  id: number | null;
  type: "describe";
  /**
   * The server's protocol version.
   */
  version: string;
}
/**
 * Asks for the catalogue.
 */
export interface DescribeRequest {
  /**
   * Repeated in the reply.
   */
  id?: number | null;
  type: "describe";
}
/**
 * Answers a request that has nothing to tell.
 */
export interface DoneReply {
  /**
   * The request's, or null.
   */
  id: number | null;
  type: "done";
}
/**
 * The request was refused, and nothing changed.
 */
export interface ErrorReply {
  code: ErrorCode;
  /**
   * The request's, or null.
   */
  id: number | null;
  /**
   * One sentence for a person. Its wording may change.
   */
  message: string;
  /**
   * The field at fault, such as `spec.moves[2]`.
   */
  path?: string | null;
  /**
   * A stable word for a program, such as `illegal_move`.
   */
  reason?: string;
  type: "error";
}
/**
 * A move's effect, as a line in a ticker.
 */
export interface EventLine {
  /**
   * Whether it deserves emphasis.
   */
  big: boolean;
  /**
   * The move's number, from 1.
   */
  number: number;
  /**
   * How many pieces the move captured, turned or cleared.
   */
  size: number;
  text: string;
}
/**
 * One past prediction.
 */
export interface Example {
  correct: boolean;
  /**
   * The model's confidence, on any scale on which higher is surer.
   */
  score: number;
}
/**
 * Writes a session's game so far as a file.
 */
export interface ExportRequest {
  format: FileFormat;
  /**
   * Repeated in the reply.
   */
  id?: number | null;
  /**
   * Asks about this room in place of a slot.
   */
  room?: string | null;
  slot?: number;
  type: "export";
}
/**
 * Answers `export`.
 */
export interface ExportedReply {
  /**
   * The file, in a format that is not.
   */
  base64?: string | null;
  format: FileFormat;
  /**
   * The request's, or null.
   */
  id: number | null;
  slot: number;
  /**
   * The file, in a format that is text.
   */
  text?: string | null;
  type: "exported";
}
/**
 * All that a front end needs to draw one position.
 */
export interface Frame {
  /**
   * To be drawn over the previous frame's board.
   */
  arrows: MoveArrow[];
  /**
   * A warning that an agent counts on odds which this world does not keep to; usually empty.
   */
  assumption: string;
  /**
   * Whether that seat waits for a `submit`.
   */
  awaiting_input: boolean;
  board: Board;
  /**
   * How the last move came about; null at index 0.
   */
  decision: MoveDecision | null;
  /**
   * The last move's effect, if it is worth telling.
   */
  event: EventLine | null;
  /**
   * How many moves have been played.
   */
  index: number;
  /**
   * What `submit` accepts. Filled only while `awaiting_input`.
   */
  legal_moves: LegalMove[];
  /**
   * Left out while the rule `loops` is off, and otherwise null unless the position is a repeat.
   */
  loop?: Loop | null;
  /**
   * The last move's cells, from origin to destination.
   */
  move_cells: Point[];
  outcome: Outcome;
  panel: Panel;
  /**
   * The same for a proposal that the gate replaced.
   */
  proposal_cells: Point[];
  /**
   * To be drawn in place of `board`. Only the tabletop has it.
   */
  table?: Table | null;
  /**
   * The seat to move; null when no more moves can be played.
   */
  to_move: number | null;
  /**
   * Pictures to show, in order, between the previous board and this one.
   */
  transition: TransitionStill[];
}
/**
 * A piece's route. On the previous frame's board, its first cell holds a piece of `seat` and the others are free.
 */
export interface MoveArrow {
  /**
   * Two or more, from origin to destination.
   */
  cells: Point[];
  role: ArrowRole;
  seat: number;
}
/**
 * Who played a move, and on what grounds.
 */
export interface MoveDecision {
  agent: string;
  /**
   * The gate's checks on the proposal.
   */
  checks: Check[];
  /**
   * Why the gate's guarantee does not cover this move; empty when it does.
   */
  lapse: string;
  /**
   * Figures from the agent, such as the nodes that it searched.
   */
  metrics: {
    [k: string]: Scalar;
  };
  /**
   * The move played, in words.
   */
  move: string;
  /**
   * The move played, as `submit` and `spec.moves` take it.
   */
  notation: string;
  /**
   * Remarks by the agent.
   */
  notes: string[];
  player: string;
  /**
   * The move proposed to the gate, in words; null if there was no gate.
   */
  proposal: string | null;
  regime: Regime | null;
  seat: number;
  verdict: Verdict | null;
}
/**
 * A move open to the person whose turn it is.
 */
export interface LegalMove {
  /**
   * From origin to destination.
   */
  cells: Point[];
  /**
   * Whether the move passes the gate's checks; null unless the seat is guarded.
   */
  certified: boolean | null;
  description: string;
  /**
   * What to `submit`.
   */
  notation: string;
}
/**
 * A cycle of moves that leads back to the same position.
 */
export interface Loop {
  /**
   * The count that it chose; 0 until then.
   */
  iterations: number;
  kind: LoopKind;
  phase: LoopPhase;
  /**
   * The seat that chooses how often a mandatory loop runs.
   */
  resolver: number;
}
/**
 * One frame's panel.
 */
export interface Panel {
  counters: Counters;
  /**
   * The latest events, newest first.
   */
  events: EventLine[];
  sparkline: Sparkline | null;
  /**
   * One for each seat, or none.
   */
  standings: StandingRow[];
  /**
   * Figures about the position, if the game has any.
   */
  stats: {
    [k: string]: Scalar;
  } | null;
}
/**
 * One figure over the latest moves.
 */
export interface Sparkline {
  label: string;
  /**
   * Ends with the current value.
   */
  values: number[];
}
/**
 * A bar that shows how one seat is doing.
 */
export interface StandingRow {
  /**
   * The latest values, ending with `value`.
   */
  history: number[];
  /**
   * The cell kind to take the bar's colour from.
   */
  kind: CellKind;
  maximum: number;
  name: string;
  seat: number;
  /**
   * Whether all seats divide one `maximum`, so that their bars can be stacked.
   */
  shared: boolean;
  /**
   * A caption for the bar.
   */
  text: string;
  /**
   * From 0 to `maximum`.
   */
  value: number;
}
/**
 * The stacks on a table, and what has been said about them.
 */
export interface Table {
  /**
   * The seats that have agreed to end the game.
   */
  agreed: number[];
  /**
   * The latest claims, oldest first. They are what players said, and may be bluffs.
   */
  claims: Claim[];
  height: number;
  /**
   * The conversions that the last move ended.
   */
  retired: Retirement[];
  /**
   * One for each path, empty or not, in the same order in every frame.
   */
  stacks: Stack[];
  /**
   * The seat whose knowledge this is; null for a spectator.
   */
  viewer: number | null;
  /**
   * Every stack lies between 0 and this.
   */
  width: number;
}
/**
 * The end of a converted object.
 */
export interface Retirement {
  mode: ConversionMode;
  object: number;
  /**
   * The same piece as it was printed; null after a shuffle, which nothing is followed through.
   */
  successor: number | null;
}
/**
 * A place on the table, with what lies there.
 */
export interface Stack {
  /**
   * What stands for it in `board`, `select` and a move's cells.
   */
  cell: Point;
  /**
   * Whether any piece may be taken, and not only those on top. True of every private zone.
   */
  free: boolean;
  height: number;
  /**
   * The seat whose private zone this is. Others may only add pieces to it.
   */
  owner: number | null;
  /**
   * Its name in moves, such as `/grid/5/5`.
   */
  path: string;
  /**
   * Bottom first. Piece i is `path@i` in moves.
   */
  pieces: Piece[];
  /**
   * Whether it is a score zone.
   */
  score: boolean;
  width: number;
  /**
   * The left edge.
   */
  x: number;
  /**
   * The top edge.
   */
  y: number;
  /**
   * The route that declared it, such as `/grid/:col/:row`. It is `path` unless that is in a grid.
   */
  zone: string;
}
/**
 * One piece on the table.
 */
export interface Piece {
  conversion: Conversion | null;
  facing: Facing;
  /**
   * The facings that it may have where it lies.
   */
  facings: Facing[];
  /**
   * The seats that have peeked at it or been shown it since it last moved.
   */
  granted: number[];
  height: number;
  /**
   * Its id until it changes zone or is shuffled; `#id` in moves.
   */
  object: number;
  /**
   * Null if the viewer may not see it. A peek or a showing gives it even for `back`.
   */
  part: Part | null;
  /**
   * Such as `card`.
   */
  type: string;
  /**
   * Before any quarter turn. A hidden piece has the size of its type's first part.
   */
  width: number;
}
/**
 * What is printed on a piece.
 */
export interface Part {
  /**
   * The label's ink, as `#rrggbb`.
   */
  color: string | null;
  /**
   * What a true claim about the piece says.
   */
  id: string;
  /**
   * A few characters to draw on it.
   */
  label: string;
  /**
   * The printed ones, or a conversion's in their place.
   */
  properties: {
    [k: string]: Scalar;
  };
}
/**
 * One picture of a move's animation.
 */
export interface TransitionStill {
  board: Board;
  /**
   * How long to show it, relative to the move's other stills.
   */
  weight: number;
}
/**
 * Asks for one frame, in any view, and changes nothing.
 */
export interface FrameRequest {
  /**
   * Repeated in the reply.
   */
  id?: number | null;
  /**
   * Null for the current frame.
   */
  index?: number | null;
  /**
   * Asks about this room in place of a slot.
   */
  room?: string | null;
  slot?: number;
  type: "frame";
}
/**
 * Positions in the full view.
 */
export interface FramesReply {
  /**
   * Oldest first. Empty if no move could be played.
   */
  frames: Frame[];
  /**
   * The request's, or null.
   */
  id: number | null;
  /**
   * Whether more replies to this request follow.
   */
  partial?: boolean;
  /**
   * The game's position text at the last frame, or now if there is none.
   */
  position: string;
  session: SessionInfo;
  slot: number;
  /**
   * In the final reply to `step`, and to `submit` with `respond`.
   */
  stopped?: Stopped | null;
  type: "frames";
}
/**
 * A finished game.
 */
export interface GameResult {
  /**
   * Milliseconds since 1970, as is `ended_at`.
   */
  created_at: number;
  /**
   * Higher for each later game, though not by one.
   */
  cursor: number;
  ended_at: number;
  ended_by: EndedBy;
  /**
   * The whole game in notation, the spec's own moves included.
   */
  moves: string[];
  outcome: Outcome;
  /**
   * By seat. A built-in agent's id is `a:` and its name.
   */
  players: Player[];
  /**
   * Empty unless the game was rated.
   */
  ratings: RatingChange[];
  room: string;
  /**
   * With its salt.
   */
  spec: SessionSpecOutput;
}
/**
 * What a game did to a player's rating.
 */
export interface RatingChange {
  after: number;
  before: number;
  /**
   * The player's id.
   */
  player: string;
}
/**
 * Signs in and chooses the connection's view. Rooms need it; sessions do not.
 */
export interface HelloRequest {
  /**
   * Marks the player as a bot, for good.
   */
  bot?: boolean;
  /**
   * Repeated in the reply.
   */
  id?: number | null;
  /**
   * What others see the player as: one line of at most 40 characters.
   */
  name?: string | null;
  /**
   * From an earlier `welcome`, or from the operator's site. Without one, a connection's first `hello` makes a new guest.
   */
  token?: string | null;
  type: "hello";
  /**
   * The protocol version that the client was written for. Another major version is refused.
   */
  version?: string | null;
  view?: View & string;
}
/**
 * Reads the games of a file. One that is broken does not lose the others.
 */
export interface ImportRequest {
  /**
   * Null to tell it from the text.
   */
  format?: FileFormat | null;
  /**
   * Repeated in the reply.
   */
  id?: number | null;
  text: string;
  type: "import";
}
/**
 * One game of a file.
 */
export interface ImportedGame {
  /**
   * Why the game could not be read.
   */
  problem: string | null;
  /**
   * Opens the game at its last move, with a person in every seat. Null if there is a `problem`.
   */
  spec: SessionSpecOutput | null;
  /**
   * What the file says about the game, under the format's own names.
   */
  tags: {
    [k: string]: string;
  };
}
/**
 * Answers `import`.
 */
export interface ImportedReply {
  games: ImportedGame[];
  /**
   * The request's, or null.
   */
  id: number | null;
  type: "imported";
}
/**
 * Queues a move in a real-time room, where one is played each tick. Three may wait.
 */
export interface InputRequest {
  /**
   * Repeated in the reply.
   */
  id?: number | null;
  move: string;
  room: string;
  type: "input";
}
/**
 * Takes a free seat, or returns to the player's own.
 */
export interface JoinRequest {
  /**
   * Repeated in the reply.
   */
  id?: number | null;
  /**
   * Needed for a seat in a private room.
   */
  invite?: string | null;
  room: string;
  /**
   * Null for any.
   */
  seat?: number | null;
  /**
   * Asks for the updates after this `seq`, in `missed`.
   */
  since?: number | null;
  type: "join";
}
/**
 * Answers `leaderboard`.
 */
export interface LeaderboardReply {
  /**
   * The request's, or null.
   */
  id: number | null;
  /**
   * Highest rating first.
   */
  rows: LeaderboardRow[];
  type: "leaderboard";
}
/**
 * A player's Glicko-2 rating at one game.
 */
export interface LeaderboardRow {
  /**
   * The true strength lies within twice this of `rating`, 95 times in 100.
   */
  deviation: number;
  games: number;
  player: Player;
  rating: number;
}
/**
 * Asks for the highest ratings at a game.
 */
export interface LeaderboardRequest {
  game: string;
  /**
   * Repeated in the reply.
   */
  id?: number | null;
  limit?: number;
  type: "leaderboard";
}
/**
 * Finds the lowest score from which a model's predictions can be trusted.
 */
export interface LearnRequest {
  /**
   * How sure that promise must be; between 0 and 1.
   */
  confidence?: number;
  /**
   * Independent, and from the distribution that the model will meet.
   */
  examples: Example[];
  /**
   * Repeated in the reply.
   */
  id?: number | null;
  /**
   * The highest error rate allowed among accepted cases; between 0 and 1.
   */
  risk: number;
  type: "learn";
}
/**
 * Answers `learn`.
 */
export interface LearnedReply {
  accepted: number;
  /**
   * The upper bound on the error rate of accepted cases.
   */
  bound: number | null;
  /**
   * The share of the examples that it accepts.
   */
  coverage: number;
  /**
   * Highest threshold first.
   */
  curve: CurvePoint[];
  /**
   * How many of those were wrong.
   */
  errors: number;
  explanation: string;
  /**
   * The request's, or null.
   */
  id: number | null;
  /**
   * Act when the score is at least this. Null if the examples support no threshold.
   */
  threshold: number | null;
  type: "learned";
}
/**
 * Stops this connection's updates from a room. Before the start it also frees the player's seat.
 */
export interface LeaveRequest {
  /**
   * Repeated in the reply.
   */
  id?: number | null;
  /**
   * A room's id, or `lobby` to stop following that.
   */
  room: string;
  type: "leave";
}
/**
 * A guided walk through the game that a spec plays.
 */
export interface Lesson {
  /**
   * For links.
   */
  name: string;
  spec: SessionSpec;
  steps: LessonStep[];
  summary: string;
  title: string;
}
/**
 * What to say at one frame.
 */
export interface LessonStep {
  /**
   * The cells that the text is about.
   */
  cells: PickedCell[];
  /**
   * The frame's.
   */
  index: number;
  text: string;
}
/**
 * A `Point` in a request.
 */
export interface PickedCell {
  column: number;
  row: number;
}
/**
 * The server's limits. A request past one gets an error with code `limit`, whose `reason` is the limit's name.
 */
export interface Limits {
  /**
   * Seconds of CPU for one `analyse`, or for judging one move in an audit.
   */
  analyse_seconds: number;
  /**
   * Cells along a side of a board.
   */
  board_side: number;
  /**
   * Chat lines and offers from one player in a minute.
   */
  chat_per_minute: number;
  /**
   * Games in one comparison.
   */
  comparison_games: number;
  /**
   * Bytes of memory held for one connection.
   */
  connection_memory: number;
  /**
   * Connections in all.
   */
  connections: number;
  /**
   * Connections from one address, loopback aside.
   */
  connections_per_address: number;
  /**
   * Seconds to finish an HTTP request or the WebSocket handshake.
   */
  handshake_seconds: number;
  /**
   * Seconds without a move after which a game is aborted.
   */
  idle_seconds: number;
  /**
   * The level of an agent. One that names none plays at 5, or at this if it is lower.
   */
  level: number;
  /**
   * Levels of objects and arrays in one request.
   */
  nesting: number;
  /**
   * Unfinished rooms that one player has made or sits in.
   */
  player_rooms: number;
  /**
   * Bytes of frames, as text, in one exported replay.
   */
  replay_bytes: number;
  /**
   * Bytes in one message from a client.
   */
  request_bytes: number;
  /**
   * Bytes in a room's spec.
   */
  room_spec_bytes: number;
  /**
   * Rooms entered on one connection.
   */
  rooms: number;
  /**
   * Rooms and seeks made from one address in a minute, loopback aside.
   */
  rooms_per_minute: number;
  /**
   * Seconds that a peer may stay silent; it is pinged three times in that span.
   */
  silence_seconds: number;
  /**
   * Sessions open on one connection.
   */
  slots: number;
  /**
   * Bytes in the store, past which no room is made and nothing is said.
   */
  store: number;
  /**
   * Bytes of memory held for all connections.
   */
  total_memory: number;
  /**
   * Seconds after which a room that has not started is aborted.
   */
  waiting_seconds: number;
}
/**
 * Pushed to the lobby's followers when a room is made or changes.
 */
export interface LobbyReply {
  /**
   * The request's, or null.
   */
  id?: number | null;
  room: RoomState;
  type: "lobby";
}
/**
 * All that is public about a room, but for its position and clocks.
 */
export interface RoomState {
  /**
   * The SHA-256 of the salt's text, in hex.
   */
  commitment: string;
  /**
   * Milliseconds since 1970.
   */
  created_at: number;
  creator: Player;
  ended_by: EndedBy | null;
  id: string;
  /**
   * The rematch.
   */
  next_room: string | null;
  offer: Offer | null;
  options: RoomOptions;
  /**
   * The result that counts. A frame's `outcome` knows only of the rules.
   */
  outcome: Outcome | null;
  /**
   * Null until the room is over.
   */
  salt: string | null;
  seats: RoomSeat[];
  /**
   * With its defaults filled in, and without its salt.
   */
  spec: SessionSpecOutput;
  /**
   * An estimate. A change in it is no update.
   */
  spectators: number;
  status: RoomStatus;
}
/**
 * A proposal that takes effect once every other person in the game accepts it.
 */
export interface Offer {
  /**
   * The seats that have yet to accept.
   */
  awaiting: number[];
  /**
   * For `act.offer`.
   */
  id: number;
  kind: OfferKind;
  /**
   * Who made it.
   */
  seat: number;
}
/**
 * How a room is run. In a reply the defaults are filled in.
 */
export interface RoomOptions {
  /**
   * How long a player may be away before `on_absence` applies.
   */
  absence_ms: number;
  clock: Clock | null;
  /**
   * The game is aborted if a person takes longer for their first move. 0 is off, which is the default except in a seek, where it is 30000.
   */
  first_move_ms: number | null;
  /**
   * By default `forfeit` with a clock, and `wait` without.
   */
  on_absence: OnAbsence | null;
  /**
   * The pause between one agent's move and the next.
   */
  pace_ms: number;
  /**
   * Leaves the room out of the lobby, and lets only the invited in.
   */
  private: boolean;
  rated: boolean;
  /**
   * By seat, the id of the only player who may take it, or null.
   */
  reserved: (string | null)[];
  /**
   * At most 100 characters.
   */
  title: string | null;
}
/**
 * A seat in a room. It is open if it has neither a player nor an agent.
 */
export interface RoomSeat {
  /**
   * The time until `on_absence` applies, as this was sent.
   */
  absent_ms_left: number | null;
  /**
   * The built-in agent that moves here, which may be standing in for `player`.
   */
  agent: string | null;
  player: Player | null;
  /**
   * Whether its occupant is in the room.
   */
  present: boolean;
  seat: number;
}
/**
 * Takes a measure against a player or a room.
 */
export interface ModerateRequest {
  action: Measure;
  /**
   * Repeated in the reply.
   */
  id?: number | null;
  /**
   * A player's id, for all but `close_room`.
   */
  player?: string | null;
  /**
   * For `close_room`.
   */
  room?: string | null;
  type: "moderate";
  /**
   * When a ban or a mute ends, in milliseconds since 1970; null for never.
   */
  until?: number | null;
}
/**
 * Tests, after every outcome, the claim that their mean is at most `rate`.
 */
export interface MonitorRequest {
  /**
   * The chance of ever raising a false alarm; between 0 and 1.
   */
  alpha?: number;
  /**
   * Repeated in the reply.
   */
  id?: number | null;
  /**
   * Each from 0 to 1, such as 1 for an error.
   */
  outcomes: number[];
  /**
   * Between 0 and 1.
   */
  rate: number;
  /**
   * From the last reply, to continue its stream.
   */
  state?: MonitorStateInput | null;
  type: "monitor";
}
/**
 * All that `monitor` remembers of a stream. Send it back as it came.
 */
export interface MonitorStateInput {
  alarm_at?: number | null;
  alpha: number;
  count: number;
  rate: number;
  sum: number;
}
/**
 * All that `monitor` remembers of a stream. Send it back as it came.
 */
export interface MonitorState {
  alarm_at: number | null;
  alpha: number;
  count: number;
  rate: number;
  sum: number;
}
/**
 * Answers `monitor`. All but `trace` is about the whole stream so far.
 */
export interface MonitoredReply {
  /**
   * The number of outcomes after which the evidence first reached `1 / alpha`.
   */
  alarm_at: number | null;
  count: number;
  /**
   * The e-value against the claim, capped at 10^12.
   */
  evidence: number;
  explanation: string;
  high: number;
  /**
   * The request's, or null.
   */
  id: number | null;
  /**
   * With `high`, an interval that holds the true mean at all times with chance `1 - alpha`.
   */
  low: number;
  mean: number;
  state: MonitorState;
  /**
   * The evidence after each of this request's outcomes.
   */
  trace: number[];
  type: "monitored";
}
/**
 * Plays a move in a room. Sending it again is safe: it is played once.
 */
export interface MoveRequest {
  /**
   * Repeated in the reply.
   */
  id?: number | null;
  /**
   * In the game's notation.
   */
  move: string;
  room: string;
  type: "move";
  /**
   * That of the position which the move answers.
   */
  version: number;
}
/**
 * What a player saw that a piece is. The server vouches for it.
 */
export interface Observation {
  /**
   * The piece's `object` at the time.
   */
  fact: number;
  /**
   * Where the piece lay, as `path@index`.
   */
  piece: string;
  /**
   * The index of the frame in which it was seen.
   */
  snapshot: number;
  value: Scalar;
}
/**
 * Starts a session, in place of any that the slot holds.
 */
export interface OpenRequest {
  /**
   * Repeated in the reply.
   */
  id?: number | null;
  /**
   * Any number, to tell the connection's sessions apart.
   */
  slot?: number;
  spec: SessionSpec;
  type: "open";
}
/**
 * A player who is looking for a game. A `seek` with the same `spec` and `options` meets them.
 */
export interface OpenSeek {
  options: RoomOptions;
  player: Player;
  rating: number;
  /**
   * A `SessionSpec` with its defaults filled in, and without `seed`, which a rated game refuses.
   */
  spec: {
    [k: string]: unknown;
  };
}
/**
 * Where a picked piece can go.
 */
export interface PieceSelection {
  /**
   * A line that explains the overlays.
   */
  hint: string;
  moves: LegalMove[];
  /**
   * `selected` on the piece, and `target_near` or `target_far` on each destination.
   */
  overlays: Mark[];
  piece: Point;
}
/**
 * Asks for a `pong`, ahead of any work in progress.
 */
export interface PingRequest {
  /**
   * Repeated in the reply.
   */
  id?: number | null;
  type: "ping";
}
/**
 * Answers `ping`.
 */
export interface PongReply {
  /**
   * The request's, or null.
   */
  id: number | null;
  type: "pong";
}
/**
 * Answers `hello`.
 */
export interface WelcomeReply {
  /**
   * The request's, or null.
   */
  id: number | null;
  limits: Limits;
  player: Player;
  /**
   * Signs this player in again, through `hello`. It is a secret.
   */
  token: string;
  type: "welcome";
  /**
   * The server's protocol version.
   */
  version: string;
}
/**
 * Positions in the lean or tensor view.
 */
export interface TurnsReply {
  /**
   * The request's, or null.
   */
  id: number | null;
  /**
   * Whether more replies to this request follow.
   */
  partial?: boolean;
  /**
   * Only in the reply to `open`.
   */
  session?: SessionInfo | null;
  slot: number;
  /**
   * In the final reply to `step`, and to `submit` with `respond`.
   */
  stopped?: Stopped | null;
  /**
   * Oldest first. Empty if no move could be played.
   */
  turns: Turn[];
  type: "turns";
}
/**
 * A position in the lean or tensor view.
 */
export interface Turn {
  /**
   * In the tensor view: the number of each move in `legal`.
   */
  actions?: number[] | null;
  /**
   * In the tensor view: a number from -1 to 1 for each of `space.extra`.
   */
  extra?: number[] | null;
  /**
   * In the tensor view: one of `space.codes` for each cell, by rows, from the mover's side.
   */
  grid?: number[] | null;
  /**
   * How many moves have been played.
   */
  index: number;
  /**
   * What `submit` accepts. Filled only when a person is to move.
   */
  legal: string[];
  /**
   * The last move's notation; null at index 0.
   */
  move: string | null;
  /**
   * Present once no more moves can be played.
   */
  outcome?: Outcome | null;
  /**
   * The game's position text.
   */
  position: string;
  /**
   * In the tensor view: what the last move earned each seat.
   */
  rewards?: number[] | null;
  /**
   * By seat, if the game keeps score.
   */
  scores: number[];
  /**
   * The seat to move; null when no more moves can be played.
   */
  to_move: number | null;
  /**
   * The gate's verdict on the last move; null if it met no gate.
   */
  verdict: Verdict | null;
}
/**
 * Answers `select`.
 */
export interface SelectionReply {
  /**
   * The request's, or null.
   */
  id: number | null;
  selection: PieceSelection;
  slot: number;
  type: "selection";
}
/**
 * Answers `supply`.
 */
export interface SupplyReply {
  /**
   * The supply's declaration with its defaults filled in, less what the client may not see.
   */
  declaration: string;
  /**
   * The request's, or null.
   */
  id: number | null;
  /**
   * One for each piece after the active one, in order.
   */
  pieces: {
    [k: string]: string;
  }[];
  slot: number;
  type: "supply";
}
/**
 * Answers `view`.
 */
export interface ViewReply {
  /**
   * Everyone's, oldest first.
   */
  claims: Claim[];
  /**
   * The part's id for each piece that the client sees now, by the piece's `object`.
   */
  facts: {
    [k: string]: Scalar;
  };
  /**
   * The request's, or null.
   */
  id: number | null;
  /**
   * The client's own, oldest first.
   */
  observations: Observation[];
  slot: number;
  /**
   * The current frame's index.
   */
  snapshot: number;
  type: "view";
}
/**
 * All that a reader needs of a room. It answers `create`, `join` and `watch`. It is pushed for a matched seek, for a rematch, and in place of updates that the reader was too slow for.
 */
export interface RoomReply {
  /**
   * The last 50 lines that the reader may see.
   */
  chat: ChatLine[];
  /**
   * Each seat's milliseconds, as this was sent, in a room with a clock.
   */
  clocks?: number[] | null;
  /**
   * In the full and delta views.
   */
  frame?: Frame | null;
  /**
   * The request's, or null.
   */
  id?: number | null;
  /**
   * Admits its holder to a seat. Only a private room's creator and players get the invites.
   */
  invite?: string | null;
  /**
   * The updates after `since`, unless they are too many.
   */
  missed?: UpdateReply[] | null;
  /**
   * The last 1,000, in notation.
   */
  moves: string[];
  room: string;
  /**
   * The seat whose clock is running, if any is.
   */
  running: number | null;
  /**
   * The reader's; null for a spectator.
   */
  seat: number | null;
  /**
   * That of the latest update.
   */
  seq: number;
  session: SessionInfo;
  state: RoomState;
  /**
   * In the lean view.
   */
  turn?: Turn | null;
  type: "room";
  /**
   * What the next `move` must name.
   */
  version: number;
  /**
   * Admits its holder as a spectator.
   */
  watch_invite?: string | null;
}
/**
 * One change to a room. It answers `move`, `act` and `say`, and is pushed to every other reader.
 */
export interface UpdateReply {
  /**
   * Each seat's milliseconds, in a room with a clock.
   */
  clocks?: number[] | null;
  /**
   * The new position in the delta view.
   */
  delta?: Delta | null;
  /**
   * The new position in the full view, and after a takeback in the delta view.
   */
  frame?: Frame | null;
  /**
   * The request's, or null.
   */
  id?: number | null;
  room: string;
  /**
   * The seat whose clock is running; absent if none is.
   */
  running?: number | null;
  said?: ChatLine | null;
  /**
   * Rises by one with each update. One that is no higher than the last is a repeat.
   */
  seq: number;
  /**
   * Only when it changed.
   */
  state?: RoomState | null;
  /**
   * The new position in the lean view.
   */
  turn?: Turn | null;
  type: "update";
  /**
   * Rises with each change of position, takebacks included.
   */
  version: number;
}
/**
 * Answers `rooms`. It is also pushed in place of `lobby` messages that a follower was too slow for.
 */
export interface RoomsReply {
  /**
   * The request's, or null.
   */
  id?: number | null;
  /**
   * For `after`, if there are more rooms.
   */
  next: string | null;
  /**
   * Newest first.
   */
  rooms: RoomState[];
  /**
   * Oldest first.
   */
  seeks: OpenSeek[];
  type: "rooms";
}
/**
 * Answers `results`, and is pushed to its follower. An empty reply means that there are no more.
 */
export interface ResultsReply {
  /**
   * The request's, or null.
   */
  id?: number | null;
  results: GameResult[];
  type: "results";
}
/**
 * Lets agents play until `count` moves are made, a person is to move or the game is over.
 */
export interface StepRequest {
  count?: number;
  /**
   * Repeated in the reply.
   */
  id?: number | null;
  slot?: number;
  /**
   * Sends the moves as they are made, in replies marked `partial` and then a final one.
   */
  stream?: boolean;
  type: "step";
}
/**
 * Plays the move of the person whose turn it is.
 */
export interface SubmitRequest {
  /**
   * One of a tensor turn's `actions`.
   */
  action?: number | null;
  /**
   * Repeated in the reply.
   */
  id?: number | null;
  /**
   * In the game's notation. Give this or `action`.
   */
  move?: string | null;
  /**
   * Also plays the agents' answers.
   */
  respond?: boolean;
  slot?: number;
  type: "submit";
}
/**
 * Asks where one of the mover's pieces can go.
 */
export interface SelectRequest {
  cell: PickedCell;
  /**
   * Repeated in the reply.
   */
  id?: number | null;
  /**
   * Where a cell holds a stack: which of its pieces, from 0 at the bottom. Null for any.
   */
  index?: number | null;
  /**
   * Asks about this room in place of a slot.
   */
  room?: string | null;
  slot?: number;
  type: "select";
}
/**
 * Asks for the exact odds of the Tetris pieces to come, given what the client has seen.
 */
export interface SupplyRequest {
  /**
   * How many pieces after the active one.
   */
  depth: number;
  /**
   * Repeated in the reply.
   */
  id?: number | null;
  /**
   * Asks about this room in place of a slot.
   */
  room?: string | null;
  slot?: number;
  type: "supply";
}
/**
 * Asks what the client knows of a tabletop: what it sees, what it has observed and what was claimed.
 */
export interface ViewRequest {
  /**
   * Repeated in the reply.
   */
  id?: number | null;
  /**
   * Asks about this room in place of a slot.
   */
  room?: string | null;
  slot?: number;
  type: "view";
}
/**
 * Puts proposals through a gate made of rules.
 */
export interface RuntimeRequest {
  cases: Case[];
  checks: Rule[];
  /**
   * Repeated in the reply.
   */
  id?: number | null;
  type: "runtime";
}
/**
 * A check that compares a field of an action with either `value` or `fact`.
 */
export interface Rule {
  /**
   * The name of one of the case's facts.
   */
  fact?: string | null;
  field: string;
  name: string;
  op: Operator;
  value?: Operand | null;
}
/**
 * Takes moves back, whoever played them.
 */
export interface UndoRequest {
  count?: number;
  /**
   * Repeated in the reply.
   */
  id?: number | null;
  slot?: number;
  type: "undo";
}
/**
 * Enters a room as a spectator. A player who has a seat there returns to it.
 */
export interface WatchRequest {
  /**
   * Repeated in the reply.
   */
  id?: number | null;
  /**
   * Either of a private room's invites.
   */
  invite?: string | null;
  room: string;
  /**
   * Asks for the updates after this `seq`, in `missed`.
   */
  since?: number | null;
  type: "watch";
}
/**
 * Chats in a room. Players do not see what spectators say during play.
 */
export interface SayRequest {
  /**
   * Repeated in the reply.
   */
  id?: number | null;
  room: string;
  /**
   * One line of at most 500 characters.
   */
  text: string;
  type: "say";
}
/**
 * Lists rooms, newest first, and the open seeks.
 */
export interface RoomsRequest {
  /**
   * An earlier reply's `next`.
   */
  after?: string | null;
  /**
   * Goes on to push `lobby` for each change to a room that fits, or fitted until then.
   */
  follow?: boolean;
  game?: string | null;
  /**
   * Repeated in the reply.
   */
  id?: number | null;
  limit?: number;
  /**
   * Lists the rooms that the player made or sits in, private ones too, and no others.
   */
  mine?: boolean;
  status?: RoomStatus | null;
  type: "rooms";
}
/**
 * Waits for players who want the same game, in place of the connection's last seek. `room` is pushed when they are found.
 */
export interface SeekRequest {
  /**
   * Repeated in the reply.
   */
  id?: number | null;
  options?: RoomOptionsInput;
  /**
   * If it names no agents, every seat is a person's.
   */
  spec: SessionSpec;
  type: "seek";
}
/**
 * Withdraws the connection's seek.
 */
export interface UnseekRequest {
  /**
   * Repeated in the reply.
   */
  id?: number | null;
  type: "unseek";
}
/**
 * Asks for the finished games, in the order in which they were stored.
 */
export interface ResultsRequest {
  /**
   * The `cursor` of the last game that the client has; null to start from the first.
   */
  after?: number | null;
  /**
   * Goes on to push `results` with all later games, as fast as the client reads them.
   */
  follow?: boolean;
  /**
   * Repeated in the reply.
   */
  id?: number | null;
  /**
   * The most games in one message.
   */
  limit?: number;
  type: "results";
}

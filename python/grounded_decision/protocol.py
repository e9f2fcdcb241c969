"""The protocol's messages. Made from the schema by `python python/generate.py`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypeAlias

from msgspec import Struct


class ActRequest(Struct, omit_defaults=True, tag_field="type", tag="act"):
    """Resigns, makes or answers an offer, and so on."""

    room: str
    action: Action
    id: int | None = None
    """Repeated in the reply."""
    offer: int | None = None
    """The id of the offer to `accept` or `decline`."""


class AgentInfo(Struct, omit_defaults=True):
    """A built-in player."""

    name: str
    """For `spec.agents`."""
    description: str
    """A short line."""
    details: str
    """Its method and its promises."""
    regime: Regime | None
    """Null for an agent that does not look ahead."""
    gated: bool
    """Whether it plays behind the gate."""
    has_levels: bool
    """Whether its name may end in a level, as in `search:7`."""


class AnalyseRequest(Struct, omit_defaults=True, tag_field="type", tag="analyse"):
    """Asks how the current position stands."""

    effort: Effort | None = None
    id: int | None = None
    """Repeated in the reply."""
    moves: bool | None = None
    """Whether to rate each move too."""
    room: str | None = None
    """Asks about this room in place of a slot."""
    slot: int | None = None


class AnalysedMove(Struct, omit_defaults=True):
    """How one move stands for the seat that would play it."""

    notation: str
    description: str
    cells: Sequence[Point]
    value: int | float | None
    """From -1 (loses) to 1 (wins)."""
    score: int | float | None
    """On the game's own scale."""
    exact: bool
    """Whether `value` and `score` are proved."""
    best: bool
    """Whether no move was rated higher."""
    note: str


class Analysis(Struct, omit_defaults=True):
    """How a position stands for the seat to move."""

    method: str
    """The algorithm behind the figures."""
    exact: bool
    """Whether `value` and `score` are proved."""
    value: int | float | None
    """From -1 (lost) to 1 (won)."""
    score: int | float | None
    """On the game's own scale."""
    summary: str
    moves: Sequence[AnalysedMove]
    """Best first."""
    heat: Sequence[Heat]
    """Figures to paint on the board."""
    metrics: Mapping[str, Scalar]
    """Named scalars in the order that they were given: a JSON object."""


class AnalysisReply(Struct, omit_defaults=True, tag_field="type", tag="analysis"):
    """Answers `analyse`."""

    id: int | None
    """The request's, or null."""
    slot: int
    index: int
    """The index of the position."""
    analysis: Analysis | None
    """Null when the game is over, or when the request was cancelled before anything was
    known."""
    stopped: Stopped | None = None
    """`cancelled` if the analysis was cut short."""


class AuditInfo(Struct, omit_defaults=True):
    """The unchanging facts of an audit."""

    session: SessionInfo
    seat: int
    agent: str
    oracle: Named
    unit: str
    """What regret is measured in."""


class AuditReply(Struct, omit_defaults=True, tag_field="type", tag="audit"):
    """Answers `audit`."""

    id: int | None
    """The request's, or null."""
    info: AuditInfo
    decisions: Sequence[AuditedMove]
    """The moves newly judged, oldest first."""
    summary: AuditSummary
    partial: bool | None = None
    """Whether more replies to this request follow."""
    stopped: Stopped | None = None
    """`cancelled` if the audit was cut short."""


class AuditRequest(Struct, omit_defaults=True, tag_field="type", tag="audit"):
    """Judges a seat's next moves. A spec equal to the last one continues that audit, and any
    other starts anew."""

    spec: AuditSpec
    id: int | None = None
    """Repeated in the reply."""
    moves: int | None = None
    """How far to go on, counting every seat's moves."""
    stream: bool | None = None
    """Sends the judgements as they are made, in replies marked `partial` and then a final
    one."""


class AuditSpec(Struct, omit_defaults=True):
    """What to audit: the seat's moves among `session.moves`, and then those that its agent
    plays."""

    session: SessionSpec
    oracle: str | None = None
    """One of the game's `oracles`; null for the first."""
    seat: int | None = None
    """From 0."""


class AuditSummary(Struct, omit_defaults=True):
    """An audit's totals so far."""

    decisions: int
    judged: int
    """Those whose grade is known."""
    best: int
    blunders: int
    mean_regret: int | float | None
    overrides: int
    saves: int
    """Overrides that avoided a blunder."""
    needless_overrides: int
    """Overrides whose move was no better than the proposal."""
    missed_by_gate: int
    """Blunders that passed the gate's checks."""
    lapses: int
    finished: bool
    """Whether the audit has reached the game's end or a person's turn."""
    outcome: Outcome
    """At the position that the audit has reached."""


class AuditedMove(Struct, omit_defaults=True):
    """One judged move. Moves are in notation."""

    index: int
    """The index of the position that it was played in."""
    move: str
    proposal: str | None
    """Null, as is `verdict`, if the move met no gate."""
    verdict: Verdict | None
    grade: Grade
    exact: bool
    """Whether the regret is proved."""
    best: Sequence[str]
    regret: int | float | None
    """The best move's value less this one's."""
    proposal_regret: int | float | None
    explanation: str


class BatchReply(Struct, omit_defaults=True, tag_field="type", tag="batch"):
    """Answers `batch`. Each array is base64, and holds one game after another."""

    id: int | None
    """The request's, or null."""
    slot: int
    grids: str
    """A byte for each cell."""
    extras: str
    """A little-endian 32-bit float for each extra."""
    masks: str
    """A bit for each action, set if it is legal, from the low bit up. Each game starts a new
    byte."""
    rewards: str
    """A little-endian 32-bit float for each seat: what all of this request's moves earned
    it."""
    seats: str
    """A byte for each game: the seat from whose side it is seen."""
    overridden: Sequence[int]
    """The games, counted from 0, in which the gate played something else than the action."""
    ended: Sequence[EndedGame]


class BatchRequest(Struct, omit_defaults=True, tag_field="type", tag="batch"):
    """Plays one action in each of a run of slots, lets their agents answer, and asks for the
    positions."""

    actions: Sequence[int | None]
    """One for each game. Null plays nothing for the person."""
    id: int | None = None
    """Repeated in the reply."""
    seat: int | None = None
    """The person from whose side the grids are seen; null for the one to move."""
    slot: int | None = None
    """The first game's slot; the others follow it. All must have the same `space` and seat
    count."""


class Board(Struct, omit_defaults=True):
    """A position's picture."""

    layout: Layout
    rows: int
    columns: int
    cells: Sequence[Sequence[CellKind]]
    """Row by row, from the top."""
    offsets: Sequence[int]
    """How many half cells each row (pointy) or column (flat) is shifted. Empty when square."""
    details: Sequence[CellNote]
    overlays: Sequence[Mark]
    """At most one for a cell, in reading order."""
    labels: Sequence[Label]
    row_labels: Sequence[str]
    """One for each row, or none."""
    column_labels: Sequence[str]
    """One for each column, or none."""
    focus: Point | None
    """Where to scroll when the board does not fit the screen."""
    paths: Sequence[BoardPath]


class BoardPath(Struct, omit_defaults=True):
    """A chain of cells whose notes the reader derives. Of n cells, cell i has order i / (n - 1)
    and joins the adjacent cells before and after it. A note in `details` overrides a derived
    one."""

    kind: PathKind
    cells: Sequence[Point]
    """From head to tail."""
    heading: str | None
    """The direction that the head faces; when null, away from the second cell."""


class CancelRequest(Struct, omit_defaults=True, tag_field="type", tag="cancel"):
    """Cuts an unanswered request short. That request still gets its reply, with what was
    finished."""

    target: int
    """That request's `id`."""
    id: int | None = None
    """Repeated in the reply."""


class CancelledReply(Struct, omit_defaults=True, tag_field="type", tag="cancelled"):
    """Answers `cancel`."""

    id: int | None
    """The request's, or null."""
    found: bool
    """Whether a request with that id was running or waiting."""


class Case(Struct, omit_defaults=True):
    """One proposal for the gate."""

    proposal: Mapping[str, Scalar]
    facts: Mapping[str, Scalar] | None = None
    fallbacks: Sequence[Mapping[str, Scalar]] | None = None
    """Actions to try in order if the proposal fails."""


class CaseDecision(Struct, omit_defaults=True):
    """What the gate made of a case."""

    verdict: Verdict
    action: Mapping[str, Scalar] | None
    """Null when the gate abstains."""
    checks: Sequence[Check]
    """On the proposal."""
    lapse: str
    """Why there is no action; empty when there is one."""


class Catalogue(Struct, omit_defaults=True):
    """All that the server can play."""

    games: Sequence[GameInfo]
    regimes: Sequence[RegimeInfo]


class CellNote(Struct, omit_defaults=True):
    """What a cell's kind does not say about it."""

    row: int
    column: int
    order: int | float | None
    """A place on a colour gradient, from 0 (a head, or the newest) to 1."""
    connections: Sequence[str]
    """The directions in which the cell joins its neighbours (`up`, `down_left`), sorted."""
    heading: str | None
    """The direction that the cell faces."""
    label: str | None
    """A few characters to print on the cell."""
    tint: int | None
    """The seat whose ground this is."""
    extent: Sequence[int | float] | None
    """The part of the cell that is filled: left, top, right and bottom, each from 0 to 1."""


class ChatLine(Struct, omit_defaults=True):
    """Something said in a room."""

    seq: int
    """That of its update."""
    player: Player
    seat: int | None
    """Null for a spectator."""
    text: str
    at: int
    """Milliseconds since 1970."""


class Check(Struct, omit_defaults=True):
    """One test that the gate put a proposal to."""

    name: str
    passed: bool
    explanation: str
    """What was established, with its bound."""


class Claim(Struct, omit_defaults=True):
    """What a player said that a piece is."""

    snapshot: int
    """The index of the frame in which it was said."""
    speaker: int
    fact: int
    """The piece's `object` at the time."""
    piece: str
    """Where the piece lay, as `path@index`."""
    value: Scalar


class Clock(Struct, omit_defaults=True):
    """Each person's time: `initial_ms` with an optional `increment_ms`, or else
    `per_move_ms`."""

    increment_ms: int | None = None
    """Added after each move that the clock ran for."""
    initial_ms: int | None = None
    per_move_ms: int | None = None


class ClockInput(Struct, omit_defaults=True):
    """Each person's time: `initial_ms` with an optional `increment_ms`, or else
    `per_move_ms`."""

    increment_ms: int | None = None
    """Added after each move that the clock ran for."""
    initial_ms: int | None = None
    per_move_ms: int | None = None


class ComparePair(Struct, omit_defaults=True):
    """Two agents, in the spec's order, on the games that they have in common."""

    first: str
    second: str
    games: int
    difference: int | float
    """The first agent's mean less the second's."""
    low: int | float
    high: int | float
    elo: int | float | None
    """The first agent's lead in logistic Elo. Null in a game of one seat, or with no games."""
    elo_low: int | float | None
    elo_high: int | float | None
    significant: bool
    """Whether the interval leaves out zero."""


class ComparePlan(Struct, omit_defaults=True):
    """The unchanging facts of a comparison."""

    game: str
    title: str
    agents: Sequence[str]
    total: int
    """The number of games; their indexes start at 0."""
    metric: str
    """What a game's `values` measure."""
    higher_is_better: bool
    max_steps: int


class CompareRequest(Struct, omit_defaults=True, tag_field="type", tag="compare"):
    """Plays games of a comparison, and asks for its table. A spec equal to the last one
    continues that comparison, and any other starts anew."""

    spec: CompareSpec
    games: Sequence[int] | None = None
    """The indexes of the games wanted. Those that are known are not played again."""
    id: int | None = None
    """Repeated in the reply."""
    results: Sequence[ComparedGameInput] | None = None
    """Games of this comparison that were played elsewhere."""
    stream: bool | None = None
    """Sends the games as they finish, in replies marked `partial` and then a final one."""


class CompareRow(Struct, omit_defaults=True):
    """How one agent did."""

    rank: int
    """From 1. Equal means share a rank."""
    agent: str
    games: int
    wins: int
    draws: int
    losses: int
    mean: int | float
    """Of the plan's `metric`."""
    low: int | float
    high: int | float
    overrides: int
    lapses: int


class CompareSpec(Struct, omit_defaults=True):
    """A comparison. Each of its games depends on this and on the game's index alone."""

    game: str
    agents: Sequence[str]
    """One to eight. A single agent plays itself, unless the game has one seat."""
    games: int | None = None
    """For each pair of agents, or in a game of one seat for each agent."""
    max_steps: int | None = None
    """Cuts each game off after this many moves. Null and 0 mean the game's own default."""
    opening_plies: int | None = None
    """The random moves that start each game. Null means the game's own default."""
    players: int | None = None
    rules: Mapping[str, Scalar | None] | None = None
    seed: int | None = None
    """The source of the games' seeds."""
    size: str | None = None
    sprt: SprtSpec | None = None
    """Tests the first of two agents against the second."""
    until_length: int | None = None
    world: str | None = None
    """As in `SessionSpec`, and so are the four fields that follow."""


class CompareTable(Struct, omit_defaults=True):
    """The standing after all known games, whatever order they came in. Intervals are 95%."""

    finished: int
    total: int
    repeats: int
    """Finished games that only repeated others, and are left out of `rows` and `pairs`."""
    cut_off: int
    """Finished games that `max_steps` stopped."""
    rows: Sequence[CompareRow]
    """Best first."""
    pairs: Sequence[ComparePair]
    sprt: SprtState | None


class ComparedGame(Struct, omit_defaults=True):
    """One finished game of a comparison."""

    index: int
    spec: SessionSpecOutput
    """Opens this game again."""
    agents: Sequence[str]
    """By seat, as are `values`, `overrides` and `lapses`."""
    outcome: Outcome
    moves: int
    digest: str
    """Sixteen hex digits: a hash of the moves, and of the seed if any randomness was drawn."""
    values: Sequence[int | float]
    """In the plan's `metric`."""
    overrides: Sequence[int]
    lapses: Sequence[int]


class ComparedGameInput(Struct, omit_defaults=True):
    """One finished game of a comparison."""

    index: int
    spec: SessionSpec
    """Opens this game again."""
    agents: Sequence[str]
    """By seat, as are `values`, `overrides` and `lapses`."""
    outcome: OutcomeInput
    moves: int
    digest: str
    """Sixteen hex digits: a hash of the moves, and of the seed if any randomness was drawn."""
    values: Sequence[int | float]
    """In the plan's `metric`."""
    overrides: Sequence[int]
    lapses: Sequence[int]


class ComparisonReply(Struct, omit_defaults=True, tag_field="type", tag="comparison"):
    """Answers `compare`."""

    id: int | None
    """The request's, or null."""
    plan: ComparePlan
    games: Sequence[ComparedGame]
    """In the order asked."""
    table: CompareTable
    partial: bool | None = None
    """Whether more replies to this request follow."""
    stopped: Stopped | None = None
    """`cancelled` if some of the games were not played."""


class Conversion(Struct, omit_defaults=True):
    """A piece that stands for something else. Everyone knows of it."""

    mode: ConversionMode
    creator: int
    """The seat that made it."""
    properties: Mapping[str, Scalar]
    """These replace the printed ones."""


class Counters(Struct, omit_defaults=True):
    """Totals so far: `moves = acts + overrides + ungated`."""

    moves: int
    acts: int
    """Proposals that the gate played."""
    overrides: int
    """Proposals that the gate replaced."""
    ungated: int
    """Moves that met no gate."""


class CreateRequest(Struct, omit_defaults=True, tag_field="type", tag="create"):
    """Makes a room and enters it, without taking a seat. Each `you` in the line-up is an open
    seat."""

    spec: SessionSpec
    """A seed and a salt are drawn unless it gives them."""
    id: int | None = None
    """Repeated in the reply."""
    options: RoomOptionsInput | None = None


class CurvePoint(Struct, omit_defaults=True):
    """One threshold that `learn` tested."""

    threshold: int | float
    coverage: int | float
    """The share of the examples that it accepts."""
    bound: int | float
    """The upper bound on their error rate, at the confidence that this test was given."""


class DecisionsReply(Struct, omit_defaults=True, tag_field="type", tag="decisions"):
    """Answers `runtime`."""

    id: int | None
    """The request's, or null."""
    decisions: Sequence[CaseDecision]
    """One for each case."""
    counters: Counters
    """An abstention counts as an override."""


class Delta(Struct, omit_defaults=True):
    """What turns one frame into the next."""

    index: int
    """The new frame's index, which `patch` leaves alone."""
    patch: Sequence[Operation]
    """For all but the frame's `index` and `transition`, in order."""
    transition: Sequence[Sequence[Any]]
    """Each still's weight, and a patch of the board before it. Before the first still comes the
    previous frame's board."""


class DeltasReply(Struct, omit_defaults=True, tag_field="type", tag="deltas"):
    """Positions in the delta view, each as a change to the one before."""

    id: int | None
    """The request's, or null."""
    slot: int
    deltas: Sequence[Delta]
    """Oldest first. Empty if no move could be played."""
    partial: bool | None = None
    """Whether more replies to this request follow."""
    stopped: Stopped | None = None
    """In the final reply to `step`, and to `submit` with `respond`."""


class DescribeReply(Struct, omit_defaults=True, tag_field="type", tag="describe"):
    """Answers `describe`."""

    id: int | None
    """The request's, or null."""
    version: str
    """The server's protocol version."""
    catalogue: Catalogue


class DescribeRequest(Struct, omit_defaults=True, tag_field="type", tag="describe"):
    """Asks for the catalogue."""

    id: int | None = None
    """Repeated in the reply."""


class DoneReply(Struct, omit_defaults=True, tag_field="type", tag="done"):
    """Answers a request that has nothing to tell."""

    id: int | None
    """The request's, or null."""


class EndedGame(Struct, omit_defaults=True):
    """A game of a batch in which no more moves can be played."""

    game: int
    """Counted from 0."""
    outcome: Outcome


class ErrorReply(Struct, omit_defaults=True, tag_field="type", tag="error"):
    """The request was refused, and nothing changed."""

    id: int | None
    """The request's, or null."""
    code: ErrorCode
    message: str
    """One sentence for a person. Its wording may change."""
    path: str | None = None
    """The field at fault, such as `spec.moves[2]`."""
    reason: str | None = None
    """A stable word for a program, such as `illegal_move`."""


class EventLine(Struct, omit_defaults=True):
    """A move's effect, as a line in a ticker."""

    number: int
    """The move's number, from 1."""
    text: str
    size: int
    """How many pieces the move captured, turned or cleared."""
    big: bool
    """Whether it deserves emphasis."""


class Example(Struct, omit_defaults=True):
    """One past prediction."""

    score: int | float
    """The model's confidence, on any scale on which higher is surer."""
    correct: bool


class ExportRequest(Struct, omit_defaults=True, tag_field="type", tag="export"):
    """Writes a session's game so far as a file."""

    format: FileFormat
    id: int | None = None
    """Repeated in the reply."""
    room: str | None = None
    """Asks about this room in place of a slot."""
    slot: int | None = None


class ExportedReply(Struct, omit_defaults=True, tag_field="type", tag="exported"):
    """Answers `export`."""

    id: int | None
    """The request's, or null."""
    slot: int
    format: FileFormat
    base64: str | None = None
    """The file, in a format that is not."""
    text: str | None = None
    """The file, in a format that is text."""


class Frame(Struct, omit_defaults=True):
    """All that a front end needs to draw one position."""

    index: int
    """How many moves have been played."""
    to_move: int | None
    """The seat to move; null when no more moves can be played."""
    awaiting_input: bool
    """Whether that seat waits for a `submit`."""
    decision: MoveDecision | None
    """How the last move came about; null at index 0."""
    board: Board
    transition: Sequence[TransitionStill]
    """Pictures to show, in order, between the previous board and this one."""
    move_cells: Sequence[Point]
    """The last move's cells, from origin to destination."""
    proposal_cells: Sequence[Point]
    """The same for a proposal that the gate replaced."""
    event: EventLine | None
    """The last move's effect, if it is worth telling."""
    panel: Panel
    outcome: Outcome
    legal_moves: Sequence[LegalMove]
    """What `submit` accepts. Filled only while `awaiting_input`."""
    assumption: str
    """A warning that an agent counts on odds which this world does not keep to; usually
    empty."""
    arrows: Sequence[MoveArrow]
    """To be drawn over the previous frame's board."""
    loop: Loop | None = None
    """Left out while the rule `loops` is off, and otherwise null unless the position is a
    repeat."""
    table: Table | None = None
    """To be drawn in place of `board`. Only the tabletop has it."""


class FrameRequest(Struct, omit_defaults=True, tag_field="type", tag="frame"):
    """Asks for one frame, in any view, and changes nothing."""

    id: int | None = None
    """Repeated in the reply."""
    index: int | None = None
    """Null for the current frame."""
    room: str | None = None
    """Asks about this room in place of a slot."""
    slot: int | None = None


class FramesReply(Struct, omit_defaults=True, tag_field="type", tag="frames"):
    """Positions in the full view."""

    id: int | None
    """The request's, or null."""
    slot: int
    session: SessionInfo
    frames: Sequence[Frame]
    """Oldest first. Empty if no move could be played."""
    position: str
    """The game's position text at the last frame, or now if there is none."""
    partial: bool | None = None
    """Whether more replies to this request follow."""
    stopped: Stopped | None = None
    """In the final reply to `step`, and to `submit` with `respond`."""


class GameInfo(Struct, omit_defaults=True):
    """A game and its settings. In each list of variants, the first is the default."""

    name: str
    """For `spec.game`."""
    title: str
    guide: str
    """The rules in brief, and how a move is written."""
    players: Sequence[str]
    """The sides at the default settings, by seat."""
    agents: Sequence[AgentInfo]
    default_agents: Sequence[str]
    """The line-up when a spec names none, by seat."""
    default_mode: Mode
    checks: Sequence[Named]
    """What the gate tests, and so what it guarantees."""
    worlds: Sequence[Named]
    """For `spec.world`. Empty in a game without chance."""
    boards: Sequence[Named]
    """The values of the rule `board`."""
    starts: Sequence[Named]
    """The values of the rule `start`."""
    layouts: Sequence[Named]
    """The values of the rule `layout`."""
    sizes: Sequence[SizePreset]
    """Names for `spec.size`."""
    options: Sequence[str]
    """The names of `rules`."""
    guardable: bool
    """Whether `spec.guarded` is allowed."""
    notation: bool
    """Whether moves have a notation of their own, as opposed to a place in the list."""
    record_format: str | None
    """The format of its own that `import` and `export` know, such as `sgf`."""
    oracles: Sequence[Named]
    """The judges that an audit can use."""
    size_offers: Sequence[SizeOffer]
    """The sizes allowed. The first offer applies unless another's `option` has its `value`.
    Empty when the size is fixed."""
    rules: Sequence[RuleInfo]


class GameResult(Struct, omit_defaults=True):
    """A finished game."""

    cursor: int
    """Higher for each later game, though not by one."""
    room: str
    spec: SessionSpecOutput
    """With its salt."""
    players: Sequence[Player]
    """By seat. A built-in agent's id is `a:` and its name."""
    moves: Sequence[str]
    """The whole game in notation, the spec's own moves included."""
    outcome: Outcome
    ended_by: EndedBy
    created_at: int
    """Milliseconds since 1970, as is `ended_at`."""
    ended_at: int
    ratings: Sequence[RatingChange]
    """Empty unless the game was rated."""


class Heat(Struct, omit_defaults=True):
    """A figure for one cell."""

    row: int
    column: int
    value: int | float


class HelloRequest(Struct, omit_defaults=True, tag_field="type", tag="hello"):
    """Signs in and chooses the connection's view. Rooms need it; sessions do not."""

    bot: bool | None = None
    """Marks the player as a bot, for good."""
    id: int | None = None
    """Repeated in the reply."""
    name: str | None = None
    """What others see the player as: one line of at most 40 characters."""
    token: str | None = None
    """From an earlier `welcome`, or from the operator's site. Without one, a connection's first
    `hello` makes a new guest."""
    version: str | None = None
    """The protocol version that the client was written for. Another major version is
    refused."""
    view: View | None = None


class ImportRequest(Struct, omit_defaults=True, tag_field="type", tag="import"):
    """Reads the games of a file. One that is broken does not lose the others."""

    text: str
    format: FileFormat | None = None
    """Null to tell it from the text."""
    id: int | None = None
    """Repeated in the reply."""


class ImportedGame(Struct, omit_defaults=True):
    """One game of a file."""

    spec: SessionSpecOutput | None
    """Opens the game at its last move, with a person in every seat. Null if there is a
    `problem`."""
    tags: Mapping[str, str]
    """What the file says about the game, under the format's own names."""
    problem: str | None
    """Why the game could not be read."""


class ImportedReply(Struct, omit_defaults=True, tag_field="type", tag="imported"):
    """Answers `import`."""

    id: int | None
    """The request's, or null."""
    games: Sequence[ImportedGame]


class InputRequest(Struct, omit_defaults=True, tag_field="type", tag="input"):
    """Queues a move in a real-time room, where one is played each tick. Three may wait."""

    room: str
    move: str
    id: int | None = None
    """Repeated in the reply."""


class JoinRequest(Struct, omit_defaults=True, tag_field="type", tag="join"):
    """Takes a free seat, or returns to the player's own."""

    room: str
    id: int | None = None
    """Repeated in the reply."""
    invite: str | None = None
    """Needed for a seat in a private room."""
    seat: int | None = None
    """Null for any."""
    since: int | None = None
    """Asks for the updates after this `seq`, in `missed`."""


class KeyBinding(Struct, omit_defaults=True):
    """A key and the move that it plays."""

    key: str
    """As in the browser's `KeyboardEvent.key`."""
    move: str
    label: str


class Label(Struct, omit_defaults=True):
    """A coordinate to print on an empty cell."""

    row: int
    column: int
    text: str
    """One or two characters."""


class LeaderboardReply(Struct, omit_defaults=True, tag_field="type", tag="leaderboard"):
    """Answers `leaderboard`."""

    id: int | None
    """The request's, or null."""
    rows: Sequence[LeaderboardRow]
    """Highest rating first."""


class LeaderboardRequest(Struct, omit_defaults=True, tag_field="type", tag="leaderboard"):
    """Asks for the highest ratings at a game."""

    game: str
    id: int | None = None
    """Repeated in the reply."""
    limit: int | None = None


class LeaderboardRow(Struct, omit_defaults=True):
    """A player's Glicko-2 rating at one game."""

    player: Player
    rating: int | float
    deviation: int | float
    """The true strength lies within twice this of `rating`, 95 times in 100."""
    games: int


class LearnRequest(Struct, omit_defaults=True, tag_field="type", tag="learn"):
    """Finds the lowest score from which a model's predictions can be trusted."""

    examples: Sequence[Example]
    """Independent, and from the distribution that the model will meet."""
    risk: int | float
    """The highest error rate allowed among accepted cases; between 0 and 1."""
    confidence: int | float | None = None
    """How sure that promise must be; between 0 and 1."""
    id: int | None = None
    """Repeated in the reply."""


class LearnedReply(Struct, omit_defaults=True, tag_field="type", tag="learned"):
    """Answers `learn`."""

    id: int | None
    """The request's, or null."""
    threshold: int | float | None
    """Act when the score is at least this. Null if the examples support no threshold."""
    coverage: int | float
    """The share of the examples that it accepts."""
    errors: int
    """How many of those were wrong."""
    accepted: int
    bound: int | float | None
    """The upper bound on the error rate of accepted cases."""
    curve: Sequence[CurvePoint]
    """Highest threshold first."""
    explanation: str


class LeaveRequest(Struct, omit_defaults=True, tag_field="type", tag="leave"):
    """Stops this connection's updates from a room. Before the start it also frees the player's
    seat."""

    room: str
    """A room's id, or `lobby` to stop following that."""
    id: int | None = None
    """Repeated in the reply."""


class LegalMove(Struct, omit_defaults=True):
    """A move open to the person whose turn it is."""

    notation: str
    """What to `submit`."""
    description: str
    cells: Sequence[Point]
    """From origin to destination."""
    certified: bool | None
    """Whether the move passes the gate's checks; null unless the seat is guarded."""


class Lesson(Struct, omit_defaults=True):
    """A guided walk through the game that a spec plays."""

    name: str
    """For links."""
    title: str
    summary: str
    spec: SessionSpec
    steps: Sequence[LessonStep]


class LessonStep(Struct, omit_defaults=True):
    """What to say at one frame."""

    index: int
    """The frame's."""
    text: str
    cells: Sequence[PickedCell]
    """The cells that the text is about."""


class Limits(Struct, omit_defaults=True):
    """The server's limits. A request past one gets an error with code `limit`, whose `reason`
    is the limit's name."""

    request_bytes: int
    """Bytes in one message from a client."""
    nesting: int
    """Levels of objects and arrays in one request."""
    slots: int
    """Sessions open on one connection."""
    connection_memory: int
    """Bytes of memory held for one connection."""
    total_memory: int
    """Bytes of memory held for all connections."""
    connections: int
    """Connections in all."""
    connections_per_address: int
    """Connections from one address, loopback aside."""
    board_side: int
    """Cells along a side of a board."""
    level: int
    """The level of an agent. One that names none plays at 5, or at this if it is lower."""
    comparison_games: int
    """Games in one comparison."""
    analyse_seconds: int
    """Seconds of CPU for one `analyse`, or for judging one move in an audit."""
    replay_bytes: int
    """Bytes of frames, as text, in one exported replay."""
    rooms: int
    """Rooms entered on one connection."""
    player_rooms: int
    """Unfinished rooms that one player has made or sits in."""
    rooms_per_minute: int
    """Rooms and seeks made from one address in a minute, loopback aside."""
    chat_per_minute: int
    """Chat lines and offers from one player in a minute."""
    room_spec_bytes: int
    """Bytes in a room's spec."""
    store: int
    """Bytes in the store, past which no room is made and nothing is said."""
    waiting_seconds: int
    """Seconds after which a room that has not started is aborted."""
    idle_seconds: int
    """Seconds without a move after which a game is aborted."""
    silence_seconds: int
    """Seconds that a peer may stay silent; it is pinged three times in that span."""
    handshake_seconds: int
    """Seconds to finish an HTTP request or the WebSocket handshake."""


class LobbyReply(Struct, omit_defaults=True, tag_field="type", tag="lobby"):
    """Pushed to the lobby's followers when a room is made or changes."""

    room: RoomState
    id: int | None = None
    """The request's, or null."""


class Loop(Struct, omit_defaults=True):
    """A cycle of moves that leads back to the same position."""

    kind: LoopKind
    phase: LoopPhase
    resolver: int
    """The seat that chooses how often a mandatory loop runs."""
    iterations: int
    """The count that it chose; 0 until then."""


class Mark(Struct, omit_defaults=True):
    """A highlighted cell."""

    row: int
    column: int
    overlay: Overlay


class ModerateRequest(Struct, omit_defaults=True, tag_field="type", tag="moderate"):
    """Takes a measure against a player or a room."""

    action: Measure
    id: int | None = None
    """Repeated in the reply."""
    player: str | None = None
    """A player's id, for all but `close_room`."""
    room: str | None = None
    """For `close_room`."""
    until: int | None = None
    """When a ban or a mute ends, in milliseconds since 1970; null for never."""


class MonitorRequest(Struct, omit_defaults=True, tag_field="type", tag="monitor"):
    """Tests, after every outcome, the claim that their mean is at most `rate`."""

    outcomes: Sequence[int | float]
    """Each from 0 to 1, such as 1 for an error."""
    rate: int | float
    """Between 0 and 1."""
    alpha: int | float | None = None
    """The chance of ever raising a false alarm; between 0 and 1."""
    id: int | None = None
    """Repeated in the reply."""
    state: MonitorStateInput | None = None
    """From the last reply, to continue its stream."""


class MonitorState(Struct, omit_defaults=True):
    """All that `monitor` remembers of a stream. Send it back as it came."""

    rate: int | float
    alpha: int | float
    count: int
    sum: int | float
    alarm_at: int | None


class MonitorStateInput(Struct, omit_defaults=True):
    """All that `monitor` remembers of a stream. Send it back as it came."""

    rate: int | float
    alpha: int | float
    count: int
    sum: int | float
    alarm_at: int | None = None


class MonitoredReply(Struct, omit_defaults=True, tag_field="type", tag="monitored"):
    """Answers `monitor`. All but `trace` is about the whole stream so far."""

    id: int | None
    """The request's, or null."""
    alarm_at: int | None
    """The number of outcomes after which the evidence first reached `1 / alpha`."""
    evidence: int | float
    """The e-value against the claim, capped at 10^12."""
    count: int
    mean: int | float
    low: int | float
    """With `high`, an interval that holds the true mean at all times with chance `1 -
    alpha`."""
    high: int | float
    trace: Sequence[int | float]
    """The evidence after each of this request's outcomes."""
    state: MonitorState
    explanation: str


class MoveArrow(Struct, omit_defaults=True):
    """A piece's route. On the previous frame's board, its first cell holds a piece of `seat`
    and the others are free."""

    role: ArrowRole
    seat: int
    cells: Sequence[Point]
    """Two or more, from origin to destination."""


class MoveDecision(Struct, omit_defaults=True):
    """Who played a move, and on what grounds."""

    seat: int
    player: str
    agent: str
    move: str
    """The move played, in words."""
    notation: str
    """The move played, as `submit` and `spec.moves` take it."""
    proposal: str | None
    """The move proposed to the gate, in words; null if there was no gate."""
    verdict: Verdict | None
    checks: Sequence[Check]
    """The gate's checks on the proposal."""
    notes: Sequence[str]
    """Remarks by the agent."""
    metrics: Mapping[str, Scalar]
    """Figures from the agent, such as the nodes that it searched."""
    regime: Regime | None
    lapse: str
    """Why the gate's guarantee does not cover this move; empty when it does."""


class MoveRequest(Struct, omit_defaults=True, tag_field="type", tag="move"):
    """Plays a move in a room. Sending it again is safe: it is played once."""

    room: str
    version: int
    """That of the position which the move answers."""
    move: str
    """In the game's notation."""
    id: int | None = None
    """Repeated in the reply."""


class Named(Struct, omit_defaults=True):
    """A name to use in messages, with its meaning."""

    name: str
    description: str


class Observation(Struct, omit_defaults=True):
    """What a player saw that a piece is. The server vouches for it."""

    snapshot: int
    """The index of the frame in which it was seen."""
    fact: int
    """The piece's `object` at the time."""
    piece: str
    """Where the piece lay, as `path@index`."""
    value: Scalar


class Offer(Struct, omit_defaults=True):
    """A proposal that takes effect once every other person in the game accepts it."""

    id: int
    """For `act.offer`."""
    kind: OfferKind
    seat: int
    """Who made it."""
    awaiting: Sequence[int]
    """The seats that have yet to accept."""


class OpenRequest(Struct, omit_defaults=True, tag_field="type", tag="open"):
    """Starts a session, in place of any that the slot holds."""

    spec: SessionSpec
    id: int | None = None
    """Repeated in the reply."""
    slot: int | None = None
    """Any number, to tell the connection's sessions apart."""


class OpenSeek(Struct, omit_defaults=True):
    """A player who is looking for a game. A `seek` with the same `spec` and `options` meets
    them."""

    player: Player
    rating: int | float
    spec: Mapping[str, Any]
    """A `SessionSpec` with its defaults filled in, and without `seed`, which a rated game
    refuses."""
    options: RoomOptions


class Outcome(Struct, omit_defaults=True):
    """Whether the game has ended, and how."""

    finished: bool
    """Whether the rules have ended the game."""
    winner: int | None
    """The seat that won, if one has. In a game of one seat, 0 means the goal was reached."""
    reason: str
    """Why it ended; empty until then."""
    scores: Sequence[int | float]
    """By seat, if the game keeps score."""
    cut_off: bool
    """Whether `max_steps` stopped the game before its end."""
    placings: Sequence[int]
    """Each seat's place, from 1, at the end of a game that ranks its players."""


class OutcomeInput(Struct, omit_defaults=True):
    """Whether the game has ended, and how."""

    finished: bool
    """Whether the rules have ended the game."""
    reason: str
    """Why it ended; empty until then."""
    scores: Sequence[int | float]
    """By seat, if the game keeps score."""
    cut_off: bool
    """Whether `max_steps` stopped the game before its end."""
    placings: Sequence[int]
    """Each seat's place, from 1, at the end of a game that ranks its players."""
    winner: int | None = None
    """The seat that won, if one has. In a game of one seat, 0 means the goal was reached."""


class Panel(Struct, omit_defaults=True):
    """One frame's panel."""

    counters: Counters
    stats: Mapping[str, Scalar] | None
    """Figures about the position, if the game has any."""
    standings: Sequence[StandingRow]
    """One for each seat, or none."""
    events: Sequence[EventLine]
    """The latest events, newest first."""
    sparkline: Sparkline | None


class PanelSlots(Struct, omit_defaults=True):
    """The most rows that any panel of a session fills, so that a layout never has to move."""

    checks: Sequence[str]
    """The names of the gate's checks, in the order that it runs them."""
    note_rows: int
    stats_keys: Sequence[str]
    """Which of the stats to show, in order."""
    standing_rows: int
    event_rows: int
    sparkline: bool
    gated: bool
    """Whether any seat is behind the gate, so that the checks need room."""


class Part(Struct, omit_defaults=True):
    """What is printed on a piece."""

    id: str
    """What a true claim about the piece says."""
    label: str
    """A few characters to draw on it."""
    color: str | None
    """The label's ink, as `#rrggbb`."""
    properties: Mapping[str, Scalar]
    """The printed ones, or a conversion's in their place."""


class PickedCell(Struct, omit_defaults=True):
    """A `Point` in a request."""

    row: int
    column: int


class Piece(Struct, omit_defaults=True):
    """One piece on the table."""

    object: int
    """Its id until it changes zone or is shuffled; `#id` in moves."""
    type: str
    """Such as `card`."""
    facing: Facing
    facings: Sequence[Facing]
    """The facings that it may have where it lies."""
    width: int | float
    """Before any quarter turn. A hidden piece has the size of its type's first part."""
    height: int | float
    part: Part | None
    """Null if the viewer may not see it. A peek or a showing gives it even for `back`."""
    granted: Sequence[int]
    """The seats that have peeked at it or been shown it since it last moved."""
    conversion: Conversion | None


class PieceSelection(Struct, omit_defaults=True):
    """Where a picked piece can go."""

    piece: Point
    overlays: Sequence[Mark]
    """`selected` on the piece, and `target_near` or `target_far` on each destination."""
    hint: str
    """A line that explains the overlays."""
    moves: Sequence[LegalMove]


class PingRequest(Struct, omit_defaults=True, tag_field="type", tag="ping"):
    """Asks for a `pong`, ahead of any work in progress."""

    id: int | None = None
    """Repeated in the reply."""


class Player(Struct, omit_defaults=True):
    """Someone who has said `hello`, or in a leaderboard a built-in agent."""

    id: str
    """`g:` and a UUID for a guest, `u:` and the token's `sub` for a user of the operator's
    site, or `a:` and its name for a built-in agent."""
    name: str
    """Chosen by the player, so it proves nothing and may hold any characters."""
    bot: bool


class Point(Struct, omit_defaults=True):
    """A place in `Board.cells`."""

    row: int
    """Counted from 0, downwards."""
    column: int
    """Counted from 0, rightwards."""


class PongReply(Struct, omit_defaults=True, tag_field="type", tag="pong"):
    """Answers `ping`."""

    id: int | None
    """The request's, or null."""


class RatingChange(Struct, omit_defaults=True):
    """What a game did to a player's rating."""

    player: str
    """The player's id."""
    before: int | float
    after: int | float


class RealtimeControls(Struct, omit_defaults=True):
    """How to play a real-time game: the client submits one move each tick."""

    tick_ms: int
    keys: Sequence[KeyBinding]
    idle_move: str | None
    """The move for a tick with no key."""
    repeat_last: bool
    """Whether a tick with no key plays the last move again."""


class RegimeInfo(Struct, omit_defaults=True):
    """A regime, explained."""

    name: Regime
    label: str
    description: str


class ResultsReply(Struct, omit_defaults=True, tag_field="type", tag="results"):
    """Answers `results`, and is pushed to its follower. An empty reply means that there are no
    more."""

    results: Sequence[GameResult]
    id: int | None = None
    """The request's, or null."""


class ResultsRequest(Struct, omit_defaults=True, tag_field="type", tag="results"):
    """Asks for the finished games, in the order in which they were stored."""

    after: int | None = None
    """The `cursor` of the last game that the client has; null to start from the first."""
    follow: bool | None = None
    """Goes on to push `results` with all later games, as fast as the client reads them."""
    id: int | None = None
    """Repeated in the reply."""
    limit: int | None = None
    """The most games in one message."""


class Retirement(Struct, omit_defaults=True):
    """The end of a converted object."""

    object: int
    mode: ConversionMode
    successor: int | None
    """The same piece as it was printed; null after a shuffle, which nothing is followed
    through."""


class RoomOptions(Struct, omit_defaults=True):
    """How a room is run. In a reply the defaults are filled in."""

    title: str | None
    """At most 100 characters."""
    private: bool
    """Leaves the room out of the lobby, and lets only the invited in."""
    rated: bool
    reserved: Sequence[str | None]
    """By seat, the id of the only player who may take it, or null."""
    clock: Clock | None
    first_move_ms: int | None
    """The game is aborted if a person takes longer for their first move. 0 is off, which is the
    default except in a seek, where it is 30000."""
    on_absence: OnAbsence | None
    """By default `forfeit` with a clock, and `wait` without."""
    absence_ms: int
    """How long a player may be away before `on_absence` applies."""
    pace_ms: int
    """The pause between one agent's move and the next."""


class RoomOptionsInput(Struct, omit_defaults=True):
    """How a room is run. In a reply the defaults are filled in."""

    absence_ms: int | None = None
    """How long a player may be away before `on_absence` applies."""
    clock: ClockInput | None = None
    first_move_ms: int | None = None
    """The game is aborted if a person takes longer for their first move. 0 is off, which is the
    default except in a seek, where it is 30000."""
    on_absence: OnAbsence | None = None
    """By default `forfeit` with a clock, and `wait` without."""
    pace_ms: int | None = None
    """The pause between one agent's move and the next."""
    private: bool | None = None
    """Leaves the room out of the lobby, and lets only the invited in."""
    rated: bool | None = None
    reserved: Sequence[str | None] | None = None
    """By seat, the id of the only player who may take it, or null."""
    title: str | None = None
    """At most 100 characters."""


class RoomReply(Struct, omit_defaults=True, tag_field="type", tag="room"):
    """All that a reader needs of a room. It answers `create`, `join` and `watch`. It is pushed
    for a matched seek, for a rematch, and in place of updates that the reader was too slow
    for."""

    room: str
    seq: int
    """That of the latest update."""
    version: int
    """What the next `move` must name."""
    seat: int | None
    """The reader's; null for a spectator."""
    state: RoomState
    session: SessionInfo
    moves: Sequence[str]
    """The last 1,000, in notation."""
    running: int | None
    """The seat whose clock is running, if any is."""
    chat: Sequence[ChatLine]
    """The last 50 lines that the reader may see."""
    clocks: Sequence[int] | None = None
    """Each seat's milliseconds, as this was sent, in a room with a clock."""
    frame: Frame | None = None
    """In the full and delta views."""
    id: int | None = None
    """The request's, or null."""
    invite: str | None = None
    """Admits its holder to a seat. Only a private room's creator and players get the
    invites."""
    missed: Sequence[UpdateReply] | None = None
    """The updates after `since`, unless they are too many."""
    turn: Turn | None = None
    """In the lean view."""
    watch_invite: str | None = None
    """Admits its holder as a spectator."""


class RoomSeat(Struct, omit_defaults=True):
    """A seat in a room. It is open if it has neither a player nor an agent."""

    seat: int
    player: Player | None
    agent: str | None
    """The built-in agent that moves here, which may be standing in for `player`."""
    present: bool
    """Whether its occupant is in the room."""
    absent_ms_left: int | None
    """The time until `on_absence` applies, as this was sent."""


class RoomState(Struct, omit_defaults=True):
    """All that is public about a room, but for its position and clocks."""

    id: str
    spec: SessionSpecOutput
    """With its defaults filled in, and without its salt."""
    options: RoomOptions
    creator: Player
    created_at: int
    """Milliseconds since 1970."""
    status: RoomStatus
    seats: Sequence[RoomSeat]
    spectators: int
    """An estimate. A change in it is no update."""
    offer: Offer | None
    outcome: Outcome | None
    """The result that counts. A frame's `outcome` knows only of the rules."""
    ended_by: EndedBy | None
    commitment: str
    """The SHA-256 of the salt's text, in hex."""
    salt: str | None
    """Null until the room is over."""
    next_room: str | None
    """The rematch."""


class RoomsReply(Struct, omit_defaults=True, tag_field="type", tag="rooms"):
    """Answers `rooms`. It is also pushed in place of `lobby` messages that a follower was too
    slow for."""

    rooms: Sequence[RoomState]
    """Newest first."""
    seeks: Sequence[OpenSeek]
    """Oldest first."""
    next: str | None
    """For `after`, if there are more rooms."""
    id: int | None = None
    """The request's, or null."""


class RoomsRequest(Struct, omit_defaults=True, tag_field="type", tag="rooms"):
    """Lists rooms, newest first, and the open seeks."""

    after: str | None = None
    """An earlier reply's `next`."""
    follow: bool | None = None
    """Goes on to push `lobby` for each change to a room that fits, or fitted until then."""
    game: str | None = None
    id: int | None = None
    """Repeated in the reply."""
    limit: int | None = None
    mine: bool | None = None
    """Lists the rooms that the player made or sits in, private ones too, and no others."""
    status: RoomStatus | None = None


class Rule(Struct, omit_defaults=True):
    """A check that compares a field of an action with either `value` or `fact`."""

    name: str
    field: str
    op: Operator
    fact: str | None = None
    """The name of one of the case's facts."""
    value: Operand | None = None


class RuleCondition(Struct, omit_defaults=True):
    """A rule having a certain value."""

    option: str
    value: str


class RuleInfo(Struct, omit_defaults=True):
    """One setting of a game."""

    name: str
    """Its key in `spec.rules`."""
    flag: str
    """Its command-line flag, less the leading dashes."""
    label: str
    """Its caption in a form."""
    kind: RuleKind
    choices: Sequence[str]
    """The only values allowed, if they can be listed."""
    span: Span | None
    """The range of an `int`."""
    values: str
    """The values allowed, in words."""
    default: str
    """Empty when other settings decide it."""
    help: str
    requires: Sequence[RuleCondition]
    """The rule applies only while all of these hold."""
    zero_is_off: bool
    """Whether 0 or null turns the rule off."""


class RuntimeRequest(Struct, omit_defaults=True, tag_field="type", tag="runtime"):
    """Puts proposals through a gate made of rules."""

    checks: Sequence[Rule]
    cases: Sequence[Case]
    id: int | None = None
    """Repeated in the reply."""


class SayRequest(Struct, omit_defaults=True, tag_field="type", tag="say"):
    """Chats in a room. Players do not see what spectators say during play."""

    room: str
    text: str
    """One line of at most 500 characters."""
    id: int | None = None
    """Repeated in the reply."""


class SeatInfo(Struct, omit_defaults=True):
    """A seat and its occupant."""

    seat: int
    player: str
    """The side that the seat plays, such as `X`."""
    agent: str
    """An agent's name, or `you`."""
    human: bool
    """Whether the seat moves by `submit`."""
    guarded: bool
    """Whether it is a person behind the gate."""
    regime: Regime | None


class SeekRequest(Struct, omit_defaults=True, tag_field="type", tag="seek"):
    """Waits for players who want the same game, in place of the connection's last seek. `room`
    is pushed when they are found."""

    spec: SessionSpec
    """If it names no agents, every seat is a person's."""
    id: int | None = None
    """Repeated in the reply."""
    options: RoomOptionsInput | None = None


class SelectRequest(Struct, omit_defaults=True, tag_field="type", tag="select"):
    """Asks where one of the mover's pieces can go."""

    cell: PickedCell
    id: int | None = None
    """Repeated in the reply."""
    index: int | None = None
    """Where a cell holds a stack: which of its pieces, from 0 at the bottom. Null for any."""
    room: str | None = None
    """Asks about this room in place of a slot."""
    slot: int | None = None


class SelectionReply(Struct, omit_defaults=True, tag_field="type", tag="selection"):
    """Answers `select`."""

    id: int | None
    """The request's, or null."""
    slot: int
    selection: PieceSelection


class SessionInfo(Struct, omit_defaults=True):
    """The unchanging facts of a session."""

    game: str
    title: str
    seed: int
    seats: Sequence[SeatInfo]
    world: str | None
    """Null in a game without chance."""
    panel: PanelSlots
    max_steps: int | None
    """The number of moves at which the game is cut off."""
    controls: RealtimeControls | None
    """Null unless the game is played in real time."""
    space: Space | None = None
    """Only in the tensor view, for a game that has one."""


class SessionSpec(Struct, omit_defaults=True):
    """The settings of a match. Equal specs, given equal moves by people, play equal games."""

    game: str
    """A name from the catalogue."""
    agents: Sequence[str] | None = None
    """Who plays each seat: an agent (`gated`, `search:7`) or `you`. No names is the default
    line-up. One agent's name fills every seat, and `you` alone takes one of the default
    seats."""
    guarded: bool | None = None
    """Puts people's moves behind the gate."""
    max_steps: int | None = None
    """Stops the game after this many moves. Null and 0 mean 10,000,000."""
    moves: Sequence[str] | None = None
    """Moves to play, with no gate, before the first reply."""
    players: int | None = None
    """The same as the rule `players`."""
    position: str | None = None
    """Where to start, in the game's position text."""
    rules: Mapping[str, Scalar | None] | None = None
    """Values for the game's `rules` in the catalogue. Null turns a `zero_is_off` rule off."""
    salt: str | None = None
    """Text mixed into the world's randomness."""
    seed: int | None = None
    """The source of all randomness."""
    size: str | None = None
    """`WxH`, or a named size."""
    until_length: int | None = None
    """The same as the rule `target_length`."""
    world: str | None = None
    """What decides chance events: a world's name, or `NAME:p` to use it for a share p of
    them."""
    you: bool | None = None
    """Seats a person, unless `agents` already does."""
    you_play: str | None = None
    """The seat for that person: a player's name in any case, or a number from 1."""


class SessionSpecOutput(Struct, omit_defaults=True):
    """The settings of a match. Equal specs, given equal moves by people, play equal games."""

    game: str
    """A name from the catalogue."""
    agents: Sequence[str]
    """Who plays each seat: an agent (`gated`, `search:7`) or `you`. No names is the default
    line-up. One agent's name fills every seat, and `you` alone takes one of the default
    seats."""
    world: str | None
    """What decides chance events: a world's name, or `NAME:p` to use it for a share p of
    them."""
    seed: int
    """The source of all randomness."""
    size: str | None
    """`WxH`, or a named size."""
    players: int | None
    """The same as the rule `players`."""
    until_length: int | None
    """The same as the rule `target_length`."""
    rules: Mapping[str, Scalar | None]
    """Values for the game's `rules` in the catalogue. Null turns a `zero_is_off` rule off."""
    you: bool
    """Seats a person, unless `agents` already does."""
    you_play: str | None
    """The seat for that person: a player's name in any case, or a number from 1."""
    guarded: bool
    """Puts people's moves behind the gate."""
    max_steps: int | None
    """Stops the game after this many moves. Null and 0 mean 10,000,000."""
    position: str | None
    """Where to start, in the game's position text."""
    moves: Sequence[str]
    """Moves to play, with no gate, before the first reply."""
    salt: str | None
    """Text mixed into the world's randomness."""


class SizeOffer(Struct, omit_defaults=True):
    """The sizes allowed, always or under one value of a rule."""

    rule: SizeRule
    description: str
    """`rule` in words."""
    option: str
    """The rule that this offer depends on, or empty."""
    value: str
    """The value that the rule must have."""


class SizePreset(Struct, omit_defaults=True):
    """A size with a name."""

    name: str
    width: int
    height: int


class SizeRule(Struct, omit_defaults=True):
    """A range of board sizes."""

    width: Span
    height: Span
    square: bool
    """Whether width and height must be equal."""
    default: str
    """As `spec.size` takes it."""
    usual: Sequence[str]
    """Sizes worth a place in a menu."""


class Space(Struct, omit_defaults=True):
    """The shape of a game's positions and moves in the tensor view."""

    rows: int
    columns: int
    codes: Sequence[str]
    """What each value in `grid` stands for."""
    extra: Sequence[str]
    """What each number in `extra` measures."""
    actions: int
    """Actions are numbered from 0 to one less than this."""


class Span(Struct, omit_defaults=True):
    """Whole numbers from `minimum` to `maximum`, both included."""

    minimum: int
    maximum: int


class Sparkline(Struct, omit_defaults=True):
    """One figure over the latest moves."""

    label: str
    values: Sequence[int | float]
    """Ends with the current value."""


class SprtSpec(Struct, omit_defaults=True):
    """A sequential test of whether an agent's lead is `elo0` or `elo1`, in normalized Elo."""

    elo0: int | float
    elo1: int | float
    alpha: int | float | None = None
    """The chance of accepting `elo1` when `elo0` is true."""
    beta: int | float | None = None
    """The chance of accepting `elo0` when `elo1` is true."""


class SprtState(Struct, omit_defaults=True):
    """A sequential test, on the unbroken run of games from the first. It stands still once
    decided."""

    llr: int | float
    """The log-likelihood ratio of `elo1` to `elo0`."""
    lower: int | float
    upper: int | float
    decision: Hypothesis | None


class Stack(Struct, omit_defaults=True):
    """A place on the table, with what lies there."""

    path: str
    """Its name in moves, such as `/grid/5/5`."""
    zone: str
    """The route that declared it, such as `/grid/:col/:row`. It is `path` unless that is in a
    grid."""
    cell: Point
    """What stands for it in `board`, `select` and a move's cells."""
    x: int | float
    """The left edge."""
    y: int | float
    """The top edge."""
    width: int | float
    height: int | float
    owner: int | None
    """The seat whose private zone this is. Others may only add pieces to it."""
    free: bool
    """Whether any piece may be taken, and not only those on top. True of every private zone."""
    score: bool
    """Whether it is a score zone."""
    pieces: Sequence[Piece]
    """Bottom first. Piece i is `path@i` in moves."""


class StandingRow(Struct, omit_defaults=True):
    """A bar that shows how one seat is doing."""

    seat: int
    name: str
    kind: CellKind
    """The cell kind to take the bar's colour from."""
    value: int | float
    """From 0 to `maximum`."""
    maximum: int | float
    text: str
    """A caption for the bar."""
    history: Sequence[int | float]
    """The latest values, ending with `value`."""
    shared: bool
    """Whether all seats divide one `maximum`, so that their bars can be stacked."""


class StepRequest(Struct, omit_defaults=True, tag_field="type", tag="step"):
    """Lets agents play until `count` moves are made, a person is to move or the game is
    over."""

    count: int | None = None
    id: int | None = None
    """Repeated in the reply."""
    slot: int | None = None
    stream: bool | None = None
    """Sends the moves as they are made, in replies marked `partial` and then a final one."""


class SubmitRequest(Struct, omit_defaults=True, tag_field="type", tag="submit"):
    """Plays the move of the person whose turn it is."""

    action: int | None = None
    """One of a tensor turn's `actions`."""
    id: int | None = None
    """Repeated in the reply."""
    move: str | None = None
    """In the game's notation. Give this or `action`."""
    respond: bool | None = None
    """Also plays the agents' answers."""
    slot: int | None = None


class SupplyReply(Struct, omit_defaults=True, tag_field="type", tag="supply"):
    """Answers `supply`."""

    id: int | None
    """The request's, or null."""
    slot: int
    declaration: str
    """The supply's declaration with its defaults filled in, less what the client may not
    see."""
    pieces: Sequence[Mapping[str, str]]
    """One for each piece after the active one, in order."""


class SupplyRequest(Struct, omit_defaults=True, tag_field="type", tag="supply"):
    """Asks for the exact odds of the Tetris pieces to come, given what the client has seen."""

    depth: int
    """How many pieces after the active one."""
    id: int | None = None
    """Repeated in the reply."""
    room: str | None = None
    """Asks about this room in place of a slot."""
    slot: int | None = None


class Table(Struct, omit_defaults=True):
    """The stacks on a table, and what has been said about them."""

    viewer: int | None
    """The seat whose knowledge this is; null for a spectator."""
    width: int | float
    """Every stack lies between 0 and this."""
    height: int | float
    stacks: Sequence[Stack]
    """One for each path, empty or not, in the same order in every frame."""
    claims: Sequence[Claim]
    """The latest claims, oldest first. They are what players said, and may be bluffs."""
    retired: Sequence[Retirement]
    """The conversions that the last move ended."""
    agreed: Sequence[int]
    """The seats that have agreed to end the game."""


class TransitionStill(Struct, omit_defaults=True):
    """One picture of a move's animation."""

    board: Board
    weight: int | float
    """How long to show it, relative to the move's other stills."""


class Turn(Struct, omit_defaults=True):
    """A position in the lean or tensor view."""

    index: int
    """How many moves have been played."""
    to_move: int | None
    """The seat to move; null when no more moves can be played."""
    move: str | None
    """The last move's notation; null at index 0."""
    verdict: Verdict | None
    """The gate's verdict on the last move; null if it met no gate."""
    position: str
    """The game's position text."""
    legal: Sequence[str]
    """What `submit` accepts. Filled only when a person is to move."""
    scores: Sequence[int | float]
    """By seat, if the game keeps score."""
    actions: Sequence[int] | None = None
    """In the tensor view: the number of each move in `legal`."""
    extra: Sequence[int | float] | None = None
    """In the tensor view: a number from -1 to 1 for each of `space.extra`."""
    grid: Sequence[int] | None = None
    """In the tensor view: one of `space.codes` for each cell, by rows, from the mover's
    side."""
    outcome: Outcome | None = None
    """Present once no more moves can be played."""
    rewards: Sequence[int | float] | None = None
    """In the tensor view: what the last move earned each seat."""


class TurnsReply(Struct, omit_defaults=True, tag_field="type", tag="turns"):
    """Positions in the lean or tensor view."""

    id: int | None
    """The request's, or null."""
    slot: int
    turns: Sequence[Turn]
    """Oldest first. Empty if no move could be played."""
    partial: bool | None = None
    """Whether more replies to this request follow."""
    session: SessionInfo | None = None
    """Only in the reply to `open`."""
    stopped: Stopped | None = None
    """In the final reply to `step`, and to `submit` with `respond`."""


class UndoRequest(Struct, omit_defaults=True, tag_field="type", tag="undo"):
    """Takes moves back, whoever played them."""

    count: int | None = None
    id: int | None = None
    """Repeated in the reply."""
    slot: int | None = None


class UnseekRequest(Struct, omit_defaults=True, tag_field="type", tag="unseek"):
    """Withdraws the connection's seek."""

    id: int | None = None
    """Repeated in the reply."""


class UpdateReply(Struct, omit_defaults=True, tag_field="type", tag="update"):
    """One change to a room. It answers `move`, `act` and `say`, and is pushed to every other
    reader."""

    room: str
    seq: int
    """Rises by one with each update. One that is no higher than the last is a repeat."""
    version: int
    """Rises with each change of position, takebacks included."""
    clocks: Sequence[int] | None = None
    """Each seat's milliseconds, in a room with a clock."""
    delta: Delta | None = None
    """The new position in the delta view."""
    frame: Frame | None = None
    """The new position in the full view, and after a takeback in the delta view."""
    id: int | None = None
    """The request's, or null."""
    running: int | None = None
    """The seat whose clock is running; absent if none is."""
    said: ChatLine | None = None
    state: RoomState | None = None
    """Only when it changed."""
    turn: Turn | None = None
    """The new position in the lean view."""


class ViewReply(Struct, omit_defaults=True, tag_field="type", tag="view"):
    """Answers `view`."""

    id: int | None
    """The request's, or null."""
    slot: int
    snapshot: int
    """The current frame's index."""
    facts: Mapping[str, Scalar]
    """The part's id for each piece that the client sees now, by the piece's `object`."""
    observations: Sequence[Observation]
    """The client's own, oldest first."""
    claims: Sequence[Claim]
    """Everyone's, oldest first."""


class ViewRequest(Struct, omit_defaults=True, tag_field="type", tag="view"):
    """Asks what the client knows of a tabletop: what it sees, what it has observed and what was
    claimed."""

    id: int | None = None
    """Repeated in the reply."""
    room: str | None = None
    """Asks about this room in place of a slot."""
    slot: int | None = None


class WatchRequest(Struct, omit_defaults=True, tag_field="type", tag="watch"):
    """Enters a room as a spectator. A player who has a seat there returns to it."""

    room: str
    id: int | None = None
    """Repeated in the reply."""
    invite: str | None = None
    """Either of a private room's invites."""
    since: int | None = None
    """Asks for the updates after this `seq`, in `missed`."""


class WelcomeReply(Struct, omit_defaults=True, tag_field="type", tag="welcome"):
    """Answers `hello`."""

    id: int | None
    """The request's, or null."""
    version: str
    """The server's protocol version."""
    player: Player
    token: str
    """Signs this player in again, through `hello`. It is a secret."""
    limits: Limits


Action: TypeAlias = Literal[
    "resign", "offer_draw", "offer_rematch", "accept", "decline", "abort", "offer_takeback", "fill"
]
"""What a player can do in a room besides moving. `abort`: Ends the room with no result, until
every person has moved once. `offer_takeback`: Asks to go back to before the player's last move.
`fill`: The creator gives the open seats to agents."""
ArrowRole: TypeAlias = Literal["played", "proposed"]
"""Which move an arrow shows. `proposed`: A proposal that the gate replaced."""
CellKind: TypeAlias = Literal[
    "empty",
    "wall",
    "piece_0",
    "piece_1",
    "piece_2",
    "piece_3",
    "piece_4",
    "piece_5",
    "king_0",
    "king_1",
    "snake_head",
    "snake_body",
    "apple",
    "covered",
    "flag",
    "revealed",
    "mine",
    "tile",
    "block_i",
    "block_j",
    "block_l",
    "block_o",
    "block_s",
    "block_t",
    "block_z",
    "brick",
    "ball",
    "paddle",
    "void",
    "dark",
    "ghost",
]
"""What a cell holds. `void`: Not part of the board. `dark`: An empty dark square. `ghost`:
Where a falling piece would land."""
ConversionMode: TypeAlias = Literal["objective", "counter"]
"""What a piece can be converted into. `objective`: Survives a move from one score zone to
another. `counter`: Survives a move within its zone."""
Effort: TypeAlias = Literal["quick", "deep", "exact"]
"""How hard to analyse. `quick`: Tens of milliseconds. `deep`: A second or two. `exact`: Until
there is a proof, in a game that has a solver."""
EndedBy: TypeAlias = Literal["rules", "resign", "time", "absence", "agreement", "abort"]
"""What ended a room's game."""
ErrorCode: TypeAlias = Literal["message", "spec", "session", "internal", "limit", "denied"]
"""The kind of an error. `message`: The request is malformed. `spec`: The game, seats, size,
rules, world or data are not allowed. `session`: The request is fine, but not now. `internal`: A
bug in the server. `limit`: A limit was reached; `reason` is its name in `welcome.limits`.
`denied`: The client may not do this."""
Facing: TypeAlias = Literal["face", "back", "standing", "tap"]
"""How a piece lies. `standing`: Upright, on an edge. `tap`: Face up, and a quarter turn
clockwise."""
FileFormat: TypeAlias = Literal["gdr", "pdn", "sgf"]
"""A file format for games. `gdr`: A replay of any game, with its frames. It can be exported,
but not imported. `pdn`: Portable Draughts Notation. `sgf`: Smart Game Format."""
Grade: TypeAlias = Literal["inaccuracy", "best", "good", "blunder", "unknown"]
"""An oracle's opinion of a move. `best`: No move is better. `good`: It keeps the result, or is
estimated to give up little. `blunder`: It gives up a win or a draw, or is estimated to give up
much. `unknown`: The oracle could not tell."""
Hypothesis: TypeAlias = Literal["h0", "h1"]
"""What a sequential test accepted. `h0`: The lead is `elo0` rather than `elo1`. `h1`: The lead
is `elo1` rather than `elo0`."""
Layout: TypeAlias = Literal["square", "pointy", "flat"]
"""The shape and arrangement of a board's cells. `pointy`: Hexagons with a corner on top, in
rows. `flat`: Hexagons with an edge on top, in columns."""
LoopKind: TypeAlias = Literal["optional", "mandatory"]
"""Whether anyone could have left a loop. `mandatory`: Each of its moves was the only legal
one."""
LoopPhase: TypeAlias = Literal["detected", "ended"]
"""Whether a loop has been resolved."""
Measure: TypeAlias = Literal["ban", "unban", "mute", "close_room", "erase"]
"""What an operator can do about a player or a room. `ban`: Closes the player's sockets, and
refuses their `hello`. `unban`: Lifts a ban and a mute. `mute`: Refuses the player's `say`.
`close_room`: Aborts the room's game. `erase`: Removes the player's name, chat and titles from
all that is stored."""
Mode: TypeAlias = Literal["watch", "you"]
"""What a front end should offer first. `watch`: Watching agents play. `you`: Playing the first
seat."""
OfferKind: TypeAlias = Literal["draw", "takeback", "rematch"]
"""What an offer proposes."""
OnAbsence: TypeAlias = Literal["forfeit", "wait", "agent"]
"""What becomes of a player who stays away. `agent`: An agent moves for them until they
return."""
Operation: TypeAlias = Sequence[Any]
"""`[path, value]` sets, `[path, '+', n]` adds to a whole number, and `[path, start, delete,
items]` splices a list. A path is a list of keys and indexes."""
Operator: TypeAlias = Literal["<", "<=", "==", "!=", ">=", ">", "in"]
"""How a rule compares."""
Overlay: TypeAlias = Literal[
    "last_move", "selected", "winning", "rejected", "chosen", "changed", "target_near", "target_far"
]
"""Why a cell is highlighted. `rejected`: The target of a proposal that the gate refused.
`chosen`: The target of the move played in its place. `changed`: A piece that the move took or
turned. `target_near`: A selected piece can get here in one step. `target_far`: A selected piece
can jump here."""
PathKind: TypeAlias = Literal["body"]
"""What a path stands for."""
Regime: TypeAlias = Literal["worst_case", "expected", "clairvoyant"]
"""What an agent assumes about the future."""
RoomStatus: TypeAlias = Literal["playing", "finished", "waiting", "aborted"]
"""How far a room's game has come. `waiting`: A seat is open, or its player is not there yet.
`aborted`: It ended with no result."""
RuleKind: TypeAlias = Literal["int", "text", "switch", "choice", "file"]
"""The type of a rule's value. `switch`: A boolean. `choice`: One of `choices`. `file`: One of
`choices`, or a file's text. The command line takes its path."""
Scalar: TypeAlias = bool | int | float | str
"""A boolean, a number or text."""
Stopped: TypeAlias = Literal["cancelled", "count", "person", "over", "size"]
"""Why agents stopped playing. `count`: As many moves as were asked for have been played.
`person`: A person is to move. `over`: No more moves can be played. `size`: The reply is nearly
as large as one may be; send `step` for the rest."""
Verdict: TypeAlias = Literal["act", "degrade", "abstain"]
"""What the gate made of a proposal. `act`: It passed every check, and was played. `degrade`: It
failed a check, and a move that passes them all was played. `abstain`: No move passes, so the
best one was played; `lapse` says why."""
View: TypeAlias = Literal["full", "delta", "lean", "tensor"]
"""The form in which a connection is told about moves. `full`: `frames`, for front ends.
`delta`: `frames` to open and then `deltas`, for big boards and slow links. `lean`: `turns`, for
bots. `tensor`: `turns` with numbers, for learning agents."""
Operand: TypeAlias = Scalar | Sequence[Scalar]
"""A rule's constant: a list for `in`, and otherwise a scalar."""
Reply: TypeAlias = (
    WelcomeReply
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
    | ErrorReply
)
"""What the server sends."""
Request: TypeAlias = (
    HelloRequest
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
    | ResultsRequest
)
"""What a client sends."""

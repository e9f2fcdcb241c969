//! Dash, a race that exists to exercise the traits: chance, a hidden card, up to six players, real
//! time, pieces that move, and rule options.
//!
//! Each player runs along a lane, by one cell (`walk`) or by their secret card (`dash`), which the
//! world then replaces. Every fourth cell is a pit that sends a runner back to the start.

use std::borrow::Cow;
use std::sync::Arc;

use grounded_decision_engine::agent::AgentDef;
use grounded_decision_engine::game::*;
use grounded_decision_engine::level::Level;
use grounded_decision_engine::rng::{Rng, WorldRng};
use grounded_decision_engine::setup::{RuleDef, RuleValues, Size, Sizes};
use grounded_decision_engine::worker::{Interrupted, Worker};
use grounded_decision_engine::world::Future;
use grounded_decision_protocol::{
    Board, CellKind, Check, Effort, KeyBinding, Mode, Named, Number, Point, RealtimeControls,
    Regime, Scalars, Span, Text, TransitionStill,
};

const fn rule(name: &'static str, values: RuleValues) -> RuleDef {
    RuleDef { name, label: name, help: name, requires: &[], values }
}

const STARTS: &[Named] = &[Named::new("line", "All level."), Named::new("ahead", "One cell in.")];

pub static DEF: GameDef = GameDef {
    name: "dash",
    title: "Dash",
    guide: "A race, for tests.",
    mode: Mode::You,
    sizes: Sizes {
        default: Size::new(12, 6),
        width: Span::new(5, 256),
        height: Span::new(6, 6),
        square: false,
        usual: &[Size::new(30, 6)],
        cases: &[],
        named: &[("marathon", Size::new(256, 6))],
    },
    rules: &[
        rule("players", RuleValues::Int { span: Span::new(1, 6), default: 3, zero_is_off: false }),
        rule("pit_gap", RuleValues::Int { span: Span::new(2, 9), default: 4, zero_is_off: true }),
        rule("real_time", RuleValues::Switch { default: false }),
        rule("start", RuleValues::Choice(STARTS)),
    ],
    worlds: &[
        Named::new("random", "Cards 2 and 3 are alike."),
        Named::new("adversarial", "Always a 2."),
    ],
    agents: &[
        AgentDef::RANDOM,
        AgentDef::greedy("Always dashes."),
        AgentDef::search(Regime::Expected, "Always walks."),
        AgentDef::gated(Regime::WorstCase, "Dashes, but not into a pit."),
        AgentDef::grounded(Regime::Expected, "Walks, but not into a pit."),
        AgentDef::clairvoyant("Dashes if the next card is a 3."),
    ],
    checks: &[Named::new("no_pit", "The move does not end in a pit.")],
    oracles: &[OracleDef {
        name: "distance",
        description: "Further is better.",
        effort: Effort::Quick,
    }],
    trials: Trials { max_steps: 60, opening_plies: 0, solo_metric: Metric::SCORE },
    records: None,
    configure: |settings| {
        Ok(Arc::new(Dash {
            length: settings.size.width,
            players: settings.int("players") as usize,
            pit_gap: settings.int("pit_gap") as usize,
            real_time: settings.switch("real_time"),
            head_start: usize::from(settings.text("start") == "ahead"),
        }))
    },
};

#[derive(Clone)]
struct Dash {
    length: usize,
    players: usize,
    pit_gap: usize,
    real_time: bool,
    head_start: usize,
}

#[derive(Clone)]
struct Race {
    places: [usize; 6],
    /// 0 until it is dealt, and in a view for the cards of others.
    cards: [usize; 6],
    turn: usize,
}

/// `Fly` is never legal, and `Crash` stands for a bug in the rules.
#[derive(Clone, Copy, PartialEq)]
enum Pace {
    Walk,
    Dash,
    Fly,
    Crash,
}

const PACES: [(Pace, &str); 4] =
    [(Pace::Walk, "walk"), (Pace::Dash, "dash"), (Pace::Fly, "fly"), (Pace::Crash, "crash")];

#[derive(Clone)]
struct Card(usize);

impl Dash {
    fn landing(&self, race: &Race, pace: Pace) -> usize {
        let stride = if pace == Pace::Dash { race.cards[race.turn] } else { 1 };
        (race.places[race.turn] + stride).min(self.length - 1)
    }

    fn is_pit(&self, place: usize) -> bool {
        place.is_multiple_of(self.pit_gap) && place < self.length - 1
    }

    fn winner(&self, race: &Race) -> Option<usize> {
        race.places.iter().position(|&place| place == self.length - 1)
    }

    fn undealt(&self, race: &Race) -> Option<usize> {
        race.cards[..self.players].iter().position(|&card| card == 0)
    }
}

impl Rules for Dash {
    type State = Race;
    type View = Race;
    type Move = Pace;
    type Chance = Card;

    fn players(&self) -> &[&'static str] {
        &["Red", "Gold", "Green", "Blue", "Violet", "Teal"][..self.players]
    }

    fn start(&self) -> Race {
        Race { places: [self.head_start; 6], cards: [0; 6], turn: 0 }
    }

    fn next(&self, race: &Race) -> Next {
        match (self.winner(race), self.undealt(race)) {
            (Some(_), _) => Next::Over,
            (_, Some(_)) => Next::World,
            _ => Next::Seat(race.turn),
        }
    }

    fn view<'s>(&self, race: &'s Race, viewer: Option<usize>) -> Cow<'s, Race> {
        let cards =
            std::array::from_fn(|seat| if viewer == Some(seat) { race.cards[seat] } else { 0 });
        Cow::Owned(Race { cards, ..race.clone() })
    }

    fn legal_moves(&self, _: &Race, moves: &mut Vec<Pace>) {
        moves.extend([Pace::Walk, Pace::Dash]);
    }

    fn is_legal(&self, _: &Race, pace: &Pace) -> bool {
        *pace != Pace::Fly
    }

    fn play(&self, race: &mut Race, &pace: &Pace) {
        let landing = self.landing(race, pace);
        race.places[race.turn] = if self.is_pit(landing) { 0 } else { landing };
        assert!(pace != Pace::Crash, "a deliberate crash");
        race.cards[race.turn] *= usize::from(pace != Pace::Dash);
        race.turn = (race.turn + 1) % self.players;
    }

    fn ending(&self, race: &Race) -> Ending {
        let places = &race.places[..self.players];
        let placing = |own: &usize| 1 + places.iter().filter(|&other| other > own).count();
        Ending {
            winner: self.winner(race),
            reason: "home".into(),
            placings: places.iter().map(placing).collect(),
        }
    }

    fn scores(&self, race: &Race) -> Vec<Number> {
        (0..self.players).map(|seat| self.progress(race, seat)).collect()
    }

    fn controls(&self) -> Option<RealtimeControls> {
        let keys =
            vec![KeyBinding { key: " ".into(), notation: "dash".into(), label: "Dash".into() }];
        let idle_move = Some("walk".into());
        self.real_time.then_some(RealtimeControls {
            tick_ms: 200,
            keys,
            idle_move,
            repeat_last: false,
        })
    }
}

impl Chance<Dash> for Card {
    fn draw(
        _: &Dash,
        _: &Race,
        mode: &str,
        rng: &mut WorldRng,
        worker: &mut Worker,
    ) -> Result<Self, Interrupted> {
        if mode == "random" {
            return Ok(Self(2 + rng.below(2)));
        }
        worker.search(0).map(|_| Self(2))
    }

    fn apply(&self, game: &Dash, race: &mut Race) {
        race.cards[game.undealt(race).unwrap()] = self.0;
    }

    fn write(&self, _: &Dash, _: &Race) -> String {
        self.0.to_string()
    }

    fn read(_: &Dash, _: &Race, text: &str) -> Option<Self> {
        text.parse().ok().filter(|card| [2, 3].contains(card)).map(Self)
    }
}

impl Notation for Dash {
    fn notation(&self, pace: &Pace) -> Text {
        PACES[*pace as usize].1.into()
    }

    fn parse_move(&self, _: &Race, text: &str) -> Result<Pace, String> {
        Ok(PACES.iter().find(|(_, name)| name.eq_ignore_ascii_case(text)).ok_or("no such pace")?.0)
    }

    fn describe(&self, _: &Race, pace: &Pace) -> Text {
        self.notation(pace)
    }

    fn why_illegal(&self, _: &Race, _: &Pace) -> String {
        "runners have no wings".into()
    }

    fn position(&self, race: &Race) -> String {
        format!("{:?} {:?}", &race.places[..self.players], &race.cards[..self.players])
    }

    fn parse_position(&self, _: &str) -> Result<Race, String> {
        Err("the cards are hidden".into())
    }
}

impl Picture for Dash {
    fn board(&self, race: &Race) -> Board {
        Board::from_fn(self.players, self.length, |Point { row, column }| match column {
            _ if race.places[row] == column => CellKind::PIECES[row],
            _ if self.is_pit(column) => CellKind::Wall,
            _ => CellKind::Empty,
        })
    }

    fn cells(&self, race: &Race, &pace: &Pace) -> Vec<Point> {
        [race.places[race.turn], self.landing(race, pace)]
            .map(|place| Point::new(race.turn, place))
            .into()
    }

    fn stills(&self, change: &Change<Self>) -> Vec<TransitionStill> {
        let fell = change.after.places[change.seat] == 0;
        Vec::from_iter(
            fell.then(|| TransitionStill { board: self.board(change.before), weight: 1.into() }),
        )
    }

    fn event(&self, change: &Change<Self>) -> Option<Event> {
        (change.after.places[change.seat] == 0).then(|| Event {
            text: "a fall".into(),
            size: 1,
            big: true,
        })
    }

    fn stats(&self, race: &Race) -> Scalars {
        Scalars::default().with("card", race.cards.iter().sum::<usize>())
    }

    fn progress_style(&self) -> Progress {
        match self.players {
            1 => Progress::Sparkline { label: "place" },
            _ => Progress::Standings {
                unit: "cells",
                maximum: (self.length as u32).into(),
                shared: false,
            },
        }
    }

    fn progress(&self, race: &Race, seat: usize) -> Number {
        (race.places[seat] as u32).into()
    }
}

impl Checks for Dash {
    type Survey = ();
    type Evidence = bool;

    fn survey(&self, _: &Race, _: Level, _: &mut Worker) -> Result<(), Interrupted> {
        Ok(())
    }

    fn examine(
        &self,
        race: &Race,
        (): &mut (),
        &pace: &Pace,
        _: &mut Worker,
    ) -> Result<bool, Interrupted> {
        Ok(!self.is_pit(self.landing(race, pace)))
    }

    fn passes(&self, safe: &bool) -> bool {
        *safe
    }

    fn fallback(
        &self,
        race: &Race,
        (): &mut (),
        refused: Option<&Pace>,
        _: &mut Worker,
    ) -> Result<Pace, Interrupted> {
        let safe = [Pace::Dash, Pace::Walk]
            .into_iter()
            .find(|&pace| !self.is_pit(self.landing(race, pace)));
        Ok(safe.or(refused.copied()).unwrap_or(Pace::Walk))
    }

    fn explain(&self, _: &Race, _: &Pace, &passed: &bool) -> Vec<Check> {
        vec![Check { name: "no_pit".into(), passed, explanation: "Looked at the cell.".into() }]
    }

    fn lapse(&self, _: &Race, _: &bool) -> Text {
        "Both paces end in a pit.".into()
    }
}

impl Thought for Card {
    fn note(&self) -> Text {
        "kept its card".into()
    }

    fn metrics(&self) -> Scalars {
        Scalars::default()
    }
}

impl Agents for Dash {
    type Thought = Card;

    fn greedy(&self, _: &Race, _: &mut Rng) -> Pace {
        Pace::Dash
    }

    fn search(
        &self,
        _: &Race,
        _: Level,
        _: &mut Rng,
        _: &mut Worker,
    ) -> Result<(Pace, Card), Interrupted> {
        Ok((Pace::Walk, Card(0)))
    }

    fn foresee(
        &self,
        mut future: Future<Self>,
        _: Level,
        _: &mut Rng,
        worker: &mut Worker,
    ) -> Result<(Pace, Card), Interrupted> {
        let seat = future.state.turn;
        future.play(self, &Pace::Dash, worker)?;
        let card = future.state.cards[seat];
        Ok((if card == 3 { Pace::Dash } else { Pace::Walk }, Card(card)))
    }
}

impl grounded_decision_engine::game::Tensor for Dash {}

impl Analyst for Dash {
    fn analyse(
        &self,
        race: &Race,
        inquiry: Inquiry,
        _: &mut Worker,
        report: &mut dyn FnMut(Appraisal<Pace>),
    ) -> Result<(), Interrupted> {
        let rating = |pace| Rating::estimated(self.landing(race, pace) as f64 / self.length as f64);
        let rated = |candidate| RatedMove { candidate, rating: rating(candidate), note: "".into() };
        let moves = self.move_list(race).into_iter().filter(|_| inquiry.moves).map(rated).collect();
        let (summary, metrics) = ("Dash.".into(), Scalars::default());
        report(Appraisal {
            method: "distance",
            rating: rating(Pace::Dash),
            summary,
            moves,
            heat: Vec::new(),
            metrics,
        });
        Ok(())
    }
}

//! Which agents play each game of a comparison, and from which seed.

use std::ops::Range;
use std::sync::Arc;

use crate::agent::Agent;
use crate::game::{AnyGame, Metric};
use crate::protocol::{
    ComparePlan, CompareSpec, Error, Id, Limit, Limits, Natural, SessionSpec, SprtSpec, Text,
};
use crate::rng::Rng;
use crate::setup::{self, PERSON, Registry, Seat, Setup};

const MOST_AGENTS: usize = 8;
const MOST_OPENING_PLIES: usize = 1000;
/// The largest lead that a sequential test may ask about. Far beyond it, the search for the
/// likeliest distribution can settle on the wrong one.
const MOST_ELO: f64 = 400.0;

/// One of the agents compared.
#[derive(Clone, Debug)]
pub struct Entrant {
    pub name: Text,
    /// A person's seat stands for a bot that the caller drives.
    pub seat: Seat,
}

/// Games that share a seed and an opening.
pub(super) struct Group {
    pub number: usize,
    pub games: Range<usize>,
    /// The place of its two agents in [`Plan::pairs`]; 0 in a game of one seat.
    pub pair: usize,
}

/// A checked comparison spec.
pub struct Plan {
    spec: CompareSpec,
    pub(super) game: Arc<dyn AnyGame>,
    pub(super) setup: Setup,
    /// What all the games' specs share.
    template: SessionSpec,
    entrants: Vec<Entrant>,
    pairs: Vec<[usize; 2]>,
    opening_plies: usize,
}

impl Plan {
    /// `outside` gives the seat of each agent's name that is not built in.
    pub fn new(
        registry: Registry,
        spec: CompareSpec,
        limits: &Limits,
        outside: impl Fn(&str) -> Option<Seat>,
    ) -> Result<Self, Error> {
        let def = setup::find(registry, &spec.game)?;
        let max_steps = spec.max_steps.filter(|steps| steps.get() > 0);
        let template = SessionSpec {
            game: def.name.into(),
            world: spec.world.clone(),
            size: spec.size.clone(),
            players: spec.players,
            until_length: spec.until_length,
            rules: spec.rules.clone(),
            max_steps: max_steps.or(Natural::new(def.trials.max_steps)),
            ..SessionSpec::default()
        };
        let (game, setup) = setup::resolve(registry, &template, limits)?;
        check_counts(&spec, &template)?;

        let entrant = |(place, name): (usize, &String)| match outside(name) {
            Some(seat) => Ok(Entrant { name: name.clone().into(), seat }),
            None => {
                let field = format!("agents[{place}]");
                let agent = Agent::parse(def, name)
                    .map_err(|problem| Error::spec(&field, "unknown_agent", problem))?;
                // Its games may be merged with another server's, so no agent is lowered.
                if agent.within(limits).ok().map(Agent::name) != Some(agent.name()) {
                    let what = format_args!("{} is too strong; name a level", agent.name());
                    return Err(limits
                        .exceeded(Limit::Level, what)
                        .at(format_args!("spec.{field}")));
                }
                Ok(Entrant { name: agent.name(), seat: Seat::Agent(agent) })
            }
        };
        let entrants: Vec<_> =
            spec.agents.iter().enumerate().map(entrant).collect::<Result<_, _>>()?;
        let count = entrants.len();
        let mut pairs: Vec<_> =
            (0..count).flat_map(|a| (a + 1..count).map(move |b| [a, b])).collect();
        if count == 1 && setup.seats.len() > 1 {
            pairs.push([0, 0]);
        }
        let opening_plies = spec.opening_plies.map_or(def.trials.opening_plies, Natural::count);
        let plan = Self { spec, game, setup, template, entrants, pairs, opening_plies };
        if plan.total() as u64 > limits.comparison_games {
            let what = format_args!("{} games are too many", plan.total());
            return Err(limits.exceeded(Limit::ComparisonGames, what).at("spec.games"));
        }
        Ok(plan)
    }

    pub fn spec(&self) -> &CompareSpec {
        &self.spec
    }

    pub fn entrants(&self) -> &[Entrant] {
        &self.entrants
    }

    pub fn opening_plies(&self) -> usize {
        self.opening_plies
    }

    /// The entrants that are compared with each other, by their places.
    pub(super) fn pairs(&self) -> &[[usize; 2]] {
        &self.pairs
    }

    pub(super) fn is_solo(&self) -> bool {
        self.setup.seats.len() == 1
    }

    pub(super) fn metric(&self) -> Metric {
        if self.is_solo() { self.setup.def.trials.solo_metric } else { Metric::POINTS }
    }

    pub fn total(&self) -> usize {
        let each = if self.is_solo() { self.entrants.len() } else { self.pairs.len() };
        self.spec.games.count().saturating_mul(each)
    }

    pub fn info(&self) -> ComparePlan {
        ComparePlan {
            game: self.setup.def.name.into(),
            title: self.setup.def.title.into(),
            agents: self.entrants.iter().map(|entrant| entrant.name.clone()).collect(),
            total: self.total(),
            metric: self.metric().name.into(),
            higher_is_better: self.metric().higher_is_better,
            max_steps: self.setup.max_steps,
        }
    }

    /// The size of a whole group, and the number of games in whole groups. When `games` is odd, each
    /// pair ends with a group of one.
    fn layout(&self) -> (usize, usize) {
        if self.is_solo() {
            (self.entrants.len(), self.total())
        } else {
            (2, self.spec.games.count() / 2 * 2 * self.pairs.len())
        }
    }

    /// The pairs take turns, so any run of games from the first is fair to all.
    pub(super) fn group(&self, number: usize) -> Group {
        let (size, in_whole_groups) = self.layout();
        let games = match number.checked_sub(in_whole_groups / size) {
            None => number * size..(number + 1) * size,
            Some(past) => in_whole_groups + past..in_whole_groups + past + 1,
        };
        Group { number, games, pair: if self.is_solo() { 0 } else { number % self.pairs.len() } }
    }

    pub(super) fn group_of(&self, index: usize) -> Group {
        let (size, in_whole_groups) = self.layout();
        self.group(index.min(in_whole_groups) / size + index.saturating_sub(in_whole_groups))
    }

    /// The place among the entrants of each seat's occupant in game `index`.
    pub fn seating(&self, index: usize) -> impl Iterator<Item = usize> + Clone + use<> {
        let group = self.group_of(index);
        let leg = index - group.games.start;
        let pair = if self.is_solo() { [leg; 2] } else { self.pairs[group.pair] };
        (0..self.setup.seats.len()).map(move |seat| pair[(seat + leg) % 2])
    }

    /// The spec of game `index`, less its moves. An outside bot's seat is a person's.
    pub(super) fn spec_of(&self, index: usize) -> SessionSpec {
        let name = |entrant: usize| match &self.entrants[entrant] {
            Entrant { seat: Seat::Person { .. }, .. } => PERSON.to_owned(),
            Entrant { name, .. } => name.to_string(),
        };
        let drawn = Rng::keyed(self.spec.seed.get(), self.group_of(index).number).bits();
        let seed = Id::new(drawn >> 12).expect("52 bits fit");
        SessionSpec {
            agents: self.seating(index).map(name).collect(),
            seed,
            ..self.template.clone()
        }
    }

    /// The agents of game `index`, by seat.
    pub fn names(&self, index: usize) -> Vec<Text> {
        self.seating(index).map(|entrant| self.entrants[entrant].name.clone()).collect()
    }
}

fn check_counts(spec: &CompareSpec, template: &SessionSpec) -> Result<(), Error> {
    /// Every game repeats these texts, so padding in them would be multiplied.
    const MOST_SETTINGS_BYTES: usize = 64 << 10;
    let refuse = |field: &str, message: String| Err(Error::spec(field, "bad_comparison", message));
    if !(1..=MOST_AGENTS).contains(&spec.agents.len()) {
        return refuse(
            "agents",
            format!("a comparison takes 1 to {MOST_AGENTS} agents, not {}", spec.agents.len()),
        );
    }
    if spec.games.get() == 0 {
        return refuse("games", "a comparison takes at least 1 game".into());
    }
    if spec.opening_plies.is_some_and(|plies| plies.count() > MOST_OPENING_PLIES) {
        return refuse(
            "opening_plies",
            format!("an opening has at most {MOST_OPENING_PLIES} plies"),
        );
    }
    if serde_json::to_vec(template).is_ok_and(|json| json.len() > MOST_SETTINGS_BYTES) {
        return refuse(
            "rules",
            format!("the game's settings take more than {MOST_SETTINGS_BYTES} bytes"),
        );
    }
    let Some(SprtSpec { elo0, elo1, alpha, beta }) = spec.sprt else { return Ok(()) };
    if spec.agents.len() != 2 {
        return refuse("sprt", "a sequential test takes exactly 2 agents".into());
    }
    if !(-MOST_ELO <= elo0 && elo0 < elo1 && elo1 <= MOST_ELO) {
        return refuse(
            "sprt.elo1",
            format!("elo0 must be less than elo1, and both within {MOST_ELO} of 0"),
        );
    }
    for (field, chance) in [("alpha", alpha), ("beta", beta)] {
        if !(1e-9..0.5).contains(&chance) {
            return refuse(
                &format!("sprt.{field}"),
                format!("{field} must be at least 1e-9 and under 0.5"),
            );
        }
    }
    Ok(())
}

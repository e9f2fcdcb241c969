//! The greedy snake, and the search that plans a route for each apple.

use std::cmp::Reverse;
use std::sync::{Mutex, PoisonError};

use super::grid::{Cell, Direction};
use super::position::Story;
use super::route::{Planner, Route};
use super::{Position, Snake};
use crate::game::{Agents, Thought};
use crate::level::Level;
use crate::protocol::Text;
use crate::rng::Rng;
use crate::worker::{Interrupted, Worker};
use crate::world::Future;

/// For each apple.
const ROUTE_NODES: u64 = 20_000;
/// The routes that the clairvoyant agent follows up.
const ROUTES_FORESEEN: usize = 6;

#[derive(Clone, Copy, Debug)]
pub enum Method {
    Planned,
    Touring,
    Escaping,
}

impl Thought for Method {
    fn note(&self) -> Text {
        match self {
            Self::Planned => "follows its route to the apple".into(),
            Self::Touring => "keeps to a cycle until it can plan a route".into(),
            Self::Escaping => "looks for a way back to a cycle".into(),
        }
    }
}

/// The route for one apple, as planned when it came.
#[derive(Debug)]
struct Plan {
    /// The game until then, the level, and whether the future was in sight.
    occasion: (Story, Level, bool),
    /// Each move, with the game that leads up to it.
    moves: Vec<(Story, Direction)>,
}

/// Saves planning the same route again for each of its moves. The plan follows from the position,
/// so no decision depends on what is here.
#[derive(Debug, Default)]
pub(super) struct Memo(Mutex<Option<Plan>>);

/// Each match starts with none.
impl Clone for Memo {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// The proof's own move, for a snake that may be going in circles. That is slow but sure, so it is
/// played in spells at first, and for good after a board's worth of moves without the apple.
fn starving_move(view: &Position) -> Option<Direction> {
    let spell = view.grid.width + view.grid.height + view.length();
    let is_starving = view.hunger() / spell % 2 == 1 || view.hunger() > view.grid.area();
    is_starving.then(|| view.touring_move()).flatten()
}

impl Snake {
    fn routes(
        &self,
        body: &[Cell],
        apple: Cell,
        nodes: u64,
        worker: &mut Worker,
    ) -> Result<Vec<Route>, Interrupted> {
        Planner::new(self.grid, body, apple)
            .map_or(Ok(Vec::new()), |planner| planner.routes(nodes, worker))
    }

    /// The best route from `body`; with a future, the best together with the route after it.
    fn choose_route(
        &self,
        body: &[Cell],
        apple: Cell,
        future: Option<&Future<Self>>,
        level: Level,
        worker: &mut Worker,
    ) -> Result<Option<Route>, Interrupted> {
        let nodes = level.budget(ROUTE_NODES);
        let mut routes = self.routes(body, apple, nodes, worker)?;
        if let Some(future) = future.filter(|_| routes.len() > 1) {
            routes.truncate(ROUTES_FORESEEN);
            let mut start = future.clone();
            start.state = Position::new(self.grid, body);
            start.state.place_apple(apple);
            for route in &mut routes {
                let mut line = start.clone();
                route.steps.iter().try_for_each(|step| line.play(self, step, worker))?;
                let Some(next_apple) = line.state.apple() else { continue };
                let body: Vec<_> = line.state.body().collect();
                route.cost += self.routes(&body, next_apple, nodes / 2, worker)?[0].cost;
            }
        }
        Ok(routes.into_iter().min_by_key(|route| route.cost))
    }

    /// The next move of the route planned when the apple came, if the snake has kept to it.
    fn planned_move(
        &self,
        view: &Position,
        future: Option<&Future<Self>>,
        level: Level,
        worker: &mut Worker,
    ) -> Result<Option<Direction>, Interrupted> {
        let occasion = (view.story_at_apple(), level, future.is_some());
        let mut memo = self.memo.0.lock().unwrap_or_else(PoisonError::into_inner);
        if memo.as_ref().is_none_or(|plan| plan.occasion != occasion) {
            let Some((body, apple)) = view.body_at_apple().zip(view.apple()) else {
                return Ok(None);
            };
            let route = self.choose_route(&body, apple, future, level, worker)?;
            let steps = route.into_iter().flat_map(|route| route.steps);
            let moves = steps.scan(occasion.0, |story, step| {
                Some((std::mem::replace(story, story.then(step as usize)), step))
            });
            *memo = Some(Plan { occasion, moves: moves.collect() });
        }
        let planned = memo.as_ref().and_then(|plan| plan.moves.get(view.hunger()));
        Ok(planned.filter(|planned| planned.0 == view.story()).map(|planned| planned.1))
    }

    fn think(
        &self,
        view: &Position,
        future: Option<&Future<Self>>,
        level: Level,
        worker: &mut Worker,
    ) -> Result<(Direction, Method), Interrupted> {
        if let Some(direction) = self.planned_move(view, future, level, worker)? {
            return Ok((direction, Method::Planned));
        }
        if let Some(direction) = starving_move(view) {
            return Ok((direction, Method::Touring));
        }
        // Routes need the whole body on the lanes, so that comes before the apple.
        let demerit = |direction| {
            let sound = view.sound_length_after(direction).min(view.length() + 1);
            (Reverse(sound), view.gap_after(direction))
        };
        Ok(match self.passing_move(view, demerit, worker)? {
            Some(direction) => (direction, Method::Touring),
            None => (self.escaping_move(view, None, level, worker)?, Method::Escaping),
        })
    }
}

impl Agents for Snake {
    type Thought = Method;

    fn greedy(&self, view: &Position, rng: &mut Rng) -> Direction {
        let touring = starving_move(view);
        let nearest = || rng.best_by_key(view.open_moves(), |&way| Reverse(view.gap_after(way)));
        touring.or_else(nearest).unwrap_or(view.heading())
    }

    fn search(
        &self,
        view: &Position,
        level: Level,
        _: &mut Rng,
        worker: &mut Worker,
    ) -> Result<(Direction, Method), Interrupted> {
        self.think(view, None, level, worker)
    }

    fn foresee(
        &self,
        future: Future<Self>,
        level: Level,
        _: &mut Rng,
        worker: &mut Worker,
    ) -> Result<(Direction, Method), Interrupted> {
        self.think(&future.state, Some(&future), level, worker)
    }
}

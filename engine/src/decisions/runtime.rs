//! The games' gate, with checks that are given as rules.

use std::cmp::Ordering;
use std::collections::HashSet;

use crate::gate::{self, Guard};
use crate::protocol::reply::Decided;
use crate::protocol::request::Runtime;
use crate::protocol::{
    Case, CaseDecision, Check, Counters, Error, Fields, Operand, Operator, Rule, Scalar, Verdict,
    quoted,
};
use crate::session::Failure;
use crate::worker::{Interrupted, Worker};

/// Keeps the names, which every decision repeats, from swelling the reply.
const MOST_NAME_BYTES: usize = 64;
const MOST_RULES: usize = 1000;

/// What a rule compares a field with.
enum Reference<'r> {
    Value(&'r Scalar),
    Fact(&'r str),
    /// The members, as JSON.
    Set(HashSet<String>),
}

struct Test<'r> {
    rule: &'r Rule,
    reference: Reference<'r>,
}

fn json(value: &Scalar) -> String {
    serde_json::to_string(value).expect("a scalar is plain data")
}

fn shown(value: &Scalar) -> String {
    match value {
        Scalar::Text(text) => quoted(text),
        other => json(other),
    }
}

/// How two values of one type compare; `None` if their types differ.
fn order(left: &Scalar, right: &Scalar) -> Option<Ordering> {
    let number = |value: &Scalar| match *value {
        Scalar::Int(int) => Some(int as f64),
        Scalar::Float(float) => Some(float),
        _ => None,
    };
    match (left, right) {
        (Scalar::Bool(left), Scalar::Bool(right)) => Some(left.cmp(right)),
        (Scalar::Text(left), Scalar::Text(right)) => Some(left.cmp(right)),
        _ => number(left)?.partial_cmp(&number(right)?),
    }
}

fn is_number(value: &Scalar) -> bool {
    matches!(value, Scalar::Int(_) | Scalar::Float(_))
}

impl<'r> Test<'r> {
    fn new(place: usize, rule: &'r Rule) -> Result<Self, Error> {
        let refuse = |field: &str, message: &str| {
            Err(Error::unusable(format_args!("checks[{place}].{field}"), message))
        };
        let names = [
            ("name", &*rule.name),
            ("field", &rule.field),
            ("fact", rule.fact.as_deref().unwrap_or("-")),
        ];
        if let Some((field, _)) =
            names.iter().find(|(_, name)| !(1..=MOST_NAME_BYTES).contains(&name.len()))
        {
            return refuse(field, &format!("a rule's {field} takes 1 to {MOST_NAME_BYTES} bytes"));
        }
        let reference = match (rule.op, &rule.value, &rule.fact) {
            (_, Some(_), Some(_)) | (_, None, None) => {
                return refuse("value", "a rule takes either a value or a fact");
            }
            (Operator::In, Some(Operand::Many(members)), _) => {
                Reference::Set(members.iter().map(json).collect())
            }
            (Operator::In, ..) => {
                return refuse("value", "the operator in takes a list as its value");
            }
            (_, Some(Operand::Many(_)), _) => {
                return refuse("value", "only the operator in takes a list");
            }
            (_, Some(Operand::One(value)), _) if Self::ranks(rule.op) && !is_number(value) => {
                return refuse("value", "only numbers can be greater or less");
            }
            (_, Some(Operand::One(value)), _) => Reference::Value(value),
            (_, None, Some(fact)) => Reference::Fact(fact),
        };
        Ok(Self { rule, reference })
    }

    fn ranks(operator: Operator) -> bool {
        !matches!(operator, Operator::Equal | Operator::Unequal | Operator::In)
    }

    /// Whether the action passes, and why.
    fn run(&self, action: &Fields, facts: &Fields) -> (bool, String) {
        let field = &self.rule.field;
        let Some(own) = action.get(field) else {
            return (false, format!("The action has no {field}."));
        };
        let (other, source) = match &self.reference {
            Reference::Set(members) => {
                let passed = members.contains(&json(own));
                return (
                    passed,
                    format!(
                        "{field} is {}, which is {}in the list.",
                        shown(own),
                        if passed { "" } else { "not " }
                    ),
                );
            }
            Reference::Value(value) => (*value, String::new()),
            Reference::Fact(fact) => match facts.get(*fact) {
                Some(value) => (value, format!(" ({fact})")),
                None => return (false, format!("The case has no fact {fact}.")),
            },
        };
        let (own_text, other_text) = (shown(own), shown(other) + &source);
        let Some(order) =
            order(own, other).filter(|_| is_number(own) || !Self::ranks(self.rule.op))
        else {
            return (
                false,
                format!("{field} is {own_text}, which cannot be compared with {other_text}."),
            );
        };
        let (passed, relation) = match self.rule.op {
            Operator::Less => (order.is_lt(), "less than"),
            Operator::AtMost => (order.is_le(), "at most"),
            Operator::Equal | Operator::In => (order.is_eq(), "equal to"),
            Operator::Unequal => (order.is_ne(), "other than"),
            Operator::AtLeast => (order.is_ge(), "at least"),
            Operator::Greater => (order.is_gt(), "greater than"),
        };
        (
            passed,
            format!(
                "{field} is {own_text}, which is {}{relation} {other_text}.",
                if passed { "" } else { "not " }
            ),
        )
    }
}

struct RuleGuard<'a> {
    tests: &'a [Test<'a>],
    case: &'a Case,
}

impl<'a> Guard for RuleGuard<'a> {
    type Action = &'a Fields;
    type Evidence = Vec<Check>;

    fn examine(
        &mut self,
        action: &&'a Fields,
        worker: &mut Worker,
    ) -> Result<Vec<Check>, Interrupted> {
        worker.spend(4 * self.tests.len() as u64)?;
        let check = |test: &Test| {
            let (passed, explanation) = test.run(action, &self.case.facts);
            Check { name: test.rule.name.clone().into(), passed, explanation: explanation.into() }
        };
        Ok(self.tests.iter().map(check).collect())
    }

    fn passes(&self, checks: &Vec<Check>) -> bool {
        checks.iter().all(|check| check.passed)
    }

    fn fallback(
        &mut self,
        _: &&'a Fields,
        worker: &mut Worker,
    ) -> Result<Option<&'a Fields>, Interrupted> {
        for action in &self.case.fallbacks {
            let checks = self.examine(&action, worker)?;
            if self.passes(&checks) {
                return Ok(Some(action));
            }
        }
        Ok(None)
    }
}

pub fn runtime(request: &Runtime, worker: &mut Worker) -> Result<Decided, Failure> {
    if !(1..=MOST_RULES).contains(&request.checks.len()) {
        return Err(
            Error::unusable("checks", format!("a gate takes 1 to {MOST_RULES} checks")).into()
        );
    }
    let tests = request.checks.iter().enumerate().map(|(place, rule)| Test::new(place, rule));
    let tests: Vec<_> = tests.collect::<Result<_, _>>()?;
    let (mut decisions, mut counters) = (Vec::new(), Counters::default());
    for case in &request.cases {
        let passage = gate::pass(&mut RuleGuard { tests: &tests, case }, &&case.proposal, worker)?;
        let (action, lapse) = match passage.verdict {
            Verdict::Act => (Some(&case.proposal), ""),
            Verdict::Degrade => (passage.fallback.map(|(action, _)| action), ""),
            Verdict::Abstain => (None, "Neither the proposal nor any fallback passes every check."),
        };
        counters.moves += 1;
        *if passage.verdict == Verdict::Act {
            &mut counters.acts
        } else {
            &mut counters.overrides
        } += 1;
        decisions.push(CaseDecision {
            verdict: passage.verdict,
            action: action.cloned(),
            checks: passage.evidence,
            lapse: lapse.into(),
        });
    }
    Ok(Decided { decisions, counters })
}

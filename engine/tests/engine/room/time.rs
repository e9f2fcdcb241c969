//! Clocks, lag, absence, outages and expiry.

use grounded_decision_engine::room::{Awaited, Event};
use grounded_decision_protocol::Action;
use serde_json::{Value, json};

use super::{START, Table, duel};

const DAY: i64 = 24 * 60 * 60 * 1000;

/// After a first move each.
fn timed(options: Value) -> Table {
    let mut table = Table::started(duel("connect4"), options);
    table.play(0, "1");
    table.play(1, "1");
    table
}

fn ending(table: &Table) -> Value {
    let state = table.state();
    json!([state["status"], state["ended_by"], state["outcome"]["winner"]])
}

fn clocks(table: &mut Table) -> Value {
    let snapshot = table.snapshot(0);
    json!([snapshot["clocks"], snapshot["running"]])
}

#[test]
fn a_clock_starts_after_the_first_move_and_falls_at_zero() {
    let mut table = Table::started(
        duel("connect4"),
        json!({ "clock": { "initial_ms": 1000, "increment_ms": 100 } }),
    );
    table.wait(5000);
    table.play(0, "1");
    table.wait(5000);
    assert_eq!(clocks(&mut table), json!([[1000, 1000], null]));
    table.play(1, "1");
    table.wait(300);
    assert_eq!(clocks(&mut table), json!([[700, 1000], 0]));
    table.play(0, "2");
    table.wait(999);
    assert_eq!(
        (clocks(&mut table), ending(&table)),
        (json!([[800, 1], 1]), json!(["playing", null, null]))
    );
    table.wait(1);
    assert_eq!(
        (clocks(&mut table), ending(&table)),
        (json!([[800, 0], null]), json!(["finished", "time", 0]))
    );
}

#[test]
fn a_clock_for_each_move_is_set_anew() {
    let mut table = timed(json!({ "clock": { "per_move_ms": 1000 } }));
    for (seat, column) in [(0, "2"), (1, "2"), (0, "3")] {
        table.wait(999);
        table.play(seat, column);
    }
    assert_eq!(clocks(&mut table), json!([[1000, 1000], 1]));
}

#[test]
fn lag_credit_is_capped_by_the_move_the_quota_and_the_time_taken() {
    let mut table = timed(json!({ "clock": { "initial_ms": 100_000 } }));
    let mut credits = Vec::new();
    for (column, taken) in ["2", "2", "3", "3", "5"].into_iter().zip([40, 2000, 2000, 2000, 2000]) {
        let before = clocks(&mut table)[0][0].as_i64().unwrap();
        table.wait(taken);
        table.play_lagging(0, column, 60_000).unwrap();
        credits.push(clocks(&mut table)[0][0].as_i64().unwrap() - before + taken);
        table.play(1, if column == "5" { "6" } else { column });
    }
    assert_eq!(credits, [40, 500, 500, 200, 100]);
}

#[test]
fn a_missing_first_move_aborts() {
    let mut table = Table::started(duel("connect4"), json!({ "first_move_ms": 1000 }));
    table.wait(999);
    table.play(0, "1");
    table.wait(999);
    assert_eq!(table.state()["status"], "playing");
    table.wait(1);
    assert_eq!(ending(&table), json!(["aborted", "abort", null]));
}

#[test]
fn absence_is_counted_down_and_then_the_policy_applies() {
    let cases = [
        (
            json!({ "clock": { "initial_ms": DAY } }),
            json!(20_000),
            json!(["finished", "absence", 1]),
            Value::Null,
        ),
        (json!({}), Value::Null, json!(["playing", null, null]), Value::Null),
        (
            json!({ "on_absence": "agent" }),
            json!(20_000),
            json!(["playing", null, null]),
            json!("grounded"),
        ),
    ];
    for (options, left, expected, agent) in cases {
        let mut table = timed(options);
        for event in
            [Event::Departed { seat: 0 }, Event::Arrived { seat: 0 }, Event::Departed { seat: 0 }]
        {
            table.record(event);
            table.wait(40_000);
        }
        assert_eq!(table.state()["seats"][0]["absent_ms_left"], left);
        table.wait(20_000);
        assert_eq!((ending(&table), &table.state()["seats"][0]["agent"]), (expected, &agent));
        assert_eq!(table.step(), !agent.is_null());
        table.record(Event::Arrived { seat: 0 });
        assert!(table.state()["seats"][0]["agent"].is_null());
    }
}

#[test]
fn an_outage_is_charged_to_nobody() {
    let after_outage = || {
        let mut table = timed(json!({ "clock": { "initial_ms": 100_000 }, "absence_ms": 5000 }));
        table.now += DAY;
        table.record(table.room.outage(START + 1000, table.now, false));
        (0..2).for_each(|seat| table.record(Event::Departed { seat }));
        table.wait(3000);
        assert_eq!(clocks(&mut table), json!([[99_000, 100_000], null]));
        table
    };
    let mut rejoined = after_outage();
    rejoined.record(Event::Arrived { seat: 1 });
    rejoined.wait(4999);
    assert_eq!(clocks(&mut rejoined), json!([[94_001, 100_000], 0]));
    rejoined.wait(1);
    assert_eq!(ending(&rejoined), json!(["finished", "absence", 1]));

    let mut deserted = after_outage();
    deserted.wait(3000);
    assert_eq!(clocks(&mut deserted), json!([[98_000, 100_000], 0]));
    deserted.wait(4000);
    assert_eq!(ending(&deserted), json!(["aborted", "abort", null]));
}

#[test]
fn a_clock_that_is_set_back_gives_no_time() {
    let mut table = timed(json!({ "clock": { "initial_ms": 1000 } }));
    table.now -= DAY;
    table.play(0, "2");
    assert_eq!(clocks(&mut table), json!([[1000, 1000], 1]));
}

#[test]
fn rooms_expire() {
    for (mut table, days) in
        [(Table::try_new(duel("go"), json!({})).unwrap(), 1), (timed(json!({})), 30)]
    {
        table.wait(days * DAY - 1);
        assert!(table.state()["outcome"].is_null());
        table.wait(1);
        assert_eq!(ending(&table), json!(["aborted", "abort", null]));
    }
}

#[test]
fn agents_answer_a_person_at_once_and_each_other_at_the_pace() {
    let spec = json!({ "game": "dash", "players": 3, "agents": ["you", "greedy", "greedy"] });
    let mut table = Table::started(spec, json!({ "pace_ms": 700 }));
    assert_eq!(table.room.awaited(), Awaited::Nothing);
    table.play(0, "walk");
    assert_eq!(table.room.awaited(), Awaited::Agent { at: START });
    table.step();
    assert_eq!(table.room.awaited(), Awaited::Agent { at: START + 700 });
    table.act(0, Action::Resign).unwrap();
    assert_eq!(table.room.awaited(), Awaited::Nothing);
}

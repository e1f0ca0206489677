//! Two processes under one name, each with a folder of its own.

use crate::rig::{Field, Process};

const TAKEN: &str = "the name A12 is taken";
const STARTER: &str = "--keepers A11 --duration 30s";

/// No crew has anything to fire at, so only an order can be void.
const QUIET: &str = r#"radio = "lan"
terrain.size = "4 km"
live = { names = ["A11", "A12", "A13", "A14"], platform = "tank", route = [[0, 0], [0, 900]] }"#;

fn node(field: &Field, seat: &str, more: &str) -> Process {
    field.spm(&format!(
        "node quiet.toml {seat} --key exercise.key --json {more}"
    ))
}

/// The keeper, and the first A12.
fn two_nodes(field: &Field) -> (Process, Process) {
    std::fs::write(field.path("quiet.toml"), QUIET).unwrap();
    (
        node(field, &field.seat(0), STARTER),
        node(field, &field.seat(1), ""),
    )
}

/// A second A12, at the address that A13 would have.
fn twin(field: &Field) -> Process {
    node(field, &field.seat(2).replace("A13", "A12"), "--out twin")
}

/// Has each twin give an order, and checks that each is sealed once or else is said to be void.
/// A twin that has not been admitted refuses its order, and once it knows the run calls it void too.
fn give_orders_and_finish(field: &Field, mut nodes: [Process; 3]) {
    // An order for a vehicle that is not in the run would be sealed, but would change nothing.
    let orders = [(1, "A11"), (2, "A12")];
    for (index, target) in orders {
        nodes[index].types(&format!("kill {target}"));
    }
    nodes[1..].iter_mut().for_each(|it| _ = it.says(TAKEN));
    field.agree(&mut nodes);
    let events = field.export("A11", "events");
    for (index, target) in orders {
        let is_order = |row: &&Vec<String>| row[1] == "order" && row[3] == target;
        let log = nodes[index].log();
        let [void, refused] = [" s is void", "` is refused"].map(|it| log.matches(it).count());
        let counts = [events.iter().filter(is_order).count(), void.max(refused)];
        assert!(
            counts == [1, 0] || counts == [0, 1],
            "{target}: {counts:?}\n{log}"
        );
    }
}

#[test]
fn twins_that_start_together_both_say_so_and_lose_no_order_silently() {
    let field = Field::new();
    let (keeper, first) = two_nodes(&field);
    let mut nodes = [keeper, first, twin(&field)];
    nodes[1..].iter_mut().for_each(|it| _ = it.says(TAKEN));
    nodes[0].says("2 of 4 ready").types("start");
    nodes[1..].iter_mut().for_each(|it| _ = it.says(" s, lag "));
    give_orders_and_finish(&field, nodes);
}

#[test]
fn twin_that_starts_in_mid_run_is_noticed_by_both_and_no_order_is_lost_silently() {
    let field = Field::new();
    let (mut keeper, mut first) = two_nodes(&field);
    keeper.says("2 of 4 ready").types("start");
    first.settles(0.0);
    let mut second = twin(&field);
    second.says(TAKEN);
    give_orders_and_finish(&field, [keeper, first, second]);
}

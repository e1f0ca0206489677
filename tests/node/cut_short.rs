//! Keepers whose recordings have lost what was confirmed.

use std::fs;

use spm_recording::Recording;
use spm_recording::frozen::Notice;

use crate::rig::Field;

const VERDICT: &str = "this keeper's store was cut short";

/// Damages the second half of the node's store entries, by cutting the file or with zeros.
fn lose_half(field: &Field, name: &str, keeps_length: bool) {
    let path = field.path(&format!("{name}.spmrec"));
    let mut bytes = fs::read(&path).unwrap();
    let count = |bytes: &[u8]| Recording::parse(bytes).map_or(0, |it| it.stored().count());
    let (whole, half) = (bytes.len(), count(&bytes) / 2);
    let lengths: Vec<_> = (0..whole).collect();
    bytes.truncate(lengths.partition_point(|&length| count(&bytes[..length]) < half) + 3);
    if keeps_length {
        bytes.resize(whole, 0);
    }
    fs::write(path, bytes).unwrap();
}

#[test]
fn keeper_whose_recording_was_cut_says_so_with_no_peer_in_reach_and_all_end_on_one_digest() {
    let field = Field::new();
    let starter = "--start now --keepers A11,A12,A13 --duration 30s";
    let mut nodes = [(0, starter), (1, ""), (2, "")].map(|(index, more)| field.node(index, more));
    nodes.iter_mut().for_each(|node| _ = node.settles(8.0));
    drop(nodes);
    lose_half(&field, "A11", false);
    let mut cut = field.node(0, starter);
    cut.says("A11.spmrec was cut short")
        .says(VERDICT)
        .says("may not vote yet");
    let mut nodes = [cut, field.node(1, ""), field.node(2, "")];
    assert_eq!(field.agree(&mut nodes)["settled_s"], 30.0);
    // The others were killed just as abruptly, and have lost nothing.
    for sound in &nodes[1..] {
        assert!(!sound.log().contains("cut short"), "{}", sound.log());
    }
    let recording = Recording::read(field.path("A11.spmrec")).unwrap();
    let is_verdict = |it: &&Notice| it.kind == Notice::STORE_CUT_SHORT;
    assert_eq!(recording.notices().iter().filter(is_verdict).count(), 1);
}

#[test]
fn leader_whose_file_is_cut_to_half_rejoins_the_keepers_that_went_on() {
    let field = Field::new();
    let starter = "--start now --keepers A11,A12,A13 --duration 30s";
    let mut nodes = [(0, starter), (1, ""), (2, "")].map(|(index, more)| field.node(index, more));
    nodes[0].settles(5.0).kill();
    let bytes = fs::read(field.path("A11.spmrec")).unwrap();
    fs::write(field.path("A11.spmrec"), &bytes[..bytes.len() / 2]).unwrap();
    nodes[0] = field.node(0, starter);
    nodes[0].says("A11.spmrec was cut short");
    assert_eq!(field.agree(&mut nodes)["settled_s"], 30.0);
}

#[test]
fn solo_node_carries_on_though_confirmed_entries_have_become_zeros() {
    let (field, command) = (Field::new(), "node platoon --solo --duration 15s --json");
    field.spm(command).settles(6.0).kill();
    lose_half(&field, "A11", true);
    let mut node = field.spm(command);
    node.says("carrying on").says(VERDICT);
    assert_eq!(field.agree(&mut [node])["settled_s"], 15.0);
}

#[test]
fn lone_keeper_whose_confirmed_entries_have_become_zeros_goes_on_from_its_peers_seals() {
    let field = Field::new();
    let (starter, mut peer) = ("--keepers A11 --duration 25s", field.node(1, ""));
    let mut keeper = field.node(0, starter);
    keeper.says("2 of 4 ready").types("start");
    peer.settles(8.0);
    keeper.kill();
    lose_half(&field, "A11", true);
    let mut keeper = field.node(0, starter);
    keeper.says(VERDICT);
    assert_eq!(field.agree(&mut [keeper, peer])["settled_s"], 25.0);
}

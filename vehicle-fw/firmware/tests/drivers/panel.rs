use embedded_hal_mock::eh1::MockError;
use embedded_hal_mock::eh1::digital::{Mock, State, Transaction};
use spm_firmware::lamps::{Lack, Lamps, Signals};
use spm_firmware::switches::Switches;

use crate::ms;

/// Each contact is a character for every 10 ms: `#` closed, `.` open, `!` a pin that fails.
/// Gives each shot's place in the text, and its weapon.
fn shots(trigger: &str, enable: &str, selector: [&str; 2]) -> Vec<(u64, u8)> {
    let read = |mark| match mark {
        '#' => Transaction::get(State::Low),
        '.' => Transaction::get(State::High),
        _ => Transaction::get(State::Low).with_error(MockError::Io(std::io::ErrorKind::Other)),
    };
    let mut pins = [trigger, enable, selector[0], selector[1]].map(|text| {
        let marks = text.chars().cycle().take(trigger.len());
        Mock::new(&marks.map(read).collect::<Vec<_>>())
    });
    let [trigger_pin, enable_pin, selector_pins @ ..] = pins.clone();
    let mut switches = Switches::new(trigger_pin, enable_pin, selector_pins);
    let steps = 0..trigger.len() as u64;
    let shots = steps.filter_map(|step| Some((step, switches.poll(ms(step * 10))?)));
    let shots = shots.collect();
    pins.iter_mut().for_each(Mock::done);
    shots
}

#[test]
fn bouncing_trigger_fires_the_selected_weapon_once_a_pull() {
    let trigger = "....#.#.####.####.#....###";
    let low_bit = "..................########";
    assert_eq!(shots(trigger, "#", [low_bit, "#"]), [(10, 2), (25, 3)]);
}

#[test]
fn no_shot_unless_training_is_enabled_throughout_the_pull() {
    for (trigger, enable) in [
        (".....#####", "."),
        (".....#####", "!"),
        (".....!!!!!", "#"),
        ("##########", "#"),
        ("..########", ".....#####"),
        ("....######", "...#######"),
        (".....#####", "#######..."),
        (".....#####", "######.###"),
    ] {
        assert_eq!(shots(trigger, enable, ["."; 2]), [], "{trigger} {enable}");
    }
    assert_eq!(shots(".....#####", "#", ["."; 2]), [(7, 0)]);
}

#[test]
fn lamps_show_kill_and_boundary_and_blink_over_a_fault_or_a_stop() {
    use State::{High, Low};
    let mut pins = [
        [Low, High, High, High, Low, High, Low],
        [Low, Low, High, Low, High, High, Low],
    ]
    .map(|states| Mock::new(&states.map(Transaction::set)));
    let mut lamps = Lamps::new(pins[0].clone(), pins[1].clone());
    let mut signals = Signals::default();
    lamps.show(ms(0), signals);
    signals.is_killed = true;
    lamps.show(ms(250), signals);
    signals.is_out_of_bounds = true;
    lamps.show(ms(300), signals);
    signals.has_fault = true;
    lamps.show(ms(500), signals);
    lamps.show(ms(750), signals);
    signals.is_stopped = true;
    lamps.show(ms(1000), signals);
    lamps.show(ms(1250), signals);
    pins.iter_mut().for_each(Mock::done);
}

#[test]
fn a_killed_crew_that_hears_no_net_sees_two_flashes_beside_its_kill() {
    let states = |text: &str| {
        let state = |mark| if mark == '#' { State::High } else { State::Low };
        Mock::new(
            &text
                .chars()
                .map(state)
                .map(Transaction::set)
                .collect::<Vec<_>>(),
        )
    };
    let mut pins = ["#############", "#.#.........#"].map(states);
    let mut lamps = Lamps::new(pins[0].clone(), pins[1].clone());
    let mut signals = Signals::default();
    (signals.is_killed, signals.lack) = (true, Some(Lack::Net));
    (0..13).for_each(|blink| lamps.show(ms(250 * blink), signals));
    pins.iter_mut().for_each(Mock::done);
}

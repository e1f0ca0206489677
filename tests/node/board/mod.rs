//! `spm provision`, the flash store, the asset port and `spm capture`, around a real node.

mod arms;
mod pool;
mod rig;

use std::fs;
use std::io::{Read, Write};
use std::os::unix::fs::PermissionsExt;

use serialport::{SerialPort, TTYPort};
use spm_base::owned::OwnedImage;
use spm_edge::port::{
    Ask, Declaration, Declined, FullOrder, Gaze, Keepers, NumberedOrder, Optics, Order, Refused,
    Request, Sight, Start, Stimulus, System, Tell,
};
use spm_edge::provision::{Provision, ProvisionError};
use spm_engine::{Angle, StationId, Tick};

use crate::rig::Field;
use rig::{Board, EPOCH_S, Hardware, framed};

const LONE: &str = include_str!("../../c/lone.toml");

fn lone(options: &str, flash_kib: usize) -> (Field, Hardware) {
    provisioned(LONE, options, flash_kib)
}

fn provisioned(scenario: &str, options: &str, flash_kib: usize) -> (Field, Hardware) {
    let field = Field::new();
    fs::write(field.path("lone.toml"), scenario).unwrap();
    (field.spm(&format!("provision lone.toml -o region {options}"))).exits(0);
    let region = fs::read(field.path("region")).unwrap();
    (field, Hardware::new(region, flash_kib * 1024))
}

fn start(board: &mut Board<'_>, seconds: u32) -> Start {
    board.run(1.0);
    let start = Start {
        run: EPOCH_S + (board.now().0 / 1_000_000) as u32 + 1,
        seed: 1,
        end: 10 * seconds,
        roster: 1,
        keepers: Keepers::One(0),
    };
    assert_eq!(board.ask(Ask::Start(start)), Ok(()));
    start
}

fn digest(board: &Board<'_>) -> String {
    assert!(board.node.status(board.now()).has_ended);
    format!("{:016x}", board.node.settled().digest())
}

fn replay(field: &Field) -> serde_json::Value {
    field.spm("replay A11.spmrec --json").exits(0).json()
}

#[test]
fn region_holds_what_was_given_and_only_its_owner_can_read_it() {
    let field = Field::new();
    let options = "--boresight turret=90deg,pitch=-45deg --reversed gun --baud gnss=4800 \
                   --start-after 2m --seed 7 --duration 1m --self-keying";
    let command = format!("provision platoon --as A12 --key exercise.key -o region {options}");
    field.spm(&command).exits(0).says("has no `origin`");
    let mode = field
        .path("region")
        .metadata()
        .unwrap()
        .permissions()
        .mode();
    assert_eq!(mode & 0o777, 0o600);
    let region = fs::read(field.path("region")).unwrap();
    let mut provision = Provision::read(&region).unwrap();
    let (it, boresight) = (provision.settings, provision.settings.boresight);
    assert_eq!(boresight.turret.zero, Angle::from_degrees(90));
    assert_eq!(boresight.hull.pitch, Angle::from_degrees(-45));
    assert!(boresight.gun.is_reversed && !boresight.turret.is_reversed);
    assert!(it.modem_keys_itself);
    assert_eq!((it.gnss_baud, it.radio_baud), (Some(4800), None));
    assert_eq!((it.start_after_s, it.seed), (Some(120), Some(7)));
    assert_eq!(it.end, Some(Tick(600)));
    let image = OwnedImage::open(provision.image.to_vec()).unwrap();
    assert_eq!(image.get().sources(), None);
    let config = provision.config(image.get(), 0).unwrap();
    let key = spm_base::key::read(&field.path("exercise.key")).unwrap();
    assert_eq!(config.station, Some(StationId(1)));
    assert_eq!(config.key.id(), key.id());
    provision.name = "A99";
    let error = provision.config(image.get(), 0).err();
    assert_eq!(error, Some(ProvisionError::UnknownName));
}

#[test]
fn provision_names_what_is_wrong_and_writes_nothing() {
    let field = Field::new();
    let spaced = |spacing: &str| {
        let scenario = LONE.replace("size =", &format!("spacing = \"{spacing}\"\nsize ="));
        fs::write(field.path("fine.toml"), scenario).unwrap();
    };
    spaced("16 m");
    for (arguments, words) in [
        ("platoon --key exercise.key -o x", "several nodes"),
        ("platoon --as A11 -o x", "need a key"),
        ("platoon --as B1 --key exercise.key -o x", "no node `B1`"),
        ("fine.toml --key exercise.key -o ./exercise.key", "replace"),
        ("fine.toml --boresight mast=1deg -o x", "`mast` is not"),
        (
            "company --as A11 --key exercise.key --baud radio=2400 -o x",
            "longer than its slot",
        ),
        ("fine.toml --baud gnss=0 -o x", "from 300"),
        ("fine.toml -o x", "spacing = \"32 m\""),
    ] {
        let mut process = field.spm(&format!("provision {arguments}"));
        process.exits(2).says(words);
    }
    assert!(!field.path("x").exists());
    spaced("32 m");
    field.spm("provision fine.toml -o x").exits(0);
}

#[test]
fn asset_is_served_through_noise_and_can_declare_again() {
    let poses = |board: &mut Board<'_>| {
        board.take_sent();
        board.run(2.0);
        let is_pose = |tell: Tell<'_>| matches!(tell, Tell::Stimulus(Stimulus::Pose { .. }));
        board.told(|tell| is_pose(tell).then_some(())).len()
    };
    lone("", 64).1.boot(|board| {
        let given = start(board, 60);
        assert_eq!(board.ask(Ask::Start(given)), Err(Refused::Start));
        board.run(3.0);
        let (entity, system) = (1, System::Mover);
        let take = Ask::Request(Request::Take { entity, system });
        assert_eq!(board.ask(take), Err(Refused::NotDeclared));
        let mut declaration = Declaration::default();
        for (period_ticks, count) in [(10, 4), (5, 8)] {
            declaration.period_ticks = period_ticks;
            board.hear(&[0x55; 700]);
            assert_eq!(board.ask(Ask::Declare(declaration)), Ok(()));
            assert_eq!(poses(board), count);
        }
        declaration.version = 99;
        let declined = Err(Refused::Declined(Declined::Version));
        assert_eq!(board.ask(Ask::Declare(declaration)), declined);
        assert_eq!(board.ask(take), Ok(()));
        assert_eq!(board.ask(Ask::Detach), Ok(()));
        assert_eq!(poses(board), 0);
    });
}

#[test]
fn asset_is_told_why_an_order_is_void() {
    lone("", 64).1.boot(|board| {
        start(board, 60);
        board.run(3.0);
        board.ask(Ask::Declare(Declaration::default())).unwrap();
        board.ask(Ask::Order(Order::Resume)).unwrap();
        board.run(8.0);
        let told = board.told(|tell| match tell {
            Tell::Why(why) => Some((why.event.kind, why.failure)),
            _ => None,
        });
        assert_eq!(
            told,
            [(
                spm_edge::port::EventKind::Void,
                spm_edge::port::Failure::NotPaused
            )]
        );
    });
}

#[test]
fn damaged_order_is_ignored_an_unknown_ask_is_refused_and_a_whole_order_ends_the_run() {
    lone("", 64).1.boot(|board| {
        start(board, 60);
        board.run(3.0);
        board.take_sent();
        let whole = framed(9, &Ask::Order(Order::End));
        for at in 1..whole.len() - 1 {
            let mut damaged = whole.clone();
            damaged[at] ^= 0x20;
            board.hear(&damaged);
        }
        board.hear(&framed(8, &100u8));
        board.run(3.0);
        let is_refusal = |tell: Tell<'_>| Some(tell == Tell::Reply(8, Err(Refused::Unknown)));
        assert_eq!(board.told(is_refusal), [true]);
        assert!(!board.node.status(board.now()).has_ended);
        board.ask(Ask::Order(Order::End)).unwrap();
        board.run(3.0);
        board.ask(Ask::Status).unwrap();
        let told = board.told(|tell| match tell {
            Tell::Status(it) if it.has_ended => Some(format!("{:016x}", it.digest?.digest)),
            _ => None,
        });
        assert_eq!(told, [digest(board)]);
    });
}

#[test]
fn stream_through_a_stalled_line_and_a_reset_becomes_a_whole_recording() {
    let (field, mut hardware) = lone("--stream", 96);
    let (mut last, mut bytes) = (String::new(), b"noise".to_vec());
    bytes.extend(hardware.boot(|board| {
        start(board, 700);
        board.run(3.0);
        board.ask(Ask::Order(Order::Kill { entity: 1 })).unwrap();
        board.rate = 0;
        board.run(40.0);
        board.rate = 48;
        board.run(400.0);
    }));
    bytes.extend(hardware.boot(|board| {
        board.run(1.0);
        assert!(board.node.status(board.now()).settled > Tick(4400));
        board.run(270.0);
        last = digest(board);
    }));
    fs::write(field.path("bytes"), bytes).unwrap();
    let command = "capture lone.toml --port bytes -o A11.spmrec --json";
    assert_eq!(field.spm(command).exits(0).json()["ended"], true);
    let replayed = replay(&field);
    assert_eq!(replayed["digest"], last);
    assert_eq!(replayed["joined_seals"], serde_json::json!([]));
    assert!(replayed["checked"].as_u64().unwrap() > 650);
    assert!(field.export("A11", "tracks").len() > 700);
    let events = field.export("A11", "events").concat();
    assert!(events.contains(&"kill".into()) && events.contains(&"R".into()));
    field.spm(&command.replace("A11", "again")).exits(0);
    field.spm("verify A11.spmrec again.spmrec").exits(0);
    field.spm("report A11.spmrec -o review.html").exits(0);
    let review = fs::read_to_string(field.path("review.html")).unwrap();
    assert!(review.contains(r#""witness":"A11""#) && review.contains(r#""shown":[]"#));
    field.spm(command).exits(2).says("already exists");
    let other = "capture platoon --port bytes -o other.spmrec";
    field.spm(other).exits(2).says("fingerprint");
    let empty = "capture lone.toml --port lone.toml -o other.spmrec";
    field.spm(empty).exits(2).says("no board streamed");
}

#[test]
fn computer_plugged_in_late_asks_for_the_second_run_and_joins_it_from_a_checkpoint() {
    let (field, mut hardware) = lone("", 64);
    let (mut line, far) = TTYPort::pair().unwrap();
    line.set_timeout(std::time::Duration::from_secs(180))
        .unwrap();
    let device = far.name().unwrap();
    hardware.boot(|board| {
        for seconds in [320, 650] {
            start(board, seconds);
            board.run(f64::from(seconds) + 5.0);
        }
        let command = format!("capture lone.toml --port serial://{device} -o A11.spmrec");
        let mut capture = field.spm(&command);
        let mut ask = framed(0, &Ask::Stream(true));
        line.read_exact(&mut ask).unwrap();
        board.take_sent();
        board.hear(&ask);
        board.run(10.0);
        line.write_all(&board.take_sent()).unwrap();
        capture.exits(0);
        let replayed = replay(&field);
        assert_eq!(replayed["digest"], digest(board));
        assert_eq!(replayed["joined_seals"].as_array().unwrap().len(), 1);
    });
}

#[test]
fn slow_line_carries_whole_sight_pictures_between_poses() {
    lone("", 64).1.boot(|board| {
        start(board, 60);
        board.run(3.0);
        let declaration = Declaration {
            period_ticks: 1,
            ..Declaration::default()
        };
        assert_eq!(board.ask(Ask::Declare(declaration)), Ok(()));
        let gaze = Gaze {
            optics: Optics::Day,
            bearing: None,
            elevation: 0,
            half_field: 4000,
        };
        let period_ticks = 1;
        let sight = Ask::Request(Request::Sight { gaze, period_ticks });
        assert_eq!(board.ask(sight), Ok(()));
        board.run(1.0);
        board.take_sent();
        board.rate = 12;
        board.run(20.0);
        let told = board.told(|tell| match tell {
            Tell::Stimulus(Stimulus::Pose { .. }) => Some('p'),
            Tell::Stimulus(Stimulus::Sight { part, .. }) => Some(match part {
                Sight::Own { .. } => '(',
                Sight::Weapon { rounds: 42, .. } => 'g',
                Sight::Weapon { rounds: 200, .. } => 'm',
                _ => '?',
            }),
            Tell::Stimulus(Stimulus::SightEnd { .. }) => Some(')'),
            _ => None,
        });
        let (poses, pictures): (String, String) = told.iter().partition(|&&it| it == 'p');
        let whole = pictures.matches("(gm)").count();
        assert!(whole > 10 && pictures.len() < 4 * (whole + 2), "{pictures}");
        assert!(poses.len() > 40, "{}", poses.len());
    });
}

#[test]
fn board_goes_back_by_its_own_store_and_streams_the_second_attempt() {
    let (field, mut hardware) = lone("", 64);
    let numbered = NumberedOrder {
        number: 14,
        entity: 0,
        unit: 0,
        task: 0,
    };
    let rewind = FullOrder {
        numbered,
        place: [0; 2],
        ticks: 100,
        choice: 0,
    };
    hardware.boot(|board| {
        start(board, 60);
        board.run(20.0);
        board.ask(Ask::Order(Order::Kill { entity: 1 })).unwrap();
        board.run(5.0);
        board.ask(Ask::FullOrder(rewind)).unwrap();
        board.run(20.0);
    });
    let mut last = String::new();
    let bytes = hardware.boot(|board| {
        board.run(1.0);
        board.ask(Ask::Stream(true)).unwrap();
        board.run(50.0);
        last = digest(board);
    });
    fs::write(field.path("bytes"), bytes).unwrap();
    (field.spm("capture lone.toml --port bytes -o A11.spmrec")).exits(0);
    let replayed = replay(&field);
    assert_eq!(
        (&replayed["digest"], &replayed["settled_s"]),
        (&last.into(), &50.0.into())
    );
    let tracks = field.export("A11", "tracks");
    let states: Vec<_> = tracks
        .iter()
        .filter(|row| row[1] == "R")
        .map(|row| &row[7])
        .collect();
    assert_eq!(states, ["ok"; 51]);
}

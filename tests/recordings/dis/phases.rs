//! The exercise's start, pauses and end.

use super::{decoders, of_type};
use crate::rig::Run;

const SCENARIO: &str = r#"
    origin = "52.1,5.3"
    duration = "10s"
    terrain = { size = "2 km", relief = "0 m" }
    live = { names = ["A11"], platform = "truck", at = [0, 0] }
    unit = [{ name = "L", side = "blue", platform = "truck", behaviour = "travel", route = [[100, 0], [900, 0]] }]
"#;

#[test]
fn export_starts_pauses_resumes_and_ends_the_exercise_unless_told_not_to() {
    let run = Run::with_files(
        &[("s.toml", SCENARIO)],
        "s.toml --order pause@3s --order resume@8s",
    );
    let export = |options: &str| {
        run.spm(&format!(
            "export A11.spmrec --what dis -o out.pcap {options}"
        ))
        .exits(0);
        decoders::decode(&run.path("out.pcap"))
    };
    let pdus = export("--dis-version 6");
    let told = pdus.iter().filter(|it| it["header"][1] > 3.0);
    let told: Vec<_> = told
        .inspect(|it| assert!(it["sites"] == [46.0, 65535.0] && it["entities"] == [0.0, 65535.0]))
        .map(|it| {
            (
                it["time"][0].round(),
                it["header"][1],
                it["reason"].first().copied(),
            )
        })
        .collect();
    let expected = [
        (0.0, 13.0, None),
        (3.0, 14.0, Some(1.0)),
        (8.0, 13.0, None),
        (15.0, 14.0, Some(2.0)),
    ];
    assert_eq!(told, expected);
    let lorry = of_type(&pdus, 1.0)
        .into_iter()
        .filter(|it| it["entities"] == [2.0]);
    let frozen = lorry.filter(|it| it["appearance"][0] as u32 & 1 << 21 != 0);
    let times: Vec<_> = frozen.map(|it| it["time"][0]).collect();
    assert!(
        !times.is_empty() && times.iter().all(|it| (3.0..8.2).contains(it)),
        "{times:?}"
    );
    assert!(
        export("--dis-no-freeze")
            .iter()
            .all(|it| it["header"][1] == 1.0)
    );
}

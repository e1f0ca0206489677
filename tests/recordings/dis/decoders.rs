//! Two decoders that share nothing with the writer: Wireshark's, and `opendis`.

use std::collections::BTreeMap;
use std::path::Path;
use std::process::Command;

/// Each of our names, and Wireshark's fields for it. A PDU has only some of them.
/// A Detonation also has an `entity_location`, relative to its target, so that comes last.
const FIELDS: [(&str, &str); 30] = [
    ("time", "frame.time_relative"),
    ("checksum", "ip.checksum.status"),
    ("header", "dis.proto_ver dis.pdu_type"),
    ("entities", "dis.entity_id_entity"),
    (
        "location",
        "dis.fire.location.* dis.detonation.location.* dis.entity_location.*",
    ),
    (
        "velocity",
        "dis.entity_linear_velocity.* dis.linear_velocity.*",
    ),
    (
        "orientation",
        "dis.entity_orientation.psi dis.entity_orientation.theta dis.entity_orientation.phi",
    ),
    ("acceleration", "dis.entity_linear_acceleration.*"),
    ("turning", "dis.entity_angular_velocity.*"),
    ("appearance", "dis.appearance"),
    ("warhead", "dis.warhead"),
    ("event", "dis.event_number"),
    ("result", "dis.detonation.result"),
    ("force", "dis.force_id"),
    ("kind", "dis.entityKind"),
    ("domain", "dis.entityDomain"),
    ("country", "dis.country"),
    ("damage", "dis.appearance.landform.damage"),
    ("parts", "dis.vp.artic_param_type"),
    ("angles", "dis.vp.parameter_value"),
    ("sites", "dis.entity_id_site"),
    ("reason", "dis.reason"),
    ("frozen", "dis.frozen_behavior"),
    ("acknowledged", "dis.acknowledge_flag"),
    ("response", "dis.response_flag"),
    ("request", "dis.request_id"),
    ("report", "dis.event_type"),
    ("datums", "dis.datum_id"),
    ("values", "dis.fixed_datum_value_as_uint"),
    ("fault", "_ws.expert.severity"),
];

pub type Pdu = BTreeMap<String, Vec<f64>>;

fn output(command: &mut Command) -> String {
    let output = command.output();
    let output = output.expect("tshark and opendis are needed, which tests/run installs");
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    String::from_utf8(output.stdout).unwrap()
}

fn tshark(path: &Path) -> Vec<Pdu> {
    let axes = |field: &str| match field.strip_suffix('*') {
        Some(stem) => ["x", "y", "z"].map(|axis| format!("{stem}{axis}")).into(),
        None => vec![field.to_owned()],
    };
    let columns: Vec<_> = (FIELDS.iter())
        .flat_map(|(name, fields)| fields.split(' ').flat_map(axes).map(move |it| (name, it)))
        .collect();
    let mut command = Command::new("tshark");
    command
        .args(["-n", "-o", "ip.check_checksum:TRUE", "-T", "fields", "-r"])
        .arg(path);
    command.args(columns.iter().flat_map(|(_, field)| ["-e", field]));
    let number = |text: &str| match text.strip_prefix("0x") {
        Some(hex) => u32::from_str_radix(hex, 16).unwrap().into(),
        None => text.parse::<f64>().unwrap(),
    };
    let pdu = |line: &str| {
        let mut pdu = Pdu::new();
        for ((name, _), cell) in columns.iter().zip(line.split('\t')) {
            let values = cell.split_terminator(',').map(number);
            pdu.entry(name.to_string()).or_default().extend(values);
        }
        pdu
    };
    output(&mut command).lines().map(pdu).collect()
}

fn opendis(path: &Path) -> Vec<Pdu> {
    let mut command = Command::new("python3");
    let text = output(command.args(["-c", include_str!("decode.py")]).arg(path));
    text.lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

/// What Wireshark decodes, once `opendis` has been found to agree with it.
pub fn decode(path: &Path) -> Vec<Pdu> {
    let (pdus, second) = (tshark(path), opendis(path));
    assert_eq!(second.len(), pdus.len());
    for (pdu, second) in pdus.iter().zip(second) {
        assert!(pdu["fault"].is_empty(), "{pdu:?}");
        for (name, values) in second {
            // Wireshark prints six digits of a 32-bit float.
            let within = values.iter().fold(1.0, |most, it| it.abs().max(most)) * 1e-5;
            assert_near(&name, &pdu[&name], &values, within.min(0.01));
        }
    }
    pdus
}

#[track_caller]
pub fn assert_near(what: &str, found: &[f64], expected: &[f64], within: f64) {
    let is_near = found
        .iter()
        .zip(expected)
        .all(|(a, b)| (a - b).abs() <= within);
    assert!(
        is_near && found.len() >= expected.len(),
        "{what}: {found:?} for {expected:?}"
    );
}

pub fn of_type(pdus: &[Pdu], kind: f64) -> Vec<&Pdu> {
    pdus.iter().filter(|pdu| pdu["header"][1] == kind).collect()
}

//! Two decoders that share nothing with the writer: Wireshark's, and `opendis`.

use std::collections::BTreeMap;
use std::path::Path;
use std::process::Command;

/// Each of our names, and Wireshark's fields for it. A PDU has only some of them.
/// A Detonation also has an `entity_location`, relative to its target, so that comes last.
const FIELDS: [(&str, &str); 21] = [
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

pub fn tshark(path: &Path) -> Vec<Pdu> {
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

pub fn opendis(path: &Path) -> Vec<Pdu> {
    let mut command = Command::new("python3");
    let text = output(command.args(["-c", include_str!("decode.py")]).arg(path));
    text.lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

//! MSDL as different programs write it.

use super::files::{at, company, located, msdl, tank};
use super::{Options, Scenario, assert_refused, attempt};

fn lone_tank(disposition: &str) -> String {
    msdl(&[], &[tank("T", "blue", disposition)])
}

#[test]
fn every_kind_of_coordinates_gives_its_place() {
    let mgrs = "MGRSGridZone=33V MGRSGridSquare=WE";
    let (sweden, sydney) = ("58.54383,15.038887", "-33.85680,151.21530");
    for (kind, parts, place, within_m) in [
        (
            "GDC",
            "Latitude=58.54383 Longitude=15.038887 ElevationAGL=",
            sweden,
            0.2,
        ),
        ("GDC", "Latitude=-33,8568 Longitude=1.512153E2", sydney, 0.2),
        ("GCC", "X=3222337.24 Y=865767.13 Z=5417712.62", sweden, 1.0),
        (
            "UTM",
            "UTMGridZone=33V UTMEasting=502263.62 UTMNorthing=6489259.69",
            sweden,
            0.2,
        ),
        (
            "UTM",
            "UTMGridZone=56H UTMEasting=334900 UTMNorthing=6252289",
            sydney,
            3.0,
        ),
        (
            "UTM",
            "UTMGridZone=56S UTMEasting=334900 UTMNorthing=6252289",
            sydney,
            3.0,
        ),
        (
            "UTM",
            "UTMGridZone=11S UTMEasting=500000 UTMNorthing=3873043",
            "35,-117",
            1.0,
        ),
        (
            "MGRS",
            &format!("{mgrs} MGRSPrecision=5 MGRSEasting=2263 MGRSNorthing=89259"),
            sweden,
            1.0,
        ),
        (
            "MGRS",
            &format!("{mgrs} MGRSPrecision=3 MGRSEasting=22 MGRSNorthing=892"),
            sweden,
            20.0,
        ),
        (
            "MGRS",
            &format!("{mgrs} MGRSEasting=02263 MGRSNorthing=89259"),
            sweden,
            1.0,
        ),
    ] {
        let scenario = Scenario::of(&lone_tank(&located(kind, parts)));
        scenario.assert_at("T", place, within_m);
        assert_eq!(scenario.text("T", "heading"), "90 deg");
    }
}

#[test]
fn place_that_cannot_be_read_is_refused_with_its_line() {
    for (kind, parts, cause) in [
        (
            "GDC",
            "Latitude=north Longitude=15",
            "<Latitude> is `north`",
        ),
        ("GDC", "Latitude=95 Longitude=15", "at most 90"),
        ("GDC", "Latitude=INF Longitude=15", "not a number"),
        ("GDC", "Latitude=58 Longitude=", "has no <Longitude>"),
        ("GCC", "X=3222 Y=865 Z=5417", "nowhere near"),
        (
            "UTM",
            "UTMGridZone=33 UTMEasting=502263 UTMNorthing=6489259",
            "such as 33V",
        ),
        (
            "UTM",
            "UTMGridZone=33V UTMEasting=502,263 UTMNorthing=6489259",
            "outside its zone",
        ),
        (
            "MGRS",
            "MGRSGridZone=33V MGRSGridSquare=AE MGRSEasting=1 MGRSNorthing=1",
            "first letter",
        ),
        ("OSGB", "Easting=1", "not GDC, MGRS, UTM or GCC"),
    ] {
        let file = lone_tank(&located(kind, parts));
        assert_refused(&file, cause);
        assert_refused(&file, "f.xml, line 5, column ");
    }
}

#[test]
fn encodings_and_line_ends_give_the_same_scenario() {
    let (file, clean) = (company(), Scenario::of(&company()).imported);
    assert!(clean.text.contains("name = \"Löwe\""));
    let declared = |name: &str| format!("<?xml version='1.0' encoding='{name}'?>{file}");
    let utf16 = format!("\u{feff}{}", declared("UTF-16"));
    for bytes in [
        format!("\u{feff}{}", file.replace('\n', "\r\n")).into_bytes(),
        utf16.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        utf16.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        file.replace('ö', "o\u{308}").into_bytes(),
        // .NET declares the encoding of its strings, whatever the file is then saved in.
        declared("utf-16").into_bytes(),
        declared("ISO-8859-1").chars().map(|c| c as u8).collect(),
        encoding_rs::GB18030.encode(&declared("GB18030")).0.into(),
        file.replace('ö', "&#xF6;")
            .replace(">Scout<", "> <![CDATA[Scout]]>\n<")
            .into_bytes(),
    ] {
        assert_eq!(
            attempt(&bytes, &Options::default()).unwrap().imported,
            clean
        );
    }
    let undeclared = Vec::from_iter(file.chars().map(|c| c as u8));
    let cause = attempt(&undeclared, &Options::default()).err().unwrap();
    assert!(
        cause.contains("line 8") && cause.contains("save the file as UTF-8"),
        "{cause}"
    );
}

#[test]
fn prefixes_envelopes_and_extensions_change_nothing() {
    let (file, clean) = (company(), Scenario::of(&company()).imported);
    let deployment = "<Deployment><Federate><Units><Unit><ObjectHandle>x</ObjectHandle></Unit></Units>\
                      </Federate></Deployment><Organizations>";
    for other in [
        file.replace('<', "<m:")
            .replace("<m:/", "</m:")
            .replace("xmlns=", "xmlns:m="),
        format!("<s:Envelope xmlns:s='urn:s'><s:Body>{file}</s:Body></s:Envelope>"),
        file.replace("<Organizations>", deployment),
        file.replace(
            "<Name>",
            "<x:Name>no</x:Name><Name xmlns='urn:x'>no</Name><Name>",
        ),
        file.replace(
            "<Name>",
            "<Extra><Unit><Name>no</Name></Unit></Extra><!-- c --><Name a='>'>",
        ),
        file.replace("<UnitOwnerHandle>1 Plt", "<UnitOwnerHandle>\n{1 PLT}"),
    ] {
        assert_eq!(Scenario::of(&other).imported, clean);
    }
}

#[test]
fn entities_are_never_expanded() {
    let folder = crate::rig::Folder::new();
    folder.write("name.txt", "Outside");
    let outside = format!("SYSTEM \"file://{}\"", folder.path("name.txt").display());
    for definition in [&*outside, "\"&e;&e;\""] {
        let doctype = format!("<!DOCTYPE MilitaryScenario [<!ENTITY e {definition}>]>");
        Scenario::of(&format!("{doctype}{}", company()));
        let file = msdl(&[], &[tank("t=&e;", "blue", &at(50.0, 11.0))]);
        assert_refused(&format!("{doctype}{file}"), "`&e;` is not expanded");
    }
}

#[test]
fn what_is_no_whole_order_of_battle_is_refused_with_its_cause() {
    let file = company();
    assert_refused("", "is not XML");
    assert_refused("name,side\n", "is not XML");
    assert_refused("<gpx><trk/></gpx>", "no units or equipment in its <gpx>");
    assert_refused(
        file.split("</Equipment>").next().unwrap(),
        "ends inside <Equipment>",
    );
    assert_refused(file.split("</Unit>").next().unwrap(), "ends inside <Unit>");
    assert_refused(&file.replacen("</Name>", "</name>", 1), "line 4, column");
    assert_refused(&"<a>".repeat(100_000), "nested over 200 deep");
    assert_refused(&lone_tank(&"<a>".repeat(100_000)), "nested over 200 deep");
    assert_refused(&lone_tank(&"<a/>".repeat(200_001)), "over 200000 elements");
    assert_refused(&msdl(&["<Unit/>".repeat(200_001)], &[]), "limit of 200000");
}

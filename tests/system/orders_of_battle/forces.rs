//! What an MSDL file's units become.

use super::files::{at, company, force, item, leaves, msdl, tank, unit, with_forces};
use super::{Options, Scenario, assert_noted};

#[test]
fn equipment_keeps_its_name_and_place_under_an_outline_of_the_tree() {
    let scenario = Scenario::of(&company());
    assert_eq!(scenario.each("name"), ["Löwe", "A12", "2-Plt", "Scout"]);
    assert_eq!(scenario.each("side"), ["blue", "blue", "blue", "red"]);
    assert_eq!(
        scenario.each("platform"),
        ["tank", "tank", "ifv", "scout-car"]
    );
    scenario.assert_at("A12", "50.001,11", 0.1);
    let outline = "#   A Coy (company)\n#     1 Plt (platoon)\n#       Löwe: tank\n#       A12: tank\n\
                   #     2 Plt (platoon): 4 x ifv\n";
    assert!(scenario.imported.text.contains(outline));
    assert_noted(&scenario.imported.notes.guessed, "strength", "2-Plt");
}

#[test]
fn formations_gather_each_units_equipment() {
    let options = Options {
        in_formations: true,
        ..Options::default()
    };
    let scenario = Scenario::with(&company(), &options);
    assert_eq!(scenario.each("name"), ["1-Plt", "2-Plt", "Scout"]);
    assert_eq!(scenario.count("1-Plt"), 2);
}

#[test]
fn symbols_of_letters_and_of_digits_give_platform_side_and_strength() {
    for (symbol, platform, side, count) in [
        ("SFGPUCA----E***", "tank", "blue", 12),
        ("shgpucaa---d---", "anti-tank-team", "red", 4),
        ("SNG*UCFM--*C", "mortar", "neutral", 2),
        ("SHGPUCIZ--AF---", "ifv", "red", 1),
        ("SFGPUCF----H---", "howitzer", "blue", 1),
        ("10031000141205000000", "tank", "blue", 4),
        ("10061000161211020000", "ifv", "red", 36),
        ("10061002161211000000", "infantry", "red", 1),
        ("130410001312130000000000000000", "scout-car", "neutral", 2),
    ] {
        let scenario = Scenario::of(&msdl(&[unit("U", "", symbol, "")], &[]));
        let found = (scenario.text("U", "platform"), scenario.text("U", "side"));
        assert_eq!(
            (found, scenario.count("U")),
            ((platform, side), count),
            "{symbol}"
        );
    }
}

#[test]
fn equipment_is_known_by_type_then_dis_then_symbol_then_words() {
    let modifiers = |parts| {
        format!(
            "<EquipmentSymbolModifiers>{}</EquipmentSymbolModifiers>",
            leaves(parts)
        )
    };
    let items = [
        tank("a", "blue", &modifiers("EquipmentType=Mortar Quantity=3")),
        tank(
            "b",
            "blue",
            "<Model><EntityType>1:1:225:2:1:0:0</EntityType></Model>",
        ),
        item(
            "c",
            "blue",
            "10031500001109020000",
            &modifiers("EquipmentType=Leopard"),
        ),
        item(
            "d",
            "blue",
            "S-G-----------G",
            &modifiers("EquipmentType=T-72B3"),
        ),
        item("e", "blue", "", ""),
        item("ship", "blue", "S-S-CLFF-------", ""),
        tank("wreck", "blue", &modifiers("CombatEffectiveness=BLACK")),
        tank("fleet", "blue", &modifiers("Quantity=999999999")),
    ];
    let scenario = Scenario::of(&msdl(&[], &items));
    assert_eq!(
        scenario.each("platform"),
        ["mortar", "ifv", "howitzer", "tank", "truck", "tank"]
    );
    assert_eq!([scenario.count("a"), scenario.count("fleet")], [3, 255]);
    let notes = &scenario.imported.notes;
    assert_noted(&notes.guessed, "from a word", "d");
    assert_noted(&notes.guessed, "no row", "e");
    assert_noted(&notes.guessed, "only 255", "fleet");
    assert_noted(&notes.left_out, "no platform", "ship");
    assert_noted(&notes.left_out, "destroyed", "wreck");
}

#[test]
fn holdings_are_a_units_platforms() {
    let holding = |parts| format!("<Holding>{}</Holding>", leaves(parts));
    let holdings = [
        "NSN_Name=Leopard2 IsEquipment=true OnHandQuantity=2.0",
        "NSN_Name=Jeep IsEquipment=true OnHandQuantity=1",
        "NSN_Name=Radio IsEquipment=true OnHandQuantity=9",
        "NSN_Name=Soldier IsEquipment=false OnHandQuantity=30",
    ];
    let holdings = format!("<Holdings>{}</Holdings>", holdings.map(holding).concat());
    let scenario = Scenario::of(&msdl(
        &[unit("U", "blue", "S-G-UCI----E---", &holdings)],
        &[],
    ));
    assert_eq!(
        scenario.unit("U")["platform"],
        vec!["tank", "tank", "truck"].into()
    );
    assert_noted(&scenario.imported.notes.left_out, "holdings", "Radio of U");
}

#[test]
fn units_with_no_place_stand_by_their_kin_or_face_each_other() {
    let platoon = |name, under, more: &str| unit(name, under, "S-G-UCI----D---", more);
    let units = [
        unit("Coy", "blue", "S-G-UCI----E---", &at(50.0, 11.0)),
        platoon("P1", "Coy", ""),
        platoon("P2", "Coy", &at(0.0, 0.0)),
        platoon("Bn", "red", ""),
        platoon("Q1", "Bn", ""),
        platoon("Q2", "Bn", &at(50.1, 11.0)),
    ];
    let scenario = Scenario::of(&msdl(&units, &[]));
    assert_eq!(scenario.each("name"), ["Coy", "P1", "P2", "Q1", "Q2"]);
    assert_eq!(scenario.count("Coy"), 1);
    scenario.assert_at("Coy", "50,11", 0.1);
    scenario.assert_at("P2", "50,11", 300.0);
    scenario.assert_at("Q1", "50.1,11", 300.0);
    scenario.assert_at("Q2", "50.1,11", 0.1);
    assert_noted(&scenario.imported.notes.guessed, "since it has none", "P2");

    let nowhere = Scenario::of(&msdl(
        &[platoon("B", "blue", ""), platoon("R", "red", "")],
        &[],
    ));
    assert!(!nowhere.top.contains_key("origin"));
    assert_eq!(nowhere.unit("B")["at"], vec![0, -2000].into());
    assert_eq!(nowhere.unit("R")["at"], vec![0, 2000].into());
    assert_eq!(nowhere.text("R", "heading"), "180 deg");
}

#[test]
fn circles_dangling_references_and_shared_ids_lose_no_unit() {
    let units = [
        unit("a", "b", "SHGPUCI----D---", &at(50.0, 11.0)),
        unit("b", "a", "", ""),
        unit("own", "own", "SFGPUCI", ""),
        unit("orphan", "gone", "", ""),
        unit("x=first", "blue", "", ""),
        unit("x=second", "blue", "", ""),
        unit("x=first", "blue", "", ""),
    ];
    let scenario = Scenario::of(&msdl(&units, &[]));
    assert_eq!(
        scenario.each("name"),
        ["own", "first", "second", "a", "b", "orphan"]
    );
    assert_eq!(
        scenario.each("side"),
        ["blue", "blue", "blue", "red", "red", "neutral"]
    );
    let notes = &scenario.imported.notes;
    assert_noted(&notes.guessed, "circle", "a");
    assert_noted(&notes.guessed, "the file lacks", "orphan");
    assert_noted(&notes.guessed, "first bearer", "second");
    assert_noted(&notes.left_out, "second listings", "first");
}

#[test]
fn names_keep_their_script_and_stay_distinct() {
    let long = "Разведывательный батальон номер ";
    let units = [
        unit("A", "blue", "", ""),
        unit("B", "blue", "", ""),
        unit("1=1 Plt", "A", "", ""),
        unit("2=1 Plt", "B", "", ""),
        unit("R", "blue", "S-G-UCA----D---", ""),
    ];
    let names = [
        "R-1",
        "3=Twin",
        "4=Twin",
        "戦車 1",
        "क्षेत्र",
        "5=***",
        "6=",
        "=SUM(&quot;x&quot;)&#10;[[unit]]",
        &format!("{long}1"),
        &format!("{long}2"),
    ];
    let scenario = Scenario::of(&msdl(&units, &names.map(|it| tank(it, "blue", ""))));
    let expected = "1-Plt.A 1-Plt.B R R-1_2 Twin Twin_2 戦車-1 क्षेत्र unit item SUM-x-unit \
                    Разведывательный-бат Разведывательный-ба_2";
    assert_eq!(scenario.each("name").join(" "), expected);
}

#[test]
fn sides_follow_relations_allegiances_and_the_users_word() {
    let forces = [
        force("aid", "Red Cross", "north:NEUTRL"),
        force("north", "Northland", "south:HO ally:FR militia:NEUTRL"),
        force("south", "Southland", "south:part"),
        force("guard", "Guard", "south:part"),
        force("ally", "Eastland", ""),
        force("militia", "Militia", "south:HO"),
    ];
    let names = ["aid", "north", "south", "guard", "ally", "militia"];
    let file = with_forces(
        &forces,
        &names.map(|it| unit(&format!("u{it}={it}"), it, "", "")),
        &[],
    );
    let sides = |options: Options| {
        let scenario = Scenario::with(&file, &options);
        names.map(|it| scenario.text(it, "side")).join(" ")
    };
    assert_eq!(sides(Options::default()), "neutral blue red red blue blue");
    let swapped = Options {
        blue: vec!["southland".into()],
        neutral: vec!["Guard".into()],
        ..Options::default()
    };
    assert_eq!(sides(swapped), "neutral red blue neutral red red");
}

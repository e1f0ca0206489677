//! `spm import`

use std::path::{Path, PathBuf};

use miette::{IntoDiagnostic, Result, ensure, miette};
use spm_base::spelling::counted;
use spm_base::units::LENGTH;
use spm_base::{places, text};
use spm_compiler::import::{self, Imported, Note, Options, PlatformTable};
use spm_engine::model::MAX_ENTITIES;
use spm_geo::Place;

use super::output::{Outcome, print, print_json, write_whole};

/// The scenario's own comments have more, and `--json` has all.
const MOST_SHOWN_NAMES: usize = 4;

#[derive(clap::Args)]
pub struct Args {
    /// An MSDL scenario or a C2SIM initialisation
    #[arg(value_name = "FILE.xml", required_unless_present = "show_table")]
    file: Option<PathBuf>,
    /// The scenario to write
    #[arg(short, long, value_name = "FILE.toml", default_value = "scenario.toml")]
    output: PathBuf,
    /// Choose platforms by this table, instead of the bundled one
    #[arg(long, value_name = "FILE.toml")]
    table: Option<PathBuf>,
    /// Print the bundled table, to edit a copy of it
    #[arg(long, exclusive = true)]
    show_table: bool,
    /// Put this force of the file on the blue side
    #[arg(long, value_name = "FORCE")]
    blue: Vec<String>,
    /// Put this force on the red side
    #[arg(long, value_name = "FORCE")]
    red: Vec<String>,
    /// Make this force neutral
    #[arg(long, value_name = "FORCE")]
    neutral: Vec<String>,
    /// Take only this force or unit, with all that is under it. It can be given again
    #[arg(long, value_name = "NAME")]
    only: Vec<String>,
    /// The middle of the map [default: where most platforms are]
    #[arg(long, value_name = "PLACE", value_parser = places::parse, allow_hyphen_values = true)]
    origin: Option<Place>,
    /// The side of the map, such as 20km. Units off it are cut [default: what they need, up to 500km]
    #[arg(long, value_name = "LENGTH", value_parser = parse_size)]
    size: Option<f64>,
    /// The most platforms to keep
    #[arg(
        long,
        value_name = "COUNT",
        default_value_t = MAX_ENTITIES as u16,
        value_parser = clap::value_parser!(u16).range(1..=MAX_ENTITIES as i64)
    )]
    max_entities: u16,
    /// Make each unit's equipment one unit in formation, instead of keeping each item's name and place
    #[arg(long)]
    formations: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

fn parse_size(text: &str) -> Result<f64, String> {
    LENGTH.parse_within(text, 1000.0..=import::MAX_SIZE_M)
}

pub fn run(args: Args) -> Result<Outcome> {
    let Some(file) = &args.file else {
        print(spm_scenarios::IMPORT_TABLE)?;
        return Ok(Outcome::Held);
    };
    let output = &args.output;
    ensure!(
        (output.extension()).is_some_and(|it| it.eq_ignore_ascii_case("toml")),
        "{} cannot be a scenario: its name must end in .toml",
        output.display()
    );
    let table = (args.table.as_deref()).map_or_else(PlatformTable::bundled, read_table)?;
    let options = Options {
        blue: args.blue,
        red: args.red,
        neutral: args.neutral,
        only: args.only,
        origin: args.origin,
        size_m: args.size,
        most_entities: Some(args.max_entities),
        in_formations: args.formations,
    };
    text::require_regular(file)?;
    let bytes = text::read_bytes(file, import::MAX_FILE_BYTES)?;
    let imported = import::import(file, &bytes, &table, &options, output.parent())?;
    write_whole(output, |out| out.write_all(imported.text.as_bytes()))?;
    for note in &imported.notes.cut {
        eprintln!("warning: cut the {}", note.line(MOST_SHOWN_NAMES));
    }
    if args.json {
        let mut summary = serde_json::to_value(&imported).into_diagnostic()?;
        summary["scenario"] = output.to_string_lossy().into();
        print_json(&summary)?;
    } else {
        print(&describe(&imported, output))?;
    }
    Ok(Outcome::Held)
}

fn read_table(path: &Path) -> Result<PlatformTable> {
    let text = spm_compiler::read_text(path).map_err(|cause| miette!("{cause}"))?;
    PlatformTable::parse(&path.to_string_lossy(), &text)
}

fn describe(imported: &Imported, output: &Path) -> String {
    let (shown, [east_km, north_km]) = (output.display(), imported.size_m.map(|it| it / 1000.0));
    let mut lines = vec![format!(
        "Wrote {shown} from {}, on a map of {east_km} by {north_km} km.\n",
        imported.format
    )];
    for it in &imported.sides {
        let units = counted(it.units, "unit");
        let entities = if it.entities == 1 {
            "entity"
        } else {
            "entities"
        };
        lines.push(format!(
            "  {:<8}  {} {entities} in {units}",
            it.side, it.entities
        ));
    }
    let mut list = |heading: &str, notes: &[Note]| {
        lines.extend(
            (notes.iter()).map(|it| format!("  {heading:<8}  {}", it.line(MOST_SHOWN_NAMES))),
        );
    };
    list("guessed", &imported.notes.guessed);
    list("left out", &imported.notes.left_out);
    lines.push(format!(
        "\nEdit it, then:\n\n  spm check {shown}\n  spm run {shown}"
    ));
    lines.join("\n")
}

//! `spm list`

use miette::Result;
use spm_compiler::{BundledEntry, Kind, catalogue};

use super::output::{Outcome, print, print_json};

const KINDS: [(Kind, &str); 5] = [
    (Kind::Scenario, "scenarios"),
    (Kind::Behaviour, "behaviours"),
    (Kind::Platform, "platforms"),
    (Kind::Radio, "radios"),
    (Kind::Computer, "computers"),
];

#[derive(clap::Args)]
pub struct Args {
    /// Show the whole cards of those whose name or card has this word in it
    word: Option<String>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<Outcome> {
    let mut entries = catalogue()?;
    if let Some(word) = &args.word {
        entries.retain(|entry| mentions(entry, &word.to_lowercase()));
        if entries.is_empty() {
            eprintln!("nothing bundled mentions `{word}`");
        }
    }
    let of_kind = |kind: Kind| entries.iter().filter(move |entry| entry.kind == kind);
    if args.json {
        let describe = |entry: &BundledEntry| {
            let mut card = serde_json::json!(entry.card);
            card["name"] = entry.name.into();
            card
        };
        let lists =
            KINDS.map(|(kind, title)| (title.to_owned(), of_kind(kind).map(describe).collect()));
        print_json(&serde_json::Map::from_iter(lists))?;
        return Ok(Outcome::Held);
    }
    let width = entries
        .iter()
        .map(|entry| entry.name.len())
        .max()
        .unwrap_or(0);
    let describe = |entry: &BundledEntry| {
        let details = entry
            .card
            .lines()
            .filter(|(key, _)| args.word.is_some() && *key != "purpose");
        let details: String = details
            .map(|(key, text)| format!("  {:width$}  {key}: {text}\n", ""))
            .collect();
        format!("  {:width$}  {}\n{details}", entry.name, entry.card.purpose)
    };
    let kinds = KINDS
        .iter()
        .filter(|(kind, _)| of_kind(*kind).next().is_some());
    let sections: Vec<_> = kinds
        .map(|(kind, title)| {
            format!(
                "{title}\n{}",
                of_kind(*kind).map(describe).collect::<String>()
            )
        })
        .collect();
    print(&sections.join("\n"))?;
    Ok(Outcome::Held)
}

fn mentions(entry: &BundledEntry, word: &str) -> bool {
    entry.name.contains(word)
        || entry
            .card
            .lines()
            .any(|(_, text)| text.to_lowercase().contains(word))
}

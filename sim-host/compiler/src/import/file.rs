//! Reads a file of either format, which its elements tell apart.

use std::path::Path;

use miette::{ensure, miette};

use super::listing::Listing;
use super::notes::Notes;
use super::xml::{Fault, Records};
use super::{c2sim, msdl};

const MAX_RECORDS: usize = 200_000;

/// The file's format, and what it lists.
pub fn read(path: &Path, text: &str, notes: &mut Notes) -> miette::Result<(&'static str, Listing)> {
    const EXPECTED: &str =
        "It takes an MSDL scenario, or a C2SIM initialisation and not an order or a report.";
    let file = path.display();
    ensure!(
        text.trim_start().starts_with('<') && !text.contains("<\0"),
        help = format!("{EXPECTED} A file in UTF-16 needs a byte order mark."),
        "{file} is not XML"
    );
    let located = |fault: Fault| {
        let [line, column] = fault.position(text);
        miette!("{file}, line {line}, column {column}: {}", fault.cause)
    };
    let is_record =
        |path: &[String], name: &str| msdl::is_record(path, name) || c2sim::is_record(path, name);
    let (mut records, mut listing, mut format) = (Records::new(text), Listing::default(), "C2SIM");
    let mut count = 0;
    while let Some(record) = records.next(is_record).map_err(located)? {
        count += 1;
        if count > MAX_RECORDS {
            let cause = format!("is past the limit of {MAX_RECORDS} units, items and graphics");
            return Err(located(record.fault(&cause)));
        }
        if msdl::is_record(records.path(), &record.name) {
            format = "MSDL";
            msdl::add(&record, &mut listing, notes)
        } else {
            c2sim::add(&record, &mut listing, notes)
        }
        .map_err(located)?;
    }
    ensure!(
        !listing.entries.is_empty(),
        help = EXPECTED,
        "{file} has no units or equipment in its <{:.60}>",
        records.root().unwrap_or_default()
    );
    Ok((format, listing))
}

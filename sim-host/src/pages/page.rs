//! Makes self-contained web pages from the files in sim-host/web.
//!
//! The scripts are ordinary ES modules. A page joins them into one and drops their `import` lines,
//! so each import takes one line, and no two files of a page may share a top-level name.

use std::collections::BTreeMap;
use std::io;

use serde::Serialize;
use spm_base::words::EVENTS;
use xxhash_rust::xxh64::xxh64;

const MILSYMBOL: &str = include_str!("../../web/vendor/milsymbol.js");
const SHARED_STYLE: &str = include_str!("../../web/page.css");
const SHARED_SCRIPTS: [&str; 11] = [
    include_str!("../../web/page.js"),
    include_str!("../../web/words.js"),
    include_str!("../../web/map/earth.js"),
    include_str!("../../web/map/relief.js"),
    include_str!("../../web/map/ground.js"),
    include_str!("../../web/map/viewshed.js"),
    include_str!("../../web/map/symbols.js"),
    include_str!("../../web/map/overlays.js"),
    include_str!("../../web/map/camera.js"),
    include_str!("../../web/map/obstacles.js"),
    include_str!("../../web/map/map.js"),
];

/// What one kind of page adds to the shared style, helpers and map.
#[derive(Clone, Copy, Debug)]
pub struct Page<'a> {
    /// Its title, as plain text.
    pub title: &'a str,
    /// The release marking for its top and bottom, as plain text, or nothing.
    pub marking: &'a str,
    /// Its HTML. Nothing of a scenario's goes here: scripts put names in as text.
    pub body: &'a str,
    /// Its style sheets.
    pub styles: &'a [&'a str],
    /// A library's script that only it needs, or nothing.
    pub library: &'a str,
    /// Its modules, each after those that it imports.
    pub scripts: &'a [&'a str],
    /// Whether it may talk to the server that it came from. No page may reach anything else.
    pub is_served: bool,
}

impl Page<'_> {
    /// The whole page. Its scripts get `data` from `pageData()`.
    pub fn render(&self, data: &impl Serialize) -> io::Result<String> {
        let words: BTreeMap<_, _> = EVENTS.iter().map(|row| (row.name(), row)).collect();
        let (data, words) = (inert_json(data)?, inert_json(&words)?);
        // A name cannot know the hash of itself, so markup that got through still could not run.
        let nonce = format!("{:016x}", xxh64(data.as_bytes(), 0));
        let connect = if self.is_served { "'self'" } else { "'none'" };
        let [title, marking] = [self.title, self.marking].map(html_escape::encode_text);
        let (body, styles, library) = (self.body, self.styles.concat(), self.library);
        let modules = SHARED_SCRIPTS.iter().chain(self.scripts);
        let lines = modules.flat_map(|module| module.split_inclusive('\n'));
        let script: String = lines.filter(|it| !it.starts_with("import ")).collect();
        Ok(format!(
            r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'nonce-{nonce}'; style-src 'unsafe-inline'; img-src data:; connect-src {connect}; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>{title}</title>
<style>
{SHARED_STYLE}{styles}</style>
</head>
<body>
<div class="marking">{marking}</div>
{body}<div class="marking">{marking}</div>
<noscript>This page needs JavaScript.</noscript>
<script type="application/json" id="page-data">{data}</script>
<script type="application/json" id="event-words">{words}</script>
<script nonce="{nonce}">
{MILSYMBOL}
{library}
</script>
<script type="module" nonce="{nonce}">
{script}</script>
</body>
</html>
"#
        ))
    }
}

/// With no `<` in it, no name can end the element that holds the data.
fn inert_json(data: &impl Serialize) -> io::Result<String> {
    Ok(serde_json::to_string(data)?.replace('<', "\\u003c"))
}

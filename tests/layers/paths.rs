//! Finds the paths by which source text names other parts of its own crate.
//!
//! It reads tokens and not syntax, so that a path in a macro's arguments counts like any other.

use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// One path. A `use` with braces has one for each of its leaves.
pub struct Mention {
    pub line: usize,
    /// The module in which it is written, from the crate's root.
    pub within: Vec<String>,
    /// What it names, from the crate's root. A glob ends in `*`.
    pub target: Vec<String>,
    /// The name that it has there, if it is in a `use`.
    pub name: String,
}

/// What a file has to say about the crate's structure.
#[derive(Default)]
pub struct Findings {
    pub mentions: Vec<Mention>,
    /// The modules that it declares, each from the crate's root.
    pub modules: Vec<Vec<String>>,
}

impl Findings {
    /// Reads the text of the module `within`.
    pub fn of(text: &str, within: &[String]) -> Self {
        let mut findings = Self::default();
        findings.scan(text.parse().expect("the file is not Rust"), within);
        findings
    }

    fn scan(&mut self, stream: TokenStream, within: &[String]) {
        let tokens = Vec::from_iter(stream);
        let mut rest = &tokens[..];
        while let [first, after @ ..] = rest {
            rest = match (first, after) {
                (TokenTree::Ident(word), [TokenTree::Ident(name), body, after @ ..])
                    if word == "mod" =>
                {
                    let inner = [within, &[name.to_string()]].concat();
                    if let TokenTree::Group(body) = body {
                        self.scan(body.stream(), &inner);
                    }
                    self.modules.push(inner);
                    after
                }
                // Only the root can name a top-level module with no prefix.
                (TokenTree::Ident(word), _) if word == "use" && within.is_empty() => {
                    self.path(after, within, within.to_vec())
                }
                (TokenTree::Ident(word), [next, ..]) if word == "crate" || word == "super" => {
                    // Not a path in `pub(crate)` or `extern crate std`.
                    match is(next, ":") || is(next, "as") {
                        true => self.path(rest, within, within.to_vec()),
                        false => after,
                    }
                }
                (TokenTree::Group(group), _) => {
                    self.scan(group.stream(), within);
                    after
                }
                // serde's attributes give paths as strings.
                (TokenTree::Punct(sign), [TokenTree::Literal(text), after @ ..])
                    if sign.as_char() == '=' =>
                {
                    self.quoted_path(text, within);
                    after
                }
                _ => after,
            };
        }
    }

    fn quoted_path(&mut self, literal: &proc_macro2::Literal, within: &[String]) {
        let quoted = literal.to_string();
        let text = quoted.trim_matches('"');
        if (text.starts_with("crate::") || text.starts_with("super::")) && !text.contains(' ') {
            for mut mention in Self::of(text, within).mentions {
                mention.line = literal.span().start().line;
                self.mentions.push(mention);
            }
        }
    }

    /// Follows the path at the start of `tokens` on from `target`, and gives the tokens after it.
    fn path<'t>(
        &mut self,
        tokens: &'t [TokenTree],
        within: &[String],
        mut target: Vec<String>,
    ) -> &'t [TokenTree] {
        let [first, rest @ ..] = tokens else {
            return tokens;
        };
        if let TokenTree::Group(group) = first
            && group.delimiter() == Delimiter::Brace
        {
            let inside = Vec::from_iter(group.stream());
            for branch in inside.split(|token| is(token, ",")) {
                self.path(branch, within, target.clone());
            }
            return rest;
        }
        match first.to_string().as_str() {
            "crate" => target.clear(),
            "super" => drop(target.pop()),
            "self" => {}
            segment => target.push(segment.into()),
        }
        let name = match rest {
            [one, two, more @ ..] if is(one, ":") && is(two, ":") => {
                return self.path(more, within, target);
            }
            [word, alias, ..] if is(word, "as") => alias.to_string(),
            _ => target.last().cloned().unwrap_or_default(),
        };
        self.mentions.push(Mention {
            line: first.span().start().line,
            within: within.to_vec(),
            target,
            name,
        });
        rest
    }
}

fn is(token: &TokenTree, text: &str) -> bool {
    !matches!(token, TokenTree::Group(_)) && token.to_string() == text
}

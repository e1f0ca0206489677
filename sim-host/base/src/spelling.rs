//! What a mistyped name was probably meant to be, and plurals.

/// A count with its noun, whose plural takes an `s`: `1 kill`, `2 kills`.
pub fn counted<N: std::fmt::Display>(count: N, noun: &str) -> String {
    match count.to_string().as_str() {
        "1" => format!("1 {noun}"),
        many => format!("{many} {noun}s"),
    }
}

/// The one of `known` that `name` is probably a slip for.
pub fn nearest<'k>(name: &str, known: impl IntoIterator<Item = &'k str>) -> Option<&'k str> {
    // No name is this long, and comparing takes time for each letter.
    let name = format!("{name:.100}").to_lowercase();
    let distance = |other: &str| strsim::damerau_levenshtein(&name, &other.to_lowercase());
    let best = known.into_iter().min_by_key(|other| distance(other))?;
    (distance(best) <= best.len().div_ceil(3)).then_some(best)
}

/// A sentence that offers the near name, or else lists the first few.
pub fn suggest<'k>(name: &str, known: impl IntoIterator<Item = &'k str>) -> String {
    const LISTED: usize = 20;
    let known: Vec<_> = known.into_iter().collect();
    match nearest(name, known.iter().copied()) {
        Some(near) => format!("Did you mean `{near}`?"),
        None if known.is_empty() => "There are none to choose from.".into(),
        None if known.len() > LISTED => {
            format!("Choose from {} and more.", known[..LISTED].join(", "))
        }
        None => format!("Choose from {}.", known.join(", ")),
    }
}

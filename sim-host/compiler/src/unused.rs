//! Mistakes in definitions that nothing uses. They do no harm yet, so they are only warned of.

use spm_scenarios::Kind;

use super::behaviour::{BehaviourNames, Behaviours};
use super::platform::Platforms;
use super::problem::Problems;
use super::radio::RadioProfile;
use super::sources::Library;

/// Compiles each such definition apart, and gives a warning for each problem.
///
/// This uses the library up, since the files and markings that it meets are no part of the image.
pub fn warnings(mut library: Library, names: BehaviourNames<'_>) -> Vec<String> {
    let mut warnings = Vec::new();
    for own in library.unused() {
        if warnings.len() >= Problems::MOST {
            warnings.push("further definitions that nothing uses were not checked".into());
            break;
        }
        match own.kind {
            Kind::Platform => _ = Platforms::default().resolve(&own.key, &mut library),
            Kind::Behaviour => {
                _ = Behaviours::default().resolve(&own.key, None, &mut library, names)
            }
            _ => {
                let value = library.find(own.kind, &own.key);
                value.and_then(|value| RadioProfile::read(&own.name, &value));
            }
        }
        let (kind, name) = (own.kind.name(), &own.name);
        let problems = library.problems.take_lines().into_iter();
        warnings.extend(
            problems.map(|it| format!("in the {kind} `{name}`, which nothing uses, at {it}")),
        );
    }
    warnings
}

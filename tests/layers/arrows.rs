//! Which part may import which.

/// Each part, with those next below it. It may import these, and all that they may.
#[derive(Clone, Copy)]
pub struct Arrows(pub &'static [(&'static str, &'static [&'static str])]);

impl Arrows {
    pub fn knows(self, part: &str) -> bool {
        self.0.iter().any(|&(name, _)| name == part)
    }

    pub fn allows(self, from: &str, to: &str) -> bool {
        let Some(row) = self.0.iter().position(|&(name, _)| name == from) else {
            return false;
        };
        // Only earlier rows count, so that no table can allow a cycle.
        let earlier = Self(&self.0[..row]);
        from == to || self.0[row].1.iter().any(|below| earlier.allows(below, to))
    }
}

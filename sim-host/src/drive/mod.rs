//! Recorded drives, which stand in for a live vehicle's sensors.

mod table;

use std::path::Path;

use miette::{IntoDiagnostic, WrapErr, miette};

/// One sample of a drive.
#[derive(Clone, Copy, Debug)]
struct Fix {
    t_s: f64,
    position: [f64; 2],
    heading_deg: Option<f64>,
}

/// Where a vehicle went. Times and positions count from those of its first sample.
#[derive(Clone, Debug)]
pub struct Drive {
    /// At least one, in order of time.
    fixes: Vec<Fix>,
}

impl Drive {
    /// Reads a CSV file with the columns `t_s`, `east_m`, `north_m` and perhaps `heading_deg`.
    pub fn read(path: impl AsRef<Path>) -> miette::Result<Self> {
        let name = path.as_ref().display();
        let file = std::fs::File::open(&path).into_diagnostic();
        let file = file.wrap_err_with(|| format!("cannot read {name}"))?;
        let fixes = table::read(file);
        let fixes =
            fixes.map_err(|fault| miette!("{name}, line {}: {}", fault.line, fault.cause))?;
        Self::from_fixes(fixes).ok_or_else(|| miette!("{name} has no samples below its header"))
    }

    fn from_fixes(mut fixes: Vec<Fix>) -> Option<Self> {
        let first = *fixes.first()?;
        for fix in &mut fixes {
            fix.t_s -= first.t_s;
            fix.position = [0, 1].map(|axis| fix.position[axis] - first.position[axis]);
        }
        Some(Self { fixes })
    }

    /// The time of the last sample.
    pub fn duration_s(&self) -> f64 {
        self.fixes.last().map_or(0.0, |fix| fix.t_s)
    }

    /// Metres east and north at `t_s`, and the heading in degrees if it was measured.
    ///
    /// Between samples both are interpolated, the heading the short way round. Before the first
    /// and after the last the vehicle stands still.
    pub fn at(&self, t_s: f64) -> ([f64; 2], Option<f64>) {
        let next = self.fixes.partition_point(|fix| fix.t_s <= t_s).max(1);
        let from = &self.fixes[next - 1];
        let Some(to) = self.fixes.get(next).filter(|_| t_s > from.t_s) else {
            return (from.position, from.heading_deg);
        };
        let share = (t_s - from.t_s) / (to.t_s - from.t_s);
        let along =
            |axis: usize| from.position[axis] + (to.position[axis] - from.position[axis]) * share;
        let turned = |(from, to): (f64, f64)| {
            (from + libm::remainder(to - from, 360.0) * share).rem_euclid(360.0)
        };
        (
            [0, 1].map(along),
            from.heading_deg.zip(to.heading_deg).map(turned),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn drive(text: &str) -> Drive {
        Drive::from_fixes(table::read(text.as_bytes()).unwrap()).unwrap()
    }

    #[test]
    fn drive_is_interpolated_from_its_first_sample_and_then_stands() {
        let drive = drive("t_s,east_m,north_m,heading_deg\n100,5,5,350\n102,15,1,30\n");
        assert_eq!(drive.at(-1.0), ([0.0, 0.0], Some(350.0)));
        assert_eq!(drive.at(1.0), ([5.0, -2.0], Some(10.0)));
        assert_eq!(drive.at(9.0), ([10.0, -4.0], Some(30.0)));
    }

    #[test]
    fn columns_go_by_name_and_heading_is_optional() {
        for text in [
            "\u{feff}North_m, t_s ,east_m\r\n0,0,0\r\n\r\n2,1,4\r\n",
            "t_s,east_m,north_m,heading_deg\n0,0,0,\n0,0,0,\n,,,\n1,4,2,\n",
        ] {
            assert_eq!(drive(text).at(0.5), ([2.0, 1.0], None));
        }
    }

    #[test]
    fn bad_row_is_refused_with_its_line_and_cause() {
        for (row, cause) in [
            ("6,NaN,0", "east_m is `NaN`"),
            ("6,0,", "north_m is empty"),
            ("4,0,0", "goes back"),
            ("6,0", "2 fields"),
            ("6,1e9,0", "km from"),
        ] {
            let text = format!("t_s,east_m,north_m\n5,0,0\n{row}\n");
            let fault = table::read(text.as_bytes()).unwrap_err();
            assert!(fault.line == 3 && fault.cause.contains(cause), "{fault:?}");
        }
        let fault = table::read(&b"t_s,x,y\n"[..]).unwrap_err();
        assert!(fault.cause.contains("no column `east_m`"));
    }
}

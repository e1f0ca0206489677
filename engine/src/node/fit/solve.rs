//! Least squares over small whole numbers.

use crate::math::divide;

/// The most parameters of any behaviour.
pub const PARAMETERS: usize = 7;
pub type Parameters = [i32; PARAMETERS];

/// The normal equations of a linear problem, summed one residual at a time.
pub struct Equations {
    /// The upper triangle of the matrix, and the right-hand side as a last column.
    rows: [[i64; PARAMETERS + 1]; PARAMETERS],
}

impl Equations {
    /// Equations that pull each of `parameters` towards zero, where it costs the fewest bits.
    /// The pull does not grow with the parameter, so a large one is hardly biased.
    pub fn pulling(parameters: &Parameters, pull: &Parameters) -> Self {
        let mut rows = [[0; PARAMETERS + 1]; PARAMETERS];
        for (i, row) in rows.iter_mut().enumerate() {
            row[i] = pull[i].into();
            row[PARAMETERS] = -i64::from(pull[i]) * i64::from(parameters[i].signum());
        }
        Self { rows }
    }

    /// Adds a residual that one step of each parameter lessens by `slopes`.
    pub fn add(&mut self, slopes: &[i16; PARAMETERS], residual: i16, weight: u8) {
        for (i, row) in self
            .rows
            .iter_mut()
            .enumerate()
            .filter(|(i, _)| slopes[*i] != 0)
        {
            let weighted = i64::from(i32::from(slopes[i]) * i32::from(weight));
            for (sum, &slope) in row.iter_mut().zip(slopes).skip(i) {
                *sum += weighted * i64::from(slope);
            }
            row[PARAMETERS] += weighted * i64::from(residual);
        }
    }

    /// The steps to take. The last parameter is rounded first and each earlier one makes up for
    /// the rounding of those after it, so the coarsest belong last.
    pub fn solve(mut self) -> Parameters {
        for i in 0..PARAMETERS {
            let pivot = self.rows[i];
            for (j, row) in self.rows.iter_mut().enumerate().skip(i + 1) {
                for (sum, &above) in row.iter_mut().zip(&pivot).skip(j) {
                    *sum =
                        sum.saturating_sub(divide(pivot[j].saturating_mul(above), pivot[i].max(1)));
                }
            }
        }
        let mut steps = [0; PARAMETERS];
        for (i, row) in self.rows.iter().enumerate().rev() {
            let taken = (i + 1..PARAMETERS).map(|j| row[j].saturating_mul(i64::from(steps[j])));
            let rest = taken.fold(row[PARAMETERS], i64::saturating_sub);
            steps[i] = divide(rest, row[i].max(1)).clamp(-1000, 1000) as i32;
        }
        steps
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_the_coefficients_of_a_parabola() {
        let mut equations = Equations::pulling(&[0; PARAMETERS], &[1; PARAMETERS]);
        for x in 0..20 {
            equations.add(
                &[50, 10 * x, x * x, 0, 0, 0, 0],
                7 * 50 - 30 * x + 2 * x * x,
                1,
            );
        }
        assert_eq!(equations.solve(), [7, -3, 2, 0, 0, 0, 0]);
    }
}

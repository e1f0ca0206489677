//! Fills the holes in a grid of heights.

/// Rounds of smoothing, which take out the creases where the rings meet.
const SMOOTHING_ROUNDS: usize = 32;

/// Fills each hole ring by ring from its rim. Gives the heights and the most rings that a hole
/// took, or `None` if no height is known.
pub fn fill(mut heights_m: Vec<Option<f64>>, columns: usize) -> Option<(Vec<f64>, usize)> {
    let count = heights_m.len();
    let neighbours = |index| neighbours(index, columns, count);
    let mean_round = |heights_m: &[Option<f64>], index: usize| {
        let known = neighbours(index).filter_map(|other| heights_m[other]);
        let (sum_m, number) = known.fold((0.0, 0.0), |(sum_m, n), height_m| {
            (sum_m + height_m, n + 1.0)
        });
        (number > 0.0).then(|| sum_m / number)
    };
    let voids: Vec<_> = (0..count)
        .filter(|&index| heights_m[index].is_none())
        .collect();
    let (mut ring, mut ring_count) = (voids.clone(), 0);
    while !ring.is_empty() {
        let mean = |&index: &usize| Some((index, mean_round(&heights_m, index)?));
        let filled: Vec<_> = ring.iter().filter_map(mean).collect();
        for &(index, height_m) in &filled {
            heights_m[index] = Some(height_m);
        }
        let next = filled.iter().flat_map(|&(index, _)| neighbours(index));
        ring = next.filter(|&index| heights_m[index].is_none()).collect();
        ring.sort_unstable();
        ring.dedup();
        ring_count += 1;
    }
    for _ in 0..SMOOTHING_ROUNDS {
        for &index in &voids {
            heights_m[index] = mean_round(&heights_m, index);
        }
    }
    Some((heights_m.into_iter().collect::<Option<_>>()?, ring_count))
}

/// The indices on the four sides of one, in a grid of `count` that is kept row by row.
pub fn neighbours(index: usize, columns: usize, count: usize) -> impl Iterator<Item = usize> {
    let west = (!index.is_multiple_of(columns)).then(|| index - 1);
    let east = Some(index + 1).filter(|east| !east.is_multiple_of(columns));
    let north = Some(index + columns).filter(|&north| north < count);
    [west, east, index.checked_sub(columns), north]
        .into_iter()
        .flatten()
}

//! Joins the ways of a multipolygon into rings.

use std::collections::BTreeMap;

use spm_base::convert::distance_m;

use crate::routes::Point;

/// Beyond this many loose pieces, each is closed on itself, since pairing them takes their square in time.
const MAX_PAIRED: usize = 1000;

/// The rings, and whether they all closed by themselves.
///
/// An extract lacks the ways that lie wholly outside it. Each loose end is then joined to the nearest other.
pub fn join(mut pieces: Vec<Vec<Point>>) -> (Vec<Vec<Point>>, bool) {
    pieces.retain(|piece| piece.len() > 1);
    let (mut rings, mut loose): (Vec<_>, Vec<_>) = chains(pieces)
        .into_iter()
        .partition(|chain| chain.first() == chain.last());
    let is_whole = loose.is_empty();
    if loose.len() > MAX_PAIRED {
        rings.append(&mut loose);
    }
    while let Some(mut ring) = loose.pop() {
        while let Some(piece) = take_nearest(&mut loose, &ring) {
            ring.extend(piece);
        }
        rings.push(ring);
    }
    (rings, is_whole)
}

/// Joins the pieces that share an end.
fn chains(mut pieces: Vec<Vec<Point>>) -> Vec<Vec<Point>> {
    let key = |at: Point| at.map(|part_m| (part_m + 0.0).to_bits());
    let mut ending_at = BTreeMap::<_, Vec<usize>>::new();
    for (index, piece) in pieces.iter().enumerate() {
        for end in ends(piece) {
            ending_at.entry(key(end)).or_default().push(index);
        }
    }
    let mut chains = Vec::new();
    for first in 0..pieces.len() {
        let mut chain = std::mem::take(&mut pieces[first]);
        if chain.is_empty() {
            continue;
        }
        // Once from each end.
        for _ in 0..2 {
            while let [start, end] = ends(&chain)
                && start != end
                && let Some(next) = ending_at.get_mut(&key(end)).and_then(Vec::pop)
            {
                let mut piece = std::mem::take(&mut pieces[next]);
                if piece.first() != Some(&end) {
                    piece.reverse();
                }
                chain.extend(piece.into_iter().skip(1));
            }
            chain.reverse();
        }
        chains.push(chain);
    }
    chains
}

/// Takes out the piece with an end nearest to the ring's, turned to start there, unless the ring's
/// own start is nearer.
fn take_nearest(pieces: &mut Vec<Vec<Point>>, ring: &[Point]) -> Option<Vec<Point>> {
    let [start, end] = ends(ring);
    let gaps = pieces.iter().enumerate().flat_map(|(index, piece)| {
        let [first_m, last_m] = ends(piece).map(|at| distance_m(at, end));
        [(first_m, index, false), (last_m, index, true)]
    });
    let nearer = gaps.filter(|gap| gap.0 < distance_m(start, end));
    let (_, index, is_turned) = nearer.min_by(|a, b| a.0.total_cmp(&b.0))?;
    let mut piece = pieces.swap_remove(index);
    if is_turned {
        piece.reverse();
    }
    Some(piece)
}

fn ends(piece: &[Point]) -> [Point; 2] {
    [piece[0], piece[piece.len() - 1]]
}

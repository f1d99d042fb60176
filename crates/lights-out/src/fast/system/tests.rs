use grid_core::random::Random;
use grid_core::simd::on_each_level;
use itertools::iproduct;
use pretty_assertions::assert_eq;

use super::*;

/// The equations of a random tree with `extra` more wires that go one way, and their `uses`.
fn wiring(random: &mut Random, size: usize, extra: usize) -> [Vec<Vec<u32>>; 2] {
    let mut wires = Vec::new();
    for vertex in 0..size {
        let parent = random.below(vertex.max(1));
        wires.extend([(vertex, vertex), (vertex, parent), (parent, vertex)]);
    }
    wires.extend((0..extra).map(|_| (random.below(size), random.below(size))));
    let mut lists = [vec![Vec::new(); size], vec![Vec::new(); size]];
    for (equation, unknown) in wires.into_iter().sorted().dedup() {
        lists[0][equation].push(unknown as u32);
        lists[1][unknown].push(equation as u32);
    }
    lists
}

#[test]
fn the_sparse_phase_keeps_the_solutions_of_the_band() {
    on_each_level(|| {
        let mut random = Random::new(1);
        let options = SearchOptions::default();
        for (modulus, size, density) in iproduct!(2..=10, [1, 2, 5, 9, 20, 63, 64, 65], [0, 1, 6]) {
            let [equations, uses] = wiring(&mut random, size, density * size);
            let ring = Ring::new(modulus);
            let band = Band::new(&equations, &uses, |_| true);
            let mut banded = System::banded(ring.clone(), &equations, band, &options).unwrap();
            let mut sparse = System::sparse_first(ring, &equations, &uses, &options).unwrap();
            assert!(density > 0 || sparse.sparse.len() > 0);
            let mut digits =
                |len| (0..len).map(|_| random.below(modulus.into()) as u8).collect_vec();
            let dense =
                |row: &Vec<u32>| (0..size as u32).map(|at| row.contains(&at).into()).collect();
            let mut matrix: Vec<Vec<u8>> = equations.iter().map(dense).collect();
            // The second round has one more equation, as a witness needs.
            for _ in 0..2 {
                let image = |values: &[u8]| {
                    let sum = |row: &Vec<u8>| {
                        row.iter().zip(values).map(|(a, b)| u32::from(a * b)).sum::<u32>()
                    };
                    matrix.iter().map(|row| (sum(row) % u32::from(modulus)) as u8).collect_vec()
                };
                for sides in [image(&digits(size)), digits(matrix.len())] {
                    let reached =
                        |system: &System| system.solve(|at| sides[at]).map(|values| image(&values));
                    assert_eq!(reached(&sparse), reached(&banded));
                }
                let kernel_size = |system: &System| {
                    system.generators().map(|(_, choices)| u128::from(choices)).product::<u128>()
                };
                assert_eq!(kernel_size(&sparse), kernel_size(&banded));
                for (entries, _) in sparse.generators() {
                    let mut values = vec![0; size];
                    for (unknown, value) in entries {
                        values[unknown as usize] = value;
                    }
                    assert_ne!(values, vec![0; size]);
                    assert_eq!(image(&values), vec![0; matrix.len()]);
                }
                let row = digits(size);
                assert_eq!(sparse.insert(|at| row[at]).unwrap(), matrix.len());
                banded.insert(|at| row[at]).unwrap();
                matrix.push(row);
            }
        }
    });
}

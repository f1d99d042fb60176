use base::random::Random;
use base::simd::on_each_level;
use itertools::iproduct;
use pretty_assertions::assert_eq;

use super::*;

/// The equations of a random tree with `extra` more wires that go one way.
fn wiring(random: &mut Random, modulus: u16, size: usize, extra: usize) -> Matrix {
    let mut wires = Vec::new();
    for vertex in 0..size {
        let parent = random.below(vertex.max(1));
        wires.extend([(vertex, vertex), (vertex, parent), (parent, vertex)]);
    }
    wires.extend((0..extra).map(|_| (random.below(size), random.below(size))));
    let mut equations = Matrix::new(modulus, size);
    for equation in 0..size {
        let unknowns = wires.iter().filter(|wire| wire.0 == equation).unique();
        // A tree alone has only ones, so that it surely has pivots.
        let most = if extra > 0 { modulus - 1 } else { 1 };
        let term = |wire: &(usize, usize)| (wire.1 as u32, 1 + random.below(most.into()) as u16);
        equations.push_column(unknowns.map(term));
    }
    equations
}

#[test]
fn the_sparse_phase_keeps_the_solutions_of_the_band() {
    on_each_level(|| {
        let mut random = Random::new(1);
        let go_on: GoOn<Error> = &|_| Ok(());
        for (modulus, size, density) in iproduct!(2..=10, [1, 2, 5, 9, 20, 63, 64, 65], [0, 1, 6]) {
            let equations = wiring(&mut random, modulus, size, density * size);
            let uses = equations.transposed();
            let band = Band::new(&equations, &uses, |_| true);
            let mut banded = System::banded(&equations, band, go_on).unwrap();
            let mut sparse = System::sparse_first(&equations, &uses, go_on).unwrap();
            assert!(density > 0 || sparse.sparse.len() > 0);
            let mut digits =
                |len| (0..len).map(|_| random.below(modulus.into()) as u16).collect_vec();
            let mut matrix = vec![vec![0; size]; size];
            for (equation, row) in matrix.iter_mut().enumerate() {
                for (unknown, coefficient) in equations.column(equation) {
                    row[unknown as usize] = coefficient;
                }
            }
            // The second round has one more equation, as a witness needs.
            for _ in 0..2 {
                let image = |values: &[u16]| {
                    let sum = |row: &Vec<u16>| {
                        row.iter().zip(values).map(|(a, b)| u32::from(a * b)).sum::<u32>()
                    };
                    matrix.iter().map(|row| (sum(row) % u32::from(modulus)) as u16).collect_vec()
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

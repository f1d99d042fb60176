//! Lower bounds that need no search.

use itertools::izip;

use super::trie::Level;
use crate::Stop;
use crate::ring::Ring;
use crate::search::code::Coset;
use crate::search::meter::Meter;

/// With more generators than this, nearly every button has a signature of its own.
const MAX_GENERATORS: usize = 64;

/// No plan of `coset` costs less.
pub(super) fn first_bound(coset: &Coset, meter: &mut Meter) -> Result<u64, Stop> {
    Ok(by_lights(coset).max(by_signatures(coset, meter)?))
}

/// The presses must add at least the change to the lights, and each adds only so much.
fn by_lights(coset: &Coset) -> u64 {
    let turn = coset.code.turn();
    let size = coset.change().into_iter().map(|value| u64::from(value.min(turn - value))).sum();
    coset.code.best_rate().cost_of(size)
}

/// Buttons that move together cost at least what they do at their best shift.
fn by_signatures(coset: &Coset, meter: &mut Meter) -> Result<u64, Stop> {
    let code = &coset.code;
    if code.generators.len() > MAX_GENERATORS {
        return Ok(0);
    }
    let ring = Ring::new(code.states());
    let mut level = Level::root(ring, code.len());
    for generator in &code.generators {
        level = level.deeper(ring, &generator.to_digits(code.len()));
        meter.add(code.len())?;
    }
    let mut counts = vec![[0u64; 10]; level.nodes.len()];
    for (button, &node, &unit, &digit) in izip!(0.., &level.node_of, &level.units, &coset.base) {
        let price = code.costs.price(button);
        for (shift, count) in (0..code.states()).zip(&mut counts[node as usize]) {
            *count += price.of((digit + unit * shift) % code.states());
        }
    }
    let least = level.nodes.iter().zip(&counts).filter_map(|(node, counts)| {
        counts[..code.states().into()].iter().step_by(node.stride.into()).min()
    });
    Ok(least.sum())
}

#[test]
fn a_press_that_adds_more_lowers_the_bound() {
    use crate::search::code::Code;

    // Two presses of a button that adds 1 and 3 make a change of 2 and 6.
    let (reach, amounts) = (vec![vec![0, 1]], vec![vec![1, 3]]);
    let code = Code {
        modulus: 7,
        costs: Default::default(),
        generators: Vec::new(),
        reach,
        amounts,
        lights: 2,
        places: None,
    };
    let coset = Coset { code: code.into(), base: vec![2] };
    assert_eq!((coset.change(), by_lights(&coset)), (vec![2, 6], 2));
}

//! A *cluster*: some lights, and some buttons that must put them right. What those buttons do to
//! other lights is ignored.

use super::graph::Graph;

pub(super) struct Cluster {
    /// Its lights and its buttons in the whole graph, in rising order. Elsewhere in a cluster they
    /// are numbered by their places in these lists.
    pub(super) lights: Vec<u32>,
    pub(super) buttons: Vec<u32>,
    pub(super) is_wrong: Vec<bool>,
    pub(super) costs: Vec<u32>,
    /// The lights of all buttons, and where those of each button start.
    wires: Vec<u32>,
    starts: Vec<usize>,
}

impl Cluster {
    #[inline]
    pub(super) fn lights_of(&self, button: usize) -> &[u32] {
        &self.wires[self.starts[button]..self.starts[button + 1]]
    }
}

/// Finds clusters that have nothing in common, each in a time that depends only on its own size.
pub(super) struct Gatherer<'a> {
    graph: &'a Graph,
    has_light: Vec<bool>,
    has_button: Vec<bool>,
    /// The number of each light in its cluster.
    numbers: Vec<u32>,
}

impl<'a> Gatherer<'a> {
    pub(super) fn new(graph: &'a Graph) -> Self {
        Self {
            graph,
            has_light: vec![false; graph.lights()],
            has_button: vec![false; graph.buttons()],
            numbers: vec![0; graph.lights()],
        }
    }

    /// The kept lights that usable buttons join to `seed`, with those buttons. `None` if an earlier
    /// cluster has them.
    pub(super) fn around(
        &mut self,
        seed: u32,
        is_kept: impl Fn(u32) -> bool,
        is_usable: impl Fn(u32) -> bool,
        is_wrong: &[bool],
    ) -> Option<Cluster> {
        if std::mem::replace(&mut self.has_light[seed as usize], true) {
            return None;
        }
        let graph = self.graph;
        let kept_lights = |button| graph.lights_of(button).iter().filter(|&&light| is_kept(light));
        let (mut lights, mut buttons) = (vec![seed], Vec::new());
        let mut next = 0;
        while let Some(&light) = lights.get(next) {
            next += 1;
            for &button in graph.buttons_of(light) {
                if !is_usable(button) || self.has_button[button as usize] {
                    continue;
                }
                self.has_button[button as usize] = true;
                buttons.push(button);
                for &other in kept_lights(button) {
                    if !std::mem::replace(&mut self.has_light[other as usize], true) {
                        lights.push(other);
                    }
                }
            }
        }

        lights.sort_unstable();
        buttons.sort_unstable();
        for (number, &light) in (0..).zip(&lights) {
            self.numbers[light as usize] = number;
        }
        let mut wires = Vec::with_capacity(2 * buttons.len());
        let mut starts = Vec::with_capacity(buttons.len() + 1);
        starts.push(0);
        for &button in &buttons {
            wires.extend(kept_lights(button).map(|&light| self.numbers[light as usize]));
            starts.push(wires.len());
        }
        Some(Cluster {
            is_wrong: lights.iter().map(|&light| is_wrong[light as usize]).collect(),
            costs: buttons.iter().map(|&button| graph.cost(button)).collect(),
            lights,
            buttons,
            wires,
            starts,
        })
    }

    /// Lets later clusters take the lights and the buttons of `cluster`.
    pub(super) fn release(&mut self, cluster: &Cluster) {
        cluster.lights.iter().for_each(|&light| self.has_light[light as usize] = false);
        cluster.buttons.iter().for_each(|&button| self.has_button[button as usize] = false);
    }
}

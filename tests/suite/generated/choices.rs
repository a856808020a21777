//! Draws layouts, and shrinks each one that fails to the choices that matter.

use std::fmt::Write;

use proptest::strategy::{Strategy, ValueTree};

use crate::project::seeded;

/// A question of layout and its answers, the plainest first.
pub type Axis = (&'static str, &'static [&'static str]);

#[derive(Clone)]
pub struct Choices {
    axes: &'static [Axis],
    picks: Vec<usize>,
}

impl Choices {
    pub fn of(&self, question: &str) -> &'static str {
        let axis = self.axes.iter().position(|axis| axis.0 == question).unwrap();
        self.axes[axis].1[self.picks[axis]]
    }

    pub fn has(&self, question: &str) -> bool {
        self.of(question) != "no"
    }

    fn unusual(&self) -> impl Iterator<Item = usize> {
        (0..self.picks.len()).filter(|&axis| self.picks[axis] != 0)
    }

    fn includes(&self, other: &Self) -> bool {
        other.unusual().all(|axis| self.picks[axis] == other.picks[axis])
    }

    fn shrunk(mut self, fails: impl Fn(&Self) -> bool) -> Self {
        loop {
            let plainer = |axis: usize| {
                let mut plainer = self.clone();
                plainer.picks[axis] = 0;
                plainer
            };
            let Some(next) = self.unusual().map(plainer).find(&fails) else { return self };
            self = next;
        }
    }

    fn summary(&self) -> String {
        let answer = |axis: usize| format!("{} = {}", self.axes[axis].0, self.axes[axis].1[self.picks[axis]]);
        self.unusual().map(answer).collect::<Vec<_>>().join("; ")
    }
}

/// Asserts that `judge` passes every layout drawn, and lists each kind that it does not, the simplest first.
pub fn holds(axes: &'static [Axis], cases: u32, judge: impl Fn(&Choices) -> Result<(), String>) {
    let mut runner = seeded(cases);
    let picks: Vec<_> = axes.iter().map(|axis| 0..axis.1.len()).collect();
    let (mut kinds, mut failed) = (Vec::<Choices>::new(), 0);
    for _ in 0..cases {
        let choices = Choices { axes, picks: picks.new_tree(&mut runner).unwrap().current() };
        if judge(&choices).is_ok() {
            continue;
        }
        failed += 1;
        if !kinds.iter().any(|kind| choices.includes(kind)) {
            kinds.push(choices.shrunk(|plainer| judge(plainer).is_err()));
        }
    }
    kinds.sort_by_key(|kind| kind.unusual().count());
    let mut report = String::new();
    for kind in &kinds {
        writeln!(report, "### {}\n{}", kind.summary(), judge(kind).unwrap_err()).unwrap();
    }
    assert!(failed == 0, "{failed} of {cases} layouts fail, in {} kinds\n{report}", kinds.len());
}

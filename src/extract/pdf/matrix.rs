//! The transforms that place text on a page.

#[derive(Clone, Copy, Debug)]
pub(super) struct Matrix(pub(super) [f32; 6]);

impl Default for Matrix {
    fn default() -> Self {
        Self::shift(0.0, 0.0)
    }
}

impl Matrix {
    pub(super) fn shift(x: f32, y: f32) -> Self {
        Self([1.0, 0.0, 0.0, 1.0, x, y])
    }

    /// This transform, and then `next`.
    pub(super) fn then(self, next: Self) -> Self {
        let ([a, b, c, d, x, y], [e, f, g, h, ..]) = (self.0, next.0);
        let (x, y) = next.apply(x, y);
        Self([a * e + b * g, a * f + b * h, c * e + d * g, c * f + d * h, x, y])
    }

    pub(super) fn apply(self, x: f32, y: f32) -> (f32, f32) {
        let [a, b, c, d, right, up] = self.0;
        (x * a + y * c + right, x * b + y * d + up)
    }

    /// How many quarter turns to the left its text runs at, unless it runs at a slant.
    pub(super) fn quarter_turns(self) -> Option<usize> {
        let turns = self.0[1].atan2(self.0[0]) / std::f32::consts::FRAC_PI_2;
        ((turns - turns.round()).abs() < 0.12).then_some((turns.round() as i32).rem_euclid(4) as usize)
    }

    /// Turns text that runs at so many quarter turns upright.
    pub(super) fn upright(turns: usize) -> Self {
        (0..turns).fold(Self::default(), |matrix, _| matrix.then(Self([0.0, -1.0, 1.0, 0.0, 0.0, 0.0])))
    }
}

//! The transforms that place things on a page, and the areas that they take.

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

/// An upright rectangle.
#[derive(Clone, Copy, Debug)]
pub(super) struct Area {
    pub(super) left: f32,
    pub(super) bottom: f32,
    pub(super) right: f32,
    pub(super) top: f32,
}

impl Area {
    pub(super) const EVERYWHERE: Self = Self { left: -1e5, bottom: -1e5, right: 1e5, top: 1e5 };

    pub(super) fn at((x, y): (f32, f32)) -> Self {
        Self { left: x, bottom: y, right: x, top: y }
    }

    /// From any two opposite corners.
    pub(super) fn between([x, y, other_x, other_y]: [f32; 4]) -> Self {
        Self::at((x, y)).cover(Self::at((other_x, other_y)))
    }

    pub(super) fn cover(self, other: Self) -> Self {
        let (left, bottom) = (self.left.min(other.left), self.bottom.min(other.bottom));
        Self { left, bottom, right: self.right.max(other.right), top: self.top.max(other.top) }
    }

    pub(super) fn within(self, other: Self) -> Self {
        let (left, bottom) = (self.left.max(other.left), self.bottom.max(other.bottom));
        Self { left, bottom, right: self.right.min(other.right), top: self.top.min(other.top) }
    }

    /// The least area that holds this one after the transform.
    pub(super) fn moved(self, transform: Matrix) -> Self {
        let side = |x: f32| Self::at(transform.apply(x, self.bottom)).cover(Self::at(transform.apply(x, self.top)));
        side(self.left).cover(side(self.right))
    }

    pub(super) fn holds(self, (x, y): (f32, f32)) -> bool {
        (self.left..=self.right).contains(&x) && (self.bottom..=self.top).contains(&y)
    }

    pub(super) fn width(self) -> f32 {
        self.right - self.left
    }

    pub(super) fn height(self) -> f32 {
        self.top - self.bottom
    }
}

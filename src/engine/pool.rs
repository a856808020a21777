//! Holds each value once, however many creatures have it.

use std::hash::Hash;
use std::rc::Rc;

use rustc_hash::FxHashSet;

pub(crate) struct Pool<T>(FxHashSet<Rc<T>>);

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self(FxHashSet::default())
    }
}

impl<T: Eq + Hash> Pool<T> {
    pub(crate) fn share(&mut self, value: T) -> Rc<T> {
        self.0.get(&value).cloned().unwrap_or_else(|| {
            let shared = Rc::new(value);
            self.0.insert(Rc::clone(&shared));
            shared
        })
    }
}

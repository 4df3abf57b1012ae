//! A value that is kept until what it was made from changes.

pub struct Cached<K, T>(Option<(K, T)>);

impl<K, T> Default for Cached<K, T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<K: PartialEq, T> Cached<K, T> {
    /// The value for `key`. `make` runs only when the last call had another key.
    pub fn get(&mut self, key: K, make: impl FnOnce() -> T) -> &T {
        self.0.take_if(|(made_for, _)| *made_for != key);
        &self.0.get_or_insert_with(|| (key, make())).1
    }
}

//! Helpers for small arrays in hot loops. The notebook's build does not inline an array's `map`,
//! `zip` or `sum`, and calling those would take several times as long as the work itself.

/// The array of `item(0)`, `item(1)` and so on.
#[inline(always)]
pub(crate) fn each<T: Copy + Default, const N: usize>(item: impl Fn(usize) -> T) -> [T; N] {
    let mut items = [T::default(); N];
    (0..N).for_each(|index| items[index] = item(index));
    items
}

/// The sum of the items.
#[inline(always)]
pub(crate) fn total<const N: usize>(items: [f32; N]) -> f32 {
    (0..N).fold(0.0, |total, index| total + items[index])
}

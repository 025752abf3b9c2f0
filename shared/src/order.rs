//! Stable sorts that share one body. The standard ones are compiled anew for each use, at 5 kB of wasm apiece.

use std::cmp::Ordering;

pub trait Order<T> {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    fn order_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        self.order_by(|a, b| key(a).cmp(&key(b)));
    }
}

/// The swaps, one for each place in turn, that put `count` items in order.
fn swaps(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut wanted: Vec<usize> = (0..count).collect();
    wanted.sort_by(|&a, &b| compare(a, b));
    let (mut place_of, mut item_at): (Vec<usize>, Vec<usize>) = ((0..count).collect(), (0..count).collect());
    for (place, wanted) in wanted.iter_mut().enumerate() {
        *wanted = place_of[*wanted];
        place_of[item_at[place]] = *wanted;
        item_at[*wanted] = item_at[place];
    }
    wanted
}

impl<T> Order<T> for [T] {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        for (place, other) in swaps(self.len(), &|a, b| compare(&self[a], &self[b])).into_iter().enumerate() {
            self.swap(place, other);
        }
    }
}

#[test]
fn agrees_with_the_standard_stable_sort() {
    for count in 0..60 {
        let mut ours: Vec<(usize, usize)> = (0..count).map(|index| (index * index * 7 % 11, index)).collect();
        let mut standard = ours.clone();
        ours.order_by_key(|pair| pair.0);
        standard.sort_by_key(|pair| pair.0);
        assert_eq!(ours, standard);
    }
}

//! Positions in lists as types, so that one kind cannot be taken for another.

/// Declares a position that sorts and hashes as its number does, and indexes slices and vectors.
macro_rules! id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub(crate) struct $name(usize);

        impl $name {
            #[inline]
            pub(crate) const fn new(index: usize) -> Self {
                Self(index)
            }

            #[inline]
            pub(crate) const fn index(self) -> usize {
                self.0
            }

            /// The first `count`, in order.
            #[inline]
            pub(crate) fn below(
                count: usize,
            ) -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator + Clone {
                (0..count).map(Self)
            }

            /// Each of `items` with its position.
            #[inline]
            pub(crate) fn enumerate<T>(
                items: &[T],
            ) -> impl DoubleEndedIterator<Item = (Self, &T)> + ExactSizeIterator {
                Self::below(items.len()).zip(items)
            }
        }

        $crate::id::id!(@index $name, [T]);
        $crate::id::id!(@index $name, Vec<T>);
    };
    (@index $name:ident, $list:ty) => {
        impl<T> std::ops::Index<$name> for $list {
            type Output = T;

            #[inline]
            fn index(&self, id: $name) -> &T {
                &self[id.0]
            }
        }

        impl<T> std::ops::IndexMut<$name> for $list {
            #[inline]
            fn index_mut(&mut self, id: $name) -> &mut T {
                &mut self[id.0]
            }
        }
    };
}

pub(crate) use id;

//! A borrowed matrix with strides, so that a head or a transpose needs no copy.

/// A matrix inside a slice.
#[derive(Clone, Copy)]
pub struct MatrixView<'a> {
    pub(super) values: &'a [f32],
    pub(super) shape: [usize; 2],
    pub(super) strides: [usize; 2],
}

impl<'a> MatrixView<'a> {
    /// All of `values`, in rows of `columns`.
    pub fn new(values: &'a [f32], columns: usize) -> Self {
        Self::strided(values, [values.len() / columns, columns], columns)
    }

    pub fn strided(values: &'a [f32], shape: [usize; 2], row_stride: usize) -> Self {
        assert!(fits(shape, row_stride, values.len()), "the view reaches past its slice");
        Self { values, shape, strides: [row_stride, 1] }
    }

    pub fn t(self) -> Self {
        Self {
            values: self.values,
            shape: [self.shape[1], self.shape[0]],
            strides: [self.strides[1], self.strides[0]],
        }
    }
}

/// Whether rows of this shape, `row_stride` apart, lie within `length` values.
pub(super) fn fits([rows, columns]: [usize; 2], row_stride: usize, length: usize) -> bool {
    rows > 0 && (1..=row_stride).contains(&columns) && (rows - 1) * row_stride + columns <= length
}

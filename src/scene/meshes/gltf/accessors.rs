//! Reads an accessor as numbers: packed or strided, quantized or not, with any sparse changes.

use gltf::json::{
    Accessor, Index,
    accessor::{ComponentType, GenericComponentType, IndexComponentType},
    buffer::View,
    validation::Checked::Valid,
};

use super::document::{Document, broken};
use crate::model::MAX_TRIANGLES;

/// What each item of an array is.
#[derive(Clone, Copy)]
struct Form {
    component: ComponentType,
    width: usize,
    is_normalized: bool,
}

impl Form {
    fn number(self, bytes: &[u8]) -> f64 {
        let (number, most): (f64, f64) = match (self.component, bytes) {
            (ComponentType::I8, &[a]) => (a.cast_signed().into(), i8::MAX.into()),
            (ComponentType::U8, &[a]) => (a.into(), u8::MAX.into()),
            (ComponentType::I16, &[a, b]) => (i16::from_le_bytes([a, b]).into(), i16::MAX.into()),
            (ComponentType::U16, &[a, b]) => (u16::from_le_bytes([a, b]).into(), u16::MAX.into()),
            (ComponentType::U32, &[a, b, c, d]) => return u32::from_le_bytes([a, b, c, d]).into(),
            (_, bytes) => return bytes.try_into().map_or(f32::NAN, f32::from_le_bytes).into(),
        };
        if self.is_normalized { (number / most).max(-1.0) } else { number }
    }
}

impl Document<'_> {
    /// Each item's first `N` components. Any that it lacks are 1.
    pub(super) fn read<const N: usize>(&self, index: Index<Accessor>) -> Result<Vec<[f64; N]>, String> {
        let accessor = self.get(index)?;
        let (Valid(GenericComponentType(component)), Valid(kind)) = (accessor.component_type, accessor.type_) else {
            return Err(broken(format!("accessor {index} is of an unknown type")));
        };
        let form = Form { component, width: kind.multiplicity(), is_normalized: accessor.normalized };
        let count = accessor.count.0 as usize;
        if count > 3 * MAX_TRIANGLES {
            return Err(format!(
                "it has {count} vertices in one mesh, and {} is the most; decimate it",
                3 * MAX_TRIANGLES
            ));
        }
        let mut items = match accessor.buffer_view {
            Some(view) => self.items(view, accessor.byte_offset.unwrap_or_default().0, form, count)?,
            None => vec![[0.0; N]; count],
        };
        let Some(sparse) = &accessor.sparse else { return Ok(items) };
        let Valid(IndexComponentType(component)) = sparse.indices.component_type else {
            return Err(broken(format!("accessor {index} has sparse indices of an unknown type")));
        };
        let (changed, of_places) =
            (count.min(sparse.count.0 as usize), Form { component, width: 1, is_normalized: false });
        let places = self.items(sparse.indices.buffer_view, sparse.indices.byte_offset.0, of_places, changed)?;
        let values = self.items(sparse.values.buffer_view, sparse.values.byte_offset.0, form, changed)?;
        for ([place], value) in places.into_iter().zip(values) {
            *items.get_mut(place as usize).ok_or_else(|| broken("a sparse index is out of range"))? = value;
        }
        Ok(items)
    }

    fn items<const N: usize>(
        &self,
        view: Index<View>,
        offset: u64,
        form: Form,
        count: usize,
    ) -> Result<Vec<[f64; N]>, String> {
        let ((bytes, stride), size) = (self.view(view)?, form.component.size());
        let (length, bytes) = (size * form.width, bytes.get(offset as usize..).unwrap_or_default());
        let item = |bytes: &[u8]| {
            let mut numbers = bytes.get(..length)?.chunks(size).map(|bytes| form.number(bytes));
            Some([(); N].map(|()| numbers.next().unwrap_or(1.0)))
        };
        let items: Vec<_> = bytes.chunks(stride.unwrap_or(0).max(length)).take(count).map_while(item).collect();
        (items.len() == count).then_some(items).ok_or_else(|| broken("an accessor runs past its data"))
    }
}

/// Implements `Clone` so that `clone_from` reuses the buffers of every field. A derived one makes them
/// all anew, and a rollback takes a snapshot in each frame.
#[doc(hidden)]
#[macro_export]
macro_rules! clone_reusing_buffers {
    ($type:ident { $($field:ident),+ $(,)? }) => {
        impl Clone for $type {
            fn clone(&self) -> Self {
                Self { $($field: self.$field.clone()),+ }
            }

            #[inline]
            fn clone_from(&mut self, source: &Self) {
                $(self.$field.clone_from(&source.$field);)+
            }
        }
    };
}

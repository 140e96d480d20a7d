/// Where events go, in order. Pass `&mut Vec<_>` to keep them, or `&mut ()` to drop them.
pub trait EventSink<E> {
    /// Takes the next event.
    fn raise(&mut self, event: E);
}

impl<E> EventSink<E> for Vec<E> {
    #[inline]
    fn raise(&mut self, event: E) {
        self.push(event);
    }
}

impl<E> EventSink<E> for () {
    fn raise(&mut self, _: E) {}
}

/// Where events go, in order. Pass `&mut Vec<_>` to keep them, or `&mut ()` to drop them.
pub trait EventSink<E> {
    /// Takes the next event.
    fn raise(&mut self, event: E);

    /// If not, it drops every event, and so none need be made.
    #[inline]
    fn is_listening(&self) -> bool {
        true
    }
}

impl<E> EventSink<E> for Vec<E> {
    #[inline]
    fn raise(&mut self, event: E) {
        self.push(event);
    }
}

impl<E> EventSink<E> for () {
    fn raise(&mut self, _: E) {}

    #[inline]
    fn is_listening(&self) -> bool {
        false
    }
}

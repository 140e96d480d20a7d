/// Where events go, in order. Pass `&mut Vec<_>` to keep them, or `&mut ()` to drop them.
pub trait EventSink<E> {
    /// Takes the next event.
    fn raise(&mut self, event: E);

    /// The same, for an event that need not be made if it is only going to be dropped.
    #[inline(always)]
    fn raise_with(&mut self, make: impl FnOnce() -> E)
    where
        Self: Sized,
    {
        self.raise(make());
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

    fn raise_with(&mut self, _: impl FnOnce() -> E) {}
}

//! Makes a [`Value`] of anything that is `Serialize`.

use serde::de::value::Error;
use serde::ser::{self, Error as _, Serialize};

use super::{Dictionary, Value};

#[derive(Clone, Copy)]
pub(super) struct Writer<'a>(pub(super) &'a Dictionary);

pub(super) struct List<'a> {
    writer: Writer<'a>,
    items: Vec<Value>,
}

impl<'a> Writer<'a> {
    fn list(self, length: usize) -> Result<List<'a>, Error> {
        Ok(List { writer: self, items: Vec::with_capacity(length) })
    }

    /// A variant that holds anything is its number, and then its fields.
    fn variant(self, number: u32, fields: usize) -> Result<List<'a>, Error> {
        let mut list = self.list(fields + 1)?;
        list.items.push(Value::Whole(number.into()));
        Ok(list)
    }
}

impl List<'_> {
    fn push(&mut self, item: &(impl Serialize + ?Sized)) -> Result<(), Error> {
        self.items.push(item.serialize(self.writer)?);
        Ok(())
    }
}

macro_rules! widened {
    ($($method:ident($narrow:ty) => $wide:ident,)+) => {$(
        fn $method(self, number: $narrow) -> Result<Value, Error> {
            self.$wide(number.into())
        }
    )+};
}

impl<'a> ser::Serializer for Writer<'a> {
    type Ok = Value;
    type Error = Error;
    type SerializeSeq = List<'a>;
    type SerializeTuple = List<'a>;
    type SerializeTupleStruct = List<'a>;
    type SerializeTupleVariant = List<'a>;
    type SerializeMap = List<'a>;
    type SerializeStruct = List<'a>;
    type SerializeStructVariant = List<'a>;

    widened! {
        serialize_bool(bool) => serialize_u64,
        serialize_char(char) => serialize_u64,
        serialize_u8(u8) => serialize_u64,
        serialize_u16(u16) => serialize_u64,
        serialize_u32(u32) => serialize_u64,
        serialize_i8(i8) => serialize_i64,
        serialize_i16(i16) => serialize_i64,
        serialize_i32(i32) => serialize_i64,
        serialize_f32(f32) => serialize_f64,
    }

    fn is_human_readable(&self) -> bool {
        false
    }

    fn serialize_u64(self, number: u64) -> Result<Value, Error> {
        Ok(Value::Whole(number))
    }

    /// The sign goes in the lowest bit, so that a small negative number is short too.
    fn serialize_i64(self, number: i64) -> Result<Value, Error> {
        Ok(Value::Whole((number << 1 ^ number >> 63) as u64))
    }

    /// An infinity goes as its bits, since JSON has no way to write it.
    fn serialize_f64(self, number: f64) -> Result<Value, Error> {
        Ok(if number.is_finite() { Value::Real(number) } else { Value::Whole(number.to_bits()) })
    }

    fn serialize_str(self, text: &str) -> Result<Value, Error> {
        Ok(self.0.number_of(text).map_or_else(|| Value::Text(text.into()), Value::Id))
    }

    fn serialize_bytes(self, bytes: &[u8]) -> Result<Value, Error> {
        self.collect_seq(bytes)
    }

    fn serialize_none(self) -> Result<Value, Error> {
        Ok(Value::Nothing)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, inner: &T) -> Result<Value, Error> {
        match inner.serialize(self)? {
            Value::Nothing => Err(Error::custom("`Some(None)` would be read as `None`")),
            value => Ok(value),
        }
    }

    fn serialize_unit(self) -> Result<Value, Error> {
        Ok(Value::List(Vec::new()))
    }

    fn serialize_unit_struct(self, _: &str) -> Result<Value, Error> {
        self.serialize_unit()
    }

    fn serialize_unit_variant(self, _: &str, number: u32, _: &str) -> Result<Value, Error> {
        self.serialize_u32(number)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(
        self,
        _: &str,
        inner: &T,
    ) -> Result<Value, Error> {
        inner.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &str,
        number: u32,
        _: &str,
        inner: &T,
    ) -> Result<Value, Error> {
        Ok(Value::List(vec![Value::Whole(number.into()), inner.serialize(self)?]))
    }

    fn serialize_seq(self, length: Option<usize>) -> Result<List<'a>, Error> {
        self.list(length.unwrap_or(0))
    }

    fn serialize_tuple(self, length: usize) -> Result<List<'a>, Error> {
        self.list(length)
    }

    fn serialize_tuple_struct(self, _: &str, length: usize) -> Result<List<'a>, Error> {
        self.list(length)
    }

    fn serialize_tuple_variant(
        self,
        _: &str,
        number: u32,
        _: &str,
        length: usize,
    ) -> Result<List<'a>, Error> {
        self.variant(number, length)
    }

    fn serialize_map(self, length: Option<usize>) -> Result<List<'a>, Error> {
        self.list(length.unwrap_or(0) * 2)
    }

    fn serialize_struct(self, _: &str, length: usize) -> Result<List<'a>, Error> {
        self.list(length)
    }

    fn serialize_struct_variant(
        self,
        _: &str,
        number: u32,
        _: &str,
        length: usize,
    ) -> Result<List<'a>, Error> {
        self.variant(number, length)
    }
}

/// Every compound is a plain list. A map's keys and values take turns in it.
macro_rules! as_a_list {
    ($($compound:ident { $($method:ident($($key:ty)?))+ })+) => {$(
        impl ser::$compound for List<'_> {
            type Ok = Value;
            type Error = Error;

            $(fn $method<T: Serialize + ?Sized>(&mut self, $(_: $key,)? item: &T) -> Result<(), Error> {
                self.push(item)
            })+

            fn end(self) -> Result<Value, Error> {
                Ok(Value::List(self.items))
            }
        }
    )+};
}

as_a_list! {
    SerializeSeq { serialize_element() }
    SerializeTuple { serialize_element() }
    SerializeTupleStruct { serialize_field() }
    SerializeTupleVariant { serialize_field() }
    SerializeMap { serialize_key() serialize_value() }
    SerializeStruct { serialize_field(&'static str) }
    SerializeStructVariant { serialize_field(&'static str) }
}

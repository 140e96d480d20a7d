//! Reads a [`Value`] as the type that it was made of.

use serde::de::value::{Error, MapDeserializer, SeqDeserializer};
use serde::de::{
    DeserializeSeed, Deserializer, EnumAccess, Error as _, IntoDeserializer, VariantAccess, Visitor,
};

use super::{Dictionary, Value};

#[derive(Clone, Copy)]
pub(super) struct Reader<'a> {
    pub(super) value: &'a Value,
    pub(super) dictionary: &'a Dictionary,
}

fn mismatch() -> Error {
    Error::custom("it is another kind of value")
}

fn visit_list<'de, V: Visitor<'de>>(
    items: &[Value],
    dictionary: &Dictionary,
    visitor: V,
) -> Result<V::Value, Error> {
    let items = items.iter().map(|value| Reader { value, dictionary });
    SeqDeserializer::new(items).deserialize_any(visitor)
}

impl Reader<'_> {
    fn whole(self) -> Result<u64, Error> {
        if let Value::Whole(number) = self.value { Ok(*number) } else { Err(mismatch()) }
    }
}

impl IntoDeserializer<'_, Error> for Reader<'_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

macro_rules! read_as {
    ($wide:ident: $($method:ident)+) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
            self.$wide(visitor)
        }
    )+};
}

impl<'de> Deserializer<'de> for Reader<'_> {
    type Error = Error;

    read_as!(deserialize_i64: deserialize_i8 deserialize_i16 deserialize_i32);
    read_as!(deserialize_f64: deserialize_f32);

    serde::forward_to_deserialize_any! {
        u8 u16 u32 u64 str string bytes byte_buf seq tuple tuple_struct struct identifier ignored_any
    }

    fn is_human_readable(&self) -> bool {
        false
    }

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.value {
            Value::Nothing => visitor.visit_none(),
            Value::Whole(number) => visitor.visit_u64(*number),
            Value::Real(number) => visitor.visit_f64(*number),
            Value::Id(id) => visitor.visit_str(self.dictionary.text_of(*id).ok_or_else(mismatch)?),
            Value::Text(text) => visitor.visit_str(text),
            Value::List(items) => visit_list(items, self.dictionary, visitor),
        }
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_bool(self.whole()? != 0)
    }

    fn deserialize_char<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let number = u32::try_from(self.whole()?).ok();
        visitor.visit_char(number.and_then(char::from_u32).ok_or_else(mismatch)?)
    }

    fn deserialize_i64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let number = self.whole()?;
        let size = (number >> 1) as i64;
        visitor.visit_i64(if number & 1 == 0 { size } else { !size })
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.value {
            Value::Whole(bits) => visitor.visit_f64(f64::from_bits(*bits)),
            _ => self.deserialize_any(visitor),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.value {
            Value::Nothing => visitor.visit_none(),
            _ => visitor.visit_some(self),
        }
    }

    fn deserialize_unit<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_unit()
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(
        self,
        _: &str,
        visitor: V,
    ) -> Result<V::Value, Error> {
        visitor.visit_unit()
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &str,
        visitor: V,
    ) -> Result<V::Value, Error> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let Value::List(items) = self.value else { return Err(mismatch()) };
        let (pairs, []) = items.as_chunks() else { return Err(mismatch()) };
        let reader = |value| Reader { value, ..self };
        let entries = pairs.iter().map(|[key, value]| (reader(key), reader(value)));
        MapDeserializer::new(entries).deserialize_any(visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        let (number, fields) = match self.value {
            Value::List(items) => items.split_first().ok_or_else(mismatch)?,
            number => (number, &[][..]),
        };
        visitor.visit_enum(Variant { number, fields, dictionary: self.dictionary })
    }
}

struct Variant<'a> {
    number: &'a Value,
    fields: &'a [Value],
    dictionary: &'a Dictionary,
}

impl<'de> EnumAccess<'de> for Variant<'_> {
    type Error = Error;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self), Error> {
        let which = seed.deserialize(Reader { value: self.number, dictionary: self.dictionary })?;
        Ok((which, self))
    }
}

impl<'de> VariantAccess<'de> for Variant<'_> {
    type Error = Error;

    fn unit_variant(self) -> Result<(), Error> {
        if self.fields.is_empty() { Ok(()) } else { Err(mismatch()) }
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Error> {
        let [value] = self.fields else { return Err(mismatch()) };
        seed.deserialize(Reader { value, dictionary: self.dictionary })
    }

    fn tuple_variant<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value, Error> {
        visit_list(self.fields, self.dictionary, visitor)
    }

    fn struct_variant<V: Visitor<'de>>(self, _: &[&str], visitor: V) -> Result<V::Value, Error> {
        visit_list(self.fields, self.dictionary, visitor)
    }
}

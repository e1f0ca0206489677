//! Follows the serde walk that gives a world's snapshot, and writes down each field's path and
//! value. It sees the names of types, which JSON would lose, and so can give values in their units.

use std::fmt::{Display, Error};

use serde::ser::{self, Serialize};
use spm_base::convert::{from_angle, from_meters, seconds};
use spm_engine::math::Ratio;
use spm_engine::{Angle, EntityId, Image, Meters, Tick};

/// Each field's path and value, in the order of the walk.
pub fn leaves(value: &impl Serialize, image: &Image<'_>) -> Result<Vec<(String, String)>, Error> {
    let mut walk = Walk {
        image,
        path: String::new(),
        newtype: "",
        leaves: Vec::new(),
    };
    value.serialize(&mut walk)?;
    Ok(walk.leaves)
}

struct Walk<'w> {
    image: &'w Image<'w>,
    path: String,
    /// The innermost newtype around the value that is being visited.
    newtype: &'static str,
    leaves: Vec<(String, String)>,
}

impl<'w> Walk<'w> {
    /// A later value for the same path says more, as an option's contents do.
    fn leaf(&mut self, value: impl Display) -> Result<(), Error> {
        self.leaves.pop_if(|(path, _)| *path == self.path);
        self.leaves.push((self.path.clone(), value.to_string()));
        Ok(())
    }

    /// With enough decimals that no two values read alike.
    fn number(&mut self, bits: i128) -> Result<(), Error> {
        let scaled = from_meters(Meters::from_bits(bits as i32));
        let name = self.image.entity_name(EntityId(bits as u16));
        match self.newtype {
            "Meters" => self.leaf(format_args!("{scaled:.4} m")),
            "Speed" => self.leaf(format_args!("{scaled:.4} m/s")),
            "Ratio" => {
                let ratio = bits as f64 / f64::from(Ratio::ONE.to_bits());
                self.leaf(format_args!("{ratio:.5}"))
            }
            "Angle" => {
                let degrees = from_angle(Angle::from_bits(bits as u16));
                self.leaf(format_args!("{degrees:.3} deg"))
            }
            "Tick" => self.leaf(format_args!("{:.1} s", seconds(Tick(bits as u32)))),
            "EntityId" if !name.is_empty() => self.leaf(name),
            _ => self.leaf(bits),
        }
    }

    fn within<T: Serialize + ?Sized>(&mut self, step: &str, value: &T) -> Result<(), Error> {
        let length = self.path.len();
        self.path += step.trim_start_matches(|it| it == '.' && length == 0);
        value.serialize(&mut *self)?;
        self.path.truncate(length);
        Ok(())
    }

    fn parts<'p>(&'p mut self, variant: Option<&str>) -> Result<Members<'p, 'w>, Error> {
        variant.map(|name| self.leaf(name)).transpose()?;
        Ok(Members {
            walk: self,
            prefix: variant.map(|name| format!(".{name}")).unwrap_or_default(),
            count: 0,
        })
    }
}

/// The elements of a list or tuple, or the fields of a struct.
struct Members<'p, 'w> {
    walk: &'p mut Walk<'w>,
    prefix: String,
    count: usize,
}

impl Members<'_, '_> {
    fn element<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<(), Error> {
        let step = format!("{}[{}]", self.prefix, self.count);
        self.count += 1;
        self.walk.within(&step, value)
    }

    fn field<T: Serialize + ?Sized>(&mut self, name: &str, value: &T) -> Result<(), Error> {
        // A fixed-point number is a struct of its bits.
        if name == "bits" && matches!(self.walk.newtype, "Meters" | "Speed" | "Ratio") {
            return value.serialize(&mut *self.walk);
        }
        self.walk.within(&format!("{}.{name}", self.prefix), value)
    }
}

macro_rules! numbers {
    ($($method:ident($type:ty)),*) => {$(
        fn $method(self, value: $type) -> Result<(), Error> {
            self.number(value.into())
        }
    )*};
}

macro_rules! show {
    ($($method:ident($type:ty)),*) => {$(
        fn $method(self, value: $type) -> Result<(), Error> {
            self.leaf(format_args!("{value:?}"))
        }
    )*};
}

type Name = &'static str;

impl<'p, 'w> ser::Serializer for &'p mut Walk<'w> {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Members<'p, 'w>;
    type SerializeTuple = Members<'p, 'w>;
    type SerializeTupleStruct = Members<'p, 'w>;
    type SerializeTupleVariant = Members<'p, 'w>;
    type SerializeStruct = Members<'p, 'w>;
    type SerializeStructVariant = Members<'p, 'w>;
    type SerializeMap = ser::Impossible<(), Error>;

    numbers! { serialize_i8(i8), serialize_i16(i16), serialize_i32(i32), serialize_i64(i64) }
    numbers! { serialize_u8(u8), serialize_u16(u16), serialize_u32(u32), serialize_u64(u64) }
    show! { serialize_bool(bool), serialize_f32(f32), serialize_f64(f64) }
    show! { serialize_char(char), serialize_str(&str), serialize_bytes(&[u8]) }

    fn is_human_readable(&self) -> bool {
        false
    }

    fn serialize_none(self) -> Result<(), Error> {
        self.leaf("none")
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<(), Error> {
        self.leaf("some")?;
        value.serialize(self)
    }

    fn serialize_unit(self) -> Result<(), Error> {
        Ok(())
    }

    fn serialize_unit_struct(self, _: Name) -> Result<(), Error> {
        Ok(())
    }

    fn serialize_unit_variant(self, _: Name, _: u32, variant: Name) -> Result<(), Error> {
        self.leaf(variant)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(
        self,
        name: Name,
        value: &T,
    ) -> Result<(), Error> {
        let outer = std::mem::replace(&mut self.newtype, name);
        value.serialize(&mut *self)?;
        self.newtype = outer;
        Ok(())
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: Name,
        _: u32,
        variant: Name,
        value: &T,
    ) -> Result<(), Error> {
        self.leaf(variant)?;
        self.within(&format!(".{variant}"), value)
    }

    fn serialize_seq(self, length: Option<usize>) -> Result<Members<'p, 'w>, Error> {
        self.leaf(format_args!("{} rows", length.ok_or(Error)?))?;
        self.parts(None)
    }

    fn serialize_tuple(self, _: usize) -> Result<Members<'p, 'w>, Error> {
        self.parts(None)
    }

    fn serialize_tuple_struct(self, _: Name, _: usize) -> Result<Members<'p, 'w>, Error> {
        self.parts(None)
    }

    fn serialize_tuple_variant(
        self,
        _: Name,
        _: u32,
        variant: Name,
        _: usize,
    ) -> Result<Members<'p, 'w>, Error> {
        self.parts(Some(variant))
    }

    fn serialize_struct(self, _: Name, _: usize) -> Result<Members<'p, 'w>, Error> {
        self.parts(None)
    }

    fn serialize_struct_variant(
        self,
        _: Name,
        _: u32,
        variant: Name,
        _: usize,
    ) -> Result<Members<'p, 'w>, Error> {
        self.parts(Some(variant))
    }

    /// A world has no maps, since their order could differ.
    fn serialize_map(self, _: Option<usize>) -> Result<Self::SerializeMap, Error> {
        Err(Error)
    }
}

macro_rules! parts {
    ($($trait:ident::$method:ident($($name:ident)?) => $how:ident),*) => {$(
        impl ser::$trait for Members<'_, '_> {
            type Ok = ();
            type Error = Error;

            fn $method<T>(&mut self, $($name: Name,)? value: &T) -> Result<(), Error>
            where
                T: Serialize + ?Sized,
            {
                self.$how($($name,)? value)
            }

            fn end(self) -> Result<(), Error> {
                Ok(())
            }
        }
    )*};
}

parts! {
    SerializeSeq::serialize_element() => element,
    SerializeTuple::serialize_element() => element,
    SerializeTupleStruct::serialize_field() => element,
    SerializeTupleVariant::serialize_field() => element,
    SerializeStruct::serialize_field(name) => field,
    SerializeStructVariant::serialize_field(name) => field
}

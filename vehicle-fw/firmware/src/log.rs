//! `defmt`'s macros where there is a log, and nothing on the host, which cannot link to one.

macro_rules! emit {
    ($level:ident, $text:literal $(, $value:expr)* $(,)?) => {{
        #[cfg(feature = "defmt")]
        defmt::$level!($text $(, $value)*);
        #[cfg(not(feature = "defmt"))]
        let _ = ($(&$value,)*);
    }};
}

macro_rules! info {
    ($($all:tt)*) => { $crate::log::emit!(info, $($all)*) };
}

macro_rules! warning {
    ($($all:tt)*) => { $crate::log::emit!(warn, $($all)*) };
}

macro_rules! error {
    ($($all:tt)*) => { $crate::log::emit!(error, $($all)*) };
}

pub(crate) use {emit, error, info, warning};

//! Enums whose variants have the names that files and panels use.

use crate::suggest::did_you_mean;

/// A name that is none of those allowed. Its message suggests the nearest.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown {what} `{typed}`{hint}")]
pub struct UnknownName {
    what: &'static str,
    typed: String,
    hint: String,
}

impl UnknownName {
    pub(crate) fn new<S: AsRef<str>>(
        what: &'static str,
        typed: &str,
        known: impl IntoIterator<Item = S>,
    ) -> Self {
        let hint = did_you_mean(typed, known);
        let typed = typed.chars().take(200).collect();
        Self { what, typed, hint }
    }
}

/// Declares an enum with `ALL`, `name`, `Display`, `FromStr` and serde, all by the given names.
macro_rules! named_enum {
    (
        $(#[$meta:meta])*
        $vis:vis enum $enum:ident as $what:literal {
            $($(#[$variant_meta:meta])* $variant:ident = $name:literal $(| $alias:literal)*,)+
        }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, bevy_reflect::Reflect)]
        #[non_exhaustive]
        $vis enum $enum {
            $($(#[$variant_meta])* $variant,)+
        }

        impl $enum {
            /// Every variant.
            #[allow(dead_code, reason = "private enums get it too")]
            $vis const ALL: &'static [Self] = &[$(Self::$variant),+];
            pub(crate) const NAMES: &'static [&'static str] = &[$($name),+];

            /// The name used in files.
            $vis fn name(self) -> &'static str {
                Self::NAMES[self as usize]
            }
        }

        impl std::fmt::Display for $enum {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }

        impl std::str::FromStr for $enum {
            type Err = $crate::named::UnknownName;

            fn from_str(name: &str) -> Result<Self, Self::Err> {
                match name.strip_prefix("minecraft:").unwrap_or(name) {
                    $($name $(| $alias)* => Ok(Self::$variant),)+
                    bare => Err($crate::named::UnknownName::new($what, bare, Self::NAMES)),
                }
            }
        }

        impl serde::Serialize for $enum {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(self.name())
            }
        }

        impl<'de> serde::Deserialize<'de> for $enum {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
            }
        }
    };
}
pub(crate) use named_enum;

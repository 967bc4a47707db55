//! The languages that are built in.

/// A built-in language.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Language {
    /// `en`.
    #[default]
    English,
    /// `es`.
    Spanish,
    /// `fr`.
    French,
    /// `pt`.
    Portuguese,
    /// `ar`.
    Arabic,
    /// `hi`.
    Hindi,
}

impl Language {
    /// Every language, in the order of the tables' columns.
    pub const ALL: &[Language] = &[
        Language::English,
        Language::Spanish,
        Language::French,
        Language::Portuguese,
        Language::Arabic,
        Language::Hindi,
    ];

    /// Its two-letter code.
    pub fn code(self) -> &'static str {
        ["en", "es", "fr", "pt", "ar", "hi"][self as usize]
    }

    /// The language of a code in either case. A region is ignored: `pt-BR` means `pt`.
    pub fn from_code(code: &str) -> Option<Language> {
        let code = code.split(['-', '_']).next()?;
        Language::ALL.iter().copied().find(|language| language.code().eq_ignore_ascii_case(code))
    }
}

//! From bytes to text and back, without losing a character either way.

use std::fmt;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{BIG5, EUC_KR, GBK, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};

/// How a file that is not UTF-8 is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    Utf16Le,
    Utf16Be,
    /// A code page. Nothing in a file says which, so this is a guess unless the author chose it.
    Legacy(&'static encoding_rs::Encoding),
    /// UTF-8 with stray bytes, which are read as Windows-1252.
    Mixed,
}

impl Encoding {
    /// The code pages to offer when the guess is wrong.
    pub fn choices() -> [Self; 6] {
        [GBK, BIG5, SHIFT_JIS, EUC_KR, WINDOWS_1252, WINDOWS_1251].map(Self::Legacy)
    }

    pub fn from_label(label: &str) -> Option<Self> {
        if label == "mixed" {
            return Some(Self::Mixed);
        }
        let found = encoding_rs::Encoding::for_label(label.as_bytes());
        found.filter(|found| found.output_encoding() != encoding_rs::UTF_8).map(Self::Legacy)
    }

    /// The inverse of [`from_label`](Self::from_label).
    pub fn label(self) -> Option<&'static str> {
        match self {
            Self::Legacy(page) => Some(page.name()),
            Self::Mixed => Some("mixed"),
            Self::Utf16Le | Self::Utf16Be => None,
        }
    }

    /// Whether reading these bytes and writing them again changes them. Code pages spell some characters in two ways.
    pub fn respells(self, bytes: &[u8]) -> bool {
        self.decode(bytes).and_then(|text| self.encode(&text)).is_some_and(|again| again != bytes)
    }

    /// Whether the characters may have been read wrongly.
    pub fn is_guess(self) -> bool {
        matches!(self, Self::Legacy(_) | Self::Mixed)
    }

    /// `None` when the text has a character that this encoding lacks.
    pub fn encode(self, text: &str) -> Option<Vec<u8>> {
        match self {
            Self::Utf16Le => Some(text.encode_utf16().flat_map(u16::to_le_bytes).collect()),
            Self::Utf16Be => Some(text.encode_utf16().flat_map(u16::to_be_bytes).collect()),
            Self::Legacy(page) => {
                let (bytes, ..) = page.encode(text);
                (self.decode(&bytes)? == text).then(|| bytes.into_owned())
            }
            Self::Mixed => None,
        }
    }

    /// A byte-order mark stays in the text. `None` when the bytes are not of this encoding.
    fn decode(self, bytes: &[u8]) -> Option<String> {
        let page = match self {
            Self::Utf16Le => encoding_rs::UTF_16LE,
            Self::Utf16Be => encoding_rs::UTF_16BE,
            Self::Legacy(page) => page,
            Self::Mixed => {
                let stray = |bytes| WINDOWS_1252.decode_without_bom_handling(bytes).0;
                return Some(
                    bytes.utf8_chunks().flat_map(|chunk| [chunk.valid().into(), stray(chunk.invalid())]).collect(),
                );
            }
        };
        page.decode_without_bom_handling_and_without_replacement(bytes).map(Into::into)
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Utf16Le | Self::Utf16Be => f.write_str("UTF-16"),
            Self::Legacy(page) => f.write_str(&page.name().replace("windows", "Windows").replace('_', "-")),
            Self::Mixed => f.write_str("a mix of UTF-8 and another encoding"),
        }
    }
}

/// The text, and its encoding unless that is UTF-8. `preferred` is tried before guessing. `None` if it is not text.
pub fn decode(bytes: Vec<u8>, preferred: Option<Encoding>) -> Option<(String, Option<Encoding>)> {
    let wide = match bytes[..] {
        [0xff, 0xfe, ..] | [1..0x80, 0, 1..0x80, 0, ..] => Some(Encoding::Utf16Le),
        [0xfe, 0xff, ..] | [0, 1..0x80, 0, 1..0x80, ..] => Some(Encoding::Utf16Be),
        _ => None,
    };
    if let Some(wide) = wide {
        return Some((wide.decode(&bytes).filter(|text| !text.contains('\0'))?, Some(wide)));
    }
    let bytes = match String::from_utf8(bytes) {
        Ok(text) => return Some((text, None)),
        Err(error) => error.into_bytes(),
    };
    if bytes.contains(&0) {
        return None;
    }
    let read = |encoding: Encoding| Some((encoding.decode(&bytes)?, Some(encoding)));
    preferred
        .filter(|preferred| preferred.is_guess())
        .and_then(read)
        .or_else(|| read(guess(&bytes)))
        .or_else(|| read(Encoding::Mixed))
}

fn guess(bytes: &[u8]) -> Encoding {
    let (mut sound, mut stray) = (0, 0);
    for chunk in bytes.utf8_chunks() {
        sound += chunk.valid().chars().filter(|c| !c.is_ascii()).count();
        stray += chunk.invalid().len();
    }
    if sound > stray || bytes.starts_with("\u{feff}".as_bytes()) {
        return Encoding::Mixed;
    }
    let sample = &bytes[bytes.iter().position(|byte| !byte.is_ascii()).unwrap_or(0).saturating_sub(20)..];
    let sample = &sample[..sample.len().min(1 << 20)];
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, false);
    Encoding::Legacy(detector.guess(None, Utf8Detection::Deny))
}

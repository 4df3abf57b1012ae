//! From bytes to text and back, without losing a character either way.

use std::fmt;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{BIG5, EUC_KR, GBK, SHIFT_JIS, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1251, WINDOWS_1252};

/// The code pages to offer when a guess is wrong.
pub static CODE_PAGES: [&encoding_rs::Encoding; 6] = [GBK, BIG5, SHIFT_JIS, EUC_KR, WINDOWS_1252, WINDOWS_1251];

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
    pub fn choices() -> [Self; 6] {
        CODE_PAGES.map(Self::Legacy)
    }

    pub fn from_label(label: &str) -> Option<Self> {
        if label == "mixed" {
            return Some(Self::Mixed);
        }
        let found = encoding_rs::Encoding::for_label(label.as_bytes());
        found.filter(|found| found.output_encoding() != UTF_8).map(Self::Legacy)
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
            Self::Utf16Le => UTF_16LE,
            Self::Utf16Be => UTF_16BE,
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
    let wide = utf_16(&bytes).map(|form| if form == UTF_16LE { Encoding::Utf16Le } else { Encoding::Utf16Be });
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
    Encoding::Legacy(likeliest_code_page(bytes))
}

/// The form of Unicode that bytes are in, if they are.
pub fn unicode_form(bytes: &[u8]) -> Option<&'static encoding_rs::Encoding> {
    let declared = encoding_rs::Encoding::for_bom(bytes).map(|(form, _)| form);
    declared.or_else(|| utf_16(bytes)).or_else(|| str::from_utf8(bytes).is_ok().then_some(UTF_8))
}

/// Without a byte-order mark, UTF-16 shows by the zero that goes with each ASCII character.
fn utf_16(bytes: &[u8]) -> Option<&'static encoding_rs::Encoding> {
    let zeros_from = |start| bytes.iter().skip(start).step_by(2).take(100).filter(|byte| **byte == 0).count();
    match encoding_rs::Encoding::for_bom(bytes) {
        Some((declared, _)) => Some(declared).filter(|declared| *declared != UTF_8),
        None if zeros_from(1) > 4 + 4 * zeros_from(0) => Some(UTF_16LE),
        None if zeros_from(0) > 4 + 4 * zeros_from(1) => Some(UTF_16BE),
        None => None,
    }
}

pub fn likeliest_code_page(bytes: &[u8]) -> &'static encoding_rs::Encoding {
    // The detector is slow, and a megabyte from where the ASCII ends tells as much as the whole.
    let sample = &bytes[encoding_rs::Encoding::ascii_valid_up_to(bytes).saturating_sub(20)..];
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&sample[..sample.len().min(1 << 20)], sample.len() <= 1 << 20);
    detector.guess(None, Utf8Detection::Deny)
}

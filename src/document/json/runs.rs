//! The two runs of bytes that most of a file is made of, measured eight bytes at a time.

const ONES: u64 = u64::MAX / 255;

/// How many bytes come before the first quote, backslash or control character.
#[inline]
pub fn plain_text(bytes: &[u8]) -> usize {
    // Sets the top bit of the first byte that is below `limit`, and of none before it.
    let below = |word: u64, limit: u8| word.wrapping_sub(ONES * u64::from(limit)) & !word & (ONES << 7);
    run(bytes, |word| below(without(word, b'"'), 1) | below(without(word, b'\\'), 1) | below(word, 0x20))
}

#[inline]
pub fn spaces(bytes: &[u8]) -> usize {
    run(bytes, |word| without(word, b' '))
}

/// Turns each such byte of a word into zero.
#[inline]
fn without(word: u64, byte: u8) -> u64 {
    word ^ (ONES * u64::from(byte))
}

/// `stops` gives a word whose first byte that is not zero ends the run. A zero byte must end it.
#[inline]
fn run(bytes: &[u8], stops: impl Fn(u64) -> u64) -> usize {
    let len_in = |word: [u8; 8]| stops(u64::from_le_bytes(word)).trailing_zeros() as usize / 8;
    let (words, tail) = bytes.as_chunks();
    for (index, word) in words.iter().enumerate() {
        if let len @ ..8 = len_in(*word) {
            return 8 * index + len;
        }
    }
    8 * words.len() + len_in(std::array::from_fn(|at| tail.get(at).copied().unwrap_or(0)))
}

#[test]
fn a_run_ends_where_a_plain_loop_ends_it() {
    for filler in [b' ', b'!', b'#', b']', 0x80, 0xa2, 0xff] {
        for (len, byte) in (0..19).flat_map(|len| (0..=255).map(move |byte| (len, byte))) {
            let bytes = [vec![filler; len], vec![byte, filler]].concat();
            let plain = bytes.iter().take_while(|byte| !matches!(byte, b'"' | b'\\' | ..0x20));
            assert_eq!(plain_text(&bytes), plain.count(), "{bytes:?}");
            assert_eq!(spaces(&bytes), bytes.iter().take_while(|byte| **byte == b' ').count(), "{bytes:?}");
        }
    }
}

//! The size of JSON that someone else wrote. Parsed, a value takes up to a hundred times its text.

/// How many values `text` holds at most, without parsing it.
pub(crate) fn count_values(text: &[u8]) -> usize {
    let (mut count, mut is_in_string, mut bytes) = (1, false, text.iter());
    while let Some(byte) = bytes.next() {
        match byte {
            b'\\' => drop(bytes.next()),
            b'"' => is_in_string = !is_in_string,
            b',' | b'[' | b'{' if !is_in_string => count += 1,
            _ => {}
        }
    }
    count
}

#[cfg(test)]
mod tests {
    #[test]
    fn punctuation_in_strings_is_not_counted() {
        assert_eq!(super::count_values(br#"{"a,[\",{": [1, 2], "b\\": 3}"#), 5);
    }
}

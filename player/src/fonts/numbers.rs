//! Whole numbers in as few bytes as they need. Each is zigzag-coded, and then written as LEB128.

pub(super) fn write(bytes: &mut Vec<u8>, number: i32) {
    let mut bits = (number << 1 ^ number >> 31) as u32;
    while bits >= 0x80 {
        bytes.push(bits as u8 | 0x80);
        bits >>= 7;
    }
    bytes.push(bits as u8);
}

/// Takes a number from the front.
pub(super) fn read(bytes: &mut &[u8]) -> Option<i32> {
    let mut bits = 0;
    for shift in (0..32).step_by(7) {
        let byte = *bytes.split_off_first()?;
        bits |= u32::from(byte & 0x7f) << shift;
        if byte < 0x80 {
            return Some((bits >> 1) as i32 ^ -(bits as i32 & 1));
        }
    }
    None
}

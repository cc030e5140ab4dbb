//! Avro's decimals, digit for digit.

use bigdecimal::BigDecimal;
use bigdecimal::num_bigint::{BigInt, Sign};

use crate::schema::Misfit;

/// Arithmetic takes the square of the length, and an exponent can ask for any length.
const MAX_DIGITS: usize = 2000;
/// What that many digits take.
const MAX_BYTES: usize = 831;

fn too_long() -> Misfit {
    Misfit::new(format!("is a decimal of more than {MAX_DIGITS} digits"))
}

/// In quotes, since most readers of JSON would round a number.
pub fn write(unscaled: &[u8], scale: i64, out: &mut Vec<u8>) -> Result<(), Misfit> {
    if unscaled.len() > MAX_BYTES || scale.unsigned_abs() > MAX_DIGITS as u64 {
        return Err(too_long());
    }
    out.push(b'"');
    out.extend_from_slice(BigDecimal::new(BigInt::from_signed_bytes_be(unscaled), scale).to_plain_string().as_bytes());
    out.push(b'"');
    Ok(())
}

pub fn parse(text: &str) -> Result<BigDecimal, Misfit> {
    if text.len() > 2 * MAX_DIGITS {
        return Err(too_long());
    }
    let number = text.parse::<BigDecimal>().ok().filter(|_| !text.contains('_'));
    let number = number.ok_or(Misfit::new("must be a decimal number, with or without quotes"))?;
    if number.fractional_digit_count().unsigned_abs() > MAX_DIGITS as u64 { Err(too_long()) } else { Ok(number) }
}

/// Never rounds.
pub fn unscaled(number: &BigDecimal, precision: u64, scale: i64, size: Option<usize>) -> Result<Vec<u8>, Misfit> {
    if scale > MAX_DIGITS as i64 || size > Some(MAX_BYTES) {
        return Err(too_long());
    }
    let scaled = number.with_scale(scale);
    if scaled != *number {
        return Err(Misfit::new(format!("has more than {scale} digits after the point")));
    }
    let (digits, (whole, _)) = (scaled.digits(), scaled.into_bigint_and_scale());
    let bytes = whole.to_signed_bytes_be();
    match size.unwrap_or(bytes.len()).checked_sub(bytes.len()).filter(|_| digits <= precision) {
        Some(_) if bytes.len() > MAX_BYTES => Err(too_long()),
        Some(padding) => Ok([vec![if whole.sign() == Sign::Minus { 0xff } else { 0 }; padding], bytes].concat()),
        None => Err(Misfit::new(format!("has more than {precision} digits"))),
    }
}

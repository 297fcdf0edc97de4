//! For x86 processors: fetching ahead, and two words in one register if they turn out to have AVX2.
//!
//! Stable Rust has no safe 256-bit type that can be chosen at run time, hence the `unsafe`.
//! It is sound because [`Double::zero`] asks the processor, and every other `Double` is made from one.

#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use super::{Bits, Word};

/// Has an item fetched from memory while the processor goes on.
#[inline(always)]
pub(super) fn prefetch<T>(item: &T) {
    // SAFETY: every x86-64 processor has the instruction, and it changes nothing.
    unsafe { _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(item).cast()) }
}

#[derive(Clone, Copy)]
pub(crate) struct Double(__m256i);

impl Double {
    #[inline(always)]
    pub fn zero() -> Option<Self> {
        is_x86_feature_detected!("avx2").then_some(Self(bytemuck::Zeroable::zeroed()))
    }

    /// Transposes the first words of the four, and the second words likewise.
    #[inline(always)]
    fn transpose([Self(a), Self(b), Self(c), Self(d)]: [Self; 4]) -> [Self; 4] {
        // SAFETY: there is a `Double`, so the processor has AVX2.
        unsafe {
            let upper = [_mm256_unpacklo_epi32(a, b), _mm256_unpacklo_epi32(c, d)];
            let lower = [_mm256_unpackhi_epi32(a, b), _mm256_unpackhi_epi32(c, d)];
            [
                Self(_mm256_unpacklo_epi64(upper[0], upper[1])),
                Self(_mm256_unpackhi_epi64(upper[0], upper[1])),
                Self(_mm256_unpacklo_epi64(lower[0], lower[1])),
                Self(_mm256_unpackhi_epi64(lower[0], lower[1])),
            ]
        }
    }
}

impl Bits for Double {
    const PER_BLOCK: usize = 4;

    #[inline(always)]
    fn join(self, first: Word, second: Word) -> Self {
        Self(bytemuck::cast([first, second]))
    }

    #[inline(always)]
    fn split(self) -> [Word; 2] {
        bytemuck::cast(self.0)
    }

    #[inline(always)]
    fn in_order(self, words: &[Word], k: usize) -> Self {
        self.join(words[k % 4 * 2], words[k % 4 * 2 + 1])
    }

    #[inline(always)]
    fn deal([a, b, c, d, ..]: [Self; 8]) -> [Self; 8] {
        let [a, b, c, d] = Self::transpose([a, b, c, d]);
        [a, b, c, d, a, b, c, d]
    }

    #[inline(always)]
    fn gather([a, b, c, d, ..]: [Self; 8]) -> [Word; 8] {
        let [a, b, c, d] = Self::transpose([a, b, c, d]);
        bytemuck::cast([a.0, b.0, c.0, d.0])
    }
}

macro_rules! operator {
    ($trait:ty, fn $method:ident($($parameters:tt)*) $body:block) => {
        impl $trait for Double {
            type Output = Self;

            #[inline(always)]
            fn $method($($parameters)*) -> Self {
                // SAFETY: there is a `Double`, so the processor has AVX2.
                Self(unsafe { $body })
            }
        }
    };
}

operator!(
    BitAnd,
    fn bitand(self, other: Self) {
        _mm256_and_si256(self.0, other.0)
    }
);
operator!(
    BitOr,
    fn bitor(self, other: Self) {
        _mm256_or_si256(self.0, other.0)
    }
);
operator!(
    BitXor,
    fn bitxor(self, other: Self) {
        _mm256_xor_si256(self.0, other.0)
    }
);
operator!(
    Not,
    fn not(self) {
        _mm256_xor_si256(self.0, _mm256_set1_epi32(-1))
    }
);
operator!(
    Shl<u32>,
    fn shl(self, bits: u32) {
        _mm256_sllv_epi32(self.0, _mm256_set1_epi32(bits as i32))
    }
);
operator!(
    Shr<u32>,
    fn shr(self, bits: u32) {
        _mm256_srlv_epi32(self.0, _mm256_set1_epi32(bits as i32))
    }
);

//! What depends on the processor. It changes the speed of a search, never its course.
//!
//! AVX2 saves about a quarter of the time, and prefetching another 3 to 8%.

use super::{Grid, Halt, Node, Solver};

/// The optional instructions that this processor has.
#[derive(Clone, Copy)]
pub struct Cpu {
    #[cfg(target_arch = "x86_64")]
    has_avx2: bool,
}

impl Cpu {
    /// A processor with none of them.
    #[cfg(test)]
    pub const PLAIN: Self = Self {
        #[cfg(target_arch = "x86_64")]
        has_avx2: false,
    };

    pub fn detect() -> Self {
        Self {
            #[cfg(target_arch = "x86_64")]
            has_avx2: is_x86_feature_detected!("avx2")
                && is_x86_feature_detected!("bmi1")
                && is_x86_feature_detected!("bmi2")
                && is_x86_feature_detected!("lzcnt")
                && is_x86_feature_detected!("popcnt"),
        }
    }
}

impl<G: Grid> Solver<'_, G> {
    /// A lower bound on the score if that reaches `target`, else an upper bound below `target`.
    /// Runs [`Self::expand`] as compiled for this processor.
    #[inline(always)]
    pub(super) fn search(&mut self, node: &Node<G::Bits>, target: i32) -> Result<i32, Halt> {
        #[cfg(target_arch = "x86_64")]
        if self.cpu.has_avx2 {
            // SAFETY: only `Cpu::detect` sets the flag, on finding every feature enabled below.
            #[allow(unsafe_code)]
            return unsafe { self.search_with_avx2(node, target) };
        }
        self.search_portably(node, target)
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
    fn search_with_avx2(&mut self, node: &Node<G::Bits>, target: i32) -> Result<i32, Halt> {
        self.expand(node, target)
    }

    #[inline(never)]
    fn search_portably(&mut self, node: &Node<G::Bits>, target: i32) -> Result<i32, Halt> {
        self.expand(node, target)
    }
}

/// Starts to bring `word` into the cache.
#[inline(always)]
pub fn prefetch(word: &u64) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: the instruction needs only SSE, which every x86-64 processor has, and never faults.
    #[allow(unsafe_code)]
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(word).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = word;
}

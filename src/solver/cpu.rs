//! Which instructions a search runs on.

#[cfg(target_arch = "x86_64")]
use super::avx2::Avx2;

#[derive(Clone, Copy, Debug)]
pub enum Cpu {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
}

impl Cpu {
    /// The fastest that this machine has.
    pub fn detect() -> Cpu {
        #[cfg(target_arch = "x86_64")]
        if let Some(proof) = Avx2::detect() {
            return Cpu::Avx2(proof);
        }
        Cpu::Portable
    }
}

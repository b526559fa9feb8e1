//! Lets `bench/ablation.py` turn off one method at a time, to measure what each gains.

/// Whether the named method may be used. It always may, unless the crate is built with the `ablation` feature and
/// `MAZEWISE_WITHOUT` names it. No method alters a time or a verdict.
#[inline(always)]
pub(crate) fn is_enabled(method: &str) -> bool {
    !cfg!(feature = "ablation") || std::env::var_os("MAZEWISE_WITHOUT").is_none_or(|without| without != method)
}

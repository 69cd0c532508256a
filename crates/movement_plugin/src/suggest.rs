//! "Did you mean" for every name that a user types.

/// `; did you mean `x`?` for the candidate nearest to `typed`, or nothing without candidates.
pub(crate) fn did_you_mean<S: AsRef<str>>(typed: &str, candidates: impl IntoIterator<Item = S>) -> String {
    // The distance is quadratic in the length, and no real name is longer than this.
    let typed: String = typed.chars().take(64).collect::<String>().to_lowercase();
    candidates
        .into_iter()
        .min_by_key(|name| (!name.as_ref().starts_with(&typed), strsim::osa_distance(&typed, name.as_ref())))
        .map(|name| format!("; did you mean `{}`?", name.as_ref()))
        .unwrap_or_default()
}

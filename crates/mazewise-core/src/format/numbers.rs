//! The named numbers of a judge's input, and sums of them such as `t - 1` or `2 * k`.

#[derive(Clone, Debug, Default)]
pub struct Numbers(pub Vec<(String, u64)>);

impl Numbers {
    /// `None` if it has a word that is neither a name nor a number.
    pub fn value_of(&self, sum: &str) -> Option<i128> {
        let factor = |word: &str| {
            let named = self.0.iter().find(|(name, _)| name == word.trim());
            named.map(|(_, value)| *value).or_else(|| word.trim().parse().ok()).map(i128::from)
        };
        let product = |term: &str| term.split('*').try_fold(1i128, |product, word| product.checked_mul(factor(word)?));
        let difference = |terms: &str| {
            let mut terms = terms.split('-');
            let first = product(terms.next()?)?;
            terms.try_fold(first, |rest, term| rest.checked_sub(product(term)?))
        };
        sum.split('+').try_fold(0i128, |total, terms| total.checked_add(difference(terms)?))
    }
}

//! Names for saved games that are easy to say and to type.

const ADJECTIVES: &str = "amber bold brave brisk calm cosy dusky eager fair fond glad jolly keen kind \
    lively lucky merry misty neat nimble noble proud quick quiet rosy shy sly snowy sunny swift warm wise";
const ANIMALS: &str = "bison crow duck elk finch fox frog goose hare hawk heron ibis koala lark lemur \
    lynx mole moth newt otter owl panda puma quail robin seal stoat swan tiger toad wren yak";

/// Like `calm-otter`, or `calm-otter-17` once several names have turned out to be `taken`.
pub fn random_name(taken: u64) -> String {
    let name = format!("{}-{}", any_of(ADJECTIVES), any_of(ANIMALS));
    if taken < 3 {
        return name;
    }
    format!("{name}-{}", fastrand::u64(2..taken.saturating_pow(3)))
}

fn any_of(words: &str) -> &str {
    let words: Vec<_> = words.split(' ').collect();
    words[fastrand::usize(..words.len())]
}

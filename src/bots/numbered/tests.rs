use super::*;

/// For tests in which a level stands in for a person, and needs a second choice.
impl Numbered {
    pub fn for_tests(level: usize) -> Numbered {
        let (rules, options) = (Rules::STANDARD, Options::default());
        Numbered::new("", SKILLS[level - 1], rules, options).unwrap()
    }

    pub fn usual_preferences(&mut self, game: &Game) -> Vec<usize> {
        self.preferences(game, self.skill.depth)
    }
}

use super::super::order::WeightTerms;
use super::super::workshop::{Sample, Sampler, improve};
use super::*;

#[test]
fn the_built_in_weights_are_written_as_they_are_read() {
    let written = WeightTerms::built_in().to_string();
    assert!(
        written
            .lines()
            .eq(include_str!("../order/weights.txt").lines())
    );
}

#[test]
fn samples_read_back_on_any_board() {
    for (columns, rows, connect) in [(4, 4, 3), (7, 6, 4), (9, 7, 4)] {
        let rules = Rules::new(columns, rows, connect).unwrap();
        for sample in Sampler::new(rules, 1).unwrap().take(3) {
            assert_eq!(Sample::parse(&sample.to_string()), Some(sample));
        }
    }
    for line in ["", "7 6 4 0 2", "7 6 4 2 1", "20 20 4 0 0", "7 6 4 0 x"] {
        assert_eq!(Sample::parse(line), None, "{line}");
    }
}

#[test]
#[ignore = "slow"]
fn training_from_nothing_makes_searches_smaller() {
    let rules = Rules::STANDARD;
    let sample = |game: Game| {
        let Position { mover, filled, .. } = Position::of(&game).unwrap();
        Sample::parse(&format!("7 6 4 {mover} {filled}")).unwrap()
    };
    let samples = quiet_games(rules, 2, 18).take(150).map(sample).collect();
    let mut nodes = Vec::new();
    improve(WeightTerms::ZERO, samples, 4, |mean| nodes.push(mean)).unwrap();
    assert!(nodes[3] < 0.9 * nodes[0], "{nodes:?}");
}

use super::*;
use crate::repl::Graphics;
use crate::ui::draw::{Colours, Page};
use crate::ui::window::Size;

#[test]
fn a_linked_game_loses_only_the_buttons_that_would_leave_it() {
    let failed = Verdicts::Failed(SolveError::TooLarge(Game::default().rules()));
    for (verdicts, kept, lost) in [
        (failed, "r review", "play from here"),
        (Verdicts::Coming(0), "m next mistake", "try again"),
    ] {
        let view = ReplayView {
            snapshot: Snapshot::alone(connect4::record::Record::new(Game::default())),
            game: Game::default(),
            numbering: Numbering::FromOne,
            look: Look::new(Colours::None, true, false, Graphics::Text),
            verdicts,
            next_step: None,
            animation: Animation::default(),
            was_played_here: true,
        };
        let page = Page {
            buttons: view.buttons(false),
            ..Page::default()
        };
        let frame = page.compose(Size {
            width: 80,
            height: 24,
        });
        let text: String = frame.lines.iter().map(Line::text).collect();
        assert!(text.contains(kept) && !text.contains(lost), "{text}");
    }
}

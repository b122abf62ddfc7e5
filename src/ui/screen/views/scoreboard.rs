//! The two players, with a figure for each: beside the board, or in one line above it.

use connect4::record::Record;
use connect4::rules::{Player, Rules};

use crate::ui::draw::{Line, Look, Style};

pub struct Scoreboard<'a> {
    pub record: &'a Record,
    /// Whose name stands out.
    pub active: Option<Player>,
    /// A number for each player, if any.
    pub figures: Option<[u64; 2]>,
    pub look: Look,
}

impl Scoreboard<'_> {
    pub fn player(&self, player: Player, width: usize) -> Line {
        let style = if self.active == Some(player) {
            Style::BOLD
        } else {
            Style::PLAIN
        };
        let name =
            Line::styled(self.record.name(player).as_str(), style).clipped(width.saturating_sub(4));
        self.look.chip(player) + Line::spaces(1) + name
    }

    /// The game's title, then a line for each player.
    pub fn panel(&self, width: usize) -> Vec<Line> {
        let mut lines = vec![title(self.record.game.rules()), Line::default()];
        for player in Player::BOTH {
            let figure = self.figure(player);
            // The narrowest panel has no room for a margin beside `Player 1`.
            let name_width = (width - 1).clamp(15, 23) - figure.width();
            lines.extend([
                self.player(player, name_width).fitted(name_width) + figure,
                Line::default(),
            ]);
        }
        lines
    }

    pub fn headline(&self, width: usize) -> Line {
        let [first, second] = Player::BOTH.map(|player| {
            let figure = self.figure(player);
            self.player(player, (width / 2).saturating_sub(figure.width() + 1)) + figure
        });
        first + Line::spaces(2) + second
    }

    fn figure(&self, player: Player) -> Line {
        let figure = self
            .figures
            .map(|figures| format!("  {}", figures[player.index()]));
        Line::styled(figure.unwrap_or_default(), Style::BOLD)
    }
}

fn title(rules: Rules) -> Line {
    Line::styled(format!("CONNECT {}", rules.connect()), Style::BOLD)
}

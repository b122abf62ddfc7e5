//! What goes around a board: the two players, in one line or for the panel, their clocks, the result
//! and the footer.

use std::time::Instant;

use connect4::rules::{Player, Status};

use crate::evening::{Place, Snapshot};
use crate::repl::Repl;
use crate::ui::draw::{Button, Canvas, Disc, Line, Look, Style, Target};
use crate::ui::sentences;

/// A chip and the space after it.
pub const CHIP_WIDTH: usize = 4;

pub struct Scoreboard<'a> {
    pub snapshot: &'a Snapshot,
    /// Whose name stands out.
    pub active: Option<Player>,
    /// A number after each name, by side.
    pub figures: Option<[u32; 2]>,
    /// A few words under each name, by side.
    pub details: Option<[Detail; 2]>,
    pub look: Look,
}

/// A clock, or a count of mistakes.
#[derive(Clone)]
pub struct Detail {
    pub text: String,
    pub style: Style,
    /// For a clock that is nearly out.
    pub is_urgent: bool,
}

impl Detail {
    pub fn plain(text: String) -> Detail {
        Detail {
            text,
            style: Style::PLAIN,
            is_urgent: false,
        }
    }

    pub fn line(&self) -> Line {
        let sign = if self.is_urgent { "!" } else { "" };
        Line::styled(format!("{sign}{}{sign}", self.text), self.style)
    }
}

impl<'a> Scoreboard<'a> {
    pub fn of(snapshot: &'a Snapshot, look: Look) -> Scoreboard<'a> {
        Scoreboard {
            snapshot,
            active: None,
            figures: None,
            details: None,
            look,
        }
    }

    /// The mover or the winner stands out.
    pub fn in_play(repl: &'a Repl, look: Look) -> Scoreboard<'a> {
        let snapshot = repl.snapshot();
        let active = match snapshot.status() {
            Status::InProgress => repl.mover().map(|_| snapshot.bout.mover()),
            Status::Won(winner) => Some(winner),
            Status::Draw => None,
        };
        let wins = || Player::BOTH.map(|player| snapshot.wins(player));
        let clocks = |_| Player::BOTH.map(|player| clock(repl, player, look));
        Scoreboard {
            active,
            figures: repl.puzzling().is_none().then(wins),
            details: snapshot.clock.map(clocks),
            ..Scoreboard::of(snapshot, look)
        }
    }

    /// A chip and a name.
    pub fn player(&self, player: Player, width: usize) -> Line {
        let style = Style::bold_if(self.active == Some(player));
        let name = Line::styled(self.snapshot.name(player).as_str(), style);
        self.chip(player) + name.clipped(width.saturating_sub(CHIP_WIDTH))
    }

    pub fn headline(&self, width: usize) -> Line {
        let [first, second] = self.places().map(|player| {
            let mut after = Line::bold(self.figure(player));
            if let Some(detail) = self.detail(player) {
                after = after + Line::spaces(1) + detail.line();
            }
            self.player(player, (width / 2).saturating_sub(after.width() + 1)) + after
        });
        first + Line::spaces(2) + second
    }

    /// The sides, in the order of their places on the screen.
    pub(super) fn places(&self) -> [Player; 2] {
        Place::BOTH.map(|place| self.snapshot.side(place))
    }

    pub(super) fn chip(&self, player: Player) -> Line {
        self.look.chip(self.disc(player)) + Line::spaces(1)
    }

    pub(super) fn disc(&self, player: Player) -> Disc {
        Disc::of(player, self.snapshot)
    }

    pub(super) fn detail(&self, player: Player) -> Option<&Detail> {
        Some(&self.details.as_ref()?[player.index()])
    }

    pub(super) fn figure(&self, player: Player) -> String {
        self.figures
            .map(|figures| format!(" {}", figures[player.index()]))
            .unwrap_or_default()
    }
}

/// The last evening, on one line that can be clicked.
pub fn offer(last: &Snapshot, Canvas { size, look }: Canvas) -> Line {
    let word = Line::dim("  resume");
    let offer = Line::bold(look.glyph("▸ ", "> "))
        + Line::styled(sentences::offer(last), Style::BOLD.underlined());
    let room = size.width.min(80).saturating_sub(word.width() + 1);
    (offer.clipped(room) + word).clickable(Target::Word("resume"))
}

/// When the running clock will show something else.
pub fn next_clock_change(repl: &Repl) -> Option<Instant> {
    let now = Instant::now();
    Some(now + sentences::until_face_changes(repl.time_left(repl.running_clock()?, now)?))
}

/// The result, in the winner's colour.
pub fn banner(snapshot: &Snapshot, look: Look) -> Option<(String, Style)> {
    let ending = sentences::ending(snapshot)?;
    let style = match snapshot.status() {
        Status::Won(winner) => Style::banner(Disc::of(winner, snapshot)),
        _ => Style::BOLD.reversed(),
    };
    let stars = look.glyph("★ ★ ★", "* * *");
    let star = look.glyph("★", "*");
    let text = match sentences::party_won(snapshot).or(sentences::series_won(snapshot)) {
        Some(triumph) => format!("{stars}  {triumph}  {stars}"),
        None if snapshot.status() == Status::Draw => ending,
        None => format!("{star}  {ending}  {star}"),
    };
    Some((text, style))
}

pub fn buttons(repl: &Repl) -> Vec<Button> {
    let is_first_screen = repl.game().moves().is_empty()
        && repl.peer().is_none()
        && repl.snapshot().games_scored() == 0;
    let button = |word| match word {
        // It leads to everything else, so a narrow row keeps it.
        "menu" if is_first_screen => Button::word(word, "names, bots, saved games").kept(),
        "menu" => Button::word(word, "").kept(),
        _ => Button::word(word, ""),
    };
    repl.offers().into_iter().map(button).collect()
}

/// One that is nearly out flashes while it runs.
fn clock(repl: &Repl, player: Player, look: Look) -> Detail {
    let left = repl.time_left(player, Instant::now()).unwrap_or_default();
    let is_running = repl.running_clock() == Some(player);
    let is_low = left < sentences::NEAR_THE_END;
    let is_urgent = is_low && (is_running || left.is_zero());
    let style = match (is_urgent, is_low, is_running) {
        (true, ..) if look.animate && left.subsec_millis() >= 500 => Style::ALARM.reversed(),
        (true, ..) => Style::ALARM,
        (_, true, _) => Style::WARNING,
        (.., true) => Style::BOLD,
        _ => Style::PLAIN,
    };
    Detail {
        text: sentences::clock_face(left),
        style,
        is_urgent,
    }
}

//! An explanation in a player's words.

use super::explanation::{Explanation, Story};
use super::plan::{Age, Idea, Plan};
use super::touch::Outlook;
use crate::bots::lookahead::Value;
use crate::coach::threat::Threat;
use crate::rules::{Numbering, Player};
use crate::words::{count, list};

impl Explanation {
    /// The reason in a sentence or two. If there is no simple one, it says how the position stands.
    pub fn sentence(&self, names: [&str; 2], numbering: Numbering) -> String {
        Wording::new(self.player, names, numbering).reason(&self.story, self.column, self.line())
    }

    /// What to look for in the position before the move, without naming a column.
    pub fn nudge(&self, names: [&str; 2]) -> String {
        Wording::new(self.player, names, Numbering::default()).nudge(&self.story)
    }
}

/// What the players and the columns are called, in a sentence about one of `mover`'s moves.
#[derive(Clone, Copy)]
pub struct Wording<'a> {
    mover: Player,
    names: [&'a str; 2],
    numbering: Numbering,
}

impl<'a> Wording<'a> {
    pub fn new(mover: Player, names: [&'a str; 2], numbering: Numbering) -> Wording<'a> {
        Wording {
            mover,
            names,
            numbering,
        }
    }

    pub fn mover(self) -> &'a str {
        self.name(self.mover)
    }

    pub fn opponent(self) -> &'a str {
        self.name(self.mover.other())
    }

    pub fn number(self, column: usize) -> usize {
        self.numbering.number(column)
    }

    /// `3, 4 or 5`.
    pub fn list(self, columns: &[usize], conjunction: &str) -> String {
        list(
            columns.iter().map(|&column| self.number(column)),
            conjunction,
        )
    }

    fn reason(self, story: &Story, column: usize, line: &[usize]) -> String {
        let mover = self.mover();
        let opponent = self.opponent();
        let played = self.number(column);
        match *story {
            Story::Does(ref plan) => format!("Column {played} {}", self.plan(plan)),
            Story::Misses(ref plan) => {
                let better = self.number(plan.column());
                format!("{mover} had column {better}, which {}", self.plan(plan))
            }
            Story::Allows(ref plan) => {
                let reply = self.number(plan.column());
                let effect = self.plan(plan);
                format!("Now {opponent} has column {reply}, which {effect}")
            }
            Story::LosesAnyway(ref plan) => format!(
                "Every move loses. After column {played}, {opponent} has column {}, which {}",
                self.number(plan.column()),
                self.plan(plan)
            ),
            Story::Stops(ref plan) => format!(
                "{opponent} was ready for column {}, which {}. Column {played} stops that.",
                self.number(plan.column()),
                self.action(plan)
            ),
            Story::Blocks => format!("Column {played} blocks {opponent}, who would win there."),
            Story::BlocksInVain { column: other } if other == column => format!(
                "Column {played} blocks one threat, but {opponent} has another just above it."
            ),
            Story::BlocksInVain { column } => format!(
                "Column {played} blocks one threat, but {opponent} has another in column {}.",
                self.number(column)
            ),
            Story::MissesBlock { column } => format!(
                "{opponent} can win at once in column {}.",
                self.number(column)
            ),
            Story::UnderThreat => format!(
                "The disc in column {played} lands just under a threat, \
                 so {opponent} can win on top of it."
            ),
            Story::WastesThreat { column, is_new } if is_new => format!(
                "The threat comes too soon. {opponent} blocks it in column {}, and it is gone.",
                self.number(column)
            ),
            Story::WastesThreat { .. } => format!(
                "{mover} had a threat just above that disc. \
                 Now {opponent} can block it, and it is gone."
            ),
            Story::LeavesKeyCell { column } => format!(
                "Both players need the next cell in column {}, and now {opponent} gets it.",
                self.number(column)
            ),
            Story::SteppingStone => format!(
                "It lets {opponent} play on top of it in column {played}, \
                 and no other reply would do."
            ),
            Story::TakesCentre { lines } => format!(
                "Column {played} takes the centre. The disc lies on {}, more than anywhere else.",
                count(lines, "possible line")
            ),
            Story::OffCentre {
                lines,
                better,
                better_lines,
            } => format!(
                "That disc is too far from the centre. It lies on {}, \
                 where one in column {} would lie on {better_lines}.",
                count(lines, "possible line"),
                self.number(better)
            ),
            Story::Waits(ref threats) => {
                format!("Column {played} is a safe move. {}", self.poison(threats))
            }
            Story::Deep(ref outlook) => self.outlook(outlook, column, line),
        }
    }

    fn nudge(self, story: &Story) -> String {
        let opponent = self.opponent();
        match story {
            Story::Does(plan) | Story::Misses(plan) => self.nudge_towards(plan),
            Story::Allows(plan) if plan.is_touch() => {
                format!("What would {opponent} like to play next?")
            }
            Story::Allows(_) | Story::Stops(_) => {
                format!("{opponent} is planning something. What would {opponent} play next?")
            }
            Story::LosesAnyway(_) => {
                format!("{opponent} has a strong attack. Which move would make it hardest?")
            }
            Story::Waits(_) => {
                "Some columns are not safe now. Look at the cell above where your disc would land."
                    .into()
            }
            Story::Blocks | Story::BlocksInVain { .. } | Story::MissesBlock { .. } => {
                format!("{opponent} could win with the next disc. Can you see where?")
            }
            Story::UnderThreat | Story::SteppingStone => {
                format!("Before you play, look at the cell that {opponent} gets above your disc.")
            }
            Story::WastesThreat { .. } => {
                format!("Save your threats until {opponent} cannot simply block them.")
            }
            Story::LeavesKeyCell { .. } => {
                format!("Look for a cell that both you and {opponent} want.")
            }
            Story::TakesCentre { .. } | Story::OffCentre { .. } => {
                "Look for the cell that lies on the most lines.".into()
            }
            Story::Deep(outlook) if outlook.threats.is_empty() => {
                "Nothing is in danger yet. Where could your disc be part of many lines?".into()
            }
            Story::Deep(_) => {
                "Someone needs only one more disc for a line. Keep that empty cell in mind.".into()
            }
        }
    }

    fn nudge_towards(self, plan: &Plan) -> String {
        let opponent = self.opponent();
        match plan.idea {
            Idea::Win => "You can win with this move. Look across, up and along the diagonals.",
            Idea::OpenEnds { .. } => "Look for a line that you can leave open at both ends.",
            Idea::DoubleThreat { .. } => "Look for a move that makes two threats at once.",
            Idea::Stacked { .. } => "Look for a way to get two threats, one on top of the other.",
            Idea::ForcingRun { .. } => "Look for a threat that must be blocked, and then another.",
            Idea::Trap { .. } => "Look for a quiet move that prepares more than can be stopped.",
            Idea::Threat {
                age: Age::Standing, ..
            } => {
                "You have a threat that can win later. Keep it, and do not play under it too soon."
            }
            Idea::Threat { .. } => "Build towards a threat higher up, which cannot be blocked yet.",
            Idea::Builds(_) | Idea::Forces { .. } => {
                "Can you get a line that needs only one more disc?"
            }
            Idea::Spoils => {
                return format!("{opponent} is building a line. Can you get in its way?");
            }
            Idea::FollowsUp => return format!("Look at the disc that {opponent} has just played."),
        }
        .into()
    }

    /// What a plan's move does and why that wins, to follow "column 3" or "which".
    fn plan(self, plan: &Plan) -> String {
        let action = self.action(plan);
        let attacker = self.name(plan.player);
        let defender = self.name(plan.player.other());
        match &plan.idea {
            Idea::Win | Idea::Builds(_) | Idea::Forces { .. } | Idea::Spoils | Idea::FollowsUp => {
                format!("{action}.")
            }
            Idea::OpenEnds { .. } | Idea::DoubleThreat { .. } => {
                format!("{action}. {defender} can block only one.")
            }
            Idea::Stacked { .. } => {
                format!("{action}. If {defender} blocks the lower one, {attacker} wins above it.")
            }
            Idea::ForcingRun {
                attacks,
                ends_stacked,
            } => format!(
                "{action}. {defender} has to keep blocking while {attacker} goes on \
                 with column {}, ending in two threats {}.",
                self.list(attacks, "and then"),
                if *ends_stacked {
                    "in one column"
                } else {
                    "at once"
                }
            ),
            Idea::Trap { .. } => {
                format!("{action}. Whatever {defender} does, {attacker} can force a line.")
            }
            Idea::Threat { by_waiting, .. } if *by_waiting => format!(
                "{action}. It falls to {attacker} as the board fills: \
                 with best play {defender} runs out of safe moves and has to play under it."
            ),
            Idea::Threat { .. } => {
                format!("{action}. With best play that threat decides the game.")
            }
        }
    }

    fn action(self, plan: &Plan) -> String {
        let other = self.name(plan.player.other());
        match &plan.idea {
            Idea::Win => "completes a line and wins".into(),
            Idea::OpenEnds { discs } => {
                format!("leaves {} in a row with both ends open", spelt(*discs))
            }
            Idea::DoubleThreat { columns } => format!(
                "makes {} threats at once, in columns {}",
                spelt(columns.len()),
                self.list(columns, "and")
            ),
            Idea::Stacked { column } => {
                let column = self.number(*column);
                format!("leaves two threats stacked in column {column}")
            }
            Idea::ForcingRun { .. } => "starts a run of threats".into(),
            Idea::Trap { next } => {
                let next = self.number(*next);
                format!("sets a trap, preparing an attack from column {next}")
            }
            Idea::Threat { threat, age, .. } => format!(
                "{} threat {}",
                match age {
                    Age::Standing => "keeps the",
                    Age::Made => "makes a",
                    Age::Prepared => "builds towards a",
                },
                self.place(*threat)
            ),
            Idea::Builds(threat) => format!(
                "makes a threat {}, which {other} cannot block yet",
                self.place(*threat)
            ),
            Idea::Forces { column } => format!(
                "makes a threat that {other} must block in column {}",
                self.number(*column)
            ),
            Idea::Spoils => format!("takes the cell where {other} could have made a threat"),
            Idea::FollowsUp => {
                format!("follows up: it takes the even row, on top of the disc of {other}")
            }
        }
    }

    fn poison(self, threats: &[Threat]) -> String {
        let columns_of = |player: Player| {
            let own = threats.iter().filter(|threat| threat.player == player);
            list(own.map(|threat| self.number(threat.cell.column)), "or")
        };
        let (mover, opponent) = (self.mover(), self.opponent());
        let (own, theirs) = (columns_of(self.mover), columns_of(self.mover.other()));
        if !theirs.is_empty() {
            return format!("A disc in column {theirs} would let {opponent} win on top of it.");
        }
        format!(
            "A disc in column {own} would let {opponent} block the threat that {mover} has above it."
        )
    }

    /// `in column 4 on row 3, an odd row`.
    fn place(self, threat: Threat) -> String {
        format!(
            "in column {} on row {}, an {} row",
            self.number(threat.cell.column),
            threat.cell.row + 1,
            if threat.is_odd() { "odd" } else { "even" }
        )
    }

    fn outlook(self, outlook: &Outlook, column: usize, line: &[usize]) -> String {
        let played = self.number(column);
        if let Value::Estimate(_) = outlook.value {
            return format!("Nothing is proven of column {played}, so this is an estimate.");
        }
        // In one column the lowest comes first.
        let lowest = |player: Player| {
            let own = outlook.threats.iter().filter(|it| it.player == player);
            let place = self.place(*own.min_by_key(|threat| threat.cell.row)?);
            Some(format!("{} has a threat {place}.", self.name(player)))
        };
        let players = [self.mover, self.mover.other()];
        let standing: Vec<_> = players.into_iter().filter_map(lowest).collect();
        let standing = match outlook.first_disc {
            Some(0) => {
                "A first disc in the middle is the strongest start, but one slip can undo it."
                    .into()
            }
            Some(1) => "A first disc next to the middle leads to a draw, if both play well.".into(),
            Some(_) => {
                "A first disc so far from the middle gives the second player the better game."
                    .into()
            }
            None if standing.is_empty() => {
                "Nobody has a threat yet, so both are still building lines.".into()
            }
            None => standing.join(" "),
        };
        match line.get(1).map(|&reply| self.number(reply)) {
            Some(reply) => {
                format!("{standing} The best answer to column {played} is column {reply}.")
            }
            None => standing,
        }
    }

    fn name(self, player: Player) -> &'a str {
        self.names[player.index()]
    }
}

/// Small numbers are spelt out, so that they are not heard as columns.
fn spelt(number: usize) -> String {
    let words = [
        "two", "three", "four", "five", "six", "seven", "eight", "nine",
    ];
    match number.checked_sub(2).and_then(|index| words.get(index)) {
        Some(word) => (*word).into(),
        None => number.to_string(),
    }
}

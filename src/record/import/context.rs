//! What a game is read by: the flags, and all the words and fields around it. A rule that these
//! state is obeyed, or the text is refused.

use super::error::{Result, refuse};
use super::words::{Role, has_word, is_one_of, words};
use crate::record::error::quoted;
use crate::rules::{Numbering, Rules};

const RULES: [&str; 3] = ["columns", "rows", "connect"];
const NUMBERS: [&str; 6] = ["three", "four", "five", "six", "seven", "eight"];
/// The number after one of these only counts something.
const COUNTED: &str = "game round match table player no day move moves turn column row score step";

#[derive(Clone, Default)]
pub struct Context {
    /// These two apply where the text does not say.
    pub usual: Rules,
    pub numbering: Numbering,
    /// The columns, the rows and the length of a line, as far as the text gives them.
    pub stated: [Option<usize>; 3],
    /// The words around the game, a remark to a line. They may tell the turn.
    pub remarks: String,
    /// A remark ends in a number that nothing explains.
    pub has_stray_number: bool,
    /// Words stood above the first game of the file.
    pub has_title: bool,
    /// An earlier board of the file was written column by column.
    pub is_by_columns: bool,
    /// The text is good as moves too, so it is no board by a far-fetched reading.
    pub is_also_moves: bool,
    /// Moves beside the board tell who began.
    pub has_history: bool,
}

impl Context {
    pub fn rules(&self) -> Result<Rules> {
        let [columns, rows, _] = self.stated;
        let columns = columns.unwrap_or(self.usual.columns());
        let rows = rows.unwrap_or(self.usual.rows());
        Ok(Rules::new(columns, rows, self.connect())?)
    }

    pub fn connect(&self) -> usize {
        self.stated[2].unwrap_or(self.usual.connect())
    }

    /// Takes a named value: a link's parameter, a table's field or a member in JSON.
    pub fn take_field(&mut self, name: &str, value: &str) -> Result<()> {
        let is_id = words(name).pop().is_some_and(|it| it == "id");
        let rule = match Role::of(name) {
            _ if value.is_empty() || is_id => return Ok(()),
            Role::Size => {
                let parts = value.split(|c: char| !c.is_ascii_digit());
                return match Vec::from_iter(parts.flat_map(str::parse).take(3))[..] {
                    [columns, rows] => self.state_size(columns, rows),
                    [bytes] if bytes > Rules::MAX_SIDE => Ok(()),
                    _ => refuse!("write the size {} as in 8x7", quoted(value)),
                };
            }
            Role::Rule(rule) => rule,
            _ => return self.take_words(&format!("{name}: {}", value.replace('\n', " "))),
        };
        let Ok(number) = value.parse() else {
            refuse!("`{name:.24}` must be a whole number, not {}", quoted(value));
        };
        self.state(rule, number)
    }

    /// Takes titles, prompts and comments.
    pub fn take_words(&mut self, text: &str) -> Result<()> {
        for line in text.lines().map(|it| it.trim().trim_start_matches("# ")) {
            let words = words(line);
            if words.is_empty() || line.starts_with("```") {
                continue;
            }
            self.remarks.extend([line, "\n"]);
            if words.concat().contains("popout") {
                refuse!("PopOut is another game, in which discs also leave the board");
            }
            (0..words.len()).try_for_each(|at| self.take_number(&words, at))?;
        }
        Ok(())
    }

    /// Takes the word `at` if it is the number in `8x7`, `9 columns`, `connect 5` or the like.
    fn take_number(&mut self, words: &[String], at: usize) -> Result<()> {
        let word = |step| words.get(at.wrapping_add_signed(step)).map_or("", |it| it);
        let spelt = |step| Some(3 + NUMBERS.iter().position(|it| *it == word(step))?);
        let is_side = |it: &usize| (Rules::MIN_SIDE..=Rules::MAX_SIDE).contains(it);
        let side = |step| word(step).parse().ok().or(spelt(step)).filter(is_side);
        let Some(number) = side(0) else {
            return Ok(());
        };
        let edge = |step| RULES[..2].iter().position(|it| *it == word(step));
        let is_rule = words.len() < 8 || words.iter().any(|it| is_one_of(it, "win wins"));
        let is_length = is_one_of(word(-1), "connect puissance forza conecta")
            || word(1) == "gewinnt"
            || [word(1), word(2)] == ["to", "win"]
            || (is_rule && [word(1), word(2), word(3)] == ["in", "a", "row"]);
        let is_listed = is_one_of(word(1), " rows columns connect");
        if let Some(rows) = side(2).filter(|_| is_one_of(word(1), "x × by")) {
            self.state_size(number, rows)
        } else if is_length && (number != 4 || word(1) == "on") {
            // `Connect 4` alone is only the name of the game.
            self.state(2, number)
        } else if let Some(rule) = edge(1).filter(|_| edge(-1).is_none() || side(2).is_none()) {
            self.state(rule, number)
        } else if let Some(rule) = edge(-1).filter(|_| is_listed) {
            self.state(rule, number)
        } else if at + 1 < words.len() || is_length || !has_word(word(-1)) {
            Ok(())
        } else if let Role::Rule(rule) = Role::of(&words[..at].concat()) {
            self.state(rule, number)
        } else {
            self.has_stray_number |= !is_one_of(word(-1), COUNTED);
            Ok(())
        }
    }

    /// The columns come first, but the usual board may be named either way round.
    fn state_size(&mut self, columns: usize, rows: usize) -> Result<()> {
        let is_usual = [rows, columns] == [self.usual.columns(), self.usual.rows()];
        let is_turned = is_usual && self.stated[0] != Some(columns);
        self.state(usize::from(is_turned), columns)?;
        self.state(usize::from(!is_turned), rows)
    }

    fn state(&mut self, rule: usize, number: usize) -> Result<()> {
        let (name, earlier) = (RULES[rule], self.stated[rule].replace(number));
        match earlier.filter(|&it| it != number) {
            Some(other) => refuse!("`{name}` is given as {other} and as {number}; leave one out"),
            None => Ok(()),
        }
    }
}

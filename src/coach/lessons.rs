//! The lessons, as data. The coach speaks as "I". `lessons_hold` in the tests has the solver check
//! each answer, and each claim that is worded like "your threat in column {4}, row 2" or "win in 3".

use super::puzzle::Aim::{KeepResult, QuickestWin, Survive};
use super::puzzle::Goal;
use crate::rules::{Game, Numbering};

/// One idea, and exercises in it.
#[derive(Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Lesson {
    /// What to ask for it and remember it by, such as `win-and-block`.
    pub name: &'static str,
    /// Its heading.
    pub title: &'static str,
    /// Said before the first exercise.
    pub idea: &'static str,
    /// Said after a wrong move.
    pub reminder: &'static str,
    /// Whether the board should mark the threats.
    pub shows_threats: bool,
    /// The last one is played out.
    pub exercises: &'static [Exercise],
}

/// A position to solve. [`Coach::puzzle_at`](super::Coach::puzzle_at) makes a puzzle of it.
#[derive(Debug, PartialEq, Eq)]
pub struct Exercise {
    moves: &'static str,
    /// What is asked for.
    pub goal: Goal,
    /// Every right first move, as a digit counted from 1.
    pub answers: &'static str,
    /// Said before it. Pass it through [`worded`](Exercise::worded).
    pub task: &'static str,
    /// Said when it is solved. Pass it through [`worded`](Exercise::worded).
    pub then: &'static str,
}

impl Lesson {
    /// Its place in [`LESSONS`], from 1.
    pub fn number(&self) -> usize {
        let before = LESSONS.iter().take_while(|other| other.name != self.name);
        1 + before.count()
    }
}

impl Exercise {
    /// The position.
    pub fn game(&self) -> Game {
        self.moves.parse().expect("a test plays them all")
    }

    /// `text` with each column in braces, such as `{4}`, numbered as `numbering` has it.
    pub fn worded(text: &str, numbering: Numbering) -> String {
        (0..7).fold(text.to_owned(), |text, column| {
            let number = numbering.number(column).to_string();
            text.replace(&format!("{{{}}}", column + 1), &number)
        })
    }
}

/// The lessons, in the order in which they are taught.
pub static LESSONS: &[Lesson] = &[
    Lesson {
        name: "win-and-block",
        title: "Win, and block",
        idea: "I am the coach, and your opponent here. Three discs of a line, with its \
            fourth cell empty, are a threat. Before every move ask: can you finish a \
            line now? If not, can I? Look across, up, and along both diagonals.",
        reminder: "Look for three of a line with an empty fourth cell.",
        shows_threats: false,
        exercises: &[
            Exercise {
                moves: "112233",
                goal: QuickestWin.once(),
                answers: "4",
                task: "You can finish a line with one disc. Type its column and Enter, or click it.",
                then: "Four across.",
            },
            Exercise {
                moves: "3445634453",
                goal: QuickestWin.once(),
                answers: "3",
                task: "Diagonals are the easiest to overlook. Win with one disc.",
                then: "Four on a diagonal.",
            },
            Exercise {
                moves: "47474",
                goal: Survive.once(),
                answers: "4",
                task: "You cannot win yet, so ask the second question. What do I threaten?",
                then: "You have blocked my line.",
            },
            Exercise {
                moves: "13254334744",
                goal: QuickestWin.to_the_end(),
                answers: "2",
                task: "Now play it out against me. Block my threat first, and you win in 2 moves.",
                then: "Your block made two threats of your own, and I could stop only one.",
            },
        ],
    },
    Lesson {
        name: "open-three",
        title: "The open three",
        idea: "Three in a row with a free cell at each end cannot be stopped: I block one \
            end, and you win at the other. So two in a row with room on both sides is \
            already a danger. Stop it while it is only two.",
        reminder: "Look at both ends of the two discs.",
        shows_threats: false,
        exercises: &[
            Exercise {
                moves: "4455",
                goal: QuickestWin.once(),
                answers: "36",
                task: "Make three in a row on the bottom, with a free cell at each end.",
                then: "I can block only one end.",
            },
            Exercise {
                moves: "445",
                goal: KeepResult.once(),
                answers: "36",
                task: "Now I am the one with two in a row, and room on both sides. Stop me in time.",
                then: "A disc right beside my two leaves me only one end to play for.",
            },
            Exercise {
                moves: "3355",
                goal: QuickestWin.to_the_end(),
                answers: "4",
                task: "The two discs need not touch. Play it out, and win in 2 moves.",
                then: "Filling the gap made an open three.",
            },
        ],
    },
    Lesson {
        name: "two-threats",
        title: "Two threats at once",
        idea: "One threat is simply blocked. Two that can both be played next win, as I can \
            block only one. Look for a cell where two of your lines cross, each with two \
            discs in it already. Rows count from the bottom.",
        reminder: "One disc has to make two threats.",
        shows_threats: false,
        exercises: &[
            Exercise {
                moves: "4454765143",
                goal: QuickestWin.once(),
                answers: "5",
                task: "Find the one disc that makes two threats: one upwards, and one on a \
                    diagonal.",
                then: "That makes your threat in column {5}, row 4, and your threat in column {6}, \
                    row 2.",
            },
            Exercise {
                moves: "335246654263",
                goal: QuickestWin.once(),
                answers: "6",
                task: "Again one disc makes two threats. Where do two of your lines cross?",
                then: "That makes your threat in column {6}, row 5, and your threat in column {5}, \
                    row 3.",
            },
            Exercise {
                moves: "476545442",
                goal: QuickestWin.to_the_end(),
                answers: "5",
                task: "Play it out. Make two threats, and win in 2 moves.",
                then: "I blocked one, and you had the other.",
            },
        ],
    },
    Lesson {
        name: "stacked-threats",
        title: "Stacked threats",
        idea: "Two threats in one column, one right above the other, win too. I have to \
            block the lower one, and my own disc then lifts you to the upper one. From \
            here on, a triangle or a square marks the empty cell of a threat.",
        reminder: "Both threats belong in one column.",
        shows_threats: true,
        exercises: &[
            Exercise {
                moves: "46717453417745",
                goal: QuickestWin.once(),
                answers: "5",
                task: "No threat is marked yet. Find the disc that makes two in the same \
                    column.",
                then: "That makes your threat in column {6}, row 2, and above it your threat in \
                    column {6}, row 3.",
            },
            Exercise {
                moves: "4346735654552",
                goal: QuickestWin.once(),
                answers: "6",
                task: "Look at your threat in column {6}, row 5. Make another one right under it.",
                then: "That makes your threat in column {6}, row 4. If I block it, you win on top.",
            },
            Exercise {
                moves: "46717453417745",
                goal: QuickestWin.to_the_end(),
                answers: "5",
                task: "Play the first one out. Stack two threats, and win in 2 moves.",
                then: "My block was your step up.",
            },
        ],
    },
    Lesson {
        name: "under-a-threat",
        title: "Not under a threat",
        idea: "A threat high up has to wait until someone fills the cell under it. Never be \
            that someone. Under my threat, you hand me the win. Under your own, you let \
            me block it. We call such a column poisoned.",
        reminder: "Look at the cell above where your disc lands.",
        shows_threats: true,
        exercises: &[
            Exercise {
                moves: "64344356554",
                goal: Survive.once(),
                answers: "124567",
                task: "See my threat in column {3}, row 4. One column is poisoned. Play any other.",
                then: "A disc in column {3} would have let me win on top of it.",
            },
            Exercise {
                moves: "3716165233223363",
                goal: KeepResult.once(),
                answers: "1567",
                task: "Your threat in column {4}, row 2 can win later. Keep it: do not play under \
                    it.",
                then: "A disc in column {4} would have let me block it.",
            },
            Exercise {
                moves: "4425444343255332253255366666627111",
                goal: KeepResult.to_the_end(),
                answers: "1",
                task: "Play it out. Wait with safe moves until I must play under your threat in \
                    column {7}, row 3.",
                then: "I ran out of safe moves. Being forced to move can lose a game.",
            },
        ],
    },
    Lesson {
        name: "forcing-runs",
        title: "Forcing runs",
        idea: "When you make a threat, I have no choice but to block it. So you know my \
            answer, and can plan your next move already. A run of such threats can end \
            in two at once. Count it through before you start.",
        reminder: "Keep making threats that I must block.",
        shows_threats: false,
        exercises: &[
            Exercise {
                moves: "365446442453",
                goal: QuickestWin.once(),
                answers: "5",
                task: "Start with a threat that I must block, so that your next disc can make two.",
                then: "I must now block your threat in column {5}, row 4. Your disc is part \
                    of a line across too, so your next one can make two threats.",
            },
            Exercise {
                moves: "1364545155575",
                goal: QuickestWin.to_the_end(),
                answers: "4",
                task: "Play it out. Force one block, then make two threats, and win in 3 moves.",
                then: "I never had a choice.",
            },
            Exercise {
                moves: "453556126425571",
                goal: QuickestWin.to_the_end(),
                answers: "4",
                task: "A longer run: force two blocks first, and win in 4 moves.",
                then: "Every move of mine was forced.",
            },
        ],
    },
    Lesson {
        name: "odd-and-even",
        title: "Odd and even rows",
        idea: "A poisoned column is filled last. By then the others hold an even number of \
            discs, six each. So in it the first player always gets the odd rows, 1, 3 \
            and 5, and wants a threat there. Triangles mark odd threats, and squares \
            even ones.",
        reminder: "You need a threat on row 3 or 5, left for last.",
        shows_threats: true,
        exercises: &[
            Exercise {
                moves: "4425444343255332253255366666627111",
                goal: KeepResult.once(),
                answers: "1",
                task: "You moved first. This is the board of lesson 5, with your threat in \
                    column {7}, row 3: an odd row. Leave that column for last.",
                then: "When the rest is full, the even row 2 falls to me, and the odd row 3 \
                    to you.",
            },
            Exercise {
                moves: "351535523344",
                goal: KeepResult.once(),
                answers: "4",
                task: "You moved first. Column {2} and column {4} each make a threat. Count \
                    the row of its empty cell, and choose the odd one.",
                then: "That makes your threat in column {6}, row 5. The other was on an even row, \
                    which falls to me.",
            },
            Exercise {
                moves: "4455435435435452276673766332222166",
                goal: KeepResult.to_the_end(),
                answers: "1",
                task: "You moved first. Fill the rest, and see who gets your threat in \
                    column {7}, row 5.",
                then: "The even row fell to me, and the odd one to you. That is why the first \
                    player wants an odd threat.",
            },
        ],
    },
    Lesson {
        name: "following-up",
        title: "Following up",
        idea: "If you moved second, you can answer each disc by playing right on top of it. \
            That is following up. It gives you every even row: 2, 4 and 6. So the second \
            player wants an even threat, and must watch for my odd ones.",
        reminder: "Play on top of my last disc.",
        shows_threats: true,
        exercises: &[
            Exercise {
                moves: "43543444456755556366333616717",
                goal: KeepResult.once(),
                answers: "7",
                task: "You moved second. See your threat in column {7}, row 6. I have just played \
                    in that column. Follow up.",
                then: "You took row 4. Row 5 will be mine, and row 6 yours.",
            },
            Exercise {
                moves: "4354344445675555636633361671772",
                goal: KeepResult.once(),
                answers: "2",
                task: "Now I have played in column {2}. Keep your threat in column {7}, row 6, and \
                    follow up again.",
                then: "I am to move again, and again only odd rows are free.",
            },
            Exercise {
                moves: "43543444456755556366333616717",
                goal: KeepResult.to_the_end(),
                answers: "7",
                task: "Play it out. Follow up every time, until I must play under your threat in \
                    column {7}, row 6.",
                then: "You got every even row, and the one that mattered.",
            },
        ],
    },
    Lesson {
        name: "centre",
        title: "The centre",
        idea: "Every line across and every diagonal has a cell in the middle column. So a \
            disc there is part of more lines than any other: seven at the bottom, \
            against three in a corner. Early on, play in the middle or near it.",
        reminder: "Stay in or near the middle.",
        shows_threats: false,
        exercises: &[
            Exercise {
                moves: "",
                goal: KeepResult.once(),
                answers: "4",
                task: "The board is empty. Only one first move wins if I make no mistake. \
                    Which?",
                then: "Beside the middle is only a draw, and further out loses.",
            },
            Exercise {
                moves: "433425",
                goal: KeepResult.once(),
                answers: "4",
                task: "Which free cell is part of the most lines?",
                then: "That cell is part of 13 lines, and it was the only move that wins.",
            },
            Exercise {
                moves: "41",
                goal: KeepResult.for_moves(3),
                answers: "34567",
                task: "I have wasted a disc at the edge. Play three moves that keep your \
                    win. Look at the middle first, and beside it next.",
                then: "You are still winning. The middle is not always right, but it is \
                    where to look first.",
            },
        ],
    },
    Lesson {
        name: "first-moves",
        title: "The first moves",
        idea: "If nobody makes a mistake, the first player wins from the middle column, \
            draws from beside it, and loses from further out. Nobody plays that well for \
            long. So just start in the middle, and answer a disc at the side near the \
            middle.",
        reminder: "Stay in or near the middle.",
        shows_threats: false,
        exercises: &[
            Exercise {
                moves: "1",
                goal: KeepResult.once(),
                answers: "2346",
                task: "I have started at the edge, which loses. Four answers win. Try near \
                    the middle.",
                then: "Column {2}, column {3}, column {4} and column {6} all win. Column \
                    {5} does not, for no reason that a person could see.",
            },
            Exercise {
                moves: "3",
                goal: KeepResult.once(),
                answers: "3456",
                task: "I have started beside the middle, so a draw is the most you can get. \
                    Find an answer that does not lose.",
                then: "Column {3}, column {4}, column {5} and column {6} all draw.",
            },
            Exercise {
                moves: "",
                goal: KeepResult.for_moves(3),
                answers: "4",
                task: "You start. Play the first three moves of a won game, against my best \
                    defence.",
                then: "As long as I answer in the middle, so do you.",
            },
        ],
    },
];

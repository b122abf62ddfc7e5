//! The REPL driven by hand, with a clock that moves only when a test says so.

use std::time::{Duration, Instant};

use connect4::coach::Coach;
use connect4::record::{BotSeat, Name, Record, move_string};
use connect4::rules::{Game, Numbering, Player};

use super::keywords::Moment;
use super::*;

struct Table {
    repl: Repl,
    now: Instant,
    requests: Vec<Request>,
}

impl Table {
    fn with(record: Record) -> Table {
        let now = Instant::now();
        Table {
            repl: Repl::new(record, Numbering::FromOne, now),
            now,
            requests: Vec::new(),
        }
    }

    fn for_two() -> Table {
        Table::with(Record::new(Game::default()))
    }

    fn against_a_bot() -> Table {
        let mut record = Record::new(Game::default());
        record.bot = Some(BotSeat {
            kind: Name::new("hard").unwrap(),
            side: Player::Two,
            seed: 1,
        });
        Table::with(record)
    }

    fn send(&mut self, event: Event) -> Vec<Reply> {
        self.repl.handle(event, self.now);
        let mut replies = Vec::new();
        while let Some(output) = self.repl.next_output(self.now) {
            match output {
                Output::Reply(reply) => replies.push(reply),
                Output::Request(request) => self.requests.push(request),
            }
        }
        replies
    }

    /// Each of the lines between commas.
    fn type_in(&mut self, lines: &str) -> Vec<Reply> {
        let event = |line| Event::Command(parse(line, Numbering::FromOne));
        lines
            .split(',')
            .flat_map(|line| self.send(event(line)))
            .collect()
    }

    fn bot_plays(&mut self, column: usize) -> Vec<Reply> {
        assert!(matches!(self.repl.task(), Some(Task::Move { .. })));
        self.send(Event::Answer(Answer::Move(Ok(column))))
    }

    /// Lets time pass, with a tick at each deadline on the way.
    fn wait(&mut self, milliseconds: u64) -> Vec<Reply> {
        let end = self.now + Duration::from_millis(milliseconds);
        let mut replies = Vec::new();
        while let Some(deadline) = self.repl.deadline().filter(|&deadline| deadline <= end) {
            self.now = self.now.max(deadline);
            replies.extend(self.send(Event::Tick));
        }
        self.now = end;
        replies
    }

    fn moves(&self) -> String {
        move_string(self.repl.game())
    }
}

const MOVED: Reply = Reply::Moved { discs: 1 };

#[test]
fn a_move_is_saved_before_it_is_told() {
    let Table { mut repl, now, .. } = Table::for_two();
    repl.handle(Event::Command(Command::Play(3)), now);
    let Some(Output::Request(Request::Save(saved))) = repl.next_output(now) else {
        panic!("the save does not come first");
    };
    assert_eq!(saved.game.moves(), [3]);
    assert_eq!(repl.next_output(now), Some(Output::Reply(MOVED)));
    assert_eq!(
        (repl.next_output(now), repl.task(), repl.deadline()),
        (None, None, None)
    );
}

#[test]
fn moves_typed_ahead_follow_the_bots() {
    let mut table = Table::against_a_bot();
    assert_eq!(table.type_in("4,5,help"), [MOVED]);
    assert_eq!(table.bot_plays(0), [MOVED, MOVED, Reply::Help]);
    assert_eq!(table.moves(), "415");
}

#[test]
fn undo_stops_waiting_for_a_slow_bot() {
    let mut table = Table::against_a_bot();
    table.type_in("4,5,undo");
    assert_eq!(table.wait(499), []);
    assert_eq!(table.wait(1), [Reply::TookBack { column: 3 }]);
    assert_eq!((table.moves().as_str(), table.repl.task()), ("-", None));
}

#[test]
fn a_quick_bot_waits_until_the_disc_has_landed() {
    let mut table = Table::against_a_bot();
    table.type_in("4");
    table.send(Event::Animating(Duration::from_millis(200)));
    assert_eq!(table.bot_plays(0), []);
    assert_eq!((table.wait(199), table.repl.task()), (vec![], None));
    assert_eq!(table.wait(1), [MOVED]);
}

#[test]
fn the_bot_does_not_play_while_nobody_looks() {
    let mut table = Table::against_a_bot();
    table.type_in("4");
    table.send(Event::Away);
    assert_eq!(table.repl.task(), None);
    table.send(Event::Back);
    assert_eq!(table.bot_plays(0), [MOVED]);
}

#[test]
fn a_typo_does_not_bring_the_analysis_again() {
    let mut table = Table::for_two();
    table.type_in("analysis");
    let Some(Task::Analyse(game)) = table.repl.task() else {
        panic!("nothing to analyse")
    };
    let analysis = Coach::default().analyse(&game).unwrap();
    assert_eq!(
        table.send(Event::Answer(Answer::Analysis(analysis))),
        [Reply::Analysed]
    );
    assert_eq!(
        table.type_in("zzz"),
        [Reply::Refused(Refusal::Mistyped(Typo::Unknown))]
    );
    assert!(matches!(table.type_in("hint")[..], [Reply::Hint(hint)] if hint.column == 3));
}

#[test]
fn only_yes_right_after_the_question_overwrites() {
    let overwrite = Request::WriteCopy {
        file: "a".into(),
        may_overwrite: true,
    };
    for (lines, is_written) in [
        ("yes", true),
        ("no,yes", false),
        ("4,yes", false),
        ("", false),
    ] {
        let mut table = Table::for_two();
        table.send(Event::Report(Report::FileExists("a".into())));
        table.type_in(lines);
        assert_eq!(table.requests.contains(&overwrite), is_written, "{lines}");
    }
}

#[test]
fn every_word_that_is_shown_can_be_typed() {
    let listed = TOPICS
        .iter()
        .flat_map(|topic| topic.listed())
        .map(|keyword| keyword.usage);
    for line in listed
        .chain(offered(Moment::Playing))
        .chain(offered(Moment::Over))
    {
        assert!(
            !matches!(parse(line, Numbering::FromOne), Command::Mistyped(_)),
            "{line}"
        );
    }
}

//! `--save DIR`.

use std::io;
use std::path::Path;

use connect4::arena::{Played, Tournament};
use connect4::record::{Name, Timestamp, create_atomically};

/// Under a name like `007-ada-vs-bo.c4`, and never over an earlier file.
pub fn save(folder: &Path, tournament: &Tournament, played: &Played) -> io::Result<()> {
    let mut record = tournament.record(played);
    record.date = Some(Timestamp::now());
    let text = record.to_text();
    let [first, second] = record.players.each_ref().map(in_a_file_name);
    let digits = tournament.total_games().to_string().len();
    let stem = format!("{:0digits$}-{first}-vs-{second}", played.index + 1);
    let mut name = format!("{stem}.c4");
    let mut copy = 1;
    while !create_atomically(&folder.join(name), text.as_bytes())? {
        copy += 1;
        name = format!("{stem}-{copy}.c4");
    }
    Ok(())
}

fn in_a_file_name(name: &Name) -> String {
    let safe = |c: char| if c.is_alphanumeric() { c } else { '_' };
    name.as_str().chars().take(20).map(safe).collect()
}

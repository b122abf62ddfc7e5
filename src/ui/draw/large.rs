//! Letters and digits made of blocks, to be read from across the room.

use super::look::Look;
use super::style::Style;
use super::text::Line;

/// Each is five rows of dots, from the top.
const GLYPHS: [(char, &str); 42] = [
    ('A', ".#. #.# ### #.# #.#"),
    ('B', "##. #.# ##. #.# ##."),
    ('C', ".## #.. #.. #.. .##"),
    ('D', "##. #.# #.# #.# ##."),
    ('E', "### #.. ##. #.. ###"),
    ('F', "### #.. ##. #.. #.."),
    ('G', ".### #... #.## #..# .##."),
    ('H', "#.# #.# ### #.# #.#"),
    ('I', "### .#. .#. .#. ###"),
    ('J', "..# ..# ..# #.# .#."),
    ('K', "#..# #.#. ##.. #.#. #..#"),
    ('L', "#.. #.. #.. #.. ###"),
    ('M', "#...# ##.## #.#.# #...# #...#"),
    ('N', "#..# ##.# #.## #..# #..#"),
    ('O', ".##. #..# #..# #..# .##."),
    ('P', "##. #.# ##. #.. #.."),
    ('Q', ".##. #..# #..# #.#. .#.#"),
    ('R', "##. #.# ##. #.# #.#"),
    ('S', ".## #.. .#. ..# ##."),
    ('T', "### .#. .#. .#. .#."),
    ('U', "#.# #.# #.# #.# ###"),
    ('V', "#.# #.# #.# #.# .#."),
    ('W', "#...# #...# #.#.# ##.## #...#"),
    ('X', "#.# #.# .#. #.# #.#"),
    ('Y', "#.# #.# .#. .#. .#."),
    ('Z', "### ..# .#. #.. ###"),
    ('0', "### #.# #.# #.# ###"),
    ('1', "##. .#. .#. .#. ###"),
    ('2', "### ..# ### #.. ###"),
    ('3', "### ..# .## ..# ###"),
    ('4', "#.# #.# ### ..# ..#"),
    ('5', "### #.. ### ..# ###"),
    ('6', "### #.. ### #.# ###"),
    ('7', "### ..# ..# ..# ..#"),
    ('8', "### #.# ### #.# ###"),
    ('9', "### #.# ### ..# ###"),
    (':', ". # . # ."),
    ('.', ". . . . #"),
    ('!', "# # # . #"),
    ('\'', "# # . . ."),
    ('-', ".. .. ## .. .."),
    (' ', ". . . . ."),
];

/// Capitals with a mark above, after the letter that is under it.
const MARKED: [&str; 11] = [
    "AÀÁÂÃÄÅĀ",
    "CĆČ",
    "EÈÉÊËĒĚ",
    "IÌÍÎÏĪ",
    "NÑŃŇ",
    "OÒÓÔÕÖŐ",
    "RŘ",
    "SŚŠ",
    "UÙÚÛÜŮŰ",
    "YÝŸ",
    "ZŹŻŽ",
];

/// `text` in capitals, in `3 * scale` rows. `None` if it has a character that is not drawn here.
pub fn large(text: &str, scale: usize, style: Style, look: Look) -> Option<Vec<Line>> {
    let mut dots: [Vec<bool>; 6] = Default::default();
    for letter in text.to_uppercase().chars() {
        let under = MARKED.iter().find(|marked| marked[1..].contains(letter));
        let plain = under
            .and_then(|marked| marked.chars().next())
            .unwrap_or(letter);
        let (_, glyph) = GLYPHS.iter().find(|&&(drawn, _)| drawn == plain)?;
        let width = glyph.find(' ')?;
        let mark = (0..width).map(|x| under.is_some() && x == width / 2);
        dots[0].extend(mark.chain([false]));
        for (row, drawn) in dots[1..].iter_mut().zip(glyph.split(' ')) {
            row.extend(drawn.chars().map(|dot| dot == '#').chain([false]));
        }
    }
    // A character is two dots high, so ASCII, with no half blocks, starts at twice the size.
    if look.ascii && scale % 2 == 1 {
        return None;
    }
    let width = dots[0].len().checked_sub(1)? * scale;
    let line = |y: usize| {
        let symbol = |x: usize| match [2 * y, 2 * y + 1].map(|y| dots[y / scale][x / scale]) {
            [true, true] => look.glyph("█", "#"),
            [true, false] => "▀",
            [false, true] => "▄",
            [false, false] => " ",
        };
        Line::styled((0..width).map(symbol).collect::<String>(), style)
    };
    Some((0..3 * scale).map(line).collect())
}

//! The manual of the `connect4` program. It starts with [`installing`] and [`playing`].

// A link to `games.md` would be dead in rustdoc. So one page links to another by a label, as in
// `[a retry][games#retries]`, which is defined twice: at the foot of the page for the repository,
// and in `links.txt` for rustdoc. That is put first here, and the first definition wins.
macro_rules! pages {
    ($($page:ident)*) => {$(
        #[doc = include_str!("links.txt")]
        #[doc = include_str!(concat!(stringify!($page), ".md"))]
        pub mod $page {}
    )*};
}

pages! {
    installing playing people even drawing network protocol games files positions
    bots coach puzzles solver arena speed changelog
}

//! The links of the README and the manual lead somewhere, in the repository and in rustdoc.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn pages() -> Vec<PathBuf> {
    let files = fs::read_dir(in_project("src/docs")).unwrap();
    files
        .map(|file| file.unwrap().path())
        .filter(|path| path.extension().is_some_and(|ending| ending == "md"))
        .collect()
}

/// Without the blocks of code, where brackets are no links and `#` is no heading.
fn prose(page: &Path) -> String {
    let text = fs::read_to_string(page).unwrap();
    text.split("```").step_by(2).collect()
}

fn between<'a>(text: &'a str, start: &str, end: char) -> Vec<&'a str> {
    let rests = text.split(start).skip(1);
    rests.map(|rest| rest.split(end).next().unwrap()).collect()
}

/// The label and the target of each line like `[games#retries]: games.md#retries`.
fn definitions(text: &str) -> BTreeSet<(String, String)> {
    text.lines()
        .filter_map(|line| line.strip_prefix('[')?.split_once("]: "))
        .map(|(label, target)| (label.to_owned(), target.to_owned()))
        .collect()
}

/// `games#retries` is `games` and `#retries`.
fn split_anchor(target: &str) -> (&str, &str) {
    target.split_at(target.find('#').unwrap_or(target.len()))
}

fn anchors(page: &Path) -> Vec<String> {
    let anchor = |heading: &str| {
        let mut words = heading.trim_start_matches('#').trim().to_lowercase();
        words.retain(|c| c.is_alphanumeric() || " -_".contains(c));
        format!("#{}", words.replace(' ', "-"))
    };
    let text = prose(page);
    let headings = text.lines().filter(|line| line.starts_with('#'));
    headings.map(anchor).collect()
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    for page in pages().into_iter().chain([in_project("README.md")]) {
        let text = prose(&page);
        let defined = definitions(&text);
        let by_label = defined.iter().map(|(_, target)| target.as_str());
        for target in by_label.chain(between(&text, "](", ')')) {
            let (file, anchor) = split_anchor(target);
            let file = match file {
                "" => page.clone(),
                _ => page.parent().unwrap().join(file),
            };
            assert!(
                file.exists() && (anchor.is_empty() || anchors(&file).contains(&anchor.to_owned())),
                "{} links to {target}",
                page.display()
            );
        }
    }
}

#[test]
fn links_between_pages_are_defined_for_the_repository_and_for_rustdoc() {
    let mut for_rustdoc = BTreeSet::new();
    for page in pages() {
        let (text, name) = (prose(&page), page.display());
        for target in between(&text, "](", ')') {
            assert!(target.starts_with('#'), "{name}: {target} needs a label");
        }
        let mut for_repository = BTreeSet::new();
        for label in between(&text, "][", ']') {
            let (other, anchor) = split_anchor(label);
            let module = match other {
                "library" => "crate".to_owned(),
                _ => format!("crate::docs::{other}"),
            };
            for_repository.insert((label.to_owned(), format!("{other}.md{anchor}")));
            for_rustdoc.insert((label.to_owned(), module + anchor));
        }
        assert_eq!(definitions(&text), for_repository, "the foot of {name}");
    }
    let listed = definitions(&prose(&in_project("src/docs/links.txt")));
    let odd: Vec<_> = listed.symmetric_difference(&for_rustdoc).collect();
    assert!(odd.is_empty(), "links.txt lacks, or does not need, {odd:?}");
}

#[test]
fn the_readme_and_rustdoc_have_every_page() {
    let readme = prose(&in_project("README.md"));
    let modules = fs::read_to_string(in_project("src/docs/mod.rs")).unwrap();
    let modules: Vec<_> = between(&modules, "\npages! {", '}')[0]
        .split_whitespace()
        .collect();
    for page in pages() {
        let name = page.file_stem().unwrap().to_str().unwrap();
        assert!(readme.contains(&format!("(src/docs/{name}.md)")), "{name}");
        // That one is the crate's front page.
        assert!(name == "library" || modules.contains(&name), "{name}");
    }
}

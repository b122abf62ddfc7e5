//! What only Windows does: its paths in a `cmd:` line, and Git Bash's terminal.

use std::fs::File;
use std::io::{IsTerminal, Read, Write};
use std::os::windows::io::{HandleOrInvalid, OwnedHandle};
use std::ptr;

use windows_sys::Win32::Storage::FileSystem::PIPE_ACCESS_DUPLEX;
use windows_sys::Win32::System::Pipes::CreateNamedPipeW;

use crate::support::{Sandbox, assert_has, scripted_program};

#[test]
fn a_bots_path_keeps_its_backslashes_and_apostrophes() {
    let sandbox = Sandbox::new();
    let program = std::fs::read(scripted_program()).unwrap();
    for (folder, quote) in [("O'Brien", ""), ("O'Brien bots", "'"), ("my bots", "\"")] {
        let path = format!(r"{folder}\bot.exe");
        sandbox.write(&path, &program);
        let path = sandbox.path(&path);
        let bot = format!("cmd:{quote}{}{quote} log requests", path.display());
        sandbox.write("requests", "");
        let out = sandbox.output(&["match", &bot, "random", "--games", "2"], "");
        assert!(!out.contains("forfeited"), "{out}");
        assert_has(&sandbox.read("requests"), "\"legal\"");
    }
}

#[test]
fn git_bash_without_conpty_gets_plain_lines() {
    let (mut keyboard, input) = git_bash_pipe("from-master");
    let (mut screen, output) = git_bash_pipe("to-master");
    let sandbox = Sandbox::new();
    let mut command = sandbox.command(&[]);
    command.env("TERM", "xterm").stdin(input).stdout(output);
    let mut child = command.spawn().unwrap();
    // It holds the program's ends open, and the reading would never finish.
    drop(command);

    keyboard.write_all(b"4\nquit\n").unwrap();
    let mut shown = String::new();
    screen.read_to_string(&mut shown).unwrap();
    assert!(child.wait().unwrap().success());
    assert_has(&shown, "Player 1 (X) plays column 4.");
    assert!(!shown.contains('\x1b'), "{shown:?}");
}

/// The terminal's end and the program's. Only its name makes such a pipe pass for a terminal.
fn git_bash_pipe(direction: &str) -> (File, File) {
    let id = std::process::id();
    let name = format!(r"\\.\pipe\msys-{id:016x}-pty0-{direction}");
    let wide: Vec<u16> = name.encode_utf16().chain([0]).collect();
    // SAFETY: the name ends in a zero, and the result is invalid or a handle that nobody owns.
    let handle = unsafe {
        let (access, size) = (PIPE_ACCESS_DUPLEX, 4096);
        let raw = CreateNamedPipeW(wide.as_ptr(), access, 0, 1, size, size, 0, ptr::null());
        HandleOrInvalid::from_raw_handle(raw)
    };
    let terminals_end = OwnedHandle::try_from(handle).unwrap().into();
    let programs_end = File::options().read(true).write(true).open(name).unwrap();
    assert!(programs_end.is_terminal());
    (terminals_end, programs_end)
}

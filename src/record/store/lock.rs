//! Keeps other windows out for the instant between checking a file and replacing it.

use std::fs::{File, TryLockError};
use std::path::Path;
use std::thread;
use std::time::Duration;

use super::folder::open_ordinary;

const FILE_NAME: &str = ".lock";
const TRIES: u32 = 100;
const PAUSE: Duration = Duration::from_millis(1);

pub enum Lock {
    /// Held until it is dropped.
    Held { _file: File },
    /// Nothing here can be locked, so checking a file just before replacing it has to do.
    Impossible,
    /// Someone else holds it and does not let go, such as a program that was stopped.
    Stuck,
}

impl Lock {
    pub fn take(folder: &Path) -> Lock {
        let mut options = File::options();
        options.create(true).append(true).read(true);
        // Whoever cannot open the lock's file locks the folder itself.
        let opened =
            open_ordinary(&folder.join(FILE_NAME), &mut options).or_else(|_| File::open(folder));
        let Ok(file) = opened else {
            return Lock::Impossible;
        };
        for _ in 0..TRIES {
            match file.try_lock() {
                Ok(()) => return Lock::Held { _file: file },
                Err(TryLockError::WouldBlock) => thread::sleep(PAUSE),
                Err(TryLockError::Error(_)) => return Lock::Impossible,
            }
        }
        Lock::Stuck
    }

    pub fn is_stuck(&self) -> bool {
        matches!(self, Lock::Stuck)
    }
}

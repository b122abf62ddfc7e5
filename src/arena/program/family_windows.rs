//! A bot's process and all that it starts: a job object, which holds them even after the bot ends.

use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command};
use std::{io, ptr};

use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, TerminateJobObject,
};
use windows_sys::Win32::System::Threading::CREATE_NEW_PROCESS_GROUP;

pub struct Family {
    pub leader: Child,
    job: OwnedHandle,
}

impl Family {
    pub fn spawn(command: &mut Command) -> io::Result<Family> {
        // SAFETY: both arguments may be null, and the result is null or a handle that nobody owns.
        let job =
            unsafe { HandleOrNull::from_raw_handle(CreateJobObjectW(ptr::null(), ptr::null())) };
        let job = OwnedHandle::try_from(job).map_err(|_| io::Error::last_os_error())?;
        // A group of its own does not get the console's Ctrl-C, which would pass for a crash.
        let mut leader = command.creation_flags(CREATE_NEW_PROCESS_GROUP).spawn()?;
        // SAFETY: both handles are open.
        if unsafe { AssignProcessToJobObject(job.as_raw_handle(), leader.as_raw_handle()) } == 0 {
            let error = io::Error::last_os_error();
            // A process that has ended already cannot join, and that is its own fault.
            if leader.try_wait()?.is_none() {
                leader.kill()?;
                return Err(error);
            }
        }
        Ok(Family { leader, job })
    }

    pub fn kill(&self) {
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.job.as_raw_handle(), 1) };
    }
}

//! The host's thread: one seat, and a waiting room for whoever wants it.

use super::connection::Connection;
use super::error::LinkError;
use super::mailbox::Mailbox;
use super::poller::Poller;
use super::waiting_room::WaitingRoom;

pub fn run(mut room: WaitingRoom, mut poller: Poller, mailbox: &Mailbox) -> Result<(), LinkError> {
    let mut seat: Option<Connection> = None;
    while !mailbox.is_closing() {
        let mut room_deadline = None;
        // Each new guest makes events, so they too wait for a game that has fallen behind.
        if mailbox.has_room() {
            if let Some(newcomer) = room.serve(&poller)? {
                seat = Some(newcomer);
                mailbox.report_up();
            }
            room_deadline = room.deadline();
        }
        if let Some(connection) = &mut seat
            && !connection.serve(mailbox)
        {
            seat = None;
            mailbox.report_down();
        }
        let seat_deadline = seat.as_ref().map(Connection::deadline);
        poller.wait(seat_deadline.into_iter().chain(room_deadline).min())?;
    }
    drop(room);
    if let Some(connection) = seat {
        connection.close(mailbox, &mut poller);
    }
    Ok(())
}

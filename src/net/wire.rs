//! A connection as the protocol sees it: bytes that have come, and bytes that are to go.

#[derive(Default)]
pub struct Wire {
    pub incoming: Vec<u8>,
    pub outgoing: Vec<u8>,
}

impl Wire {
    /// Removes the first `count` bytes that have come, if there are so many yet.
    pub fn take(&mut self, count: usize) -> Option<Vec<u8>> {
        if self.incoming.len() < count {
            return None;
        }
        Some(self.incoming.drain(..count).collect())
    }

    pub fn put(&mut self, bytes: &[u8]) {
        self.outgoing.extend_from_slice(bytes);
    }
}

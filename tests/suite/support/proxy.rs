//! A TCP proxy on loopback that misbehaves on request. Each setting applies at once, to both
//! directions of every connection.

use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, Shutdown, TcpListener, TcpStream};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, Weak};
use std::thread;
use std::time::{Duration, Instant};

/// Long enough that split bytes are mostly read one by one.
const BETWEEN_BYTES: Duration = Duration::from_micros(50);

pub struct Proxy {
    port: u16,
    shared: Arc<Shared>,
}

#[derive(Default)]
struct Shared {
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    is_silent: bool,
    is_splitting: bool,
    is_dropped: bool,
    delay: Duration,
    /// Weak, so that a connection closes when both of its directions have ended.
    streams: Vec<Weak<TcpStream>>,
    /// Indexed by `Direction`.
    recordings: [Vec<u8>; 2],
}

#[derive(Clone, Copy)]
enum Direction {
    ToHost,
    ToGuest,
}

/// Bytes on their way, and when they are to arrive. No bytes mean the end of the stream.
type Parcel = (Instant, Vec<u8>);

impl Proxy {
    /// Leads to a port of 127.0.0.1. While nobody listens there it hangs up, as an SSH tunnel does.
    pub fn to(host_port: u16) -> Proxy {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
        let proxy = Proxy {
            port: listener.local_addr().unwrap().port(),
            shared: Arc::default(),
        };
        let shared = Arc::clone(&proxy.shared);
        thread::spawn(move || {
            for guest in listener.incoming().flatten() {
                if shared.lock().is_dropped {
                    return;
                }
                if let Ok(host) = TcpStream::connect((Ipv4Addr::LOCALHOST, host_port)) {
                    join(&shared, Arc::new(guest), Arc::new(host));
                }
            }
        });
        proxy
    }

    pub fn port(&self) -> u16 {
        self.port
    }

    /// Closes the present connections. Whatever is on its way is lost.
    pub fn cut(&self) {
        for stream in self.shared.lock().streams.iter().filter_map(Weak::upgrade) {
            // It fails if the stream is closed already.
            let _ = stream.shutdown(Shutdown::Both);
        }
    }

    /// While it is silent nothing gets through, not even a hang-up. As with a cable that is
    /// plugged back in, it all arrives afterwards, unless the connection has been cut.
    pub fn set_silent(&self, is_silent: bool) {
        self.shared.lock().is_silent = is_silent;
        self.shared.changed.notify_all();
    }

    /// Each way, so a round trip takes twice as long.
    pub fn set_delay(&self, delay: Duration) {
        self.shared.lock().delay = delay;
    }

    /// Passes on a byte at a time.
    pub fn set_splitting(&self, is_splitting: bool) {
        self.shared.lock().is_splitting = is_splitting;
    }

    /// All that has been sent so far: from guest to host, and from host to guest.
    pub fn recording(&self) -> (Vec<u8>, Vec<u8>) {
        self.shared.lock().recordings.clone().into()
    }
}

impl Drop for Proxy {
    fn drop(&mut self) {
        self.shared.lock().is_dropped = true;
        self.cut();
        self.set_silent(false);
        // Wakes the thread that accepts, so that it ends.
        let _ = TcpStream::connect((Ipv4Addr::LOCALHOST, self.port));
    }
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap()
    }
}

fn join(shared: &Arc<Shared>, guest: Arc<TcpStream>, host: Arc<TcpStream>) {
    shared
        .lock()
        .streams
        .extend([&guest, &host].map(Arc::downgrade));
    carry(
        shared,
        Direction::ToHost,
        Arc::clone(&guest),
        Arc::clone(&host),
    );
    carry(shared, Direction::ToGuest, host, guest);
}

/// Reading and writing have a thread each, so that delays overlap as they do on a long wire.
fn carry(shared: &Arc<Shared>, direction: Direction, from: Arc<TcpStream>, to: Arc<TcpStream>) {
    let (sender, parcels) = mpsc::channel();
    let for_reader = Arc::clone(shared);
    let for_writer = Arc::clone(shared);
    thread::spawn(move || collect(&for_reader, direction, &from, &sender));
    thread::spawn(move || deliver(&for_writer, &parcels, &to));
}

fn collect(shared: &Shared, direction: Direction, mut from: &TcpStream, sender: &Sender<Parcel>) {
    let mut buffer = [0; 4096];
    loop {
        let count = from.read(&mut buffer).unwrap_or(0);
        let bytes = buffer[..count].to_vec();
        let mut state = shared.lock();
        state.recordings[direction as usize].extend(&bytes);
        if sender.send((Instant::now() + state.delay, bytes)).is_err() || count == 0 {
            return;
        }
    }
}

fn deliver(shared: &Shared, parcels: &Receiver<Parcel>, mut to: &TcpStream) -> io::Result<()> {
    to.set_nodelay(true)?;
    for (arrival, bytes) in parcels {
        thread::sleep(arrival.saturating_duration_since(Instant::now()));
        let state = shared
            .changed
            .wait_while(shared.lock(), |state| state.is_silent);
        let is_splitting = state.unwrap().is_splitting;
        if is_splitting {
            for byte in bytes {
                to.write_all(&[byte])?;
                thread::sleep(BETWEEN_BYTES);
            }
        } else {
            to.write_all(&bytes)?;
        }
    }
    to.shutdown(Shutdown::Write)
}

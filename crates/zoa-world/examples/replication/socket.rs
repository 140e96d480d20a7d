//! A UDP socket that delays and loses what it sends. A real game's network does that by itself.

use std::collections::VecDeque;
use std::io;
use std::net::UdpSocket;
use std::time::{Duration, Instant};

use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;

pub(crate) struct Socket {
    socket: UdpSocket,
    delay: Duration,
    percent_lost: u32,
    rng: Pcg32,
    /// Each with when it is let go.
    delayed: VecDeque<(Instant, Vec<u8>)>,
}

pub(crate) fn pair(delay: Duration, percent_lost: u32) -> io::Result<(Socket, Socket)> {
    let (a, b) = (UdpSocket::bind("127.0.0.1:0")?, UdpSocket::bind("127.0.0.1:0")?);
    a.connect(b.local_addr()?)?;
    b.connect(a.local_addr()?)?;
    let worsen = |socket: UdpSocket, seed| -> io::Result<Socket> {
        socket.set_nonblocking(true)?;
        let rng = Pcg32::seed_from_u64(seed);
        Ok(Socket { socket, delay, percent_lost, rng, delayed: VecDeque::new() })
    };
    Ok((worsen(a, 1)?, worsen(b, 2)?))
}

impl Socket {
    pub(crate) fn send(&mut self, packet: Vec<u8>) {
        if self.rng.next_u32() % 100 >= self.percent_lost {
            self.delayed.push_back((Instant::now() + self.delay, packet));
        }
    }

    /// Sleeps, and meanwhile lets the delayed packets go.
    pub(crate) fn sleep_until(&mut self, end: Instant) {
        while let Some((at, packet)) = self.delayed.pop_front_if(|(at, _)| *at <= end) {
            std::thread::sleep(at.saturating_duration_since(Instant::now()));
            // One that cannot be sent is one more that is lost.
            _ = self.socket.send(&packet);
        }
        std::thread::sleep(end.saturating_duration_since(Instant::now()));
    }

    pub(crate) fn receive(&self) -> Option<Vec<u8>> {
        let mut buffer = [0; 1200];
        let length = self.socket.recv(&mut buffer).ok()?;
        Some(buffer[..length].into())
    }
}

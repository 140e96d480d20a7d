//! The player's machine: 60 frames a second.

use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

use zoa_world::{ActorId, Client, Command, Delta, Notice, Time};

use crate::socket::Socket;
use crate::{MAGE, OGRE, Outcome, rules};

const FRAME: Time = Time::frame(60);

struct Player {
    client: Client,
    notices: Vec<Notice>,
    socket: Socket,
    next_frame: Instant,
    pressed: Instant,
}

pub(crate) fn run(socket: Socket, stun: Sender<()>) -> Outcome {
    let now = Instant::now();
    let client = Client::new(&rules()?);
    let mut player = Player { client, notices: Vec::new(), socket, next_frame: now, pressed: now };
    player.play_until(|client| client.now() > client.replica().now())?;

    player.cast()?;
    player.play_until(|client| {
        let is_ready =
            client.replica().actor(MAGE).is_ok_and(|it| it.check(&bolt(), client).is_ok());
        is_ready && client.unanswered() == 0
    })?;

    stun.send(())?;
    player.cast()?;
    player.play_until(|client| client.unanswered() == 0)?;
    player.show_mana()
}

fn bolt() -> Command {
    Command::Activate { ability: "bolt".into(), target: Some(OGRE) }
}

impl Player {
    fn cast(&mut self) -> Outcome {
        self.pressed = Instant::now();
        println!("The player presses bolt.");
        self.client.command(MAGE, bolt(), &mut self.notices)?;
        self.show_notices();
        self.show_mana()
    }

    fn play_until(&mut self, is_done: impl Fn(&Client) -> bool) -> Outcome {
        let start = Instant::now();
        while !is_done(&self.client) {
            if start.elapsed() > Duration::from_secs(60) {
                return Err("the server does not answer".into());
            }
            if let Some(packet) = self.client.packet() {
                self.socket.send(packet.to_bytes());
            }
            self.next_frame += Duration::from(FRAME);
            self.socket.sleep_until(self.next_frame);

            self.client.advance(FRAME, &mut self.notices);
            while let Some(bytes) = self.socket.receive() {
                self.client.apply(&Delta::from_bytes(bytes)?, &mut self.notices)?;
            }
            self.show_notices();
        }
        Ok(())
    }

    fn show_notices(&mut self) {
        let name = |actor: ActorId| if actor == MAGE { "the mage" } else { "the ogre" };
        for notice in self.notices.drain(..) {
            let line = match notice {
                Notice::Event(event) | Notice::Undone(event)
                    if event.kind.name() == "phase_changed" =>
                {
                    continue;
                }
                Notice::Event(event) => {
                    format!("{} {}", name(event.actor), event.kind.describe(name))
                }
                Notice::Undone(event) => {
                    format!("undone: {} {}", name(event.actor), event.kind.describe(name))
                }
                Notice::Refused { why, .. } => format!("the server refuses: {why}"),
                _ => continue,
            };
            println!("{:6} ms  {line}", self.pressed.elapsed().as_millis());
        }
    }

    fn show_mana(&self) -> Outcome {
        let mana = self.client.actor(MAGE)?.resource("mana").ok_or("the mage has no mana")?;
        println!("{:6} ms  the mage has {} mana", self.pressed.elapsed().as_millis(), mana.value);
        Ok(())
    }
}

//! Nodes and other DIS simulators, on loopback.

#[path = "../../recordings/dis/decoders.rs"]
mod decoders;
mod guests;
mod management;
mod showing;
mod simulator;

use std::net::UdpSocket;
use std::time::Duration;

use decoders::Pdu;

use crate::pdus::pcap;
use crate::rig::{Field, loopback_socket};

/// The other simulator's side of a node's `--dis`.
struct Peer {
    socket: UdpSocket,
    /// The node's flag.
    dis: String,
    heard: Vec<Vec<u8>>,
}

impl Peer {
    fn new() -> Self {
        let (socket, own) = (loopback_socket(), loopback_socket().local_addr().unwrap());
        socket.connect(own).unwrap();
        let dis = format!("--dis udp://{own}?peers={}", socket.local_addr().unwrap());
        Self {
            socket,
            dis,
            heard: Vec::new(),
        }
    }

    fn send(&self, datagram: &[u8]) {
        self.socket.send(datagram).unwrap();
    }

    fn receive(&mut self, patience: Duration) -> Option<&[u8]> {
        let mut buffer = [0; 2048];
        self.socket.set_read_timeout(Some(patience)).unwrap();
        let length = self.socket.recv(&mut buffer).ok()?;
        self.heard.push(buffer[..length].to_vec());
        self.heard.last().map(Vec::as_slice)
    }

    /// Waits for a PDU of this type.
    #[track_caller]
    fn hears(&mut self, kind: u8) -> Vec<u8> {
        loop {
            let pdu = self
                .receive(Duration::from_secs(60))
                .expect("the node has gone quiet");
            if pdu[2] == kind {
                return pdu.to_vec();
            }
        }
    }

    /// All that a node has sent, once it has exited.
    fn all(&mut self) -> &[Vec<u8>] {
        while self.receive(Duration::from_millis(50)).is_some() {}
        &self.heard
    }

    /// The same, as `tshark` and `opendis` read it.
    fn decoded(&mut self, field: &Field) -> Vec<Pdu> {
        let datagrams: Vec<_> = self.all().iter().map(|it| (0.0, it.clone())).collect();
        std::fs::write(field.path("heard.pcap"), pcap(&datagrams)).unwrap();
        decoders::decode(&field.path("heard.pcap"))
    }
}

//! One frame in each datagram, over one socket.

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket};
use std::str::FromStr;
use std::thread;
use std::time::Duration;

use miette::{IntoDiagnostic, Result, WrapErr};
use socket2::{Domain, Socket, Type};
use spm_base::time;
use spm_engine::MAX_FRAME_BYTES;

use super::Transmitter;
use crate::realtime::input::{Input, Inputs};

type Wrap = fn(&[u8]) -> Option<Input>;

/// Where datagrams are heard and sent.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Network {
    address: SocketAddr,
    reach: Audience,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Audience {
    /// The address is a group. An unspecified interface leaves the choice to the system.
    Multicast {
        interface: Ipv4Addr,
        ttl: u8,
    },
    Broadcast,
    /// The address is this node's own.
    Peers(Vec<SocketAddr>),
}

/// Names are not looked up, since that would open a socket that the node was not given.
fn address(text: &str) -> Result<SocketAddr, String> {
    let address = text.parse().ok().filter(|it: &SocketAddr| it.port() != 0);
    address
        .ok_or_else(|| format!("`{text}` is not a numeric address and port, as in 10.0.0.1:4600"))
}

impl FromStr for Network {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (own, options) = text.split_once('?').unwrap_or((text, ""));
        let own = address(own)?;
        let mut reach = match own.ip() {
            ip if ip.is_multicast() => Audience::Multicast {
                interface: Ipv4Addr::UNSPECIFIED,
                ttl: 1,
            },
            IpAddr::V4(ip) if ip.octets()[3] == 255 && !options.contains("peers=") => {
                Audience::Broadcast
            }
            _ => Audience::Peers(Vec::new()),
        };
        for option in options.split('&').filter(|option| !option.is_empty()) {
            reach.set(option, own)?;
        }
        if reach == Audience::Peers(Vec::new()) {
            return Err(format!(
                "{own} is no multicast or broadcast address, so add ?peers=ADDR:PORT,ADDR:PORT"
            ));
        }
        Ok(Self {
            address: own,
            reach,
        })
    }
}

impl Audience {
    fn set(&mut self, option: &str, own: SocketAddr) -> Result<(), String> {
        let (name, value) = option.split_once('=').unwrap_or((option, ""));
        let not = |what: &str| format!("`{value}` is not {what}");
        match (name, &mut *self) {
            ("peers", Self::Peers(peers)) => {
                for peer in value.split(',').map(address) {
                    let peer = peer?;
                    if peer.is_ipv4() != own.is_ipv4() {
                        return Err(format!("{peer} and {own} are of different IP versions"));
                    }
                    // So that every node can be given the same list.
                    peers.extend(Some(peer).filter(|&peer| peer != own));
                }
            }
            ("broadcast", Self::Broadcast) => {}
            ("broadcast", Self::Peers(peers)) if peers.is_empty() && own.is_ipv4() => {
                *self = Self::Broadcast;
            }
            ("ttl", Self::Multicast { ttl, .. }) => {
                *ttl = value
                    .parse()
                    .map_err(|_| not("a count of hops up to 255"))?;
            }
            ("interface", Self::Multicast { interface, .. }) if own.is_ipv4() => {
                *interface = value.parse().map_err(|_| not("an IPv4 address"))?;
            }
            _ => {
                return Err(format!(
                    "`{name}` does not go with {own}: a multicast group takes ttl and interface, \
                     and another address takes peers or broadcast"
                ));
            }
        }
        Ok(())
    }
}

impl Network {
    /// One peer, which is sent to from any free port.
    pub fn towards(peer: &str) -> Result<Self, String> {
        let peer = address(peer)?;
        let own = match peer.ip() {
            ip if ip.is_loopback() => ip,
            IpAddr::V4(_) => Ipv4Addr::UNSPECIFIED.into(),
            IpAddr::V6(_) => Ipv6Addr::UNSPECIFIED.into(),
        };
        Ok(Self {
            address: SocketAddr::new(own, 0),
            reach: Audience::Peers(vec![peer]),
        })
    }

    /// A socket with its options set, which is not yet on any network.
    fn socket(&self) -> io::Result<Socket> {
        let socket = Socket::new(Domain::for_address(self.address), Type::DGRAM, None)?;
        // Nodes on one computer share a group's port, and hear each other by its loop.
        socket.set_reuse_address(!matches!(self.reach, Audience::Peers(_)))?;
        match self.reach {
            Audience::Multicast { interface, ttl } if self.address.is_ipv4() => {
                socket.set_multicast_if_v4(&interface)?;
                socket.set_multicast_ttl_v4(ttl.into())?;
                socket.set_multicast_loop_v4(true)?;
            }
            Audience::Multicast { ttl, .. } => {
                socket.set_multicast_if_v6(self.scope())?;
                socket.set_multicast_hops_v6(ttl.into())?;
                socket.set_multicast_loop_v6(true)?;
            }
            Audience::Broadcast => socket.set_broadcast(true)?,
            Audience::Peers(_) => {}
        }
        Ok(socket)
    }

    /// The number of the interface that an IPv6 address names after its `%`.
    fn scope(&self) -> u32 {
        match self.address {
            SocketAddr::V4(_) => 0,
            SocketAddr::V6(address) => address.scope_id(),
        }
    }

    fn bind(&self) -> io::Result<UdpSocket> {
        let (socket, mut own) = (self.socket()?, self.address);
        // Only Linux can send from a socket that is bound to a group or a broadcast address.
        if !cfg!(target_os = "linux") && !matches!(self.reach, Audience::Peers(_)) {
            own.set_ip(match own {
                SocketAddr::V4(_) => Ipv4Addr::UNSPECIFIED.into(),
                SocketAddr::V6(_) => Ipv6Addr::UNSPECIFIED.into(),
            });
        }
        socket.bind(&own.into())?;
        if let Audience::Multicast { interface, .. } = &self.reach {
            match self.address.ip() {
                IpAddr::V4(group) => socket.join_multicast_v4(&group, interface)?,
                IpAddr::V6(group) => socket.join_multicast_v6(&group, self.scope())?,
            }
        }
        // A full queue must lose the frame, and not hold up the node.
        socket.set_write_timeout(Some(Duration::from_millis(1)))?;
        Ok(socket.into())
    }

    fn destinations(&self) -> Vec<SocketAddr> {
        match &self.reach {
            Audience::Peers(peers) => peers.clone(),
            _ => vec![self.address],
        }
    }

    pub(super) fn open(&self, inputs: Inputs) -> Result<Transmitter> {
        self.open_for(inputs, |datagram| {
            let is_frame = datagram.len() <= MAX_FRAME_BYTES;
            is_frame.then(|| Input::Frame(time::now(), datagram.to_vec()))
        })
    }

    /// Opens it, and passes on what `wrap` makes of each datagram.
    pub(in crate::realtime) fn open_for(&self, inputs: Inputs, wrap: Wrap) -> Result<Transmitter> {
        let (ear, socket) = (self.bind())
            .and_then(|socket| Ok((socket.try_clone()?, socket)))
            .into_diagnostic()
            .wrap_err_with(|| format!("cannot open udp://{}", self.address))?;
        thread::spawn(move || listen(&ear, &inputs, wrap));
        let destinations = self.destinations();
        Ok(Box::new(move |frame| {
            // One peer that cannot be reached is no reason to leave out the rest.
            let mut result = Ok(());
            for destination in &destinations {
                result = socket.send_to(frame, destination).and(result);
            }
            result
        }))
    }
}

fn listen(socket: &UdpSocket, inputs: &Inputs, wrap: Wrap) -> Option<()> {
    let mut buffer = vec![0; usize::from(u16::MAX)];
    loop {
        match socket.recv(&mut buffer) {
            Ok(length @ 1..) => {
                if let Some(input) = wrap(&buffer[..length]) {
                    inputs.send(input).ok()?;
                }
            }
            Ok(_) => {}
            // Some systems report here that a peer is down, which is no fault of the socket's.
            Err(_) => thread::sleep(Duration::from_millis(1)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn network(text: &str) -> Network {
        text.parse().unwrap()
    }

    #[test]
    fn multicast_socket_is_shared_looped_and_kept_to_its_interface() {
        let group = network("239.1.2.3:4600?ttl=0&interface=127.0.0.1");
        let socket = group.socket().unwrap();
        assert!(socket.reuse_address().unwrap() && socket.multicast_loop_v4().unwrap());
        assert_eq!(socket.multicast_ttl_v4().unwrap(), 0);
        assert_eq!(socket.multicast_if_v4().unwrap(), Ipv4Addr::LOCALHOST);
        assert_eq!(group.destinations(), [group.address]);
    }

    #[test]
    fn only_a_broadcast_address_may_broadcast_or_share_its_port() {
        for (text, is_broadcast) in [
            ("127.255.255.255:4600", true),
            ("127.0.0.127:4600?broadcast", true),
            ("127.0.0.255:4600?peers=127.0.0.1:4600", false),
        ] {
            let socket = network(text).socket().unwrap();
            assert_eq!(socket.broadcast().unwrap(), is_broadcast, "{text}");
            assert_eq!(socket.reuse_address().unwrap(), is_broadcast, "{text}");
        }
    }

    #[test]
    fn node_is_left_out_of_its_own_peer_list() {
        let peers = network("127.0.0.1:1?peers=127.0.0.1:1,127.0.0.1:2").destinations();
        assert_eq!(peers, [address("127.0.0.1:2").unwrap()]);
    }

    #[test]
    fn bad_address_is_refused_with_its_cause() {
        for (text, cause) in [
            ("localhost:4600", "numeric"),
            ("127.0.0.1:4600", "add ?peers="),
            ("127.0.0.1:1?peers=[::1]:2", "different IP versions"),
            ("127.0.0.1:1?ttl=2", "does not go with"),
            ("239.1.2.3:1?ttl=256", "hops"),
        ] {
            let error = text.parse::<Network>().unwrap_err();
            assert!(error.contains(cause), "{error}");
        }
    }
}

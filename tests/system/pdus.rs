//! What an outside simulator sends, written byte by byte and not through `dis-rs`.

use spm_geo::Plane;

const SITE_AND_APPLICATION: [u8; 4] = [0, 7, 0, 9];

fn put(pdu: &mut [u8], at: usize, bytes: &[u8]) {
    pdu[at..at + bytes.len()].copy_from_slice(bytes);
}

fn singles(vector: [f64; 3]) -> Vec<u8> {
    vector.map(|part| (part as f32).to_be_bytes()).concat()
}

/// Entity 7:9:`number` of exercise 1, at a moment.
#[derive(Clone, Copy)]
pub struct Tank {
    pub plane: Plane,
    pub number: u8,
    pub t_s: f64,
    pub point: [f64; 2],
    pub heading_deg: f64,
    pub speed_m_s: f64,
    pub turret_deg: f64,
}

impl Tank {
    /// It stands at the origin and faces north.
    pub fn at(origin: &str) -> Self {
        Self {
            plane: Plane::new(origin.parse().unwrap()),
            number: 1,
            t_s: 0.0,
            point: [0.0; 2],
            heading_deg: 0.0,
            speed_m_s: 0.0,
            turret_deg: 0.0,
        }
    }

    fn pdu(&self, kind: u8, length: u8, location_at: usize) -> Vec<u8> {
        let mut pdu = vec![0; length.into()];
        let stamp = ((self.t_s % 3600.0 / 3600.0 * 2f64.powi(31)) as u32) << 1;
        put(&mut pdu, 0, &[7, 1, kind, kind]);
        put(&mut pdu, 4, &stamp.to_be_bytes());
        put(&mut pdu, 12, &SITE_AND_APPLICATION);
        (pdu[9], pdu[17]) = (length, self.number);
        let ecef = self.plane.to_ecef([self.point[0], self.point[1], 300.0]);
        put(
            &mut pdu,
            location_at,
            &ecef.unwrap().map(f64::to_be_bytes).concat(),
        );
        pdu
    }

    fn velocity(&self, heading_deg: f64, speed_m_s: f64) -> Vec<u8> {
        let (east, north) = heading_deg.to_radians().sin_cos();
        let velocity = [east * speed_m_s, north * speed_m_s, 0.0];
        singles(self.plane.velocity_to_ecef(self.point, velocity).unwrap())
    }

    /// Its Entity State, with dead-reckoning model 2.
    pub fn state(&self) -> Vec<u8> {
        let mut pdu = self.pdu(1, 160, 48);
        put(&mut pdu, 18, &[1, 1, 1, 1]);
        put(
            &mut pdu,
            36,
            &self.velocity(self.heading_deg, self.speed_m_s),
        );
        let angles = [self.heading_deg.to_radians(), 0.0, 0.0];
        let euler = self.plane.orientation_to_ecef(self.point, angles);
        put(&mut pdu, 72, &singles(euler.unwrap()));
        pdu[88] = 2;
        put(&mut pdu, 128, b"\x01Tank");
        put(&mut pdu, 148, &4107u32.to_be_bytes());
        put(
            &mut pdu,
            152,
            &(self.turret_deg.to_radians() as f32).to_be_bytes(),
        );
        pdu
    }

    /// A level shot along its turret, at no named target.
    pub fn fire(&self, event: u8) -> Vec<u8> {
        let mut pdu = self.pdu(2, 96, 40);
        pdu[35] = event;
        put(
            &mut pdu,
            80,
            &self.velocity(self.heading_deg + self.turret_deg, 1500.0),
        );
        pdu
    }

    /// The end of a round at its own `point`, with this result.
    pub fn detonation(&self, event: u8, target: [u16; 3], result: u8) -> Vec<u8> {
        let mut pdu = self.pdu(3, 104, 48);
        put(&mut pdu, 18, &target.map(u16::to_be_bytes).concat());
        (pdu[3], pdu[35], pdu[100]) = (2, event, result);
        pdu
    }
}

/// A Start/Resume (13) or a Stop/Freeze (14) for its `reason`, from 7:9:0 to all, with no time.
pub fn request(kind: u8, reason: u8, id: u8) -> Vec<u8> {
    let mut pdu = vec![0; if kind == 13 { 44 } else { 40 }];
    let length = pdu.len();
    put(&mut pdu, 0, &[7, 1, kind, 5]);
    put(&mut pdu, 12, &SITE_AND_APPLICATION);
    put(&mut pdu, 18, &[0xff; 6]);
    (pdu[9], pdu[32], pdu[length - 1]) = (length as u8, reason, id);
    pdu
}

/// A pcap file of raw IP.
pub fn pcap(datagrams: &[(f64, Vec<u8>)]) -> Vec<u8> {
    let header = [0xa1b2_c3d4, 0x0002_0004, 0, 0, 65535, 101];
    let mut file = header.map(u32::to_be_bytes).concat();
    for (t_s, datagram) in datagrams {
        let length = datagram.len() as u32 + 28;
        let record = [*t_s as u32, (t_s.fract() * 1e6) as u32, length, length];
        let mut ip = [
            0x4500_0000 + length,
            0,
            0x4011_0000,
            0x7f00_0001,
            0x7f00_0001,
        ];
        let halves: u32 = ip.iter().map(|word| (word >> 16) + (word & 0xffff)).sum();
        ip[2] += 0xffff - halves % 0xffff;
        let udp = [0x0bb8_0bb8, (length - 20) << 16];
        let words = record.into_iter().chain(ip).chain(udp);
        file.extend(
            words
                .flat_map(u32::to_be_bytes)
                .chain(datagram.iter().copied()),
        );
    }
    file
}

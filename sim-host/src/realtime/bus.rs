//! `--can`: passes on the frames of the vehicle's bus. Nothing here writes to it.

use std::fs::File;
use std::path::Path;

use miette::Result;
use spm_base::candump::Line;
use spm_base::time;

use super::input::{Input, Inputs, follow, is_pipe};

/// No line of `candump` for a classic frame is longer.
const MOST_LINE_BYTES: usize = 256;

/// Listens to a SocketCAN interface, or to a named pipe that `candump` writes to.
pub fn listen(name: &str, inputs: Inputs) -> Result<()> {
    if !Path::new(name)
        .metadata()
        .is_ok_and(|it| is_pipe(it.file_type()))
    {
        return listen_to_interface(name, inputs);
    }
    let (path, mut line) = (name.to_owned(), Vec::new());
    let decode = move |byte| {
        if byte != b'\n' && line.len() < MOST_LINE_BYTES {
            line.push(byte);
            return None;
        }
        let frame = Line::parse(&String::from_utf8_lossy(&std::mem::take(&mut line)))?;
        Some(Input::Can(time::now(), frame.extended_id?, frame.data))
    };
    follow(name.into(), None, move || File::open(&path), decode, inputs);
    Ok(())
}

#[cfg(target_os = "linux")]
fn listen_to_interface(name: &str, inputs: Inputs) -> Result<()> {
    use miette::{IntoDiagnostic, WrapErr};
    use socketcan::{CanFrame, CanSocket, EmbeddedFrame, Frame, Socket};

    let context =
        || format!("cannot open the CAN interface {name}, and there is no such named pipe");
    let socket = CanSocket::open(name)
        .into_diagnostic()
        .wrap_err_with(context)?;
    let name = name.to_owned();
    std::thread::spawn(move || -> Option<()> {
        loop {
            let input = match socket.read_frame() {
                Ok(CanFrame::Data(it)) if it.is_extended() => {
                    Input::Can(time::now(), it.raw_id(), it.data().into())
                }
                Ok(_) => continue,
                // The socket works again when its interface is back up.
                Err(error) => {
                    std::thread::sleep(super::input::RETRY);
                    Input::News(format!(
                        "cannot read {name}, and will keep trying it: {error}"
                    ))
                }
            };
            inputs.send(input).ok()?;
        }
    });
    Ok(())
}

#[cfg(not(target_os = "linux"))]
fn listen_to_interface(name: &str, _: Inputs) -> Result<()> {
    miette::bail!("{name} is not a named pipe, and only Linux has SocketCAN")
}

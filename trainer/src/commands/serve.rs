use std::{
    io::Write,
    net::{IpAddr, Ipv4Addr, Ipv6Addr},
    path::PathBuf,
};

use anyhow::Result;

use crate::network::server::Server;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  sayso serve my-site                   for this computer alone
  sayso serve my-site --host 0.0.0.0    for everyone on its network, such as a classroom")]
pub struct Args {
    /// The folder to serve, such as one that `sayso site` wrote
    folder: PathBuf,
    /// The address or name to listen on; 0.0.0.0 lets other computers in
    #[arg(long, default_value = "127.0.0.1")]
    host: String,
    /// The port to listen on; 0 takes any free one
    #[arg(long, default_value_t = 8000)]
    port: u16,
}

pub fn run(args: &Args) -> Result<()> {
    let server = Server::bind(&args.folder, &args.host, args.port)?;
    let mut address = server.address;
    eprintln!("serving {} until Ctrl-C", args.folder.display());
    if address.ip().is_unspecified() {
        eprintln!("other computers reach it at this one's name or address, on port {}", address.port());
        // No browser opens 0.0.0.0.
        address.set_ip(match address.ip() {
            IpAddr::V4(_) => Ipv4Addr::LOCALHOST.into(),
            IpAddr::V6(_) => Ipv6Addr::LOCALHOST.into(),
        });
    }
    writeln!(std::io::stdout(), "http://{address}/")?;
    server.run()
}

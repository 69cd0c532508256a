//! Addresses as people type them.

use crate::net::DEFAULT_PORT;

/// The WebSocket of a host, a host and port, the server's page, or a `ws://` or `wss://` address.
pub fn socket_url(address: &str) -> Result<String, String> {
    let address = address.trim().split(['?', '#']).next().unwrap_or_default();
    let (scheme, rest) = address.split_once("://").unwrap_or(("", address));
    let (host, path) = rest.split_once('/').unwrap_or((rest, ""));
    let port = host.rsplit_once(':').map(|(_, port)| port).filter(|port| !port.ends_with(']'));
    let has_bad_port = port.is_some_and(|port| port.parse::<u16>().is_err());
    let is_host = host.chars().all(|c| c.is_alphanumeric() || ".-_:[]".contains(c));
    if !is_host
        || host.is_empty()
        || host.starts_with(':')
        || has_bad_port
        || address.contains(char::is_whitespace)
    {
        return Err(format!("`{address}` is not an address such as localhost:{DEFAULT_PORT}."));
    }
    let origin = match &*scheme.to_ascii_lowercase() {
        "" if port.is_none() => format!("ws://{host}:{DEFAULT_PORT}"),
        "" | "ws" | "http" => format!("ws://{host}"),
        "wss" | "https" => format!("wss://{host}"),
        _ => return Err(format!("An address starts with ws:// or http://, not {scheme}://.")),
    };
    let path = path.strip_suffix("index.html").unwrap_or(path);
    let file = if path.is_empty() || path.ends_with('/') { "ws" } else { "" };
    Ok(format!("{origin}/{path}{file}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_usual_spelling_leads_to_the_socket() {
        for (typed, url) in [
            (" localhost ", "ws://localhost:7420/ws"),
            ("10.0.0.2:80", "ws://10.0.0.2:80/ws"),
            ("[::1]", "ws://[::1]:7420/ws"),
            ("HTTP://[::1]:9/?name=Ada", "ws://[::1]:9/ws"),
            ("ws://localhost:9/ws", "ws://localhost:9/ws"),
            ("http://localhost:9/index.html", "ws://localhost:9/ws"),
            ("https://play.example/game/", "wss://play.example/game/ws"),
        ] {
            assert_eq!(socket_url(typed).as_deref(), Ok(url));
        }
        for typed in [
            "",
            ":7420",
            "localhost;7420",
            "ftp://localhost",
            "localhost:port",
            "localhost:70000",
            "two words",
        ] {
            assert!(socket_url(typed).is_err(), "{typed}");
        }
    }
}

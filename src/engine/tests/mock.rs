//! A stand-in for the Engine: an HTTP server on a free loopback port, which fails its test on any request that is amiss.
//!
//! It stores what is imported as the Engine does, and accepts every ruleset unless it is told otherwise. The tests of
//! the command line include this file too, so it uses nothing of the crate.

use std::{
    collections::{BTreeMap, VecDeque},
    io::{self, BufRead, BufReader, Read, Write},
    net::{SocketAddr, TcpListener, TcpStream},
    sync::{Arc, Condvar, Mutex, MutexGuard},
    time::Duration,
};

use base64::{Engine, prelude::BASE64_STANDARD};
use serde_json::{Map, Value, json};
use sha2::{Digest, Sha256};

pub const HEALTH: &str = "/api/health";
pub const CHECK: &str = "/api/game-rulesets/check";
pub const IMPORT: &str = "/api/game-rulesets/import";
pub const IMPORT_PACKAGE: &str = "/api/game-rulesets/import-package";
pub const LIST: &str = "/api/capability-packages/rulesets";
pub const SOURCE: &str = "/api/game-rulesets/source";

/// Any other, such as `Origin` or a forwarding header, can make the Engine take the caller for a stranger.
const HEADERS: [&str; 7] =
    ["host", "accept", "user-agent", "connection", "content-type", "content-length", "x-admin-secret"];

pub struct Mock {
    address: SocketAddr,
    shared: Arc<Shared>,
}

#[derive(Default)]
struct Shared {
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
pub struct State {
    /// The admin routes demand it.
    pub secret: Option<String>,
    pub imports_are_off: bool,
    /// By id and version.
    pub stored: BTreeMap<(String, i64), Stored>,
    pub requests: Vec<Request>,
    scripted: BTreeMap<&'static str, VecDeque<Reply>>,
    faults: Vec<String>,
    is_stopped: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Stored {
    pub ruleset: String,
    pub catalogs: Map<String, Value>,
}

#[derive(Clone, Debug)]
pub struct Request {
    method: String,
    pub route: String,
    pub query: String,
    pub headers: BTreeMap<String, String>,
    pub body: Value,
}

pub enum Reply {
    /// A status, further header lines, and a body.
    Text(u16, String, String),
    /// Bytes that need not be HTTP.
    Raw(&'static str),
    /// Nothing, until the caller hangs up.
    Silence,
}

impl Reply {
    pub fn json(status: u16, body: Value) -> Self {
        Self::Text(status, String::new(), body.to_string())
    }

    pub fn error(status: u16, error: &str) -> Self {
        Self::json(status, json!({"error": error}))
    }

    /// A refusal by the check, from paths and messages.
    pub fn issues(issues: &[(&str, &str)]) -> Self {
        let issues: Vec<_> = issues.iter().map(|(path, message)| json!({"path": path, "message": message})).collect();
        Self::json(200, json!({"ok": false, "issues": issues, "capabilityApi": null}))
    }
}

impl Mock {
    pub fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let mock = Self { address: listener.local_addr().unwrap(), shared: Arc::default() };
        let shared = mock.shared.clone();
        std::thread::spawn(move || {
            for stream in listener.incoming().flatten().take_while(|_| !shared.state.lock().unwrap().is_stopped) {
                let shared = shared.clone();
                // A caller may hang up at any moment.
                std::thread::spawn(move || serve(&stream, &shared).ok());
            }
        });
        mock
    }

    pub fn url(&self) -> String {
        format!("http://{}", self.address)
    }

    pub fn state(&self) -> MutexGuard<'_, State> {
        self.shared.state.lock().unwrap()
    }

    /// Gives this reply to the next request for a route, in place of the usual one.
    pub fn next(&self, route: &'static str, reply: Reply) -> &Self {
        self.state().scripted.entry(route).or_default().push_back(reply);
        self
    }

    /// Installs a ruleset with the texts of its catalog files, each by its catalog's id.
    pub fn install(&self, id: &str, ruleset: &str, catalogs: &[(&str, &str)]) -> &Self {
        let version = parse(ruleset)["version"].as_i64().unwrap();
        let catalogs = catalogs.iter().map(|(id, text)| ((*id).to_owned(), json!(text))).collect();
        self.state().stored.insert((id.to_owned(), version), Stored { ruleset: ruleset.to_owned(), catalogs });
        self
    }

    /// The route of each request so far.
    pub fn routes(&self) -> Vec<String> {
        self.state().requests.iter().map(|request| request.route.clone()).collect()
    }

    #[track_caller]
    pub fn last(&self, route: &str) -> Request {
        let found = self.state().requests.iter().rfind(|request| request.route == route).cloned();
        found.expect("that route was asked")
    }

    pub fn versions(&self) -> Vec<i64> {
        self.state().stored.keys().map(|(_, version)| *version).collect()
    }

    /// Waits until a route has been asked.
    pub fn wait_for(&self, route: &str) {
        let is_unasked = |state: &mut State| state.requests.iter().all(|request| request.route != route);
        let waited = self.shared.changed.wait_timeout_while(self.state(), Duration::from_secs(60), is_unasked);
        assert!(!waited.unwrap().1.timed_out(), "{route} was never asked");
    }
}

impl Drop for Mock {
    fn drop(&mut self) {
        let Ok(mut state) = self.shared.state.lock() else { return };
        state.is_stopped = true;
        // This wakes the thread that listens.
        TcpStream::connect(self.address).ok();
        assert!(state.faults.is_empty() || std::thread::panicking(), "{:#?}", state.faults);
    }
}

fn parse(text: &str) -> Value {
    serde_json::from_str(text).unwrap_or_default()
}

fn serve(mut stream: &TcpStream, shared: &Shared) -> io::Result<()> {
    let (request, protocol) = read_request(stream)?;
    let reply = {
        let mut state = shared.state.lock().unwrap();
        if let Err(fault) = inspect(&request, &protocol, stream.local_addr()?) {
            state.faults.push(format!("{} {}: {fault}", request.method, request.route));
        }
        state.requests.push(request.clone());
        let scripted = state.scripted.get_mut(request.route.as_str()).and_then(VecDeque::pop_front);
        scripted.unwrap_or_else(|| state.answer(&request))
    };
    shared.changed.notify_all();
    match reply {
        Reply::Text(status, headers, body) => {
            let head = format!("HTTP/1.1 {status} Mock\r\nContent-Type: application/json\r\n{headers}");
            stream.write_all(format!("{head}Content-Length: {}\r\n\r\n{body}", body.len()).as_bytes())
        }
        Reply::Raw(bytes) => stream.write_all(bytes.as_bytes()),
        Reply::Silence => stream.read_to_end(&mut Vec::new()).map(drop),
    }
}

fn read_request(stream: &TcpStream) -> io::Result<(Request, String)> {
    let mut reader = BufReader::new(stream);
    let head = reader.by_ref().lines().map_while(Result::ok).take_while(|line| !line.is_empty());
    let head: Vec<String> = head.collect();
    let first: Vec<&str> = head.first().map_or(Vec::new(), |line| line.split(' ').collect());
    let [method, target, protocol] = first[..] else { return Err(io::ErrorKind::UnexpectedEof.into()) };
    let headers = head[1..].iter().filter_map(|line| line.split_once(": "));
    let headers: BTreeMap<_, _> = headers.map(|(name, value)| (name.to_lowercase(), value.to_owned())).collect();
    let mut body = vec![0; headers.get("content-length").map_or(0, |length| length.parse().unwrap())];
    reader.read_exact(&mut body)?;
    let (route, query) = target.split_once('?').unwrap_or((target, ""));
    let body = serde_json::from_slice(&body).unwrap_or_default();
    Ok((Request { method: method.into(), route: route.into(), query: query.into(), headers, body }, protocol.into()))
}

fn inspect(request: &Request, protocol: &str, own: SocketAddr) -> Result<(), &'static str> {
    let require = |holds: bool, fault| if holds { Ok(()) } else { Err(fault) };
    let header = |name: &str| request.headers.get(name).map(String::as_str);
    require(protocol == "HTTP/1.1", "not HTTP/1.1")?;
    require(header("host") == Some(&own.to_string()), "meant for another host")?;
    require(request.headers.keys().all(|name| HEADERS.contains(&name.as_str())), "a header that must not be sent")?;
    require(request.query.is_empty() != (request.route == SOURCE), "a wrong query")?;
    let keys: Vec<&str> = request.body.as_object().into_iter().flat_map(Map::keys).map(String::as_str).collect();
    match (request.method.as_str(), request.route.as_str(), &keys[..]) {
        ("GET", HEALTH | LIST | SOURCE, []) => return require(header("x-admin-secret").is_none(), "a needless secret"),
        ("POST", CHECK | IMPORT, ["definition"]) => {
            let text = request.body["definition"].as_str();
            require(text.is_some_and(|text| !text.starts_with('\u{feff}')), "no text, or a byte-order mark")?;
        }
        ("POST", CHECK | IMPORT_PACKAGE, ["package"]) => {
            require(request.body["package"]["format"] == "marinara-ruleset", "not a package file")?;
        }
        _ => return Err("no such method, route or body"),
    }
    require(header("content-type") == Some("application/json"), "not marked as JSON")
}

/// The text of one of a package's documents.
pub fn member(package: &Value, path: &str) -> String {
    let bytes = BASE64_STANDARD.decode(package["files"][path].as_str().unwrap_or_default()).unwrap_or_default();
    String::from_utf8(bytes).unwrap_or_default()
}

/// The first file whose hash is not the one in the manifest.
fn stale_file(package: &Value) -> Option<&str> {
    let hash =
        |path| Sha256::digest(member(package, path)).iter().map(|byte| format!("{byte:02x}")).collect::<String>();
    let mut listed = package["manifest"]["files"].as_array()?.iter();
    listed.find_map(|file| file["path"].as_str().filter(|path| file["sha256"] != hash(*path)))
}

impl State {
    fn answer(&mut self, request: &Request) -> Reply {
        if request.method == "POST"
            && self.secret.is_some()
            && self.secret.as_ref() != request.headers.get("x-admin-secret")
        {
            return Reply::error(403, "Invalid or missing X-Admin-Secret header");
        }
        match request.route.as_str() {
            HEALTH => Reply::json(200, json!({"status": "ok", "version": "2.5.2"})),
            CHECK => match stale_file(&request.body["package"]) {
                Some(path) => Reply::issues(&[("manifest", &format!("the hash of {path} is stale"))]),
                None => {
                    Reply::json(200, json!({"ok": true, "issues": [], "capabilityApi": {"major": 1, "minor": 815}}))
                }
            },
            IMPORT | IMPORT_PACKAGE => self.import(&request.body),
            LIST => self.list(),
            SOURCE => self.source(&request.query),
            _ => Reply::error(404, "Not Found"),
        }
    }

    fn import(&mut self, body: &Value) -> Reply {
        let package = &body["package"];
        if self.imports_are_off {
            let (code, message) = ("custom_agent_imports_disabled", "The switch is behind the third door");
            return Reply::json(403, json!({"error": "Imports are off", "message": message, "code": code}));
        } else if stale_file(package).is_some() {
            return Reply::error(400, "a hash is stale");
        }
        let compact = |path: &str| parse(&member(package, path)).to_string();
        let catalog = |path: &String| {
            Some((path.strip_prefix("catalogs/")?.strip_suffix(".json")?.to_owned(), json!(compact(path))))
        };
        let new = Stored {
            ruleset: body["definition"].as_str().map_or_else(|| compact("ruleset.json"), str::to_owned),
            catalogs: package["files"].as_object().into_iter().flat_map(Map::keys).filter_map(catalog).collect(),
        };
        let root = parse(&new.ruleset);
        let (id, version) = (format!("local/{}", root["id"].as_str().unwrap_or_default()), root["version"].as_i64());
        let key = (id.clone(), version.unwrap_or_default());
        let status = match self.stored.get(&key) {
            None => "added",
            Some(old) if *old == new => "unchanged",
            Some(_) => return Reply::json(409, json!({"error": "Taken", "code": "ruleset_version_conflict"})),
        };
        self.stored.insert(key, new);
        Reply::json(200, json!({"status": status, "rulesetId": id, "version": version}))
    }

    fn list(&self) -> Reply {
        let mut listed: BTreeMap<&str, Value> = BTreeMap::new();
        for ((id, _), stored) in &self.stored {
            let mut element = json!({"packageId": null, "definition": parse(&stored.ruleset)});
            element["definition"]["id"] = json!(id);
            if id.contains('/') {
                element["versions"] = self.stored.keys().filter(|(other, _)| other == id).map(|key| key.1).collect();
            }
            listed.insert(id, element);
        }
        Reply::json(200, listed.into_values().collect())
    }

    fn source(&self, query: &str) -> Reply {
        let query_for =
            |(id, version): &(String, i64)| format!("rulesetId={}&version={version}", id.replace('/', "%2F"));
        match self.stored.iter().find(|(key, _)| query_for(key) == query) {
            Some(((id, version), Stored { ruleset, catalogs })) => {
                Reply::json(200, json!({"rulesetId": id, "version": version, "ruleset": ruleset, "catalogs": catalogs}))
            }
            None => Reply::error(404, "No such ruleset version is installed"),
        }
    }
}

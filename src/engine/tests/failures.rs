//! Replies that are no answer.

use std::{io, time::Duration};

use serde_json::json;

use super::{
    mock::{CHECK, HEALTH, IMPORT, LIST, Mock, Reply, SOURCE},
    *,
};
use crate::engine::error::Cause;

/// Takes every route in turn, and gives the first failure.
fn failure_of(connection: Connection) -> CouldNotAsk {
    let all = || {
        let engine = connection.greet()?;
        engine.check(&starter())?;
        engine.import(&starter(), &StoredVersions::default())?;
        engine.fetch(&engine.installed()?[0], 1)
    };
    all().expect_err("one request fails")
}

fn failure(route: &'static str, reply: Reply) -> CouldNotAsk {
    failure_of(Mock::start().next(route, reply).connection(""))
}

#[test]
fn each_status_has_its_cause_and_the_engines_own_words_on_every_route() {
    for route in [HEALTH, CHECK, IMPORT, LIST, SOURCE] {
        for (status, cause) in [
            (401, Cause::Login),
            (403, Cause::Forbidden),
            (413, Cause::RequestTooLarge),
            (421, Cause::UntrustedHost),
            (429, Cause::RateLimited(None)),
            (500, Cause::Status(500)),
        ] {
            let error = failure(route, Reply::json(status, json!({"error": "No", "message": "Why", "code": "OTHER"})));
            assert_eq!((error.cause, error.said.as_deref()), (cause, Some("No. Why")), "{route}");
        }
    }
}

#[test]
fn a_status_that_means_something_on_one_route_means_nothing_on_another() {
    let malformed = json!({"error": "Validation Error", "details": [{"path": "definition", "message": "Required"}]});
    for (route, reply, cause) in [
        (CHECK, Reply::error(404, "Not Found"), Cause::TooOld),
        (IMPORT, Reply::error(404, "Not Found"), Cause::TooOld),
        (LIST, Reply::error(404, "Not Found"), Cause::TooOld),
        (SOURCE, Reply::error(404, "Gone"), Cause::NoSource),
        (SOURCE, Reply::error(409, "Damaged"), Cause::NoSource),
        (SOURCE, Reply::json(400, malformed.clone()), Cause::Status(400)),
        (CHECK, Reply::error(400, "Bad body"), Cause::Status(400)),
        (IMPORT, Reply::json(400, malformed), Cause::Status(400)),
        (IMPORT, Reply::Text(400, String::new(), "<html>".into()), Cause::Status(400)),
        (IMPORT, Reply::error(409, "No code"), Cause::Status(409)),
        (CHECK, Reply::json(500, json!({"ok": true, "issues": []})), Cause::Status(500)),
        (CHECK, Reply::Text(429, "Retry-After: 17\r\n".into(), "{}".into()), Cause::RateLimited(Some(17))),
    ] {
        assert_eq!(failure(route, reply).cause, cause, "{route}");
    }
}

#[test]
fn a_reply_that_makes_no_sense_is_no_answer() {
    let source = |ruleset: &str, id: &str| json!({"ruleset": ruleset, "catalogs": {id: "{}"}});
    for (route, body) in [
        (CHECK, json!("<html>")),
        (CHECK, json!({})),
        (CHECK, json!({"ok": "true", "issues": []})),
        (CHECK, json!({"ok": false, "issues": []})),
        (CHECK, json!({"ok": true, "issues": [{"path": "", "message": "Bad"}]})),
        (CHECK, json!({"ok": false, "issues": ["Bad"]})),
        (CHECK, json!({"ok": true, "issues": [], "capabilityApi": 1.5})),
        (IMPORT, json!({"status": "checked", "rulesetId": "local/trial", "version": 1})),
        (IMPORT, json!({"error": "Taken", "code": "ruleset_version_conflict"})),
        (LIST, json!({"rulesets": []})),
        (LIST, json!([{"definition": {"name": "No id"}}])),
        (SOURCE, source("<html>", "gear")),
        (SOURCE, source("{}", "../../outside")),
        (SOURCE, source("{}", "..\\outside")),
        (SOURCE, source("{}", "/outside")),
        (SOURCE, source("{}", "c:outside")),
        (SOURCE, source("{}", "")),
    ] {
        assert_eq!(failure(route, Reply::json(200, body.clone())).cause, Cause::Nonsense, "{route} {body}");
    }
}

#[test]
fn another_program_on_the_port_gets_neither_the_ruleset_nor_the_secret() {
    let page = Reply::Text(200, String::new(), "<html>".into());
    for reply in [page, Reply::error(404, "Not Found"), Reply::json(200, json!({})), Reply::Raw("SSH-2.0\r\n\r\n")] {
        let mock = Mock::start();
        assert!(matches!(failure_of(mock.next(HEALTH, reply).connection("hush")).cause, Cause::NotAnEngine(_)));
        assert_eq!(mock.routes(), [HEALTH]);
    }
}

#[test]
fn a_connection_that_is_turned_away_or_breaks_off_says_so() {
    let cut_short = "HTTP/1.1 200 OK\r\nContent-Length: 99\r\n\r\n{\"ok\": true, \"issues\": []}";
    for bytes in ["", cut_short] {
        assert!(matches!(failure(CHECK, Reply::Raw(bytes)).cause, Cause::Connection(..)), "{bytes}");
    }
    // A port that was just closed may be another's by now, so none is tried.
    let turned_away = ureq::Error::Io(io::ErrorKind::ConnectionRefused.into());
    assert!(matches!(Mock::start().connection("").cause_of(turned_away, Duration::ZERO), Cause::NoEngine(_)));
}

#[test]
fn a_redirect_is_not_followed() {
    let elsewhere = Mock::start();
    for (route, status) in [(HEALTH, 302), (CHECK, 307), (IMPORT, 308), (LIST, 301)] {
        let reply = Reply::Text(status, format!("Location: {}{route}\r\n", elsewhere.url()), String::new());
        assert_eq!(failure(route, reply).cause, Cause::Redirect);
    }
    assert!(elsewhere.routes().is_empty());
}

#[test]
fn silence_and_a_flood_both_end() {
    let mock = Mock::start();
    let (mut impatient, mut small) = (mock.connection(""), mock.connection(""));
    (impatient.limits.request, small.limits.reply_bytes) = (Duration::from_millis(50), 1000);
    mock.next(CHECK, Reply::json(200, json!({"ok": true, "issues": [], "ruleset": "x".repeat(1000)})));
    assert_eq!(failure_of(small).cause, Cause::ReplyTooLarge(1000));
    mock.next(CHECK, Reply::Silence);
    assert!(matches!(failure_of(impatient).cause, Cause::TimedOut(_)));
}

#[test]
fn cancelling_breaks_off_the_request_that_is_under_way() {
    let mock = Mock::start();
    let connection = mock.next(CHECK, Reply::Silence).connection("");
    let own = connection.clone();
    let asking = std::thread::spawn(move || failure_of(own));
    mock.wait_for(CHECK);
    connection.cancel();
    assert!(matches!(asking.join().unwrap().cause, Cause::Connection(..)));
}

#[test]
fn the_engines_words_are_one_short_harmless_line_without_the_secret() {
    let (mock, words) = (Mock::start(), format!("hush\u{1b}[2J\n\u{202e}剑{}", "x".repeat(5000)));
    let said = failure_of(mock.next(CHECK, Reply::error(403, &words)).connection(" hush\n")).said.unwrap();
    assert!(said.starts_with("(the secret)\\u001b[2J\\u000a\\u202e剑x") && said.ends_with("x…") && said.len() < 1100);
    assert_eq!(mock.last(CHECK).headers["x-admin-secret"], "hush");
}

#[test]
fn a_secret_that_no_header_can_hold_is_not_sent() {
    for secret in ["one\r\nOrigin: two", "口令"] {
        let mock = Mock::start();
        assert_eq!(failure_of(mock.connection(secret)).cause, Cause::BadSecret);
        assert_eq!(mock.routes(), [HEALTH]);
    }
}

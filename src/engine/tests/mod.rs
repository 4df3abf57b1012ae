//! The client against a mock. `Network::Only` is the one way for a test to reach any address.

mod failures;
pub mod mock;
mod paths;

use self::mock::Mock;
use super::*;
use crate::ruleset::fixture::STARTERS;

impl Mock {
    /// Reaches this mock and nothing else.
    pub fn network(&self) -> Network {
        Network::Only(self.url().parse().unwrap())
    }

    fn connection(&self, secret: &str) -> Connection {
        Connection::new(&self.network(), &self.url(), Secret::new(secret)).unwrap()
    }

    fn engine(&self) -> Engine {
        self.connection("").greet().unwrap()
    }
}

fn starter() -> Submission {
    Submission::new(STARTERS[0].document("Trial"), Form::AsKept).unwrap()
}

#[test]
fn a_test_can_make_no_connection_but_to_its_own_mock() {
    let (mock, other) = (Mock::start(), Mock::start());
    for network in [Network::Closed, Network::Open, mock.network()] {
        let error = Connection::new(&network, &other.url(), None).err().unwrap();
        assert!(matches!(error.cause, error::Cause::OutOfReach(_)));
    }
}

#[test]
fn an_address_is_read_as_people_type_it() {
    let read = |typed: &str| typed.parse::<EngineUrl>().map(|url| url.to_string());
    for typed in [
        "http://127.0.0.1:9000",
        " HTTP://127.0.0.1:9000/ ",
        "127.0.0.1:9000",
        "9000",
        "１２７。０。０。１：９０００",
        "http://127.0.0.1:9000/?tab=game#chat",
        "http://127.0.0.1:9000/api/health",
    ] {
        assert_eq!(read(typed).as_deref(), Ok("http://127.0.0.1:9000"), "{typed}");
    }
    assert_eq!(read("[::1]:9000").as_deref(), Ok("http://[::1]:9000"));
    assert_eq!(read("den.local/marinara/").as_deref(), Ok("http://den.local/marinara"));
    assert_eq!(read(DEFAULT_URL).as_deref(), Ok(DEFAULT_URL));
    assert_eq!(read("https://den.local"), Err(UrlError::Https));
    assert_eq!(read("http://me:word@den.local"), Err(UrlError::Login));
    for typed in ["", "http://", "ftp://den", "den:port", "den:99999", "99999", ":9000", "my den", "剑"] {
        assert_eq!(read(typed), Err(UrlError::Malformed), "{typed}");
    }
}

#[test]
fn a_ruleset_too_large_for_a_single_file_is_sent_as_a_package_and_its_problems_lead_to_the_inline_catalog() {
    let mut document = STARTERS[0].document("Trial");
    let entry = |n| serde_json::json!({"id": format!("e{n}"), "summary": "x".repeat(100_000)});
    let entries = document.main().address("catalogs/0/entries");
    let change = crate::document::Change::Set(entries.clone(), (0..6).map(entry).collect());
    document.apply(&[change], &|_, _| Vec::new()).unwrap();
    let mock = Mock::start();
    mock.next(mock::CHECK, mock::Reply::issues(&[("catalogs/goods.json entries.4.summary", "Too long")]));
    let verdict = mock.engine().check(&Submission::new(document, Form::AsKept).unwrap()).unwrap();
    assert!(mock.last(mock::CHECK).body["package"]["files"]["catalogs/goods.json"].is_string());
    assert_eq!(verdict.problems()[0].address, entries.join("4/summary"));
}

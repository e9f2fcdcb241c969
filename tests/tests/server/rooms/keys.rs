//! The files with a site's keys.

use std::process::Command;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use grounded_decision_tests::Server;
use serde_json::json;

use super::durability::failure;

#[test]
fn a_key_set_with_no_sound_public_key_is_refused() {
    let bytes = |count: usize| URL_SAFE_NO_PAD.encode(vec![0xab; count]);
    let file = tempfile::NamedTempFile::new().unwrap();
    for key in [
        json!({ "kty": "oct", "k": bytes(64) }),
        json!({ "kty": "OKP", "crv": "Ed25519", "x": bytes(31) }),
        json!({ "kty": "EC", "crv": "P-256", "x": bytes(32), "y": bytes(32) }),
        json!({ "kty": "EC", "crv": "P-521", "x": bytes(66), "y": bytes(66) }),
        json!({ "kty": "RSA", "n": bytes(128), "e": "AQAB" }),
        json!({ "kty": "RSA", "n": bytes(256), "e": "AQAB", "key_ops": ["encrypt"] }),
    ] {
        std::fs::write(&file, json!({ "keys": [key] }).to_string()).unwrap();
        let told = failure(&["serve", "--stdio", "--jwks-file", file.path().to_str().unwrap()]);
        assert!(told.contains("holds no public key"), "{key}: {told}");
    }
}

#[test]
fn a_secret_in_a_named_pipe_is_read_once() {
    let folder = tempfile::tempdir().unwrap();
    let pipe = folder.path().join("secret");
    assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let server = std::thread::scope(|scope| {
        scope.spawn(|| std::fs::write(&pipe, [b'x'; 32]).unwrap());
        Server::start(&["--jwt-secret-file", pipe.to_str().unwrap()])
    });
    let token = format!("{}..", URL_SAFE_NO_PAD.encode(r#"{"alg":"HS256"}"#));
    assert_eq!(
        server.connect().ask(json!({ "type": "hello", "token": token }))["reason"],
        "bad_token"
    );
}

//! The files of the web page, just as they are in this folder.

use std::borrow::Cow;

use rust_embed::Embed;

#[derive(Embed)]
#[folder = "page"]
struct Page;

#[derive(Embed)]
#[folder = "client"]
struct Client;

#[derive(Embed)]
#[folder = "gallery"]
struct Gallery;

/// A file to serve.
pub struct Asset {
    pub bytes: Cow<'static, [u8]>,
    pub media_type: &'static str,
    pub sha256: [u8; 32],
}

/// The file at a path such as `page/index.html`.
pub fn asset(path: &str) -> Option<Asset> {
    let media_type = match path.rsplit_once('.')?.1 {
        "html" => "text/html; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "json" => "application/json",
        "svg" => "image/svg+xml",
        "gdr" => "application/gzip",
        _ => return None,
    };
    let file = match path.split_once('/')? {
        ("page", name) => Page::get(name),
        ("client", name) => Client::get(name),
        ("gallery", name) => Gallery::get(name),
        _ => None,
    }?;
    Some(Asset { sha256: file.metadata.sha256_hash(), bytes: file.data, media_type })
}

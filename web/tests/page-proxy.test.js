// The page as an operator serves it: behind the shipped nginx file, and over TLS.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { test } from "node:test";
import { clickMove, press, sees, useSite } from "./page-support.js";
import { BINARY, ROOT, scratch, startServer, until } from "./support.js";

const site = useSite({ flags: ["--trusted-proxy", "127.0.0.1"] });

async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

async function playThrough(t, address, options) {
  const host = await site.visit(t, `${address}#/lobby?game=tictactoe`, options);
  await press(host, "Make a room");
  const link = await host.getByLabel("Link to play").inputValue();
  assert.ok(link.startsWith(address), link);
  const guest = await site.visit(t, link, options);
  await press(guest, "Take a seat");
  for (const [place, cell] of [..."14253"].entries()) await clickMove([host, guest][place % 2], cell);
  await sees(guest.locator(".status"), "wins");
}

test("a game is played through the shipped nginx file, with one of its nodes down", async (t) => {
  const [folder, port] = [scratch(), await freePort()];
  const shipped = readFileSync(join(ROOT, "docker/nginx.conf"), "utf8")
    .replace("node1:8787", `127.0.0.1:${await freePort()}`)
    .replace("node2:8787", new URL(site.server.url).host)
    .replace("listen 8080", `listen 127.0.0.1:${port}`)
    .replace("/var/log/nginx", folder);
  const kinds = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];
  const paths = kinds.map((kind) => `${kind}_temp_path ${folder}/${kind};`).join("\n");
  const main = `daemon off; master_process off; pid ${folder}/pid; events {}`;
  writeFileSync(join(folder, "nginx.conf"), `${main} http { access_log off; ${paths} ${shipped} }`);
  const env = { PATH: `${process.env.PATH}:/usr/sbin` };
  const nginx = spawn("nginx", ["-p", folder, "-c", "nginx.conf", "-e", "error.log"], { env, stdio: "inherit" });
  t.after(() => nginx.kill());
  const address = `http://127.0.0.1:${port}/`;
  await until(() => fetch(`${address}readyz?invite=secret`).then(({ ok }) => ok, () => false));
  await playThrough(t, address);
  assert.match(readFileSync(join(folder, "access.log"), "utf8"), /"GET \/readyz" 200/);
});

test("a game is played over wss under a base path, and the command line checks the certificate", async (t) => {
  const [chain, key] = ["chain.pem", "key.pem"].map((name) => join(scratch(), name));
  const request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test";
  const extensions = "-addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=critical,CA:FALSE";
  execFileSync("openssl", [...`${request} ${extensions}`.split(" "), "-out", chain, "-keyout", key], { stdio: "pipe" });
  const flags = ["--tls-cert", chain, "--tls-key", key, "--public-url", "https://127.0.0.1/games"];
  const server = await startServer({ flags });
  t.after(server.stop);
  const address = `${server.url.replace("http", "https")}games/`;
  await playThrough(t, address, { ignoreHTTPSErrors: true });

  const compare = ["compare", "tictactoe", "--agents", "random,greedy", "--games", "2", "--servers", address];
  assert.throws(() => execFileSync(BINARY, compare, { stdio: "pipe" }), /certificate/);
  assert.match(String(execFileSync(BINARY, compare, { env: { SSL_CERT_FILE: chain } })), /greedy/);
});

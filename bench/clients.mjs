// A move with its frame through the JavaScript client in Node, in every game.
//
//   GROUNDED_BIN=target/release/grounded-decision node bench/clients.mjs

import { connect } from "../web/client/client.js";
import { startServer } from "../web/tests/support.js";

const MOVES = 2000;
const VIEWS = /** @type {const} */ (["full", "delta"]);

/**
 * @param {import("../web/client/client.js").Client} client
 * @param {string} game
 */
async function microseconds(client, game) {
  /** @type {number[]} */
  const times = [];
  while (times.length < MOVES) {
    const session = await client.open({ game, agents: ["random"], seed: times.length, max_steps: MOVES });
    while (session.frame.to_move !== null) {
      const start = performance.now();
      await session.step();
      times.push(performance.now() - start);
    }
    session.close();
  }
  return 1000 * (times.sort((a, b) => a - b)[times.length >> 1] ?? NaN);
}

const server = await startServer();
try {
  const clients = await Promise.all(VIEWS.map((view) => connect(server.socketUrl, { view })));
  console.log(`JavaScript: the median step of \`random\`, in µs, in the views ${VIEWS.join(" and ")}`);
  for (const { name } of (await clients[0].describe()).games) {
    let row = name.padEnd(18);
    for (const client of clients) row += (await microseconds(client, name)).toFixed(0).padStart(6);
    console.log(row);
  }
  for (const client of clients) client.close();
} finally {
  await server.stop();
}

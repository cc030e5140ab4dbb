#!/usr/bin/env node
// Prices each order, and gives the result as an output. Deliveries overlap, and may be answered in any order.
//   msgctl consume orders -g pricing --mode worker --handler examples/worker.js --reply-to priced
const readline = require("node:readline");

async function price({ key, value_json: order }) {
  if (typeof order?.quantity !== "number") {
    return { result: "dead-letter", reason: "the order has no quantity" };
  }
  return { result: "ack", outputs: [{ key, value: { cents: order.quantity * 250 } }] };
}

readline.createInterface({ input: process.stdin }).on("line", async (line) => {
  const record = JSON.parse(line);
  const reply = await price(record).catch((error) => ({ result: "retry", reason: String(error) }));
  console.log(JSON.stringify({ delivery: record.delivery, ...reply }));
});

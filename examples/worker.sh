#!/bin/sh
# Prices each order, and gives the result as an output.
#   msgctl consume orders -g pricing --mode worker --handler examples/worker.sh --reply-to priced
exec jq -c --unbuffered '{delivery} + (
  if (.value_json.quantity? | numbers) // false
  then {result: "ack", outputs: [{key, value: {cents: (.value_json.quantity * 250)}}]}
  else {result: "dead-letter", reason: "the order has no quantity"}
  end)'

package main

import (
	"fmt"
	"math"
)

const (
	ruleReceipt       = "a confirmed message is at its receipt's position"
	ruleDenial        = "no rejected or absent message is stored"
	ruleOnce          = "every input line is stored once"
	ruleIntact        = "only what was sent is stored"
	ruleLogOrder      = "each key's lines are stored in order"
	ruleSettled       = "every stored message is acknowledged or dead-lettered"
	ruleDeliveryOrder = "each key's messages are handled in order"
	ruleOneOutput     = "each input has one committed output or dead letter"
	ruleOutputOrder   = "each key's outputs are in order"
	ruleAborted       = "no aborted record is delivered"
)

// complaints holds the first breach of each rule.
type complaints map[string]string

func (c complaints) demand(holds bool, rule, where string, number int64) {
	if !holds && c[rule] == "" {
		c[rule] = fmt.Sprintf("message %d of %s", number, where)
	}
}

func (h *history) check() complaints {
	found := complaints{}
	h.plain.checkPublishing(found, fileTopic)
	h.plain.checkHandling(found, fileTopic)
	h.transactional.checkPublishing(found, streamTopic)
	h.transactional.checkHandling(found, streamTopic)
	h.transactional.checkOutputs(found, streamTopic)
	return found
}

// count gives how often each message is among the records.
func (h *topicHistory) count(found complaints, topic string, records []record) []int32 {
	counts := make([]int32, h.sent)
	for _, r := range records {
		isOurs := r.isIntact && 0 <= r.number && r.number < h.sent
		if found.demand(isOurs, ruleIntact, topic, r.number); isOurs {
			counts[r.number]++
		}
	}
	return counts
}

func checkOrder(found complaints, rule, topic string, records []record) {
	var last [keys]*record
	for index := range records {
		r := &records[index]
		if before := last[keyOf(r.number)]; before != nil {
			found.demand(before.number <= r.number && before.partition == r.partition, rule, topic, r.number)
		}
		last[keyOf(r.number)] = r
	}
}

func (h *topicHistory) checkPublishing(found complaints, topic string) {
	for number, count := range h.count(found, topic, h.log) {
		found.demand(count == 1, ruleOnce, topic, int64(number))
	}
	checkOrder(found, ruleLogOrder, topic, h.log)
	first := make([]*record, h.sent)
	for index := len(h.log) - 1; index >= 0; index-- {
		if r := &h.log[index]; 0 <= r.number && r.number < h.sent {
			first[r.number] = r
		}
	}
	for _, c := range h.claims {
		r := first[c.number]
		holds := r != nil && r.id == c.id && r.partition == c.partition && r.offset == c.offset
		found.demand(holds, ruleReceipt, topic, c.number)
	}
	for _, d := range h.denials {
		found.demand(first[d.number] == nil || first[d.number].time > d.until, ruleDenial, topic+", "+d.word, d.number)
	}
}

// A message may be delivered again at any time. Order means that its first delivery follows the settling of the last.
func (h *topicHistory) checkHandling(found complaints, topic string) {
	const never = math.MaxInt64
	type fate struct {
		delivered, settled int64
		isAcknowledged     bool
	}
	fates := make([]fate, h.sent)
	for number := range fates {
		fates[number] = fate{delivered: never, settled: never}
	}
	for _, d := range h.deliveries {
		if found.demand(d.Number != aborted, ruleAborted, topic, d.Number); d.Number == aborted {
			continue
		}
		f := &fates[d.Number]
		f.delivered, f.isAcknowledged = min(f.delivered, d.Time), f.isAcknowledged || d.Verdict == acknowledged
		if d.Verdict != retried {
			f.settled = min(f.settled, d.Time)
		}
	}
	dead := h.count(found, deadTopic(topic), h.dead)
	var lastSettled [keys]int64
	for index, f := range fates {
		number := int64(index)
		found.demand(f.isAcknowledged || dead[number] > 0, ruleSettled, topic, number)
		found.demand(f.delivered >= lastSettled[keyOf(number)], ruleDeliveryOrder, topic, number)
		if f.settled != never {
			lastSettled[keyOf(number)] = f.settled
		}
	}
}

func (h *topicHistory) checkOutputs(found complaints, topic string) {
	dead := h.count(found, deadTopic(topic), h.dead)
	for number, outputs := range h.count(found, outputTopic, h.outputs) {
		found.demand(outputs+dead[number] == 1, ruleOneOutput, topic, int64(number))
	}
	checkOrder(found, ruleOutputOrder, outputTopic, h.outputs)
}

package main

import (
	"context"
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"

	"github.com/twmb/franz-go/pkg/kgo"
)

// claim is msgctl's word that a message is stored.
type claim struct {
	number    int64
	id        uint32
	partition int32
	offset    int64
}

// denial is msgctl's word that nothing sent until then, in milliseconds, has stored a message.
type denial struct {
	number, until int64
	word          string
}

// record is a committed record, as the checker's own client reads it. Its time is when it was sent.
type record struct {
	claim
	time     int64
	isIntact bool
}

// topicHistory is all that happened to the messages of one topic.
type topicHistory struct {
	sent       int64
	claims     []claim
	denials    []denial
	deliveries []delivery
	// Each partition's records are in their order.
	log, dead, outputs []record
}

type history struct {
	plain, transactional *topicHistory
}

func (h *history) readLog(c *cluster) {
	h.plain.read(c, fileTopic, "plain")
	h.transactional.read(c, streamTopic, "transactional")
	h.transactional.outputs = readTopic(c, outputTopic)
}

func (h *topicHistory) read(c *cluster, topic, group string) {
	h.log, h.dead = readTopic(c, topic), readTopic(c, deadTopic(topic))
	for _, path := range must(filepath.Glob(filepath.Join(folder, group+"-*.deliveries"))) {
		content := must(os.ReadFile(path))
		entries := make([]delivery, len(content)/binary.Size(delivery{}))
		must(binary.Decode(content, binary.LittleEndian, entries))
		h.deliveries = append(h.deliveries, entries...)
	}
}

func readTopic(c *cluster, topic string) (records []record) {
	ends, next := c.ends(topic), [partitions]int64{}
	client := c.client(kgo.ConsumeTopics(topic), kgo.FetchIsolationLevel(kgo.ReadCommitted()), kgo.KeepControlRecords())
	defer client.Close()
	for partition := range partitions {
		for next[partition] < ends[partition] {
			ctx, cancel := context.WithTimeout(context.Background(), patience)
			fetches := client.PollFetches(ctx)
			cancel()
			check(fetches.Err())
			fetches.EachRecord(func(r *kgo.Record) {
				next[r.Partition] = r.Offset + 1
				if !r.Attrs.IsControl() {
					records = append(records, recordOf(r))
				}
			})
		}
	}
	return records
}

func recordOf(r *kgo.Record) record {
	number, id := numberIn(r.Value), uint32(0)
	for _, header := range r.Headers {
		if header.Key == "msg.id" {
			id = digest(header.Value)
		}
	}
	isIntact := lineOf(number) == string(r.Key)+"\t"+string(r.Value)+"\n"
	return record{claim{number, id, r.Partition, r.Offset}, r.Timestamp.UnixMilli(), isIntact}
}

func (h *history) report() {
	p, t := h.plain, h.transactional
	fmt.Printf("at least once: %d deliveries, %d dead letters\n", len(p.deliveries), len(p.dead))
	fmt.Printf("in transactions: %d deliveries, %d dead letters, %d outputs\n", len(t.deliveries), len(t.dead), len(t.outputs))
}

package main

import (
	"context"
	"errors"
	"log"
	"math/rand/v2"
	"net"
	"slices"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kmsg"
)

var clusterFaults = map[string]fault{
	"refused connections":           underLoad(refuseConnections),
	"lost acknowledgements":         underLoad(lose("downstream")),
	"lost requests":                 underLoad(lose("upstream")),
	"latency":                       underLoad(addLatency),
	"kill -9 of a leader":           underLoad(strike(leader, syscall.SIGKILL)),
	"kill -9 of a follower":         underLoad(strike(follower, syscall.SIGKILL)),
	"kill -9 of the coordinators":   underLoad(strike(coordinators, syscall.SIGKILL)),
	"SIGSTOP of a leader":           underLoad(strike(leader, syscall.SIGSTOP)),
	"SIGSTOP of a follower":         underLoad(strike(follower, syscall.SIGSTOP)),
	"SIGSTOP of the coordinators":   underLoad(strike(coordinators, syscall.SIGSTOP)),
	"leadership move under a write": underLoad(moveLeadership),
	"leaders move back and forth":   underLoad(rotateLeaders),
	"too few in-sync replicas":      underLoad(shrinkReplicas),
	"rolling restart":               underLoad(restartInTurn),
	"SIGSTOP of a stream's publish": underLoad(func(l *lane, random *rand.Rand) { l.stream.freezePastDeadline(random) }),
}

// underLoad starts a fault only while messages are being confirmed, and heals the cluster after it.
func underLoad(inject fault) fault {
	return func(l *lane, random *rand.Rand) {
		waitUntil("the file to flow", l.file.isFlowing)
		linger(random, time.Second)
		waitUntil("the stream to flow", l.stream.isFlowing)
		inject(l, random)
		l.cluster.heal()
	}
}

// rise gives a function that waits until the counter has gone up.
func rise(what string, counter *atomic.Int64) (wait func()) {
	before := counter.Load()
	return func() { waitUntil(what, func() bool { return counter.Load() > before }) }
}

func (l *lane) aLeader(random *rand.Rand) *node {
	return l.cluster.nodes[pick[int32](random, leader, coordinators)]
}

func refuseConnections(l *lane, random *rand.Rand) {
	nodes := pick(random, l.cluster.brokers(), []*node{l.aLeader(random)})
	doubt := rise("an ambiguous outcome", &l.stream.ambiguous)
	for _, n := range nodes {
		l.cluster.proxies.enable(n, false)
		if _, err := net.Dial("tcp", address(n.proxy)); !errors.Is(err, syscall.ECONNREFUSED) {
			fail("the proxy does not refuse connections: %v", err)
		}
	}
	doubt()
	linger(random, time.Second)
	for _, n := range nodes {
		l.cluster.proxies.enable(n, true)
	}
}

// lose drops all bytes in one direction. To a client both look alike, and `reconcile` has to tell them apart.
func lose(stream string) fault {
	return func(l *lane, random *rand.Rand) {
		doubt, proof := rise("an ambiguous outcome", &l.stream.ambiguous), rise("one that is absent", &l.stream.absent)
		if stream == "downstream" {
			proof = rise("an ambiguous message that is present", &l.stream.present)
		}
		publish := l.stream.running.Load()
		cure := l.cluster.proxies.poison(l.aLeader(random), "timeout", stream, object{"timeout": 0})
		doubt()
		// While it lives, it would send the lost requests again.
		publish.wait()
		linger(random, time.Second)
		cure()
		proof()
	}
}

func addLatency(l *lane, random *rand.Rand) {
	n, millis := l.aLeader(random), 100+random.IntN(500)
	cure := l.cluster.proxies.poison(n, "latency", pick(random, "upstream", "downstream"), object{"latency": millis, "jitter": millis / 2})
	defer cure()
	client, began := must(kgo.NewClient(kgo.SeedBrokers(address(n.proxy)))), time.Now()
	defer client.Close()
	must(client.SeedBrokers()[0].Request(context.Background(), kmsg.NewPtrApiVersionsRequest()))
	if took := time.Since(began); took < time.Duration(millis/2)*time.Millisecond {
		fail("a request took only %s under a latency of %d ms", took, millis)
	}
	linger(random, 3*time.Second)
}

// takeAway gives the function that brings the broker back.
func (n *node) takeAway(how syscall.Signal) (bringBack func()) {
	n.isAway.Store(true)
	if how == syscall.SIGSTOP {
		if !n.process.freeze() {
			fail("broker %d has ended by itself", n.id)
		}
		return func() { n.process.signal(syscall.SIGCONT) }
	}
	n.process.signal(how)
	n.process.wait()
	return n.boot
}

func (c *cluster) waitUntilDropped(id int32) {
	waitUntil("the cluster to drop a broker", func() bool {
		return c.everyPartition(func(p partition) bool { return p.Leader != id && !slices.Contains(p.ISR, id) })
	})
}

func strike(role int32, how syscall.Signal) fault {
	return func(l *lane, random *rand.Rand) {
		bringBack := l.cluster.nodes[role].takeAway(how)
		l.cluster.waitUntilDropped(role)
		linger(random, time.Second)
		bringBack()
	}
}

// With one follower stopped, the leader has writes that the other follower holds and that nobody has acknowledged.
func moveLeadership(l *lane, random *rand.Rand) {
	c := l.cluster
	// A connection has one request at the broker at a time, so only one of the leader's partitions has a write waiting.
	led := []int32{0, 1, 3, 4}
	prefer := func(replicas func(int32) []int32) {
		for _, topic := range []string{fileTopic, streamTopic, outputTopic} {
			for _, partition := range led {
				c.prefer(topic, partition, replicas(partition))
			}
		}
	}
	for attempt := 1; ; attempt++ {
		prefer(func(int32) []int32 { return ledBySecond })
		waitUntil("the stream to flow", l.stream.isFlowing)
		bringBack := c.nodes[follower].takeAway(syscall.SIGSTOP)
		time.Sleep(100 * time.Millisecond)
		linger(random, 300*time.Millisecond)
		isWaiting := slices.ContainsFunc(led, func(partition int32) bool {
			appended := end(c.nodes[leader], streamTopic, partition, true)
			return appended > end(c.nodes[leader], streamTopic, partition, false)
		})
		c.electPreferred()
		var moved partition
		waitUntil("the new leader", func() bool {
			moved = c.partitions()[streamTopic][0]
			return moved.Leader == coordinators
		})
		c.waitUntilDropped(follower)
		bringBack()
		prefer(usualReplicas)
		// On a busy machine the follower may have been dropped first, which let the write go.
		if isWaiting && slices.Contains(moved.ISR, follower) {
			return
		} else if attempt == 10 {
			fail("no write was waiting when the leadership moved")
		}
		log.Printf("the move came too late (a write was waiting: %t, in sync: %v); trying again", isWaiting, moved.ISR)
		c.heal()
	}
}

// A move does harm only where it falls between two writes of a partition, so it takes many to meet one.
func rotateLeaders(l *lane, random *rand.Rand) {
	for turn := range 12 {
		for _, topic := range []string{fileTopic, streamTopic} {
			for partition := range int32(partitions) {
				replicas, first := usualReplicas(partition), (turn+1)%3
				l.cluster.prefer(topic, partition, slices.Concat(replicas[first:], replicas[:first]))
			}
		}
		l.cluster.heal()
		linger(random, 200*time.Millisecond)
	}
}

func shrinkReplicas(l *lane, random *rand.Rand) {
	c, doubt := l.cluster, rise("an ambiguous outcome", &l.stream.ambiguous)
	defer c.nodes[follower].takeAway(syscall.SIGSTOP)()
	defer c.nodes[coordinators].takeAway(syscall.SIGSTOP)()
	waitUntil("a single replica in sync", func() bool { return len(c.partitions()[streamTopic][0].ISR) == 1 })
	doubt()
	linger(random, 3*time.Second)
}

func restartInTurn(l *lane, random *rand.Rand) {
	for _, index := range random.Perm(3) {
		n := l.cluster.brokers()[index]
		bringBack := n.takeAway(syscall.SIGTERM)
		l.cluster.waitUntilDropped(n.id)
		bringBack()
		l.cluster.heal()
	}
}

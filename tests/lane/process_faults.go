package main

import (
	"math/rand/v2"
	"syscall"
	"time"
)

var processFaults = map[string]fault{
	"kill -9 of a file's publish": killPublish,
	"SIGSTOP of a file's publish": func(l *lane, random *rand.Rand) { l.file.freezePastDeadline(random) },
}

func init() {
	for name, inject := range map[string]func(*group, *member, *rand.Rand){
		"kill -9 of a member":          killMember,
		"SIGSTOP of a member":          freezeMember,
		"killed handler":               killHandler,
		"a member joins and one goes":  replaceMember,
		"dead letters are not allowed": refuseDeadLetters,
	} {
		for index, kind := range []string{"", ", in transactions"} {
			processFaults[name+kind] = func(l *lane, random *rand.Rand) {
				linger(random, 3*time.Second)
				g := l.groups[index]
				inject(g, pick(random, g.members...), random)
			}
		}
	}
}

// hit finds a `publish` in the middle of its work. It may end just then, so `strike` says whether it was hit.
func (p *publisher) hit(random *rand.Rand, strike func(*process) bool) {
	waitUntil("a publish to hit", func() bool {
		linger(random, 200*time.Millisecond)
		running := p.running.Load()
		return running != nil && p.isFlowing() && strike(running)
	})
}

func killPublish(l *lane, random *rand.Rand) {
	l.file.hit(random, func(running *process) bool {
		running.signal(syscall.SIGKILL)
		return running.wait() == -1
	})
}

func (p *publisher) freezePastDeadline(random *rand.Rand) {
	p.hit(random, func(running *process) bool {
		defer running.signal(syscall.SIGCONT)
		defer time.Sleep(2200 * time.Millisecond)
		return running.freeze()
	})
}

func killMember(g *group, m *member, _ *rand.Rand) {
	if g.remove(m, syscall.SIGKILL) != -1 {
		fail("%s was not killed", m.name)
	}
	g.join()
}

// It wakes as a zombie, with messages in hand whose partitions belong to another member.
func freezeMember(g *group, m *member, random *rand.Rand) {
	waitUntil(m.name+" to be in its group", func() bool { return g.lists(m) })
	m.freeze()
	waitUntil(m.name+" to be evicted", func() bool { return !g.lists(m) })
	linger(random, 2*time.Second)
	m.signal(syscall.SIGCONT)
	waitUntil(m.name+" to join again", func() bool { return g.lists(m) })
}

func killHandler(_ *group, m *member, _ *rand.Rand) {
	var before []int
	// A member that has just lost its partitions kills its own handler, and has yet to start the next.
	waitUntil("a handler to kill", func() bool {
		before = m.handlers()
		return len(before) > 0 && syscall.Kill(before[len(before)-1], syscall.SIGKILL) == nil
	})
	waitUntil("a new handler", func() bool { return len(m.handlers()) > len(before) })
}

// During an outage a member may be unable to commit as it leaves, and says so with status 1 or 6.
func replaceMember(g *group, m *member, random *rand.Rand) {
	g.join()
	linger(random, 2*time.Second)
	if status := g.remove(m, syscall.SIGTERM); status != 0 && status != 1 && status != 6 {
		fail("%s left with status %d", m.name, status)
	}
}

func refuseDeadLetters(g *group, _ *member, random *rand.Rand) {
	const refusal = "topic authorization failed"
	before, allow := g.countSaid(refusal), g.cluster.denyWrites(deadTopic(g.topic))
	defer allow()
	waitUntil("a dead letter to be refused", func() bool { return g.countSaid(refusal) > before })
	linger(random, 2*time.Second)
}

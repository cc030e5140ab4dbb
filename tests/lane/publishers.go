package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"time"
)

// publisher sends numbered messages to one topic, and does what the manual says after each failure.
type publisher struct {
	*lane
	topic string
	// The `publish` that is running, if one is.
	running atomic.Pointer[process]
	// The first and the last of the latest receipts that were all confirmed, with no pause between them.
	flowBegan, lastConfirmed atomic.Int64
	// Every message below it is said to be stored.
	stored  atomic.Int64
	history *topicHistory
	runs    int
	done    chan struct{}

	ambiguous, rejected, present, absent, unknown, reconciled atomic.Int64
}

// statement is a receipt, or a finding of `reconcile`.
type statement struct {
	Line            int64
	MessageID       string `json:"message_id"`
	Outcome, Status string
	Partition       int32
	Offset          int64
}

const pauseMillis = 300

// A publish that is about to fail gives a burst of receipts too, so the flow has to have lasted.
func (p *publisher) isFlowing() bool {
	last := p.lastConfirmed.Load()
	return p.running.Load() != nil && time.Now().UnixMilli()-last < pauseMillis && last-p.flowBegan.Load() > 2*pauseMillis
}

// listen runs a command, notes what it says of each message, and gives its exit status. Line 1 is message `first`.
func (p *publisher) listen(command *exec.Cmd, first int64, each func(statement)) int {
	p.runs++
	reader, writer, err := os.Pipe()
	check(err)
	defer reader.Close()
	command.Stdout = writer
	began := time.Now().UnixMilli()
	child := start(fmt.Sprintf("%s-%04d-%s", p.topic, p.runs, command.Args[1]), command)
	check(writer.Close())
	if command.Args[1] == "publish" {
		p.running.Store(child)
	}
	var rejected []int64
	for lines := bufio.NewReader(reader); ; {
		// A process that is killed may leave half a line.
		line, err := lines.ReadSlice('\n')
		if err != nil {
			break
		}
		var said statement
		check(json.Unmarshal(line, &said))
		number := first + said.Line - 1
		if said.Status == "absent" {
			p.history.denials = append(p.history.denials, denial{number, began - 1, "absent"})
		}
		if said.Outcome == "rejected" {
			rejected = append(rejected, number)
		} else if said.Outcome == "confirmed" || said.Status == "present" {
			stated := claim{number, digest([]byte(said.MessageID)), said.Partition, said.Offset}
			p.history.claims = append(p.history.claims, stated)
		}
		each(said)
	}
	p.running.Store(nil)
	status, ended := child.wait(), time.Now().UnixMilli()
	for _, number := range rejected {
		p.history.denials = append(p.history.denials, denial{number, ended, "rejected"})
	}
	if !slices.Contains([]int{-1, 0, 1, 3, 4}, status) {
		fail("%s ended with status %d: %s", child.logPath, status, child.said())
	}
	return status
}

// publish gives the exit status, and the lines that were ambiguous and that had any receipt.
func (p *publisher) publish(first int64, stdin io.Reader, flags ...string) (status int, doubted map[int64]bool, lines int64) {
	command := p.msgctl("publish", "-t", p.topic, "-K", `\t`, "-o", "json", "--deadline", "2s", "--rate", fmt.Sprint(*rate))
	command.Args, command.Stdin = append(command.Args, flags...), stdin
	doubted = map[int64]bool{}
	status = p.listen(command, first, func(said statement) {
		lines = said.Line
		switch said.Outcome {
		case "confirmed":
			if now := time.Now().UnixMilli(); now-p.lastConfirmed.Swap(now) >= pauseMillis {
				p.flowBegan.Store(now)
			}
			return
		case "rejected":
			p.rejected.Add(1)
		default:
			p.ambiguous.Add(1)
			doubted[said.Line] = true
		}
		p.lastConfirmed.Store(0)
	})
	return status, doubted, lines
}

// The lane's brokers drop a follower after 5 s, and its proxies hold nothing back for more than one.
const lateWrites = "3s"

// fromStream publishes from a pipe. After a failure it reconciles, and goes on from the first unread line.
func (p *publisher) fromStream() {
	defer close(p.done)
	for status := 1; status != 0; {
		first, saved := p.stored.Load(), filepath.Join(folder, fmt.Sprintf("unconfirmed-%04d.jsonl", p.runs+1))
		reader, writer, err := os.Pipe()
		check(err)
		go func() {
			defer writer.Close()
			for number := first; !p.isEnding.Load(); number++ {
				if _, err := writer.WriteString(lineOf(number)); err != nil {
					return
				}
			}
		}()
		var doubted map[int64]bool
		var lines int64
		status, doubted, lines = p.publish(first, reader, "--unconfirmed", saved)
		check(reader.Close())
		if status != 0 {
			p.reconcile(saved, first, doubted)
		}
		p.stored.Add(lines)
	}
}

func (p *publisher) reconcile(saved string, first int64, doubted map[int64]bool) {
	for isSettled := false; !isSettled; time.Sleep(100 * time.Millisecond) {
		command := p.msgctl("reconcile", saved, "--republish", "-o", "json", "--deadline", "2s", "--late-writes", lateWrites)
		isSettled = 0 == p.listen(command, first, func(said statement) {
			if doubted[said.Line] {
				map[string]*atomic.Int64{"present": &p.present, "absent": &p.absent, "unknown": &p.unknown}[said.Status].Add(1)
				doubted[said.Line] = said.Status == "unknown"
			}
		})
	}
	p.reconciled.Add(1)
}

// fromFiles publishes one file after another, each with the same command until that succeeds.
func (p *publisher) fromFiles() {
	defer close(p.done)
	for lines := int64(*rate) * 5; !p.isEnding.Load(); p.stored.Add(lines) {
		first, content := p.stored.Load(), strings.Builder{}
		for number := first; number < first+lines; number++ {
			content.WriteString(lineOf(number))
		}
		path := filepath.Join(folder, fmt.Sprintf("input-%d.tsv", first))
		check(os.WriteFile(path, []byte(content.String()), 0o600))
		for {
			if status, _, _ := p.publish(first, nil, "--from", path, "--resume", "--late-writes", lateWrites); status == 0 {
				break
			}
			p.reconciled.Add(1)
			time.Sleep(100 * time.Millisecond)
		}
		check(os.Remove(path))
	}
}

#!/usr/bin/env python3
"""Times msgctl beside kcat on one fresh broker, checks every result, and prints the ratios."""

import argparse
import json
import os
import random
import socket
import statistics
import subprocess
import sys
import tempfile
import time
import urllib.request
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
MSGCTL = ROOT / "target/release/msgctl"
WORKER = ROOT / "target/release/examples/noop_worker"
RECEIVER = ROOT / "target/release/examples/noop_receiver"
TUNED = "-X fetch.wait.max.ms=10 -X queued.min.messages=3000000 -X queued.max.messages.kbytes=1000000"
SAME_GUARANTEES = "-X enable.idempotence=true -X acks=all -X partitioner=murmur2_random"
# As long as the id that msgctl gives each message.
HEADER = "-H msg.id=01900000-0000-7000-8000-000000000000"
SPAWNS = 5000
POSTS = SLOW = 200_000
NAMES = (f"bench-{number}" for number in count())

Digest = tuple[int, int]


@dataclass
class Cost:
    wall: float
    cpu: float
    peak_mb: float


def digest(lines: Iterable[bytes]) -> Digest:
    """The number of lines and a checksum that ignores their order."""
    number = checksum = 0
    for line in lines:
        number += 1
        checksum += zlib.crc32(line)
    return number, checksum


def expect(what: str, found: object, wanted: object) -> None:
    if found != wanted:
        sys.exit(f"wrong result from {what}: {found}, and it should be {wanted}")


def shell(command: str) -> str:
    return subprocess.run(command, shell=True, check=True, capture_output=True, text=True).stdout


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


@contextmanager
def broker() -> Iterator[str]:
    port = free_port()
    script = [str(ROOT / "scripts/kafka-broker"), str(port), str(free_port())]
    with subprocess.Popen(script, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdout
        process.stdout.readline()
        yield f"127.0.0.1:{port}"


class Bench:
    def __init__(self, address: str, folder: Path, messages: int, rounds: int) -> None:
        self.address, self.messages, self.rounds = address, messages, rounds
        self.input, self.output, self.log = folder / "input", folder / "output", folder / "log"
        self.jars = shell(str(ROOT / "scripts/kafka-jars")).strip()
        with self.input.open("wb") as file:
            file.writelines(self.orders())
        self.lines = digest(self.orders())
        self.values = digest(line.split(b"\t")[1] for line in self.orders())

    def orders(self) -> Iterator[bytes]:
        """Keyed JSON values of 100 bytes, over 100,000 keys."""
        seeded = random.Random(1)
        for number in range(self.messages):
            customer, cents = seeded.randrange(100_000), seeded.randrange(100_000)
            value = (
                f'{{"order":{number},"customer":"c-{customer}","cents":{cents},"note":"{seeded.getrandbits(256):064x}'
            )
            yield f'c-{customer}\t{value[:98]}"}}\n'.encode()

    def tool(self, name: str, arguments: str) -> str:
        return shell(
            f"java -cp '{self.jars}/*' org.apache.kafka.tools.{name} --bootstrap-server {self.address} {arguments}"
        )

    def topic(self, partitions: int = 6) -> str:
        name = next(NAMES)
        self.tool("TopicCommand", f"--create --topic {name} --partitions {partitions}")
        return name

    def measure(self, command: str) -> Cost:
        """Peak memory is the largest single process's, and never reads below this script's own."""
        self.output.unlink(missing_ok=True)
        with self.output.open("wb") as output, self.log.open("wb") as log:
            start = time.perf_counter()
            process = subprocess.Popen(command, shell=True, stdout=output, stderr=log)
            _, status, usage = os.wait4(process.pid, 0)
            wall = time.perf_counter() - start
            process.returncode = os.waitstatus_to_exitcode(status)
        expect(f"{command}\n{self.log.read_text()}", process.returncode, 0)
        return Cost(wall, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)

    def printed(self, parse: Callable[[bytes], bytes] = bytes) -> Digest:
        with self.output.open("rb") as file:
            return digest(map(parse, file))

    def publish(self, program: str) -> Cost:
        topic = self.topic()
        cost = self.measure(f"{program} -b {self.address} -t {topic} -K '\\t' < {self.input}")
        self.measure(f"kcat -C -b {self.address} -t {topic} -e -q {TUNED} -f '%k\\t%s\\n'")
        expect(program, self.printed(), self.lines)
        self.tool("TopicCommand", f"--delete --topic {topic}")
        return cost

    def publish_one(self, program: str, topic: str) -> Cost:
        value = next(NAMES)
        cost = self.measure(f"echo {value} | {program} -b {self.address} -t {topic} -p 0")
        expect(program, shell(f"kcat -C -b {self.address} -t {topic} -p 0 -o -1 -c 1 -q"), f"{value}\n")
        return cost

    def read(self, program: str, topic: str, json_field: str = "") -> Cost:
        def value(line: bytes) -> bytes:
            return f"{json.loads(line)[json_field]}\n".encode() if json_field else line

        cost = self.measure(f"{program} -b {self.address} -t {topic}")
        expect(program, self.printed(value), self.values)
        return cost

    def work(self, flags: str, topic: str, argument: str = "", messages: int = 0) -> Cost:
        group, messages = next(NAMES), messages or self.messages
        handler = f"--mode worker --handler '{WORKER} {argument}' --ordering key {flags}"
        cost = self.measure(f"{MSGCTL} consume -b {self.address} -t {topic} -g {group} -e -q {handler}")
        rows = [
            row.split()
            for row in self.tool("consumer.group.ConsumerGroupCommand", f"--describe --group {group}").splitlines()
        ]
        committed = [int(row[3]) for row in rows if row[:1] == [group]]
        expect("the committed offsets", sum(committed), messages)
        offset_sum = sum(end * (end - 1) // 2 for end in committed)
        expect("the worker", self.log.read_text().strip(), f"handled {messages} {offset_sum}")
        return cost

    def relay(self, flags: str, topic: str) -> Cost:
        outputs = self.topic()
        cost = self.work(f"--reply-to {outputs} {flags}", topic, "echo")
        self.measure(f"kcat -C -b {self.address} -t {outputs} -e -q {TUNED} -f '%k\\t%s\\n'")
        expect("the outputs", self.printed(), self.lines)
        self.tool("TopicCommand", f"--delete --topic {outputs}")
        return cost

    def post(self, topic: str, with_wrk: bool) -> Cost:
        """wrk runs for a time and not for a count, so its cost is scaled to the same number of requests."""
        port, wanted = free_port(), min(POSTS, self.messages)
        url, script = f"http://127.0.0.1:{port}/", self.input.with_name("post.lua")
        script.write_text('wrk.method = "POST"; wrk.body = string.rep("x", 100)')
        source = f"-b {self.address} -t {topic} -g {next(NAMES)} --max-messages {wanted}"
        ours = f"{MSGCTL} consume {source} --ordering key --handler {url}"
        with subprocess.Popen([RECEIVER, str(port)], stdout=subprocess.PIPE) as receiver:
            try:
                assert receiver.stdout
                receiver.stdout.readline()
                cost = self.measure(f"wrk -t1 -c16 -d2s -s {script} {url}" if with_wrk else ours)
                posts = int(urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url).read())
            finally:
                receiver.kill()
        expect("the receiver", with_wrk or posts == wanted, True)
        return Cost(cost.wall * wanted / posts, cost.cpu * wanted / posts, cost.peak_mb)

    def spawn(self, command: str) -> Cost:
        cost = self.measure(command.replace("GROUP", next(NAMES)))
        expect(command, self.printed()[0], min(SPAWNS, self.messages))
        return cost

    def operate(self, arguments: str, topic: str, field: str, wanted: int) -> Cost:
        cost = self.measure(f"{MSGCTL} -b {self.address} -o json {arguments.format(topic)}")
        partitions = json.loads(self.output.read_bytes())["partitions"]
        expect(arguments, sum(partition[field] for partition in partitions), wanted)
        return cost

    def compare(self, work: str, ours: Callable[[], Cost], peer_name: str, peer: Callable[[], Cost]) -> None:
        """Takes turns, after one round of each to warm the broker up."""
        runs = [(ours(), peer()) for _ in range(self.rounds + 1)][1:]
        walls = [statistics.median(run[side].wall for run in runs) for side in (0, 1)]
        cells = [
            f"{walls[side]:.3f} s | {statistics.median(run[side].cpu for run in runs):.2f} s"
            f" | {max(run[side].peak_mb for run in runs):.0f} MB"
            for side in (0, 1)
        ]
        print(f"| {work} | {cells[0]} | {peer_name} | {cells[1]} | {walls[1] / walls[0]:.2f} |", flush=True)

    def run(self, only: str) -> None:
        full, small = self.topic(), self.topic()
        self.measure(f"{MSGCTL} publish -b {self.address} -t {full} -K '\\t' < {self.input}")
        publish, produce = f"{MSGCTL} publish", f"kcat -P {SAME_GUARANTEES} {HEADER}"
        read, consume = f"{MSGCTL} read", f"kcat -C -e -q {TUNED}"
        source = f"-b {self.address} -t {full}"
        single, slow = self.topic(1), min(SLOW, self.messages)
        keyed = f"head -{slow} {self.input} | cut -f2 | awk '{{ print NR % 1000 \"\\t\" $0 }}'"
        self.measure(f"{keyed} | {MSGCTL} publish -b {self.address} -t {single} -K '\\t'")
        self.measure(f"{MSGCTL} offsets reset {source} -g {full} --to-earliest --create-group --approve")
        rows: list[tuple[str, Callable[[], Cost], str, Callable[[], Cost]]] = [
            ("publish", lambda: self.publish(publish), "idempotent kcat", lambda: self.publish(produce)),
            (
                "publish one message",
                lambda: self.publish_one(publish, small),
                "kcat, not idempotent",
                lambda: self.publish_one("kcat -P", small),
            ),
            (
                "describe a group's lag",
                lambda: self.operate("groups describe {0}", full, "lag", self.messages),
                "kcat, one message",
                lambda: self.publish_one("kcat -P", small),
            ),
            (
                "plan an offset reset",
                lambda: self.operate("offsets reset -t {0} -g {0} --to-latest", full, "skipped", self.messages),
                "kcat, one message",
                lambda: self.publish_one("kcat -P", small),
            ),
            ("read values", lambda: self.read(read, full), "tuned kcat", lambda: self.read(consume, full)),
            (
                "read as JSON",
                lambda: self.read(f"{read} -o json", full, "value"),
                "tuned kcat -J",
                lambda: self.read(f"{consume} -J", full, "payload"),
            ),
            (
                "no-op worker, key order",
                lambda: self.work("", full),
                "tuned kcat's read",
                lambda: self.read(consume, full),
            ),
            (
                "no-op worker, key order, 1,000 in flight",
                lambda: self.work("--concurrency 1000", full),
                "tuned kcat's read",
                lambda: self.read(consume, full),
            ),
            (
                f"a process for each of {SPAWNS:,} messages, 4 at once",
                lambda: self.spawn(
                    f"{MSGCTL} consume {source} -g GROUP --ordering key --concurrency 4 -e"
                    f" --max-messages {SPAWNS} --handler echo"
                ),
                "kcat and xargs",
                lambda: self.spawn(f"kcat -C -e -q {source} -c {SPAWNS} | xargs -d '\\n' -n 1 -P 4 echo"),
            ),
            (
                f"a process for each 1,000 of {SPAWNS:,} messages",
                lambda: self.spawn(
                    f"{MSGCTL} consume {source} -g GROUP --ordering key --concurrency 4 -e"
                    f" --max-messages {SPAWNS} --batch 1000 --handler cat"
                ),
                "kcat and xargs",
                lambda: self.spawn(f"kcat -C -e -q {source} -c {SPAWNS} | xargs -d '\\n' -n 1 -P 4 echo"),
            ),
            (
                f"10 ms worker, 256 in flight, {SLOW:,} on one partition, 1,000 keys",
                lambda: self.work("--concurrency 256", single, "10", slow),
                "the ceiling",
                lambda: Cost(slow / 256 * 0.01, 0, 0),
            ),
            (
                "20 ms worker, 10,000 in flight",
                lambda: self.work("--concurrency 10000", full, "20"),
                "the ceiling",
                lambda: Cost(self.messages / 10_000 * 0.02, 0, 0),
            ),
            (
                "an output for each, in transactions",
                lambda: self.relay("--transactional", full),
                "msgctl without them",
                lambda: self.relay("", full),
            ),
            (
                f"HTTP, {POSTS:,} requests, 16 at once",
                lambda: self.post(full, False),
                "wrk",
                lambda: self.post(full, True),
            ),
        ]
        print(
            f"{self.messages:,} messages, medians of {self.rounds} runs. A ratio above 1 means that msgctl is faster.\n"
        )
        print("| work | msgctl | CPU | memory | peer | time | CPU | memory | ratio |\n" + "|---" * 9 + "|")
        for row in rows:
            if only in row[0]:
                self.compare(*row)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--messages", type=int, default=2_000_000)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--only", default="", help="run only the rows whose name contains this")
    options = parser.parse_args()
    subprocess.run([ROOT / "scripts/install-tools", "kcat", "wrk"], check=True)
    subprocess.run(["cargo", "build", "--locked", "--release", "--bins", "--examples"], cwd=ROOT, check=True)
    with broker() as address, tempfile.TemporaryDirectory() as folder:
        Bench(address, Path(folder), options.messages, options.rounds).run(options.only)


if __name__ == "__main__":
    main()

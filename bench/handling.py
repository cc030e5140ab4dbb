"""The rows for `consume` and its handlers."""

import subprocess
from collections.abc import Iterator
from functools import partial

import inputs
from bed import MSGCTL, NAMES, RELEASE, Bed, Cost, expect, fetch, free_port
from inputs import Shape
from report import Row
from transfer import KCAT_READ, PYTHON, Load, filled, read, stored

WORKER, RECEIVER = RELEASE / "examples/noop_worker", RELEASE / "examples/noop_receiver"
SPAWNS = 5000
# Decaton is a Java library and no program. In-process, on this work, it has taken so many times tuned kcat's read.
DECATON_TIMES_KCAT = 4.2


def consume(bed: Bed, load: Load, flags: str, messages: int = 0) -> tuple[Cost, list[int]]:
    group, topic = next(NAMES), filled(bed, load.shape, load.partitions)
    limit = f"--max-messages {messages}" if messages else "-e"
    cost = bed.measure(f"{MSGCTL} consume {load.places(bed)[0]} -t {topic} -g {group} -q {limit} {flags}")
    committed = bed.committed(group)
    expect(f"the offsets of {flags}", sum(committed), messages or load.shape.messages)
    return cost, committed


def work(bed: Bed, load: Load, flags: str = "", argument: str = "") -> Cost:
    cost, ends = consume(bed, load, f"--mode worker --handler '{WORKER} {argument}' --ordering key {flags}")
    expect("the worker", bed.log.read_text(), f"handled {sum(ends)} {sum(end * (end - 1) // 2 for end in ends)}\n")
    return cost


def relay(bed: Bed, load: Load, flags: str) -> Cost:
    outputs = bed.topic()
    cost = work(bed, load, f"--reply-to {outputs} {flags}", "echo")
    expect("the outputs", stored(bed, outputs), inputs.make(load.shape, bed.folder).lines)
    bed.delete(outputs)
    return cost


def printed(bed: Bed, load: Load) -> Cost:
    cost, _ = consume(bed, load, "--print")
    expect("--print", bed.checksum(), inputs.make(load.shape, bed.folder).values)
    return cost


def spawn(bed: Bed, load: Load, flags: str | None) -> Cost:
    """With no flags, it is xargs."""
    if flags is None:
        source = f"{KCAT_READ} -b {bed.address} -t {filled(bed, load.shape)} -c {SPAWNS}"
        cost = bed.measure(f"{source} | xargs -d '\\n' -n 1 -P 4 echo")
    else:
        cost, _ = consume(bed, load, f"--ordering key --concurrency 4 {flags}")
    expect("the handlers", bed.checksum()[0], SPAWNS)
    return cost


def post(bed: Bed, load: Load, with_wrk: bool) -> Cost:
    """wrk runs for a time and not for a count, so its time is scaled to the same number of requests."""
    port, script, wanted = free_port(), bed.folder / "post.lua", load.shape.messages
    script.write_text('wrk.method = "POST"; wrk.body = string.rep("x", 100)')
    url = f"http://127.0.0.1:{port}/"
    with subprocess.Popen([RECEIVER, str(port)], stdout=subprocess.PIPE) as receiver:
        try:
            assert receiver.stdout
            receiver.stdout.readline()
            if with_wrk:
                return Cost(bed.measure(f"wrk -t1 -c16 -d1s -s {script} {url}").wall * wanted / int(fetch(url)))
            cost, _ = consume(bed, load, f"--ordering key --handler {url}")
            expect("the receiver", int(fetch(url)), wanted)
            return cost
        finally:
            receiver.kill()


def rows(bed: Bed, messages: int) -> Iterator[Row]:
    usual, few, spawns = Load(Shape(messages)), Load(Shape(messages // 10)), Load(Shape(SPAWNS))

    def decaton(load: Load) -> Cost:
        kcat = read(bed, load, f"{KCAT_READ} {{BROKER}} -t {{TOPIC}}")
        return Cost(kcat.wall * DECATON_TIMES_KCAT)

    def python(load: Load) -> Cost:
        return read(bed, load, f"{PYTHON} consume {bed.address} {{TOPIC}} {load.shape.messages}")

    for name, load, flags in [
        ("", usual, ""),
        (", --concurrency 256", usual, "--concurrency 256"),
        (", 500 partitions", Load(usual.shape, 500), ""),
    ]:
        peers = {f"Decaton, as {DECATON_TIMES_KCAT} times kcat's read": partial(decaton, load)}
        yield Row(f"no-op worker, key order{name}", partial(work, bed, load, flags), peers)
    hot = Load(Shape(messages // 10, keys=1))
    yield Row(
        f"no-op worker, {hot.shape.messages:,} of one key", partial(work, bed, hot), {"Python": partial(python, hot)}
    )
    yield Row("consume --print", partial(printed, bed, usual), {"Python": partial(python, usual)})

    slow = Load(Shape(messages // 10, keys=1000), 1)
    name = f"10 ms worker, 256 in flight, {slow.shape.messages:,} on one partition, 1,000 keys"
    ceiling = {"the ceiling": lambda: Cost(slow.shape.messages / 256 * 0.01)}
    yield Row(name, partial(work, bed, slow, "--concurrency 256", "10"), ceiling, goal=0.95, is_long=True)
    stated = {"Decaton, as 70,000 a second": lambda: Cost(messages / 70_000)}
    yield Row(
        "20 ms worker, 10,000 in flight", partial(work, bed, usual, "--concurrency 10000", "20"), stated, is_long=True
    )

    xargs = {"kcat and xargs": partial(spawn, bed, spawns, None)}
    yield Row(f"exec, {SPAWNS:,} messages, 4 at once", partial(spawn, bed, spawns, "--handler echo"), xargs, goal=1.5)
    yield Row(
        "exec, the same with --batch 1000", partial(spawn, bed, spawns, "--batch 1000 --handler cat"), xargs, goal=50
    )
    wrk = {"wrk, as the ceiling": partial(post, bed, few, True)}
    yield Row(f"HTTP, {few.shape.messages:,} requests, 16 at once", partial(post, bed, few, False), wrk, goal=None)
    fewer = Load(Shape(messages // 4))
    name, without = (
        f"{fewer.shape.messages:,} outputs in transactions",
        {"msgctl without them": partial(relay, bed, fewer, "")},
    )
    yield Row(name, partial(relay, bed, fewer, "--transactional"), without, goal=None)

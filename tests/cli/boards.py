"""A simulated board: MicroPython's clock, and a PCA9685 as its data sheet describes it."""
import os
import pty
import select
import sys
import threading
import time
import types
from unittest import mock


class Chip:
    """Keeps every pulse that it is given, as (milliseconds, channel, microseconds)."""

    def __init__(self, clock):
        self.clock, self.registers, self.log = clock, {0x00: 0x11, 0xFE: 0x1E}, []

    def writeto_mem(self, address, register, data):
        assert address == 0x40 and (register != 0xFE or self.registers[0] & 0x10), "the rate is set only while asleep"
        assert len(data) == 1 or self.registers[0] & 0x20, "several bytes need auto-increment"
        self.registers.update(zip(range(register, register + len(data)), data))
        if 0x06 <= register < 0x46 and not self.registers[0] & 0x10:
            counts = (data[2] | data[3] << 8) - (data[0] | data[1] << 8)
            self.log.append((self.clock(), (register - 6) // 4, counts * (self.registers[0xFE] + 1) / 25))

    def pulses(self):
        return {channel: pulse for _, channel, pulse in list(self.log)}


def run_program(source, name):
    """Runs an exported program on a clock that only sleeping moves. Returns its globals and its chip."""
    now = [0]
    clock = types.SimpleNamespace(ticks_ms=lambda: now[0], ticks_diff=lambda a, b: a - b, sleep=lambda _: None,
                                  sleep_ms=lambda ms: now.append(now.pop() + ms))
    chip, program = Chip(clock.ticks_ms), {"__name__": name}
    with mock.patch.dict(sys.modules, time=clock, machine=types.SimpleNamespace(I2C=lambda _: chip)):
        exec(source, program)
    return program, chip


class BoardOnAPort:
    """The exported listener, at the far end of a pseudo-terminal."""

    def __init__(self, source):
        program, _ = run_program(source, "listener")
        self.chip = Chip(lambda: 1000 * time.monotonic())
        self.listener = program["Listener"](program["PCA9685"](self.chip))
        self.far, self.near = pty.openpty()
        self.port, self.is_deaf, self.runs = os.ttyname(self.near), False, True
        self.thread = threading.Thread(target=self.serve, daemon=True)
        self.thread.start()

    def serve(self):
        pending, last = b"", time.monotonic()
        while self.runs:
            if select.select([self.far], [], [], 0.005)[0]:
                *lines, pending = (pending + os.read(self.far, 4096)).split(b"\n")
                for answer in filter(None, [self.listener.hear(line.decode()) for line in lines if not self.is_deaf]):
                    os.write(self.far, answer.encode() + b"\r\n")
            passed = int(1000 * (time.monotonic() - last))
            last += passed / 1000
            self.listener.step(passed)

    def close(self):
        self.runs = False
        self.thread.join()
        os.close(self.far)
        os.close(self.near)

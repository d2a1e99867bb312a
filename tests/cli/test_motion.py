"""iklab follow and iklab live, and the programs that they write, on a simulated board."""
import csv
import json
import math
import subprocess
import time
import unittest

from boards import BoardOnAPort, Chip, run_program
from test_commands import PROGRAM, CommandTest

HOUSE = [(0.10, -0.03), (0.10, 0.03), (0.14, 0.03), (0.16, 0), (0.14, -0.03), (0.10, -0.03)]
ARDUINO = """#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#define TwoWire_h
#define PROGMEM
#define pgm_read_word(at) (*(at))
static unsigned long clock_ms;
inline unsigned long millis() { return clock_ms; }
inline void delay(unsigned long ms) { clock_ms += ms; }
static struct {
  void begin() {}
  void setClock(long) {}
  void beginTransmission(int address) { printf("W %lu %d", clock_ms, address); }
  void write(const uint8_t* bytes, size_t n) { while (n--) printf(" %d", *bytes++); }
  void endTransmission() { puts(""); }
} Wire __attribute__((unused));
static struct {
  void begin(long) {}
  bool available() { return true; }
  int read() { const int c = getchar(); if (c == EOF) exit(0); clock_ms += c == '.' ? 10 : 0; return c == '.' ? '\\n' : c; }
  void print(const char* text) { fputs(text, stdout); }
  void print(long number) { printf("%ld", number); }
} Serial __attribute__((unused));
void setup();
void loop();
int main(int argc, char**) { setup(); while (argc > 1) loop(); }
"""


def table(header, rows):
    return "\n".join([header] + [",".join(map(repr, row)) for row in rows]) + "\n"


def off_the_line(p, line):
    def off(a, b):
        along = [y - x for x, y in zip(a, b)]
        share = sum(d * (z - x) for d, x, z in zip(along, a, p)) / sum(d * d for d in along)
        return math.dist(p, [x + min(max(share, 0), 1) * d for x, d in zip(a, along)])
    return min(map(off, line, line[1:]))


class Follow(CommandTest):
    def degrees(self, *words, **options):
        lines = self.iklab("follow", *words, "--json", **options).stdout.splitlines()
        return [[round(math.degrees(value), 4) for value in json.loads(line)["q"]] for line in lines]

    def test_it_does_not_jump_where_the_bearing_wraps(self):
        self.assertEqual(self.degrees("planar-2r", "--targets", "-", "--near", "114,120", feed="x,y\n-1,0.1\n-1,0\n-1,-0.1"),
                         [[114.4545, 119.6698], [120, 120], [125.8757, 119.6698]])

    def test_what_cannot_be_followed_is_said(self):
        done = self.iklab("follow", "planar-2r", "--targets", "-", "--json", feed="x,y\n1,0\n1,0\n1,1\n3,0", status=1)
        self.assertEqual(len(done.stdout.splitlines()), 3)
        self.assertRegex(done.stderr, r"(?s)1 point is the same.*from target 3 to 4.*no nearer than 1.000 m to target 4")
        self.assertIn("the path is empty", self.iklab("follow", "ur5", status=2).stderr)
        (self.folder / "a.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg">\n<text>a</text><circle r="90"/></svg>')
        self.assertIn("a.svg:2", self.iklab("follow", "scara", "--targets", "a.svg").stderr)

    def test_a_word_goes_out_as_a_table_a_ros_trajectory_and_a_film(self):
        for name in ("hi.iklab", "hi.csv"):
            self.iklab("follow", "planar-2r", "--text", "i", "-o", name)
        rows = list(csv.DictReader((self.folder / "hi.csv").read_text().splitlines()))
        ros = json.loads(self.iklab("export", "hi.iklab", "--format", "trajectory-json", "-o", "-").stdout)
        self.assertEqual([point["positions"] for point in ros["points"]], [[float(row[name]) for name in ros["joint_names"]] for row in rows])
        self.assertEqual(ros["points"][125]["time_from_start"], {"sec": 1, "nanosec": 250_000_000})
        self.iklab("render", "hi.iklab", "--size", "160x100", "-o", "hi.gif")
        film = (self.folder / "hi.gif").read_bytes()
        self.assertEqual((film[:10], film[-1:]), (b"GIF89a\xa0\0\x64\0", b";"))
        self.assertAlmostEqual(film.count(b"\x21\xf9\x04"), 20 * float(rows[-1]["time"]), delta=3)


class WithServos(CommandTest):
    def setUp(self):
        super().setUp()
        scene = json.loads(self.iklab("export", "desk-3r", "--format", "iklab", "-o", "-").stdout)
        self.joints = [joint for joint in scene["robot"]["joints"] if joint["type"] != "fixed"][:3]
        for joint, zero, channel in zip(self.joints, (1.5, 0.3, 0.2), (4, 0, 9)):
            joint["servo"] = {"zero": zero, "reversed": channel == 9, "range": [0, math.pi], "pulse_us": [600, 2400], "channel": channel}
        (self.folder / "arm.iklab").write_text(json.dumps(scene))

    def tools(self, postures):
        """Where a real arm's tool would be for each set of pulses."""
        def angle(servo, pulses):
            return ((pulses[servo["channel"]] - 600) / 1800 * math.pi - servo["zero"]) * (-1 if servo["reversed"] else 1)
        feed = table(",".join(joint["name"] for joint in self.joints), ([angle(j["servo"], pulses) for j in self.joints] for pulses in postures))
        return [json.loads(line)["position"] for line in self.iklab("fk", "arm.iklab", "--joints", "-", "--json", feed=feed).stdout.splitlines()]

    def sketch(self, source, *words, feed=None):
        for name, text in (("Arduino.h", ARDUINO), ("Wire.h", ""), ("sketch.cpp", source)):
            (self.folder / name).write_text(text)
        subprocess.run(["c++", "-DARDUINO=1", "-Wall", "-Werror", "-I.", "sketch.cpp", "-o", "sketch"], cwd=self.folder, check=True)
        lines = subprocess.run([self.folder / "sketch", *words], capture_output=True, text=True, input=feed, check=True).stdout.splitlines()
        chip = Chip(lambda: now)
        for now, address, register, *data in (map(int, line.split()[1:]) for line in lines if line[0] == "W"):
            chip.writeto_mem(address, register, bytes(data))
        return chip, [line for line in lines if line[0] == "A"]

    def test_the_exported_programs_trace_the_drawing(self):
        house = [(x, y, 0.02) for x, y in HOUSE]
        for language in ("play-python", "play-arduino"):
            source = self.iklab("follow", "arm.iklab", "--targets", "-", "--format", language, "-o", "-", feed=table("x,y,z", house)).stdout
            chip = run_program(source, "__main__")[1] if language == "play-python" else self.sketch(source)[0]
            ink = self.tools({channel: pulse for _, channel, pulse in chip.log[i:i + 3]} for i in range(0, len(chip.log), 3))
            # One count of the chip is 4.9 µs, or half a degree: about 1.5 mm at the tool, for each servo.
            self.assertLess(max(off_the_line(p, house) for p in ink), 0.002)
            self.assertLess(max(min(math.dist(p, corner) for p in ink) for corner in house), 0.002)

    def test_the_arduino_listener_keeps_its_pace_ignores_noise_and_holds(self):
        def line(body, spoil=0):
            return f"{body}*{(sum(body.encode()) + spoil) % 256}\n"
        feed = line("P 4 1000") + "." + line("P 4 2000", 1) + line("P 4 2500") + line("P 5 900") + "." * 9 + line("P 4 2000") + "." * 100 + line("S")
        chip, answers = self.sketch(self.iklab("export", "arm.iklab", "--format", "listen-arduino", "-o", "-").stdout, "loop", feed=feed)
        # 120° a second is 1,200 µs a second, and it goes on for a quarter of a second with no word.
        self.assertEqual(answers, ["A 4 0 0 0 9 0", "A 4 1000 0 0 9 0", "A 4 1300 0 0 9 0"])
        self.assertAlmostEqual(chip.pulses()[4], 1300, delta=3)

    def board(self):
        board = BoardOnAPort(self.iklab("export", "arm.iklab", "--format", "listen-python", "-o", "-").stdout)
        self.addCleanup(board.close)
        return board

    def test_piped_targets_bring_the_real_arm_there(self):
        board = self.board()
        self.iklab("live", "arm.iklab", "--port", board.port, "--gain", 0.001, "--offset", "0,0,2cm", "--smooth", 0.1, feed="140 30 0\n")
        self.assertLess(math.dist(self.tools([board.chip.pulses()])[0], (0.14, 0.03, 0.02)), 0.002)
        first = [min(at for at, channel, _ in board.chip.log if channel == each) for each in (4, 0, 9)]
        self.assertEqual(first, sorted(first))

    def test_the_arm_holds_when_the_link_drops(self):
        board = self.board()
        with subprocess.Popen([PROGRAM, "live", "arm.iklab", "--port", board.port], cwd=self.folder, text=True,
                              stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as live:
            print("0.14,0.06,0.02", file=live.stdin, flush=True)
            while len(board.chip.pulses()) < 3 and live.poll() is None:
                time.sleep(0.01)
            held, board.is_deaf = board.chip.pulses(), True
            print("0.14,-0.06,0.02", file=live.stdin, flush=True)
            self.assertEqual(live.wait(30), 2)
            self.assertIn("stopped answering", live.stderr.read())
        self.assertEqual(board.chip.pulses(), held)

    def test_a_stream_needs_no_board_and_outlives_a_bad_line(self):
        done = self.iklab("live", "planar-2r", feed="1,1\noops,1\n5,0\n0,2", status=2)
        self.assertEqual([json.loads(line)["reached"] for line in done.stdout.splitlines()], [True, False, True])
        self.assertIn("standard input:2:", done.stderr)
        self.assertIn("not a serial port", self.iklab("live", "arm.iklab", "--port", "arm.iklab", feed="", status=2).stderr)


if __name__ == "__main__":
    unittest.main()

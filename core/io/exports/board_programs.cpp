#include "core/io/exports/board_programs.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/io/text/escape.h"
#include "core/scene/scene_motion.h"

namespace iklab {
namespace {

using Pulses = std::vector<std::vector<double>>;  // for each tick, one for each servo

/// What Servo.h can be asked for: an AVR keeps each bound as a byte's worth of steps from its usual one.
constexpr Interval kPinPulses{200, 2900};

// In bytes. The sketch without its frames, with a margin; what an Uno's bootloader leaves; the frames that fit with the
// core's own tables in the 64 KB that an AVR's pointers reach; and the sketches that an Uno R4 and a Pico take.
constexpr size_t kSketch = 9000, kUnoFlash = 32256, kMegaFrames = 60000, kR4Flash = 200000, kPicoFlash = 1900000;
/// The frames that MicroPython compiles in a heap of 180 KB, which is about what a Pico has free.
constexpr size_t kPicoFrames = 80000;

/// The ticks to keep, so that straight lines between them are within a microsecond of every pulse. A servo's dead band
/// is several times that, and a board has little memory.
std::vector<int> key_ticks(const Pulses& pulses) {
  constexpr int kLongestGap = 255, kLargestChange = 126;  // a byte for each, after rounding
  const auto is_straight = [&](int from, int to) {
    for (size_t i = 0; i < pulses[0].size(); ++i) {
      if (std::abs(pulses[to][i] - pulses[from][i]) > kLargestChange) return false;
      for (int tick = from + 1; tick < to; ++tick) {
        const double on_line =
            std::lerp(pulses[from][i], pulses[to][i], static_cast<double>(tick - from) / (to - from));
        if (std::abs(on_line - pulses[tick][i]) > 1) return false;
      }
    }
    return true;
  };
  std::vector<int> keys = {0};
  for (int tick = 1; tick < count(pulses); ++tick) {
    if (tick + 1 == count(pulses) || tick - keys.back() == kLongestGap || !is_straight(keys.back(), tick + 1))
      keys.push_back(tick);
  }
  return keys;
}

/// A frame is a byte of ticks, and then 128 plus the change of each pulse. What one tick's byte cannot hold follows in
/// frames that take no time.
std::vector<int> packed_frames(const Pulses& pulses) {
  std::vector<int> bytes;
  std::vector<long> reached;
  for (const double pulse : pulses[0]) reached.push_back(std::lround(pulse));
  int before = 0;
  for (const int tick : key_ticks(pulses)) {
    for (bool is_there = false; !is_there;) {
      bytes.push_back(tick - before);
      before = tick;
      is_there = true;
      for (size_t i = 0; i < reached.size(); ++i) {
        const long left = std::lround(pulses[tick][i]) - reached[i], change = std::clamp(left, -127L, 127L);
        bytes.push_back(static_cast<int>(128 + change));
        reached[i] += change;
        is_there = is_there && change == left;
      }
    }
  }
  return bytes;
}

void declare_frames(const std::vector<int>& bytes, size_t frame_size, CodeTemplate& code) {
  const bool is_c = code.language() == Language::C;
  const size_t line_size = frame_size * std::max<size_t>(1, 24 / frame_size), part_size = line_size * (is_c ? 400 : 40);
  std::vector<std::string> parts, names;
  for (size_t start = 0; start < bytes.size(); start += part_size) {
    const size_t end = std::min(start + part_size, bytes.size());
    std::vector<std::string> lines;
    for (size_t at = start; at < end; at += line_size) {
      const std::span line(&bytes[at], std::min(line_size, end - at));
      lines.push_back(is_c ? fmt::format("    {},", fmt::join(line, ","))
                           : fmt::format("    b\"\\x{:02x}\"", fmt::join(line, "\\x")));
    }
    names.push_back(fmt::format("PART_{}", names.size()));
    parts.push_back(
        is_c ? fmt::format("static const uint8_t {}[] PROGMEM = {{\n{}\n}};", names.back(), fmt::join(lines, "\n"))
             : fmt::format("{},", fmt::join(lines, "\n")));
  }
  code.text("PARTS", fmt::format("{}", fmt::join(parts, "\n")));
  code.text("PART_NAMES", fmt::format("{}", fmt::join(names, ", ")));
  code.text("PART_BYTES", std::to_string(part_size));
  code.text("BYTES", std::to_string(bytes.size()));
  code.text("MEGA_ROOM", std::to_string(kMegaFrames));
  code.text("PROGRAM_BYTES", std::to_string(kSketch));
}

struct MemoryNeeds {
  std::string text;  ///< the memory that the frames need, and the boards that have it
  bool is_unusual;   ///< the commonest board is not among them
};

Result<MemoryNeeds> describe_needs(size_t bytes, Language language) {
  const auto kilobytes = [](size_t size) { return (size + 999) / 1000; };
  if (language == Language::Python)
    return MemoryNeeds{
        fmt::format("The path takes {} KB of memory, {}.", kilobytes(bytes),
                    bytes <= kPicoFrames ? "which a Pico has"
                                         : fmt::format("and a Pico under MicroPython has room for {}. Use a board "
                                                       "with more, the Arduino sketch, or a shorter path",
                                                       kilobytes(kPicoFrames))),
        bytes > kPicoFrames};
  const size_t flash = bytes + kSketch;
  if (flash > kPicoFlash)
    return Error{
        fmt::format("the sketch would need {} KB of flash, and even a Pico has only {}. Split the path, or play it "
                    "from iklab through the listener",
                    kilobytes(flash), kilobytes(kPicoFlash))};
  return MemoryNeeds{
      fmt::format("The sketch needs about {} KB of flash. It {}.", kilobytes(flash),
                  flash <= kUnoFlash     ? "fits an Uno or a Nano, and any larger board"
                  : bytes <= kMegaFrames ? "is too large for an Uno or a Nano, and needs a Mega, an Uno R4 or a Pico"
                  : flash <= kR4Flash    ? "is too large for an Uno, a Nano or a Mega, and needs an Uno R4 or a Pico"
                                         : "is too large for any Uno, a Nano or a Mega, and needs a Pico"),
      flash > kUnoFlash};
}

std::string describe_wiring(Wiring wiring, Language language) {
  const std::string supply = " The servos need a supply of their own, with its ground joined to the board's.";
  if (wiring == Wiring::Pins)
    return fmt::format("Each servo's signal wire goes to the {} that is its channel.",
                       language == Language::C ? "pin" : "GP pin") +
           (language == Language::C ? " On an Uno, 14 to 19 are A0 to A5." : "") + supply;
  return (language == Language::C ? "The PCA9685's SDA and SCL go to A4 and A5 on an Uno, an Uno R4 or a Nano, to 20 "
                                    "and 21 on a Mega, and to GP4 "
                                    "and GP5 on a Pico. Its VCC goes to 5 V, or to 3V3 on a Pico."
                                  : "The PCA9685's SDA and SCL go to the Pico's GP4 and GP5, and its VCC to 3V3.") +
         supply;
}

Result<> check_outputs(const ServoBank& bank, Language language) {
  for (const ServoBank::Output& output : bank.outputs) {
    const auto refusal = [&](std::string_view cause) {
      return Error{fmt::format("the servo of \"{}\" is on channel {}, {}. Change it under Servos", output.name,
                               output.channel, cause)};
    };
    if (bank.chain.wiring == Wiring::Pca9685) {
      if (output.channel > 15)
        return refusal("and a PCA9685 has 0 to 15; a higher one must be a pin of the board itself");
    } else if (language == Language::Python) {
      if (output.channel > 28) return refusal("and a Pico's pins go to GP28");
    } else if (output.channel < 2) {
      return refusal("and an Arduino's pins 0 and 1 carry its serial link");
    } else if (output.pulse_us.min < kPinPulses.min || output.pulse_us.max > kPinPulses.max) {
      return refusal(fmt::format("with pulses beyond the {} to {} µs of Servo.h", kPinPulses.min, kPinPulses.max));
    }
  }
  return {};
}

Result<ServoBank> bank_for(const Scene& scene, Language language) {
  Result<ServoBank> bank = servo_bank_of(scene);
  if (!bank) return bank;
  if (const Result<> checked = check_outputs(*bank, language); !checked) return checked.error();
  return bank;
}

CodeTemplate board_template(const Scene& scene, const ServoBank& bank, Language language) {
  CodeTemplate code(language);
  std::vector<CodeTemplate::Record> records;
  for (const ServoBank::Output& output : bank.outputs)
    records.push_back({output.name,
                       {static_cast<double>(output.channel), std::floor(output.pulse_us.min + 1e-6),
                        std::ceil(output.pulse_us.max - 1e-6), std::ceil(output.max_rate - 1e-6)}});
  code.records("Output", "OUTPUTS",
               {{"channel", "of the PCA9685, or a pin", true},
                {"least_us", "the pulses at the ends of its permitted range", true},
                {"greatest_us", "", true},
                {"us_per_second", "how fast its pulse may change"}},
               records);
  code.text("TABLE", "OUTPUTS");
  code.text("COUNT", std::to_string(bank.outputs.size()));
  code.text("NAME", code_text(scene.robot->name));
  declare_wiring(bank.chain.wiring, code);
  code.flag("uncalibrated", bank.guessed.any());
  code.flag("pins", bank.chain.wiring == Wiring::Pins);
  return code;
}

Exported board_program(const CodeTemplate& code, const ServoBank& bank, const std::string& name) {
  Exported program{code.fill(name + (code.language() == Language::C ? ".ino.in" : ".py.in"))};
  program.notes.push_back(describe_wiring(bank.chain.wiring, code.language()));
  std::vector<std::string> channels;
  for (const ServoBank::Output& output : bank.outputs)
    channels.push_back(fmt::format("{} for {}", output.channel, output.name.substr(0, 40)));
  program.notes.push_back(fmt::format("The channels are {}.", fmt::join(channels, ", ")));
  if (bank.guessed.any()) program.warnings.emplace_back(kGuessedServosWarning);
  // A planar closed chain's motors have no limits whose middle would say how their horns are to be mounted.
  for (const ChainServo& fitted : bank.servos) {
    if (!bank.guessed[fitted.variable] || !bank.chain.is_whole_robot() || !bank.chain.plane) continue;
    program.notes.push_back(fmt::format("The usual servo is at 90° when {} is at {}.",
                                        bank.chain.variables[fitted.variable].name,
                                        format_quantity(kPi / 2 - fitted.servo.zero, kDegree)));
  }
  return program;
}

}  // namespace

void declare_wiring(Wiring wiring, CodeTemplate& code) {
  code.text("WIRING", code.wrapped_comment(describe_wiring(wiring, code.language())));
  code.text("LEAST_PIN_US", exact_text(kPinPulses.min));
  code.text("GREATEST_PIN_US", exact_text(kPinPulses.max));
}

Result<Exported> player_program(const Scene& scene, const Trajectory& trajectory, Language language) {
  const Result<ServoBank> bank = bank_for(scene, language);
  if (!bank) return bank.error();
  Pulses pulses;
  for (int tick = 0; tick < trajectory.q.size(); ++tick) {
    Result<std::vector<double>> now = bank->pulses(trajectory.q[tick], trajectory.closure(tick));
    if (!now)
      return Error{fmt::format("After {:.1f} s, {}. A program for servos always keeps the limits. {}",
                               tick * Trajectory::kTick, now.error().message,
                               scene.limits_on
                                   ? "Set the servos up under Servos, and the path will keep to their ranges."
                                   : "Switch them on, to see whether the path can be followed within them.")};
    pulses.push_back(std::move(*now));
  }
  const std::vector<int> frames = packed_frames(pulses);
  const Result<MemoryNeeds> needs = describe_needs(frames.size(), language);
  if (!needs) return needs.error();
  CodeTemplate code = board_template(scene, *bank, language);
  declare_frames(frames, 1 + bank->outputs.size(), code);
  std::vector<long> first;
  for (const double pulse : pulses[0]) first.push_back(std::lround(pulse));
  code.text("FIRST_PULSES", fmt::format("{}", fmt::join(first, ", ")));
  code.text("SECONDS", format_fixed(trajectory.duration(), 1));
  code.text("NEEDS", code.wrapped_comment(needs->text));
  Exported program = board_program(code, *bank, "player");
  std::vector<std::string>& remarks = needs->is_unusual ? program.warnings : program.notes;
  remarks.push_back(needs->text);
  return program;
}

Result<Exported> listener_program(const Scene& scene, Language language) {
  const Result<ServoBank> bank = bank_for(scene, language);
  if (!bank) return bank.error();
  return board_program(board_template(scene, *bank, language), *bank, "listener");
}

}  // namespace iklab

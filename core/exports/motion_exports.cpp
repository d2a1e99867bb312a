#include "core/exports/motion_exports.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/exports/code_template.h"
#include "core/formats/answer_json.h"
#include "core/formats/escape.h"
#include "core/formats/table.h"

namespace iklab {
namespace {

/// The ticks to keep, so that straight lines between them are within a microsecond of every pulse. A servo's dead band
/// is several times that, and a board has little memory.
std::vector<int> key_ticks(const std::vector<std::vector<double>>& pulses) {
  constexpr int kLongestGap = 100;
  const auto is_straight = [&](int from, int to) {
    for (int tick = from + 1; tick < to; ++tick) {
      for (size_t i = 0; i < pulses[0].size(); ++i) {
        if (std::abs(std::lerp(pulses[from][i], pulses[to][i], static_cast<double>(tick - from) / (to - from)) -
                     pulses[tick][i]) > 1)
          return false;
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

CodeTemplate board_template(const Scene& scene, const ServoBank& bank, Language language) {
  CodeTemplate code(language);
  std::string rows;
  for (int i = 0; i < count(bank.outputs); ++i) {
    const ServoBank::Output& output = bank.outputs[i];
    const std::string numbers =
        fmt::format("{}, {:.0f}, {:.0f}, {:.0f}", output.channel, std::floor(output.pulse_us.min),
                    std::ceil(output.pulse_us.max), std::ceil(output.most_rate));
    rows += language == Language::C ? fmt::format("    {{{}}}, /* {} */\n", numbers, code_text(output.name))
                                    : fmt::format("    ({}, {}),\n", code_text(output.name), numbers);
  }
  rows.pop_back();
  code.text("SERVOS", rows);
  code.text("COUNT", std::to_string(bank.outputs.size()));
  code.text("NAME", code_text(scene.robot->name));
  code.flag("uncalibrated", bank.guessed.any());
  return code;
}

Result<ServoBank> bank_for(const Scene& scene, Language language) {
  Result<ServoBank> bank = servo_bank_of(scene);
  for (int i = 0; bank && i < count(bank->outputs); ++i) {
    if (bank->outputs[i].channel > (language == Language::C ? 15 : 28))
      return Error{fmt::format("there is no channel {}: a PCA9685 has 0 to 15, and a Pico's pins go to 28",
                               bank->outputs[i].channel)};
  }
  return bank;
}

}  // namespace

Result<Trajectory> whole_trajectory(const Scene& scene) {
  Motion motion = motion_of(scene);
  if (const std::optional<std::string> trouble = trouble_with(scene, motion)) return Error{*trouble};
  return std::move(motion.trajectory);
}

std::string trajectory_csv(const Chain& chain, const Trajectory& trajectory) {
  std::string text = "time";
  for (const char* suffix : {"", " speed", " acceleration"}) {
    for (const Variable& variable : chain.variables) text.append(",").append(csv_text(variable.name + suffix));
  }
  text += trajectory.grasps.empty() ? "\n" : ",gripper\n";
  for (int tick = 0; tick < trajectory.q.size(); ++tick) {
    text += fmt::format("{:.2f}", tick * Trajectory::kTick);
    for (int j = 0; j < chain.dof(); ++j) text.append(",").append(exact_text(trajectory.q.at(tick, j)));
    for (int j = 0; j < chain.dof(); ++j) text += fmt::format(",{:.9g}", trajectory.speed(tick, j) + 0.0);
    for (int j = 0; j < chain.dof(); ++j) text += fmt::format(",{:.9g}", trajectory.acceleration(tick, j) + 0.0);
    text += trajectory.grasps.empty() ? "\n" : fmt::format(",{:.3g}\n", trajectory.closure(tick));
  }
  return text;
}

std::string trajectory_json(const Scene& scene, const Trajectory& trajectory) {
  const Chain chain = scene.chain();
  const auto list = [&](const auto& item) {
    std::string items;
    for (int j = 0; j < chain.dof(); ++j) items.append(j > 0 ? ", " : "").append(item(j));
    return items;
  };
  std::string text = fmt::format(
      "{{\"header\": {{\"stamp\": {{\"sec\": 0, \"nanosec\": 0}}, \"frame_id\": {}}},\n \"joint_names\": [{}],\n "
      "\"points\": [",
      json_text(scene.robot->links[scene.base].name), list([&](int j) { return json_text(chain.variables[j].name); }));
  for (int tick = 0; tick < trajectory.q.size(); ++tick) {
    const long long nanoseconds = tick * std::llround(1e9 * Trajectory::kTick);
    text += fmt::format(
        R"({}{{"positions": [{}], "velocities": [{}], "accelerations": [{}], "effort": [], "time_from_start": {{"sec": {}, "nanosec": {}}}}})",
        tick > 0 ? ",\n  " : "\n  ", list([&](int j) { return exact_text(trajectory.q.at(tick, j)); }),
        list([&](int j) { return exact_text(trajectory.speed(tick, j)); }),
        list([&](int j) { return exact_text(trajectory.acceleration(tick, j)); }), nanoseconds / 1000000000,
        nanoseconds % 1000000000);
  }
  return text + "\n]}\n";
}

Result<std::string> player_program(const Scene& scene, const Trajectory& trajectory, Language language) {
  const Result<ServoBank> bank = bank_for(scene, language);
  if (!bank) return bank.error();
  std::vector<std::vector<double>> pulses;
  for (int tick = 0; tick < trajectory.q.size(); ++tick) {
    Result<std::vector<double>> now = bank->pulses(trajectory.q[tick], trajectory.closure(tick));
    if (!now)
      return Error{
          fmt::format("After {:.1f} s, {}. Set the servos up under Servos with the limits on, and the path will keep "
                      "to their ranges.",
                      tick * Trajectory::kTick, now.error().message)};
    pulses.push_back(std::move(*now));
  }
  // Python holds the numbers as bytes, since a tuple of them would take several times the memory.
  std::string rows;
  int before = 0;
  for (const int tick : key_ticks(pulses)) {
    std::vector<long> numbers = {std::lround(1000 * Trajectory::kTick) * (tick - std::exchange(before, tick))};
    for (const double pulse : pulses[tick]) numbers.push_back(std::lround(pulse));
    if (language == Language::C) {
      rows += fmt::format("    {{{}}},\n", fmt::join(numbers, ", "));
      continue;
    }
    rows += "    b\"";
    for (const long number : numbers) rows += fmt::format("\\x{:02x}\\x{:02x}", number >> 8, number & 255);
    rows += "\"\n";
  }
  rows.pop_back();
  CodeTemplate code = board_template(scene, *bank, language);
  code.text("FRAMES", rows);
  code.text("SECONDS", format_fixed(trajectory.duration(), 1));
  return code.fill(language == Language::C ? "player.ino.in" : "player.py.in");
}

Result<std::string> listener_program(const Scene& scene, Language language) {
  const Result<ServoBank> bank = bank_for(scene, language);
  if (!bank) return bank.error();
  return board_template(scene, *bank, language).fill(language == Language::C ? "listener.ino.in" : "listener.py.in");
}

}  // namespace iklab

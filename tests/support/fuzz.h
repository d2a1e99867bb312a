// Damages good files at random. A reader must refuse each, naming the file, or give something that can be used.
// It is meant for the sanitizers. IKLAB_FUZZ_ROUNDS makes it longer.
#pragma once

#include "core/io/exports/exports.h"
#include "core/io/scene/scene_file.h"
#include "core/io/text/text_file.h"
#include "core/kinematics/mobility.h"
#include "tests/support/checks.h"

namespace iklab {

inline std::string damaged(std::string text, Rng& rng) {
  const std::array<std::string_view, 28> splinters = {
      "-",  "0", "9e99", "1e-300", "nan", ",",    ";", "\"", "\n", "<", "/>", "[", "}", "*",
      "q1", "(", "\xff", "°",      "pi",  "null", "=", "_{", "'",  ":", "]",  ")", "%", "."};
  for (int change = rng.below(3); change >= 0 && !text.empty(); --change) {
    const size_t at = rng.below(count(text)), length = 1 + rng.below(rng.chance(0.8) ? 3 : 80);
    const size_t digit = std::min(text.find_first_of("0123456789", at), text.size() - 1);
    switch (rng.below(5)) {
      case 0: text.erase(at, length); break;
      case 1: text.insert(rng.below(count(text)), text.substr(at, length)); break;
      case 2: text[at] = static_cast<char>(rng.below(256)); break;
      case 3: text.replace(digit, 1, splinters[rng.below(4)]); break;
      default: text.insert(at, splinters[rng.below(count(splinters))]);
    }
  }
  const Result<std::string> decoded = to_utf8(text);
  return decoded ? *decoded : text;
}

inline void use(const Scene& scene, Rng& rng) {
  if (!rng.chance(0.1)) return;  // solving costs far more than reading
  if (scene.body) return void(export_scene(export_formats()[rng.below(count(export_formats()))], scene, {}));
  const Chain chain = scene.chain();
  const IkResult answer =
      SerialSolver(chain, task_for(chain, scene.target().task)).solve({scene.target().goal, scene.q});
  EXPECT_TRUE((answer.solutions.empty() ? answer.nearest->q : answer.solutions[0].q).allFinite()) << scene_text(scene);
  (void)export_formats()[rng.below(count(export_formats()))].write(scene, {});
}

/// With a `share` of 5, this is one of five that split the rounds between them.
template <class Read>
void fuzz(const std::string& good, Read read, int share = 1) {
  const char* asked = std::getenv("IKLAB_FUZZ_ROUNDS");
  Rng rng(1);
  int refused = 0;
  const int rounds = (asked != nullptr ? std::stoi(asked) : 1500) / share;
  for (int round = 0; round < rounds; ++round) {
    const std::string text = damaged(good, rng), message = read(text, rng);
    refused += message.empty() ? 0 : 1;
    ASSERT_TRUE(message.empty() || message.starts_with("file:") || message.starts_with("file.")) << message << "\n"
                                                                                                 << text;
  }
  EXPECT_GT(refused, 0);
  EXPECT_LT(refused, rounds);
}

}  // namespace iklab

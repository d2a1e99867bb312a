#pragma once

#include "core/scene/scene.h"

namespace iklab {

/// The version of `.iklab` files that this program writes, and the newest that it reads.
inline constexpr int kSceneVersion = 5;

[[nodiscard]] Result<Scene> parse_scene(std::string_view text, const std::string& file);
[[nodiscard]] std::string scene_text(const Scene& scene);

class JsonNode;
/// For a scene inside another file.
[[nodiscard]] Scene read_scene(const JsonNode& root);

}  // namespace iklab

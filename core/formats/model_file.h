#pragma once

#include <filesystem>

#include "core/learned/examples.h"
#include "core/scene/scene.h"

namespace iklab {

/// The version of `.ikmodel` files that this program writes, and the newest that it reads.
inline constexpr int kModelVersion = 1;

[[nodiscard]] std::string model_text(const Model& model);
[[nodiscard]] Result<Model> parse_model(std::string_view text, const std::string& file);
/// Refuses a model that was trained on any other chain.
[[nodiscard]] Result<Model> read_model_for(const Chain& chain, const std::filesystem::path& file);

/// The scene's arm, to learn.
[[nodiscard]] Pupil pupil_of(const Scene& scene);

}  // namespace iklab

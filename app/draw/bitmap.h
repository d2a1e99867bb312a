#pragma once

#include <filesystem>
#include <glm/glm.hpp>
#include <glm/gtc/type_precision.hpp>
#include <memory>
#include <vector>

namespace iklab {

/// Red, green, blue and opacity bytes, row by row from the bottom left.
struct Bitmap {
  int width = 0, height = 0;
  std::vector<glm::u8vec4> texels;

  [[nodiscard]] glm::u8vec4& at(int x, int y) { return texels[static_cast<size_t>(y) * width + x]; }
  [[nodiscard]] glm::u8vec4 at(int x, int y) const { return texels[static_cast<size_t>(y) * width + x]; }
};

/// The same picture with neither side above `longest`, each texel the mean of those that it stands for.
[[nodiscard]] Bitmap shrunk(Bitmap bitmap, int longest);

/// A texture with more pixels than this is not read.
inline constexpr long kLargestTexture = 8192L * 4096;

/// The bytes of a PNG or JPEG file as a picture, no larger than a robot on a screen has use for. Null if it cannot be
/// read.
[[nodiscard]] std::shared_ptr<const Bitmap> decode_texture(std::string_view file);

}  // namespace iklab

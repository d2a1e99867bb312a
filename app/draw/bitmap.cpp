#include "app/draw/bitmap.h"

#include <algorithm>

#ifdef IKLAB_READS_IMAGES
#include <stb_image.h>
#endif

namespace iklab {

Bitmap shrunk(Bitmap bitmap, int longest) {
  const int side = std::max(bitmap.width, bitmap.height);
  if (side <= longest) return bitmap;
  Bitmap small{std::max(1, bitmap.width * longest / side), std::max(1, bitmap.height * longest / side)};
  for (int y = 0; y < small.height; ++y) {
    for (int x = 0; x < small.width; ++x) {
      // A colour counts for as much as it is opaque.
      glm::vec4 sum(0);
      float texels = 0;
      for (int row = y * bitmap.height / small.height; row < (y + 1) * bitmap.height / small.height; ++row) {
        for (int column = x * bitmap.width / small.width; column < (x + 1) * bitmap.width / small.width; ++column) {
          const glm::vec4 texel = bitmap.at(column, row);
          sum += texel.a * glm::vec4(texel.r, texel.g, texel.b, 1);
          ++texels;
        }
      }
      small.texels.emplace_back(glm::vec4(glm::vec3(sum) / std::max(sum.a, 1.0F), sum.a / texels) + 0.5F);
    }
  }
  return small;
}

std::shared_ptr<const Bitmap> decode_texture([[maybe_unused]] std::string_view file) {
#ifdef IKLAB_READS_IMAGES
  constexpr int kLongestSide = 1024;

  const auto* bytes = reinterpret_cast<const stbi_uc*>(file.data());
  const auto size = static_cast<int>(file.size());
  Bitmap bitmap;
  if (stbi_info_from_memory(bytes, size, &bitmap.width, &bitmap.height, nullptr) == 0 ||
      static_cast<double>(bitmap.width) * bitmap.height > kLargestTexture)
    return nullptr;
  const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
      stbi_load_from_memory(bytes, size, &bitmap.width, &bitmap.height, nullptr, 3), stbi_image_free);
  if (!pixels) return nullptr;
  bitmap.texels.reserve(static_cast<size_t>(bitmap.width) * bitmap.height);
  for (int y = bitmap.height - 1; y >= 0; --y) {
    const stbi_uc* pixel = pixels.get() + size_t{3} * y * bitmap.width;
    for (int x = 0; x < bitmap.width; ++x, pixel += 3) bitmap.texels.emplace_back(pixel[0], pixel[1], pixel[2], 255);
  }
  return std::make_shared<const Bitmap>(shrunk(std::move(bitmap), kLongestSide));
#else
  return nullptr;
#endif
}

}  // namespace iklab

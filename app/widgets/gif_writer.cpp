#include "app/widgets/gif_writer.h"

#include <gif_lib.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

#include "core/math/types.h"

namespace iklab {
namespace {

constexpr int kUnchanged = 255;

/// Colours that agree in the first five bits of each part.
struct ColourBin {
  Vec3 sum = Vec3::Zero();
  int pixels = 0, index = 0;
};

int bin_of(const unsigned char* pixel) { return (pixel[0] >> 3) << 10 | (pixel[1] >> 3) << 5 | pixel[2] >> 3; }

/// The commonest colours. Every bin is given the nearest of them.
std::array<GifColorType, 256> choose_colours(std::vector<ColourBin>& bins) {
  std::vector<ColourBin*> used;
  for (ColourBin& bin : bins) {
    if (bin.pixels > 0) used.push_back(&bin);
  }
  std::stable_sort(used.begin(), used.end(),
                   [](const ColourBin* a, const ColourBin* b) { return a->pixels > b->pixels; });
  std::vector<Vec3> chosen;
  std::array<GifColorType, 256> colours{};
  for (ColourBin* bin : used) {
    const Vec3 mean = bin->sum / bin->pixels;
    if (count(chosen) < kUnchanged) {
      const Eigen::Matrix<GifByteType, 3, 1> bytes = mean.array().round().cast<GifByteType>();
      colours[chosen.size()] = {bytes[0], bytes[1], bytes[2]};
      chosen.push_back(mean);
    }
    const auto is_nearer = [&](const Vec3& a, const Vec3& b) {
      return (a - mean).squaredNorm() < (b - mean).squaredNorm();
    };
    bin->index = static_cast<int>(std::min_element(chosen.begin(), chosen.end(), is_nearer) - chosen.begin());
  }
  return colours;
}

}  // namespace

GifWriter::GifWriter(int width, int height) : width_(width), height_(height) {
  const auto append = [](GifFileType* file, const GifByteType* bytes, int size) {
    static_cast<std::string*>(file->UserData)->append(bytes, bytes + size);
    return size;
  };
  int error = 0;
  GifFileType* file = EGifOpen(&bytes_, append, &error);
  if (file == nullptr) throw std::bad_alloc();
  file_ = file;
  EGifSetGifVersion(file, true);
  EGifPutScreenDesc(file, width, height, 8, 0, nullptr);
  constexpr std::array<unsigned char, 3> kForever = {1, 0, 0};
  EGifPutExtensionLeader(file, APPLICATION_EXT_FUNC_CODE);
  EGifPutExtensionBlock(file, 11, "NETSCAPE2.0");
  EGifPutExtensionBlock(file, 3, kForever.data());
  EGifPutExtensionTrailer(file);
}

GifWriter::~GifWriter() { (void)finish(); }

void GifWriter::add(const Bitmap& frame, int hundredths_of_a_second) {
  std::vector<unsigned char> pixels;  // red, green and blue, top row first
  pixels.reserve(3 * frame.texels.size());
  for (int y = frame.height - 1; y >= 0; --y) {
    for (int x = 0; x < frame.width; ++x)
      pixels.insert(pixels.end(), {frame.at(x, y).r, frame.at(x, y).g, frame.at(x, y).b});
  }
  const auto has_changed = [&](size_t at) { return last_.empty() || std::memcmp(&pixels[at], &last_[at], 3) != 0; };
  std::vector<ColourBin> bins(1 << 15);
  for (size_t at = 0; at < pixels.size(); at += 3) {
    if (!has_changed(at)) continue;
    ColourBin& bin = bins[bin_of(&pixels[at])];
    bin.sum += Vec3(pixels[at], pixels[at + 1], pixels[at + 2]);
    ++bin.pixels;
  }
  std::array<GifColorType, 256> colours = choose_colours(bins);
  std::vector<GifPixelType> indices(pixels.size() / 3, kUnchanged);
  for (size_t i = 0; i < indices.size(); ++i) {
    if (has_changed(3 * i)) indices[i] = static_cast<GifPixelType>(bins[bin_of(&pixels[3 * i])].index);
  }
  auto* file = static_cast<GifFileType*>(file_);
  const GraphicsControlBlock control{DISPOSE_DO_NOT, false, hundredths_of_a_second, kUnchanged};
  std::array<GifByteType, 4> extension{};
  EGifPutExtension(file, GRAPHICS_EXT_FUNC_CODE, static_cast<int>(EGifGCBToExtension(&control, extension.data())),
                   extension.data());
  const ColorMapObject map{256, 8, false, colours.data()};
  EGifPutImageDesc(file, 0, 0, width_, height_, false, &map);
  EGifPutLine(file, indices.data(), count(indices));
  last_ = pixels;
}

std::string GifWriter::finish() {
  int error = 0;
  if (file_ != nullptr) EGifCloseFile(static_cast<GifFileType*>(std::exchange(file_, nullptr)), &error);
  return std::move(bytes_);
}

}  // namespace iklab

#pragma once

#include <memory>
#include <string>
#include <vector>

#include "app/draw/bitmap.h"

namespace iklab {

/// An animated GIF that loops. Each frame holds only the pixels that have changed, with 255 colours of its own.
class GifWriter {
 public:
  GifWriter(int width, int height);
  ~GifWriter();
  GifWriter(const GifWriter&) = delete;
  GifWriter& operator=(const GifWriter&) = delete;

  void add(const Bitmap& frame, int hundredths_of_a_second);
  [[nodiscard]] std::string finish();

 private:
  int width_, height_;
  std::string bytes_;
  std::vector<unsigned char> last_;
  void* file_;  // giflib's; its header is kept out of this one for the sake of its macros
};

}  // namespace iklab

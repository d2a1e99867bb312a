#include "app/draw/palette.h"

#include <array>

namespace iklab {

Colour Palette::branch(int slot) const {
  constexpr std::array<std::uint32_t, 16> kColours = {0x0072B2, 0xE69F00, 0x009E73, 0xCC79A7, 0x56B4E9, 0xD55E00,
                                                      0x7B61D1, 0x8F8F26, 0x1B9AAA, 0xA6611A, 0x66BB3A, 0xAA3377,
                                                      0x3F51B5, 0xEE8866, 0x607D8B, 0xC9B400};
  const Colour colour = rgb(kColours[slot % kColours.size()]);
  return dark ? mixed(colour, Colour(1), slot == 0 ? 0.22F : 0.1F) : colour;
}

Colour Palette::axis(int index) const {
  const Colour colour = rgb(std::array<std::uint32_t, 3>{0xD6403F, 0x2E9E5B, 0x2F6BDB}[index]);
  return dark ? mixed(colour, Colour(1), 0.2F) : colour;
}

const Palette& palette_of(bool dark) {
  static const Palette kLight{.dark = false,
                              .panel = rgb(0xFFFFFF),
                              .canvas = rgb(0xF6F8FB),
                              .field = rgb(0xF0F2F6),
                              .field_hovered = rgb(0xE4E8EF),
                              .border = rgb(0xDFE3EA),
                              .grid = rgb(0xE3E7EE),
                              .text = rgb(0x1C2330),
                              .muted = rgb(0x647086),
                              .accent = rgb(0x0072B2),
                              .on_accent = rgb(0xFFFFFF),
                              .good = rgb(0x1E8A5A),
                              .warning = rgb(0xA96F00),
                              .bad = rgb(0xC8372F),
                              .velocity = rgb(0x7B61D1),
                              .metal = rgb(0x364052),
                              .structure = rgb(0xA9B2C3),
                              .highlight = rgb(0xD6187A),
                              .obstacle = rgb(0xB59B7C),
                              .shell = rgb(0xEEF0F4),
                              .trim = rgb(0x394252),
                              .outline = rgb(0x2B3340)};
  static const Palette kDark{.dark = true,
                             .panel = rgb(0x1B2029),
                             .canvas = rgb(0x12161D),
                             .field = rgb(0x272E3A),
                             .field_hovered = rgb(0x333C4B),
                             .border = rgb(0x2E3644),
                             .grid = rgb(0x232A35),
                             .text = rgb(0xE7EBF2),
                             .muted = rgb(0x98A3B6),
                             .accent = rgb(0x4BA6E0),
                             .on_accent = rgb(0x0B1620),
                             .good = rgb(0x52C793),
                             .warning = rgb(0xE8B04A),
                             .bad = rgb(0xF47A70),
                             .velocity = rgb(0xA48FF0),
                             .metal = rgb(0xB9C2D2),
                             .structure = rgb(0x59647A),
                             .highlight = rgb(0xFF6FB5),
                             .obstacle = rgb(0x96805F),
                             .shell = rgb(0xC5CBD6),
                             .trim = rgb(0x5A6579),
                             .outline = rgb(0x0A0D12)};
  return dark ? kDark : kLight;
}

const Palette& paper_palette() {
  static const Palette kPaper = [] {
    Palette paper = palette_of(false);
    paper.canvas = Colour(1);
    return paper;
  }();
  return kPaper;
}

}  // namespace iklab

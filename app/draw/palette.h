#pragma once

#include <cstdint>
#include <glm/vec4.hpp>

namespace iklab {

/// Red, green, blue and opacity, from 0 to 1.
using Colour = glm::vec4;

[[nodiscard]] inline Colour rgb(std::uint32_t hex) {
  return Colour(hex >> 16 & 255, hex >> 8 & 255, hex & 255, 255) / 255.0F;
}
[[nodiscard]] inline Colour faded(Colour colour, float opacity) {
  return {colour.r, colour.g, colour.b, colour.a * opacity};
}
[[nodiscard]] inline Colour mixed(Colour from, Colour to, float share) { return from + share * (to - from); }

struct Palette {
  bool dark;
  Colour panel, canvas, field, field_hovered, border, grid, text, muted, accent, on_accent;
  Colour good, warning, bad, velocity, metal, structure;
  Colour highlight;  ///< for what is pointed at somewhere else
  Colour obstacle;
  Colour shell, trim, outline;  ///< of a robot's body: most of it, its dark parts, and the line round it

  /// Branch colours begin with those of Okabe and Ito, which colour-blind people can tell apart.
  [[nodiscard]] Colour branch(int slot) const;
  /// The same, made dark or light enough to read as text.
  [[nodiscard]] Colour branch_text(int slot) const { return mixed(branch(slot), text, slot == 0 ? 0.0F : 0.3F); }
  [[nodiscard]] Colour axis(int index) const;
};

[[nodiscard]] const Palette& palette_of(bool dark);
/// The light one, on white.
[[nodiscard]] const Palette& paper_palette();

}  // namespace iklab

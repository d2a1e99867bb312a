#pragma once

#include <string>
#include <vector>

#include "app/draw/draw_list.h"

namespace iklab {

/// Puts each label beside its point, on the side where it covers least of the arms. It never covers another label, nor
/// anything that has been reserved. One that has to stand off is joined to its point by a line, and one for which there
/// is no room at all is left out.
class LabelPlacer {
 public:
  LabelPlacer(const Rect& view, float scale, MeasureText measure)
      : view_(view), scale_(scale), measure_(std::move(measure)) {}

  void avoid(const Outline& line);
  void reserve(const Rect& box) { taken_.push_back(box); }
  /// `clearance` is the radius of what is being labelled; `toward` is the side to prefer.
  void add(Marks& marks, Pixel anchor, float clearance, Pixel toward, const std::string& text, Colour colour,
           TextStyle style);
  /// Puts a card behind the label that was last added to `marks`, for one that lies over a busy picture.
  void back_with(Marks& marks, Colour card) const;

 private:
  /// Infinite where a label may not be.
  [[nodiscard]] float crowding(const Rect& box) const;

  Rect view_;
  float scale_;
  MeasureText measure_;
  std::vector<Pixel> obstacles_;
  std::vector<Rect> taken_;
  std::optional<Rect> last_;
};

}  // namespace iklab

#pragma once

#include "app/draw/labels.h"
#include "app/frame/context.h"
#include "core/scene/edits.h"

namespace iklab {

/// How far a handle has been dragged since it was grabbed.
struct DragDelta {
  Vec3 shift = Vec3::Zero();
  double angle = 0;
  Vec3 from = Vec3::Zero();  // the point of its line or plane that was grabbed
  Ray ray{};                 // through the pointer, for a click
};

/// Something in the view that can be dragged or clicked: where it is, how it may move, and what that does.
struct Handle {
  enum class Freedom { Click, AlongLine, InPlane, AboutAxis };
  enum class Shape { Hidden, Bullseye, Pin, Knob, Arrow, Ring, Patch };

  std::string name;
  std::string hint;
  Freedom freedom = Freedom::Click;
  Vec3 origin = Vec3::Zero();
  Vec3 direction = Vec3::UnitZ();  ///< the line, the plane's normal, or the axis

  Shape shape = Shape::Hidden;
  Outline outline;
  std::optional<Pixel> stem;  ///< a knob is joined to this by a line
  float reach = 0;            ///< how far from the outline it can be grabbed
  Colour colour{0};
  int branch = -1;  ///< what lights up while it is hovered
  int joint = -1;

  /// The edits for a drag. It holds what it needs of the scene as it was when the handle was made.
  std::function<std::vector<Edit>(const DragDelta&, const FrameContext& now)> edits;
  /// For a handle that changes the state of its own view, in place of `edits`.
  std::function<void(const DragDelta&)> adjusts;
  int item = -1;  ///< of the open page, which lights up too

  /// What taking hold of it makes the chosen one.
  std::function<void(ViewState&)> chooses;
  /// It is drawn only while the pointer is near its origin, since it would cover the wrist.
  bool waits_for_pointer = false;
};
using Handles = std::vector<Handle>;

/// A knob that is dragged in the plane that faces the user. It does nothing until it is given its edits.
[[nodiscard]] Handle knob_at(const FrameContext& context, std::string name, std::string hint, const Vec3& at,
                             Colour colour);

[[nodiscard]] const Handle* pick(const Handles& handles, Pixel pointer);
void draw_handles(const FrameContext& context, const Handles& handles, const std::string& lit, LabelPlacer& labels,
                  DrawList& picture);

/// A handle in the hand: it turns the pointer's travel into a `DragDelta`.
class Grab {
 public:
  Grab(Handle handle, const Camera& camera, Pixel pointer);

  [[nodiscard]] const Handle& handle() const { return handle_; }
  [[nodiscard]] DragDelta drag_to(const Camera& camera, Pixel pointer);

 private:
  [[nodiscard]] std::optional<Vec3> point_under(const Camera& camera, Pixel pointer) const;

  Handle handle_;
  Pixel start_pointer_;
  std::optional<Vec3> start_, last_;
  DragDelta drag_;
};

}  // namespace iklab

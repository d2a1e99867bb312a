#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/frame/context.h"
#include "app/frame/overlay.h"

namespace iklab {

// The gallery shows each branch in a tile of its own, and all with one camera.

/// Why there can be no gallery of what is on screen, if there cannot.
[[nodiscard]] std::optional<std::string> why_no_gallery(const FrameContext& context);
[[nodiscard]] inline bool shows_gallery(const FrameContext& context) {
  return context.view.gallery.is_on && !why_no_gallery(context);
}

/// Gives any new branch a place. A place is kept when its branch has gone, for as long as the arm and its task stay.
void update_places(const FrameContext& context, GalleryState& gallery);

struct GalleryLayout {
  struct Tile {
    Branch place;     ///< its name and its usual colour, with no solution
    int branch = -1;  ///< among the result's, or −1 if there is none here now. Two tiles share one that has merged.
    Rect rect;
    Camera camera;                    ///< whose rectangle is the part that has the picture
    std::vector<std::string> titles;  ///< as much of its name as no heading gives, line by line
  };
  Rect header;
  std::vector<std::pair<Rect, std::string>> headings;
  std::vector<Tile> tiles;
  int values_per_line = 0;  ///< of the joints, at the foot of a tile; 0 if there is no room for them
  int left_out = 0;         ///< branches that have no tile

  /// Null if there is none.
  [[nodiscard]] const Tile* tile_at(Pixel p) const;
  /// That of the active branch, or else the first. There is always one.
  [[nodiscard]] const Tile& active_tile(const SolveResult& result) const;
};

/// Heights in a tile, in points.
inline constexpr float kTileLine = 17, kTilePadding = 6;

[[nodiscard]] GalleryLayout gallery_layout(const FrameContext& context);

/// The scene as a tile has it. The tile must outlive it.
[[nodiscard]] FrameContext tile_context(const FrameContext& context, const GalleryLayout::Tile& tile);

/// The gallery if it is shown, or else the overlaid view. `lit` names the handle under the pointer.
[[nodiscard]] DrawList picture_of(const FrameContext& context, const Overlays& overlays, const std::string& lit,
                                  const MeasureText& measure);

/// The view's camera, or in the gallery that of the active branch's tile.
[[nodiscard]] inline Camera camera_in_use(const FrameContext& context) {
  return shows_gallery(context) ? gallery_layout(context).active_tile(context.result).camera : context.camera;
}

/// A page draws on the active branch, so only its tile has the overlays.
[[nodiscard]] inline Overlays overlays_in(const FrameContext& tile, const Overlays& overlays) {
  return tile.active >= 0 && tile.active == tile.result.active ? overlays : Overlays();
}

}  // namespace iklab

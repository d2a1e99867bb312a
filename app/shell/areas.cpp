#include "app/shell/areas.h"

#include <algorithm>

namespace iklab {
namespace {

// In points.
constexpr float kFoldedColumn = 20;
constexpr float kSidePage = 440;
constexpr float kNarrowestView = 420;  ///< beside a page
constexpr float kWideGallery = 1000;
constexpr float kTallView = 376;  ///< over a page
constexpr float kShortestPage = 225;

Areas share_with_page(const LayoutNeeds& needs, const LayoutChoices& choices) {
  const auto px = [&](float points) { return std::round(points * needs.scale); };
  const Rect& room = needs.room;
  const bool is_enlarged = choices.enlarges_page && needs.page > 0;
  const auto width_of = [&](float column, bool is_folded) {
    return is_folded ? std::min(column, px(kFoldedColumn)) : column;
  };
  const auto middle = [&](bool folds_left, bool folds_right) {
    return room.size().x - width_of(needs.left, folds_left) - width_of(needs.right, folds_right);
  };

  Areas areas;
  areas.left.is_folded = choices.folds_left.value_or(is_enlarged);
  const bool wants_side = needs.page > 0 && needs.page_prefers_side;
  const float for_both = px(kSidePage + kNarrowestView), unfolded = middle(areas.left.is_folded, false);
  const bool makes_room = (wants_side && unfolded < for_both && middle(areas.left.is_folded, true) >= for_both) ||
                          (needs.right_is_spare && unfolded < px(kWideGallery));
  areas.right.is_folded = choices.folds_right.value_or(needs.right_may_fold && (is_enlarged || makes_room));
  const float width = middle(areas.left.is_folded, areas.right.is_folded), bottom = room.max.y - needs.tabs;
  const float left = room.min.x + width_of(needs.left, areas.left.is_folded), right = left + std::max(width, 2.0F);
  areas.left.rect = {room.min, {left, room.max.y}};
  areas.right.rect = {{right, room.min.y}, {room.max.x, bottom}};
  areas.tabs = {{left, bottom}, room.max};
  areas.viewport = areas.page = {{left, room.min.y}, {right, std::max(bottom, room.min.y + 2)}};

  const float height = areas.viewport.size().y;
  areas.is_page_beside = wants_side && width >= for_both;
  if (areas.is_page_beside) {
    // A square plot has no use for more width than height.
    const float share = std::min(is_enlarged ? 0.68F * width : 0.45F * width, is_enlarged ? INFINITY : 0.8F * height);
    areas.viewport.max.x = areas.page.min.x = right - std::round(std::max(px(kSidePage), share));
    return areas;
  }
  const float usual =
      std::max(std::min(0.42F * height, height - px(kTallView)), std::min(px(kShortestPage), 0.5F * height));
  const float wanted = is_enlarged ? 0.74F * height : choices.page_share ? *choices.page_share * height : usual;
  areas.viewport.max.y = areas.page.min.y = areas.page.max.y - std::round(std::min(wanted, needs.page));
  return areas;
}

}  // namespace

Areas share_out(const LayoutNeeds& needs, const LayoutChoices& choices) {
  Areas areas = share_with_page(needs, choices);
  areas.transport = areas.viewport;
  areas.viewport.max.y = areas.transport.min.y =
      std::max(areas.viewport.max.y - needs.transport, areas.viewport.min.y + 1);
  return areas;
}

}  // namespace iklab

// Which tiles a gallery has, and where each of them is.
#include <algorithm>

#include "app/draw/type.h"
#include "app/robot/branch_text.h"
#include "app/robot/gallery/gallery.h"

namespace iklab {
namespace {

constexpr int kMostTiles = 16;

/// Every name that these two-way choices can make, in the order of their slots.
Branches every_name(const Bends& bends) {
  Branches names;
  names.reserve(size_t{1} << bends.size());
  for (int slot = 0; slot < 1 << bends.size(); ++slot) names.push_back({{}, bends_in_slot(bends, slot), slot});
  return names;
}

/// A branch in which two have merged belongs in the places of both.
bool belongs_in(const Branch& place, const Branch& branch) {
  if (place.bends.empty() || branch.bends.empty())
    return place.bends.empty() && branch.bends.empty() && place.slot == branch.slot;
  return std::ranges::equal(place.bends, branch.bends, [](const Bend& own, const Bend& other) {
    return other.side() == 2 || other.words[0] == other.words[1] || own.words[own.side()] == other.words[other.side()];
  });
}

/// The number of columns that makes the pictures largest, and leaves each tile the room for its `text` if it can.
int columns_for(int tiles, bool are_named, Pixel room, Pixel text) {
  int best = 1;
  float largest = -INFINITY;
  for (int columns = 1; columns <= tiles; ++columns) {
    if (are_named && tiles % columns != 0) continue;
    const int rows = (tiles + columns - 1) / columns;
    // In two rows, names that differ in their last word stand one above the other, which is worth some size.
    const Pixel cell = room / Pixel(glm::ivec2(columns, rows));
    const float side = std::min(cell.x, cell.y - text.y) * (are_named && rows == 2 && columns > 1 ? 1.25F : 1) -
                       12 * std::max(0.0F, text.x - cell.x);
    if (side <= largest) continue;
    largest = side;
    best = columns;
  }
  return best;
}

/// The words on as few lines as they fit.
std::vector<std::string> name_lines(const Branch& place, float width, const MeasureText& measure) {
  if (place.bends.empty()) return {place.name()};
  std::vector<std::string> lines;
  for (const Bend& bend : place.bends) {
    const std::string word(bend.words[bend.side()]);
    if (lines.empty() || measure(lines.back() + " · " + word, TextStyle::SmallBold).x > width) {
      lines.push_back(word);
    } else {
      lines.back() += " · " + word;
    }
  }
  return lines;
}

/// Shares a tile's height among its name, its remark, its picture and its joints' values.
void fit_pictures(const FrameContext& context, GalleryLayout& layout) {
  size_t title_lines = 1;
  for (const GalleryLayout::Tile& tile : layout.tiles) title_lines = std::max(title_lines, tile.titles.size());
  const Pixel size = layout.tiles[0].rect.size();
  const int joints = count(listed_joints(context));
  const int most =
      std::max(1, static_cast<int>((size.x - context.px(2 * kTilePadding)) / context.px(joints > 6 ? 31 : 35)));
  const int value_lines = (joints + most - 1) / most;
  const float top = std::round(context.px(kTilePadding + kTileLine * static_cast<float>(title_lines + 1)));
  float bottom = std::round(context.px(kTilePadding + kTileLine * static_cast<float>(value_lines)));
  layout.values_per_line = (joints + value_lines - 1) / value_lines;
  if (size.y - top - bottom < 0.58F * size.y) {
    bottom = std::round(context.px(kTilePadding));
    layout.values_per_line = 0;
  }
  for (GalleryLayout::Tile& tile : layout.tiles) {
    const Pixel corner = tile.rect.min + Pixel(2, top);
    tile.camera.rect = {corner, glm::max(tile.rect.max - Pixel(2, bottom), corner + 1.0F)};
    tile.camera.margin = Pixel(context.px(3), 0);
  }
}

}  // namespace

std::optional<std::string> why_no_gallery(const FrameContext& context) {
  if (context.derived.tree() != nullptr) return "A whole body has no one list of branches.";
  if (!context.inverse() && !context.scene.body) return "In Forward there is only one pose.";
  if (!context.is_scenes_arm() || context.shown.has_path) return "This page follows one arm.";
  if (context.view.tool != Tool::Explore || context.shown.takes_pointer) return "The pointer is in use on one arm.";
  if (context.shown.hides_arm || !context.shown.has_target || !context.allows(Control::Ghosts))
    return "The branches are hidden here.";
  return std::nullopt;
}

void update_places(const FrameContext& context, GalleryState& gallery) {
  const Scene& scene = context.scene;
  const CacheKey subject = CacheKey(scene.robot)
                               .with(scene.base, scene.tip(), static_cast<int>(scene.target().task),
                                     static_cast<int>(scene.mode), scene.wanted_free, gallery.is_on);
  Branches& places = gallery.places;
  if (std::exchange(gallery.subject, subject) != subject) places.clear();
  if (!gallery.is_on) return;
  for (const Branch& branch : context.result.branches) {
    if (std::ranges::any_of(places, [&](const Branch& place) { return belongs_in(place, branch); })) continue;
    const Branches more = branch.bends.empty() ? Branches{{{}, {}, branch.slot}} : every_name(branch.bends);
    if (count(places) + count(more) <= kMostTiles) places.insert(places.end(), more.begin(), more.end());
  }
  if (!context.view.is_dragging) gallery.laid_out = count(places);
}

const GalleryLayout::Tile* GalleryLayout::tile_at(Pixel p) const {
  const auto found = std::ranges::find_if(tiles, [&](const Tile& tile) { return tile.rect.contains(p); });
  return found != tiles.end() ? &*found : nullptr;
}

const GalleryLayout::Tile& GalleryLayout::active_tile(const SolveResult& result) const {
  const auto found = std::ranges::find(tiles, result.active, &Tile::branch);
  return found != tiles.end() ? *found : tiles[0];
}

GalleryLayout gallery_layout(const FrameContext& context) {
  // A target that has never been in reach has one empty tile, in which to drag it back.
  const Branches places = context.view.gallery.places.empty() ? Branches(1) : context.view.gallery.places;
  const Branches& branches = context.result.branches;
  const int wanted = std::clamp(context.view.gallery.laid_out, 1, count(places));
  const bool are_named = !places[0].bends.empty() && wanted == 1 << places[0].bends.size();
  const Rect& view = context.camera.rect;
  const float gap = std::round(context.px(6));
  GalleryLayout layout{.header = {view.min + Pixel(2 * gap, context.px(4)),
                                  {view.max.x - 2 * gap, view.min.y + std::round(context.px(40))}}};
  if (context.view.owner == Owner::Slide) layout.header.max.y = layout.header.min.y;  // it has a caption instead
  Rect room{{view.min.x + gap, layout.header.max.y}, view.max - gap};
  for (const Rect& buttons : context.view.buttons) {
    if (buttons.min.y < layout.header.max.y) {
      layout.header.min.x = buttons.max.x + 2 * gap;
    } else if (buttons.size().x > buttons.size().y) {
      room.max.y = buttons.min.y;
    } else {
      room.max.x = buttons.min.x;
    }
  }

  const int columns = columns_for(wanted, are_named, room.size(),
                                  {context.px(are_named ? 140 : 60), context.px(3 * kTileLine)}),
            rows = (wanted + columns - 1) / columns;
  const float width = std::floor(room.size().x / static_cast<float>(columns));
  const MeasureText measure = text_measure(context.view.scale);
  const auto fits = [&](const Branch& place) {
    return measure(leading_words(place.bends), TextStyle::SmallBold).x < width - 2 * gap;
  };
  const bool is_by_columns = are_named && rows == 2 && columns > 1;
  // The legs of a closed chain all use the same words, which mean something only in their order.
  const bool has_headings =
      is_by_columns && !context.scene.body && std::all_of(places.begin(), places.begin() + wanted, fits);
  room.min.y += has_headings ? std::round(context.px(22)) : 0;
  const Pixel cell(width, std::floor(room.size().y / static_cast<float>(rows)));
  for (int i = 0; i < std::min(count(places), columns * rows); ++i) {
    const Branch& place = places[i];
    const Pixel corner =
        room.min + cell * Pixel(is_by_columns ? glm::ivec2(i / 2, i % 2) : glm::ivec2(i % columns, i / columns));
    const auto found = std::ranges::find_if(branches, [&](const Branch& branch) { return belongs_in(place, branch); });
    GalleryLayout::Tile tile{place,
                             found == branches.end() ? -1 : static_cast<int>(found - branches.begin()),
                             {corner + gap / 2, corner + glm::max(cell, Pixel(2 * gap)) - gap / 2},
                             context.camera};
    tile.rect = {glm::floor(tile.rect.min), glm::floor(tile.rect.max)};
    tile.titles = has_headings ? std::vector{std::string(place.bends.back().words[i % 2])}
                               : name_lines(place, tile.rect.size().x - context.px(34), measure);
    if (has_headings && i % 2 == 0)
      layout.headings.emplace_back(Rect{corner - Pixel(0, context.px(20)), corner + Pixel(width, 0)},
                                   leading_words(place.bends));
    layout.tiles.push_back(std::move(tile));
  }
  for (int i = 0; i < count(branches); ++i)
    layout.left_out += std::ranges::count(layout.tiles, i, &GalleryLayout::Tile::branch) == 0 ? 1 : 0;
  fit_pictures(context, layout);
  return layout;
}

FrameContext tile_context(const FrameContext& context, const GalleryLayout::Tile& tile) {
  Presentation shown = context.shown;
  shown.tile = {tile.branch, &tile.camera};
  shown.hides_arm = tile.branch < 0;
  shown.shows_angles = false;
  if (tile.branch != context.result.active) {
    shown.explains_singularity = false;
    shown.poses_links = false;
  }
  return {context.editor, context.view, context.allowed, std::move(shown)};
}

}  // namespace iklab

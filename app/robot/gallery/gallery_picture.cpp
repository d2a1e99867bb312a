#include <algorithm>

#include "app/robot/branch_text.h"
#include "app/robot/gallery/gallery.h"
#include "app/robot/handles/handles.h"
#include "app/robot/picture/compose.h"
#include "core/ik/serial/wording.h"
#include "core/model/limits.h"

namespace iklab {
namespace {

using Tile = GalleryLayout::Tile;

/// The branch that this one has merged with or is about to, by the word or the letter that tells them apart.
std::optional<std::string> describe_merging(const FrameContext& context, const Tile& tile) {
  constexpr double kNearlyFlat = 0.1;     // as a sine: about 6°
  constexpr double kNearlyTheSame = 0.2;  // radians, in the joint that differs most
  const Branch& own = context.result.branches[tile.branch];
  for (int k = 0; k < own.bends.size(); ++k) {
    if (own.bends[k].side() == 2) return "merged: " + std::string(own.bends[k].words[2]);
  }
  for (const Bend& bend : own.bends) {
    if (std::abs(bend.sine) < kNearlyFlat) return "merging with " + std::string(bend.words[1 - bend.side()]);
  }
  for (const Branch& other : context.result.branches) {
    if (own.bends.empty() && &other != &own &&
        configuration_distance(context.chain, own.solution.q, other.solution.q) < kNearlyTheSame)
      return "merging with " + other.name();
  }
  return std::nullopt;
}

class TileWriter {
 public:
  TileWriter(const FrameContext& context, const MeasureText& measure, Marks& marks)
      : context_(context), palette_(context.palette), measure_(measure), marks_(marks) {}

  /// In the first of the styles that it fits in. `across` is 0 for the left, 0.5 for the middle and 1 for the right.
  /// Returns where it ends.
  float write(const Rect& line, float across, const std::string& text, Colour colour,
              std::initializer_list<TextStyle> styles) {
    const auto* style = std::find_if(styles.begin(), styles.end() - 1,
                                     [&](TextStyle one) { return measure_(text, one).x <= line.size().x; });
    const std::string shown = elided(text, line.size().x, *style, measure_);
    const Pixel size = measure_(shown, *style),
                corner = glm::round(line.min + (line.size() - size) * Pixel(across, 0.5F));
    if (!text.empty()) marks_.emplace_back(Label{corner, shown, colour, *style, false});
    return corner.x + size.x;
  }

  void header(const GalleryLayout& layout) {
    for (const auto& [rect, text] : layout.headings)
      write(rect, 0.5F, text, palette_.text, {TextStyle::Bold, TextStyle::SmallBold});
    const SolveResult& result = context_.result;
    Rect line = layout.header;
    if (line.size().y <= 0) return;
    const std::string headline = context_.derived.ik->headline(result, context_.scene.units);
    line.min.x = context_.px(14) + write(line, 0, headline, result.branches.empty() ? palette_.bad : palette_.text,
                                         {TextStyle::Title, TextStyle::SmallBold, TextStyle::Script});
    const std::string more = counted(layout.left_out, "more has", "more have") +
                             (context_.view.is_dragging ? " come. Let go to see all." : " no tile.");
    std::string note = layout.left_out > 0 ? more : context_.derived.ik->how_known(result);
    if (result.branches.empty() && result.serial && result.serial->nearest)
      note = "The tool stops " + format_gap(result.serial->nearest->position_error, context_.scene.units.length) +
             " short.";
    if (measure_(note, TextStyle::Small).x <= line.size().x)
      write(line, 0, note, layout.left_out > 0 ? palette_.warning : palette_.muted, {TextStyle::Small});
  }

  void tile(const GalleryLayout& layout, const Tile& tile) {
    const bool is_there = tile.branch >= 0, is_active = is_there && tile.branch == context_.result.active;
    const std::optional<std::string> merging = is_there ? describe_merging(context_, tile) : std::nullopt;
    const Colour colour =
        palette_.branch((is_there && !merging ? context_.result.branches[tile.branch] : tile.place).slot);
    const Colour border = is_active ? palette_.accent
                          : merging ? palette_.warning
                          : is_there && tile.branch == context_.view.hover.branch
                              ? palette_.muted
                              : mixed(palette_.border, palette_.muted, 0.15F);
    marks_.emplace_back(Stroke{rounded({tile.rect.min + 0.5F, tile.rect.max - 0.5F}, context_.px(7)), border,
                               context_.px(is_active ? 2.5F
                                           : merging ? 1.6F
                                                     : 1),
                               true, is_there ? 0 : context_.px(5)});

    const Pixel down(0, context_.px(kTileLine)),
        corner = tile.rect.min + context_.px(kTilePadding) + Pixel(context_.px(3), 0);
    Rect line{corner, Pixel(tile.rect.max.x - context_.px(kTilePadding), corner.y) + down};
    marks_.emplace_back(Disc{{line.min.x + context_.px(5), line.centre().y},
                             context_.px(5.5F),
                             is_there ? colour : Colour(0),
                             colour,
                             context_.px(1)});
    for (const std::string& title : tile.titles) {
      write({line.min + Pixel(context_.px(16), 0), line.max}, 0, title, is_there ? palette_.text : palette_.muted,
            {TextStyle::SmallBold, TextStyle::Script});
      line = {line.min + down, line.max + down};
    }
    if (!is_there) {
      write(line, 0, "no solution here", palette_.muted, {TextStyle::Small, TextStyle::Script});
      return;
    }
    const BranchRemark remark = remark_on(context_, tile.branch);
    const bool is_excluded = remark.colour == palette_.bad;
    const TextStyle style = line.size().x >= context_.px(165) ? TextStyle::Small : TextStyle::Script;
    const auto fits = [&](const std::string& text) { return measure_(text, TextStyle::Script).x <= line.size().x; };
    if (merging && !is_excluded) {
      write(line, 0, fits(*merging) ? *merging : merging->substr(0, merging->find_first_of(" :")), palette_.warning,
            {style, TextStyle::Script});
    } else {
      write(line, 0, fits(remark.text) ? remark.text : remark.brief, remark.colour, {style, TextStyle::Script});
    }
    if (layout.values_per_line > 0) values(layout.values_per_line, tile);
  }

 private:
  void values(int per_line, const Tile& tile) {
    const JointVector& q = configuration_of(context_, tile.branch);
    const std::vector<int> joints = listed_joints(context_);
    const Pixel cell((tile.rect.size().x - context_.px(2 * kTilePadding)) / static_cast<float>(per_line),
                     context_.px(kTileLine));
    const bool is_roomy = cell.x >= context_.px(53);
    for (int i = 0; i < count(joints); ++i) {
      const Pixel corner = Pixel(tile.rect.min.x + context_.px(kTilePadding), tile.camera.rect.max.y + 1) +
                           cell * Pixel(glm::ivec2(i % per_line, i / per_line));
      const bool is_broken = context_.scene.limits_on && limit_excess(context_.chain, joints[i], q[joints[i]]) != 0;
      write({corner, corner + cell}, 0.5F,
            joint_value_text(context_, joints[i], q[joints[i]], cell.x >= context_.px(43)),
            is_broken ? palette_.bad : palette_.muted, {is_roomy ? TextStyle::Small : TextStyle::Script});
    }
  }

  const FrameContext& context_;
  const Palette& palette_;
  const MeasureText& measure_;
  Marks& marks_;
};

}  // namespace

DrawList picture_of(const FrameContext& context, const Overlays& overlays, const std::string& lit,
                    const MeasureText& measure) {
  if (!shows_gallery(context)) return compose(context, overlays, handles_of(context, overlays), lit, measure);
  const GalleryLayout layout = gallery_layout(context);
  DrawList picture = blank_picture(context);
  TileWriter writer(context, measure, picture.over);
  writer.header(layout);
  for (const Tile& tile : layout.tiles) {
    const FrameContext own = tile_context(context, tile);
    const Overlays own_overlays = overlays_in(own, overlays);
    picture.tiles.push_back(
        compose(own, own_overlays, handles_of(own, own_overlays), own.has_pointer() ? lit : "", measure));
    writer.tile(layout, tile);
  }
  return picture;
}

}  // namespace iklab

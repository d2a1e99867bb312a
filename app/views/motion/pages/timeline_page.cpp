#include <fmt/format.h>

#include "app/views/motion/motion.h"

namespace iklab {
namespace {

using ui::px;

constexpr float kRowHeight = 22;

Colour stop_cause_colour(StopCause why) {
  const Palette& p = ui::palette();
  return why == StopCause::Collision                                   ? p.bad
         : why == StopCause::Singularity || why == StopCause::LostHold ? p.velocity
         : why == StopCause::Reach || why == StopCause::NotFound       ? p.text
                                                                       : p.warning;
}

/// Each cause has a shape of its own, so that they read without their colours.
void add_break_mark(StopCause why, Pixel at, Marks& marks) {
  const Colour colour = stop_cause_colour(why);
  const float r = px(5);
  marks.emplace_back(Disc{at, r + px(2.5F), ui::palette().panel});
  if (why == StopCause::Reach || why == StopCause::NotFound) {
    marks.emplace_back(Disc{at, r - 1, Colour(0), colour, px(2)});
  } else if (why == StopCause::Singularity || why == StopCause::LostHold) {
    marks.emplace_back(
        Fill{{at + Pixel(r + 1, 0), at + Pixel(0, r + 1), at - Pixel(r + 1, 0), at - Pixel(0, r + 1)}, colour});
  } else if (why == StopCause::Collision) {
    for (const float lean : {-1.0F, 1.0F})
      marks.emplace_back(Stroke{{at + (r - 1) * Pixel(lean, 1), at - (r - 1) * Pixel(lean, 1)}, colour, px(2.4F)});
  } else {
    marks.emplace_back(Fill{corners_of({at - r + 1.0F, at + r - 1.0F}), colour});
  }
}

/// A row's track, along which the path runs.
struct Track {
  const SampledPath& sampled_path;
  ui::Area area;

  [[nodiscard]] Pixel at(double s) const {
    return {area.rect.min.x + px(8) + (area.rect.size().x - px(16)) * static_cast<float>(share_of(sampled_path, s)),
            area.rect.centre().y};
  }
  [[nodiscard]] double pointed_place() const {
    return s_at_share(sampled_path,
                      (ImGui::GetIO().MousePos.x - area.rect.min.x - px(8)) / (area.rect.size().x - px(16)));
  }
  [[nodiscard]] Fill bar(double from, double to, float points, Colour colour) const {
    return {capsule(at(from), at(to), px(points)), colour};
  }
};

void joint_path_row(Commands& commands, MotionState& state, const MotionResult& result, float names) {
  const Palette& p = ui::palette();
  const Motion& motion = result.motion;
  ui::text_in(ui::area("Joint path", {names, px(kRowHeight)},
                       "The best continuous motion of the joints, over all branches and whole turns")
                  .rect,
              0, "Joint path", p.text, TextStyle::SmallBold);
  ImGui::SameLine(0, 0);
  const Track track{motion.sampled_path, ui::area("Joint path track", {ui::room(), px(kRowHeight)})};
  Marks marks = {track.bar(0, motion.sampled_path.last(), 1, p.field_hovered)};
  if (!motion.joint_path.s_values.empty())
    marks.emplace_back(track.bar(0, motion.joint_path.s_values.back(), 2, p.muted));
  for (const BranchSegment& segment : motion.joint_path.segments)
    marks.emplace_back(track.bar(segment.from, segment.to, 5, p.branch(motion.curves.all[segment.curve].slot)));
  for (int i = 0; i < count(motion.sampled_path.sample_of) && count(motion.sampled_path.sample_of) <= 40 &&
                  !motion.sampled_path.is_drawing;
       ++i)
    marks.emplace_back(Disc{track.at(motion.sampled_path.sample_of[i]), px(2), p.panel});
  if (motion.joint_path.failure)
    add_break_mark(motion.joint_path.failure->why, track.at(motion.joint_path.failure->s), marks);
  MotionSettings& settings = state.settings;
  for (size_t i = 1; i < motion.joint_path.segments.size(); ++i) {
    const Pixel from = track.at(motion.joint_path.segments[i - 1].to),
                to = track.at(motion.joint_path.segments[i].from),
                half = ui::measure("joint move", TextStyle::Small) / 2.0F;
    if (to.x - from.x < 3 * half.x) continue;
    const Pixel middle = (from + to) / 2.0F;
    marks.insert(marks.end(), {Fill{corners_of({middle - half - px(3), middle + half + px(3)}), p.panel},
                               Label{middle - half, "joint move", p.muted, TextStyle::Small, false}});
  }
  const Pixel now = track.at(result.s_at(settings.time)), half(0, px(8));
  marks.emplace_back(Fill{capsule(now - half, now + half, px(2)), p.text});
  ui::draw_marks(marks, track.area.rect);
  if (track.area.hovered) commands.hint = "Drag to move the arm along the path";
  if (track.area.held && motion.trajectory && result.comparisons.empty())
    settings.show_at(Trajectory::kTick * index_among(motion.trajectory->s_values, track.pointed_place()));
}

void feasibility_row(const FrameContext& context, Commands& commands, MotionState& state, const MotionResult& result,
                     int index, float names, TextStyle style) {
  const Palette& p = ui::palette();
  const FeasibilityRow& row = result.rows[index];
  MotionSettings& settings = state.settings;
  const bool is_chosen = context.scene.path.branch == row.name;
  const bool is_a_choice = context.allows(Control::Extras) && context.derived.tree() == nullptr;
  const ui::Area name = ui::area(fmt::format("Branch {}", index + 1), {names, px(kRowHeight)},
                                 !is_a_choice         ? ""
                                 : is_chosen          ? "Click to let iklab choose again"
                                 : context.scene.body ? "Click to follow the path in this working mode"
                                                      : "Click to start on this branch");
  if (is_chosen || (name.hovered && is_a_choice))
    ui::box(ui::inset(name.rect, -2, 4), is_chosen ? faded(p.accent, 0.14F) : p.field);
  ui::text_in(ui::inset(name.rect, 0, 6), 0, row.name, p.branch_text(row.slot), style);
  if (name.clicked && is_a_choice) {
    Path path = context.scene.path;
    path.branch = is_chosen ? "" : row.name;
    settings.show_at(0);
    change_path(context, commands, path);
  }
  ImGui::SameLine(0, 0);
  const Track track{result.motion.sampled_path,
                    ui::area(fmt::format("Feasibility {}", index + 1), {ui::room(), px(kRowHeight)})};
  Marks marks = {track.bar(0, track.sampled_path.last(), 1, p.field)};
  for (const FeasibilityRow::Span& span : row.spans) {
    const bool is_free = span.why == StopCause::None;
    marks.emplace_back(track.bar(span.from, span.to, is_free ? 4 : 5,
                                 is_free ? p.branch(result.motion.curves.all[span.curve].slot) : p.panel));
    if (!is_free)
      marks.emplace_back(Stroke{
          {track.at(span.from), track.at(span.to)}, faded(stop_cause_colour(span.why), 0.7F), px(2), false, px(4)});
  }
  for (int i = 0; i < count(row.breaks); ++i) {
    const Pixel at = track.at(row.breaks[i].at.s);
    add_break_mark(row.breaks[i].at.why, at, marks);
    if (i == 0) ui::context().controls.emplace(fmt::format("Break {}", index + 1), Rect{at - 2.0F, at + 2.0F});
  }
  const Pixel now = track.at(settings.preview ? settings.preview->at.s : result.s_at(settings.time)),
              half(0, px(kRowHeight) / 2);
  marks.emplace_back(Stroke{{now - half, now + half}, faded(p.text, 0.5F), px(1)});
  ui::draw_marks(marks, track.area.rect);
  if (!track.area.hovered && !track.area.held) return;
  settings.hovered = preview_at(result, row, track.pointed_place(), px(9) / track.area.rect.size().x);
  commands.hint = settings.hovered ? "Click to see this branch here" : "This branch has no configuration here";
  if (!track.area.held || !settings.hovered) return;
  settings.show_at(settings.time);
  settings.preview = std::exchange(settings.hovered, std::nullopt);
}

void feasibility_legend(const FrameContext& context, float names) {
  const bool has_loops = context.derived.mechanism() != nullptr, is_tree = context.derived.tree() != nullptr;
  const Rect row = ui::area("Branch feasibility", {ui::room(), px(18)},
                            "Each row shows where one branch can follow the path, and what stops it")
                       .rect;
  ui::text_in({row.min, {row.min.x + names, row.max.y}}, 0,
              has_loops ? "Working modes"
              : is_tree ? "What stops it"
                        : "Branch feasibility",
              ui::palette().muted, TextStyle::Small);
  Pixel at(row.min.x + names + px(8), row.centre().y);
  Marks marks;
  for (const auto& [why, text] : {std::pair{StopCause::Limit, "joint limit"},
                                  {StopCause::Collision, "obstacle"},
                                  {StopCause::Singularity, has_loops ? "type II singularity" : "singularity"},
                                  {StopCause::Reach, is_tree ? "no posture found" : "edge of reach"}}) {
    if (is_tree && why == StopCause::Singularity) continue;
    add_break_mark(why, at, marks);
    marks.emplace_back(Label{at + Pixel(px(10), -px(8)), text, ui::palette().muted, TextStyle::Small, false});
    at.x += ui::measure(text, TextStyle::Small).x + px(34);
  }
  ui::draw_marks(marks, row);
}

void timeline_panel(const FrameContext& context, Commands& commands, MotionState& state) {
  constexpr int kMaxRowsShown = 64;
  if (!motion_transport(context, state, ui::room())) return;
  const std::shared_ptr<const MotionResult> result = state.result;
  const auto widest = [&](TextStyle style) {
    float width = px(120);
    for (const FeasibilityRow& row : result->rows) width = std::max(width, ui::measure(row.name, style).x + px(12));
    return width;
  };
  const TextStyle style = widest(TextStyle::Small) > 0.42F * ui::room() ? TextStyle::Script : TextStyle::Small;
  const float names = std::min(widest(style), 0.5F * ui::room());
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
  ImGui::BeginChild("feasibility", {0, -px(20)});
  joint_path_row(commands, state, *result, names);
  for (int i = 0; i < std::min(count(result->rows), kMaxRowsShown); ++i)
    feasibility_row(context, commands, state, *result, i, names, style);
  ImGui::EndChild();
  feasibility_legend(context,
                     std::clamp(ui::room() - px(context.scene.body ? 440 : 400), px(120), std::max(names, px(120))));
  ImGui::PopStyleVar();
}

class TimelinePage final : public Page {
 public:
  explicit TimelinePage(MotionState& state) : state_(state) {}

  void panel(const FrameContext& context, Commands& commands) override { timeline_panel(context, commands, state_); }
  /// The rows of a few branches need less room than a plot, and the drawing is what there is to see. It goes by the arm
  /// and not by the rows that there are, which change in number during a drag.
  [[nodiscard]] float height(const FrameContext& context) const override {
    if (context.derived.tree() != nullptr) return px(76 + kRowHeight * 3);
    const Mechanism* mechanism = context.derived.mechanism();
    if (mechanism != nullptr)
      return px(76 + kRowHeight * (mechanism->turns() ? 3.0F : mechanism->plane() ? 5.0F : 9.0F));
    const int dof = context.chain.dof();
    return px(76 + kRowHeight * (dof <= 2 ? 4.0F : dof <= 5 ? 5.0F : 9.0F));
  }

 private:
  MotionState& state_;
};

}  // namespace

MotionPageType timeline_page() {
  return {.info = {"timeline", "Timeline", "Play the path, and see where each branch can follow it"},
          .make = make_page<TimelinePage>,
          .order = 1};
}

}  // namespace iklab

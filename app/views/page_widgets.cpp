#include "app/views/page_widgets.h"

#include <fmt/format.h>

#include "app/widgets/snapshot.h"
#include "core/ik/serial/wording.h"

namespace iklab {
namespace {

using ui::px;

void save_plot(const FrameContext& context, Commands& commands, const std::string& name, const Plot& plot,
               const std::string& extension) {
  std::string stem = lower_case(name);
  std::replace(stem.begin(), stem.end(), ' ', '_');
  commands.ask_to_write("Save the plot", stem + extension,
                        [plot, extension, dark = context.view.dark](const std::filesystem::path&) {
                          return extension == ".png" ? png_of_plot(plot, dark) : Result<std::string>(plot_csv(plot));
                        });
}

}  // namespace

void columns(float second_width, const std::function<void()>& first, const std::function<void()>& second) {
  ImGui::BeginChild("first", {ui::room() - second_width - px(18), 0});
  first();
  ImGui::EndChild();
  ImGui::SameLine(0, px(10));
  ImGui::BeginChild("second", {second_width, 0});
  second();
  ImGui::EndChild();
}

void plot_and_controls(float controls_width, float controls_height, const std::function<void()>& plot,
                       const std::function<void()>& controls) {
  const Pixel room = ui::pixel(ImGui::GetContentRegionAvail());
  if (room.x - controls_width > room.y - px(controls_height) + px(150) || room.y < px(420))
    return columns(controls_width, plot, controls);
  ImGui::BeginChild("first", {0, std::min(room.y - px(controls_height), room.x + px(100))}, false,
                    ImGuiWindowFlags_NoScrollbar);
  plot();
  ImGui::EndChild();
  ImGui::BeginChild("second", {std::min(room.x - px(8), px(560)), 0});
  controls();
  ImGui::EndChild();
}

ShownPlot plot_view(const FrameContext& context, Commands& commands, const std::string& name, const Plot& plot,
                    const std::string& tip) {
  const Pixel corner = ui::pixel(ImGui::GetCursorScreenPos());
  const Rect whole{corner, corner + glm::max(ui::pixel(ImGui::GetContentRegionAvail()), Pixel(px(120)))};
  ShownPlot shown{{plot, whole, ui::context().scale()}};
  ui::draw_marks(plot_marks(plot, shown.frame, ui::palette(), ui::measure), whole);
  ImGui::SetCursorScreenPos(ui::im(shown.frame.area.min));
  shown.area = ui::area(name, shown.frame.area.size());
  if (shown.area.hovered && !tip.empty()) commands.hint = tip;
  shown.pressed = ImGui::IsItemActivated();
  shown.pulled = shown.pressed || (shown.area.held && glm::length(ui::pixel(ImGui::GetIO().MouseDelta)) > 0);
  shown.pointer = ui::pixel(ImGui::GetIO().MousePos);
  // At the right under the axis, and clear of its title.
  const Rect& axes = shown.frame.area;
  const float title_end = axes.centre().x + ui::measure(plot.x.title(), TextStyle::Small).x / 2;
  Pixel at(std::min(std::max(axes.max.x - px(62), title_end + px(2)), whole.max.x - px(62)), axes.max.y + px(18));
  if (at.x < title_end) at.x = whole.min.x - px(3);
  for (const std::string format : {"PNG", "CSV"}) {
    ImGui::SetCursorScreenPos(ui::im(at));
    const ui::Area link = ui::area(fmt::format("{} as {}", name, format), {px(31), px(16)},
                                   fmt::format("Save this plot as a {} file", format));
    ui::text_in(link.rect, 1, format, link.hovered ? ui::palette().text : ui::palette().accent, TextStyle::Small);
    if (link.clicked) save_plot(context, commands, name, plot, "." + lower_case(format));
    at.x += px(31);
  }
  return shown;
}

int branch_under(const FrameContext& context, Commands& commands, const ShownPlot& shown,
                 const std::function<Vec2(const JointVector&)>& place) {
  int found = -1;
  float nearest = px(8);
  for (int i = 0; i < count(context.result.branches) && shown.area.hovered; ++i) {
    const float distance =
        glm::distance(shown.frame.place(place(context.result.branches[i].solution.q)), shown.pointer);
    // Where two dots coincide, the active one wins.
    if (distance > nearest + (i == context.result.active ? 0.5F : -0.5F)) continue;
    nearest = distance;
    found = i;
  }
  if (found >= 0) commands.view.hover.branch = found;
  return found;
}

void joint_pair_menus(const FrameContext& context, Commands& commands) {
  std::array<int, 2>& joints = commands.view.plotted_joints;
  const float width = ui::share(2);
  for (int k = 0; k < 2 && context.chain.dof() > 2; ++k) {
    if (k == 1) ImGui::SameLine();
    const std::string label = k == 0 ? "Joint across" : "Joint up";
    const bool clicked =
        ui::button((k == 0 ? "→ " : "↑ ") + joint_symbol(context.chain, joints[k]) + "##" + label, ui::Emphasis::Menu,
                   "The joint along this side of the plot. The others stay as they are.", true, width);
    if (!ui::begin_menu(label, clicked, 200)) continue;
    for (int i = 0; i < context.chain.dof(); ++i) {
      if (!ui::menu_item(joint_symbol(context.chain, i) + "  " + context.chain.variables[i].name + "##Show joint " +
                             std::to_string(i + 1),
                         {}, {}, i == joints[k]))
        continue;
      if (joints[1 - k] == i) joints[1 - k] = joints[k];
      joints[k] = i;
    }
    ImGui::EndPopup();
  }
}

void side_by_side(int panes, const std::function<void(int)>& pane) {
  const float width = ui::share(panes);
  for (int i = 0; i < panes; ++i) {
    if (i > 0) ImGui::SameLine();
    ImGui::BeginChild(fmt::format("pane {}", i).c_str(), {width, 0}, false, ImGuiWindowFlags_NoScrollbar);
    pane(i);
    ImGui::EndChild();
  }
}

void drag_target_on(const FrameContext& context, Commands& commands, const ShownPlot& shown, const Slice& slice) {
  if (!shown.pulled || context.scene.mode != Mode::Inverse) return;
  const Vec2 value = shown.frame.value(glm::clamp(shown.pointer, shown.frame.area.min, shown.frame.area.max));
  Target target = context.scene.targets.front().goal;
  target.pose.p = slice.frame.R * Vec3(value.x(), value.y(), slice.frame.z().dot(slice.frame.p));
  commands.edit(edit::MoveTarget{target});
}

}  // namespace iklab

#include "app/shell/drawer.h"

#include <fmt/format.h>

#include <algorithm>

#include "app/shell/unserved_tab.h"
#include "app/widgets/controls.h"

namespace iklab {

using ui::px;

void page_tabs(const FrameContext& context, Commands& commands, const View& view, bool can_shut, float from,
               LayoutChoices& choices) {
  const Palette& p = ui::palette();
  const Page* open = view.open_page(context.view);
  const std::vector<const Page*> tabs = view.tabs();
  const float enlarge = ui::button_width("Enlarge", ui::Emphasis::Quiet),
              end = ImGui::GetIO().DisplaySize.x - enlarge - px(8);
  const auto spare_for_each = [&](TextStyle style) {
    float spare = end - from;
    for (const Page* page : tabs) spare -= ui::measure(std::string(page->info.title), style).x;
    return std::floor(spare / static_cast<float>(tabs.size()));
  };
  // In a narrow window the titles would run together, so their type shrinks.
  const bool is_tight = spare_for_each(TextStyle::SmallBold) < px(8);
  const TextStyle open_style = is_tight ? TextStyle::Script : TextStyle::SmallBold;
  const float padding = std::clamp(spare_for_each(open_style), px(4), px(26));
  const float top = ImGui::GetWindowPos().y + 1;
  ImGui::SetCursorScreenPos({from, top});
  for (const Page* page : tabs) {
    const std::string title(page->info.title);
    const bool is_open = page == open, shuts = is_open && can_shut;
    const std::string tip(page->serves() ? page->info.tip : page->refusal);
    const ui::Area tab = ui::area(fmt::format("{0}##{0} page", title),
                                  {ui::measure(title, open_style).x + padding, px(kTabStripHeight) - 2},
                                  shuts ? "Click to close the page" : tip);
    ui::text_in(tab.rect, 0.5F, title, tab_colour(page->serves(), is_open || tab.hovered),
                is_open || is_tight ? open_style : TextStyle::Small);
    if (is_open) ui::box({{tab.rect.min.x + padding / 2, top}, {tab.rect.max.x - padding / 2, top + px(3)}}, p.accent);
    if (!page->serves()) {
      explain_unserved_tab(context, commands, title, page->refusal, tab.clicked, [id = page->info.id](Host& host) {
        host.run([id](const FrameContext&, Commands& later) { later.view.page = id; });
      });
    } else if (tab.clicked) {
      commands.view.page = shuts ? "" : page->info.id;
    }
    ImGui::SameLine(0, 0);
  }
  if (open == nullptr) return;
  ImGui::SetCursorScreenPos({end, top + px(1)});
  if (ui::button(choices.enlarges_page ? "Shrink##Enlarge the page" : "Enlarge##Enlarge the page", ui::Emphasis::Quiet,
                 "Give this page most of the window, or give the room back", true, enlarge))
    choices = {.enlarges_page = !choices.enlarges_page};
}

void page_panel(const FrameContext& context, Commands& commands, Page& page, const Areas& areas,
                LayoutChoices& choices) {
  if (areas.is_page_beside) {
    ui::gap(12);
  } else {
    const ui::Area grip = ui::area("Drawer edge", {ui::room(), px(6)});
    if (grip.hovered || grip.held) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeNS);
    if (grip.held && ImGui::GetIO().MouseDelta.y != 0) {
      const float height = areas.page.max.y - areas.viewport.min.y;
      choices.page_share = std::clamp((areas.page.size().y - ImGui::GetIO().MouseDelta.y) / height, 0.2F, 0.8F);
      choices.enlarges_page = false;
    }
    ui::gap(-4);
  }
  // A page that has just been chosen has not been updated yet, so it is drawn from the next frame on.
  if (!page.is_open(commands.view)) return;
  ImGui::SetCursorPosX(px(16));
  ImGui::BeginChild(std::string(page.info.id).c_str(), {-px(4), -px(4)});
  page.panel(context, commands);
  ImGui::EndChild();
}

}  // namespace iklab

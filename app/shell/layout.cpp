#include <fmt/format.h>

#include "app/robot/gallery/gallery.h"
#include "app/robot/panels/panels.h"
#include "app/shell/application.h"
#include "app/shell/drawer.h"
#include "app/shell/links/page_address.h"
#include "app/shell/regions.h"
#include "app/shell/top_bar.h"
#include "core/derivation/derivation.h"
#include "core/ik/serial/wording.h"

namespace iklab {

// One frame of the whole window: where each panel goes, and in what order they run.
namespace {

using ui::px;

constexpr float kLeftColumn = 308;

/// In the column's own left margin, or all that there is of a folded one. Returns whether it was clicked.
bool fold_handle(const Areas::Column& column, bool is_left) {
  const Rect& rect = column.rect;
  const Rect place = column.is_folded ? rect
                                      : Rect{{rect.min.x + 1, rect.centre().y - px(24)},
                                             {rect.min.x + px(14), rect.centre().y + px(24)}};
  const ImVec2 cursor = ImGui::GetCursorPos();
  ImGui::PushClipRect(ui::im(rect.min), ui::im(rect.max), false);
  ImGui::SetCursorScreenPos(ui::im(place.min));
  const std::string what = is_left ? "the controls" : "the results";
  const ui::Area handle = ui::area("Fold " + what, place.size(),
                                   column.is_folded ? "Show " + what : "Fold " + what + " away, for a larger picture");
  if (handle.hovered) ui::box(place, ui::palette().field_hovered);
  const Pixel middle = place.centre(), tip(px(2) * (column.is_folded == is_left ? 1.0F : -1.0F), 0), down(0, px(5));
  ui::draw_marks({Stroke{{middle - tip - down, middle + tip, middle - tip + down},
                         faded(ui::palette().muted, column.is_folded || handle.hovered ? 1 : 0.55F),
                         px(2)}},
                 place);
  ImGui::PopClipRect();
  ImGui::SetCursorPos(cursor);
  return handle.clicked;
}

/// What was pointed at becomes the last frame's, and the pointer is looked for afresh.
void forget_hover(const FrameContext& context, ViewState& view) {
  view.last_hover = std::exchange(view.hover, {});
  Hover& last = view.last_hover;
  if (last.term.empty() && last.joint >= 0 && last.joint < count(context.chain.joints))
    last.term = joint_term(context.chain.joints[last.joint].variable);
}

}  // namespace

void Application::draw_slot(Slot slot) {
  run([&](const FrameContext& context, Commands& commands) {
    for (const std::unique_ptr<View>& view : state().views) view->panel(slot, context, commands);
  });
}

Pixel Application::smallest_layout() const {
  return is_figure() ? Pixel(own_->open_page() != nullptr ? 640 : 340, 240) : Pixel(960, 520);
}

bool Application::has_tabs() const { return owner() == Owner::User && !is_figure() && !open_view().pages().empty(); }

LayoutNeeds Application::layout_needs(Pixel window) const {
  const FrameContext context = state().context();
  const bool presenting = owner() == Owner::Slide, has_columns = !presenting && !is_figure();
  const float top = presenting ? extent_of(Slot::Caption, state()) : own_->view.embedded ? 0 : px(50);
  LayoutNeeds needs{.room = {{0, top}, {window.x, window.y - px(has_columns ? 27 : 22)}}, .scale = context.view.scale};
  const auto is_empty = [&](Slot slot) { return open_view().is_empty(slot, context); };
  if (has_columns) {
    const bool is_course = view_type().brings_scenes;
    needs.left = is_empty(Slot::Left) ? 0 : px(is_course && window.x >= px(1100) ? 330 : kLeftColumn);
    needs.right = is_empty(Slot::Right) ? 0
                                        : px(is_course && window.x >= px(1100) ? 370
                                             : window.x < px(1400)             ? 330
                                                                               : 350);
    needs.right_may_fold = !is_course;
    needs.right_is_spare = shows_gallery(context) && (!context.analysis || context.derived.solver().redundancy() == 0);
  }
  needs.tabs = has_tabs() ? px(kTabStripHeight) : 0;
  needs.transport = open_view().extent(Slot::Transport, context);
  add_page_needs(state(), needs);
  return needs;
}

void Application::tell_of_missing_meshes() {
  const MeshLoader::Progress& loaded = state().view.meshes;
  const int missing = loaded.done == loaded.total ? count(loaded.failures) : 0;
  if (std::exchange(missing_meshes_, missing) == missing || missing == 0) return;
  tell({Notice::Kind::Warning,
        counted(missing, "mesh is", "meshes are") +
            " missing. A page can read only the files that it is given, so drop the robot's whole folder on it.\n" +
            loaded.failures.front()});
}

void Application::draw_columns(const Areas& areas) {
  const auto column = [&](const Areas::Column& place, Slot slot, std::optional<bool>& folds) {
    if (place.rect.size().x <= 0) return;
    const bool is_left = slot == Slot::Left;
    const Rect rect{place.rect.min - Pixel(is_left ? 1 : 0, 1), place.rect.max + Pixel(is_left ? 0 : 1, 1)};
    // Each tab scrolls by itself.
    const std::string name = (is_left ? "left" : "right") + (place.is_folded ? " folded" : std::to_string(tab_));
    panel(name.c_str(), rect, {16, 14}, place.is_folded ? kUnscrolled : 0, [&] {
      if (fold_handle(place, is_left)) folds = !place.is_folded;
      if (place.is_folded) return;
      run([&](const FrameContext& context, Commands& commands) { open_view().panel(slot, context, commands); });
      if (slot == Slot::Right && tab_ == 0 && !scene().body) draw_slot(Slot::Offer);
    });
  };
  column(areas.left, Slot::Left, layout_.folds_left);
  column(areas.right, Slot::Right, layout_.folds_right);
}

void Application::draw_drawer(const Areas& areas) {
  if (Page* page = state().open_page(); page != nullptr && areas.page.size().y > 0) {
    const Pixel overlap = areas.is_page_beside ? Pixel(0, 1) : Pixel(1, 0);
    panel("page", {areas.page.min - overlap, areas.page.max + 1.0F}, {4, 0}, kUnscrolled, [&] {
      run([&](const FrameContext& context, Commands& commands) {
        page_panel(context, commands, *page, areas, layout_);
      });
    });
  }
  if (areas.transport.size().y > 0) {
    panel("transport", {areas.transport.min - Pixel(1, 0), areas.transport.max + 1.0F}, {4, 0}, kUnscrolled, [&] {
      ImGui::SetCursorPos({px(16), px(9)});
      run([&](const FrameContext& context, Commands& commands) {
        open_view().panel(Slot::Transport, context, commands);
      });
    });
  }
  if (areas.tabs.size().y <= 0) return;
  panel("tabs", {areas.tabs.min - Pixel(1, 0), areas.tabs.max + 1.0F}, {4, 0}, kUnscrolled, [&] {
    run([&](const FrameContext& context, Commands& commands) {
      page_tabs(context, commands, open_view(), !view_type().keeps_page_open, px(kLeftColumn + 4), layout_);
    });
  });
}

std::string Application::usual_hint() const {
  const FrameContext context = state().context();
  const MeshLoader::Progress& loaded = context.view.meshes;
  if (loaded.done < loaded.total) return fmt::format("Loading meshes: {} of {}", loaded.done, loaded.total);
  const Views& views = state().views;
  for (auto view = views.rbegin(); view != views.rend(); ++view) {
    std::string hint = (*view)->is_shown(context.scene, context.view) ? (*view)->hint(context) : "";
    if (!hint.empty()) return hint;
  }
  if (shows_gallery(context))
    return std::string(context.inverse() ? "Drag the target in any tile, and all follow · " : "") +
           "click a tile to switch to it" + (context.flat() ? "" : " · drag the background to orbit") +
           " · wheel to zoom · F to fit the view";
  if (context.scene.body)
    return std::string(context.inverse() ? "Drag a target" : "Drag a driven link or a slider") +
           (context.scene.body->mechanism ? " · click a ghost to switch to it"
                                          : " · click a link to give it a target or a pin") +
           " · wheel to zoom · F to fit the view";
  const std::string action = !context.inverse() ? "Drag a link or a slider, and the tool follows"
                             : context.chain.plane
                                 ? "Drag the target · click a ghost to switch to it · drag a link to pose by hand"
                                 : "Point at the target for its arrows and rings · click a ghost to switch to it";
  return action + (context.flat() ? "" : " · drag the background to orbit") +
         " · wheel to zoom · F to fit the view · ? for all keys";
}

/// The first that is open is shown, and the rest wait under it.
void Application::draw_dialogs() {
  run([&](const FrameContext&, Commands& commands) {
    works_.question_dialog(commands);
    platform_.picker.show();
    const NewArmChoice choice = new_arm_dialog(shows_new_arm_, commands);
    if (choice == NewArmChoice::Table) table_dialog_.show_example();
    if (choice == NewArmChoice::File) ask_to_open();
    if (table_dialog_.draw(commands)) commands.later([this](Host&) { adopt_table(); });
    const ExportDialog::Choice exporting = export_dialog_.draw(state(), commands);
    if (exporting != ExportDialog::Choice::None) recording_.reset();
    if (exporting == ExportDialog::Choice::Save) export_dialog_.films() ? ask_to_film() : ask_to_export();
    if (exporting == ExportDialog::Choice::Record) commands.later([this](Host&) { recording_.emplace(state()); });
    folder_dialog_.draw(commands);
    if (arguments_dialog_.draw()) commands.later([this](Host&) { adopt_description(); });
    if (const auto shared = share_dialog_.draw(!view_type().brings_scenes && !scene().body)) {
      commands.later([this, shared](Host&) {
        const bool is_new = shared->page != page_address();
        const Result<> kept = is_new ? keep_page_address(platform_.files, shared->page) : Result<>();
        if (!kept) return show_error(kept.error());
        if (shared->copies) copy_link({}, shared->embedded);
      });
    }
  });
  draw_slot(Slot::Dialogs);
  keys_dialog(shows_keys_);
  if (!film_dialog(film_ ? std::optional(film_->progress()) : std::nullopt)) film_.reset();
  if (film_) later([this](Host&) { shoot_film(); });
}

void Application::draw_banners(const Rect& viewport) {
  // They start under the gallery's switch, or in the gallery beside it, where they hide no tile's name.
  Rect room = viewport;
  const bool is_beside = shows_gallery(state().context()) && viewport.size().x >= px(600);
  for (const Rect& buttons : state().view.buttons) {
    if (buttons.min.y < viewport.min.y + px(20))
      room.min =
          is_beside ? Pixel(buttons.max.x - px(8), viewport.min.y - px(10)) : Pixel(room.min.x, buttons.max.y - px(6));
  }
  Banners banners(room);
  if (recording_) recording_banner(banners);
  run([&](const FrameContext& context, Commands& commands) {
    for (const std::unique_ptr<View>& view : state().views) view->banners(context, commands, banners);
    if (!is_figure()) works_.recovery_banners(commands, banners);
    robot_banners(context, commands, banners);
  });
  std::optional<Notice>& notice = state().editor.notice;
  if (notice) notice->text = platform_.files.as_user_knows_it(notice->text);
  const std::string text = notice ? notice->text : "";
  if (std::exchange(shown_notice_, text) != text) notice_since_ = ImGui::GetTime();
  if (!notice) return;
  // A line of news goes by itself. Anything longer or graver waits to be read.
  const double until = notice->kind == Notice::Kind::News && text.size() < 90 ? notice_since_ + 8 : INFINITY;
  ui::context().wake_time = std::min(ui::context().wake_time, until);
  const Palette& p = ui::palette();
  const bool is_error = notice->kind == Notice::Kind::Error;
  const Colour colour = is_error ? p.bad : notice->kind == Notice::Kind::Warning ? p.warning : p.accent;
  banners.avoid_menus();
  if (ImGui::GetTime() >= until ||
      banners.add("notice", (is_error ? "✕  " : "") + text.substr(0, 900), colour, {"OK##Dismiss"}) == 0)
    notice.reset();
}

void Application::end_gestures() {
  const bool holds = ImGui::IsAnyMouseDown(), types = ImGui::GetIO().WantTextInput;
  const auto goes_on = [context = state().context()](const std::unique_ptr<View>& view) {
    return view->continues_gesture(context);
  };
  if (!holds && std::ranges::none_of(state().views, goes_on)) state().editor.end_gesture();
  works_.record();
  if (holds || (types && !ImGui::IsMouseReleased(0))) return;
  for (Work* work : works_.all()) work->end_gesture();
}

void Application::draw(const std::vector<Shortcut>& shortcuts) {
  for (const Shortcut& shortcut : shortcuts) run_shortcut(shortcut);
  EditorState& shown = state();
  meshes_.load(scene().robot);
  shown.view.meshes = meshes_.progress();
  if (kInBrowser) tell_of_missing_meshes();
  if (shown.view.meshes.can_collide) shown.editor.take_loaded_meshes();
  shown.view.scale = ui::context().scale();
  hint_.clear();
  run([&](const FrameContext& context, Commands& commands) {
    forget_hover(context, commands.view);
    // The first frame after a rest would count the whole rest.
    const double seconds = std::min(ImGui::GetIO().DeltaTime, 0.1F);
    for (const std::unique_ptr<View>& view : shown.views) view->begin_frame(context, commands, seconds);
  });

  const Pixel size = ui::pixel(ImGui::GetIO().DisplaySize);
  const bool presenting = owner() == Owner::Slide;
  const Permissions kept = presenting    ? slide_panels(shown.context())
                           : is_figure() ? *own_->view.embedded
                                         : Permissions();
  const bool has_figure_controls = kept.bits.any();
  LayoutNeeds needs = layout_needs(size);
  needs.page_prefers_side = needs.page_prefers_side && !has_figure_controls;
  Areas areas = share_out(needs, layout_);
  const Rect figure_controls = has_figure_controls ? split_off_controls(areas.viewport) : Rect();
  const Rect& viewport = areas.viewport;
  const float top = needs.room.min.y, bottom = needs.room.max.y;
  shown.view.is_dragging = ImGui::IsAnyMouseDown();
  shown.view.camera.rect = viewport;
  const auto viewport_panel = [&](void (Viewport::*part)(const FrameContext&, const Overlays&, Commands&)) {
    viewport_.keep_in_view(shown, page_for_camera());
    panel("view", viewport, {0, 0}, kUnscrolled | ImGuiWindowFlags_NoBackground, [&] {
      run([&](const FrameContext& context, Commands& commands) {
        (viewport_.*part)(context, shown.overlays(), commands);
      });
    });
  };

  // The viewport's input comes first and its drawing last, so that a drag is answered everywhere in the same frame.
  viewport_panel(&Viewport::take_input);
  panel("top", {{-1, -1}, {size.x + 1, top}}, {17, 12}, kUnscrolled, [&] {
    if (top == 0) return;
    const TopBar bar{shown.views,
                     tab_,
                     can_step_history(false),
                     can_step_history(true),
                     zoom,
                     largest_zoom,
                     [this] { return works_.autosave.recent_files(); },
                     [this](MenuCommand command) { later([this, command](Host&) { perform(command); }); }};
    presenting ? draw_slot(Slot::Caption)
               : run([&](const FrameContext& context, Commands& commands) { top_bar(context, commands, bar); });
  });
  draw_columns(areas);
  if (has_figure_controls) {
    panel("figure", {figure_controls.min - Pixel(0, 1), figure_controls.max + 1.0F}, {16, 14}, 0, [&] {
      run([&](const FrameContext& context, Commands& commands) { kept_panels(context, commands, kept, shown.views); });
    });
  }
  draw_drawer(areas);
  panel("status", {{-1, bottom}, size + 1.0F}, {0, 0}, kUnscrolled, [&] {
    const Rect bar{{0, bottom + 1}, size};
    ui::context().backgrounds.back().second = ui::palette().field;
    // An embedded page puts its link to the whole program at the right.
    ui::text_in(ui::inset(bar, 16, own_->view.embedded ? 110 : 16), 0, hint_.empty() ? usual_hint() : hint_,
                ui::palette().muted, TextStyle::Small);
    draw_dialogs();
  });
  if (!ui::context().remark.empty()) tell({Notice::Kind::News, std::exchange(ui::context().remark, {})});
  if (!ui::context().error.empty()) show_error({std::exchange(ui::context().error, {})});
  if (shown.view.hover.branch < 0) shown.view.hover.branch = viewport_.hovered_ghost();
  shown.update();
  viewport_panel(&Viewport::draw);

  for (const std::unique_ptr<View>& view : shown.views) view->end_frame(shown.context());
  if (recording_) recording_->take(shown, ImGui::GetTime());
  draw_banners(viewport);
  end_gestures();
  if (std::ranges::any_of(shown.views, &View::is_animating)) ui::context().wake_time = ImGui::GetTime();
}

}  // namespace iklab

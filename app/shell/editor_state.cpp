#include "app/shell/editor_state.h"

#include "app/draw/pdf.h"
#include "app/draw/svg.h"
#include "app/draw/type.h"
#include "app/robot/gallery/gallery.h"
#include "app/robot/handles/handles.h"
#include "app/robot/picture/parts.h"
#include "app/views/settings.h"
#include "app/widgets/snapshot.h"
#include "core/model/limits.h"

namespace iklab {

namespace {

/// Whether the edit takes one of the branches that were listed, and does not only slide along the active one.
bool takes_other_branch(const Edit& change, const Derived& derived) {
  const auto* taken = std::get_if<edit::TakeConfiguration>(&change);
  const SolveResult& result = derived.result;
  if (taken == nullptr || derived.serial() == nullptr || result.active < 0 || taken->q.size() != result.q.size())
    return false;
  constexpr double kSame = 1e-6;
  for (int i = 0; i < count(result.branches); ++i) {
    if (configuration_distance(derived.chain(), result.branches[i].solution.q, taken->q) < kSame)
      return i != result.active;
  }
  return false;
}

}  // namespace

EditorState::EditorState(const Scene& scene, Executor& jobs, Loading loading, const EditorState* users_own)
    : editor(scene, loading), jobs_(jobs) {
  make_views(views, users_own != nullptr ? &users_own->views : nullptr);
  meet_robot();
}

void EditorState::meet_robot() {
  for (int i = 0; i < count(views); ++i) views[i]->meet_robot(editor.scene(), view_types()[i].refusal(editor.scene()));
}

Page* EditorState::open_page() const {
  for (const std::unique_ptr<View>& each : views) {
    if (Page* page = each->open_page(view)) return page;
  }
  return nullptr;
}

Overlays EditorState::overlays() const {
  Overlays shown;
  Page* open = open_page();
  for (const std::unique_ptr<View>& each : views) {
    for (const std::unique_ptr<Page>& page : each->pages()) {
      if (page.get() != open && page->is_shown(editor.scene(), view)) shown.push_back(page.get());
    }
  }
  if (open != nullptr) shown.push_back(open);
  for (const std::unique_ptr<View>& each : views) {
    if (each->is_shown(editor.scene(), view)) shown.push_back(each.get());
  }
  return shown;
}

Permissions EditorState::permissions() const {
  Permissions allowed = Permissions::everything();
  if (view.embedded) {
    // Its reader may drag the arm and use the open page, but has no files, and only the switches that were chosen.
    for (const Control control : {Control::OwnScene, Control::Export, Control::Limits, Control::Orientation})
      allowed.set(control, view.embedded->has(control));
  }
  for (const Overlay* overlay : overlays()) overlay->restrict(view, allowed);
  return allowed;
}

FrameContext EditorState::context_for(const ViewState& seen) const {
  const FrameContext plain(editor, seen, permissions());
  Presentation shown;
  for (const Overlay* overlay : overlays()) overlay->present(plain, shown);
  return {editor, seen, plain.allowed, std::move(shown)};
}

void EditorState::apply(const std::vector<Edit>& edits) {
  // The views are not updated first, since a panel may have set them up for the scene that its edits will make.
  const Permissions allowed = permissions();
  bool needs_inverse = false;
  for (int i = 0; i < count(views) && !edits.empty(); ++i) {
    views[i]->before_edits(allowed, edits);
    needs_inverse = needs_inverse || (view_types()[i].keeps_page_open && views[i]->open_page(view) != nullptr);
  }
  for (const Edit& change : edits) {
    const auto* mode = std::get_if<edit::SetMode>(&change);
    if (!allowed.permits(change, editor.scene())) continue;
    if (needs_inverse && mode != nullptr && mode->mode == Mode::Forward) continue;
    const auto joints = editor.scene().q.size();
    const JointVector before = editor.scene().q;
    const bool switches = takes_other_branch(change, editor.derived());
    editor.apply(change);
    if (switches) view.last_switch = {before, editor.scene().q};
    const bool has_new_tip = is_one_of<edit::ChooseChain, edit::SetToolPoint>(change);
    if (has_new_tip) view.tool = Tool::Explore;
    if (has_new_tip || editor.scene().q.size() != joints) view.needs_framing = true;
    if (is_one_of<edit::MoveTarget>(change)) view.invites_drag = false;
  }
  update();
}

void EditorState::update() {
  const Scene& scene = editor.scene();
  meet_robot();
  if (open_page() == nullptr) view.page.clear();
  if (scene.body) {
    // The tools reshape one chain.
    view.tool = Tool::Explore;
  }
  const FrameContext plain(editor, view, permissions());
  // What is hovered or plotted may have gone.
  if (!scene.body && view.hover.branch >= count(plain.result.branches)) view.hover.branch = -1;
  if (!scene.body && view.hover.joint >= count(plain.chain.joints)) view.hover.joint = -1;
  if (std::ranges::max(view.plotted_joints) >= plain.chain.dof()) view.plotted_joints = {0, 1};
  update_places(plain, view.gallery);
  for (Feature* feature : features_of(views)) feature->update(plain, jobs_);
}

bool EditorState::busy() const { return std::ranges::any_of(features_of(views), &Feature::busy); }

void EditorState::finish() {
  update();
  while (busy()) jobs_.sleep(0.001);
  update();
}

std::vector<Vec3> EditorState::knobs() const {
  std::vector<Vec3> places;
  for (const Handle& handle : open_page() != nullptr ? handles_of(context(), overlays()) : Handles()) {
    if (handle.shape == Handle::Shape::Knob || handle.shape == Handle::Shape::Pin) places.push_back(handle.origin);
  }
  return places;
}

void EditorState::fit_camera() {
  view.camera.plane = view.in_space ? std::nullopt : editor.derived().ik->plane();
  view.is_fitted = true;
  const bool is_gallery = shows_gallery(context());
  fit_camera_to_robot(context(), is_gallery, view.camera);
  if (const Page* page = open_page(); page != nullptr && !is_gallery) {
    page->fit_camera(context(), view.camera);
    std::vector<Vec3> kept = knobs();
    std::ranges::copy(page->kept_in_sight(context()), std::back_inserter(kept));
    keep_robot_large(context(), kept, view.camera);
  }
  for (const std::unique_ptr<View>& each : views) {
    if (each->is_shown(editor.scene(), view)) each->fit_camera(context(), view.camera);
  }
}

DrawList EditorState::picture(const ViewState& seen, const MeasureText& measure) const {
  return picture_of(context_for(seen), overlays(), "", measure);
}

Result<Bitmap> EditorState::pixels(const FigureStyle& style) const {
  const ViewState print = for_print(view, style);
  return Offscreen(style.width, style.height, print.dark, print.scale).draw([&] {
    return picture(print, ui::measure);
  });
}

Result<std::string> EditorState::png(const FigureStyle& style) const {
  const Result<Bitmap> bitmap = pixels(style);
  return bitmap ? png_of(*bitmap) : bitmap.error();
}

std::string EditorState::svg(const FigureStyle& style) const {
  const ViewState print = for_print(view, style);
  return svg_of(picture(print, text_measure(print.scale)), editor.scene().robot->name, print.scale);
}

std::string EditorState::pdf(const FigureStyle& style) const {
  const ViewState print = for_print(view, style);
  return pdf_of(picture(print, text_measure(print.scale)), editor.scene().robot->name, print.scale);
}

Result<std::string> EditorState::figure(std::string_view format, const FigureStyle& style) const {
  if (format == "png") return png(style);
  return format == "svg" ? svg(style) : pdf(style);
}

Result<Reel> EditorState::reel() const {
  for (const std::unique_ptr<View>& each : views) {
    if (std::optional<Reel> found = each->reel()) return *found;
  }
  return Error{"there is nothing to play: make a path in the Motion view, or a run in the Solvers view"};
}

std::unique_ptr<EditorState> EditorState::copy() const {
  auto same = std::make_unique<EditorState>(editor.scene(), jobs_, Loading::Wait, this);
  same->editor = editor;
  same->view = view;
  load_saved_settings(save_settings(view, views), same->view, same->views);
  same->update();
  return same;
}

}  // namespace iklab

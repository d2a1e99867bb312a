#include "app/shell/editor_state.h"

#include "app/draw/svg.h"
#include "app/robot/handles/handles.h"
#include "app/robot/picture/compose.h"
#include "app/robot/picture/parts.h"
#include "app/views/settings.h"
#include "app/widgets/snapshot.h"

namespace iklab {

EditorState::EditorState(const Scene& scene, Executor& jobs, Loading loading, const EditorState* users_own)
    : editor(scene, loading), jobs_(jobs) {
  make_views(views, users_own != nullptr ? &users_own->views : nullptr);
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
    needs_inverse = needs_inverse || (view_types()[i].needs_chain && views[i]->open_page(view) != nullptr);
  }
  for (const Edit& change : edits) {
    const auto* mode = std::get_if<edit::SetMode>(&change);
    if (!allowed.permits(change, editor.scene())) continue;
    if (needs_inverse && mode != nullptr && mode->mode == Mode::Forward) continue;
    const auto joints = editor.scene().q.size();
    editor.apply(change);
    const bool has_new_tip = is_one_of<edit::ChooseChain, edit::SetToolPoint>(change);
    if (has_new_tip) view.tool = Tool::Explore;
    if (has_new_tip || editor.scene().q.size() != joints) view.needs_framing = true;
    if (is_one_of<edit::MoveTarget>(change)) view.invites_drag = false;
  }
  update();
}

void EditorState::update() {
  const Scene& scene = editor.scene();
  if (scene.body) {
    // The drawer's pages, the maps and the tools are about one chain.
    view.page.clear();
    view.layers.workspace = false;
    view.layers.envelope = false;
    view.tool = Tool::Explore;
  }
  const FrameContext plain(editor, view, permissions());
  // What is hovered or plotted may have gone.
  if (!scene.body && view.hover.branch >= count(plain.result.branches)) view.hover.branch = -1;
  if (view.hover.joint >= count(plain.chain.joints)) view.hover.joint = -1;
  if (std::ranges::max(view.plotted_joints) >= plain.chain.dof()) view.plotted_joints = {0, 1};
  for (Feature* feature : features_of(views)) feature->update(plain, jobs_);
}

bool EditorState::busy() const { return std::ranges::any_of(features_of(views), &Feature::busy); }

void EditorState::finish() {
  update();
  while (busy()) jobs_.sleep(0.001);
  update();
}

void EditorState::fit_camera() {
  fit_camera_to_robot(editor.scene(), editor.derived(), view.in_space, view.camera);
  for (const Overlay* overlay : overlays()) overlay->fit_camera(context(), view.camera);
}

DrawList EditorState::picture(const ViewState& seen, const MeasureText& measure) const {
  const FrameContext shown = context_for(seen);
  return compose(shown, overlays(), handles_of(shown, overlays()), "", measure);
}

Result<std::string> EditorState::png(int width, int height) const {
  const ViewState print = for_print(view, width, height);
  return png_of_picture(width, height, print.dark, print.scale, [&] { return picture(print, ui::measure); });
}

Result<std::string> EditorState::svg(int width, int height) const {
  if (!view.camera.plane) return Error{"SVG is for the planar view; a view in space is written as PNG"};
  const ViewState print = for_print(view, width, height);
  return svg_of(picture(print, svg_text_measure(print.scale)), editor.scene().robot->name, print.scale);
}

Result<Reel> EditorState::reel() const {
  for (const std::unique_ptr<View>& each : views) {
    if (std::optional<Reel> found = each->reel()) return *found;
  }
  return Error{"there is nothing to play: make a path in the Motion view, or a run in the Solvers view"};
}

std::unique_ptr<EditorState> EditorState::copy() const {
  auto same = std::make_unique<EditorState>(editor.scene(), jobs_, Loading::Wait, this);
  same->view = view;
  load_saved_settings(save_settings(view, views), same->view, same->views);
  same->update();
  return same;
}

}  // namespace iklab

#include "app/shell/application.h"

#include "app/views/settings.h"

namespace iklab {

Application::Application(const Scene& scene, const Platform& platform)
    : platform_(platform),
      own_(std::make_unique<EditorState>(scene, platform.jobs, Loading::OnlyIfReady)),
      scene_work_(own_->editor, [this](const Scene& restored) { adopt({restored}, ""); }),
      works_(*this, own_->editor, all_work()),
      meshes_(platform.jobs) {}

std::vector<Work*> Application::all_work() {
  std::vector<Work*> all = {&scene_work_};
  for (const std::unique_ptr<View>& view : own_->views) std::ranges::copy(view->works(), std::back_inserter(all));
  return all;
}

EditorState& Application::state() const {
  if (slide_) return *slide_;
  return lesson_ && tab_ == lesson_tab_ ? *lesson_ : *own_;
}

bool Application::run_actions() {
  const bool any = !actions_.empty();
  while (!actions_.empty()) {
    for (const Action& action : std::exchange(actions_, {})) {
      action(*this);
      apply({});
    }
  }
  retired_.clear();
  return any;
}

void Application::run(const Reaction& reaction) {
  Commands commands{state().view};
  reaction(state().context(), commands);
  if (commands.dismisses_notice) state().editor.notice.reset();
  apply(commands.edits);
  if (commands.notice) tell(*commands.notice);
  if (!commands.hint.empty()) hint_ = commands.hint;
  std::ranges::move(commands.actions, std::back_inserter(actions_));
}

void Application::apply(const std::vector<Edit>& edits) {
  EditorState& shown = state();
  if (!edits.empty()) {
    if (!viewport_.is_dragging()) shown.editor.notice.reset();
    viewport_.check_view();
  }
  shown.apply(edits);
  if (owner() != Owner::User) return;
  // An undo or a file may have brought a robot that the open view cannot serve.
  if (!view_type().refusal(scene()).empty()) return show_view(view_types().front().id);
  if (!view_type().keeps_page_open || !shown.view.page.empty()) return;
  const auto first = std::ranges::find_if(open_view().pages(), &Page::serves);
  if (first == open_view().pages().end()) return;
  shown.view.page = (*first)->info.id;
  shown.update();
}

std::string Application::page_for_camera() const {
  const EditorState& shown = state();
  for (int i = 0; i < count(shown.views); ++i) {
    if (view_types()[i].keeps_page_open && shown.views[i]->open_page(shown.view) != nullptr)
      return std::string(view_types()[i].id);
  }
  return shown.view.page;
}

void Application::change_state(const std::function<void()>& change) {
  const EditorState& before = state();
  change();
  ViewState& view = state().view;
  if (&state() == &before) return;
  view.dark = before.view.dark;
  view.scale = before.view.scale;
  view.camera.rect = before.view.camera.rect;
  viewport_.reset(page_for_camera());
}

void Application::show_view(std::string_view id) {
  change_state(
      [&] { tab_ = static_cast<int>(std::ranges::find(view_types(), id, &ViewType::id) - view_types().begin()); });
  if (owner() == Owner::User) {
    // A link may ask for a view that cannot serve the user's robot, and so may a tab while a lesson has the screen.
    if (const std::string_view refusal = view_type().refusal(scene()); !refusal.empty()) {
      show_view(view_types().front().id);
      return tell({Notice::Kind::News, std::string(refusal)});
    }
    ViewState& view = state().view;
    view.panels.chain_tab = ChainTab::Links;
    if (!view_type().keeps_page_open || open_view().open_page(view) == nullptr) view.page.clear();
  }
  apply({});
  if (view_type().keeps_page_open) apply({edit::SetMode{Mode::Inverse}});
  open_view().enter(*this);
}

Json Application::save_settings() const { return iklab::save_settings(state().view, state().views); }

void Application::load_settings(const Json& settings) {
  load_saved_settings(settings, state().view, state().views);
  viewport_.reset(page_for_camera());
  apply({});
}

void Application::borrow(Owner borrower, const Scene& borrowed) {
  std::unique_ptr<EditorState>& lent = borrower == Owner::Slide ? slide_ : lesson_;
  change_state([&] {
    if (borrower == Owner::Lesson) lesson_tab_ = tab_;
    if (lent) {
      lent->editor = Editor(borrowed, Loading::OnlyIfReady);
    } else {
      lent = std::make_unique<EditorState>(borrowed, platform_.jobs, Loading::OnlyIfReady, own_.get());
    }
    lent->view.owner = borrower;
  });
  lent->view.tool = Tool::Explore;
  lent->view.invites_drag = false;
  viewport_.let_go();
  apply({});
}

void Application::rewind_borrowed(const Scene& earlier) {
  state().editor.document().record(earlier);
  state().editor.revisit();
  apply({});
}

void Application::return_to_own_scene() {
  change_state([&] { retired_.push_back(std::move(slide_)); });
  if (view_type().brings_scenes) show_view(view_types().front().id);
  apply({});
}

void Application::drop_borrowed() {
  return_to_own_scene();
  retired_.push_back(std::move(lesson_));
}

bool Application::can_step_history(bool forward) const {
  if (owner() == Owner::User || works_.in_focus() != nullptr) return works_.to_step(forward) != nullptr;
  const Document<Scene>& document = state().editor.document();
  return forward ? document.can_redo() : document.can_undo();
}

void Application::step_history(bool forward) {
  const auto joints = scene().q.size();
  const std::string name = scene().robot->name;
  viewport_.let_go();
  works_.record();
  if (owner() != Owner::User && works_.in_focus() == nullptr) {
    // A lesson's or a slide's scene is nobody's work, but what is done to it can be undone too.
    forward ? state().editor.redo() : state().editor.undo();
  } else if (Work* work = works_.to_step(forward)) {
    works_.step(*work, forward);
  }
  if (scene().robot->name != name || scene().q.size() != joints) state().view.needs_framing = true;
  apply({});
  viewport_.check_view();
}

void Application::perform(MenuCommand command) {
  const auto zoom_by = [&](float step) { zoom = std::clamp(zoom + step, 0.75F, std::max(1.0F, largest_zoom)); };
  switch (command) {
    case MenuCommand::Undo: step_history(false); break;
    case MenuCommand::Redo: step_history(true); break;
    case MenuCommand::New: shows_new_arm_ = true; break;
    case MenuCommand::Open: ask_to_open(); break;
    case MenuCommand::OpenFolder: ask_to_open(FileRequest::Choice::Folder); break;
    case MenuCommand::Paste: paste(); break;
    case MenuCommand::Save: save(scene_work_, false); break;
    case MenuCommand::SaveAs: save(scene_work_, true); break;
    case MenuCommand::Export: show_export_dialog(""); break;
    case MenuCommand::CopyLink: copy_link({}, std::nullopt); break;
    case MenuCommand::Share: share_dialog_.show(platform_.files); break;
    case MenuCommand::Keys: shows_keys_ = true; break;
    case MenuCommand::Quit: works_.unless_unsaved(works_.all(), [this](Host&) { quits = true; }); break;
    case MenuCommand::ZoomIn: zoom_by(0.125F); break;
    case MenuCommand::ZoomOut: zoom_by(-0.125F); break;
    case MenuCommand::ZoomReset: zoom = 1; break;
  }
}

bool Application::is_occupied() const {
  const FileRequest* request = platform_.picker.pending();
  return works_.question || film_ || !actions_.empty() || (request != nullptr && request->writes());
}

bool Application::is_changing() const {
  const MeshLoader::Progress& loaded = state().view.meshes;
  return loaded.done < loaded.total || std::ranges::any_of(state().views, &View::is_changing);
}

bool Application::is_settled() const {
  return actions_.empty() && !film_ && !state().busy() && state().view.meshes.can_collide &&
         std::ranges::none_of(state().views, &View::is_changing);
}

std::string Application::title() const {
  const Document<Scene>& document = own_->editor.document();
  const std::string name =
      document.file() && owner() == Owner::User ? document.file()->path().filename().string() : scene().robot->name;
  return name.substr(0, 80) + (document.is_unsaved() ? " (edited)" : "") + " – iklab";
}

}  // namespace iklab

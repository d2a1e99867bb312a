#include "app/shell/application.h"
#include "app/shell/derivation_document.h"
#include "app/views/chosen_book.h"
#include "core/derivation/frames.h"
#include "core/io/archive/file_tree.h"
#include "core/io/scene/presets.h"
#include "core/io/screws/screw_text.h"
#include "core/io/tables/pose_files.h"
#include "core/io/text/text_file.h"

namespace iklab {

// What comes into the window from a file or the clipboard, and what goes out of it.
namespace {

/// Shows the tables and the frames in the convention of the user's book, or else in the one that the robot was written
/// in, and unfolds any servos.
void show_as_written(const Opened& opened, ViewState& view) {
  view.convention = opened.convention ? *opened.convention : own_convention(opened.scene.arm());
  follow_book(view.book, view);
  // A planar arm opens as a list of links, unless that would hide the table that it came from.
  view.panels.chain_tab = opened.convention == DhConvention::Modified ? ChainTab::Modified : ChainTab::Links;
  view.panels.shows_servos = !opened.scene.chain().servos.empty();
}

void paste_target(const FrameContext& context, Commands& commands, const Pose& pose) {
  if (context.scene.body) {
    commands.show_error({"A pasted matrix is the target of a single chain, and this is a whole body."});
    return;
  }
  const TaskKind asked = context.scene.target().task,
                 task = asked == TaskKind::Position ? context.analysis->own_task : asked;
  commands.edits = {edit::SetMode{Mode::Inverse}, edit::SetTask{task},
                    edit::MoveTarget{target_at(context.chain, task, pose)}};
  commands.notice = {Notice::Kind::News, "The pasted matrix is the target, with its lengths in " +
                                             std::string(context.scene.units.length.symbol) + "."};
}

}  // namespace

std::optional<KnownFile> scene_file_named(const std::string& name) {
  return extension_of(name) == ".iklab" && !zip_around(name) ? std::optional(KnownFile::at(name)) : std::nullopt;
}

std::optional<int> view_for_file(const std::string& name) {
  const std::string extension = extension_of(name);
  for (int i = 0; i < count(view_types()); ++i) {
    if (std::ranges::count(view_types()[i].extensions, extension) > 0) return i;
  }
  return std::nullopt;
}

void Application::start(const Opened& opened, const std::string& name, const std::optional<KnownFile>& file,
                        const std::optional<StreamSettings>& stream) {
  own_->editor.document().mark_source(file);
  own_->editor.tell_of(opened, name);
  own_->view.book = remembered_book(platform_.files);
  show_as_written(opened, own_->view);
  remember(name);
  for (const std::unique_ptr<View>& view : own_->views) view->start(*this, stream);
  apply({});
}

void Application::adopt(const Opened& opened, const std::string& name, std::optional<KnownFile> file) {
  own_->editor.adopt(opened.scene, std::move(file));
  viewport_.let_go();
  ViewState& view = own_->view;
  view.in_space = false;
  view.needs_framing = true;
  view.tool = Tool::Explore;
  view.pasted_arm.reset();
  view.chosen_link = -1;
  view.camera.look_from(StandardView::Angled);
  for (const std::unique_ptr<View>& each : own_->views) each->robot_opened();
  apply({});
  if (view_type().keeps_page_open) apply({edit::SetMode{Mode::Inverse}});
  show_as_written(opened, view);
  own_->editor.tell_of(opened, name);
  remember(name);
}

void Application::adopt_table() {
  works_.unless_unsaved({&scene_work_}, [this](Host&) {
    adopt(*table_dialog_.opened(), table_dialog_.source());
    own_->editor.notice.reset();  // the dialog has just said how it was read
    if (!table_dialog_.is_in_a_file()) own_->editor.document().mark_unsaved();
  });
}

void Application::adopt_description() {
  works_.unless_unsaved({&scene_work_},
                        [this](Host&) { adopt(*arguments_dialog_.opened(), arguments_dialog_.file()); });
}

void Application::open_folder(const std::filesystem::path& folder) {
  std::vector<std::string> of_views;
  for (const ViewType& type : zip_around(folder) ? std::vector<ViewType>() : view_types())
    std::ranges::copy(type.extensions, std::back_inserter(of_views));
  const Result<std::vector<std::filesystem::path>> files = robots_in(folder, of_views);
  if (!files) return show_error(files.error());
  files->size() == 1 ? open_file(files->front().string()) : folder_dialog_.show(folder, *files);
}

void Application::open_file(const std::string& name) {
  if (is_link(name)) return open_link(name);
  if (find_preset(name) == nullptr && is_folder(name)) return open_folder(name);
  if (const std::optional<int> view = view_for_file(name)) {
    own_->views[*view]->open_file(*this, name);
    return;
  }
  return_to_own_scene();
  // A DH table is shown as it was understood before it is taken, since a wrong convention gives no error.
  const bool is_table = is_table_file(name) && import_format_for(extension_of(name), "")->is_fallback;
  if (const Result<std::string> table = is_table ? read_file_as_text(name) : Error{}) {
    table_dialog_.show(*table, name);
    return;
  }
  if (arguments_dialog_.show(name)) return;
  replace(scene_work_, [this, name]() -> Result<Action> {
    const std::optional<KnownFile> file = scene_file_named(name);
    const Result<Opened> opened = open_robot(name);
    if (!opened) return opened.error();
    return Action([this, robot = *opened, name, file](Host&) { adopt(robot, name, file); });
  });
}

void Application::read_clipboard(const std::function<void(Host&, const std::string&)>& read) {
  platform_.clipboard.read([this, read](const Result<std::string>& text) {
    later([read, text](Host& host) { text ? read(host, *text) : host.show_error(text.error()); });
  });
}

void Application::paste() {
  read_clipboard([this](Host&, const std::string& text) { is_link(text) ? open_link(text) : paste_text(text); });
}

void Application::paste_text(const std::string& text) {
  // A table has words in its header. A matrix has at most a name.
  const bool is_table = parse_dh_table(text, "clipboard") || names_alpha(text) || is_screw_list(text);
  if (trimmed(text).empty()) {
    tell({Notice::Kind::Warning,
          "The clipboard is empty. Copy a link, a DH table, a screw list, or a 4 × 4 matrix for the target."});
  } else if (is_table) {
    table_dialog_.show(text, "clipboard");
  } else if (const Result<Pose> pose = parse_matrix(text, scene().units.length)) {
    run([&](const FrameContext& context, Commands& commands) { paste_target(context, commands, *pose); });
  } else {
    show_error(
        {"The clipboard has no DH table with a header row, no screw list, and no target: " + pose.error().message});
  }
}

void Application::pick_file(FileRequest request,
                            const std::function<void(Host&, const std::filesystem::path&)>& accept) {
  request.accept = [this, accept](const std::filesystem::path& path) {
    later([accept, path](Host& host) { accept(host, path); });
  };
  platform_.picker.ask(std::move(request));
}

void Application::ask_to_open(FileRequest::Choice choice) {
  std::vector<std::string> extensions = import_extensions();
  for (const ViewType& type : view_types()) std::ranges::copy(type.extensions, std::back_inserter(extensions));
  pick_file({"Open a scene, a robot or a DH table", "Open", "", extensions, {}, choice},
            [](Host& host, const std::filesystem::path& path) { host.open_file(path.string()); });
}

void Application::ask_to_write(const std::string& title, const std::string& name, const MakeBytes& bytes,
                               const Action& then) {
  pick_file({title, "Save", name, {extension_of(name)}}, [bytes, then](Host& host, const std::filesystem::path& path) {
    const Result<std::string> made = bytes(path.parent_path());
    const Result<> written = made ? host.platform().files.write(path, *made) : made.error();
    written ? host.tell({Notice::Kind::News, describe_written("Wrote", path)}) : host.show_error(written.error());
    if (written && then) then(host);
  });
}

void Application::save_derivation() {
  ask_to_write("Save the derivation", file_stem(scene().robot->name) + "-derivation.pdf",
               [this](const std::filesystem::path&) { return derivation_pdf(state()); }, {});
}

void Application::ask_to_export() {
  const std::string name = file_stem(scene().robot->name) + export_dialog_.extension();
  const auto bytes = [this](const std::filesystem::path& folder) {
    // A download has no folder, so it names the meshes as if it were beside the robot's own file.
    const Result<Exported> made =
        export_dialog_.exported(state(), kInBrowser ? std::filesystem::path(scene().robot->mesh_folder) : folder);
    return made ? Result<std::string>(made->text) : made.error();
  };
  ask_to_write("Export", name, bytes, [this](Host&) { export_dialog_.tell_views(state()); });
}

}  // namespace iklab

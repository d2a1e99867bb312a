#pragma once

#include "app/shell/areas.h"
#include "app/shell/dialogs/dialogs.h"
#include "app/shell/editor_state.h"
#include "app/shell/film.h"
#include "app/shell/links/link.h"
#include "app/shell/menu_command.h"
#include "app/shell/viewport.h"
#include "app/shell/work/scene_work.h"
#include "app/shell/work/works.h"

namespace iklab {

/// The window's contents. It lays out the views, which it knows only as `View`, and carries out what they ask for.
class Application final : public Host {
 public:
  Application(const Scene& scene, const Platform& platform);

  /// For the scene that it was made with, which was opened by this name. With `stream`, targets come on standard input.
  void start(const Opened& opened, const std::string& name, const std::optional<KnownFile>& file,
             const std::optional<StreamSettings>& stream);
  /// Then, for a page or a link: shows what its address asks for, or what a reload has left. In links/sharing.cpp.
  void start_at(const std::string& address, const std::string& snapshot_left);
  /// What is on screen, for `start_at`.
  [[nodiscard]] std::string snapshot() const;
  /// Does what the last frame left for later, and says whether there was anything. No frame may be in progress.
  bool run_actions();
  /// One frame of the whole window, between those of Dear ImGui that begin and end it. In layout.cpp.
  void draw(const std::vector<Shortcut>& shortcuts);
  void later(Action action) { actions_.push_back(std::move(action)); }
  [[nodiscard]] bool has_actions() const { return !actions_.empty(); }
  void perform(MenuCommand command);

  /// What is on screen.
  [[nodiscard]] EditorState& state() const;
  [[nodiscard]] EditorState& own_state() const { return *own_; }
  [[nodiscard]] Works& works() { return works_; }
  [[nodiscard]] bool is_dragging() const { return viewport_.is_dragging(); }
  /// Whether a question, a file's name or a film is being waited for, so that no other file should be opened.
  [[nodiscard]] bool is_occupied() const;
  /// Whether things move with no input; and whether nothing more will happen until there is some.
  [[nodiscard]] bool is_changing() const;
  [[nodiscard]] bool is_settled() const;
  [[nodiscard]] bool can_step_history(bool forward) const;
  [[nodiscard]] std::string title() const;
  /// The fewest points that the panels and the view need together.
  [[nodiscard]] Pixel smallest_layout() const;

  bool quits = false;      ///< all that there was to ask about unsaved work has been answered
  float zoom = 1;          ///< of the whole interface, for a projector
  float largest_zoom = 3;  ///< that the window has room for

  [[nodiscard]] const Platform& platform() const override { return platform_; }
  [[nodiscard]] const Scene& scene() const override { return state().editor.scene(); }
  [[nodiscard]] Owner owner() const override { return state().view.owner; }
  void run(const Reaction& reaction) override;
  void tell(Notice notice) override { state().editor.notice = std::move(notice); }
  void show_view(std::string_view id) override;
  [[nodiscard]] Json save_settings() const override;
  void load_settings(const Json& settings) override;

  // These are in opening.cpp.
  void open_file(const std::string& name) override;
  void paste() override;
  void read_clipboard(const std::function<void(Host&, const std::string&)>& read) override;
  void remember(const std::filesystem::path& file) override { works_.autosave.remember(file); }
  void show_export_dialog(const std::string& format) override { export_dialog_.show(state(), format); }
  void save_derivation() override;
  void pick_file(FileRequest request, const std::function<void(Host&, const std::filesystem::path&)>& accept) override;
  void ask_to_write(const std::string& title, const std::string& name, const MakeBytes& bytes,
                    const Action& then) override;

  void copy_link(const LinkedTask& given, const std::optional<Permissions>& embedded) override;

  [[nodiscard]] std::string page_address() const override;
  [[nodiscard]] Result<std::string> figure_address(const StagedScene& staged, const Permissions& panels,
                                                   const std::string& page) const override;
  void adopt_staged(const StagedScene& staged, bool asks, const Action& then) override;
  [[nodiscard]] std::unique_ptr<SlidePrinter> slide_printer(int width) override;

  void save(Work& work, bool asks_name) override { works_.save(work, asks_name); }
  void unless_unsaved(Work& work, const Action& then) override { works_.unless_unsaved({&work}, then); }
  void replace(Work& work, const std::function<Result<Action>()>& read) override { works_.replace(work, read); }
  void step_history(bool forward) override;

  void borrow(Owner borrower, const Scene& borrowed) override;
  void rewind_borrowed(const Scene& earlier) override;
  void return_to_own_scene() override;
  void drop_borrowed() override;

 private:
  [[nodiscard]] const ViewType& view_type() const { return view_types()[tab_]; }
  [[nodiscard]] View& open_view() const { return *state().views[tab_]; }
  /// What stands for the open page when the camera is fitted. All the pages of a view that needs one are alike.
  [[nodiscard]] std::string page_for_camera() const;
  [[nodiscard]] std::vector<Work*> all_work();
  void apply(const std::vector<Edit>& edits);
  /// Makes a change after which another state may be on screen.
  void change_state(const std::function<void()>& change);

  // In layout.cpp.
  [[nodiscard]] LayoutNeeds layout_needs(Pixel window) const;
  /// Whether the view stands in for the whole window, in an embedded page. A lesson keeps its columns there.
  [[nodiscard]] bool is_figure() const { return own_->view.embedded && !view_type().brings_scenes; }
  void draw_slot(Slot slot);
  void draw_columns(const Areas& areas);
  void draw_drawer(const Areas& areas);
  void tell_of_missing_meshes();
  void draw_dialogs();
  void draw_banners(const Rect& viewport);
  [[nodiscard]] bool has_tabs() const;
  [[nodiscard]] std::string usual_hint() const;
  void end_gestures();

  // In shortcuts.cpp. They do nothing while a field, a menu or a dialog has the keyboard.
  void run_shortcut(const Shortcut& shortcut);
  void run_with_control(const Shortcut& shortcut);
  void run_plain_key(const Shortcut& shortcut);

  // In opening.cpp.
  /// `file` is the scene file that it was read from, if it was.
  void adopt(const Opened& opened, const std::string& name, std::optional<KnownFile> file = {});
  void adopt_table();
  void adopt_description();
  void paste_text(const std::string& text);
  void open_folder(const std::filesystem::path& folder);
  void ask_to_open(FileRequest::Choice choice = FileRequest::Choice::Several);
  void ask_to_export();

  // In filming.cpp.
  /// Of the recording, if there is one, or else of the playback.
  void ask_to_film();
  void shoot_film();
  void recording_banner(Banners& banners);

  // In links/sharing.cpp.
  [[nodiscard]] LinkedTask task_on_screen() const;
  void open_link(std::string_view address);
  void show_link(const SceneLink& link, bool asks = true, const Action& then = {});

  Platform platform_;
  std::unique_ptr<EditorState> own_, lesson_, slide_;
  /// A state that is taken off the screen lasts until the frame has ended, since it may be its own view that asked.
  std::vector<std::unique_ptr<EditorState>> retired_;
  int tab_ = 0, lesson_tab_ = 0;
  SceneWork scene_work_;
  Works works_;
  MeshLoader meshes_;
  int missing_meshes_ = 0;  ///< that the user has been told of
  std::vector<Action> actions_;

  Viewport viewport_;
  LayoutChoices layout_;
  std::string hint_, shown_notice_;
  double notice_since_ = 0;

  TableDialog table_dialog_;
  ExportDialog export_dialog_;
  ShareDialog share_dialog_;
  FolderDialog folder_dialog_;
  ArgumentsDialog arguments_dialog_;
  std::optional<Recording> recording_;
  std::optional<Film> film_;  ///< the one that is being made
  std::filesystem::path film_path_;
  bool shows_keys_ = false, shows_new_arm_ = false;
};

/// The file that a scene opened by this name is saved to: none for a preset, a URDF robot or a table.
[[nodiscard]] std::optional<KnownFile> scene_file_named(const std::string& name);
/// The index of the view that deals with such a file, if one does.
[[nodiscard]] std::optional<int> view_for_file(const std::string& name);

}  // namespace iklab

#pragma once

#include <glm/vec2.hpp>

#include "app/studies/studies.h"
#include "app/viewport/handles.h"
#include "app/workbench/keeper.h"
#include "app/workbench/workbench.h"

namespace iklab {

enum class ChainTab { Links, Dh, Modified, Axes, Urdf, Limits };

struct FileDialog {
  bool open = false;
  std::string title, verb;
  bool writes = false;
  std::vector<std::string> extensions;  ///< the first is added to a name that has none
  std::function<void(const std::filesystem::path&)> accept;

  std::filesystem::path folder;
  std::string name, complaint;
  std::filesystem::path to_replace;  ///< the existing file that the user has been asked about
  std::vector<std::filesystem::path> folders, files;
  bool wants_focus = false;
};

struct TableDialog {
  bool open = false;
  std::string text, source;
  bool was_typed = false;
  DhHints hints;
  Result<Opened> opened;
};

struct ExportDialog {
  bool open = false;
  std::string format = "urdf";
  glm::ivec2 size{1920, 1080};
  Result<std::string> preview;
  bool copied = false;
};

/// All that the window's panels share. They read the scene and push edits; `apply_edits` applies them.
struct App {
  explicit App(const Scene& scene) : bench(scene) {}

  Workbench bench;
  ViewState view;
  Studies studies;
  std::vector<Edit> edits;

  float zoom = 1;         ///< of the whole interface, for a projector
  bool in_space = false;  ///< a planar arm is shown in the spatial view
  bool needs_framing = true;
  Topic framed_topic = Topic::None;
  bool may_have_left_view = false;  ///< the target or the tool has moved since the view was last checked
  float largest_zoom = 3;           ///< that the window has room for
  ChainTab chain_tab = ChainTab::Links;

  bool shows_end_rows = false;  ///< of a DH table, even while they do nothing

  Rect view_buttons;
  int hovered_ghost = -1;
  int listed_slot = -1;  ///< the active branch that the list has been scrolled to
  std::optional<Grab> grab;
  std::string lit_handle, hint;
  /// What was pointed at in the last frame, for a page that is drawn before the pointer has been found in this one.
  std::string last_lit_term;
  int last_hovered_joint = -1, last_lit_site = -1;
  float drawer_share = 0.45F;  ///< of the height between the bars
  bool slides_bead = false;    ///< the drag in joint space began on a self-motion curve

  FileDialog files;
  TableDialog table;
  ExportDialog exporting;
  bool shows_keys = false, shows_new_arm = false;
  bool shows_servos = false, shows_masses = false, shows_poses = false;

  Keeper keeper{Keeper::usual_folder()};
  std::optional<std::filesystem::path> abandoned = keeper.abandoned_copy();
  std::vector<std::string> recent_files;
  MeshLoader::Progress meshes;
  std::function<void()> between_frames;
  /// What to do if the user agrees to leave unsaved work.
  std::function<void()> after_discard;
  bool quits = false;

  [[nodiscard]] const Scene& scene() const { return bench.scene(); }
  [[nodiscard]] const Derived& derived() const { return bench.derived(); }
  [[nodiscard]] const Chain& chain() const { return bench.derived().chain(); }
  void apply_edits();
};

// What menus and keys both do.
void open_in_window(App& app, const std::string& name);
void adopt_in_window(App& app, const Opened& opened, const std::string& name);
/// Does `then` at once, or after asking about work that it would replace.
void unless_unsaved(App& app, std::function<void()> then);
void restore_abandoned_work(App& app);
/// Takes a DH table or a target's matrix from the clipboard.
void paste(App& app);
void show_export_dialog(App& app);
void ask_open(App& app);
/// Asks where, and then writes what `bytes` gives. It is called between frames.
void ask_to_write(App& app, const std::string& title, const std::string& name,
                  const std::function<Result<std::string>()>& bytes);
/// To the scene's own file, or with a dialog if it has none or `ask`. `then` runs once it is saved.
void save_scene(App& app, bool ask, const std::function<void()>& then = {});
void ask_quit(App& app);
void step_history(App& app, bool forward);
void switch_orientation(App& app);
void step_branch(App& app, int step);
void nudge_target(App& app, const Vec3& on_screen, bool finely);
void zoom_interface(App& app, int steps);

}  // namespace iklab

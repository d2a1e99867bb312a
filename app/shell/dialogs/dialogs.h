#pragma once

#include "app/shell/editor_state.h"
#include "core/io/exports/exports.h"
#include "core/io/xacro/xacro.h"

namespace iklab {

// The shell's own dialogs.

void keys_dialog(bool& open);

/// What was chosen in place of a preset, which the dialog opens by itself.
enum class NewArmChoice { None, Table, File };
NewArmChoice new_arm_dialog(bool& open, Commands& commands);

/// It is open while there is some `progress`, from 0 to 1. Returns false if the user has shut it.
bool film_dialog(std::optional<double> progress);

/// A DH table or a screw list as text, beside what was understood of it.
class TableDialog {
 public:
  void show(std::string text, std::string source);
  void show_example();
  /// Returns whether the user wants this arm in place of the one on screen.
  bool draw(Commands& commands);

  [[nodiscard]] const Result<Opened>& opened() const { return opened_; }
  [[nodiscard]] const std::string& source() const { return source_; }
  [[nodiscard]] bool is_in_a_file() const { return !was_typed_ && is_table_file(source_); }

 private:
  void read_again();
  void what_was_understood() const;

  bool open_ = false, was_typed_ = false, has_screws_ = false;
  std::string text_, source_;
  DhHints hints_;
  Result<Opened> opened_;
};

/// The arguments of a xacro, beside the robot that they make.
class ArgumentsDialog {
 public:
  /// Returns whether the file has any, without which the dialog stays shut.
  bool show(const std::string& file);
  /// Returns whether the user wants this robot in place of the one on screen.
  bool draw();

  [[nodiscard]] const Result<Opened>& opened() const { return opened_; }
  [[nodiscard]] const std::string& file() const { return file_; }

 private:
  void read_again();
  /// Returns whether its value was changed.
  bool row(const XacroArgument& argument);
  void preview() const;

  bool open_ = false;
  std::string file_;
  OpenOptions options_;
  std::vector<XacroArgument> arguments_;
  Result<Opened> opened_;
};

/// Opens one of the robots in a folder or a zip.
class FolderDialog {
 public:
  void show(std::filesystem::path folder, std::vector<std::filesystem::path> files);
  void draw(Commands& commands);

 private:
  bool open_ = false;
  std::filesystem::path folder_;
  std::vector<std::filesystem::path> files_;
};

class ShareDialog {
 public:
  struct Choice {
    std::string page;
    std::optional<Permissions> embedded;  ///< nothing for a plain link
    bool copies = true;
  };

  void show(const FileStore& files);
  /// Returns what the user wants copied. `has_panels` is whether what is on screen has any to choose from.
  std::optional<Choice> draw(bool has_panels);

 private:
  bool open_ = false, is_typed_ = false;
  std::string page_;
  Permissions panels_;
};

class ExportDialog {
 public:
  /// At this format, if one is given.
  void show(const EditorState& state, const std::string& format);
  enum class Choice { None, Save, Record };
  Choice draw(const EditorState& state, Commands& commands);

  /// For any format but a film. A picture must not be made during a frame.
  [[nodiscard]] Result<Exported> exported(const EditorState& state, const std::filesystem::path& folder) const;
  void tell_views(const EditorState& state) const;
  [[nodiscard]] std::string extension() const;
  [[nodiscard]] bool films() const { return format_ == "gif"; }
  [[nodiscard]] FigureStyle style() const;

 private:
  [[nodiscard]] bool is_picture() const { return format_ == "png" || format_ == "svg" || format_ == "pdf" || films(); }
  void refresh(const EditorState& state);
  void format_list();
  void picture_fields();
  void prefix_field();
  void preview() const;
  /// Between frames.
  void draw_picture(const EditorState& state);

  bool open_ = false, copied_ = false, is_stale_ = false;
  std::string format_ = "urdf";
  glm::ivec2 size_{1920, 1080}, film_size_{800, 500};
  std::string prefix_ = ExportSettings().prefix;
  Ground ground_ = Ground::White;
  float label_size_ = 1;
  Result<Exported> preview_;
  std::shared_ptr<const Bitmap> picture_;
};

}  // namespace iklab

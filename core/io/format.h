#pragma once

// A file format describes itself, in a file of its own under formats/. Formats work on bytes, and leave it to their
// callers to read and write files.

#include <filesystem>
#include <span>

#include "core/io/dh/dh_text.h"
#include "core/motion/timing.h"
#include "core/scene/scene.h"

namespace iklab {

struct OpenOptions {
  std::string base;  ///< link names; empty for the usual choice
  std::string tip;
  DhHints dh;
  std::map<std::string, std::string> arguments;  ///< of a xacro
};

struct Opened {
  Scene scene;
  std::vector<std::string> notes;          ///< what was assumed
  std::vector<std::string> warnings;       ///< what is wrong but does not matter here
  std::optional<DhConvention> convention;  ///< of the table that it was read from
};

struct ExportSettings {
  std::filesystem::path folder;  ///< where the file will be
  std::string prefix = "arm";    ///< of every name in a C header
};

struct Exported {
  std::string text;
  std::vector<std::string> notes, warnings;  ///< for whoever is going to use it
  bool is_binary = false;                    ///< `text` is not for reading
};

/// The text with no notes or warnings, or its error.
[[nodiscard]] Result<Exported> as_exported(Result<std::string> text);

/// What a format can hold. Every format can hold one serial chain, or something that is worked out from one.
struct FormatContents {
  bool robot = false;          ///< iklab reads what it wrote back as the same robot
  bool tree = false;           ///< a whole body with several limbs
  bool loops = false;          ///< kinematic loops
  bool whole_scene = false;    ///< everything, so that writing it over a scene loses nothing
  bool servo_program = false;  ///< a program that moves real servos
};

struct Format {
  std::string_view name;       ///< for --format
  std::string_view extension;  ///< of the files that it writes
  std::string_view group;      ///< its heading in the Export dialog
  std::string_view title, about;
  FormatContents holds;

  /// Null for a format that is only read.
  Result<Exported> (*write)(const Scene& scene, const ExportSettings& settings) = nullptr;
  /// Set for a format that holds a trajectory, which `iklab follow` can then supply.
  Result<Exported> (*write_timed)(const Scene& scene, const Trajectory& trajectory) = nullptr;
  bool takes_prefix = false;     ///< it uses `ExportSettings::prefix`
  std::string_view modified_dh;  ///< the name of the format that is this one in the modified DH convention

  /// Null for a format that is only written. `file` names the bytes in messages, and says where meshes are looked for.
  /// The caller applies `options.base` and `options.tip` to the scene, if the reader has not.
  Result<Opened> (*read)(std::string_view bytes, const std::string& file, const OpenOptions& options) = nullptr;
  /// The extensions that it reads, in lower case and with their dots.
  std::vector<std::string_view> opens;
  /// Whether a file looks like this format, whatever its name. `content` starts at its first visible character.
  bool (*sniff)(std::string_view content) = nullptr;
  /// Its extensions, such as .txt, say little. It gets the files that no other format recognises, and those that have
  /// no extension.
  bool is_fallback = false;
  /// `read` gets the file's bytes as they are. Otherwise it gets them as UTF-8, in whichever encoding they were saved.
  bool is_binary = false;

  /// Close relatives that the same source file describes. They follow this format in lists.
  std::vector<Format> variants;
  int order = 1000;  ///< its place in lists
};

/// One for each file NAME.cpp in formats/, which defines `Format NAME_format()`. The build writes this list.
[[nodiscard]] const std::vector<Format>& described_formats();

/// The formats that can be written, variants included, with those of one group together.
[[nodiscard]] std::span<const Format> export_formats();
/// Null if none has that name.
[[nodiscard]] const Format* export_format_named(std::string_view name);
/// The format that is written when only the extension is given: the first by `order`. Null if none has it.
[[nodiscard]] const Format* export_format_with_extension(std::string_view extension);

/// The formats that can be read, variants included.
[[nodiscard]] std::span<const Format> import_formats();
/// Every extension that they read, for a file picker.
[[nodiscard]] std::vector<std::string> import_extensions();
/// The format that reads a file with this extension and this content. Null if there is none.
[[nodiscard]] const Format* import_format_for(std::string_view extension, std::string_view content);

}  // namespace iklab

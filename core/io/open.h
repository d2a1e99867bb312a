#pragma once

#include "core/io/format.h"
#include "core/io/robot_file.h"

namespace iklab {

/// Opens a preset by its name, or the one robot in a folder or a zip, or else reads the file and gives it to
/// `open_bytes`.
[[nodiscard]] Result<Opened> open_robot(const std::string& name, const OpenOptions& options = {});

/// Opens the content of a file in whichever format it is. `name` is the file's, for its extension and for messages.
[[nodiscard]] Result<Opened> open_bytes(const std::string& name, std::string_view bytes,
                                        const OpenOptions& options = {});

/// A scene for a DH table that has been read.
[[nodiscard]] Opened open_table(const DhReading& table);

/// A scene for the chosen chain of a tree. A flawed joint is an error on that chain, and a warning elsewhere.
[[nodiscard]] Result<Opened> open_tree(RobotFile read, const OpenOptions& options);

/// The robots in a folder or a zip and below it, if there are any, without the files that are only parts of them.
/// Files with one of the `other` extensions are listed with them. In robots_in.cpp.
[[nodiscard]] Result<std::vector<std::filesystem::path>> robots_in(const std::filesystem::path& folder,
                                                                   const std::vector<std::string>& other = {});

/// For a format's reader: the link called `wanted`, or `usual` if no name was given.
[[nodiscard]] Result<int> chosen_link(const Robot& robot, const std::string& wanted, int usual,
                                      const std::string& file);

}  // namespace iklab

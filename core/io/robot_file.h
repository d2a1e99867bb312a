#pragma once

#include "core/io/text/xml_files.h"
#include "core/model/tree.h"

namespace iklab {

/// Far above any real robot, and low enough that a file at the limit still opens at once.
inline constexpr int kMaxLinks = 100000;

/// A robot as read from its description, with the source of each part for messages.
struct RobotFile {
  /// Something that makes these joints wrong, which matters only to a chain that has one of them.
  struct Doubt {
    Error error;
    std::vector<int> joints;
  };

  Robot robot;
  SourceLine source;
  std::vector<SourceLine> link_sources, joint_sources;
  std::vector<Doubt> doubts;
  std::vector<std::string> notes, warnings;

  [[nodiscard]] Error error_for(const Flaw& flaw) const {
    return (flaw.joint >= 0  ? joint_sources[flaw.joint]
            : flaw.link >= 0 ? link_sources[flaw.link]
                             : source)
        .error(flaw.message);
  }
};

}  // namespace iklab

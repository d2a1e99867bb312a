// A whole body has no pages of its own. It hands the chosen limb, as a serial chain, to the pages that a chain has.
#pragma once

#include "app/frame/cache_key.h"
#include "app/views/view.h"

namespace iklab {

/// The chosen limb as a scene of its own, which follows the body. Its frame is that of the link that it hangs from.
class ChosenLimb {
 public:
  /// `body_q` is the configuration on show.
  void follow(const FrameContext& context, const JointVector& body_q);
  void forget() { editor_.reset(); }

  [[nodiscard]] bool exists() const { return editor_.has_value(); }
  [[nodiscard]] const Editor& editor() const { return *editor_; }
  [[nodiscard]] const Limb& joints() const { return joints_; }
  [[nodiscard]] const Pose& T_world_base() const { return T_world_base_; }
  /// The edit of the body that does what `change` does to the limb.
  [[nodiscard]] Edit as_edit_of_body(const Edit& change, const Scene& body) const;

 private:
  std::optional<Editor> editor_;
  CacheKey subject_;
  Limb joints_;
  Pose T_world_base_;
};

/// `page` is for a serial chain, and `info` is its own. The result is the same page for a body's chosen limb.
[[nodiscard]] std::unique_ptr<Page> page_for_limb(std::unique_ptr<Page> page, const PageInfo& info,
                                                  const ChosenLimb& limb);

}  // namespace iklab

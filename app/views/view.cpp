#include "app/views/view.h"

namespace iklab {

RobotKind robot_kind_of(const Scene& scene) {
  if (!scene.body) return RobotKind::Chain;
  return scene.body->mechanism ? RobotKind::ClosedChain : RobotKind::Body;
}

std::string_view unless_serial_chain(const Scene& scene) {
  switch (robot_kind_of(scene)) {
    case RobotKind::ClosedChain: return "This is about one serial chain, and this robot has closed loops.";
    case RobotKind::Body: return "This is about one serial chain, and this robot is posed as a whole body.";
    case RobotKind::Chain: break;
  }
  return "";
}

std::vector<const Page*> View::tabs() const {
  std::vector<const Page*> shown;
  for (const std::unique_ptr<Page>& page : pages_) {
    const auto same = std::ranges::find_if(shown, [&](const Page* other) { return other->info.id == page->info.id; });
    if (same == shown.end()) {
      shown.push_back(page.get());
    } else if (page->serves()) {
      *same = page.get();
    }
  }
  return shown;
}

void View::meet_robot(const Scene& scene, std::string_view refusal) {
  for (const std::unique_ptr<Page>& page : pages_)
    page->refusal = refusal.empty() && page->info.why_not != nullptr ? page->info.why_not(scene) : refusal;
}

Page* View::open_page(const ViewState& view) const {
  for (const std::unique_ptr<Page>& page : pages_) {
    if (page->is_open(view)) return page.get();
  }
  return nullptr;
}

void make_views(Views& views, const Views* users_own) {
  for (int i = 0; i < count(view_types()); ++i)
    views.push_back(view_types()[i].make({views, users_own != nullptr ? (*users_own)[i].get() : nullptr}));
}

std::vector<Feature*> features_of(const Views& views) {
  std::vector<Feature*> features;
  features.reserve(views.size());
  for (const std::unique_ptr<View>& view : views) features.push_back(view.get());
  for (const std::unique_ptr<View>& view : views) {
    for (const std::unique_ptr<Page>& page : view->pages()) features.push_back(page.get());
  }
  return features;
}

}  // namespace iklab

#include "app/views/settings.h"

namespace iklab {
namespace {

constexpr std::array<std::string_view, 9> kLayerNames = {"ghosts", "reach",     "ellipse",  "ellipsoid",    "frames",
                                                         "shapes", "workspace", "envelope", "singularities"};

constexpr std::array kLayerSwitches = {&Layers::ghosts,           &Layers::reach,    &Layers::planar_velocity,
                                       &Layers::spatial_velocity, &Layers::frames,   &Layers::shapes,
                                       &Layers::workspace,        &Layers::envelope, &Layers::singularities};

constexpr std::array<std::string_view, 3> kConventionNames = {"standard", "modified", "links"};

const std::vector<std::string_view>& page_ids() {
  static const std::vector<std::string_view> kIds = [] {
    std::vector<std::string_view> ids = {"none"};
    Views views;
    make_views(views);
    for (const std::unique_ptr<View>& view : views) {
      for (const std::unique_ptr<Page>& page : view->pages()) {
        if (std::ranges::count(ids, page->info.id) == 0) ids.push_back(page->info.id);
      }
    }
    return ids;
  }();
  return kIds;
}

}  // namespace

Layers read_layers(const JsonNode& node, const std::string& key) {
  Layers layers;
  for (bool Layers::*layer : kLayerSwitches) layers.*layer = false;
  for (const JsonNode& item : node.items(key)) layers.*kLayerSwitches[item.one_of(kLayerNames)] = true;
  return layers;
}

const IterativeMethod* read_method(const JsonNode& node) {
  std::vector<std::string_view> names;
  for (const IterativeMethod& method : iterative_methods()) names.push_back(method.id);
  return &iterative_methods()[node.one_of(names)];
}

Vec3 read_near_point(const JsonNode& node) {
  if (node.vec3().norm() >= kLongestLength) node.fail("this is more than 1000 km away");
  return node.vec3();
}

Json layers_json(const Layers& layers) {
  Json names = Json::array();
  for (int i = 0; i < count(kLayerNames); ++i) {
    if (layers.*kLayerSwitches[i]) names.push_back(kLayerNames[i]);
  }
  return names;
}

Permissions read_controls(const JsonNode& node, const std::string& key) {
  Permissions controls;
  for (const JsonNode& item : node.items(key)) controls.bits.set(item.one_of(kControlNames));
  return controls;
}

Json controls_json(const Permissions& controls) {
  Json names = Json::array();
  for (int i = 0; i < count(kControlNames); ++i) {
    if (controls.bits[i]) names.push_back(kControlNames[i]);
  }
  return names;
}

bool is_page(std::string_view id) { return std::ranges::count(page_ids(), id) > 0; }

std::string read_page(const JsonNode& node, const std::string& key) {
  const int index = node.has(key) ? node[key].one_of(page_ids()) : 0;
  return std::string(index > 0 ? page_ids()[index] : "");
}

Json save_settings(const ViewState& view, const Views& views) {
  Json settings = {{"page", view.page.empty() ? "none" : view.page},
                   {"frames", kConventionNames[view.convention ? static_cast<int>(*view.convention) : 2]},
                   {"joints", view.plotted_joints}};
  if (view.gallery.is_on) settings["gallery"] = true;
  if (view.book) settings["book"] = kBookNames[static_cast<int>(*view.book)];
  if (view.math_style) settings["mathematics"] = kMathStyleNames[static_cast<int>(*view.math_style)];
  for (const Feature* feature : features_of(views)) feature->save(settings);
  return settings;
}

void load_settings(const JsonNode& settings, ViewState& view, const Views& views) {
  view.page = read_page(settings, "page");
  const int convention = settings.has("frames") ? settings["frames"].one_of(kConventionNames) : 0;
  view.convention = convention < 2 ? std::optional(static_cast<DhConvention>(convention)) : std::nullopt;
  // A link that names no book leaves the user their own.
  if (view.owner != Owner::User) view.book.reset();
  if (settings.has("book")) view.book = static_cast<Book>(settings["book"].one_of(kBookNames));
  view.math_style.reset();
  if (settings.has("mathematics"))
    view.math_style = static_cast<MathStyle>(settings["mathematics"].one_of(kMathStyleNames));
  view.gallery.is_on = settings.flag("gallery", false);
  view.plotted_joints = {0, 1};
  if (settings.has("joints")) {
    const std::vector<JsonNode> joints = settings["joints"].items();
    if (joints.size() != 2 || joints[0].number() == joints[1].number())
      settings["joints"].fail("joint space needs two different joints");
    view.plotted_joints = {joints[0].index(kMaxJoints), joints[1].index(kMaxJoints)};
  }
  for (Feature* feature : features_of(views)) feature->load(settings);
}

Json read_settings(const JsonNode& settings) {
  ViewState view;
  Views views;
  make_views(views);
  load_settings(settings, view, views);
  return save_settings(view, views);
}

void load_saved_settings(const Json& settings, ViewState& view, const Views& views) {
  (void)read_json(json_line(settings), "", [&](const JsonNode& root) { load_settings(root, view, views); });
}

}  // namespace iklab

#include <fmt/format.h>

#include "core/ik/serial/wording.h"
#include "core/io/mjcf/loops.h"
#include "core/io/tables/number_list.h"
#include "core/model/reshape.h"

namespace iklab::mjcf {
namespace {

/// Each loop is tried at some fifty configurations of the whole model, so loops × links is limited.
constexpr size_t kMostLoopWork = 20000;

class EqualityReader {
 public:
  EqualityReader(const Model& model, Bodies& bodies) : model_(model), bodies_(bodies), robot_(bodies.read.robot) {
    for (const XmlElement* tendon : model.entries("tendon", "fixed")) {
      for (const XmlElement* part : children_of(*tendon, "joint")) {
        if (const auto joint = bodies.joints.find(attribute_or(*part, "joint")); joint != bodies.joints.end())
          tendons_[attribute_or(*tendon, "name")].push_back(joint->second);
      }
    }
    for (const XmlElement* actuator : model.entries("actuator")) {
      if (const auto joint = bodies.joints.find(attribute_or(*actuator, "joint")); joint != bodies.joints.end())
        actuated_.insert(joint->second);
      if (const auto tendon = tendons_.find(attribute_or(*actuator, "tendon")); tendon != tendons_.end())
        actuated_.insert(tendon->second.begin(), tendon->second.end());
    }
  }

  std::optional<Opened> read() {
    std::vector<const XmlElement*> closures;
    for (const XmlElement* element : model_.entries("equality")) {
      const std::string_view kind = element->Name();
      if (model_.styled(*element).text("active") == "false" || kind.starts_with("flex") || touches_scenery(*element))
        continue;
      if (kind == "joint") {
        tie_joints(*element);
      } else if (kind == "connect" || kind == "weld") {
        closures.push_back(element);
      } else {
        doubt_tendons(*element);
      }
    }
    if (closures.empty()) return std::nullopt;
    if (closures.size() * robot_.links.size() > kMostLoopWork)
      fail_at(*closures[0], fmt::format("the number of loops times the number of links may be {}", kMostLoopWork));
    return close_loops(closures);
  }

 private:
  /// Such as a weld to a mocap body, by which a simulation drags the hand about.
  [[nodiscard]] bool touches_scenery(const XmlElement& element) const {
    return std::ranges::any_of(std::array{"body1", "body2", "site1", "site2"}, [&](const char* end) {
      const std::string name = attribute_or(element, end);
      return !name.empty() && bodies_.left_out.contains(name) &&
             !(*end == 'b' ? bodies_.bodies : bodies_.sites).contains(name);
    });
  }

  static int named(const std::map<std::string, int>& names, const XmlElement& element, const char* attribute) {
    const auto found = names.find(needed_attribute(element, attribute));
    if (found == names.end())
      fail_at(element, fmt::format("{} is \"{}\", and the model has no such thing to tie", attribute,
                                   element.Attribute(attribute)));
    return found->second;
  }

  void doubt(const XmlElement& element, const std::string& cause, std::vector<int> joints) {
    bodies_.read.doubts.push_back({source_of(element).error(cause), std::move(joints)});
  }

  /// y − y₀ = a₀ + a₁ (x − x₀) + a₂ (x − x₀)² + …, where y is the first joint and x the second.
  void tie_joints(const XmlElement& element) {
    const std::vector<double> a = Styled({&element}).numbers("polycoef", {0, 1, 0, 0, 0}, true);
    const int y = named(bodies_.joints, element, "joint1");
    const double y0 = bodies_.references[y] + a[0];
    if (element.Attribute("joint2") == nullptr) return set_joint_limits(robot_.joints[y], Interval{y0, y0});
    const int x = named(bodies_.joints, element, "joint2");
    const double x0 = bodies_.references[x];
    const auto refuse = [&](std::string_view cause) {
      doubt(element,
            fmt::format(R"(this equality of joints "{}" and "{}" {})", robot_.joints[y].name, robot_.joints[x].name,
                        cause),
            {x, y});
    };
    if (a[2] != 0 || a[3] != 0 || a[4] != 0) return refuse("is not linear, so it can be no mimic");
    // The one with the motor leads, whichever way round they are written.
    const bool can_reverse = a[1] != 0 && !robot_.joints[x].mimic;
    if (can_reverse && (robot_.joints[y].mimic || (actuated_.contains(y) && !actuated_.contains(x)))) {
      mimic(x, y, 1 / a[1], x0 - y0 / a[1]);
    } else if (!robot_.joints[y].mimic) {
      mimic(y, x, a[1], y0 - a[1] * x0);
    } else {
      refuse("ties joints that both follow others already");
    }
  }

  /// In MuJoCo a follower's own range holds too, so it narrows its leader's.
  void mimic(int follower, int leader, double multiplier, double offset) {
    robot_.joints[follower].mimic = Mimic{robot_.joints[leader].name, multiplier, offset + 0.0};
    const std::optional<Interval>& range = robot_.joints[follower].limits;
    if (!range || multiplier == 0) return;
    const double one = (range->min - offset) / multiplier, other = (range->max - offset) / multiplier;
    const Interval allowed{std::min(one, other), std::max(one, other)},
        own = robot_.joints[leader].limits.value_or(allowed);
    const Interval both{std::max(own.min, allowed.min), std::min(own.max, allowed.max)};
    if (both.width() > 0) set_joint_limits(robot_.joints[leader], both);
  }

  void doubt_tendons(const XmlElement& element) {
    const std::string cause = fmt::format("iklab cannot keep an equality of the kind <{}>", element.Name());
    std::vector<int> joints;
    for (const char* end : {"tendon1", "tendon2"}) {
      if (end[6] == '2' && element.Attribute(end) == nullptr) continue;
      const auto tendon = tendons_.find(attribute_or(element, end));
      if (tendon == tendons_.end() || tendon->second.size() > kMaxJoints) fail_at(element, cause);
      joints.insert(joints.end(), tendon->second.begin(), tendon->second.end());
    }
    doubt(element, cause, joints);
  }

  [[nodiscard]] Connection connection_of(const XmlElement& element) const {
    Connection connection{.points = {Vec3::Zero(), Vec3::Zero()}, .source = &element};
    if (element.Attribute("site1") != nullptr) {
      connection.links = {named(bodies_.sites, element, "site1"), named(bodies_.sites, element, "site2")};
      return connection;
    }
    connection.links = {named(bodies_.bodies, element, "body1"),
                        element.Attribute("body2") != nullptr ? named(bodies_.bodies, element, "body2") : 0};
    // The anchor is a point of the first body, and holds whichever point of the second lies there as the file is
    // written.
    const std::vector<Pose> poses = poses_at(robot_, bodies_.references);
    connection.points[0] = Styled({&element}).vec3("anchor");
    connection.points[1] = poses[connection.links[1]].inverse() * (poses[connection.links[0]] * connection.points[0]);
    return connection;
  }

  std::optional<Opened> close_loops(const std::vector<const XmlElement*>& closures) {
    const auto is_weld = [](const Connection& connection) {
      return std::string_view(connection.source->Name()) == "weld";
    };
    std::vector<Connection> open;
    open.reserve(closures.size());
    for (const XmlElement* element : closures) open.push_back(connection_of(*element));
    // One parallelogram may be seen as such only once another is closed.
    for (int pass = 0; pass < 2; ++pass)
      std::erase_if(
          open, [&](const Connection& each) { return !is_weld(each) && close_with_mimics(bodies_, each, actuated_); });
    if (open.size() < closures.size())
      bodies_.read.notes.push_back(
          fmt::format("the passive joints of {} mimic the driven ones, and have no limits of their own",
                      counted(count(closures) - count(open), "parallelogram")));
    for (const Connection& connection : open) {
      auto [joints, others] = loop_joints(robot_, connection.links);
      joints.insert(joints.end(), others.begin(), others.end());
      if (joints.empty()) continue;
      doubt(
          *connection.source,
          fmt::format(
              R"(this <{}> closes a loop between "{}" and "{}" that is no parallelogram, four-bar or five-bar by itself, so iklab cannot keep it)",
              connection.source->Name(), robot_.links[connection.links[0]].name,
              robot_.links[connection.links[1]].name),
          joints);
    }
    return closures.size() == 1 && open.size() == 1 && !is_weld(open[0]) ? planar_linkage(bodies_, open[0], actuated_)
                                                                         : std::nullopt;
  }

  const Model& model_;
  Bodies& bodies_;
  Robot& robot_;
  std::map<std::string, std::vector<int>> tendons_;  ///< the joints of each fixed tendon
  std::set<int> actuated_;
};

}  // namespace

std::optional<Opened> apply_equalities(const Model& model, Bodies& bodies) {
  return EqualityReader(model, bodies).read();
}

}  // namespace iklab::mjcf

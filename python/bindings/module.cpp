// iklab._core: the installed C++ header as it is, for the package in python/iklab to build on.
//
// Arrays cross by Python's buffer protocol, and not by NumPy's C interface. So one build serves NumPy 1 and 2.

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <chrono>

#include "iklab/iklab.h"

namespace py = pybind11;
using K = iklab::Kinematics;

namespace {

using WithoutLock = py::call_guard<py::gil_scoped_release>;

/// A C-contiguous array of doubles. It holds the buffer, so the array cannot be resized while it is read.
class Rows {
 public:
  explicit Rows(const py::buffer& array, bool writable = false) : info_(array.request(writable)) {
    if (info_.format != "d" || info_.ndim != 2 || PyBuffer_IsContiguous(info_.view(), 'C') == 0)
      throw std::invalid_argument("this takes a contiguous array of doubles, with two dimensions");
  }

  [[nodiscard]] size_t rows() const { return static_cast<size_t>(info_.shape[0]); }
  [[nodiscard]] size_t width() const { return static_cast<size_t>(info_.shape[1]); }
  /// Its numbers, which must have this shape.
  [[nodiscard]] double* data(size_t wanted_rows, size_t wanted_width) const {
    if (rows() != wanted_rows || width() != wanted_width) throw std::invalid_argument("an array has the wrong shape");
    return static_cast<double*>(info_.ptr);
  }

 private:
  py::buffer_info info_;
};

/// Runs `work` without the interpreter's lock. Its `Cancel` lets Python handle signals, such as that of Ctrl+C.
template <class Work>
auto interruptibly(const Work& work) {
  using Clock = std::chrono::steady_clock;
  // Another thread may keep the lock for 5 ms, so it is not asked for much more often than a person would notice.
  constexpr auto kInterval = std::chrono::milliseconds(40);
  const K::Cancel cancel = [next = Clock::now() + kInterval, interval = kInterval]() mutable {
    if (Clock::now() < next) return false;
    const py::gil_scoped_acquire lock;
    next = Clock::now() + interval;
    return PyErr_CheckSignals() != 0;
  };
  try {
    const py::gil_scoped_release unlocked;
    return work(cancel);
  } catch (const K::Cancelled&) {
    throw py::error_already_set();
  }
}

/// A message may quote a file that is not UTF-8.
void raise_as(const char* kind, const std::exception& error) {
  const py::object message = py::bytes(error.what()).attr("decode")("utf-8", "replace");
  PyErr_SetObject(py::module_::import("iklab.errors").attr(kind).ptr(), message.ptr());
}

void translate_exception(std::exception_ptr thrown) {  // NOLINT(performance-unnecessary-value-param): pybind11's type
  try {
    if (thrown) std::rethrow_exception(thrown);
  } catch (const py::builtin_exception&) {
    throw;
  } catch (const std::invalid_argument& error) {
    raise_as("InputError", error);
  } catch (const std::runtime_error& error) {
    raise_as("RobotError", error);
  }
}

/// Numbers that NumPy shares, and that last as long as any array of them.
struct SharedColumn {
  std::shared_ptr<const void> start;
  py::ssize_t size, stride, item_size;
  std::string format;
};

template <class Item, class T>
SharedColumn shared_as(const K::Column<T>& column) {
  static_assert(sizeof(Item) == sizeof(T));
  return {column.start, static_cast<py::ssize_t>(column.size), static_cast<py::ssize_t>(column.stride), sizeof(Item),
          py::format_descriptor<Item>::format()};
}

template <class T>
SharedColumn shared(const K::Column<T>& column) {
  return shared_as<T>(column);
}

SharedColumn shared(const std::vector<double>& values) {
  const auto kept = std::make_shared<const std::vector<double>>(values);
  return shared(K::Column<double>{{kept, kept->data()}, kept->size()});
}

// Results go to Python as dictionaries with the fields' names.

using namespace py::literals;

py::list listed(const std::vector<K::Violation>& violations) {
  py::list all;
  for (const K::Violation& each : violations)
    all.append(py::make_tuple(each.is_collision ? "collision" : "limit", each.what, each.against, each.by));
  return all;
}

py::dict fields(const K::Solution& found) {
  return py::dict("q"_a = found.q, "branch"_a = found.branch, "within_limits"_a = found.within_limits,
                  "singular"_a = found.singular, "family_dimension"_a = found.family_dimension, "exact"_a = found.exact,
                  "position_error"_a = found.position_error, "orientation_error"_a = found.orientation_error,
                  "violations"_a = listed(found.violations), "clearance"_a = found.clearance);
}

py::dict fields(const K::Answer& answer) {
  py::list solutions;
  for (const K::Solution& found : answer.solutions) solutions.append(fields(found));
  return py::dict("status"_a = static_cast<int>(answer.status), "method"_a = answer.method,
                  "complete"_a = answer.complete, "solutions"_a = solutions,
                  "nearest"_a = answer.nearest ? py::object(fields(*answer.nearest)) : py::object(py::none()),
                  "free_joints"_a = answer.free_joints, "summary"_a = answer.summary, "outcome"_a = answer.outcome,
                  "iterates"_a = answer.iterates);
}

py::dict fields(const K::Description& about) {
  py::list joints;
  for (const K::Joint& joint : about.joints)
    joints.append(py::make_tuple(joint.name, joint.prismatic, joint.periodic, joint.limits));
  return py::dict("name"_a = about.name, "kind"_a = static_cast<int>(about.kind), "joints"_a = joints,
                  "links"_a = about.links, "base"_a = about.base, "tip"_a = about.tip, "q"_a = about.q,
                  "task"_a = static_cast<int>(about.task), "size"_a = about.size, "plane"_a = about.plane,
                  "last_link"_a = about.last_link, "limits_on"_a = about.limits_on, "deviation"_a = about.deviation,
                  "structure"_a = about.structure, "notes"_a = about.notes, "warnings"_a = about.warnings);
}

py::dict fields(const K::Batch& batch) {
  return py::dict("status"_a = shared_as<std::uint8_t>(batch.status), "complete"_a = shared(batch.complete),
                  "first"_a = shared(batch.first), "q"_a = shared(batch.q), "branch"_a = shared(batch.branch),
                  "position_error"_a = shared(batch.position_error),
                  "orientation_error"_a = shared(batch.orientation_error),
                  "within_limits"_a = shared(batch.within_limits), "singular"_a = shared(batch.singular),
                  "collides"_a = shared(batch.collides), "family_dimension"_a = shared(batch.family_dimension),
                  "inexact"_a = shared(batch.inexact));
}

py::dict fields(const std::vector<K::NamedMatrix>& poses) {
  py::dict named;
  for (const K::NamedMatrix& each : poses) named[py::str(each.name)] = each.pose;
  return named;
}

template <class Work>
py::dict fields_of_unlocked(const Work& work) {
  return fields(interruptibly([&](const K::Cancel&) { return work(); }));
}

using Values = std::vector<double>;
using Range = std::optional<std::array<double, 2>>;

K::Targets targets_in(const Rows& rows, int task, const std::string& form) {
  return {rows.data(rows.rows(), rows.width()), rows.rows(), rows.width(), static_cast<K::Task>(task), form};
}

void bind_arguments(py::module_& module) {
  py::class_<SharedColumn>(module, "Column", py::buffer_protocol()).def_buffer([](const SharedColumn& column) {
    static const double nothing = 0;  // an empty buffer still needs an address
    void* start = const_cast<void*>(column.start.get() != nullptr ? column.start.get() : &nothing);
    return py::buffer_info(start, column.item_size, column.format, 1, {column.size}, {column.stride}, true);
  });
  py::class_<K::Target>(module, "Target")
      .def(py::init([](const Values& numbers, int task, const std::string& form, const std::string& link) {
        return K::Target{numbers, static_cast<K::Task>(task), form, link};
      }))
      .def("__reduce__", [](const py::object& self) {
        const auto& target = self.cast<const K::Target&>();
        return py::make_tuple(py::type::of(self),
                              py::make_tuple(target.numbers, static_cast<int>(target.task), target.form, target.link));
      });
  py::class_<K::Options>(module, "Options")
      .def(py::init<Values, std::map<std::string, double>, Range, std::string, std::optional<int>,
                    std::optional<double>, std::optional<double>>());
  py::class_<K::DhRow>(module, "DhRow").def(py::init<double, double, double, double, bool, Range>());
  py::class_<K::Source>(module, "Source")
      .def(py::init<std::string, std::optional<std::string>, std::string, std::string,
                    std::map<std::string, std::string>, std::string, bool>());
  py::class_<K::Obstacle>(module, "Obstacle")
      .def(py::init([](int shape, const K::Matrix& pose, const K::Position& size) {
        return K::Obstacle{static_cast<K::Obstacle::Shape>(shape), pose, size};
      }));
}

void bind_forward(py::class_<K>& robot) {
  robot.def("forward_all", [](const K& self, const py::buffer& joints, const py::buffer& out) {
    const Rows q(joints), matrices(out, true);
    const double* from = q.data(q.rows(), self.joint_names().size());
    double* to = matrices.data(q.rows(), 16);
    interruptibly([&](const K::Cancel& cancel) { self.forward_all(from, q.rows(), to, cancel); });
  });
  robot.def("jacobian_all", [](const K& self, const py::buffer& joints, const std::string& kind,
                               const std::string& euler, const std::string& frame, const py::buffer& out) {
    const Rows q(joints), jacobians(out, true);
    const double* from = q.data(q.rows(), self.joint_names().size());
    double* to = jacobians.data(q.rows(), 6 * q.width());
    interruptibly([&](const K::Cancel& cancel) {
      self.jacobian_all(from, q.rows(), {kind, euler, frame}, to, cancel);
    });
  });
  robot.def("link_poses", [](const K& self, const Values& q) { return fields(self.link_poses(q)); });
  robot.def("assembly_modes",
            [](const K& self, const Values& q) { return fields_of_unlocked([&] { return self.assembly_modes(q); }); });
  robot.def("dexterity", [](const K& self, const Values& q) {
    const K::Dexterity found = self.dexterity(q);
    return py::make_tuple(found.singular_values, found.manipulability, found.condition_number, found.clearance,
                          found.singular);
  });
  robot.def("violations", [](const K& self, const Values& q) { return listed(self.violations(q)); });
  robot.def("clearance", &K::clearance, WithoutLock());
}

void bind_inverse(py::class_<K>& robot) {
  robot.def("solve", [](const K& self, const K::Target& target, const K::Options& options) {
    return fields_of_unlocked([&] { return self.solve(target, options); });
  });
  robot.def("solve_body", [](const K& self, const std::vector<K::Target>& targets) {
    return fields_of_unlocked([&] { return self.solve_body(targets); });
  });
  robot.def("solve_all", [](const K& self, const py::buffer& numbers, int task, const std::string& form,
                            const K::Options& options, const std::optional<py::buffer>& near,
                            const std::map<std::string, py::buffer>& locks) {
    const Rows rows(numbers);
    K::Targets targets = targets_in(rows, task, form);
    std::vector<Rows> held;
    if (near) targets.near = held.emplace_back(*near).data(targets.rows, self.joint_names().size());
    for (const auto& [name, values] : locks) targets.locks[name] = held.emplace_back(values).data(targets.rows, 1);
    return fields(interruptibly([&](const K::Cancel& cancel) { return self.solve_all(targets, options, cancel); }));
  });
  robot.def("follow", [](const K& self, const py::buffer& numbers, int task, const std::string& form,
                         const Values& near, const std::string& branch, bool joint_moves, double tool_speed) {
    const Rows rows(numbers);
    const K::Targets targets = targets_in(rows, task, form);
    const K::Motion motion = interruptibly([&](const K::Cancel& cancel) {
      return self.follow(targets, {near, branch, joint_moves, tool_speed}, cancel);
    });
    return py::dict("robot"_a = motion.robot, "failure"_a = motion.failure, "cautions"_a = motion.cautions,
                    "q"_a = shared(motion.q), "trajectory"_a = shared(motion.trajectory), "tick"_a = motion.tick);
  });
}

std::optional<K::Task> task_numbered(std::optional<int> task) {
  return task ? std::optional(static_cast<K::Task>(*task)) : std::nullopt;
}

void bind_robots(py::class_<K>& robot) {
  robot.def_static("open", &K::open, WithoutLock())
      .def_static("from_dh", &K::from_dh)
      .def_static("from_screws", &K::from_screws)
      .def_static("preset_names", &K::preset_names)
      .def_static("method_names", &K::method_names)
      .def_static("branch_name", &K::branch_name)
      .def("with_obstacles", &K::with_obstacles, WithoutLock())
      .def("with_limits", &K::with_limits, WithoutLock())
      .def("with_tool", &K::with_tool, WithoutLock())
      .def("with_saved_pose", &K::with_saved_pose, WithoutLock())
      .def("posed", &K::posed, WithoutLock())
      .def("aimed", &K::aimed, WithoutLock());
  robot.def("describe", [](const K& self) { return fields_of_unlocked([&] { return self.describe(); }); });
  robot.def(
      "derivation_json",
      [](const K& self, std::optional<int> task) { return self.derivation_json(task_numbered(task)); }, WithoutLock());
  robot.def(
      "derivation_text",
      [](const K& self, std::optional<int> task) { return self.derivation_text(task_numbered(task)); }, WithoutLock());
  robot.def("exported", [](const K& self, const std::string& format, const std::string& path) {
    const K::File file = interruptibly([&](const K::Cancel&) { return self.exported(format, path); });
    return py::make_tuple(py::bytes(file.bytes), file.warnings);
  });
}

}  // namespace

PYBIND11_MODULE(_core, module) {
  module.attr("version") = IKLAB_VERSION;
  module.attr("page_address") = IKLAB_PAGE_ADDRESS;
  py::register_local_exception_translator(translate_exception);
  bind_arguments(module);
  py::class_<K> robot(module, "Kinematics");
  bind_robots(robot);
  bind_forward(robot);
  bind_inverse(robot);
}

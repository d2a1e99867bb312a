#include "core/io/answer_json.h"

#include <fmt/compile.h>

#include <cstring>
#include <utility>

#include "core/io/text/json_writer.h"
#include "core/model/limits.h"

namespace iklab {

/// Gathers short pieces, and hands them to the string a few kilobytes at a time.
class AnswerWriter::Line {
 public:
  explicit Line(std::string& text) : text_(text) {}

  [[gnu::always_inline]] Line& operator<<(std::string_view piece) {
    if (piece.size() > buffer_.size() - size_) {
      flush();
      text_ += piece;
      return *this;
    }
    std::memcpy(&buffer_[size_], piece.data(), piece.size());
    size_ += piece.size();
    return *this;
  }

  /// With the fewest digits that spell it. Branches share joints, so a number that was the last in its `column` is
  /// copied.
  void number(double value, size_t column) {
    Spelled& last = columns_[column % columns_.size()];
    if (!(last.value == value)) {
      last.value = value;
      last.size =
          fmt::format_to(last.digits.data(), FMT_COMPILE("{}"), value + 0.0) - last.digits.data();  // −0 + 0 is 0
    }
    if (last.digits.size() > buffer_.size() - size_) flush();
    std::memcpy(&buffer_[size_], last.digits.data(), last.digits.size());
    size_ += last.size;
  }

  void flush() { text_.append(buffer_.data(), std::exchange(size_, 0)); }

 private:
  struct Spelled {
    double value = NAN;
    size_t size;
    std::array<char, 32> digits;
  };

  std::string& text_;
  std::array<char, 4096> buffer_;
  size_t size_ = 0;
  std::array<Spelled, 16> columns_;
};

AnswerWriter::AnswerWriter(const Chain& chain, bool limits_on, const Collider* collider)
    : chain_(chain), limits_on_(limits_on), collider_(collider) {
  for (const Variable& joint : chain.variables)
    beyond_limit_.push_back(fmt::format(R"({{"kind": "limit", "joint": {}, "by": )", json_line(Json(joint.name))));
}

std::string AnswerWriter::collision_of(const Contact& contact) const {
  const RobotShape& shape = collider_->shape();
  const auto link_name = [&](int part) { return json_line(Json(shape.robot().links[shape.parts()[part].link].name)); };
  return fmt::format(R"({{"kind": "collision", "link": {}, "obstacle": {}, "by": {}, "link_name": {}{}}})",
                     contact.joint + 1, contact.obstacle < 0 ? "null" : std::to_string(contact.obstacle + 1),
                     -contact.clearance, link_name(contact.part),
                     contact.obstacle < 0 ? R"(, "other_link_name": )" + link_name(contact.other_part) : "");
}

void AnswerWriter::append_solution(const Solution& solution, std::optional<BranchCode> branch, Line& line) const {
  using namespace std::string_view_literals;
  constexpr size_t kErrorColumn = 7, kViolationColumns = 8;
  line << R"({"q": [)";
  for (int i = 0; i < chain_.dof(); ++i) {
    if (i > 0) line << ", ";
    line.number(solution.q[i], i);
  }
  line << R"(], "branch": ")";
  if (!branch) line << "nearest";
  std::string_view separator = "";  // not a null view, which may not be copied from
  for (const std::string_view word : branch ? words_of(*branch) : BranchWords())
    line << std::exchange(separator, " ") << word;
  line << (solution.within_limits ? R"(", "within_limits": true)"sv : R"(", "within_limits": false)"sv)
       << (solution.singular ? R"(, "singular": true)"sv : R"(, "singular": false)"sv) << R"(, "family_dimension": )"
       << fmt::format_int(solution.family_dimension).c_str()
       << (solution.exactness == Exactness::Exact ? R"(, "exact": true)"sv : R"(, "exact": false)"sv)
       << R"(, "position_error": )";
  line.number(solution.position_error, kErrorColumn);
  line << R"(, "orientation_error": )";
  line.number(solution.orientation_error, kErrorColumn);
  line << R"(, "violations": [)";
  separator = "";
  for (const Violation& violation : limits_on_ ? violations(chain_, solution.q) : Violations()) {
    line << std::exchange(separator, ", ") << beyond_limit_[violation.variable];
    line.number(std::abs(violation.excess), kViolationColumns + violation.variable);
    line << "}";
  }
  if (solution.contact.clearance < 0) line << separator << collision_of(solution.contact);
  line << "]";
  if (std::isfinite(solution.contact.clearance)) {
    line << R"(, "clearance": )";
    line.number(solution.contact.clearance, kErrorColumn);
  }
  line << "}";
}

void AnswerWriter::append(const IkResult& answer, std::span<const Entry> entries, std::string& text) const {
  Line line(text);
  line << R"({"status": ")" << name_of(answer.status) << R"(", "method": ")"
       << (answer.ran ? answer.ran->method->id : name_of(answer.method)) << R"(", "complete": )"
       << (answer.complete ? "true" : "false") << R"(, "solutions": [)";
  for (const Entry& entry : entries) {
    if (&entry != entries.data()) line << ", ";
    append_solution(*entry.solution, entry.branch, line);
  }
  line << "]";
  if (answer.ran)
    line << fmt::format(R"(, "outcome": "{}", "steps": {})", name_of(answer.ran->stop_reason), answer.ran->steps);
  if (answer.nearest) {
    line << R"(, "nearest": )";
    append_solution(*answer.nearest, std::nullopt, line);
  }
  line << "}";
  line.flush();
}

}  // namespace iklab

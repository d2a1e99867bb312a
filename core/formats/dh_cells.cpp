#include "core/formats/dh_cells.h"

#include <algorithm>
#include <map>

#include "core/formats/text_file.h"

namespace iklab {
namespace {

/// Without LaTeX, Markdown and subscripts, and with Greek spelt out.
std::string plain_text(std::string_view written) {
  return with_replaced(
      written, {{"^{\\circ}", "°"}, {"^\\circ", "°"}, {"^{*}", "*"},  {"^*", "*"},    {"∗", "*"},     {"**", ""},
                {"`", ""},          {"$", ""},        {"\\frac", ""}, {"}{", ")/("},  {"\\", ""},     {"_{", "_("},
                {"{", "("},         {"}", ")"},       {"(t)", ""},    {"−", "-"},     {"–", "-"},     {"—", "-"},
                {"α", "alpha"},     {"Α", "alpha"},   {"β", "beta"},  {"θ", "theta"}, {"Θ", "theta"}, {"ϑ", "theta"},
                {"σ", "sigma"},     {"π", " pi "},    {"𝑎", "a"},     {"𝛼", "alpha"}, {"𝑑", "d"},     {"𝜃", "theta"},
                {"𝑖", "i"},         {"𝑞", "q"},       {"𝑟", "r"},     {"𝑙", "l"},     {"𝐿", "L"},     {"𝜋", " pi "},
                {"ₙ", "n"},         {"_im1", "i-1"},  {"ᵢ", "i"},     {"ⱼ", "j"},     {"₋", "-"},     {"₀", "0"},
                {"₁", "1"},         {"₂", "2"},       {"₃", "3"},     {"₄", "4"},     {"₅", "5"},     {"₆", "6"},
                {"₇", "7"},         {"₈", "8"},       {"₉", "9"}});
}

std::string heading_word(const Heading& heading) {
  std::string word = lower_case(plain_text(heading.name));
  std::erase_if(word, [](char c) { return std::string_view(" _()[]*.").find(c) != std::string_view::npos; });
  return word;
}

/// `L_1` and `L_{1}` are both `L1`.
std::string without_subscript_marks(std::string text) {
  for (size_t at = text.find('_'); at != std::string::npos; at = text.find('_', at)) {
    const size_t close = text.compare(at, 2, "_(") == 0 ? text.find(')', at) : std::string::npos;
    if (close != std::string::npos) text.erase(close, 1);
    text.erase(at, close != std::string::npos ? 2 : 1);
  }
  return text;
}

}  // namespace

std::string with_replaced(std::string_view written, Replacements replacements) {
  std::string text(written);
  for (const auto& [from, to] : replacements) {
    std::string next;
    size_t done = 0;
    for (size_t at = text.find(from); at != std::string::npos; at = text.find(from, done)) {
      next.append(text, done, at - done).append(to);
      done = at + from.size();
    }
    if (done > 0) text = next.append(text, done);
  }
  return text;
}

std::string plain_expression(std::string_view written) { return without_subscript_marks(plain_text(written)); }

DhColumn dh_column_of(const Heading& heading) {
  using enum DhColumn;
  static const std::map<std::string, DhColumn, std::less<>> kWords = {{"a", A},
                                                                      {"r", A},
                                                                      {"length", A},
                                                                      {"linklength", A},
                                                                      {"linklengtha", A},
                                                                      {"alpha", Alpha},
                                                                      {"alfa", Alpha},
                                                                      {"twist", Alpha},
                                                                      {"linktwist", Alpha},
                                                                      {"twistangle", Alpha},
                                                                      {"linktwistalpha", Alpha},
                                                                      {"d", D},
                                                                      {"linkoffset", D},
                                                                      {"linkoffsetd", D},
                                                                      {"jointoffset", D},
                                                                      {"distance", D},
                                                                      {"theta", Theta},
                                                                      {"angle", Theta},
                                                                      {"jointangle", Theta},
                                                                      {"jointangletheta", Theta},
                                                                      {"thetaoffset", Theta},
                                                                      {"theta0", Theta},
                                                                      {"beta", Beta},
                                                                      {"type", Type},
                                                                      {"jointtype", Type},
                                                                      {"kind", Type},
                                                                      {"sigma", Type},
                                                                      {"r/p", Type},
                                                                      {"i", Name},
                                                                      {"j", Name},
                                                                      {"n", Name},
                                                                      {"#", Name},
                                                                      {"no", Name},
                                                                      {"joint", Name},
                                                                      {"link", Name},
                                                                      {"name", Name},
                                                                      {"frame", Name},
                                                                      {"axis", Name},
                                                                      {"jointname", Name},
                                                                      {"min", Lower},
                                                                      {"lower", Lower},
                                                                      {"qmin", Lower},
                                                                      {"lowerlimit", Lower},
                                                                      {"q-", Lower},
                                                                      {"thetamin", Lower},
                                                                      {"max", Upper},
                                                                      {"upper", Upper},
                                                                      {"qmax", Upper},
                                                                      {"upperlimit", Upper},
                                                                      {"q+", Upper},
                                                                      {"thetamax", Upper},
                                                                      {"reversed", Reversed},
                                                                      {"flip", Reversed},
                                                                      {"direction", Reversed}};
  const std::string word = heading_word(heading);
  for (const std::string_view index : {"", "i", "j", "n", "i-1", "j-1", "n-1"}) {
    const auto found = word.ends_with(index) ? kWords.find(std::string_view(word).substr(0, word.size() - index.size()))
                                             : kWords.end();
    if (found != kWords.end()) return found->second;
  }
  return Other;
}

bool has_previous_index(const Heading& heading) { return heading_word(heading).ends_with("-1"); }

DhCell parse_dh_cell(std::string_view written) {
  DhCell cell;
  std::string text = plain_expression(written.substr(written.find('=') + 1));  // "d1 = 0.1" is 0.1
  // A star that multiplies has something after it to multiply.
  for (size_t at = text.find('*'); at != std::string::npos; at = text.find('*', at + 1)) {
    const std::string_view after = trimmed(std::string_view(text).substr(at + 1));
    if (!after.empty() && std::string_view("+-)").find(after[0]) == std::string_view::npos) continue;
    text[at] = ' ';
    cell.starred = true;
  }
  if (!trimmed(text).empty() && trimmed(text) != "-") cell.text = trimmed(text);
  const std::string& plain = cell.text;
  for (size_t at = 0; at < plain.size(); ++at) {
    const bool is_exponent = at > 0 && (plain[at] == 'e' || plain[at] == 'E') && !starts_name(plain[at - 1]) &&
                             (continues_name(plain[at - 1]) || plain[at - 1] == '.');
    if (!starts_name(plain[at]) || is_exponent) continue;
    const size_t start = at;
    while (at + 1 < plain.size() && continues_name(plain[at + 1])) ++at;
    const std::string name = plain.substr(start, at + 1 - start), lower = lower_case(name);
    const bool is_reserved =
        unit_named(name) || lower == "pi" || lower == "sqrt" || lower == "nan" || lower.starts_with("inf");
    if (!is_reserved && std::count(cell.names.begin(), cell.names.end(), name) == 0) cell.names.push_back(name);
  }
  return cell;
}

bool is_joint_variable(std::string_view name) {
  const std::string stem = lower_case(name.substr(0, name.find_last_not_of("0123456789") + 1));
  return (stem == "t" && name.size() > 1) || stem == "q" || stem == "qi" || stem == "theta" || stem == "thetai" ||
         stem == "th" || stem == "var" || stem == "variable";
}

}  // namespace iklab

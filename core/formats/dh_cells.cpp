#include "core/formats/dh_cells.h"

#include <algorithm>
#include <map>

#include "core/formats/text_file.h"

namespace iklab {
namespace {

using Replacements = std::initializer_list<std::pair<std::string_view, std::string_view>>;

std::string with_replaced(std::string_view written, Replacements replacements) {
  std::string text(written);
  for (const auto& [from, to] : replacements) {
    for (size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
      text.replace(at, from.size(), to);
  }
  return text;
}

/// Without LaTeX, Markdown and subscripts, and with Greek spelt out.
std::string plain_text(std::string_view written) {
  return with_replaced(
      written, {{"^{\\circ}", "°"}, {"^\\circ", "°"}, {"^{*}", "*"},  {"^*", "*"},    {"∗", "*"},     {"**", ""},
                {"`", ""},          {"$", ""},        {"\\frac", ""}, {"}{", ")/("},  {"\\", ""},     {"_{", "_("},
                {"{", "("},         {"}", ")"},       {"(t)", ""},    {"−", "-"},     {"–", "-"},     {"—", "-"},
                {"α", "alpha"},     {"Α", "alpha"},   {"β", "beta"},  {"θ", "theta"}, {"Θ", "theta"}, {"ϑ", "theta"},
                {"σ", "sigma"},     {"π", " pi "},    {"ᵢ", "i"},     {"ⱼ", "j"},     {"₋", "-"},     {"₀", "0"},
                {"₁", "1"},         {"₂", "2"},       {"₃", "3"},     {"₄", "4"},     {"₅", "5"},     {"₆", "6"},
                {"₇", "7"},         {"₈", "8"},       {"₉", "9"}});
}

std::string heading_word(const Heading& heading) {
  std::string word = lower_case(plain_text(heading.name));
  std::erase_if(word, [](char c) { return std::string_view(" _()[]*.").find(c) != std::string_view::npos; });
  return word;
}

bool starts_name(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
bool continues_name(char c) { return starts_name(c) || (c >= '0' && c <= '9'); }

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
  std::string text = without_subscript_marks(plain_text(written));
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
  return stem == "q" || stem == "qi" || stem == "theta" || stem == "thetai" || stem == "th" || stem == "var" ||
         stem == "variable";
}

std::vector<Definition> take_definitions(std::string& text) {
  std::vector<Definition> definitions;
  int line_number = 1;
  for (size_t start = 0; start < text.size(); ++line_number) {
    const size_t end = std::min(text.find_first_of("\r\n", start), text.size());
    std::string line =
        with_replaced(without_subscript_marks(plain_text(text.substr(start, end - start))),
                      {{"where ", ""}, {"with ", ""}, {" and ", ";"}, {", ", ";"}, {"\t", ";"}, {"\"", ""}});
    const std::string_view first = trimmed(std::string_view(line).substr(0, line.find('=')));
    if (line.find('=') != std::string::npos && !first.empty() && first != "sep" && starts_name(first[0]) &&
        std::all_of(first.begin(), first.end(), continues_name)) {
      for (size_t at = 0; at < line.size();) {
        const std::string part = line.substr(at, line.find(';', at) - at);
        at += part.size() + 1;
        std::string value = part.substr(part.find('=') + 1);
        value.erase(value.find_last_not_of(",. ") + 1);
        std::replace(value.begin(), value.end(), ',', '.');
        if (part.find('=') != std::string::npos)
          definitions.push_back({std::string(trimmed(part.substr(0, part.find('=')))), value, line_number});
      }
      text.replace(start, end - start, end - start, ' ');
    }
    start = end + (text.compare(end, 2, "\r\n") == 0 ? 2 : 1);
  }
  return definitions;
}

}  // namespace iklab

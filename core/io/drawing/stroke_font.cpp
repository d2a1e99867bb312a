// A font for a pen: each letter is a few lines, with no outline to fill. Glyphs are SVG path data with y up. The
// baseline is at 0, small letters are 9 high, capitals 14, and tails go down to −5.

#include <fmt/format.h>

#include "core/io/drawing/path_files.h"
#include "core/io/drawing/svg_geometry.h"

namespace iklab {
namespace {

using Glyph = std::pair<std::string_view, std::string_view>;

// clang-format off
constexpr auto kGlyphs = std::to_array<Glyph>({
    {"A", "M0 0L5.5 14L11 0M1.8 4.5H9.2"},
    {"B", "M0 7.5H4.5a3.25 3.25 0 0 1 0 6.5H0V0H5a3.75 3.75 0 0 1 0 7.5H4.5"},
    {"C", "M10.6 12A6.2 7 0 1 1 10.6 2"},
    {"D", "M0 0V14H3.5a6.5 7 0 0 0 0-14Z"},
    {"E", "M8 14H0V0H8M0 7.3H7"},
    {"F", "M8 14H0V0M0 7.3H7"},
    {"G", "M10.6 12A6.2 7 0 1 1 11 2.5V6.5H6.5"},
    {"H", "M0 14V0M0 7.3H9.5M9.5 14V0"},
    {"I", "M0 14V0"},
    {"J", "M7 14V3.5a3.5 3.5 0 0 0-7 0"},
    {"K", "M0 14V0M9 14L0 5M3.2 8.2L9.3 0"},
    {"L", "M0 14V0H7.5"},
    {"M", "M0 0V14L6 3L12 14V0"},
    {"N", "M0 0V14L10 0V14"},
    {"O", "M6 14a6 7 0 0 1 0-14a6 7 0 0 1 0 14"},
    {"P", "M0 0V14H4.5a4 4 0 0 0 0-8H0"},
    {"Q", "M6 14a6 7 0 0 1 0-14a6 7 0 0 1 0 14M7.5 4L12-1"},
    {"R", "M0 0V14H4.5a3.8 3.8 0 0 0 0-7.6H0M4.5 6.4L9 0"},
    {"S", "M8.6 12C7 15 .4 14.8 .4 10.6C.4 6.4 9 8.2 9 3.7C9-.9 1.5-1 0 2.4"},
    {"T", "M0 14H10M5 14V0"},
    {"U", "M0 14V4.8a4.8 4.8 0 0 1 9.6 0V14"},
    {"V", "M0 14L5.3 0L10.6 14"},
    {"W", "M0 14L3.7 0L7.5 12L11.3 0L15 14"},
    {"X", "M0 14L10 0M10 14L0 0"},
    {"Y", "M0 14L5 6.5L10 14M5 6.5V0"},
    {"Z", "M0 14H9.5L0 0H9.5"},
    {"a", "M8 4.5a4 4.5 0 0 1-8 0a4 4.5 0 0 1 8 0M8 9V0"},
    {"b", "M0 14V0M0 4.5a4 4.5 0 0 0 8 0a4 4.5 0 0 0-8 0"},
    {"c", "M7.2 7.6A4.2 4.5 0 1 1 7.2 1.4"},
    {"d", "M8 4.5a4 4.5 0 0 1-8 0a4 4.5 0 0 1 8 0M8 14V0"},
    {"e", "M0 4.5H8a4 4.5 0 0 1-8 0A4 4.5 0 0 1 7.1 1.6"},
    {"f", "M6 14H5a3 3 0 0 1-3-3V0M0 9H5.5"},
    {"g", "M8 4.5a4 4.5 0 0 1-8 0a4 4.5 0 0 1 8 0M8 9V-1.2A3.8 3.8 0 0 0 1-3.2"},
    {"h", "M0 14V0M0 5.4a3.6 3.6 0 0 0 7.2 0V0"},
    {"i", "M0 9V0M0 12.4v.7"},
    {"j", "M3 9V-2a3 3 0 0 0-3-3M3 12.4v.7"},
    {"k", "M0 14V0M6.5 9L0 3M2.5 5.3L7 0"},
    {"l", "M0 14V2a2 2 0 0 1 2-2"},
    {"m", "M0 9V0M0 6a3 3 0 0 0 6 0V0M6 6a3 3 0 0 0 6 0V0"},
    {"n", "M0 9V0M0 5.4a3.6 3.6 0 0 0 7.2 0V0"},
    {"o", "M4.2 9a4.2 4.5 0 0 1 0-9a4.2 4.5 0 0 1 0 9"},
    {"p", "M0 9V-5M0 4.5a4 4.5 0 0 0 8 0a4 4.5 0 0 0-8 0"},
    {"q", "M8 4.5a4 4.5 0 0 1-8 0a4 4.5 0 0 1 8 0M8 9V-5"},
    {"r", "M0 9V0M0 5a4 4 0 0 0 5 3.9"},
    {"s", "M6.5 7.7C5.3 9.7 .3 9.5 .3 6.8C.3 4 6.8 5.3 6.8 2.4C6.8-.6 1.1-.7 0 1.6"},
    {"t", "M2 12.5V2.5a2.5 2.5 0 0 1 2.5-2.5H5.5M0 9H5.5"},
    {"u", "M0 9V3.6a3.6 3.6 0 0 1 7.2 0M7.2 9V0"},
    {"v", "M0 9L4 0L8 9"},
    {"w", "M0 9L3 0L6 8L9 0L12 9"},
    {"x", "M0 9L7.5 0M7.5 9L0 0"},
    {"y", "M0 9L4 0M8 9L2.8-3Q2-5 .3-5"},
    {"z", "M0 9H7L0 0H7"},
    {"0", "M4.3 14a4.3 7 0 0 1 0-14a4.3 7 0 0 1 0 14"},
    {"1", "M0 11L3.5 14V0"},
    {"2", "M.3 10.5C1 15.3 8.3 15 8.3 10.3C8.3 7 3 4 0 0H8.6"},
    {"3", "M.6 12A3.7 3.3 0 1 0 4 7.4A4.1 3.7 0 1 0 .1 2.5"},
    {"4", "M7 0V14L0 4H9.5"},
    {"5", "M8 14H1.5L.8 7.4A4.4 4.4 0 1 0 .3 1.9"},
    {"6", "M6.5 14C2 13 0 8.5 0 4.3a4.3 4.3 0 0 1 8.6 0a4.3 4.3 0 0 1-8.6 0"},
    {"7", "M0 14H8.6L3 0"},
    {"8", "M4.2 7.6a3.5 3.2 0 0 1 0 6.4a3.5 3.2 0 0 1 0-6.4a4.2 3.8 0 0 0 0-7.6a4.2 3.8 0 0 0 0 7.6"},
    {"9", "M8.6 9.7a4.3 4.3 0 0 1-8.6 0a4.3 4.3 0 0 1 8.6 0C8.6 5.5 6.6 1 2.1 0"},
    {".", "M0 0v.7"},                    {",", "M1 .7V0L0-2.5"},
    {":", "M0 8v.7M0 0v.7"},             {";", "M1 8v.7M1 .7V0L0-2.5"},
    {"!", "M0 14V4M0 0v.7"},             {"?", "M0 11C.5 15 7 15 7 10.8C7 7.5 3.5 8 3.5 4M3.5 0v.7"},
    {"'", "M0 14V10"},                   {"’", "M1 14L0 10"},
    {"\"", "M0 14V10M3 14V10"},          {"-", "M0 5.5H5"},
    {"+", "M0 6H8M4 10V2"},              {"=", "M0 8H8M0 4H8"},
    {"_", "M0-2H9"},                     {"*", "M3 14V8M.4 12.5L5.6 9.5M5.6 12.5L.4 9.5"},
    {"/", "M0-1L6 15"},                  {"\\", "M0 15L6-1"},
    {"(", "M3 15Q-3 6 3-3"},             {")", "M0 15Q6 6 0-3"},
    {"[", "M3 15H0V-3H3"},               {"]", "M0 15H3V-3H0"},
    {"<", "M8 10L0 6L8 2"},              {">", "M0 10L8 6L0 2"},
    {"#", "M4 14L2 0M8.5 14L6.5 0M.5 9.5H10.5M0 4.5H10"},
    {"%", "M0 0L11 14M2 14a2 2.3 0 0 1 0-4.6a2 2.3 0 0 1 0 4.6M9 4.6a2 2.3 0 0 1 0-4.6a2 2.3 0 0 1 0 4.6"},
    {"&", "M10.5 0L3 9C0 13 5.5 16 7 12.3C8 9 0 7.5 0 3.6C0-1.5 9-1.5 10 6"},
    {"@", "M10 6a2.7 3 0 0 1-5.4 0a2.7 3 0 0 1 5.4 0M10 9V4.5C10 2 14 2 14 6A7 7 0 1 1 10.5 0"},
    {"°", "M2 14a2 2 0 0 1 0-4a2 2 0 0 1 0 4"},
    {"ß", "M0 0V10.8a3.2 3.2 0 1 0 3.2-3.2a3.9 3.8 0 1 0-.4-7.6"},
    {"♥", "M6.5 0C-7 10 4 17 6.5 10C9 17 20 10 6.5 0"},
});
// clang-format on

/// A mark that is centred over a letter, the letters that it makes (two bytes each), and the plain ones.
struct Accent {
  std::string_view mark, letters, plain;
};
constexpr std::array<Accent, 6> kAccents = {{{"M-1 0L1.5 2.5", "áéíóúýÁÉÍÓÚ", "aeiouyAEIOU"},
                                             {"M1 0L-1.5 2.5", "àèìòùÀÈÌÒÙ", "aeiouAEIOU"},
                                             {"M-2 0L0 2.3L2 0", "âêîôûÂÊÎÔÛ", "aeiouAEIOU"},
                                             {"M-1.8 .5v.7M1.8 .5v.7", "äëïöüÄËÏÖÜ", "aeiouAEIOU"},
                                             {"M-3 .5C-1 3.5 1-1 3 2", "ãñõÃÑÕ", "anoANO"},
                                             {"M0 2.6a1.3 1.3 0 0 1 0-2.6a1.3 1.3 0 0 1 0 2.6", "åÅ", "aA"}}};

double right_edge(const std::vector<Polyline>& lines) {
  double right = 0;
  for (const Polyline& line : lines) {
    for (const Vec2& p : line) right = std::max(right, p.x());
  }
  return right;
}

void append_shifted(std::vector<Polyline>& lines, std::vector<Polyline> more, const Vec2& shift) {
  for (Polyline& line : more) {
    for (Vec2& p : line) p += shift;
    lines.push_back(std::move(line));
  }
}

/// Nothing if the font lacks it.
std::vector<Polyline> glyph_of(std::string_view letter) {
  for (const auto& [name, data] : kGlyphs) {
    if (name == letter) return svg_path_lines(data);
  }
  for (const Accent& accent : kAccents) {
    const size_t at = letter.size() == 2 ? accent.letters.find(letter) : std::string_view::npos;
    if (at == std::string_view::npos) continue;
    const std::string_view plain = accent.plain.substr(at / 2, 1);
    std::vector<Polyline> lines = glyph_of(plain);
    if (plain == "i") lines.pop_back();
    append_shifted(lines, svg_path_lines(accent.mark), {right_edge(lines) / 2, plain[0] >= 'a' ? 11.3 : 15.5});
    return lines;
  }
  return {};
}

}  // namespace

Strokes strokes_of_text(std::string_view text) {
  constexpr double kGap = 3, kSpace = 6, kLine = 23;
  Strokes strokes;
  std::vector<Polyline> line;
  std::string missing;
  Vec2 pen = Vec2::Zero();
  double widest = 1;
  const auto end_line = [&] {
    append_shifted(strokes.lines, std::exchange(line, {}), {-(pen.x() - kGap) / 2, 0});
    widest = std::max(widest, pen.x() - kGap);
    pen = {0, pen.y() - kLine};
  };
  for (int letters = 0; !text.empty(); ++letters) {
    if (letters == kLongestWriting) {
      strokes.warnings.push_back(fmt::format("Only the first {} letters are written", kLongestWriting));
      break;
    }
    const auto end = std::find_if(text.begin() + 1, text.end(), [](char c) { return (c & 0xC0) != 0x80; });
    const std::string_view letter(text.begin(), end);
    text.remove_prefix(letter.size());
    if (letter == "|" || letter == "\n") {
      end_line();
      continue;
    }
    const std::vector<Polyline> glyph = glyph_of(letter);
    if (glyph.empty() && !trimmed(letter).empty() && missing.find(letter) == std::string::npos)
      missing.append(" ").append(letter);
    append_shifted(line, glyph, pen);
    pen.x() += glyph.empty() ? kSpace : right_edge(glyph) + kGap;
  }
  end_line();
  if (!missing.empty()) strokes.warnings.push_back("The font has no" + missing + ", so a gap is left");

  const double top = 17, bottom = pen.y() + kLine - 5, scale = std::min(1 / widest, 0.44 / (top - bottom));
  for (Polyline& stroke : strokes.lines) {
    for (Vec2& p : stroke) p = scale * (p - Vec2(0, (top + bottom) / 2));
  }
  return strokes;
}

}  // namespace iklab

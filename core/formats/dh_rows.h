#pragma once

// A DH table as it was typed, before its cells have units or values. Whatever is wrong is thrown as an `Error`, and
// caught in `parse_dh_table`.

#include <map>

#include "core/formats/dh_cells.h"
#include "core/formats/dh_margins.h"
#include "core/formats/dh_text.h"
#include "core/formats/text_file.h"

namespace iklab {

enum class RowKind { Turns, Slides, Fixed };

struct TypedRow {
  static constexpr int kColumnKinds = static_cast<int>(DhColumn::Other);

  int line = 0;
  std::array<std::string, kColumnKinds> written;
  std::array<DhCell, kColumnKinds> cells;
  RowKind kind = RowKind::Turns;
  std::string variable;  ///< its name in the cell, if it has one

  [[nodiscard]] const DhCell& operator[](DhColumn column) const { return cells[static_cast<int>(column)]; }
  [[nodiscard]] const std::string& text(DhColumn column) const { return written[static_cast<int>(column)]; }
  [[nodiscard]] DhColumn moving_column() const { return kind == RowKind::Slides ? DhColumn::D : DhColumn::Theta; }
};

struct TypedTable {
  std::string file;
  DhMargins margins;
  int header_line = 0;
  bool is_khalils = false;  ///< the notation with d across the link and r along the axis
  std::map<DhColumn, Heading> headings;
  std::vector<TypedRow> rows;

  [[noreturn]] void fail(int line, std::string_view cause) const { throw error_at(file, line, cause); }
  [[nodiscard]] bool has(DhColumn column) const { return headings.contains(column); }
  [[nodiscard]] const Heading& heading(DhColumn column) const { return headings.at(column); }
  /// In another case too, if there is none in this one: people write `l1` and `L1` for one length.
  [[nodiscard]] const Definition* definition_of(std::string_view name) const;
  [[nodiscard]] double evaluate(const TypedRow& row, DhColumn column, const Unit& unit, const Symbols& symbols) const;
};

[[nodiscard]] bool has_word(const std::string& text, std::initializer_list<std::string_view> words);
[[nodiscard]] bool is_no_limit(const std::string& text);

/// Each of these adds what it understood, or doubts, to `result`.
[[nodiscard]] TypedTable read_typed_table(std::string text, const std::string& file, DhReading& result);
void choose_joint_kinds(TypedTable& typed, DhReading& result);

}  // namespace iklab

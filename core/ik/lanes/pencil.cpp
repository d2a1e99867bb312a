// Every step changes the unknowns, and not the equations: it subtracts one column from the others. So rows that merely
// pick out the monomials can ride along below the equations, and say at the end what the new unknowns mean.

#include "core/ik/lanes/pencil.h"

#include "core/ik/lanes/features.h"

namespace iklab::IKLAB_LANES {
namespace {

constexpr int kRight = 8, kTurned = 8, kNine = 9;

/// The features of L₃ Z₄ L₄ Z₅ L₅, times (1 + x₄²)(1 + x₅²): entry 3i + j multiplies x₄ⁱ x₅ʲ.
void expand_left_side(const Links& links, std::array<LineFeatures, kNine>& f) {
  const auto to_coefficients = [](const LineFeatures& f0, LineFeatures& f1, const LineFeatures& f2) {
    for (int k = 0; k < 14; ++k) f1[k] = 2 * f1[k] - f0[k] - f2[k];
  };
  for (int j = 0; j < 3; ++j) {
    const Line line = links[3] * (right_angles(j) * z_axis_of(links[4]));
    for (int i = 0; i < 3; ++i) f[3 * i + j] = (links[2] * (right_angles(i) * line)).features();
    to_coefficients(f[j], f[3 + j], f[6 + j]);
  }
  for (int i = 0; i < kNine; i += 3) to_coefficients(f[i], f[i + 1], f[i + 2]);
}

IKLAB_INLINE Lanes features_dot(const LineFeatures& a, const LineFeatures& b) {
  Lanes even = a[0] * b[0], odd = a[1] * b[1];
  for (int k = 2; k < 14; k += 2) {
    even += a[k] * b[k];
    odd += a[k + 1] * b[k + 1];
  }
  return even + odd;
}

IKLAB_INLINE void remove_part_along(const LineFeatures& unit, LineFeatures& f) {
  const Lanes part = features_dot(unit, f);
  for (int k = 0; k < 14; ++k) f[k] -= part * unit[k];
}

/// An orthonormal basis of the directions in which joints 1 and 2 move the right side's features, and last a point.
void span_right_side(const Links& links, std::array<LineFeatures, kNine>& f) {
  constexpr double kLongEnough = 1e-3, kVanished = 1e-22;  // squared lengths
  const Frame first_back = links[0].inverse(), second_back = links[1].inverse();
  const Line sixth = z_axis_of(links[5].inverse());
  for (int i = 0; i < 3; ++i) {
    const Line line = first_back * (right_angles(i) * sixth);
    for (int j = 0; j < 3; ++j) f[3 * i + j] = (second_back * (right_angles(j) * line)).features();
  }
  for (int i = 0; i < kRight; ++i) {
    for (int k = 0; k < 14; ++k) f[i][k] -= f[kRight][k];
  }
  for (int i = 0; i < kRight; ++i) {
    Lanes squared = features_dot(f[i], f[i]);
    for (int other = i + 1; other < kRight && any(squared < kLongEnough); ++other) {
      const Lanes rival = features_dot(f[other], f[other]);
      const Mask swaps = (rival > squared) & (squared < kLongEnough);
      for (int k = 0; k < 14; ++k) {
        const Lanes mine = f[i][k];
        f[i][k] = choose(swaps, f[other][k], mine);
        f[other][k] = choose(swaps, mine, f[other][k]);
      }
      squared = choose(swaps, rival, squared);
    }
    // Special geometry leaves fewer than eight directions. Any other may fill the place, as no true solution uses it.
    if (const Mask vanished = squared < kVanished; any(vanished)) {
      for (int k = 0; k < 14; ++k)
        f[i][k] = choose(vanished, ((k + 3) * (k + 5 * i + 1) * 37 % 101) / 50.0 - 1, f[i][k]);
      for (int before = 0; before < i; ++before) remove_part_along(f[before], f[i]);
      squared = features_dot(f[i], f[i]);
    }
    const Lanes shrink = 1 / sqrt(squared);
    for (Lanes& entry : f[i]) entry = entry * shrink;
    for (int later = i + 1; later < kRight; ++later) remove_part_along(f[i], f[later]);
  }
}

/// The coefficients of each unknown are one column. Columns change places through `order`, and are never moved.
template <int Rows, int Unknowns>
struct Columns {
  using Column = std::array<Lanes, Rows>;

  Columns() {
    for (int j = 0; j < Unknowns; ++j) order[j] = &storage[j];
  }
  Column& operator[](int j) { return *order[j]; }
  void swap(int a, int b) {
    Column* const first = order[a];
    order[a] = order[b];
    order[b] = first;
  }

  /// Uses row k to remove the unknown of column k: each later column has that row cleared, down to row `end`. What was
  /// subtracted from it is left in its place.
  void clear_row(int k, int end) {
    const Column& pivot = *order[k];
    const Lanes shrink = 1 / pivot[k];
    for (int j = k + 1; j < Unknowns; ++j) {
      Column& column = *order[j];
      if (!any(abs(column[k]) > 0)) continue;
      const Lanes multiple = column[k] = column[k] * shrink;
#pragma GCC unroll 4
      for (int i = k + 1; i < end; ++i) column[i] -= multiple * pivot[i];
    }
  }

  std::array<Column, Unknowns> storage;
  std::array<Column*, Unknowns> order;
};

/// The index, from `first` up to `end`, of the entry that is nearest to being the largest in the lane that it suits
/// least. A lane that it does not suit at all loses its score.
template <class Entry>
IKLAB_INLINE int shared_pivot(int first, int end, const Entry& entry, Lanes& score) {
  constexpr double kUnsuitable = 2e-3;
  Lanes largest = 0;
  for (int j = first; j < end; ++j) largest = max(largest, abs(entry(j)));
  const Lanes shrink = 1 / largest;
  const Mask has_a_say = (score > 0) & (largest > 0);
  Lanes best = 0;
  for (int j = first; j < end; ++j) best = max(best, tagged(least_of(choose(has_a_say, abs(entry(j)) * shrink, 1)), j));
  const int pivot = tag_of(best) < first ? first : tag_of(best);
  score = only(abs(entry(pivot)) > kUnsuitable * largest, score);
  return pivot;
}

/// Gaussian elimination on the columns, for the rows from `first` up to `end`. It reaches down to row `depth`.
template <class Matrix>
void eliminate_rows(Matrix& columns, int first, int end, int depth, Lanes& score) {
  const int unknowns = static_cast<int>(columns.order.size());
  for (int k = first; k < end; ++k) {
    columns.swap(k, shared_pivot(
                        k, unknowns, [&](int j) { return columns[j][k]; }, score));
    score = min(abs(columns[k][k]), score);
    columns.clear_row(k, depth);
  }
}

/// The fourteen equations. The rows: six without joint 3, eight of B, eight of A, and the monomials.
using Equations = Columns<kUnturned + 2 * kTurned + kNine, kNine + kRight>;
constexpr int kLeftOver = kNine + kRight - kUnturned;

void write_equations(const Links& links, Equations& equations) {
  std::array<LineFeatures, kNine> left, right;
  expand_left_side(links, left);
  span_right_side(links, right);
  // Removing an unknown of joints 1 and 2 leaves the next step almost nothing to do, so these are made the likelier
  // pivots.
  constexpr double kPreferred = 8;
  // The chord of a circle is perpendicular to the sum of its radii: difference = x₃ · (the sum, turned a right angle).
  for (int j = 0; j < kNine + kRight; ++j) {
    Equations::Column& column = equations[j];
    const bool is_monomial = j >= kRight;
    const int power = j - kRight;
    const double one = power / 3 != 1 && power % 3 != 1 ? 1 : 0;  // what 1 becomes: (1 + x₄²)(1 + x₅²)
#pragma GCC unroll 14
    for (int k = 0; k < 14; ++k) {
      const Lanes to = is_monomial ? one * right[kRight][k] : kPreferred * right[j][k],
                  from = is_monomial ? left[power][k] : 0;
      column[k < kUnturned ? k : k + kTurned] = to - from;
      if (k >= kUnturned) column[k ^ 1] = k % 2 == 0 ? to + from : -(to + from);
    }
    for (int k = 0; k < kNine; ++k) column[kUnturned + 2 * kTurned + k] = k == power ? 1 : 0;
  }
}

/// The equations, and the same times x₄. The rows: six that make the two sets share their monomials, sixteen of B,
/// sixteen of A, and the monomials.
constexpr int kShared = 6, kRowOfA = kShared + kRoots, kRowOfMonomials = kRowOfA + kRoots;
using Doubled = Columns<kRowOfMonomials + kNine, 2 * kLeftOver>;

/// From A down, column `into` becomes `scale` times the sum of itself and of each column j from `first` up to `end`
/// times `multiple(j)`. The sums of half of the rows at a time stay in registers.
template <class Multiple>
IKLAB_INLINE void combine_columns(Doubled& doubled, int into, int first, int end, const Multiple& multiple,
                                  const Lanes& scale) {
  const auto combine = [&]<int kFrom, int kRows>() {
    std::array<Lanes, kRows> sums;
    for (int i = 0; i < kRows; ++i) sums[i] = doubled[into][kFrom + i];
    for (int j = first; j < end; ++j) {
      const Lanes times = multiple(j);
      const Doubled::Column& other = doubled[j];
      for (int i = 0; i < kRows; ++i) sums[i] += times * other[kFrom + i];
    }
    Doubled::Column& column = doubled[into];
    for (int i = 0; i < kRows; ++i) column[kFrom + i] = sums[i] * scale;
  };
  combine.template operator()<kRowOfA, 13>();
  combine.template operator()<kRowOfA + 13, kRoots + kNine - 13>();
}

/// Makes A into A B⁻¹, from the triangular factors of B.
void divide_by_B(Doubled& doubled) {
  for (int j = kShared + 1; j < kRowOfA; ++j)
    combine_columns(
        doubled, j, kShared, j, [&](int k) { return -doubled[j][k]; }, 1);
  for (int j = kRowOfA - 1; j >= kShared; --j)
    combine_columns(
        doubled, j, j + 1, kRowOfA, [&](int k) { return -doubled[j][k]; }, 1 / doubled[j][j]);
}

void multiply_by_x4(Equations& equations, Doubled& doubled) {
  constexpr int kMonomials = kUnturned + 2 * kTurned;
  for (int j = 0; j < kLeftOver; ++j) {
    const Equations::Column& column = equations[kUnturned + j];
    Doubled::Column &plain = doubled[j], &times = doubled[kLeftOver + j];
    for (int k = 0; k < kShared; ++k) {
      plain[k] = column[kMonomials + 3 + k];
      times[k] = -column[kMonomials + k];
    }
    for (int k = 0; k < kTurned; ++k) {
      plain[kShared + k] = times[kShared + kTurned + k] = column[kUnturned + k];
      plain[kRowOfA + k] = times[kRowOfA + kTurned + k] = column[kUnturned + kTurned + k];
      times[kShared + k] = plain[kShared + kTurned + k] = times[kRowOfA + k] = plain[kRowOfA + kTurned + k] = 0;
    }
    for (int k = 0; k < kNine; ++k) {
      plain[kRowOfMonomials + k] = column[kMonomials + k];
      times[kRowOfMonomials + k] = 0;
    }
  }
}

/// Clears A below its subdiagonal. Each row operation is undone on the columns, so the eigenvalues stay.
void reduce_to_hessenberg(Doubled& doubled, Lanes& score) {
  const auto column = [&](int j) { return &doubled[kShared + j][kRowOfA]; };
  for (int k = 1; k + 1 < kRoots; ++k) {
    const int pivot = shared_pivot(
        k, kRoots, [&](int i) { return column(k - 1)[i]; }, score);
    doubled.swap(kShared + k, kShared + pivot);
    for (int j = k - 1; j < kRoots; ++j) {
      const Lanes entry = column(j)[k];
      column(j)[k] = column(j)[pivot];
      column(j)[pivot] = entry;
    }
    std::array<Lanes, kRoots> multiples;
    const Lanes shrink = 1 / column(k - 1)[k];
    for (int i = k + 1; i < kRoots; ++i) multiples[i] = column(k - 1)[i] * shrink;
    for (int j = k; j < kRoots; ++j) {
      Lanes* const entries = column(j);
      const Lanes top = entries[k];
      for (int i = k + 1; i < kRoots; ++i) entries[i] -= multiples[i] * top;
    }
    combine_columns(
        doubled, kShared + k, kShared + k + 1, kRowOfA, [&](int j) { return multiples[j - kShared]; }, 1);
  }
}

}  // namespace

Pencil::Pencil(const Links& links) {
  Equations equations;
  write_equations(links, equations);
  eliminate_rows(equations, 0, kUnturned, kUnturned + 2 * kTurned + kNine, score_);
  Doubled doubled;
  multiply_by_x4(equations, doubled);
  eliminate_rows(doubled, 0, kShared, kRowOfMonomials + kNine, score_);
  eliminate_rows(doubled, kShared, kRowOfA, kRowOfA, score_);
  divide_by_B(doubled);
  reduce_to_hessenberg(doubled, score_);
  Lanes largest = 0;
  for (int j = 0; j < kRoots; ++j) {
    const Doubled::Column& column = doubled[kShared + j];
    for (int i = 0; i < kRoots && i <= j + 1; ++i) matrix_[i][j] = column[kRowOfA + i];
    for (int k = 0; k < kNine; ++k) monomials_[j][k] = column[kRowOfMonomials + k];
    if (j > 0) inverse_subdiagonal_[j] = 1 / matrix_[j][j - 1];
    Lanes tallest = 0;
    for (int i = 0; i <= j; ++i) tallest = max(tallest, abs(matrix_[i][j]));
    for (const Lanes& entry : monomials_[j]) tallest = max(tallest, abs(entry));
    largest = max(largest, tallest);
  }
  // B can be all but singular with no one small pivot, and then its inverse is large.
  constexpr double kEntryForAPivotOfOne = 3;
  score_ = min(kEntryForAPivotOfOne / largest, score_);
}

NineMonomials Pencil::monomials_at(const Lanes& x) const {
  // Hyman's method: with the last entry of the eigenvector at 1, each row from the bottom gives the entry before.
  std::array<Lanes, kRoots> v;
  v[kRoots - 1] = 1;
  NineMonomials monomials = monomials_[kRoots - 1];
#pragma GCC unroll 16
  for (int i = kRoots - 1; i > 0; --i) {
    Lanes sum = 0;
    for (int j = kRoots - 1; j > i; --j) sum += matrix_[i][j] * v[j];
    v[i - 1] = ((x - matrix_[i][i]) * v[i] - sum) * inverse_subdiagonal_[i];
    for (int k = 0; k < kNine; ++k) monomials[k] += v[i - 1] * monomials_[i - 1][k];
  }
  return monomials;
}

}  // namespace iklab::IKLAB_LANES

// Each lane sheds eigenvalues from the bottom at its own pace, and has its own shifts. A sweep runs as far down as any
// lane needs. In the others it meets a zero on the subdiagonal, where their bulge ends by itself.

#include "core/ik/lanes/eigenvalues.h"

namespace iklab::IKLAB_LANES {
namespace {

/// The reflection I − u vᵀ that takes (x, y, z) onto the first axis.
struct Reflection {
  IKLAB_INLINE Reflection(const Lanes& x, const Lanes& y, const Lanes& z) : vy(y), vz(z) {
    constexpr double kNotZero = 1e-280;  // so that a bulge which has ended is reflected by nothing
    // Every sweep starts at the top, so the shifts must pass a subdiagonal entry that is negligible. It may not vanish.
    constexpr double kLeastCoupling = 1e-24;
    const Lanes squared = x * x + (y * y + z * z), length = sqrt(squared);
    const Lanes shrink = 1 / (length * abs(x) + (squared + kNotZero));
    image = -times_sign(max(length, kLeastCoupling), x);
    vx = x + times_sign(length, x);
    ux = vx * shrink;
    uy = y * shrink;
    uz = z * shrink;
  }
  IKLAB_INLINE void apply(Lanes& a, Lanes& b, Lanes& c) const {
    const Lanes share = vx * a + vy * b + vz * c;
    a -= share * ux;
    b -= share * uy;
    c -= share * uz;
  }
  IKLAB_INLINE void apply(Lanes& a, Lanes& b) const {
    const Lanes share = vx * a + vy * b;
    a -= share * ux;
    b -= share * uy;
  }

  Lanes image;  ///< where on that axis it lands
  Lanes ux, uy, uz, vx, vy, vz;
};

/// One Francis step on rows 0 to `last`, with two shifts given by their sum and product.
void sweep(Hessenberg& H, int last, const Lanes& sum, const Lanes& product) {
  Lanes x = H[0][0] * (H[0][0] - sum) + H[0][1] * H[1][0] + product, y = H[1][0] * (H[0][0] + H[1][1] - sum),
        z = H[1][0] * H[2][1];
  for (int k = 0; k + 1 < last; ++k) {
    const Reflection now(x, y, z);
    if (k > 0) H[k][k - 1] = now.image;
    // The next reflection waits for this corner, so it stays in registers, and the rest overlaps the next square root.
    std::array<std::array<Lanes, 3>, 3> corner;
    for (int j = 0; j < 3; ++j) {
      for (int i = 0; i < 3; ++i) corner[i][j] = H[k + i][k + j];
      now.apply(corner[0][j], corner[1][j], corner[2][j]);
    }
    for (int i = 2; i >= 0; --i) now.apply(corner[i][0], corner[i][1], corner[i][2]);
    x = corner[1][0];
    y = corner[2][0];
    z = 0;
    H[k][k] = corner[0][0];
    for (int i = 0; i < 3; ++i) {
      for (int j = 1; j < 3; ++j) H[k + i][k + j] = corner[i][j];
    }
    if (k + 3 <= last) {
      const Lanes share = now.vz * H[k + 3][k + 2];
      z = -share * now.ux;
      H[k + 3][k + 1] = -share * now.uy;
      H[k + 3][k + 2] -= share * now.uz;
    }
    for (int j = k + 3; j <= last; ++j) now.apply(H[k][j], H[k + 1][j], H[k + 2][j]);
    for (int i = k - 1; i >= 0; --i) now.apply(H[i][k], H[i][k + 1], H[i][k + 2]);
  }
  const Reflection now(x, y, 0);
  H[last - 1][last - 2] = now.image;
  for (int j = last - 1; j <= last; ++j) now.apply(H[last - 1][j], H[last][j]);
  for (int i = last; i >= 0; --i) now.apply(H[i][last - 1], H[i][last]);
}

/// One lane's part in the iteration.
class Deflation {
 public:
  Deflation() = default;
  Deflation(int lane, bool is_wanted) : lane_(lane), last_(is_wanted ? kRoots - 1 : -1) {}

  /// The last row that still has to be swept, or −1.
  [[nodiscard]] int last() const { return last_; }

  /// Takes the eigenvalues that have split off at the bottom.
  void shed(const Hessenberg& H, Eigenvalues& values) {
    while (last_ >= 0) {
      const int first = splits_above(H, last_) ? last_ : splits_above(H, last_ - 1) ? last_ - 1 : -1;
      if (first < 0) return;

      // A block of two rows has the roots of a quadratic.
      const double a = at(H, first, first), d = at(H, last_, last_);
      const double discriminant =
          first == last_ ? 0 : (a - d) * (a - d) / 4 + at(H, first, last_) * at(H, last_, first);
      const double root = __builtin_sqrt(__builtin_fabs(discriminant));
      for (int i = first; i <= last_; ++i) {
        const double spread = i == first ? root : -root;
        values.real[i].set(lane_, (a + d) / 2 + (discriminant >= 0 ? spread : 0));
        values.imaginary[i].set(lane_, discriminant >= 0 ? 0 : spread);
      }
      last_ = first - 1;
      sweeps_ = 0;
      if (last_ < 0) values.converged |= 1U << lane_;
    }
  }

  /// The shifts are the eigenvalues of the last two rows, but now and then exceptional ones, to break a cycle.
  void choose_shifts(Hessenberg& H, Four& sum, Four& product) {
    constexpr int kMaxSweeps = 25, kSweepsPerExceptionalShift = 10;
    if (++sweeps_ > kMaxSweeps) last_ = -1;
    if (last_ < 0) return;
    if (last_ + 1 < kRoots) H[last_ + 1][last_].set(lane_, 0);  // nothing must reach the rows that are done with
    const double a = at(H, last_ - 1, last_ - 1), d = at(H, last_, last_), below = at(H, last_, last_ - 1);
    const double nudge = __builtin_fabs(below) + __builtin_fabs(at(H, last_ - 1, last_ - 2)), centre = d + 0.75 * nudge;
    const bool is_exceptional = sweeps_ % kSweepsPerExceptionalShift == 0;
    sum[lane_] = is_exceptional ? 2 * centre : a + d;
    product[lane_] =
        is_exceptional ? centre * centre + 0.4375 * nudge * nudge : a * d - at(H, last_ - 1, last_) * below;
  }

 private:
  [[nodiscard]] IKLAB_INLINE double at(const Hessenberg& H, int row, int column) const { return H[row][column][lane_]; }

  [[nodiscard]] IKLAB_INLINE bool splits_above(const Hessenberg& H, int row) const {
    constexpr double kNegligible = 1e-13;  // beside the diagonal, and beside roots that are of order one
    return row == 0 ||
           __builtin_fabs(at(H, row, row - 1)) <=
               kNegligible * (0.1 + __builtin_fabs(at(H, row - 1, row - 1)) + __builtin_fabs(at(H, row, row)));
  }

  int lane_ = 0, last_ = -1, sweeps_ = 0;
};

}  // namespace

Eigenvalues eigenvalues_of(const Hessenberg& matrix, LaneSet wanted) {
  Hessenberg H;
  for (int i = 0; i < kRoots; ++i) {
    for (int j = i < 2 ? 0 : i - 2; j < kRoots; ++j) H[i][j] = j + 1 < i ? 0 : matrix[i][j];
  }
  Eigenvalues values{};
  std::array<Deflation, kLanes> lanes;
  for (int lane = 0; lane < kLanes; ++lane) lanes[lane] = Deflation(lane, (wanted >> lane & 1U) != 0);
  for (;;) {
    Four sum{}, product{};
    int last = -1;
    for (Deflation& lane : lanes) {
      lane.shed(H, values);
      lane.choose_shifts(H, sum, product);
      last = lane.last() > last ? lane.last() : last;
    }
    if (last < 0) return values;
    sweep(H, last, Lanes(sum), Lanes(product));
  }
}

}  // namespace iklab::IKLAB_LANES

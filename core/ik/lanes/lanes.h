#pragma once

// Four numbers that arithmetic treats each on its own.

#include <cstdint>

#include "core/ik/lanes/kernels.h"

#ifdef IKLAB_WIDE_LANES
#define IKLAB_LANES wide_lanes
#define IKLAB_VECTOR_BYTES 32
#else
#define IKLAB_LANES narrow_lanes
#define IKLAB_VECTOR_BYTES 16
#endif
#define IKLAB_INLINE [[gnu::always_inline]] inline

namespace iklab::IKLAB_LANES {

using Vector = double __attribute__((vector_size(IKLAB_VECTOR_BYTES)));
using VectorBits = std::int64_t __attribute__((vector_size(IKLAB_VECTOR_BYTES)));
inline constexpr int kWidth = sizeof(Vector) / sizeof(double), kVectors = kLanes / kWidth;

/// What a comparison gives: every bit is set in a lane where it holds.
struct Mask {
  VectorBits bits[kVectors];
};

struct Lanes {
  Vector part[kVectors];

  Lanes() = default;
  IKLAB_INLINE Lanes(double value) {  // implicit, so that formulas can hold constants
    for (Vector& vector : part) vector = value - Vector{};
  }
  IKLAB_INLINE explicit Lanes(const Four& values) { __builtin_memcpy(part, &values, sizeof(part)); }
  IKLAB_INLINE void store(Four& values) const { __builtin_memcpy(&values, part, sizeof(part)); }
  IKLAB_INLINE double operator[](int lane) const { return part[lane / kWidth][lane % kWidth]; }
  IKLAB_INLINE void set(int lane, double value) { part[lane / kWidth][lane % kWidth] = value; }
};

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and operators
#define IKLAB_EACH(Result, field, value)                      \
  Result result;                                              \
  for (int i = 0; i < kVectors; ++i) result.field[i] = value; \
  return result
// NOLINTEND(bugprone-macro-parentheses)

// clang-format off
IKLAB_INLINE Lanes operator+(const Lanes& a, const Lanes& b) { IKLAB_EACH(Lanes, part, a.part[i] + b.part[i]); }
IKLAB_INLINE Lanes operator-(const Lanes& a, const Lanes& b) { IKLAB_EACH(Lanes, part, a.part[i] - b.part[i]); }
IKLAB_INLINE Lanes operator*(const Lanes& a, const Lanes& b) { IKLAB_EACH(Lanes, part, a.part[i] * b.part[i]); }
IKLAB_INLINE Lanes operator/(const Lanes& a, const Lanes& b) { IKLAB_EACH(Lanes, part, a.part[i] / b.part[i]); }
IKLAB_INLINE Lanes operator-(const Lanes& a) { IKLAB_EACH(Lanes, part, -a.part[i]); }
IKLAB_INLINE Lanes abs(const Lanes& a) { IKLAB_EACH(Lanes, part, Vector(VectorBits(a.part[i]) & INT64_MAX)); }
IKLAB_INLINE Lanes min(const Lanes& a, const Lanes& b) { IKLAB_EACH(Lanes, part, a.part[i] < b.part[i] ? a.part[i] : b.part[i]); }
IKLAB_INLINE Lanes max(const Lanes& a, const Lanes& b) { IKLAB_EACH(Lanes, part, a.part[i] > b.part[i] ? a.part[i] : b.part[i]); }
/// `a` with its sign changed in the lanes where `b` is negative.
IKLAB_INLINE Lanes times_sign(const Lanes& a, const Lanes& b) { IKLAB_EACH(Lanes, part, Vector(VectorBits(a.part[i]) ^ (VectorBits(b.part[i]) & INT64_MIN))); }

IKLAB_INLINE Mask operator<(const Lanes& a, const Lanes& b) { IKLAB_EACH(Mask, bits, VectorBits(a.part[i] < b.part[i])); }
IKLAB_INLINE Mask operator>(const Lanes& a, const Lanes& b) { return b < a; }
IKLAB_INLINE Mask operator&(const Mask& a, const Mask& b) { IKLAB_EACH(Mask, bits, a.bits[i] & b.bits[i]); }
IKLAB_INLINE Mask operator|(const Mask& a, const Mask& b) { IKLAB_EACH(Mask, bits, a.bits[i] | b.bits[i]); }
IKLAB_INLINE Mask operator~(const Mask& a) { IKLAB_EACH(Mask, bits, ~a.bits[i]); }
/// `a` where the mask holds, and 0 elsewhere.
IKLAB_INLINE Lanes only(const Mask& mask, const Lanes& a) { IKLAB_EACH(Lanes, part, Vector(mask.bits[i] & VectorBits(a.part[i]))); }
/// `a` with a number under 32 in its last bits, so that a maximum also tells whose it is.
IKLAB_INLINE Lanes tagged(const Lanes& a, int tag) { IKLAB_EACH(Lanes, part, Vector((VectorBits(a.part[i]) & ~31) | tag)); }
IKLAB_INLINE int tag_of(const Lanes& a) { return static_cast<int>(VectorBits(a.part[0])[0] & 31); }
// clang-format on

#ifdef IKLAB_WIDE_LANES
IKLAB_INLINE Lanes choose(const Mask& mask, const Lanes& yes, const Lanes& no) {
  IKLAB_EACH(Lanes, part, __builtin_ia32_blendvpd256(no.part[i], yes.part[i], Vector(mask.bits[i])));
}
IKLAB_INLINE Lanes sqrt(const Lanes& a) { IKLAB_EACH(Lanes, part, __builtin_ia32_sqrtpd256(a.part[i])); }
IKLAB_INLINE LaneSet lanes_of(const Mask& mask) { return __builtin_ia32_movmskpd256(Vector(mask.bits[0])); }
/// The least of the four, in every lane.
IKLAB_INLINE Lanes least_of(const Lanes& a) {
  Lanes across, beside;
  across.part[0] = __builtin_shufflevector(a.part[0], a.part[0], 2, 3, 0, 1);
  const Lanes pairs = min(a, across);
  beside.part[0] = __builtin_shufflevector(pairs.part[0], pairs.part[0], 1, 0, 3, 2);
  return min(pairs, beside);
}
#else
IKLAB_INLINE Lanes least_of(const Lanes& a) {
  const Vector pairs = a.part[0] < a.part[1] ? a.part[0] : a.part[1];
  return pairs[0] < pairs[1] ? pairs[0] : pairs[1];
}
IKLAB_INLINE Lanes choose(const Mask& mask, const Lanes& yes, const Lanes& no) {
  IKLAB_EACH(Lanes, part, Vector((mask.bits[i] & VectorBits(yes.part[i])) | (~mask.bits[i] & VectorBits(no.part[i]))));
}
IKLAB_INLINE Lanes sqrt(const Lanes& a) {
  IKLAB_EACH(Lanes, part, (Vector{__builtin_sqrt(a.part[i][0]), __builtin_sqrt(a.part[i][1])}));
}
IKLAB_INLINE LaneSet lanes_of(const Mask& mask) {
  const VectorBits both = (mask.bits[0] & VectorBits{1, 2}) | (mask.bits[1] & VectorBits{4, 8});
  return static_cast<LaneSet>(both[0] | both[1]);
}
#endif
#undef IKLAB_EACH

IKLAB_INLINE Lanes& operator+=(Lanes& a, const Lanes& b) { return a = a + b; }
IKLAB_INLINE Lanes& operator-=(Lanes& a, const Lanes& b) { return a = a - b; }
IKLAB_INLINE Mask& operator|=(Mask& a, const Mask& b) { return a = a | b; }
IKLAB_INLINE bool any(const Mask& mask) { return lanes_of(mask) != 0; }
IKLAB_INLINE Mask no_lane() { return {}; }
IKLAB_INLINE Mask every_lane() { return ~no_lane(); }

}  // namespace iklab::IKLAB_LANES

#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <initializer_list>

namespace iklab {

/// A list with its storage inside it, for results whose number has a small known bound.
template <class T, int Capacity>
class FixedVector {
 public:
  // Not `= default`: that would make `FixedVector{}` zero all the unused storage.
  FixedVector() {}  // NOLINT(modernize-use-equals-default)
  FixedVector(std::initializer_list<T> items) {
    for (const T& item : items) push_back(item);
  }
  FixedVector(const FixedVector& other) : size_(other.size_) { std::copy(other.begin(), other.end(), begin()); }
  FixedVector& operator=(const FixedVector& other) {
    if (this == &other) return *this;
    size_ = other.size_;
    std::copy(other.begin(), other.end(), begin());
    return *this;
  }

  void push_back(const T& item) { append() = item; }
  /// Grows by one item, which the caller must fill in.
  T& append() {
    assert(!full());
    return items_[size_++];
  }
  void pop_back() { --size_; }
  void erase(int index) {
    std::move(begin() + index + 1, end(), begin() + index);
    --size_;
  }
  void clear() { size_ = 0; }

  [[nodiscard]] int size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] bool full() const { return size_ == Capacity; }

  T& operator[](int index) { return items_[index]; }
  const T& operator[](int index) const { return items_[index]; }
  T& back() { return items_[size_ - 1]; }
  const T& back() const { return items_[size_ - 1]; }
  T* begin() { return items_.data(); }
  T* end() { return items_.data() + size_; }
  const T* begin() const { return items_.data(); }
  const T* end() const { return items_.data() + size_; }

  using value_type = T;
  using const_iterator = const T*;

 private:
  std::array<T, Capacity> items_;
  int size_ = 0;
};

}  // namespace iklab

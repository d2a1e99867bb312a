#pragma once

#include <memory>
#include <utility>

namespace iklab {

/// A large value that copies share. It is never changed, only replaced, so copying it and comparing copies is cheap.
template <class T>
class Shared {
 public:
  Shared(T value = {}) : value_(std::make_shared<const T>(std::move(value))) {}
  const T& operator*() const { return *value_; }
  const T* operator->() const { return value_.get(); }
  bool operator==(const Shared& other) const { return value_ == other.value_ || *value_ == *other.value_; }

 private:
  std::shared_ptr<const T> value_;
};

}  // namespace iklab

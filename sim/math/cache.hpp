#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <vector>

namespace pqcsim {

/// Keeps a few values that are slow to make. It is emptied when full, so a sweep stays small.
template <class Value>
class Cache {
 public:
  template <class Make>
  std::shared_ptr<const Value> find(const std::vector<int>& key, Make make) {
    const std::lock_guard<std::mutex> lock(mutex_);
    if (const auto found = values_.find(key); found != values_.end()) return found->second;
    if (values_.size() == kCapacity) values_.clear();
    return values_.emplace(key, std::make_shared<const Value>(make())).first->second;
  }

 private:
  static constexpr std::size_t kCapacity = 6;

  std::mutex mutex_;
  std::map<std::vector<int>, std::shared_ptr<const Value>> values_;
};

}  // namespace pqcsim

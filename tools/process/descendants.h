#pragma once

#include <string>
#include <vector>

namespace qiyuan {

// Whatever a child process starts, even if that leaves its process group. Windows keeps them in a
// job object. Linux knows them by a variable that they inherit.
class Descendants {
 public:
  Descendants();
  Descendants(const Descendants&) = delete;
  Descendants& operator=(const Descendants&) = delete;
  ~Descendants() { Kill(); }

  // What to start the child with: our own variables, and the mark.
  std::vector<std::string> Environment() const;
  // Call it as soon as the child runs.
  void Follow(int process_id);
  void Kill();

 private:
  std::string mark_;
  bool following_ = false;
  [[maybe_unused]] void* job_ = nullptr;
};

}  // namespace qiyuan

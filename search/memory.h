#pragma once

#include <cstddef>
#include <span>

namespace qiyuan {

// The zeroed block, of the size that `hash` allows, in which a searcher keeps its table or tree.
// Its pages cost nothing until they are touched.
class SearchMemory {
 public:
  SearchMemory() = default;
  SearchMemory(const SearchMemory&) = delete;
  SearchMemory& operator=(const SearchMemory&) = delete;
  ~SearchMemory() { Release(); }

  // Gives up the old block first. False if the system has no such amount.
  [[nodiscard]] bool Allocate(std::size_t size);
  void Release();
  // Brings every page in, so that no search has to wait for one. Changes no byte.
  void Warm();
  // Costs nothing unless MarkWritten was called since the last time.
  void Zero();
  void MarkWritten() { written_ = true; }

  std::span<std::byte> bytes() const { return bytes_; }

 private:
  void* allocation_ = nullptr;
  std::span<std::byte> bytes_;
  bool written_ = false;
  bool warm_ = false;
};

void* NewHugePages(std::size_t size);
void DeleteHugePages(void* start);

// An allocator for tables that are read at random.
template <typename T>
struct HugePageAllocator {
  using value_type = T;

  static T* allocate(std::size_t count) { return static_cast<T*>(NewHugePages(count * sizeof(T))); }
  static void deallocate(T* table, std::size_t /*count*/) { DeleteHugePages(table); }
  bool operator==(const HugePageAllocator&) const = default;
};

// All-zero bytes must be a valid T.
template <typename T>
std::span<T> ArrayIn(std::span<std::byte> bytes) {
  return {reinterpret_cast<T*>(bytes.data()), bytes.size() / sizeof(T)};
}

}  // namespace qiyuan
